//! Scripts, replays, Z80 source, tunes and CSL.

use super::{damage, trials};
use crate::inputs::stored::stored;
use crate::music::rig::Rig;
use crate::support::{Folder, red_square, repository};
use dedale::internals::compile::Options;
use dedale::internals::diagnostic::{Diagnostic, Diagnostics};
use dedale::internals::files::{Files, HostFiles, MemoryFiles, has_extension};
use dedale::internals::media::dsk::Disc;
use dedale::internals::media::music::Song;
use dedale::internals::session::{Compiled, Session, Setup};
use dedale::internals::{asm, replay, script};
use fastrand::Rng;

/// What the stored game lacks: pictures, zones, music, an intro and an ending.
const PRESENTATION: &str = "\
#NOM_IMAGE shared.bin
#OFFSET_IMAGE 2
#IMAGE 1,1,0,55
#IMAGE 2,3,a.png
#RENDU 2,MODE1,TRAMAGE
#PALETTE 1,0,1,2
#SPRITE 1,8,8,C:\\A.PNG
#ZONE 1,POLYGONE(0,0,9,0,0,9),CMD_OUVRIR,2,1
#ZONE 1,CERCLE(9,9,9),RES_CMD_DEPL,2
#ZONE 2,RECTANGLE(0,0,9,9),NORD
#SON_JEU 0,a.mus
#MUSIQUE_JEU 0,a.mus
#INTRO_AVECTEXTE
#INTRO_TEXTE>Il était une fois
#FIN_AVECIMAGE
#FIN_NOM_IMAGE a.png
#TRAME 1,1,2,3,4,5,6,7,8
#COULEURS 0,1,2
#LIBELLE_MOTEUR PRIS,{OBJET} {est|sont} à vous : {OBJET}.
#VERBE CMD_MOUDRE,moudre,broyer
#SYNONYME 4,grain
#DESCRIPTION 4,ECU
#PARTOUT
#COMMANDE CMD_MOUDRE,4,0,RES_CMD_OBJ_REMPLACE,4,0,5,UNIQUE
#SI ETAT(2,OBJ_FERME) OU NON POSSEDE(1)
#FAIRE SALLE = -HASARD(1,ICI) MOD (&10 - GLOBALE) >= 2
#CHAQUE_TOUR
#FAIRE GLOBALE = GLOBALE + 1
#SALLE 8 (1,2,3)
#ACTION %1,ACT_AFF_SPT,1,VAR_GLOBALE
#ACTION %10,ACT_PLAY_MUS,0
#INCLURE b.avg";

const COMMANDS: [&str; 10] = [
    "prendre tout",
    "ouvrir trappe avec cle",
    "sud",
    "nord",
    "haut",
    "moudre grain",
    "x ble",
    "vider ble",
    "annuler",
    "i",
];

fn text_of(path: &str) -> String {
    HostFiles
        .source(&repository(path))
        .unwrap()
        .text()
        .to_owned()
}

fn game_files() -> MemoryFiles {
    let window = [&[0, 0][..], &[0x5A; 50], &[0, 40, 0, 10, 0]].concat();
    MemoryFiles::default()
        .with("moulin.avg", stored("moulin.avg"))
        .with("a.dsk", Disc::data_format().to_bytes())
        .with("shared.bin", window)
        .with("a.png", red_square())
        .with("a.mus", "A: c4/4 d")
        .with("b.avg", "#BAS 1")
}

/// Whether a replay or a CSL script may honestly ask for minutes of the machine's time.
fn has_a_long_wait(text: &str) -> bool {
    let waits = text.lines().filter(|line| {
        ["wait", "hold", "delay"]
            .iter()
            .any(|word| line.contains(word))
    });
    let mut numbers = waits.flat_map(|line| line.split(|next: char| !next.is_ascii_digit()));
    numbers.any(|number| number.len() > 2)
}

