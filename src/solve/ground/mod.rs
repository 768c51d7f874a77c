//! Grounding: turns the rules of a world, whose patterns match many commands, into rules that each
//! answer exactly one.
//!
//! For each room and each command worth trying there, the rules that match are copied in the order
//! of the turn, with the objects filled in and constants folded. The slicer can then keep "take the
//! key" and cut "take the feather", though one rule answers both. A command is left out if it does
//! nothing, or just what a command with fewer objects does.

mod fold;

use super::mentions::Mentions;
use crate::game::{
    Action, Command, Effect, Expr, Game, Location, ObjectId, Pattern, Phase, Quality, RoomId, Rule,
    Target, TopicId, Trigger, Verb, VerbPhrase,
};
use fold::Folder;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// The rules that answer one command.
struct Program {
    command: Command,
    rules: Vec<Rule>,
    /// Whether the rules still refer to what was typed, so that no other command can stand for this.
    is_bound: bool,
    /// Whether a rule of the author's, or one of the library's, looked at the second object.
    reads_second: [bool; 2],
}

/// The game with its rules grounded. It plays as the game does, for each command that has a ground
/// rule, for the directions, and for [`idle_command`].
pub fn ground(game: &Game) -> Cow<'_, Game> {
    if game.world.is_none() {
        return Cow::Borrowed(game);
    }
    let (mut ground, mentions) = (game.clone(), Mentions::new(game));
    ground.everywhere.retain(|rule| !is_of_an_action(rule));
    for (&id, room) in &mut ground.rooms {
        let rules = Vec::from_iter(game.rules_in(id).filter(|rule| is_of_an_action(rule)));
        let objects = game.objects.keys().copied();
        let grounder = Grounder {
            game,
            objects: Vec::from_iter(
                objects.filter(|&it| mentions.things(Some(it), id).next().is_some()),
            ),
            rules: &rules,
        };
        room.rules.retain(|rule| !is_of_an_action(rule));
        room.rules
            .extend(grounder.programs().into_iter().flat_map(|it| it.rules));
        // A rule that answers nothing here must still be reported as one that never fires.
        let copied = BTreeSet::from_iter(room.rules.iter().filter_map(Rule::written));
        let unused = rules
            .iter()
            .filter(|it| it.written().is_some_and(|id| !copied.contains(&id)));
        room.rules.extend(unused.map(|&rule| Rule {
            trigger: Trigger::Entry,
            condition: Some(Expr::Number(0)),
            effects: Vec::new(),
            ..rule.clone()
        }));
    }
    Cow::Owned(ground)
}

/// A command that only lets a turn pass in a room of a ground game: waiting or, if a rule answers
/// that, a verb without its object.
pub fn idle_command(game: &Game, room: RoomId) -> Command {
    let verbs = Verb::STANDARD
        .into_iter()
        .map(|it| it.0)
        .filter(|it| it.needs_object());
    let mut commands = [Command::Wait]
        .into_iter()
        .chain(verbs.map(|it| Command::Do(VerbPhrase::alone(it))));
    let is_idle = |&command: &Command| {
        game.rules_in(room)
            .all(|it| command_of(it.trigger) != Some(command))
    };
    commands.find(is_idle).unwrap_or(Command::Wait)
}

/// The one command that a rule of a ground game answers.
pub fn command_of(trigger: Trigger) -> Option<Command> {
    let [first, second] = trigger
        .objects()
        .map(|it| it.filter(|&id| id != ObjectId(0)));
    let topic = |id: Option<TopicId>| id.filter(|&id| id != TopicId(0));
    let command = match trigger {
        Trigger::Command(phrase) => Command::Do(phrase),
        _ => match trigger.pattern()?.action {
            Action::Verb(verb) => Command::Do(VerbPhrase {
                verb,
                first,
                second,
            }),
            Action::Go(way) => Command::Go(way?),
            Action::Look => Command::Look,
            Action::Inventory => Command::Inventory,
            Action::Wait => Command::Wait,
            Action::Ask(id) => Command::Ask(first?, topic(id)),
            Action::Answer(id) => Command::Answer(topic(id)),
            Action::Any => return None,
        },
    };
    Some(command.way().map_or(command, Command::Go))
}

/// The pattern that matches nothing but this command.
fn exactly(command: Command) -> Pattern {
    let action = match command {
        Command::Do(phrase) => Action::Verb(phrase.verb),
        Command::Go(way) => Action::Go(Some(way)),
        Command::Look => Action::Look,
        Command::Inventory => Action::Inventory,
        Command::Ask(_, topic) => Action::Ask(Some(topic.unwrap_or_default())),
        Command::Answer(topic) => Action::Answer(Some(topic.unwrap_or_default())),
        _ => Action::Wait,
    };
    let [first, second] = command.objects().map(|it| Some(it.unwrap_or_default()));
    Pattern {
        action,
        first,
        second,
    }
}

