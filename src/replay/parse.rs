//! Parses the text of a replay into its set-up and its steps.

mod z80;

use super::references::Kind;
use super::syntax::{Check, Comparison, Insertion, Name, Placed, Replay, StateCheck, Step, Target};
use super::words::Words;
use crate::cpc::{Drive, Key};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Source, Span};
use crate::files::{Files, MemoryFiles};
use crate::game::{Direction, Outcome, Status, VIEW_HEIGHT, VIEW_WIDTH, ViewId};
use crate::session::{FRAME, SECOND};
use base64::prelude::{BASE64_STANDARD, Engine};

use std::str::FromStr;
use z80::{comparison, contents, optional_comparison};

/// One day. A longer wait is surely a mistake, and would look like a hang.
const LONGEST_WAIT: u64 = 86_400 * SECOND;

type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Copy)]
enum Line {
    Setting(fn(&mut Words, &mut Replay) -> Parsed<()>),
    Step(fn(&mut Words) -> Parsed<Step>),
}

#[rustfmt::skip]
const LINES: &[(&str, Line)] = &[
    ("game", Line::Setting(|w, r| set(w, &mut r.target, |w| w.path().map(Target::Script)))),
    ("load", Line::Setting(|w, r| set(w, &mut r.target, |w| w.path().map(Target::Program)))),
    ("model", Line::Setting(|w, r| set(w, &mut r.model, |w| machine_option(w, "a model")))),
    ("crtc", Line::Setting(|w, r| set(w, &mut r.crtc, |w| machine_option(w, "a CRTC type")))),
    ("drive", Line::Setting(|w, r| set(w, &mut r.drive, |w| w.choice("a drive", &[("A", Drive::A), ("B", Drive::B)])))),
    ("seed", Line::Setting(|w, r| set(w, &mut r.seed, |w| w.number("a seed", 0..=u32::MAX)))),
    ("start", Line::Setting(|w, r| set(w, &mut r.start, room))),
    ("autostart", Line::Setting(|w, r| set(w, &mut r.starts_disc, |w| w.choice("`yes` or `no`", &[("yes", true), ("no", false)])))),
    ("budget", Line::Setting(|w, r| set(w, &mut r.budget, duration))),
    ("type", Line::Step(|w| w.quoted().map(Step::Type))),
    ("key", Line::Step(|w| keys(w).map(Step::Key))),
    ("hold", Line::Step(|w| Ok(Step::Hold(keys(w)?, duration(w)?)))),
    ("insert", Line::Step(insert)),
    ("insert_b", Line::Step(|w| w.path().map(Step::InsertInDriveB))),
    ("eject", Line::Step(|_| Ok(Step::Eject))),
    ("protect", Line::Step(|_| Ok(Step::Protect(true)))),
    ("unprotect", Line::Step(|_| Ok(Step::Protect(false)))),
    ("damage", Line::Step(damage)),
    ("repair", Line::Step(|_| Ok(Step::Repair))),
    ("reset", Line::Step(|_| Ok(Step::Reset))),
    ("restore", Line::Step(|w| w.path().map(Step::Restore))),
    ("resume", Line::Step(resume)),
    ("press", Line::Step(|w| sought_text(w).map(Step::Press))),
    ("click", Line::Step(click)),
    ("wait", Line::Step(wait)),
    ("poke", Line::Step(z80::poke)),
    ("set", Line::Step(z80::set)),
    ("call", Line::Step(z80::call)),
    ("expect", Line::Step(expect)),
];

type CheckParser = fn(&mut Words) -> Parsed<Check>;

#[rustfmt::skip]
const CHECKS: &[(&str, CheckParser)] = &[
    ("room", |w| Ok(Check::State(StateCheck::Room(w.placed(room)?)))),
    ("view", |w| Ok(Check::State(StateCheck::View(w.placed(|w| w.number("a view's number", 0..=255).map(ViewId))?)))),
    ("has", |w| Ok(Check::State(StateCheck::Has(object(w)?)))),
    ("here", |w| Ok(Check::State(StateCheck::Here(object(w)?)))),
    ("state", |w| Ok(Check::State(StateCheck::Status(subject(w)?, status(w)?)))),
    ("at", |w| Ok(Check::State(StateCheck::At(subject(w)?, w.placed(|w| w.number_or_name("a place"))?)))),
    ("score", |w| Ok(Check::State(StateCheck::Score(optional_comparison(w).unwrap_or(Comparison::Equal), w.placed(|w| w.number("a score", i16::MIN..=i16::MAX))?)))),
    ("exit", exit),
    ("var", variable),
    ("won", |_| Ok(Check::State(StateCheck::Outcome(Some(Outcome::Won))))),
    ("lost", |_| Ok(Check::State(StateCheck::Outcome(Some(Outcome::Lost))))),
    ("playing", |_| Ok(Check::State(StateCheck::Outcome(None)))),
    ("button", |w| sought_text(w).map(Check::Button)),
    ("greyed", |w| sought_text(w).map(Check::Greyed)),
    ("hud", |w| sought_text(w).map(Check::Status)),
    ("text", |w| sought_text(w).map(Check::Text)),
    ("shown", |w| sought_text(w).map(Check::Shown)),
    ("mem", |w| contents(w, false).map(Check::Memory)),
    ("word", |w| contents(w, true).map(Check::Memory)),
    ("reg", z80::register_check),
    ("time", |w| Ok(Check::Time(comparison(w)?, duration(w)?))),
    ("screen", |w| Ok(Check::Reference(Kind::Screen, w.path()?))),
    ("transcript", |w| Ok(Check::Reference(Kind::Transcript, w.path()?))),
];

