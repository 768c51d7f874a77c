//! From a game to its discs: bytecode, packed text, the memory map and the sides.
//!
//! `words` and `content` turn the game into bytes; `engine` assembles the Z80 program around those
//! that it always needs; `disc` shares out the rest. `docs/engine.md` describes the result.

pub mod artwork;
pub(crate) mod codes;
pub mod protocol;
pub mod saves;

mod cache;
mod charset;
mod content;
mod context;
mod costs;
mod disc;
mod engine;
mod fixed_state;
mod identities;
mod layout;
mod natives;
mod pack;
mod probes;
mod report;
mod rule_finder;
mod screen_layout;
mod sources;
mod tables;
mod words;
mod world_tables;

pub use charset::Charset;
pub use codes::{command_of, order_of};
pub use content::{zone_holds, zone_point};
pub use context::{Context, Progress, Stage};
pub use layout::{LayoutVersion, StateLayout};
pub use probes::Probes;
pub use report::Report;
pub use rule_finder::{RuleFinder, ScriptLines};
pub use sources::EngineSources;
pub use words::{MetaCommand, Move, Phrasebook};

use crate::asm::Program;
use crate::diagnostic::Diagnostics;
use crate::game::{Conveniences, Game, TextId};
use crate::media::dsk::Disc;
use content::{Content, Groups};
use words::{Dictionary, PackedTexts};

#[derive(Default)]
pub struct Options {
    /// As [`Game::pack_sides`].
    pub pack_sides: bool,
    pub engine: EngineSources,
    pub context: Context,
}

pub struct Build {
    /// The sides in order. The first starts the game.
    pub sides: Vec<Disc>,
    /// The engine, followed by the author's own Z80 code.
    pub engine: Program,
    /// The `DISC` program of side 1 and, if there are others, that of side 2.
    pub starters: Vec<Program>,
    /// Each of the game's texts, as the engine holds it.
    pub texts: Vec<Vec<u8>>,
    pub script_lines: ScriptLines,
    pub layout: StateLayout,
    pub charset: Charset,
    pub warnings: Diagnostics,
    pub report: Report,
    /// The parser's conveniences that fitted in memory.
    pub conveniences: Conveniences,
}

/// The codes of the errors that a smaller engine may mend.
const LACK_OF_ROOM: [&str; 2] = ["out-of-memory", "side-too-full"];

/// Compiles a game, with as many of the parser's conveniences as fit. The same game always gives the
/// same bytes.
pub fn build(game: &Game, options: &Options) -> Result<Build, Diagnostics> {
    let with = |count| {
        let mut leaner = game.clone();
        leaner.settings.convenience_count = count;
        build_as_it_is(&leaner, options)
    };
    let is_for_room =
        |faults: &Diagnostics| faults.iter().all(|it| LACK_OF_ROOM.contains(&it.code));
    match build_as_it_is(game, options) {
        Err(faults) if is_for_room(&faults) => {}
        outcome => return outcome,
    }
    let (mut best, mut fits, mut too_many) = (with(0)?, 0, game.settings.convenience_count);
    while fits + 1 < too_many {
        let count = fits.midpoint(too_many);
        match with(count) {
            Ok(built) => (best, fits) = (built, count),
            Err(faults) if is_for_room(&faults) => too_many = count,
            Err(faults) => return Err(faults),
        }
    }
    Ok(best)
}

fn build_as_it_is(game: &Game, options: &Options) -> Result<Build, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let context = &options.context;
    diagnostics.extend(artwork::guesses(game, context));
    let mut layout = StateLayout::new(game);
    let used = Default::default();
    let texts = PackedTexts::new(game, &layout, &used);
    let dictionary = Dictionary::new(game, &mut diagnostics);
    let mut content = Content::new(game, &layout, &texts, used, context, &mut diagnostics);
    content.add_lexicon(&dictionary.lexicon.parts);
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }

    let tables = tables::Tables::new(game, &layout, &texts, &dictionary, &content);
    let image = engine::Image::new(game, &layout, &tables, &content, &options.engine)?;
    let pack = game.pack_sides || options.pack_sides;
    let plan = disc::plan(&content, &Groups::new(game, &content), &image, pack)?;
    let (mut sides, starters) = disc::write(game, &content, &image, &plan)?;
    Probes::write(&image.program, &texts.charset, &mut sides[0]);
    layout.address = image.address("state");
    Ok(Build {
        sides,
        conveniences: game.conveniences(),
        report: Report::new(
            game,
            &content,
            &image,
            &plan,
            costs::of(game, &texts, &content, &image),
        ),
        engine: image.into_program(),
        starters,
        script_lines: content.script_lines,
        texts: Vec::from_iter((0..game.texts.len()).map(|id| texts.text(TextId(id)).to_vec())),
        layout,
        charset: texts.charset,
        warnings: diagnostics,
    })
}

/// Makes an empty disc for saved games, which the engine claims for its game at the first save.
pub fn blank_save_disc() -> Disc {
    Disc::data_format()
}

/// As [`build`], adding its errors or warnings to those of the script, in reading order.
/// A script with errors is not built, but its pictures and songs are still checked.
pub fn build_noting(
    game: &Game,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Build> {
    if diagnostics.has_errors() {
        let context = &options.context;
        let songs = game.tunes.values().chain(game.sounds.values());
        diagnostics.extend(songs.filter_map(|asset| content::song(asset, context).err()));
        diagnostics.extend(artwork::faults(game, context));
        diagnostics.sort();
        return None;
    }
    let built = build(game, options);
    diagnostics.extend(
        built
            .as_ref()
            .map_or_else(|faults| faults, |it| &it.warnings)
            .clone(),
    );
    diagnostics.sort();
    built.ok()
}
