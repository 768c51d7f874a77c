//! Putting the page together: its markup, its style and code, the player, and the game's data.

use super::Publication;
use super::cover::Cover;
use crate::compile::{MetaCommand, Phrasebook};
use crate::diagnostic::{Diagnostic, Language, Localize, tr};
use crate::firmware::Firmware;
use crate::player::Manifest;
use crate::replay::write;
use crate::session::{Session, Software};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Write;

/// The player, in WebAssembly packed with LZMA. It is empty if `build.rs` did not build it.
const PLAYER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/player.lzma"));
/// What would give this program a player, if it has none.
const REMEDY: &str = env!("DEDALE_PLAYER_REMEDY");

/// The page's modules, each after those that it imports. No two may declare the same name.
const MODULES: [&str; 13] = [
    include_str!("page/words.js"),
    include_str!("page/dom.js"),
    include_str!("page/lzma.js"),
    include_str!("page/machine.js"),
    include_str!("page/sound.js"),
    include_str!("page/clock.js"),
    include_str!("page/controls.js"),
    include_str!("page/log.js"),
    include_str!("page/store.js"),
    include_str!("page/replay.js"),
    include_str!("page/play.js"),
    include_str!("page/menu.js"),
    include_str!("page/main.js"),
];

/// What the page's code is told. `Game` in `page/machine.js` is the same.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    name: String,
    ifid: String,
    /// Where the browser has kept the game if it was published before it had an IFID of its own.
    ifid_of_title: String,
    /// A checksum of all that a suspended machine depends on.
    build: u32,
    takes_commands: bool,
    reports: bool,
    /// The first lines of a replay.
    set_up: Vec<String>,
    /// The game's words for undo, save and load.
    shortcuts: Vec<String>,
    /// Each room's name, as a replay spells it.
    rooms: BTreeMap<u8, String>,
    manifest: Manifest,
}

/// One page that holds all that it needs. The same publication always gives the same text.
pub fn page(publication: &Publication) -> Result<String, Diagnostic> {
    if PLAYER.is_empty() {
        return Err(no_player());
    }
    let session = publication.session()?;
    publication.try_disc(&session)?;
    let firmware = Firmware::own(session.machine().config().model);
    let mut data = vec![("rom", firmware.roms.lower.to_vec())];
    let sides = publication.software.sides();
    data.extend(sides.iter().map(|side| ("side", side.to_bytes())));
    if sides.is_empty() {
        data.push(("start", session.suspend()));
    }
    let mut build = crc32fast::Hasher::new();
    data.iter().for_each(|(_, bytes)| build.update(bytes));
    build.update(&[publication.crtc as u8]);
    let game = Game {
        name: publication.name(),
        ifid: publication.ifid(),
        ifid_of_title: publication.ifid_of_title(),
        build: build.finalize(),
        takes_commands: session.has_engine(),
        reports: publication.reports,
        set_up: set_up(publication, &session),
        shortcuts: shortcuts(&session),
        rooms: rooms(&session),
        manifest: publication.manifest(&session, firmware.read_key),
    };
    let game = serde_json::to_vec(&game).expect("its keys are numbers and names");
    data.push(("game", game));

    let cover = publication.about.cover.as_ref().map(Cover::for_page);
    let cover = cover.transpose()?.map(|Cover { format, bytes }| {
        let (kind, bytes) = (format.to_mime_type(), BASE64_STANDARD.encode(bytes));
        format!(r#"<img id="cover" alt="" src="data:{kind};base64,{bytes}">"#)
    });
    let needs_script = tr!(
        "This game needs JavaScript.",
        "Ce jeu a besoin de JavaScript."
    );
    Ok(format!(
        include_str!("page/page.html"),
        language = match publication.language {
            Language::English => "en",
            Language::French => "fr",
        },
        kind = if session.has_engine() {
            "adventure"
        } else {
            "program"
        },
        title = escaped(&publication.title),
        author = escaped(publication.about.author.as_deref().unwrap_or_default()),
        ifid = escaped(&publication.ifid()),
        version = env!("CARGO_PKG_VERSION"),
        cover = cover.unwrap_or_default(),
        needs_script = needs_script.localize(publication.language),
        style = without_comments(include_str!("page/style.css")),
        player = BASE64_STANDARD.encode(PLAYER),
        data = String::from_iter(data.iter().map(|(name, bytes)| embedded(name, bytes))),
        script =
            String::from_iter(MODULES.map(|it| without_imports(&without_comments(it)).to_owned())),
    ))
}

fn no_player() -> Diagnostic {
    let cause = tr!(
        "this copy of dedale was built without its web player",
        "cette copie de dedale a été compilée sans son lecteur pour le web"
    );
    Diagnostic::error("no-player", cause).hint(tr!(
        "run `{REMEDY}`, then build or install dedale again",
        "lancez `{REMEDY}`, puis recompilez ou réinstallez dedale"
    ))
}

fn set_up(publication: &Publication, session: &Session) -> Vec<String> {
    let file = publication.path.file_name().unwrap_or_default();
    let keyword = match publication.software {
        Software::Game(_) => "game",
        _ => "load",
    };
    let played = format!("{keyword} {}", write::name(&file.to_string_lossy()));
    let machine = write::machine(session.setup());
    std::iter::once(played).chain(machine).collect()
}

fn shortcuts(session: &Session) -> Vec<String> {
    let Some(phrasebook) = session.compiled().map(|it| Phrasebook::new(&it.game)) else {
        return Vec::new();
    };
    let commands = [
        MetaCommand::Undo,
        MetaCommand::Save(1),
        MetaCommand::Load(1),
    ]
    .into_iter();
    Vec::from_iter(commands.map_while(|it| phrasebook.meta_command(it, &mut |_| 0)))
}

fn rooms(session: &Session) -> BTreeMap<u8, String> {
    let games = session.compiled().into_iter().map(|it| &it.game);
    let rooms = games.flat_map(|game| game.rooms.keys().map(|&id| (id.0, game.room_name(id))));
    rooms.map(|(id, name)| (id, write::name(&name))).collect()
}

/// An element that holds these bytes, compressed.
fn embedded(name: &str, bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    let text = BASE64_STANDARD.encode(packed.expect("memory can be written"));
    format!("<script type=\"application/gzip\" data-name=\"{name}\">{text}</script>\n")
}

/// Makes text fit to stand in an element, or in an attribute between double quotes.
fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into()
}

/// A module without its imports. The modules are joined into one, which needs none.
fn without_imports(mut module: &str) -> &str {
    while let Some((_, rest)) = module
        .split_once(';')
        .filter(|_| module.starts_with("import "))
    {
        module = rest.trim_start();
    }
    module
}

/// Drops the indentation, and the comments that start a line. The page's code has no text of several lines.
fn without_comments(code: &str) -> String {
    let (mut kept, mut is_in_comment) = (String::new(), false);
    for mut line in code.lines().map(str::trim) {
        if is_in_comment || line.starts_with("/*") {
            let end = line.split_once("*/");
            is_in_comment = end.is_none();
            line = end.map_or("", |(_, rest)| rest.trim_start());
        }
        if !line.is_empty() && !line.starts_with("//") {
            kept.extend([line, "\n"]);
        }
    }
    kept
}
