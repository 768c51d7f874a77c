//! Packs data in version 2 of ZX0. Dynamic programming over the input's offsets chooses the blocks
//! that take a CPC the least time to load and unpack.

use super::END_MARK;

// Costs are in microseconds on a CPC: the time to read one bit from the disc, then the time to
// start unpacking each kind of block.
const BIT_COST: u32 = 12;
const LITERALS_COST: u32 = 10;
const REPEAT_COST: u32 = 25;
const NEW_DISTANCE_COST: u32 = 50;

const MAX_DISTANCE: usize = 128 * (END_MARK - 1);
/// How many of the latest offsets are tried as the start of a run of literals, besides the start of
/// the best run so far.
const RECENT_STARTS: usize = 12;
/// For a long match, only this many of the shortest and of the longest lengths are tried. Trying
/// them all takes quadratic time, and gains next to nothing.
const LENGTHS_TRIED: usize = 16;

/// The cheapest known way to end a copy at some offset: a run of literals, possibly empty, then the
/// copy.
#[derive(Clone, Copy)]
struct Step {
    /// The total cost from the start of the input.
    cost: u32,
    literals_start: usize,
    copy_start: usize,
    distance: usize,
    /// Whether the copy reuses the previous copy's distance.
    reuses_distance: bool,
}

/// Packs `input`. ZX0 has no empty stream, so an empty input gives no bytes.
pub fn pack(input: &[u8]) -> Vec<u8> {
    if input.is_empty() {
        return Vec::new();
    }
    let (steps, last_literals) = search(input);
    let mut path = Vec::new();
    let mut end = last_literals;
    while let Some(step) = steps[end].filter(|_| end > 0) {
        path.push((step, end));
        end = step.literals_start;
    }
    let mut stream = BitWriter::default();
    for (step, end) in path.into_iter().rev() {
        stream.literals(&input[step.literals_start..step.copy_start]);
        stream.copy(&step, end - step.copy_start);
    }
    stream.literals(&input[last_literals..]);
    stream.bit(true);
    stream.number(END_MARK, true);
    stream.bytes
}

/// Returns the best step that ends at each offset, and the offset at which the final literals
/// start.
fn search(input: &[u8]) -> (Vec<Option<Step>>, usize) {
    let mut steps = vec![None; input.len() + 1];
    steps[0] = Some(Step {
        cost: 0,
        literals_start: 0,
        copy_start: 0,
        distance: 1,
        reuses_distance: false,
    });
    let earlier = earlier_pairs(input);
    let mut best_start = 0;
    // For each distance, this caches the offset at which the last match that was measured ends.
    let mut copy_ends = vec![0; input.len() + 1];
    for at in 1..=input.len() {
        let mut match_length = |distance: usize| {
            if copy_ends[distance] <= at {
                let pairs = input[at..].iter().zip(&input[at - distance..]);
                copy_ends[distance] = at + pairs.take_while(|(a, b)| a == b).count();
            }
            copy_ends[distance] - at
        };
        // Try each run of literals that ends here, followed by a copy at the previous distance.
        let recent = at.saturating_sub(RECENT_STARTS)..at;
        let mut best = u32::MAX;
        let mut last_tried = (0, u32::MAX);
        for start in std::iter::once(best_start)
            .filter(|it| *it < recent.start)
            .chain(recent.clone())
        {
            let Some(before) = steps[start] else { continue };
            let count = at - start;
            let cost = before.cost
                + LITERALS_COST
                + BIT_COST * (1 + number_bits(count) + 8 * count as u32);
            if cost < best {
                (best, best_start) = (cost, start);
            }
            if last_tried.0 == before.distance && last_tried.1 <= cost {
                continue;
            }
            last_tried = (before.distance, cost);
            let repeat = Step {
                cost: cost + REPEAT_COST + BIT_COST,
                literals_start: start,
                copy_start: at,
                distance: before.distance,
                reuses_distance: true,
            };
            try_lengths(&mut steps, repeat, 1..match_length(before.distance) + 1);
        }

        let after_copy = steps[at].map(|step| (step.cost, at));
        let (cost, literals_start) = after_copy
            .unwrap_or((best, best_start))
            .min((best, best_start));
        if at == input.len() {
            return (steps, literals_start);
        }
        // Try copies at a new distance. A nearer match costs less, so a farther one is only
        // considered for the lengths that no nearer one reaches.
        let mut longest = 1;
        let sources = std::iter::successors(earlier[at], |&source| earlier[source]);
        for distance in sources
            .map(|source| at - source)
            .take_while(|&it| it <= MAX_DISTANCE)
        {
            match input.get(at + longest) {
                None => break,
                Some(&next) if next != input[at + longest - distance] => continue,
                Some(_) => {}
            }
            let length = match_length(distance);
            let bits = 1 + number_bits(distance.div_ceil(128)) + 7;
            let step = Step {
                cost: cost + NEW_DISTANCE_COST + BIT_COST * bits,
                literals_start,
                copy_start: at,
                distance,
                reuses_distance: false,
            };
            try_lengths(&mut steps, step, longest + 1..length + 1);
            longest = longest.max(length);
        }
    }
    unreachable!("the last place returns")
}