/// Parses a whole replay, and reports every faulty line.
pub fn parse(source: &Source, files: &dyn Files) -> Result<Replay, Diagnostics> {
    let mut replay = Replay::default();
    let mut faults = Diagnostics::default();
    for line in source.lines() {
        let mut words = Words::new(line, files);
        if !words.is_done() {
            faults.extend(parse_line(&mut words, &mut replay).err());
        }
        if faults.is_full(Severity::Error) {
            break;
        }
    }
    if faults.is_empty() {
        faults.extend(lines_without_game(&replay));
    }
    if faults.is_empty() && replay.steps.is_empty() {
        faults.push(
            Diagnostic::in_file(
                "empty-replay",
                source.path(),
                "this replay has no step, so it tests nothing",
            )
            .hint("add a command such as `> inventaire`, or a line such as `expect playing`"),
        );
    }
    faults.sort();
    if faults.is_empty() {
        Ok(replay)
    } else {
        Err(faults)
    }
}

/// Parses steps for a game that is already under way, so set-up lines are errors.
pub fn steps(source: &Source, files: &dyn Files) -> Result<Replay, Diagnostic> {
    let mut replay = Replay::default();
    for line in source.lines() {
        let (mut words, count) = (Words::new(line.clone(), files), replay.steps.len());
        if !words.is_done() {
            parse_line(&mut words, &mut replay)?;
            if replay.steps.len() == count {
                return Err(
                    Diagnostic::error("misplaced-set-up", "it is too late for set-up").at(&line),
                );
            }
        }
    }
    Ok(replay)
}

/// The words that may start a line.
pub fn line_keywords() -> impl Iterator<Item = &'static str> {
    LINES.iter().map(|(word, _)| *word)
}

/// The words that may follow `expect`.
pub fn check_keywords() -> impl Iterator<Item = &'static str> {
    CHECKS.iter().map(|(word, _)| *word)
}

pub(super) fn parse_line(words: &mut Words, replay: &mut Replay) -> Parsed<()> {
    let line = words.placed(|words| {
        if words.eat_sign('>') {
            return Ok(Some(Step::Command(words.free_text().text().to_owned())));
        }
        match words.choice("a step", LINES)? {
            Line::Setting(read) => read(words, replay).map(|()| None),
            Line::Step(read) => read(words).map(Some),
        }
    })?;
    match (line.value, replay.steps.first()) {
        (Some(value), _) => replay.steps.push(Placed {
            value,
            span: line.span,
        }),
        (None, Some(first)) => {
            return Err(Diagnostic::error(
                "misplaced-set-up",
                "the set-up must come before the first step",
            )
            .at(&line.span)
            .related(&first.span, "the first step"));
        }
        (None, None) => {}
    }
    words.finish()
}

/// Reports the lines that need a `game` line, if the replay has none.
fn lines_without_game(replay: &Replay) -> Vec<Diagnostic> {
    if let Some(Placed {
        value: Target::Script(_),
        ..
    }) = replay.target
    {
        return Vec::new();
    }
    // The disc of a game takes a seed too.
    let seed = replay.seed.as_ref().filter(|_| replay.target.is_none());
    let settings = [
        seed.map(|seed| &seed.span),
        replay.start.as_ref().map(|start| &start.span),
    ];
    let steps = replay.steps.iter().filter(|step| {
        matches!(
            step.value,
            Step::Expect {
                check: Check::State(_),
                ..
            }
        )
    });
    let error_at = |span: &Span| {
        Diagnostic::error(
            "no-script",
            "this is about a game, and the replay names no script",
        )
        .at(span)
        .hint("begin the replay with `game FILE.avg`")
    };
    let spans = settings
        .into_iter()
        .flatten()
        .chain(steps.map(|step| &step.span));
    spans.map(error_at).collect()
}

