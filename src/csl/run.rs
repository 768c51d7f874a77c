//! Executes a CSL script, and captures the screen wherever the script or the CPC program asks.

use super::parse::{self, Instruction};
use crate::cpc::{
    Config, CrtcType, Drive, Frame, Key, Machine, Memory, Observer, Output, Registers, Stop,
};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::firmware::Firmware;
use crate::session::{FRAME, Setup, read_disc, screen};
use std::ops::ControlFlow;
use std::path::Path;

/// A screenshot, and the text that was read from its pixels.
pub struct Page {
    /// The number of the program's SSM mark, or `None` if the script asked for the screenshot.
    pub mark: Option<u16>,
    pub crtc: CrtcType,
    pub frame: Frame,
    pub rows: Vec<String>,
}

/// Stops the run at an SSM mark, by which a program asks an emulator for a screenshot. A mark is
/// two `ED` instructions that do nothing on a Z80, and whose second bytes make its number.
#[derive(Default)]
struct Marks(Option<u16>);

impl Observer for Marks {
    #[inline(always)]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        let byte = |offset| memory.read(registers.pc.wrapping_add(offset));
        let is_nop = |opcode| !matches!(opcode, 0x40..0x7F) && opcode & 0xE4 != 0xA0;
        if byte(0) != 0xED || byte(2) != 0xED || !is_nop(byte(1)) || !is_nop(byte(3)) {
            return ControlFlow::Continue(());
        }
        self.0 = Some(u16::from_le_bytes([byte(1), byte(3)]));
        ControlFlow::Break(())
    }
}

struct Runner<'a> {
    machine: Machine,
    /// The configuration that the next hard reset will use.
    config: Config,
    firmware: Firmware,
    key_delays: [u64; 3],
    take_page: &'a mut dyn FnMut(Page) -> Result<(), Diagnostic>,
}

/// Runs one script, and passes each page to `take_page`. If the script ends by loading another,
/// returns that one's name without running it.
pub fn run(
    path: &Path,
    files: &dyn Files,
    setup: &Setup,
    take_page: &mut dyn FnMut(Page) -> Result<(), Diagnostic>,
) -> Result<Option<String>, Diagnostic> {
    let firmware = Firmware::select(setup.model, setup.roms.as_deref())?;
    let source = files.source(path)?;
    let mut instructions = Vec::new();
    for line in source.lines() {
        let parsed = parse::instruction(line.text(), firmware.layout);
        let parsed = parsed.map_err(|cause| Diagnostic::error("csl-failed", cause).at(&line))?;
        instructions.extend(parsed.map(|instruction| (instruction, line)));
    }
    let config = Config {
        model: setup.model,
        crtc: setup.crtc,
        roms: firmware.roms.clone(),
    };
    let mut runner = Runner {
        machine: Machine::new(config.clone()),
        config,
        firmware,
        key_delays: [2 * FRAME; 3],
        take_page,
    };
    for (instruction, line) in instructions {
        match instruction {
            Instruction::Crtc(crtc) => runner.config.crtc = crtc,
            Instruction::Reset { is_hard: true } => runner.power_on(),
            Instruction::Reset { is_hard: false } => runner.machine.reset(),
            Instruction::Insert(drive, name) => {
                // SHAKER keeps its disc above the folders of its scripts.
                let folder = path.parent().unwrap_or(Path::new(""));
                let disc = read_disc(&folder.join(&name), files).or_else(|fault| {
                    read_disc(&folder.join("..").join(&name), files).map_err(|_| fault.at(&line))
                })?;
                runner.machine.insert(drive, disc);
            }
            Instruction::KeyDelays(delays) => {
                runner.key_delays = [0, 1, 2].map(|index| delays[index.min(delays.len() - 1)]);
            }
            Instruction::Type(strokes) => strokes.iter().try_for_each(|it| runner.press(it))?,
            Instruction::Wait(micros) => runner.wait(micros)?,
            Instruction::Screenshot => runner.capture(None)?,
            Instruction::Chain(name) => return Ok(Some(name)),
        }
    }
    Ok(None)
}

impl Runner<'_> {
    /// Replaces the machine with a new one, and keeps the discs in their drives.
    fn power_on(&mut self) {
        let mut old = std::mem::replace(&mut self.machine, Machine::new(self.config.clone()));
        for drive in [Drive::A, Drive::B] {
            if let Some(disc) = old.eject(drive) {
                self.machine.insert(drive, disc);
            }
        }
    }

    /// Presses the keys a frame apart, holds them, then releases them all.
    fn press(&mut self, keys: &[Key]) -> Result<(), Diagnostic> {
        let [down, up, after_return] = self.key_delays;
        for (pressed, &key) in (1..).zip(keys) {
            self.machine.set_key(key, true);
            self.wait(if pressed == keys.len() { down } else { FRAME })?;
        }
        self.machine.release_keys();
        self.wait(if keys == [Key::RETURN] {
            after_return
        } else {
            up
        })
    }

    /// Runs the machine for this long, and captures a page at each mark.
    fn wait(&mut self, micros: u64) -> Result<(), Diagnostic> {
        let (end, mut marks) = (self.machine.micros() + micros, Marks::default());
        while let Some(left) = end.checked_sub(self.machine.micros())
            && self.machine.run(left, &mut Output::default(), &mut marks) == Stop::Observer
        {
            self.capture(marks.0)?;
        }
        Ok(())
    }

    fn capture(&mut self, mark: Option<u16>) -> Result<(), Diagnostic> {
        let frame = screen::next_frame(&self.machine);
        let origin = screen::origin(self.machine.crtc_registers());
        let rows = screen::read(&frame, origin, &self.firmware);
        (self.take_page)(Page {
            mark,
            crtc: self.machine.config().crtc,
            frame,
            rows,
        })
    }
}
