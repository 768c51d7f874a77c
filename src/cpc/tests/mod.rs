//! Tests the chips through their ports, against data sheets and others' measurements of real
//! machines.

mod board;
mod crtc_types;
mod disc;
mod durations;
mod picture;
mod programs;
mod snapshots;
mod sound;
mod timing;
mod twin;

use std::{ops::ControlFlow, path::Path};

use super::{board::Port, *};
use crate::{asm, files::MemoryFiles};

const ORIGIN: u16 = 0x4000;
const GATE_ARRAY: u16 = 0x7F00;
const ROMS_OFF: u8 = 0x8C;

/// Stops before every instruction.
struct Stepper;

impl Observer for Stepper {
    fn fetch(&mut self, _: &Registers, _: &Memory) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

impl Machine {
    /// A machine that is halted with interrupts off, with no ROM mapped, and with the PPI as the
    /// firmware sets it.
    fn idle(crtc: CrtcType) -> Self {
        let mut machine = Self::new(Config {
            crtc,
            ..Config::default()
        });
        machine.out(GATE_ARRAY, ROMS_OFF);
        machine.out(0xF700, 0x82);
        machine.cpu.registers.halted = true;
        machine
    }

    fn load(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.poke(address.wrapping_add(offset), byte);
        }
    }

    fn start(&mut self, program: &[u8]) {
        self.load(ORIGIN, program);
        let registers = self.registers_mut();
        (registers.pc, registers.sp, registers.halted) = (ORIGIN, ORIGIN, false);
    }

    /// Assembles a program and points PC at it. Statements may be separated by `|`.
    fn start_source(&mut self, source: &str) {
        let source = format!(" org {ORIGIN}\n {}\n", source.replace('|', "\n "));
        let files = MemoryFiles::default().with("test.asm", source);
        self.start(
            &asm::assemble(Path::new("test.asm"), &files, &[])
                .unwrap()
                .bytes,
        );
    }

    fn wait(&mut self, micros: u64) {
        self.run(micros, &mut Output::default(), &mut ());
    }

    /// Runs to the start of the next instruction.
    fn step(&mut self) {
        assert_eq!(
            self.run(10 * FRAME_MICROS, &mut Output::default(), &mut Stepper),
            Stop::Observer
        );
    }

    /// Writes to a port as the next microsecond begins.
    fn out(&mut self, port: u16, value: u8) {
        let request = self.now().to_t_states();
        (self.board).write_port(Port(port), value, request, &mut Output::default());
    }

    /// Runs one microsecond of an idle machine, and reads a port in it.
    fn input(&mut self, port: u16) -> u8 {
        let now = self.now();
        let request = now.to_t_states();
        let value = (self.board).read_port(Port(port), request, now, &mut Output::default());
        self.wait(1);
        value
    }

    fn set_crtc(&mut self, registers: &[(u8, u8)]) {
        for &(register, value) in registers {
            self.out(0xBC00, register);
            self.out(0xBD00, value);
        }
    }

    fn set_psg(&mut self, registers: &[(u8, u8)]) {
        for &(register, value) in registers {
            for (data, function) in [(register, 0xC0), (value, 0x80)] {
                self.out(0xF400, data);
                self.out(0xF600, function);
                self.out(0xF600, 0);
            }
        }
    }
}
