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
    /// The rarer words and all those of the prose, which stay on disc unless there is memory to spare.
    Lexicon,
}

impl Convenience {
    pub const ALL: [Self; 10] = [
        Self::History,
        Self::Senses,
        Self::Clauses,
        Self::Pronouns,
        Self::MoreWords,
        Self::GameCommands,
        Self::Travel,
        Self::ProseNouns,
        Self::Abbreviations,
        Self::Lexicon,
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
            Self::Lexicon => tr!("the lexicon of rarer words", "le lexique des mots rares"),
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

    pub fn without(self, convenience: Convenience) -> Self {
        Self(self.0 & !(1 << convenience as u8))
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
