//! Reads tunes and sounds, from their own files or from offsets in a shared one.

use super::Reader;
use super::arguments::{expected, without_comment};
use super::lines::Line;
use super::pictures::numbers_or_path;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::Asset;
use crate::script::assets;
use std::collections::BTreeMap;

const V02_LAST_SONG: u8 = 7;
/// The most that is read from an offset in the shared file. The script gives no length, but no song
/// is longer than a disc.
const LONGEST_SONG: u64 = 180 << 10;

impl Reader<'_> {
    pub fn music(&mut self) {
        self.game.tunes = self.songs("MUSIQUE");
        self.game.sounds = self.songs("SON");
    }

    /// Reads the tunes or the sounds. `family` is the word that their four directives share:
    /// `MUSIQUE` or `SON`.
    fn songs(&mut self, family: &str) -> BTreeMap<u8, Asset> {
        let lines: Vec<_> = self.script.all(&format!("{family}_JEU")).collect();
        let is_slice = |line: &&Line| numbers_or_path(&line.arguments[1]).is_some();
        let shared = self.shared_songs(family, lines.iter().copied().find(is_slice));
        let mut songs = BTreeMap::new();
        for line in lines {
            if line.id().is_some_and(|id: u8| id > V02_LAST_SONG) {
                let what = tr!(
                    "a number above {V02_LAST_SONG}",
                    "un numéro supérieur à {V02_LAST_SONG}"
                );
                self.report.extension(&line.arguments[0], &what);
            }
            let song = match numbers_or_path(&line.arguments[1]) {
                Some(numbers) => self.song_slice(line, &numbers, shared.as_ref()),
                None => self.own_file(&line.arguments[1]),
            };
            songs.extend(line.id().zip(song));
        }
        songs
    }

    /// The stretch of the shared file that holds the songs.
    fn shared_songs(&mut self, family: &str, needed_by: Option<&Line>) -> Option<Asset> {
        let container = self.container(family, needed_by);
        let size_at = self
            .only(&format!("TAILLE_{family}"))
            .map(|line| &line.arguments[0]);
        let size = match size_at {
            Some(span) => {
                Some(self.number(span, 0..=u64::from(u32::MAX), &tr!("a size", "une taille"))?)
            }
            None => None,
        };
        let (file, offset) = container?;
        self.reported(assets::slice(
            &file,
            offset,
            size,
            size_at.unwrap_or(&file.span),
        ))
    }

    fn song_slice(
        &mut self,
        line: &Line,
        numbers: &[Span],
        shared: Option<&Asset>,
    ) -> Option<Asset> {
        let [place] = numbers else {
            let fault = expected(
                &tr!("one offset", "un seul offset"),
                &without_comment(&line.arguments[1]),
            );
            return self.report.fail(fault.hint(self.script.usage(line)));
        };
        let (start, shared) = (self.offset(place)?, shared?);
        let size = shared.bytes.len() as u64;
        if start >= size {
            let name = shared.path.display();
            let message = tr!(
                "byte {start} is past the {size} bytes of songs in `{name}`",
                "l'octet {start} dépasse les {size} octets de morceaux de `{name}`"
            );
            return self
                .report
                .fail(Diagnostic::error("past-end-of-file", message).at(place));
        }
        self.reported(assets::slice(
            shared,
            start,
            Some(LONGEST_SONG.min(size - start)),
            place,
        ))
    }
}
