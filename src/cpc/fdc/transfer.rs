//! The execution phase of the commands that read or write the disc.
//!
//! It is a state machine. A [`Transfer`] waits for one [`Event`] at a known time, and handling that
//! event either schedules the next one or ends the command.

use std::cmp::Ordering;

use super::{
    Fdc, SET_UP_TIME,
    command::{Command, Operation, st0, st1, st2},
    drive::Mechanism,
    rotation::{self, BYTE_TIME, CRC, ID_TO_DATA},
};
use crate::cpc::time::Micros;
use crate::media::dsk::{Sector, SectorId, Track, sector_size};

/// How long the Z80 has to read or write a byte before an overrun. The data sheet promises 26 µs,
/// but the loader of the demo Phreaks, which leaves interrupts on, needs one more.
const SERVICE_TIME: Micros = Micros(27);
/// In double density, the chip exchanges only this many bytes of a 128-byte sector, whatever the
/// command's data length (DTL) says.
const SMALLEST_SECTOR_BYTES: usize = 80;

/// What happens when the transfer is next due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Event {
    /// READ TRACK and FORMAT start at the index hole.
    #[default]
    TrackStart,
    /// The index hole passes during a search.
    Index,
    /// The ID of the sector at `sector_index` has been read.
    Id,
    /// The controller offers the Z80 a byte, or asks for one.
    Request,
    /// The time for the Z80 to serve that byte is up.
    Deadline,
    /// The CRC of the data has passed.
    FieldEnd,
    /// The command ends.
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transfer {
    pub event: Event,
    pub due: Micros,
    /// The ID of the sector that is being looked for, which the result reports.
    pub id: SectorId,
    /// ST0, ST1 and ST2.
    pub status: [u8; 3],
    /// How often the index hole has passed during this search, which fails the second time.
    pub index_holes: u8,
    pub saw_an_id: bool,
    /// The current sector's index in the track.
    pub sector_index: u8,
    /// How many sectors FORMAT has written.
    pub sectors_done: u8,
    /// The bytes to exchange with the Z80.
    pub field: Vec<u8>,
    /// How many of them have been exchanged.
    pub position: u16,
    /// Whether the controller is waiting for the Z80 to serve a byte.
    pub requesting: bool,
}

impl Fdc {
    pub(super) fn start_transfer(&mut self, now: Micros) {
        let ready = self.is_ready(self.command.unit(), now);
        let mut transfer = Transfer {
            id: self.command.id(),
            due: now,
            ..Transfer::default()
        };
        if self.command.operation() == Operation::Format {
            transfer.id = self.format_counters();
        }
        // A transfer is refused while a head moves. The data sheet also requires SENSE INTERRUPT
        // after the seek, but Ocean's loader for Platoon never sends it.
        if self.units.iter().any(|unit| unit.seek.is_some()) {
            return self.set_result(&[st0::INVALID]);
        }
        self.busy_until = now + SET_UP_TIME;
        let mut execution = Execution::new(&mut transfer, &mut self.command, &mut self.drives);
        let running = execution.start(ready);
        self.continue_or_finish(transfer, running);
    }

    pub(super) fn continue_transfer(&mut self) {
        if let Some(mut transfer) = self.transfer.take() {
            let mut execution = Execution::new(&mut transfer, &mut self.command, &mut self.drives);
            let running = execution.handle_event(&mut self.data);
            self.continue_or_finish(transfer, running);
        }
    }

    /// Aborts any transfer, because the motor has stopped or the disc has been pulled out.
    pub(super) fn abort_transfer(&mut self) {
        if let Some(mut transfer) = self.transfer.take() {
            transfer.status[0] = st0::READY_CHANGED | st0::NOT_READY;
            self.continue_or_finish(transfer, None);
        }
    }

    fn continue_or_finish(&mut self, transfer: Transfer, running: Running) {
        if running.is_some() {
            self.transfer = Some(transfer);
        } else {
            let [st0, st1, st2] = transfer.status;
            let [c, h, r, n] = transfer.id.to_bytes();
            self.set_result(&[st0 | self.command.head_and_unit(), st1, st2, c, h, r, n]);
        }
    }
}

/// `Some` if the transfer has scheduled another event, and `None` if the command is over. So `?`
/// ends the command when its track or sector is missing.
pub(super) type Running = Option<()>;

