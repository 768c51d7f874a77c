//! The execution phase of the commands that use the disc's surface, as a chain of timed events.

use std::cmp::Ordering;

use super::{
    Fdc, SET_UP_MICROS,
    command::{Command, Operation, st0, st1, st2},
    drive::Mechanism,
    rotation::{self, BYTE_MICROS, CRC, ID_TO_DATA},
};
use crate::media::dsk::{Sector, SectorId, Track, sector_size};

/// How long the Z80 has to serve a byte. The data sheet promises 26 µs, but the loader of the demo
/// Phreaks, which leaves interrupts on, needs one more.
const SERVICE_MICROS: u64 = 27;
/// In double density the chip exchanges only this much of a 128-byte sector, whatever DTL says.
const OF_THE_SMALLEST_SECTOR: usize = 80;

/// What happens when the transfer is next due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Event {
    /// READ TRACK and FORMAT start at the index hole.
    #[default]
    TrackStart,
    /// The index hole passes during a search.
    Index,
    /// The ID of the sector in `slot` has been read.
    Id,
    /// A byte is offered, or asked for.
    Request,
    /// It is now too late to serve it.
    Deadline,
    /// The CRC of the data has passed.
    FieldEnd,
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transfer {
    pub event: Event,
    pub due: u64,
    /// The sector sought, which the result reports.
    pub id: SectorId,
    /// ST0, ST1 and ST2.
    pub status: [u8; 3],
    /// A search fails at the second index hole.
    pub index_holes: u8,
    pub saw_an_id: bool,
    /// The place on the track of the sector at hand.
    pub slot: u8,
    /// How many sectors FORMAT has laid.
    pub sectors_done: u8,
    /// The bytes to exchange with the Z80, and how many have been.
    pub field: Vec<u8>,
    pub position: u16,
    pub requesting: bool,
}

impl Fdc {
    pub(super) fn start_transfer(&mut self, now: u64) {
        let ready = self.is_ready(self.command.unit(), now);
        let mut transfer = Transfer {
            id: self.command.id(),
            due: now,
            ..Transfer::default()
        };
        if self.command.operation() == Operation::Format {
            transfer.id = self.format_counters();
        }
        // The data sheet also wants the seek sensed, but Ocean's loader for Platoon never does that.
        if self.units.iter().any(|unit| unit.seek.is_some()) {
            return self.answer(&[st0::INVALID]);
        }
        self.busy_until = now + SET_UP_MICROS;
        let mut job = Job::new(&mut transfer, &mut self.command, &mut self.drives);
        let going = job.start(ready);
        self.settle(transfer, going);
    }

    pub(super) fn continue_transfer(&mut self) {
        if let Some(mut transfer) = self.transfer.take() {
            let mut job = Job::new(&mut transfer, &mut self.command, &mut self.drives);
            let going = job.handle_event(&mut self.data);
            self.settle(transfer, going);
        }
    }

    /// The motor has stopped, or the disc has been pulled out.
    pub(super) fn lose_ready(&mut self) {
        if let Some(mut transfer) = self.transfer.take() {
            transfer.status[0] = st0::READY_CHANGED | st0::NOT_READY;
            self.settle(transfer, None);
        }
    }

    fn settle(&mut self, transfer: Transfer, going: Going) {
        if going.is_some() {
            self.transfer = Some(transfer);
        } else {
            let [st0, st1, st2] = transfer.status;
            let [c, h, r, n] = transfer.id.to_bytes();
            self.answer(&[st0 | self.command.head_and_unit(), st1, st2, c, h, r, n]);
        }
    }
}

/// None once the command is over.
pub(super) type Going = Option<()>;

/// A transfer, with what it works on.
pub(super) struct Job<'a> {
    pub transfer: &'a mut Transfer,
    pub command: &'a mut Command,
    pub drive: &'a mut Mechanism,
    operation: Operation,
}

impl<'a> Job<'a> {
    fn new(
        transfer: &'a mut Transfer,
        command: &'a mut Command,
        drives: &'a mut [Mechanism; 2],
    ) -> Self {
        Self {
            transfer,
            drive: &mut drives[command.unit() % 2],
            operation: command.operation(),
            command,
        }
    }

    fn start(&mut self, ready: bool) -> Going {
        if !ready {
            self.transfer.status[0] = st0::NOT_READY;
            return self.fail(0, 0);
        }
        if self.command.writes() && self.drive.protected {
            return self.fail(st1::NOT_WRITABLE, 0);
        }
        match self.operation {
            Operation::ReadTrack | Operation::Format => self.at_index(Event::TrackStart),
            _ => self.search(),
        }
    }

