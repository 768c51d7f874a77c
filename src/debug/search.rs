//! Running until a breakpoint or the end of a step. The observer stops at anything that might count,
//! which costs it one look in a table. Each breakpoint is then tested against the whole machine.

use super::breakpoint::{Breakpoint, Trap};
use super::calls::CallStack;
use super::debugger::Stop;
use super::script::Point;
use super::symbols::Symbols;
use super::timeline::{Cursor, Follower, Timeline};
use crate::compile::protocol;
use crate::cpc::{Memory, Observer, Output, PortAccess, Raster, Registers};
use crate::game::{Game, State, Variable};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

// What an address is watched for.
const FETCH: u8 = 1;
const READ: u8 = 2;
const WRITE: u8 = 4;
const STATE: u8 = 8;

#[derive(Clone, Copy)]
struct Access {
    address: u16,
    value: u8,
    is_write: bool,
    /// The address of the instruction that made the access, and when that began.
    pc: u16,
    micros: u64,
}

#[derive(Clone, Copy)]
enum Event {
    Fetch,
    Arrival,
    Memory(Access),
    Port(Access),
    Interrupt,
    StateWritten,
    /// The beam has moved, from this position.
    Beam(Raster),
}

pub struct Found {
    /// Where a search backwards should land: before an access, so that its instruction is shown.
    pub micros: u64,
    pub stop: Stop,
}

/// Where a run ends, if no breakpoint stops it first.
#[derive(Clone)]
pub enum Goal {
    Nowhere,
    /// The next instruction, or the next round of one that repeats.
    Step,
    /// The next whole instruction that is within this many calls.
    Depth(usize),
    /// The next point of the script that is not in a rule that a certain one has called. That rule
    /// is given by the time of its own call. If `leaves_it`, its own points are passed too.
    ScriptPoint {
        rule: Option<u64>,
        leaves_it: bool,
    },
    Place(Box<Breakpoint>),
}

impl Goal {
    /// Whether a run towards it stops at the end of the input, as it may never be reached.
    pub fn is_distant(&self) -> bool {
        !matches!(self, Self::Step | Self::Depth(_))
    }
}

pub struct Search {
    symbols: Arc<Symbols>,
    breakpoints: Vec<Breakpoint>,
    pub goal: Goal,
    /// The time at which the run started. The instruction there is no reason to stop.
    pub from: u64,
    marks: Vec<u8>,
    sees_ports: bool,
    sees_interrupts: bool,
    state_writers: RangeInclusive<u16>,
    is_state_written: bool,
    state: Option<State>,
    events: Vec<Event>,
    /// The instruction that is running.
    pc: u16,
}

impl Search {
    pub fn new(
        symbols: &Arc<Symbols>,
        breakpoints: &[Breakpoint],
        goal: Goal,
        cursor: &Cursor,
    ) -> Self {
        let mut marks = vec![0; 1 << 16];
        let mut mark = |addresses: RangeInclusive<u16>, mark: u8| {
            addresses.for_each(|address| marks[usize::from(address)] |= mark);
        };
        let mut breakpoints =
            Vec::from_iter(breakpoints.iter().filter(|it| it.is_enabled).cloned());
        let (fires, runs_op) = symbols.rules.map_or((0, 0), |it| (it.fires, it.runs_op));
        match &goal {
            Goal::Place(place) => breakpoints.push(Breakpoint::clone(place)),
            Goal::ScriptPoint { .. } => [fires, runs_op]
                .into_iter()
                .for_each(|at| mark(at..=at, FETCH)),
            _ => {}
        }
        for breakpoint in &breakpoints {
            match &breakpoint.trap {
                Trap::Address(range, _) => mark(range.clone(), FETCH),
                Trap::Code(copies) => copies.iter().for_each(|it| mark(it.0..=it.0, FETCH)),
                Trap::Memory(range, direction, _) => {
                    let bit = |is_write, bit| if direction.admits(is_write) { bit } else { 0 };
                    mark(range.clone(), bit(false, READ) | bit(true, WRITE));
                }
                Trap::Rule(_) => mark(fires..=fires, FETCH),
                Trap::ScriptLine(_) => mark(runs_op..=runs_op, FETCH),
                Trap::Room(_) | Trap::Variable(_) => {
                    let start = symbols.address(protocol::START_DRAWN);
                    start.into_iter().for_each(|at| mark(at..=at, FETCH));
                    symbols
                        .state_bytes()
                        .into_iter()
                        .for_each(|bytes| mark(bytes, STATE));
                }
                Trap::Port(..) | Trap::Raster { .. } | Trap::Interrupt => {}
            }
        }
        let any = |is_it: fn(&Trap) -> bool| breakpoints.iter().any(|it| is_it(&it.trap));
        Self {
            symbols: symbols.clone(),
            goal,
            from: cursor.micros(),
            marks,
            sees_ports: any(|trap| matches!(trap, Trap::Port(..))),
            sees_interrupts: any(|trap| matches!(trap, Trap::Interrupt)),
            state_writers: symbols.state_writers().unwrap_or(0..=0),
            is_state_written: false,
            state: symbols.state(&cursor.session),
            events: Vec::new(),
            pc: 0,
            breakpoints,
        }
    }

