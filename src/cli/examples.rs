//! The examples that end each command's `--help`.

use clap::builder::StyledStr;
use clap::builder::styling::Styles;

/// What each does, and what to type after `dedale`.
#[rustfmt::skip]
const EXAMPLES: &[(&str, &str)] = &[
    ("Start a game, in a new folder", "new jeu"),
    ("Start a game in English", "new mill --english"),
    ("Start a YAML scenario, with buttons and timers", "new ferry --yaml --english"),
    ("List a script's errors and warnings", "check jeu/jeu.avg"),
    ("The same in French", "check jeu/jeu.avg --lang fr"),
    ("The same for an editor", "check jeu/jeu.avg --json"),
    ("Write the discs for a CPC, a Gotek or another emulator", "build jeu/jeu.avg -o disques"),
    ("Use as few sides as will hold the game", "build jeu/jeu.avg -o disques --pack"),
    ("Write a page that plays the game in any browser", "publish jeu/jeu.avg -o jeu.html"),
    ("The same for itch.io, with the discs and a cover", "publish jeu/jeu.avg -o jeu.zip"),
    ("Publish a Z80 program", "publish demo.asm --title Fusée --author Lise --page-lang fr"),
    ("Play, and see each edit as you save it", "play jeu/jeu.avg"),
    ("Play without a window, on a 464", "play jeu/jeu.avg --terminal --model 464"),
    ("Turn what you play into a test", "play jeu/jeu.avg --record jeu/partie.replay"),
    ("Boot a disc", "run disques/jeu-1.dsk"),
    ("Assemble a program, and start it again at each save", "run demo.asm"),
    ("Take a picture after five seconds", "run demo.dsk --frames 250 --screenshot demo.png"),
    ("Use Amstrad's BASIC", r"run --roms cpc-roms --type 'print 6*7\n'"),
    ("Run every replay in a folder", "test jeu"),
    ("Keep the results and the last screens", "test jeu --junit results.xml --screenshots screens"),
    ("See which lines no replay reaches", "test jeu --coverage --lcov lcov.info"),
    ("Accept the new screens and transcripts", "test jeu --bless"),
    ("Run the second of three shares, on every machine", "test jeu --model all --crtc all --shard 2/3"),
    ("Play at random, and compare the engine with the interpreter", "test --explore jeu/jeu.avg"),
    ("Prove that a game can be won, and list its dead ends", "solve jeu/jeu.avg"),
    ("Keep the shortest win as a test", "solve jeu/jeu.avg -o jeu/shortest.replay"),
    ("In CI: fail on any dead end", "solve jeu/jeu.avg --strict --time 120"),
    ("Draw the map", "map jeu/jeu.avg -o map.svg"),
    ("The same for Graphviz", "map jeu/jeu.avg -o map.dot"),
    ("Start a game's web site", "site new www --game jeu/jeu.avg"),
    ("See it as you edit it, and let testers sign in", "site serve www"),
    ("Serve it to the world, through a TLS proxy", "site serve www --behind-proxy"),
    ("Give a tester an account", "site user www alice"),
    ("Write its public part as static files", "site build www -o public"),
    ("Step through a game's rules", "debug jeu/jeu.avg"),
    ("Look at a failing replay, with the debugger's panels", "debug jeu/jeu.replay --window"),
    ("What an editor should start", "dap"),
    ("What an editor should start, for errors, completion and renaming", "lsp"),
    ("The same, with help and messages in French", "lsp --lang fr"),
    ("Make demo.bin", "asm demo.asm"),
    ("Make a disc that starts with RUN\"DISC", "asm demo.asm -o demo.dsk -D LIVES=3"),
    ("Assemble a source that was written for WinAPE", "asm demo.asm --dialect winape"),
    ("Take one file of the engine, to change it", "engine mine display/text.asm"),
    ("Write the whole engine out", "engine mine"),
    ("Make a blank disc", "disc new work.dsk"),
    ("See what is on a disc", "disc list work.dsk"),
    ("Copy a file out", "disc get work.dsk TITLE.SCR -o title.scr"),
    ("Copy a program in", "disc put work.dsk game.bin --load 0x4000"),
    ("Remove a file", "disc remove work.dsk GAME.BIN"),
    ("Run a script of SHAKER, and keep its pages", "csl SHAKE26A-1.CSL --crtc 1 --screenshots pages"),
    ("For Bash: put this in ~/.bashrc, inside source <(…)", "completions bash"),
    ("For Zsh: save this as _dedale, in a folder of $fpath", "completions zsh"),
    ("For fish: save this as ~/.config/fish/completions/dedale.fish", "completions fish"),
];

/// The program's own help shows the first example of each of these.
const FIRST_STEPS: [&str; 4] = ["new", "play", "test", "build"];

/// Gives the program, and each command below it, its examples.
pub fn add_to(program: clap::Command) -> clap::Command {
    let first_steps = FIRST_STEPS.iter().filter_map(|name| of(name).next());
    (program.after_help(section(first_steps))).mut_subcommands(|command| add_below("", command))
}

fn add_below(parent: &str, command: clap::Command) -> clap::Command {
    let name = format!("{parent}{}", command.get_name());
    (command.after_help(section(of(&name))))
        .mut_subcommands(|command| add_below(&format!("{name} "), command))
}

fn of(command: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    EXAMPLES.iter().filter(move |(_, line)| {
        let rest = line.strip_prefix(command);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    })
}

fn section<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> StyledStr {
    let styles = Styles::default();
    let (heading, typed) = (styles.get_header(), styles.get_literal());
    let examples =
        examples.map(|(purpose, line)| format!("\n  {purpose}\n    {typed}dedale {line}{typed:#}"));
    format!(
        "{heading}Examples:{heading:#}{}",
        String::from_iter(examples)
    )
    .into()
}
