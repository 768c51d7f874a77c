//! `dedale build`, and what does not fit.

use crate::generated::{picture, prose};
use crate::support::{Folder, play, repository};
use dedale::internals::cpc::Model;
use dedale::internals::files::HostFiles;
use dedale::internals::media::amsdos;
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{Compiled, SECOND, Session, Setup, Software};

/// A room for each picture, each with the side mask that `mask` gives its number.
fn gallery(pictures: u8, mask: fn(u8) -> u8) -> Folder {
    let mut random = fastrand::Rng::with_seed(1);
    let mut folder = Folder::new();
    let mut script = "#NOM_JEU La galerie\n#LIBELLE MUR,Un mur.\n".to_owned();
    for n in 1..=pictures {
        folder = folder.with(&format!("{n}.png"), picture(&mut random, 1));
        let (mask, next) = (mask(n), n % pictures + 1);
        script += &format!("#VUE {n},{mask},MUR\n#IMAGE {n},{mask},{n}.png\n");
        script += &format!("#SALLE {n}\n#CHGT_VUE {n}\n#NORD {next}\n");
    }
    folder.with("jeu.avg", script)
}

fn three_sides() -> Folder {
    gallery(2, |n| n)
}

#[test]
fn the_same_script_gives_the_same_labelled_sides() {
    let folder = three_sides();
    let report = folder.run("build jeu.avg -o a");
    assert!(
        report.contains("Memory") && report.contains("Side 3"),
        "{report}"
    );
    folder.run("build jeu.avg -o b");
    for side in 1..=3 {
        let bytes = folder.read(&format!("a/jeu-{side}.dsk"));
        assert!(bytes == folder.read(&format!("b/jeu-{side}.dsk")));
        let disc = Disc::parse(&bytes).unwrap();
        assert_eq!(disc.cylinders(), 40);
        let order = disc
            .track(39, 0)
            .unwrap()
            .sectors
            .iter()
            .map(|it| it.id.record & 15);
        assert_eq!(order.collect::<Vec<_>>(), [1, 6, 2, 7, 3, 8, 4, 9, 5]);
        let files = amsdos::list(&disc).unwrap();
        let names: Vec<_> = files.iter().map(|it| it.name.to_string()).collect();
        assert_eq!(names, ["DISC.BIN".to_owned(), format!("LAGALERI.F{side}")]);
    }
}

#[test]
fn a_picture_side_says_where_to_start() {
    let folder = three_sides();
    folder.run("build jeu.avg");
    let side = Disc::parse(&folder.read("jeu-3.dsk")).unwrap();
    let mut session = Session::new(Software::Discs(vec![side]), &Setup::default()).unwrap();
    session.run_for(5 * SECOND);
    let screen = session.screen_text();
    for words in ["La galerie", "Face 3", "depuis la face 1"] {
        assert!(screen.contains(words), "{screen}");
    }
}

#[test]
fn a_rebuild_keeps_the_save_disc_and_warns_of_a_stale_side() {
    let folder = three_sides().with("jeu-saves.dsk", "a tester's saves");
    folder.run("build jeu.avg");
    folder.refuses(
        "build jeu.avg --pack",
        0,
        "jeu-2.dsk is not part of this build",
    );
    assert_eq!(folder.read("jeu-saves.dsk"), b"a tester's saves");
}

#[test]
fn a_full_side_names_its_largest_items_and_packing_mends_it() {
    let folder = gallery(20, |_| 1);
    for command in ["check jeu.avg", "build jeu.avg -o out"] {
        folder.refuses(command, 1, "side 2 is too full by");
        folder.refuses(command, 1, "its largest items are view ");
    }
    assert!(!folder.path("out").exists());
    let report = folder.run("build jeu.avg --pack");
    assert!(
        report.contains("Side 2") && !report.contains("Side 3"),
        "{report}"
    );
}

