//! Which lines of a script, and of Z80 source, the replays have run.

use crate::asm::Program;
use crate::diagnostic::{Source, Span};
use crate::files::Files;
use crate::game::{Game, Origin, TextId, ThingId};
use crate::session::{CoverageCounts, Session, Software, Visit};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The summary names this many runs of missed lines for each file.
const MOST_RUNS_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Script,
    Program,
    Engine,
}

#[derive(Clone, Default)]
struct Line {
    /// For each instruction or item that the line makes, how often it ran.
    runs: Vec<u64>,
    /// For a rule with a condition, how often that held and failed.
    branches: Option<[u64; 2]>,
}

#[derive(Clone)]
struct File {
    source: Source,
    lines: BTreeMap<usize, Line>,
}

#[derive(Clone, Default)]
pub struct Coverage {
    files: BTreeMap<(Part, PathBuf), File>,
}

impl Coverage {
    /// Ends the session's counts, if it has one.
    pub(super) fn take(session: &mut Session) -> Self {
        let mut coverage = Self::default();
        let Some(counts) = session.end_coverage() else {
            return coverage;
        };
        match session.software() {
            Software::Game(compiled) => {
                coverage.add_script(&compiled.game, &counts);
                coverage.add_code(Part::Engine, &compiled.build.engine, &counts.program);
                for (program, runs) in compiled.build.starters.iter().zip(&counts.starters) {
                    // They share a file, whose counts must add up.
                    let mut starter = Self::default();
                    starter.add_code(Part::Engine, program, runs);
                    coverage.merge_renaming(&starter, Path::to_owned);
                }
            }
            Software::Code(program) => coverage.add_code(Part::Program, program, &counts.program),
            _ => {}
        }
        coverage
    }

    fn file(&mut self, key: (Part, PathBuf), source: &Source) -> &mut BTreeMap<usize, Line> {
        let file = self.files.entry(key).or_insert_with(|| File {
            source: source.clone(),
            lines: BTreeMap::new(),
        });
        &mut file.lines
    }

    fn line(&mut self, part: Part, span: &Span) -> &mut Line {
        let lines = self.file((part, span.path().into()), span.source());
        lines.entry(span.line()).or_default()
    }

    fn add_code(&mut self, part: Part, program: &Program, runs: &[u32]) {
        for (address, span) in program.instructions() {
            let runs = runs[usize::from(address)].into();
            self.line(part, span).runs.push(runs);
        }
    }

    fn add_script(&mut self, game: &Game, counts: &CoverageCounts) {
        let count = |visit| counts.visits.get(&visit).copied().unwrap_or(0);
        let mut printed: BTreeMap<TextId, u64> = BTreeMap::new();
        let mut items = Vec::new();
        for rule in game.all_rules() {
            let [tried, fired] = [Visit::Tried(rule.id), Visit::Fired(rule.id)].map(count);
            items.extend(rule.written().map(|_| (&rule.span, fired)));
            if rule.condition.is_some() && rule.written().is_some() {
                let line = self.line(Part::Script, &rule.span);
                line.add_branches([fired, tried.saturating_sub(fired)]);
            }
            printed.extend(rule.texts().map(|text| (text, count(Visit::Text(text)))));
        }
        for (&id, view) in &game.views {
            items.push((&view.span, count(Visit::View(id))));
            *printed.entry(view.label).or_default() += count(Visit::View(id));
            let zones = view.zones.iter().enumerate();
            items.extend(zones.map(|(rank, zone)| (&zone.span, count(Visit::Zone(id, rank)))));
        }
        for (&id, object) in &game.objects {
            if let Some(text) = object.description {
                *printed.entry(text).or_default() += count(Visit::Description(id));
            }
        }
        items.extend((game.rooms.iter()).map(|(&id, room)| (&room.span, count(Visit::Room(id)))));
        let things = ThingId::enumerate(&game.things);
        items.extend(things.map(|(rank, thing)| (&thing.span, count(Visit::Thing(rank)))));
        printed.retain(|&text, _| game.texts[text].origin == Origin::Author);
        items.extend((printed.iter()).map(|(&text, &count)| (&game.texts[text].span, count)));
        for (span, count) in items {
            self.line(Part::Script, span).add_runs(&[count]);
        }
    }

    /// Adds the counts of `other`, even where it spells a file's path another way.
    pub fn merge(&mut self, other: &Self, files: &dyn Files) {
        self.merge_renaming(other, |path| super::shortest(path, files));
    }

    fn merge_renaming(&mut self, other: &Self, rename: impl Fn(&Path) -> PathBuf) {
        for ((part, path), File { source, lines }) in &other.files {
            let file = self.file((*part, rename(path)), source);
            for (&number, line) in lines {
                let sum = file.entry(number).or_default();
                sum.add_runs(&line.runs);
                line.branches
                    .into_iter()
                    .for_each(|it| sum.add_branches(it));
            }
        }
    }

