//! What the engine says, in each language, and the template syntax that authors may use for it.

use super::Language;

/// One thing that the engine can say.
#[derive(Debug)]
pub struct Message {
    /// As `#LIBELLE_MOTEUR` spells it.
    pub name: &'static str,
    pub subject: Subject,
    french: &'static str,
    english: &'static str,
}

/// What a message is about, and so which placeholders it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Nothing,
    Object,
    TwoObjects,
    Number,
    /// A word that the player typed.
    Word,
    Direction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Literal(String),
    /// `{OBJET}`: with its definite article.
    TheObject,
    /// `{UN_OBJET}`: with its indefinite article.
    AnObject,
    /// `{OBJET2}`
    TheSecondObject,
    /// `{UN_OBJET2}`
    ASecondObject,
    /// `{NOMBRE}`
    Number,
    /// `{MOT}`
    Word,
    /// `{DIRECTION}`
    Direction,
    /// `{TITRE}`: the game's name.
    Title,
    /// `{singular|plural}` or `{m|f|m plural|f plural}`, which agrees with the first object.
    Agreement([String; 4]),
}

impl Message {
    pub fn find(name: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|message| message.name.eq_ignore_ascii_case(name))
    }

    pub fn template(&self, language: Language) -> &'static str {
        match language {
            Language::French => self.french,
            Language::English => self.english,
        }
    }

    /// Reads a template for this message; the error says what is wrong with it.
    pub fn parse(&self, template: &str) -> Result<Vec<Part>, String> {
        let mut parts = Vec::new();
        let mut rest = template;
        while let Some((before, opened)) = rest.split_once('{') {
            let (inside, after) = opened.split_once('}').ok_or("a `{` is never closed")?;
            parts.push(Part::Literal(before.to_owned()));
            parts.push(self.placeholder(inside)?);
            rest = after;
        }
        parts.push(Part::Literal(rest.to_owned()));
        parts.retain(|part| !matches!(part, Part::Literal(text) if text.is_empty()));
        Ok(parts)
    }

    fn placeholder(&self, inside: &str) -> Result<Part, String> {
        let agrees = matches!(self.subject, Subject::Object | Subject::TwoObjects);
        let offered = self.subject.placeholders();
        let named = offered
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(inside.trim()));
        match (named, inside.split('|').collect::<Vec<_>>().as_slice()) {
            (Some((_, part)), _) => Ok(part.clone()),
            (_, &[one, many]) if agrees => {
                Ok(Part::Agreement([one, one, many, many].map(String::from)))
            }
            (_, &[a, b, c, d]) if agrees => Ok(Part::Agreement([a, b, c, d].map(String::from))),
            _ => {
                let mut names: Vec<_> = offered
                    .iter()
                    .map(|(name, _)| format!("{{{name}}}"))
                    .collect();
                names.extend(agrees.then(|| "{est|sont}, {seul|seule|seuls|seules}".to_owned()));
                Err(format!(
                    "`{}` has no `{{{inside}}}`: it may hold {}",
                    self.name,
                    names.join(", ")
                ))
            }
        }
    }
}

impl Subject {
    fn placeholders(self) -> Vec<(&'static str, Part)> {
        let first = [("OBJET", Part::TheObject), ("UN_OBJET", Part::AnObject)];
        let second = [
            ("OBJET2", Part::TheSecondObject),
            ("UN_OBJET2", Part::ASecondObject),
        ];
        let mut offered = match self {
            Self::Nothing => vec![],
            Self::Object => first.to_vec(),
            Self::TwoObjects => [first, second].concat(),
            Self::Number => vec![("NOMBRE", Part::Number)],
            Self::Word => vec![("MOT", Part::Word)],
            Self::Direction => vec![("DIRECTION", Part::Direction)],
        };
        offered.push(("TITRE", Part::Title));
        offered
    }
}

macro_rules! messages {
    ($($name:ident $subject:ident $french:literal $english:literal)*) => {
        &[$(Message { name: stringify!($name), subject: Subject::$subject, french: $french, english: $english }),*]
    };
}

pub const ALL: &[Message] = messages! {
    PRIS Object "Vous prenez {OBJET}." "You take {OBJET}."
    RIEN_DE_SPECIAL Object "{OBJET} {n'a|n'ont} rien de particulier." "You see nothing special about {OBJET}."
    PAS_DE_SORTIE Nothing "Vous ne pouvez pas aller par là." "You can't go that way."
};
