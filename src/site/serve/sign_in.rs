//! Signing in and out, and the page that lists a user's private areas.

use super::limiter::Limiter;
use super::{Server, retry_after};
use crate::diagnostic::{Message, tr};
use crate::site::Visit;
use crate::site::accounts::{MAX_PASSWORD_BYTES, composed};
use crate::site::address::Address;
use crate::site::listing::Kind;
use crate::site::rights::{Access, Reader};
use crate::site::visit::{INDEX, html_of};
use axum::extract::{ConnectInfo, Form, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;
use serde::Deserialize;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;
use tower_sessions::Session;

/// A form spells a byte with up to three.
pub const MAX_FORM_BYTES: usize = 4 * MAX_PASSWORD_BYTES;
/// The key under which a session holds its user's name, and the hash that the password matched.
const ACCOUNT: &str = "account";

#[derive(Deserialize)]
pub struct Credentials {
    name: String,
    password: String,
}

/// The limits on wrong passwords. The strictest is for one name from one client, so that a
/// stranger who guesses does not shut the name's owner out.
pub struct Guesses {
    by_name_and_client: Limiter,
    by_client: Limiter,
    by_name: Limiter,
    /// Each check takes 19 MB and a core, so few run at once.
    checks: Semaphore,
}

impl Guesses {
    pub fn new() -> Self {
        Self {
            by_name_and_client: Limiter::new(5, Duration::from_secs(30)),
            by_client: Limiter::new(30, Duration::from_secs(10)),
            by_name: Limiter::new(30, Duration::from_secs(10)),
            checks: Semaphore::new(2),
        }
    }

    fn limiters(&self, name: &str, client: IpAddr) -> [(&Limiter, String); 3] {
        [
            (&self.by_client, client.to_string()),
            (&self.by_name_and_client, format!("{client} {name}")),
            (&self.by_name, name.to_owned()),
        ]
    }
}

pub async fn signed_in(session: &Session) -> Option<(String, String)> {
    session.get(ACCOUNT).await.ok().flatten()
}

pub async fn page(
    State(server): State<Arc<Server>>,
    session: Session,
) -> Result<Response, StatusCode> {
    let html = server.visit(&session, |_, visit| match &visit.reader {
        Reader::User(name) => account_page(visit, name),
        _ => form(visit, "", None),
    });
    Ok(super::page(StatusCode::OK, html.await?))
}

pub async fn submit(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    session: Session,
    headers: HeaderMap,
    Form(Credentials { name, password }): Form<Credentials>,
) -> Result<Response, StatusCode> {
    let name = composed(name.trim());
    // A guess is counted before it is checked, or many could be sent at once.
    let limiters = server
        .guesses
        .limiters(&name, client(&server, peer, &headers));
    if let Err(wait) = limiters
        .iter()
        .try_for_each(|(limiter, key)| limiter.take(key))
    {
        let seconds = wait.as_secs() + 1;
        let message = tr!(
            "Too many attempts. Try again in {seconds} s.",
            "Trop d'essais. Réessayez dans {seconds} s."
        );
        let html = server
            .visit(&session, move |_, visit| form(visit, &name, Some(message)))
            .await?;
        return Ok((
            retry_after(wait),
            super::page(StatusCode::TOO_MANY_REQUESTS, html),
        )
            .into_response());
    }
    let _turn = server.guesses.checks.acquire().await;
    let checked = server.visit(&session, move |server, visit| {
        match server.accounts().verify(&name, &password) {
            Some(hash) => {
                let areas = private_areas(&Visit::new(&server.site, Reader::User(name.clone())));
                Ok(((name, hash.to_owned()), areas))
            }
            None => Err(form(
                visit,
                &name,
                Some(tr!(
                    "Wrong name or password.",
                    "Nom ou mot de passe incorrect."
                )),
            )),
        }
    });
    let (account, areas) = match checked.await? {
        Ok(found) => found,
        Err(html) => return Ok(super::page(StatusCode::UNAUTHORIZED, html)),
    };
    limiters
        .iter()
        .for_each(|(limiter, key)| limiter.give_back(key));
    // A new identifier makes useless any that someone else planted or saw before.
    let stored = session
        .cycle_id()
        .await
        .and(session.insert(ACCOUNT, account).await);
    stored.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let destination = match areas.as_slice() {
        [only] if only.name() == INDEX => only.folder().join("").link_from_root(),
        [only] => html_of(only).link_from_root(),
        _ => "/login".into(),
    };
    Ok(Redirect::to(&destination).into_response())
}

pub async fn sign_out(session: Session) -> Result<Redirect, StatusCode> {
    session
        .flush()
        .await
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(Redirect::to("/"))
}

/// Who is asking. A proxy adds the address that it saw last, after any that the client made up.
fn client(server: &Server, peer: SocketAddr, headers: &HeaderMap) -> IpAddr {
    let forwarded = headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()
        .filter(|_| server.options.is_behind_proxy);
    let forwarded =
        forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    match forwarded.unwrap_or(peer.ip()).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The pages at which the reader enters each private area: those that no private index stands above.
fn private_areas(visit: &Visit) -> Vec<Address> {
    let is_private_index = |folder: &Address| {
        visit
            .folder(folder)
            .is_some_and(|it| it.access != Access::Public)
            && visit.page_at(folder).is_some()
    };
    let mut pages = Vec::new();
    for folder in visit
        .all_folders()
        .iter()
        .filter(|it| it.access >= Access::Tester)
    {
        if !folder
            .address
            .ancestors()
            .skip(1)
            .any(|it| is_private_index(&it))
        {
            let children = visit
                .children(folder)
                .into_iter()
                .filter(|(_, kind)| *kind == Kind::Page);
            match visit.page_at(&folder.address) {
                Some(index) => pages.push(index),
                None => pages.extend(children.map(|(page, _)| page)),
            }
        }
    }
    pages
}

fn form(visit: &Visit, name: &str, refusal: Option<Message>) -> String {
    visit.render_own(&Address::default(), &tr!("Sign in", "Connexion"), |page| {
        html! {
            form.sign-in method="post" action="/login" {
                @if let Some(refusal) = refusal { p.refusal role="alert" { (page.say(refusal)) } }
                label {
                    (page.say(tr!("Name", "Nom")))
                    input name="name" value=(name) required autofocus autocomplete="username" autocapitalize="none" spellcheck="false";
                }
                label {
                    (page.say(tr!("Password", "Mot de passe")))
                    input name="password" type="password" required autocomplete="current-password";
                }
                button { (page.say(tr!("Sign in", "Se connecter"))) }
            }
        }
    })
}

fn account_page(visit: &Visit, name: &str) -> String {
    let areas = private_areas(visit);
    visit.render_own(&Address::default(), &tr!("Hello, {name}", "Bonjour, {name}"), |page| {
        html! {
            @if areas.is_empty() {
                p { (page.say(tr!("No private page is open to you.", "Aucune page privée ne vous est ouverte."))) }
            }
            div.cards { @for area in &areas { article { a href=(page.link_to_page(area)) { (visit.title(area)) } } } }
            form method="post" action="/logout" { button { (page.say(tr!("Sign out", "Se déconnecter"))) } }
        }
    })
}
