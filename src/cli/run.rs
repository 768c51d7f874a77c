//! `dedale run`

use super::front;
use super::machine::{MachineOptions, ProgramArgs};
use crate::cpc::{Frame, Output};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Kind, Outputs};
use crate::host::{HostStudio, capture};
use crate::session::{ProgramOptions, Setup, Software};
use crate::text::{harmless, unescaped};
use crate::{signals, terminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Ten seconds.
const DEFAULT_FRAMES: u32 = 500;
/// How often a headless run writes its discs to the host: once an emulated second.
const FRAMES_BETWEEN_KEEPS: u32 = 50;
/// An hour, which takes 700 MB.
const MOST_RECORDED_FRAMES: u32 = 180_000;

/// Runs a disc image, a snapshot, a binary or Z80 source
#[derive(clap::Args)]
pub struct Args {
    /// A .dsk disc image, a .sna snapshot, a .zip of either, a .bin program or an .asm source. Without one, the bare machine
    file: Option<PathBuf>,
    /// A disc image for drive B
    #[arg(long, value_name = "DSK")]
    drive_b: Option<PathBuf>,
    /// Write-protect the discs
    #[arg(long)]
    protect: bool,
    /// Type this once the machine has started; \n is Return
    #[arg(long = "type", value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
    /// Run in the terminal, or from piped input, rather than in a window
    #[arg(long, conflicts_with = "Headless")]
    terminal: bool,
    #[command(flatten)]
    record: front::RecordOption,
    #[command(flatten)]
    headless: Option<Headless>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Without a window (each option implies --headless)")]
struct Headless {
    /// Run at full speed, and print the text that the program prints
    #[arg(long)]
    headless: bool,
    /// How many frames to run, at 50 to the second [default: 500]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Save the screen at the end
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Record the sound
    #[arg(long, value_name = "WAV")]
    wav: Option<PathBuf>,
    /// Save a snapshot at the end
    #[arg(long, value_name = "SNA")]
    save_sna: Option<PathBuf>,
    /// Draw every frame, as a window would
    #[arg(long)]
    render_all: bool,
}

/// A pipe that nobody reads must not keep a signal from ending the run.
fn print(text: String) -> Result<(), Diagnostic> {
    signals::unless_stopped(move || super::print(text)).unwrap_or(Ok(()))
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let text = unescaped(&self.text.unwrap_or_default());
        let setup = Setup {
            seed: None,
            program: self.program.options()?,
            ..self.machine.setup()
        }
        .before_typing(&text);
        (setup.program).check_for(self.file.as_deref().unwrap_or("".as_ref()))?;
        let mut studio = HostStudio::of_program(self.file.as_deref(), &setup, &text)?;
        super::report(&studio.session.software().source_warnings());
        if self.protect {
            studio.session.set_protected(true);
        }
        if let Some(path) = &self.drive_b {
            let slot = studio.storage.discs.open(&mut studio.session, path)?;
            studio.session.insert_in_drive_b(slot);
        }
        let outputs = Outputs::default();
        if let Some(headless) = &self.headless {
            let paths = [&headless.screenshot, &headless.wav, &headless.save_sna];
            (paths.into_iter().flatten())
                .try_for_each(|it| studio.storage.check_is_not_kept(it))?;
            headless.reserve(
                &outputs,
                self.file.as_deref(),
                &setup.program,
                self.drive_b.as_deref(),
                self.record.record.as_deref(),
            )?;
        }
        self.record.around(studio, |studio| match self.headless {
            Some(headless) => headless.run(studio, &outputs),
            None => {
                let name = self.file.as_ref().and_then(|path| path.file_name());
                let title = name.map_or("CPC".into(), |name| name.to_string_lossy());
                front::show(studio, &title, self.terminal)
            }
        })
    }
}

impl Headless {
    /// Refuses, before the run, any output that could not be written after it.
    fn reserve(
        &self,
        outputs: &Outputs,
        program: Option<&Path>,
        options: &ProgramOptions,
        drive_b: Option<&Path>,
        recording: Option<&Path>,
    ) -> Result<(), Diagnostics> {
        // Opening the program through `outputs` finds the files that it includes.
        program
            .map(|path| Software::open_with(path, outputs, options))
            .transpose()?;
        (options.symbols.paths.iter()).for_each(|path| outputs.add_input(path));
        drive_b.inspect(|path| outputs.add_input(path));
        for (path, kind) in [
            (self.screenshot.as_deref(), Kind::Screenshot),
            (self.wav.as_deref(), Kind::Sound),
            (self.save_sna.as_deref(), Kind::Snapshot),
            (recording, Kind::Recording),
        ] {
            path.map_or(Ok(()), |path| outputs.reserve(path, kind))?;
        }
        Ok(())
    }

    fn run(self, studio: &mut HostStudio, outputs: &Outputs) -> Result<(), Diagnostic> {
        let frames = self.frames.unwrap_or(DEFAULT_FRAMES);
        if self.wav.is_some() && frames > MOST_RECORDED_FRAMES {
            return Err(Diagnostic::error(
                "out-of-range",
                format!("--wav records {MOST_RECORDED_FRAMES} frames at most"),
            ));
        }
        let (mut frame, mut samples) = (Frame::new(), Vec::new());
        let (mut ends_a_line, mut notices) = (true, Vec::new());
        let mut frames_run = 0;
        while frames_run < frames && !signals::stop_requested() {
            studio.session.run_frame(&mut Output {
                frame: self.render_all.then_some(&mut frame),
                samples: self.wav.is_some().then_some(&mut samples),
            });
            let text = studio.session.take_text();
            frames_run += 1;
            // What the program says of a save is only printed once the host has it.
            let is_announced =
                !text.is_empty() && studio.storage.discs.have_changed(&studio.session);
            if is_announced || frames_run.is_multiple_of(FRAMES_BETWEEN_KEEPS) {
                // A write that fails is tried again, and is reported if it still fails at the end.
                notices.extend(studio.keep().unwrap_or_default());
            }
            if !text.is_empty() {
                ends_a_line = text.ends_with('\n');
                print(harmless(&text))?;
            }
        }
        let session = &studio.session;
        if !ends_a_line {
            print("\n".into())?;
        }
        notices.iter().for_each(|notice| terminal::tell(notice));
        if session.is_typing() && frames_run == frames {
            terminal::tell(
                "warning: the run ended before all the text was typed; give more --frames",
            );
        }
        if let Some(path) = &self.screenshot {
            outputs.write(path, Kind::Screenshot, session.screenshot().to_png())?;
        }
        if let Some(path) = &self.save_sna {
            outputs.write(
                path,
                Kind::Snapshot,
                session.machine().snapshot().to_bytes(),
            )?;
        }
        if let Some(path) = &self.wav {
            outputs.write(path, Kind::Sound, capture::wav(&samples))?;
        }
        if frames_run < frames {
            return Err(Diagnostic::error(
                "interrupted",
                format!("the run was interrupted after {frames_run} of its {frames} frames"),
            ));
        }
        if session.firmware_has_stopped() {
            return Err(Diagnostic::error(
                "needs-roms",
                "the program needs more than dedale's own firmware offers",
            )
            .hint("give a folder of Amstrad's ROMs with --roms"));
        }
        Ok(())
    }
}
