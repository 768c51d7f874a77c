//! A generated game that fills eight picture sides, played through on a 64K machine.

use crate::generated::{picture, prose};
use crate::support::replay_with;
use dedale::internals::diagnostic::Language;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::Compiled;
use fastrand::Rng;
use std::fmt::Write;

const ROOMS: usize = 221;
const VIEWS: usize = 255;
const OBJECTS: usize = 120;
const TUNES: usize = 8;
const PROSE_BYTES: usize = 80 * 1024;

fn tune(random: &mut Rng) -> String {
    let mut notes = || {
        (0..600)
            .map(|_| format!(" {}", random.char('a'..='g')))
            .collect::<String>()
    };
    format!("A:{}\nB:{}\nC:{}\n", notes(), notes(), notes())
}

#[test]
fn eight_full_sides_play_in_64k() {
    let mut random = Rng::with_seed(1);
    let mut files = MemoryFiles::default();
    let (mut script, mut replay) = (String::new(), "model 464\n".to_owned());
    let mut written = 0;
    let mut label = |script: &mut String, random: &mut Rng, name: String| {
        let text = prose(random, PROSE_BYTES / (VIEWS + 2 * ROOMS + OBJECTS));
        writeln!(script, "#LIBELLE {name},{text}").unwrap();
        written += text.len();
        text
    };
    for n in 0..TUNES {
        files = files.with(format!("{n}.mus"), tune(&mut random));
        writeln!(script, "#MUSIQUE_JEU {n},{n}.mus").unwrap();
    }
    let mut descriptions = Vec::new();
    for n in 1..=OBJECTS {
        descriptions.push(label(&mut script, &mut random, format!("D{n}")));
        writeln!(
            script,
            "#LIBELLE O{n},STELE {n}\n#OBJET {n},F,O{n}\n#DESCRIPTION {n},D{n}"
        )
        .unwrap();
    }

    let mut views = 0;
    for room in 0..ROOMS {
        let mut view = |script: &mut String,
                        replay: &mut String,
                        random: &mut Rng,
                        files: &mut MemoryFiles| {
            views += 1;
            let (text, mask) = (
                label(script, random, format!("V{views}")),
                1 << (room * 8 / ROOMS),
            );
            *files = std::mem::take(files).with(format!("{views}.png"), picture(random, 8));
            writeln!(
                script,
                "#VUE {views},{mask},V{views}\n#IMAGE {views},{mask},{views}.png"
            )
            .unwrap();
            writeln!(replay, "expect text \"{text}\"\nexpect screen {views}.png").unwrap();
            views
        };
        let first = view(&mut script, &mut replay, &mut random, &mut files);
        let mut lifted = "RES_CMD_INCVARSALLE,1".to_owned();
        let spare_views = |rooms: usize| rooms * (VIEWS - ROOMS) / (ROOMS - 1);
        if room + 1 < ROOMS && spare_views(room + 1) > spare_views(room) {
            replay += "> soulever stele\n";
            lifted = format!(
                "RES_CMD_SETVUE,{}",
                view(&mut script, &mut replay, &mut random, &mut files)
            );
        }
        let [read, told] =
            ["R", "T"].map(|it| label(&mut script, &mut random, format!("{it}{room}")));
        let (object, tune, next) = (room % OBJECTS + 1, room / 3 % TUNES, (room + 1) % ROOMS);
        writeln!(
            script,
            "#SALLE {room}\n#CHGT_VUE {first}\n#OBJET_FIXE {object},OBJ_FERME
            #COMMANDE CMD_LIRE,{object},0,RES_CMD_AFFLIBELLE,R{room},0,0
            #COMMANDE CMD_PARLER,{object},0,RES_CMD_AFFLIBELLE,T{room},RES_CMD_SETVARGLOB,{room}
            #COMMANDE CMD_SOULEVER,{object},0,{lifted},0,0,UNIQUE
            #COMMANDE CMD_OUVRIR,{object},0,RES_CMD_EST_OK,{next},RES_CMD_OBJ_OUVRE,{object}
            #ENTREE\n#RESULTAT ACT_PLAY_MUS,{tune}"
        )
        .unwrap();
        if room + 1 < ROOMS {
            for (verb, text) in [
                ("lire", &read),
                ("parler", &told),
                ("x", &descriptions[object - 1]),
            ] {
                writeln!(
                    replay,
                    "> {verb} stele\nexpect text \"{text}\"\nexpect not text \"Insérez\""
                )
                .unwrap();
            }
            writeln!(
                replay,
                "expect mem tune_playing = {}\n> ouvrir stele\n> e",
                tune + 1
            )
            .unwrap();
        }
    }
    writeln!(script, "#ARRIVEE {}", ROOMS - 1).unwrap();
    assert!(views == VIEWS && written >= PROSE_BYTES);

    let game = Compiled::load(
        "game.avg".as_ref(),
        &files.clone().with("game.avg", &*script),
    );
    let build = &game.unwrap_or_else(|faults| panic!("{faults}")).build;
    let report = build.report.render(Language::English);
    let sizes = report.lines().filter(|line| line.contains("  views ("));
    let packed: usize = sizes
        .map(|line| {
            line.split_whitespace()
                .next()
                .unwrap()
                .parse::<usize>()
                .unwrap()
        })
        .sum();
    assert!(build.sides.len() == 9 && packed / VIEWS >= 4096, "{report}");
    replay_with(files, &script, &(replay + "expect won"));
}