/// Tries `step` with each of `lengths`, and keeps it wherever it is the cheapest so far. Its cost
/// does not yet include the bits that encode the length.
fn try_lengths(steps: &mut [Option<Step>], step: Step, lengths: std::ops::Range<usize>) {
    let short = lengths.start..lengths.end.min(lengths.start + LENGTHS_TRIED);
    let long = short.end.max(lengths.end.saturating_sub(LENGTHS_TRIED))..lengths.end;
    for length in short.chain(long) {
        let cost = step.cost + BIT_COST * number_bits(length - usize::from(!step.reuses_distance));
        let known = &mut steps[step.copy_start + length];
        if known.is_none_or(|known| cost < known.cost) {
            *known = Some(Step { cost, ..step });
        }
    }
}

/// For each offset, the nearest earlier offset that starts with the same two bytes.
fn earlier_pairs(input: &[u8]) -> Vec<Option<usize>> {
    let mut latest = rustc_hash::FxHashMap::default();
    let pairs = input.array_windows::<2>().enumerate();
    pairs
        .map(|(at, pair)| latest.insert(pair, at))
        .chain([None])
        .collect()
}

/// The length in bits of a number's Elias gamma code.
fn number_bits(number: usize) -> u32 {
    2 * number.ilog2() + 1
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    /// The index of the byte that is being filled with bits.
    bits_at: usize,
    /// The next bit to fill in that byte, or 0 if it is full.
    mask: u8,
    /// Whether the next bit goes in bit 0 of the last byte, which a distance's low part leaves
    /// free.
    uses_spare_bit: bool,
}

impl BitWriter {
    fn literals(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        if !self.bytes.is_empty() {
            self.bit(false);
        }
        self.number(bytes.len(), false);
        self.bytes.extend(bytes);
    }

    fn copy(&mut self, step: &Step, length: usize) {
        self.bit(!step.reuses_distance);
        if step.reuses_distance {
            return self.number(length, false);
        }
        let high = step.distance.div_ceil(128);
        self.number(high, true);
        self.bytes.push(((128 * high - step.distance) << 1) as u8);
        self.uses_spare_bit = true;
        self.number(length - 1, false);
    }

    /// Writes an interlaced Elias gamma code, with its data bits inverted if asked.
    fn number(&mut self, number: usize, inverted: bool) {
        for digit in (0..number.ilog2()).rev() {
            self.bit(false);
            self.bit((number >> digit & 1 == 1) != inverted);
        }
        self.bit(true);
    }

    fn bit(&mut self, bit: bool) {
        if std::mem::take(&mut self.uses_spare_bit) {
            let last = self.bytes.len() - 1;
            self.bytes[last] |= u8::from(bit);
            return;
        }
        if self.mask == 0 {
            (self.bits_at, self.mask) = (self.bytes.len(), 0x80);
            self.bytes.push(0);
        }
        self.bytes[self.bits_at] |= self.mask * u8::from(bit);
        self.mask >>= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Version, unpack};
    use super::*;

    /// Makes data with runs, copies and noise, as a picture has.
    fn sample(random: &mut fastrand::Rng, length: usize) -> Vec<u8> {
        let mut bytes = vec![random.u8(..)];
        while bytes.len() < length {
            let distance = random.usize(1..=bytes.len());
            let most = random.choice([2, 8, 40]).unwrap();
            for _ in 0..random.usize(1..most) {
                bytes.push(bytes[bytes.len() - distance]);
            }
            bytes.extend((0..random.usize(..3)).map(|_| random.u8(..)));
        }
        bytes.truncate(length);
        bytes
    }

    #[test]
    fn every_stream_unpacks_to_its_input() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut inputs = vec![vec![7; 2048], (0..2048).map(|_| random.u8(..)).collect()];
        inputs.extend(
            (1..40)
                .chain([2048; 20])
                .map(|length| sample(&mut random, length)),
        );
        for input in inputs {
            assert_eq!(
                unpack(&pack(&input), Version::Two, input.len()),
                Some(input)
            );
        }
    }

    #[test]
    fn a_stream_is_within_a_tenth_of_the_shortest() {
        let input = sample(&mut fastrand::Rng::with_seed(2), 2048);
        assert!(pack(&input).len() * 10 <= ::zx0::compress(&input).len() * 11);
    }
}
