//! One game, played on the engine and on the interpreter at once.

use crate::compile::protocol::{JOURNAL_ADD, JOURNAL_ENTRIES};
use crate::compile::{Aside, Move, Phrasebook};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::{Play, Reply};
use crate::game::{Command, Game, ObjectId, Order, Random, RoomId, State};
use crate::playtest::{Compiled, Session, Setup, Subject};
use crate::replay::write;
use fastrand::Rng;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many differing bytes, and how many rules, a disagreement names.
const MOST_NAMED: usize = 4;

#[derive(Clone, Debug)]
pub enum Intent {
    Type(Command),
    Point(Command),
    /// To "with what?".
    Answer(ObjectId),
    Aside(Aside),
    Nonsense,
    /// From a replay. The interpreter has no parser, so it takes the engine's word for the result.
    Given(Move),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub intent: Intent,
    /// Seeds the choice of words. Without it, they are the usual ones.
    pub wording: Option<u64>,
}

impl Action {
    pub(super) fn plain(intent: Intent) -> Self {
        let wording = None;
        Self { intent, wording }
    }
}

/// Sees each action once the interpreter has played it, with its reply if it was a turn.
pub type Watcher<'a> = &'a mut dyn FnMut(&Intent, Option<Reply>, &Play);

pub enum Fault {
    /// The Z80 has left the engine's code.
    Crash(Diagnostic),
    Hang(Diagnostic),
    Disagreement {
        /// Replay lines that the interpreter meets, and the engine does not.
        expectations: Vec<String>,
        /// At the rules that the interpreter fired.
        account: Diagnostic,
    },
}

impl Fault {
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Crash(_) => "the engine crashes",
            Self::Hang(_) => "the engine hangs",
            Self::Disagreement { .. } => "the engine and the interpreter disagree",
        }
    }

    pub fn account(&self) -> &Diagnostic {
        match self {
            Self::Crash(account) | Self::Hang(account) | Self::Disagreement { account, .. } => {
                account
            }
        }
    }
}

#[derive(Clone)]
pub struct Duet<'a> {
    compiled: &'a Compiled,
    phrasebook: &'a Phrasebook<'a>,
    session: Session,
    pub play: Play<'a>,
    /// All that the engine was given.
    pub moves: Vec<Move>,
    /// The order that waits for its second object.
    pub asked: Option<Order>,
    last: Option<Command>,
    saved: BTreeMap<u8, State>,
    /// The states that undo is sure to bring back, each with how full the engine's journal was.
    undoable: Vec<(State, u64)>,
    journal_length: u64,
    start: Option<RoomId>,
}

impl<'a> Duet<'a> {
    pub fn new(
        compiled: &'a Arc<Compiled>,
        phrasebook: &'a Phrasebook<'a>,
        setup: &Setup,
    ) -> Result<Self, Diagnostic> {
        let mut session = Session::new(Subject::Game(compiled.clone()), setup)?;
        session.count_calls(JOURNAL_ADD)?;
        let random = Random::from_seed(setup.seed.unwrap_or_default());
        Ok(Self {
            compiled,
            phrasebook,
            session,
            play: begun(&compiled.game, random, setup.start),
            moves: Vec::new(),
            asked: None,
            last: None,
            saved: BTreeMap::new(),
            undoable: Vec::new(),
            journal_length: 0,
            start: setup.start,
        })
    }

