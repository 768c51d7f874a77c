//! A game that is short of memory does without the parser's conveniences, and still plays.

use crate::support::{compiled, repository};
use dedale::internals::compile::{Options, build};
use dedale::internals::cpc::Model;
use dedale::internals::diagnostic::Language;
use dedale::internals::files::{HostFiles, MemoryFiles};
use dedale::internals::game::{Convenience, Place};
use dedale::internals::session::{Compiled, Session, Setup, Slot};

/// A game whose rules for every room take about 20 bytes each.
fn game_with_rules(count: usize) -> String {
    let rule = |n| format!("#COMMANDE CMD_LIRE,1\n#SI GLOBALE == {n}\n#FAIRE GLOBALE = 1\n");
    let rules = String::from_iter((0..count).map(rule));
    format!(
        "#LIBELLE L,lampe\n#OBJET 1,F,L\n#SALLE 1\n#NORD 1\n#OBJET_VISIBLE 1\n#PARTOUT\n{rules}"
    )
}

#[test]
fn a_full_game_drops_the_last_conveniences_and_says_so() {
    let roomy = compiled(MemoryFiles::default(), &game_with_rules(1));
    assert!(
        !roomy
            .build
            .report
            .render(Language::English)
            .contains("does without")
    );

    let full = compiled(MemoryFiles::default(), &game_with_rules(1180));
    let kept = full.build.conveniences;
    let report = full.build.report.render(Language::English);
    assert!(
        kept.has(Convenience::History) && !kept.has(Convenience::Travel),
        "{report}"
    );
    assert!(
        report.contains("does without") && report.contains("BACK, GO TO"),
        "{report}"
    );
    let mut session = Session::at_first_prompt(&full, &Setup::default()).unwrap();
    session.command("prenez les lampes").unwrap();
    assert_eq!(session.state().things[0].place, Place::Carried);
}

#[test]
fn rare_words_work_from_memory_and_from_the_disc() {
    for (rules, is_on_disc) in [(1, false), (900, true)] {
        let game = compiled(MemoryFiles::default(), &game_with_rules(rules));
        let report = game.build.report.render(Language::English);
        assert!(
            game.build.conveniences.has(Convenience::Lexicon),
            "{report}"
        );
        assert!(
            !is_on_disc || report.contains("parts of the lexicon"),
            "{report}"
        );
        let mut session = Session::at_first_prompt(&game, &Setup::default()).unwrap();
        for (line, place_is_hand) in [
            ("chaparde prestement la grosse lampe", true),
            ("blorpe la lampe", true),
            ("zieute la lampe puis bazardez-la", false),
        ] {
            session.command(line).unwrap();
            let is_carried = session.state().things[0].place == Place::Carried;
            assert_eq!(is_carried, place_is_hand, "{line}, with {rules} rules");
        }
    }
}

#[test]
fn a_rare_word_calls_for_the_disc_and_keeps_the_question() {
    let more = "#LIBELLE R,bille rouge\n#OBJET 2,F,R\n#LIBELLE V,bille verte\n#OBJET 3,F,V
        #SALLE 1\n#OBJET_VISIBLE 2\n#OBJET_VISIBLE 3\n";
    let script = game_with_rules(900).replace("#SALLE 1\n", more);
    let game = compiled(MemoryFiles::default(), &script);
    let setup = Setup {
        model: Model::Cpc464,
        ..Setup::default()
    };
    let mut start = Session::at_first_prompt(&game, &setup).unwrap();
    start.eject();
    for usual in ["prends la lampe puis pose-la", "prends la bille"] {
        start.command(usual).unwrap();
        assert_eq!(start.inserted(), None, "{usual}");
    }
    for stranger in [None, Some(Slot::Saves)] {
        let mut session = start.clone();
        if let Some(slot) = stranger {
            session.insert(slot);
        }
        session.command("la grosse belle verte").unwrap();
        assert_eq!(session.inserted(), Some(Slot::Side(1)));
        let things = session.state().things;
        let carried = things.iter().filter(|it| it.place == Place::Carried);
        assert_eq!(carried.count(), 1);
        assert!(session.command("i").unwrap().contains("verte"));
    }
}

#[test]
fn a_scenarios_own_commands_need_no_disc() {
    let path = repository("examples/premier-scenario/premier-scenario.yaml");
    let game = Compiled::load(&path, &HostFiles).unwrap();
    let report = game.build.report.render(Language::English);
    assert!(report.contains("parts of the lexicon"), "{report}");
    let mut session = Session::at_first_prompt(&game, &Setup::default()).unwrap();
    session.eject();
    for (line, answer) in [
        ("actionner le soufflet", "Le feu reprend"),
        ("aller à la réserve", "Des sacs vides"),
        ("fouiller la huche", "Sous le chat"),
        ("revenir au fournil", "cinq heures"),
    ] {
        let text = session.command(line).unwrap();
        assert!(text.contains(answer), "{line}: {text}");
        assert_eq!(session.inserted(), None, "{line}");
    }
}

#[test]
fn every_set_of_conveniences_assembles() {
    for file in ["bourg.avg", "manor.avg", "van.yaml"] {
        let path = repository("tests/replays/parser").join(file);
        let mut game = dedale::internals::script::load(&path, &HostFiles, false)
            .0
            .unwrap();
        for count in 0..Convenience::ALL.len() {
            game.settings.convenience_count = count;
            let built = build(&game, &Options::default());
            built.unwrap_or_else(|faults| panic!("{file} with {count}: {faults}"));
        }
    }
}

#[test]
fn a_rare_verb_is_found_though_its_start_abbreviates_an_object() {
    let script = "#LANGUAGE EN\n#ROOM a,\"A\"\n#OBJECT coat,\"a dreary coat\"\n#IS WEARABLE";
    let lines = "> take coat\n> dress coat\nexpect text \"You put on\"";
    crate::support::replay(script, lines);
}
