//! Turns diagnostics into the protocol's form, and gathers those of each file.

use super::background::{self, Check, Job, Report};
use super::documents::{Documents, location_of, range_of, tidy, uri_of};
use super::project::{FileType, Project};
use super::workspace::Workspace;
use crate::asm::{Program, outline::is_driver};
use crate::diagnostic::{Diagnostic, Language, Localize, Severity, Span};
use crate::text::folded_letters;
use crossbeam_channel::Sender;
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString};
use lsp_types::{PublishDiagnosticsParams, Range, TextEdit};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub diagnostic: lsp_types::Diagnostic,
    pub fix: Option<TextEdit>,
}

type ByFile = BTreeMap<PathBuf, Vec<Problem>>;

pub struct Problems {
    language: Language,
    builder: Sender<Job>,
    /// There is none if the user has turned the solver off.
    solver: Option<Sender<Job>>,
    /// The projects of the open documents, as they were last sent to be built.
    projects: BTreeMap<PathBuf, Arc<Project>>,
    /// The files that were saved since the last update.
    saved: BTreeSet<PathBuf>,
    /// The last results of the slow checks, by the project's first file.
    reports: BTreeMap<(PathBuf, Check), ByFile>,
    /// The code of each project's last good build, for the values of its symbols.
    programs: BTreeMap<PathBuf, Program>,
    published: ByFile,
}

impl Problems {
    pub fn new(language: Language, solver_time: Duration, reports: &Sender<Report>) -> Self {
        let start = |check| background::start(check, solver_time, reports.clone());
        Self {
            language,
            builder: start(Check::Build),
            solver: (!solver_time.is_zero()).then(|| start(Check::Solve)),
            projects: BTreeMap::new(),
            saved: BTreeSet::new(),
            reports: BTreeMap::new(),
            programs: BTreeMap::new(),
            published: ByFile::new(),
        }
    }

    pub fn of_file(&self, path: &Path) -> &[Problem] {
        self.published.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn program(&self, project: &Project) -> Option<&Program> {
        self.programs.get(&project.entry)
    }

    pub fn note_save(&mut self, path: &Path) {
        self.saved.insert(path.to_owned());
    }

    /// Keeps the results of the slow checks at their lines, as a file is edited.
    pub fn note_edit(&mut self, path: &Path, old: &str, new: &str) {
        for problems in self.reports.values_mut().filter_map(|it| it.get_mut(path)) {
            follow_edit(problems, old, new);
        }
    }

    pub fn receive(&mut self, report: Report, documents: &Documents) {
        let (entry, mut by_file) = (&report.job.project.entry, ByFile::new());
        self.add(
            &mut by_file,
            &report.diagnostics,
            entry,
            &report.job.project.files,
        );
        for (path, problems) in &mut by_file {
            follow_edit(
                problems,
                &report.job.documents.text(path),
                &documents.text(path),
            );
        }
        self.reports.insert((entry.clone(), report.check), by_file);
        self.programs
            .extend(report.program.map(|it| (entry.clone(), it)));
    }

    /// Reads what has changed, asks for the slow checks, and returns the lists that the editor
    /// does not have yet.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let (mut all, mut projects) = (ByFile::new(), BTreeMap::new());
        for path in workspace.documents.open_paths() {
            if workspace.file_type(&path) == Some(FileType::Replay) {
                let faults = workspace.check_replay(&path);
                self.add(&mut all, &faults, &path, &BTreeSet::from([path.clone()]));
            } else if let Some(project) = workspace.project_of(&path) {
                projects.insert(project.entry.clone(), project);
            }
        }
        for (entry, project) in &projects {
            self.add(&mut all, &project.diagnostics, entry, &project.files);
            let job = || Job {
                project: project.clone(),
                documents: workspace.documents.clone(),
            };
            let known = self.projects.get(entry);
            if known.is_none_or(|known| !Arc::ptr_eq(known, project)) {
                _ = self.builder.send(job());
            }
            let is_due = known.is_none() || !self.saved.is_disjoint(&project.files);
            if let Some(solver) = self
                .solver
                .as_ref()
                .filter(|_| is_due && project.game.is_some())
            {
                _ = solver.send(job());
            }
        }
        self.saved.clear();
        self.reports
            .retain(|(entry, _), _| projects.contains_key(entry));
        self.programs
            .retain(|entry, _| projects.contains_key(entry));
        self.projects = projects;
        for (path, problems) in self.reports.values().flatten() {
            all.entry(path.clone())
                .or_default()
                .extend_from_slice(problems);
        }

        let old = std::mem::replace(&mut self.published, all);
        let paths = BTreeSet::from_iter(old.keys().chain(self.published.keys()));
        let changed = paths
            .into_iter()
            .filter(|path| old.get(*path) != self.published.get(*path));
        let lists = changed.map(|path| {
            let diagnostics = self.of_file(path).iter().map(|it| it.diagnostic.clone());
            PublishDiagnosticsParams::new(uri_of(path), diagnostics.collect(), None)
        });
        lists.collect()
    }

