//! Our firmware on the emulated machine, and beside Amstrad's.

mod entries;
mod launcher;

use crate::support::outside;
use dedale::internals::asm::{self, Program};
use dedale::internals::cpc::{
    Config, Drive, Key, Machine, Memory, Model, Observer, Output, Registers,
};
use dedale::internals::files::MemoryFiles;
use dedale::internals::firmware::{self, Firmware};
use dedale::internals::host::rom_folder;
use dedale::internals::media::{amsdos, dsk::Disc};
use std::ops::ControlFlow;
use std::path::Path;

const FRAME: u64 = dedale::internals::cpc::FRAME_MICROS;
const SECOND: u64 = 1_000_000;
const RESULTS: u16 = 0x8000;

/// What each test program can use. `keep` and `keep_flags` add to a list that the test reads.
const PRELUDE: &str = "
        org &4000
        jp start
kept:   dw &8000
keep_a: push hl : ld hl,(kept) : ld (hl),a : inc hl : ld (kept),hl : pop hl : ret
macro keep register
        push af : ld a,register : call keep_a : pop af
endm
macro keep_flags mask
        push af,bc : push af : pop bc : ld a,c : and mask : call keep_a : pop bc,af
endm
CARRY   equ &01
ZERO    equ &40
macro say bytes
        ld hl,@text : ld b,@end-@text : call say_all : jr @end
@text:  db bytes
@end:
endm
say_all: ld a,(hl) : inc hl : call &BB5A : djnz say_all : ret
start:
";

fn program(body: &str) -> Program {
    let source = format!("{PRELUDE}{body}\ndone: halt : jr done");
    let files = MemoryFiles::default().with("test.asm", source);
    asm::assemble(Path::new("test.asm"), &files, &[]).unwrap_or_else(|faults| panic!("{faults}"))
}

fn disc_of(program: &Program) -> Disc {
    amsdos::bootable(program.origin, program.start(), &program.bytes).unwrap()
}

fn put(disc: &mut Disc, name: &str, file: &[u8]) {
    amsdos::put(disc, &name.parse().unwrap(), file, Default::default()).unwrap();
}

fn amstrad(model: Model) -> Firmware {
    Firmware::select(model, Some(&rom_folder(outside("DEDALE_ROMS")))).unwrap()
}

#[derive(Default)]
struct Listener {
    text: String,
    goal: Option<u16>,
}

impl Observer for Listener {
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        if registers.pc == firmware::TXT_OUTPUT {
            self.text.extend(firmware::character(registers.a));
            self.text.extend((registers.a == b'\n').then_some(' '));
        }
        match self.goal == Some(registers.pc) && !memory.is_rom(registers.pc) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

struct Bench {
    machine: Machine,
    firmware: Firmware,
    listener: Listener,
}

impl Bench {
    fn new(model: Model, firmware: Firmware) -> Self {
        let config = Config {
            model,
            roms: firmware.roms.clone(),
            ..Config::default()
        };
        Self {
            machine: Machine::new(config),
            firmware,
            listener: Listener::default(),
        }
    }

    fn own() -> Self {
        Self::new(Model::Cpc6128, Firmware::own(Model::Cpc6128))
    }

    fn boot(mut self, disc: Disc) -> Self {
        self.machine.insert(Drive::A, disc);
        if !self.firmware.starts_disc {
            self.wait_for("Ready");
            self.type_text("run\"disc\n");
        }
        self
    }

    fn wait(&mut self, micros: u64) {
        self.machine
            .run(micros, &mut Output::default(), &mut self.listener);
    }

    fn reach(&mut self, program: &Program, label: &str) {
        let address = program.symbol(label).unwrap() as u16;
        self.listener.goal = Some(address);
        self.wait(40 * SECOND);
        self.listener.goal = None;
        let text = &self.listener.text;
        assert_eq!(
            self.machine.registers().pc,
            address,
            "{label}, after: {text}"
        );
    }

    /// Amstrad's firmware does not read the keyboard in a program's first 256 interrupts.
    fn start(&mut self, program: &Program) {
        self.reach(program, "start");
        self.wait(SECOND);
    }

    /// Forgets what was printed up to the end of the text.
    fn wait_for(&mut self, text: &str) {
        for _ in 0..500 {
            if let Some((_, rest)) = self.listener.text.split_once(text) {
                self.listener.text = rest.to_owned();
                return;
            }
            self.wait(FRAME);
        }
        panic!("no `{text}` in: {}", self.listener.text);
    }

    fn hold(&mut self, keys: &[Key], frames: u64) {
        for &key in keys {
            self.machine.set_key(key, true);
            // Or else a scan under way could see the next key alone.
            self.wait(1000 * u64::from(matches!(key, Key::SHIFT | Key::CONTROL)));
        }
        self.wait(frames * FRAME);
        self.machine.release_keys();
        self.wait(3 * FRAME);
    }

    fn type_text(&mut self, text: &str) {
        self.wait(5 * FRAME);
        for character in text.chars() {
            let stroke = self.firmware.layout.keys_for(character).unwrap();
            self.hold(&[Key::SHIFT, stroke.key][usize::from(!stroke.shift)..], 2);
        }
    }

    fn results(&self, program: &Program) -> Vec<u8> {
        let at = program.symbol("kept").unwrap() as u16;
        let end = u16::from_le_bytes([at, at + 1].map(|it| self.machine.peek(it)));
        (RESULTS..end).map(|it| self.machine.peek(it)).collect()
    }
}
