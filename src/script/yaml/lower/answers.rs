//! Lowers the `answer` command. Depending on the room, it fills a text variable, gives a number or
//! takes an object.

use super::guesses::Subject;
use super::names::BuiltIn;
use super::verbs::{Basic, typable};
use super::{Lowering, any, assign, compiler_rule};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Command, Effect, Expr, Operator, Piece, RoomId, Trigger, Verb, VerbPhrase};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Declaration, Object, Place, Room};

impl Lowering<'_> {
    /// If any room takes an answer, adds the reply for the rooms that do not.
    pub fn unasked_answers(&mut self) {
        let takes_one = |(id, room): (RoomId, &Room)| {
            self.takes_numbers(id) || text_variables(room).count() + portable(room).count() > 0
        };
        if self.rooms().any(takes_one) {
            let nobody = self.in_language([
                "Nobody has asked you anything.",
                "On ne vous a rien demandé.",
            ]);
            let effects = vec![self.print_own(nobody)];
            let answer = self.basic_verb(Basic::Answer);
            self.reply(Some(answer), vec![String::new()], true, effects);
        }
    }

    fn takes_numbers(&self, room: RoomId) -> bool {
        let is_read = |room| self.known.read.contains(&(BuiltIn::Answer, room));
        is_read(None) || is_read(Some(room))
    }

    pub fn answering(&mut self, room: &Room) {
        if let Some(last) = text_variables(room).last() {
            self.warn_of_earlier_variable(room, &last.name);
            let variable = self.declare_text(&last.name);
            let kept = self.keep_typed(variable, last.name.whole_span());
            let words = self.worth_typing(Subject::TextVariable(variable));
            let (numbers, effects) = self.accept_number(room);
            let answer = self.basic_verb(Basic::Answer);
            let effects = [vec![kept], effects].concat();
            return self.reply(Some(answer), [words, numbers].concat(), true, effects);
        }
        let is_left = self.answers_that_take(room);
        if self.context.room.is_some_and(|id| self.takes_numbers(id)) {
            let (mut numbers, effects) = self.accept_number(room);
            numbers.push("0".into());
            let refusal = vec![self.wrong_answer(&room.span)];
            let effect = Effect::If(self.is_a_number(&room.span), effects, refusal);
            let answer = self.basic_verb(Basic::Answer);
            self.reply(Some(answer), numbers, true, vec![effect]);
        } else if !is_left.is_empty() && !self.has_global_answers() {
            let answer = Some(self.basic_verb(Basic::Answer));
            let trigger = Trigger::Sentence(self.sentence(answer, vec![String::new()], true));
            let refusal = vec![self.wrong_answer(&room.span)];
            self.add(compiler_rule(
                trigger,
                Some(any(is_left)),
                refusal,
                &room.span,
            ));
        }
    }

    /// The numbers that are worth trying as answers, and the effects that store the typed number
    /// and run the events.
    fn accept_number(&mut self, room: &Room) -> (Vec<String>, Vec<Effect>) {
        let (mut numbers, mut effects) = (Vec::new(), Vec::new());
        if let Some(answer) = self.upkeep(BuiltIn::Answer) {
            effects.push(assign(answer, Expr::TypedNumber));
            numbers = self.sought(Subject::Answer, |at| {
                at.is_none() || at == self.context.room
            });
        }
        effects.extend(self.run_events(room));
        (numbers, effects)
    }

    /// The test that the player typed a number. `TypedNumber` is also 0 when there is none, so a
    /// real 0 is looked for among the words.
    fn is_a_number(&mut self, span: &Span) -> Expr {
        let zero = self.text_of(vec![Piece::Literal(" 0".into())], span);
        let words = self.text_of(vec![Piece::Literal(" ".into()), Piece::Typed], span);
        let is_not_zero = Expr::binary(Operator::NotEqual, Expr::TypedNumber, Expr::Number(0));
        any([is_not_zero, Expr::TextWithin(zero, words)])
    }

    /// Adds rules by which answering with an object's name takes it. Returns, for each object, the
    /// test that it is still in the room.
    fn answers_that_take(&mut self, room: &Room) -> Vec<Expr> {
        let mut is_left = Vec::new();
        for Object { name, span, .. } in portable(room) {
            let answer = self.basic_verb(Basic::Answer);
            if let Some(id) = self.things.find(name)
                && !self.has_action(answer, name)
            {
                let names = [name].into_iter().chain(self.things.synonyms(name));
                let spellings = names.map(|it| typable(it.text())).collect();
                let trigger = Trigger::Sentence(self.sentence(Some(answer), spellings, false));
                let take = Effect::Perform(Command::Do(VerbPhrase::with_object(Verb::Take, id)));
                self.add(compiler_rule(
                    trigger,
                    Some(Expr::InRoom(id)),
                    vec![take],
                    span,
                ));
                is_left.push(Expr::InRoom(id));
            }
        }
        is_left
    }

    /// Whether a global action uses the verb `answer`. A room must then not refuse what that action
    /// may accept.
    fn has_global_answers(&mut self) -> bool {
        let answer = Some(self.basic_verb(Basic::Answer));
        let mut verbs = self.document.global_actions.iter().flat_map(|it| &it.verb);
        verbs.any(|verb| self.find_verb(verb.text()) == answer)
    }

    fn wrong_answer(&mut self, span: &Span) -> Effect {
        let words = ["That is not the answer.", "Ce n'est pas la bonne réponse."];
        self.print(self.in_language(words), span)
    }

    /// Warns if another text variable looks meant for the answer: it has no value, or it alone is tested.
    fn warn_of_earlier_variable(&mut self, room: &Room, last: &Scalar) {
        let is_tested = |name: &Scalar| {
            let subject = self
                .names
                .texts
                .get(&name.key())
                .copied()
                .map(Subject::TextVariable);
            subject.is_some_and(|it| !self.sought(it, |at| at == self.context.room).is_empty())
        };
        let mut earlier = text_variables(room).filter(|it| it.name.key() != last.key());
        let meant = earlier.find(|it| {
            it.value
                .as_ref()
                .is_none_or(|value| value.text().is_empty())
                || is_tested(&it.name) && !is_tested(last)
        });
        if let Some(Declaration { name, .. }) = meant {
            let message = tr!(
                "an answer here goes to `{last}`, the room's last `text_var`, and not to `{name}`",
                "ici, une réponse va dans `{last}`, la dernière `text_var` de la salle, et non dans `{name}`"
            );
            self.report.push(Diagnostic::warning("answer-goes-elsewhere", message).at(&name.span()).hint(tr!(
                "put last the variable that takes the answer, and give the others a value",
                "placez en dernier la variable qui reçoit la réponse, et donnez une valeur aux autres"
            )));
        }
    }
}

fn text_variables(room: &Room) -> impl Iterator<Item = &Declaration> {
    let texts = room.init.iter().filter(|init| init.is_text);
    texts.map(|init| &init.variable)
}

/// The objects that the player may take.
fn portable(room: &Room) -> impl Iterator<Item = &Object> {
    (room.objects.iter()).filter(|object| matches!(object.place, Place::Furniture(_)))
}
