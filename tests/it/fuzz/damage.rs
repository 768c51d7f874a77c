//! Small random changes to a sound file.

use fastrand::Rng;
use std::ops::Range;

#[rustfmt::skip]
const SCRAPS: [&str; 36] = [
    "", " ", ",", ",,", ";", "#", "(", ")", "{", "}", "[", "]", "\n", "-", "=", "%", ">", ":", "\"", "'", "\\", "*", "/",
    "0", "255", "256", "65535", "-32768", "9223372036854775807", "99999999999999999999",
    "é", "e\u{301}", "\u{a0}", "漢🙂", "\x1b[2J", "\u{9b}",
];

/// Moves lines, and puts scraps, other numbers, `words` and the text's own words in the place of its words.
pub fn text(sound: &str, words: &[String], rng: &mut Rng) -> String {
    let mut lines: Vec<_> = sound.lines().map(String::from).collect();
    for _ in 0..rng.choice([1, 1, 1, 2, 3, 30]).unwrap() {
        change_a_line(&mut lines, words, rng);
    }
    lines.join("\n")
}

fn pieces(line: &str) -> Vec<String> {
    let pieces = line.split_inclusive([' ', ',', '(', ')', ':', '[', ']']);
    pieces.chain([""]).map(String::from).collect()
}

fn change_a_line(lines: &mut Vec<String>, words: &[String], rng: &mut Rng) {
    let (index, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
    let mut parts = pieces(&lines[index]);
    let at = rng.usize(..parts.len());
    let scrap = rng.choice(SCRAPS).unwrap().to_owned();
    match rng.u8(..12) {
        0 => return lines.swap(index, other),
        1 => return lines.insert(other, lines[index].clone()),
        2 => parts.truncate(at),
        3 if !words.is_empty() => {
            parts[at] = rng.choice(words).unwrap().clone() + rng.choice([" ", ",", ""]).unwrap()
        }
        3 | 4 => parts[at] = rng.choice(pieces(&lines[other])).unwrap(),
        5 => parts[at] = scrap,
        6 => parts.insert(at, scrap),
        7 => _ = parts[at].pop(),
        8 => parts[at] = parts[at].repeat(rng.usize(2..300)),
        _ => return renumber(&mut lines[index], rng),
    }
    lines[index] = parts.concat();
}

fn renumber(line: &mut String, rng: &mut Rng) {
    let digits: Vec<_> = line
        .match_indices(|next: char| next.is_ascii_digit())
        .map(|(at, _)| at)
        .collect();
    if let Some(at) = rng.choice(digits) {
        let length = line[at..].bytes().take_while(u8::is_ascii_digit).count();
        let any = rng.u32(..300) >> rng.u8(..8);
        let number = rng
            .choice([any, any, any, 0, 127, 128, 255, 32_767, 65_535])
            .unwrap();
        line.replace_range(at..at + length, &number.to_string());
    }
}

/// Changes bytes within `ranges`, where the format has its structure. Now and then it changes the length.
pub fn bytes(sound: &[u8], ranges: &[Range<usize>], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..rng.choice([1, 1, 2, 4, 20]).unwrap() {
        let range = rng.choice(ranges).cloned().unwrap_or(0..bytes.len());
        let byte = &mut bytes[rng.usize(range)];
        *byte = match rng.u8(..4) {
            0 => *byte ^ 1 << rng.u8(..8),
            1 => byte.wrapping_add_signed(rng.i8(-2..3)),
            2 => rng.choice([0, 1, 0x7F, 0x80, 0xE5, 0xFF]).unwrap(),
            _ => rng.u8(..),
        };
    }
    let at = rng.usize(..bytes.len());
    match rng.u8(..24) {
        0 => bytes.truncate(at),
        1 => _ = bytes.remove(at),
        2 => bytes.extend_from_within(at..),
        _ => {}
    }
    bytes
}
