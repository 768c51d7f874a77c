//! The engine's Z80 sources: those that are part of the program, or a folder of the user's.

use super::codes;
use crate::asm::{self, Program};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::{Files, MemoryFiles};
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
        let folder = PathBuf::from(FOLDER);
        let add =
            |files: MemoryFiles, &(name, text): &(&str, &str)| files.with(folder.join(name), text);
        let files = (SOURCES.iter().chain(asm::DRIVERS)).fold(MemoryFiles::default(), add);
        Self { folder, files }
    }
}

impl EngineSources {
    /// The `.asm` files of a folder or, without one, the built-in engine.
    pub fn select(folder: Option<&Path>, host: &dyn Files) -> Result<Self, Diagnostic> {
        let Some(folder) = folder else {
            return Ok(Self::default());
        };
        let hint = tr!(
            "the engine's folder is a copy of engine-z80, from dedale's sources",
            "le dossier du moteur est une copie d'engine-z80, prise dans les sources de dedale"
        );
        (host.bytes(&folder.join(ENTRY))).map_err(|fault| fault.hint(hint))?;
        let (mut files, mut folders) = (MemoryFiles::default(), vec![folder.to_owned()]);
        for _ in 0..MOST_LEVELS {
            for path in std::mem::take(&mut folders)
                .iter()
                .flat_map(|it| host.list(it))
            {
                // Editors keep their locks and backups under such names.
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                match path.extension() {
                    _ if name.starts_with('.') => {}
                    Some(kind) if kind == "asm" => files = files.with(&path, host.bytes(&path)?),
                    Some(_) => {}
                    None => folders.push(path),
                }
            }
        }
        let folder = folder.to_owned();
        Ok(Self { folder, files })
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
