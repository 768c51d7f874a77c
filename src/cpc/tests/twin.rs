//! A differential test of the emulator's shortcuts. A twin of the machine steps the same chips
//! every microsecond, looks for an interrupt after every instruction, and runs `HALT` fetch by
//! fetch. It forecasts nothing and skips nothing, and must give the same results.

use super::{
    programs::{PortLog, Record, random_machine, same_state},
    *,
};
use crate::cpc::{bus::TimedBus, z80::Bus};

const SEEDS: u64 = 200;

/// A bus that keeps every chip level with the Z80.
struct EagerBus<'a, 'o> {
    bus: TimedBus<'a, 'o, PortLog>,
    ticks: Micros,
}

impl EagerBus<'_, '_> {
    fn tick_to(&mut self, now: Micros) {
        while self.ticks < now {
            self.ticks += Micros(1);
            self.bus.board.catch_up(self.ticks, self.bus.output);
        }
    }

    /// A memory cycle takes the next whole microsecond.
    fn tick_through_next(&mut self) {
        self.tick_to(self.bus.now() + Micros(1));
    }
}

impl Bus for EagerBus<'_, '_> {
    fn fetch(&mut self, address: u16) -> u8 {
        self.tick_through_next();
        self.bus.fetch(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        // This stops short of the read's microsecond, in which a port write that follows can still
        // count.
        self.tick_to(self.bus.now());
        self.bus.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.tick_through_next();
        self.bus.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.bus.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.tick_through_next();
        self.bus.acknowledge()
    }

    fn idle(&mut self, t_states: u8) {
        self.bus.idle(t_states);
    }

    fn preview(&self, address: u16) -> u8 {
        self.bus.preview(address)
    }
}

/// Runs for `length` microseconds or, with `None`, to the next flyback.
fn run_eagerly(machine: &mut Machine, length: Option<u64>, record: &mut Record) {
    let (start, flybacks) = (machine.now(), machine.board.video.monitor.flybacks);
    let (mut output, observer) = record.parts();
    let bus = TimedBus::new(machine.t_states, &mut machine.board, &mut output, observer);
    let (mut eager, cpu) = (EagerBus { bus, ticks: start }, &mut machine.cpu);
    while length.map_or(
        eager.bus.board.video.monitor.flybacks == flybacks,
        |length| eager.ticks < start + Micros(length),
    ) {
        if eager.bus.interrupt_requested() && cpu.accepts_interrupt() {
            cpu.interrupt(&mut eager);
        } else if cpu.registers.halted {
            eager.fetch(cpu.registers.pc);
            cpu.stay_halted(1);
        } else {
            cpu.step(&mut eager);
        }
        eager.tick_to(eager.bus.now());
    }
    machine.t_states = eager.bus.t_states;
}

fn run_lazily(machine: &mut Machine, length: Option<u64>, output: &mut Output, log: &mut PortLog) {
    match length {
        Some(micros) => machine.run(micros, output, log),
        None => machine.run_frame(output, log),
    };
}

/// The comparison with the twin would prove nothing about a chip that the programs never use.
#[test]
fn the_programs_hammer_every_chip() {
    const EXECUTING: u8 = 0x20;
    let mut record = Record::default();
    for seed in 0..20 {
        let (mut output, log) = record.parts();
        random_machine(seed).run(5 * FRAME_MICROS, &mut output, log);
    }
    let accesses = || record.ports.0.iter();
    for (chip, port) in [
        ("CRTC", 0xBD00),
        ("Gate Array", GATE_ARRAY),
        ("PSG", 0xF400),
        ("disc", 0xFB7F),
    ] {
        let writes = accesses().filter(|it| it.is_write && it.port == port);
        assert!(writes.count() > 200, "{chip}");
    }
    assert!(accesses().any(|it| it.port == 0xFB7E && it.value & EXECUTING != 0));
    assert!(record.samples.iter().any(|&sample| sample != [0, 0]));
}

/// `DEDALE_SEEDS=20000` runs that many programs instead.
#[test]
fn the_lazy_machine_and_its_twin_agree() {
    for seed in 0..std::env::var("DEDALE_SEEDS").map_or(SEEDS, |count| count.parse().unwrap()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut lazy = random_machine(seed);
        let (mut twin, mut blind) = (lazy.clone(), lazy.clone());
        let (mut record, mut twin_record) = (Record::default(), Record::default());
        let mut blind_log = PortLog::default();
        for slice in 0..12 {
            let length = rng.bool().then(|| rng.u64(..40_000) >> rng.u8(..8));
            let (mut output, log) = record.parts();
            run_lazily(&mut lazy, length, &mut output, log);
            run_lazily(&mut blind, length, &mut Output::default(), &mut blind_log);
            run_eagerly(&mut twin, length, &mut twin_record);

            let place = format!("seed {seed}, slice {slice}");
            assert!(same_state(&lazy, &twin), "the state differs: {place}");
            assert!(
                record.ports == twin_record.ports,
                "the ports differ: {place}"
            );
            assert!(
                record.frame == twin_record.frame,
                "the pixels differ: {place}"
            );
            assert!(
                record.samples == twin_record.samples,
                "the sound differs: {place}"
            );
            assert!(
                same_state(&lazy, &blind) && blind_log == record.ports,
                "looking changes the run: {place}"
            );
        }
    }
}