    /// Runs to the next time at which anything is found, and returns all of it, breakpoints first. It
    /// returns nothing if it reaches `until`.
    pub fn next(
        &mut self,
        timeline: &mut Timeline,
        cursor: &mut Cursor,
        until: u64,
        output: &mut Output,
    ) -> Vec<Found> {
        let mut found = Vec::new();
        while found.is_empty() && cursor.micros() < until {
            let raster = cursor.machine().raster();
            let stride = self.stride(raster);
            let end = stride.map_or(until, |micros| until.min(cursor.micros() + micros));
            self.pc = cursor.machine().registers().pc;
            timeline.play(cursor, end, output, self);
            self.events.extend(stride.map(|_| Event::Beam(raster)));
            if self.state.is_none() && cursor.session.game_has_begun() {
                self.events.push(Event::StateWritten);
            }
            let mut arrival = None;
            for event in std::mem::take(&mut self.events) {
                match event {
                    Event::Arrival => arrival = Some(Stop::Step),
                    Event::Fetch if self.is_at_script_goal(cursor) => {
                        arrival = Some(Stop::ScriptStep)
                    }
                    _ => {}
                }
                found.extend(
                    self.breakpoints
                        .iter()
                        .filter_map(|it| self.judge(it, event, cursor)),
                );
                if matches!(event, Event::StateWritten) {
                    self.state = self.symbols.state(&cursor.session);
                }
            }
            let micros = cursor.micros();
            found.extend(arrival.map(|stop| Found { micros, stop }));
        }
        found
    }

    fn is_at_script_goal(&self, cursor: &Cursor) -> bool {
        let Goal::ScriptPoint { rule, leaves_it } = self.goal else {
            return false;
        };
        let calls = cursor.calls.calls().iter();
        let from_the_rule = calls.skip_while(|call| Some(call.micros) != rule);
        let depth = from_the_rule
            .filter(|it| self.symbols.runs_a_rule(it))
            .count();
        depth <= usize::from(!leaves_it) && self.symbols.script_point(&cursor.session).is_some()
    }

    /// With a breakpoint on the raster, how long the machine may run before it is looked at.
    fn stride(&self, raster: Raster) -> Option<u64> {
        let strides = self.breakpoints.iter().filter_map(|it| match it.trap {
            Trap::Raster { line, column } if line == raster.line && column > raster.column => Some(
                column
                    .min(raster.last_column)
                    .saturating_sub(raster.column)
                    .max(1)
                    .into(),
            ),
            Trap::Raster { .. } => {
                Some(u64::from(raster.last_column.saturating_sub(raster.column)) + 1)
            }
            _ => None,
        });
        strides.min()
    }

    fn judge(&self, breakpoint: &Breakpoint, event: Event, cursor: &Cursor) -> Option<Found> {
        let (symbols, session) = (&self.symbols, &cursor.session);
        let pc = cursor.machine().registers().pc;
        let access = match event {
            Event::Memory(access) | Event::Port(access) => Some(access),
            _ => None,
        };
        let told = |it: Access, place: String| {
            let verb = if it.is_write { "wrote" } else { "read" };
            let towards = if it.is_write { "to" } else { "from" };
            let code = symbols.describe(session, it.pc);
            format!("{code} {verb} &{:02X} {towards} {place}", it.value)
        };
        // Only a condition can tell the rounds of an `ldir` apart.
        let is_new = !cursor.calls.is_repeating() || breakpoint.condition.is_some();
        let is_at = |home| is_new && symbols.is_at_home(home, session, pc);
        let detail = match (&breakpoint.trap, event) {
            (Trap::Address(range, home), Event::Fetch) if range.contains(&pc) && is_at(*home) => {
                None
            }
            (Trap::Code(copies), Event::Fetch)
                if copies.iter().any(|it| it.0 == pc && is_at(it.1)) =>
            {
                None
            }
            (Trap::Interrupt, Event::Interrupt) => None,
            (Trap::Memory(range, direction, home), Event::Memory(it))
                if range.contains(&it.address)
                    && direction.admits(it.is_write)
                    && home.is_banked_in(cursor.machine().memory(), it.address) =>
            {
                Some(told(it, symbols.describe(session, it.address)))
            }
            (&Trap::Port(port, direction), Event::Port(it))
                if port
                    == if port < 256 {
                        it.address >> 8
                    } else {
                        it.address
                    }
                    && direction.admits(it.is_write) =>
            {
                Some(told(it, format!("port &{:04X}", it.address)))
            }
            (&Trap::Raster { line, column }, Event::Beam(before)) => {
                let now = cursor.machine().raster();
                let is_past = |it: Raster| it.line == line && it.column >= column;
                let has_left = before.line == line && now.line != line;
                (!is_past(before) && (is_past(now) || has_left)).then_some(None)?
            }
            (trap @ (Trap::Rule(_) | Trap::ScriptLine(_)), Event::Fetch) => {
                match (trap, symbols.script_point(session)?) {
                    (Trap::Rule(heads), Point::Fires(rule))
                        if (heads.iter()).all(|all| all.iter().any(|it| it.is_at(&rule.span))) =>
                    {
                        Some("the rule fires".to_owned())
                    }
                    (Trap::ScriptLine(wanted), Point::Line(line)) if wanted.is_at(line) => None,
                    _ => return None,
                }
            }
            (trap, Event::StateWritten) => {
                let new = symbols.state(session)?;
                Some(change(trap, symbols.game()?, self.state.as_ref(), &new)?)
            }
            _ => return None,
        };
        let value = access.map_or(0, |it| it.value);
        let holds = (breakpoint.condition.iter()).all(|it| it.1.holds(session, value));
        let message = match detail {
            Some(detail) => format!("{}: {detail}", breakpoint.description),
            None => breakpoint.description.clone(),
        };
        holds.then(|| Found {
            micros: access.map_or(cursor.micros(), |it| it.micros),
            stop: Stop::Breakpoint {
                id: breakpoint.id,
                message,
            },
        })
    }
}

