//! Decodes the run-length encoding of `MEMn` chunks.

use super::BANK;

/// This byte is followed either by a count and the byte to repeat, or by 0 to stand for itself.
const ESCAPE: u8 = 0xE5;

/// Returns the 64K that a chunk holds, or `None` if it decodes to another size. A chunk of exactly
/// 64K is not encoded.
pub fn unpack(data: &[u8]) -> Option<Vec<u8>> {
    if data.len() == BANK {
        return Some(data.to_vec());
    }
    let mut bank = Vec::with_capacity(BANK);
    let mut bytes = data.iter().copied();
    while let Some(byte) = bytes.next() {
        let count = if byte == ESCAPE { bytes.next()? } else { 0 };
        match count {
            0 => bank.push(byte),
            _ => bank.extend(std::iter::repeat_n(bytes.next()?, count.into())),
        }
        if bank.len() > BANK {
            return None;
        }
    }
    (bank.len() == BANK).then_some(bank)
}
