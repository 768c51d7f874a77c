//! Lowers choices and actions, which are together called *attempts*. Each becomes rules for a
//! sentence, with a guard, and perhaps a button.

use super::guesses::Subject;
use super::names::BuiltIn;
use super::verbs::{Basic, typable};
use super::{Context, Lowering, Phase, all, assign, compiler_rule, first_of, not, room_id};
use crate::diagnostic::Span;
use crate::game::{
    Button, ButtonId, Command, Effect, Expr, Piece, Rule, SentenceId, TextId, Trigger, Verb,
};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Action, Attempt, Choice, Room, Step};

#[derive(Clone)]
pub struct Lowered {
    /// The sentence that triggers it, or `None` for an action that is only a button.
    sentence: Option<SentenceId>,
    /// The attempt's verb and the key of its words. Attempts that share both are tried in turn.
    words: Option<(Option<Verb>, String)>,
    /// The label of the attempt's button, as written and as a text of the game.
    label: Option<(String, TextId)>,
    visible: Option<Expr>,
    greyed: Option<Expr>,
    guard: Option<Expr>,
    success: Vec<Effect>,
    refusal: Option<(Vec<Effect>, Span)>,
    span: Span,
}

impl Lowered {
    fn is_offered(&self) -> Option<Expr> {
        all([self.visible.clone(), self.greyed.clone().map(not)])
    }

    fn verb(&self) -> Option<Option<Verb>> {
        self.words.as_ref().map(|(verb, _)| *verb)
    }
}

