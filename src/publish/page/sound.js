// Plays the machine's samples as a chain of buffers, each starting on the very sample at which the last
// one ends. An audio worklet would need a secure context, which a file or a frame may not be.

const SAMPLE_RATE = 48_000;
/** How many samples a fade lasts. */
const FADE = 240;
/** How far ahead of the speaker the samples are queued, in seconds. It grows each time that they come late. */
const LEAD = { first: 0.07, step: 0.03, most: 0.25 };

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioBufferSourceNode | undefined} The fade to silence, which plays if no samples follow in time. */
  #fadeOut;
  /** The sample, on the context's clock, at which the queue ends. It is 0 after a rest. */
  #end = 0;
  #lead = LEAD.first;
  #isMuted = false;
  /** How fast the machine should run, to follow the sound card's clock. It stays within 1% of real time. */
  pace = 1;

  /** Call it at each gesture of the player's, since a browser makes no sound before one. */
  wake() {
    if (this.#isMuted) return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    this.#isMuted = isMuted;
  }

  /** Notes that the samples stop on purpose. */
  rest() {
    this.#end = 0;
    this.pace = 1;
  }

  /** @param {Int16Array} samples Left and right in turn. */
  play(samples) {
    const context = this.#context;
    if (this.#isMuted || context?.state !== "running") return this.rest();
    const length = samples.length / 2;
    if (!length) return;
    const now = context.currentTime * SAMPLE_RATE;
    // The audio thread may already have rendered a little past `now`.
    const follows = this.#end > now + context.baseLatency * SAMPLE_RATE;
    if (follows) {
      this.#fadeOut?.stop();
    } else {
      if (this.#end) this.#lead = Math.min(this.#lead + LEAD.step, LEAD.most);
      this.#end = Math.round(now + (this.#lead + context.baseLatency) * SAMPLE_RATE);
    }
    const excess = (this.#end - now) / SAMPLE_RATE - context.baseLatency - this.#lead;
    this.pace = 1 - Math.max(-0.01, Math.min(excess / 4, 0.01));
    const gain = (/** @type {number} */ at) => (follows || at > FADE ? 1 : at / FADE);
    this.#queue(context, length, (side, at) => samples[2 * at + side] * gain(at));
    this.#end += length;
    this.#fadeOut = this.#queue(context, FADE, (side, at) => samples[2 * length - 2 + side] * (1 - at / FADE));
  }

  /**
   * @param {AudioContext} context
   * @param {number} length
   * @param {(side: number, at: number) => number} sample
   */
  #queue(context, length, sample) {
    const buffer = context.createBuffer(2, length, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < length; at++) channel[at] = sample(side, at) / 32_768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    return source;
  }
}
