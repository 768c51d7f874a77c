//! Accounts, signing in, and the guards around it.

use super::http::Server;
use super::{password, site};
use crate::support::Folder;

fn with_alice() -> Folder {
    let folder = site("")
        .with("www/_a/index.page", "")
        .with("www/_a/index.rights", "alice");
    folder.add_user("alice");
    folder
}

#[test]
fn only_a_salted_hash_is_kept_in_a_file_for_its_owner() {
    let folder = with_alice();
    let first = folder.text("www/.accounts");
    folder.add_user("alice");
    let second = folder.text("www/.accounts");
    assert!(
        second.starts_with("alice $argon2id$") && second.lines().count() == 1 && first != second,
        "{second}"
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&folder.path("www/.accounts").metadata().unwrap())
            & 0o777,
        0o600
    );
    folder.refuses("site user www bob", 1, "a password has from 1");
    folder.refuses("site user www bob --remove", 1, "has no account");
    for name in ["a b", "a\nb", "#a", ""] {
        folder.dedale(&["site", "user", "www", name]).code(2);
    }
}

#[test]
fn a_session_ends_with_signing_out_a_new_password_or_its_account() {
    let folder = with_alice();
    let server = Server::start(&folder, "");
    assert_eq!(
        server
            .visitor()
            .sign_in("alice", &password("alice"))
            .header("location"),
        "/_a/"
    );
    let endings: [&dyn Fn(&super::http::Client); 3] = [
        &|alice| _ = alice.send("POST", "/logout", ""),
        &|_| folder.add_user("alice"),
        &|_| _ = folder.run("site user www alice --remove"),
    ];
    for end in endings {
        let alice = server.user("alice");
        assert_eq!(alice.get("/_a/").status, 200);
        end(&alice);
        assert_eq!(alice.get("/_a/").status, 404);
    }
}

#[test]
fn a_form_from_another_site_is_refused() {
    let folder = with_alice();
    let server = Server::start(&folder, "");
    let alice = server.user("alice");
    for (header, value) in [
        ("Origin", "https://example.com"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        assert_eq!(
            server
                .visitor()
                .with(header, value)
                .sign_in("alice", &password("alice"))
                .status,
            403
        );
        for path in ["/logout", "/_a/index.files/game.report"] {
            assert_eq!(alice.with(header, value).send("POST", path, "").status, 403);
        }
    }
    assert_eq!(alice.get("/logout").status, 405);
    assert_eq!(alice.get("/_a/").status, 200);
}

#[test]
fn guesses_are_slowed_down_for_the_client_that_makes_them() {
    let folder = with_alice();
    for (options, status_of_another) in [("", 429), ("--behind-proxy", 303)] {
        let server = Server::start(&folder, options);
        let from = |addresses: &str| server.visitor().with("X-Forwarded-For", addresses);
        let guess = |rank| {
            from(&format!("192.0.2.{rank}, 198.51.100.1"))
                .sign_in("alice", "wrong")
                .status
        };
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(guess),
            [401, 401, 401, 401, 401, 429]
        );
        let refused = from("198.51.100.1").sign_in("alice", &password("alice"));
        assert!(
            refused.status == 429 && refused.header("retry-after").parse::<u8>().unwrap() <= 30
        );
        let another = from("198.51.100.2").sign_in("alice", &password("alice"));
        assert_eq!(another.status, status_of_another);
        if status_of_another == 303 {
            assert!(
                ["Secure", "HttpOnly", "SameSite=Lax"]
                    .iter()
                    .all(|it| another.header("set-cookie").contains(it))
            );
        }
    }
}

#[test]
fn an_unknown_name_is_refused_as_a_known_one_is_and_stays_text() {
    let folder = with_alice();
    let server = Server::start(&folder, "");
    let [known, unknown] = ["alice", "\"><b>"].map(|name| server.visitor().sign_in(name, ""));
    assert_eq!((known.status, unknown.status), (401, 401));
    assert_eq!(
        known.body.replace("alice", "&quot;&gt;&lt;b&gt;"),
        unknown.body
    );
}
