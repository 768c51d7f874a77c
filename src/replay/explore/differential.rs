//! Plays one game on the engine and on the interpreter at once, and compares them after each
//! action.

use super::{Action, Fault, Intent, Watcher};
use crate::compile::protocol::{JOURNAL_ENTRIES, TOO_MANY_CHANGES, Wait};
use crate::compile::{MetaCommand, Move, Phrasebook};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{Command, Game, Random, RoomId, State, Verb, VerbPhrase};
use crate::replay::expect::contains_text;
use crate::replay::syntax::{Check, Step};
use crate::replay::write;
use crate::session::{Compiled, SECOND, Session, Setup, Software, TraceEvent};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many differing bytes, passages or rules a disagreement names.
const MOST_NAMED: usize = 4;
/// One line in so many is typed key by key. The others are pasted, which is far quicker.
const TYPED_LINE_PERIOD: u64 = 16;

#[derive(Clone)]
pub struct DifferentialRun<'a> {
    compiled: &'a Compiled,
    phrasebook: &'a Phrasebook<'a>,
    session: Session,
    pub interpreter: Interpreter<'a>,
    /// Every input that the engine was given, as the lines of a replay.
    pub lines: Vec<String>,
    /// The command that waits for its second object, after "with what?".
    pub asked: Option<VerbPhrase>,
    /// The command that "again" would repeat.
    last_command: Option<Command>,
    /// The state that was saved in each slot.
    saved: BTreeMap<u8, State>,
    /// The states that undo is sure to bring back, each with how full the engine's journal was.
    undoable: Vec<(State, u64)>,
    journal_length: u64,
    start: Option<RoomId>,
}

impl<'a> DifferentialRun<'a> {
    pub fn new(
        compiled: &'a Arc<Compiled>,
        phrasebook: &'a Phrasebook<'a>,
        setup: &Setup,
    ) -> Result<Self, Diagnostic> {
        let mut session = Session::new(Software::Game(compiled.clone()), setup)?;
        // As in a replay, so that a discovery's takes the same time.
        session.assists = false;
        session.collect_trace_events()?;
        let random = Random::from_seed(setup.seed.unwrap_or_default());
        Ok(Self {
            compiled,
            phrasebook,
            session,
            interpreter: new_interpreter(&compiled.game, random, setup.start),
            lines: Vec::new(),
            asked: None,
            last_command: None,
            saved: BTreeMap::new(),
            undoable: Vec::new(),
            journal_length: 0,
            start: setup.start,
        })
    }

