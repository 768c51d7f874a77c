//! Reads texts: labels, and texts in quotes, with what stands between their braces.

use super::arguments::{after, before, is_in_word, trim};
use super::keywords::{ArgumentKind, Word};
use super::quotes::{self, LINE_BREAK, is_quoted};
use super::symbols::Kind;
use super::wording::is_calculation;
use super::{Reader, Scope};
use crate::diagnostic::{Diagnostic, Language, Span, nearest, tr};
use crate::game::{Expr, Origin, Phrase, Piece, Text, TextId, Variable};
use crate::text::parse_number;

const V02_LABEL_NAME_LENGTH: usize = 30;

/// An `{if}` that has not met its `{end}` yet.
struct OpenBranch {
    span: Span,
    /// How many [`Piece::If`] the `{end}` closes, since each `{else condition}` adds one.
    depth: usize,
    has_last_else: bool,
}

impl Reader<'_> {
    pub fn labels(&mut self) {
        for line in self.script.all("LIBELLE") {
            let (name, span) = (&line.arguments[0], line.arguments[1].clone());
            if name.text().chars().count() > V02_LABEL_NAME_LENGTH {
                let what = tr!(
                    "a label's name of over {V02_LABEL_NAME_LENGTH} characters",
                    "un nom de libellé de plus de {V02_LABEL_NAME_LENGTH} caractères"
                );
                self.report.extension(name, &what);
            }
            let pieces = self.pieces(&span, with_line_breaks, Self::label_placeholder);
            if line.declares.is_some() {
                self.add_text(pieces, &span);
            }
        }
        self.label_count = self.game.texts.len();
    }

    pub fn add_text(&mut self, pieces: Vec<Piece>, span: &Span) -> TextId {
        self.game.texts.push(Text {
            pieces,
            origin: Origin::Author,
            span: span.clone(),
        });
        TextId(self.game.texts.len() - 1)
    }

    /// Whether an argument is a text in quotes. A label whose name has quotes wins.
    pub fn is_quoted_text(&self, span: &Span) -> bool {
        is_quoted(span) && self.symbols.find(Kind::Label, span).is_none()
    }

    /// Reads a text in quotes, or a label given by its name or by its rank.
    pub fn text(&mut self, span: &Span) -> Option<TextId> {
        if self.is_quoted_text(span) {
            let inside = self.inside_quotes(span)?;
            let pieces = self.quoted_pieces(&inside);
            return Some(self.add_text(pieces, &inside));
        }
        let named = self.symbols.find(Kind::Label, span);
        if named.is_none() && self.label_count > 0 && parse_number(span.text()).is_some() {
            let (ranks, what) = (
                0..=self.label_count - 1,
                tr!("a label's rank", "le rang d'un libellé"),
            );
            let is_complete = self.symbols.is_complete(Kind::Label);
            let rank = is_complete.then(|| self.number(span, ranks, &what));
            return rank.flatten().map(TextId);
        }
        self.rank(Kind::Label, span, &[]).map(TextId)
    }

    /// Like [`Self::text`], but returns the text and where it is written, and adds none to the game.
    pub fn pieces_of(&mut self, argument: &Span) -> Option<(Vec<Piece>, Span)> {
        if self.is_quoted_text(argument) {
            let inside = self.inside_quotes(argument)?;
            return Some((self.quoted_pieces(&inside), inside));
        }
        let id = self.text(argument)?;
        let Text { pieces, span, .. } = self.game.texts[id].clone();
        Some((pieces, span))
    }

    /// Reads a text that never changes and fits on a line, such as a name or a title.
    pub fn plain_text(&mut self, argument: &Span) -> Option<Phrase> {
        let (pieces, span) = self.pieces_of(argument)?;
        let text = match &pieces[..] {
            [] => String::new(),
            [Piece::Literal(text)] if !text.contains('\n') => text.clone(),
            _ => {
                let message = tr!(
                    "a name or a title cannot hold a variable, a condition or a line break",
                    "un nom ou un titre ne peut contenir ni variable, ni condition, ni saut de ligne"
                );
                let hint = tr!(
                    "put what varies in the description, or have a rule swap two objects",
                    "mettez ce qui varie dans la description, ou faites échanger deux objets par une règle"
                );
                let fault = Diagnostic::error("invalid-name", message)
                    .at(&span)
                    .hint(hint);
                return self.report.fail(match self.is_quoted_text(argument) {
                    true => fault,
                    false => fault.related(argument, tr!("it is used here", "il sert ici")),
                });
            }
        };
        Some(Phrase { text, span })
    }

    /// Reads a text that is the rest of its line. Quotes round it are printed if the script has
    /// only numbered rooms and French keywords, as they always were in such scripts.
    pub fn rest_of_line(&mut self, span: &Span, decode: fn(&str) -> String) -> Phrase {
        let is_recent = self.symbols.names(Kind::Room).next().is_some()
            || self.script.spelling == Language::English;
        let quoted = quotes::split_quoted(span).filter(|(_, rest)| rest.text().starts_with(';'));
        let quoted = quoted.map_or(span.clone(), |(text, _comment)| text);
        let (text, span) = match quotes::inside(&quoted) {
            Ok(inside) if is_recent || inside.text().contains('\n') => {
                (quotes::unescaped(inside.text()), inside)
            }
            _ => (decode(span.text()), span.clone()),
        };
        let text = self.report.printable(&text, &span);
        Phrase { text, span }
    }

    pub fn inside_quotes(&mut self, argument: &Span) -> Option<Span> {
        (self.report).extension(
            argument,
            &tr!("a text in quotes", "un texte entre guillemets"),
        );
        self.reported(quotes::inside(argument))
    }

    /// Cuts a text at its braces. `placeholder` gives the pieces that a pair of braces stands for,
    /// or `None` if it is plain text.
    fn pieces(
        &mut self,
        text: &Span,
        decode: fn(&str) -> String,
        mut placeholder: impl FnMut(&mut Self, &Span) -> Option<Vec<Piece>>,
    ) -> Vec<Piece> {
        let (mut pieces, mut start, mut open) = (Vec::new(), 0, None);
        let literal = |reader: &mut Self, plain: Span| {
            Piece::Literal(reader.report.printable(&decode(plain.text()), &plain))
        };
        for (at, brace) in text.text().match_indices(['{', '}']) {
            if brace == "{" {
                open = Some(at);
            } else if let Some(open) = open.take()
                && let Some(values) = placeholder(self, &text.slice(open..at + 1))
            {
                pieces.push(literal(self, text.slice(start..open)));
                pieces.extend(values);
                start = at + 1;
            }
        }
        pieces.push(literal(self, after(text, start)));
        pieces.retain(|piece| !matches!(piece, Piece::Literal(text) if text.is_empty()));
        pieces
    }

    fn label_placeholder(&mut self, braces: &Span) -> Option<Vec<Piece>> {
        if braces.text() == LINE_BREAK {
            let what = tr!(
                "the line break `{LINE_BREAK}`",
                "le saut de ligne `{LINE_BREAK}`"
            );
            self.report.extension(braces, &what);
            return None;
        }
        let name = trim(&braces.slice(1..braces.text().len() - 1));
        if let Some(index) = self.find(Kind::Variable, &name) {
            return Some(vec![Piece::Value(Variable::Named(index.into()))]);
        }
        let likely = nearest(name.text(), self.symbols.names(Kind::Variable))?;
        self.report
            .fail(unknown_placeholder(braces, &name, Some(likely)))
    }

    fn quoted_pieces(&mut self, text: &Span) -> Vec<Piece> {
        let mut open = Vec::new();
        let mut pieces = self.pieces(text, quotes::unescaped, |reader, braces| {
            let is_escaped = braces.source().text()[..braces.range().start].ends_with('\\');
            let placeholder = (!is_escaped).then(|| reader.quoted_placeholder(braces, &mut open));
            placeholder.flatten()
        });
        for branch in open {
            let end = self.spell(ArgumentKind::Placeholder, "FIN").to_lowercase();
            let message = tr!(
                "this branch has no `{{{end}}}`",
                "il manque le `{{{end}}}` qui termine cette branche"
            );
            (self.report).push(Diagnostic::error("unclosed-branch", message).at(&branch.span));
            pieces.extend(vec![Piece::End; branch.depth]);
        }
        if let Some(at) = text.text().rfind('{')
            && !text.text()[at..].contains('}')
            && !text.text()[..at].ends_with('\\')
        {
            let message = tr!(
                "this brace is never closed, and prints as it is",
                "cette accolade n'est pas refermée, et s'affichera telle quelle"
            );
            let fault = Diagnostic::warning("unclosed-brace", message).at(&text.slice(at..at + 1));
            self.report.push(fault);
        }
        pieces = self.with_contractions(pieces);
        move_spaces_into_branches(&mut pieces);
        pieces
    }

    fn quoted_placeholder(
        &mut self,
        braces: &Span,
        open: &mut Vec<OpenBranch>,
    ) -> Option<Vec<Piece>> {
        let content = trim(&braces.slice(1..braces.text().len() - 1));
        let (name, rest) = split_word(&content);
        let is_alone = rest.text().is_empty();
        if is_alone && let Some(variable) = self.printed_variable(&name) {
            return Some(vec![Piece::Value(variable)]);
        }
        let word = Word::find(ArgumentKind::Placeholder, name.text());
        let piece = match (word.map(|word| word.name), is_alone) {
            (Some("SI"), _) => {
                open.push(OpenBranch {
                    span: braces.clone(),
                    depth: 1,
                    has_last_else: false,
                });
                Piece::If(self.pure_condition(&rest))
            }
            (Some("SINON"), _) => return Some(self.otherwise(braces, &rest, open.last_mut())),
            (Some("FIN"), _) => {
                let depth = open.pop().map(|branch| branch.depth);
                let depth = depth.or_else(|| self.report.fail(self.no_branch(braces)));
                return Some(vec![Piece::End; depth.unwrap_or(0)]);
            }
            (Some("ICI"), true) => self.in_world(Piece::RoomTitle),
            (Some("OBJET1"), true) => self.in_world(Piece::Noun),
            (Some("OBJET2"), true) => self.in_world(Piece::Second),
            _ if is_calculation(&content) => return Some(self.calculation(&content)),
            _ if name.text().is_empty() => return None,
            _ => {
                let words = Word::all(ArgumentKind::Placeholder);
                let names = words.flat_map(|word| [word.name, word.english]);
                let names = names.chain(self.symbols.names(Kind::Variable));
                let foreign = match name.text().to_uppercase().as_str() {
                    "ENDIF" => Some("end"),
                    "FINSI" => Some("fin"),
                    _ => None,
                };
                let likely = foreign.or(nearest(name.text(), names)).filter(|_| is_alone);
                return (self.report).fail(unknown_placeholder(braces, &content, likely));
            }
        };
        Some(vec![piece])
    }

    fn printed_variable(&mut self, name: &Span) -> Option<Variable> {
        let own = self.find(Kind::Variable, name);
        let own = own.map(|index| Variable::Named(index.into()));
        own.or_else(|| {
            self.built_in_variable(Word::find(ArgumentKind::Expression, name.text())?.name)
        })
    }

    fn otherwise(
        &mut self,
        braces: &Span,
        condition: &Span,
        branch: Option<&mut OpenBranch>,
    ) -> Vec<Piece> {
        let Some(branch) = branch.filter(|branch| !branch.has_last_else) else {
            self.report.push(self.no_branch(braces));
            return Vec::new();
        };
        if condition.text().is_empty() {
            branch.has_last_else = true;
            return vec![Piece::Else];
        }
        branch.depth += 1;
        let condition = self.pure_condition(&self.without_if(condition));
        vec![Piece::Else, Piece::If(condition)]
    }

    /// Drops the `if` that authors often write between an `else` and its condition.
    pub fn without_if(&self, condition: &Span) -> Span {
        let (word, rest) = split_word(condition);
        match self.built_in(ArgumentKind::Placeholder, &word) {
            Some("SI") => rest,
            _ => condition.clone(),
        }
    }

    fn no_branch(&self, braces: &Span) -> Diagnostic {
        let start = self.spell(ArgumentKind::Placeholder, "SI").to_lowercase();
        let message = tr!(
            "`{}` has no `{{{start} condition}}` to belong to",
            "`{}` ne se rattache à aucun `{{{start} condition}}`",
            braces.text()
        );
        Diagnostic::error("outside-branch", message).at(braces)
    }

    /// Reads a condition that the engine may work out at any time, and so may draw no number.
    pub fn pure_condition(&mut self, text: &Span) -> Expr {
        let outer = self.scope;
        self.scope = Scope {
            may_draw: false,
            ..outer
        };
        let condition = self.condition(text);
        self.scope = outer;
        condition
    }
}

