//! Builds each recipe, and plays the transcript under it on the CPC.

use super::Page;
use crate::support::replay;
use dedale::internals::files::MemoryFiles;
use dedale::internals::script;
use dedale::internals::text::quoted;

#[test]
fn each_recipe_has_no_warning_and_answers_as_shown() {
    let blocks = Page::read("docs/recipes.md").blocks();
    assert_eq!(blocks.len(), 12);
    for pair in blocks.chunks(2) {
        let (recipe, transcript) = (&pair[0].text, &pair[1].text);
        let files = MemoryFiles::default().with("try.avg", recipe.as_str());
        let (_, faults) = script::load("try.avg".as_ref(), &files, false);
        assert_eq!(faults.to_string(), "");
        let steps = transcript.lines().map(|line| match line.starts_with('>') {
            true => format!("{line}\n"),
            false => format!("expect text {}\n", quoted(line)),
        });
        replay(recipe, &String::from_iter(steps));
    }
}
