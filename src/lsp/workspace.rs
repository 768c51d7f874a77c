//! Finds the project that each document belongs to, and keeps it until one of its files changes.

use super::documents::{Documents, range_of, tidy};
use super::project::{FileType, Project};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::files::{Files, file_name, folder_of};
use crate::replay::mentions::{self, Mentions};
use crate::text::folded_letters;
use crate::{replay, script};
use lsp_types::Position;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many folders, from a file's own upwards, are searched for the files that refer to it.
const FOLDERS_ABOVE: usize = 4;
/// A search stops after this many files, in case the editor was opened on a whole disk.
const MAX_SEARCHED: usize = 20_000;
const SKIPPED_FOLDERS: [&str; 3] = ["node_modules", "target", replay::FAILURES_FOLDER];

#[derive(Default)]
pub struct Workspace {
    pub documents: Documents,
    /// The folders that are open in the editor.
    pub roots: Vec<PathBuf>,
    /// The projects that are up to date, by their first file.
    projects: BTreeMap<PathBuf, Arc<Project>>,
    /// The first file of each document's project, when it was last looked for.
    entries: BTreeMap<PathBuf, PathBuf>,
}

/// The names that one file holds.
pub struct Occurrences {
    pub project: Arc<Project>,
    /// Each span, with the index of the symbol that it names.
    pub spans: Vec<(Span, usize)>,
}

impl Occurrences {
    /// The name that holds a position, or that ends just before it.
    pub fn at(&self, position: Position) -> Option<&(Span, usize)> {
        self.spans.iter().find(|(span, _)| {
            let range = range_of(span);
            (range.start..=range.end).contains(&position)
        })
    }
}

impl Workspace {
    pub fn set_text(&mut self, path: &Path, text: &str) {
        self.documents.set(path, text);
        self.projects
            .retain(|_, project| !project.files.contains(path));
    }

    /// Forgets all that was read, since files may have been saved, added or removed.
    pub fn reset(&mut self) {
        self.projects.clear();
        self.entries.clear();
    }

    pub fn file_type(&self, path: &Path) -> Option<FileType> {
        FileType::of(path, &self.documents)
    }

