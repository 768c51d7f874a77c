//! The Z80 against the SingleStepTests vectors.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader},
};

use dedale::internals::cpc::z80::{Aftermath, Bus, Registers, Z80};
use flate2::read::GzDecoder;
use serde::Deserialize;

use crate::support::outside;

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    /// The address bus, the data bus and the pins, at each T-state.
    cycles: Vec<(Option<u16>, Option<u8>, String)>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

#[derive(Deserialize)]
struct State {
    ram: Vec<(u16, u8)>,
    #[serde(flatten)]
    registers: BTreeMap<String, u16>,
}

impl State {
    #[rustfmt::skip]
    fn z80(&self) -> Z80 {
        let word = |name: &str| self.registers[name];
        let byte = |name| word(name) as u8;
        let flag = |name| word(name) != 0;
        let registers = Registers {
            a: byte("a"), f: byte("f"), b: byte("b"), c: byte("c"), d: byte("d"), e: byte("e"),
            h: byte("h"), l: byte("l"), i: byte("i"), r: byte("r"), im: byte("im"),
            ix: word("ix"), iy: word("iy"), sp: word("sp"), pc: word("pc"), memptr: word("wz"),
            af2: word("af_"), bc2: word("bc_"), de2: word("de_"), hl2: word("hl_"),
            iff1: flag("iff1"), iff2: flag("iff2"), halted: false,
        };
        let aftermath = Aftermath { q: byte("q"), defers_interrupt: flag("ei"), read_iff2: flag("p") };
        Z80 { registers, aftermath }
    }
}

/// The T-state in which the pins are active, the pins, the address and the byte.
type Access<'a> = (usize, &'a str, u16, u8);

impl Case {
    fn accesses(&self) -> Vec<Access<'_>> {
        let cycles = self.cycles.iter().enumerate();
        let active = cycles.filter(|(_, cycle)| cycle.2 != "----");
        let access = active.map(|(t, (address, data, pins))| {
            // A byte that is read shows one T-state later.
            let data = data.or_else(|| self.cycles[t + 1].1);
            (t, pins.as_str(), address.unwrap(), data.unwrap())
        });
        access.collect()
    }
}

/// A bus with no wait states.
struct Recorder {
    ram: BTreeMap<u16, u8>,
    port_value: u8,
    t_states: usize,
    accesses: Vec<Access<'static>>,
    ports: Vec<(u16, u8, char)>,
}

impl Recorder {
    fn cycle(&mut self, length: usize, pins: &'static str, address: u16, data: u8) -> u8 {
        let active = self.t_states + if pins.ends_with('i') { 2 } else { 1 };
        self.accesses.push((active, pins, address, data));
        self.t_states += length;
        data
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(4, "r-m-", address, self.preview(address))
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycle(3, "r-m-", address, self.preview(address))
    }

    fn write(&mut self, address: u16, value: u8) {
        self.ram.insert(address, value);
        self.cycle(3, "-wm-", address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.ports.push((port, self.port_value, 'r'));
        self.cycle(4, "r--i", port, self.port_value)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.ports.push((port, value, 'w'));
        self.cycle(4, "-w-i", port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        unreachable!("the suite has no interrupts")
    }

    fn idle(&mut self, t_states: u8) {
        self.t_states += usize::from(t_states);
    }

    fn preview(&self, address: u16) -> u8 {
        self.ram[&address]
    }
}

fn check(case: &Case) {
    let mut z80 = case.initial.z80();
    let mut bus = Recorder {
        ram: case.initial.ram.iter().copied().collect(),
        port_value: case.ports.first().map_or(0, |port| port.1),
        t_states: 0,
        accesses: Vec::new(),
        ports: Vec::new(),
    };
    z80.step(&mut bus);

    let name = &case.name;
    let mut expected = case.r#final.z80();
    // The suite does not record the HALT pin.
    expected.registers.halted = ["76 ", "DD 76 ", "FD 76 "]
        .iter()
        .any(|halt| name.starts_with(halt));
    assert_eq!(z80, expected, "{name}");
    assert_eq!(
        bus.ram,
        case.r#final.ram.iter().copied().collect(),
        "{name}"
    );
    assert_eq!(bus.ports, case.ports, "{name}");
    assert_eq!(bus.accesses, case.accesses(), "{name}");
    assert_eq!(bus.t_states, case.cycles.len(), "{name}");
}

#[test]
#[ignore]
fn every_case_passes_needs_suites() {
    let folder = outside("DEDALE_SUITES").join("z80-single-step");
    let sample = File::open(folder.join("cases.jsonl.gz")).into_iter();
    let mut count = 0;
    for line in sample.flat_map(|file| BufReader::new(GzDecoder::new(file)).lines()) {
        check(&serde_json::from_str(&line.unwrap()).unwrap());
        count += 1;
    }
    // The whole suite, as it is published.
    for file in std::fs::read_dir(folder.join("v1")).into_iter().flatten() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let cases: Vec<Case> = serde_json::from_str(&text).unwrap();
        cases.iter().for_each(check);
        count += cases.len();
    }
    println!("{count} cases pass");
    assert!(count >= 51_328, "only {count} cases were found");
}
