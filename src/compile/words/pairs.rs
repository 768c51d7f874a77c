//! Packs text by giving each spare code to a frequent pair of codes.

/// Bounds the engine's stack, since it unpacks by recursion.
const MAX_DEPTH: u8 = 10;
/// A pair takes two bytes of its own.
const LEAST_USES: u32 = 4;
/// Spaces and above: a control, or the end of a text, is never in a pair.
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
        let mut counts = vec![0; 1 << 16];
        for code in first_code..=u8::MAX {
            counts.fill(0);
            let joins = |code: u8| code >= LEAST_CODE && depths[usize::from(code)] < MAX_DEPTH;
            let mut best = (0, [0, 0]);
            for pair in corpus
                .windows(2)
                .filter(|pair| joins(pair[0]) && joins(pair[1]))
            {
                let pair = [pair[0], pair[1]];
                let count = &mut counts[usize::from(u16::from_be_bytes(pair))];
                *count += 1;
                best = best.max((*count, pair));
            }
            let (uses, pair) = best;
            if uses < LEAST_USES {
                break;
            }
            depths[usize::from(code)] =
                1 + depths[usize::from(pair[0])].max(depths[usize::from(pair[1])]);
            merge(&mut corpus, pair, code);
            pairs.push(pair);
        }
        Self { first_code, pairs }
    }

    pub fn pack(&self, mut codes: Vec<u8>) -> Vec<u8> {
        for (&pair, code) in self.pairs.iter().zip(self.first_code..=u8::MAX) {
            merge(&mut codes, pair, code);
        }
        codes
    }

    pub fn table(&self) -> &[u8] {
        self.pairs.as_flattened()
    }
}

fn merge(codes: &mut Vec<u8>, pair: [u8; 2], code: u8) {
    let (mut read, mut written) = (0, 0);
    while read < codes.len() {
        let merged = codes[read] == pair[0] && codes.get(read + 1) == Some(&pair[1]);
        codes[written] = if merged { code } else { codes[read] };
        read += 1 + usize::from(merged);
        written += 1;
    }
    codes.truncate(written);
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
