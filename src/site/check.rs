//! Finds the mistakes of a whole site, in its private folders too.

use super::accounts::Accounts;
use super::address::Address;
use super::listing::Kind;
use super::rights::{self, Access, Reader};
use super::visit::{Folder, INDEX};
use super::{Site, Visit};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};

pub fn check(site: &Site) -> Diagnostics {
    let visit = Visit::new(site, Reader::Author);
    let accounts = Accounts::read(site)
        .map_err(|fault| visit.report([fault]))
        .ok();
    for folder in visit.all_folders() {
        check_rights(&visit, &folder, accounts.as_ref());
        let has_rights = |address: Address| {
            let found = visit
                .folder(&address)
                .filter(|_| address.name().starts_with('_'));
            found.is_some_and(|it| it.entries.contains_key("index.rights"))
        };
        if folder.access != Access::Public
            && folder.entries.contains_key(INDEX)
            && !folder.address.ancestors().any(has_rights)
        {
            let path = folder.path.display();
            let message = tr!(
                "nobody can read `{path}`, which has no `index.rights`",
                "personne ne peut lire `{path}`, qui n'a pas d'`index.rights`"
            );
            visit.report([Diagnostic::warning("no-readers", message)]);
        }
        for (name, _) in folder
            .entries
            .iter()
            .filter(|(_, entry)| entry.kind == Kind::Page)
        {
            visit.render(&folder.address.join(name));
        }
    }
    visit.take_faults()
}

/// Warns of an `index.rights` that does not do what its author must expect.
pub fn check_rights(visit: &Visit, folder: &Folder, accounts: Option<&Accounts>) {
    let entry = folder
        .entries
        .get("index.rights")
        .filter(|it| it.kind == Kind::Withheld);
    let Some(source) = entry.and_then(|entry| visit.source(entry)) else {
        return;
    };
    if !folder.address.name().starts_with('_') {
        let cause = match folder.access {
            Access::Public => tr!(
                "this file is ignored, and its folder is public",
                "ce fichier est ignoré, et son dossier est public"
            ),
            _ => tr!("this file is ignored", "ce fichier est ignoré"),
        };
        let hint = tr!(
            "start the folder's name with `_`",
            "commencez le nom du dossier par `_`"
        );
        let fault = Diagnostic::warning("ignored-rights", cause).hint(hint);
        return visit.report([fault.at(&source.span(0..0))]);
    }
    // A site that has no account here may have them on its server.
    let Some(accounts) = accounts.filter(|it| it.names().next().is_some()) else {
        return;
    };
    for (span, _) in rights::parse(&source, &mut Diagnostics::default()) {
        let name = span.text();
        if accounts.hash_of(name).is_none() {
            let message = tr!("`{name}` has no account", "`{name}` n'a pas de compte");
            visit.report([Diagnostic::warning("unknown-user", message)
                .at(&span)
                .suggest(name, accounts.names())]);
        }
    }
}
