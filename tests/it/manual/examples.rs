//! Each fenced block is checked as what its tags say that it is.

use super::{Page, arguments, assert_understood};
use crate::support::red_square;
use dedale::internals::diagnostic::{Severity, Source};
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::Compiled;
use dedale::internals::{asm, replay, script};

/// Checks each block with these tags, of which there must be some.
fn each(tags: &str, check: impl Fn(&str) -> Result<(), String>) {
    let mut count = 0;
    for page in Page::all() {
        for block in page.blocks().iter().filter(|block| block.tags == tags) {
            count += 1;
            if let Err(fault) = check(&block.text) {
                panic!("{}\n{fault}", page.path.display());
            }
        }
    }
    assert!(count > 0, "the manual has no `{tags}` block");
}

/// An example, and a stand-in for each picture and tune that it names.
fn with_assets(name: &str, example: &str) -> MemoryFiles {
    let mut files = MemoryFiles::default().with(name, example);
    for word in example.split(|sign: char| sign.is_whitespace() || ",\"{}[]".contains(sign)) {
        if word.ends_with(".png") {
            files = files.with(word, red_square());
        } else if word.ends_with(".mus") {
            files = files.with(word, "A: c/4 d e c");
        }
    }
    files
}

#[test]
fn whole_scripts_build() {
    for language in ["avg", "yaml"] {
        each(language, |example| {
            let name = format!("example.{language}");
            let built = Compiled::load(name.as_ref(), &with_assets(&name, example));
            built.map(drop).map_err(|faults| faults.to_string())
        });
    }
}

#[test]
fn parts_of_scripts_lack_only_their_declarations() {
    each("avg fragment", |example| {
        let files = with_assets("example.avg", &format!("#SALLE 0\n{example}"));
        let (_, faults) = script::load("example.avg".as_ref(), &files, false);
        let mut errors = faults.iter().filter(|it| it.severity == Severity::Error);
        let is_a_lack = |message: &str| {
            message.starts_with("there is no ") && !message.starts_with("there is no directive")
        };
        let wrong = errors.find(|error| !is_a_lack(error.message.english()));
        wrong.map_or(Ok(()), |error| Err(error.to_string()))
    });
}

#[test]
fn replays_parse() {
    each("replay", |example| {
        let parsed = replay::parse(
            &Source::new("example.replay", example),
            &MemoryFiles::default(),
        );
        parsed.map(drop).map_err(|faults| faults.to_string())
    });
}

#[test]
fn programs_assemble() {
    each("asm", |example| {
        let files = with_assets("example.asm", example);
        let program = asm::assemble("example.asm".as_ref(), &files, &[]);
        program.map(drop).map_err(|faults| faults.to_string())
    });
}

#[test]
fn command_lines_are_understood() {
    for (tags, prompt) in [("sh", ""), ("console", "$ ")] {
        each(tags, |example| {
            let lines = example.lines().filter_map(|line| line.strip_prefix(prompt));
            // What a shell's variable stands for is unknown here.
            let lines = lines.filter(|line| !line.contains('$'));
            (lines.filter_map(arguments)).for_each(|arguments| assert_understood(&arguments));
            Ok(())
        });
    }
}
