//! `dedale build`, which always starts cold, and how it grows with the script.

use crate::process::{Cost, DEDALE, measured};
use crate::{flagship, heading, outside, say};
use std::fmt::Write;
use std::path::Path;

const RUNS: usize = 7;
const ROOMS: [usize; 5] = [13, 27, 55, 110, 220];
const WORDS_A_TEXT: usize = 60;

pub fn report() {
    let largest = outside("DEDALE_GAMES", "largest.avg", "the largest game");
    let folder = tempfile::tempdir().unwrap();
    let row = |name: &str, script: &Path| {
        let mut command = measured(DEDALE);
        command
            .arg("build")
            .arg(script)
            .arg("-o")
            .arg(folder.path());
        say(format!(
            "| {name} | {} |",
            Cost::median(RUNS, &mut command).cells()
        ));
    };
    heading(&["Script", "Time", "CPU time", "Memory"]);
    row("L'Horloge d'Ys, pictures and all", &flagship());
    largest.inspect(|script| row("`largest.avg`", script));
    for rooms in ROOMS {
        let (path, script) = (folder.path().join("made.avg"), script(rooms));
        std::fs::write(&path, &script).unwrap();
        row(&format!("{rooms} rooms, {} KB", script.len() / 1000), &path);
    }
}

/// A corridor, where each room has a text, an object and a rule of its own.
fn script(rooms: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || {
        let syllable = |_| ["bdlmnprstv", "aeiou"].map(|it| random.choice(it.as_bytes()).copied());
        String::from_iter((0..3).flat_map(syllable).flatten().map(char::from))
    };
    let (mut things, mut places) = (String::new(), String::new());
    for room in 1..=rooms {
        let text = Vec::from_iter((0..WORDS_A_TEXT).map(|_| word())).join(" ");
        let (name, next) = (word().to_uppercase(), room % rooms + 1);
        let _ = writeln!(things, "#LIBELLE V{room},{text}.\n#VUE {room},1,V{room}");
        let _ = writeln!(things, "#LIBELLE O{room},{name}\n#OBJET {room},M,O{room}");
        let _ = writeln!(
            places,
            "#SALLE {room}\n#CHGT_VUE {room}\n#OBJET_VISIBLE {room}"
        );
        let _ = writeln!(
            places,
            "#COMMANDE CMD_OUVRIR,{room},0,RES_CMD_NORD_OK,{next}"
        );
    }
    format!("#DEPART_MIN 1\n#DEPART_MAX 1\n#ARRIVEE {rooms}\n{things}{places}")
}
