//! Packs text by giving each spare code to a frequent pair of codes.

/// How deep pairs may nest. It bounds the engine's stack, since the engine unpacks by recursion.
const MAX_DEPTH: u8 = 10;
/// A pair takes two bytes of its own.
const LEAST_USES: u32 = 4;
/// Only codes from the space upwards are paired: never a control, or the end of a text.
const LEAST_CODE: u8 = b' ';

pub struct Pairs {
    first_code: u8,
    pairs: Vec<[u8; 2]>,
}

impl Pairs {
    /// `corpus` is every text, with a 0 between each and the next.
    pub fn learn(mut corpus: Vec<u8>, first_code: u8) -> Self {
        let mut pairs = Vec::new();
        let mut depths = [0; 256];
        let mut counts = vec![[0_u32; 256]; 256];
        for pair in corpus.windows(2) {
            counts[usize::from(pair[0])][usize::from(pair[1])] += 1;
        }
        for code in first_code..=u8::MAX {
            let joins = |code: u8| code >= LEAST_CODE && depths[usize::from(code)] < MAX_DEPTH;
            let mut best = (0, [0, 0]);
            for first in (0..code).filter(|&it| joins(it)) {
                let row = &counts[usize::from(first)];
                if row.iter().fold(0, |most, &count| count.max(most)) >= best.0 {
                    let seconds = (0..code).filter(|&it| joins(it));
                    best = seconds.fold(best, |best, it| {
                        best.max((row[usize::from(it)], [first, it]))
                    });
                }
            }
            let (uses, pair) = best;
            if uses < LEAST_USES {
                break;
            }
            depths[usize::from(code)] =
                1 + depths[usize::from(pair[0])].max(depths[usize::from(pair[1])]);
            merge(&mut corpus, pair, code, |before, after| {
                let lost = [
                    before.zip(Some(pair[0])),
                    Some(pair.into()),
                    Some(pair[1]).zip(after),
                ];
                for (first, second) in lost.into_iter().flatten() {
                    counts[usize::from(first)][usize::from(second)] -= 1;
                }
                for (first, second) in [before.zip(Some(code)), Some(code).zip(after)]
                    .into_iter()
                    .flatten()
                {
                    counts[usize::from(first)][usize::from(second)] += 1;
                }
            });
            pairs.push(pair);
        }
        Self { first_code, pairs }
    }

    pub fn pack(&self, mut codes: Vec<u8>) -> Vec<u8> {
        for (&pair, code) in self.pairs.iter().zip(self.first_code..=u8::MAX) {
            merge(&mut codes, pair, code, |_, _| {});
        }
        codes
    }

    pub fn table(&self) -> &[u8] {
        self.pairs.as_flattened()
    }
}

/// `note` is given the codes on either side of each pair that is replaced.
fn merge(
    codes: &mut Vec<u8>,
    pair: [u8; 2],
    code: u8,
    mut note: impl FnMut(Option<u8>, Option<u8>),
) {
    let (mut read, mut written) = (0, 0);
    while let Some(gap) = codes[read..].array_windows().position(|&it| it == pair) {
        codes.copy_within(read..read + gap, written);
        (read, written) = (read + gap + pair.len(), written + gap);
        note(codes[..written].last().copied(), codes.get(read).copied());
        codes[written] = code;
        written += 1;
    }
    codes.drain(written..read);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpack(pairs: &Pairs, code: u8) -> Vec<u8> {
        match code.checked_sub(pairs.first_code) {
            Some(rank) => pairs.pairs[usize::from(rank)]
                .map(|half| unpack(pairs, half))
                .concat(),
            None => vec![code],
        }
    }

    #[test]
    fn packed_text_is_shorter_and_unpacks_whole() {
        let text = b"la mer, la mer, toujours recommencee\naaaaaaa".repeat(9);
        let pairs = Pairs::learn(text.clone(), 140);
        let packed = pairs.pack(text.clone());
        assert!(packed.len() < text.len() / 4);
        assert_eq!(packed.iter().filter(|&&code| code == b'\n').count(), 9);
        let unpacked: Vec<_> = packed
            .iter()
            .flat_map(|&code| unpack(&pairs, code))
            .collect();
        assert_eq!(unpacked, text);
    }
}
