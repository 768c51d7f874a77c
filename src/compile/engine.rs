//! The memory image: the engine assembled for a game, then the resources that there is room for.

use super::codes::*;
use super::content::{Content, Id, Kind, Resource};
use super::report::largest_items;
use super::tables::Tables;
use super::{EngineSources, StateLayout, natives, sources};
use crate::asm::Program;
use crate::diagnostic::{Diagnostic, Diagnostics, Message, tr};
use crate::game::Game;
use crate::media::music;
use std::collections::BTreeMap;

/// The engine is never smaller, so a game with no room for this needs no assembling to be refused.
const LEAST_CODE_BYTES: usize = 8192;
const PAGE_BYTES: usize = 256;

/// Each buffer's symbol, and the kinds of resource that it takes.
const BUFFERS: [(&str, &[Kind]); 4] = [
    (
        "VIEW_BUFFER_BYTES",
        &[
            Kind::View,
            Kind::PlainView,
            Kind::ScreenPicture,
            Kind::ScreenText,
        ],
    ),
    ("ROOM_BUFFER_BYTES", &[Kind::Room, Kind::PlainRoom]),
    ("TEXT_BUFFER_BYTES", &[Kind::Text, Kind::Description]),
    ("TUNE_BUFFER_BYTES", &[Kind::Tune]),
];

/// The symbols that the compiler needs, even in an engine that the user has edited.
const NEEDED_SYMBOLS: [&str; 11] = [
    "state",
    "resident_heap",
    "buffers_start",
    "tune_buffer",
    "sound_buffer",
    "label_build",
    "directory",
    "engine_start",
    "key_table",
    "fdc_drive",
    "fdc_track",
];

pub struct Image {
    pub sources: EngineSources,
    pub program: Program,
    /// The author's Z80 code, which starts the heap.
    pub natives: Vec<Program>,
    /// The offset of each resident resource in the heap.
    pub residents: BTreeMap<Id, usize>,
    pub heap: Vec<u8>,
    /// The name and the size in bytes of each thing that is in memory.
    pub uses: Vec<(Message, usize)>,
    pub free: usize,
}

impl Image {
    pub fn new(
        game: &Game,
        layout: &StateLayout,
        tables: &Tables,
        content: &Content,
        sources: &EngineSources,
    ) -> Result<Self, Diagnostics> {
        let save_sectors = (SAVE_HEADER_BYTES + layout.size()).div_ceil(SECTOR_BYTES);
        if save_sectors > SAVE_COPY_SECTORS {
            return Err(state_too_large(game, layout).into());
        }
        // The first state is read from the disc to the part of scratch that follows a sector.
        let scratch = (SECTOR_BYTES + layout.size())
            .next_multiple_of(PAGE_BYTES)
            .max(save_sectors * SECTOR_BYTES)
            .max(STRIP_COLUMNS * STRIP_LINES);
        let mut sizes = vec![
            ("STATE_BYTES", layout.size()),
            ("SAVE_SECTORS", save_sectors),
            ("SCRATCH_BYTES", scratch),
            ("TEXT_CACHE_BYTES", content.text_cache_bytes),
            ("SOUND_BUFFER_BYTES", content.sound_buffer_bytes),
        ];
        let mut uses = tables.sizes.clone();
        uses.push((tr!("state", "l'état de la partie"), layout.size()));
        let cache = tr!(
            "the texts of the things carried",
            "les textes des objets portés"
        );
        uses.push((cache, content.text_cache_bytes));
        let mut culprits = Vec::new();
        for (symbol, kinds) in BUFFERS {
            let largest = content.largest(kinds);
            sizes.push((symbol, largest.map_or(0, Resource::len)));
            uses.extend(largest.map(|it| {
                (
                    tr!("the buffer for {}", "le tampon pour {}", it.name),
                    it.len(),
                )
            }));
            culprits.extend(largest);
        }
        let sounds = content
            .resources
            .values()
            .filter(|it| it.kind == Kind::Sound);
        let sound_bytes: usize = sounds.clone().map(Resource::len).sum();
        uses.push((
            tr!("sounds", "les sons"),
            sound_bytes + content.sound_buffer_bytes,
        ));
        culprits.extend(sounds);
        let counted: usize = uses.iter().map(|(_, size)| size).sum();
        if let Some(excess) =
            (IMAGE_START + LEAST_CODE_BYTES + counted + scratch).checked_sub(SCREEN)
        {
            return Err(
                too_large(tr!("over {excess}", "plus de {excess}"), &uses, culprits).into(),
            );
        }

        let mut symbols = [tables.symbols.clone(), music::player_symbols()].concat();
        symbols.extend(
            sizes
                .into_iter()
                .map(|(name, size)| (name.to_owned(), size as i64)),
        );
        let mut program =
            sources.assemble(sources::ENTRY, ("tables.asm", &tables.source), &symbols)?;
        if let Some(name) = NEEDED_SYMBOLS
            .iter()
            .find(|name| program.symbol(name).is_none())
        {
            return Err(Diagnostic::error(
                "missing-engine-symbol",
                tr!(
                    "the engine has no symbol `{name}`",
                    "le moteur n'a pas de symbole `{name}`"
                ),
            )
            .into());
        }
        let natives = natives::assemble(game, layout, content, &mut program)?;
        let heap = Vec::from_iter(natives.iter().flat_map(|it| &it.bytes).copied());
        uses.push((
            tr!("the author's Z80 code", "le code Z80 de l'auteur"),
            heap.len(),
        ));
        let (counted, always_resident) = (counted + heap.len(), sound_bytes + heap.len());
        let mut image = Self {
            sources: sources.clone(),
            program,
            natives,
            residents: BTreeMap::new(),
            heap,
            uses,
            free: 0,
        };
        let (heap, buffers) = (
            image.address("resident_heap"),
            image.address("buffers_start"),
        );
        // The loader reads whole sectors, and must not be overwritten.
        let loadable = IMAGE_START + (LOADER_START - IMAGE_START) / SECTOR_BYTES * SECTOR_BYTES;
        let limit = buffers.min(loadable).min(heap + (1 << 16) - RESIDENT_BASE);
        if heap + always_resident > limit {
            return Err(too_large(
                (heap + always_resident - limit).to_string().into(),
                &image.uses,
                culprits,
            )
            .into());
        }
        image.fill_heap(content, limit - heap);
        image.free = buffers - heap - always_resident;
        image.uses.insert(
            0,
            (
                tr!("engine and its buffers", "le moteur et ses tampons"),
                SCREEN - counted - image.free,
            ),
        );
        Ok(image)
    }

