//! Packs in version 2, by the cheapest path through the input.

use super::END_MARK;

/// Costs are a CPC's microseconds: to read a bit from the disc, and to start each kind of block.
const BIT_COST: u32 = 12;
const LITERALS_COST: u32 = 10;
const REPEAT_COST: u32 = 25;
const NEW_DISTANCE_COST: u32 = 50;

const MAX_DISTANCE: usize = 128 * (END_MARK - 1);
/// How far back the start of a run of literals is sought, besides that of the best run so far.
const RECENT_STARTS: usize = 12;
/// Of a long copy, only this many of the shortest and of the longest lengths are tried. Trying
/// them all takes a time that grows as the square of a pattern's length, and gains next to nothing.
const LENGTHS_TRIED: usize = 16;

/// The best way found to end a copy at some place: literals, maybe none, then the copy.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    literals_start: usize,
    copy_start: usize,
    distance: usize,
    repeats: bool,
}

/// ZX0 has no empty stream: an empty input gives no bytes.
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
    let mut stream = Stream::default();
    for (step, end) in path.into_iter().rev() {
        stream.literals(&input[step.literals_start..step.copy_start]);
        stream.copy(&step, end - step.copy_start);
    }
    stream.literals(&input[last_literals..]);
    stream.bit(true);
    stream.number(END_MARK, true);
    stream.bytes
}

/// The step that ends at each place, and where the last literals start.
fn search(input: &[u8]) -> (Vec<Option<Step>>, usize) {
    let mut steps = vec![None; input.len() + 1];
    steps[0] = Some(Step {
        cost: 0,
        literals_start: 0,
        copy_start: 0,
        distance: 1,
        repeats: false,
    });
    let earlier = earlier_pairs(input);
    let mut best_start = 0;
    // For each distance, where the last copy that was measured ends.
    let mut copy_ends = vec![0; input.len() + 1];
    for at in 1..=input.len() {
        let mut matching = |distance: usize| {
            if copy_ends[distance] <= at {
                let pairs = input[at..].iter().zip(&input[at - distance..]);
                copy_ends[distance] = at + pairs.take_while(|(a, b)| a == b).count();
            }
            copy_ends[distance] - at
        };
        let recent = at.saturating_sub(RECENT_STARTS)..at;
        let mut best = u32::MAX;
        let mut last_offered = (0, u32::MAX);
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
            if last_offered.0 == before.distance && last_offered.1 <= cost {
                continue;
            }
            last_offered = (before.distance, cost);
            let repeat = Step {
                cost: cost + REPEAT_COST + BIT_COST,
                literals_start: start,
                copy_start: at,
                distance: before.distance,
                repeats: true,
            };
            offer(&mut steps, repeat, 1..matching(before.distance) + 1);
        }

        let after_copy = steps[at].map(|step| (step.cost, at));
        let (cost, literals_start) = after_copy
            .unwrap_or((best, best_start))
            .min((best, best_start));
        if at == input.len() {
            return (steps, literals_start);
        }
        // A nearer source costs less, so a farther one is only worth its extra length.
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
            let length = matching(distance);
            let bits = 1 + number_bits(distance.div_ceil(128)) + 7;
            let step = Step {
                cost: cost + NEW_DISTANCE_COST + BIT_COST * bits,
                literals_start,
                copy_start: at,
                distance,
                repeats: false,
            };
            offer(&mut steps, step, longest + 1..length + 1);
            longest = longest.max(length);
        }
    }
    unreachable!("the last place returns")
}

/// `step` lacks only the cost of its length.
fn offer(steps: &mut [Option<Step>], step: Step, lengths: std::ops::Range<usize>) {
    let short = lengths.start..lengths.end.min(lengths.start + LENGTHS_TRIED);
    let long = short.end.max(lengths.end.saturating_sub(LENGTHS_TRIED))..lengths.end;
    for length in short.chain(long) {
        let cost = step.cost + BIT_COST * number_bits(length - usize::from(!step.repeats));
        let known = &mut steps[step.copy_start + length];
        if known.is_none_or(|known| cost < known.cost) {
            *known = Some(Step { cost, ..step });
        }
    }
}

/// For each place, the last one before it that starts with the same two bytes.
fn earlier_pairs(input: &[u8]) -> Vec<Option<usize>> {
    let mut latest = rustc_hash::FxHashMap::default();
    let pairs = input.array_windows::<2>().enumerate();
    pairs
        .map(|(at, pair)| latest.insert(pair, at))
        .chain([None])
        .collect()
}

fn number_bits(number: usize) -> u32 {
    2 * number.ilog2() + 1
}

#[derive(Default)]
struct Stream {
    bytes: Vec<u8>,
    /// The byte that is being filled with bits, and the next of them.
    bits_at: usize,
    mask: u8,
    /// Whether the next bit goes at the bottom of the last byte, a distance's low part.
    borrows: bool,
}

impl Stream {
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
        self.bit(!step.repeats);
        if step.repeats {
            return self.number(length, false);
        }
        let high = step.distance.div_ceil(128);
        self.number(high, true);
        self.bytes.push(((128 * high - step.distance) << 1) as u8);
        self.borrows = true;
        self.number(length - 1, false);
    }

    /// An interlaced Elias gamma code.
    fn number(&mut self, number: usize, inverted: bool) {
        for digit in (0..number.ilog2()).rev() {
            self.bit(false);
            self.bit((number >> digit & 1 == 1) != inverted);
        }
        self.bit(true);
    }

    fn bit(&mut self, bit: bool) {
        if std::mem::take(&mut self.borrows) {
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

    /// Runs, copies and noise, as in a picture.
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
