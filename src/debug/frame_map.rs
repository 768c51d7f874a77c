//! What the Z80 did in each microsecond of the last frame, by the place of the monitor's beam.
//!
//! A *position* counts the microseconds from the beam's flyback. The frame is taken to have the usual
//! length, so the map is only in step with the picture when the program keeps to that.

use super::Debugger;
use super::calls::CallStack;
use super::symbols::Symbols;
use crate::cpc::{FRAME_MICROS, Memory, Observer, PortAccess, Registers};
use indexmap::IndexSet;
use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

pub const COLUMNS: usize = 64;
pub const LINES: usize = POSITIONS / COLUMNS;
const POSITIONS: usize = FRAME_MICROS as usize;

/// The position of the top left corner of the firmware's screen.
const SCREEN_START: usize = 70 * COLUMNS + 19;
/// The positions from that corner to the opposite one, 200 lines down and 40 microseconds across.
pub const SCREEN: Range<usize> = SCREEN_START..SCREEN_START + 199 * COLUMNS + 40;

/// A character reaches the monitor this many microseconds after the CRTC has counted it.
const GATE_ARRAY_DELAY: usize = 1;

const HALT: u8 = 0x76;

pub struct FrameMap {
    /// What ran at each position. It is None before the start of the history.
    pub cells: Vec<Option<Cell>>,
    /// By their time, the longest first.
    pub routines: Vec<Routine>,
    /// The microseconds that were spent in `halt`.
    pub halted: usize,
    /// In order of position.
    pub events: Vec<Event>,
    /// The position that the beam has come to. Those from there on are of the frame before.
    pub beam: usize,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// When the instruction began.
    pub micros: u64,
    pub pc: u16,
    /// An index in [`FrameMap::routines`], or None in `halt`.
    pub routine: Option<usize>,
}

pub struct Routine {
    pub name: String,
    pub address: u16,
    /// The routine's own time, without the routines that it calls.
    pub micros: usize,
}

pub struct Event {
    pub position: usize,
    pub kind: EventKind,
    pub description: String,
}

/// An interrupt, or a write to a chip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Interrupt,
    GateArray,
    Crtc,
    Ppi,
    OtherPort,
}

/// The line and the column that the CRTC counts at a position, with the firmware's screen.
pub fn raster(position: usize) -> (usize, usize) {
    let offset = (position + POSITIONS + GATE_ARRAY_DELAY - SCREEN_START) % POSITIONS;
    (offset / COLUMNS, offset % COLUMNS)
}

impl FrameMap {
    /// Plays the frame that ends now again.
    pub fn measure(debugger: &mut Debugger) -> Self {
        let (now, (line, column)) = (
            debugger.machine().micros(),
            debugger.machine().monitor_position(),
        );
        let beam = (line * COLUMNS + column) % POSITIONS;
        let symbols = debugger.symbols.clone();
        let mut recorder = Recorder::new(&symbols);
        // The frame before shows which calls are in progress, and which CRTC register is selected.
        debugger.observe(now.saturating_sub(2 * FRAME_MICROS)..now, &mut recorder);

        let start = now.saturating_sub(FRAME_MICROS);
        let position = |micros: u64| (beam + POSITIONS - (now - micros) as usize) % POSITIONS;
        let mut cells = vec![None; POSITIONS];
        let mut end = now;
        for cell in recorder.instructions.iter().rev() {
            (cell.micros.max(start)..end).for_each(|micros| cells[position(micros)] = Some(*cell));
            end = end.min(cell.micros);
        }
        let events = recorder
            .events
            .into_iter()
            .filter(|it| (start..now).contains(&it.0));
        let mut events = Vec::from_iter(events.map(|(micros, kind, description)| Event {
            position: position(micros),
            kind,
            description,
        }));
        events.sort_by_key(|event| event.position);
        Self {
            halted: cells
                .iter()
                .flatten()
                .filter(|it| it.routine.is_none())
                .count(),
            routines: rank(&recorder.routines, &mut cells),
            cells,
            events,
            beam,
        }
    }
}

/// A routine's address, and its name if it has one.
type RoutineKey<'a> = (u16, Option<&'a str>);

