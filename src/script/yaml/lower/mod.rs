//! From the document to the game model.
//!
//! Each event, choice, action and tick is a rule with its own span. The rules that only join those
//! to the engine are marked as the compiler's, and tools pass over them.

mod answers;
mod attempts;
mod commands;
mod conditions;
mod effects;
mod events;
mod grammar;
mod guesses;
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

/// About what an effect takes, written out.
const EFFECT_WEIGHT: usize = 32;

/// Its methods report their own faults, and give something harmless in place of what is at fault.
pub struct Lowering<'a> {
    document: &'a Document,
    files: &'a dyn Files,
    report: &'a mut Report,
    game: Game,

    names: Names,
    things: things::Things<'a>,
    verbs: verbs::Verbs,
    panels: status::Panels,
    /// The rules of `edit`, as indices into those of every room.
    edits: Vec<usize>,
    context: Context,
    /// What an earlier pass found, and what this one finds.
    known: &'a Findings,
    found: Findings,
    /// The weight of what has been written once and lowered many times.
    copied: usize,
}

/// Where the thing that is being lowered will run.
#[derive(Clone, Default)]
struct Context {
    /// `None` for what applies in every room.
    room: Option<RoomId>,
    /// What its hidden variables are named after.
    owner: String,
    /// In an event that has a `max`, whether that has run out.
    is_exhausted: Option<Expr>,
    moment: Moment,
}

/// Whether the player's words are still at hand, which spares a variable to keep them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Moment {
    #[default]
    Any,
    ChoiceTried,
    ActionTried,
    ActionAccepted,
}

/// What only shows once every condition and text has been read, with the room where it does.
#[derive(Default, PartialEq)]
struct Findings {
    /// The others are not kept up, since each variable multiplies the states that `solve` visits.
    read: BTreeSet<(BuiltIn, Option<RoomId>)>,
    sought: guesses::Sought,
    /// For each variable that leads to a room, by its key, the rooms' numbers that it can hold.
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

    fn at_moment<T>(&mut self, moment: Moment, lower: impl FnOnce(&mut Self) -> T) -> T {
        let mut context = self.context.clone();
        context.moment = moment;
        self.within(context, lower)
    }

    fn rules_of(&mut self, room: Option<RoomId>) -> &mut Vec<Rule> {
        match room.and_then(|id| self.game.rooms.get_mut(&id)) {
            Some(room) => &mut room.rules,
            None => &mut self.game.everywhere,
        }
    }

    /// To the room that is being lowered, or else to every room.
    fn add(&mut self, rule: Rule) {
        self.rules_of(self.context.room).push(rule);
    }

    /// The one of its two forms that is in the game's language.
    fn in_language<T>(&self, [english, french]: [T; 2]) -> T {
        match self.game.language {
            crate::game::Language::English => english,
            crate::game::Language::French => french,
        }
    }

    /// Whether so many more effects may be made from what is written only once.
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

    /// Whether there is room for one more of a kind, when the game has `count` already.
    fn fits(&mut self, count: usize, most: usize, kind: impl Fn() -> Message, span: &Span) -> bool {
        if count >= most && self.names.said_once.insert(kind().english().to_owned()) {
            let kind = kind();
            let message = tr!(
                "this is one too many: a game has at most {most} {kind}",
                "c'est un de trop : un jeu a au plus {most} {kind}"; kind
            );
            self.report.push(Diagnostic::error(message).at(span));
        }
        count < most
    }
}

fn room_id(index: usize) -> RoomId {
    RoomId(index as u8 + 1)
}

/// A rule that the author did not write, beside one that they did.
fn plumbing(trigger: Trigger, condition: Option<Expr>, effects: Vec<Effect>, near: &Span) -> Rule {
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

/// `None` for no condition at all.
fn all(conditions: impl IntoIterator<Item = Option<Expr>>) -> Option<Expr> {
    joined(Operator::And, conditions.into_iter().flatten().collect())
}

fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(Operator::Or, conditions.into_iter().collect()).unwrap_or(Expr::Number(0))
}

/// In halves, which keeps a long list shallow on the engine's stack.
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

/// The effects of the first branch whose condition holds.
fn first_of(branches: Vec<(Option<Expr>, Vec<Effect>)>) -> Vec<Effect> {
    let branches = branches.into_iter().rev();
    branches.fold(Vec::new(), |otherwise, (condition, then)| match condition {
        Some(_) if then.is_empty() && otherwise.is_empty() => then,
        Some(condition) => vec![Effect::If(condition, then, otherwise)],
        None => then,
    })
}
