//! Serves a whole site. Each request reads the pages, the rights and the accounts afresh, so an
//! edit to any of them takes effect at once.

mod downloads;
mod limiter;
mod sign_in;
mod uploads;

use super::accounts::Accounts;
use super::rights::Reader;
use super::{Site, Visit};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use limiter::Limiter;
use std::collections::HashSet;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tower_http::csrf::CsrfLayer;
use tower_sessions::cookie::{SameSite, time};
use tower_sessions::{Expiry, MemoryStore, Session, SessionManagerLayer};

/// The most requests that read files or render pages at once. The others wait their turn.
const WORKERS: usize = 16;
const SESSION_DAYS: i64 = 30;

pub struct Options {
    /// Whether a TLS proxy stands in front, which names each client in `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    /// Shows the author the mistakes that a request came across.
    pub report: fn(&Diagnostics),
}

struct Server {
    site: Site,
    options: Options,
    guesses: sign_in::Guesses,
    uploads: Limiter,
    /// The faults that have been shown, each with its place and the time of its file.
    shown: Mutex<HashSet<String>>,
}

pub fn listen(address: SocketAddr) -> Result<TcpListener, Diagnostic> {
    TcpListener::bind(address).map_err(|cause| {
        let message = tr!(
            "cannot listen on {address}: {cause}",
            "impossible d'écouter sur {address} : {cause}"
        );
        Diagnostic::error("cannot-listen", message).hint(tr!(
            "choose another address with `--listen`",
            "choisissez une autre adresse avec `--listen`"
        ))
    })
}

/// Serves until the process is stopped.
pub fn run(mut site: Site, listener: TcpListener, options: Options) -> std::io::Result<()> {
    let address = listener.local_addr()?;
    // An author works on loopback. Anywhere else, a reload could cut into a tester's game.
    site.is_live = address.ip().is_loopback() && !options.is_behind_proxy;
    // Browsers share a host's cookies between its ports, so each port has a name of its own.
    let sessions = SessionManagerLayer::new(MemoryStore::default())
        .with_name(format!("dedale-{}", address.port()))
        .with_secure(options.is_behind_proxy)
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(time::Duration::days(SESSION_DAYS)));
    let server = Server {
        site,
        options,
        guesses: sign_in::Guesses::new(),
        uploads: Limiter::new(uploads::BURST, uploads::INTERVAL),
        shown: Mutex::default(),
    };
    server.show_new(super::check(&server.site));
    let login = get(sign_in::page)
        .post(sign_in::submit)
        .layer(DefaultBodyLimit::max(sign_in::MAX_FORM_BYTES));
    let app = Router::new()
        .route("/login", login)
        .route("/logout", post(sign_in::sign_out))
        .fallback(
            get(downloads::answer)
                .post(uploads::receive)
                .layer(DefaultBodyLimit::max(uploads::MAX_BYTES)),
        )
        .layer(sessions)
        .layer(CsrfLayer::new())
        .layer(map_response(with_usual_headers))
        .with_state(Arc::new(server));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(WORKERS)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(
            listener,
            app.into_make_service_with_connect_info::<SocketAddr>(),
        )
        .await
    })
}

impl Server {
    /// Runs `job` on the site as the session's user sees it, on a thread that may block.
    async fn visit<T: Send + 'static>(
        self: &Arc<Self>,
        session: &Session,
        job: impl FnOnce(&Server, &Visit) -> T + Send + 'static,
    ) -> Result<T, StatusCode> {
        let (server, signed_in) = (self.clone(), sign_in::signed_in(session).await);
        let task = tokio::task::spawn_blocking(move || {
            // A session ends when its account is removed or given a new password.
            let user =
                signed_in.filter(|(name, hash)| server.accounts().hash_of(name) == Some(hash));
            let visit = Visit::new(
                &server.site,
                user.map_or(Reader::Visitor, |(name, _)| Reader::User(name)),
            );
            let result = job(&server, &visit);
            server.show_new(visit.take_faults());
            result
        });
        task.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }

    /// While the file cannot be read, nobody has an account.
    fn accounts(&self) -> Accounts {
        Accounts::read(&self.site)
            .map_err(|fault| self.show_new(fault.into()))
            .unwrap_or_default()
    }

    /// Shows the faults that have not been shown since their file was last saved.
    fn show_new(&self, faults: Diagnostics) {
        let mut new = Diagnostics::default();
        new.extend(faults.into_iter().filter(|fault| {
            let place = fault
                .span
                .as_ref()
                .map(|span| (span.to_string(), super::cache::stamp(span.path())));
            let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
            shown.insert(format!("{place:?} {}", fault.message.english()))
        }));
        (self.options.report)(&new);
    }
}

/// What a page holds depends on who asks, so no shared cache may keep it, and a browser asks each time.
async fn with_usual_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CACHE_CONTROL, "private, no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "SAMEORIGIN"),
        // A link to another site does not tell it the address of a private page.
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A rendered page. Its policy would stop any script but the site's own files.
fn page(status: StatusCode, html: String) -> Response {
    let policy = "script-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'";
    (
        status,
        [(header::CONTENT_SECURITY_POLICY, policy)],
        axum::response::Html(html),
    )
        .into_response()
}

fn retry_after(wait: Duration) -> [(header::HeaderName, String); 1] {
    [(header::RETRY_AFTER, (wait.as_secs() + 1).to_string())]
}
