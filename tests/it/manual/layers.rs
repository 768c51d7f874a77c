//! The code keeps to the table of modules in `docs/architecture.md`.

use super::{Page, files_below};
use crate::support::repository;
use std::collections::BTreeMap;

/// The row of each module.
fn rows() -> BTreeMap<String, usize> {
    let page = Page::read("docs/architecture.md").text;
    let from_heading = page
        .lines()
        .skip_while(|line| !line.contains("| In `src/`"));
    let table = from_heading.take_while(|line| !line.is_empty()).skip(2);
    let modules = table.enumerate().flat_map(|(row, line)| {
        let names = line
            .split('|')
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2);
        names.map(move |name| (name.to_owned(), row))
    });
    modules.collect()
}

/// The first name of each path that starts at `crate`.
fn imports(code: &str) -> Vec<&str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut starts = vec![path];
        let mut depth = 0;
        for (at, sign) in path.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(path[at + 1..].trim_start()),
                _ => {}
            }
        }
        let firsts = (starts.into_iter()).flat_map(|it| it.split(|next| !is_in_name(next)).next());
        names.extend(firsts.filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn imports_are_found_in_paths_and_in_groups() {
    let code = "use crate::{a::{x, y}, b};\nfn f() { crate::c::z(1, 2) }";
    assert_eq!(imports(code), ["a", "b", "c"]);
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let rows = rows();
    let mut wrong = Vec::new();
    for path in files_below("src", "rs") {
        let within = path.strip_prefix(repository("src")).unwrap();
        let top = within.iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        if ["lib", "main", "internals"].contains(&module) {
            continue;
        }
        let row = (rows.get(module)).unwrap_or_else(|| panic!("the table has no `{module}`"));
        for import in imports(&std::fs::read_to_string(&path).unwrap()) {
            if import != module && rows.get(import).is_none_or(|other| other >= row) {
                wrong.push(format!("{} imports {import}", within.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
