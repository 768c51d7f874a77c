//! What an earlier release stored still opens whole. `tests/stored/README.md` says how each file was made.

use crate::support::{Folder, repository, stdout};
use std::io::Read;

/// Unpacked, if it is kept packed.
pub fn stored(name: &str) -> Vec<u8> {
    let path = repository("tests/stored").join(name);
    std::fs::read(&path).unwrap_or_else(|_| {
        let packed = std::fs::File::open(path.with_added_extension("gz")).unwrap();
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(packed)
            .read_to_end(&mut bytes)
            .unwrap();
        bytes
    })
}

fn folder_with(names: &[&str]) -> Folder {
    names.iter().fold(Folder::new(), |folder, name| {
        folder.with(name, stored(name))
    })
}

/// The stored game, in which reading the key tells the variables. The state's layout is the same.
fn script() -> String {
    String::from_utf8(stored("moulin.avg")).unwrap()
        + "#LIBELLE BILAN,Bilan {sacs} {dette}.
           #PARTOUT
           #COMMANDE CMD_LIRE,1,0,RES_CMD_AFFLIBELLE,BILAN
           #FAIRE sacs = SALLE + GLOBALE\n"
}

/// Moves every part of the state, so that only its names can find it again.
fn edited_script() -> String {
    script().replace("#VARIABLE sacs", "#VARIABLE neuve\n#VARIABLE sacs")
        + "#SALLE 0\n#OBJET_FIXE 2\n#SUD 1"
}

/// Plays on from the end of the stored game, and wins.
fn assert_plays_on(folder: &Folder, load: &str) {
    let lines = "lire cle\nlire cle\ni\nx lanterne\nsoulever lanterne\nnord\nhaut\n";
    let mut play = folder.command(&["play", "moulin.avg", "--terminal"]);
    let play = play.write_stdin(format!("{load}\n{lines}")).assert();
    let said = stdout(play.success());
    for expected in [
        "La meule tourne",
        "Bilan 3 -300.",
        "Bilan 207 -300.",
        "FARINE",
        "allumée",
        "Le grenier",
    ] {
        assert!(said.contains(expected), "{expected}: {said}");
    }
    assert!(!said.contains("écu"), "{said}");
}

#[test]
fn the_engine_loads_a_save_disc_as_it_is() {
    let folder = folder_with(&["moulin-saves.dsk"]).with("moulin.avg", script());
    assert_plays_on(&folder, "charger 2");
}

#[test]
fn a_save_disc_and_its_legends_carry_over_to_an_edited_script() {
    let names = ["moulin-saves.dsk", "moulin-saves.json"];
    let folder = folder_with(&names).with("moulin.avg", edited_script());
    assert_plays_on(&folder, "charger 2");
    assert!(names.iter().all(|name| folder.read(name) == stored(name)));
}

#[test]
fn a_save_disc_of_version_2_loads_as_it_is_or_by_its_legends() {
    for (extensions, script) in [
        (&["dsk"][..], script()),
        (&["dsk", "json"], edited_script()),
    ] {
        let mut folder = Folder::new().with("moulin.avg", script);
        for extension in extensions {
            let file = stored(&format!("moulin-v2-saves.{extension}"));
            folder = folder.with(&format!("moulin-saves.{extension}"), file);
        }
        assert_plays_on(&folder, "charger 2");
    }
}

#[test]
fn a_quick_save_carries_over_to_an_edited_script() {
    let folder = folder_with(&["moulin-quick1.sna"]).with("moulin.avg", edited_script());
    assert_plays_on(&folder, "/load 1");
}

#[test]
fn a_scenario_s_save_disc_loads_as_it_is_or_by_its_legends() {
    let scenario = String::from_utf8(stored("cellar.yaml")).unwrap();
    let edited = scenario.replace("rooms:\n", "rooms:\n  - {id: gate, choices: [yard]}\n");
    for (names, scenario) in [
        (&["cellar-saves.dsk"][..], scenario),
        (&["cellar-saves.dsk", "cellar-saves.json"], edited),
    ] {
        let folder = folder_with(names).with("cellar.yaml", scenario);
        let mut play = folder.command(&["play", "cellar.yaml", "--terminal"]);
        let said = stdout(play.write_stdin("load 3\n1\ngo up\n").assert().success());
        let cellar = "A cellar, Zoë: -7 coins, 50 seconds, and a key.";
        assert!(said.contains(cellar), "{said}");
        assert!(said.trim_end().ends_with("> 1\n> go up\nA yard."), "{said}");
    }
}

#[test]
fn a_world_s_save_disc_loads_as_it_is_or_by_its_names() {
    let script = String::from_utf8(stored("vault.avg")).unwrap();
    let more = "#START porch\n#OBJECT box,\"a box\"\n#IS CONTAINER\n#ROOM cave,\"Cave\"\n#UP porch";
    let edited = script.replace("#ROOM porch", &format!("{more}\n#ROOM porch"));
    for (names, script) in [
        (&["vault-saves.dsk"][..], script),
        (&["vault-saves.dsk", "vault-saves.json"], edited),
    ] {
        let folder = folder_with(names).with("vault.avg", script);
        let mut play = folder.command(&["play", "vault.avg", "--terminal"]);
        let play = play.write_stdin("load 4\ni\nscore\nsw\n");
        let said = stdout(play.assert().success());
        for expected in [
            "pitch dark",
            "You are wearing a coat.\nIn the coat you see a key.",
            "3 out of 3",
            "The dog goes to the northeast.",
        ] {
            assert!(said.contains(expected), "{expected}: {said}");
        }
    }
}

/// A snapshot holds no ROM, so this also fails if a routine of our firmware moves.
#[test]
fn a_save_state_goes_on_under_our_firmware() {
    let folder = folder_with(&["counter.sna"]);
    assert_eq!(
        folder.run("run counter.sna --frames 170 --type xy"),
        "xyEFG\n"
    );
    let folder = folder.with("a.replay", "load counter.sna\nwait 1 s\nexpect text \"Z\"");
    let screen = stdout(folder.dedale(&["test", "a.replay"]).failure());
    assert!(screen.contains("| ABCDE\n"), "{screen}");
}

#[test]
fn a_later_release_s_files_are_refused_and_kept() {
    let with_next_version = |name: &str, mark: &[u8], skipped: usize| {
        let mut bytes = stored(name);
        let at = bytes
            .windows(mark.len())
            .position(|run| run == mark)
            .unwrap();
        bytes[at + mark.len() + skipped] += 1;
        bytes
    };
    let legends = with_next_version("moulin-saves.json", b"\"format\":", 0);
    let folder = folder_with(&["moulin.avg"])
        .with("moulin-saves.json", &legends)
        .with("counter.sna", with_next_version("counter.sna", b"DDAY", 4));
    folder.refuses("play moulin.avg --terminal", 1, "a later release");
    folder.refuses("run counter.sna --headless", 1, "a later version");
    assert_eq!(folder.read("moulin-saves.json"), legends);
}
