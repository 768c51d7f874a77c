//! Every part of the script language, at work on the emulated machine.
//!
//! What concerns pictures or music is in the modules of those names.

mod named;
mod presentation;
mod results;
mod rules;
mod stagecraft;
mod wording;
mod world;

use crate::support::{replay, repository};
use std::collections::BTreeSet;
use std::path::Path;

const DECLARATIONS: &str = "
#LIBELLE CLE,CLE
#LIBELLE PORTE,PORTE
#LIBELLE ARBRE,ARBRE
#LIBELLE SEAU,SEAU
#LIBELLE COUR,Une cour pavée.
#LIBELLE JARDIN,Un jardin en friche.
#LIBELLE NUIT,La nuit est tombée.
#LIBELLE CLOCHE,Une cloche sonne.
#OBJET 1,F,CLE
#OBJET 2,F,PORTE
#OBJET 3,M,ARBRE
#OBJET 4,M,SEAU
#VUE 1,1,COUR
#VUE 2,1,JARDIN
#VUE 3,1,NUIT
#SALLE 2
#CHGT_VUE 2
#OUEST 1
#SALLE 1
#CHGT_VUE 1
#EST 2
";

/// Plays a game of two rooms. `lines` go on from the first, a courtyard with the second to its east.
fn courtyard(lines: &str, steps: &str) {
    replay(&format!("{DECLARATIONS}{lines}"), steps);
}

/// The text of a test module, whether it is a file or a folder.
fn source(module: &Path) -> String {
    match std::fs::read_dir(module) {
        Ok(files) => files.map(|file| source(&file.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(module.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn every_keyword_of_the_language_is_in_a_test() {
    let modules = ["directives", "pictures", "music"];
    let text = modules
        .map(|name| source(&repository("tests/it").join(name)))
        .concat();
    let code: String = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join(" ");
    // The tests of the intro and the ending stand for both, with this prefix.
    let code = ["#INTRO_", "#FIN_"]
        .map(|prefix| code.replace(concat!("#X", "_"), prefix))
        .concat();
    let words = code
        .split(|letter: char| !matches!(letter, 'A'..='Z' | '0'..='9') && !"#_".contains(letter));
    let words: BTreeSet<_> = words.collect();
    let mut untested: Vec<_> = dedale::internals::script::avg::keywords().collect();
    // The two sizes are written without their `#`, as V0.2 has them.
    untested.retain(|keyword| {
        !words.contains(keyword.as_str())
            && !words.contains(keyword.replace("#TAILLE", "TAILLE").as_str())
    });
    assert!(
        untested.is_empty(),
        "no test on the machine has {untested:?}"
    );
}
