//! The syntax tree of a scenario, with its tags spliced in. Conditions, values and texts are still
//! strings, since what they mean depends on names that may come later.

use super::scalar::Scalar;
pub use super::steps::{Step, Switch};
use crate::diagnostic::Span;
use crate::game::{Colour, Language, Outcome};
use std::collections::HashMap;

pub struct Document {
    pub title: Option<Scalar>,
    pub author: Option<Scalar>,
    pub cover: Option<Scalar>,
    pub ifid: Option<Scalar>,
    pub language: Language,
    pub variables: Vec<Declaration>,
    pub text_variables: Vec<Declaration>,
    /// The rooms, of which there is at least one.
    pub rooms: Vec<Room>,
    /// Indices into `rooms`, by the key of each room's id and by each room's number. An id wins
    /// over a number.
    pub room_indices: HashMap<String, usize>,
    pub global_events: Vec<GlobalEvent>,
    pub global_events_come_first: bool,
    pub global_actions: Vec<Action>,
    pub global_timers: Vec<GlobalTimer>,
    /// The `global_aliases`: each is a choice's command, with the label of its button.
    pub aliases: Vec<(Scalar, Scalar)>,
    pub options: Vec<Shortcut>,
    /// A verb, and its other words.
    pub synonyms: Vec<(Scalar, Vec<Scalar>)>,
    pub messages: Vec<(Scalar, Scalar)>,
    pub hud: Vec<Panel>,
    pub intro: Screen,
    pub ending: Screen,
    pub colours: Colours,
}

/// A condition, as a list of strings whose terms must all hold.
pub type Condition = Vec<Scalar>;

/// A text, as a list of conditional blocks. The first block whose condition holds is printed.
pub type Prose = Vec<(Condition, Scalar)>;

pub struct Declaration {
    pub name: Scalar,
    pub value: Option<Scalar>,
    pub description: Prose,
}

pub struct Room {
    pub id: Scalar,
    /// The room's `num`, or else one more than the number of the room before.
    pub number: u32,
    pub has_number: bool,
    pub text: Prose,
    pub label: Option<Scalar>,
    pub cues: Cues,
    pub init: Vec<Init>,
    pub choices: Vec<Choice>,
    pub objects: Vec<Object>,
    pub actions: Vec<Action>,
    pub events: Vec<Event>,
    pub span: Span,
}

pub struct Init {
    pub is_text: bool,
    pub variable: Declaration,
}

pub struct Object {
    pub name: Scalar,
    pub place: Place,
    pub description: Prose,
    pub furniture_description: Prose,
    pub pickup_text: Prose,
    pub remove_text: Prose,
    pub furniture_label: Option<Scalar>,
    pub pickup_label: Option<Scalar>,
    pub examine_label: Option<Scalar>,
    pub synonyms: Vec<Scalar>,
    pub article: Option<Scalar>,
    pub span: Span,
}

pub enum Place {
    /// The object lies in this piece of furniture. The three other places take effect when the
    /// player enters the room.
    Furniture(Scalar),
    Invisible,
    Inventory,
    Confiscated,
}

/// The body of an event, a choice, an action or a timer. Its parts happen in the order of the
/// fields.
#[derive(Default)]
pub struct Deed {
    pub steps: Vec<Step>,
    pub cues: Cues,
    pub text: Prose,
    pub exit: Option<Exit>,
}

pub enum Exit {
    /// A room's id or number, `previous`, or a variable that names a room.
    To(Scalar),
    /// The `to` of a choice, whose variable may name the player's own room.
    Chosen(Scalar),
    End(Outcome),
}

/// The panels, picture and audio that go with a text.
#[derive(Default)]
pub struct Cues {
    /// A panel with no text clears its position.
    pub hud: Vec<Panel>,
    pub picture: Option<Picture>,
    pub tune: Option<Scalar>,
    pub sound: Option<Scalar>,
}

pub struct Panel {
    /// An index into [`POSITIONS`].
    pub position: usize,
    pub text: Prose,
    pub span: Span,
}

