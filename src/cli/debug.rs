//! `dedale debug` and `dedale dap`

use super::engine::EngineOption;
use super::machine::{MachineOptions, ProgramArgs};
use crate::debug::{self, Debugger, Opened, console, dap};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::files::{Files, HostFiles};
use crate::session::Setup;
use crate::text::harmless;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const PROMPT: &str = "(dedale) ";
const GREETING: &str = "`help` lists the commands, Tab completes, and `quit` leaves. An empty line repeats the last one.";
const MOST_PIPED_BYTES: u64 = 16 << 20;

/// Debugs a game or a program, forwards and backwards
#[derive(clap::Args)]
pub struct Args {
    /// A script, a replay (which is run to its failing step), or a .dsk, .sna, .bin or .asm file
    file: PathBuf,
    /// Run the commands of this file, and leave
    #[arg(long, value_name = "FILE")]
    commands: Option<PathBuf>,
    /// Show the debugger's panels in a window, after any commands
    #[arg(long)]
    window: bool,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    machine: MachineOptions,
}

/// Serves the debugger to an editor, over standard input and output
#[derive(clap::Args)]
pub struct AdapterArgs {
    #[command(flatten)]
    machine: MachineOptions,
}

impl AdapterArgs {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let window: dap::Window = |debugger, file, editor| {
            show(debugger, "", file, Some(editor)).map_err(|fault| debug::view::words(&fault))
        };
        dap::serve_with(io::stdin(), io::stdout(), self.machine.setup(), window).map_err(
            |cause| {
                Diagnostic::error(
                    "editor-connection",
                    format!("cannot talk with the editor: {cause}"),
                )
            },
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let commands = self.commands.as_ref().map(|path| HostFiles.source(path));
        let commands = commands.transpose()?;
        let setup = Setup {
            program: self.program.options()?,
            ..self.machine.setup()
        };
        let Opened {
            mut debugger,
            failure,
        } = debug::open(&self.file, &setup, &self.engine.options()?)?;
        super::report(&debugger.session().software().source_warnings());
        let failure = failure.map_or_else(String::new, |failure| format!("{failure}\n"));
        print(&failure)?;
        if !debugger.breakpoints().is_empty() {
            print(&console::execute(&mut debugger, "break")?)?;
        }
        print(&debugger.notes.join("\n"))?;
        print(&console::position(&debugger))?;
        match commands {
            Some(source) => run_all(&mut debugger, &source)?,
            None if self.window => {}
            None if io::stdin().is_terminal() => {
                print(GREETING)?;
                converse(&mut debugger).map_err(|cause| {
                    Diagnostic::error(
                        "terminal-failed",
                        format!("cannot use the terminal: {cause}"),
                    )
                })?
            }
            None => run_all(&mut debugger, &piped()?)?,
        }
        if self.window {
            show(debugger, &failure, &self.file, None)?;
        } else {
            print(&debugger.keep_discs()?.join("\n"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(feature = "desktop")]
fn show(
    debugger: Debugger,
    greeting: &str,
    file: &Path,
    editor: Option<dap::Remote>,
) -> Result<(), Diagnostic> {
    crate::desktop::debug(debugger, greeting, file, editor)
        .map_err(|why| Diagnostic::error("no-window", why))?
}

#[cfg(not(feature = "desktop"))]
fn show(_: Debugger, _: &str, _: &Path, _: Option<dap::Remote>) -> Result<(), Diagnostic> {
    Err(Diagnostic::error("no-window", super::front::NO_WINDOW))
}

fn piped() -> Result<Source, Diagnostic> {
    let (name, mut bytes) = ("standard input".as_ref(), Vec::new());
    match io::stdin().take(MOST_PIPED_BYTES).read_to_end(&mut bytes) {
        Ok(length) if (length as u64) < MOST_PIPED_BYTES => crate::files::decode(name, &bytes),
        Ok(_) => Err(Diagnostic::in_file(
            "input-too-large",
            name,
            "this is too long for commands",
        )),
        Err(cause) => Err(Diagnostic::in_file("cannot-read", name, cause)),
    }
}

fn is_farewell(line: &str) -> bool {
    matches!(line.trim(), "quit" | "q")
}

/// Stops at the first fault, since the later commands build on it.
fn run_all(debugger: &mut Debugger, source: &Source) -> Result<(), Diagnostic> {
    let lines = source.lines().filter(|line| !line.text().trim().is_empty());
    for line in lines.take_while(|line| !is_farewell(line.text())) {
        print(&format!("{PROMPT}{}", line.text()))?;
        print(&console::execute(debugger, line.text()).map_err(|fault| fault.at(&line))?)?;
    }
    Ok(())
}

/// Completes commands and names when Tab is pressed.
struct Completion<'a, 'b>(&'a RefCell<&'b mut Debugger>);

impl rustyline::completion::Completer for Completion<'_, '_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, words) = console::complete(&self.0.borrow(), &line[..cursor]);
        Ok((start, words.iter().map(|word| harmless(word)).collect()))
    }
}

impl rustyline::hint::Hinter for Completion<'_, '_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion<'_, '_> {}
impl rustyline::validate::Validator for Completion<'_, '_> {}
impl rustyline::Helper for Completion<'_, '_> {}

fn converse(debugger: &mut Debugger) -> rustyline::Result<()> {
    let debugger = RefCell::new(debugger);
    let config = Config::builder().auto_add_history(true);
    let config = config.completion_type(CompletionType::List).build();
    let mut editor = Editor::<_, DefaultHistory>::with_config(config)?;
    editor.set_helper(Some(Completion(&debugger)));
    let mut last = String::new();
    loop {
        let typed = match editor.readline(PROMPT) {
            Ok(typed) if typed.trim().is_empty() => last.clone(),
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(cause) => return Err(cause),
        };
        // A paste may hold several lines.
        for line in typed.lines().filter(|line| !line.trim().is_empty()) {
            if is_farewell(line) {
                return Ok(());
            }
            let reply = console::execute(&mut debugger.borrow_mut(), line);
            if let Err(fault) = reply.and_then(|reply| print(&reply)) {
                super::report(&fault.into());
            }
            line.clone_into(&mut last);
        }
    }
}

fn print(text: &str) -> Result<(), Diagnostic> {
    if text.is_empty() {
        return Ok(());
    }
    super::print(harmless(&text.replace('\t', " ")) + "\n")
}
