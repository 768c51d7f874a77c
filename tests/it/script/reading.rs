//! What a sound script means.

use super::{alone, game, game_of, load};
use crate::support::{outside, repository};
use dedale::internals::files::HostFiles;
use dedale::internals::game::{
    Command, Direction, ObjectId, Outcome, Piece, RoomId, Shape, Variable, VariableId, ViewId,
};
use dedale::internals::script::avg::keywords::{DIRECTIVES, WORDS};
use std::collections::BTreeSet;

const VIEW: &str = "#LIBELLE A,A\n#VUE 1,1,A\n#SALLE 1\n";

#[test]
fn case_spaces_comments_and_number_bases_do_not_matter() {
    let game = game(
        "  #salle\t&0A\u{a0}( 1, -2 ,3 ) ; ici\n#Nord %1011;là\n#sud #0B\n#est 0xb\n\
         #objet_fixe 1 , obj_eteint\n#SALLE 11\n#objet 1,f,épée\n#LIBELLE ÉPÉE ,  a, b ; c  ",
    );
    let room = &game.rooms[&RoomId(10)];
    assert_eq!(
        Direction::ALL.map(|way| room.exits[way].map(u8::from))[..4],
        [Some(11), Some(11), Some(11), None]
    );
    assert_eq!(room.position, Some((1, -2, 3)));
    assert!(
        game.things[0]
            .statuses
            .has(dedale::internals::game::Status::Unlit)
    );
    assert_eq!(game.objects[&ObjectId(1)].name.text, "a, b ; c");
}

#[test]
fn labels_hold_values_breaks_and_plain_braces() {
    let game = game("#SALLE 1\n#LIBELLE A,{{ Or }}…{/}{SALLE} {x\n#VARIABLE x\n#VARIABLE or");
    let literal = |text: &str| Piece::Literal(text.into());
    let expected = [
        literal("{"),
        Piece::Value(Variable::Named(VariableId(1))),
        literal("}...\n{SALLE} {x"),
    ];
    assert_eq!(game.texts[0].pieces, expected);
}

#[test]
fn the_start_and_the_name_have_defaults() {
    let starts = |lines| game(&format!("#SALLE 7\n#SALLE 3\n#SALLE 5\n{lines}")).starts;
    assert_eq!(starts(""), [RoomId(3)]);
    assert_eq!(starts("#DEPART_MIN 5"), [RoomId(5)]);
    assert_eq!(starts("#DEPART_MIN 4\n#DEPART_MAX 9"), [5, 7].map(RoomId));
    assert_eq!(game(VIEW).title, "jeu");
}

#[test]
fn a_room_loses_unless_it_has_a_way_out_of_its_own() {
    let outcome = |lines| game(&format!("{VIEW}{lines}\n#SALLE 2")).rooms[&RoomId(1)].outcome;
    for way_out in [
        "#BAS 2",
        "#COMMANDE CMD_LIRE,0,0,RES_CMD_EST_OK,2,0,0",
        "#COMMANDE CMD_LIRE,0,0,0,0,RES_CMD_DEPL,2",
        "#CHGT_VUE 1\n#ZONE 1,CERCLE(9,9,9),RES_CMD_DEPL,2",
    ] {
        assert_eq!(outcome(way_out), None, "{way_out}");
    }
    assert_eq!(
        outcome("#COMMANDE CMD_LIRE,0,0,RES_CMD_EST_NOK,0,0,0"),
        Some(Outcome::Lost)
    );
    assert_eq!(
        outcome("#PARTOUT\n#COMMANDE CMD_LIRE,0,0,RES_CMD_DEPL,2"),
        Some(Outcome::Lost)
    );
    assert_eq!(outcome("#BAS 2\n#ARRIVEE 1"), Some(Outcome::Won));
}

#[test]
fn files_are_found_in_any_case_and_from_windows_paths() {
    for name in ["art/cour.scr", "ART\\Cour.SCR", "\"./Art/cour.scr\""] {
        let files = alone(&format!("{VIEW}#IMAGE 1,4,{name}"));
        let game = game_of(
            &files
                .with("Art/COUR.scr", "screen")
                .with("Art/cour.pal", "inks"),
        );
        let picture = game.views[&ViewId(1)].picture.as_ref().unwrap();
        assert_eq!(*picture.asset.bytes, *b"screen");
        assert_eq!(*picture.palette_file.as_ref().unwrap().bytes, *b"inks");
        assert_eq!(game.views[&ViewId(1)].sides, 0b101);
    }
}

#[test]
fn an_included_file_names_files_from_its_own_folder() {
    let files = alone(&format!("{VIEW}#INCLURE plus/suite.avg\n#EST 1"))
        .with("plus/suite.avg", "#SON_JEU 9,a;b.mus\n#SALLE 2")
        .with("plus/a;b.mus", "song");
    let game = game_of(&files);
    assert_eq!(*game.sounds[&9].bytes, *b"song");
    assert_eq!(
        game.rooms[&RoomId(2)].exits[Direction::East],
        Some(RoomId(1))
    );
}

