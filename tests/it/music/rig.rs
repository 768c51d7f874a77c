//! The Z80 player on a bare machine, called a tick at a time.

use dedale::internals::asm::{self, Program};
use dedale::internals::cpc::{
    Config, Machine, Memory, Observer, Output, PortAccess, Registers, Stop,
};
use dedale::internals::files::HostFiles;
use dedale::internals::media::music::{Song, player_symbols};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::LazyLock;

pub const TICK_MICROS: u64 = 20_000;
pub const SHAPE_NOT_WRITTEN: u8 = 255;
/// Odd addresses, so that relocation has to carry.
pub const TUNE_ADDRESS: u16 = 0x51F3;
const SOUND_ADDRESS: u16 = 0xA0FD;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let path = Path::new("tests/it/music/rig.asm");
    asm::assemble(path, &HostFiles, &player_symbols()).unwrap_or_else(|e| panic!("{}", e[0]))
});

fn address(symbol: &str) -> u16 {
    PROGRAM.symbol(symbol).unwrap() as u16
}

pub fn song(text: &str) -> Song {
    Song::read(text.as_bytes(), Path::new("test.mus")).unwrap_or_else(|error| panic!("{error}"))
}

pub fn song_file(path: &Path) -> Song {
    Song::read(&std::fs::read(path).unwrap(), path).unwrap_or_else(|error| panic!("{error}"))
}

/// R0 to R13 after a tick; R13 is [`SHAPE_NOT_WRITTEN`] unless that tick wrote it.
pub type Psg = [u8; 14];

#[derive(Clone)]
pub struct Rig {
    machine: Machine,
    pub longest_tick_micros: u64,
}

impl Rig {
    pub fn new() -> Self {
        let mut rig = Self {
            machine: Machine::new(Config::default()),
            longest_tick_micros: 0,
        };
        rig.load(address("start"), &PROGRAM.bytes);
        rig.call("start");
        rig
    }

    pub fn playing(tune: &Song) -> Self {
        let mut rig = Self::new();
        rig.start_tune(tune);
        rig
    }

    pub fn start_tune(&mut self, tune: &Song) {
        self.start("music_start", tune, TUNE_ADDRESS);
    }

    pub fn start_sound(&mut self, sound: &Song) {
        self.start("sound_start", sound, SOUND_ADDRESS);
    }

    fn start(&mut self, routine: &str, song: &Song, at: u16) {
        self.load(at, &song.relocated(at));
        self.machine.registers_mut().set_hl(at);
        self.call(routine);
    }

    pub fn load(&mut self, at: u16, bytes: &[u8]) {
        for (address, &byte) in (at..).zip(bytes) {
            self.machine.poke(address, byte);
        }
    }

    pub fn call(&mut self, routine: &str) -> Psg {
        self.call_into(routine, &mut Output::default())
    }

    pub fn tick(&mut self) -> Psg {
        let start = self.machine.micros();
        let psg = self.call("music_tick");
        self.longest_tick_micros = self.longest_tick_micros.max(self.machine.micros() - start);
        psg
    }

    pub fn ticks(&mut self, count: usize) -> Vec<Psg> {
        (0..count).map(|_| self.tick()).collect()
    }

    /// What is heard over so many ticks, as left and right.
    pub fn record(&mut self, ticks: u64) -> Vec<[i16; 2]> {
        let mut samples = Vec::new();
        let output = &mut Output {
            frame: None,
            samples: Some(&mut samples),
        };
        let start = self.machine.micros();
        for tick in 1..=ticks {
            self.call_into("music_tick", output);
            let idle = start + tick * TICK_MICROS - self.machine.micros();
            self.machine.run(idle, output, &mut ());
        }
        samples
    }

    fn call_into(&mut self, routine: &str, output: &mut Output) -> Psg {
        let mut watch = Watch {
            returned: address("returned"),
            writable: address("player")..address("stack_end"),
            ..Watch::default()
        };
        let stack = address("stack_end") - 2;
        self.load(stack, &watch.returned.to_le_bytes());
        let registers = self.machine.registers_mut();
        (registers.pc, registers.sp, registers.halted) = (address(routine), stack, false);
        let alternates = |r: &Registers| [r.af2, r.bc2, r.de2, r.hl2];
        let before = alternates(registers);

        let stop = self.machine.run(TICK_MICROS, output, &mut watch);
        assert_eq!(stop, Stop::Observer, "{routine} did not return");
        assert_eq!(alternates(self.machine.registers()), before);
        let mut psg: Psg = self.machine.psg_registers()[..14].try_into().unwrap();
        assert_eq!(psg[7] & 0x40, 0, "the keyboard is cut off");
        if !watch.shape_written {
            psg[13] = SHAPE_NOT_WRITTEN;
        }
        psg
    }
}

#[derive(Default)]
struct Watch {
    returned: u16,
    writable: Range<u16>,
    data: u8,
    selected: u8,
    shape_written: bool,
}

impl Observer for Watch {
    fn fetch(&mut self, registers: &Registers, _: &Memory) -> ControlFlow<()> {
        if registers.pc == self.returned {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn write(&mut self, address: u16, _: u8) {
        assert!(self.writable.contains(&address), "wrote at {address:04X}");
    }

    fn port(&mut self, access: PortAccess) {
        match (access.port >> 8, access.value >> 6) {
            (0xF4, _) => self.data = access.value,
            (0xF6, 0b11) => self.selected = self.data,
            (0xF6, 0b10) => self.shape_written |= self.selected == 13,
            (0xF6 | 0xF7, _) => {}
            _ => panic!("the player used port {:04X}", access.port),
        }
    }
}
