//! Every key, in each of its spellings, and the keys that each kind of entry may have.

use crate::diagnostic::{Message, tr};
use crate::text::unaccented;

macro_rules! keys {
    ($($key:ident $($spelling:literal)+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key { $($key),* }

        impl Key {
            /// The key's spellings: the English one, the French one, then any others.
            pub fn spellings(self) -> &'static [&'static str] {
                match self { $(Self::$key => &[$($spelling),+]),* }
            }
        }
    };
}

keys! {
    Title "title" "titre",
    Author "author" "auteur",
    Cover "cover" "couverture",
    Ifid "ifid",
    Description "description",
    Rooms "rooms" "salles",
    Vars "vars" "variables",
    TextVars "text_vars" "variables_texte" "vars_texte",
    OnlineVars "online_vars" "variables_online" "vars_online",
    GlobalEvents "global_events" "evenements_globaux" "events_globaux",
    GlobalActions "global_actions" "actions_globales",
    GlobalTimers "global_timers" "timers_globaux",
    Tags "tags",
    GlobalEventsOrder "global_events_order" "ordre_evenements_globaux" "ordre_events_globaux",
    GlobalAliases "global_aliases" "alias_globaux",
    Options "options",
    Models "models" "modeles",
    Markdown "markdown",
    Size "size" "taille",
    Font "font" "police",
    Background "background" "fond",
    TextColour "text-color" "couleur-texte" "text-colour",

    Id "id",
    Num "num",
    Text "text" "texte",
    Button "button" "bouton",
    Init "init",
    Choices "choices" "choix",
    Objects "objects" "objets",
    Actions "actions",
    Events "events" "evenements",
    TagBefore "tag_before" "tag_avant",
    TagAfter "tag_after" "tag_apres",
    Hud "hud",

    Var "var" "variable",
    TextVar "text_var" "variable_texte" "var_texte" "variable_t",
    Value "value" "valeur",

    To "to" "vers",
    Command "command" "commande",
    If "if" "si",
    TextOk "text_ok" "texte_ok",
    TextKo "text_ko" "texte_ko",
    Do "do" "faire" "effect" "effet",
    VisibleIf "visible-if" "visible-si",
    DisabledIf "disabled-if" "grise-si",
    ClearHud "clear-hud" "effacer-hud",

    Name "name" "nom",
    Location "location" "emplacement",
    FurnitureDescription "furniture_description" "description_meuble",
    PickupText "pickup_text" "texte_prise",
    Remove "remove" "retirer",
    RemoveText "remove_text" "texte_retrait",
    FurnitureReaction "furniture_reaction" "reaction_meuble",
    PickupReaction "pickup_reaction" "reaction_prise",
    ObjectReaction "object_reaction" "reaction_objet",
    Object "object" "objet",

    End "end" "fin",
    Max "max",
    Timer "timer",
    Duration "duration" "duree",
    Tick "tick",
    State "state" "etat",

    Verb "verb" "verbe",
    Target "target" "cible",
    Alias "alias",

    Position "position",
    Width "width" "largeur",
    Height "height" "hauteur",

    Language "language" "langue",
    Intro "intro",
    Ending "ending" "epilogue",
    AccentColour "accent-color" "couleur-accent" "accent-colour",
    Messages "messages",
    Synonyms "synonyms" "synonymes",
    Article "article",
    Picture "picture" "image",
    Tune "tune" "musique" "music",
    Sound "sound" "son",
    File "file" "fichier",
    Mode "mode",
    Dither "dither" "tramage",
}

impl Key {
    /// Finds a written key among those of a shape. Case and accents are ignored, and `-` matches
    /// `_`.
    pub fn find(written: &str, shape: Shape) -> Option<Self> {
        let plain = |byte: u8| if byte == b'-' { b'_' } else { byte };
        let written = unaccented(written).trim().to_ascii_lowercase();
        let is_it = |known: &&str| known.bytes().map(plain).eq(written.bytes().map(plain));
        all(shape).find(|key| key.spellings().iter().any(is_it))
    }

    /// The key's English and French spellings, for use in a message.
    pub fn name(self) -> Message {
        let english = self.spellings()[0];
        let french = self.spellings().get(1).unwrap_or(&english);
        tr!("{english}", "{french}")
    }
}

pub fn all(shape: Shape) -> impl Iterator<Item = Key> {
    shape.iter().copied().flatten().copied()
}

/// The keys of one kind of entry, in groups that several kinds share.
pub type Shape = &'static [&'static [Key]];

use Key::*;

const CUES: &[Key] = &[Hud, ClearHud, Picture, Tune, Sound];
const MENU: &[Key] = &[Button, VisibleIf, DisabledIf];
const DEED: &[Key] = &[Do, Text, To, End];
const LISTS: &[Key] = &[Init, Choices, Objects, Actions, Events];
const STYLE: &[Key] = &[Markdown, Size, Font, Background, TextColour];
const LOCAL_EVENT: &[Key] = &[If, Max, Timer, Duration, Tick];

pub const ROOT: Shape = &[
    &[Title, Description, Rooms, Vars, TextVars, OnlineVars, Tags],
    &[GlobalEvents, GlobalActions, GlobalTimers, GlobalEventsOrder],
    &[GlobalAliases, Options, Models],
    STYLE,
    &[Language, Intro, Ending, AccentColour, Messages, Synonyms],
    &[Hud, Author, Cover, Ifid],
];
pub const ROOM: Shape = &[
    &[Id, Num, Text, Button, TagBefore, TagAfter],
    LISTS,
    STYLE,
    CUES,
];
pub const TAG: Shape = &[&[Name], LISTS];
pub const VARIABLE: Shape = &[&[Value, Description]];
pub const INIT: Shape = &[&[Var, TextVar, Value, Description]];
pub const CHOICE: Shape = &[&[To, Command, If, Do, TextOk, TextKo], MENU, CUES];
pub const ACTION: Shape = &[
    &[Verb, Target, Alias, If, Do, TextOk, TextKo, To, End],
    MENU,
    CUES,
];
pub const OBJECT: Shape = &[
    &[Name, Location, Description, FurnitureDescription],
    &[PickupText, Remove, RemoveText],
    &[FurnitureReaction, PickupReaction, ObjectReaction],
    &[Synonyms, Article],
];
pub const EVENT: Shape = &[LOCAL_EVENT, DEED, MENU, CUES];
pub const GLOBAL_EVENT: Shape = &[&[Id, State], LOCAL_EVENT, DEED, MENU, CUES];
pub const GLOBAL_TIMER: Shape = &[&[Id, State, Duration, Tick], DEED, CUES];
pub const TICK: Shape = &[&[If], DEED, CUES];
pub const EFFECT: Shape = &[&[Command, Object, To, Remove, Description]];
pub const TEXT_BLOCK: Shape = &[&[If, Text]];
pub const PANEL: Shape = &[&[Position, Text, Width, Height], STYLE];
pub const OPTION: Shape = &[&[Button, Command, Var, To]];
pub const PICTURE: Shape = &[&[File, Mode, Dither]];
pub const SCREEN: Shape = &[&[Picture, Text, Tune]];
