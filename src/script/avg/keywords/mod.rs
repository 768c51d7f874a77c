//! Every keyword of the language: its French and English spellings, its arguments, and a line of
//! help. The reader, its error messages and the language server all work from these tables.

mod directives;
mod parameters;
mod words;

pub use directives::DIRECTIVES;
pub use parameters::{ArgumentKind, Parameter};
pub use words::WORDS;

use crate::diagnostic::{Language, Message, tr};
use crate::text::folded;
use std::ops::RangeInclusive;

/// The keyword that starts a line, after its `#`.
pub struct Directive {
    /// The French spelling, by which the code knows the directive.
    pub name: &'static str,
    pub english: &'static str,
    pub(super) shape: Shape,
    pub(super) arguments: RangeInclusive<usize>,
    pub is_extension: bool,
    pub context: Context,
    /// Each way to write the arguments, with ` | ` between two ways. Its words in lower case are
    /// those of `parameters.rs`, and its words in capitals are keywords.
    forms: &'static str,
    /// In English, then in French.
    help: [&'static str; 2],
}

/// How the text after the keyword is split into arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// It is split at the commas outside brackets and quotes. A comment may follow.
    List,
    /// It is one argument. A comment may follow.
    Whole,
    /// It is split at commas, but the last argument takes all the rest of the line.
    Text,
    /// It is one argument, which keeps its trailing spaces.
    Verbatim,
}

/// Where a directive may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Anywhere,
    /// Among a room's own lines.
    Room,
    /// Among the lines of a named object.
    Object,
    /// It starts a rule.
    RuleHead,
    /// It follows the head of a rule.
    RuleBody,
}

impl Directive {
    /// Finds a directive by either spelling, written without its `#`. A hyphen stands for `_`.
    pub fn find(word: &str) -> Option<&'static Self> {
        let word = folded(word).replace('-', "_");
        (DIRECTIVES.iter()).find(|known| known.name == word || known.english == word)
    }

    /// The directive that the code knows by this name.
    pub(super) fn named(name: &str) -> &'static Self {
        let found = DIRECTIVES.iter().find(|known| known.name == name);
        found.expect("a directive of the table")
    }

    pub fn spelling(&self, language: Language) -> &'static str {
        in_language([self.english, self.name], language)
    }

    pub fn help(&self) -> Message {
        Message::from_fn(|language| in_language(self.help, language).into())
    }

    /// The parameters of each way to write the directive.
    pub fn forms(&self) -> Vec<Vec<Parameter>> {
        self.forms.split(" | ").map(parameters::parse).collect()
    }

    /// What the argument with this index may be, in any of the directive's forms.
    pub fn kinds_at(&self, index: usize) -> Vec<ArgumentKind> {
        let mut kinds = Vec::new();
        for form in self.forms() {
            let repeated = form.last().filter(|last| last.repeats);
            let parameter = form.get(index).or(repeated);
            kinds.extend(parameter.into_iter().flat_map(|it| &it.kinds));
        }
        kinds.sort();
        kinds.dedup();
        kinds
    }

    /// Each way to write the line, such as `#KEY object`.
    pub fn usages(&self, language: Language) -> impl Iterator<Item = String> {
        self.forms.split(" | ").map(move |form| {
            let arguments = parameters::translate(form, language);
            let usage = format!("#{} {arguments}", self.spelling(language));
            usage.trim_end().to_owned()
        })
    }

    /// A hint that shows how to write the line, with the keywords of one language.
    pub fn usage(&self, language: Language) -> Message {
        let usages = self.usages(language).map(|usage| format!("`{usage}`"));
        let usages = Message::join(usages, tr!(" or ", " ou "));
        tr!("write {usages}", "écrivez {usages}"; usages)
    }

    /// The index of the argument that takes all the rest of the line, commas and semicolons
    /// included, if one does.
    pub fn raw_argument(&self) -> Option<usize> {
        matches!(self.shape, Shape::Text | Shape::Verbatim).then(|| self.arguments.end() - 1)
    }

    /// Whether one of its arguments may be a text in quotes.
    pub(super) fn takes_text(&self) -> bool {
        let forms = self.forms;
        self.shape == Shape::List
            && (forms.contains('"') || forms.contains("libelle") || forms.contains("resultat"))
            || self.name == "ACTION"
    }
}

/// A keyword that stands among the arguments of a line, in an expression, or between braces.
pub struct Word {
    /// The French spelling, by which the code knows the word. It leaves out the prefix of its kind.
    pub name: &'static str,
    pub english: &'static str,
    pub kind: ArgumentKind,
    /// In English, then in French.
    help: [&'static str; 2],
}

impl Word {
    pub fn all(kind: ArgumentKind) -> impl Iterator<Item = &'static Self> + Clone {
        WORDS.iter().filter(move |word| word.kind == kind)
    }

    /// Finds a word of one kind by either spelling, with or without its prefix.
    pub fn find(kind: ArgumentKind, written: &str) -> Option<&'static Self> {
        let written = folded(written);
        let bare = written.strip_prefix(kind.prefix()).unwrap_or(&written);
        // V0.2 misspells this state. Both spellings are accepted.
        let bare = match bare {
            "ETEIND" => "ETEINT",
            "RES_CMD_OBJ_ETEINT" => "RES_CMD_OBJ_ETEIND",
            other => other,
        };
        Self::all(kind).find(|word| word.english == bare || word.name == bare)
    }

    pub fn spelling(&self, language: Language) -> &'static str {
        in_language([self.english, self.name], language)
    }

    pub fn help(&self) -> Message {
        Message::from_fn(|language| in_language(self.help, language).into())
    }
}

fn in_language([english, french]: [&'static str; 2], language: Language) -> &'static str {
    match language {
        Language::English => english,
        Language::French => french,
    }
}
