//! A game's texts, in the engine's codes. Each ends with 0.

use super::grammar::{contractions, first_contraction};
use super::pairs::Pairs;
use super::{articles, offers};
use crate::compile::codes::{Control, TYPED_HAS_CAPITAL, TYPED_IS_SECOND, word};
use crate::compile::content::{Code, Instructions};
use crate::compile::screen_layout::SCROLL_MARKS;
use crate::compile::{Charset, StateLayout};
use crate::game::messages::{self, EngineMessage, Part};
use crate::game::{Game, Piece, TextId};
use crate::media::font::{self, NO_BREAK_SPACE};
use std::cell::RefCell;

pub struct PackedTexts {
    pub charset: Charset,
    pairs: Pairs,
    texts: Vec<Vec<u8>>,
    pub messages: Vec<Vec<u8>>,
    message_names: Vec<&'static str>,
    /// The four forms of each agreement, which many messages share.
    pub agreements: Vec<u8>,
}

impl PackedTexts {
    pub fn new(game: &Game, layout: &StateLayout, used: &RefCell<Instructions>) -> Self {
        let said = Vec::from_iter(messages::of(game));
        let messages: Vec<_> = said
            .iter()
            .map(|it| parts(game, it))
            .chain([Vec::new()])
            .collect();
        let corpus = corpus(game, &messages);
        let charset = Charset::new(corpus.iter().flat_map(|text| text.chars()));
        let codes = |text: &String| {
            text.chars()
                .map(|it| charset.code(it))
                .chain([0])
                .collect::<Vec<_>>()
        };
        let pairs = Pairs::learn(corpus.iter().flat_map(codes).collect(), charset.end());
        let mut texts = Self {
            charset,
            pairs,
            texts: Vec::new(),
            messages: Vec::new(),
            message_names: said.iter().map(|it| it.name).collect(),
            agreements: Vec::new(),
        };
        texts.texts = (game.texts.iter())
            .map(|text| texts.pieces(&text.pieces, layout, Code::new(game, layout, used)))
            .collect();
        texts.messages = messages.iter().map(|parts| texts.message(parts)).collect();
        texts
    }

    pub fn text(&self, id: TextId) -> &[u8] {
        &self.texts[id.0]
    }

    pub fn literal(&self, text: &str) -> Vec<u8> {
        [self.packed(text), vec![0]].concat()
    }

    pub fn pair_table(&self) -> &[u8] {
        self.pairs.table()
    }

    fn packed(&self, text: &str) -> Vec<u8> {
        self.pairs.pack(
            glued(text)
                .chars()
                .map(|it| self.charset.code(it))
                .collect(),
        )
    }

    /// The number of a message. Only those that the game may say are numbered, and each of the others
    /// stands for the empty message that follows those.
    pub fn message_number(&self, name: &str) -> u8 {
        self.message_names
            .iter()
            .take_while(|&&it| it != name)
            .count() as u8
    }

    fn pieces(&self, pieces: &[Piece], layout: &StateLayout, mut code: Code) -> Vec<u8> {
        // For each open branch: where the distance to its end goes, and `starts_sentence` before it.
        let mut branches = Vec::new();
        let mut starts_sentence = true;
        for piece in pieces {
            code.bytes.extend(control(piece).map(Control::code));
            let is_first = std::mem::take(&mut starts_sentence);
            match *piece {
                Piece::Literal(ref text) => {
                    code.bytes.extend(self.packed(text));
                    starts_sentence = ends_sentence(text) || is_first && text.trim().is_empty();
                }
                Piece::Value(variable) => code.bytes.extend(word(layout.variable(variable))),
                Piece::TextVariable(id) => code.bytes.extend(word(layout.text_variable(id.0))),
                Piece::Typed | Piece::TypedName | Piece::Inventory | Piece::RoomTitle => {}
                Piece::Pause(seconds) => code.bytes.push(seconds),
                Piece::Noun | Piece::Second => {
                    let second = u8::from(*piece == Piece::Second) * TYPED_IS_SECOND;
                    code.bytes
                        .push(second | (u8::from(is_first) * TYPED_HAS_CAPITAL));
                }
                Piece::Contracted {
                    preposition,
                    is_second,
                } => code.bytes.extend([
                    u8::from(is_second) * TYPED_IS_SECOND,
                    first_contraction(preposition),
                ]),
                Piece::Computed(ref value) => code.condition(Some(value)),
                Piece::If(ref condition) => {
                    code.condition(Some(condition));
                    branches.push((code.reserve_distance(), is_first));
                    starts_sentence = is_first;
                }
                Piece::Else => {
                    let (distance_at, before) = branches.pop().expect("branches are balanced");
                    branches.push((code.reserve_distance(), before));
                    code.fill_distance(distance_at);
                    starts_sentence = before;
                }
                Piece::End => {
                    let (distance_at, _) = branches.pop().expect("branches are balanced");
                    code.fill_distance(distance_at);
                    starts_sentence = is_first;
                }
            }
        }
        code.bytes.push(0);
        code.bytes
    }