fn set<T>(
    words: &mut Words,
    setting: &mut Option<Placed<T>>,
    read: impl FnOnce(&mut Words) -> Parsed<T>,
) -> Parsed<()> {
    let new = words.placed(read)?;
    if let Some(old) = setting {
        let twice = Diagnostic::error("given-twice", "this is set twice").at(&new.span);
        return Err(twice.related(&old.span, "first set here"));
    }
    *setting = Some(new);
    Ok(())
}

fn machine_option<T: FromStr<Err = &'static str>>(words: &mut Words, what: &str) -> Parsed<T> {
    let name = words.name(what)?;
    name.text()
        .parse()
        .map_err(|cause| Diagnostic::error("invalid-machine-option", cause).at(&name))
}

fn room(words: &mut Words) -> Parsed<String> {
    words.number_or_name("a room")
}

fn object(words: &mut Words) -> Parsed<Name> {
    words.placed(|words| words.number_or_name("an object"))
}

/// Reads an object that more words follow.
fn subject(words: &mut Words) -> Parsed<Name> {
    words.placed(|words| words.number_or_word("an object"))
}

fn status(words: &mut Words) -> Parsed<Status> {
    let spelt = |status: Status| status.spellings().map(move |word| (word, status));
    words.choice(
        "an object's state",
        &Vec::from_iter(Status::ALL.into_iter().flat_map(spelt)),
    )
}

fn keys(words: &mut Words) -> Parsed<Vec<Key>> {
    let names: Vec<_> = Key::all().map(|key| (key.name(), key)).collect();
    let mut keys = vec![words.choice("a key's name", &names)?];
    while words.eat_sign('+') {
        keys.push(words.choice("a key's name", &names)?);
    }
    Ok(keys)
}

/// Reads an amount and its unit, and returns the time in microseconds.
fn microseconds(words: &mut Words) -> Parsed<u64> {
    let units = [
        ("frames", FRAME),
        ("frame", FRAME),
        ("s", SECOND),
        ("ms", SECOND / 1000),
        ("us", 1),
        ("µs", 1),
    ];
    let amount = words.decimal("a time, such as `10 frames` or `1.5 s`")?;
    Ok((amount * words.choice("a unit of time", &units)? as f64).round() as u64)
}

/// Parses a time on its own, spelt as in a replay, into microseconds.
pub fn parse_duration(text: &str) -> Option<u64> {
    let files = MemoryFiles::default();
    let mut words = Words::new(Source::new("", text).lines().next()?, &files);
    microseconds(&mut words).ok().filter(|_| words.is_done())
}

fn duration(words: &mut Words) -> Parsed<u64> {
    let time = words.placed(microseconds)?;
    if !(1..=LONGEST_WAIT).contains(&time.value) {
        return Err(Diagnostic::error(
            "invalid-duration",
            "a time is more than nothing, and a day at most",
        )
        .at(&time.span));
    }
    Ok(time.value)
}

fn insert(words: &mut Words) -> Parsed<Step> {
    Ok(Step::Insert(if words.eat("saves") {
        Insertion::Saves
    } else if words.eat("side") {
        Insertion::Side(words.number("a side's number", 1..=255)?)
    } else {
        Insertion::File(words.path()?)
    }))
}

fn damage(words: &mut Words) -> Parsed<Step> {
    let track = words.number("a track's number", 0..=255)?;
    let sector = words
        .eat_sign(',')
        .then(|| words.number("a sector's number", 0..=255));
    Ok(Step::Damage(track, sector.transpose()?))
}

fn resume(words: &mut Words) -> Result<Step, Diagnostic> {
    let written = words.free_text();
    let json = BASE64_STANDARD.decode(written.text()).ok();
    json.filter(|it| !it.is_empty())
        .map(Step::Resume)
        .ok_or_else(|| {
            let cause = "expected a game's state, as a published page writes it";
            Diagnostic::error("invalid-state", cause).at(&written)
        })
}

fn click(words: &mut Words) -> Parsed<Step> {
    let x = words.number("a column of the picture", 0..=VIEW_WIDTH - 1)?;
    words.sign(',')?;
    let y = words.number("a line of the picture", 0..=VIEW_HEIGHT - 1)?;
    Ok(Step::Click((x, y)))
}

fn wait(words: &mut Words) -> Parsed<Step> {
    if words.eat("prompt") {
        return Ok(Step::WaitForPrompt);
    }
    if words.eat("timer") {
        return words.name("a timer's name").map(Step::WaitForTimer);
    }
    if words.eat("write") {
        return Ok(Step::WaitForWrite);
    }
    let is_word = words.eat("word");
    if is_word || words.eat("mem") {
        return Ok(Step::WaitForMemory(
            contents(words, is_word)?,
            time_limit(words)?,
        ));
    }
    if !words.eat("text") {
        return duration(words).map(Step::Wait);
    }
    Ok(Step::WaitForText(sought_text(words)?, time_limit(words)?))
}

