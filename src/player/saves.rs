//! What the page keeps between visits: the discs that were written to, and a game's state. The page
//! also keeps the names of each version's state, so that both outlive a new version of the game.

use super::{Event, Player};
use crate::compile::protocol;
use crate::compile::saves::{self, Header, SavedGame};
use crate::media::dsk::Disc;
use crate::session::{Carrier, SaveOrigins, Slot, StateNames, Translation};
use std::sync::Arc;

impl Player {
    /// A disc that has been written to since the page last had it, if there is one.
    pub fn take_changed_disc(&mut self) -> Option<(Slot, Vec<u8>)> {
        self.known_discs.iter_mut().find_map(|(slot, known)| {
            let now = self.session.disc(*slot).filter(|&now| now != known)?;
            *known = now.clone();
            Some((*slot, now.to_bytes()))
        })
    }

    /// Replaces one of the discs by one that the page has kept.
    pub fn put_disc(&mut self, slot: Slot, mut disc: Disc) {
        if slot == Slot::Saves && self.target.is_some() {
            saves::rename(&mut disc, &self.saves_name);
        }
        self.session.put_disc(slot, disc.clone());
        self.known_discs.retain(|(known, _)| *known != slot);
        self.known_discs.push((slot, disc));
    }

    /// Whether a disc holds a saved game that this version can load. Without a script, any will do.
    pub fn is_own_save_disc(&self, disc: &Disc, origins: &SaveOrigins) -> bool {
        let stamp = self.target.as_ref().map(|it| it.names.stamp());
        SavedGame::all(disc).any(|saved| stamp.is_none_or(|it| saved.has_stamp(it)))
            || !self.translations(disc, origins).is_empty()
    }

    /// The headers of the saved games that this version has written.
    pub fn own_saves(&self) -> Vec<Header> {
        let saved = self
            .session
            .disc(Slot::Saves)
            .into_iter()
            .flat_map(SavedGame::all);
        let is_own =
            |it: &SavedGame| (self.target.iter()).any(|own| it.has_stamp(own.names.stamp()));
        saved.filter(is_own).map(|it| it.header).collect()
    }

    /// Lets the game load what its other versions have saved.
    pub fn translate_saves(&mut self, origins: &SaveOrigins) {
        if let Some(disc) = self.session.disc(Slot::Saves) {
            self.set_hooks(self.translations(disc, origins).into());
        }
    }

    /// The save disc for a real CPC, where nothing translates: each game is as this version saves it.
    pub fn exported_saves(&self, origins: &SaveOrigins) -> Option<Vec<u8>> {
        let mut disc = self.session.disc(Slot::Saves)?.clone();
        for Translation { header, bytes, .. } in self.translations(&disc, origins) {
            saves::replace(&mut disc, &header, &bytes);
        }
        Some(disc.to_bytes())
    }

    fn translations(&self, disc: &Disc, origins: &SaveOrigins) -> Vec<Translation> {
        let target = self.target.as_ref();
        target.map_or_else(Vec::new, |it| origins.translations_to(it, disc))
    }

    pub(super) fn set_hooks(&mut self, translations: Arc<[Translation]>) {
        self.session.set_hooks(false, translations);
        let others = [protocol::POINTER_FIRES, protocol::SAVE_ADOPTED];
        for name in protocol::INPUT_GIVEN.into_iter().chain(others) {
            self.session.watch_symbol(name);
        }
    }

    /// Makes a game that has just booted go on from the state of another version, which `names`
    /// describes. None if that cannot be done.
    pub fn carry(&mut self, names: &StateNames, state: &[u8]) -> Option<()> {
        let target = self.target.as_ref()?;
        let carried = Carrier::to_target(names, target.clone()).carry(&names.read(state)?);
        let state = target.layout.encode(&carried.state);
        self.session.adopt_state(&state, carried.is_displaced)?;
        self.dialogue = Some(Default::default());
        let lost = carried.lost.len();
        self.events.extend((lost > 0).then_some(Event::Lost(lost)));
        Some(())
    }
}