    /// Returns the offset of these forms in `agreements`, and adds them there if they are new.
    fn agreement(&mut self, forms: &[String; 4]) -> usize {
        let codes = Vec::from_iter(forms.iter().flat_map(|form| self.literal(form)));
        let known = (self.agreements.windows(codes.len())).position(|it| it == codes);
        known.unwrap_or_else(|| {
            self.agreements.extend(&codes);
            self.agreements.len() - codes.len()
        })
    }

    fn message(&mut self, parts: &[Part]) -> Vec<u8> {
        let mut codes = Vec::new();
        let mut starts_sentence = true;
        for part in parts {
            let control = match part {
                Part::Literal(text) => {
                    codes.extend(self.packed(text));
                    starts_sentence = ends_sentence(text);
                    continue;
                }
                Part::Agreement(forms) => {
                    codes.push(Control::Agreement.code());
                    codes.extend(word(self.agreement(forms)));
                    starts_sentence = false;
                    continue;
                }
                Part::TheObject => Control::TheObject,
                Part::AnObject => Control::AnObject,
                Part::TheSecondObject => Control::TheSecond,
                Part::ASecondObject => Control::ASecond,
                Part::Number => Control::Number,
                Part::Word => Control::Word,
                Part::Direction => Control::Direction,
                Part::Title => Control::Title,
            };
            if std::mem::take(&mut starts_sentence) {
                codes.push(Control::Capital.code());
            }
            codes.push(control.code());
        }
        codes.push(0);
        codes
    }
}

fn ends_sentence(text: &str) -> bool {
    [". ", "! ", "? ", "\n"]
        .iter()
        .any(|end| text.ends_with(end))
}

/// The control code that starts a piece of text, unless the piece is plain words.
pub fn control(piece: &Piece) -> Option<Control> {
    Some(match piece {
        Piece::Literal(_) | Piece::End => return None,
        Piece::Value(_) => Control::Value,
        Piece::TextVariable(_) => Control::TextVariable,
        Piece::Typed => Control::Typed,
        Piece::TypedName => Control::TypedName,
        Piece::Inventory => Control::Inventory,
        Piece::Pause(_) => Control::Pause,
        Piece::If(_) => Control::If,
        Piece::Else => Control::Skip,
        Piece::RoomTitle => Control::RoomTitle,
        Piece::Noun | Piece::Second => Control::Noun,
        Piece::Contracted { .. } => Control::Contracted,
        Piece::Computed(_) => Control::Computed,
    })
}

/// The author's version of a message, or ours.
fn parts(game: &Game, message: &EngineMessage) -> Vec<Part> {
    let own = game.messages.get(message.name).map(|phrase| &*phrase.text);
    let parts = message.parse(own.unwrap_or(message.template(game.language)));
    parts.expect("templates are checked as they are read")
}

/// Every string that may be printed.
fn corpus(game: &Game, messages: &[Vec<Part>]) -> Vec<String> {
    let mut corpus = vec![font::printable(&game.title).0];
    for piece in game.texts.iter().flat_map(|text| &text.pieces) {
        if let Piece::Literal(text) = piece {
            corpus.push(glued(text));
        }
    }
    for part in messages.iter().flatten() {
        match part {
            Part::Literal(text) => corpus.push(glued(text)),
            Part::Agreement(forms) => corpus.extend(forms.clone()),
            _ => {}
        }
    }
    let names = game.objects.values().map(|object| &object.name);
    let phrases = names.chain(&game.intro.lines).chain(&game.ending.lines);
    let phrases = phrases.chain(game.world.iter().flat_map(|it| it.titles.values()));
    corpus.extend(phrases.map(|phrase| phrase.text.clone()));
    corpus.extend(articles(game.language).iter().map(|&it| it.to_owned()));
    corpus.extend(contractions(game).iter().map(|&it| it.to_owned()));
    corpus.extend(super::tables::topic_menu(game));
    corpus.extend(offers(game).into_iter().map(|offer| offer.name));
    if !game.buttons.is_empty() {
        corpus.push(String::from_iter(SCROLL_MARKS));
    }
    corpus.extend(game.text_variables.iter().cloned());
    corpus
}

/// Keeps French punctuation on the row of its word.
fn glued(text: &str) -> String {
    let mut glued = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let before_mark = characters
            .peek()
            .is_some_and(|next| "?!:;»".contains(*next));
        let binds = character == ' ' && (before_mark || glued.ends_with('«'));
        glued.push(if binds { NO_BREAK_SPACE } else { character });
    }
    glued
}
