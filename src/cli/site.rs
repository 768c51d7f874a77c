//! `dedale site`

use super::new::as_typed;
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::{self, Kind, Outputs};
use crate::locale::local;
use crate::site::{self, Site, accounts, serve};
use crate::text::harmless;
use std::io::{BufRead, IsTerminal, Read};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Makes a game's web site, with a private area for its testers
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Starts a site: a few pages, a game to play in them, and an area for testers
    New {
        /// The folder to write in. Nothing in it is overwritten
        dir: PathBuf,
        /// The script of the site's game [default: a small game, written in the site]
        #[arg(long, value_name = "SCRIPT")]
        game: Option<PathBuf>,
        /// Write the pages in English, rather than in French
        #[arg(long)]
        english: bool,
    },
    /// Writes the public part as static files, for any host
    Build {
        /// The site's folder
        dir: PathBuf,
        /// The folder to write in. What an earlier build wrote there is renewed or deleted
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Serves the whole site, shows each saved edit, and keeps testers' play
    Serve {
        /// The site's folder
        dir: PathBuf,
        /// The address and port to listen on. Port 0 is any free one
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8000")]
        listen: SocketAddr,
        /// A TLS proxy stands in front: send cookies over HTTPS only, and trust its X-Forwarded-For
        #[arg(long)]
        behind_proxy: bool,
    },
    /// Adds an account or changes its password, which it reads from the terminal or standard input
    User {
        /// The site's folder
        dir: PathBuf,
        /// The name, as index.rights spells it
        #[arg(value_parser = accounts::valid_name)]
        name: String,
        /// Remove the account
        #[arg(long)]
        remove: bool,
    },
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let done = match self.action {
            Action::New { dir, game, english } => new(&dir, game.as_deref(), english)?,
            Action::Build { dir, output } => build(&Site::open(&dir)?, &output)?,
            Action::Serve {
                dir,
                listen,
                behind_proxy,
            } => serve(Site::open(&dir)?, listen, behind_proxy)?,
            Action::User {
                dir,
                name,
                remove: true,
            } => remove_user(&Site::open(&dir)?, &name)?,
            Action::User { dir, name, .. } => set_password(&Site::open(&dir)?, &name)?,
        };
        super::print(harmless(&done) + "\n")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn new(folder: &Path, game: Option<&Path>, is_english: bool) -> Result<String, Diagnostic> {
    let new_files = site::starter(folder, game, is_english)?;
    let outputs = Outputs::default();
    new_files
        .iter()
        .try_for_each(|(path, _)| outputs.reserve(path, Kind::New))?;
    new_files
        .iter()
        .try_for_each(|(path, _)| files::create_folder(files::folder_of(path)))?;
    outputs.write_together(
        new_files
            .into_iter()
            .map(|(path, text)| (path, Kind::New, text.into())),
    )?;
    let (folder, admin) = (
        as_typed(folder),
        if is_english { "author" } else { "auteur" },
    );
    Ok(local!(
        "Created a site. To see it, and to make the account that its index.rights names:\n  dedale site serve {folder}\n  dedale site user {folder} {admin}",
        "Le site est créé. Pour le voir, et pour créer le compte que nomme son index.rights :\n  dedale site serve {folder}\n  dedale site user {folder} {admin}"
    ))
}

fn build(site: &Site, output: &Path) -> Result<String, Diagnostics> {
    let site::Built {
        pages,
        files,
        removed,
        warnings,
    } = site::build(site, output)?;
    super::report(&warnings);
    Ok(local!(
        "Wrote {} (pages: {pages}, files in all: {files}, old files deleted: {removed})",
        "Écrit : {} (pages : {pages}, fichiers en tout : {files}, anciens fichiers supprimés : {removed})",
        output.display()
    ))
}

fn serve(site: Site, address: SocketAddr, is_behind_proxy: bool) -> Result<String, Diagnostic> {
    let listener = serve::listen(address)?;
    let address = listener.local_addr().unwrap_or(address);
    if !address.ip().is_loopback() && !is_behind_proxy {
        let message = tr!(
            "passwords and private pages will cross the network in clear",
            "les mots de passe et les pages privées passeront en clair sur le réseau"
        );
        let hint = tr!(
            "listen on loopback behind a TLS proxy, with `--behind-proxy`",
            "écoutez en local derrière un proxy TLS, avec `--behind-proxy`"
        );
        super::report(&Diagnostic::warning("no-tls", message).hint(hint).into());
    }
    super::print(local!(
        "Serving http://{address}/ until Ctrl-C\n",
        "Le site est à http://{address}/ jusqu'à Ctrl-C\n"
    ))?;
    let stopped = serve::run(
        site,
        listener,
        serve::Options {
            is_behind_proxy,
            report: super::report,
        },
    );
    stopped.map_err(|cause| Diagnostic::error("cannot-listen", cause.to_string()))?;
    Ok(local!("The server has stopped.", "Le serveur est arrêté."))
}

fn remove_user(site: &Site, name: &str) -> Result<String, Diagnostic> {
    match accounts::set(site, name, None)? {
        true => Ok(local!(
            "Removed the account of {name}.",
            "Le compte de {name} est supprimé."
        )),
        false => Err(Diagnostic::error(
            "unknown-user",
            tr!("`{name}` has no account", "`{name}` n'a pas de compte"),
        )),
    }
}

fn set_password(site: &Site, name: &str) -> Result<String, Diagnostic> {
    Ok(match accounts::set(site, name, Some(&read_password()?))? {
        true => local!(
            "Changed the password of {name}.",
            "Le mot de passe de {name} est changé."
        ),
        false => local!(
            "Added {name}, who reads the private folders whose index.rights has this name.",
            "Le compte de {name} est créé. Il lit les dossiers privés dont le fichier index.rights porte ce nom."
        ),
    })
}

/// Asks twice at a terminal, where what is typed does not show. Elsewhere it takes the first line.
fn read_password() -> Result<String, Diagnostic> {
    let invalid = |message| Diagnostic::error("invalid-password", message);
    let unreadable = |cause| Diagnostic::in_file("cannot-read", "standard input".as_ref(), cause);
    let (stdin, limit, mut password) = (
        std::io::stdin(),
        accounts::MAX_PASSWORD_BYTES,
        String::new(),
    );
    if stdin.is_terminal() {
        password = rpassword::prompt_password(local!("Password: ", "Mot de passe : "))
            .map_err(unreadable)?;
        if password
            != rpassword::prompt_password(local!("Again: ", "Encore une fois : "))
                .map_err(unreadable)?
        {
            return Err(invalid(tr!(
                "the two passwords differ",
                "les deux mots de passe diffèrent"
            )));
        }
    } else {
        stdin
            .lock()
            .take(2 * limit as u64)
            .read_line(&mut password)
            .map_err(unreadable)?;
    }
    let password = password
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\r', '\n']);
    match (1..=limit).contains(&password.len()) {
        true => Ok(password.to_owned()),
        false => Err(invalid(tr!(
            "a password has from 1 to {limit} bytes",
            "un mot de passe a de 1 à {limit} octets"
        ))),
    }
}
