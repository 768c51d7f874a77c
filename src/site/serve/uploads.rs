//! Receives the play of testers.

use super::downloads::not_found;
use super::{Server, retry_after};
use crate::site::Visit;
use crate::site::address::Address;
use crate::site::render::Attachment;
use crate::site::reports::{self, Refusal, Upload};
use crate::site::rights::Reader;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use std::time::Duration;
use tower_sessions::Session;

/// This is over ten thousand commands.
pub const MAX_BYTES: usize = 512 << 10;
/// A tester may send this many uploads at once, and then one at each interval.
pub const BURST: u32 = 30;
pub const INTERVAL: Duration = Duration::from_secs(1);

pub async fn receive(
    State(server): State<Arc<Server>>,
    session: Session,
    uri: Uri,
    body: Bytes,
) -> Result<Response, StatusCode> {
    let address = Address::from_request(uri.path());
    server
        .visit(&session, move |server, visit| {
            keep(server, visit, &address, &body).unwrap_or_else(|| not_found(visit))
        })
        .await
}

/// Gives no answer unless the address is the inbox of a game that this user may test.
fn keep(server: &Server, visit: &Visit, address: &Address, body: &[u8]) -> Option<Response> {
    let (Reader::User(tester), Attachment::Inbox(script)) =
        (&visit.reader, visit.attachment(address)?)
    else {
        return None;
    };
    let folder = visit.folder(&address.folder().folder())?;
    if let Err(wait) = server.uploads.take(tester) {
        return Some((StatusCode::TOO_MANY_REQUESTS, retry_after(wait)).into_response());
    }
    let Ok(mut upload) = serde_json::from_slice::<Upload>(body) else {
        return Some(StatusCode::UNPROCESSABLE_ENTITY.into_response());
    };
    let label = visit
        .game(&script)
        .and_then(|game| game.value.as_ref().ok()?.room_label(&upload.room));
    upload.room = label.unwrap_or(upload.room);
    let status = match reports::store(&folder.path, &script, tester, &upload) {
        Ok(()) => StatusCode::NO_CONTENT,
        Err(Refusal::NotAReplay) => StatusCode::UNPROCESSABLE_ENTITY,
        Err(Refusal::TooManySittings) => StatusCode::FORBIDDEN,
        Err(Refusal::Failed(fault)) => {
            visit.report([fault]);
            StatusCode::INTERNAL_SERVER_ERROR
        }
    };
    Some(status.into_response())
}
