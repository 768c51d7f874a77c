//! Encodes a score as an `SK10` song. Tracks that differ only by a transposition are stored once.

use super::score::{Cell, Instrument, Position, Score, Trigger, index_or_append};
use super::sk10::*;
use super::{Song, validate};
use crate::diagnostic::tr;
use crate::media::FormatError;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The most positions or lines that a seven-bit count covers.
const MAX_RUN: usize = 128;

pub fn song(score: &Score) -> Result<Song, FormatError> {
    let mut tracks = Tracks::default();
    let entries: Vec<_> = (score.positions.iter())
        .map(|position| tracks.entry(position))
        .collect();
    // The lists are run-length encoded, and a run cannot cross the loop point.
    let (opening, looped) = entries.split_at(score.loop_position);

    let mut out = Output::default();
    out.bytes.extend(MAGIC);
    out.bytes.extend([0, 0, 1]);
    out.bytes.extend(score.rate.to_le_bytes());
    let lists = [transpositions, heights, track_list, special_list];
    (1..lists.len()).for_each(|list| out.pointer(Label::List(list)));
    out.pointer(Label::InstrumentTable);
    (0..lists.len()).for_each(|list| out.pointer(Label::Loop(list)));
    out.bytes.push(score.speed - 1);
    for (number, list) in lists.into_iter().enumerate() {
        out.label(Label::List(number));
        list(&mut out, opening);
        out.label(Label::Loop(number));
        list(&mut out, looped);
    }
    instruments(&mut out, &score.instruments);
    for (number, bytes) in tracks.stored.iter().enumerate() {
        out.label(Label::Track(number));
        out.bytes.extend(bytes);
    }
    validate::song(&out.finish()?, 0)
}

/// A position, with its tracks replaced by their indices in [`Tracks`].
struct Entry {
    height: usize,
    transpositions: [i8; CHANNELS],
    tracks: [usize; CHANNELS],
    special: usize,
}

fn transpositions(out: &mut Output, entries: &[Entry]) {
    let mut before: Option<[i8; CHANNELS]> = None;
    for same in entries.chunk_by(|a, b| a.transpositions == b.transpositions) {
        let now = same[0].transpositions;
        let changed = |channel: usize| before.is_none_or(|before| before[channel] != now[channel]);
        let flags = u8::from(changed(1)) << 7 | u8::from(changed(2)) << 6;
        out.bytes.push(flags | (now[0] as u8 & 31) << 1);
        let given = (1..CHANNELS).filter(|&channel| changed(channel));
        out.bytes.extend(given.map(|channel| now[channel] as u8));
        let repeats = same[1..].chunks(MAX_RUN);
        out.bytes
            .extend(repeats.map(|run| encode_count(run.len()) | 1));
        before = Some(now);
    }
}

fn heights(out: &mut Output, entries: &[Entry]) {
    let same = entries.chunk_by(|a, b| a.height == b.height);
    for run in same.flat_map(|same| same.chunks(256)) {
        let height = encode_count(run[0].height);
        match run.len() {
            1 => out.bytes.push(height),
            length => out.bytes.extend([height | 1, (length - 1) as u8]),
        }
    }
}

fn track_list(out: &mut Output, entries: &[Entry]) {
    for track in entries.iter().flat_map(|entry| entry.tracks) {
        out.pointer(Label::Track(track));
    }
}

fn special_list(out: &mut Output, entries: &[Entry]) {
    let same = entries.chunk_by(|a, b| a.special == b.special);
    for run in same.flat_map(|same| same.chunks(MAX_RUN)) {
        out.bytes.push(encode_count(run.len()));
        out.pointer(Label::Track(run[0].special));
    }
}

