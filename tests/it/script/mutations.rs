//! Damaged scripts get messages, never a panic, and what is accepted can be played.

use super::{alone, load};
use crate::fuzz::damage;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::{Command, Direction, Random, Trigger};
use dedale::internals::script::avg::keywords::WORDS;
use fastrand::Rng;

const NUMBERED: &str = include_str!("../../../examples/moulin-v02/moulin-v02.avg");
const NAMED: &str = include_str!("../../../examples/premiers-pas/premiers-pas.avg");

const MEDIA: &str = "\
#NOM_IMAGE a.bin
#OFFSET_IMAGE 2
#IMAGE 1,1,0,8
#IMAGE 2,3,a.bin
#RENDU SPRITE 1,MODE1,TRAMAGE
#PALETTE 2,0,1,2
#SPRITE 1,8,8,C:\\A.BIN
#ZONE 1,POLYGONE(0,0,9,0,0,9),CMD_OUVRIR,1,3
#ZONE 1,CERCLE(9,9,9),RES_CMD_DEPL,2
#ZONE 2,RECTANGLE(0,0,9,9),SUD
#NOM_SON a.bin
TAILLE_SON 9
#SON_JEU 0,1
#MUSIQUE_JEU 0,a.bin
#FIN_AVECIMAGE
#FIN_OFFSET_IMAGE 3
#FIN_NOM_IMAGE a.bin
#FIN_COUL 0,1
#TRAME 1,1,2,3,4,5,6,7,8
#COULEURS 0,1,2
#LIBELLE_MOTEUR PRIS,{OBJET} {est|sont} à vous.
#SALLE 9 (1,2,3)
#ACTION %1,ACT_AFF_SPT,1,VAR_GLOBALE
#COMMANDE CMD_LIRE,4,0,RES_CMD_OBJ_REMPLACE,4,0,5,UNIQUE
#FAIRE SALLE = -HASARD(1,ICI) MOD (&10 - GLOBALE) >= 2 OU NON POSSEDE(1)
#INCLURE b.avg
";

#[test]
fn no_mutation_panics() {
    let mut words: Vec<_> = dedale::internals::script::avg::keywords().collect();
    words.extend(WORDS.iter().map(|word| word.english.to_owned()));
    let scripts = [format!("{NUMBERED}{MEDIA}"), NAMED.to_owned()].map(|script| {
        let lines = script.lines().map(str::trim);
        Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with(';'))).join("\n")
    });
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let files = alone(&damage::text(&scripts[seed as usize % 2], &words, &mut rng))
            .with("a.bin", [1; 16])
            .with("b.avg", "#BAS 1");
        let (game, diagnostics) = load(&files, seed % 51 == 0);
        assert!(!diagnostics.to_string().contains('\x1b'), "seed {seed}");
        let Some(game) = game else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let mut play = Interpreter::start(&game, Random::from_seed(1));
        for _ in 0..30 {
            let rule = rng.choice(&game.rooms[&play.state.room].rules);
            if let Some(Trigger::Command(order)) = rule.map(|rule| rule.trigger) {
                play.turn(Command::Do(order));
            }
            play.turn(Command::TakeAll);
            play.turn(Command::Go(rng.choice(Direction::USUAL).unwrap()));
        }
    }
    assert!(
        accepted > 200 && refused > 500,
        "{accepted} accepted, {refused} refused"
    );
}
