//! Renaming, and the names that it refuses.

use super::*;
use crate::support::setting;
use dedale::internals::script;

impl Editor {
    fn rename(&mut self, mut place: Value, new_name: &str) -> Result<(), String> {
        place["newName"] = new_name.into();
        let edit = self.request("textDocument/rename", place)?;
        self.apply(&edit);
        Ok(())
    }

    fn rename_at(&mut self, name: &str, marked: &str, new_name: &str) -> Result<(), String> {
        let place = self.point(name, marked);
        self.rename(place, new_name)
    }

    fn save(&self) {
        for (name, text) in &self.texts {
            std::fs::write(self.folder.path(name), text).unwrap();
        }
    }
}

#[test]
fn replays_get_the_new_name_and_keep_the_players_words() {
    let mut editor = Editor::new(sample());
    editor
        .rename_at("tests/bite.replay", "here go‸ose", "matilda")
        .unwrap();
    editor.rename_at("mill.avg", "ya‸rd\n", "cour_été").unwrap();
    editor
        .rename_at("rooms/yard.avg", "str‸oke", "fondle")
        .unwrap();
    let wanted = REPLAY
        .replace("here goose", "here matilda")
        .replace("yard", "cour_été");
    assert_eq!(editor.text("tests/bite.replay"), wanted);
    assert!(
        editor
            .text("mill.avg")
            .contains("#VERB CMD_fondle,stroke,pet\n#INCLUDE rooms/yard.avg")
    );

    editor
        .rename_at("ferry.yaml", "id: de‸ck", "bridge")
        .unwrap();
    editor.rename_at("ferry.yaml", "v_co‸ins", "gold").unwrap();
    let wanted = SCENARIO
        .replace("deck", "bridge")
        .replace("coins", "gold")
        .replace("gold.\n", "coins.\n");
    assert_eq!(editor.text("ferry.yaml"), wanted);
    editor.save();
    editor.folder.run("test tests ferry.replay");
}

#[test]
fn z80_names_keep_to_their_scope() {
    let mut editor = Editor::new(sample());
    editor
        .rename_at("parts/draw.asm", "djnz .l‸oop", "next")
        .unwrap();
    editor.rename_at("demo.asm", "call d‸raw", "paint").unwrap();
    let wanted = PROGRAM
        .replace("call draw", "call paint")
        .replace("draw.loop", "paint.next");
    assert_eq!(editor.text("demo.asm"), wanted);
    assert!(
        editor
            .text("demo.replay")
            .contains("mem paint.next = WIDTH")
    );
}

#[test]
fn a_games_own_z80_code_follows_its_variables() {
    let script = MAIN.replace("#WIN", "#CALL peek\n#WIN") + "#Z80 peek,peek.asm\n";
    let mut editor = Editor::new(
        sample()
            .with("mill.avg", script)
            .with("peek.asm", " ld hl,(var_nips)\n ret\n"),
    );
    editor
        .rename_at("peek.asm", "var_ni‸ps", "pincées")
        .unwrap();
    assert_eq!(editor.text("peek.asm"), " ld hl,(var_pincees)\n ret\n");
    editor.save();
    editor.folder.run("test tests");
}

#[test]
fn a_name_that_would_change_the_meaning_is_refused() {
    let script = MAIN.replace("#WIN", "#IF TURNS > 1\n#WIN");
    let mut editor = Editor::new(
        sample()
            .with("mill.avg", script)
            .with("old.avg", "#SALLE 1\n#NORD 1\n"),
    );
    for (name, marked, new_name, cause) in [
        ("mill.avg", "ni‸ps", "goose", "also names"),
        ("mill.avg", "ni‸ps", "turns", "already means something else"),
        ("mill.avg", "ni‸ps", "two words", "cannot be a name"),
        ("mill.avg", "ni‸ps", "", "cannot be a name"),
        ("mill.avg", "#GA‸ME", "x", "no name of yours"),
        ("old.avg", "#NORD ‸1", "yard", "A number"),
        ("ferry.yaml", "ro‸pe", "cord", "what the player reads"),
        ("demo.asm", "sta‸rt", "draw", "already means something else"),
        ("demo.asm", "sta‸rt", "hl", "cannot be a name"),
    ] {
        let refusal = editor.rename_at(name, marked, new_name).unwrap_err();
        assert!(refusal.contains(cause), "{new_name}: {refusal}");
    }
}

