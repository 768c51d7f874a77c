//! What every panel is given while it is drawn: the machine to show, and the ways to act on it.

use super::{DebugRequest, Report};
use crate::cpc::Machine;
use crate::debug::Debugger;
use crate::desktop::runner::Request;
use crate::diagnostic::{Diagnostic, Span};
use egui::{ComboBox, Ui};

const BLOCK_SIZE: usize = 0x4000;

/// A place that one panel asks another to show.
pub enum Jump {
    /// An instruction, in both the source and the disassembly, whichever is in front.
    Code(u16, Option<Span>),
    Source(Span),
    Disassembly(u16),
    Memory(Space, u16),
    Graphics(Space, u16),
    Watch(String),
}

/// The memory that an address refers to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Space {
    /// What the Z80 reads, ROMs included.
    #[default]
    Mapped,
    /// The RAM that is banked in, even under a ROM.
    Ram,
    /// A 16K block of RAM, banked in or not. It repeats in each quarter of the addresses.
    Block(usize),
}

impl Space {
    pub fn read(self, machine: &Machine, address: u16) -> u8 {
        match self {
            Self::Mapped => machine.memory().read(address),
            Self::Ram => machine.peek(address),
            Self::Block(block) => {
                let index = block * BLOCK_SIZE + usize::from(address) % BLOCK_SIZE;
                machine.ram().get(index).copied().unwrap_or(0xFF)
            }
        }
    }

    fn label(self) -> String {
        match self {
            Self::Mapped => "ROM and RAM".into(),
            Self::Ram => "RAM".into(),
            Self::Block(block) => format!("Block {block}"),
        }
    }

    /// Shows the list that the user chooses a space from.
    pub fn choose(&mut self, ui: &mut Ui, machine: &Machine) {
        let blocks = machine.ram().len() / BLOCK_SIZE;
        // The machine may have been changed for one with less RAM.
        if matches!(*self, Self::Block(block) if block >= blocks) {
            *self = Self::Ram;
        }
        let list = ComboBox::from_id_salt("space").selected_text(self.label());
        list.height(f32::INFINITY).show_ui(ui, |ui| {
            let all = [Self::Mapped, Self::Ram].into_iter();
            for space in all.chain((0..blocks).map(Self::Block)) {
                ui.selectable_value(self, space, space.label());
            }
        });
    }
}

pub struct View<'a> {
    pub report: &'a Report,
    pub now: &'a Debugger,
    /// The debugger at the stop before this one. A value that differs from it is highlighted.
    pub before: &'a Debugger,
    pub requests: Vec<Request>,
    pub jump: Option<Jump>,
}

impl<'a> View<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self {
            report,
            now: &report.now,
            before: &report.before,
            requests: Vec::new(),
            jump: None,
        }
    }

    pub fn ask(&mut self, request: DebugRequest) {
        self.requests.push(Request::Debug(request));
    }

    /// Runs a command of the console, where the user can also read it.
    pub fn command(&mut self, line: String) {
        self.ask(DebugRequest::Line(line));
    }

    /// Names an address by its symbol, or as in `routine+3`. It is empty if the address has no name.
    pub fn name_of(&self, address: u16) -> String {
        let name = self.now.symbols().describe(self.now.session(), address);
        if name.starts_with('&') {
            String::new()
        } else {
            name
        }
    }

    /// Shows an instruction in the source or, if it has none, in the disassembly.
    pub fn show_code(&mut self, address: u16) {
        self.jump = Some(match self.now.symbols().line(self.now.session(), address) {
            Some(line) => Jump::Source(line.clone()),
            None => Jump::Disassembly(address),
        });
    }

    /// Whether a name is that of a script's variable, whose value is no address.
    pub fn is_variable(&self, name: &str) -> bool {
        self.now.symbols().variable(name).is_some()
    }

    /// Shows the items of a context menu that apply to a script's variable.
    pub fn show_variable_menu(&mut self, ui: &mut Ui, name: &str) {
        for (label, command) in [
            ("Break on a change", "watch"),
            ("Go back to the last change", "back write"),
        ] {
            if ui.button(label).clicked() {
                self.command(format!("{command} {name}"));
            }
        }
    }

    /// Shows the items of a context menu that apply to any address.
    pub fn show_address_menu(&mut self, ui: &mut Ui, space: Space, address: u16) {
        let line = self.now.symbols().line(self.now.session(), address);
        let jumps = [
            ("memory", Some(Jump::Memory(space, address))),
            ("the disassembly", Some(Jump::Disassembly(address))),
            ("the source", line.cloned().map(Jump::Source)),
            ("graphics", Some(Jump::Graphics(space, address))),
        ];
        for (panel, jump) in jumps {
            if jump.is_some()
                && ui
                    .button(format!("Show &{address:04X} in {panel}"))
                    .clicked()
            {
                self.jump = jump;
            }
        }
        let place = match space {
            Space::Block(block) => format!("{block}:&{address:04X}"),
            _ => format!("&{address:04X}"),
        };
        for (label, command) in [
            ("Break on a write", "watch"),
            ("Break on a read", "watch read"),
            ("Go back to the last write", "back write"),
        ] {
            if ui.button(label).clicked() {
                self.command(format!("{command} {place}"));
            }
        }
    }
}

/// Evaluates what was typed in a field. The panels show numbers in hexadecimal with no sign, so they
/// read a lone number that way too, unless it is also a name, as `de` is.
pub fn evaluate_field(debugger: &Debugger, text: &str) -> Result<i64, Diagnostic> {
    let text = text.trim();
    let value = debugger.evaluate(text);
    let is_name = value.is_ok() && !text.starts_with(|first: char| first.is_ascii_digit());
    match u32::from_str_radix(text, 16) {
        Ok(number) if !is_name => Ok(number.into()),
        _ => value,
    }
}