fn time_limit(words: &mut Words) -> Parsed<u64> {
    if !words.eat("within") {
        return Err(words.missing("a time limit, such as `within 5 s`"));
    }
    duration(words)
}

fn sought_text(words: &mut Words) -> Parsed<String> {
    let text = words.placed(Words::quoted)?;
    if crate::text::folded(&text.value).is_empty() {
        return Err(
            Diagnostic::error("empty-text", "an empty text is found everywhere").at(&text.span),
        );
    }
    Ok(text.value)
}

fn expect(words: &mut Words) -> Parsed<Step> {
    let negated = words.eat("not");
    let check = words.choice("something to expect", CHECKS)?(words)?;
    Ok(Step::Expect { negated, check })
}

fn exit(words: &mut Words) -> Parsed<Check> {
    let ways = Direction::ALL.map(|way| way.keywords().map(|word| (word, way)));
    let direction = words.choice("a direction", ways.as_flattened())?;
    let target = match words.eat("none") {
        true => None,
        false => Some(
            words
                .placed(room)
                .map_err(|fault| fault.hint("a closed exit is `none`"))?,
        ),
    };
    Ok(Check::State(StateCheck::Exit(direction, target)))
}

fn variable(words: &mut Words) -> Parsed<Check> {
    let name = words.name("a variable's name")?;
    let comparison = comparison(words)?;
    if comparison == Comparison::Equal && words.starts_with(|first| first == '"') {
        return Ok(Check::State(StateCheck::TextVariable(
            name,
            words.quoted()?,
        )));
    }
    let value = words.number("a variable's value", i16::MIN..=i16::MAX)?;
    Ok(Check::State(StateCheck::Variable(name, comparison, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(source: &Source) -> Result<Replay, Diagnostics> {
        super::parse(source, &MemoryFiles::default())
    }

    fn steps(lines: &str) -> String {
        let replay = parse(&Source::new("dir/a.replay", format!("game a.avg\n{lines}"))).unwrap();
        let steps = replay.steps.iter().map(|step| format!("{:?}", step.value));
        steps.collect::<Vec<_>>().join("\n")
    }

    fn faults(text: &str) -> String {
        parse(&Source::new("a.replay", text))
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn case_spacing_comments_and_number_bases_do_not_matter() {
        assert_eq!(steps(" >\tvoir n#2  # why"), r#"Command("voir n#2")"#);
        assert_eq!(
            steps(r##"TYPE "a # \"b\"\n" # why"##),
            r#"Type("a # \"b\"\n")"#
        );
        assert_eq!(steps("click &10 ,%11#why"), steps("Click 16,3"));
        assert_eq!(
            steps("wait 0.5s\nwait 2 frames"),
            "Wait(500000)\nWait(39936)"
        );
        assert_eq!(
            steps("hold joy_up + JOY_FIRE 1 frame"),
            "Hold([Key(72), Key(76)], 19968)"
        );
        let contents = steps("expect mem #4000=#FF #why");
        assert!(contents.contains("Number(16384)") && contents.contains("Number(255)"));
    }

    #[test]
    fn paths_start_at_the_replay() {
        let expected = format!(
            "Insert(File({:?}))",
            std::path::Path::new("dir").join("b/side 2.dsk")
        );
        assert_eq!(steps(r"insert b\side 2.dsk # why"), expected);
        assert_eq!(steps(r#"insert "b/side 2.dsk""#), expected);
    }

    #[test]
    fn every_faulty_line_is_reported() {
        insta::assert_snapshot!(faults(concat!(
            "game a.avg\nload b.dsk\nmodel 6129\nexpct room 1\n> nord\nseed 4\nexpect rom 1\n",
            "expect view 256\nexpect view 1 2\nexpect state 3 OBJ_OUVER\nexpect exit SUD\n",
            "expect text \"open\nexpect text ‘curly’\nexpect text \" \"\ntype \"\\x\"\nkey RETRUN\n",
            "wait 3\nwait 1,5 s\nwait 99999999999999999999999 s\nwait text \"a\"\nclick 320,0\ninsert\n",
        )));
    }

    #[test]
    fn a_replay_must_test_something_and_name_its_game() {
        assert!(faults("# nothing\ngame a.avg\n").contains("no step"));
        assert_eq!(
            faults("seed 1\nexpect not won")
                .matches("names no script")
                .count(),
            2
        );
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn no_line_panics(line in r#"(expect|mem|text|wait|insert|type|key|var|>|[ é"\\#+=,&1.x\u{a0}-]){0,9}"#) {
            if let Err(faults) = parse(&Source::new("a", line)) {
                assert!(faults.to_string().starts_with("error"));
            }
        }
    }
}
