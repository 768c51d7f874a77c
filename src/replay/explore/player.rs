//! Chooses actions that are likely to matter.

use super::differential::DifferentialRun;
use super::{Action, Intent};
use crate::compile::MetaCommand;
use crate::game::{self, Command, Game, ObjectId, Pattern, State, Trigger, Verb, VerbPhrase};
use fastrand::Rng;

/// The save slots in use. There are few, so that a load often finds a saved game.
const SLOTS: [u8; 3] = [1, 2, 9];

pub struct Player {
    rng: Rng,
}

impl Player {
    pub fn new(rng: Rng) -> Self {
        Self { rng }
    }

    pub fn choose(&mut self, game_run: &DifferentialRun) -> Action {
        let (game, state) = (game_run.game(), &game_run.interpreter.state);
        let slot = SLOTS[self.rng.usize(..SLOTS.len())];
        let intent = match (state.outcome, self.rng.u8(..200)) {
            (Some(_), 0..140) | (None, 0..10) => Intent::MetaCommand(MetaCommand::Undo),
            (Some(_), 140..160) | (None, 10..12) => Intent::MetaCommand(MetaCommand::Load(slot)),
            (Some(_), 160..170) | (None, 12) => Intent::MetaCommand(MetaCommand::Restart),
            (Some(_), 170..180) | (None, 13..15) => Intent::Nonsense,
            (Some(_), _) => Intent::MetaCommand(MetaCommand::Yes),
            (_, 15..17) => Intent::MetaCommand(MetaCommand::Save(slot)),
            (_, 17) => Intent::MetaCommand(MetaCommand::Help),
            (_, 18..20) => Intent::Query,
            (_, 20..26) => Intent::MetaCommand(MetaCommand::Again),
            (_, 26..150) if game_run.asked.is_some() => Intent::Answer(self.object(game, state)),
            (_, 26..38) => self.zone(game, state),
            (_, 38..160) if game.has_interactions() => self.interaction(game_run),
            (_, 38..130) if game.world.is_some() => Intent::Type(self.action(game, state)),
            (_, 170..) => Intent::Compound([(); 2].map(|()| self.command(game, state))),
            _ => Intent::Type(self.command(game, state)),
        };
        let wording = Some(self.rng.u64(..));
        Action { intent, wording }
    }

    /// Chooses a button, a sentence that a rule in this room waits for, or a wait.
    fn interaction(&mut self, game_run: &DifferentialRun) -> Intent {
        let (game, mut play) = (game_run.game(), game_run.interpreter.clone());
        let rules = game.rules_in(play.state.room);
        let sentences = Vec::from_iter(rules.filter_map(|rule| match rule.trigger {
            Trigger::Sentence(id) => Some((id, &game.sentences[id])),
            _ => None,
        }));
        let (button, sentence) = (self.rng.choice(play.buttons()), self.rng.choice(sentences));
        match (self.rng.u8(..10), button, sentence) {
            (0, ..) => Intent::Idle(self.rng.u8(1..=6)),
            (..6, Some(offer), _) => Intent::Type(Command::Press(offer.button)),
            (_, _, Some((id, sentence))) => {
                let rank = self.rng.usize(..sentence.spellings.len().min(256));
                let (spelling, number) = (
                    &sentence.spellings[rank],
                    self.rng.i32(-20..200).pow(self.rng.u32(1..4)),
                );
                match self.rng.u8(..6) {
                    0 if !spelling.is_empty() => {
                        Intent::Improvise(id, format!("{spelling} {number}"))
                    }
                    1 if sentence.takes_any => Intent::Improvise(id, number.to_string()),
                    2 if sentence.takes_any => Intent::Improvise(id, self.words()),
                    _ => Intent::Type(Command::Say(id, rank as u8)),
                }
            }
            _ => Intent::Type(self.command(game, &play.state)),
        }
    }

    fn words(&mut self) -> String {
        let signs = (0..self.rng.usize(..40)).filter_map(|_| self.rng.choice(b"aeilsAEL019  '-!"));
        format!(
            "q{}",
            String::from_iter(signs.map(|&sign| char::from(sign))).trim_end()
        )
    }

    fn zone(&mut self, game: &Game, state: &State) -> Intent {
        let view = state.rooms[&state.room].view;
        match view.and_then(|view| self.rng.choice(&game.views[&view].zones)) {
            Some(zone) => Intent::Point(zone.command),
            None => Intent::Type(self.command(game, state)),
        }
    }

