//! Chooses the sounds that are stored with the rooms that play them, rather than kept in memory.

use super::song;
use crate::compile::Context;
use crate::game::{Game, Room, footprints};
use crate::media::music::Song;
use std::collections::{BTreeMap, BTreeSet};

/// The size of `local_sound_fetch`, in `engine-z80/world/local_texts.asm`, with some to spare.
const CODE_BYTES: usize = 64;

/// The songs of those sounds, by number.
#[derive(Default)]
pub struct LocalSounds(pub BTreeMap<u8, Song>);

impl LocalSounds {
    /// Takes every sound that only the rooms' own rules play, if that saves memory.
    pub fn new(game: &Game, context: &Context) -> Self {
        // An author's Z80 code may play any sound, anywhere.
        if game.world.is_none() || !game.natives().is_empty() {
            return Self::default();
        }
        let shared = BTreeSet::from_iter(footprints(&game.everywhere).filter_map(|it| it.sound));
        let own = game.sounds.iter().filter(|it| !shared.contains(it.0));
        let songs = own.filter_map(|(&number, asset)| Some((number, song(asset, context).ok()?)));
        let local = Self(songs.collect());
        let room_bytes = |room| local.of(room).map(|(_, song)| song.len()).sum::<usize>();
        let most_in_a_room = game.rooms.values().map(room_bytes).max().unwrap_or(0);
        let saved: usize = local.0.values().map(Song::len).sum();
        match saved > most_in_a_room + local.buffer_bytes() + CODE_BYTES {
            true => local,
            false => Self::default(),
        }
    }

    /// The sounds that a room holds.
    pub fn of(&self, room: &Room) -> impl Iterator<Item = (u8, &Song)> {
        let played = BTreeSet::from_iter(footprints(&room.rules).filter_map(|it| it.sound));
        (played.into_iter()).filter_map(|number| Some((number, self.0.get(&number)?)))
    }

    pub fn buffer_bytes(&self) -> usize {
        self.0.values().map(Song::len).max().unwrap_or(0)
    }
}
