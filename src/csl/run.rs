//! Carrying out a script, and catching the pages that the program marks.

use super::parse::{self, Instruction};
use crate::cpc::{
    Config, CrtcType, Drive, Frame, Key, Machine, Memory, Observer, Output, Registers, Stop,
};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::firmware::Firmware;
use crate::playtest::{FRAME, Setup, read_disc, screen};
use std::ops::ControlFlow;
use std::path::Path;

pub struct Page {
    /// The program's number for it; none if the script asked for it.
    pub mark: Option<u16>,
    pub crtc: CrtcType,
    pub frame: Frame,
    pub rows: Vec<String>,
}

/// Stops at an SSM mark: two `ED` opcodes that do nothing, whose second bytes are its number.
#[derive(Default)]
struct Marks(Option<u16>);

impl Observer for Marks {
    #[inline(always)]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        let byte = |offset| memory.read(registers.pc.wrapping_add(offset));
        let is_idle = |opcode| !matches!(opcode, 0x40..0x7F) && opcode & 0xE4 != 0xA0;
        if byte(0) != 0xED || byte(2) != 0xED || !is_idle(byte(1)) || !is_idle(byte(3)) {
            return ControlFlow::Continue(());
        }
        self.0 = Some(u16::from_le_bytes([byte(1), byte(3)]));
        ControlFlow::Break(())
    }
}

struct Runner<'a> {
    machine: Machine,
    /// What the next hard reset will build.
    config: Config,
    firmware: Firmware,
    key_delays: [u64; 3],
    take_page: &'a mut dyn FnMut(Page) -> Result<(), Diagnostic>,
}

/// Runs one script. Gives the name of the script that it hands over to, which is not run.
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
        let parsed = parsed.map_err(|cause| Diagnostic::error(cause).at(&line))?;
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
                runner.key_delays = [0, 1, 2].map(|rank| delays[rank.min(delays.len() - 1)]);
            }
            Instruction::Type(strokes) => strokes.iter().try_for_each(|it| runner.strike(it))?,
            Instruction::Wait(micros) => runner.wait(micros)?,
            Instruction::Screenshot => runner.capture(None)?,
            Instruction::Chain(name) => return Ok(Some(name)),
        }
    }
    Ok(None)
}

impl Runner<'_> {
    fn power_on(&mut self) {
        let mut old = std::mem::replace(&mut self.machine, Machine::new(self.config.clone()));
        for drive in [Drive::A, Drive::B] {
            if let Some(disc) = old.eject(drive) {
                self.machine.insert(drive, disc);
            }
        }
    }

    fn strike(&mut self, keys: &[Key]) -> Result<(), Diagnostic> {
        let [down, up, after_return] = self.key_delays;
        for (rank, &key) in (1..).zip(keys) {
            self.machine.set_key(key, true);
            self.wait(if rank == keys.len() { down } else { FRAME })?;
        }
        self.machine.release_keys();
        self.wait(if keys == [Key::RETURN] {
            after_return
        } else {
            up
        })
    }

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
