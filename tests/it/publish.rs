//! `dedale publish`, as far as it can be seen without a browser. `tests/browser` plays its pages.

use crate::support::{Folder, red_square, replay, stderr};
use dedale::internals::files::HostFiles;
use dedale::internals::media::amsdos;
use dedale::internals::script;

const HUT: &str = "title: Hut\nlanguage: en\nrooms:\n  - {id: hut, text: A hut.}\n";
const IDLE: &str = " org &4000\nidle: jr idle";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
#[cfg_attr(not(has_player), ignore = "needs the web player")]
fn a_page_carries_what_the_script_says_as_text() {
    let about = "author: '\"><script>Zoé & {title}'\ncover: c.png\nifid: 0a1b2c3d-hut\n";
    let folder = Folder::new().with("hut.yaml", format!("{about}{HUT}"));
    let folder = folder.with("c.png", red_square());
    assert!(!folder.run("publish hut.yaml").contains("IFID"));
    let page = text(&folder, "hut.html");
    for expected in [
        "<html lang=\"en\"",
        "<title>Hut</title>",
        "name=\"author\" content=\"&quot;&gt;&lt;script&gt;Zoé &amp; {title}\"",
        "property=\"ifiction:ifid\" content=\"0A1B2C3D-HUT\"",
        "src=\"data:image/png;base64,",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("<script>"));
}

#[test]
#[cfg_attr(not(has_player), ignore = "needs the web player")]
fn without_an_ifid_the_name_and_the_title_give_one() {
    // Python's uuid.uuid5 gives this for `a/Hut`, in the namespace of src/publish.
    let folder = Folder::new().with("a.asm", IDLE);
    let summary = folder.run("publish a.asm --title Hut");
    assert!(
        summary.contains("928FDC4D-85AF-5CC2-AAF2-283D87A2BB7F"),
        "{summary}"
    );
}

#[test]
#[cfg_attr(not(has_player), ignore = "needs the web player")]
fn an_archive_has_the_page_at_its_root_with_the_discs_and_a_cover() {
    let folder = Folder::new().with("hut.yaml", HUT);
    folder.run("publish hut.yaml -o hut.zip");
    let archive = zip::ZipArchive::new(std::io::Cursor::new(folder.read("hut.zip"))).unwrap();
    let names = Vec::from_iter(archive.file_names().flatten().map(String::from));
    assert_eq!(
        names,
        ["index.html", "cover.png", "hut-1.dsk", "hut-saves.dsk"]
    );
}

#[test]
#[cfg_attr(not(has_player), ignore = "needs the web player")]
fn only_an_unchanged_earlier_output_is_replaced() {
    for name in ["a.html", "a.zip"] {
        let folder = Folder::new().with("a.asm", IDLE);
        folder.run(&format!("publish a.asm -o {name}"));
        folder.run(&format!("publish a.asm -o {name} --title Other"));
        let mut edited = folder.read(name);
        edited[100] ^= 1;
        let folder = folder.with(name, edited);
        folder.refuses(&format!("publish a.asm -o {name}"), 1, "your own work");
    }
}

#[test]
#[cfg_attr(not(has_player), ignore = "needs the web player")]
fn a_disc_that_our_firmware_cannot_start_is_refused() {
    // It calls CAS CATALOG, which only Amstrad's ROMs have.
    let disc = amsdos::bootable(0x4000, 0x4000, &[0xCD, 0x9B, 0xBC]).unwrap();
    let folder = Folder::new().with("a.dsk", disc.to_bytes());
    folder.refuses("publish a.dsk", 1, "never holds Amstrad's ROMs");
    assert_eq!(folder.names(), ["a.dsk"]);
}

#[test]
#[cfg(not(has_player))]
fn without_a_player_the_remedy_is_named() {
    let folder = Folder::new().with("a.asm", IDLE);
    folder.refuses("publish a.asm", 1, env!("DEDALE_PLAYER_REMEDY"));
}

#[test]
fn each_new_game_has_an_ifid_of_its_own() {
    let folder = Folder::new();
    let ifids =
        [("a", "avg", ""), ("b", "avg", ""), ("c", "yaml", "--yaml")].map(|(name, kind, flag)| {
            folder.run(&format!("new {name} {flag}"));
            let script = folder.path(&format!("{name}/{name}.{kind}"));
            let (game, _) = script::load(&script, &HostFiles, false);
            game.unwrap().about.ifid.unwrap()
        });
    assert!(ifids[0] != ifids[1] && ifids[1] != ifids[2], "{ifids:?}");
}

#[test]
fn wrong_calls_and_wrong_lines_are_refused() {
    let script = format!("cover: hut.yaml\nifid: short\n{HUT}");
    let folder = Folder::new().with("hut.yaml", script).with("a.asm", IDLE);
    let errors = stderr(folder.dedale(&["publish", "hut.yaml"]).code(1));
    assert!(
        errors.contains("PNG or JPEG") && errors.contains("hut.yaml:2:7"),
        "{errors}"
    );
    folder.refuses("publish a.asm -o a.pdf", 2, ".html or .zip");
    folder.refuses("publish a.asm --ifid é", 2, "8 to 63");
    folder.refuses("publish a.asm --cover a.asm", 1, "PNG or JPEG");
}

#[test]
#[should_panic(expected = "this state is damaged")]
fn a_replay_that_resumes_from_a_damaged_state_fails() {
    let script = "#ARRIVEE 2\n#LIBELLE A,A.\n#VUE 1,1,A\n#SALLE 1\n#CHGT_VUE 1\n#NORD 2\n#SALLE 2\n#CHGT_VUE 1";
    replay(script, "resume e30=");
}
