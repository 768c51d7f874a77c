//! Lists, reads, writes and removes files through the directory. It has 64 slots, each of which
//! lists the blocks of one extent: a 16K part of a file.

use super::header::{HEADER_SIZE, Header};
use super::name::{FileName, LAST_USER};
use super::volume::{BLOCK, DIRECTORY_BLOCKS, Format, RECORD};
use crate::diagnostic::{Message, tr};
use crate::media::FormatError;
use crate::media::dsk::Disc;
use std::collections::BTreeMap;

const SLOT: usize = 32;
const EXTENT: usize = 16 * BLOCK;
const UNUSED: u8 = 0xE5;
const END_OF_TEXT: u8 = 0x1A;
/// Attributes are stored in this bit of the characters of a file's extension.
const ATTRIBUTE: u8 = 0x80;

// Offsets in a slot.
const READ_ONLY: usize = 9;
const HIDDEN: usize = 10;
const EXTENT_NUMBER: usize = 12;
/// CP/M 3 counts the bytes of the last record here, and AMSDOS ignores it.
const LAST_RECORD_BYTES: usize = 13;
const RECORDS: usize = 15;
const BLOCKS: usize = 16;

type Slot = [u8; SLOT];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    pub read_only: bool,
    /// A hidden file is not listed by `CAT`.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: FileName,
    pub attributes: Attributes,
    /// The space that the file takes on the disc, in bytes.
    pub size: usize,
}

struct Directory {
    format: Format,
    slots: Vec<Slot>,
}

fn blocks(slot: &Slot) -> impl Iterator<Item = u8> {
    slot[BLOCKS..].iter().copied().filter(|&block| block != 0)
}

fn attributes(slot: &Slot) -> Attributes {
    Attributes {
        read_only: slot[READ_ONLY] & ATTRIBUTE != 0,
        hidden: slot[HIDDEN] & ATTRIBUTE != 0,
    }
}

impl Directory {
    fn read(disc: &Disc) -> Result<Self, FormatError> {
        let format = Format::of(disc)?;
        let bytes = format.read(disc, &DIRECTORY_BLOCKS, DIRECTORY_BLOCKS.len() * BLOCK);
        let bytes = bytes.map_err(|why| FormatError::new(tr!("in the directory, {why}"; why)))?;
        let slots = bytes.as_chunks().0.to_vec();
        Ok(Self { format, slots })
    }

    fn write(&self, disc: &mut Disc) -> Result<(), FormatError> {
        (self.format).write(disc, &DIRECTORY_BLOCKS, self.slots.as_flattened())
    }

    fn used(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot[0] <= LAST_USER)
    }

    /// The slots of a file, in order. It is an error if there are none.
    fn extents(&self, name: &FileName) -> Result<Vec<&Slot>, FormatError> {
        let is_named = |slot: &&Slot| FileName::of_entry(*slot) == *name;
        let mut extents: Vec<_> = self.used().filter(is_named).collect();
        extents.sort_by_key(|slot| slot[EXTENT_NUMBER]);
        match extents.is_empty() {
            true => Err(FormatError::new(format!("there is no {name} on the disc"))),
            false => Ok(extents),
        }
    }

    fn free_blocks(&self) -> Vec<u8> {
        let taken: Vec<_> = self.used().flat_map(blocks).collect();
        let is_free = |block: &u8| !taken.contains(block);
        self.format.blocks().filter(is_free).collect()
    }

    /// The free blocks that the entries of deleted files still list.
    fn deleted_blocks(&self) -> Vec<u8> {
        let deleted = self.slots.iter().filter(|slot| slot[0] == UNUSED);
        let listed = Vec::from_iter(deleted.flat_map(blocks));
        let mut free = self.free_blocks();
        free.retain(|block| listed.contains(block));
        free
    }

    /// The free blocks that can be written without loss: the blank ones, then those of deleted
    /// files. Any other holds data that a program keeps outside its files.
    fn spare_blocks(&self, disc: &Disc) -> Vec<u8> {
        let deleted = self.deleted_blocks();
        // The one byte that fills the block, if any. An unreadable block is refused when it is taken.
        let filler = |block: u8| match self.format.read(disc, &[block], BLOCK) {
            Ok(bytes) => Some(bytes[0]).filter(|first| bytes.iter().all(|it| it == first)),
            Err(_) => Some(UNUSED),
        };
        let mut blank = self.free_blocks();
        blank.retain(|block| !deleted.contains(block));
        // Some tools format with another byte. But among data, a block of zeros is data too.
        if blank.iter().any(|&block| filler(block).is_none()) {
            blank.retain(|&block| filler(block) == Some(UNUSED));
        }
        [blank, deleted].concat()
    }

    fn erase(&mut self, name: &FileName) {
        for slot in &mut self.slots {
            if FileName::of_entry(slot) == *name {
                slot[0] = UNUSED;
            }
        }
    }
}

/// Lists the files, sorted by user number and then by name.
pub fn list(disc: &Disc) -> Result<Vec<Entry>, FormatError> {
    let mut entries = BTreeMap::new();
    for slot in Directory::read(disc)?.used() {
        let name = FileName::of_entry(slot);
        let entry = entries.entry(name).or_insert(Entry {
            name,
            attributes: attributes(slot),
            size: 0,
        });
        entry.size += blocks(slot).count() * BLOCK;
    }
    Ok(entries.into_values().collect())
}

