//! Testers' play, from its upload to the admin's page.

use super::http::{Client, Server};
use super::{GAME, all_files, between, site};
use crate::support::Folder;
use serde_json::json;

const INBOX: &str = "/_beta/index.files/game.report";
const HOSTILE: &str = "../<b>\"x";

fn beta(users: &[&str]) -> (Folder, Server) {
    let folder = site("GAME:\n../game.avg\n:")
        .with("game.avg", GAME)
        .with("www/_beta/index.page", "GAME:\n../../game.avg\n:")
        .with(
            "www/_beta/index.rights",
            format!("alice\n{HOSTILE}\nbob admin"),
        );
    users.iter().for_each(|name| folder.add_user(name));
    let server = Server::start(&folder, "");
    (folder, server)
}

fn upload(client: &Client, sitting: &str, replay: &str, room: &str) -> u16 {
    let body = json!({ "sitting": sitting, "replay": replay, "room": room, "outcome": "playing" });
    client.send("POST", INBOX, &body.to_string()).status
}

#[test]
fn each_sitting_is_one_replay_that_runs() {
    let (folder, server) = beta(&["alice"]);
    let alice = server.user("alice");
    assert!(
        alice
            .get("/_beta/")
            .body
            .contains("Your play is being sent")
            && !alice.get("/").body.contains("being sent")
    );
    assert_eq!(upload(&alice, "one", "seed 7\n> north", ""), 204);
    assert_eq!(
        upload(&alice, "one", "seed 7\n> north\n> south\nexpect room 1", ""),
        204
    );
    assert_eq!(
        upload(
            &alice,
            "../../two",
            "> north\nexpect room 2",
            "a\ninsert /a.dsk\u{2028}eject"
        ),
        204
    );
    let reports = all_files(&folder.path("www/_beta/reports"));
    assert!(
        reports.len() == 2 && reports.keys().all(|it| it.starts_with("alice-")),
        "{:?}",
        reports.keys()
    );
    assert!(folder.run("test www").ends_with("2 passed, 0 failed\n"));
    assert_eq!(alice.get("/_beta/reports/").status, 404);
    assert_eq!(
        alice.send("POST", "/index.files/game.report", "{}").status,
        404
    );
    assert_eq!(upload(&server.visitor(), "three", "> north", ""), 404);
}

#[test]
fn a_report_cannot_name_a_file() {
    let (folder, server) = beta(&["alice"]);
    let alice = server.user("alice");
    let lines = [
        "game other.avg",
        "load a.dsk",
        "restore a.sna",
        "insert a.dsk",
        "INSERT a.dsk",
        "insert_b a.dsk",
        "expect screen a.png",
        "expect not transcript a.txt",
        "budget 80000 s",
        "# a\rinsert a.dsk",
        "> a\u{2028}insert a.dsk",
        "> \x1b[2J",
        "nonsense",
    ];
    for line in lines {
        assert_eq!(
            upload(&alice, "one", &format!("{line}\n> north"), ""),
            422,
            "{line}"
        );
    }
    assert!(all_files(&folder.path("www/_beta/reports")).is_empty());
}

#[test]
fn uploads_are_limited_in_size_number_and_rate() {
    let (mut folder, server) = beta(&["alice"]);
    let alice = server.user("alice");
    assert_eq!(
        upload(&alice, "large", &"> north\n".repeat(60_000), ""),
        413
    );
    assert_eq!(upload(&alice, "one", "> north", ""), 204);
    for rank in 1..200 {
        folder = folder.with(&format!("www/_beta/reports/alice-{rank}.replay"), "");
    }
    assert_eq!(
        [
            upload(&alice, "two", "> north", ""),
            upload(&alice, "one", "> south", "")
        ],
        [403, 204]
    );
    assert!((0..1000).any(|_| upload(&alice, "one", "", "") == 429));
}

#[test]
fn an_admin_sees_remarks_stops_and_what_was_not_understood_all_as_text() {
    let (folder, server) = beta(&["alice", "bob", HOSTILE]);
    let (alice, hostile) = (server.user("alice"), server.user(HOSTILE));
    assert_eq!(
        upload(
            &alice,
            "1",
            "> sing\n# not understood\n> Dance\n# not understood\n> north\n# * Too dark",
            "Cave"
        ),
        204
    );
    assert_eq!(
        upload(
            &alice,
            "2",
            "# Sitting 1\n> sing\n# not understood\n# * Too dark\n# Sitting 2\n# > dance\n# not understood\n# Sitting 2\n> north",
            "Cave"
        ),
        204
    );
    assert_eq!(
        upload(
            &hostile,
            "1",
            "> * <script>\n> DANCE\n# not understood\n> <i>\n# not understood",
            "<u>"
        ),
        204
    );
    assert_eq!(all_files(&folder.path("www/_beta/reports")).len(), 3);

    let bob = server.user("bob");
    let html = bob.get("/_beta/reports/").body;
    let mut remarks = between(&html, "class=\"remark\"><p>", "</p>");
    remarks.sort();
    assert_eq!(remarks, ["&lt;script&gt;", "Too dark"]);
    assert!(html.contains("after <kbd>north</kbd>"));
    let rows = |class: &str| {
        between(between(&html, class, "</div>")[0], "<tr><td>", "</td><td>")
            .join(";")
            .replace("</td><td class=\"number\">", " ")
            .to_lowercase()
    };
    assert_eq!(rows("class=\"stops\""), "cave 2;&lt;u&gt; 1");
    assert!(
        rows("class=\"not-understood\"").starts_with("dance 3;")
            && html.contains("<td>&lt;i&gt;</td>")
    );
    for html in [&html, &hostile.get("/login").body] {
        assert!(html.contains("../&lt;b&gt;&quot;x") && !html.contains(HOSTILE));
    }
    let name = all_files(&folder.path("www/_beta/reports"))
        .into_keys()
        .next()
        .unwrap();
    assert_eq!(bob.get(&format!("/_beta/reports/{name}")).status, 404);
}
