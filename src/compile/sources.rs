//! The engine's Z80 sources: those that are part of the program, and any that the user has changed.

use super::codes;
use crate::asm::{self, Program};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::{Files, MemoryFiles, file_name};
use std::path::{Path, PathBuf};

const FOLDER: &str = "engine-z80";
pub const ENTRY: &str = "engine.asm";
/// How deep a user's sources may lie, so that a wrong folder is not searched for ever.
const MOST_LEVELS: usize = 3;

/// These files and the shared drivers make up the engine.
const SOURCES: &[(&str, &str)] = asm::z80_sources! {
    "audio.asm"
    "loader.asm"
    "picture_side.asm"
    "firmware_print.asm"
    "disc/await.asm"
    "disc/cache.asm"
    "disc/drive.asm"
    "disc/fdc.asm"
    "disc/resource.asm"
    "disc/save.asm"
    "disc/sides.asm"
    "disc/stream.asm"
    "display/patch.asm"
    "display/picture.asm"
    "display/placeholder.asm"
    "display/screens.asm"
    "display/sprites.asm"
    "display/text.asm"
    "display/view.asm"
    "display/window.asm"
    "engine.asm"
    "features/buttons.asm"
    "features/calls.asm"
    "features/conditional_text.asm"
    "features/controls.asm"
    "features/hooks.asm"
    "features/panel.asm"
    "features/prompt.asm"
    "features/rows.asm"
    "features/sentences.asm"
    "features/status.asm"
    "features/text_variables.asm"
    "features/timers.asm"
    "features/typed.asm"
    "game/arithmetic.asm"
    "game/bytecode.asm"
    "game/effects.asm"
    "game/journal.asm"
    "game/verbs.asm"
    "game/newer_verbs.asm"
    "game/output.asm"
    "game/room.asm"
    "game/rules.asm"
    "game/state.asm"
    "game/things.asm"
    "game/turn.asm"
    "input/composer.asm"
    "input/editor.asm"
    "input/menu.asm"
    "input/pointer.asm"
    "input/waiting.asm"
    "memory.asm"
    "parser/all.asm"
    "parser/clauses.asm"
    "parser/command.asm"
    "parser/labels.asm"
    "parser/lexicon.asm"
    "parser/line.asm"
    "parser/loose.asm"
    "parser/meta.asm"
    "parser/nouns.asm"
    "parser/phrases.asm"
    "parser/pronouns.asm"
    "parser/prose.asm"
    "parser/question.asm"
    "parser/replies.asm"
    "parser/saving.asm"
    "parser/senses.asm"
    "parser/spelling.asm"
    "parser/talk.asm"
    "parser/topics.asm"
    "parser/travel.asm"
    "parser/verb.asm"
    "parser/words.asm"
    "start.asm"
    "world/actions.asm"
    "world/holders.asm"
    "world/light.asm"
    "world/local_texts.asm"
    "world/natives.asm"
    "world/ops.asm"
    "world/phases.asm"
    "world/routes.asm"
    "world/scope.asm"
    "world/showing.asm"
};

#[derive(Clone)]
pub struct EngineSources {
    folder: PathBuf,
    files: MemoryFiles,
}

impl Default for EngineSources {
    fn default() -> Self {
        Self::built_in_at(FOLDER.as_ref())
    }
}

impl EngineSources {
    /// The name and the text of each file of the built-in engine.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        SOURCES.iter().chain(asm::DRIVERS).copied()
    }

    /// The built-in engine, as if it lay in `folder`.
    fn built_in_at(folder: &Path) -> Self {
        let add =
            |files: MemoryFiles, (name, text): (&str, &str)| files.with(folder.join(name), text);
        Self {
            folder: folder.to_owned(),
            files: Self::built_in().fold(MemoryFiles::default(), add),
        }
    }

    /// The built-in engine, with the `.asm` files of `folder`, if one is given, in place of its own.
    pub fn select(folder: Option<&Path>, host: &dyn Files) -> Result<Self, Diagnostic> {
        let Some(folder) = folder else {
            return Ok(Self::default());
        };
        let (mut own, mut folders) = (Vec::new(), vec![folder.to_owned()]);
        for _ in 0..MOST_LEVELS {
            for path in std::mem::take(&mut folders)
                .iter()
                .flat_map(|it| host.list(it))
            {
                // Editors keep their locks and backups under such names.
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                match path.extension() {
                    _ if name.starts_with('.') => {}
                    Some(kind) if kind == "asm" => own.push((host.bytes(&path)?, path)),
                    Some(_) => {}
                    None => folders.push(path),
                }
            }
        }
        let mut sources = Self::built_in_at(folder);
        sources.check_layout(&own, host)?;
        for (text, path) in own {
            sources.files = sources.files.with(path, text);
        }
        Ok(sources)
    }

    /// Refuses a user's folder whose files would be ignored, which would leave the built-in engine
    /// running in silence.
    fn check_layout(&self, own: &[(Vec<u8>, PathBuf)], host: &dyn Files) -> Result<(), Diagnostic> {
        let is_known = |path: &Path| self.files.read(path).is_ok();
        for (_, path) in own.iter().filter(|(_, path)| !is_known(path)) {
            let name = file_name(path);
            let is_included = (own.iter()).any(|(text, _)| {
                String::from_utf8_lossy(text).contains(&format!("{}\"", name.display()))
            });
            let mut places = Self::built_in().map(|(place, _)| place);
            let place = places.find(|it| file_name(it.as_ref()).eq_ignore_ascii_case(name));
            if let Some(place) =
                place.filter(|it| !is_included && !host.exists(&self.folder.join(it)))
            {
                let cause = tr!(
                    "this would be ignored: the engine's file of that name is {place}",
                    "ce fichier serait ignoré : dans le moteur, il s'appelle {place}"
                );
                return Err(Diagnostic::in_file("misplaced-engine-file", path, cause));
            }
        }
        let is_empty = host.exists(&self.folder.join(".")) && host.list(&self.folder).is_empty();
        if is_empty || own.iter().any(|(_, path)| is_known(path)) {
            return Ok(());
        }
        let cause = tr!(
            "this is not a folder with files of the engine in it",
            "ce n'est pas un dossier qui contient des fichiers du moteur"
        );
        let hint = tr!(
            "`dedale engine DIR` writes them",
            "`dedale engine DOSSIER` les écrit"
        );
        Err(Diagnostic::in_file("no-engine-files", &self.folder, cause).hint(hint))
    }

    /// Assembles `entry`, beside one file made for this game, with the shared symbols and these.
    pub(super) fn assemble(
        &self,
        entry: &str,
        (name, made): (&str, &str),
        symbols: &[(String, i64)],
    ) -> Result<Program, Diagnostics> {
        let files = self.files.clone().with(self.folder.join(name), made);
        let symbols = [&codes::symbols()[..], symbols].concat();
        asm::assemble(&self.folder.join(entry), &files, &symbols)
    }
}
