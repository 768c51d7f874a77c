//! What the console, the window and the editor show of a stopped machine.

use super::expression::REGISTERS;
use crate::locale;

use super::{Debugger, Stop};
use crate::asm::disassemble;
use crate::cpc::Chip;
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{Place, ThingId};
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
    pub text: String,
    pub line: Option<Span>,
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
            Self::Step => return None,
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
        for (address, is_interrupted) in [(pc, false)].into_iter().chain(sites) {
            let routine = symbols.routine(self.machine().memory(), address);
            let runs_rule = symbols
                .rules
                .is_some_and(|rules| Some(rules.tried) == routine);
            if let Some(rule) = symbols.rule(session).filter(|_| runs_rule) {
                levels.push(Level {
                    address,
                    name: rule.span.text().trim().to_owned(),
                    line: Some(rule.span.clone()),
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

    pub fn disassembly(&self, start: u16) -> impl Iterator<Item = Instruction> {
        let (symbols, session) = (&self.symbols, self.session());
        let read = |address| self.machine().memory().read(address);
        let name = move |address| symbols.name(session, address).map(str::to_owned);
        let mut next = start;
        std::iter::repeat_with(move || {
            let (address, decoded) = (next, disassemble(next, &read, &name));
            next = address.wrapping_add(decoded.length);
            Instruction {
                address,
                label: name(address),
                bytes: hex((0..decoded.length).map(|at| read(address.wrapping_add(at)))),
                text: decoded.text,
                line: symbols.line(session, address).cloned(),
            }
        })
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
        let texts = (game.names.text_variables())
            .map(|(id, name)| (name.stored(), format!("{:?}", state.text_variables[id])));
        let variables = (game.names.variables())
            .map(|(it, name)| (name.stored(), state.variable(it).to_string()))
            .chain(texts);
        let things = |is_there: &dyn Fn(ThingId) -> bool| -> Vec<_> {
            let there = ThingId::enumerate(&state.things).filter(|&(id, _)| is_there(id));
            Vec::from_iter(there.map(|(_, thing)| {
                let object = game.objects.get(&thing.object);
                let mut words = vec![object.map_or("?".into(), |it| it.name.text.clone())];
                words.extend(thing.statuses.iter().map(|it| it.keyword().into()));
                if matches!(thing.place, Place::Worn | Place::In(_)) {
                    words.push(format!("({})", game.place_name(thing.place)));
                }
                (game.object_name(thing.object), words.join(" "))
            }))
        };
        let parts = [
            ("Room", room),
            ("Variables", variables.collect()),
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
