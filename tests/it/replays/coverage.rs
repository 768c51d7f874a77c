//! `test --coverage` and `--lcov`

use crate::support::{Folder, dedale, engine_sources, repository};
use std::collections::BTreeMap;

/// By file and line.
fn counts(lcov: &[u8]) -> BTreeMap<(String, usize), u64> {
    let (mut file, mut counts) = (String::new(), BTreeMap::new());
    for line in String::from_utf8_lossy(lcov).lines() {
        match line.split_once(':') {
            Some(("SF", path)) => file = path.replace('\\', "/"),
            Some(("DA", pair)) => {
                let (number, count) = pair.split_once(',').unwrap();
                counts.insert(
                    (file.clone(), number.parse().unwrap()),
                    count.parse().unwrap(),
                );
            }
            _ => {}
        }
    }
    counts
}

/// Each line that counts ends with its count.
const SCRIPT: &str = "#LIBELLE CLE,CLE
#LIBELLE CAVE,Une cave ; 2
#LIBELLE COUR,Une cour ; 0
#LIBELLE LU,Un chiffre ; 1
#OBJET 1,F,CLE
#VUE 1,1,CAVE ; 2
#VUE 2,1,COUR ; 0
#SALLE 1 ; 2
#CHGT_VUE 1
#HAUT 2
#OBJET_VISIBLE 1 ; 6
#COMMANDE CMD_LIRE,1 ; 3
#SI POSSEDE(1)
#RESULTAT RES_CMD_AFFLIBELLE,LU
#COMMANDE CMD_VIDER,1,0,RES_CMD_OBJ_VIDE,1 ; 0
#SALLE 2 ; 0
#CHGT_VUE 2
#ARRIVEE 2";

const PROGRAM: &str = " org &4000
 ld b,3 ; 1
next: djnz next ; 3
 ret ; 1
 nop ; 0
 db 0";

#[test]
fn each_line_has_the_number_of_times_that_it_ran() {
    let folder = (Folder::new().with("a.avg", SCRIPT).with("a.asm", PROGRAM))
        .with(
            "1.replay",
            "game a.avg\n> lire cle\n> prendre cle\n> lire cle",
        )
        .with("more/2.replay", "game ../a.avg\n> lire cle")
        .with("3.replay", "load a.asm\nwait 1 frame");
    let summary = folder.run("test . --lcov out.info");
    assert!(
        summary.contains("6/10    a.avg  (not 3, 7, 15-16)"),
        "{summary}"
    );
    let (lcov, mut wanted) = (folder.read("out.info"), BTreeMap::new());
    for (name, text) in [("a.avg", SCRIPT), ("a.asm", PROGRAM)] {
        for (number, line) in (1..).zip(text.lines()) {
            let count = line
                .split_once("; ")
                .map(|(_, count)| count.parse().unwrap());
            wanted.extend(count.map(|count| ((name.to_owned(), number), count)));
        }
    }
    let (own, engine): (BTreeMap<_, _>, _) =
        (counts(&lcov).into_iter()).partition(|((file, _), _)| file.starts_with("a."));
    assert_eq!(own, wanted);
    assert!(String::from_utf8_lossy(&lcov).contains("BRDA:12,0,0,1\nBRDA:12,0,1,2\n"));
    assert!(engine.len() > 1000 && engine.keys().all(|(file, _)| folder.path(file).is_file()));
}

const MNEMONICS: &str = "adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei ex exx halt \
    im in inc ind indr ini inir jp jr ld ldd lddr ldi ldir neg nop or otdr otir out outd outi pop push res \
    ret reti retn rl rla rlc rlca rld rr rra rrc rrca rrd rst sbc scf set sla sra srl sub xor";

/// An instruction that no game has assembled counts as missed. The kit is for other programs.
#[test]
fn the_replays_pass_and_run_95_percent_of_the_engine() {
    let results = Folder::new();
    let mut test = dedale();
    test.current_dir(repository(""))
        .args(["test", "tests/replays", "--strict"]);
    test.args(
        ["victoire", "joystick"].map(|name| format!("tests/stored/ys/replays/{name}.replay")),
    );
    test.arg("--failures").arg(results.path("failures"));
    test.arg("--lcov")
        .arg(results.path("lcov.info"))
        .assert()
        .success();
    let counts = counts(&results.read("lcov.info"));
    let (mut run, mut all) = (0, 0);
    for (name, source) in engine_sources()
        .into_iter()
        .filter(|it| !it.0.starts_with("kit"))
    {
        // A macro's instructions count where it is called.
        let mut is_in_macro = false;
        for (number, line) in (1..).zip(source.lines()) {
            let count = counts.get(&(format!("engine-z80/{name}"), number));
            let code = line.split(';').next().unwrap().rsplit(':').next().unwrap();
            let word = code.split_whitespace().next().unwrap_or_default();
            is_in_macro = word == "macro" || is_in_macro && word != "endm";
            let is_instruction = !is_in_macro && MNEMONICS.split(' ').any(|it| it == word);
            all += usize::from(count.is_some() || is_instruction);
            run += usize::from(count > Some(&0));
        }
    }
    println!("{run} of {all}");
    assert!(100 * run >= 95 * all, "{run} of {all}");
}
