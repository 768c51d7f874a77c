// One sitting: it starts or resumes the game, shows what the game does, and keeps it for the next.

import { notify } from "./dom.js";
import { Log, showPrompt } from "./log.js";
import { SAVE_DISC } from "./machine.js";
import { Replay } from "./replay.js";
import { Store, Superseded } from "./store.js";
import { words } from "./words.js";

/**
 * @typedef {object} Place The record of where the player is.
 * @property {number} build
 * @property {import("./machine.js").Bytes} suspended The whole machine, which only that build can use.
 * @property {number[] | null} state The game's state, which any build can use.
 * @property {string} names What each part of that state is, in JSON.
 * @property {import("./log.js").Entry[]} log
 * @property {import("./replay.js").Recording} recording
 */

/** @typedef {{format: 1, builds: {saves: number[][], legend: object}[]}} Origins As in `NAME-saves.json`. */

/** How many entries of the log are kept for the next visit. */
const MOST_KEPT = 1000;

/**
 * The 32-bit FNV-1a hash. It names records, so it can never change.
 * @param {Uint8Array} bytes
 */
function checksum(bytes) {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

function randomName() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {import("./machine.js").GameEvent} event
 * @returns {import("./log.js").Entry[]}
 */
function entriesOf({ text, screen, command, lost }) {
  if (text) return [["text", text]];
  if (screen) return [["screen", screen]];
  if (command) return [["command", command]];
  return lost ? [["note", words.lost]] : [];
}

export class Play {
  #machine;
  #game;
  #names;
  #log = new Log();
  #sitting = randomName();
  /** @type {Store | undefined} */
  #store;
  /** @type {Origins} Which version wrote each saved game. */
  #origins = { format: 1, builds: [] };
  /** @type {Record<string, import("./machine.js").Bytes>} The discs that have been written to, by record. */
  #discs = {};
  /** @type {import("./log.js").Entry[]} */
  #entries = [];
  /** @type {number[] | null} */
  #state = null;
  /** What is shown waits here for what must be stored first. */
  #shown = /** @type {Promise<unknown>} */ (Promise.resolve());
  #isAtTitle = false;
  #hasPlayed = false;
  #isUnkept = false;
  /** Whether the stored place is another version's. It stays until the player does something in this one. */
  #isOnlyLooking = false;
  /** @type {Record<string, unknown>} The records that are not known to be stored. If a write fails, they go with the next. */
  #unwritten = {};
  #stepsReported = 0;
  /** Whether another tab has taken the game over. */
  isStopped = false;
  replay;

  /** @param {import("./machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    this.#game = machine.game;
    this.#names = JSON.stringify(machine.game.manifest.target?.names ?? null);
    this.replay = new Replay(machine.game, Replay.begin(undefined));
  }

  /** Starts where the player left off, and returns the browser's records. */
  async open() {
    /** @type {{place?: Place, origins?: Origins, muted?: boolean}} */
    let records = {};
    try {
      ({ store: this.#store, records } = await Store.open(this.#game, this.#sitting));
    } catch {
      notify(words.noStorage);
    }
    for (const [name, value] of Object.entries(records)) {
      if (value instanceof Uint8Array) this.#discs[name] = /** @type {import("./machine.js").Bytes} */ (value);
    }
    this.#origins = records.origins ?? this.#origins;
    const { place } = records;
    try {
      if (place) this.#resume(place);
      else this.#start(this.replay.recording);
    } catch (fault) {
      // A place that cannot be read must not shut the player out at every visit.
      if (place)
        notify(words.unreadable, words.restart, () => this.write({ place: null }).then(() => location.reload()));
      throw fault;
    }
    this.replay.add(`# Sitting ${this.#sitting}`);
    if (this.#game.reports) notify(words.reported);
    return records;
  }

  /** Goes back to the title. Saved games stay. */
  restart() {
    this.#isOnlyLooking = false;
    this.#entries = [];
    this.#log.restore([]);
    this.#start(Replay.begin(this.replay.recording));
    this.replay.add(`# Sitting ${this.#sitting}`);
  }

  /** @param {Place} place */
  #resume({ build, suspended, state, names, log, recording }) {
    const machine = this.#machine;
    const isSameBuild = build === this.#game.build;
    this.#entries = isSameBuild || state ? log : [];
    this.#log.restore(this.#entries);
    if (isSameBuild) {
      this.#switchOn(recording);
      if (machine.call("wake", suspended)) {
        this.#state = state;
        if (state) this.#log.add("note", words.resumed);
        return;
      }
    }
    this.#isOnlyLooking = true;
    this.#start(Replay.begin(recording));
    if (state && machine.call("carry", JSON.parse(names), new Uint8Array(state))) {
      [this.replay.recording.hasJumped, this.#isAtTitle] = [true, false];
      this.#log.add("note", `${words.updated} ${words.resumed}`);
    } else if (state) {
      this.#log.add("note", `${words.updated} ${words.lost}`);
    }
  }

  /** @param {import("./replay.js").Recording} recording */
  #start(recording) {
    this.#switchOn(recording);
    const { start } = this.#machine;
    if (start) this.#machine.call("wake", start);
    else this.#machine.call("boot");
    [this.#state, this.#isAtTitle] = [null, true];
  }

  /** @param {import("./replay.js").Recording} recording */
  #switchOn(recording) {
    const machine = this.#machine;
    this.replay = new Replay(this.#game, recording);
    machine.switchOn(recording.seed);
    for (let side = SAVE_DISC; side <= machine.sides.length; side++) {
      const disc = Object.keys(this.#discs).length && this.#discs[this.#recordOf(side)];
      if (!disc || machine.call("put_disc", side, disc)) continue;
      // The next write to the disc replaces its record, so a copy is set aside.
      this.write({ [`unreadable ${this.#recordOf(side)} ${checksum(disc)}`]: disc });
      notify(words.unreadableSaves);
    }
    if (!machine.call("translate_saves", this.#origins)) notify(words.unreadableSaves);
  }

  /**
   * The name of a disc's record. What is written to a side is kept for as long as that side is published unchanged.
   * @param {number} side
   */
  #recordOf(side) {
    return side === SAVE_DISC ? "saves" : `side ${checksum(this.#machine.sides[side - 1])}`;
  }

  /**
   * A side, with all that the program has written to it.
   * @param {number} side
   */
  side(side) {
    return this.#discs[this.#recordOf(side)] ?? this.#machine.sides[side - 1];
  }

  get hasSaves() {
    return "saves" in this.#discs;
  }

  exportSaves() {
    return this.#machine.bytes("exported_saves", this.#origins);
  }

  /** @param {import("./machine.js").Bytes} disc */
  isSaveDisc(disc) {
    return this.#machine.call("is_own_save_disc", disc, this.#origins) !== 0;
  }

  /** @param {import("./machine.js").Bytes} disc */
  async importSaves(disc) {
    this.#machine.call("put_disc", SAVE_DISC, disc);
    this.#discs.saves = disc;
    this.#noteOrigins();
    this.#machine.call("translate_saves", this.#origins);
    this.replay.recording.saved = [];
    await this.write({ saves: disc, origins: this.#origins });
    this.keep();
    this.#log.add("note", words.imported);
  }

  /** Notes this version as the origin of the saved games that fit it, and that have none yet. Returns their headers. */
  #noteOrigins() {
    const { builds } = this.#origins;
    const known = new Set(builds.flatMap((build) => build.saves.map(String)));
    const saves = this.#machine.ownSaves().filter((header) => !known.has(String(header)));
    const own = builds.find((build) => JSON.stringify(build.legend) === this.#names);
    if (own) own.saves.push(...saves);
    else if (saves.length) builds.push({ saves, legend: JSON.parse(this.#names) });
    return saves;
  }

  /**
   * Gives the game a command, or keeps a remark. Returns false if the line is refused.
   * @param {string} line
   */
  enter(line) {
    if (this.#game.takesCommands && line.startsWith("*")) {
      this.#entries.push(["remark", line]);
      this.#log.add("remark", line);
      this.replay.add(
        `# * ${line
          .slice(1)
          .replace(/[\s\p{Cc}]+/gu, " ")
          .trim()}`,
      );
      [this.#hasPlayed, this.#isOnlyLooking] = [true, false];
      this.keep();
    } else if (!this.#machine.call("enter", line)) {
      notify(words.tooLong);
      return false;
    } else if (this.#game.takesCommands) {
      document.body.dataset.wants = "busy";
    }
    return true;
  }

  /** Has the player's place stored as soon as no turn is under way. */
  keep() {
    this.#isUnkept = true;
  }

  /** Records, stores and shows what the game has done since the last call. Returns whether it now waits. */
  update() {
    const events = this.#takeEvents();
    const waits = events.some((event) => event.prompt);
    this.#isUnkept ||= waits;
    const records = waits || (!this.#game.takesCommands && this.#isUnkept) ? this.#takeDiscs() : {};
    // Until a game that comes from another version has reached its prompt, the place to keep is the old one.
    const isArriving = this.replay.recording.hasJumped && !this.#state;
    const suspended = this.#isUnkept && !isArriving && this.#machine.bytes("suspend");
    if (suspended) {
      events.push(...this.#takeEvents());
      this.#isUnkept = false;
      this.#entries = this.#entries.slice(-MOST_KEPT);
      const [state, names, { recording }] = [this.#state, this.#names, this.replay];
      /** @type {Place} */
      const place = { build: this.#game.build, suspended, state, names, log: this.#entries, recording };
      if (!this.#isOnlyLooking) records.place = structuredClone(place);
      this.#report();
    }
    const written = Object.keys(records).length ? this.write(records) : null;
    // A game is in the browser's store before the log says that it is saved.
    if ("saves" in records) this.#shown = this.#shown.then(() => written);
    if (events.length) this.#shown = this.#shown.then(() => this.#show(events));
    return waits;
  }

  /** Takes the machine's events, and records them. */
  #takeEvents() {
    const events = this.#machine.takeEvents();
    const { recording } = this.replay;
    for (const event of events) {
      const { step, loaded, prompt, command } = event;
      this.#entries.push(...entriesOf(event));
      if (step) this.replay.add(step);
      if (step && /^(>|press|click|hold)/.test(step)) this.#isOnlyLooking = false;
      if (loaded) recording.hasJumped ||= !recording.saved.includes(String(loaded));
      this.#hasPlayed ||= command !== undefined || !this.#game.takesCommands;
      if (prompt?.state) {
        this.replay.reach(prompt);
        this.#state = prompt.state;
      }
    }
    return events;
  }

  /** Returns the records of the discs that have been written to. */
  #takeDiscs() {
    /** @type {Record<string, unknown>} */
    const records = {};
    for (const [side, disc] of this.#machine.changedDiscs()) {
      records[this.#recordOf(side)] = this.#discs[this.#recordOf(side)] = disc;
    }
    if (records.saves) {
      this.replay.recording.saved.push(...this.#noteOrigins().map(String));
      records.origins = this.#origins;
    }
    return records;
  }

  /** @param {import("./machine.js").GameEvent[]} events */
  #show(events) {
    for (const event of events) {
      for (const entry of entriesOf(event)) this.#log.add(...entry);
      if (event.command !== undefined) document.body.dataset.wants = "busy";
      if (event.prompt) showPrompt(event.prompt, this.#isAtTitle && event.prompt.wants === "screen");
      if (event.prompt) this.#isAtTitle = false;
    }
  }

  /** Posts the replay to the page that frames this one, if that page has the same origin. */
  #report() {
    // A timer's seconds make the last line longer, and are not worth a report.
    const { length } = this.replay.recording.steps;
    if (!this.#game.reports || !this.#hasPlayed || length === this.#stepsReported) return;
    this.#stepsReported = length;
    parent.postMessage(
      {
        dedale: "play",
        sitting: this.#sitting,
        replay: this.replay.text(`# Sitting ${this.#sitting}`),
        ...this.replay.position,
      },
      "/",
    );
  }

  /** @param {Record<string, unknown>} records */
  async write(records) {
    const all = Object.assign(this.#unwritten, records);
    const sent = { ...all };
    try {
      await this.#store?.write(sent);
      for (const name of Object.keys(sent)) if (all[name] === sent[name]) delete all[name];
    } catch (fault) {
      if (!(fault instanceof Superseded)) return notify(words.noStorage);
      this.isStopped = true;
      notify(words.elsewhere, words.playHere, () => location.reload());
    }
  }
}
