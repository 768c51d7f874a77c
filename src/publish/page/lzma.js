// Unpacks the player, which build.rs packs with LZMA: that is a fifth smaller than gzip, the best that every
// browser unpacks by itself. The format is that of Igor Pavlov's `.lzma` files, with their size in the header.

/** The states from this one up follow a match. */
const AFTER_MATCH = 7;
const [RANGE, CODE] = [0, 1];

/** @param {Uint8Array} packed */
export function unpackLzma(packed) {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const output = new Uint8Array(header.getUint32(5, true));
  // build.rs leaves the position out of every context, so the first byte only gives the literals' context bits.
  const contextBits = packed[0];
  let input = 18;
  // The range and the code. As plain variables, numbers this large would each be allocated.
  const coder = Uint32Array.of(0xffffffff, header.getUint32(14));

  const normalise = () => {
    if (coder[RANGE] >>> 24) return;
    coder[RANGE] <<= 8;
    coder[CODE] = (coder[CODE] << 8) | packed[input++];
  };
  const chances = (/** @type {number} */ count) => new Uint16Array(count).fill(1024);
  /** @type {(model: Uint16Array, index: number) => number} */
  const bit = (model, index) => {
    const chance = model[index];
    const bound = (coder[RANGE] >>> 11) * chance;
    const isSet = coder[CODE] >= bound;
    model[index] = isSet ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    coder[RANGE] = isSet ? coder[RANGE] - bound : bound;
    if (isSet) coder[CODE] -= bound;
    normalise();
    return isSet ? 1 : 0;
  };
  /** @type {(model: Uint16Array, start: number, count: number) => number} */
  const highBitFirst = (model, start, count) => {
    let node = 1;
    while (node < 1 << count) node = 2 * node + bit(model, start + node);
    return node - (1 << count);
  };
  /** @type {(model: Uint16Array, start: number, count: number) => number} */
  const lowBitFirst = (model, start, count) => {
    const reversed = highBitFirst(model, start, count);
    let value = 0;
    for (let index = 0; index < count; index++) value = 2 * value + ((reversed >> index) & 1);
    return value;
  };
  const evenBits = (/** @type {number} */ count) => {
    let value = 0;
    for (let index = 0; index < count; index++) {
      coder[RANGE] >>>= 1;
      const isSet = coder[CODE] >= coder[RANGE];
      if (isSet) coder[CODE] -= coder[RANGE];
      value = 2 * value + Number(isSet);
      normalise();
    }
    return value;
  };
  const lengthReader = () => {
    const [choice, short, medium, long] = [2, 8, 8, 256].map(chances);
    return () => {
      if (!bit(choice, 0)) return 2 + highBitFirst(short, 0, 3);
      return bit(choice, 1) ? 18 + highBitFirst(long, 0, 8) : 10 + highBitFirst(medium, 0, 3);
    };
  };

  const [isMatch, isRepeat, isOlder, isLong, isThird, isFourth] = Array(6).fill(12).map(chances);
  const [literals, slots, middleBits, lowBits] = [0x300 << contextBits, 4 * 64, 128, 16].map(chances);
  const [matchLength, repeatLength] = [lengthReader(), lengthReader()];
  const readDistance = (/** @type {number} */ length) => {
    const slot = highBitFirst(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return base + lowBitFirst(middleBits, base - slot, count);
    return base + 16 * evenBits(count - 4) + lowBitFirst(lowBits, 0, 4);
  };

  /** The last four distances, less one, the latest first. */
  const distances = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < output.length; ) {
    if (!bit(isMatch, state)) {
      const start = 0x300 * (at ? output[at - 1] >> (8 - contextBits) : 0);
      // After a match, the byte that would have come next is a context, for as long as its bits are right.
      let [node, follows] = [1, state >= AFTER_MATCH];
      for (let shift = 7; shift >= 0; shift--) {
        const expected = follows ? (output[at - distances[0] - 1] >> shift) & 1 : -1;
        const next = bit(literals, start + 256 * (expected + 1) + node);
        node = 2 * node + next;
        follows = next === expected;
      }
      output[at++] = node;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let length = 1;
    if (!bit(isRepeat, state)) {
      length = matchLength();
      distances.unshift(readDistance(length));
      distances.pop();
      state = state < AFTER_MATCH ? 7 : 10;
    } else {
      const rank = bit(isOlder, state) && 1 + (bit(isThird, state) && 1 + bit(isFourth, state));
      distances.unshift(...distances.splice(rank, 1));
      if (rank || bit(isLong, state)) length = repeatLength();
      state = state >= AFTER_MATCH ? 11 : length > 1 ? 8 : 9;
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - distances[0] - 1];
  }
  return output;
}