    /// Chooses an object, usually one at hand.
    fn object(&mut self, game: &Game, state: &State) -> ObjectId {
        let at_hand = self.rng.choice(Vec::from_iter(state.objects_at_hand(game)));
        let any = self.rng.choice(game.objects.keys().copied());
        (at_hand.filter(|_| self.rng.u8(..8) > 0).or(any)).unwrap_or_default()
    }

    /// Chooses a command that a rule in this room waits for, usually one whose objects are at hand.
    fn awaited_command(&mut self, game: &Game, state: &State) -> Option<VerbPhrase> {
        let rules = game.rules_in(state.room);
        let mut phrases = Vec::from_iter(rules.filter_map(|rule| match rule.trigger {
            Trigger::Command(phrase) => Some(phrase),
            _ => None,
        }));
        if self.rng.u8(..5) > 0 {
            phrases.retain(|phrase| phrase.objects().all(|it| state.is_at_hand(game, it)));
        }
        self.rng.choice(phrases)
    }

    /// Chooses a command that matches the pattern of a rule in this room, be it the author's or that
    /// of a standard action, and usually one whose objects are at hand.
    fn action(&mut self, game: &Game, state: &State) -> Command {
        let rules = game.rules_in(state.room);
        let mut patterns = Vec::from_iter(rules.filter_map(|rule| rule.trigger.pattern()));
        if self.rng.u8(..8) > 0 {
            patterns.retain(|it| {
                (it.first.iter().chain(&it.second)).all(|&it| state.is_at_hand(game, it))
            });
        }
        let (
            Some(Pattern {
                action,
                first,
                second,
            }),
            false,
        ) = (self.rng.choice(patterns), game.objects.is_empty())
        else {
            return self.command(game, state);
        };
        let first = first.unwrap_or_else(|| self.object(game, state));
        let verb = match action {
            game::Action::Verb(verb) => verb,
            game::Action::Any => Verb::ADDED[self.rng.usize(..Verb::ADDED.len())].0,
            game::Action::Go(Some(way)) => return Command::Go(way),
            game::Action::Go(None) => return self.command(game, state),
            game::Action::Look => return Command::Look,
            game::Action::Inventory => return Command::Inventory,
            game::Action::Wait => return Command::Wait,
            game::Action::Ask(topic) => {
                return Command::Ask(first, topic.filter(|_| self.rng.u8(..6) > 0));
            }
            game::Action::Answer(topic) => {
                return Command::Answer(topic.filter(|_| self.rng.u8(..6) > 0));
            }
        };
        let wants_two = matches!(verb, Verb::PutIn | Verb::PutOn | Verb::Show);
        let has_two = self.rng.u8(..8) < if wants_two { 7 } else { 2 };
        let key = game
            .traits(first)
            .and_then(|it| it.key)
            .filter(|_| self.rng.bool());
        let second =
            second.or_else(|| has_two.then(|| key.unwrap_or_else(|| self.object(game, state))));
        let first =
            Some(first).filter(|_| verb.needs_object() || second.is_some() || self.rng.bool());
        Command::Do(VerbPhrase {
            verb,
            first,
            second,
        })
    }

    fn command(&mut self, game: &Game, state: &State) -> Command {
        let first = (!game.objects.is_empty()).then(|| self.object(game, state));
        let on_object = |verb, second| {
            Command::Do(VerbPhrase {
                verb,
                first,
                second,
            })
        };
        let exits = state.rooms[&state.room].exits;
        let open = game
            .directions()
            .iter()
            .copied()
            .filter(|&way| exits[way].is_some());
        let open = self.rng.choice(Vec::from_iter(open));
        match (self.rng.u8(..25), self.awaited_command(game, state), open) {
            (0..=8, Some(phrase), _) => Command::Do(phrase),
            (9..=10, Some(phrase), _) => Command::Do(VerbPhrase {
                second: None,
                ..phrase
            }),
            (11, ..) => on_object(Verb::Take, None),
            (12, ..) => on_object(Verb::Drop, None),
            (13, ..) => [Command::Look, Command::Inventory, Command::Wait][self.rng.usize(..3)],
            (14..=15, ..) => {
                let second = first.and(self.rng.bool().then(|| self.object(game, state)));
                let (verb, _) = Verb::STANDARD[self.rng.usize(..Verb::STANDARD.len())];
                on_object(verb, second)
            }
            (16, ..) => Command::TakeAll,
            (17, ..) => on_object(Verb::Examine, None),
            (..23, _, Some(way)) => Command::Go(way),
            _ => Command::Go(game.directions()[self.rng.usize(..game.directions().len())]),
        }
    }
}
