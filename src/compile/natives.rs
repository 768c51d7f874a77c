//! An author's own Z80 code. Each source is assembled by itself, to lie after the engine, so that its
//! labels never clash with the engine's: it sees only the symbols that `docs/language.md` lists.

use super::StateLayout;
use super::content::Content;
use crate::asm::{self, Program};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::MemoryFiles;
use crate::game::{Entity, Game, Native, Variable};
use crate::text::unaccented;

/// The routines of `engine-z80/world/natives.asm`.
const ROUTINES: [&str; 6] = [
    "game_set",
    "game_random",
    "game_print",
    "game_print_number",
    "game_end_line",
    "game_sound",
];

/// Assembles each source from the engine's end on, and writes its address in the engine's table.
pub fn assemble(
    game: &Game,
    layout: &StateLayout,
    content: &Content,
    engine: &mut Program,
) -> Result<Vec<Program>, Diagnostics> {
    // The engine has no such routines if no rule calls the author's code.
    let (Some(world), Some(table), Some(_)) = (
        &game.world,
        engine.symbol("natives"),
        engine.symbol("op_native"),
    ) else {
        return Ok(Vec::new());
    };
    let symbols = symbols(game, layout, content, engine);
    let mut origin = usize::from(engine.origin) + engine.bytes.len();
    let mut programs = Vec::new();
    for (rank, native) in world.natives.iter().enumerate() {
        let program = assemble_at(native, origin, &symbols)?;
        let entry = table as usize - usize::from(engine.origin) + 2 * rank;
        engine.bytes[entry..][..2]
            .copy_from_slice(&program.entry.unwrap_or(program.origin).to_le_bytes());
        origin += program.bytes.len();
        programs.push(program);
    }
    Ok(programs)
}

fn symbols(
    game: &Game,
    layout: &StateLayout,
    content: &Content,
    engine: &Program,
) -> Vec<(String, i64)> {
    let state = engine.symbol("state").unwrap_or_default();
    let routines =
        (ROUTINES.iter()).filter_map(|&name| Some((name.to_owned(), engine.symbol(name)?)));
    let variables = (game.names.public_variables())
        .filter(|(variable, _)| matches!(variable, Variable::Named(_)))
        .map(|(variable, name)| {
            (
                format!("var_{}", unaccented(name)),
                state + layout.variable(variable) as i64,
            )
        });
    let sound = |number: u8| (content.ids.sounds + usize::from(number)) as i64;
    let sounds = game
        .sounds
        .keys()
        .map(|&number| (format!("sound_{number}"), sound(number)));
    let named = game.names.iter().filter_map(|(entity, name)| match entity {
        Entity::Sound(number) if !name.is_number => {
            Some((format!("sound_{}", unaccented(&name.text)), sound(number)))
        }
        _ => None,
    });
    routines
        .chain(variables)
        .chain(sounds)
        .chain(named)
        .collect()
}

fn assemble_at(
    native: &Native,
    origin: usize,
    symbols: &[(String, i64)],
) -> Result<Program, Diagnostics> {
    let source = &native.source;
    let name = source
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let entry = source.path.with_file_name(format!("placed-{name}"));
    let files = (MemoryFiles::default().with(&source.path, &source.bytes[..])).with(
        &entry,
        format!(" org {origin}\n include \"{name}\"\n").as_str(),
    );
    let program = asm::assemble(&entry, &files, symbols)?;
    if program.bytes.is_empty() || usize::from(program.origin) != origin {
        let message = tr!(
            "`{name}` must hold some code, and no `org`: the game chooses its address",
            "`{name}` doit contenir du code, et aucun `org` : c'est le jeu qui choisit son adresse"
        );
        return Err(Diagnostic::error("misplaced-z80-code", message)
            .at(&source.span)
            .into());
    }
    Ok(program)
}
