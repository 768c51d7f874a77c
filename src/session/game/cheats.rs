//! Going to a room, giving an object and setting a variable.

use crate::diagnostic::Diagnostic;
use crate::game::{Game, ObjectId, Place, State, ThingId, Variable, words};
use crate::session::Session;

/// A change to a game's state. The names of rooms, objects and variables are as the user spelt them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cheat {
    Go(String),
    Give(String),
    Set(String, String),
}

impl Session {
    /// Applies a cheat, which undo takes back as it would a turn. After an error, nothing has changed.
    pub fn cheat(&mut self, cheat: &Cheat) -> Result<(), Diagnostic> {
        let mut session = self.settled()?;
        let mut state = session.state();
        let game = &self.compiled().expect("only a game settles").game;
        match cheat {
            Cheat::Go(room) => (state.room, state.outcome) = (game.room_named(room)?, None),
            Cheat::Give(object) => match game.flag_named(object) {
                Some(flag) => state.variables[flag] = 1,
                None => give(game, &mut state, game.object_named(object)?)?,
            },
            Cheat::Set(name, value) => set(game, &mut state, name, value)?,
        }
        let mut past = session.undo_states();
        past.push(session.state());
        session.keep_pending_line(session.pending_line());
        session.lead_to(&state, matches!(cheat, Cheat::Go(_)))?;
        session.set_undo_states(&past);
        *self = session;
        Ok(())
    }
}

/// Puts an object in the player's hands. If several things are that object, it prefers a portable one,
/// then one that is here.
fn give(game: &Game, state: &mut State, object: ObjectId) -> Result<(), Diagnostic> {
    let best = ThingId::enumerate(&game.things)
        .filter(|&(id, first)| state.things[id].object == object || first.object == object)
        .min_by_key(|&(id, first)| {
            (
                state.things[id].object != object,
                !first.portable,
                !state.is_thing_at_hand(game, id),
            )
        });
    let name = &game.objects[&object].name.text;
    match best {
        Some((id, first)) if first.portable => {
            let thing = &mut state.things[id];
            (thing.object, thing.place) = (object, Place::Carried);
            Ok(())
        }
        Some(_) => Err(Diagnostic::error(
            "object-is-fixed",
            format!("{name} is fixed in its place"),
        )),
        None => Err(
            Diagnostic::error("object-is-nowhere", format!("no room has {name}"))
                .hint("if it replaces another object, give that one"),
        ),
    }
}

fn set(game: &Game, state: &mut State, name: &str, value: &str) -> Result<(), Diagnostic> {
    if let Some(index) = game.text_variable_named(name) {
        state.text_variables[index] = words::kept(value);
        return Ok(());
    }
    let out_of = |range| {
        Diagnostic::error(
            "out-of-range",
            format!("{name} takes {range}, not `{value}`"),
        )
    };
    let variable = game.variable_named(name).ok_or_else(|| {
        Diagnostic::error("unknown-variable", format!("there is no variable `{name}`"))
            .suggest(name, game.names.public_variables().map(|(_, known)| known))
    })?;
    let value = match variable {
        Variable::Named(_) => value.parse().map_err(|_| out_of("-32768 to 32767"))?,
        Variable::Room | Variable::Global => {
            value.parse::<u8>().map_err(|_| out_of("0 to 255"))?.into()
        }
    };
    state.set_variable(variable, value);
    Ok(())
}
