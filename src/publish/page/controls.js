// Pads; and for a real-time program, the keyboard and the touch joystick.

import { canvas } from "./clock.js";
import { byId, isPressed } from "./dom.js";

/** For each bit of `PAD` in src/player/exports.rs, the buttons of a standard pad that set it. */
const PAD_BUTTONS = [[12], [13], [14], [15], [0, 2], [1, 3], [9], [8]];

/** @type {Record<string, string>} The CPC's keys that type no character, by the browser's names. */
const KEYS = {
  ArrowUp: "UP",
  ArrowDown: "DOWN",
  ArrowLeft: "LEFT",
  ArrowRight: "RIGHT",
  " ": "SPACE",
  Enter: "RETURN",
  Escape: "ESC",
  Backspace: "DEL",
  Delete: "CLR",
  Insert: "COPY",
  End: "COPY",
  Shift: "SHIFT",
  Control: "CONTROL",
};

/** A bit for each key that a pad holds down. */
export function readPads() {
  let bits = 0;
  try {
    for (const pad of navigator.getGamepads()) {
      if (!pad) continue;
      const [x, y] = pad.axes;
      const pushes = [y < -0.5, y > 0.5, x < -0.5, x > 0.5];
      PAD_BUTTONS.forEach((buttons, bit) => {
        if (pushes[bit] || buttons.some((index) => pad.buttons[index]?.pressed)) bits |= 1 << bit;
      });
    }
  } catch {
    // A frame may be refused the pads.
  }
  return bits;
}

export class Controls {
  #machine;
  /** @type {string[]} Every key or button that has been pressed. The player knows each by its index. */
  #sources = [];

  /** @param {import("./machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    canvas.tabIndex = 0;
    this.#listenToKeyboard();
    this.#listenToTouch();
    const showJoystick = () => document.body.classList.add("touch");
    if (matchMedia("(pointer: coarse)").matches) showJoystick();
    addEventListener("touchend", showJoystick, { once: true });
    addEventListener("blur", () => {
      for (const source of this.#sources) this.#set(source, null);
    });
  }

  /**
   * @param {string} source
   * @param {string | null} key A key's name or a character, or null to release it.
   */
  #set(source, key) {
    if (!this.#sources.includes(source)) this.#sources.push(source);
    const index = this.#sources.indexOf(source);
    if (key) this.#machine.call("press", index, key);
    else this.#machine.call("release", index);
  }

  #listenToKeyboard() {
    addEventListener("keydown", (event) => {
      const isForPage = event.target !== document.body && event.target !== canvas;
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey && event.key !== "Control");
      let key = KEYS[event.key] ?? (event.key.length === 1 ? event.key : null);
      if (!key || isForPage || isShortcut) return;
      event.preventDefault();
      if (isPressed(byId("arrows"))) key = key.replace("SPACE", "JOY_FIRE").replace(/^(UP|DOWN|LEFT|RIGHT)$/, "JOY_$1");
      if (!event.repeat) this.#set(event.code, key);
    });
    addEventListener("keyup", (event) => this.#set(event.code, null));
  }

  #listenToTouch() {
    /** @type {(key: Element, isDown: boolean) => void} */
    const hold = (key, isDown) => {
      const name = key.getAttribute("data-key") ?? "";
      if (key.classList.contains("down") !== isDown) this.#set(name, isDown ? name : null);
      key.classList.toggle("down", isDown);
    };
    const stick = byId("stick");
    // The thumb slides over the stick without lifting. A diagonal takes a narrow angle, since it is seldom meant.
    track(stick, (event) => {
      const box = stick.getBoundingClientRect();
      const x = event ? (event.clientX - box.left) / box.width - 0.5 : 0;
      const y = event ? (event.clientY - box.top) / box.height - 0.5 : 0;
      const least = Math.max(0.1, 0.55 * Math.hypot(x, y));
      [-y, -x, x, y].forEach((push, index) => {
        hold(stick.children[index], push > least);
      });
    });
    for (const key of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-key]"))) {
      if (key.parentElement !== stick) track(key, (event) => hold(key, event !== null));
      // A screen reader or a keyboard clicks with no pointer.
      key.onclick = (event) => {
        if (event.detail) return;
        hold(key, true);
        setTimeout(() => hold(key, false), 150);
      };
    }
  }
}

/**
 * Follows a finger from where it lands on `area`. `onMove` gets null once it is lifted.
 * @param {HTMLElement} area
 * @param {(event: PointerEvent | null) => void} onMove
 */
function track(area, onMove) {
  area.onpointerdown = (event) => {
    area.setPointerCapture(event.pointerId);
    onMove(event);
  };
  area.onpointermove = (event) => area.hasPointerCapture(event.pointerId) && onMove(event);
  area.onpointerup = area.onpointercancel = () => onMove(null);
  for (const name of ["mousedown", "contextmenu"]) area.addEventListener(name, (event) => event.preventDefault());
}
