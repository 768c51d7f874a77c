//! Lays systems out on a tracker's lines and positions, in the way that takes the fewest bytes.

use super::Result;
use super::system::{Action, Event, System, TICKS_PER_SECOND};
use super::words::fault;
use crate::diagnostic::{Diagnostic, tr};
use crate::media::music::score::{Cell, Instrument, Position, Score, Start};
use crate::media::music::sk10::CHANNELS;
use crate::media::music::{Song, write};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// Short positions repeat more often; long ones need fewer pointers.
const BARS_PER_POSITION: [u32; 4] = [1, 2, 4, 8];
/// A slide's speed is a whole number, which can change only between lines.
const TICKS_PER_SLIDE_LINE: usize = 4;

pub fn smallest(
    systems: &[System],
    loop_system: usize,
    instruments: &[Instrument],
    path: &Path,
) -> Result<Song> {
    let finest = systems.iter().map(grid).fold(0, common_divisor);
    let mut songs = Vec::new();
    // One grid lets all systems share tracks; a grid each spares the slow ones their waits.
    for shared_grid in [Some(finest), None] {
        let mut channels = <[Channel; CHANNELS]>::default();
        let mut laid = Vec::new();
        for (number, system) in systems.iter().enumerate() {
            let grid = shared_grid.unwrap_or_else(|| grid(system));
            laid.push(lines(system, grid, &mut channels, number == loop_system)?);
        }
        for bars in BARS_PER_POSITION {
            let cut = |(system, lines): (&System, &Vec<Line>)| {
                positions(lines, bars * system.pace.bar_ticks())
            };
            let positions: Vec<_> = systems.iter().zip(&laid).map(cut).collect();
            songs.push(write::song(&Score {
                rate: TICKS_PER_SECOND as u16,
                speed: 1,
                instruments: instruments.to_vec(),
                loop_position: positions[..loop_system].iter().map(Vec::len).sum(),
                positions: positions.into_iter().flatten().collect(),
            }));
        }
    }
    songs.sort_by_key(|song| song.as_ref().map_or(usize::MAX, Song::len));
    (songs.swap_remove(0)).map_err(|cause| Diagnostic::in_file(path, cause))
}

