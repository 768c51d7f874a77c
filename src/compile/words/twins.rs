//! Objects whose names are typed the same, so that the parser offers them by number.

use super::meanings::Words;
use crate::compile::codes::{NOUN_IS_LOOKALIKE, NOUN_IS_TWIN};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::game::{Game, ObjectId, Phrase, Place, State, Trigger, Verb, VerbPhrase};
use std::collections::BTreeMap;

pub struct Twins<'a> {
    game: &'a Game,
    /// Each group holds two or more objects whose names are typed the same, in rising order.
    groups: Vec<Vec<ObjectId>>,
}

impl<'a> Twins<'a> {
    pub fn new(game: &'a Game, words: &Words) -> Self {
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (&id, object) in &game.objects {
            let (typed, _) = words.significant(&object.name.text);
            by_name.entry(typed).or_default().push(id);
        }
        by_name.retain(|typed, ids| !typed.is_empty() && ids.len() > 1);
        let groups = by_name.into_values().collect();
        Self { game, groups }
    }

    /// The size of the largest group.
    pub fn most(&self) -> usize {
        self.groups.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// What the dictionary adds to each word of an object.
    pub fn noun_bits(&self, id: ObjectId) -> u8 {
        match self.group(id) {
            [] => 0,
            group if self.lookalike(group).is_some() => NOUN_IS_TWIN | NOUN_IS_LOOKALIKE,
            _ => NOUN_IS_TWIN,
        }
    }

    /// An author who gives two objects the very same name knows it. One who tells them apart by an
    /// accent expects the player to do so too.
    pub fn warn(&self, diagnostics: &mut Diagnostics) {
        for (first, other) in self.groups.iter().filter_map(|it| self.lookalike(it)) {
            let message = tr!(
                "`{}` and `{}` are typed the same: the parser sees no accents or small words",
                "`{}` et `{}` se tapent de la même façon : le jeu ne voit ni les accents ni les petits mots",
                first.text,
                other.text
            );
            let hint = tr!(
                "add a word to one name. Otherwise, with both at hand, the game asks which by number",
                "ajoutez un mot à l'un des noms. Sinon, quand les deux sont là, le jeu fait choisir par un numéro"
            );
            let warning = Diagnostic::warning("names-typed-alike", message)
                .at(&other.span)
                .hint(hint);
            diagnostics.push(warning.related(&first.span, tr!("the other one", "voici l'autre")));
        }
    }

    /// The number under which the engine offers an object, if it has to ask which is meant.
    /// This follows `candidate_rank`, in `engine-z80/parser/phrases.asm`.
    pub fn number(&self, id: ObjectId, phrase: VerbPhrase, state: &State) -> Option<usize> {
        let verb = phrase.verb;
        let group = self.group(id);
        let rank = |id: ObjectId| {
            let names =
                |phrase: VerbPhrase| phrase.verb == verb && phrase.objects().any(|it| it == id);
            let is_in_a_rule = (self.game.rules_in(state.room))
                .any(|rule| matches!(rule.trigger, Trigger::Command(phrase) if names(phrase)));
            let place = match verb {
                Verb::Take => Place::Room(state.room),
                _ => Place::Carried,
            };
            let is_well_placed =
                (state.things.iter()).any(|it| (it.object, it.place) == (id, place));
            let is_sensible = phrase.first.is_some_and(|it| group.contains(&it))
                && is_where_wanted(self.game, state, verb, id) == Some(true);
            (
                is_sensible,
                (self.lookalike(group).is_none()).then_some((is_in_a_rule, is_well_placed)),
            )
        };
        let is_tied =
            |&&other: &&ObjectId| state.is_at_hand(self.game, other) && rank(other) == rank(id);
        let tied = Vec::from_iter(group.iter().filter(is_tied));
        let place = tied.iter().position(|&&it| it == id)?;
        (tied.len() > 1).then_some(place + 1)
    }

    fn group(&self, id: ObjectId) -> &[ObjectId] {
        let group = self.groups.iter().find(|group| group.contains(&id));
        group.map_or(&[], Vec::as_slice)
    }

    /// Two names of a group that differ by more than their case, if there are such.
    fn lookalike(&self, group: &[ObjectId]) -> Option<(&'a Phrase, &'a Phrase)> {
        let mut names = group.iter().map(|id| &self.game.objects[id].name);
        let first = names.next()?;
        let other = names.find(|it| it.text.to_lowercase() != first.text.to_lowercase())?;
        Some((first, other))
    }
}

/// Whether an object is where a verb wants its first one, or `None` if the verb does not mind.
/// This follows `verb_wanted_place`, in `engine-z80/parser/phrases.asm`.
pub fn is_where_wanted(game: &Game, state: &State, verb: Verb, object: ObjectId) -> Option<bool> {
    let wants_held = match verb {
        Verb::Take => false,
        Verb::Drop | Verb::Give => true,
        Verb::PutIn | Verb::PutOn | Verb::Wear | Verb::Show | Verb::Throw
            if game.world.is_some() =>
        {
            true
        }
        _ => return None,
    };
    let mut things = (state.things_at_hand(game)).filter(|&it| state.things[it].object == object);
    Some(things.any(|it| state.is_held(game, it) == wants_held))
}
