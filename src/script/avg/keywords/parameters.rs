//! The parameters of directives, and the notation in which the table of directives gives them.

use super::{WORDS, Word, in_language};
use crate::diagnostic::{Language, Message};
use ArgumentKind as Kind;

/// What may be written as an argument. [`Word::all`] gives the keywords of each kind, if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArgumentKind {
    /// A name or a number that the line declares.
    Declaration,
    Room,
    Object,
    /// A room, an object, or one of the keywords of this kind.
    Place,
    View,
    Sprite,
    Tune,
    Sound,
    Routine,
    /// A text in quotes, or a label.
    Text,
    /// The rest of the line, as it is.
    RawText,
    /// A word that the player types.
    PlayerWord,
    Verb,
    Direction,
    /// One of the engine's commands, which no rule sees.
    Command,
    State,
    Nature,
    Result,
    Action,
    /// A word that may end the head of a rule.
    Flag,
    /// A condition, a value or an assignment. Its keywords are the functions, operators and values.
    Expression,
    /// A keyword between braces, in a quoted text.
    Placeholder,
    /// The name of one of the engine's messages.
    EngineMessage,
    Language,
    /// A view, a sprite, the intro or the ending.
    Picture,
    Rendering,
    Shape,
    Sides,
    File,
    Number,
}

impl ArgumentKind {
    /// What V0.2 puts before each keyword of this kind. Scripts may leave it out.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Verb | Self::Command => "CMD_",
            Self::State => "OBJ_",
            _ => "",
        }
    }
}

pub struct Parameter {
    /// What the usage of the directive calls it.
    pub name: Message,
    /// What it may be. There is more than one kind if it offers a choice.
    pub kinds: Vec<ArgumentKind>,
    pub is_optional: bool,
    /// Whether more arguments like it may follow.
    pub repeats: bool,
}

/// The French name, the English name and the kind of each parameter.
const PARAMETERS: &[(&str, &str, Kind)] = &[
    ("nom", "name", Kind::Declaration),
    ("numero", "number", Kind::Declaration),
    ("salle", "room", Kind::Room),
    ("objet", "object", Kind::Object),
    ("porte", "door", Kind::Object),
    ("lieu", "place", Kind::Place),
    ("vue", "view", Kind::View),
    ("sprite", "sprite", Kind::Sprite),
    ("musique", "tune", Kind::Tune),
    ("son", "sound", Kind::Sound),
    ("routine", "routine", Kind::Routine),
    ("libelle", "label", Kind::Text),
    ("texte", "text", Kind::RawText),
    ("titre", "title", Kind::RawText),
    ("mot", "word", Kind::PlayerWord),
    ("verbe", "verb", Kind::Verb),
    ("direction", "direction", Kind::Direction),
    ("commande", "command", Kind::Command),
    ("etat", "state", Kind::State),
    ("nature", "nature", Kind::Nature),
    ("resultat", "result", Kind::Result),
    ("action", "action", Kind::Action),
    ("condition", "condition", Kind::Expression),
    ("expression", "expression", Kind::Expression),
    ("variable", "variable", Kind::Expression),
    ("message", "message", Kind::EngineMessage),
    ("image", "picture", Kind::Picture),
    ("reglage", "setting", Kind::Rendering),
    ("forme", "shape", Kind::Shape),
    ("fichier", "file", Kind::File),
    ("valeur", "value", Kind::Number),
    ("faces", "sides", Kind::Number),
    ("masque", "mask", Kind::Number),
    ("debut", "start", Kind::Number),
    ("longueur", "length", Kind::Number),
    ("taille", "size", Kind::Number),
    ("encre", "ink", Kind::Number),
    ("couleur", "colour", Kind::Number),
    ("fond", "paper", Kind::Number),
    ("octet", "byte", Kind::Number),
    ("niveau", "level", Kind::Number),
];

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_'
}

fn keyword(name: &str) -> Option<&'static Word> {
    WORDS.iter().find(|word| word.name == name)
}

/// Spells a form, which the table gives in French, in either language.
pub fn translate(form: &str, language: Language) -> String {
    let spell = |run: &str| {
        let name = run.trim_end_matches(|letter| !is_in_name(letter));
        let parameter = PARAMETERS.iter().find(|(french, ..)| *french == name);
        let spelling = match (parameter, keyword(name)) {
            (Some(&(french, english, _)), _) => in_language([english, french], language),
            (_, Some(word)) => word.spelling(language),
            _ => name,
        };
        format!("{spelling}{}", &run[name.len()..])
    };
    let runs = form.split_inclusive(|letter| !is_in_name(letter));
    runs.map(spell).collect()
}

/// Reads a form such as `salle[,porte]`, `mot[,mot...]` or `objet|verbe,"texte"`.
pub fn parse(form: &str) -> Vec<Parameter> {
    // A room's place on the map is one argument, whatever its commas.
    let form = form.replace("(x,y,niveau)", "(x y niveau)");
    let (mut parameters, mut is_optional) = (Vec::new(), false);
    for item in form.split(',').filter(|item| !item.is_empty()) {
        is_optional |= item.starts_with('[');
        let name = item.trim_matches(['[', ']', '.']);
        parameters.push(Parameter {
            name: Message::from_fn(|language| translate(name, language)),
            kinds: name.split('|').map(kind_of).collect(),
            is_optional,
            repeats: item.contains("..."),
        });
        is_optional |= item.ends_with('[');
    }
    parameters
}

fn kind_of(name: &str) -> Kind {
    if name.starts_with('"') {
        return Kind::Text;
    }
    let mut words = name.split(|letter| !is_in_name(letter));
    let name = words.find(|word| !word.is_empty()).unwrap_or_default();
    let parameter = PARAMETERS.iter().find(|(french, ..)| *french == name);
    let kind = parameter.map(|&(.., kind)| kind);
    (kind.or(keyword(name).map(|word| word.kind))).unwrap_or(Kind::Number)
}