    pub fn game(&self) -> &'a Game {
        &self.compiled.game
    }

    /// Runs to the first prompt, and compares the two sides there.
    pub fn begin(&mut self) -> Result<(), Fault> {
        let started = self.session.run_to_prompt();
        started.map_err(|error| self.classify_failure(error))?;
        self.session.take_trace_events();
        if self.interpreter.ran_native_code {
            self.copy_engine_state();
        }
        self.compare()
    }

    /// Plays an action on both sides. It does nothing and returns `false` if the action makes no
    /// sense now, or has no wording that the engine is sure to understand.
    pub fn perform(&mut self, action: &Action, watcher: Watcher) -> Result<bool, Fault> {
        let intent = &action.intent;
        if !self.allows(intent) {
            return Ok(false);
        }
        if let Intent::Compound(seeds) = *intent {
            return self.perform_compound(seeds, action.wording, watcher);
        }
        let answered = match (intent, self.wording(action)) {
            (&Intent::Idle(seconds), _) => {
                let micros = u64::from(seconds) * SECOND;
                let (wait, prompt) = (Step::Wait(micros), Step::WaitForPrompt);
                self.lines.push(format!("{wait}\n{prompt}"));
                self.session.run_for(micros);
                self.session.run_to_prompt()
            }
            (Intent::Given(made), _) => {
                let before = self.session.clone();
                let answered = self.session.make(made).map(drop);
                // A replay's button or zone may be gone, once the commands before it are left out.
                if answered.is_err() && self.is_at_prompt() {
                    self.session = before;
                    return Ok(false);
                }
                self.lines.push(made.to_string());
                answered
            }
            (_, Some(made)) => self.make(&made, action.wording),
            (_, None) => return Ok(false),
        };
        answered.map_err(|error| self.classify_failure(error))?;
        if self.session.asks_to_confirm() {
            return self.confirm().map(|()| true);
        }

        let events = self.session.take_trace_events();
        let mut parts = events.split(|&event| event == TraceEvent::Input);
        let (while_typing, after) = (parts.next().unwrap_or_default(), parts.next());
        let is_understood = self.pass_time(while_typing, watcher);
        if let Some(after) = after {
            if !is_understood || parts.next().is_some() || matches!(intent, Intent::Given(_)) {
                self.copy_engine_state();
                return Ok(true);
            }
            let entries = after
                .iter()
                .take_while(|&&it| it == TraceEvent::Entry)
                .count();
            let reply = self.interpret(intent, entries as u64);
            watcher(intent, reply, &self.interpreter);
            self.pass_time(&after[entries..], watcher);
            // Whatever an author's Z80 code has done is taken to be right.
            if self.interpreter.ran_native_code {
                self.copy_engine_state();
            }
        }
        self.compare().map(|()| true)
    }

    /// As [`Self::perform`], for a line that the engine plays as several turns.
    fn perform_compound(
        &mut self,
        seeds: [Command; 2],
        wording: Option<u64>,
        watcher: Watcher,
    ) -> Result<bool, Fault> {
        let mut rng = Rng::with_seed(wording.unwrap_or_default());
        let pick = &mut |count| rng.usize(..count);
        let Some((lines, commands)) =
            self.phrasebook
                .any_compound(seeds, &self.interpreter.state, pick)
        else {
            return Ok(false);
        };
        for line in lines {
            let answered = self.make(&Move::Type(line), wording);
            answered.map_err(|error| self.classify_failure(error))?;
        }
        let events = self.session.take_trace_events();
        // A turn may have started a timer.
        if events.iter().any(|it| matches!(it, TraceEvent::Tick(_))) {
            self.copy_engine_state();
            return Ok(true);
        }
        let entries = events.iter().filter(|&&it| it == TraceEvent::Entry).count();
        for command in commands {
            // Which turn made which entries is not known, so only the last is sure to be undone.
            self.undoable.clear();
            let intent = Intent::Type(command);
            let reply = self.interpret(&intent, entries as u64);
            watcher(&intent, reply, &self.interpreter);
            // What an author's Z80 code has done may change the rest of the line.
            if self.interpreter.ran_native_code {
                self.copy_engine_state();
                break;
            }
        }
        self.compare().map(|()| true)
    }

    /// Gives the engine an input, and adds it to the replay. A game with timers has every line typed, so
    /// that its replay takes the same time.
    fn make(&mut self, made: &Move, wording: Option<u64>) -> Result<(), Diagnostic> {
        self.lines.push(made.to_string());
        let is_pasted = self.game().timers.is_empty()
            && wording.is_some_and(|seed| !seed.is_multiple_of(TYPED_LINE_PERIOD));
        match made {
            Move::Type(line) if is_pasted => self.session.paste_command(line).map(drop),
            _ => self.session.make(made).map(drop),
        }
    }

    /// Answers the engine's question, about a restart or a load that cannot be undone.
    fn confirm(&mut self) -> Result<(), Fault> {
        let yes = self.phrasebook.meta_command(MetaCommand::Yes, &mut |_| 0);
        let answered = self.make(&Move::Type(yes.unwrap_or_default()), None);
        answered.map_err(|error| self.classify_failure(error))?;
        self.session.take_trace_events();
        self.copy_engine_state();
        Ok(())
    }

    /// Plays the ticks of the game's timers on the interpreter. Returns `false` if they may have
    /// changed what a typed line means.
    fn pass_time(&mut self, events: &[TraceEvent], watcher: Watcher) -> bool {
        if events.is_empty() {
            return true;
        }
        let situation = |interpreter: &mut Interpreter| {
            let State { room, outcome, .. } = interpreter.state;
            (
                room,
                outcome,
                interpreter.state.things.clone(),
                interpreter.buttons(),
            )
        };
        let (before, undoable) = (situation(&mut self.interpreter), self.undoable.len());
        for event in events {
            if let &TraceEvent::Tick(timer) = event {
                let tick = Command::Tick(timer.into());
                let reply = self.interpreter.turn(tick);
                watcher(&Intent::Type(tick), Some(reply), &self.interpreter);
            } else {
                self.fill_journal(1);
            }
        }
        self.asked.take().is_none()
            && undoable == self.undoable.len()
            && before == situation(&mut self.interpreter)
    }

    fn allows(&self, intent: &Intent) -> bool {
        let is_over = self.interpreter.state.outcome.is_some();
        match intent {
            Intent::Given(_) | Intent::Nonsense | Intent::MetaCommand(MetaCommand::Restart) => true,
            Intent::MetaCommand(MetaCommand::Undo) => !self.undoable.is_empty(),
            Intent::MetaCommand(MetaCommand::Load(slot)) => self.saved.contains_key(slot),
            Intent::MetaCommand(MetaCommand::Yes) => is_over,
            Intent::MetaCommand(MetaCommand::Again) => !is_over && self.last_command.is_some(),
            Intent::Answer(_) => self.asked.is_some(),
            Intent::Compound(_) | Intent::Query => !is_over && self.asked.is_none(),
            Intent::Idle(_) => self.interpreter.timers().next().is_some(),
            Intent::Type(_) | Intent::Point(_) | Intent::Improvise(..) | Intent::MetaCommand(_) => {
                !is_over
            }
        }
    }

    fn wording(&self, action: &Action) -> Option<Move> {
        let mut rng = action.wording.map(Rng::with_seed);
        let pick = &mut |count| rng.as_mut().map_or(0, |rng| rng.usize(..count));
        let (phrasebook, state) = (self.phrasebook, &self.interpreter.state);
        let line = match &action.intent {
            Intent::Point(command) => return phrasebook.click(*command, state),
            Intent::Idle(_) | Intent::Given(_) | Intent::Compound(_) => None,
            // A timer may take a button away while its label is looked for, but any number can be typed.
            &Intent::Type(Command::Press(button)) if self.interpreter.timers().next().is_some() => {
                let offers = self.interpreter.clone().buttons();
                let rank = offers.iter().position(|it| it.button == button);
                rank.map(|rank| (rank + 1).to_string())
            }
            &Intent::Type(press @ Command::Press(_)) => return phrasebook.plain(press, state),
            Intent::Type(command) => phrasebook.any_line(*command, state, pick),
            Intent::Improvise(id, words) => phrasebook.any_sentence(*id, words, state, pick),
            Intent::Answer(object) => phrasebook.any_noun(*object, state, pick),
            Intent::MetaCommand(aside) => phrasebook.meta_command(*aside, pick),
            Intent::Nonsense => Some(phrasebook.nonsense(pick)),
            Intent::Query => phrasebook.any_query(pick),
        };
        let is_a_sentence = matches!(
            action.intent,
            Intent::Type(Command::Say(..) | Command::Press(_)) | Intent::Improvise(..)
        );
        let line = line.filter(|line| is_a_sentence || !phrasebook.may_be_caught(line, state));
        line.map(Move::Type)
    }

    /// Plays an action on the interpreter. `entries` is how many entries the action added to the
    /// engine's undo journal.
    fn interpret(&mut self, intent: &Intent, entries: u64) -> Option<Reply> {
        let (before, asked) = (self.interpreter.state.clone(), self.asked.take());
        self.interpreter.fired.clear();
        let command = match *intent {
            Intent::Type(command) | Intent::Point(command) => Some(command),
            Intent::Answer(object) => asked.map(|phrase| {
                let second = Some(object);
                Command::Do(VerbPhrase { second, ..phrase })
            }),
            Intent::MetaCommand(MetaCommand::Again) => self.last_command,
            Intent::MetaCommand(aside) => {
                self.interpret_meta_command(aside, before, entries);
                return None;
            }
            Intent::Improvise(id, ref words) => {
                let verb = self.game().sentences[id].verb;
                self.last_command = None;
                self.push_undo(before, entries);
                return Some(self.interpreter.say(verb, words));
            }
            Intent::Nonsense
            | Intent::Query
            | Intent::Idle(_)
            | Intent::Given(_)
            | Intent::Compound(_) => None,
        }?;
        let reply = self.interpreter.turn(command);
        self.last_command =
            Some(command).filter(|it| !matches!(it, Command::Jump(_) | Command::Press(_)));
        self.push_undo(before, entries);
        if reply == Reply::WithWhat {
            // The engine undoes the turn in which it asked the question.
            self.asked = match command {
                Command::Ask(person, _) => Some(VerbPhrase::with_object(Verb::Talk, person)),
                _ => command.phrase(),
            };
            self.undo();
        }
        Some(reply)
    }

    fn interpret_meta_command(&mut self, aside: MetaCommand, before: State, entries: u64) {
        match aside {
            MetaCommand::Undo => self.undo(),
            MetaCommand::Save(slot) => _ = self.saved.insert(slot, before),
            MetaCommand::Load(slot) => {
                self.interpreter.state = self.saved[&slot].clone();
                self.push_undo_of_replacement(before, &self.interpreter.state.clone(), entries);
            }
            MetaCommand::Restart | MetaCommand::Yes => {
                self.interpreter = new_interpreter(self.game(), before.random, self.start);
                let first = State::initial(self.game(), before.random);
                self.push_undo_of_replacement(before, &first, entries);
            }
            MetaCommand::Again | MetaCommand::Help => {}
        }
    }

    /// Records a load or a restart for undo, unless it changes more bytes than the engine's journal
    /// takes.
    fn push_undo_of_replacement(&mut self, before: State, after: &State, entries: u64) {
        let layout = &self.compiled.build.layout;
        let bytes = layout.encode(&before).into_iter().zip(layout.encode(after));
        match bytes.filter(|(old, new)| old != new).count() {
            TOO_MANY_CHANGES.. => self.undoable.clear(),
            _ => self.push_undo(before, entries),
        }
    }

    fn push_undo(&mut self, before: State, entries: u64) {
        self.undoable.push((before, self.journal_length));
        self.fill_journal(entries);
    }

    /// Counts new entries in the engine's journal, and forgets the states that they push out of it.
    fn fill_journal(&mut self, entries: u64) {
        self.journal_length += entries;
        let length = self.journal_length;
        (self.undoable).retain(|&(_, start)| length - start <= JOURNAL_ENTRIES);
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undoable.pop() {
            (self.interpreter.state, self.journal_length) = earlier;
        }
    }

    fn copy_engine_state(&mut self) {
        self.interpreter = resumed_interpreter(self.game(), self.session.state());
        (self.asked, self.last_command) = (None, None);
        self.saved.clear();
        self.undoable.clear();
    }

    fn is_at_prompt(&self) -> bool {
        let session = &self.session;
        session.wait() == Wait::Command && !session.is_typing() && !session.has_crashed()
    }

    fn classify_failure(&self, account: Diagnostic) -> Fault {
        if self.is_at_prompt() {
            let expectations = Vec::new();
            Fault::Disagreement {
                expectations,
                account,
            }
        } else if self.session.has_crashed() {
            Fault::Crash(account)
        } else {
            Fault::Hang(account)
        }
    }

    fn compare(&mut self) -> Result<(), Fault> {
        if self.session.has_crashed() {
            let pc = self.session.machine().registers().pc;
            let place = format!("the Z80 is at &{pc:04X}, outside the engine's code");
            return Err(Fault::Crash(Diagnostic::error("engine-crashed", place)));
        }
        let expectations = match (self.unmet_state(), self.unmet_text()) {
            (None, text) if text.is_empty() => return Ok(()),
            (state, text) => [state.unwrap_or_default(), text].concat(),
        };
        let mut account = Diagnostic::error(
            "engine-disagrees",
            format!("only the interpreter meets `{}`", expectations.join("`, `")),
        );
        for rule in self.interpreter.fired.iter().take(MOST_NAMED) {
            account = account.related(&rule.span, "the interpreter fired this rule");
        }
        Err(Fault::Disagreement {
            expectations,
            account,
        })
    }

    /// The `expect` lines that tell the interpreter's state from the engine's, or `None` if the
    /// states are equal.
    fn unmet_state(&self) -> Option<Vec<String>> {
        let (found, expected) = (self.session.state(), &self.interpreter.state);
        if found == *expected {
            return None;
        }
        let mut expectations = write::changes(self.game(), &found, expected);
        let layout = &self.compiled.build.layout;
        if expectations.is_empty() || found.room != expected.room {
            let bytes = (layout.encode(&found).into_iter()).zip(layout.encode(expected));
            let differing = bytes
                .enumerate()
                .filter(|(_, (found, expected))| found != expected);
            let line = |(at, (_, expected))| format!("expect mem state+{at} = {expected}");
            expectations.extend(differing.take(MOST_NAMED).map(line));
        }
        Some(expectations)
    }

    /// An `expect` line for each passage that the interpreter has printed since the last
    /// comparison, and the engine has not.
    fn unmet_text(&mut self) -> Vec<String> {
        let expected = self
            .interpreter
            .passages
            .replace(Vec::new())
            .unwrap_or_default();
        let missing = expected
            .iter()
            .filter(|it| !contains_text(self.session.text(), it));
        let line = |passage: &String| {
            let check = Check::Text(passage.trim().into());
            Step::Expect {
                negated: false,
                check,
            }
            .to_string()
        };
        missing.take(MOST_NAMED).map(line).collect()
    }
}

fn resumed_interpreter(game: &Game, state: State) -> Interpreter<'_> {
    let mut interpreter = Interpreter::resume(game, state);
    interpreter.passages = Some(Vec::new());
    interpreter
}

fn new_interpreter(game: &Game, random: Random, start: Option<RoomId>) -> Interpreter<'_> {
    let mut interpreter = resumed_interpreter(game, State::initial(game, random));
    interpreter.begin(start);
    interpreter
}
