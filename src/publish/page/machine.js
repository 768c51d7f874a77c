// The data that `publish` has put in the page, and the player in WebAssembly: see src/player/exports.rs.

import { byId } from "./dom.js";
import { unpackLzma } from "./lzma.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Game What `publish` says of the game: see src/publish/html.rs.
 * @property {string} name
 * @property {string} ifid
 * @property {string} ifidOfTitle
 * @property {number} build
 * @property {boolean} takesCommands
 * @property {boolean} reports
 * @property {string[]} setUp
 * @property {string[]} shortcuts
 * @property {Record<number, string>} rooms
 * @property {{target: {names: object} | null}} manifest
 */

/**
 * @typedef {object} Prompt What a waiting game offers: see src/player/prompt.rs.
 * @property {"command" | "page" | "screen" | "menu"} wants
 * @property {string} status
 * @property {{label: string, greyed: boolean}[]} buttons
 * @property {number | null} room
 * @property {number[] | null} state
 * @property {"playing" | "won" | "lost"} outcome
 */

/**
 * @typedef {object} GameEvent It has one of these: see `Event` in src/player/mod.rs.
 * @property {string} [text]
 * @property {string} [screen]
 * @property {string} [command]
 * @property {string} [step]
 * @property {Prompt} [prompt]
 * @property {number[]} [loaded]
 * @property {number} [lost]
 */

/** The save disc's place among the sides, which count from 1. */
export const SAVE_DISC = 0;

/** @param {Element} node An element that holds Base64. */
function bytesIn(node) {
  const text = atob(node.textContent);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/**
 * Lays a JSON value out as src/player/tokens.rs reads it.
 * @param {unknown} value
 * @param {number[]} bytes
 */
function encode(value, bytes = []) {
  /** @type {(kind: number, number: number) => void} */
  const token = (kind, number) => bytes.push(kind, number, number >> 8, number >> 16, number >> 24);
  if (value === null) {
    token(0, 0);
  } else if (typeof value === "boolean") {
    token(1, Number(value));
  } else if (typeof value === "number") {
    token(value < 0 ? 3 : 2, Math.abs(value));
  } else if (typeof value === "string") {
    const text = new TextEncoder().encode(value);
    token(4, text.length);
    for (const byte of text) bytes.push(byte);
  } else {
    const [isArray, entries] = [Array.isArray(value), Object.entries(value ?? {})];
    token(isArray ? 5 : 6, entries.length);
    for (const entry of entries) for (const part of entry.slice(Number(isArray))) encode(part, bytes);
  }
  return bytes;
}

/**
 * Unpacks each piece of data that has this name.
 * @param {string} name
 */
function unpack(name) {
  const pieces = [...document.querySelectorAll(`script[data-name="${name}"]`)].map(async (node) => {
    const stream = new Blob([bytesIn(node)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  });
  return Promise.all(pieces);
}

/** @param {Bytes | null} bytes */
function parseJson(bytes) {
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

export class Machine {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports = {};
  /** @type {Bytes | null} */
  #given = null;
  #heap = () => new ArrayBuffer(0);
  #rom;
  width = 0;
  height = 0;

  /**
   * @param {Game} game
   * @param {Bytes} rom
   * @param {Bytes[]} sides
   * @param {Bytes | undefined} start The suspended machine, for a program that has no disc.
   */
  constructor(game, rom, sides, start) {
    this.game = game;
    this.#rom = rom;
    this.sides = sides;
    this.start = start;
  }

  static async load() {
    const compiling = WebAssembly.compile(unpackLzma(bytesIn(byId("player"))));
    const [[game], [rom], sides, [start]] = await Promise.all(["game", "rom", "side", "start"].map(unpack));
    const machine = new Machine(parseJson(game), rom, sides, start);
    const page = {
      give: (/** @type {number} */ at, /** @type {number} */ length) => {
        machine.#given = new Uint8Array(machine.#heap(), at, length).slice();
      },
      base_letter: (/** @type {number} */ code, /** @type {number} */ index) => {
        const letters = [...String.fromCodePoint(code).normalize("NFKD").replace(/\p{M}/gu, "")];
        return letters[index]?.codePointAt(0) ?? 0;
      },
    };
    const { exports } = await WebAssembly.instantiate(await compiling, { page });
    machine.#exports = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    machine.#heap = () => /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
    return machine;
  }

  /**
   * Calls one of the player's functions, and returns its number.
   * @param {string} name
   * @param {(number | string | object)[]} values
   */
  call(name, ...values) {
    for (const value of values) {
      if (typeof value === "number") continue;
      const given = typeof value === "string" ? new TextEncoder().encode(value) : value;
      const bytes = given instanceof Uint8Array ? given : encode(given);
      const at = this.#exports.argument(bytes.length);
      new Uint8Array(this.#heap()).set(bytes, at);
    }
    this.#given = null;
    return this.#exports[name](...values.filter((value) => typeof value === "number"));
  }

  /**
   * Calls one of the player's functions, and returns the bytes that it gives, if any.
   * @param {string} name
   * @param {(number | string | object)[]} values
   */
  bytes(name, ...values) {
    this.call(name, ...values);
    return this.#given;
  }

  /** @param {number} seed */
  switchOn(seed) {
    const size = this.call("switch_on", seed, this.game.manifest, this.#rom, ...this.sides);
    if (!size) throw new Error("the page's data is damaged");
    [this.width, this.height] = [size & 0xffff, size >> 16];
  }

  /** @returns {GameEvent[]} */
  takeEvents() {
    return parseJson(this.bytes("take_events")) ?? [];
  }

  /** @returns {number[][]} The headers of the saved games that this version has written. */
  ownSaves() {
    return parseJson(this.bytes("own_saves"));
  }

  /** @returns {Generator<[number, Bytes]>} Each disc that has been written to, with its side. */
  *changedDiscs() {
    for (;;) {
      const side = this.call("take_changed_disc");
      if (!this.#given) return;
      yield [side, this.#given];
    }
  }
}
