//! Quick saves, which are SNA snapshots. A game's has a chunk with its state and that state's names,
//! and is loaded from that alone, so that it outlives edits to the script and to the engine.

use super::{Carried, StateNames, carry};
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::media::sna::{Chunk, GAME_CHUNK, Snapshot};
use crate::session::{Compiled, Input, Session};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::path::Path;
use std::sync::Arc;

/// The game chunk's first byte. JSON follows.
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub struct NamedState<L = Arc<StateNames>> {
    #[serde(rename = "legend")]
    pub(in crate::session) names: L,
    pub(in crate::session) state: Vec<u8>,
}

impl<L: Borrow<StateNames>> NamedState<L> {
    /// Carries the state to a build. None if the state does not fit its names.
    pub(in crate::session) fn carried_to(&self, compiled: &Compiled) -> Option<Carried> {
        let names = self.names.borrow();
        Some(carry(names, &names.read(&self.state)?, compiled))
    }
}

impl Session {
    /// The bytes of a quick save. A game's holds the state at the end of the turn in progress.
    pub fn quick_save(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut named = None;
        if let Some(compiled) = self.compiled() {
            named = Some(NamedState {
                names: StateNames::of(compiled).into(),
                state: compiled.build.layout.encode(&self.settled()?.state()),
            });
        }
        Ok(quick_bytes(self, named.as_ref()))
    }

    /// The session that goes on from a quick save with this one's discs, and a phrase for each thing
    /// that could not be carried over. `path` only names the quick save in messages.
    pub fn quick_loaded(
        &self,
        path: &Path,
        bytes: &[u8],
    ) -> Result<(Self, Vec<String>), Diagnostic> {
        match read_quick(self, path, bytes)? {
            Quick::Machine(restored) => Ok((*restored, Vec::new())),
            Quick::Game(carried) => Ok((self.loaded(&carried)?, carried.lost)),
        }
    }
}

/// A snapshot of the machine, with a chunk for the game's state if there is one.
pub fn quick_bytes(session: &Session, named: Option<&NamedState>) -> Vec<u8> {
    let mut snapshot = session.machine().snapshot();
    if let Some(NamedState { names, state }) = named {
        let (names, state) = (&**names, state.clone());
        let named = &NamedState { names, state };
        let mut data = vec![VERSION];
        serde_json::to_writer(&mut data, named).expect("its keys are numbers and names");
        snapshot.chunks.push(Chunk {
            name: GAME_CHUNK,
            data,
        });
    }
    snapshot.to_bytes()
}

pub enum Quick {
    /// For anything but a game, the session with the snapshot's machine.
    Machine(Box<Session>),
    Game(Carried),
}

pub fn read_quick(session: &Session, path: &Path, bytes: &[u8]) -> Result<Quick, Diagnostic> {
    let refusal = |cause: Message| Diagnostic::in_file("invalid-quick-save", path, cause);
    let snapshot = Snapshot::parse(bytes).map_err(|cause| refusal(cause.0))?;
    let Some(compiled) = session.compiled() else {
        let model = snapshot.model();
        if model != session.machine().config().model {
            return Err(refusal(tr!("this state needs --model {model}")));
        }
        let mut restored = session.clone();
        let restore = |it: &mut Session| it.machine.restore(&snapshot);
        (restored.log_as(Input::Restore(bytes.into()), restore))
            .map_err(|cause| refusal(cause.0))?;
        restored.types_from = 0;
        restored.release_controls();
        (restored.check_firmware()).map_err(|fault| refusal(fault.message))?;
        return Ok(Quick::Machine(restored.into()));
    };
    let chunk = snapshot
        .chunks
        .iter()
        .find(|chunk| chunk.name == GAME_CHUNK);
    let named: NamedState<StateNames> = match chunk.map(|chunk| &chunk.data[..]) {
        Some([VERSION, json @ ..]) => serde_json::from_slice(json)
            .map_err(|cause| refusal(tr!("the game's state is damaged: {cause}")))?,
        Some(_) => return Err(refusal(tr!("a later release of dedale wrote this"))),
        None => return Err(refusal(tr!("this snapshot holds no game's state"))),
    };
    let carried = named.carried_to(compiled).map(Quick::Game);
    carried.ok_or_else(|| {
        refusal(tr!(
            "the game's state does not fit the names stored with it"
        ))
    })
}
