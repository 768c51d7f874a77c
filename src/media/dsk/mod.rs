//! Models a floppy disc as its controller sees it. `image` reads and writes it as a DSK file.

mod image;
#[cfg(test)]
mod tests;

use std::sync::Arc;

/// The most cylinders that an image of a two-sided disc can describe.
pub const MAX_CYLINDERS: u8 = 102;

/// The four bytes that identify a sector (C, H, R and N). The cylinder and the head need not match
/// where the sector really is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SectorId {
    pub cylinder: u8,
    pub head: u8,
    pub record: u8,
    pub size_code: u8,
}

impl SectorId {
    pub fn from_bytes([cylinder, head, record, size_code]: [u8; 4]) -> Self {
        Self {
            cylinder,
            head,
            record,
            size_code,
        }
    }

    pub fn to_bytes(self) -> [u8; 4] {
        [self.cylinder, self.head, self.record, self.size_code]
    }
}

/// The length of a sector with this size code. The controller reads any code above 8 as 8.
pub fn sector_size(size_code: u8) -> usize {
    128 << size_code.min(8)
}

// An image records a sector's errors as the values that the controller's status registers 1 and 2
// have after reading it.
const ST1_CRC_ERROR: u8 = 0x20;
const ST2_NO_DATA_MARK: u8 = 0x01;
const ST2_DATA_CRC_ERROR: u8 = 0x20;
const ST2_DELETED: u8 = 0x40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sector {
    pub id: SectorId,
    /// The data is shorter than the ID says if the sector is truncated. For a weak sector, which
    /// reads differently each time, it is several readings one after another.
    pub data: Vec<u8>,
    status: [u8; 2],
}

impl Sector {
    pub fn new(id: SectorId, data: Vec<u8>) -> Self {
        Self {
            id,
            data,
            status: [0; 2],
        }
    }

    pub fn has_id_error(&self) -> bool {
        self.status[0] & ST1_CRC_ERROR != 0 && !self.has_data_error()
    }

    pub fn has_data_error(&self) -> bool {
        self.status[1] & ST2_DATA_CRC_ERROR != 0
    }

    pub fn has_data_mark(&self) -> bool {
        self.status[1] & ST2_NO_DATA_MARK == 0
    }

    pub fn is_deleted(&self) -> bool {
        self.status[1] & ST2_DELETED != 0
    }

    /// Writes a new data field, which clears any error that the old one had.
    pub fn rewrite(&mut self, data: Vec<u8>, deleted: bool) {
        self.data = data;
        self.status = [0, if deleted { ST2_DELETED } else { 0 }];
    }

    /// Makes the data fail its CRC, or pass it again.
    pub fn set_data_error(&mut self, error: bool) {
        for (status, bit) in self
            .status
            .iter_mut()
            .zip([ST1_CRC_ERROR, ST2_DATA_CRC_ERROR])
        {
            *status = *status & !bit | if error { bit } else { 0 };
        }
    }

    /// How many different readings are stored: more than one for a weak sector.
    pub fn copies(&self) -> usize {
        let size = sector_size(self.id.size_code);
        if self.data.len().is_multiple_of(size) {
            (self.data.len() / size).max(1)
        } else {
            1
        }
    }
}

/// One side of one cylinder. Without sectors, it is unformatted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The size code, gap length and filler byte that the track was formatted with.
    pub size_code: u8,
    pub gap: u8,
    pub filler: u8,
    /// The sectors, in the order in which they pass the head.
    pub sectors: Vec<Sector>,
}

impl Track {
    /// A blank track of 512-byte sectors, as AMSDOS formats one.
    pub fn blank(cylinder: u8, records: &[u8]) -> Self {
        let (size_code, filler) = (2, 0xE5);
        let sector = |&record| {
            let id = SectorId {
                cylinder,
                head: 0,
                record,
                size_code,
            };
            Sector::new(id, vec![filler; sector_size(size_code)])
        };
        Self {
            size_code,
            gap: 0x52,
            filler,
            sectors: records.iter().map(sector).collect(),
        }
    }
}

