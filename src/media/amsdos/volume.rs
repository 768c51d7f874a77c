//! Addresses a disc as CP/M does: in numbered blocks of 1K, of which the first two hold the
//! directory.

use crate::media::FormatError;
use crate::media::dsk::Disc;
use std::ops::Range;

pub const BLOCK: usize = 1024;
pub const DIRECTORY_BLOCKS: [u8; 2] = [0, 1];
/// The size of a record, the unit in which CP/M counts a file's length.
pub(super) const RECORD: usize = 128;
const SECTOR: usize = 512;
const TRACKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub name: &'static str,
    first_sector: u8,
    sectors: u8,
    reserved_tracks: usize,
}

#[rustfmt::skip]
const FORMATS: [Format; 3] = [
    Format { name: "data", first_sector: 0xC1, sectors: 9, reserved_tracks: 0 },
    Format { name: "system", first_sector: 0x41, sectors: 9, reserved_tracks: 2 },
    Format { name: "IBM", first_sector: 0x01, sectors: 8, reserved_tracks: 1 },
];

impl Format {
    /// Recognises a disc's format from the numbers of the sectors on its first track.
    pub fn of(disc: &Disc) -> Result<Self, FormatError> {
        let has = |sector| disc.sector(0, sector).is_some();
        // Discs of the PCW and the PC number their sectors as the IBM format does, but have more.
        let is_here = |format: &Self| {
            has(format.first_sector) && (format.first_sector != 1 || !has(1 + format.sectors))
        };
        FORMATS.into_iter().find(is_here).ok_or_else(|| {
            FormatError::new("the disc is in none of AMSDOS's formats, so it has no directory")
        })
    }

    /// The numbers of the blocks that can hold files.
    pub(super) fn blocks(self) -> Range<u8> {
        let bytes = (TRACKS - self.reserved_tracks) * usize::from(self.sectors) * SECTOR;
        DIRECTORY_BLOCKS.len() as u8..(bytes / BLOCK) as u8
    }

    /// The track and the number of each sector of these blocks.
    fn sectors_of(self, blocks: &[u8]) -> impl Iterator<Item = (u8, u8)> {
        let per_track = usize::from(self.sectors);
        let ranks = blocks.iter().flat_map(|&block| {
            let first = usize::from(block) * (BLOCK / SECTOR);
            first..first + BLOCK / SECTOR
        });
        ranks.map(move |rank| {
            let track = self.reserved_tracks + rank / per_track;
            (track as u8, self.first_sector + (rank % per_track) as u8)
        })
    }

    /// Reads the first `length` bytes of these blocks.
    pub(super) fn read(
        self,
        disc: &Disc,
        blocks: &[u8],
        length: usize,
    ) -> Result<Vec<u8>, FormatError> {
        let mut bytes = Vec::with_capacity(length);
        for (track, id) in self.sectors_of(blocks).take(length.div_ceil(SECTOR)) {
            bytes.extend(sound_sector(disc, track, id)?);
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    pub(super) fn write(
        self,
        disc: &mut Disc,
        blocks: &[u8],
        bytes: &[u8],
    ) -> Result<(), FormatError> {
        for ((track, id), part) in self.sectors_of(blocks).zip(bytes.chunks(SECTOR)) {
            sound_sector(disc, track, id)?;
            if let Some(sector) = disc.sector_mut(track, id) {
                sector[..part.len()].copy_from_slice(part);
            }
        }
        Ok(())
    }
}

/// The data of a sector, which must be present, whole and free of CRC errors.
fn sound_sector(disc: &Disc, track: u8, id: u8) -> Result<&[u8], FormatError> {
    let fault = |what| FormatError::new(format!("sector &{id:02X} of track {track} {what}"));
    let mut sectors = disc.track(track, 0).into_iter().flat_map(|it| &it.sectors);
    let sector = sectors.find(|sector| sector.id.record == id);
    let sector = sector.ok_or_else(|| fault("is missing"))?;
    if sector.has_id_error() || sector.has_data_error() {
        return Err(fault("has a CRC error"));
    }
    (sector.data.get(..SECTOR)).ok_or_else(|| fault("is too short"))
}