pub fn free_bytes(disc: &Disc) -> Result<usize, FormatError> {
    Ok(Directory::read(disc)?.free_blocks().len() * BLOCK)
}

/// Reads a file, including its header if it has one. The padding is removed if the exact length is
/// known.
pub fn get(disc: &Disc, name: &FileName) -> Result<Vec<u8>, FormatError> {
    let directory = Directory::read(disc)?;
    let damaged = |why: Message| FormatError::new(tr!("{name} is damaged: {why}"; why));
    let mut file = Vec::new();
    let mut padding = 0;
    for slot in directory.extents(name)? {
        let length = usize::from(slot[RECORDS]) * RECORD;
        let needed = slot[BLOCKS..].get(..length.div_ceil(BLOCK));
        let follows = usize::from(slot[EXTENT_NUMBER]) * EXTENT == file.len();
        let Some(needed) = needed.filter(|needed| follows && !needed.contains(&0)) else {
            let at = file.len() / BLOCK;
            return Err(damaged(tr!(
                "its directory entries make no sense from {at}K on"
            )));
        };
        let bytes = directory.format.read(disc, needed, length);
        file.extend(bytes.map_err(|why| damaged(why.0))?);
        padding = RECORD.saturating_sub(slot[LAST_RECORD_BYTES].into()) % RECORD;
    }
    file.truncate(match Header::read(&file) {
        Some(header) => HEADER_SIZE + header.length,
        None => file.len().saturating_sub(padding),
    });
    Ok(file)
}

/// Stores `file` as it is, adding no header, in the lowest blank blocks and then in those of deleted
/// files. It replaces any file of the same name that is not read-only. On failure, the disc is
/// unchanged.
pub fn put(
    disc: &mut Disc,
    name: &FileName,
    file: &[u8],
    wanted: Attributes,
) -> Result<(), FormatError> {
    let refusal = |why: String| Err(FormatError::new(format!("{name} {why}")));
    let mut directory = Directory::read(disc)?;
    if (directory.extents(name)).is_ok_and(|old| attributes(old[0]).read_only) {
        return refusal("is already there and read-only: remove it first".into());
    }
    directory.erase(name);
    let (spare, needed) = (directory.spare_blocks(disc), file.len().div_ceil(BLOCK));
    let Some(blocks) = spare.get(..needed) else {
        let (free, spare) = (directory.free_blocks().len(), spare.len());
        return refusal(match free - spare {
            0 => format!("needs {needed}K, and the disc has {free}K free"),
            held => format!(
                "needs {needed}K, and the disc has {spare}K to spare: another {held}K belong to no \
                 file, but hold data that a program may need. Use a new disc"
            ),
        });
    };
    let format = directory.format;
    format.read(disc, blocks, needed * BLOCK)?;
    let deleted = directory.deleted_blocks();
    let mut unused = Vec::from_iter(directory.slots.iter_mut().filter(|it| it[0] == UNUSED));
    // A deleted file's entry is the only sign that its blocks are free, so it is taken last.
    unused.sort_by_key(|slot| slot[BLOCKS] != UNUSED);
    let mut unused = unused.into_iter();
    for extent in extents_for(name, file, blocks, wanted) {
        match unused.next() {
            Some(slot) => *slot = extent,
            None => return refusal("does not fit: the directory's 64 entries are taken".into()),
        }
    }
    let mut padded = file.to_vec();
    padded.resize(file.len().next_multiple_of(RECORD), END_OF_TEXT);
    let mut changed = disc.clone();
    // The blocks that no entry lists any more are made blank, so that they stay free.
    let still_listed = directory.deleted_blocks();
    for block in directory.free_blocks() {
        let is_forgotten = deleted.contains(&block) && !still_listed.contains(&block);
        if is_forgotten && format.read(disc, &[block], BLOCK).is_ok() {
            format.write(&mut changed, &[block], &[UNUSED; BLOCK])?;
        }
    }
    format.write(&mut changed, blocks, &padded)?;
    directory.write(&mut changed)?;
    *disc = changed;
    Ok(())
}

fn extents_for(name: &FileName, file: &[u8], blocks: &[u8], attributes: Attributes) -> Vec<Slot> {
    let mut blocks = blocks.chunks(EXTENT / BLOCK);
    let extent = |number: usize| {
        let length = (file.len() - number * EXTENT).min(EXTENT);
        let blocks = blocks.next().unwrap_or_default();
        let mut slot = [0; SLOT];
        name.write(&mut slot);
        slot[READ_ONLY] |= ATTRIBUTE * u8::from(attributes.read_only);
        slot[HIDDEN] |= ATTRIBUTE * u8::from(attributes.hidden);
        slot[EXTENT_NUMBER] = number as u8;
        if Header::read(file).is_none() {
            slot[LAST_RECORD_BYTES] = (length % RECORD) as u8;
        }
        slot[RECORDS] = length.div_ceil(RECORD) as u8;
        slot[BLOCKS..][..blocks.len()].copy_from_slice(blocks);
        slot
    };
    (0..file.len().div_ceil(EXTENT).max(1))
        .map(extent)
        .collect()
}

/// Removes a file, even if it is read-only.
pub fn remove(disc: &mut Disc, name: &FileName) -> Result<(), FormatError> {
    let mut directory = Directory::read(disc)?;
    directory.extents(name)?;
    directory.erase(name);
    directory.write(disc)
}
