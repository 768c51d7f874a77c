//! Writes the sides. Each is an AMSDOS data disc of two files: `DISC`, and one that covers the
//! sectors that the engine reads for itself.

use super::plan::footprint;
use super::{LABEL_MARK, Side, boot};
use crate::asm::Program;
use crate::compile::codes::*;
use crate::compile::content::{Content, Id};
use crate::compile::engine::Image;
use crate::diagnostic::Diagnostics;
use crate::game::Game;
use crate::media::amsdos::{self, Attributes, FileName};
use crate::media::dsk::Disc;
use crate::text::folded;

const DIRECTORY_BYTES: usize = amsdos::DIRECTORY_BLOCKS.len() * amsdos::BLOCK;

/// Returns the sides, with the programs that start the first two.
pub fn write(
    game: &Game,
    content: &Content,
    image: &Image,
    sides: &[Side],
) -> Result<(Vec<Disc>, Vec<Program>), Diagnostics> {
    let (tune_buffer, sound_buffer) = (image.address("tune_buffer"), image.address("sound_buffer"));
    let body = |id: &Id| content.resources[id].bytes_at(tune_buffer, sound_buffer);
    let directories: Vec<_> = sides
        .iter()
        .map(|side| directory(content, image, sides, side))
        .collect();
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&image.bytes());
    content
        .resources
        .keys()
        .for_each(|id| hasher.update(&body(id)));
    hasher.update(&directories.concat());
    let build = hasher.finalize().to_le_bytes();

    let (mut discs, mut starters) = (Vec::new(), Vec::new());
    for ((number, side), directory) in (1..).zip(sides).zip(&directories) {
        let mut stream = Vec::new();
        let resources = side.resources.iter().map(|id| (*id, body(id)));
        for (id, body) in [(DIRECTORY_ID.into(), directory.clone())]
            .into_iter()
            .chain(resources)
        {
            let end = stream.len() + footprint(body.len());
            stream.extend([&word(id)[..], &build[..2], &word(body.len()), &body].concat());
            stream.resize(end, 0);
        }
        let mut sectors =
            vec![0; side.first_track * TRACK_BYTES + stream.len().next_multiple_of(TRACK_BYTES)];
        lay(&mut sectors, &stream, side.first_track, 1, STREAM_SKEW);

        let directory_place = word(side.first_track * TRACK_BYTES / PLACE_BYTES);
        let label = [
            LABEL_MARK,
            &build,
            &[number as u8],
            &directory_place,
            game.title.as_bytes(),
        ]
        .concat();
        let label = &label[..label.len().min(SECTOR_BYTES)];
        sectors[LABEL_SECTOR * SECTOR_BYTES..][..label.len()].copy_from_slice(label);

        let program = if number == 1 {
            let mut memory = image.bytes();
            for (symbol, bytes) in [("label_build", &build[..]), ("directory", directory)] {
                memory[image.address(symbol) - IMAGE_START..][..bytes.len()].copy_from_slice(bytes);
            }
            lay(&mut sectors, &memory, IMAGE_TRACK, IMAGE_STEP, IMAGE_SKEW);
            boot::loader(game, image, &memory)?
        } else {
            boot::picture_side(game, image, number)?
        };
        discs.push(disc(
            &boot::file(&program),
            &data_name(&game.title, number),
            &sectors,
        ));
        starters.extend((number <= 2).then_some(program));
    }
    Ok((discs, starters))
}

/// The directory says, for each id, where the resource is in memory, or where it is on this side, or
/// else which side has it first.
fn directory(content: &Content, image: &Image, sides: &[Side], side: &Side) -> Vec<u8> {
    let mut entries = vec![0; content.id_count()];
    for (rank, other) in sides.iter().enumerate().rev() {
        other
            .resources
            .iter()
            .for_each(|&id| entries[id] = rank + 1);
    }
    let mut place = side.first_track * TRACK_BYTES + footprint(2 * entries.len());
    for id in &side.resources {
        entries[*id] = place / PLACE_BYTES;
        place += footprint(content.resources[id].len());
    }
    for (&id, offset) in &image.residents {
        entries[id] = RESIDENT_BASE + offset;
    }
    entries.into_iter().flat_map(word).collect()
}

/// Spreads bytes over tracks in the order in which they will be read. `sectors` is in AMSDOS's order.
fn lay(sectors: &mut [u8], bytes: &[u8], first_track: usize, step: usize, skew: usize) {
    for (rank, sector) in bytes.chunks(SECTOR_BYTES).enumerate() {
        let track = first_track + rank / TRACK_SECTORS;
        let number = (rank * step + track * skew) % TRACK_SECTORS;
        sectors[track * TRACK_BYTES + number * SECTOR_BYTES..][..sector.len()]
            .copy_from_slice(sector);
    }
}

/// `HORLOGEY.F2`: the catalogue is the side's label.
fn data_name(title: &str, side: usize) -> FileName {
    let title = folded(title);
    let words = title.split(|it: char| !it.is_ascii_alphanumeric());
    let long_words: String = words.filter(|word| word.len() > 1).collect();
    let stem = if long_words.is_empty() {
        "JEU"
    } else {
        &long_words
    };
    format!("{stem:.8}.F{side}")
        .parse()
        .expect("letters and digits make a name")
}

fn disc(program: &[u8], data_name: &FileName, sectors: &[u8]) -> Disc {
    let read_only = Attributes {
        read_only: true,
        ..Attributes::default()
    };
    let data = &sectors[DIRECTORY_BYTES + program.len().next_multiple_of(amsdos::BLOCK)..];
    let mut disc = Disc::data_format();
    for (name, bytes) in [(&FileName::DISC, program), (data_name, data)] {
        amsdos::put(&mut disc, name, bytes, read_only).expect("the plan fits the disc");
    }
    disc
}
