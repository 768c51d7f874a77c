//! Reads and writes DSK images.
//!
//! An image is a header followed by the tracks, each of which is a header that lists its sectors,
//! then their data. In the standard format all tracks have the same length. The extended format
//! gives the length of each track and each sector, so it can hold irregular discs.

use std::ops::Range;
use std::sync::Arc;

use super::{Disc, MAX_CYLINDERS, Sector, SectorId, Track, sector_size};
use crate::media::FormatError;

const STANDARD_MAGIC: &[u8] = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n";
const EXTENDED_MAGIC: &[u8] = b"EXTENDED CPC DSK File\r\nDisk-Info\r\n";
const TRACK_MAGIC: &[u8] = b"Track-Info\r\n";
/// Headers and extended tracks are padded to a multiple of this.
const BLOCK: usize = 256;
const MAX_TRACK_LENGTH: usize = 255 * BLOCK;
/// The cylinders that a drive can reach beyond the usual 40.
const SPARE_CYLINDERS: Range<u8> = 40..45;
/// The size of a headerless dump of 40 tracks of nine sectors.
const RAW_DUMP_BYTES: usize = 40 * 9 * 512;

/// The signatures of files that are often mistaken for DSK images, to name them in the error.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"HXC", "an HFE image"),
    (b"CAPS", "an IPF image"),
    (b"ZXTape!", "a tape"),
    (b"MV - SNA", "a snapshot"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1F\x8B", "a gzip archive"),
];

// Offsets in the disc's header.
const CYLINDERS: usize = 0x30;
const SIDES: usize = 0x31;
const TRACK_LENGTH: usize = 0x32;
const TRACK_LENGTH_TABLE: usize = 0x34;

// Offsets in a track's header.
const CYLINDER_AND_SIDE: usize = 0x10;
const FORMAT: usize = 0x14;
const SECTOR_LIST: usize = 0x18;
const SECTOR_ENTRY: usize = 8;

impl Disc {
    /// Whether the bytes start with a DSK signature. Only its first eight bytes are compared, since
    /// tools vary the rest.
    pub fn is_image(bytes: &[u8]) -> bool {
        starts_like(bytes, STANDARD_MAGIC) || starts_like(bytes, EXTENDED_MAGIC)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if !Self::is_image(bytes) {
            return Err(FormatError::new(format!(
                "not a DSK image: {}",
                describe_other_format(bytes)
            )));
        }
        let extended = starts_like(bytes, EXTENDED_MAGIC);
        let header = bytes
            .get(..BLOCK)
            .ok_or_else(|| FormatError::at(bytes.len(), "the image ends inside its header"))?;
        let (cylinders, sides) = (header[CYLINDERS], header[SIDES]);
        if !(1..=2).contains(&sides) {
            return Err(FormatError::at(
                SIDES,
                format!("a disc has 1 or 2 sides, not {sides}"),
            ));
        }
        if cylinders > MAX_CYLINDERS {
            let cause =
                format!("a disc has at most {MAX_CYLINDERS} tracks a side, not {cylinders}");
            return Err(FormatError::at(CYLINDERS, cause));
        }

        let mut tracks = Vec::new();
        let mut offset = BLOCK;
        for index in 0..cylinders * sides {
            let length = if extended {
                usize::from(header[TRACK_LENGTH_TABLE + usize::from(index)]) * BLOCK
            } else {
                word(&header[TRACK_LENGTH..])
            };
            // Some tools announce the drive's spare cylinders, and do not write them.
            if offset == bytes.len()
                && length > 0
                && index % sides == 0
                && SPARE_CYLINDERS.contains(&(index / sides))
                && cylinders <= SPARE_CYLINDERS.end
            {
                break;
            }
            let track = match bytes.get(offset..offset + length) {
                Some([]) if extended => Ok(Track::default()),
                Some(block) => parse_track(block, extended),
                None => Err(format!(
                    "is cut short, as the image ends at byte {}",
                    bytes.len()
                )),
            };
            tracks.push(Arc::new(track.map_err(|cause| {
                let (cylinder, side) = (index / sides, index % sides);
                FormatError::at(offset, format!("track {cylinder} of side {side} {cause}"))
            })?));
            offset += length;
        }
        Ok(Self { sides, tracks })
    }

