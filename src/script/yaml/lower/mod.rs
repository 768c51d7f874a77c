//! Lowers (compiles) a scenario's document to the game model.
//!
//! Each event, choice, action and tick becomes a rule with its own span. The rules that only
//! connect those to the engine have `Origin::Compiler`, and tools skip them.

mod answers;
mod attempts;
mod commands;
mod conditions;
mod effects;
mod events;
mod grammar;
mod guesses;
mod lines;
mod markup;
mod moves;
mod names;
mod objects;
mod overrides;
mod presentation;
mod rooms;
mod standard;
mod status;
mod texts;
mod things;
mod timers;
mod values;
mod verbs;

use super::syntax::{Document, Room};
use super::tree::{MAX_REPEATED, too_repeated};
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::files::Files;
use crate::game::{
    Effect, Expr, Game, Operator, Origin, RoomDescription, RoomId, Rule, Settings, Trigger,
    Variable, VariableId,
};
use crate::script::report::Report;
use names::{BuiltIn, Names};
use std::collections::{BTreeMap, BTreeSet};

/// How many times in a row rules may move the player before a prompt.
pub const MAX_REDIRECTIONS: u8 = 25;

/// Roughly how many bytes an effect counts for against [`MAX_REPEATED`].
const EFFECT_WEIGHT: usize = 32;

/// The state of one lowering pass. Its methods report their own errors, and return a harmless
/// placeholder after one.
pub struct Lowering<'a> {
    document: &'a Document,
    files: &'a dyn Files,
    report: &'a mut Report,
    game: Game,

    names: Names,
    things: things::Things<'a>,
    verbs: verbs::Verbs,
    panels: status::Panels,
    /// The rules of the `edit` commands, as indices into `game.everywhere`.
    edits: Vec<usize>,
    context: Context,
    /// The findings of the previous pass. `found` collects those of this pass.
    known: &'a Findings,
    found: Findings,
    /// The total weight of the copies made so far of things that are written once.
    copied: usize,
    /// By its offset in the file, each step with the first effect of each lowering of it.
    written: std::collections::BTreeMap<usize, Vec<(Span, Effect)>>,
}

/// Where the thing that is being lowered will run.
#[derive(Clone, Default)]
struct Context {
    /// The room, or `None` for what applies in every room.
    room: Option<RoomId>,
    /// The name of what is being lowered, which goes into the names of its hidden variables.
    owner: String,
    /// In an event that has a `max`, the test that its uses have run out.
    is_exhausted: Option<Expr>,
    phase: Phase,
}

/// The point of a turn at which the code being lowered runs. In any phase but `Any`, the player's
/// words can still be read directly, so no variable is needed to keep them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Any,
    ChoiceTried,
    ActionTried,
    ActionAccepted,
}

/// What is only known once every condition and text has been read. If the first pass finds any of
/// it, the scenario is lowered a second time.
#[derive(Default, PartialEq)]
struct Findings {
    /// The built-in variables that are read, each with the room that reads it. The others are never
    /// stored, since each variable multiplies the states that `solve` visits.
    read: BTreeSet<(BuiltIn, Option<RoomId>)>,
    sought: guesses::Sought,
    /// For each variable used as a destination, by its key, the room numbers that it can hold.
    room_numbers: BTreeMap<String, BTreeSet<i16>>,
}

pub fn game(document: &Document, files: &dyn Files, report: &mut Report) -> Game {
    let mut pass = |known: &Findings| Lowering::new(document, files, report, known).run();
    let (game, found) = pass(&Findings::default());
    match found == Findings::default() {
        true => game,
        false => pass(&found).0,
    }
}

impl<'a> Lowering<'a> {
    fn new(
        document: &'a Document,
        files: &'a dyn Files,
        report: &'a mut Report,
        known: &'a Findings,
    ) -> Self {
        Self {
            document,
            files,
            report,
            game: Game {
                language: document.language,
                starts: vec![room_id(0)],
                pack_sides: true,
                settings: Settings {
                    max_chained_moves: MAX_REDIRECTIONS,
                    reports_endless_moves: true,
                    room_description: RoomDescription::ByRules,
                    reserves_picture_area: false,
                    skips_go: false,
                    ..Settings::default()
                },
                ..Game::default()
            },

            names: Names::default(),
            things: things::Things::default(),
            verbs: verbs::Verbs::default(),
            panels: status::Panels::default(),
            edits: Vec::new(),
            context: Context::default(),
            known,
            found: Findings::default(),
            copied: 0,
            written: Default::default(),
        }
    }

    fn run(mut self) -> (Game, Findings) {
        self.declare_rooms();
        self.declare_variables();
        self.declare_global_events();
        self.declare_things();
        self.declare_verbs();
        self.presentation();

        self.global_timers();
        self.global_events();
        let global_actions = self.global_actions();
        self.things_everywhere();
        self.standard_commands();
        for (id, room) in self.rooms() {
            let context = Context {
                room: Some(id),
                owner: room.id.key(),
                ..Context::default()
            };
            self.within(context, |this| this.room(room, &global_actions));
        }
        self.run_events_after_edits();
        self.find_room_numbers();
        self.place_panels();
        self.finish_verbs();
        self.count_buttons();
        self.find_lines();
        self.game.has_untried_words = self.has_untried_words();

        (self.game, self.found)
    }

