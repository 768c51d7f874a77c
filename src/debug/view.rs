//! What the console, the window and the editor show of a stopped machine.

use super::{Debugger, Stop, Symbols};
use crate::asm::disassemble;
use crate::cpc::{Chip, REGISTERS, Registers, instruction_micros};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{Game, Place, State, ThingId};
use crate::locale;
use crate::session::Session;
use crate::text::harmless;

/// A level of the call stack.
pub struct Level {
    pub address: u16,
    pub name: String,
    pub line: Option<Span>,
    /// Whether it is a rule of the script, which the engine is running.
    pub is_rule: bool,
}

pub struct Instruction {
    pub address: u16,
    pub label: Option<String>,
    pub bytes: String,
    pub length: u16,
    /// The instruction's shortest time and its longest.
    pub micros: (u8, u8),
    pub text: String,
    pub line: Option<Span>,
}

/// An instruction that has run, with the time and the registers at its start.
pub struct Traced {
    pub micros: u64,
    pub registers: Registers,
    pub instruction: Instruction,
}

/// The name of the group of [`Debugger::game_state`] that has the script's variables.
pub const VARIABLES: &str = "Variables";
const LONGEST_INSTRUCTION: usize = 4;

pub(super) fn instruction(symbols: &Symbols, session: &Session, address: u16) -> Instruction {
    let read = |address| session.machine().memory().read(address);
    let name = |address| symbols.name(session, address).map(str::to_owned);
    let decoded = disassemble(address, &read, &name);
    let bytes: [u8; LONGEST_INSTRUCTION] =
        std::array::from_fn(|at| read(address.wrapping_add(at as u16)));
    Instruction {
        address,
        label: name(address),
        bytes: hex(bytes.into_iter().take(decoded.length.into())),
        length: decoded.length,
        micros: instruction_micros(bytes),
        text: decoded.text,
        line: symbols.line(session, address).cloned(),
    }
}

/// The first line of a span, without its indentation.
pub fn first_line(span: &Span) -> String {
    let lines = span.whole_lines();
    lines
        .text()
        .lines()
        .next()
        .unwrap_or_default()
        .trim()
        .into()
}

/// A thing's name, its statuses, and its place if that is asked for or is not plain.
fn describe_thing(game: &Game, state: &State, id: ThingId, with_place: bool) -> String {
    let thing = &state.things[id];
    let object = game.objects.get(&thing.object);
    let mut words = vec![object.map_or("?".into(), |it| it.name.text.clone())];
    words.extend(thing.statuses.iter().map(|it| it.keyword().into()));
    if with_place || matches!(thing.place, Place::Worn | Place::In(_)) {
        words.push(format!("({})", game.place_name(thing.place)));
    }
    words.join(" ")
}

/// Formats a span as `file:line`.
pub fn place(span: &Span) -> String {
    format!("{}:{}", span.path().display(), span.line())
}

