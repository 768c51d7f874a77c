//! Unpacks ZX0 streams of version 1 or 2.

use super::END_MARK;

/// Version 2 differs only in inverting the bits of a distance's high part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
}

/// Returns `None` if the stream is damaged or unpacks to more than `limit` bytes. Anything after
/// its end mark is ignored.
pub fn unpack(packed: &[u8], version: Version, limit: usize) -> Option<Vec<u8>> {
    let mut stream = BitReader {
        bytes: packed,
        bits: 0,
        bits_left: 0,
    };
    let mut output = Vec::new();
    let mut distance = 1;
    loop {
        let count = stream.number(false)?;
        output.extend(stream.bytes.split_off(..count)?);
        let mut new_distance = stream.bit()?;
        if !new_distance {
            copy_back(&mut output, distance, stream.number(false)?, limit)?;
            new_distance = stream.bit()?;
        }
        while new_distance {
            let high = stream.number(version == Version::Two)?;
            if high == END_MARK {
                return (output.len() <= limit).then_some(output);
            }
            let low = *stream.bytes.split_off_first()?;
            distance = 128 * high - usize::from(low >> 1);
            let count = stream.number_after(low & 1 == 1, false)? + 1;
            copy_back(&mut output, distance, count, limit)?;
            new_distance = stream.bit()?;
        }
    }
}

/// Appends `count` bytes from `distance` back, which may overlap what is being written.
pub(in crate::media) fn copy_back(
    output: &mut Vec<u8>,
    distance: usize,
    count: usize,
    limit: usize,
) -> Option<()> {
    let start = output.len().checked_sub(distance)?;
    (output.len() + count <= limit).then(|| {
        for at in start..start + count {
            output.push(output[at]);
        }
    })
}

struct BitReader<'a> {
    bytes: &'a [u8],
    bits: u8,
    bits_left: u8,
}

impl BitReader<'_> {
    fn bit(&mut self) -> Option<bool> {
        if self.bits_left == 0 {
            self.bits = *self.bytes.split_off_first()?;
            self.bits_left = 8;
        }
        self.bits_left -= 1;
        Some(self.bits >> self.bits_left & 1 == 1)
    }

    fn number(&mut self, inverted: bool) -> Option<usize> {
        let complete = self.bit()?;
        self.number_after(complete, inverted)
    }

    /// Reads the rest of an interlaced Elias gamma code, whose first bit was `complete`.
    fn number_after(&mut self, mut complete: bool, inverted: bool) -> Option<usize> {
        let mut number = 1u16;
        while !complete {
            number = number.checked_mul(2)? + u16::from(self.bit()? != inverted);
            complete = self.bit()?;
        }
        Some(number.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_both_versions_and_refuses_a_cut_or_overlong_stream() {
        let mut random = fastrand::Rng::with_seed(1);
        let plain: Vec<u8> = (0..900).map(|_| random.u8(..3)).collect();
        for version in [Version::One, Version::Two] {
            let mut packer = ::zx0::Compressor::new();
            let packed = packer
                .classic_mode(version == Version::One)
                .compress(&plain)
                .output;
            assert_eq!(unpack(&packed, version, 900).as_ref(), Some(&plain));
            assert_eq!(unpack(&packed, version, 899), None);
            assert_eq!(unpack(&packed[..packed.len() - 1], version, 900), None);
        }
    }
}