/// Lists the routines that the cells refer to, the longest first, and makes the cells refer to that list.
fn rank(routines: &IndexSet<RoutineKey>, cells: &mut [Option<Cell>]) -> Vec<Routine> {
    let mut micros = vec![0; routines.len()];
    (cells.iter().flatten().filter_map(|it| it.routine)).for_each(|index| micros[index] += 1);
    let mut ranked =
        IndexSet::<_>::from_iter((0..routines.len()).filter(|&index| micros[index] > 0));
    ranked.sort_by_cached_key(|&index| Reverse(micros[index]));
    for cell in cells.iter_mut().flatten() {
        cell.routine = cell.routine.and_then(|index| ranked.get_index_of(&index));
    }
    let routine = |index: usize| {
        let (address, name) = routines[index];
        Routine {
            name: name.map_or_else(|| format!("&{address:04X}"), str::to_owned),
            address,
            micros: micros[index],
        }
    };
    ranked.into_iter().map(routine).collect()
}

struct Recorder<'a> {
    symbols: &'a Symbols,
    calls: CallStack,
    micros: u64,
    /// When the interrupt began whose handler is about to start.
    interrupted: Option<u64>,
    /// The first address that ran with no symbol and no known call. All such code counts for it.
    outermost: Option<u16>,
    crtc_register: Option<u8>,
    routines: IndexSet<RoutineKey<'a>>,
    /// In order of time. Each refers to `routines`.
    instructions: Vec<Cell>,
    events: Vec<(u64, EventKind, String)>,
}

impl<'a> Recorder<'a> {
    fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            calls: CallStack::default(),
            micros: 0,
            interrupted: None,
            outermost: None,
            crtc_register: None,
            routines: IndexSet::new(),
            instructions: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Says what a write does. Each chip answers to one low bit of the port.
    fn decode(&mut self, port: u16, value: u8) -> (EventKind, String) {
        let is_low = |bit: u16| port >> bit & 1 == 0;
        let function = usize::from(port >> 8 & 3);
        if is_low(15) {
            let what = match value >> 6 {
                0 if value & 0x10 != 0 => "pen: border".into(),
                0 => format!("pen {}", value & 0x0F),
                1 => format!("ink &{value:02X}"),
                2 => format!("mode {} and ROMs &{value:02X}", value & 3),
                _ => format!("RAM &{value:02X}"),
            };
            (EventKind::GateArray, what)
        } else if is_low(14) && function == 0 {
            self.crtc_register = Some(value & 0x1F);
            (EventKind::Crtc, format!("CRTC select R{}", value & 0x1F))
        } else if is_low(14) && function == 1 {
            let register = self
                .crtc_register
                .map_or("register".into(), |it| format!("R{it}"));
            (EventKind::Crtc, format!("CRTC {register} = &{value:02X}"))
        } else if is_low(11) {
            let register = ["A", "B", "C", "control"][function];
            (EventKind::Ppi, format!("PPI {register} = &{value:02X}"))
        } else {
            (
                EventKind::OtherPort,
                format!("port &{port:04X} = &{value:02X}"),
            )
        }
    }
}

impl Observer for Recorder<'_> {
    fn instant(&mut self, micros: u64) {
        self.micros = micros;
    }

    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        let pc = registers.pc;
        self.calls.observe(self.micros, registers, memory);
        let key = match (
            self.symbols.named_routine(memory, pc),
            self.calls.calls().last(),
        ) {
            (Some((address, name)), _) => (address, Some(name)),
            (None, Some(call)) => (call.entry, None),
            (None, None) => (*self.outermost.get_or_insert(pc), None),
        };
        self.instructions.push(Cell {
            // The few microseconds that it takes to accept an interrupt count for its handler.
            micros: self.interrupted.take().unwrap_or(self.micros),
            pc,
            routine: (memory.read(pc) != HALT).then(|| self.routines.insert_full(key).0),
        });
        ControlFlow::Continue(())
    }

    fn interrupt(&mut self, registers: &Registers, memory: &Memory) {
        self.calls.observe_interrupt(self.micros, registers, memory);
        self.interrupted = Some(self.micros);
        (self.events).push((self.micros, EventKind::Interrupt, "interrupt".into()));
    }

    fn port(&mut self, access: PortAccess) {
        if access.is_write {
            let (kind, description) = self.decode(access.port, access.value);
            self.events.push((access.micros, kind, description));
        }
    }
}
