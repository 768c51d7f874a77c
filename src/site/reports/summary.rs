//! The admin's page: remarks, where testers stopped, and the commands that were not understood.

use super::{FOLDER, HEADER, NOT_UNDERSTOOD, SITTING, title};
use crate::diagnostic::{Message, tr};
use crate::files::{Files, HostFiles};
use crate::replay::is_replay;
use crate::site::Visit;
use crate::site::address::Address;
use crate::site::render::Renderer;
use crate::site::rights::Access;
use crate::text::folded;
use indexmap::IndexMap;
use maud::{Markup, html};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most rows in a table of frequencies.
const MAX_ROWS: usize = 500;

struct Sitting {
    file: String,
    tester: String,
    game: String,
    date: String,
    room: String,
    outcome: String,
    commands: usize,
    /// Each remark, with the command before it.
    remarks: Vec<(String, String)>,
    not_understood: Vec<String>,
}

impl Sitting {
    /// Reads a report. A replay that does not start as one is the author's own.
    fn parse(file: &str, text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let values = HEADER.map(|key| {
            Some(
                lines
                    .next()?
                    .strip_prefix(&format!("# {key}:"))?
                    .trim()
                    .to_owned(),
            )
        });
        let [
            Some(tester),
            Some(game),
            Some(date),
            Some(room),
            Some(outcome),
        ] = values
        else {
            return None;
        };
        let (mut commands, mut remarks, mut not_understood) = (0, Vec::new(), Vec::new());
        let mut last = "";
        // A sitting goes on from the play of those before it, which have their own reports. Play
        // before a restart is kept as comments.
        let start = text.lines().rfind(|line| line.starts_with(SITTING));
        for line in lines.skip_while(|&line| start.is_some_and(|start| line != start)) {
            let is_not_understood = line == NOT_UNDERSTOOD;
            let line = line.trim_start_matches(['#', ' ']);
            let command = line
                .strip_prefix('>')
                .or_else(|| line.strip_prefix("press "))
                .map(str::trim);
            if let Some(remark) = command.unwrap_or(line).strip_prefix('*') {
                remarks.push((remark.trim().to_owned(), last.to_owned()));
            } else if let Some(command) = command.or(line.starts_with("click ").then_some(line)) {
                commands += 1;
                last = command;
            } else if is_not_understood && !last.is_empty() {
                not_understood.push(last.to_owned());
            }
        }
        Some(Self {
            file: file.into(),
            tester,
            game,
            date,
            room,
            outcome,
            commands,
            remarks,
            not_understood,
        })
    }

    fn stop(&self) -> Message {
        let room = &self.room;
        match self.outcome.as_str() {
            "won" => tr!("Won the game", "Partie gagnée"),
            "lost" => tr!("{room} (lost)", "{room} (perdu)"),
            _ => tr!("{room}"),
        }
    }
}

/// The page at `address`, if that is a private folder's reports and the reader is its admin.
pub fn page(visit: &Visit, address: &Address) -> Option<String> {
    let folder = visit
        .folder(&address.folder())
        .filter(|it| it.access == Access::Admin && address.name() == FOLDER)?;
    let mut games = BTreeMap::<String, Vec<Sitting>>::new();
    for (name, entry) in visit.folder(address).iter().flat_map(|it| &it.entries) {
        let text = (is_replay(&entry.path) && entry.path.is_file())
            .then(|| HostFiles.source(&entry.path).ok())
            .flatten();
        if let Some(sitting) = text.and_then(|it| Sitting::parse(name, it.text())) {
            games.entry(sitting.game.clone()).or_default().push(sitting);
        }
    }
    games
        .values_mut()
        .for_each(|sittings| sittings.sort_by(|one, other| other.date.cmp(&one.date)));
    Some(visit.render_own(&folder.address, &title(), |page| {
        html! {
            @if games.is_empty() { p { (page.say(tr!("Nobody has played yet.", "Personne n'a encore joué."))) } }
            @for (game, sittings) in &games {
                section.reports {
                    p.synopsis { (game) }
                    (sections(page, sittings))
                }
            }
        }
    }))
}

fn sections(page: &Renderer, sittings: &[Sitting]) -> Markup {
    let stops = sittings.iter().map(|it| (page.say(it.stop()), it));
    let failures = sittings
        .iter()
        .flat_map(|it| it.not_understood.iter().map(move |line| (line.clone(), it)));
    html! {
        h2 { (page.say(tr!("Remarks", "Remarques"))) }
        @if sittings.iter().all(|it| it.remarks.is_empty()) { (nothing(page)) }
        @for sitting in sittings {
            @for (remark, command) in &sitting.remarks {
                blockquote.remark {
                    p { (remark) }
                    footer {
                        (sitting.tester) " · " (sitting.date)
                        @if !command.is_empty() { " · " (page.say(tr!("after", "après"))) " " kbd { (command) } }
                    }
                }
            }
        }
        h2 { (page.say(tr!("Where testers stopped", "Où les testeurs se sont arrêtés"))) }
        div.stops { (frequencies(page, tr!("Place", "Lieu"), stops)) }
        h2 { (page.say(tr!("Commands that were not understood", "Commandes incomprises"))) }
        div.not-understood { (frequencies(page, tr!("Command", "Commande"), failures)) }
        h2 { (page.say(tr!("Sittings", "Séances"))) }
        table.sittings {
            tr {
                th { (page.say(tr!("Tester and replay", "Testeur et replay"))) }
                th.number { (page.say(tr!("Moves", "Coups"))) }
                th { (page.say(tr!("Stopped", "Arrêt"))) }
            }
            @for it in sittings {
                tr {
                    td { (it.tester) small { (FOLDER) "/" (it.file) } }
                    td.number { (it.commands) }
                    td { (page.say(it.stop())) small { (it.date) } }
                }
            }
        }
    }
}

/// A table of texts, the most frequent first. Case, accents and spacing do not tell two apart.
fn frequencies<'a>(
    page: &Renderer,
    heading: Message,
    texts: impl Iterator<Item = (String, &'a Sitting)>,
) -> Markup {
    let mut rows = IndexMap::<String, (String, usize, BTreeSet<&str>)>::new();
    for (text, sitting) in texts {
        let (_, count, testers) = rows
            .entry(folded(&text))
            .or_insert((text, 0, BTreeSet::new()));
        *count += 1;
        testers.insert(&sitting.tester);
    }
    if rows.is_empty() {
        return nothing(page);
    }
    rows.sort_by_key(|_, (_, count, testers)| Reverse((*count, testers.len())));
    html! {
        table {
            tr { th { (page.say(heading)) } th.number { (page.say(tr!("Times", "Fois"))) } th { (page.say(tr!("Testers", "Testeurs"))) } }
            @for (text, count, testers) in rows.into_values().take(MAX_ROWS) {
                tr { td { (text) } td.number { (count) } td { (Vec::from_iter(testers).join(", ")) } }
            }
        }
    }
}

fn nothing(page: &Renderer) -> Markup {
    html! { p.synopsis { (page.say(tr!("None so far.", "Rien pour l'instant."))) } }
}