fn instruments(out: &mut Output, instruments: &[Instrument]) {
    let silence = Instrument {
        extra_ticks_per_row: u8::MAX,
        restarts_envelope: false,
        rows: vec![vec![0]],
        loop_row: Some(0),
    };
    out.label(Label::InstrumentTable);
    (0..=instruments.len()).for_each(|number| out.pointer(Label::Instrument(number)));
    for (number, instrument) in std::iter::once(&silence).chain(instruments).enumerate() {
        let (on_loop, kind) = match instrument.loop_row {
            Some(row) => (Label::Row(number, row), INSTRUMENT_LOOPS),
            None => (Label::Row(0, 0), INSTRUMENT_ENDS),
        };
        let end = Label::Row(number, instrument.rows.len());
        out.label(Label::Instrument(number));
        out.pointer(on_loop);
        out.pointer(end);
        let restart = instrument.restarts_envelope.into();
        out.bytes
            .extend([instrument.extra_ticks_per_row, kind, restart]);
        for (row, bytes) in instrument.rows.iter().enumerate() {
            out.label(Label::Row(number, row));
            out.bytes.extend(bytes);
        }
        out.label(end);
    }
}

/// Encodes a count from 1 to [`MAX_RUN`], minus one, in the upper seven bits of a byte.
fn encode_count(count: usize) -> u8 {
    ((count - 1) << 1) as u8
}

/// The distinct tracks and special tracks.
#[derive(Default)]
struct Tracks {
    stored: Vec<Vec<u8>>,
    numbers: HashMap<Vec<u8>, usize>,
    /// The distinct first notes of the stored tracks, which suggest the transpositions to try.
    first_notes: Vec<u8>,
}

impl Tracks {
    fn entry(&mut self, position: &Position) -> Entry {
        // Channel A's transposition has five bits.
        let allowed = |channel| if channel == 0 { -16..=15 } else { -128..=127 };
        let placed: [_; CHANNELS] = std::array::from_fn(|channel| {
            self.find_or_store(&position.tracks[channel], allowed(channel))
        });
        Entry {
            height: position.speeds.len(),
            tracks: placed.map(|(track, _)| track),
            transpositions: placed.map(|(_, transposition)| transposition),
            special: self.store(special_track(&position.speeds)),
        }
    }

    fn store(&mut self, bytes: Vec<u8>) -> usize {
        *self.numbers.entry(bytes).or_insert_with_key(|bytes| {
            self.stored.push(bytes.clone());
            self.stored.len() - 1
        })
    }

    /// Finds or stores a track that plays these cells when transposed by an amount in `allowed`.
    /// Returns its index and that amount.
    fn find_or_store(&mut self, cells: &[Cell], allowed: RangeInclusive<i8>) -> (usize, i8) {
        let pitches: Vec<u8> = (cells.iter())
            .filter_map(|cell| match cell.start {
                Some(Trigger::Note { pitch, .. }) => Some(pitch),
                _ => None,
            })
            .collect();
        let Some(&first) = pitches.first() else {
            return (self.store(track(cells, 0)), 0);
        };
        let fits = |amount: &i8| {
            let stored = |pitch: &u8| pitch.wrapping_sub(*amount as u8);
            allowed.contains(amount) && pitches.iter().all(|pitch| stored(pitch) < NOTES)
        };
        let known = (self.first_notes.iter())
            .map(|&note| first.wrapping_sub(note) as i8)
            .filter(fits)
            .find(|&amount| self.numbers.contains_key(&track(cells, amount)));
        let amount = known
            .or_else(|| std::iter::once(0).chain(allowed.clone()).find(fits))
            .unwrap_or_default();
        index_or_append(&mut self.first_notes, first.wrapping_sub(amount as u8));
        (self.store(track(cells, amount)), amount)
    }
}