    /// A diagnostic that has no place in the user's `files` goes to the top of `entry`.
    fn add(&self, all: &mut ByFile, found: &[Diagnostic], entry: &Path, files: &BTreeSet<PathBuf>) {
        for diagnostic in found {
            let mut spans = diagnostic
                .span
                .iter()
                .chain(diagnostic.related.iter().map(|it| &it.0));
            let span = spans.find(|span| files.contains(&tidy(span.path())));
            let problem = problem(diagnostic, span, self.language);
            let path = span.map_or(entry.to_owned(), |span| tidy(span.path()));
            let problems = all.entry(path).or_default();
            // Two games may include one file.
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
}

fn problem(found: &Diagnostic, span: Option<&Span>, language: Language) -> Problem {
    let mut message = found.message.localize(language).to_owned();
    let is_moved = |own: &&Span| span.is_none_or(|span| !span.is_at(own));
    let elsewhere = found.span.as_ref().filter(is_moved);
    if let Some(own) = elsewhere {
        message = format!("{own}: {message}");
    }
    if let Some(hint) = &found.hint {
        message = format!("{message}\n{}", hint.localize(language));
    }
    let related = found
        .related
        .iter()
        .filter(|(span, _)| !is_driver(span.path()));
    let related = Vec::from_iter(related.map(|(span, note)| DiagnosticRelatedInformation {
        location: location_of(span),
        message: note.localize(language).to_owned(),
    }));
    let is_unused = found.code == "never-reached";
    let diagnostic = lsp_types::Diagnostic {
        range: span.map_or_else(Range::default, range_of),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning if found.code == "left-behind" => DiagnosticSeverity::HINT,
            Severity::Warning if is_unused => DiagnosticSeverity::INFORMATION,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(found.code.into())),
        source: Some("dedale".into()),
        message,
        related_information: Some(related).filter(|it| !it.is_empty()),
        tags: is_unused.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    };
    let suggestion = found.suggestion.as_ref().filter(|_| elsewhere.is_none());
    let fix = suggestion.zip(span).and_then(|(suggestion, span)| {
        let range = range_of(&find_in(span, &suggestion.written)?);
        Some(TextEdit::new(range, suggestion.meant.clone()))
    });
    Problem { diagnostic, fix }
}

/// The part of a span that spells a word, whatever its case and accents. A misspelt file's name is
/// at the end of its path, and any other word is the first that fits.
fn find_in(span: &Span, word: &str) -> Option<Span> {
    let (text, count, word) = (span.text(), word.chars().count(), folded_letters(word));
    let bounds = Vec::from_iter(text.char_indices().map(|(at, _)| at).chain([text.len()]));
    let parts = bounds
        .windows(count + 1)
        .map(|bounds| bounds[0]..bounds[count]);
    let mut found = parts.filter(|part| folded_letters(&text[part.clone()]) == word);
    let part = if text.contains('/') && word.contains('.') {
        found.next_back()
    } else {
        found.next()
    };
    part.map(|part| span.slice(part))
}

/// Moves the problems that are below an edit, and drops those of the lines that it changed.
fn follow_edit(problems: &mut Vec<Problem>, old: &str, new: &str) {
    let (old, new) = (
        Vec::from_iter(old.split('\n')),
        Vec::from_iter(new.split('\n')),
    );
    let is_same = |(one, other): &(&&str, &&str)| one == other;
    let above = old.iter().zip(&new).take_while(is_same).count();
    let below = (old[above..].iter().rev().zip(new[above..].iter().rev()))
        .take_while(is_same)
        .count();
    let shift = new.len() as i32 - old.len() as i32;
    problems.retain_mut(|Problem { diagnostic, fix }| {
        let is_below = diagnostic.range.start.line as usize >= old.len() - below;
        let ranges = [&mut diagnostic.range]
            .into_iter()
            .chain(fix.as_mut().map(|it| &mut it.range));
        for range in ranges.filter(|_| is_below) {
            for position in [&mut range.start, &mut range.end] {
                position.line = position.line.saturating_add_signed(shift);
            }
        }
        is_below || (diagnostic.range.start.line as usize) < above
    });
}
