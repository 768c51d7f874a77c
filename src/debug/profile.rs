//! Where the time went, by routine.

use super::symbols::Symbols;
use super::timeline::{Cursor, Timeline};
use super::visitor::{Visit, Visitor};
use crate::cpc::{Machine, Output};
use crate::session::FRAME;
use std::cmp::Reverse;
use std::ops::Range;

const HALT: u8 = 0x76;

/// Times are in microseconds.
#[derive(Clone, Copy, Default)]
pub struct Routine {
    pub address: u16,
    pub calls: u64,
    pub own: u64,
    /// With the routines that it calls, but not the interrupts.
    pub total: u64,
}

pub struct Profile {
    pub micros: u64,
    pub halted: u64,
    /// By their own time, the longest first.
    pub routines: Vec<Routine>,
}

struct Meter<'a> {
    symbols: &'a Symbols,
    /// By address.
    routines: Vec<Routine>,
    /// Those that the running instruction counts for, its own first. None do for `halt`.
    charged: Vec<u16>,
    since: u64,
    halted: u64,
    /// Code that is outside every label and every call counts here.
    outermost: u16,
}

impl Meter<'_> {
    fn charge(&mut self, now: u64) {
        let micros = now - std::mem::replace(&mut self.since, now);
        match self.charged.first() {
            Some(&own) => self.routines[usize::from(own)].own += micros,
            None => self.halted += micros,
        }
        for address in self.charged.drain(..) {
            self.routines[usize::from(address)].total += micros;
        }
    }

    fn visit(&mut self, visit: &Visit) {
        // The few microseconds that it takes to accept an interrupt count for its handler.
        if visit.opcode.is_none() {
            return self.charge(visit.micros);
        }
        let calls = visit.calls.calls();
        // Without symbols, a routine is whatever a call leads to.
        let routine = |address: u16, depth: usize| {
            let called = calls[..depth]
                .last()
                .map_or(self.outermost, |call| call.entry);
            self.symbols
                .routine(visit.memory, address)
                .unwrap_or(called)
        };
        let own = routine(visit.pc, calls.len());
        let callers = calls
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, call)| !call.is_interrupt);
        let mut charged = vec![own];
        for caller in callers.map(|(depth, call)| routine(call.site, depth)) {
            if !charged.contains(&caller) {
                charged.push(caller);
            }
        }
        if let Some(call) = calls.last().filter(|call| call.micros == self.since) {
            self.routines[usize::from(own)].calls += 1;
            if call.is_interrupt {
                self.charged = vec![own];
            }
        }
        self.charge(visit.micros);
        if visit.opcode != Some(HALT) {
            self.charged = charged;
        }
    }
}

impl Profile {
    pub fn measure(timeline: &mut Timeline, symbols: &Symbols, start: u64, end: u64) -> Self {
        let mut cursor = timeline.seek(start);
        let (start, machine) = (cursor.micros(), cursor.machine());
        let registers = machine.registers();
        let blank = |address| Routine {
            address,
            ..Routine::default()
        };
        let mut meter = Meter {
            symbols,
            routines: (0..=u16::MAX).map(blank).collect(),
            charged: Vec::new(),
            since: start,
            halted: 0,
            outermost: registers.pc,
        };
        // The machine does not show again an instruction that it has stopped at.
        if !registers.halted {
            meter.charged.push(
                symbols
                    .routine(machine.memory(), registers.pc)
                    .unwrap_or(registers.pc),
            );
        }
        while cursor.micros() < end {
            let mut visitor = Visitor(|visit: &Visit| meter.visit(visit));
            timeline.play(&mut cursor, end, &mut Output::default(), &mut visitor);
        }
        meter.charge(cursor.micros());
        meter.routines.retain(|routine| routine.total > 0);
        meter.routines.sort_by_key(|routine| Reverse(routine.own));
        Self {
            micros: cursor.micros() - start,
            halted: meter.halted,
            routines: meter.routines,
        }
    }
}

/// The whole frame between two times that spends the least in `halt`, from a VSYNC to the next.
pub fn busiest_frame(timeline: &mut Timeline, start: u64, end: u64) -> Option<Range<u64>> {
    let mut cursor = timeline.seek(start);
    let mut busiest: Option<(u64, Range<u64>)> = None;
    let mut frame_start = cursor.micros() + micros_to_vsync(cursor.machine());
    while frame_start + FRAME <= end {
        timeline.play_to(&mut cursor, frame_start, &mut Output::default());
        // Looking from half-way through, the next VSYNC is never mistaken for this one.
        let mut meter = BusyMeter::new(&cursor);
        meter.play(timeline, &mut cursor, frame_start + FRAME / 2);
        let frame_end = cursor.micros() + micros_to_vsync(cursor.machine());
        if frame_end > end {
            break;
        }
        meter.play(timeline, &mut cursor, frame_end);
        if busiest.as_ref().is_none_or(|(most, _)| meter.busy > *most) {
            busiest = Some((meter.busy, frame_start..frame_end));
        }
        frame_start = frame_end;
    }
    busiest.map(|(_, frame)| frame)
}

/// As the CRTC's registers stand, and at most a usual frame.
fn micros_to_vsync(machine: &Machine) -> u64 {
    let (raster, registers) = (machine.raster(), machine.crtc_registers());
    let line_micros = u64::from(raster.last_column) + 1;
    let vsync = u64::from(registers[7]) * (u64::from(registers[9]) + 1) * line_micros;
    let now = u64::from(raster.line) * line_micros + u64::from(raster.column);
    (vsync + FRAME - now % FRAME) % FRAME
}

/// Counts the time outside `halt`.
struct BusyMeter {
    busy: u64,
    since: u64,
    is_halted: bool,
}

impl BusyMeter {
    fn new(cursor: &Cursor) -> Self {
        Self {
            busy: 0,
            since: cursor.micros(),
            is_halted: cursor.machine().registers().halted,
        }
    }

    fn note(&mut self, now: u64, is_halted: bool) {
        self.busy += if self.is_halted { 0 } else { now - self.since };
        (self.since, self.is_halted) = (now, is_halted);
    }

    fn play(&mut self, timeline: &mut Timeline, cursor: &mut Cursor, until: u64) {
        while cursor.micros() < until {
            let mut visitor =
                Visitor(|visit: &Visit| self.note(visit.micros, visit.opcode == Some(HALT)));
            timeline.play(cursor, until, &mut Output::default(), &mut visitor);
        }
        self.note(cursor.micros(), self.is_halted);
    }
}
