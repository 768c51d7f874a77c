//! Converts systems to a tracker's lines and positions. It tries several layouts, and keeps the
//! smallest song.

use super::Result;
use super::system::{Action, Event, System, TICKS_PER_SECOND};
use super::words::error_at;
use crate::diagnostic::{Diagnostic, tr};
use crate::media::music::score::{Cell, Instrument, Position, Score, Trigger};
use crate::media::music::sk10::CHANNELS;
use crate::media::music::{Song, write};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// The sizes of position to try. Short positions are repeated more often, and long ones need fewer
/// pointers.
const BARS_PER_POSITION: [u32; 4] = [1, 2, 4, 8];
/// A slide is cut into lines this short because its speed is a whole number that can only change
/// between lines.
const TICKS_PER_SLIDE_LINE: usize = 4;

pub fn smallest(
    systems: &[System],
    loop_system: usize,
    instruments: &[Instrument],
    path: &Path,
) -> Result<Song> {
    let finest = systems.iter().map(grid).fold(0, gcd);
    let mut songs = Vec::new();
    // With one grid for all the systems, they can share tracks. With a grid for each, the slow ones
    // need fewer empty lines.
    for shared_grid in [Some(finest), None] {
        let mut channels = <[Channel; CHANNELS]>::default();
        let mut system_lines = Vec::new();
        for (number, system) in systems.iter().enumerate() {
            let grid = shared_grid.unwrap_or_else(|| grid(system));
            system_lines.push(lines(system, grid, &mut channels, number == loop_system)?);
        }
        for bars in BARS_PER_POSITION {
            let cut = |(system, lines): (&System, &Vec<Line>)| {
                positions(lines, bars * system.timing.bar_ticks())
            };
            let positions: Vec<_> = systems.iter().zip(&system_lines).map(cut).collect();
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
    (songs.swap_remove(0)).map_err(|cause| Diagnostic::in_file("invalid-song", path, cause))
}

/// The longest line that suits a system: the greatest common divisor of its bar and of its events'
/// times.
fn grid(system: &System) -> u32 {
    let ends = system.voices.iter().flatten().map(|event| event.end);
    ends.fold(system.timing.bar, gcd)
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

struct Line {
    /// The ticks that the line covers, counted from the start of its system.
    ticks: Range<u32>,
    cells: [Cell; CHANNELS],
}

/// Cuts a system into lines of length `grid`, or shorter where needed, and fills in their cells.
fn lines(
    system: &System,
    grid: u32,
    channels: &mut [Channel; CHANNELS],
    starts_loop: bool,
) -> Result<Vec<Line>> {
    let ticks = |event: &Event| system.timing.tick(event.start)..system.timing.tick(event.end);
    let grid_times = (0..=system.length).step_by(grid as usize);
    let mut edges: BTreeSet<u32> = grid_times.map(|time| system.timing.tick(time)).collect();
    for event in system.voices.iter().flatten() {
        if let Action::Slide { .. } = event.action {
            edges.extend(ticks(event).step_by(TICKS_PER_SLIDE_LINE));
            // A last line of one tick lets the slide end exactly on its target note.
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
        // A voice that starts with a rest must cut any note that still sounds. At the loop point,
        // that may be the song's last note.
        if rests && (channel.note.take().is_some() || starts_loop) {
            lines[0].cells[voice].start = Some(Trigger::Cut);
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

/// Groups lines into positions of `ticks_each` ticks at most.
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

/// The state that the player will have for a channel at this point of the song.
#[derive(Default)]
struct Channel {
    note: Option<SoundingNote>,
    attenuation: u8,
}

struct SoundingNote {
    /// The pitch at which the note started.
    initial_pitch: u8,
    /// The pitch that slides have taken it to.
    pitch: u8,
}

impl Channel {
    fn play(&mut self, event: &Event, lines: &mut [Line], voice: usize) -> Result<()> {
        let cell = &mut lines[0].cells[voice];
        match (event.action, &mut self.note) {
            (Action::Note { pitch, instrument }, note) => {
                let instrument = Some(instrument);
                cell.start = Some(Trigger::Note { pitch, instrument });
                cell.attenuation = Some(event.attenuation);
                self.attenuation = event.attenuation;
                let initial_pitch = pitch;
                *note = Some(SoundingNote {
                    initial_pitch,
                    pitch,
                });
            }
            (Action::Rest, note @ Some(_)) => {
                cell.start = Some(Trigger::Cut);
                *note = None;
            }
            (Action::Rest | Action::Tie, None) => {}
            (Action::Slide { .. }, None) => {
                return Err(error_at(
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
                    let error = error_at(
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

impl SoundingNote {
    /// Sets each line's slide so that the pitch moves evenly to `to`. Returns false if the player
    /// cannot slide that fast.
    fn slide(&mut self, to: u8, lines: &mut [Line], voice: usize) -> bool {
        // The player adds up its slides in half units of the tone's period.
        let total_at = |pitch: f64| 2.0 * (period(pitch) - period(self.initial_pitch.into()));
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

/// The sound chip's tone period for a pitch in semitones above C0.
fn period(pitch: f64) -> f64 {
    const A4: f64 = 57.0;
    (62_500.0 / (440.0 * ((pitch - A4) / 12.0).exp2())).round()
}
