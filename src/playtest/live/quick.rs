//! Quick save states: SNA snapshots. A game's has a chunk with its state and legend, and is loaded
//! from that alone, so that it outlives edits to the script and to the engine.

use super::{Legend, carry};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files};
use crate::media::sna::{Chunk, Snapshot};
use crate::playtest::Session;
use serde::{Deserialize, Serialize};
use std::path::Path;

const CHUNK: [u8; 4] = *b"DGAM";
/// The chunk's first byte. JSON follows.
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
struct NamedState {
    legend: Legend,
    state: Vec<u8>,
}

pub fn save_quick(session: &Session, path: &Path) -> Result<(), Diagnostic> {
    let mut snapshot = session.machine().snapshot();
    if let Some(compiled) = session.compiled() {
        let named = NamedState {
            legend: Legend::of(compiled),
            state: compiled.build.layout.encode(&session.settled()?.state()),
        };
        let mut data = vec![VERSION];
        serde_json::to_writer(&mut data, &named).expect("its keys are numbers and names");
        snapshot.chunks.push(Chunk { name: CHUNK, data });
    }
    files::write(path, &snapshot.to_bytes())
}

/// The session that goes on from the file with the discs of `session`, and what could not be carried.
pub fn load_quick(
    session: &Session,
    path: &Path,
    files: &dyn Files,
) -> Result<(Session, Vec<String>), Diagnostic> {
    let refusal = |cause: &dyn std::fmt::Display| Diagnostic::in_file(path, cause);
    let snapshot = Snapshot::parse(&files.bytes(path)?).map_err(|cause| refusal(&cause))?;
    let Some(compiled) = session.compiled() else {
        let model = snapshot.model();
        if model != session.machine().config().model {
            return Err(refusal(&format!("this state needs --model {model}")));
        }
        let mut restored = session.clone();
        (restored.machine.restore(&snapshot)).map_err(|cause| refusal(&cause))?;
        restored.types_from = 0;
        restored.let_go();
        return Ok((restored, Vec::new()));
    };
    let chunk = snapshot.chunks.iter().find(|chunk| chunk.name == CHUNK);
    let NamedState { legend, state } = match chunk.map(|chunk| &chunk.data[..]) {
        Some([VERSION, json @ ..]) => serde_json::from_slice(json)
            .map_err(|cause| refusal(&format!("the game's state is damaged: {cause}")))?,
        Some(_) => return Err(refusal(&"a later release of dedale wrote this")),
        None => return Err(refusal(&"this snapshot holds no game's state")),
    };
    let played = legend.read(&state);
    let played = played.ok_or_else(|| refusal(&"the game's state does not fit its legend"))?;
    let carried = carry(&legend, &played, compiled);
    let mut resumed = session.successor(session.subject().clone())?;
    resumed.resume(&carried)?;
    Ok((resumed, carried.lost))
}