#[test]
fn what_overflows_memory_is_named() {
    for bytes in [60_000, 90_000, 300_000] {
        let text = prose(&mut fastrand::Rng::with_seed(1), bytes);
        let script = format!(
            "#LIBELLE T,{text}\n#SALLE 7\n#NORD 7\n#ENTREE\n#RESULTAT RES_CMD_AFFLIBELLE,T\n"
        );
        let folder = Folder::new().with("jeu.avg", script);
        folder.refuses("build jeu.avg", 1, "more memory than a CPC 464 has");
        folder.refuses("build jeu.avg", 1, "the buffer for room 7");
    }
}

#[test]
fn faults_in_several_assets_are_reported_together() {
    let script = "#LIBELLE V,v\n#VUE 1,1,V\n#IMAGE 1,1,a.png\n#MUSIQUE_JEU 0,b.mus\n#SALLE 0\n#NORD 0\n#CHGT_VUE 1";
    let folder = Folder::new()
        .with("jeu.avg", script)
        .with("a.png", b"\x89PNG\r\n\x1a\nbad")
        .with("b.mus", "A: ?");
    folder.refuses("check jeu.avg", 1, "a.png");
    folder.refuses("check jeu.avg", 1, "b.mus:1");
}

#[test]
fn a_game_needs_nothing_but_a_room() {
    let mut session = play("#SALLE 0\n#NORD 0");
    assert!(
        session
            .command("prendre tout")
            .unwrap()
            .contains("rien à prendre")
    );
}

#[test]
fn only_a_128k_machine_goes_back_to_a_room_without_its_disc() {
    let folder = three_sides();
    let game = Compiled::load(&folder.path("jeu.avg"), &HostFiles).unwrap();
    for (model, asks) in [(Model::Cpc6128, false), (Model::Cpc464, true)] {
        let setup = Setup {
            model,
            ..Setup::default()
        };
        let mut session = Session::at_first_prompt(&game, &setup).unwrap();
        session.command("regarder").unwrap();
        let first_room = session.screenshot();
        assert!(
            session
                .command("nord")
                .unwrap()
                .contains("Insérez la face 3")
        );
        assert_eq!(session.command("nord").unwrap().contains("Insérez"), asks);
        assert!(session.screenshot() == first_room);
    }
}

#[test]
fn other_programs_accept_every_disc_needs_tools() {
    let folder = Folder::new();
    let script = repository("examples/ys/ys.avg");
    folder
        .dedale(&["build", script.to_str().unwrap()])
        .success();
    let mut session = play("#SALLE 0\n#NORD 0");
    session.command("sauver").unwrap();
    let saves = session
        .disc(dedale::internals::session::Slot::Saves)
        .unwrap();
    let folder = folder.with("used-saves.dsk", saves.to_bytes());
    assert!(folder.names().len() >= 3);
    for disc in folder.names() {
        folder.tool(&format!("fsck.cpm -f cpcdata -T dsk -n {disc}"));
        folder.tool(&format!(
            "dsktrans -itype dsk -otype raw -format cpcdata {disc} raw"
        ));
        assert_eq!(folder.read("raw").len(), 40 * 9 * 512);
    }
}

#[test]
fn a_picture_outlives_its_place_in_the_cache() {
    let folder = gallery(6, |_| 1);
    let mut random = fastrand::Rng::with_seed(1);
    let mut script = String::from_utf8(folder.read("jeu.avg")).unwrap() + "#PARTOUT\n";
    let mut replay = "game jeu.avg\n> n\n> annuler\n".to_owned();
    // Far more text than the cache holds is read while the first picture is on show.
    for n in 1..=50 {
        script += &format!(
            "#LIBELLE T{n},{}\n#CHAQUE_TOUR\n#SI GLOBALE == {n}\n",
            prose(&mut random, 3600)
        );
        script += &format!("#RESULTAT RES_CMD_AFFLIBELLE,T{n}\n");
        replay += "> lire\n";
    }
    script += "#COMMANDE CMD_LIRE\n#FAIRE GLOBALE = GLOBALE + 1\n";
    replay += "key TAB\nwait 1 s\nwait prompt\nexpect screen 1.png";
    folder
        .with("jeu.avg", script)
        .with("jeu.replay", replay)
        .run("test jeu.replay");
}