    fn rooms(&self) -> impl Iterator<Item = (RoomId, &'a Room)> + use<'a> {
        (0..).map(room_id).zip(&self.document.rooms)
    }

    fn current_room(&self) -> Option<&'a Room> {
        let index = self.context.room?.0 - room_id(0).0;
        Some(&self.document.rooms[usize::from(index)])
    }

    fn within<T>(&mut self, context: Context, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let lowered = lower(self);
        self.context = outer;
        lowered
    }

    fn in_phase<T>(&mut self, phase: Phase, lower: impl FnOnce(&mut Self) -> T) -> T {
        let mut context = self.context.clone();
        context.phase = phase;
        self.within(context, lower)
    }

    fn rules_of(&mut self, room: Option<RoomId>) -> &mut Vec<Rule> {
        match room.and_then(|id| self.game.rooms.get_mut(&id)) {
            Some(room) => &mut room.rules,
            None => &mut self.game.everywhere,
        }
    }

    /// Adds a rule to the room being lowered, or else to the global rules.
    fn add(&mut self, rule: Rule) {
        self.rules_of(self.context.room).push(rule);
    }

    /// Picks the English or the French value, according to the game's language.
    fn in_language<T>(&self, [english, french]: [T; 2]) -> T {
        match self.game.language {
            crate::game::Language::English => english,
            crate::game::Language::French => french,
        }
    }

    /// Counts copied effects against [`MAX_REPEATED`], and returns whether they fit. It reports an
    /// error the first time that they do not.
    fn may_copy(&mut self, effects: usize, span: &Span) -> bool {
        let had_room = self.copied <= MAX_REPEATED;
        self.copied += effects * EFFECT_WEIGHT;
        if had_room && self.copied > MAX_REPEATED {
            let culprits = tr!(
                "texts and effects like this one",
                "les textes et les effets comme celui-ci"
            );
            self.report.push(too_repeated(&culprits, span));
        }
        self.copied <= MAX_REPEATED
    }

    /// Whether a game that has `count` things of a kind may have one more. If not, it reports an
    /// error, once for each kind.
    fn fits(&mut self, count: usize, most: usize, kind: impl Fn() -> Message, span: &Span) -> bool {
        if count >= most && self.names.said_once.insert(kind().english().to_owned()) {
            let kind = kind();
            let message = tr!(
                "this is one too many: a game has at most {most} {kind}",
                "c'est un de trop : un jeu a au plus {most} {kind}"; kind
            );
            self.report
                .push(Diagnostic::error("too-many", message).at(span));
        }
        count < most
    }
}

fn room_id(index: usize) -> RoomId {
    RoomId(index as u8 + 1)
}

/// A rule that the compiler generates. Its span is empty, at the start of `near`.
fn compiler_rule(
    trigger: Trigger,
    condition: Option<Expr>,
    effects: Vec<Effect>,
    near: &Span,
) -> Rule {
    Rule {
        origin: Origin::Compiler,
        ..Rule::new(trigger, condition, effects, &near.slice(0..0))
    }
}

fn get(variable: VariableId) -> Expr {
    Expr::Variable(Variable::Named(variable))
}

fn assign(variable: VariableId, value: Expr) -> Effect {
    Effect::Assign(Variable::Named(variable), value)
}

fn set(variable: VariableId, value: i16) -> Effect {
    assign(variable, Expr::Number(value))
}

fn compare(variable: VariableId, operator: Operator, value: i16) -> Expr {
    Expr::binary(operator, get(variable), Expr::Number(value))
}

fn not(condition: Expr) -> Expr {
    Expr::Not(Box::new(condition))
}

/// The conjunction of some conditions, where `None` is a condition that always holds.
fn all(conditions: impl IntoIterator<Item = Option<Expr>>) -> Option<Expr> {
    joined(Operator::And, conditions.into_iter().flatten().collect())
}

fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(Operator::Or, conditions.into_iter().collect()).unwrap_or(Expr::Number(0))
}

/// Joins terms in a balanced tree, so that a long list needs little of the engine's stack.
fn joined(operator: Operator, mut terms: Vec<Expr>) -> Option<Expr> {
    if terms.len() < 2 {
        return terms.pop();
    }
    let right = joined(operator, terms.split_off(terms.len().div_ceil(2)))?;
    Some(Expr::binary(operator, joined(operator, terms)?, right))
}

fn when(condition: Expr, effects: Vec<Effect>) -> Effect {
    Effect::If(condition, effects, Vec::new())
}

/// Nested `If` effects that run the first branch whose condition holds.
fn first_of(branches: Vec<(Option<Expr>, Vec<Effect>)>) -> Vec<Effect> {
    let branches = branches.into_iter().rev();
    branches.fold(Vec::new(), |otherwise, (condition, then)| match condition {
        Some(_) if then.is_empty() && otherwise.is_empty() => then,
        Some(condition) => vec![Effect::If(condition, then, otherwise)],
        None => then,
    })
}
