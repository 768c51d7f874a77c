//! Completion, hover, navigation, the outline and the hints.

use super::*;
use dedale::internals::replay::{check_keywords, line_keywords};
use dedale::internals::script::avg::keywords::DIRECTIVES;

impl Editor {
    /// The items offered at the end of a text that is added to a file.
    fn offers(&mut self, name: &str, added: &str) -> Vec<Value> {
        let saved = String::from_utf8(self.folder.read(name)).unwrap();
        let place = self.write(name, &format!("{saved}{added}"));
        let items = self.request("textDocument/completion", place).unwrap();
        self.write(name, &saved);
        items.as_array().unwrap().clone()
    }

    fn hover(&mut self, name: &str, marked: &str) -> String {
        self.ask("hover", name, marked)["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .into()
    }
}

fn v02() -> Editor {
    Editor::new(copy_of("examples/moulin-v02"))
}

#[test]
fn completion_offers_what_fits_the_position() {
    let mut editor = Editor::new(sample());
    // Each row has the words that must be offered, and those that must not.
    for (name, added, wanted, unwanted) in [
        ("mill.avg", "    #DE", "#DESCRIPTION #ROOM", "#SALLE yard"),
        ("mill.avg", "#SALLE cave\n#", "#NORD", "#NORTH"),
        ("mill.avg", "#NORTH ", "yard loft", "goose nips #ROOM"),
        ("mill.avg", "#NORTH yard,", "goose", "yard"),
        (
            "mill.avg",
            "#INSTEAD ",
            "stroke TAKE NORTH",
            "goose PRENDRE",
        ),
        ("mill.avg", "#MOVE goose, N", "NOWHERE yard goose", "nips"),
        ("mill.avg", "#IF n", "nips HAS NOT", "stroke"),
        ("mill.avg", "#IF HAS(", "goose", "nips yard"),
        ("mill.avg", "#IF STATE(goose,", "OPEN LIT", "goose"),
        (
            "mill.avg",
            "#SAY \"One, two; \n   three {",
            "nips SCORE if",
            "yard",
        ),
        ("mill.avg", "#SAY \"{if ", "nips HAS", "if"),
        (
            "mill.avg",
            "#SAY \"Just {nips} words ",
            "",
            "nips yard #ROOM",
        ),
        ("mill.avg", "#NORTH ; ", "", "yard"),
        ("mill.avg", "#INCLUDE ", "rooms", "mill.avg yard"),
        ("mill.avg", "#INCLUDE rooms/y", "yard.avg", "rooms"),
        ("tests/bite.replay", "ex", "expect wait", "room"),
        ("tests/bite.replay", "expect ", "room not", "expect"),
        ("tests/bite.replay", "expect not room ", "yard", "goose"),
        ("tests/bite.replay", "expect state goose ", "OPEN", "goose"),
        ("tests/bite.replay", "wait 3 ", "frames", "prompt"),
        ("tests/bite.replay", "key SHIFT+", "RETURN", "expect"),
        ("tests/bite.replay", "restore ../", "mill.avg", "yard"),
        ("tests/bite.replay", "> take ", "", "expect"),
        ("ferry.yaml", "", "global_events", "choices"),
        ("ferry.yaml", "    cho", "choices", "title choix"),
        (
            "ferry.yaml",
            "    choices:\n      - ",
            "to if quay",
            "choices",
        ),
        (
            "ferry.yaml",
            "    choices:\n      - to: q",
            "quay previous",
            "if rope",
        ),
        ("ferry.yaml", "        if: ", "rope v_coins_v", "quay"),
        (
            "ferry.yaml",
            "        text: You have v_",
            "v_coins_v",
            "rope",
        ),
        ("demo.asm", "        l", "ld twice", "draw hl"),
        (
            "demo.asm",
            "next    ld hl,",
            "draw WIDTH bc",
            "ld twice .loop",
        ),
        ("demo.asm", "        jr .", ".loop", "ld"),
        (
            "demo.asm",
            "        include \"",
            "parts dedale:kit.asm",
            "draw",
        ),
    ] {
        let items = editor.offers(name, added);
        let has = |word: &str| items.iter().any(|it| it["label"] == word);
        assert!(
            wanted.split_whitespace().all(has),
            "after `{added}`: {items:?}"
        );
        assert!(
            !unwanted.split_whitespace().any(has),
            "after `{added}`: {items:?}"
        );
    }
}

#[test]
fn a_games_own_z80_code_is_offered_the_games_symbols() {
    let folder = (sample().with("mill.avg", format!("{MAIN}#Z80 peek,peek.asm\n")))
        .with("peek.asm", " jp game_print\n");
    let mut editor = Editor::new(folder);
    for (name, is_offered) in [("peek.asm", true), ("demo.asm", false)] {
        let items = editor.offers(name, " ld hl,");
        for label in ["game_set", "var_nips"] {
            assert_eq!(items.iter().any(|it| it["label"] == label), is_offered);
        }
    }
    assert!(editor.hover("peek.asm", "game_pr‸int").contains("ASCII"));
}

#[test]
fn a_v02_line_gets_its_own_spellings_and_the_meaning_of_numbers() {
    let mut editor = v02();
    let verbs = editor.offers("moulin-v02.avg", "\n#COMMANDE ");
    assert!(verbs.iter().any(|it| it["label"] == "CMD_OUVRIR"));
    let values = editor.offers(
        "moulin-v02.avg",
        "\n#COMMANDE CMD_OUVRIR,1,0,RES_CMD_OBJ_APPARAIT,",
    );
    let key = values.iter().find(|it| it["label"] == "3").unwrap();
    assert_eq!(key["detail"].as_str().unwrap().to_lowercase(), "cle");
}

#[test]
fn every_keyword_is_offered_with_its_help() {
    let mut editor = Editor::new(sample());
    for (name, added, count) in [
        ("mill.avg", "#", Some(DIRECTIVES.len())),
        ("demo.replay", "", Some(line_keywords().count())),
        ("demo.replay", "expect not ", Some(check_keywords().count())),
        ("demo.asm", " ", None),
    ] {
        let mut items = editor.offers(name, added);
        items.retain(|it| it["label"] != "twice");
        assert!(count.is_none_or(|count| count == items.len()), "{name}");
        items.retain(|it| it["documentation"].is_null());
        let labels = Vec::from_iter(items.iter().map(|it| &it["label"]));
        assert!(
            labels.is_empty(),
            "src/lsp/languages has no help for {labels:?}"
        );
    }
}

#[test]
fn hover_explains_keywords_and_names() {
    let mut editor = Editor::new(sample());
    for (name, marked, wanted) in [
        (
            "mill.avg",
            "‸#VARIABLE",
            "#VARIABLE name[,value]\n```\n\nDeclares a variable",
        ),
        ("mill.avg", "#LANGUAGE E‸N", "English."),
        (
            "mill.avg",
            "#DOWN ya‸rd",
            "room **yard**\n\n```\n#ROOM yard,\"The *mill* yard\"",
        ),
        (
            "rooms/yard.avg",
            "{ni‸ps}",
            "3 at the start\n\n```\n; How often the goose has bitten.",
        ),
        ("tests/bite.replay", "expect he‸re", "in the room"),
        ("tests/bite.replay", "bi‸rd", "object **goose**"),
        ("ferry.yaml", "cho‸ices", "The ways out"),
        ("demo.asm", "call d‸raw", "; Draws a row. Changes B.\ndraw:"),
        ("demo.asm", "j‸r", "Jumps"),
    ] {
        let text = editor.hover(name, marked);
        assert!(text.contains(wanted), "{marked}: {text}");
    }
    assert_eq!(editor.hover("rooms/yard.avg", "bit‸ten"), "");
    // A symbol's value comes with the build, which sends nothing if it finds no fault.
    let has_value = |_| {
        std::thread::sleep(Duration::from_millis(400));
        editor.hover("demo.asm", "st‸art").contains("`&4007`")
    };
    assert!((0..300).any(has_value));

    let mut french = Editor::with(sample(), Some(Language::French), json!({}));
    assert!(
        french
            .hover("mill.avg", "#VARI‸ABLE")
            .contains("Déclare une variable")
    );
    assert!(
        v02()
            .hover("moulin-v02.avg", "#OBJET_FIXE ‸9")
            .to_lowercase()
            .contains("object **9**\n\noie")
    );
}

#[test]
fn signatures_mark_the_argument_that_is_being_typed() {
    let help = Editor::new(sample()).ask("signatureHelp", "mill.avg", "nips,‸3");
    let signature = &help["signatures"][0];
    assert_eq!(signature["label"], "#VARIABLE name[,value]");
    assert_eq!(
        signature["parameters"],
        json!([{ "label": [10, 14] }, { "label": [16, 21] }])
    );
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn references_cross_includes_and_replays() {
    let mut editor = Editor::new(sample());
    for (name, marked, wanted) in [
        (
            "tests/bite.replay",
            "ni‸ps",
            "mill.avg:4 nips; rooms/yard.avg:2 nips; rooms/yard.avg:7 nips; rooms/yard.avg:7 nips; tests/bite.replay:5 nips",
        ),
        (
            "parts/draw.asm",
            "djnz .lo‸op",
            "parts/draw.asm:8 loop; parts/draw.asm:8 loop; demo.asm:5 loop; demo.replay:2 loop",
        ),
        (
            "parts/draw.asm",
            "ld b,co‸unt",
            "parts/draw.asm:2 count; parts/draw.asm:3 count",
        ),
    ] {
        let found = editor.ask("references", name, marked);
        let found = Vec::from_iter(
            found
                .as_array()
                .unwrap()
                .iter()
                .map(|it| editor.describe(it)),
        );
        assert_eq!(found.join("; "), wanted);
    }
    for (name, marked, wanted) in [
        ("mill.avg", "roo‸ms/", "rooms/yard.avg:1 "),
        ("demo.asm", "parts/dr‸aw", "parts/draw.asm:1 "),
        ("tests/bite.replay", "../mi‸ll", "mill.avg:1 "),
    ] {
        let found = editor.ask("definition", name, marked);
        assert_eq!(editor.describe(&found), wanted);
    }
}

#[test]
fn the_outline_nests_rules_in_objects_and_objects_in_rooms() {
    fn brief(items: &Value) -> String {
        let each = items
            .as_array()
            .unwrap()
            .iter()
            .map(|it| match brief(&it["children"]) {
                none if none.is_empty() => it["name"].as_str().unwrap().to_owned(),
                children => format!("{} ({children})", it["name"].as_str().unwrap()),
            });
        Vec::from_iter(each).join(", ")
    }
    let mut editor = Editor::new(sample());
    for (name, wanted) in [
        ("mill.avg", "nips, stroke, loft (#ON_ENTER)"),
        ("rooms/yard.avg", "yard (goose (#INSTEAD stroke))"),
        ("ferry.yaml", "coins, quay, deck (rope)"),
        ("parts/draw.asm", "WIDTH, twice, draw (loop)"),
        ("tests/bite.replay", "The goose bites."),
    ] {
        assert_eq!(brief(&editor.ask("documentSymbol", name, "‸")), wanted);
    }
}

#[test]
fn hints_name_the_numbers_of_a_v02_script() {
    let mut editor = v02();
    let (hints, text) = (
        editor.ask("inlayHint", "moulin-v02.avg", "‸"),
        editor.text("moulin-v02.avg"),
    );
    let after = |words: &str| {
        let end = text.find(words).unwrap() + words.len();
        let hint = hints
            .as_array()
            .unwrap()
            .iter()
            .find(|it| offset(&text, &it["position"]) == end);
        hint.map(|it| it["label"].as_str().unwrap().to_lowercase())
    };
    assert_eq!(after("#COMMANDE CMD_OUVRIR,1").unwrap(), "porte");
    assert_eq!(after("#COMMANDE CMD_OUVRIR,1,3").unwrap(), "cle");
    assert!(after("RES_CMD_NORD_OK,2").unwrap().contains("cuisine"));
    assert_eq!(after("#OBJET 1"), None);
}

#[test]
fn the_extension_learns_what_to_run_and_gets_the_map() {
    let mut editor = Editor::new(sample().with("pc/boot.asm", "mov eax, 1\n"));
    for (name, entry, is_ours) in [
        ("rooms/yard.avg", "mill.avg", true),
        ("parts/draw.asm", "demo.asm", true),
        ("pc/boot.asm", "pc/boot.asm", false),
    ] {
        let place = editor.point(name, "‸");
        let project = editor.request("dedale/project", place).unwrap();
        assert_eq!(editor.name(project["entry"].as_str().unwrap()), entry);
        assert_eq!(project["isForDedale"], is_ours);
    }
    let place = editor.write("mill.avg", &MAIN.replace("The loft", "Unsaved"));
    let map = editor.request("dedale/map", place).unwrap();
    let svg = map["svg"].as_str().unwrap();
    assert!(
        svg.contains("Unsaved") && svg.contains(&format!("id={}", map["rooms"][0]["id"])),
        "{map}"
    );
}
