//! The few lists of keywords in the extension's grammars agree with the parsers. The grammars colour
//! all other keywords by their place, and `tests/editor` runs them.

use super::*;
use dedale::internals::script::avg::keywords::DIRECTIVES;
use std::collections::BTreeSet;

/// The words of a rule's pattern, which lists them in a group that starts with `(?i:`.
fn listed(language: &str, rule: &str) -> BTreeSet<String> {
    let path = repository(&format!("editors/vscode/syntaxes/{language}.json"));
    let grammar: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let rule = &grammar["repository"][rule];
    let pattern = rule["match"].as_str().or(rule["begin"].as_str()).unwrap();
    let list = pattern
        .split_once("(?i:")
        .unwrap()
        .1
        .split_once(')')
        .unwrap()
        .0;
    list.split('|')
        .map(|word| word.replace("[EÉ]", "E"))
        .collect()
}

#[test]
fn the_lines_that_take_no_comment_are_listed() {
    let raw = DIRECTIVES.iter().filter(|it| it.raw_argument().is_some());
    let wanted = BTreeSet::from_iter(raw.flat_map(|it| [it.name, it.english].map(String::from)));
    let found =
        &(&listed("avg", "raw-line") | &listed("avg", "named-text")) | &listed("avg", "file-line");
    assert_eq!(found, wanted);
}

#[test]
fn the_mnemonics_and_the_registers_are_listed() {
    use dedale::internals::asm::outline::{WordClass, keywords};
    for (rule, class) in [
        ("mnemonic", WordClass::Mnemonic),
        ("register", WordClass::Register),
    ] {
        let wanted = keywords()
            .filter(|it| it.1 == class)
            .map(|it| it.0.to_owned());
        assert_eq!(listed("z80", rule), wanted.collect());
    }
}
