//! Lets actions override the built-in commands that take, examine or drop an object.
//!
//! Such an action is triggered by a sentence. But the menu of verbs, `take all` and a noun given on
//! the next line all produce an *order*, a verb with its object, instead. So each such order gets a
//! rule that forwards it to the sentence.

use super::attempts::say;
use super::verbs::{Basic, typable};
use super::{Lowering, compare, compiler_rule, set};
use crate::game::words::Typed;
use crate::game::{Command, Effect, Operator, SentenceId, Thing, Trigger, Verb, VerbPhrase};
use std::collections::BTreeSet;

/// The hidden variable that is 1 while an object's own button gives its order.
const BY_BUTTON: &str = "by button";

/// The targets that a list of actions accepts after one verb.
struct Targets {
    keys: Vec<String>,
    takes_any: bool,
}

impl Targets {
    fn include(&self, name: &Typed) -> bool {
        self.takes_any || self.keys.iter().any(|key| name.matches(key))
    }
}

impl Lowering<'_> {
    /// Adds the forwarding rules. `own` are the sentences of the actions being lowered. In a room,
    /// `global` are those of the global actions, whose own forwarding rules come too late for the
    /// things that lie there.
    pub fn override_orders(&mut self, own: &[SentenceId], global: &[SentenceId]) {
        for basic in [Basic::Take, Basic::Examine, Basic::Drop] {
            let word = self.in_language(basic.words())[0];
            let (Some(standard), Some(verb)) = (basic.standard(), self.find_verb(word)) else {
                continue;
            };
            let [own, global] = [own, global].map(|it| self.targets(verb, it));
            let is_overridden = |thing: &&Thing| {
                let lies_here = thing.home.is_some()
                    && thing.home == self.context.room
                    && standard != Verb::Drop;
                let may_be_carried = thing.portable && standard != Verb::Take;
                let name = || {
                    let name = &self.game.objects[&thing.object].name.text;
                    Typed::new(&typable(name), self.game.language)
                };
                (lies_here || may_be_carried) && own.include(&name())
                    || lies_here && global.include(&name())
            };
            let things = self.game.things.iter().filter(is_overridden);
            for object in BTreeSet::from_iter(things.map(|thing| thing.object)) {
                let name = self.game.objects[&object].name.clone();
                let sentence = self.sentence(Some(verb), vec![typable(&name.text)], false);
                let effects = vec![Effect::PutBack, say(sentence)];
                if self.may_copy(effects.len(), &name.span) {
                    let trigger = Trigger::Command(VerbPhrase::with_object(standard, object));
                    let is_the_player_s = compare(self.hidden(BY_BUTTON), Operator::Equal, 0);
                    self.add(compiler_rule(
                        trigger,
                        Some(is_the_player_s),
                        effects,
                        &name.span,
                    ));
                }
            }
        }
    }

    fn targets(&self, verb: Verb, sentences: &[SentenceId]) -> Targets {
        let sentences = sentences.iter().map(|&id| &self.game.sentences[id]);
        let sentences = Vec::from_iter(sentences.filter(|it| it.verb == Some(verb)));
        let spellings = sentences.iter().flat_map(|it| &it.spellings);
        Targets {
            keys: spellings.map(|it| self.key_of(it)).collect(),
            takes_any: sentences.iter().any(|it| it.takes_any),
        }
    }

    /// The effects that perform an order as the built-in command, bypassing any action that
    /// overrides it.
    pub fn plain_order(&mut self, order: VerbPhrase) -> Vec<Effect> {
        let perform = Effect::Perform(Command::Do(order));
        let mut rules = (self.context.room.into_iter()).flat_map(|room| self.game.rules_in(room));
        let is_overridden = rules.any(|rule| {
            rule.trigger == Trigger::Command(order)
                && matches!(rule.effects[..], [Effect::PutBack, Effect::Perform(_)])
        });
        drop(rules);
        if !is_overridden {
            return vec![perform];
        }
        let by_button = self.hidden(BY_BUTTON);
        vec![set(by_button, 1), perform, set(by_button, 0)]
    }
}
