//! The reference interpreter: what a game does, without its parser or its screen.
//!
//! The Z80 engine must reach the same [`State`] after every turn.

mod commands;
mod features;
mod values;
mod world;

pub use features::OfferedButton;

use super::words::Typed;
use super::{
    CALL_BUDGET, Command, Direction, Draws, Game, Place, Random, RoomId, Rule, Signal, State,
    TextId, ThingId, Trigger, Verb, VerbPhrase,
};

/// A game in progress. All of it is in `state`: to undo, save or branch, keep a copy of that.
#[derive(Clone)]
pub struct Interpreter<'a> {
    pub game: &'a Game,
    pub state: State,
    /// The rules that fired in the last turn or at the start, in order.
    pub fired: Vec<&'a Rule>,
    /// The texts that those rules printed.
    pub printed: Vec<TextId>,
    /// The names of the engine's messages that those rules said.
    pub told: Vec<&'static str>,
    /// The rooms that the player entered meanwhile.
    pub entered: Vec<RoomId>,
    /// If set, it collects the author's text that the engine must print, for tests to compare.
    pub passages: Option<Vec<String>>,
    /// Whether the last turn had a chain of moves or calls that had to be stopped.
    pub was_endless: bool,
    /// Whether the last turn called an author's Z80 code, which the interpreter cannot run.
    pub ran_native_code: bool,
    /// If set, random numbers come from here, and not from the state's generator.
    pub draws: Option<Draws>,
    pub(super) leaving: Option<Leaving>,
    pub(super) moves_left: u8,
    /// Whether the rule that is running has let its action go on.
    pub(super) goes_on: bool,
    calls_left: u8,
    nesting: u8,
    typed: Typed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    /// The turn passed all the same, unless the game was over.
    Refused,
    /// The command lacks its second object. No turn passed.
    WithWhat,
}

/// What happens when the rules that are running have ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaving {
    For(RoomId),
    TheGame,
}

/// The things chosen for the objects typed.
#[derive(Clone, Copy, Default)]
pub(super) struct Chosen {
    pub first: Option<ThingId>,
    pub second: Option<ThingId>,
    /// Where the first was when it was chosen.
    pub origin: Option<Place>,
    /// The action under way, in a game with a world.
    pub command: Option<Command>,
}

impl<'a> Interpreter<'a> {
    /// Draws the start room, and runs to the first prompt.
    pub fn start(game: &'a Game, random: Random) -> Self {
        let mut this = Self::resume(game, State::initial(game, random));
        this.begin(None);
        this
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
        self.run_to_prompt(true);
    }