    fn fill_heap(&mut self, content: &Content, room: usize) {
        let (start, sound_buffer) = (self.address("resident_heap"), self.address("sound_buffer"));
        let mut wanted: Vec<_> = content
            .resources
            .iter()
            .filter(|(_, it)| it.kind < Kind::Room)
            .collect();
        wanted.sort_by_key(|(_, it)| it.kind);
        for (&id, resource) in wanted {
            if self.heap.len() + resource.len() <= room {
                self.residents.insert(id, self.heap.len());
                self.heap
                    .extend(resource.bytes_at(start + self.heap.len(), sound_buffer));
            }
        }
    }

    /// All the code in memory, for tools: the engine, then the author's.
    pub fn into_program(mut self) -> Program {
        for native in self.natives {
            self.program.append(native);
        }
        self.program
    }

    pub fn address(&self, symbol: &str) -> usize {
        self.program.symbol(symbol).expect("the engine defines it") as usize
    }

    /// The bytes that the loader reads from the disc.
    pub fn bytes(&self) -> Vec<u8> {
        [&self.program.bytes[..], &self.heap].concat()
    }

    pub fn sectors(&self) -> usize {
        (self.program.bytes.len() + self.heap.len()).div_ceil(SECTOR_BYTES)
    }
}

fn state_too_large(game: &Game, layout: &StateLayout) -> Diagnostic {
    let most = SAVE_COPY_SECTORS * SECTOR_BYTES - SAVE_HEADER_BYTES;
    let (things, variables) = (game.things.len(), game.variables.len());
    Diagnostic::error(
        "state-too-large",
        tr!(
            "the game's state takes {} bytes, and a saved game holds {most}",
            "l'état de la partie occupe {} octets, et une \
         sauvegarde n'en contient que {most}",
            layout.size()
        ),
    )
    .hint(tr!(
        "its {things} things take 3 bytes each, and its {variables} variables 2",
        "chacun de ses {things} objets placés prend 3 octets, et \
         chacune de ses {variables} variables 2"
    ))
}

fn too_large(excess: Message, uses: &[(Message, usize)], culprits: Vec<&Resource>) -> Diagnostic {
    let mut error = Diagnostic::error(
        "out-of-memory",
        tr!(
            "the game needs {excess} bytes more memory than a CPC 464 has",
            "il manque {excess} octets pour que le jeu tienne dans la mémoire d'un CPC 464"; excess
        ),
    )
    .hint(tr!(
        "the largest items are {}",
        "les plus gros éléments sont {}",
        largest_items(uses.to_vec())
    ));
    error.span = culprits
        .into_iter()
        .max_by_key(|it| it.len())
        .and_then(|it| it.span.clone());
    error
}
