//! A private folder does not exist for those who have no right to it.

use super::http::Server;
use super::{GAME, all_files, photograph, site};
use crate::support::{Folder, red_square};

/// A public page that reaches for the private folder in every way that the markup has.
const PAGE: &str = "\
[a|_vault] [b|_vault/notes.txt] [c|_vault/other#secret]
ARTICLES:\n*\n*/*\n_vault\n:\nTREE:\n.\n:\nTREE:\n_vault\n:\nIMAGES:\n*/*\n_*/../*\n:\nIMAGE:\n_vault/picture.png|title\n:
SOUNDS:\n*/*\n:\nSCREEN:\nIMAGE=public.png\nGATE=RECT|0,0,2,2|_vault\n:\nSCREEN:\nIMAGE=_vault/picture.png\n:
GAME:\n_vault/game.avg\n:\nMAP:\n_vault/game.avg\n:\nMAP:\n../www/_VAULT/game.avg\n:\nMAP:\nincludes.avg\n:";

/// Addresses at which the folder's admin finds something.
const PRIVATE: [&str; 15] = [
    "/_vault",
    "/_vault/",
    "/_vault/index.html",
    "/_vault/other",
    "/_vault/other.html",
    "/_vault/notes.txt",
    "/%5Fvault/notes.txt",
    "/_vault/picture.png",
    "/_vault/picture.png.thumb.png",
    "/_vault/a.mus.wav",
    "/_vault/deep/",
    "/_vault/reports/",
    "/_vault/index.files/game-1.dsk",
    "/index.files/game-map.svg",
    "/holder/_inner/notes.txt",
];

fn public_part() -> Folder {
    site(PAGE)
        .with("www/public.png", red_square())
        .with("www/includes.avg", "#INCLURE _vault/game.avg")
}

fn whole() -> Folder {
    public_part()
        .with(
            "www/_vault/index.page",
            "TITLE:SECRET:TITLE\nGAME:\ngame.avg\n:",
        )
        .with("www/_vault/index.settings", "TITLE=SECRET\nSYNOPSIS=SECRET")
        .with("www/_vault/index.rights", "alice admin")
        .with("www/_vault/other.page", "TITLE:SECRET:TITLE")
        .with("www/_vault/notes.txt", "SECRET")
        .with("www/_vault/picture.png", photograph(500, 4, "png"))
        .with("www/_vault/a.mus", "A: c/16")
        .with("www/_vault/game.avg", GAME)
        .with("www/_vault/deep/index.page", "SECRET")
        .with("www/holder/_inner/notes.txt", "SECRET")
        .with("www/holder/_inner/index.rights", "alice")
}

#[test]
fn to_others_the_server_answers_exactly_as_if_the_folder_were_not_there() {
    let (with, without) = (whole(), public_part());
    with.add_user("alice");
    with.add_user("mallory");
    without.add_user("mallory");
    let servers = [&with, &without].map(|folder| Server::start(folder, ""));
    let alice = servers[0].user("alice");
    assert!(alice.get("/").body.contains("SECRET"));
    for path in PRIVATE {
        assert!([200, 307].contains(&alice.get(path).status), "{path}");
    }
    let others = [
        "/",
        "/login",
        "/_VAULT/",
        "/holder",
        "/holder/",
        "/x/../_vault/",
        "/./_vault/",
        "//_vault/",
        "/_vault%2Fnotes.txt",
        "/_vault/index.files/game.report",
    ];
    for [one, other] in [
        servers.each_ref().map(Server::visitor),
        servers.each_ref().map(|it| it.user("mallory")),
    ] {
        for path in PRIVATE.iter().chain(&others) {
            for method in ["GET", "HEAD", "POST", "PUT"] {
                let mut replies = [&one, &other].map(|client| client.send(method, path, ""));
                // The tag holds the times of the public files, which the two sites do not share.
                replies
                    .iter_mut()
                    .for_each(|it| it.headers.retain(|header| !header.starts_with("etag")));
                assert_eq!(replies[0], replies[1], "{method} {path}");
            }
        }
        assert_eq!(one.get("/_vault/"), one.get("/nowhere"));
    }
}

#[test]
fn a_static_build_holds_nothing_of_it() {
    let folder = whole();
    folder.run("site build www -o out");
    let files = all_files(&folder.path("out"));
    assert_eq!(
        Vec::from_iter(files.keys()),
        [
            ".dedale-site",
            "dedale.css",
            "dedale.js",
            "index.html",
            "public.png"
        ]
    );
    let html = folder.text("out/index.html");
    assert!(
        ["SECRET", "vault", "holder", "Cellar"]
            .iter()
            .all(|word| !html.contains(word)),
        "{html}"
    );
}

