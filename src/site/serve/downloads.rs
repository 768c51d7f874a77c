//! Answers `GET` and `HEAD` for the pages and files of the site.

use super::{Server, page};
use crate::diagnostic::tr;
use crate::site::address::Address;
use crate::site::cache::stamp;
use crate::site::content::Content;
use crate::site::rights::Reader;
use crate::site::visit::{INDEX, html_of};
use crate::site::{Visit, reports};
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use tower_http::services::ServeFile;
use tower_sessions::Session;

enum Answer {
    Ready(Response),
    File(PathBuf),
    Made(Bytes),
}

pub async fn answer(
    State(server): State<Arc<Server>>,
    session: Session,
    request: Request,
) -> Result<Response, StatusCode> {
    let path = request.uri().path();
    let (address, is_folder) = (Address::from_request(path), path.ends_with('/'));
    let content_type = mime_guess::from_path(address.name()).first_or_octet_stream();
    let answer = server.visit(&session, move |_, visit| {
        find(visit, &address, is_folder).unwrap_or_else(|| Answer::Ready(not_found(visit)))
    });
    Ok(match answer.await? {
        Answer::Ready(response) => response,
        Answer::Made(bytes) => (
            [(header::CONTENT_TYPE, content_type.as_ref())],
            part_of(bytes, request.headers()),
        )
            .into_response(),
        Answer::File(path) => {
            let sent = ServeFile::new(path).try_call(request).await;
            sent.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?
                .map(Body::new)
        }
    })
}

fn find(visit: &Visit, address: &Address, is_folder: bool) -> Option<Answer> {
    if let Some(html) = reports::page(visit, address) {
        return Some(Answer::Ready(page(StatusCode::OK, html)));
    }
    let file = if is_folder {
        html_of(&address.join(INDEX))
    } else {
        address.clone()
    };
    Some(match visit.content(&file) {
        Some(Content::Page(source)) => Answer::Ready(rendered(visit, &source)),
        Some(Content::File(path)) => Answer::File(path),
        Some(Content::Made(bytes)) => Answer::Made(bytes),
        // A page's links are relative, so it is shown at its exact address only.
        None => {
            let spellings = [
                (address.join("index.html"), address.join("")),
                (address.with_suffix(".html"), address.with_suffix(".html")),
            ];
            let (_, exact) = spellings
                .iter()
                .find(|(file, _)| matches!(visit.content(file), Some(Content::Page(_))))?;
            Answer::Ready(Redirect::temporary(&exact.link_from_root()).into_response())
        }
    })
}

/// A page, with a tag that changes whenever it or a file that it shows does. Its script watches the tag.
fn rendered(visit: &Visit, source: &Address) -> Response {
    let (rendered, mut version) = (visit.render(source), DefaultHasher::new());
    rendered.html.hash(&mut version);
    rendered
        .inputs
        .iter()
        .for_each(|path| stamp(path).hash(&mut version));
    (
        [(header::ETAG, entity_tag(version.finish()))],
        page(StatusCode::OK, rendered.html),
    )
        .into_response()
}

fn entity_tag(hash: u64) -> String {
    format!("\"{hash:x}\"")
}

/// This is the same for every address, so that a private page cannot be told from a missing one.
pub fn not_found(visit: &Visit) -> Response {
    let html = visit.render_own(&Address::default(), &tr!("Page not found", "Page introuvable"), |page| {
        html! {
            p { (page.say(tr!("There is nothing at this address.", "Il n'y a rien à cette adresse."))) }
            @if visit.reader == Reader::Visitor {
                p { a href="/login" { (page.say(tr!("If you have an account, sign in.", "Si vous avez un compte, connectez-vous."))) } }
            }
        }
    });
    page(StatusCode::NOT_FOUND, html)
}

/// The bytes, or the range of them that an audio player asks for, or none if the browser has them.
fn part_of(bytes: Bytes, request: &HeaderMap) -> Response {
    let (tag, length) = (entity_tag(crc32fast::hash(&bytes).into()), bytes.len());
    let asked = |name| request.get(name).and_then(|value| value.to_str().ok());
    let range = asked(header::RANGE).filter(|_| asked(header::IF_RANGE).is_none_or(|it| it == tag));
    let ranges = range.and_then(|it| {
        http_range_header::parse_range_header(it)
            .ok()?
            .validate(length as u64)
            .ok()
    });
    let part = match ranges.as_deref() {
        _ if asked(header::IF_NONE_MATCH) == Some(&tag) => StatusCode::NOT_MODIFIED.into_response(),
        Some([range])
            if let (first, last) = (*range.start() as usize, *range.end() as usize)
                && last < length =>
        {
            let place = [(
                header::CONTENT_RANGE,
                format!("bytes {first}-{last}/{length}"),
            )];
            (
                StatusCode::PARTIAL_CONTENT,
                place,
                bytes.slice(first..=last),
            )
                .into_response()
        }
        _ => bytes.into_response(),
    };
    (
        [
            (header::ETAG, tag.as_str()),
            (header::ACCEPT_RANGES, "bytes"),
        ],
        part,
    )
        .into_response()
}