/// A `#COMMANDE` whose verb lacks its object is no action: it answers by itself, and stays as it is.
fn is_of_an_action(rule: &Rule) -> bool {
    match rule.trigger {
        Trigger::Command(phrase) => phrase.first.is_some() || !phrase.verb.needs_object(),
        trigger => trigger.pattern().is_some(),
    }
}

/// The grounding of one room.
struct Grounder<'a> {
    game: &'a Game,
    /// The objects that may be at hand there.
    objects: Vec<ObjectId>,
    rules: &'a [&'a Rule],
}

impl Grounder<'_> {
    fn programs(&self) -> Vec<Program> {
        let own = self
            .game
            .verb_words
            .keys()
            .copied()
            .filter(|it| it.keyword().is_none());
        let verbs = Vec::from_iter(
            Verb::STANDARD
                .into_iter()
                .chain(Verb::ADDED)
                .map(|it| it.0)
                .chain(own),
        );
        let of_verbs = Vec::from_iter(verbs.into_iter().map(|verb| (verb, self.rules_of(verb))));
        let mut programs = Vec::new();
        let ways = self.game.directions().iter().map(|&way| Command::Go(way));
        let bare = [Command::Wait, Command::Look, Command::Inventory]
            .into_iter()
            .chain(ways);
        for command in bare.chain(self.topics()) {
            keep(&mut programs, self.program(command, self.rules));
        }
        for first in [None]
            .into_iter()
            .chain(self.objects.iter().copied().map(Some))
        {
            for (verb, rules) in of_verbs
                .iter()
                .filter(|it| first.is_some() || !it.0.needs_object())
            {
                let command = |second| {
                    Command::Do(VerbPhrase {
                        verb: *verb,
                        first,
                        second,
                    })
                };
                let alone = self.program(command(None), rules);
                let seconds = self.seconds(&alone, rules);
                if alone.command.way().is_none() {
                    keep(&mut programs, alone);
                }
                for second in seconds {
                    keep(&mut programs, self.program(command(Some(second)), rules));
                }
            }
        }
        programs
    }

    /// The rules that may answer a verb, whatever its objects.
    fn rules_of(&self, verb: Verb) -> Vec<&Rule> {
        let may_answer = |rule: &&Rule| match rule.trigger {
            Trigger::Command(it) => it.verb == verb || Some(it.verb) == verb.older(),
            Trigger::On(_, it) => [Action::Any, Action::Verb(verb)].contains(&it.action),
            _ => false,
        };
        self.rules.iter().copied().filter(may_answer).collect()
    }

    /// Each question and answer that a rule waits for, and words that none does.
    fn topics(&self) -> indexmap::IndexSet<Command> {
        let patterns = self.rules.iter().filter_map(|rule| rule.trigger.pattern());
        let commands = patterns.filter_map(|it| match (it.action, it.first) {
            (Action::Ask(topic), Some(person)) => {
                Some([None, topic].map(|it| Command::Ask(person, it)))
            }
            (Action::Answer(topic), _) => Some([None, topic].map(Command::Answer)),
            _ => None,
        });
        commands.flatten().collect()
    }

    /// The second objects with which a command may do something that it does not do alone.
    fn seconds(&self, alone: &Program, rules: &[&Rule]) -> Vec<ObjectId> {
        let [first, _] = alone.command.objects();
        let is_for_first = |rule: &&&Rule| match rule.trigger {
            Trigger::Command(phrase) => phrase.first == first,
            trigger => first.is_some() && [None, first].contains(&trigger.objects()[0]),
        };
        let authors = Vec::from_iter(
            rules
                .iter()
                .filter(is_for_first)
                .filter(|it| it.written().is_some()),
        );
        let [author_reads, library_reads] = alone.reads_second;
        // A second object also takes a command out of the reach of a `#COMMANDE` that names none.
        let has_exact_rule = authors.iter().any(|it| it.trigger.pattern().is_none());
        let any_matters = first.is_some()
            && (author_reads || has_exact_rule || library_reads && !authors.is_empty());
        let key = first.and_then(|it| self.game.traits(it)?.key);
        let matters = |&object: &ObjectId| {
            let is_holder = self
                .game
                .traits(object)
                .is_some_and(|it| it.natures.holds_things());
            any_matters
                || first.is_some() && library_reads && (is_holder || key == Some(object))
                || authors
                    .iter()
                    .any(|it| it.trigger.objects()[1] == Some(object))
        };
        self.objects.iter().copied().filter(matters).collect()
    }

    /// All the rules that may stop the action are given the phase `Check`, in the order in which the
    /// turn would try them. The interpreter then has no other to try before the standard action.
    fn program(&self, command: Command, rules: &[&Rule]) -> Program {
        let mut program = Program {
            command,
            rules: Vec::new(),
            is_bound: false,
            reads_second: [false; 2],
        };
        let of = |phase, command| {
            let rules = rules.iter().copied();
            rules.filter(move |it| matches!(it.trigger, Trigger::On(its, pattern) if its == phase && pattern.matches(command)))
        };
        let mut stoppers = Vec::from_iter(
            of(Phase::Check, command)
                .chain(of(Phase::Instead, command))
                .map(|it| (it, command)),
        );
        let mut action = command;
        if let Command::Ask(person, _) = command {
            action = Command::Do(VerbPhrase::with_object(Verb::Talk, person));
            let talks = of(Phase::Instead, action)
                .filter(|it| !it.trigger.pattern().is_some_and(|it| it.matches(command)));
            stoppers.extend(talks.map(|it| (it, action)));
        }
        if let Some(phrase) = action.phrase() {
            for verb in [phrase.verb].into_iter().chain(phrase.verb.older()) {
                let trigger = Trigger::Command(VerbPhrase { verb, ..phrase });
                stoppers.extend(
                    rules
                        .iter()
                        .filter(|it| it.trigger == trigger)
                        .map(|&it| (it, action)),
                );
            }
        }
        if stoppers
            .into_iter()
            .any(|(rule, seen)| self.add(&mut program, Phase::Check, rule, seen))
        {
            return program;
        }
        let start = program.rules.len();
        let is_answered = of(Phase::Standard, command)
            .any(|it| self.add(&mut program, Phase::Standard, it, command));
        let succeeds_by_itself = command.way().is_some()
            || matches!(command, Command::Look | Command::Inventory | Command::Wait)
            || matches!(
                command.phrase(),
                Some(VerbPhrase {
                    verb: Verb::Examine | Verb::Read,
                    second: None,
                    ..
                })
            );
        if succeeds_by_itself && !is_answered || program.rules[start..].iter().any(may_continue) {
            of(Phase::After, command)
                .for_each(|it| _ = self.add(&mut program, Phase::After, it, command));
        }
        program
    }

    /// Adds the ground copy of a rule, which sees the action as `seen`. Returns whether it is sure to
    /// fire, and to leave the later rules of its phase untried.
    fn add(&self, program: &mut Program, phase: Phase, rule: &Rule, seen: Command) -> bool {
        let mut folder = Folder::new(self.game, seen);
        let condition = rule.condition.as_ref().map(|it| folder.expression(it));
        let never_fires = condition == Some(Expr::Number(0));
        let mut effects = Vec::new();
        if !never_fires {
            effects = folder.effects(&Vec::from_iter(carrying(rule.trigger)));
            effects.extend(folder.effects(&rule.effects));
        }
        program.reads_second[usize::from(rule.written().is_none())] |= folder.reads_second;
        if never_fires {
            return false;
        }
        program.is_bound |= folder.is_bound;
        let copy = Rule {
            trigger: Trigger::On(phase, exactly(program.command)),
            condition: condition.filter(|it| !matches!(it, Expr::Number(_))),
            effects,
            ..rule.clone()
        };
        let is_sure = copy.condition.is_none() && copy.once.is_none();
        let is_last = is_sure && (phase == Phase::Standard || !may_continue(&copy));
        program.rules.push(copy);
        is_last
    }
}

