//! The reference interpreter: what a game does, without its parser or its screen.
//!
//! The Z80 engine must reach the same [`State`] after every turn.

mod effects;
mod orders;
mod scenario;
mod values;

pub use scenario::Offer;

use super::wording::Typed;
use super::{
    CALL_BUDGET, Command, Direction, Draws, Game, Order, Place, Random, RoomId, Rule, Signal,
    State, TextId, Trigger, Verb,
};

/// A game in progress. All of it is in `state`: to undo, save or branch, keep a copy of that.
#[derive(Clone)]
pub struct Play<'a> {
    game: &'a Game,
    pub state: State,
    /// The rules that fired in the last turn or at the start, in order.
    pub fired: Vec<&'a Rule>,
    /// Likewise, the texts that they printed.
    pub printed: Vec<TextId>,
    /// Likewise, the rooms that the player entered.
    pub entered: Vec<RoomId>,
    /// While there is a list, it gathers the passages of the author's that the engine must print.
    pub passages: Option<Vec<String>>,
    /// Whether the last turn had a chain of moves or calls that had to be stopped.
    pub was_endless: bool,
    /// Takes the place of the state's generator.
    pub draws: Option<Draws>,
    leaving: Option<Leaving>,
    moves_left: u8,
    calls_left: u8,
    nesting: u8,
    typed: Typed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    /// The turn passed all the same, unless the game was over.
    Refused,
    /// The order lacks its second object. No turn passed.
    WithWhat,
}

/// What happens when the rules that are running have ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaving {
    For(RoomId),
    TheGame,
}

/// The things chosen for the objects typed, as indices into [`State::things`].
#[derive(Clone, Copy, Default)]
struct Chosen {
    first: Option<usize>,
    second: Option<usize>,
    /// Where the first was when it was chosen.
    origin: Option<Place>,
}

impl<'a> Play<'a> {
    /// Draws the start room, and runs to the first prompt.
    pub fn start(game: &'a Game, random: Random) -> Self {
        let mut play = Self::resume(game, State::initial(game, random));
        play.begin(None);
        play
    }

    /// From the initial state to the first prompt. `start` overrules the room that is drawn.
    pub fn begin(&mut self, start: Option<RoomId>) {
        self.open_turn();
        let drawn = match self.game.starts.len() {
            1 => 0,
            count => self.state.random.draw(count as u32),
        };
        self.state.room = start.unwrap_or(self.game.starts[drawn as usize]);
        self.leaving = Some(Leaving::For(self.state.room));
        self.run_to_prompt();
    }

    /// Goes on from a state that was taken at a prompt.
    pub fn resume(game: &'a Game, state: State) -> Self {
        Self {
            game,
            state,
            fired: Vec::new(),
            printed: Vec::new(),
            entered: Vec::new(),
            passages: None,
            was_endless: false,
            draws: None,
            leaving: None,
            moves_left: 0,
            calls_left: 0,
            nesting: 0,
            typed: Typed::default(),
        }
    }

    pub fn restart(&mut self) {
        *self = Self::start(self.game, self.state.random);
    }

    /// Runs a command, then the automatic rules up to the next prompt.
    pub fn turn(&mut self, command: Command) -> Reply {
        self.turn_of(|play| play.command(command))
    }

    /// As [`Self::turn`], for a sentence in any words.
    pub fn say(&mut self, verb: Option<Verb>, words: &str) -> Reply {
        self.turn_of(|play| play.sentence(verb, words))
    }

    fn turn_of(&mut self, act: impl FnOnce(&mut Self) -> Reply) -> Reply {
        self.open_turn();
        if self.state.outcome.is_some() {
            return Reply::Refused;
        }
        let (random, sprites) = (self.state.random, std::mem::take(&mut self.state.sprites));
        let reply = act(self);
        if reply == Reply::WithWhat {
            // No rule fired, so conditions that drew numbers are all that there is to undo.
            (self.state.random, self.state.sprites) = (random, sprites);
        } else {
            self.run_to_prompt();
        }
        reply
    }

    fn open_turn(&mut self) {
        self.fired.clear();
        self.printed.clear();
        self.entered.clear();
        (self.was_endless, self.moves_left, self.calls_left) = (false, 1, CALL_BUDGET);
        self.typed = Typed::default();
    }

