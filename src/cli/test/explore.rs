//! `dedale test --explore`

use super::keep::Folder;
use super::{Args, tell};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Files, Kind, Outputs};
use crate::replay::explore::{Discovery, Explorer, Opening, Survey};
use crate::replay::{self, Case, Suite, Verdict};
use crate::session::Compiled;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
#[command(next_help_heading = "Exploring")]
pub struct Exploring {
    /// Play each game at random, and compare the Z80 engine with the interpreter after each command
    #[arg(long)]
    pub explore: bool,
    /// How many commands each game is given
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "explore", value_parser = clap::value_parser!(u32).range(1..))]
    commands: u32,
    /// Another seed gives other commands
    #[arg(long, value_name = "N", default_value_t = 0, requires = "explore")]
    seed: u32,
}

/// A verdict for each script that is named, or that a replay plays.
pub fn run(
    args: &Args,
    paths: &[PathBuf],
    suite: &Suite,
    files: &Outputs,
) -> Result<Vec<Verdict>, Diagnostics> {
    let mut games = games(args, paths, files)?;
    args.choice
        .filter(&mut games, |(script, _)| script.display().to_string())?;
    let mut failures = args.results.failures(files);
    let mut verdicts = Vec::new();
    for (script, openings) in games {
        let (began, mut verdict) = (Instant::now(), Verdict::of(&script));
        let remark = match survey(args, (&script, openings), suite, files) {
            Ok(Survey {
                discovery: Some(discovery),
                ..
            }) => report(&discovery, &mut verdict, &mut failures, suite, files)?,
            Ok(survey) => format!(": {survey}"),
            Err(faults) => {
                verdict.failure = Some(faults.into());
                String::new()
            }
        };
        verdict.took = began.elapsed();
        tell(&verdict, &remark);
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

fn games(
    args: &Args,
    paths: &[PathBuf],
    files: &dyn Files,
) -> Result<Vec<(PathBuf, Vec<Opening>)>, Diagnostics> {
    let mut games: Vec<(PathBuf, Vec<Opening>)> = Vec::new();
    let mut add = |script: &Path, opening: Option<Opening>| {
        let script = replay::shortest(script, files);
        match games.iter_mut().find(|(known, _)| *known == script) {
            Some((_, openings)) => openings.extend(opening),
            None => games.push((script, Vec::from_iter(opening))),
        }
    };
    let (replays, scripts): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|it| replay::is_replay(it));
    scripts.iter().for_each(|script| add(script, None));
    for case in Case::all(&replays, files, &args.machines.setups()?[..1]) {
        if let Some((script, opening)) = case.opening()? {
            add(script, Some(opening));
        }
    }
    if games.is_empty() {
        let fault = Diagnostic::error("nothing-to-test", "there is no game to explore");
        return Err(fault
            .hint("name a script, or a replay that has a `game` line")
            .into());
    }
    Ok(games)
}

fn survey(
    args: &Args,
    (script, openings): (&Path, Vec<Opening>),
    suite: &Suite,
    files: &dyn Files,
) -> Result<Survey, Diagnostics> {
    let compiled = Compiled::load_with(script, files, &suite.options)?;
    let explorer = Explorer::new(&compiled, openings);
    let Exploring { commands, seed, .. } = args.exploring;
    let outings = args
        .choice
        .shard
        .share(replay::explore::outings(seed, commands as usize));
    explorer.survey(
        &outings,
        &args.machines.setups()?,
        suite.options.context.threads,
    )
}

/// Writes the discovery's replay, and runs it for its screen. Returns a line about each file.
fn report(
    discovery: &Discovery,
    verdict: &mut Verdict,
    failures: &mut Folder,
    suite: &Suite,
    files: &(dyn Files + Sync),
) -> Result<String, Diagnostic> {
    let text = discovery.replay(&verdict.path, failures.path, files);
    let replay = vec![("replay", Kind::Discovery, text.into())];
    let path = failures
        .write(&discovery.name(&verdict.path), replay)?
        .remove(0);
    let cases = Case::all(
        std::slice::from_ref(&path),
        files,
        std::slice::from_ref(&discovery.setup),
    );
    let rerun = suite.run(&cases, files, |_| {}).remove(0);
    let mut failure = replay::Failure::from(discovery.account());
    failure.screen = rerun.session.as_ref().map(|session| session.screen_text());
    verdict.failure = Some(failure);
    let kept = match rerun.failure {
        Some(_) => failures.keep(&rerun),
        None => "\nwarning: that replay passes: the fault does not show in it\n".into(),
    };
    Ok(format!("\nwrote {}{kept}", path.display()))
}
