//! Records a tune as the engine's player and the emulated sound chip play it.

use crate::asm::{self, Program};
use crate::cpc::{Config, Machine, Output, SAMPLE_RATE};
use crate::diagnostic::{Diagnostic, tr};
use crate::files::{Files, MemoryFiles};
use crate::media::music::Song;
use axum::body::Bytes;
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

/// The formats that browsers play as they are.
pub const RECORDINGS: &[&str] = &["mp3", "ogg", "oga", "opus", "wav", "flac", "m4a", "aac"];
pub const TUNES: &[&str] = &["mus", "sks"];
/// A tune's recording is published beside it, under its name followed by this.
pub const SUFFIX: &str = ".wav";

/// A song must end below this address.
const UPPER_ROM: u16 = 0xC000;
const TICK_MICROS: u64 = 20_000;
/// A longer tune is cut after five minutes.
const MOST_TICKS: u64 = 5 * 60 * 50;

static JUKEBOX: LazyLock<Program> = LazyLock::new(|| {
    let files = MemoryFiles::default().with("jukebox.asm", include_str!("jukebox.asm"));
    asm::assemble("jukebox.asm".as_ref(), &files, &[]).unwrap_or_else(|faults| panic!("{faults}"))
});

fn address(label: &str) -> u16 {
    JUKEBOX.symbol(label).expect("jukebox.asm has this label") as u16
}

pub fn read(path: &Path, files: &dyn Files) -> Result<Song, Diagnostic> {
    let song = Song::read(&files.bytes(path)?, path)?;
    if song.len() > usize::from(UPPER_ROM - address("song")) {
        let cause = tr!(
            "this song does not fit in the CPC's memory",
            "ce morceau ne tient pas dans la mémoire du CPC"
        );
        return Err(Diagnostic::in_file("invalid-song", path, cause));
    }
    Ok(song)
}

/// A WAV file of the song, played once. It is in mono, as on the CPC's own speaker.
pub fn record(song: &Song) -> Bytes {
    let mut machine = Machine::new(Config::default());
    let memory = [JUKEBOX.bytes.clone(), song.relocated(address("song"))].concat();
    for (address, byte) in (JUKEBOX.origin..=u16::MAX).zip(memory) {
        machine.poke(address, byte);
    }
    let mut samples = Vec::new();
    for tick in 0..MOST_TICKS {
        let registers = machine.registers_mut();
        (registers.pc, registers.halted) =
            (address(if tick == 0 { "start" } else { "tick" }), false);
        let mut output = Output {
            frame: None,
            samples: Some(&mut samples),
        };
        machine.run(
            (tick + 1) * TICK_MICROS - machine.micros(),
            &mut output,
            &mut (),
        );
        if tick > 0 && machine.registers().a == 0 {
            break;
        }
    }
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut bytes, format).and_then(|mut writer| {
        let mut buffer = writer.get_i16_writer(samples.len() as u32);
        samples
            .iter()
            .for_each(|&[left, right]| buffer.write_sample(left.midpoint(right)));
        buffer.flush()?;
        writer.finalize()
    });
    written.expect("sound can be written to memory");
    bytes.into_inner().into()
}
