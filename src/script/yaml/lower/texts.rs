//! Lowers texts, with their variables, markup and conditional blocks.

use super::markup::{Token, tokens, without_emoji};
use super::{EFFECT_WEIGHT, Lowering, first_of};
use crate::diagnostic::{Diagnostic, Message, Severity, Span, tr};
use crate::game::messages::EngineMessage;
use crate::game::{Effect, Origin, Piece, Text, TextId, Variable};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::Prose;

const LABEL_WIDTH: usize = 36;
const MAX_BLOCKS: usize = 100;
/// How deeply `[[ROOM:n]]` inclusions may nest.
const MAX_INCLUSIONS: usize = 4;

/// The state of one text while it is lowered to effects.
#[derive(Default)]
struct Passage {
    effects: Vec<Effect>,
    /// The pieces that are not yet in a `Print` effect.
    pieces: Vec<Piece>,
    /// Whether the text is a label, a panel or a text variable's value, which has no line breaks
    /// and no other effects.
    is_one_line: bool,
    inclusions: usize,
}

impl Passage {
    fn write(&mut self, words: &str) {
        let words = words.replace('\n', if self.is_one_line { " " } else { "\n" });
        match self.pieces.last_mut() {
            Some(Piece::Literal(last)) => *last += &words,
            _ if words.is_empty() => {}
            _ => self.pieces.push(Piece::Literal(words)),
        }
    }

    fn last_character(&self) -> Option<char> {
        match self.pieces.last()? {
            Piece::Literal(words) => words.chars().last(),
            _ => Some('_'),
        }
    }

    fn take_pieces(&mut self) -> Vec<Piece> {
        if let Some(Piece::Literal(last)) = self.pieces.last_mut() {
            last.truncate(last.trim_end().len());
        }
        self.pieces
            .retain(|it| !matches!(it, Piece::Literal(words) if words.is_empty()));
        std::mem::take(&mut self.pieces)
    }
}