/// A transfer, borrowed together with its command and its drive while an event is handled.
pub(super) struct Execution<'a> {
    pub transfer: &'a mut Transfer,
    pub command: &'a mut Command,
    pub drive: &'a mut Mechanism,
    operation: Operation,
}

impl<'a> Execution<'a> {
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

    fn start(&mut self, ready: bool) -> Running {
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

    fn handle_event(&mut self, data: &mut u8) -> Running {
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
            Event::Deadline => self.complete_byte(*data),
            Event::FieldEnd if formats => self.format_sector(),
            Event::FieldEnd => self.end_sector(),
            Event::End => None,
        }
    }

    /// Schedules the next event, `delay` after the current one.
    fn after(&mut self, delay: Micros, event: Event) -> Running {
        self.transfer.due += delay;
        self.transfer.event = event;
        Some(())
    }

    /// Schedules the next event for when the index hole passes.
    pub(super) fn at_index(&mut self, event: Event) -> Running {
        let now = self.transfer.due;
        self.after(rotation::next_index(now) - now, event)
    }

    fn is_scan(&self) -> bool {
        matches!(self.operation, Operation::Scan { .. })
    }

    fn add_status(&mut self, st1: u8, st2: u8) {
        self.transfer.status[1] |= st1;
        self.transfer.status[2] |= st2;
    }

    /// Ends the command abnormally, with these bits added to ST1 and ST2.
    pub(super) fn fail(&mut self, st1: u8, st2: u8) -> Running {
        self.transfer.status[0] |= st0::ABNORMAL;
        self.add_status(st1, st2);
        None
    }

    /// The track under the head. Every track is recorded in double density, so a command in single
    /// density finds none.
    fn track(&self) -> Option<&Track> {
        let track = self.drive.track(self.command.head());
        track.filter(|_| self.command.is_double_density())
    }

    fn sector(&self) -> Option<&Sector> {
        let index = usize::from(self.transfer.sector_index);
        self.track()?.sectors.get(index)
    }

    fn sector_mut(&mut self) -> Option<&mut Sector> {
        let track = self.drive.track_mut(self.command.head())?;
        let index = usize::from(self.transfer.sector_index);
        track.sectors.get_mut(index)
    }

    /// Starts looking for the sector whose ID is `transfer.id`.
    fn search(&mut self) -> Running {
        (self.transfer.index_holes, self.transfer.saw_an_id) = (0, false);
        self.await_id()
    }

    fn await_id(&mut self) -> Running {
        let now = self.transfer.due;
        match self.track().and_then(|track| rotation::next_id(track, now)) {
            Some((sector_index, read_at)) if read_at < rotation::next_index(now) => {
                self.transfer.sector_index = sector_index as u8;
                self.after(read_at - now, Event::Id)
            }
            _ => self.at_index(Event::Index),
        }
    }

    fn pass_index(&mut self) -> Running {
        if self.transfer.index_holes == 0 {
            self.transfer.index_holes = 1;
            self.await_id()
        } else if self.transfer.saw_an_id {
            self.fail(st1::NO_DATA, 0)
        } else {
            self.fail(st1::MISSING_MARK, 0)
        }
    }

