//! Renders `GAME` and `MAP`.

use super::{Attachment, FILES_SUFFIX, Renderer};
use crate::diagnostic::tr;
use crate::site::address::Address;
use crate::site::listing::{name_of, stem};
use crate::site::markup::Item;
use crate::site::reports;
use crate::site::rights::{Access, Reader};
use maud::{Markup, html};
use std::path::Path;

impl Renderer<'_> {
    pub(super) fn game(&mut self, item: &Item) -> Option<Markup> {
        let folder = self.visit.folder(&self.page.folder())?;
        let script = self.visit.script(&folder.address, &item.path)?;
        let made = self.visit.game(&script)?;
        self.rendered
            .inputs
            .extend(made.inputs.iter().map(|(path, _)| path.clone()));
        let name = self.free_name(&script, ".html");
        let is_private = folder.access != Access::Public;
        let tester = match &self.visit.reader {
            Reader::User(name) if is_private => name.as_str(),
            _ => "",
        };
        let test = is_private.then(|| format!("{}/{tester}", folder.address));
        let playable = made.value.as_ref().ok().and_then(|game| {
            let player = game
                .player(test)
                .map_err(|fault| self.visit.report([fault.at(&item.path)]));
            Some((game, player.ok()?))
        });
        let Some((game, player)) = playable else {
            self.rendered.faulty.push(name);
            return None;
        };
        let player = self.attach(&name, ".html", Attachment::File(player));
        let inbox = is_private.then(|| self.attach(&name, ".report", Attachment::Inbox(script)));
        Some(html! {
            figure.game data-inbox=[&inbox] data-tester=[is_private.then_some(tester)] {
                (self.caption(&item.title))
                @if inbox.is_some() { (self.notice_to_testers()) }
                iframe src=(player) title=(game.title()) width="100%" height="720" allow="fullscreen; gamepad; autoplay" {}
                p.downloads {
                    // Play outside this page is not sent, so testers are not led there.
                    @if inbox.is_none() { a href=(player) { (self.say(tr!("Play in the whole window", "Jouer en pleine page"))) } " " }
                    @for (number, side) in (1..).zip(&game.sides) {
                        a download href=(self.attach(&name, &format!("-{number}.dsk"), Attachment::File(side.clone()))) {
                            (self.say(tr!("Disc, side {number} (.dsk)", "Disquette, face {number} (.dsk)")))
                        }
                        " "
                    }
                    @if folder.access == Access::Admin {
                        a href={ (self.link(&folder.address.join(reports::FOLDER))) "/" } { (self.say(reports::title())) }
                    }
                }
            }
        })
    }

    /// The page's script shows one of the `data-` texts after each attempt to send.
    fn notice_to_testers(&self) -> Markup {
        html! {
            p.report-notice {
                b { (self.say(tr!("Your play is being sent to the author.", "Votre partie est envoyée à l'auteur."))) } " "
                (self.say(tr!("To leave a remark, type a line that starts with *.", "Pour laisser une remarque, tapez une ligne qui commence par *."))) " "
                span.report-status aria-live="polite"
                    data-sent=(self.say(tr!("Sent.", "Envoyé.")))
                    data-retrying=(self.say(tr!("Not sent yet: trying again.", "Pas encore envoyé : nouvel essai en cours.")))
                    data-refused=(self.say(tr!(
                        "The site refuses this play. Sign in again, or download the replay and send it yourself.",
                        "Le site refuse cette partie. Reconnectez-vous, ou téléchargez-la et envoyez-la vous-même."
                    ))) {}
            }
        }
    }

    pub(super) fn map(&mut self, item: &Item) -> Option<Markup> {
        let script = self.visit.script(&self.page.folder(), &item.path)?;
        let made = self.visit.map(&script, self.language)?;
        self.rendered
            .inputs
            .extend(made.inputs.iter().map(|(path, _)| path.clone()));
        let name = self.free_name(&script, "-map.svg");
        self.rendered
            .faulty
            .extend(made.value.is_err().then(|| name.clone()));
        let map = self.attach(
            &name,
            "-map.svg",
            Attachment::File(made.value.as_ref().ok()?.clone()),
        );
        Some(html! {
            figure.map {
                a href=(map) { img src=(map) alt=(self.say(tr!("The map of the game", "Le plan du jeu"))); }
                (self.caption(&item.title))
            }
        })
    }

    /// An address among the page's own files that is named after a script, and is free once it has `suffix`.
    fn free_name(&self, script: &Path, suffix: &str) -> Address {
        let files = self
            .page
            .folder()
            .join(format!("{}{FILES_SUFFIX}", stem(self.page.name())));
        let mut name = files.join(name_of(script.file_stem().unwrap_or_default()));
        while self
            .rendered
            .attachments
            .contains_key(&name.with_suffix(suffix))
        {
            name = name.with_suffix("_");
        }
        name
    }

    /// Returns the link to the attachment.
    fn attach(&mut self, name: &Address, suffix: &str, attachment: Attachment) -> String {
        let address = name.with_suffix(suffix);
        self.rendered
            .attachments
            .insert(address.clone(), attachment);
        self.link(&address)
    }
}
