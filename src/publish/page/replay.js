// All the play in this browser, as a replay that `dedale test` runs.

/**
 * @typedef {object} Recording What is kept of it between visits.
 * @property {string[]} earlier What was played on other versions or before starting again, as comments.
 * @property {number} seed
 * @property {string[]} steps
 * @property {string[]} saved The header of each game on the save disc that these steps saved.
 * @property {boolean} hasJumped Whether the game is in a state that these steps do not lead to.
 */

export class Replay {
  #game;
  #room = "";
  #outcome = "playing";

  /**
   * @param {import("./machine.js").Game} game
   * @param {Recording} recording
   */
  constructor(game, recording) {
    this.#game = game;
    this.recording = recording;
  }

  /**
   * A recording from power-on, which keeps the commands and remarks of the one before as comments.
   * @param {Recording | undefined} before
   * @returns {Recording}
   */
  static begin(before) {
    const told = (before?.steps ?? []).filter((step) => /^(>|press|click|#)/.test(step));
    const earlier = [...(before?.earlier ?? []), ...told.map((step) => (step[0] === "#" ? step : `# ${step}`))];
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return { earlier, seed, steps: [], saved: [], hasJumped: false };
  }

  /** @param {string} step */
  add(step) {
    const { steps } = this.recording;
    // Two waits in a row make one, and so do two holds of the same keys.
    const [last, next] = [steps.at(-1) ?? "", step].map((line) => /^(wait|hold \S+) (\d+) (us|frames)$/.exec(line));
    if (last && next && last[1] === next[1] && last[3] === next[3]) {
      steps[steps.length - 1] = `${next[1]} ${Number(last[2]) + Number(next[2])} ${next[3]}`;
    } else {
      steps.push(step);
    }
  }

  /**
   * Expects the game to be where the player's is.
   * @param {import("./machine.js").Prompt} prompt
   */
  reach({ room, outcome, state }) {
    if (this.recording.hasJumped) {
      const json = JSON.stringify({ legend: this.#game.manifest.target?.names, state });
      const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
      this.add(`resume ${btoa(bytes.join(""))}`);
      this.recording.hasJumped = false;
    }
    const name = this.#game.rooms[room ?? -1];
    if (name && name !== this.#room) this.add(`expect room ${name}`);
    if (outcome !== this.#outcome) this.add(`expect ${outcome}`);
    [this.#room, this.#outcome] = [name, outcome];
  }

  /** What a framing page is told, besides the text. */
  get position() {
    return { room: this.#room, outcome: this.#outcome };
  }

  /** @param {string} [since] The earlier play is left out up to this line, and all of it if it lacks the line. */
  text(since) {
    const { seed, steps } = this.recording;
    const start = since ? this.recording.earlier.indexOf(since) : 0;
    const earlier = start < 0 ? [] : this.recording.earlier.slice(start);
    const lines = [
      "# Played in a published page. Put this file beside the one that it names, for `dedale test` or `dedale debug`.",
      ...(earlier.length ? ["", "# Earlier play, which is not run again:", ...earlier, ""] : []),
      ...this.#game.setUp,
      ...(this.#game.takesCommands ? [`seed ${seed}`, "wait prompt"] : []),
      ...steps,
    ];
    return `${lines.join("\n")}\n`;
  }
}
