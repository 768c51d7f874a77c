//! Follows each tutorial in an empty folder, a block at a time.

use super::{Page, arguments};
use crate::support::{Folder, red_square};

struct Reader {
    folder: Folder,
    language: &'static str,
    /// The arguments of the `play` that is left running, and all that has been typed in it.
    play: Vec<String>,
    typed: String,
}

impl Reader {
    /// Panics unless the command prints these lines, in order, and fails only if they say so.
    fn run(&self, arguments: &[String], input: &str, shown: &[&str]) {
        let mut command = self.folder.command(&[]);
        command.args(arguments).env("DEDALE_LANG", self.language);
        if ["play", "run"].contains(&arguments[0].as_str()) {
            command.arg("--terminal");
        }
        let output = command.write_stdin(input).output().unwrap();
        let printed = [output.stderr, output.stdout].concat();
        let printed = String::from_utf8(printed).unwrap().replace('\\', "/");
        let mut rest = printed.as_str();
        for line in shown {
            let found = rest.split_once(line);
            (_, rest) = found.unwrap_or_else(|| panic!("{arguments:?}: no {line:?} in\n{printed}"));
        }
        let is_a_fault = |line: &&str| line.starts_with("err") || line.starts_with("FAIL");
        let status = i32::from(shown.iter().any(is_a_fault));
        assert_eq!(output.status.code(), Some(status), "{printed}");
    }

    fn shell(&mut self, lines: &str) {
        for arguments in lines.lines().filter_map(arguments) {
            self.run(&arguments, "", &[]);
            if arguments[0] == "play" {
                (self.play, self.typed) = (arguments, String::new());
            }
        }
    }

    fn console(&self, text: &str) {
        let lines: Vec<_> = text.lines().collect();
        for exchange in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            self.run(&arguments(exchange[0]).unwrap(), "", &exchange[1..]);
        }
    }

    /// Plays again from the start, which gets to where a reload would have left the player.
    fn transcript(&mut self, text: &str) {
        let commands = text.lines().filter_map(|line| line.strip_prefix("> "));
        self.typed.extend(commands.map(|line| format!("{line}\n")));
        self.run(&self.play, &self.typed, &Vec::from_iter(text.lines()));
    }

    fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        let path = self.folder.path(file);
        let old = std::fs::read_to_string(&path).unwrap_or_default();
        std::fs::write(path, change(old.replace('\r', ""))).unwrap();
    }

    fn append(&self, file: &str, lines: &str) {
        self.edit(file, |old| old + lines);
    }

    /// The tutorial leaves the choice of picture to its reader.
    fn draw_pictures(&self, file: &str, lines: &str) {
        let words = lines.split_whitespace();
        for picture in words.filter(|word| word.ends_with(".png")) {
            let path = self.folder.path(file).with_file_name(picture);
            std::fs::write(path, red_square()).unwrap();
        }
    }
}

fn patched(text: String, diff: &str) -> String {
    let without = |mark: char| -> String {
        let kept = diff.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("{}\n", &line[1..])).collect()
    };
    let (old, new) = (without('+'), without('-'));
    assert_eq!(text.matches(&old).count(), 1, "{old}");
    text.replace(&old, &new)
}

fn follow(page: &str, language: &'static str) -> Folder {
    let mut reader = Reader {
        folder: Folder::new(),
        language,
        play: Vec::new(),
        typed: String::new(),
    };
    for block in Page::read(page).blocks() {
        let text = &block.text;
        match Vec::from_iter(block.tags.split(' '))[..] {
            ["sh"] => reader.shell(text),
            ["console"] => reader.console(text),
            ["transcript"] => reader.transcript(text),
            ["diff", file] => {
                reader.edit(file, |old| patched(old, text));
                reader.draw_pictures(file, text);
            }
            [_, "append", file] => reader.append(file, text),
            [_, "save", file] => reader.edit(file, |_| text.clone()),
            _ => panic!("what is a reader to do with a `{}` block?", block.tags),
        }
    }
    reader.folder
}

#[test]
fn the_english_tutorial_ends_with_a_game_on_one_side() {
    let folder = follow("docs/tutorial.md", "en");
    assert!(folder.path("discs/mill-1.dsk").exists());
    assert!(!folder.path("discs/mill-2.dsk").exists());
}

#[test]
fn the_french_tutorial_does_likewise() {
    let folder = follow("docs/tutoriel.md", "fr");
    assert!(folder.path("disques/moulin-1.dsk").exists());
    assert!(!folder.path("disques/moulin-2.dsk").exists());
}