    fn command(&mut self, command: Command) -> Reply {
        match command {
            Command::Go(Direction::Up) => self.order(Order::alone(Verb::Climb)),
            Command::Go(Direction::Down) => self.order(Order::alone(Verb::Descend)),
            Command::Go(way) => self.leave(way),
            Command::Do(order) => self.order(order),
            Command::TakeAll => self.take_all(),
            Command::Jump(room) => {
                self.leaving = Some(Leaving::For(room));
                Reply::Done
            }
            Command::Look => {
                self.describe();
                Reply::Done
            }
            Command::Inventory | Command::Wait => Reply::Done,
            Command::Say(sentence, spelling) => {
                let sentence = self.scenario().sentence(sentence);
                self.sentence(sentence.verb, &sentence.spellings[usize::from(spelling)])
            }
            Command::Press(button) => self.press(button),
            Command::Tick(timer) => self.tick(timer),
        }
    }

    fn run_to_prompt(&mut self) {
        self.moves_left = self.game.max_chained_moves();
        loop {
            match self.leaving.take() {
                Some(Leaving::TheGame) => break,
                Some(Leaving::For(room)) => self.enter(room),
                None => self.before_prompt(),
            }
            if self.leaving.is_none() {
                break;
            }
            self.moves_left = self.moves_left.saturating_sub(1);
        }
        // The status line is not part of the text.
        let passages = self.passages.take();
        self.raise(Signal::Status);
        self.passages = passages;
    }

    /// Runs all the automatic rules of a room that the player enters, and describes it.
    fn enter(&mut self, room: RoomId) {
        let previous = self.game.scenario.as_ref().and_then(|it| it.previous);
        if let Some(previous) = previous.filter(|_| room != self.state.room) {
            self.state.variables[previous] = i16::from(self.state.room) + 1;
        }
        self.state.room = room;
        self.entered.push(room);
        self.state.sprites.clear();
        self.state.outcome = self.game.rooms[&room].outcome;
        if self.state.outcome.is_some() {
            self.moves_left = 0;
        }
        (self.calls_left, self.typed) = (CALL_BUDGET, Typed::default());
        if self.game.scenario.is_some() {
            self.describe();
        }
        let start = self.passages.as_ref().map_or(0, Vec::len);
        self.run_all(self.rules(), Trigger::Entry);
        self.before_prompt();
        if self.game.scenario.is_none() {
            // A script's room is described as its rules leave it, but ahead of what they print.
            let printed = self.passages.as_mut().map(|it| it.split_off(start));
            self.describe();
            if let Some((passages, printed)) = self.passages.as_mut().zip(printed) {
                passages.extend(printed);
            }
        }
    }

    fn describe(&mut self) {
        if self.game.scenario.is_some() {
            self.raise(Signal::Describe);
        } else if let Some(view) = self.state.rooms[&self.state.room].view {
            self.gather(self.game.views[&view].label);
        }
    }

    fn before_prompt(&mut self) {
        for rules in self.rule_lists() {
            self.run_all(rules, Trigger::Action);
            if self.state.outcome.is_none() {
                self.run_all(rules, Trigger::EachTurn);
            }
        }
    }

    fn raise(&mut self, signal: Signal) {
        if self.game.scenario.is_some() {
            self.run_all(self.rules(), Trigger::Signal(signal));
        }
    }

    /// Runs rules that no command chose, until the player is leaving.
    fn run_all(&mut self, rules: impl IntoIterator<Item = &'a Rule>, trigger: Trigger) {
        for rule in rules.into_iter().filter(|rule| rule.trigger == trigger) {
            if self.leaving.is_some() {
                return;
            }
            if self.may_fire(rule, Chosen::default()) {
                self.fire(rule, Chosen::default());
            }
        }
    }

    fn rule_lists(&self) -> [&'a [Rule]; 2] {
        [
            &self.game.rooms[&self.state.room].rules,
            &self.game.everywhere,
        ]
    }

    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rule_lists().into_iter().flatten()
    }

    fn is_spent(&self, rule: &Rule) -> bool {
        rule.once.is_some_and(|index| self.state.spent[index])
    }

    fn may_fire(&mut self, rule: &Rule, chosen: Chosen) -> bool {
        !self.is_spent(rule)
            && (rule.condition.as_ref()).is_none_or(|condition| self.value(condition, chosen) != 0)
    }

    fn fire(&mut self, rule: &'a Rule, chosen: Chosen) {
        self.fired.push(rule);
        if let Some(index) = rule.once {
            self.state.spent[index] = true;
        }
        self.apply(&rule.effects, chosen);
    }
}
