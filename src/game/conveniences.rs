//! The parts of the parser that a game does without when it is short of memory.

use super::{Game, Variable};
use crate::diagnostic::{Message, tr};

/// Each builds on those before it, so a game gives up the last first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convenience {
    History,
    /// Prepositions that matter, conversation and typed labels. A game with a world always has them.
    Senses,
    /// Lines that are rewritten as plain commands.
    Clauses,
    Pronouns,
    MoreWords,
    GameCommands,
    Travel,
    /// The nouns of the descriptions of rooms and objects.
    ProseNouns,
    Abbreviations,
    RareWords,
    /// The nouns of every other text.
    OtherNouns,
    RarestWords,
    ProseWords,
}

impl Convenience {
    pub const ALL: [Self; 13] = [
        Self::History,
        Self::Senses,
        Self::Clauses,
        Self::Pronouns,
        Self::MoreWords,
        Self::GameCommands,
        Self::Travel,
        Self::ProseNouns,
        Self::Abbreviations,
        Self::RareWords,
        Self::OtherNouns,
        Self::RarestWords,
        Self::ProseWords,
    ];

    pub fn name(self) -> Message {
        match self {
            Self::History => tr!("the history of commands", "l'historique des commandes"),
            Self::Senses => tr!(
                "prepositions, conversation in any order, and typed labels",
                "les prépositions, la conversation dans tous les ordres, et les libellés tapés"
            ),
            Self::Clauses => tr!(
                "several commands on a line, lists, ALL and OOPS",
                "plusieurs commandes par ligne, les listes, TOUT et OUPS"
            ),
            Self::Pronouns => tr!("pronouns", "les pronoms"),
            Self::MoreWords => tr!(
                "further verbs and synonyms",
                "les verbes et synonymes supplémentaires"
            ),
            Self::GameCommands => tr!(
                "EXITS, QUIT and TRANSCRIPT",
                "SORTIES, QUITTER et TRANSCRIPTION"
            ),
            Self::ProseNouns => tr!("the nouns of the descriptions", "les noms des descriptions"),
            Self::Travel => tr!(
                "BACK, GO TO, IN and OUT",
                "RETOUR, ALLER À, ENTRER et SORTIR"
            ),
            Self::Abbreviations => tr!("abbreviations", "les abréviations"),
            Self::OtherNouns => tr!("the nouns of the other texts", "les noms des autres textes"),
            Self::RareWords => tr!("the rarer synonyms", "les synonymes rares"),
            Self::RarestWords => tr!("the rarest synonyms", "les synonymes les plus rares"),
            Self::ProseWords => tr!("the other words of the prose", "les autres mots des textes"),
        }
    }

    fn is_of_use(self, game: &Game) -> bool {
        match self {
            Self::Travel => (game.rooms.values()).any(|room| room.exits.values().next().is_some()),
            _ => true,
        }
    }
}

/// A set of [`Convenience`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conveniences(u16);

impl Conveniences {
    pub fn has(self, convenience: Convenience) -> bool {
        self.0 >> convenience as u8 & 1 == 1
    }

    /// Those that the game could use, and that are not in this set.
    pub fn lacking(self, game: &Game) -> impl Iterator<Item = Convenience> {
        (Convenience::ALL.into_iter()).filter(move |it| !self.has(*it) && it.is_of_use(game))
    }
}

impl Game {
    /// The variable that the command SCORE gives, in a game that keeps its score without `#POINTS`.
    pub fn own_score(&self) -> Option<Variable> {
        let has_points = self.world.as_ref().is_some_and(|it| it.score.is_some());
        let named = ["score", "points"]
            .into_iter()
            .find_map(|it| self.variable_named(it));
        named.filter(|it| !has_points && matches!(it, Variable::Named(_)))
    }

    pub fn conveniences(&self) -> Conveniences {
        let is_kept = |&it: &Convenience| {
            let is_needed = it == Convenience::Senses && self.world.is_some();
            is_needed || (it as usize) < self.settings.convenience_count && it.is_of_use(self)
        };
        let kept = Convenience::ALL.into_iter().filter(is_kept);
        Conveniences(kept.map(|it| 1 << it as u8).sum())
    }
}
