//! The patterns by which the rules of a [`super::World`] wait for the player's actions.

use super::{Command, Direction, Game, ObjectId, TopicId, Verb, VerbPhrase};
use crate::text::folded;

/// The stages of an action, in order. `#COMMANDE` rules come between `Instead` and `Standard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The library refuses an action whose object is not where it must be. It runs as `Instead` does.
    Check,
    /// Each rule fires in turn, until one does not run [`super::Effect::Continue`].
    Instead,
    /// Only the first rule fires. The action has succeeded if it runs `Continue`.
    Standard,
    /// Every rule fires, once the action has succeeded.
    After,
}

/// A set of commands. An object that is `None` matches any object, or none.
///
/// Object 0 and topic 0, which no game has, match only a command that has none. The solver uses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub action: Action,
    pub first: Option<ObjectId>,
    pub second: Option<ObjectId>,
}

/// What a pattern asks of a command, besides its objects. `None` matches any direction or topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Any,
    Verb(Verb),
    Go(Option<Direction>),
    Look,
    Inventory,
    Wait,
    Ask(Option<TopicId>),
    Answer(Option<TopicId>),
}

impl From<Action> for Pattern {
    fn from(action: Action) -> Self {
        let (first, second) = (None, None);
        Self {
            action,
            first,
            second,
        }
    }
}

impl Pattern {
    pub fn matches(self, command: Command) -> bool {
        fn admits<T: PartialEq + Default>(wanted: Option<T>, given: Option<T>) -> bool {
            wanted.is_none_or(|wanted| wanted == given.unwrap_or_default())
        }
        let is_action = match (self.action, command) {
            (_, Command::TakeAll | Command::Jump(_)) => false,
            (Action::Verb(verb), _) => command.phrase().is_some_and(|it| it.verb == verb),
            (Action::Go(way), _) => {
                command.way().is_some() && way.is_none_or(|_| way == command.way())
            }
            (Action::Ask(wanted), Command::Ask(_, topic))
            | (Action::Answer(wanted), Command::Answer(topic)) => admits(wanted, topic),
            (Action::Any, _)
            | (Action::Look, Command::Look)
            | (Action::Inventory, Command::Inventory)
            | (Action::Wait, Command::Wait) => true,
            _ => false,
        };
        let [first, second] = command.objects();
        is_action && admits(self.first, first) && admits(self.second, second)
    }
}

impl Game {
    /// An action as a script spells it in French, or by the author's first word for it. Stored files
    /// hold these names, so they can never change.
    pub fn action_name(&self, action: Action) -> String {
        let topic = |id: Option<TopicId>| {
            let words = id
                .zip(self.world.as_ref())
                .map(|(id, world)| world.topic(id));
            words.map_or("*".into(), |words| folded(&words[0].text))
        };
        match action {
            Action::Any => "*".into(),
            Action::Verb(verb) => {
                let own = || Some(folded(&self.verb_words.get(&verb)?.first()?.text));
                (verb.keyword().map(String::from).or_else(own)).unwrap_or_default()
            }
            Action::Go(way) => way.map_or("ALLER", Direction::keyword).into(),
            Action::Look => "REGARDER".into(),
            Action::Inventory => "INVENTAIRE".into(),
            Action::Wait => "ATTENDRE".into(),
            Action::Ask(id) => format!("SUJET {}", topic(id)),
            Action::Answer(id) => format!("REPONSE {}", topic(id)),
        }
    }
}

impl Command {
    /// The verb and objects of a command that has them. Up and down are verbs too.
    pub fn phrase(self) -> Option<VerbPhrase> {
        match self {
            Self::Do(phrase) => Some(phrase),
            Self::Go(Direction::Up) => Some(VerbPhrase::alone(Verb::Climb)),
            Self::Go(Direction::Down) => Some(VerbPhrase::alone(Verb::Descend)),
            _ => None,
        }
    }

    /// The direction in which the command moves the player if no rule answers it.
    pub fn way(self) -> Option<Direction> {
        match self {
            Self::Go(way) => Some(way),
            Self::Do(it) if it == VerbPhrase::alone(Verb::Climb) => Some(Direction::Up),
            Self::Do(it) if it == VerbPhrase::alone(Verb::Descend) => Some(Direction::Down),
            _ => None,
        }
    }

    /// The first and the second object that the player named.
    pub fn objects(self) -> [Option<ObjectId>; 2] {
        match self {
            Self::Do(phrase) => [phrase.first, phrase.second],
            Self::Ask(person, _) => [Some(person), None],
            _ => [None, None],
        }
    }
}