    fn handle_event(&mut self, data: &mut u8) -> Going {
        let formats = self.operation == Operation::Format;
        match self.transfer.event {
            Event::TrackStart if formats => self.erase_track(),
            Event::TrackStart => {
                self.transfer.id.record = 1;
                self.search()
            }
            Event::Index => self.pass_index(),
            Event::Id => self.check_id(),
            Event::Request => self.request(data),
            Event::Deadline => self.take_byte(*data),
            Event::FieldEnd if formats => self.lay_sector(),
            Event::FieldEnd => self.end_sector(),
            Event::End => None,
        }
    }

    fn after(&mut self, micros: u64, event: Event) -> Going {
        self.transfer.due += micros;
        self.transfer.event = event;
        Some(())
    }

    pub(super) fn at_index(&mut self, event: Event) -> Going {
        let now = self.transfer.due;
        self.after(rotation::next_index(now) - now, event)
    }

    fn note(&mut self, st1: u8, st2: u8) {
        self.transfer.status[1] |= st1;
        self.transfer.status[2] |= st2;
    }

    pub(super) fn fail(&mut self, st1: u8, st2: u8) -> Going {
        self.transfer.status[0] |= st0::ABNORMAL;
        self.note(st1, st2);
        None
    }

    /// Every track is recorded in double density, and looks blank to a command in single.
    fn track(&self) -> Option<&Track> {
        let track = self.drive.track(self.command.head());
        track.filter(|_| self.command.is_double_density())
    }

    fn sector(&self) -> Option<&Sector> {
        self.track()?.sectors.get(usize::from(self.transfer.slot))
    }

    fn sector_mut(&mut self) -> Option<&mut Sector> {
        let track = self.drive.track_mut(self.command.head())?;
        track.sectors.get_mut(usize::from(self.transfer.slot))
    }

    fn search(&mut self) -> Going {
        (self.transfer.index_holes, self.transfer.saw_an_id) = (0, false);
        self.await_id()
    }

    fn await_id(&mut self) -> Going {
        let now = self.transfer.due;
        match self.track().and_then(|track| rotation::next_id(track, now)) {
            Some((slot, read_at)) if read_at < rotation::next_index(now) => {
                self.transfer.slot = slot as u8;
                self.after(read_at - now, Event::Id)
            }
            _ => self.at_index(Event::Index),
        }
    }

    fn pass_index(&mut self) -> Going {
        if self.transfer.index_holes == 0 {
            self.transfer.index_holes = 1;
            self.await_id()
        } else if self.transfer.saw_an_id {
            self.fail(st1::NO_DATA, 0)
        } else {
            self.fail(st1::MISSING_MARK, 0)
        }
    }

    fn check_id(&mut self) -> Going {
        let Some((id, damaged)) = self.sector().map(|s| (s.id, s.has_id_error())) else {
            return self.await_id();
        };
        let sought = self.transfer.id;
        self.transfer.saw_an_id = true;
        match self.operation {
            Operation::ReadId if damaged => return self.await_id(),
            Operation::ReadId => {
                self.transfer.id = id;
                return None;
            }
            // It reads whatever comes, and only reports what was wrong.
            Operation::ReadTrack => {
                self.note(flag(id != sought, st1::NO_DATA), 0);
                self.note(flag(damaged, st1::CRC_ERROR), 0);
            }
            _ if id != sought => {
                if id.record == sought.record && id.cylinder != sought.cylinder {
                    let bad = flag(id.cylinder == 0xFF, st2::BAD_CYLINDER);
                    self.note(0, st2::WRONG_CYLINDER | bad);
                }
                return self.await_id();
            }
            _ if damaged => return self.fail(st1::CRC_ERROR, 0),
            _ => self.transfer.status[2] &= !(st2::BAD_CYLINDER | st2::WRONG_CYLINDER),
        }
        match self.operation {
            Operation::Write { deleted } => self.start_writing(deleted),
            _ => self.start_reading(),
        }
    }

    fn size(&self) -> usize {
        sector_size(self.transfer.id.size_code)
    }

    /// How many bytes of the sector go through the Z80.
    fn exchanged(&self) -> usize {
        match self.transfer.id.size_code {
            0 => OF_THE_SMALLEST_SECTOR,
            _ => self.size(),
        }
    }

    fn has_other_mark(&self) -> bool {
        let wants_deleted = self.operation == Operation::Read { deleted: true };
        self.sector()
            .is_some_and(|s| s.is_deleted() != wants_deleted)
    }

    fn start_reading(&mut self) -> Going {
        if !self.sector()?.has_data_mark() {
            return self.fail(st1::MISSING_MARK, st2::MISSING_DATA_MARK);
        }
        if self.has_other_mark() {
            self.note(0, st2::OTHER_MARK);
            if self.command.skips_other_marks() {
                return self.next_sector();
            }
        }
        self.transfer.status[2] &= !(st2::SCAN_EQUAL | st2::SCAN_FAILED);
        if matches!(self.operation, Operation::Scan { .. }) {
            self.note(0, st2::SCAN_EQUAL);
        }
        let (slot, now) = (usize::from(self.transfer.slot), self.transfer.due);
        let field = rotation::read_from(self.track()?, slot, self.exchanged(), now);
        self.start_field(field, ID_TO_DATA + 1)
    }

