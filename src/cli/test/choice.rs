//! Which replays `test` runs, and on which machines.

use crate::cli::machine::{FirmwareOptions, ProgramArgs};
use crate::cpc::{CrtcType, Model};
use crate::diagnostic::Diagnostic;
use crate::session::Setup;
use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

#[derive(clap::Args)]
#[command(next_help_heading = "Which replays")]
pub struct Choice {
    /// Only those whose name holds this text, in any case. May be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Not those whose name holds this text. May be repeated
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Only one share of them, such as 2/3, to spread a suite over several computers
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    pub shard: Shard,
    /// Print their names, and run none
    #[arg(long, conflicts_with_all = ["watch", "explore", "bless"])]
    pub list: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Machines")]
pub struct Machines {
    /// 464, 664 or 6128; several with commas, or `all`
    #[arg(long, default_value_t = Several(vec![Model::default()]), value_parser = |text: &str| several(text, &Model::ALL))]
    model: Several<Model>,
    /// The type of video controller: 0 to 4; several with commas, or `all`
    #[arg(long, value_name = "TYPE", default_value_t = Several(vec![CrtcType::default()]), value_parser = |text: &str| several(text, &CrtcType::ALL))]
    crtc: Several<CrtcType>,
    #[command(flatten)]
    firmware: FirmwareOptions,
    #[command(flatten)]
    program: ProgramArgs,
}

#[derive(Clone)]
struct Several<T>(Vec<T>);

#[derive(Clone, Copy)]
pub struct Shard {
    rank: usize,
    count: usize,
}

impl Choice {
    pub fn filter<T>(
        &self,
        all: &mut Vec<T>,
        name: impl Fn(&T) -> String,
    ) -> Result<(), Diagnostic> {
        let plain = |text: &str| crate::text::folded(text).replace('\\', "/");
        all.retain(|it| {
            let name = plain(&name(it));
            let holds = |text: &String| name.contains(&plain(text));
            (self.filter.is_empty() || self.filter.iter().any(holds))
                && !self.skip.iter().any(holds)
        });
        match all.is_empty() {
            true => Err(Diagnostic::error(
                "nothing-to-test",
                "--filter and --skip leave nothing to test",
            )),
            false => Ok(()),
        }
    }
}

impl Machines {
    pub fn setups(&self) -> Result<Vec<Setup>, Diagnostic> {
        let program = &self.program.options()?;
        let of_model = |&model| {
            self.crtc.0.iter().map(move |&crtc| Setup {
                model,
                crtc,
                program: program.clone(),
                ..self.firmware.setup()
            })
        };
        Ok(self.model.0.iter().flat_map(of_model).collect())
    }
}

fn several<T: FromStr + Clone>(text: &str, all: &[T]) -> Result<Several<T>, T::Err> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Several(all.to_vec()));
    }
    let items = text.split(',').map(|name| name.trim().parse());
    items.collect::<Result<_, _>>().map(Several)
}

impl<T: ToString> fmt::Display for Several<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(T::to_string)).join(","))
    }
}

impl Shard {
    pub fn share<T>(self, all: impl IntoIterator<Item = T>) -> Vec<T> {
        all.into_iter()
            .skip(self.rank)
            .step_by(self.count)
            .collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.trim().parse().ok().map(NonZeroUsize::get);
        match text.split_once('/').map(|(k, n)| (number(k), number(n))) {
            Some((Some(k), Some(count))) if k <= count => Ok(Self { rank: k - 1, count }),
            _ => Err("expected K/N with K from 1 to N, such as 2/3"),
        }
    }
}