#[test]
fn a_damaged_script_is_refused_or_built_and_played() {
    let words: Vec<_> = script::avg::keywords().collect();
    let sound = String::from_utf8(stored("moulin.avg")).unwrap() + PRESENTATION;
    let files = game_files();
    trials(40, |rng| {
        let files = files
            .clone()
            .with("a.avg", damage::text(&sound, &words, rng));
        let compiled = Compiled::load("a.avg".as_ref(), &files)?;
        // Once a game has been built, the engine must not fail.
        let mut session = Session::at_first_prompt(&compiled, &Setup::default()).unwrap();
        for _ in 0..6 {
            if session.state().outcome.is_none() {
                session.command(rng.choice(COMMANDS).unwrap()).unwrap();
            }
        }
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn a_damaged_scenario_is_refused_or_built_and_played() {
    let paths = HostFiles.list(&repository("tests/replays/yaml"));
    let scenarios = paths.iter().filter(|path| has_extension(path, "yaml"));
    let sound = Vec::from_iter(scenarios.map(|path| HostFiles.source(path).unwrap()));
    let words = sound
        .iter()
        .flat_map(|it| it.text().split([' ', '\n', '"']));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from));
    trials(30, |rng| {
        let text = damage::text(rng.choice(&sound).unwrap().text(), &words, rng);
        let compiled = Compiled::load(
            "a.yaml".as_ref(),
            &MemoryFiles::default().with("a.yaml", text),
        )?;
        let mut session = Session::at_first_prompt(&compiled, &Setup::default()).unwrap();
        for _ in 0..4 {
            if session.state().outcome.is_none() {
                let line = rng
                    .choice(["1", "2", "3", "i", "prendre tout", "annuler"])
                    .unwrap();
                session.command(line).unwrap();
            }
        }
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn a_damaged_replay_is_refused_or_run() {
    let sound = "game moulin.avg\nmodel 464\ncrtc 1\ndrive A\nseed 7\nstart 1\n> prendre tout\nexpect has 1
        expect not state 2 OBJ_OUVERT\nexpect exit SUD 2\nexpect var sacs = 2\ntype \"i\\n\"\nwait prompt
        key UP\nhold SHIFT 2 frames\nkey ESC\nwait 3 frames\nexpect not mem &4000 = 77\nprotect\ndamage 1\nrepair
        eject\ninsert a.dsk\ninsert side 1\n> sud\nwait text \"meule\" within 1 s\nexpect view 2\nclick 8,8\nreset";
    let files = game_files();
    trials(30, |rng| {
        let text = damage::text(sound, &[], rng);
        let files = files.clone().with("a", text.clone());
        let mut runner =
            replay::prepare("a".as_ref(), &files, &Setup::default(), &Options::default())?;
        if !has_a_long_wait(&text)
            && let Err(failure) = runner.run()
        {
            assert!(!failure.to_string().contains('\x1b'));
        }
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn damaged_z80_source_is_refused_or_assembled() {
    let sound = " org &4000,&8000\n limit &F000\nn = 3\nmacro put a1,a2\n local here\nhere: ld (ix+a1),a2\n@x: djnz @x\nendm
start: put 1,2\n rept n,k\n dw k<<2, -k/1, hi(start) % 7, max($,k)\n endr\n while n > 0\nn = n - 1\n db \"a\\n\",'b'+128\n wend
 if start & 1\n error \"odd\"\n elseif n == 0\n.in: bit 7,(hl) : rst 8 : im 1\n else\n str \"x\"\n endif\n align 16,255\n ds 4,%101
 incbin \"a.png\",1,4\n include \"b.asm\"\n assert $ > start,\"why\"\n jr start.in\n out (c),0\n run start\n end";
    let files = game_files().with("b.asm", " ifndef far\nfar equ $+2\n endif");
    trials(100, |rng| {
        let files = files.clone().with("a.asm", damage::text(sound, &[], rng));
        let program = asm::assemble("a.asm".as_ref(), &files, &[])?;
        assert_eq!(program.listing().is_empty(), program.bytes.is_empty());
        program.symbol_file();
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn a_damaged_tune_is_refused_or_plays() {
    let tunes = ["taverne", "cloche", "titre", "canon"]
        .map(|name| text_of(&format!("examples/ys/musique/{name}.mus")));
    trials(60, |rng| {
        let text = damage::text(rng.choice(&tunes).unwrap(), &[], rng);
        Rig::playing(&Song::read(text.as_bytes(), "a.mus".as_ref())?).ticks(100);
        Ok::<_, Diagnostic>(())
    });
}

#[test]
fn a_damaged_csl_script_is_refused_or_run() {
    let sound = "csl_version 1.0\ncrtc_select 1A\nreset hard\ndisk_insert A 'a.dsk' ; a disc\nkey_delay 10 20 30
key_output 'a\\(RET)\\(FN1)'\nwait 99\nscreenshot\nreset soft\ncsl_load 'b'";
    let run = |rng: &mut Rng| {
        let text = damage::text(sound, &[], rng);
        let folder = Folder::new()
            .with("in/a.csl", &text)
            .with("a.dsk", Disc::data_format().to_bytes());
        let output = (!has_a_long_wait(&text))
            .then(|| folder.command(&["csl", "in/a.csl"]).output().unwrap());
        match output
            .as_ref()
            .map_or(Some(0), |output| output.status.code())
        {
            Some(0) => Ok(()),
            Some(1) => Err(String::from_utf8(output.unwrap().stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    };
    trials(15, run);
}