fn special_track(speeds: &[Option<u8>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut lines = 0;
    for run in speeds.chunk_by(|a, b| a.is_none() && b.is_none()) {
        lines += run.len();
        bytes.push(match run[0] {
            Some(speed) => (speed - 1) << 2,
            // The last wait always has the maximum length, so that positions of any height can
            // share the track.
            None if lines == speeds.len() => encode_count(MAX_RUN) | 1,
            None => encode_count(run.len()) | 1,
        });
    }
    bytes
}

fn track(cells: &[Cell], transposition: i8) -> Vec<u8> {
    let empty = |cell: &Cell| *cell == Cell::default();
    let mut writer = TrackWriter::default();
    let mut lines = 0;
    for run in cells.chunk_by(|a, b| empty(a) && empty(b)) {
        lines += run.len();
        let more = (run.len() - 1) as u8;
        if !empty(&run[0]) {
            writer.cell(run[0], transposition);
        } else if lines == cells.len() {
            writer.item(ITEM_WAIT_TO_END, &[]);
        } else if more <= 127 - ITEM_SHORT_WAIT {
            writer.item(ITEM_SHORT_WAIT + more, &[]);
        } else {
            writer.item(ITEM_LONG_WAIT, &[more]);
        }
    }
    writer.bytes
}

/// Encodes a track. It remembers the instrument and the attenuation last written, so as not to
/// repeat them.
#[derive(Default)]
struct TrackWriter {
    bytes: Vec<u8>,
    instrument: Option<u8>,
    attenuation: Option<u8>,
}

impl TrackWriter {
    fn cell(&mut self, cell: Cell, transposition: i8) {
        let attenuation = cell
            .attenuation
            .filter(|_| cell.attenuation != self.attenuation);
        self.attenuation = cell.attenuation.or(self.attenuation);
        let slide = (cell.slide != 0).then_some(cell.slide as u8);
        match (cell.start, attenuation, slide) {
            (Some(Trigger::Note { pitch, instrument }), ..) => {
                let note = pitch.wrapping_sub(transposition as u8).min(NOTES - 1);
                let instrument = instrument.filter(|_| instrument != self.instrument);
                self.instrument = instrument.or(self.instrument);
                let flags = attenuation.map_or(0, |amount| amount << 1 | 1 << NOTE_ATTENUATION_BIT)
                    | u8::from(instrument.is_some()) << NOTE_INSTRUMENT_BIT
                    | u8::from(slide.is_some()) << NOTE_SLIDE_BIT;
                if flags == 0 {
                    self.bytes.push(note << 1 | 1);
                } else {
                    self.item(note, &[flags]);
                    self.bytes.extend(instrument.into_iter().chain(slide));
                }
            }
            (Some(Trigger::Cut), ..) => {
                self.instrument = Some(0);
                self.item(ITEM_CUT, &[]);
            }
            (None, Some(amount), Some(slide)) => {
                self.item(ITEM_ATTENUATION_SLIDE, &[amount, slide])
            }
            (None, Some(amount), None) => self.item(ITEM_ATTENUATION, &[amount]),
            (None, None, Some(slide)) => self.item(ITEM_SLIDE, &[slide]),
            (None, None, None) => self.item(ITEM_SHORT_WAIT, &[]),
        }
    }

    fn item(&mut self, code: u8, arguments: &[u8]) {
        self.bytes.push(code << 1);
        self.bytes.extend(arguments);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    List(usize),
    Loop(usize),
    InstrumentTable,
    Instrument(usize),
    Row(usize, usize),
    Track(usize),
}

/// A song being written for address 0. Its pointers are filled in once all the labels are known.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    labels: HashMap<Label, usize>,
    pointers: Vec<(usize, Label)>,
}

impl Output {
    fn label(&mut self, label: Label) {
        self.labels.insert(label, self.bytes.len());
    }

    fn pointer(&mut self, label: Label) {
        self.pointers.push((self.bytes.len(), label));
        self.bytes.extend([0, 0]);
    }

    fn finish(mut self) -> Result<Vec<u8>, FormatError> {
        if self.bytes.len() > usize::from(u16::MAX) {
            return Err(FormatError::new(tr!(
                "the song compiles to more than 64 KB",
                "une fois compilé, le morceau dépasse 64 Ko"
            )));
        }
        for (at, label) in self.pointers {
            let address = self.labels[&label] as u16;
            self.bytes[at..at + 2].copy_from_slice(&address.to_le_bytes());
        }
        Ok(self.bytes)
    }
}
