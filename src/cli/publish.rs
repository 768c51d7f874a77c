//! `dedale publish`

use super::progress::with_bar;
use crate::compile::Options;
use crate::cpc::{CrtcType, Model};
use crate::diagnostic::{Diagnostic, Diagnostics, Language};
use crate::files::{self, Kind, Outputs, has_extension};
use crate::locale::local;
use crate::publish::{self, Publication};
use crate::script::{self, about};
use crate::session::{Compiled, Software};
use crate::text::harmless;
use std::path::PathBuf;
use std::process::ExitCode;

const PROGRAMS: [&str; 4] = ["dsk", "sna", "asm", "zip"];

/// Writes a game as one web page that plays anywhere, or as an archive for itch.io
#[derive(clap::Args)]
pub struct Args {
    /// The game's .avg or .yaml file; or a .dsk, .sna or .asm file
    file: PathBuf,
    /// The page, FILE.html; or FILE.zip, which also holds the discs and a cover [default: NAME.html]
    #[arg(short, long, value_name = "FILE", value_parser = output)]
    output: Option<PathBuf>,
    /// The page's title [default: the script's, or the file's name]
    #[arg(long, help_heading = "In the place of the script's")]
    title: Option<String>,
    /// Who made the game
    #[arg(
        long,
        value_name = "NAME",
        help_heading = "In the place of the script's"
    )]
    author: Option<String>,
    /// A PNG or JPEG picture
    #[arg(
        long,
        value_name = "FILE",
        help_heading = "In the place of the script's"
    )]
    cover: Option<PathBuf>,
    /// The game's identifier, under which browsers keep its saved games [default: made from the title and the file's name]
    #[arg(long, value_parser = ifid, help_heading = "In the place of the script's")]
    ifid: Option<String>,
    /// The language of the page's own words: en or fr [default: the script's, or en]
    #[arg(long, value_name = "LANG", value_parser = language, help_heading = "In the place of the script's")]
    page_lang: Option<Language>,
    /// 464, 664 or 6128
    #[arg(long, default_value_t, help_heading = "Machine")]
    model: Model,
    /// The type of video controller: 0 to 4
    #[arg(long, value_name = "TYPE", default_value_t, help_heading = "Machine")]
    crtc: CrtcType,
}

fn output(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    match ["html", "htm", "zip"]
        .iter()
        .any(|it| has_extension(&path, it))
    {
        true => Ok(path),
        false => Err("its name must end with .html or .zip"),
    }
}

fn ifid(text: &str) -> Result<String, &'static str> {
    about::as_ifid(text).ok_or("an IFID has 8 to 63 letters, digits and hyphens")
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("the languages are `en` and `fr`")
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let outputs = Outputs::default();
        let publication = self.publication(&outputs)?;
        let usual = || PathBuf::from(format!("{}.html", publication.name()));
        let path = self.output.unwrap_or_else(usual);
        let (kind, bytes) = match has_extension(&path, "zip") {
            true => (Kind::Archive, publish::archive(&publication)?),
            false => (Kind::Page, publish::page(&publication)?.into_bytes()),
        };
        let size = bytes.len().div_ceil(1000);
        files::create_folder(files::folder_of(&path))?;
        outputs.write(&path, kind, bytes)?;
        let mut summary = local!(
            "Wrote {}, {size} KB\n",
            "Écrit : {}, {size} ko\n",
            path.display()
        );
        if publication.about.ifid.is_none() {
            let start = match script::is_script(&self.file) {
                true => about::ifid_line_start(&self.file),
                false => "--ifid",
            };
            let ifid = format!("{start} {}", publication.ifid());
            summary += &local!(
                "Its IFID is made from its title and its file's name. To keep players' saved games if those change, add this:\n  {ifid}\n",
                "Son IFID est tiré de son titre et du nom de son fichier. Pour garder les parties sauvées si ceux-ci changent, ajoutez ceci :\n  {ifid}\n"
            );
        }
        super::print(harmless(&summary))?;
        Ok(ExitCode::SUCCESS)
    }

    fn publication(&self, outputs: &Outputs) -> Result<Publication, Diagnostics> {
        let mut publication = match script::is_script(&self.file) {
            true => {
                let load = |options: &Options| Compiled::load_with(&self.file, outputs, options);
                let compiled = with_bar(Options::default(), load)?;
                super::report(&compiled.build.warnings);
                Publication::of_game(&self.file, &compiled)
            }
            false if !PROGRAMS.iter().any(|it| has_extension(&self.file, it)) => {
                let cause = local!(
                    "expected a game's .avg or .yaml file, or a .dsk, .sna or .asm file",
                    "il faut le fichier .avg ou .yaml d'un jeu, ou un fichier .dsk, .sna ou .asm"
                );
                return Err(Diagnostic::in_file("unknown-file-type", &self.file, cause).into());
            }
            false => {
                let software = Software::open(&self.file, outputs)?;
                super::report(&software.source_warnings());
                Publication::of_program(&self.file, software)
            }
        };
        let Publication { about, .. } = &mut publication;
        if let Some(path) = &self.cover {
            about.cover = Some(about::cover_at(path, outputs)?);
        }
        about.author = self.author.clone().or(about.author.take());
        about.ifid = self.ifid.clone().or(about.ifid.take());
        publication.title = self.title.clone().unwrap_or(publication.title);
        publication.language = self.page_lang.unwrap_or(publication.language);
        (publication.model, publication.crtc) = (self.model, self.crtc);
        Ok(publication)
    }
}