/// What a `#COMMANDE` does to its thing before its own effects.
fn carrying(trigger: Trigger) -> Option<Effect> {
    let location = match trigger {
        Trigger::Command(VerbPhrase {
            verb: Verb::Take, ..
        }) => Location::Carried,
        Trigger::Command(VerbPhrase {
            verb: Verb::Drop, ..
        }) => Location::Here,
        _ => return None,
    };
    let is_portable = Expr::Is(Target::Noun, Quality::Portable);
    Some(Effect::If(
        is_portable,
        vec![Effect::Put(Target::Noun, location)],
        Vec::new(),
    ))
}

fn may_continue(rule: &Rule) -> bool {
    rule.footprints()
        .any(|it| it.continues || it.calls.is_some())
}

/// Keeps a program, unless it does nothing, or one that needs no other object does the same.
fn keep(programs: &mut Vec<Program>, mut program: Program) {
    let command = program.command;
    let is_refusal = |rule: &mut Rule| rule.written().is_none() && rule.effects.is_empty();
    while command.way().is_none() && program.rules.pop_if(is_refusal).is_some() {}
    let is_covered_by = |other: &Program| {
        let mut objects = other.command.objects().into_iter().zip(command.objects());
        objects.all(|(its, own)| its.is_none() || its == own)
            && other.command.way().is_none()
            && other.rules.len() == program.rules.len()
            && (other.rules.iter().zip(&program.rules)).all(|(its, own)| {
                (its.id, &its.condition, &its.effects) == (own.id, &own.condition, &own.effects)
            })
    };
    // "Take all" runs the rules of each "take". An `After` rule depends on the verb's own success.
    let is_needed = program.is_bound
        || command.way().is_some()
        || matches!(
            command.phrase(),
            Some(VerbPhrase {
                verb: Verb::Take,
                second: None,
                ..
            })
        )
        || (program.rules.iter()).any(|it| matches!(it.trigger, Trigger::On(Phase::After, _)));
    if !program.rules.is_empty() && (is_needed || !programs.iter().any(is_covered_by)) {
        programs.push(program);
    }
}
