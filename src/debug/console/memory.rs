//! The commands that show, search, save and load memory.

use super::{Reply, address_and_count, block_and_rest, first_word, lines, split_outside_brackets};
use crate::debug::Debugger;
use crate::debug::overlays::BLOCK;
use crate::debug::view::dump_row;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles, Kind, Outputs};
use crate::media::amsdos;
use std::path::Path;

const MOST_MATCHES: usize = 40;

/// Reads `[BLOCK:]ADDRESS[,LENGTH]`, and returns the address with the bytes.
fn read(debugger: &Debugger, text: &str, length: u16) -> Result<(u16, Vec<u8>), Diagnostic> {
    let (block, text) = block_and_rest(debugger, text)?;
    let (start, length) = address_and_count(debugger, text, length)?;
    let addresses = (start..=u16::MAX).take(length.into());
    let bytes = addresses.map(|address| debugger.read_memory(block, address));
    Ok((start, bytes.collect()))
}

pub fn show(debugger: &mut Debugger, text: &str) -> Reply {
    let (start, bytes) = read(debugger, text, 64)?;
    let rows = (start..=u16::MAX).step_by(16).zip(bytes.chunks(16));
    Ok(lines(rows.map(|(address, row)| dump_row(address, row))))
}

/// Reads a list of bytes, of `word N`, of texts in quotes, and of `?`, which stands for any byte.
fn pattern(debugger: &Debugger, mut rest: &str) -> Result<Vec<Option<u8>>, Diagnostic> {
    let fault = |message: &str| Diagnostic::error("invalid-expression", message.to_owned());
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix('"') {
            let (text, after) = (quoted.split_once('"')).ok_or_else(|| fault("expected `\"`"))?;
            if !text.is_ascii() {
                return Err(fault(
                    "a text must be ASCII: give other characters by their codes",
                ));
            }
            bytes.extend(text.bytes().map(Some));
            rest = after.trim_start_matches([' ', ',']);
            continue;
        }
        let (item, after) = split_outside_brackets(rest).unwrap_or((rest, ""));
        match first_word(item.trim()) {
            ("?", "") => bytes.push(None),
            ("word", value) => bytes.extend(debugger.address(value)?.to_le_bytes().map(Some)),
            _ => bytes.push(Some(super::bounded(debugger, item, 0..=255)? as u8)),
        }
        rest = after.trim_start();
    }
    match bytes.iter().any(Option::is_some) {
        true => Ok(bytes),
        false => Err(fault("expected something to look for")),
    }
}

/// Looks in the RAM that is banked in, then in each other block.
pub fn find(debugger: &mut Debugger, text: &str) -> Reply {
    let (pattern, machine) = (pattern(debugger, text)?, debugger.machine());
    let matches = |bytes: &[u8]| {
        let fits = |row: &[u8]| (row.iter().zip(&pattern)).all(|(a, b)| b.is_none_or(|b| *a == b));
        let rows = bytes.windows(pattern.len()).zip(0..=u16::MAX);
        Vec::from_iter(rows.filter(|it| fits(it.0)).map(|it| it.1))
    };
    let name = |address: u16| match debugger.symbols.describe(debugger.session(), address) {
        name if name.starts_with('&') => name,
        name => format!("&{address:04X}  {name}"),
    };
    let mapped = Vec::from_iter((0..=u16::MAX).map(|address| machine.peek(address)));
    let mut found = Vec::from_iter(matches(&mapped).into_iter().map(|it| (None, it)));
    let banked_in = [0, 0x4000, 0x8000, 0xC000].map(|address| machine.memory().block(address));
    for (block, bytes) in machine.ram().chunks(BLOCK).enumerate() {
        if !banked_in.contains(&block) {
            // The blocks of the second 64K are usually seen at &4000.
            let start = (if block < 4 { block } else { 1 } * BLOCK) as u16;
            found.extend(
                matches(bytes)
                    .into_iter()
                    .map(|it| (Some(block), start + it)),
            );
        }
    }
    let rows = found
        .iter()
        .take(MOST_MATCHES)
        .map(|&(block, address)| match block {
            Some(block) => format!("{block}:&{address:04X}"),
            None => name(address),
        });
    let summary = match found.len() {
        0 => Some("It is nowhere in RAM".into()),
        count if count > MOST_MATCHES => Some(format!("and {} more", count - MOST_MATCHES)),
        _ => None,
    };
    Ok(lines(rows.chain(summary)))
}

/// Splits off the name of a file, which is in quotes if it has spaces.
fn file_and_rest(text: &str) -> Result<(&Path, &str), Diagnostic> {
    let quoted = text.strip_prefix('"').and_then(|it| it.split_once('"'));
    match quoted.unwrap_or(first_word(text)) {
        ("", _) => Err(Diagnostic::error("expected-value", "expected a file")),
        (file, rest) => Ok((file.as_ref(), rest.trim())),
    }
}

pub fn save(debugger: &mut Debugger, text: &str) -> Reply {
    let (path, range) = file_and_rest(text)?;
    let (kind, bytes) = if range.is_empty() && files::has_extension(path, "sna") {
        (Kind::Snapshot, debugger.machine().snapshot().to_bytes())
    } else if split_outside_brackets(range).is_some() {
        // Unlike a program's own .bin, this kind replaces only what it wrote before.
        (Kind::Raw, read(debugger, range, 1)?.1)
    } else {
        let message = "expected an address and a length, or a .sna file alone";
        return Err(Diagnostic::error("expected-value", message));
    };
    let (size, outputs) = (bytes.len(), Outputs::default());
    let inputs = debugger
        .inputs
        .iter()
        .chain(&debugger.symbols.imported.paths);
    inputs.for_each(|input| outputs.add_input(input));
    outputs.write(path, kind, bytes)?;
    Ok(format!("wrote {size} bytes to {}", path.display()))
}

pub fn load(debugger: &mut Debugger, text: &str) -> Reply {
    let (path, place) = file_and_rest(text)?;
    let (block, place) = block_and_rest(debugger, place)?;
    let file = HostFiles.bytes(path)?;
    let start = match amsdos::Header::read(&file) {
        Some(header) if place.is_empty() => header.load,
        None if place.is_empty() => {
            let cause = "this file has no AMSDOS header to say where it loads";
            return Err(Diagnostic::in_file("no-load-address", path, cause));
        }
        _ => debugger.address(place)?,
    };
    let (bytes, end) = (
        amsdos::strip_header(&file),
        block.map_or(1 << 16, |_| BLOCK),
    );
    let size = bytes.len();
    if usize::from(start) % end + size > end {
        let cause = format!("its {size} bytes do not fit from &{start:04X}");
        return Err(Diagnostic::in_file("out-of-range", path, cause));
    }
    debugger.write_memory(block, start, bytes);
    Ok(format!("loaded {size} bytes at &{start:04X}"))
}