    /// The sector is bad from now until its CRC has been written.
    fn start_writing(&mut self, deleted: bool) -> Going {
        let (size, slot) = (self.size(), usize::from(self.transfer.slot));
        let track = self.drive.track_mut(self.command.head())?;
        let sector = track.sectors.get_mut(slot)?;
        let mut old = std::mem::take(&mut sector.data);
        let grows = size > old.len();
        old.resize(size, 0);
        sector.rewrite(old, deleted);
        sector.set_data_error(true);
        if grows {
            rotation::make_room(track, slot);
        }
        self.start_field(vec![0; self.exchanged()], ID_TO_DATA - 1)
    }

    pub(super) fn start_field(&mut self, field: Vec<u8>, bytes_away: u64) -> Going {
        (self.transfer.field, self.transfer.position) = (field, 0);
        self.after(bytes_away * BYTE_MICROS, Event::Request)
    }

    fn request(&mut self, data: &mut u8) -> Going {
        let position = usize::from(self.transfer.position);
        let Some(&byte) = self.transfer.field.get(position) else {
            return self.finish_field();
        };
        if !self.command.takes_data() {
            *data = byte;
        }
        self.transfer.requesting = true;
        self.after(SERVICE_MICROS + 1, Event::Deadline)
    }

    /// Lets the rest of the sector go by without the Z80.
    fn finish_field(&mut self) -> Going {
        let rest = match self.operation {
            Operation::Format => 0,
            _ => self.size().saturating_sub(self.transfer.position.into()) as u64 + CRC - 1,
        };
        self.after(rest * BYTE_MICROS, Event::FieldEnd)
    }

    fn take_byte(&mut self, data: u8) -> Going {
        if std::mem::take(&mut self.transfer.requesting) {
            self.note(st1::OVERRUN, 0);
            return self.finish_field();
        }
        let position = usize::from(self.transfer.position);
        let on_disc = std::mem::replace(self.transfer.field.get_mut(position)?, data);
        match self.operation {
            Operation::Write { .. } => *self.sector_mut()?.data.get_mut(position)? = data,
            // The Z80's &FF matches anything. The disc's does not, though the data sheet says so.
            Operation::Scan { lower, higher } if data != 0xFF => {
                let order = on_disc.cmp(&data);
                if order != Ordering::Equal {
                    self.transfer.status[2] &= !st2::SCAN_EQUAL;
                    let accepted = if order.is_lt() { lower } else { higher };
                    self.note(0, flag(!accepted, st2::SCAN_FAILED));
                }
            }
            _ => {}
        }
        self.transfer.position += 1;
        self.after(BYTE_MICROS - SERVICE_MICROS - 1, Event::Request)
    }

    fn end_sector(&mut self) -> Going {
        // Even after an overrun, a write ends with a good CRC: on the wrong data.
        if self.command.writes() {
            let written = usize::from(self.transfer.position);
            let sector = self.sector_mut()?;
            sector.data.get_mut(written..)?.fill(0);
            sector.set_data_error(false);
        }
        if self.has_overrun() {
            return self.fail(0, 0);
        }
        if self.command.writes() {
            return self.next_sector();
        }
        if !rotation::reads_cleanly(self.sector()?, self.transfer.id.size_code) {
            self.note(st1::CRC_ERROR, st2::DATA_CRC_ERROR);
            if self.operation != Operation::ReadTrack {
                return self.fail(0, 0);
            }
        }
        let scans = matches!(self.operation, Operation::Scan { .. });
        if scans && self.transfer.status[2] & st2::SCAN_FAILED == 0 {
            return None;
        }
        if self.has_other_mark() && self.operation != Operation::ReadTrack {
            return None;
        }
        self.next_sector()
    }

    pub(super) fn has_overrun(&self) -> bool {
        self.transfer.status[1] & st1::OVERRUN != 0
    }

    /// With no terminal count, even a good transfer ends by running off the cylinder.
    fn next_sector(&mut self) -> Going {
        let scans = matches!(self.operation, Operation::Scan { .. });
        let transfer = &mut *self.transfer;
        if transfer.id.record != self.command.last_record() {
            let step = if scans { self.command.scan_step() } else { 1 };
            transfer.id.record = transfer.id.record.wrapping_add(step);
            return self.search();
        }
        if self.command.is_multi_track() && transfer.id.head & 1 == 0 {
            self.command.change_head();
            (transfer.id.head, transfer.id.record) = (transfer.id.head ^ 1, 1);
            return self.search();
        }
        if scans {
            return None;
        }
        self.fail(st1::END_OF_CYLINDER, 0)
    }
}

fn flag(condition: bool, bit: u8) -> u8 {
    if condition { bit } else { 0 }
}
