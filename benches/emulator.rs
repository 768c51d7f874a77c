//! The speed of the emulated CPC.
//!
//! An element is one emulated second, so `elem/s` reads as times real time. Time is the thread's
//! CPU time, which other work on the host disturbs less than it does the clock.

use std::{hint::black_box, path::Path};

use cpu_time::ThreadTime;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dedale::internals::{
    asm,
    cpc::{Config, Frame, Machine, Output},
    files::MemoryFiles,
};

const SECOND: u64 = 1_000_000;
const BUSY: &str = include_str!("busy.asm");
/// As a game waits for a key: asleep, but for a short handler.
const IDLE: &str = "
        org &4000
        ld sp,$
        ld bc,&7F8D
        out (c),c
        ld hl,&C9FB     ; ei : ret
        ld (&38),hl
        im 1
        ei
sleep:  halt
        jr sleep
";

fn machine(source: &str) -> Machine {
    let files = MemoryFiles::default().with("bench.asm", source);
    let program = asm::assemble(Path::new("bench.asm"), &files, &[]).expect("it assembles");
    let mut machine = Machine::new(Config::default());
    for (address, &byte) in (program.origin..).zip(&program.bytes) {
        machine.poke(address, byte);
    }
    machine.registers_mut().pc = program.origin;
    machine
}

fn emulator(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("emulator");
    group.throughput(Throughput::Elements(1)).sample_size(20);
    for (name, source) in [("busy", BUSY), ("idle", IDLE)] {
        for (outputs, on) in [("picture and sound", true), ("neither", false)] {
            let (mut machine, mut frame, mut samples) = (machine(source), Frame::new(), Vec::new());
            group.bench_function(format!("{name}, {outputs}"), |bencher| {
                bencher.iter_custom(|seconds| {
                    let start = ThreadTime::now();
                    for _ in 0..seconds {
                        samples.clear();
                        let mut output = Output {
                            frame: on.then_some(&mut frame),
                            samples: on.then_some(&mut samples),
                        };
                        machine.run(SECOND, black_box(&mut output), &mut ());
                    }
                    start.elapsed()
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, emulator);
criterion_main!(benches);