impl Lowering<'_> {
    pub fn printable(&mut self, text: &Scalar) -> String {
        let kept = without_emoji(text.text(), None);
        self.report.printable(kept.trim_end(), text.whole_span())
    }

    pub fn text_of(&mut self, pieces: Vec<Piece>, span: &Span) -> TextId {
        let span = span.clone();
        self.game.texts.push(Text {
            pieces,
            origin: Origin::Author,
            span,
        });
        TextId(self.game.texts.len() - 1)
    }

    pub fn print(&mut self, words: &str, span: &Span) -> Effect {
        Effect::Print(self.text_of(vec![Piece::Literal(words.to_owned())], span))
    }

    /// The effect that prints words of the compiler's own, which reports such as coverage leave
    /// out.
    pub fn print_own(&mut self, words: &str) -> Effect {
        let text = self.text_of(vec![Piece::Literal(words.to_owned())], &self.nowhere());
        self.game.texts[text].origin = Origin::Compiler;
        Effect::Print(text)
    }

    /// The text of one of the engine's messages, or the author's replacement. The message must have
    /// no placeholder.
    pub fn message(&self, name: &str) -> String {
        let own = self.game.messages.get(name).map(|it| it.text.clone());
        let standard =
            || EngineMessage::find(name).map(|it| it.template(self.game.language).to_owned());
        own.or_else(standard).unwrap_or_default()
    }

    pub fn prose(&mut self, prose: &Prose) -> Vec<Effect> {
        self.blocks(prose, |this, text| this.passage(text, 0))
    }

    /// Lowers conditional blocks to effects that run the first block whose condition holds.
    pub fn blocks(
        &mut self,
        prose: &Prose,
        mut lower: impl FnMut(&mut Self, &Scalar) -> Vec<Effect>,
    ) -> Vec<Effect> {
        if let Some((_, extra)) = prose.get(MAX_BLOCKS) {
            let kind = || tr!("blocks in one text", "blocs dans un même texte");
            self.fits(MAX_BLOCKS, MAX_BLOCKS, kind, extra.whole_span());
            return Vec::new();
        }
        let branches = prose
            .iter()
            .map(|(guard, text)| (self.condition(guard), lower(self, text)));
        first_of(branches.collect())
    }

    fn passage(&mut self, text: &Scalar, inclusions: usize) -> Vec<Effect> {
        let mut passage = Passage {
            inclusions,
            ..Passage::default()
        };
        self.read_into(&mut passage, text);
        self.flush(&mut passage, text.whole_span());
        passage.effects
    }

    fn flush(&mut self, passage: &mut Passage, span: &Span) {
        let pieces = passage.take_pieces();
        if !pieces.is_empty() {
            passage
                .effects
                .push(Effect::Print(self.text_of(pieces, span)));
        }
    }

    pub fn line_pieces(&mut self, text: &Scalar) -> Vec<Piece> {
        let mut passage = Passage {
            is_one_line: true,
            ..Passage::default()
        };
        self.read_into(&mut passage, text);
        passage.take_pieces()
    }

    pub fn line(&mut self, text: &Scalar) -> TextId {
        let pieces = self.line_pieces(text);
        self.text_of(pieces, text.whole_span())
    }

    /// Lowers a button's label. A label that is only emoji shows `name` instead.
    pub fn label(&mut self, label: &Scalar, name: Option<&str>) -> TextId {
        let span = label.whole_span();
        let mut pieces = self.line_pieces(label);
        if pieces.is_empty() {
            let name = name
                .map(|it| without_emoji(it, None))
                .filter(|it| !it.is_empty());
            if name.is_none() {
                let message = tr!(
                    "without its emoji this label is empty, and will show as `...`",
                    "sans ses émojis ce libellé est vide, et affichera `...`"
                );
                self.report
                    .push(Diagnostic::warning("empty-label", message).at(span));
            }
            let mut name = self
                .report
                .printable(name.as_deref().unwrap_or("..."), span);
            let first = name.ceil_char_boundary(1);
            name[..first].make_ascii_uppercase();
            pieces.push(Piece::Literal(name));
        }
        self.check_width(&pieces, LABEL_WIDTH, span);
        self.text_of(pieces, span)
    }

    pub fn check_width(&mut self, pieces: &[Piece], columns: usize, span: &Span) {
        let width = |piece: &Piece| match piece {
            Piece::Literal(words) => words.chars().count(),
            _ => 1,
        };
        let width: usize = pieces.iter().map(width).sum();
        if width > columns {
            let message = tr!(
                "this has {width} characters, and only {columns} will show",
                "ceci a {width} caractères, et seuls {columns} s'afficheront"
            );
            self.report
                .push(Diagnostic::warning("line-too-long", message).at(span));
        }
    }

    fn read_into(&mut self, passage: &mut Passage, text: &Scalar) {
        for token in tokens(text) {
            match token {
                Token::Words(words) => self.write(passage, &words),
                Token::LineBreak => passage.write("\n"),
                Token::Variable(word) => self.values(passage, word),
                Token::Braces(inside) => self.pause(passage, &inside),
                Token::Brackets(inside) => self.brackets(passage, &inside.trim()),
                Token::Angles(inside) => passage.effects.extend(self.heard(&inside.trim())),
            }
        }
    }

    fn write(&mut self, passage: &mut Passage, words: &Scalar) {
        let kept = without_emoji(words.text(), passage.last_character());
        passage.write(&self.report.printable(&kept, words.whole_span()));
    }

    /// Lowers the variables at the start of a word. A name may itself contain `_v`, and letters may
    /// follow it, so the longest known name is taken.
    fn values(&mut self, passage: &mut Passage, mut word: Scalar) {
        while let Some(mark) = word
            .text()
            .chars()
            .next()
            .filter(|it| matches!(it, 'v' | 't'))
        {
            let (text, closing) = (word.text(), format!("_{mark}"));
            let ends = text
                .rmatch_indices(&closing)
                .map(|(at, _)| at + closing.len());
            let written = ends.map(|end| word.part(&text[..end]));
            let names = Vec::from_iter(written.filter_map(|it| Some((it.marked(mark)?, it))));
            let found = names.iter().find_map(|(name, written)| {
                let piece = match mark {
                    'v' => Piece::Value(Variable::Named(self.find_number(name)?)),
                    _ => self.find_text(name)?,
                };
                Some((piece, written.text().len()))
            });
            let Some((piece, length)) = found else {
                let is_mid_word = passage.last_character().is_some_and(char::is_alphanumeric);
                if let Some((name, written)) = names.first().filter(|_| !is_mid_word) {
                    let mut fault = self.no_such_variable(written, name);
                    fault.severity = Severity::Warning;
                    self.report.push(fault);
                }
                break;
            };
            passage.pieces.push(piece);
            word = word.part(&text[length..]);
        }
        self.write(passage, &word);
    }

    fn pause(&mut self, passage: &mut Passage, inside: &Scalar) {
        let named = inside
            .split_once(":")
            .filter(|(word, _)| word.is(&["timer"]));
        let seconds = named.map_or(inside.trim(), |(_, seconds)| seconds);
        match seconds.text().replace(',', ".").parse::<f32>() {
            Ok(0.0) => {}
            Ok(seconds @ 0.0..) => passage
                .pieces
                .push(Piece::Pause(seconds.round().max(1.0) as u8)),
            _ => {
                let message = tr!(
                    "this is not a pause, and prints as it is",
                    "ceci n'est pas une pause, et s'affichera tel quel"
                );
                self.report.push(
                    Diagnostic::warning("invalid-pause", message)
                        .at(&inside.span())
                        .hint(tr!(
                            "`{{{{timer:2}}}}` waits 2 seconds; `v_name_v` shows a variable",
                            "`{{{{timer:2}}}}` attend 2 secondes ; `v_nom_v` affiche une variable"
                        )),
                );
                passage.write("{{");
                self.write(passage, inside);
                passage.write("}}");
            }
        }
    }

    fn brackets(&mut self, passage: &mut Passage, inside: &Scalar) {
        let room = inside
            .split_once(":")
            .filter(|(word, _)| word.is(&["room", "salle"]));
        if let Some((_, room)) = room {
            self.include(passage, &room);
        } else if inside.is(&["inventory", "inventaire"]) {
            passage.pieces.push(Piece::Inventory);
        } else if inside.is(&["split"]) {
            passage.pieces = passage.take_pieces();
            passage.write(if passage.is_one_line { "  " } else { "\n" });
        } else if inside.is(&["prefix"]) {
            self.ignore_once(&"[[PREFIX]]".into(), inside);
        } else if super::presentation::is_a_file(inside) {
            passage.effects.extend(self.seen(inside));
        } else if !inside.is(&["reaction"]) {
            // The menu is always up to date, so `[[REACTION]]` has nothing to do.
            self.read_into(passage, inside);
        }
    }

    pub fn ignore_once(&mut self, what: &Message, place: &Scalar) {
        if self.names.said_once.insert(what.english().to_owned()) {
            let message = tr!(
                "`{what}` has no meaning on a CPC, and is left out",
                "`{what}` n'a pas de sens sur un CPC, et sera omis"; what
            );
            self.report
                .push(Diagnostic::warning("meaningless-on-cpc", message).at(&place.span()));
        }
    }

    fn include(&mut self, passage: &mut Passage, name: &Scalar) {
        let room = self.room_named(name).and(self.document.room(name));
        let Some(prose) = room.map(|index| &self.document.rooms[index].text) else {
            return;
        };
        let strings = prose
            .iter()
            .flat_map(|(guard, text)| guard.iter().chain([text]));
        let size = strings.map(|it| 1 + it.text().len() / EFFECT_WEIGHT).sum();
        if !self.may_copy(size, name.whole_span()) {
            return;
        }
        if passage.inclusions == MAX_INCLUSIONS {
            let message = tr!(
                "the text of room `{name}` includes itself, or goes more than {MAX_INCLUSIONS} rooms deep",
                "le texte de la salle `{name}` s'inclut lui-même, ou sur plus de {MAX_INCLUSIONS} niveaux"
            );
            return self
                .report
                .push(Diagnostic::error("include-cycle", message).at(&name.span()));
        }
        passage.inclusions += 1;
        match &prose[..] {
            [(guard, text)] if guard.is_empty() => self.read_into(passage, text),
            _ if passage.is_one_line => {}
            _ => {
                self.flush(passage, name.whole_span());
                let depth = passage.inclusions;
                passage
                    .effects
                    .extend(self.blocks(prose, |this, text| this.passage(text, depth)));
            }
        }
        passage.inclusions -= 1;
    }
}
