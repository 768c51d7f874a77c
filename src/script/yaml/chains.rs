//! Refuses the cycles of redirections or triggers that never end, whatever the state of the game.
//! Cycles that depend on the state are stopped by the engine at run time.

use super::scalar::Scalar;
use super::syntax::{Document, Event, Exit, Room, Step};
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::script::report::Report;
use std::collections::HashMap;

/// The index of the room or event that is sure to come next, and where that is written.
type Link<'a> = Option<(usize, &'a Scalar)>;

pub fn refuse_endless(document: &Document, report: &mut Report) {
    let redirections = document.rooms.iter().map(|it| redirection(document, it));
    let kind = tr!("redirections", "redirections");
    report_cycles(&Vec::from_iter(redirections), &kind, report);

    let events = || document.global_events.iter();
    let ids: HashMap<_, _> = (events().enumerate())
        .filter_map(|(index, global)| Some((global.id.as_ref()?.key(), index)))
        .collect();
    let triggers = events().map(|global| {
        let mut steps = global.event.deed.steps.iter();
        match steps.find(|step| may_lead_away(step))? {
            Step::Trigger(id) if is_certain(&global.event) => Some((*ids.get(&id.key())?, id)),
            _ => None,
        }
    });
    let kind = tr!("triggers", "déclenchements");
    report_cycles(&Vec::from_iter(triggers), &kind, report);
}

fn redirection<'a>(document: &'a Document, room: &'a Room) -> Link<'a> {
    let globals = (document.global_events.iter()).filter(|_| document.global_events_come_first);
    let is_decisive = |event: &&Event| {
        let exits = event.deed.exit.is_some() && event.timer.is_none();
        event.menu.label.is_none() && (exits || event.deed.steps.iter().any(may_lead_away))
    };
    if globals.map(|it| &it.event).any(|it| is_decisive(&it)) {
        return None;
    }
    let event = room.events.iter().find(is_decisive)?;
    match &event.deed.exit {
        Some(Exit::To(to)) if is_certain(event) && !event.deed.steps.iter().any(may_lead_away) => {
            Some((document.room(to)?, to))
        }
        _ => None,
    }
}

fn is_certain(event: &Event) -> bool {
    event.guard.is_empty() && event.max.is_none()
}

fn may_lead_away(step: &Step) -> bool {
    matches!(step, Step::Trigger(_) | Step::Command(_) | Step::Go(_))
}

fn report_cycles(links: &[Link], kind: &Message, report: &mut Report) {
    let mut is_seen = vec![false; links.len()];
    for start in 0..links.len() {
        let (mut path, mut at) = (Vec::new(), start);
        while let Some((next, name)) = links[at].filter(|_| !is_seen[at]) {
            is_seen[at] = true;
            path.push((at, name));
            at = next;
        }
        let cycle = path.iter().skip_while(|&&(from, _)| from != at);
        let names: Vec<_> = cycle.map(|&(_, name)| name).collect();
        let Some((last, others)) = names.split_last() else {
            continue;
        };
        let chain = [last].into_iter().chain(&names).map(ToString::to_string);
        let chain = Vec::from_iter(chain).join(" -> ");
        let mut fault = Diagnostic::error(
            "endless-chain",
            tr!(
                "this chain of {kind} is endless: {chain}",
                "cette chaîne de {kind} est sans fin : {chain}"; kind
            ),
        );
        for link in others.iter().take(8) {
            let note = tr!("it passes here", "elle passe par ici");
            fault = fault.related(&link.span(), note);
        }
        report.push(fault.at(&last.span()).hint(tr!(
            "give one of these events an `if` or a `max`",
            "donnez un `si` ou un `max` à l'un de ces événements"
        )));
    }
}
