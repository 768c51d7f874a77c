//! The ways to name each object, and which of them no other thing at hand would answer to.

use super::typed;
use crate::compile::words::grammar::definite_article;
use crate::compile::words::meanings::{Words, split};
use crate::game::{Game, Object, ObjectId, State};
use std::collections::{BTreeMap, BTreeSet};

pub struct Noun {
    pub text: String,
    /// Whether it is the object's whole name.
    pub is_whole: bool,
    /// The objects that one of its words names.
    sharers: BTreeSet<ObjectId>,
}

pub struct Nouns {
    /// For each object: its name with its article, its name, its synonyms, then each word of its
    /// name.
    nouns: BTreeMap<ObjectId, Vec<Noun>>,
    /// The words of each name that tell it from another.
    names: BTreeMap<ObjectId, Vec<String>>,
}

impl Nouns {
    pub fn new(game: &Game, words: &Words) -> Self {
        let name = |object: &Object| words.significant(&object.name.text).0;
        let nouns = |object: &Object| {
            let (whole, parts) = (typed(&object.name.text), name(object));
            let has_article = (split(&whole).first()).is_none_or(|it| words.is_grammar(it));
            let article = definite_article(object, game.language);
            let mut texts = Vec::from_iter((!has_article).then(|| format!("{article}{whole}")));
            texts.push(whole);
            texts.extend(object.synonyms.iter().map(|it| typed(&it.text)));
            texts.extend((parts.iter().filter(|it| !words.is_grammar(it))).map(|it| typed(it)));
            let nouns = texts.into_iter().filter_map(|text| {
                let (said, _) = words.significant(&text);
                (!said.is_empty()).then(|| Noun {
                    text,
                    is_whole: said == parts,
                    sharers: said.iter().flat_map(|word| words.named_by(word)).collect(),
                })
            });
            nouns.collect()
        };
        let objects = || game.objects.iter();
        Self {
            nouns: objects().map(|(&id, it)| (id, nouns(it))).collect(),
            names: objects().map(|(&id, it)| (id, name(it))).collect(),
        }
    }

    /// The ways to name an object. Given a state, it keeps only those that are unambiguous there. A whole
    /// name is so though it shares words with another, unless `must_share_none`.
    pub fn of(
        &self,
        id: ObjectId,
        state: Option<(&Game, &State)>,
        must_share_none: bool,
    ) -> Vec<&Noun> {
        let is_clear = |noun: &Noun, (game, state): (&Game, &State)| {
            let mut rivals = state.objects_at_hand(game).filter(|&it| it != id);
            match !must_share_none && noun.is_whole && state.is_at_hand(game, id) {
                true => rivals.all(|rival| self.names.get(&rival) != self.names.get(&id)),
                false => rivals.all(|rival| !noun.sharers.contains(&rival)),
            }
        };
        let nouns = self.nouns.get(&id).into_iter().flatten();
        (nouns.filter(|noun| state.is_none_or(|state| is_clear(noun, state)))).collect()
    }
}
