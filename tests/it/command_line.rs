//! What holds for every command: help, completions, language, colour and closed pipes.

use crate::manual::{arguments, assert_understood, files_below};
use crate::support::{Folder, stderr, stdout};
use dedale::internals::cli::grammar;
use std::process::Stdio;

const FAULTY: &str = "#SALLE 1\n#NORD 9\n#OBJT 1,M\nhello";

#[test]
fn each_command_has_examples_that_it_understands_and_help_for_each_argument() {
    let mut commands = vec![grammar()];
    while let Some(command) = commands.pop() {
        let (name, help) = (command.get_name(), command.get_after_help().unwrap());
        let help = help.to_string();
        let lines = help.lines().filter(|line| line.starts_with("    dedale "));
        let examples: Vec<_> = lines.filter_map(arguments).collect();
        assert!(!examples.is_empty(), "`{name}` has no example");
        examples.iter().for_each(|it| assert_understood(it));
        for argument in command.get_arguments() {
            assert!(
                argument.get_help().is_some(),
                "{name} {}",
                argument.get_id()
            );
        }
        commands.extend(command.get_subcommands().cloned());
    }
}

#[test]
fn each_shell_s_completions_have_the_commands_and_options() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}"));
        assert!(
            script.contains("build") && script.contains("save-sna"),
            "{shell}"
        );
    }
    folder.refuses("completions cpm", 2, "bash");
}

#[test]
fn diagnostics_come_in_french() {
    let folder = Folder::new().with("a.avg", FAULTY);
    let run = folder.dedale(&["check", "a.avg", "--lang", "fr"]).code(1);
    let told = stderr(run.stdout("2 erreurs, 1 avertissement\n"));
    for words in [
        "erreur : la salle `9` n'existe pas",
        "aide : vouliez-vous dire `#OBJET` ?",
        "avertissement : cette ligne est ignorée",
    ] {
        assert!(told.contains(words), "{told}");
    }
    let json = folder.dedale(&["--lang", "fr", "check", "a.avg", "--json"]);
    assert!(stdout(json).contains(r#""severity": "error""#));
    folder.refuses("check a.avg --lang de", 2, "`en` and `fr`");
}

/// This runs on Linux only, because other systems do not take their language from the environment.
#[cfg(target_os = "linux")]
#[test]
fn the_flag_overrules_the_variable_which_overrules_the_locale() {
    let folder = Folder::new().with("a.avg", FAULTY);
    let is_french = |variables: &[(&str, &str)], flags: &[&str]| {
        let mut command = folder.command(&["check", "a.avg"]);
        command.env_clear().envs(variables.to_vec()).args(flags);
        stdout(command.assert()).contains("erreurs")
    };
    let quebec = ("LANG", "fr_CA.UTF-8");
    assert!(!is_french(&[], &[]));
    assert!(is_french(&[quebec], &[]));
    assert!(!is_french(&[("LANG", "de_DE.UTF-8")], &[]));
    assert!(!is_french(&[quebec, ("LC_ALL", "C")], &[]));
    assert!(!is_french(&[quebec, ("DEDALE_LANG", "en")], &[]));
    assert!(is_french(&[("DEDALE_LANG", "en")], &["--lang", "fr"]));
    assert!(is_french(&[quebec, ("DEDALE_LANG", "")], &[]));
}

#[test]
fn no_message_about_a_script_is_in_english_only() {
    let mut untranslated = Vec::new();
    let folders = ["script", "compile", "media/music", "media/picture"];
    let sources = folders.map(|folder| files_below(format!("src/{folder}"), "rs"));
    for path in sources
        .concat()
        .iter()
        .filter(|it| !it.ends_with("tests.rs"))
    {
        let code = std::fs::read_to_string(path).unwrap();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: String = code.split_whitespace().collect();
        for call in [
            "::error(",
            "::warning(",
            "Error::new(",
            ".hint(",
            "message=",
            "hint=",
        ] {
            // A diagnostic's code comes before its message.
            let has_code = call.starts_with("::");
            let texts = code.split(call).skip(1).map(|rest| match has_code {
                true => rest.split_once(',').unwrap().1,
                false => rest,
            });
            let plain = texts.filter(|it| it.starts_with('"') || it.starts_with("format!"));
            untranslated.extend(plain.map(|text| format!("{}: {text:.40}", path.display())));
        }
    }
    assert!(untranslated.is_empty(), "{untranslated:#?}");
}

#[test]
fn colour_is_kept_out_of_pipes_unless_it_is_asked_for() {
    let folder = (Folder::new().with("a.avg", FAULTY)).with("a.replay", "game a.avg\n> i");
    for line in ["--help", "build --help", "wrong", "check a.avg", "test ."] {
        for is_forced in [false, true] {
            let mut command = folder.command(&Vec::from_iter(line.split(' ')));
            command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
            command.envs(is_forced.then_some(("CLICOLOR_FORCE", "1")));
            let output = command.output().unwrap();
            let has_colour = [output.stdout, output.stderr].concat().contains(&0x1B);
            assert_eq!(has_colour, is_forced, "{line}");
        }
    }
}

/// With its outputs closed, each command still does its work and exits with its usual status.
#[test]
fn a_closed_pipe_changes_no_command_s_exit_status() {
    let calls = [
        ("--help", 0),
        ("wrong", 2),
        ("new jeu", 0),
        ("check jeu/jeu.avg --json", 0),
        ("check faulty.avg", 1),
        #[cfg(feature = "site")]
        ("site new www", 0),
        ("build jeu/jeu.avg", 0),
        ("play jeu/jeu.avg --terminal", 0),
        ("run jeu-1.dsk --frames 250", 0),
        ("test jeu", 0),
        ("solve jeu/jeu.avg", 0),
        ("map jeu/jeu.avg", 0),
        ("publish jeu/jeu.avg -o jeu.html", 0),
        ("asm a.asm", 0),
        ("debug a.asm", 0),
        ("engine engine", 0),
        ("dap", 0),
        ("lsp", 1),
        ("disc list jeu-1.dsk", 0),
        ("csl a.csl", 0),
        ("completions bash", 0),
    ];
    for command in grammar().get_subcommands().map(|it| it.get_name()) {
        assert!(
            calls.iter().any(|it| it.0.starts_with(command)),
            "{command}"
        );
    }
    let folder = (Folder::new().with("faulty.avg", FAULTY))
        .with("a.asm", " org &4000\n ret")
        .with("a.csl", "wait 1000");
    for (line, status) in calls {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.process(line);
        command
            .stdin(Stdio::null())
            .stdout(closed.try_clone().unwrap());
        let ended = command.stderr(closed).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
