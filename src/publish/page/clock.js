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
  /** The picture at its own size. */
  #source;
  #owed = 0;
  #isBehind = false;
  /** @type {import("./machine.js").Bytes | null} */
  #picture = null;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("./sound.js").Sound} sound
   */
  constructor(machine, sound) {
    this.#machine = machine;
    this.#sound = sound;
    this.#source = Object.assign(document.createElement("canvas"), { width: machine.width, height: machine.height });
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(byId("stage"));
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
    this.#draw();
  }

  #draw() {
    const [context, source] = [canvas.getContext("2d"), this.#source];
    if (!context || !this.#picture) return;
    const image = new ImageData(new Uint8ClampedArray(this.#picture.buffer), source.width);
    if (canvas.height === source.height) return context.putImageData(image, 0, 0);
    source.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
  }

  /** Makes the canvas as large as fits, with pixels that are sharp and that look all of one size. */
  #fit() {
    const stage = byId("stage").getBoundingClientRect();
    // A pixel of mode 1 is square: two of the picture's wide, and one high.
    const { width, height } = this.#source;
    const most = Math.min((2 * stage.width) / width, stage.height / height) * devicePixelRatio;
    const scale = Math.floor(most) > 0.88 * most ? Math.floor(most) : most;
    canvas.style.width = `${(width * scale) / 2 / devicePixelRatio}px`;
    canvas.style.height = `${(height * scale) / devicePixelRatio}px`;
    // On a coarse display, uneven pixels would show. There, the picture is enlarged by a whole number and then smoothed to size.
    const isSmoothed = scale % 1 !== 0 && devicePixelRatio < 2;
    canvas.style.imageRendering = isSmoothed ? "auto" : "";
    [canvas.width, canvas.height] = isSmoothed ? [2 * width, 4 * height] : [width, height];
    this.#draw();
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
