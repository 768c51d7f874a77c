//! The command line: a module to a command.

mod asm;
mod build;
mod check;
mod completions;
mod csl;
mod debug;
mod disc;
mod engine;
mod examples;
mod front;
mod image;
mod lsp;
mod machine;
mod map;
mod new;
mod play;
mod progress;
mod publish;
mod run;
#[cfg(feature = "site")]
mod site;
mod solve;
mod test;

use crate::diagnostic::{Diagnostic, Diagnostics, Language};
use crate::locale;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Compiles adventure scripts to Amstrad CPC discs, and plays them on a cycle-accurate CPC.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of messages about scripts: en or fr [default: the system's]
    #[arg(long, global = true, env = "DEDALE_LANG", value_parser = language, display_order = 100)]
    lang: Option<Tag>,
}

/// `None` for an empty one, which is how a shell unsets a variable for one command.
type Tag = Option<Language>;

fn language(tag: &str) -> Result<Tag, &'static str> {
    match Language::from_tag(tag) {
        None if !tag.is_empty() => Err("the languages are `en` and `fr`"),
        language => Ok(language),
    }
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Check(check::Args),
    Build(build::Args),
    Publish(publish::Args),
    Play(play::Args),
    Run(run::Args),
    Test(test::Args),
    Solve(solve::Args),
    Map(map::Args),
    #[cfg(feature = "site")]
    Site(site::Args),
    Debug(debug::Args),
    Dap(debug::AdapterArgs),
    Lsp(lsp::Args),
    Asm(asm::Args),
    Engine(engine::Args),
    Disc(disc::Args),
    Csl(csl::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<ExitCode, Diagnostics> {
        match self {
            Self::New(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Build(args) => args.run(),
            Self::Publish(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Test(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Map(args) => args.run(),
            #[cfg(feature = "site")]
            Self::Site(args) => args.run(),
            Self::Debug(args) => args.run(),
            Self::Dap(args) => args.run(),
            Self::Lsp(args) => args.run(),
            Self::Asm(args) => args.run(),
            Self::Engine(args) => args.run(),
            Self::Disc(args) => args.run(),
            Self::Csl(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}

/// Every command and option, with its help.
pub fn grammar() -> clap::Command {
    examples::add_to(Cli::command())
}

/// Exit status: 0 fine, 1 a fault in the input or a failed test, 2 a wrong call.
pub fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&grammar().get_matches());
    let cli = cli.unwrap_or_else(|wrong_call| wrong_call.exit());
    let of_the_system = || sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag));
    if let Some(language) = cli.lang.flatten().or_else(of_the_system) {
        locale::choose(language);
    }
    cli.command.run().unwrap_or_else(|faults| {
        report(&faults);
        ExitCode::FAILURE
    })
}

/// Prints on standard output, with any colour only if that is a terminal. A reader that has gone
/// is no fault: the command goes on, since its files and exit status are still wanted.
fn print(text: impl Display) -> Result<(), Diagnostic> {
    let mut stdout = anstream::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::in_file(
            "cannot-write",
            "standard output".as_ref(),
            cause,
        )),
        _ => Ok(()),
    }
}

/// Prints on standard error, in colour if that is a terminal.
fn report(diagnostics: &Diagnostics) {
    let mut stderr = anstream::stderr();
    for diagnostic in diagnostics.iter() {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(
            stderr,
            "{}\n",
            diagnostic.render_in_colour(locale::language())
        );
    }
}