#[test]
fn slices_count_from_their_offsets() {
    let script = format!(
        "{VIEW}#NOM_IMAGE C:\\JEUX\\JEU.MAP\n#OFFSET_IMAGE 2\n#IMAGE 1,1,1,3 ; a, b\n\
         #OFFSET_MUSIQUE 4\nTAILLE_MUSIQUE 4\n#NOM_MUSIQUE jeu.map\n#MUSIQUE_JEU 3,1 ; air\n\
         #NOM_SON jeu.map\n#SON_JEU 0,8\n#FIN_AVECMUSIQUE\n\
         #INTRO_AVECIMAGE\n#INTRO_OFFSET_IMAGE 6\n#INTRO_NOM_IMAGE jeu.map\n#INTRO_MODEECR 2\n#INTRO_COUL 1,26\n\
         #INTRO_AVECTEXTE\n#INTRO_OFFSET_FONTE 9\n#INTRO_TXTFONT jeu.map\n#INTRO_TEXTE  >  a ; > b "
    );
    let (game, diagnostics) = load(&alone(&script).with("jeu.map", "0123456789"), true);
    let game = game.unwrap_or_else(|| panic!("{diagnostics}"));
    assert_eq!(
        *game.views[&ViewId(1)].picture.as_ref().unwrap().asset.bytes,
        *b"345"
    );
    assert_eq!(*game.tunes[&3].bytes, *b"567");
    assert_eq!(*game.sounds[&0].bytes, *b"89");
    assert_eq!((game.intro.tune, game.ending.tune), (None, Some(3)));
    let picture = game.intro.picture.unwrap();
    assert_eq!(*picture.asset.bytes, *b"6789");
    assert_eq!((picture.mode, picture.inks[&1]), (Some(2), 26));
    assert_eq!(*game.intro.font.unwrap().bytes, *b"9");
    assert_eq!(game.intro.lines[0].text, "  a ; > b ");
}

#[test]
fn sprites_and_zones_keep_their_settings() {
    let script = format!(
        "{VIEW}#RENDU sprite 4,MODE1,TRAMAGE\n#PALETTE SPRITE 4,3,6\n#SPRITE 4,319,127,s.png\n\
         #ZONE 1,RECTANGLE(9,1,2,8),HAUT\n#ZONE 1,polygone(0,0, 9,0, 0,9),RES_CMD_DEPL,1"
    );
    let game = game_of(&alone(&script).with("s.png", "sprite"));
    let sprite = &game.sprites[&4];
    assert_eq!(
        (sprite.at, sprite.picture.mode, sprite.picture.dither),
        ((319, 127), Some(1), true)
    );
    assert_eq!(sprite.picture.inks, [(0, 3), (1, 6)].into());
    let zones = game.views[&ViewId(1)]
        .zones
        .iter()
        .map(|zone| (zone.shape.clone(), zone.command));
    let expected = [
        (Shape::Rectangle((2, 1), (9, 8)), Command::Go(Direction::Up)),
        (
            Shape::Polygon(vec![(0, 0), (9, 0), (0, 9)]),
            Command::Jump(RoomId(1)),
        ),
    ];
    assert_eq!(zones.collect::<Vec<_>>(), expected);
}

#[test]
fn both_references_name_every_keyword_in_both_languages() {
    let directives =
        (DIRECTIVES.iter()).flat_map(|it| [it.name, it.english].map(|it| format!("#{it}")));
    let words = WORDS
        .iter()
        .flat_map(|it| [it.name, it.english].map(String::from));
    let keywords = Vec::from_iter(directives.chain(words));
    for manual in [
        include_str!("../../../docs/language.md"),
        include_str!("../../../docs/langage.md"),
    ] {
        let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "#_".contains(letter);
        let words = BTreeSet::from_iter(
            manual
                .split(|letter| !is_in_word(letter))
                .map(str::to_uppercase),
        );
        let missing = keywords.iter().filter(|keyword| {
            let as_listed = keyword
                .replace("#FIN_", "#INTRO_")
                .replace("#ENDING_", "#INTRO_");
            let spellings = [
                as_listed.replace("RES_CMD_", ""),
                format!("#{as_listed}"),
                as_listed,
            ];
            !spellings.iter().any(|it| words.contains(it))
        });
        assert_eq!(Vec::from_iter(missing), [""; 0]);
    }
}

#[test]
fn the_v02_example_passes_the_strict_check_and_its_replay() {
    let folder = repository("examples/moulin-v02");
    let (_, diagnostics) =
        dedale::internals::script::load(&folder.join("moulin-v02.avg"), &HostFiles, true);
    assert_eq!(diagnostics.to_string(), "");
    crate::support::dedale()
        .arg("test")
        .arg(folder)
        .assert()
        .success();
}

#[test]
#[ignore = "reads the games that DEDALE_GAMES names"]
fn v02_scripts_pass_the_strict_check_needs_games() {
    for (name, rooms) in [("continent.avg", 11), ("largest.avg", 221)] {
        let (game, diagnostics) =
            dedale::internals::script::load(&outside("DEDALE_GAMES").join(name), &HostFiles, true);
        assert_eq!(diagnostics.to_string(), "");
        assert_eq!(game.unwrap().rooms.len(), rooms);
    }
}
