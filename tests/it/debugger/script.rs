//! Breakpoints, steps and variables in the terms of a script.

use super::console::says_in_order;
use super::stops::run;
use crate::support::{Folder, repository};
use dedale::internals::debug::{Debugger, open};
use dedale::internals::files::HostFiles;
use dedale::internals::game::Effect;
use dedale::internals::script;
use dedale::internals::session::Setup;

pub const WORLD: &str = r#"#NOM_JEU Essai
#LANGUE FR
#DEPART cave
#VARIABLE coups
#ROUTINE compter
    #FAIRE coups = coups + 1
    #DIRE "Et un."
#SALLE cave,"La cave"
    #DESCRIPTION "Il fait frais."
    #NORD cour
    #OBJET coffre,"un coffre"
        #NATURE CONTENANT,OUVRABLE
        #AU_LIEU FRAPPER
        #OU POUSSER
            #ETAT coffre,OUVERT
            #APPELER compter
            #QUAND coups > 1
                #DIRE "Encore ?"
            #SINON
                #DEPLACER bille,coffre
            #FIN
            #DIRE "Toc."
    #OBJET bille,"une bille"
#SALLE cour,"La cour"
    #DESCRIPTION "Il pleut."
    #SUD cave
    #ENTREE
        #DIRE "Brr."
"#;

const SCENARIO: &str = "title: Trial
language: en
vars:
  knocks: 0
rooms:
  - id: hall
    text: A hall.
    actions:
      - verb: knock
        target: door
        do:
          - knocks.+.1
          - key&&inventory&&A key.
        text_ok: Nobody comes.
";

fn debugger(name: &str, text: &str) -> Debugger {
    let folder = Folder::new().with(name, text);
    let opened = open(&folder.path(name), &Setup::default(), &Default::default());
    let mut debugger = opened.unwrap_or_else(|faults| panic!("{faults}")).debugger;
    debugger.disc_files = None;
    debugger
}

/// The line that each command stops at.
fn lines(debugger: &mut Debugger, commands: &[&str]) -> Vec<usize> {
    let line_after = |command: &&str| {
        run(debugger, command);
        debugger.script_stack()[0].line.as_ref().unwrap().line()
    };
    commands.iter().map(line_after).collect()
}

#[test]
fn a_world_is_stepped_through_line_by_line_both_ways() {
    let debugger = &mut debugger("w.avg", WORLD);
    run(debugger, "tbreak w.avg:14");
    let (step, next) = ("step script", "next script");
    assert_eq!(
        lines(debugger, &["> pousser le coffre", step, step, step, step]),
        [13, 15, 16, 5, 6]
    );
    let stack = debugger.script_stack().into_iter();
    assert_eq!(
        Vec::from_iter(stack.map(|it| it.line.unwrap().line())),
        [6, 16, 8]
    );
    assert_eq!(
        lines(debugger, &["finish script", next, next]),
        [17, 20, 22]
    );
    let back = "back next script";
    assert_eq!(lines(debugger, &[back, back, back, next]), [20, 17, 16, 17]);
    // With another value, the other branch is taken.
    assert_eq!(lines(debugger, &["set coups = 5", next]), [17, 18]);
    says_in_order(
        &run(
            debugger,
            "print coups\nprint bille\nc\nwatch coups\nbreak w.avg:19\nbreak room cour\n> frapper le coffre\nc\n> nord\nnext script",
        ),
        &[
            "\n5 = ",
            "(cave)",
            "Encore ?",
            "w.avg:20\n",
            "from 5 to 6",
            "w.avg:6: #FAIRE",
            "from room cave to room cour",
            "w.avg:27: #ENTREE",
        ],
    );
}

#[test]
fn a_scenario_is_stepped_through_by_its_steps() {
    let debugger = &mut debugger("s.yaml", SCENARIO);
    run(debugger, "break s.yaml:10");
    let next = "next script";
    assert_eq!(
        lines(debugger, &["> knock door", next, next, next]),
        [9, 12, 13, 14]
    );
    says_in_order(
        &run(debugger, "print knocks\nprint key"),
        &["\n1 = ", "key"],
    );
}

/// A pass that rewrites effects must keep their lines in step with them.
#[test]
fn each_line_of_the_flagship_stands_on_its_own_effect() {
    let (game, _) = script::read(&repository("examples/ys/ys.avg"), &HostFiles, false);
    let mut count = 0;
    for rule in game.all_rules() {
        for (effect, line) in rule.all_effects().zip(&rule.lines.effects) {
            let Some(line) = line else { continue };
            let is_its_own = match line.text().split_whitespace().next().unwrap() {
                "#DIRE" => matches!(effect, Effect::Print(_)),
                "#FAIRE" => matches!(effect, Effect::Assign(..)),
                "#QUAND" | "#SINON" => matches!(effect, Effect::If(..)),
                "#JOUER_SON" => matches!(effect, Effect::PlaySound(_)),
                _ => continue,
            };
            assert!(is_its_own, "{}: {effect:?}", line.text());
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn back_write_goes_to_the_line_that_last_changed_a_variable() {
    let debugger = &mut debugger("w.avg", WORLD);
    run(debugger, "> pousser le coffre\n> frapper le coffre");
    for value in [2, 1] {
        assert_eq!(lines(debugger, &["back write coups"]), [6]);
        assert_eq!(debugger.evaluate("coups").unwrap(), value);
    }
}

#[test]
fn a_watched_variable_is_never_seen_half_written() {
    let debugger = &mut debugger("w.avg", &WORLD.replace("coups + 1", "coups + 600"));
    let transcript = run(debugger, "watch coups\n> pousser le coffre");
    says_in_order(&transcript, &["from 0 to 600"]);
}
