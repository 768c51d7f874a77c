//! What a waiting game offers, read from the engine's memory.

use crate::compile::codes::{BUTTON_BYTES, BUTTON_RULE, BUTTON_WORKS};
use crate::compile::protocol::{self, TEXT_COLUMNS, Wait};
use crate::game::Outcome;
use crate::session::{CarryTarget, Session};
use serde::Serialize;

/// In an entry of the engine's table of buttons, the label's address follows the rule's.
const BUTTON_LABEL: usize = BUTTON_RULE + 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Prompt {
    /// `command`, `page` or `screen` for one to turn, or `menu` for the joystick's menus and pointer.
    pub wants: &'static str,
    /// The status line, which is empty if the game has none.
    pub status: String,
    pub buttons: Vec<Button>,
    /// The player's room. It is only known at the command line of a published script.
    pub room: Option<u8>,
    /// The bytes of the game's state, which are known when its room is.
    pub state: Option<Vec<u8>>,
    /// `playing`, `won` or `lost`.
    pub outcome: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    pub label: String,
    #[serde(rename = "greyed")]
    pub is_greyed: bool,
    /// The address of its rule.
    #[serde(skip)]
    pub(super) rule: u16,
}

impl Prompt {
    pub(super) fn read(session: &Session, target: Option<&CarryTarget>) -> Self {
        let wants = match session.wait() {
            Wait::Command => "command",
            Wait::Menu | Wait::Pointer => "menu",
            Wait::Screen => "screen",
            _ => "page",
        };
        let target = target.filter(|_| session.wait() == Wait::Command);
        let state = target.map(|it| it.layout.read(session.machine().ram()));
        let status = session.peek_at::<TEXT_COLUMNS>(protocol::STATUS);
        let status = status.filter(|_| session.game_has_begun());
        Self {
            wants,
            status: status.map_or_else(String::new, |it| session.decode(&it).trim().into()),
            buttons: target.and_then(|_| buttons(session)).unwrap_or_default(),
            room: state.as_ref().map(|it| it.room.0),
            state: target
                .zip(state.as_ref())
                .map(|(it, state)| it.layout.encode(state)),
            outcome: match state.and_then(|it| it.outcome) {
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                None => "playing",
            },
        }
    }
}

fn buttons(session: &Session) -> Option<Vec<Button>> {
    let [count] = session.peek_at(protocol::BUTTON_COUNT)?;
    let table = usize::from(session.address_of(protocol::BUTTON_TABLE)?);
    let entries = session.machine().ram()[table..].chunks_exact(BUTTON_BYTES);
    let button = |entry: &[u8]| {
        let word = |at: usize| u16::from_le_bytes([entry[at], entry[at + 1]]);
        let label = session.printed_by(protocol::PRINT_TEXT, 0, word(BUTTON_LABEL))?;
        Some(Button {
            label: label.replace('\n', " ").trim().into(),
            is_greyed: entry[BUTTON_WORKS] == 0,
            rule: word(BUTTON_RULE),
        })
    };
    entries.take(count.into()).map(button).collect()
}
