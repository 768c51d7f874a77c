//! A dialog in which the user chooses a file, by browsing or by typing its path.

use crate::files::{Files, HostFiles, file_name, has_extension};
use egui::{Button, Id, Key, Label, Modal, ScrollArea, TextEdit, Ui};
use std::path::{Path, PathBuf};

const WIDTH: f32 = 480.0;
const LIST_HEIGHT: f32 = 280.0;

pub struct FilePicker {
    title: &'static str,
    /// The extensions of the files that are listed. If there is none, all are.
    extensions: &'static [&'static str],
    folder: PathBuf,
    /// The folder's entries, each with whether it is a folder. Those come first.
    entries: Vec<(PathBuf, bool)>,
    /// A path, or part of a name to narrow the list down to.
    typed: String,
}

impl FilePicker {
    /// A dialog that starts in the current folder.
    pub fn new(title: &'static str, extensions: &'static [&'static str]) -> Self {
        let mut picker = Self {
            title,
            extensions,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: String::new(),
        };
        picker.enter(".".as_ref());
        picker
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = HostFiles.canonical(folder).unwrap_or_else(|| folder.into());
        let is_wanted = |(path, is_folder): &(PathBuf, bool)| {
            let has_kind = self.extensions.iter().any(|it| has_extension(path, it));
            let is_hidden = file_name(path).as_encoded_bytes().starts_with(b".");
            !is_hidden && (*is_folder || has_kind || self.extensions.is_empty())
        };
        let entries = HostFiles.list(&self.folder).into_iter();
        let entries = entries.map(|path| (path.clone(), path.is_dir()));
        self.entries = entries.filter(is_wanted).collect();
        self.entries.sort_by_key(|&(_, is_folder)| !is_folder);
        self.typed.clear();
    }

    /// Shows the dialog if it is open. Returns the file once it is chosen, which closes the dialog.
    pub fn show(open: &mut Option<Self>, ui: &Ui) -> Option<PathBuf> {
        let picker = open.as_mut()?;
        let shown = Modal::new(Id::new(picker.title)).show(ui.ctx(), |ui| picker.show_contents(ui));
        if shown.should_close() {
            *open = None;
            return None;
        }
        let path = shown.inner?;
        ui.ctx().request_repaint();
        if path.is_dir() {
            picker.enter(&path);
            return None;
        }
        *open = None;
        // Messages and breakpoints read better with a short path.
        let here = HostFiles.canonical(".".as_ref()).unwrap_or_default();
        Some(path.strip_prefix(here).unwrap_or(&path).to_owned())
    }

    fn show_contents(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.set_width(WIDTH);
        let mut chosen = None;
        ui.strong(self.title);
        ui.horizontal(|ui| {
            let parent = self.folder.parent();
            if ui
                .add_enabled(parent.is_some(), Button::new("Up"))
                .clicked()
            {
                chosen = parent.map(Path::to_owned);
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
        let field = TextEdit::singleline(&mut self.typed).hint_text("a path, or part of a name");
        let field = ui.add(field.return_key(None).desired_width(f32::INFINITY));
        // While the field has the keyboard, no key reaches the CPC.
        if !field.has_focus() {
            field.request_focus();
        }
        let name = |path: &Path| file_name(path).to_string_lossy().into_owned();
        let sought = self.typed.trim().to_lowercase();
        let is_listed = |(path, _): &&(PathBuf, bool)| name(path).to_lowercase().contains(&sought);
        let listed = Vec::from_iter(self.entries.iter().filter(is_listed));
        if ui.input(|input| input.key_pressed(Key::Enter)) && !sought.is_empty() {
            let typed = self.folder.join(crate::text::unquoted(self.typed.trim()));
            chosen = Some(match listed[..] {
                [(only, _)] if !typed.exists() => only.clone(),
                _ => typed,
            });
        }
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(LIST_HEIGHT);
        let row_height = ui.spacing().interact_size.y;
        area.min_scrolled_height(LIST_HEIGHT).show_rows(
            ui,
            row_height,
            listed.len(),
            |ui, rows| {
                for (path, is_folder) in &listed[rows] {
                    let label = name(path) + if *is_folder { "/" } else { "" };
                    if ui
                        .add(Button::selectable(false, label).truncate())
                        .clicked()
                    {
                        chosen = Some(path.clone());
                    }
                }
            },
        );
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        chosen
    }
}
