//! Phrases that players have typed at the examples, each with the plain commands that it must act as.

use crate::support::{outside, repository};
use dedale::internals::files::HostFiles;
use dedale::internals::session::{Compiled, Session, Setup};

/// Types commands that semicolons separate, and returns what each printed.
fn play(session: &mut Session, commands: &str) -> Vec<String> {
    let commands = commands.split(';').filter(|it| !it.is_empty());
    commands.map(|it| session.command(it).unwrap()).collect()
}

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// `phrases.tsv` has a line for each phrase: the example, the commands before it, the phrase, and either
/// the plain commands or, in brackets, what the answer is for a command that has no plainer form.
#[test]
#[ignore = "needs the outside games"]
fn players_phrases_act_as_their_plain_commands_needs_games() {
    let table = std::fs::read_to_string(outside("DEDALE_GAMES").join("phrases.tsv")).unwrap();
    let starts = [("ys", "ys.avg"), ("night-mail", "night-mail.yaml")].map(|(name, file)| {
        let game = Compiled::load(&repository("examples").join(name).join(file), &HostFiles);
        (
            name,
            Session::at_first_prompt(&game.unwrap(), &Setup::default()).unwrap(),
        )
    });
    let mut reached: Vec<(&str, &str, Session)> = Vec::new();
    let mut faults = Vec::new();
    for row in table.lines().skip(1) {
        let [example, before, typed, plain, _, kind] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        if !reached.iter().any(|it| (it.0, it.1) == (example, before)) {
            let mut session = starts.iter().find(|it| it.0 == example).unwrap().1.clone();
            play(&mut session, before);
            reached.push((example, before, session));
        }
        let start = &reached
            .iter()
            .find(|it| (it.0, it.1) == (example, before))
            .unwrap()
            .2;
        let (mut session, mut reference) = (start.clone(), start.clone());
        let answers = play(&mut session, typed);
        let said = words(answers.last().unwrap());
        // The game may need no second line: a door opens with the key that is held.
        if kind == "follow-up" {
            let expected = words(&play(&mut reference, plain).join(" "));
            let is_same = session.state().things == reference.state().things;
            if !is_same || !answers.iter().any(|it| words(it) == expected) {
                faults.push(format!("{typed}: {answers:?}"));
            }
            continue;
        }
        let is_right = if plain.starts_with('(') {
            !said.is_empty() && session.state().things == start.state().things
        } else {
            let expected = words(&play(&mut reference, plain).join(" "));
            // A person who has the topic gives a better answer than to plain talk.
            let is_better = kind == "topic" && said.contains(['«', '"']);
            is_better || said == expected && session.state() == reference.state()
        };
        if !is_right || !session.was_understood() {
            faults.push(format!("{typed}: {said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