/// What changed, if it is what the trap waits for.
fn change(trap: &Trap, game: &Game, old: Option<&State>, new: &State) -> Option<String> {
    let Some(old) = old else {
        let is_awaited =
            matches!(trap, Trap::Room(room) if room.is_none_or(|room| room == new.room));
        return is_awaited.then(|| format!("the game starts in room {}", game.room_name(new.room)));
    };
    let has_moved = old.room != new.room;
    match *trap {
        Trap::Room(room) if has_moved && room.is_none_or(|room| room == new.room) => {
            let [from, to] = [old, new].map(|it| game.room_name(it.room));
            Some(format!("from room {from} to room {to}"))
        }
        Trap::Variable(Variable::Room) if has_moved => None,
        Trap::Variable(variable) => {
            let (old, new) = (old.variable(variable), new.variable(variable));
            (old != new).then(|| format!("from {old} to {new}"))
        }
        _ => None,
    }
}

impl Follower for Search {
    fn observer<'a>(&'a mut self, calls: &'a mut CallStack) -> impl Observer + 'a {
        Sieve {
            search: self,
            calls,
            micros: 0,
        }
    }
}

struct Sieve<'a> {
    search: &'a mut Search,
    calls: &'a mut CallStack,
    micros: u64,
}

impl Sieve<'_> {
    fn access(&self, address: u16, value: u8, is_write: bool) -> Access {
        let (pc, micros) = (self.search.pc, self.micros);
        Access {
            address,
            value,
            is_write,
            pc,
            micros,
        }
    }

    #[inline]
    fn is_marked(&self, address: u16, mark: u8) -> bool {
        self.search.marks[usize::from(address)] & mark != 0
    }
}

impl Observer for Sieve<'_> {
    #[inline]
    fn instant(&mut self, micros: u64) {
        self.micros = micros;
    }

    #[inline]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        self.calls.observe(self.micros, registers, memory);
        let is_marked = self.is_marked(registers.pc, FETCH);
        let (search, calls) = (&mut *self.search, self.calls.calls());
        search.pc = registers.pc;
        if self.micros > search.from {
            if is_marked {
                search.events.push(Event::Fetch);
            }
            let has_arrived = match search.goal {
                Goal::Step => true,
                Goal::Depth(depth) => calls.len() <= depth && !self.calls.is_repeating(),
                _ => false,
            };
            if has_arrived {
                search.events.push(Event::Arrival);
            }
        }
        // A writer may call out between the two bytes of a word, to note one for undo.
        if search.is_state_written
            && !search.state_writers.contains(&registers.pc)
            && !calls
                .iter()
                .any(|call| call.is_interrupt || search.state_writers.contains(&call.site))
        {
            search.is_state_written = false;
            search.events.push(Event::StateWritten);
        }
        match search.events.is_empty() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    fn interrupt(&mut self, registers: &Registers, memory: &Memory) {
        self.calls.observe_interrupt(self.micros, registers, memory);
        self.search.pc = registers.pc;
        if self.search.sees_interrupts {
            self.search.events.push(Event::Interrupt);
        }
    }

    #[inline]
    fn read(&mut self, address: u16, value: u8) {
        if self.is_marked(address, READ) {
            let access = self.access(address, value, false);
            self.search.events.push(Event::Memory(access));
        }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.search.is_state_written |= self.is_marked(address, STATE);
        if self.is_marked(address, WRITE) {
            let access = self.access(address, value, true);
            self.search.events.push(Event::Memory(access));
        }
    }

    fn port(&mut self, access: PortAccess) {
        if self.search.sees_ports {
            let access = self.access(access.port, access.value, access.is_write);
            self.search.events.push(Event::Port(access));
        }
    }
}