#[test]
fn the_programs_that_share_a_file_are_renamed_together() {
    let other = " org &8000\n include \"parts/draw.asm\"\nmain: jp draw\n";
    let mut editor = Editor::new(sample().with("other.asm", other));
    let refusal = editor.rename_at("demo.asm", "call d‸raw", "main");
    assert!(refusal.unwrap_err().contains("already means"));
    editor.rename_at("demo.asm", "call d‸raw", "paint").unwrap();
    assert_eq!(
        editor.text("other.asm"),
        other.replace("jp draw", "jp paint")
    );
}

#[test]
fn a_file_in_an_older_encoding_is_edited_only_once_it_is_open() {
    let latin1 = Vec::from_iter(YARD.chars().map(|it| it as u8));
    let mut editor = Editor::new(sample().with("rooms/yard.avg", latin1));
    let refusal = editor.rename_at("mill.avg", "ni‸ps", "bites");
    assert!(refusal.unwrap_err().contains("`yard.avg` is not in UTF-8"));
    editor.write("rooms/yard.avg", YARD);
    editor.rename_at("mill.avg", "ni‸ps", "bites").unwrap();
    assert_eq!(editor.text("rooms/yard.avg"), YARD.replace("nips", "bites"));
}

#[test]
fn a_room_that_a_text_may_name_is_refused() {
    let scenario = SCENARIO.replace("to: deck", "to: t_next_t") + "text_vars:\n  next: deck\n";
    let mut editor = Editor::new(sample().with("ferry.yaml", scenario));
    let refusal = editor.rename_at("ferry.yaml", "id: de‸ck", "bridge");
    assert!(refusal.unwrap_err().contains("text variable"));
}

/// By default, one name in 67 is renamed, and one that the replay has. `DEDALE_EDITOR_STRIDE=1`
/// renames them all.
#[test]
fn a_renamed_flagship_plays_the_same() {
    let mut editor = Editor::new(copy_of("examples/ys"));
    let read = |editor: &Editor| script::read(&editor.folder.path("ys.avg"), &HostFiles, false).0;
    let (game, stride) = (read(&editor), setting("DEDALE_EDITOR_STRIDE", 67));
    let names = game.names.iter().filter(|it| it.1.definition.is_some());
    for (rank, (entity, name)) in names.enumerate() {
        if rank % stride != 0 && name.text != "sardine" {
            continue;
        }
        let definition = read(&editor).names[entity].definition.clone().unwrap();
        let start = definition.start_position();
        let place = json!({
            "textDocument": { "uri": format!("file://{}", definition.path().display()) },
            "position": { "line": start.line - 1, "character": start.utf16_column - 1 },
        });
        let new_name = format!("renommé_{rank}");
        editor
            .rename(place, &new_name)
            .unwrap_or_else(|why| panic!("{definition}: {why}"));
        editor.save();
        assert!(read(&editor).names[entity].text.ends_with(&new_name));
    }
    assert!(editor.text("replays/victoire.replay").contains("renommé_"));

    // The transcript of the victory is taken from the game as it was.
    let original = copy_of("examples/ys");
    for folder in [&original, &editor.folder] {
        let replay = [
            &folder.read("replays/victoire.replay")[..],
            b"\nexpect transcript ../played.txt\n",
        ]
        .concat();
        std::fs::write(folder.path("replays/victoire.replay"), replay).unwrap();
    }
    original.run("test replays/victoire.replay --bless");
    std::fs::write(
        editor.folder.path("played.txt"),
        original.read("played.txt"),
    )
    .unwrap();
    editor.folder.run("test replays/victoire.replay");
}