    /// Goes on from a state that was taken at a prompt.
    pub fn resume(game: &'a Game, state: State) -> Self {
        Self {
            game,
            state,
            fired: Vec::new(),
            printed: Vec::new(),
            told: Vec::new(),
            entered: Vec::new(),
            passages: None,
            was_endless: false,
            ran_native_code: false,
            draws: None,
            leaving: None,
            moves_left: 0,
            goes_on: false,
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
        self.turn_of(|this| this.command(command))
    }

    /// As [`Self::turn`], for a sentence in any words.
    pub fn say(&mut self, verb: Option<Verb>, words: &str) -> Reply {
        self.turn_of(|this| this.sentence(verb, words))
    }

    fn turn_of(&mut self, act: impl FnOnce(&mut Self) -> Reply) -> Reply {
        self.open_turn();
        if self.state.outcome.is_some() {
            return Reply::Refused;
        }
        let (random, sprites) = (self.state.random, std::mem::take(&mut self.state.sprites));
        self.count_turns(1);
        let reply = act(self);
        if reply == Reply::WithWhat {
            // No rule fired, so conditions that drew numbers are all that there is to undo.
            (self.state.random, self.state.sprites) = (random, sprites);
            self.count_turns(-1);
        } else {
            self.update_light(false);
            self.run_to_prompt(false);
        }
        reply
    }

    /// Forgets the last turn. Call it before running only a part of one.
    pub fn open_turn(&mut self) {
        self.fired.clear();
        self.printed.clear();
        self.told.clear();
        self.ran_native_code = false;
        self.entered.clear();
        (self.was_endless, self.moves_left, self.calls_left) = (false, 1, CALL_BUDGET);
        self.typed = Typed::default();
    }

    /// Runs a command, without the automatic rules that end its turn.
    pub fn command(&mut self, command: Command) -> Reply {
        match command {
            Command::TakeAll => self.take_all(),
            Command::Jump(room) => {
                self.leaving = Some(Leaving::For(room));
                Reply::Done
            }
            _ if self.game.world.is_some() => self.action(command),
            Command::Ask(..) | Command::Answer(_) => Reply::Refused,
            Command::Go(Direction::Up) => self.verb_phrase(VerbPhrase::alone(Verb::Climb)),
            Command::Go(Direction::Down) => self.verb_phrase(VerbPhrase::alone(Verb::Descend)),
            Command::Go(way) => self.leave(way),
            Command::Do(phrase) => self.verb_phrase(phrase),
            Command::Look => {
                self.describe();
                Reply::Done
            }
            Command::Inventory | Command::Wait => Reply::Done,
            Command::Say(sentence, spelling) => {
                let sentence = &self.game.sentences[sentence];
                self.sentence(sentence.verb, &sentence.spellings[usize::from(spelling)])
            }
            Command::Press(button) => self.press(button),
            Command::Tick(timer) => self.tick(timer),
        }
    }

    fn run_to_prompt(&mut self, is_start: bool) {
        self.moves_left = self.game.settings.max_chained_moves;
        loop {
            match self.leaving.take() {
                Some(Leaving::TheGame) => break,
                Some(Leaving::For(room)) => self.enter(room),
                None => {
                    self.before_prompt();
                    self.update_light(false);
                }
            }
            if self.leaving.is_none() {
                break;
            }
            self.moves_left = self.moves_left.saturating_sub(1);
        }
        if !is_start && self.state.outcome.is_none() {
            self.follow_routes();
        }
        // The status line is not part of the text.
        let passages = self.passages.take();
        self.raise(Signal::Status);
        self.passages = passages;
    }

    /// Runs all the automatic rules of a room that the player enters, and describes it.
    fn enter(&mut self, room: RoomId) {
        if let Some(previous) = self.game.previous_room.filter(|_| room != self.state.room) {
            self.state.variables[previous] = i16::from(self.state.room.0) + 1;
        }
        self.state.room = room;
        self.entered.push(room);
        self.state.sprites.clear();
        self.state.outcome = self.game.rooms[&room].outcome;
        if self.state.outcome.is_some() {
            self.moves_left = 0;
        }
        (self.calls_left, self.typed) = (CALL_BUDGET, Typed::default());
        self.update_light(true);
        if self.game.describes_by_rules() {
            self.describe();
        }
        let start = self.passages.as_ref().map_or(0, Vec::len);
        self.run_all(self.rules(), Trigger::Entry);
        self.before_prompt();
        self.update_light(true);
        if !self.game.describes_by_rules() {
            // The room is described as its rules leave it, but ahead of what they print.
            let printed = self.passages.as_mut().map(|it| it.split_off(start));
            self.describe();
            if let Some((passages, printed)) = self.passages.as_mut().zip(printed) {
                passages.extend(printed);
            }
        }
    }

    fn describe(&mut self) {
        if self.game.describes_by_rules() {
            self.raise(Signal::Describe);
        } else if let Some(view) = self.state.rooms[&self.state.room].view
            && !self.state.is_dark(self.game)
        {
            self.gather(self.game.views[&view].label, Chosen::default());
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

    pub(super) fn raise(&mut self, signal: Signal) {
        self.run_all(self.rules(), Trigger::Signal(signal));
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
        rule.once.is_some_and(|id| self.state.spent[id])
    }

    fn may_fire(&mut self, rule: &Rule, chosen: Chosen) -> bool {
        !self.is_spent(rule)
            && (rule.condition.as_ref()).is_none_or(|condition| self.value(condition, chosen) != 0)
    }

    fn fire(&mut self, rule: &'a Rule, chosen: Chosen) {
        self.fired.push(rule);
        if let Some(id) = rule.once {
            self.state.spent[id] = true;
        }
        self.apply(&rule.effects, chosen);
    }
}