    /// Writes a standard image if that can hold the disc, and otherwise an extended one.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.image(self.standard_track_length())
    }

    /// Writes an image to replace `old`. If `old` is extended, so is the new image, because some
    /// tools are told which format to expect.
    pub fn to_bytes_like(&self, old: &[u8]) -> Vec<u8> {
        self.image(
            self.standard_track_length()
                .filter(|_| !starts_like(old, EXTENDED_MAGIC)),
        )
    }

    /// Writes a standard image with this track length, or an extended one if there is none.
    fn image(&self, standard_length: Option<u16>) -> Vec<u8> {
        let extended = standard_length.is_none();
        let mut bytes = if extended {
            EXTENDED_MAGIC
        } else {
            STANDARD_MAGIC
        }
        .to_vec();
        bytes.extend(b"dedale");
        bytes.resize(BLOCK, 0);
        bytes[CYLINDERS] = self.cylinders();
        bytes[SIDES] = self.sides;
        bytes[TRACK_LENGTH..][..2].copy_from_slice(&standard_length.unwrap_or(0).to_le_bytes());

        for (index, track) in (0u8..).zip(&self.tracks) {
            if track.sectors.is_empty() {
                continue;
            }
            let mut block = write_track(track, [index / self.sides, index % self.sides], extended);
            if extended {
                block.resize(block.len().next_multiple_of(BLOCK), 0);
                bytes[TRACK_LENGTH_TABLE + usize::from(index)] = (block.len() / BLOCK) as u8;
            }
            bytes.extend(block);
        }
        bytes
    }

    /// The length that all the tracks share, if they are regular enough for a standard image.
    fn standard_track_length(&self) -> Option<u16> {
        let length = |track: &Arc<Track>| {
            let size = sector_size(track.size_code);
            let plain = |s: &Sector| s.id.size_code == track.size_code && s.data.len() == size;
            let count = track.sectors.len();
            let regular = count > 0 && header_length(count) == BLOCK && track.size_code < 6;
            (regular && track.sectors.iter().all(plain)).then_some(BLOCK + count * size)
        };
        let first = length(self.tracks.first()?)?;
        let uniform = self.tracks.iter().all(|track| length(track) == Some(first));
        u16::try_from(first).ok().filter(|_| uniform)
    }
}

fn starts_like(bytes: &[u8], magic: &[u8]) -> bool {
    (bytes.get(..8)).is_some_and(|start| start.eq_ignore_ascii_case(&magic[..8]))
}

fn describe_other_format(bytes: &[u8]) -> String {
    match OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, kind)) => format!("it is {kind}"),
        None if (1..=RAW_DUMP_BYTES).contains(&bytes.len()) && bytes.len().is_multiple_of(512) => {
            "it looks like bare sectors, which do not tell their format; libdsk's dsktrans converts them".into()
        }
        None => "it starts with neither `MV - CPC` nor `EXTENDED`".into(),
    }
}

fn word(bytes: &[u8]) -> usize {
    usize::from(u16::from_le_bytes([bytes[0], bytes[1]]))
}

fn header_length(sectors: usize) -> usize {
    (SECTOR_LIST + sectors * SECTOR_ENTRY).next_multiple_of(BLOCK)
}

fn parse_track(block: &[u8], extended: bool) -> Result<Track, String> {
    if !(BLOCK..=MAX_TRACK_LENGTH).contains(&block.len()) {
        return Err(format!("cannot be {} bytes long", block.len()));
    }
    // A standard image has no way to say that a track is unformatted, so some tools leave it blank.
    if !extended && block.iter().all(|&byte| byte == block[0]) {
        return Ok(Track::default());
    }
    if !block.starts_with(&TRACK_MAGIC[..10]) {
        return Err("does not start with `Track-Info`".into());
    }
    let [size_code, count, gap, filler] = [0, 1, 2, 3].map(|n| block[FORMAT + n]);
    if count == 0 {
        return Ok(Track::default());
    }
    let too_small = || format!("is too small for its {count} sectors");
    let (header, mut data) = block
        .split_at_checked(header_length(count.into()))
        .ok_or_else(too_small)?;

    let mut sectors = Vec::new();
    for entry in header[SECTOR_LIST..]
        .chunks(SECTOR_ENTRY)
        .take(count.into())
    {
        let id = SectorId::from_bytes([entry[0], entry[1], entry[2], entry[3]]);
        let length = match (extended, size_code) {
            (true, _) => word(&entry[6..]),
            // Only this much of an 8K sector fits in one revolution of the disc.
            (false, 6) if data.len() < sector_size(6) => 0x1800,
            (false, _) => sector_size(size_code),
        };
        let mut stored = data.split_off(..length).ok_or_else(too_small)?;
        if !extended {
            stored = &stored[..length.min(sector_size(id.size_code))];
        }
        sectors.push(Sector {
            id,
            data: stored.to_vec(),
            status: [entry[4], entry[5]],
        });
    }
    Ok(Track {
        size_code,
        gap,
        filler,
        sectors,
    })
}

fn write_track(track: &Track, cylinder_and_side: [u8; 2], extended: bool) -> Vec<u8> {
    let mut block = TRACK_MAGIC.to_vec();
    block.resize(CYLINDER_AND_SIDE, 0);
    block.extend(cylinder_and_side);
    block.resize(FORMAT, 0);
    block.extend([
        track.size_code,
        track.sectors.len() as u8,
        track.gap,
        track.filler,
    ]);
    for sector in &track.sectors {
        let length = if extended {
            sector.data.len() as u16
        } else {
            0
        };
        block.extend(sector.id.to_bytes());
        block.extend(sector.status);
        block.extend(length.to_le_bytes());
    }
    block.resize(header_length(track.sectors.len()), 0);
    for sector in &track.sectors {
        block.extend(&sector.data);
    }
    block
}
