//! One game, played on the engine and on the interpreter at once.

use super::{Action, Fault, Intent, Watcher};
use crate::compile::protocol::{JOURNAL_ENTRIES, TOO_MANY_CHANGES, Wait};
use crate::compile::{MetaCommand, Move, Phrasebook};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{Command, Game, Random, RoomId, State, VerbPhrase};
use crate::replay::expect::contains_text;
use crate::replay::syntax::{Check, Step};
use crate::replay::write;
use crate::session::{Compiled, SECOND, Session, Setup, Software, TraceEvent};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many differing bytes, passages or rules a disagreement names.
const MOST_NAMED: usize = 4;

#[derive(Clone)]
pub struct Duet<'a> {
    compiled: &'a Compiled,
    phrasebook: &'a Phrasebook<'a>,
    session: Session,
    pub play: Interpreter<'a>,
    /// All that the engine was given, as a replay's lines.
    pub lines: Vec<String>,
    /// The order that waits for its second object.
    pub asked: Option<VerbPhrase>,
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
        let mut session = Session::new(Software::Game(compiled.clone()), setup)?;
        // As in a replay, so that a discovery's takes the same time.
        session.assists = false;
        session.collect_trace_events()?;
        let random = Random::from_seed(setup.seed.unwrap_or_default());
        Ok(Self {
            compiled,
            phrasebook,
            session,
            play: begun(&compiled.game, random, setup.start),
            lines: Vec::new(),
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
        started.map_err(|refusal| self.refused(refusal))?;
        self.session.take_trace_events();
        self.compare()
    }

    /// False, and nothing happens, if the action makes no sense now or has no sure wording.
    pub fn perform(&mut self, action: &Action, watcher: Watcher) -> Result<bool, Fault> {
        let intent = &action.intent;
        if !self.allows(intent) {
            return Ok(false);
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
            (_, Some(made)) => {
                self.lines.push(made.to_string());
                self.session.make(&made).map(drop)
            }
            (_, None) => return Ok(false),
        };
        answered.map_err(|refusal| self.refused(refusal))?;
        if self.session.asks_to_confirm() {
            return self.confirm().map(|()| true);
        }

        let events = self.session.take_trace_events();
        let mut parts = events.split(|&event| event == TraceEvent::Input);
        let (while_typing, after) = (parts.next().unwrap_or_default(), parts.next());
        let is_understood = self.pass_time(while_typing, watcher);
        if let Some(after) = after {
            if !is_understood || parts.next().is_some() || matches!(intent, Intent::Given(_)) {
                self.follow_engine();
                return Ok(true);
            }
            let entries = after
                .iter()
                .take_while(|&&it| it == TraceEvent::Entry)
                .count();
            let reply = self.interpret(intent, entries as u64);
            watcher(intent, reply, &self.play);
            self.pass_time(&after[entries..], watcher);
        }
        self.compare().map(|()| true)
    }

    /// Answers the engine's question, about a restart or a load that cannot be undone.
    fn confirm(&mut self) -> Result<(), Fault> {
        let yes = self.phrasebook.meta_command(MetaCommand::Yes, &mut |_| 0);
        let made = Move::Type(yes.unwrap_or_default());
        self.lines.push(made.to_string());
        let answered = self.session.make(&made);
        answered.map_err(|refusal| self.refused(refusal))?;
        self.session.take_trace_events();
        self.follow_engine();
        Ok(())
    }

    /// Plays the seconds of the game's timers. False if they change what a line would mean.
    fn pass_time(&mut self, events: &[TraceEvent], watcher: Watcher) -> bool {
        if events.is_empty() {
            return true;
        }
        let setting = |play: &mut Interpreter| {
            let State { room, outcome, .. } = play.state;
            (room, outcome, play.state.things.clone(), play.buttons())
        };
        let (before, undoable) = (setting(&mut self.play), self.undoable.len());
        for event in events {
            if let &TraceEvent::Tick(timer) = event {
                let tick = Command::Tick(timer.into());
                let reply = self.play.turn(tick);
                watcher(&Intent::Type(tick), Some(reply), &self.play);
            } else {
                self.fill_journal(1);
            }
        }
        self.asked.take().is_none()
            && undoable == self.undoable.len()
            && before == setting(&mut self.play)
    }

    fn allows(&self, intent: &Intent) -> bool {
        let is_over = self.play.state.outcome.is_some();
        match intent {
            Intent::Given(_) | Intent::Nonsense | Intent::MetaCommand(MetaCommand::Restart) => true,
            Intent::MetaCommand(MetaCommand::Undo) => !self.undoable.is_empty(),
            Intent::MetaCommand(MetaCommand::Load(slot)) => self.saved.contains_key(slot),
            Intent::MetaCommand(MetaCommand::Yes) => is_over,
            Intent::MetaCommand(MetaCommand::Again) => !is_over && self.last.is_some(),
            Intent::Answer(_) => self.asked.is_some(),
            Intent::Idle(_) => self.play.timers().next().is_some(),
            Intent::Type(_) | Intent::Point(_) | Intent::Improvise(..) | Intent::MetaCommand(_) => {
                !is_over
            }
        }
    }

    fn wording(&self, action: &Action) -> Option<Move> {
        let mut rng = action.wording.map(Rng::with_seed);
        let pick = &mut |count| rng.as_mut().map_or(0, |rng| rng.usize(..count));
        let (phrasebook, state) = (self.phrasebook, &self.play.state);
        let line = match &action.intent {
            Intent::Point(command) => return phrasebook.click(*command, state),
            Intent::Idle(_) | Intent::Given(_) => None,
            // A timer may take a button away while its label is looked for, but any number can be typed.
            &Intent::Type(Command::Press(button)) if self.play.timers().next().is_some() => {
                let offers = self.play.clone().buttons();
                let rank = offers.iter().position(|it| it.button == button);
                rank.map(|rank| (rank + 1).to_string())
            }
            &Intent::Type(press @ Command::Press(_)) => return phrasebook.plain(press, state),
            Intent::Type(command) => phrasebook.any_line(*command, state, pick),
            Intent::Improvise(id, words) => phrasebook.any_sentence(*id, words, state, pick),
            Intent::Answer(object) => phrasebook.any_noun(*object, state, pick),
            Intent::MetaCommand(aside) => phrasebook.meta_command(*aside, pick),
            Intent::Nonsense => Some(phrasebook.nonsense(pick)),
        };
        let is_a_sentence = matches!(
            action.intent,
            Intent::Type(Command::Say(..) | Command::Press(_)) | Intent::Improvise(..)
        );
        let line = line.filter(|line| is_a_sentence || !phrasebook.is_a_sentence(line, state));
        line.map(Move::Type)
    }

    /// `entries` is how many the engine's journal has taken for it.
    fn interpret(&mut self, intent: &Intent, entries: u64) -> Option<Reply> {
        let (before, asked) = (self.play.state.clone(), self.asked.take());
        self.play.fired.clear();
        let command = match *intent {
            Intent::Type(command) | Intent::Point(command) => Some(command),
            Intent::Answer(object) => asked.map(|order| {
                let second = Some(object);
                Command::Do(VerbPhrase { second, ..order })
            }),
            Intent::MetaCommand(MetaCommand::Again) => self.last,
            Intent::MetaCommand(aside) => {
                self.step_aside(aside, before, entries);
                return None;
            }
            Intent::Improvise(id, ref words) => {
                let verb = self.game().sentences[id].verb;
                self.last = None;
                self.remember(before, entries);
                return Some(self.play.say(verb, words));
            }
            Intent::Nonsense | Intent::Idle(_) | Intent::Given(_) => None,
        }?;
        let reply = self.play.turn(command);
        self.last = Some(command).filter(|it| !matches!(it, Command::Jump(_) | Command::Press(_)));
        self.remember(before, entries);
        if let (Reply::WithWhat, Command::Do(order)) = (reply, command) {
            // The engine takes back what a question has cost.
            self.asked = Some(order);
            self.undo();
        }
        Some(reply)
    }

    fn step_aside(&mut self, aside: MetaCommand, before: State, entries: u64) {
        match aside {
            MetaCommand::Undo => self.undo(),
            MetaCommand::Save(slot) => _ = self.saved.insert(slot, before),
            MetaCommand::Load(slot) => {
                self.play.state = self.saved[&slot].clone();
                self.remember_replaced(before, &self.play.state.clone(), entries);
            }
            MetaCommand::Restart | MetaCommand::Yes => {
                self.play = begun(self.game(), before.random, self.start);
                let first = State::initial(self.game(), before.random);
                self.remember_replaced(before, &first, entries);
            }
            MetaCommand::Again | MetaCommand::Help => {}
        }
    }

    fn remember_replaced(&mut self, before: State, after: &State, entries: u64) {
        let layout = &self.compiled.build.layout;
        let bytes = layout.encode(&before).into_iter().zip(layout.encode(after));
        match bytes.filter(|(old, new)| old != new).count() {
            TOO_MANY_CHANGES.. => self.undoable.clear(),
            _ => self.remember(before, entries),
        }
    }

    fn remember(&mut self, before: State, entries: u64) {
        self.undoable.push((before, self.journal_length));
        self.fill_journal(entries);
    }

    fn fill_journal(&mut self, entries: u64) {
        self.journal_length += entries;
        let length = self.journal_length;
        (self.undoable).retain(|&(_, start)| length - start <= JOURNAL_ENTRIES);
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undoable.pop() {
            (self.play.state, self.journal_length) = earlier;
        }
    }

    fn follow_engine(&mut self) {
        self.play = resumed(self.game(), self.session.state());
        (self.asked, self.last) = (None, None);
        self.saved.clear();
        self.undoable.clear();
    }

    fn is_at_prompt(&self) -> bool {
        let session = &self.session;
        session.wait() == Wait::Command && !session.is_typing() && !session.has_crashed()
    }

    fn refused(&self, account: Diagnostic) -> Fault {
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
            return Err(Fault::Crash(Diagnostic::error(place)));
        }
        let expectations = match (self.unmet_state(), self.unmet_text()) {
            (None, text) if text.is_empty() => return Ok(()),
            (state, text) => [state.unwrap_or_default(), text].concat(),
        };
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

    /// `None` if the two states are equal.
    fn unmet_state(&self) -> Option<Vec<String>> {
        let (found, due) = (self.session.state(), &self.play.state);
        if found == *due {
            return None;
        }
        let mut expectations = write::changes(self.game(), &found, due);
        let layout = &self.compiled.build.layout;
        if expectations.is_empty() || found.room != due.room {
            let bytes = (layout.encode(&found).into_iter()).zip(layout.encode(due));
            let differing = bytes.enumerate().filter(|(_, (found, due))| found != due);
            let line = |(at, (_, due))| format!("expect mem state+{at} = {due}");
            expectations.extend(differing.take(MOST_NAMED).map(line));
        }
        Some(expectations)
    }

    /// The passages that were due since the last comparison, and that the engine has not printed.
    fn unmet_text(&mut self) -> Vec<String> {
        let due = self.play.passages.replace(Vec::new()).unwrap_or_default();
        let missing = due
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

fn resumed(game: &Game, state: State) -> Interpreter<'_> {
    let mut play = Interpreter::resume(game, state);
    play.passages = Some(Vec::new());
    play
}

fn begun(game: &Game, random: Random, start: Option<RoomId>) -> Interpreter<'_> {
    let mut play = resumed(game, State::initial(game, random));
    play.begin(start);
    play
}