    /// How many of the part's lines were run, and how many it has.
    fn score(&self, part: Part) -> (usize, usize) {
        let files = self.files.iter().filter(|((its, _), _)| *its == part);
        score(files.flat_map(|(_, file)| file.lines.values()))
    }

    /// A total for each part, and a row for each file that is not built into dedale.
    pub fn summary(&self, files: &dyn Files) -> String {
        let row = |(run, all): (usize, usize), name: &str| {
            // Rounded down, so that 100% means all.
            let share = (1000 * run / all.max(1)) as f64 / 10.0;
            format!("{share:5.1}% {:>11}  {name}\n", format!("{run}/{all}"))
        };
        let parts = [
            (Part::Engine, "lines of the engine"),
            (Part::Program, "lines of Z80 programs"),
            (Part::Script, "lines of scripts"),
        ];
        let mut text = String::new();
        for (part, name) in parts.into_iter().filter(|it| self.score(it.0).1 > 0) {
            text += &format!("\n{}", row(self.score(part), name));
            let can_be_opened = |(its, path): &(Part, PathBuf)| *its == part && files.exists(path);
            for ((_, path), File { lines, .. }) in
                self.files.iter().filter(|it| can_be_opened(it.0))
            {
                let name = format!("  {}{}", path.display(), missed(lines));
                text += &row(score(lines.values()), &name);
            }
        }
        crate::text::harmless(&text)
    }

    /// The tracefile that `genhtml` and editors read. It places in `folder` the sources that are
    /// built into dedale, which come with it.
    pub fn lcov(&self, folder: &Path, files: &dyn Files) -> (String, Vec<(PathBuf, &Source)>) {
        let (mut text, mut built_in) = (String::new(), Vec::new());
        for ((_, path), File { source, lines }) in &self.files {
            let mut path = path.clone();
            if !files.exists(&path) {
                path = folder.join(
                    path.to_string_lossy()
                        .replace(':', "/")
                        .replace("..", "up")
                        .trim_start_matches('/'),
                );
                built_in.push((path.clone(), source));
            }
            let path = path.to_string_lossy().replace(char::is_control, "?");
            _ = writeln!(text, "TN:\nSF:{path}");
            let (mut branches, mut taken) = (0, 0);
            for (number, line) in lines {
                for (rank, count) in line.branches.into_iter().flatten().enumerate() {
                    (branches, taken) = (branches + 1, taken + usize::from(count > 0));
                    // A dash is LCOV's count for a condition that was never evaluated.
                    let count = match line.hits() {
                        0 => "-".into(),
                        _ => count.to_string(),
                    };
                    _ = writeln!(text, "BRDA:{number},0,{rank},{count}");
                }
            }
            _ = writeln!(text, "BRF:{branches}\nBRH:{taken}");
            for (number, line) in lines {
                _ = writeln!(text, "DA:{number},{}", line.hits());
            }
            let (run, all) = (
                lines.values().filter(|it| it.hits() > 0).count(),
                lines.len(),
            );
            _ = writeln!(text, "LF:{all}\nLH:{run}\nend_of_record");
        }
        (text, built_in)
    }
}

impl Line {
    /// A line has run only if all of its instructions have.
    fn count(&self) -> u64 {
        self.runs.iter().copied().min().unwrap_or(0)
    }

    /// The count for LCOV, whose readers require a line to be hit just when its condition was evaluated.
    fn hits(&self) -> u64 {
        (self.branches).map_or_else(|| self.count(), |[held, failed]| held + failed)
    }

    fn add_runs(&mut self, runs: &[u64]) {
        self.runs.resize(self.runs.len().max(runs.len()), 0);
        (self.runs.iter_mut().zip(runs)).for_each(|(sum, runs)| *sum += runs);
    }

    fn add_branches(&mut self, [held, failed]: [u64; 2]) {
        let [sum_held, sum_failed] = self.branches.unwrap_or_default();
        self.branches = Some([sum_held + held, sum_failed + failed]);
    }
}

fn score<'a>(lines: impl Iterator<Item = &'a Line>) -> (usize, usize) {
    lines.fold((0, 0), |(run, all), line| {
        (run + usize::from(line.count() > 0), all + 1)
    })
}

fn missed(lines: &BTreeMap<usize, Line>) -> String {
    let lines = Vec::from_iter(
        lines
            .iter()
            .map(|(number, line)| (number, line.count() > 0)),
    );
    let runs = (lines.chunk_by(|one, next| one.1 == next.1)).filter(|run| !run[0].1);
    let mut runs = Vec::from_iter(runs.map(|run| match run {
        [(first, _), .., (last, _)] => format!("{first}-{last}"),
        _ => run[0].0.to_string(),
    }));
    if runs.len() > MOST_RUNS_NAMED {
        runs.splice(MOST_RUNS_NAMED.., ["…".into()]);
    }
    match runs.is_empty() {
        true => String::new(),
        false => format!("  (not {})", runs.join(", ")),
    }
}
