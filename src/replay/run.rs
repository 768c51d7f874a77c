//! Carries out the steps of one replay.

use super::expect::{self, Finding, contains_text};
use super::references::{Kind, References};
use super::report::Failure;
use super::state;
use super::syntax::{Check, Contents, Insertion, Placed, Replay, Step};
use super::transcript::Transcript;
use super::z80::{self, CallHarness};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::Files;
use crate::session::{SECOND, SectorPlace, Session, Setup, Slot, Software, read_disc};

const WRITE_LIMIT: u64 = 30 * SECOND;

pub struct Runner<'a> {
    pub session: Session,
    /// The emulated time that all the steps may take.
    pub(super) budget: Option<u64>,
    pub(super) references: References,
    replay: Replay,
    files: &'a dyn Files,
    /// The sectors that `repair` will mend.
    damaged: Vec<SectorPlace>,
    harness: CallHarness,
}

/// Takes more steps in a game that is under way.
pub fn go_on(session: &mut Session, steps: &Source, files: &dyn Files) -> Result<(), Failure> {
    go_on_with_transcript(session, steps, files, &mut Transcript::default())
}

/// As [`go_on`], and adds the steps and what they print to a transcript.
pub(super) fn go_on_with_transcript(
    session: &mut Session,
    steps: &Source,
    files: &dyn Files,
    transcript: &mut Transcript,
) -> Result<(), Failure> {
    let mut runner = Runner {
        session: session.clone(),
        budget: None,
        references: References::default(),
        replay: super::parse::steps(steps, files)?,
        files,
        damaged: Vec::new(),
        harness: CallHarness::default(),
    };
    runner.session.assists = false;
    runner.references.transcript = std::mem::take(transcript);
    let outcome = runner.run();
    (*session, *transcript) = (runner.session, runner.references.transcript);
    outcome
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        replay: Replay,
        subject: Software,
        defaults: &Setup,
        files: &'a dyn Files,
    ) -> Result<Self, Diagnostic> {
        let mut setup = setup_of(&replay, defaults);
        let first_typed = replay.steps.iter().find_map(|step| match &step.value {
            Step::Type(text) | Step::Command(text) => Some(text),
            _ => None,
        });
        match (&subject, &replay.start, first_typed) {
            (Software::Game(compiled), Some(start), _) => {
                setup.start = Some(state::room(&compiled.game, start)?)
            }
            (Software::Discs(_), _, Some(text)) if replay.starts_disc.is_none() => {
                setup = setup.before_typing(text)
            }
            _ => {}
        }
        let mut session = Session::new(subject, &setup)?;
        session.assists = false;
        // What a game asks for depends on the machine's memory, and a transcript should not.
        session.hides_disc_talk = replay.steps.iter().any(|step| {
            matches!(
                step.value,
                Step::Expect {
                    check: Check::Reference(Kind::Transcript, _),
                    ..
                }
            )
        });
        Ok(Self {
            session,
            budget: value_of(&replay.budget),
            references: References::default(),
            replay,
            files,
            damaged: Vec::new(),
            harness: CallHarness::default(),
        })
    }

    /// Runs the steps. It stops at the first that fails, since the later ones build on it.
    pub fn run(&mut self) -> Result<(), Failure> {
        self.session.deadline = self.budget.map(|budget| self.session.micros() + budget);
        let ended = self.run_steps();
        self.session.deadline = None;
        ended
    }

    fn run_steps(&mut self) -> Result<(), Failure> {
        if let (Some(game), Some(_)) = (self.replay.target.clone(), self.session.compiled()) {
            let started = self.session.run_to_prompt();
            self.finish_step(started, &game.span)?;
        }
        for step in std::mem::take(&mut self.replay.steps) {
            if !matches!(
                step.value,
                Step::Poke(_) | Step::Set(..) | Step::Call(_) | Step::Expect { .. }
            ) {
                self.harness.resume(&mut self.session);
            }
            if let Step::Command(_) | Step::Press(_) | Step::Click(_) = step.value {
                // What is printed on the way belongs to the input before.
                let arrived = self.session.run_to_prompt();
                self.finish_step(arrived, &step.span)?;
            }
            if step.value.is_input() {
                self.references
                    .transcript
                    .note_input(step.span.text(), &self.session);
            }
            let result = self.run_step(&step.value);
            self.finish_step(result, &step.span)?;
        }
        self.harness.resume(&mut self.session);
        Ok(())
    }

    /// Turns a step's error into a failure at its line. A spent budget or a firmware fault
    /// overrides the step's own result.
    fn finish_step(
        &mut self,
        mut result: Result<(), Diagnostic>,
        line: &Span,
    ) -> Result<(), Failure> {
        if let Some(budget) = self.budget.filter(|_| self.session.is_overdue()) {
            let seconds = budget as f64 / SECOND as f64;
            let cause = format!("the replay's budget of {seconds} emulated seconds is spent");
            result = Err(self.session.with_place(&cause));
        }
        result = self.session.firmware_fault().map_or(result, Err);
        result.map_err(|fault| Failure {
            faults: placed(fault, line).into(),
            screen: Some(self.session.screen_text()),
            evidence: std::mem::take(&mut self.references.evidence),
        })
    }

    fn run_step(&mut self, step: &Step) -> Result<(), Diagnostic> {
        let session = &mut self.session;
        match step {
            Step::Command(line) => _ = session.enter(line)?,
            Step::Type(text) => {
                session.check_typable(text)?;
                session.type_text(text);
                session.finish_typing()?;
            }
            Step::Key(keys) => {
                session.tap(keys);
                session.finish_typing()?;
            }
            Step::Hold(keys, time) => session.hold(keys, *time),
            Step::Insert(insertion) => self.insert(insertion)?,
            Step::InsertInDriveB(path) => {
                let slot = session.add_disc(read_disc(path, self.files)?);
                session.insert_in_drive_b(slot);
            }
            Step::Eject => session.eject(),
            Step::Protect(protected) => session.set_protected(*protected),
            Step::Damage(track, sector) => self.damage(*track, *sector)?,
            Step::Repair => self.repair()?,
            Step::Reset => session.reset()?,
            Step::Restore(path) => session.restore(path, self.files)?,
            Step::Resume(json) => session.resume_from(json)?,
            Step::Press(label) => _ = session.press(label)?,
            Step::Click(point) => _ = session.click(*point)?,
            Step::Wait(time) => session.run_for(*time),
            Step::WaitForText(text, limit) => self.wait_for_text(text, *limit)?,
            Step::WaitForTimer(name) => _ = session.run_out_timer(name.text())?,
            Step::WaitForMemory(contents, limit) => self.wait_for_memory(contents, *limit)?,
            Step::WaitForPrompt => session.run_to_prompt()?,
            Step::WaitForWrite => {
                if !session.run_to_mid_write(WRITE_LIMIT) {
                    let seconds = WRITE_LIMIT / SECOND;
                    return Err(Diagnostic::error(
                        "wait-timed-out",
                        format!("no sector was written within {seconds} s"),
                    ));
                }
            }
            Step::Poke(contents) => self.harness.poke(contents, session)?,
            Step::Set(register, value) => self.harness.set(register, value, session)?,
            Step::Call(call) => self.harness.call(call, session)?,
            Step::Expect { negated, check } => expect::verify(
                check,
                *negated,
                (session, &self.harness),
                (&mut self.references, self.files),
            )?,
        }
        Ok(())
    }

    fn insert(&mut self, insertion: &Insertion) -> Result<(), Diagnostic> {
        let slot = match insertion {
            Insertion::File(path) => self.session.add_disc(read_disc(path, self.files)?),
            Insertion::Side(side) => Slot::Side(*side),
            Insertion::Saves => Slot::Saves,
        };
        if self.session.insert(slot) {
            return Ok(());
        }
        let discs: Vec<_> = self.session.slots().map(|slot| slot.to_string()).collect();
        Err(Diagnostic::error(
            "missing-disc",
            match discs.is_empty() {
                true => format!("expected {slot}, but this replay has no disc"),
                false => format!("expected {slot}, but the discs are: {}", discs.join(", ")),
            },
        ))
    }

    fn damage(&mut self, track: u8, sector: Option<u8>) -> Result<(), Diagnostic> {
        let slot = self.session.inserted();
        let (slot, disc) = (slot.and_then(|slot| Some((slot, self.session.disc(slot)?))))
            .ok_or_else(|| {
                Diagnostic::error("missing-disc", "there is no disc in the drive to damage")
            })?;
        let sectors = disc
            .track(track, 0)
            .into_iter()
            .flat_map(|track| &track.sectors);
        let mut numbers: Vec<_> = sectors.map(|sector| sector.id.record).collect();
        numbers.sort_unstable();
        match (numbers.as_slice(), sector) {
            ([], _) => {
                return Err(Diagnostic::error(
                    "no-such-track",
                    format!("this disc has no track {track}"),
                ));
            }
            (_, Some(sector)) if numbers.contains(&sector) => numbers = vec![sector],
            (_, Some(_)) => {
                let names: Vec<_> = numbers
                    .iter()
                    .map(|number| format!("&{number:02X}"))
                    .collect();
                let names = names.join(", ");
                return Err(Diagnostic::error(
                    "no-such-sector",
                    format!("the sectors of track {track} are {names}"),
                ));
            }
            (_, None) => {}
        }
        for sector in numbers {
            self.session.set_crc_error((slot, track, sector), true);
            self.damaged.push((slot, track, sector));
        }
        Ok(())
    }

    fn repair(&mut self) -> Result<(), Diagnostic> {
        if self.damaged.is_empty() {
            return Err(Diagnostic::error(
                "nothing-to-repair",
                "no sector is damaged",
            ));
        }
        while let Some(place) = self.damaged.pop() {
            self.session.set_crc_error(place, false);
        }
        Ok(())
    }

    fn wait_for_memory(&mut self, contents: &Contents, limit: u64) -> Result<(), Diagnostic> {
        let look = |session: &Session| z80::in_memory(contents, session);
        look(&self.session)?;
        if (self.session).run_until(limit, |session| look(session).is_ok_and(|it| it.holds)) {
            return Ok(());
        }
        let (Finding { wanted, found, .. }, seconds) =
            (look(&self.session)?, limit as f64 / SECOND as f64);
        Err(Diagnostic::error(
            "wait-timed-out",
            format!("expected {wanted} within {seconds} s, but {found}"),
        ))
    }

    fn wait_for_text(&mut self, sought: &str, limit: u64) -> Result<(), Diagnostic> {
        // A new match must end in the new text, so only that and a little before it are searched.
        let (mut from, mut searched) = (0, 0);
        let has_come = |session: &Session| {
            let text = session.text();
            if std::mem::replace(&mut searched, text.len()) == text.len() {
                return false;
            }
            let found = contains_text(&text[from..], sought);
            let mut marks = text
                .char_indices()
                .rev()
                .filter(|(_, mark)| !mark.is_whitespace());
            from = marks.nth(sought.len()).map_or(0, |(at, _)| at);
            found
        };
        if self.session.run_until(limit, has_come) {
            return Ok(());
        }
        let seconds = limit as f64 / SECOND as f64;
        let found = expect::printed(self.session.text());
        Err(Diagnostic::error(
            "wait-timed-out",
            format!("expected the text {sought:?} within {seconds} s, but {found}"),
        ))
    }
}

/// Applies the replay's set-up lines to `defaults`. The `start` line is left out, since it needs
/// the compiled game.
pub fn setup_of(replay: &Replay, defaults: &Setup) -> Setup {
    Setup {
        model: value_of(&replay.model).unwrap_or(defaults.model),
        crtc: value_of(&replay.crtc).unwrap_or(defaults.crtc),
        drive: value_of(&replay.drive).unwrap_or(defaults.drive),
        starts_disc: value_of(&replay.starts_disc).unwrap_or(defaults.starts_disc),
        seed: value_of(&replay.seed).or(defaults.seed),
        warns: true,
        ..defaults.clone()
    }
}

fn value_of<T: Copy>(setting: &Option<Placed<T>>) -> Option<T> {
    setting.as_ref().map(|setting| setting.value)
}

/// Gives an error the span of a line of the replay, unless it has one already.
pub fn placed(fault: Diagnostic, line: &Span) -> Diagnostic {
    if fault.span.is_some() {
        fault
    } else {
        fault.at(line)
    }
}