    fn project_from(&mut self, entry: &Path) -> Arc<Project> {
        let read = || Arc::new(Project::read(entry, &self.documents));
        self.projects
            .entry(entry.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// The project that includes a file or, for a replay, the one that it plays.
    pub fn project_of(&mut self, path: &Path) -> Option<Arc<Project>> {
        match self.file_type(path)? {
            FileType::Scenario => return Some(self.project_from(path)),
            FileType::Replay => {
                let target = tidy(&self.mentions(path).target?.0);
                let is_source = self.file_type(&target)? != FileType::Replay;
                return is_source.then(|| self.project_from(&target));
            }
            FileType::Script | FileType::Z80 => {}
        }
        // Another project that is being edited may have come to include this file.
        let others = BTreeSet::from_iter(self.entries.values().filter(|it| *it != path).cloned());
        let known = self.entries.get(path).cloned();
        let includes_it = |entry: &PathBuf| self.project_from(entry).files.contains(path);
        let found =
            (known.iter().filter(|it| *it != path).cloned().chain(others)).find(includes_it);
        let entry = match found.or(known.filter(|it| it == path)) {
            Some(entry) => entry,
            None => self.outermost_includer(path),
        };
        self.entries.insert(path.to_owned(), entry.clone());
        Some(self.project_from(&entry))
    }

    /// The file that includes this one, directly or not, and that nothing includes.
    fn outermost_includer(&mut self, path: &Path) -> PathBuf {
        let mut candidates = self.sources_near(path);
        candidates.retain(|it| !script::is_scenario(it));
        let mut entry = path.to_owned();
        loop {
            candidates.retain(|it| *it != entry);
            match candidates.iter().find(|it| self.includes(it, &entry)) {
                Some(includer) => entry = includer.clone(),
                None => return entry,
            }
        }
    }

    /// Every project near a file that holds it. Several games or programs may include one file.
    pub fn projects_with(&mut self, path: &Path) -> Vec<Arc<Project>> {
        let candidates = self.sources_near(path);
        let (mut waiting, mut projects) = (vec![path.to_owned()], Vec::new());
        let mut seen = BTreeSet::from([path.to_owned()]);
        while let Some(file) = waiting.pop() {
            let mut includers = candidates.clone();
            includers.retain(|it| *it != file && self.includes(it, &file));
            if includers.is_empty() {
                projects.push(self.project_from(&file));
            }
            waiting.extend(includers.into_iter().filter(|it| seen.insert(it.clone())));
        }
        projects
    }

    /// Whether a line of `includer` names `file`, and reading `includer` reads that file.
    fn includes(&mut self, includer: &Path, file: &Path) -> bool {
        let name = folded_letters(&file_name(file).to_string_lossy());
        let text = self.documents.text(includer);
        let mut lines = text.lines().filter(|line| holds_extension_of(line, file));
        lines.any(|line| folded_letters(line).contains(&name))
            && self.project_from(includer).files.contains(file)
    }

    /// The scripts, scenarios and Z80 sources among [`Self::files_near`].
    fn sources_near(&self, path: &Path) -> Vec<PathBuf> {
        let mut files = self.files_near(path);
        files.retain(|it| !matches!(self.file_type(it), None | Some(FileType::Replay)));
        files
    }

    /// The files in the folders above a file, then those below its folder, then the rest of the
    /// editor's folder that holds it.
    fn files_near(&self, path: &Path) -> Vec<PathBuf> {
        let above = path.ancestors().skip(1).take(FOLDERS_ABOVE);
        let mut found = Vec::from_iter(above.flat_map(|folder| self.documents.list(folder)));
        let mut visited = BTreeSet::new();
        let roots = self.roots.iter().filter(|root| path.starts_with(root));
        for start in [folder_of(path)].into_iter().chain(roots.map(|it| &**it)) {
            let mut folders = VecDeque::from([start.to_owned()]);
            while let Some(folder) = folders.pop_front().filter(|_| found.len() < MAX_SEARCHED) {
                if !visited.insert(self.documents.canonical(&folder)) {
                    continue;
                }
                for entry in self.documents.list(&folder) {
                    let name = file_name(&entry).to_string_lossy();
                    match entry.is_dir() {
                        _ if name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name) => {}
                        true => folders.push_back(entry),
                        false => found.push(entry),
                    }
                }
            }
        }
        let mut seen = BTreeSet::new();
        found.retain(|path| seen.insert(path.clone()));
        found
    }

    pub fn mentions(&self, replay: &Path) -> Mentions {
        let source = self.documents.source(replay);
        source.map_or_else(
            |_| Mentions::default(),
            |it| mentions::find(&it, &self.documents),
        )
    }

    /// The replays near a project that play it.
    pub fn replays_of(&self, project: &Project) -> Vec<Mentions> {
        let replays = self
            .files_near(&project.entry)
            .into_iter()
            .filter(|it| replay::is_replay(it));
        let plays_it = |it: &Mentions| {
            it.target
                .as_ref()
                .is_some_and(|it| tidy(&it.0) == project.entry)
        };
        replays
            .map(|path| self.mentions(&path))
            .filter(plays_it)
            .collect()
    }

    /// Every span that names a symbol, in the project and in its replays. The definition is first.
    pub fn references(&self, project: &Project, symbol: usize) -> Vec<Span> {
        let mut spans = Vec::from_iter(project.symbols[symbol].spans().cloned());
        for replay in self.replays_of(project) {
            let resolved = replay.names.iter().flat_map(|it| project.resolve(it));
            spans.extend(resolved.filter(|it| it.1 == symbol).map(|it| it.0));
        }
        spans
    }

    pub fn occurrences(&mut self, path: &Path) -> Option<Occurrences> {
        let project = self.project_of(path)?;
        let mut spans = Vec::new();
        if replay::is_replay(path) {
            spans.extend(
                self.mentions(path)
                    .names
                    .iter()
                    .flat_map(|it| project.resolve(it)),
            );
        } else {
            let is_here = |span: &&Span| {
                span.path().file_name() == path.file_name() && tidy(span.path()) == path
            };
            for (index, symbol) in project.symbols.iter().enumerate() {
                spans.extend(
                    symbol
                        .spans()
                        .filter(is_here)
                        .map(|span| (span.clone(), index)),
                );
            }
        }
        Some(Occurrences { project, spans })
    }

    /// A replay's faulty lines, and the names in it that its game lacks.
    pub fn check_replay(&mut self, path: &Path) -> Diagnostics {
        let source = self.documents.source(path).map_err(Diagnostics::from);
        let parsed = source.and_then(|source| replay::parse(&source, &self.documents));
        let (mut faults, mentions) = (parsed.err().unwrap_or_default(), self.mentions(path));
        if let Some((target, span)) = &mentions.target {
            let missing = || {
                self.documents
                    .bytes(target)
                    .err()
                    .map(|it: Diagnostic| it.at(span))
            };
            faults.extend((!self.documents.exists(target)).then(missing).flatten());
        }
        // A script with errors may declare the name on a line that could not be read.
        let project = self
            .project_of(path)
            .filter(|it| !it.diagnostics.has_errors());
        if let Some(game) = project.as_ref().and_then(|it| it.game.as_ref()) {
            faults.extend(mentions.names.iter().filter_map(|it| it.entity(game).err()));
        }
        faults
    }
}

/// A quick test that a line may name a file, before the slow one that ignores accents.
fn holds_extension_of(line: &str, path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let mut ends = line
        .split('.')
        .skip(1)
        .map(|end| end.as_bytes().get(..extension.len()));
    ends.any(|end| end.is_some_and(|end| end.eq_ignore_ascii_case(extension)))
}
