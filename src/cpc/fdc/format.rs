//! The FORMAT command, which writes a whole track and asks the Z80 for each sector's ID as it goes.

use super::{
    Fdc,
    rotation::{BYTE_TIME, CRC, ID_FIELD, ID_TO_DATA, MARK, PREAMBLE, TRACK_BYTES},
    transfer::{Event, Execution, Running},
};
use crate::media::dsk::{Sector, SectorId, Track, sector_size};

const ID_BYTES: u64 = 4;

impl Fdc {
    /// What the result of FORMAT holds in place of an ID: the cylinder, the length of a sector in
    /// units of 128 bytes, the number of sectors and their size code.
    pub(super) fn format_counters(&self) -> SectorId {
        let [size_code, count, ..] = self.command.format();
        let length = sector_size(size_code) / sector_size(0);
        let cylinder = self.units[self.command.unit()].cylinder;
        SectorId::from_bytes([cylinder, length as u8, count, size_code])
    }
}

impl Execution<'_> {
    pub(super) fn erase_track(&mut self) -> Running {
        let [size_code, _, gap, filler] = self.command.format();
        let track = Track {
            size_code,
            gap,
            filler,
            sectors: Vec::new(),
        };
        self.drive.replace_track(self.command.head(), track);
        self.ask_for_id(PREAMBLE + MARK - 1)
    }

    fn ask_for_id(&mut self, bytes_away: u64) -> Running {
        self.start_field(vec![0; ID_BYTES as usize], bytes_away)
    }

    /// Adds the sector whose ID the Z80 has just given.
    pub(super) fn format_sector(&mut self) -> Running {
        if self.has_overrun() {
            return self.fail(0, 0);
        }
        let [size_code, count, gap, filler] = self.command.format();
        let size = sector_size(size_code);
        let length = ID_FIELD + ID_TO_DATA + size as u64 + CRC;
        let pitch = length + u64::from(gap);
        let start = PREAMBLE + u64::from(self.transfer.sectors_done) * pitch;
        let id = SectorId::from_bytes(*self.transfer.field.first_chunk()?);

        // Writing past the index hole overwrites the start of the track. All earlier sectors are
        // dropped.
        let turn = |position: u64| position / TRACK_BYTES;
        let sectors = &mut self.drive.track_mut(self.command.head())?.sectors;
        if turn(start + length) != turn(start.saturating_sub(gap.into())) {
            sectors.clear();
        }
        if turn(start + length) == turn(start) && self.command.is_double_density() {
            let mut sector = Sector::new(id, vec![filler; size]);
            sector.set_data_error(sector_size(id.size_code) != size);
            sectors.push(sector);
        }

        self.transfer.sectors_done = self.transfer.sectors_done.wrapping_add(1);
        if self.transfer.sectors_done != count {
            return self.ask_for_id(pitch - ID_BYTES);
        }
        self.transfer.due += BYTE_TIME * (length - MARK - ID_BYTES);
        self.at_index(Event::End)
    }
}