    fn check_id(&mut self) -> Running {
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
            // READ TRACK reads whichever sector comes, and only reports what was wrong with it.
            Operation::ReadTrack => {
                self.add_status(flag(id != sought, st1::NO_DATA), 0);
                self.add_status(flag(damaged, st1::CRC_ERROR), 0);
            }
            _ if id != sought => {
                if id.record == sought.record && id.cylinder != sought.cylinder {
                    let bad = flag(id.cylinder == 0xFF, st2::BAD_CYLINDER);
                    self.add_status(0, st2::WRONG_CYLINDER | bad);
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
            0 => SMALLEST_SECTOR_BYTES,
            _ => self.size(),
        }
    }

    fn has_control_mark(&self) -> bool {
        let wants_deleted = self.operation == Operation::Read { deleted: true };
        self.sector()
            .is_some_and(|s| s.is_deleted() != wants_deleted)
    }

    fn start_reading(&mut self) -> Running {
        if !self.sector()?.has_data_mark() {
            return self.fail(st1::MISSING_MARK, st2::MISSING_DATA_MARK);
        }
        if self.has_control_mark() {
            self.add_status(0, st2::CONTROL_MARK);
            if self.command.skips_control_marks() {
                return self.next_sector();
            }
        }
        self.transfer.status[2] &= !(st2::SCAN_EQUAL | st2::SCAN_FAILED);
        if self.is_scan() {
            self.add_status(0, st2::SCAN_EQUAL);
        }
        let (sector_index, now) = (usize::from(self.transfer.sector_index), self.transfer.due);
        let field = rotation::read_from(self.track()?, sector_index, self.exchanged(), now);
        self.start_field(field, ID_TO_DATA + 1)
    }

    /// Starts overwriting the sector, which has a CRC error until the write is complete.
    fn start_writing(&mut self, deleted: bool) -> Running {
        let (size, sector_index) = (self.size(), usize::from(self.transfer.sector_index));
        let track = self.drive.track_mut(self.command.head())?;
        let sector = track.sectors.get_mut(sector_index)?;
        let mut old = std::mem::take(&mut sector.data);
        let grows = size > old.len();
        old.resize(size, 0);
        sector.rewrite(old, deleted);
        sector.set_data_error(true);
        if grows {
            rotation::make_room(track, sector_index);
        }
        self.start_field(vec![0; self.exchanged()], ID_TO_DATA - 1)
    }

    /// Starts exchanging `field` with the Z80, once `bytes_away` bytes have passed under the head.
    pub(super) fn start_field(&mut self, field: Vec<u8>, bytes_away: u64) -> Running {
        (self.transfer.field, self.transfer.position) = (field, 0);
        self.after(BYTE_TIME * bytes_away, Event::Request)
    }

    fn request(&mut self, data: &mut u8) -> Running {
        let position = usize::from(self.transfer.position);
        let Some(&byte) = self.transfer.field.get(position) else {
            return self.finish_field();
        };
        if !self.command.takes_data() {
            *data = byte;
        }
        self.transfer.requesting = true;
        self.after(SERVICE_TIME + Micros(1), Event::Deadline)
    }

    /// Lets the rest of the sector pass under the head, with no more bytes exchanged.
    fn finish_field(&mut self) -> Running {
        let rest = match self.operation {
            Operation::Format => 0,
            _ => self.size().saturating_sub(self.transfer.position.into()) as u64 + CRC - 1,
        };
        self.after(BYTE_TIME * rest, Event::FieldEnd)
    }

    /// Handles a byte's deadline. If the Z80 has served the byte, it is in `data`.
    fn complete_byte(&mut self, data: u8) -> Running {
        if std::mem::take(&mut self.transfer.requesting) {
            self.add_status(st1::OVERRUN, 0);
            return self.finish_field();
        }
        let position = usize::from(self.transfer.position);
        let on_disc = std::mem::replace(self.transfer.field.get_mut(position)?, data);
        match self.operation {
            Operation::Write { .. } => *self.sector_mut()?.data.get_mut(position)? = data,
            // &FF from the Z80 matches any byte. &FF on the disc does not, whatever the data sheet
            // says.
            Operation::Scan { lower, higher } if data != 0xFF => {
                let order = on_disc.cmp(&data);
                if order != Ordering::Equal {
                    self.transfer.status[2] &= !st2::SCAN_EQUAL;
                    let accepted = if order.is_lt() { lower } else { higher };
                    self.add_status(0, flag(!accepted, st2::SCAN_FAILED));
                }
            }
            _ => {}
        }
        self.transfer.position += 1;
        self.after(BYTE_TIME - SERVICE_TIME - Micros(1), Event::Request)
    }

    fn end_sector(&mut self) -> Running {
        // After an overrun, the rest of a write is zeros, and the sector still gets a good CRC.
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
            self.add_status(st1::CRC_ERROR, st2::DATA_CRC_ERROR);
            if self.operation != Operation::ReadTrack {
                return self.fail(0, 0);
            }
        }
        if self.is_scan() && self.transfer.status[2] & st2::SCAN_FAILED == 0 {
            return None;
        }
        if self.has_control_mark() && self.operation != Operation::ReadTrack {
            return None;
        }
        self.next_sector()
    }

    pub(super) fn has_overrun(&self) -> bool {
        self.transfer.status[1] & st1::OVERRUN != 0
    }

    /// Moves on to the command's next sector. The CPC cannot stop a transfer with a terminal count,
    /// so even a good one ends with the error "end of cylinder".
    fn next_sector(&mut self) -> Running {
        let scans = self.is_scan();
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
