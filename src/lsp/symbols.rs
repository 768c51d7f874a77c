//! The names of a game and those of a Z80 program, in one form.

use crate::asm::outline::{Outline, Role};
use crate::diagnostic::{Message, Span, tr};
use crate::game::{Entity, Game, TextId};
use crate::text::unaccented;
use lsp_types::{CompletionItemKind, SymbolKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Room,
    Object,
    View,
    Text,
    Verb,
    Variable,
    TextVariable,
    Flag,
    Routine,
    Sprite,
    Tune,
    Sound,
    Z80(Role),
}

impl Kind {
    fn of(entity: Entity) -> Self {
        match entity {
            Entity::Room(_) => Self::Room,
            Entity::Object(_) => Self::Object,
            Entity::View(_) => Self::View,
            Entity::Text(_) => Self::Text,
            Entity::Verb(_) => Self::Verb,
            Entity::Variable(_) => Self::Variable,
            Entity::TextVariable(_) => Self::TextVariable,
            Entity::Flag(_) => Self::Flag,
            Entity::Routine(_) => Self::Routine,
            Entity::Sprite(_) => Self::Sprite,
            Entity::Tune(_) => Self::Tune,
            Entity::Sound(_) => Self::Sound,
        }
    }

    pub fn noun(self) -> Message {
        match self {
            Self::Room => tr!("room", "salle"),
            Self::Object => tr!("object", "objet"),
            Self::View => tr!("view", "vue"),
            Self::Text => tr!("label", "libellé"),
            Self::Verb => tr!("verb", "verbe"),
            Self::Variable => tr!("variable"),
            Self::TextVariable => tr!("text variable", "variable de texte"),
            Self::Flag => tr!("flag", "objet invisible"),
            Self::Routine => tr!("routine"),
            Self::Sprite => tr!("sprite"),
            Self::Tune => tr!("tune", "musique"),
            Self::Sound => tr!("sound", "son"),
            Self::Z80(Role::Label | Role::LocalLabel) => tr!("label", "étiquette"),
            Self::Z80(Role::Constant) => tr!("constant", "constante"),
            Self::Z80(Role::Macro) => tr!("macro"),
            Self::Z80(Role::Private) => tr!("macro's own name", "nom propre à la macro"),
        }
    }

    /// The nearest of the protocol's kinds, which choose its icons in an outline and in a completion.
    pub fn icons(self) -> (SymbolKind, CompletionItemKind) {
        use {CompletionItemKind as Item, SymbolKind as Outline};
        match self {
            Self::Room => (Outline::CLASS, Item::CLASS),
            Self::Object => (Outline::FIELD, Item::FIELD),
            Self::Text => (Outline::STRING, Item::TEXT),
            Self::View | Self::Sprite | Self::Tune | Self::Sound => {
                (Outline::FILE, Item::REFERENCE)
            }
            Self::Variable | Self::TextVariable | Self::Flag | Self::Z80(Role::Private) => {
                (Outline::VARIABLE, Item::VARIABLE)
            }
            Self::Verb | Self::Z80(Role::Macro) => (Outline::METHOD, Item::METHOD),
            Self::Routine | Self::Z80(Role::Label | Role::LocalLabel) => {
                (Outline::FUNCTION, Item::FUNCTION)
            }
            Self::Z80(Role::Constant) => (Outline::CONSTANT, Item::CONSTANT),
        }
    }
}

/// What identifies a symbol within its project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Entity(Entity),
    /// The assembler's qualified name, in lower case.
    Z80(String),
}

/// Something that the author has named or numbered.
pub struct Symbol {
    pub key: Key,
    pub kind: Kind,
    /// The name, or else the number in decimal.
    pub name: String,
    pub is_number: bool,
    pub definition: Span,
    pub uses: Vec<Span>,
}

impl Symbol {
    /// The definition, then the uses.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        std::iter::once(&self.definition).chain(&self.uses)
    }
}

pub fn of_game(game: &Game) -> Vec<Symbol> {
    let symbols = game.names.iter().filter_map(|(entity, name)| {
        Some(Symbol {
            key: Key::Entity(entity),
            kind: Kind::of(entity),
            definition: name.definition.clone()?,
            name: name.text.clone(),
            is_number: name.is_number,
            uses: name.uses.clone(),
        })
    });
    symbols.collect()
}

/// The source of a `#Z80` line sees the game's variables and sounds, under these prefixes.
pub const Z80_PREFIXES: [(&str, Kind); 2] = [("var_", Kind::Variable), ("sound_", Kind::Sound)];

/// Adds the names that Z80 source defines, and its uses of the game's names.
pub fn add_z80(symbols: &mut Vec<Symbol>, outline: Outline) {
    for (key, entry) in outline.names {
        if let Some((role, definition)) = entry.definition {
            symbols.push(Symbol {
                key: Key::Z80(key),
                kind: Kind::Z80(role),
                name: definition.text().to_owned(),
                is_number: false,
                definition,
                uses: entry.uses,
            });
            continue;
        }
        for (prefix, kind) in Z80_PREFIXES {
            if let Some(name) = key.strip_prefix(prefix)
                && let Some(symbol) = (symbols.iter_mut())
                    .find(|it| it.kind == kind && unaccented(&it.name).eq_ignore_ascii_case(name))
            {
                let bare = entry
                    .uses
                    .iter()
                    .map(|it| it.slice(prefix.len()..it.text().len()));
                symbol.uses.extend(bare);
            }
        }
    }
}

/// The words by which an author would recognise a part of a game: its title, its text or its file.
pub fn caption(game: &Game, entity: Entity) -> Option<String> {
    let text = |id: TextId| {
        game.texts
            .get(id.0)
            .map(|_| crate::session::words(game, id))
    };
    let view = |id| text(game.views.get(&id)?.label);
    let file = |path: &std::path::Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let caption = match entity {
        Entity::Room(id) => match game.world.as_ref().and_then(|it| it.titles.get(&id)) {
            Some(title) => title.text.clone(),
            None => view(game.rooms.get(&id)?.view?)?,
        },
        Entity::Object(id) => game.objects.get(&id)?.name.text.clone(),
        Entity::View(id) => view(id)?,
        Entity::Text(id) => text(id)?,
        Entity::Verb(verb) => {
            let words = game
                .verb_words
                .get(&verb)?
                .iter()
                .map(|word| &word.text[..]);
            Vec::from_iter(words).join(", ")
        }
        Entity::Tune(id) => file(&game.tunes.get(&id)?.path)?,
        Entity::Sound(id) => file(&game.sounds.get(&id)?.path)?,
        Entity::Sprite(id) => file(&game.sprites.get(&id)?.picture.asset.path)?,
        _ => return None,
    };
    Some(Vec::from_iter(caption.split_whitespace()).join(" ")).filter(|it| !it.is_empty())
}