/// The positions of panels, in English and in French, in their order on the status line.
pub const POSITIONS: [[&str; 2]; 8] = [
    ["top-left", "haut-gauche"],
    ["top", "haut"],
    ["top-right", "haut-droite"],
    ["left", "gauche"],
    ["right", "droite"],
    ["bottom-left", "bas-gauche"],
    ["bottom", "bas"],
    ["bottom-right", "bas-droite"],
];

pub struct Picture {
    pub file: Scalar,
    pub mode: Option<u8>,
    pub dither: bool,
}

/// The keys that describe a button. Even without a label, the conditions can bar the typed command.
pub struct Menu {
    pub label: Option<Scalar>,
    pub visible: Condition,
    pub greyed: Condition,
}

/// What choices and actions share.
pub struct Attempt {
    pub guard: Condition,
    pub success: Deed,
    pub refusal: Prose,
    pub menu: Menu,
    pub span: Span,
}

pub struct Choice {
    pub to: Scalar,
    pub command: Option<Scalar>,
    pub attempt: Attempt,
}

pub struct Action {
    pub verb: Option<Scalar>,
    pub targets: Vec<Scalar>,
    pub aliases: Vec<Scalar>,
    pub attempt: Attempt,
}

pub struct Event {
    pub guard: Condition,
    pub deed: Deed,
    pub menu: Menu,
    pub max: Option<Scalar>,
    /// The event's timer. If it has one, the deed's exit only happens when the timer runs out.
    pub timer: Option<Timer>,
    pub span: Span,
}

pub struct GlobalEvent {
    pub id: Option<Scalar>,
    pub is_on: bool,
    pub event: Event,
}

pub struct Timer {
    pub name: Scalar,
    pub duration: Scalar,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub guard: Condition,
    pub deed: Deed,
    pub span: Span,
}

pub struct GlobalTimer {
    pub timer: Timer,
    pub is_on: bool,
    pub expiry: Deed,
    pub span: Span,
}

/// An entry of `options`: a button that every room offers.
pub struct Shortcut {
    /// A command, a variable or a room.
    pub subject: Scalar,
    pub label: Option<Scalar>,
}

#[derive(Default)]
pub struct Screen {
    pub picture: Option<Picture>,
    pub text: Option<Scalar>,
    pub tune: Option<Scalar>,
}

pub struct Colours {
    pub paper: Option<Colour>,
    pub ink: Option<Colour>,
    pub accent: Option<Colour>,
}

/// The values of `to` that mean the room that the player came from.
pub const PREVIOUS: &[&str] = &["previous", "precedent"];

impl Document {
    /// The index of the room that has this id, or else this number.
    pub fn room(&self, name: &Scalar) -> Option<usize> {
        let by_number = || self.room_indices.get(&name.whole_number()?.to_string());
        self.room_indices
            .get(&name.key())
            .or_else(by_number)
            .copied()
    }

    /// Whether this destination is the room that the player came from.
    pub fn is_previous(&self, name: &Scalar) -> bool {
        name.is(PREVIOUS) && self.room(name).is_none()
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let local = self.rooms.iter().flat_map(|room| &room.events);
        local.chain(self.global_events.iter().map(|global| &global.event))
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let local = self.rooms.iter().flat_map(|room| &room.actions);
        local.chain(&self.global_actions)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let choices = self.rooms.iter().flat_map(|room| &room.choices);
        let attempts = (choices.map(|it| &it.attempt)).chain(self.actions().map(|it| &it.attempt));
        let timers = (self.events().flat_map(|event| &event.timer))
            .chain(self.global_timers.iter().map(|global| &global.timer));
        (attempts.map(|attempt| &attempt.success))
            .chain(self.events().map(|event| &event.deed))
            .chain(timers.flat_map(|it| &it.ticks).map(|tick| &tick.deed))
            .chain(self.global_timers.iter().map(|global| &global.expiry))
            .flat_map(|deed| &deed.steps)
    }
}

impl Choice {
    /// What is typed after "go".
    pub fn word(&self) -> &Scalar {
        self.command.as_ref().unwrap_or(&self.to)
    }
}

impl Action {
    pub fn takes_any(&self) -> bool {
        (self.targets.iter()).any(|target| target.is(&["all", "tout", "tous"]))
    }
}
