// Runs the machine at a CPC's pace, whatever the display's, and shows its picture.

import { byId } from "./dom.js";

/** A CPC's frame, in milliseconds. */
const FRAME = 19.968;
/** After a longer stall, the lost time is not made up for. */
const MOST_OWED = 250;
/** How long the machine may run for at a time while it catches up with the player, in milliseconds. */
const HURRY = 24;

export const canvas = /** @type {HTMLCanvasElement} */ (byId("screen"));

export class Clock {
  #machine;
  #sound;
  #owed = 0;
  #isBehind = false;
  /** @type {Uint8Array | null} */
  #picture = null;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("./sound.js").Sound} sound
   */
  constructor(machine, sound) {
    this.#machine = machine;
    this.#sound = sound;
    [canvas.width, canvas.height] = [machine.width, machine.height];
    new ResizeObserver(fitCanvas).observe(byId("stage"));
  }

  /**
   * Lets this many milliseconds pass.
   * @param {number} elapsed
   * @param {number} pad A bit for each key that the pads hold down.
   */
  advance(elapsed, pad) {
    const machine = this.#machine;
    const runFrame = (/** @type {boolean} */ isShown) => {
      this.#isBehind = machine.call("run_frame", pad, Number(isShown)) !== 0;
    };
    const hurries = this.#isBehind;
    for (const end = performance.now() + HURRY; this.#isBehind && performance.now() < end; ) runFrame(false);
    this.#owed = hurries ? FRAME : Math.min(this.#owed + elapsed * this.#sound.pace, MOST_OWED);
    if (this.#owed < FRAME) return;
    for (; this.#owed >= FRAME; this.#owed -= FRAME) runFrame(true);
    const samples = machine.bytes("take_samples");
    if (hurries) this.#sound.rest();
    else if (samples) this.#sound.play(new Int16Array(samples.buffer));
    const picture = machine.bytes("take_picture");
    if (!picture) return;
    this.#picture = picture;
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(picture.buffer), canvas.width), 0, 0);
  }

  /** Tints the page with the mean colour of the upper part of the picture. */
  glow() {
    const picture = this.#picture;
    if (!picture) return;
    const [sums, samples] = [[0, 0, 0], 500];
    for (let sample = 0; sample < samples; sample++) {
      // A prime step spreads the samples over the rows and the columns.
      for (const colour of [0, 1, 2]) sums[colour] += picture[4 * 163 * sample + colour];
    }
    const mean = sums.map((sum) => 16 * Math.round(sum / samples / 16));
    document.body.style.setProperty("--glow", `rgb(${mean.join(" ")})`);
  }
}

/** Makes the canvas as large as fits. Its pixels are all of one size, unless that would waste much room. */
function fitCanvas() {
  const stage = byId("stage").getBoundingClientRect();
  // A pixel of mode 1 is square: two of the canvas's wide, and one high.
  const [columns, rows] = [canvas.width / 2, canvas.height];
  const most = Math.min(stage.width / columns, stage.height / rows) * devicePixelRatio;
  const scale = (Math.floor(most) > 0.8 * most && most < 8 ? Math.floor(most) : most) / devicePixelRatio;
  canvas.style.width = `${columns * scale}px`;
  canvas.style.height = `${rows * scale}px`;
}