#[test]
fn sources_accounts_and_what_is_outside_are_served_to_nobody() {
    let hidden = [
        "a.page",
        "a.page~",
        "_b/index.rights",
        "_b/index.rights.txt",
        "index.settings.bak",
        "g.avg",
        "G.YAML",
        "g.yml",
        "a.replay",
        "rooms.inc",
        "rooms.inc~",
        "rooms.inc.bak",
        "g.avg.2",
        "g-saves.dsk",
        "g-quick1.sna",
        "g-saves.json",
        ".git/config",
    ];
    let mut folder = site("TREE:\n.\n:")
        .with("outside.txt", "SECRET")
        .with("www/ok.txt", "fine");
    for name in hidden {
        folder = folder.with(&format!("www/{name}"), "alice admin");
    }
    let folder = folder
        .with("www/g.avg", "#INCLURE rooms.inc")
        .with("www/_c/notes.txt", "SECRET");
    #[cfg(unix)]
    for (target, link) in [
        ("../outside.txt", "link.txt"),
        ("..", "up"),
        ("_c/notes.txt", "in.txt"),
        ("_c", "c"),
        ("_c/notes.txt", "p.page"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(&format!("www/{link}"))).unwrap();
    }
    folder.add_user("alice");
    let server = Server::start(&folder, "");
    let alice = server.user("alice");
    let others = [
        "index.page",
        "index.settings",
        ".accounts",
        "%2eaccounts",
        "../outside.txt",
        "%2e%2e/outside.txt",
        "..%2Foutside.txt",
        "..%5Coutside.txt",
        "g.avg%00.txt",
        "g.avg/",
        "link.txt",
        "up/outside.txt",
        "in.txt",
        "c/notes.txt",
        "p.html",
        "_c/notes.txt",
    ];
    for name in hidden.iter().chain(&others) {
        assert_eq!(alice.get(&format!("/{name}")).status, 404, "{name}");
    }
    assert_eq!(alice.get("/ok.txt").body, "fine");
    assert_eq!(
        super::between(&super::main_of(&alice.get("/").body), "href=\"", "\""),
        ["a.html", "ok.txt"]
    );
    folder.run("site build www -o out");
    let built = Vec::from_iter(all_files(&folder.path("out")).into_keys());
    assert_eq!(
        built,
        [
            ".dedale-site",
            "a.html",
            "dedale.css",
            "dedale.js",
            "index.html",
            "ok.txt"
        ]
    );
}

#[test]
fn rights_add_up_along_the_path_and_an_edit_takes_effect_at_once() {
    let folder = site("")
        .with("www/index.rights", "bob")
        .with("www/_a/index.rights", "alice\n# bob")
        .with("www/_a/index.page", "TITLE:SECRET:TITLE")
        .with("www/_a/index.settings", "FOOTER=SECRET")
        .with("www/_a/_b/index.rights", "bob\tadmin")
        .with("www/_a/_b/index.page", "[up|..]")
        .with("www/_nobody/index.page", "");
    folder.add_user("alice");
    folder.add_user("bob");
    let server = Server::start(&folder, "");
    let (alice, bob) = (server.user("alice"), server.user("bob"));
    let paths = ["/_a/", "/_a/_b/", "/_a/_b/reports/", "/_nobody/"];
    assert_eq!(paths.map(|it| alice.get(it).status), [200, 200, 404, 404]);
    assert_eq!(paths.map(|it| bob.get(it).status), [404, 200, 200, 404]);
    assert!(
        !bob.get("/_a/_b/").body.contains("SECRET")
            && bob.get("/login").body.contains("href=\"/_a/_b/\"")
    );

    let _folder = folder.with("www/_a/index.rights", "bob");
    assert_eq!(paths.map(|it| alice.get(it).status), [404; 4]);
}

#[test]
#[cfg(unix)]
fn a_game_that_a_private_folder_links_to_is_private() {
    let folder = site("MAP:\n_beta/next.avg\n:")
        .with("next.avg", GAME)
        .with("www/_beta/index.rights", "");
    std::os::unix::fs::symlink("../../next.avg", folder.path("www/_beta/next.avg")).unwrap();
    assert_eq!(folder.built("index.html"), "<h1>Home</h1>");
}