    pub fn game(&self) -> &'a Game {
        &self.compiled.game
    }

    /// Runs to the first prompt.
    pub fn begin(&mut self) -> Result<(), Fault> {
        let started = self.session.run_to_prompt();
        started.map_err(|stall| self.stalled(stall))?;
        self.session.take_calls();
        self.compare()
    }

    /// False, and nothing happens, if the action makes no sense now or has no sure wording.
    pub fn perform(&mut self, action: &Action, watcher: Watcher) -> Result<bool, Fault> {
        let Some(made) = self.wording(action).filter(|_| self.allows(&action.intent)) else {
            return Ok(false);
        };
        let answered = self.session.make(&made);
        self.moves.push(made);
        if let Intent::Given(_) = action.intent {
            // A click that missed is the replay's affair.
            if let Err(stall) = answered.map(drop).or_else(|_| self.session.run_to_prompt()) {
                return Err(self.stalled(stall));
            }
            self.follow_engine();
            return Ok(true);
        }
        answered.map_err(|stall| self.stalled(stall))?;
        let reply = self.interpret(&action.intent);
        watcher(&action.intent, reply, &self.play);
        self.compare().map(|()| true)
    }

    fn allows(&self, intent: &Intent) -> bool {
        let is_over = self.play.state.outcome.is_some();
        match intent {
            Intent::Given(_) | Intent::Nonsense | Intent::Aside(Aside::Restart) => true,
            Intent::Aside(Aside::Undo) => !self.undoable.is_empty(),
            Intent::Aside(Aside::Load(slot)) => self.saved.contains_key(slot),
            Intent::Aside(Aside::Yes) => is_over,
            Intent::Aside(Aside::Again) => !is_over && self.last.is_some(),
            Intent::Answer(_) => self.asked.is_some(),
            Intent::Type(_) | Intent::Point(_) | Intent::Aside(_) => !is_over,
        }
    }

    fn wording(&self, action: &Action) -> Option<Move> {
        let mut rng = action.wording.map(Rng::with_seed);
        let pick = &mut |count| rng.as_mut().map_or(0, |rng| rng.usize(..count));
        let (phrasebook, state) = (self.phrasebook, &self.play.state);
        let line = match &action.intent {
            Intent::Given(made) => return Some(made.clone()),
            Intent::Point(command) => return phrasebook.click(*command, state),
            Intent::Type(command) => phrasebook.any_line(*command, state, pick),
            Intent::Answer(object) => phrasebook.any_noun(*object, state, pick),
            Intent::Aside(aside) => phrasebook.aside(*aside, pick),
            Intent::Nonsense => Some(phrasebook.nonsense(pick)),
        };
        line.map(Move::Type)
    }

    fn interpret(&mut self, intent: &Intent) -> Option<Reply> {
        let (before, asked) = (self.play.state.clone(), self.asked.take());
        self.play.fired.clear();
        let command = match *intent {
            Intent::Type(command) | Intent::Point(command) => Some(command),
            Intent::Answer(object) => asked.map(|order| {
                let second = Some(object);
                Command::Do(Order { second, ..order })
            }),
            Intent::Aside(Aside::Again) => self.last,
            Intent::Aside(aside) => {
                self.step_aside(aside, before);
                return None;
            }
            Intent::Nonsense | Intent::Given(_) => None,
        }?;
        let reply = self.play.turn(command);
        self.last = Some(command).filter(|it| !matches!(it, Command::Jump(_)));
        self.remember(before);
        if let (Reply::WithWhat, Command::Do(order)) = (reply, command) {
            // The engine takes back what a question has cost.
            self.asked = Some(order);
            self.undo();
        }
        Some(reply)
    }

    fn step_aside(&mut self, aside: Aside, before: State) {
        match aside {
            Aside::Undo => self.undo(),
            Aside::Save(slot) => _ = self.saved.insert(slot, before),
            Aside::Load(slot) => {
                self.play.state = self.saved[&slot].clone();
                self.remember(before);
            }
            Aside::Restart | Aside::Yes => {
                self.play = begun(self.game(), before.random, self.start);
                self.remember(before);
            }
            Aside::Again | Aside::Help => {}
        }
    }

    fn remember(&mut self, before: State) {
        self.undoable.push((before, self.journal_length));
        self.journal_length += self.session.take_calls();
        let length = self.journal_length;
        (self.undoable).retain(|&(_, start)| length - start <= JOURNAL_ENTRIES);
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undoable.pop() {
            (self.play.state, self.journal_length) = earlier;
        }
    }

    fn follow_engine(&mut self) {
        self.play = Play::resume(self.game(), self.session.state());
        (self.asked, self.last) = (None, None);
        self.saved.clear();
        self.undoable.clear();
        self.session.take_calls();
    }

    fn stalled(&self, stall: Diagnostic) -> Fault {
        match self.session.has_crashed() {
            true => Fault::Crash(stall),
            false => Fault::Hang(stall),
        }
    }

    fn compare(&self) -> Result<(), Fault> {
        let (found, due) = (self.session.state(), &self.play.state);
        if self.session.has_crashed() {
            let pc = self.session.machine().registers().pc;
            let place = format!("the Z80 is at &{pc:04X}, outside the engine's code");
            return Err(Fault::Crash(Diagnostic::error(place)));
        } else if found == *due {
            return Ok(());
        }
        let mut expectations = write::changes(self.game(), &found, due);
        let layout = &self.compiled.build.layout;
        if expectations.is_empty() || found.room != due.room {
            let bytes = (layout.encode(&found).into_iter()).zip(layout.encode(due));
            let differing = bytes.enumerate().filter(|(_, (found, due))| found != due);
            let line = |(at, (_, due))| format!("expect mem state+{at} = {due}");
            expectations.extend(differing.take(MOST_NAMED).map(line));
        }
        let mut account = Diagnostic::error(format!(
            "only the interpreter meets `{}`",
            expectations.join("`, `")
        ));
        for rule in self.play.fired.iter().take(MOST_NAMED) {
            account = account.related(&rule.span, "the interpreter fired this rule");
        }
        Err(Fault::Disagreement {
            expectations,
            account,
        })
    }
}

fn begun(game: &Game, random: Random, start: Option<RoomId>) -> Play<'_> {
    let mut play = Play::resume(game, State::initial(game, random));
    play.begin(start);
    play
}
