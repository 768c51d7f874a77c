//! The site's accounts: a hidden file of names, each with the Argon2id hash of its password.

use super::Site;
use super::settings::meaningful_lines;
use crate::diagnostic::{Diagnostic, tr};
use crate::files::{self, Files, HostFiles};
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

pub const FILE: &str = ".accounts";
const MAX_NAME_BYTES: usize = 64;
pub const MAX_PASSWORD_BYTES: usize = 1024;

/// The hashes by name.
#[derive(Default)]
pub struct Accounts(BTreeMap<String, String>);

impl Accounts {
    pub fn read(site: &Site) -> Result<Self, Diagnostic> {
        let path = site.root.join(FILE);
        match path.exists() {
            true => Self::parse(&path, &HostFiles.bytes(&path)?),
            false => Ok(Self::default()),
        }
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let mut accounts = Self::default();
        for line in meaningful_lines(&files::decode(path, bytes)?) {
            match line
                .text()
                .split_once(char::is_whitespace)
                .map(|(name, hash)| (name, hash.trim()))
            {
                Some((name, hash)) if PasswordHash::new(hash).is_ok() => {
                    _ = accounts.0.insert(name.into(), hash.into())
                }
                _ => {
                    let message = tr!(
                        "expected a name and a password's hash",
                        "il faut un nom et l'empreinte d'un mot de passe"
                    );
                    let hint = tr!(
                        "delete this line, and make the account with `dedale site user`",
                        "supprimez cette ligne, et créez le compte avec `dedale site user`"
                    );
                    return Err(Diagnostic::error("invalid-account", message)
                        .at(&line)
                        .hint(hint));
                }
            }
        }
        Ok(accounts)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn hash_of(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Returns the account's hash if the password is right. An unknown name takes as long as a known one.
    pub fn verify(&self, name: &str, password: &str) -> Option<&str> {
        static DECOY: LazyLock<String> = LazyLock::new(|| hashed(""));
        let known = self.hash_of(name);
        let hash = PasswordHash::new(known.unwrap_or(&DECOY)).ok()?;
        Argon2::default()
            .verify_password(composed(password).as_bytes(), &hash)
            .ok()
            .and(known)
    }
}

/// Keyboards differ in how they write an accent, so names and passwords are brought to one form.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn hashed(password: &str) -> String {
    let hash = Argon2::default().hash_password(composed(password).as_bytes());
    hash.expect("the system gives random bytes for a salt")
        .to_string()
}

/// The name as it is kept, if `index.rights` can hold it as one word.
pub fn valid_name(name: &str) -> Result<String, String> {
    let name = composed(name);
    let reads_back =
        files::decode(FILE.as_ref(), name.as_bytes()).is_ok_and(|it| it.text() == name);
    let is_a_word = !name.contains(|it: char| it.is_whitespace() || it.is_control());
    match reads_back
        && is_a_word
        && !name.starts_with('#')
        && (1..=MAX_NAME_BYTES).contains(&name.len())
    {
        true => Ok(name),
        false => Err(format!(
            "a name is one word of at most {MAX_NAME_BYTES} bytes, and does not start with `#`"
        )),
    }
}

/// Gives an account a password or, with none, removes it. Returns whether it existed.
pub fn set(site: &Site, name: &str, password: Option<&str>) -> Result<bool, Diagnostic> {
    let (path, hash) = (site.root.join(FILE), password.map(hashed));
    // An update keeps the file's permissions, so it is first made for its owner alone.
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let created = options.create(true).append(true).open(&path);
    created.map_err(|cause| Diagnostic::in_file("cannot-write", &path, cause))?;

    let mut existed = false;
    files::update(&path, |old| {
        let Accounts(mut accounts) = Accounts::parse(&path, &old.unwrap_or_default())?;
        existed = accounts.remove(name).is_some();
        accounts.extend(hash.map(|hash| (name.to_owned(), hash)));
        let lines = accounts
            .iter()
            .map(|(name, hash)| format!("{name} {hash}\n"));
        Ok(Some(String::from_iter(lines).into()))
    })?;
    Ok(existed)
}
