//! The source panel: any file of the program, or of the user's computer, in colours.

use super::DebugRequest;
use super::code_line::{CodeLine, margin};
use super::syntax::Language;
use super::view::View;
use super::widgets::{ROW_HEIGHT, field, is_entered, show_rows};
use crate::debug::view::place;
use crate::desktop::file_picker::FilePicker;
use crate::diagnostic::{Source, Span};
use crate::files::{Files, HostFiles};
use egui::{ComboBox, ScrollArea, Ui};
use std::ops::Range;

/// A line is not scrolled to if it is in sight, with this many lines above and below it.
const CONTEXT_LINES: usize = 3;

#[derive(Default)]
pub struct SourcePanel {
    source: Option<Source>,
    /// The lines of `source`.
    lines: Vec<Span>,
    /// The index of the line that was last clicked, found or asked for.
    selected: Option<usize>,
    /// The index of a line that is yet to be scrolled to.
    target: Option<usize>,
    /// The indices of the lines that were in sight at the last frame.
    in_sight: Range<usize>,
    sought: String,
    picker: Option<FilePicker>,
}

impl SourcePanel {
    pub fn show_line(&mut self, line: &Span) {
        self.open(line.source());
        self.select(line.line() - 1);
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.target) = (Some(index), Some(index));
    }

    fn open(&mut self, source: &Source) {
        let old = self.source.replace(source.clone());
        if old.as_ref().is_none_or(|old| old.path() != source.path()) {
            (self.selected, self.target, self.in_sight) = (None, Some(0), 0..0);
        }
        if old.is_none_or(|old| !std::ptr::eq(old.text(), source.text())) {
            self.lines = source.lines().collect();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        // A live reload brings a new text for the same file.
        let is_shown = |it: &&Source| {
            self.source
                .as_ref()
                .is_some_and(|own| own.path() == it.path())
        };
        if let Some(latest) = view.now.sources().iter().find(is_shown) {
            self.open(latest);
        }
        ui.horizontal(|ui| {
            let sought = ui.add(field(&mut self.sought, "find, or :line", 110.0));
            if is_entered(&sought) {
                self.find();
                sought.request_focus();
            }
            self.show_file_list(ui, view);
        });
        self.show_picker(ui, view);
        match &self.source {
            Some(source) => self.show_lines(ui, view, Language::of(source.path())),
            None => _ = ui.label("This code has no source."),
        }
    }

    /// Selects the line that the user has numbered, or else the next that holds the text.
    fn find(&mut self) {
        let (sought, count) = (self.sought.to_lowercase(), self.lines.len());
        let number = sought
            .strip_prefix(':')
            .and_then(|it| it.trim().parse::<usize>().ok());
        let start = self.selected.map_or(0, |index| index + 1).min(count);
        let holds_it = |&index: &usize| self.lines[index].text().to_lowercase().contains(&sought);
        let found = match number {
            Some(number) => Some(number.min(count).saturating_sub(1)),
            None => (start..count).chain(0..start).find(holds_it),
        };
        self.selected = None;
        found.into_iter().for_each(|index| self.select(index));
    }

    fn show_file_list(&mut self, ui: &mut Ui, view: &View) {
        let name = |source: &Source| source.path().display().to_string();
        let shown = self.source.as_ref().map_or("No file".into(), name);
        let list = ComboBox::from_id_salt("file")
            .selected_text(&shown)
            .truncate();
        list.width(ui.available_width())
            .height(480.0)
            .show_ui(ui, |ui| {
                if ui.selectable_label(false, "Another file…").clicked() {
                    self.picker = Some(FilePicker::new("Show a source file", &[]));
                }
                for source in view.now.sources() {
                    if (ui.selectable_label(name(source) == shown, name(source))).clicked() {
                        self.open(source);
                    }
                }
            });
    }

    fn show_picker(&mut self, ui: &Ui, view: &mut View) {
        let Some(path) = FilePicker::show(&mut self.picker, ui) else {
            return;
        };
        // The program's own copy of a file has the path that its breakpoints and its lines use.
        let own = (view.now.sources().iter())
            .find(|it| same_file::is_same_file(it.path(), &path).unwrap_or(false));
        match own.map_or_else(|| HostFiles.source(&path), |source| Ok(source.clone())) {
            Ok(source) => self.open(&source),
            Err(fault) => view.ask(DebugRequest::Complain(fault)),
        }
    }

    fn show_lines(&mut self, ui: &mut Ui, view: &mut View, language: Language) {
        let mut area = ScrollArea::both();
        let is_in_sight = |&index: &usize| {
            self.in_sight.contains(&index.saturating_sub(CONTEXT_LINES))
                && self.in_sight.contains(&(index + CONTEXT_LINES))
        };
        if let Some(index) = self.target.take().filter(|index| !is_in_sight(index)) {
            let offset = index as f32 * ROW_HEIGHT - ui.available_height() / 3.0;
            area = area.vertical_scroll_offset(offset.max(0.0));
        }
        let (report, mut in_sight) = (view.report, None::<Range<usize>>);
        // In a rule, both the script and the engine have a current line.
        let current = [true, false].map(|is_rule| {
            let level = report.stack.iter().find(|level| level.is_rule == is_rule)?;
            level.line.as_ref().filter(|_| !report.is_running())
        });
        let breakpoints = report.now.breakpoints().iter();
        let breakpoints =
            Vec::from_iter(breakpoints.filter_map(|it| Some((it, report.now.line_of(it)?))));
        show_rows(ui, area, self.lines.len(), |ui, index| {
            in_sight.get_or_insert(index..index).end = index;
            let line = &self.lines[index];
            let is_on_it = |at: &Span| at.path() == line.path() && at.line() == index + 1;
            let is_current = current.into_iter().flatten().any(is_on_it);
            let code_line = CodeLine {
                row: language.add_line(margin(&(index + 1).to_string()), line.text()),
                place: place(line),
                address: None,
                breakpoint: breakpoints.iter().find(|it| is_on_it(it.1)).map(|it| it.0),
                is_current,
                is_selected: self.selected == Some(index) && !is_current,
            };
            if code_line.show(ui, view) {
                self.selected = Some(index);
            }
        });
        self.in_sight = in_sight.unwrap_or_default();
    }
}