/// Where a plain `{if}…{end}` stands between two spaces, makes the first of them part of the branch,
/// so that a text has no double space when the branch is left out.
fn move_spaces_into_branches(pieces: &mut Vec<Piece>) {
    use Piece::{Else, End, If, Literal};
    for at in 0..pieces.len() {
        let [Literal(before), If(_), Literal(first), rest @ ..] = &mut pieces[at..] else {
            continue;
        };
        let mut after = (rest.iter()).skip_while(|it| !matches!(it, If(_) | Else | End));
        if let (Some(End), Some(Literal(next))) = (after.next(), after.next())
            && before.ends_with(' ')
            && next.starts_with(' ')
        {
            before.pop();
            first.insert(0, ' ');
        }
    }
    pieces.retain(|piece| !matches!(piece, Literal(text) if text.is_empty()));
}

pub fn with_line_breaks(text: &str) -> String {
    text.replace(LINE_BREAK, "\n")
}

/// Splits off the word that a text starts with.
fn split_word(text: &Span) -> (Span, Span) {
    let word = before(text, text.text().find(|letter| !is_in_word(letter)));
    let rest = trim(&after(text, word.text().len()));
    (word, rest)
}

fn unknown_placeholder(braces: &Span, name: &Span, likely: Option<&str>) -> Diagnostic {
    let message = tr!(
        "there is no variable `{}`: this prints as it is",
        "la variable `{}` n'existe pas : ceci s'affichera tel quel",
        name.text()
    );
    let fault = Diagnostic::warning("unknown-variable", message).at(braces);
    match likely {
        Some(likely) => fault.did_you_mean(braces.text(), &format!("{{{likely}}}")),
        None => fault.hint(tr!(
            "to print a brace, write `\\{{`",
            "pour afficher une accolade, écrivez `\\{{`"
        )),
    }
}
