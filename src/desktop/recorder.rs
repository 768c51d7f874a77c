//! The film and the sound that are being recorded.

use crate::cpc::{FRAME_MICROS, Frame, SAMPLE_RATE};
use crate::diagnostic::Diagnostic;
use crate::host::capture::{self, Film, Monitor};
use crate::session::SECOND;

/// A recording is in memory until it ends, which it does by itself after this.
const MOST_SECONDS: u64 = 600;

/// What to tell the user.
type Told = Result<String, Diagnostic>;

#[derive(Default)]
pub struct Recorder {
    pub film: Option<Film>,
    pub sound: Option<Vec<[i16; 2]>>,
}

impl Recorder {
    pub fn toggle_film(&mut self, monitor: Monitor) -> Option<Told> {
        let ended = self.end_film();
        self.film = ended.is_none().then(|| Film::start(monitor));
        ended
    }

    pub fn toggle_sound(&mut self) -> Option<Told> {
        let ended = self.end_sound();
        self.sound = ended.is_none().then(Vec::new);
        ended
    }

    pub fn add(&mut self, frame: &Frame, samples: &[[i16; 2]]) -> Vec<Told> {
        let mut told = Vec::new();
        if let Some(film) = &mut self.film {
            film.add(frame);
            if film.frames() * FRAME_MICROS >= MOST_SECONDS * SECOND {
                told.extend(self.end_film());
            }
        }
        if let Some(sound) = &mut self.sound {
            sound.extend(samples);
            if sound.len() as u64 >= MOST_SECONDS * u64::from(SAMPLE_RATE) {
                told.extend(self.end_sound());
            }
        }
        told
    }

    pub fn end(&mut self) -> Vec<Told> {
        self.end_film()
            .into_iter()
            .chain(self.end_sound())
            .collect()
    }

    fn end_film(&mut self) -> Option<Told> {
        Some(match self.film.take()? {
            film if film.frames() == 0 => Ok("nothing was recorded".into()),
            film => capture::keep("gif", &film.finish()),
        })
    }

    fn end_sound(&mut self) -> Option<Told> {
        Some(capture::keep("wav", &capture::wav(&self.sound.take()?)))
    }
}