/// A disc. Cloning one is cheap: a track is copied when it is first written to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disc {
    sides: u8,
    /// The tracks in order of cylinder, and within a cylinder in order of side.
    tracks: Vec<Arc<Track>>,
}

impl Disc {
    /// A single-sided disc that has never been formatted.
    pub fn unformatted() -> Self {
        Self {
            sides: 1,
            tracks: Vec::new(),
        }
    }

    /// A blank disc in AMSDOS's data format.
    pub fn data_format() -> Self {
        Self::interleaved(0xC1)
    }

    /// A blank disc in AMSDOS's system format, without CP/M on its reserved tracks.
    pub fn system_format() -> Self {
        Self::interleaved(0x41)
    }

    /// A blank disc of 40 tracks, whose nine sectors are numbered from `first_record` and
    /// interleaved.
    fn interleaved(first_record: u8) -> Self {
        let records = [0, 5, 1, 6, 2, 7, 3, 8, 4].map(|n| first_record + n);
        let tracks = (0..40).map(|cylinder| Arc::new(Track::blank(cylinder, &records)));
        Self {
            sides: 1,
            tracks: tracks.collect(),
        }
    }

    pub fn sides(&self) -> u8 {
        self.sides
    }

    pub fn cylinders(&self) -> u8 {
        (self.tracks.len() / usize::from(self.sides)) as u8
    }

    fn index(&self, cylinder: u8, side: u8) -> Option<usize> {
        (side < self.sides && cylinder < self.cylinders())
            .then(|| usize::from(cylinder) * usize::from(self.sides) + usize::from(side))
    }

    pub fn track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        Some(&self.tracks[self.index(cylinder, side)?])
    }

    pub fn track_mut(&mut self, cylinder: u8, side: u8) -> Option<&mut Track> {
        let index = self.index(cylinder, side)?;
        Some(Arc::make_mut(&mut self.tracks[index]))
    }

    /// Replaces a track, adding unformatted ones as needed to reach it.
    ///
    /// # Panics
    /// If `side` is not 0 or 1, or `cylinder` is not below [`MAX_CYLINDERS`].
    pub fn set_track(&mut self, cylinder: u8, side: u8, track: Track) {
        assert!(side < 2 && cylinder < MAX_CYLINDERS);
        if side >= self.sides {
            let fronts = std::mem::take(&mut self.tracks).into_iter();
            self.tracks = fronts.flat_map(|front| [front, Arc::default()]).collect();
            self.sides = 2;
        }
        let sides = usize::from(self.sides);
        let cylinders = self.cylinders().max(cylinder + 1);
        self.tracks
            .resize_with(usize::from(cylinders) * sides, Arc::default);
        self.tracks[usize::from(cylinder) * sides + usize::from(side)] = Arc::new(track);
    }

    /// The data of the first sector numbered `id` on a track of the first side.
    pub fn sector(&self, track: u8, id: u8) -> Option<&[u8]> {
        let mut sectors = self.track(track, 0)?.sectors.iter();
        Some(&sectors.find(|sector| sector.id.record == id)?.data)
    }

    pub fn sector_mut(&mut self, track: u8, id: u8) -> Option<&mut [u8]> {
        Some(&mut self.find_mut(track, id)?.data)
    }

    /// Makes a sector's data fail its CRC, or pass it again. Returns false if there is no such
    /// sector.
    pub fn set_crc_error(&mut self, track: u8, id: u8, error: bool) -> bool {
        let sector = self.find_mut(track, id);
        sector.map(|sector| sector.set_data_error(error)).is_some()
    }

    fn find_mut(&mut self, track: u8, id: u8) -> Option<&mut Sector> {
        let mut sectors = self.track_mut(track, 0)?.sectors.iter_mut();
        sectors.find(|sector| sector.id.record == id)
    }
}