/// The longest time of which every start and end is a multiple, as is a bar.
fn grid(system: &System) -> u32 {
    let ends = system.voices.iter().flatten().map(|event| event.end);
    ends.fold(system.pace.bar, common_divisor)
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

struct Line {
    /// From the start of the system.
    ticks: Range<u32>,
    cells: [Cell; CHANNELS],
}

fn lines(
    system: &System,
    grid: u32,
    channels: &mut [Channel; CHANNELS],
    starts_loop: bool,
) -> Result<Vec<Line>> {
    let ticks = |event: &Event| system.pace.tick(event.start)..system.pace.tick(event.end);
    let times = (0..=system.length).step_by(grid as usize);
    let mut edges: BTreeSet<u32> = times.map(|time| system.pace.tick(time)).collect();
    for event in system.voices.iter().flatten() {
        if let Action::Slide { .. } = event.action {
            edges.extend(ticks(event).step_by(TICKS_PER_SLIDE_LINE));
            // A last line of one tick lands on the very note.
            edges.insert(ticks(event).end - 1);
        }
    }
    let mut lines = Vec::new();
    for (&start, &end) in edges.iter().zip(edges.iter().skip(1)) {
        let longest = Position::MAX_SPEED;
        lines.extend((start..end).step_by(longest.into()).map(|start| Line {
            ticks: start..end.min(start + u32::from(longest)),
            cells: Default::default(),
        }));
    }

    for (voice, (channel, events)) in channels.iter_mut().zip(&system.voices).enumerate() {
        let rests = (events.first()).is_none_or(|event| matches!(event.action, Action::Rest));
        // The loop is also reached from the song's end, with whatever sounds there.
        if rests && (channel.note.take().is_some() || starts_loop) {
            lines[0].cells[voice].start = Some(Start::Cut);
        }
        for event in events {
            let Range { start, end } = ticks(event);
            let [first, last] =
                [start, end].map(|tick| lines.partition_point(|line| line.ticks.start < tick));
            channel.play(event, &mut lines[first..last], voice)?;
        }
    }
    Ok(lines)
}

fn positions(lines: &[Line], ticks_each: u32) -> Vec<Position> {
    let together = |a: &Line, b: &Line| a.ticks.start / ticks_each == b.ticks.start / ticks_each;
    let parts = (lines.chunk_by(together)).flat_map(|lines| lines.chunks(Position::MAX_LINES));
    let position = |lines: &[Line]| {
        let mut before = None;
        let speeds = lines.iter().map(|line| {
            let speed = line.ticks.len() as u8;
            (before.replace(speed) != Some(speed)).then_some(speed)
        });
        Position {
            speeds: speeds.collect(),
            tracks: std::array::from_fn(|voice| lines.iter().map(|l| l.cells[voice]).collect()),
        }
    };
    parts.map(position).collect()
}

/// What the player will know of a channel.
#[derive(Default)]
struct Channel {
    note: Option<Sounding>,
    attenuation: u8,
}

struct Sounding {
    struck: u8,
    /// Where slides have taken it.
    pitch: u8,
}

impl Channel {
    fn play(&mut self, event: &Event, lines: &mut [Line], voice: usize) -> Result<()> {
        let cell = &mut lines[0].cells[voice];
        match (event.action, &mut self.note) {
            (Action::Note { pitch, instrument }, note) => {
                let instrument = Some(instrument);
                cell.start = Some(Start::Note { pitch, instrument });
                cell.attenuation = Some(event.attenuation);
                self.attenuation = event.attenuation;
                let struck = pitch;
                *note = Some(Sounding { struck, pitch });
            }
            (Action::Rest, note @ Some(_)) => {
                cell.start = Some(Start::Cut);
                *note = None;
            }
            (Action::Rest | Action::Tie, None) => {}
            (Action::Slide { .. }, None) => {
                return Err(fault(
                    &event.span,
                    tr!(
                        "a slide needs a note to start from",
                        "un glissé doit partir d'une note"
                    ),
                ));
            }
            (Action::Tie | Action::Slide { .. }, Some(note)) => {
                if self.attenuation != event.attenuation {
                    self.attenuation = event.attenuation;
                    cell.attenuation = Some(event.attenuation);
                }
                if let Action::Slide { pitch } = event.action
                    && !note.slide(pitch, lines, voice)
                {
                    let error = fault(
                        &event.span,
                        tr!(
                            "the player cannot slide so fast",
                            "le lecteur ne peut pas glisser aussi vite"
                        ),
                    );
                    return Err(error.hint(tr!(
                        "give it more time, or play it higher",
                        "laissez-lui plus de temps, ou jouez-le plus haut"
                    )));
                }
            }
        }
        Ok(())
    }
}

impl Sounding {
    /// Moves evenly in pitch. Returns whether it gets there.
    fn slide(&mut self, to: u8, lines: &mut [Line], voice: usize) -> bool {
        // The player's slide total counts halves of a period.
        let total_at = |pitch: f64| 2.0 * (period(pitch) - period(self.struck.into()));
        let (from, target) = (f64::from(self.pitch), f64::from(to));
        let (start, end) = (lines[0].ticks.start, lines[lines.len() - 1].ticks.end);
        let mut total = total_at(from);
        for line in lines {
            let done = f64::from(line.ticks.end - start) / f64::from(end - start);
            let ticks = line.ticks.len() as f64;
            let slide = ((total_at(from + (target - from) * done) - total) / ticks).round() as i8;
            line.cells[voice].slide = slide;
            total += f64::from(slide) * ticks;
        }
        self.pitch = to;
        total == total_at(target)
    }
}

/// Of the sound chip's tone, for a pitch in semitones from C0.
fn period(pitch: f64) -> f64 {
    const A4: f64 = 57.0;
    (62_500.0 / (440.0 * ((pitch - A4) / 12.0).exp2())).round()
}