impl Lowering<'_> {
    pub fn choices(&mut self, room: &Room) {
        let choices = room.choices.iter().map(|it| self.choice(it, room));
        let mut choices: Vec<_> = choices.collect();
        self.add_buttons(&choices);
        // A code may follow a choice's words, so `hall 2` must be tried before `hall`.
        choices.sort_by_key(|choice| {
            let key = choice.words.as_ref().map_or("", |(_, key)| key);
            !key.ends_with(|it: char| it.is_ascii_digit())
        });
        self.add_sentences(&choices);
    }

    fn choice(&mut self, choice: &Choice, room: &Room) -> Lowered {
        let mut spellings = self.choice_spellings(choice, room);
        let destination = self.document.room(&choice.to);
        let mut codes = self.sought(Subject::Code, |room| {
            room.is_none() || room == destination.map(room_id)
        });
        let mut aliases = self.document.aliases.iter();
        let alias = aliases.find(|(command, _)| command.key() == choice.word().key());
        let label = (choice.attempt.menu.label.as_ref().or(alias.map(|it| &it.1)))
            .or_else(|| self.document.rooms[destination?].label.as_ref());

        let note_code = (self.upkeep(BuiltIn::Code)).map(|code| assign(code, Expr::TypedNumber));
        let notes = Vec::from_iter(note_code);
        let mut lowered = self.attempt(&choice.attempt, Phase::ChoiceTried, [&notes, &notes]);
        lowered.label = self.labelled(label, &choice.word().spaced());
        if lowered.guard.as_ref().is_some_and(reads_code) {
            codes.extend(self.sought(Subject::Code, |room| room == self.context.room));
        }
        let word = spellings[0].clone();
        // An earlier choice with the same word may pass first, and then only the room's name leads here.
        let has_its_word = |other: &&Choice| other.word().key() == choice.word().key();
        let is_shared = room.choices.iter().filter(has_its_word).count() > 1;
        let coded = spellings[..if is_shared { spellings.len() } else { 1 }].to_vec();
        for words in coded {
            spellings.extend(codes.iter().map(|code| format!("{words} {code}")));
        }
        let go = Some(self.basic_verb(Basic::Go));
        lowered.words = Some((go, self.key_of(&word)));
        lowered.sentence = Some(self.sentence(go, spellings, false));
        lowered
    }

    pub fn global_actions(&mut self) -> Vec<Lowered> {
        let actions = self.actions(&self.document.global_actions);
        self.add_sentences(&actions);
        self.override_orders(&sentences(&actions), &[]);
        actions
    }

    pub fn room_actions(&mut self, room: &Room, globals: &[Lowered]) {
        let mut actions = self.actions(&room.actions);
        self.override_orders(&sentences(&actions), &sentences(globals));
        // A room's refusals come before any global rule, so the global actions that could still
        // succeed are copied into the room, ahead of them.
        let refused: Vec<_> = (actions.iter().filter(|it| it.refusal.is_some()))
            .map(Lowered::verb)
            .collect();
        let rivals = globals.iter().filter(|it| refused.contains(&it.verb()));
        for rival in rivals {
            if self.may_copy(rival.success.len(), &rival.span) {
                actions.push(rival.clone());
            }
        }
        self.add_sentences(&actions);
    }

    /// Lowers a list of actions, and adds the rules of their buttons and aliases.
    fn actions(&mut self, actions: &[Action]) -> Vec<Lowered> {
        let lowered: Vec<_> = actions.iter().map(|it| self.action(it, actions)).collect();
        self.add_buttons(&lowered);
        for (action, lowered) in actions.iter().zip(&lowered) {
            if let (Some(_), [first, ..], Some(meant)) =
                (&action.verb, &action.aliases[..], lowered.sentence)
            {
                let spellings = action.aliases.iter().map(|it| typable(it.text()));
                let trigger = Trigger::Sentence(self.sentence(None, spellings.collect(), false));
                self.add(compiler_rule(
                    trigger,
                    lowered.is_offered(),
                    vec![say(meant)],
                    first.whole_span(),
                ));
            }
        }
        lowered
    }

    fn action(&mut self, action: &Action, neighbours: &[Action]) -> Lowered {
        let typed = self.text_of(vec![Piece::TypedName], &action.attempt.span);
        let [tried, accepted] = [BuiltIn::Target, BuiltIn::AcceptedTarget].map(|built_in| {
            Vec::from_iter(
                self.text_upkeep(built_in)
                    .map(|it| Effect::SetText(it, typed)),
            )
        });
        let accepted = [&tried[..], &accepted].concat();
        let mut lowered = self.attempt(&action.attempt, Phase::ActionTried, [&accepted, &tried]);

        let names = action.verb.iter().chain(action.targets.first());
        let mut name = Vec::from_iter(names.map(Scalar::spaced)).join(" ");
        if let Some(alias) = action.aliases.first().filter(|_| name.is_empty()) {
            name = alias.spaced();
        }
        lowered.label = self.labelled(action.attempt.menu.label.as_ref(), &name);

        let verb = action.verb.as_ref().map(|word| self.verb(word));
        let spellings = match verb {
            Some(_) => self.target_spellings(action, neighbours),
            None => action.aliases.iter().map(|it| typable(it.text())).collect(),
        };
        if let Some(first) = spellings.first() {
            lowered.words = Some((verb, self.key_of(first)));
            lowered.sentence = Some(self.sentence(verb, spellings, action.takes_any()));
        }
        lowered
    }

    /// Lowers what choices and actions share. `notes` are the effects that store what was typed, on
    /// success and on refusal.
    fn attempt(&mut self, attempt: &Attempt, tried: Phase, notes: [&[Effect]; 2]) -> Lowered {
        // A `command` effect replaces the words that the player typed, so they cannot be read after
        // it.
        let has_commands = (attempt.success.steps.iter()).any(|it| matches!(it, Step::Command(_)));
        let accepted = match tried {
            Phase::ActionTried if !has_commands => Phase::ActionAccepted,
            _ => Phase::Any,
        };
        let context = Context {
            owner: format!("{} {}", self.context.owner, attempt.span.text()),
            phase: accepted,
            ..self.context.clone()
        };
        let success = self.within(context, |this| this.deed(&attempt.success));
        let refusal = self.in_phase(tried, |this| this.prose(&attempt.refusal));
        let guard = self.in_phase(tried, |this| this.condition(&attempt.guard));
        let refused_at = attempt.refusal.first().filter(|_| guard.is_some());
        Lowered {
            sentence: None,
            words: None,
            label: None,
            visible: self.condition(&attempt.menu.visible),
            greyed: self.condition(&attempt.menu.greyed),
            guard,
            success: [notes[0], &success].concat(),
            refusal: refused_at.map(|(_, text)| ([notes[1], &refusal].concat(), text.span())),
            span: attempt.span.clone(),
        }
    }

    fn labelled(&mut self, label: Option<&Scalar>, name: &str) -> Option<(String, TextId)> {
        label.map(|label| (label.text().to_owned(), self.label(label, Some(name))))
    }

    /// Adds the rules for typed attempts. The first whose guard passes runs. If none does, the last
    /// refusal is printed.
    fn add_sentences(&mut self, attempts: &[Lowered]) {
        let typed = || {
            attempts
                .iter()
                .filter_map(|it| Some((Trigger::Sentence(it.sentence?), it)))
        };
        for (trigger, attempt) in typed() {
            let condition = all([attempt.is_offered(), attempt.guard.clone()]);
            self.add(Rule::new(
                trigger,
                condition,
                attempt.success.clone(),
                &attempt.span,
            ));
        }
        for (trigger, attempt) in typed().rev() {
            if let Some((effects, span)) = &attempt.refusal {
                self.add(Rule::new(
                    trigger,
                    attempt.is_offered(),
                    effects.clone(),
                    span,
                ));
            }
        }
    }

    fn add_buttons(&mut self, attempts: &[Lowered]) {
        let labelled = attempts.iter().enumerate();
        let labelled = labelled.filter_map(|(rank, it)| Some((rank, it, it.label.as_ref()?)));
        // Too many buttons are an error anyway, and the search below is quadratic.
        for (rank, attempt, (written, label)) in labelled.take(4 * crate::game::MAX_BUTTONS) {
            let has_its_words =
                |other: &&Lowered| other.words.is_some() && other.words == attempt.words;
            let has_its_label =
                |other: &&Lowered| other.label.as_ref().is_some_and(|it| it.0 == *written);
            let twins = attempts[..rank]
                .iter()
                .filter(has_its_words)
                .filter(has_its_label);
            let hidden_twins: Option<Vec<_>> =
                twins.map(|it| it.visible.clone().map(not)).collect();
            let Some(hidden_twins) = hidden_twins else {
                continue;
            };
            let visible = all(hidden_twins
                .into_iter()
                .map(Some)
                .chain([attempt.visible.clone()]));
            let trigger = self.button(*label, visible, attempt.greyed.clone());
            let mut rivals = attempts.iter().filter(has_its_words);
            let is_alone = rivals.all(|other| other.label.is_none() || has_its_label(&other));
            let pressed = match attempt.sentence.filter(|_| is_alone) {
                Some(sentence) => compiler_rule(trigger, None, vec![say(sentence)], &attempt.span),
                // It has no sentence, or its words would reach another button's choice or action
                // first, so the button runs the effects itself.
                None => {
                    let refusal = attempt.refusal.clone().map(|(effects, _)| effects);
                    let refusal = refusal
                        .unwrap_or_else(|| vec![self.print(&self.message("REFUS"), &attempt.span)]);
                    let success = (attempt.guard.clone(), attempt.success.clone());
                    Rule::new(
                        trigger,
                        None,
                        first_of(vec![success, (None, refusal)]),
                        &attempt.span,
                    )
                }
            };
            self.add(pressed);
        }
    }

    pub fn button(
        &mut self,
        label: TextId,
        visible: Option<Expr>,
        greyed: Option<Expr>,
    ) -> Trigger {
        let id = ButtonId(self.game.buttons.len() as u16);
        self.game.buttons.push(Button {
            label,
            visible,
            greyed,
        });
        Trigger::Button(id)
    }
}

fn sentences(attempts: &[Lowered]) -> Vec<SentenceId> {
    attempts.iter().filter_map(|it| it.sentence).collect()
}

pub fn say(sentence: SentenceId) -> Effect {
    Effect::Perform(Command::Say(sentence, 0))
}

fn reads_code(condition: &Expr) -> bool {
    match condition {
        Expr::TypedNumber => true,
        Expr::Not(inner) => reads_code(inner),
        Expr::Binary(_, left, right) => reads_code(left) || reads_code(right),
        _ => false,
    }
}