pub fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    Vec::from_iter(bytes.into_iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

/// Formats a row of a memory dump: its address, its bytes, and the same bytes as ASCII.
pub fn dump_row(address: u16, bytes: &[u8]) -> String {
    let shown = |&byte: &u8| {
        if byte.is_ascii_graphic() {
            char::from(byte)
        } else {
            '.'
        }
    };
    let text = String::from_iter(bytes.iter().map(shown));
    format!("&{address:04X}  {:47}  {text}", hex(bytes.iter().copied()))
}

impl Stop {
    /// Says why the machine stopped. The end of an ordinary step has no message.
    pub fn message(&self) -> Option<String> {
        Some(match self {
            Self::Step | Self::ScriptStep => return None,
            Self::Breakpoint { id: 0, message } => format!("Before {message}"),
            Self::Breakpoint { id, message } => format!("Breakpoint {id}, {message}"),
            Self::InputEnded => "All the input has been played".into(),
            Self::HistoryStart => "The history starts here".into(),
            Self::Paused => "Paused".into(),
        })
    }
}

impl Debugger {
    /// The call stack, innermost first. A running rule comes before the routine that runs it,
    /// unless a step ended in that routine.
    pub fn stack(&self) -> Vec<Level> {
        let (symbols, session, registers) =
            (&self.symbols, self.session(), self.machine().registers());
        // A halted Z80 points past its `halt`.
        let pc = registers.pc.wrapping_sub(registers.halted.into());
        let sites = self
            .calls()
            .iter()
            .rev()
            .map(|call| (call.site, call.is_interrupt));
        let mut levels = Vec::new();
        let calls = self.calls();
        for (rank, (address, is_interrupted)) in [(pc, false)].into_iter().chain(sites).enumerate()
        {
            let from_its_call = calls.len().checked_sub(rank + 1).map(|it| &calls[it..]);
            if let Some((rule, line)) =
                from_its_call.and_then(|it| symbols.running_rule(session, it))
            {
                levels.push(Level {
                    address,
                    name: first_line(&rule.span),
                    line: Some(line.clone()),
                    is_rule: true,
                });
            }
            let note = if is_interrupted { ", interrupted" } else { "" };
            levels.push(Level {
                address,
                name: symbols.describe(session, address) + note,
                line: symbols.line(session, address).cloned(),
                is_rule: false,
            });
        }
        if levels[0].is_rule && self.stop() == Some(&Stop::Step) {
            levels.swap(0, 1);
        }
        levels
    }

    /// The rules that are running, innermost first, and then the player's room.
    pub fn script_stack(&self) -> Vec<Level> {
        let mut levels = self.stack();
        levels.retain(|level| level.is_rule);
        if let Some(game) = self.symbols.game() {
            let state = self.symbols.state(self.session());
            let room = state
                .map(|it| it.room)
                .filter(|it| game.rooms.contains_key(it));
            let name = room.map(|id| format!("room {}", game.room_name(id)));
            let shown = room.or(game.starts.first().copied());
            levels.push(Level {
                address: self.machine().registers().pc,
                name: name.unwrap_or("before the first room".into()),
                line: shown.and_then(|id| Some(game.rooms.get(&id)?.span.clone())),
                is_rule: true,
            });
        }
        levels
    }

    pub fn disassembly(&self, start: u16) -> impl Iterator<Item = Instruction> {
        let at = |address| instruction(&self.symbols, self.session(), address);
        std::iter::successors(Some(at(start)), move |it| {
            Some(at(it.address.wrapping_add(it.length)))
        })
    }

    /// Up to `count` instructions that lead to an address, in order. Instructions cannot be read
    /// backwards, so this starts early, at a place from which the last one ends exactly there.
    pub fn disassembly_before(&self, address: u16, count: usize) -> Vec<Instruction> {
        let memory = self.machine().memory();
        let read = |address| memory.read(address);
        let reach = (count + LONGEST_INSTRUCTION).saturating_mul(LONGEST_INSTRUCTION);
        let early = usize::from(address).saturating_sub(reach);
        let leading_there = |start: usize| {
            let (mut starts, mut next) = (Vec::new(), start);
            while next < usize::from(address) {
                starts.push(next as u16);
                let length = disassemble(next as u16, &read, &|_| None).length;
                // After data, the source tells where the next instruction starts.
                let statement = |at: usize| self.symbols.overlays.at(memory, at as u16);
                let starts_one =
                    |&at: &usize| statement(at).is_some_and(|it| at == usize::from(it.1.address));
                let end = next + usize::from(length);
                next = (next + 1..end).find(starts_one).unwrap_or(end);
            }
            (next == usize::from(address)).then_some(starts)
        };
        let starts = (early..usize::from(address))
            .take(2 * LONGEST_INSTRUCTION)
            .find_map(leading_there);
        // In the middle of an instruction, the bytes before are shown as they would run.
        let starts = starts.unwrap_or_else(|| {
            let all = self.disassembly(early as u16).map(|it| it.address);
            all.take_while(|it| (early..usize::from(address)).contains(&usize::from(*it)))
                .collect()
        });
        let last = &starts[starts.len().saturating_sub(count)..];
        Vec::from_iter(
            last.iter()
                .map(|&at| instruction(&self.symbols, self.session(), at)),
        )
    }

    /// Shows a name of the script: a variable's value, or where an object is.
    pub fn script_value(&self, name: &str) -> Option<String> {
        let (game, state) = (self.symbols.game()?, self.symbols.state(self.session())?);
        if let Some(variable) = self.symbols.variable(name) {
            return Some(state.variable(variable).to_string());
        } else if let Some(id) = game.text_variable_named(name) {
            return Some(format!("{:?}", state.text_variables[id]));
        }
        let is_a_word = name.starts_with(char::is_alphabetic);
        let object = game.object_named(name).ok().filter(|_| is_a_word)?;
        let things = state
            .things_of(object)
            .map(|id| describe_thing(game, &state, id, true));
        Some(Vec::from_iter(things).join(", ")).filter(|it| !it.is_empty())
    }

    pub fn z80(&self) -> Chip {
        let (registers, raster) = (self.machine().registers(), self.machine().raster());
        let shown = REGISTERS
            .iter()
            .filter(|it| it.bits == 16 || matches!(it.name, "i" | "r"));
        let values = shown.map(|it| {
            let digits = usize::from(it.bits / 4);
            (it.name, format!("&{:0digits$X}", (it.get)(registers)))
        });
        let flag = |(bit, name): (usize, char)| {
            if registers.f & 0x80 >> bit != 0 {
                name
            } else {
                '-'
            }
        };
        let others = [
            ("flags", "SZ5H3PNC".chars().enumerate().map(flag).collect()),
            ("im", registers.im.to_string()),
            ("iff", u8::from(registers.iff1).to_string()),
            ("line", raster.line.to_string()),
            ("column", raster.column.to_string()),
            ("time", self.session().micros().to_string()),
        ];
        let fields = values
            .chain(others)
            .map(|(name, value)| (name.to_owned(), value));
        Chip {
            name: "Z80",
            fields: fields.collect(),
        }
    }

    /// The game's room, variables and things, as groups of fields. The list is empty until a game
    /// has begun.
    pub fn game_state(&self) -> Vec<Chip> {
        let (Some(game), Some(state)) = (self.symbols.game(), self.symbols.state(self.session()))
        else {
            return Vec::new();
        };
        let outcome = state
            .outcome
            .map_or("playing".into(), |it| format!("{it:?}").to_lowercase());
        let mut room = vec![
            ("room".into(), game.room_name(state.room)),
            ("outcome".into(), outcome),
        ];
        if let Some(here) = state.rooms.get(&state.room) {
            room.extend(here.view.map(|view| ("view".into(), view.to_string())));
            let exits = here.exits.iter();
            room.extend(exits.map(|(way, to)| (way.keyword().into(), game.room_name(to))));
        }
        let texts = (game.names.text_variables().filter(|it| it.1.is_public()))
            .map(|(id, name)| (name.text.clone(), format!("{:?}", state.text_variables[id])));
        let flags = (game.names.flags())
            .map(|(id, name)| (name.text.clone(), state.variables[id].to_string()));
        let variables = (game.names.public_variables())
            .map(|(it, name)| (name.to_owned(), state.variable(it).to_string()))
            .chain(flags)
            .chain(texts);
        let things = |is_there: &dyn Fn(ThingId) -> bool| -> Vec<_> {
            let there = ThingId::enumerate(&state.things).filter(|&(id, _)| is_there(id));
            Vec::from_iter(there.map(|(id, thing)| {
                let description = describe_thing(game, &state, id, false);
                (game.object_name(thing.object), description)
            }))
        };
        let parts = [
            ("Room", room),
            (VARIABLES, variables.collect()),
            ("Carried", things(&|it| state.is_held(game, it))),
            ("Here", things(&|it| state.is_present(game, it))),
        ];
        parts.map(|(name, fields)| Chip { name, fields }).into()
    }
}

/// Formats an error and its hint on one line, without its place in the source.
pub fn words(fault: &Diagnostic) -> String {
    let hint = fault
        .hint
        .as_ref()
        .map(|hint| format!(" ({})", locale::text(hint)));
    harmless(&(locale::text(&fault.message) + &hint.unwrap_or_default()))
}
