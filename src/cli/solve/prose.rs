//! The findings, for authors. The verdict comes last, where a long report leaves it in sight.

use super::findings::Findings;
use super::walkthrough::Walkthrough;
use super::{advice, early};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::Game;
use crate::locale::{self, local};
use crate::solve::{DeadEnd, Limit, Start, Unreached};
use crate::text::harmless;

const WIDTH: usize = 100;
const EXCERPT: usize = 60;

pub fn of(findings: &Findings) -> String {
    let Findings { game, analysis, .. } = findings;
    let mut sections = Vec::from_iter(
        findings
            .dead_ends()
            .map(|(it, way_in)| dead_end(game, it, way_in)),
    );
    let mut plain = Vec::from_iter(analysis.unreached.iter().flat_map(|it| unreached(game, it)));
    if let Some(win) = findings.longest_win() {
        let room = game.room_name(win.walk.start);
        let heading = local!(
            "A win from room {room}:",
            "Une victoire depuis la salle {room} :"
        );
        plain.push(format!("{heading}\n{}", listed(win)));
    }
    let mut summary = vec![verdict(findings)];
    summary.extend(
        findings
            .starts()
            .map(|(it, win)| format!("  {}", start(game, it, win))),
    );
    summary.extend(findings.winning_replay.map(early::won_by));
    summary.push(dead_end_count(findings));
    summary.push(match &analysis.unreached {
        Some(it) if it.is_complete => unreached_count(it),
        Some(it) => {
            let count = unreached_count(it);
            local!(
                "{count} Some rules were left undecided.",
                "{count} Certaines règles restent indécises."
            )
        }
        None => local!("Never reached: unknown.", "Jamais atteints : inconnu."),
    });
    if !analysis.is_complete() {
        summary.extend(analysis.limit.map(advice::of_limit));
        plain.extend(
            analysis
                .costs
                .as_ref()
                .and_then(|it| advice::of_costs(game, it)),
        );
    }
    if !analysis.endless_counters.is_empty() {
        let counters = analysis.endless_counters.iter();
        let names = Vec::from_iter(counters.map(|&it| &game.names[it].text[..])).join(", ");
        summary.push(local!(
            "All this assumes that no counter ({names}) goes on until it overflows.",
            "Tout ceci suppose qu'aucun compteur ({names}) ne continue jusqu'à déborder."
        ));
    }
    if !game.natives().is_empty() && analysis.limit != Some(Limit::Z80Code) {
        let names = Vec::from_iter(game.natives().iter().map(|it| &it.name[..])).join(", ");
        summary.push(local!(
            "All this assumes that the script's Z80 code ({names}) changes no variable that a rule reads.",
            "Tout ceci suppose que le code Z80 du script ({names}) ne change aucune variable qu'une règle lit."
        ));
    }
    plain.push(summary.join("\n"));
    sections.extend(plain.iter().map(|section| harmless(section)));
    sections.join("\n\n") + "\n"
}

fn verdict(Findings { analysis, .. }: &Findings) -> String {
    let is_winnable = |start: &Start| start.winnable == Some(true);
    match (analysis.winnable(), analysis.needs_luck()) {
        (Some(true), Some(true)) => local!(
            "The game can be won, but only with luck.",
            "Le jeu peut être gagné, mais seulement avec de la chance."
        ),
        (Some(true), _) => local!("The game can be won.", "Le jeu peut être gagné."),
        (Some(false), _) if analysis.starts.iter().any(is_winnable) => local!(
            "The game cannot be won from every start.",
            "Le jeu ne peut pas être gagné depuis chaque départ."
        ),
        (Some(false), _) => local!("The game cannot be won.", "Le jeu ne peut pas être gagné."),
        (None, _) => local!(
            "Whether the game can be won is unknown.",
            "On ne sait pas si le jeu peut être gagné."
        ),
    }
}

pub fn moves(count: usize) -> String {
    match count {
        1 => local!("1 move", "1 coup"),
        _ => local!("{count} moves", "{count} coups"),
    }
}

fn start(game: &Game, start: &Start, win: Option<&Walkthrough>) -> String {
    let length = win.map(|win| win.moves.len());
    let mut facts = vec![match (start.winnable, start.shortest, length) {
        (None, ..) => local!("unknown", "inconnu"),
        (Some(false), ..) => local!("no win", "aucune victoire"),
        (_, Some(fewest), Some(length)) if fewest == length => {
            local!(
                "{}, proved shortest",
                "{}, le minimum prouvé",
                moves(length)
            )
        }
        (_, Some(fewest), Some(length)) => local!(
            "{}, or {fewest} with the best of luck",
            "{}, ou {fewest} avec la plus grande chance",
            moves(length)
        ),
        (_, None, Some(length)) => {
            local!(
                "{}, not proved shortest",
                "{}, sans preuve que c'est le minimum",
                moves(length)
            )
        }
        (_, Some(fewest), None) => local!(
            "{} with the best of luck, but no seed was found to play it",
            "{} avec la plus grande chance, mais aucune graine trouvée pour le jouer",
            moves(fewest)
        ),
        (_, None, None) => local!(
            "a win exists, but its moves were not found",
            "une victoire existe, mais ses coups n'ont pas été trouvés"
        ),
    }];
    if let Some(seed) = win.map(|it| it.walk.seed) {
        facts.push(match start.walk_is_sure {
            true => local!("played on the Z80 engine", "joué sur le moteur Z80"),
            false => local!(
                "played on the Z80 engine, with the draws of seed {seed}",
                "joué sur le moteur Z80, avec les tirages de la graine {seed}"
            ),
        });
    }
    facts.extend(match (start.winnable, start.needs_luck) {
        (Some(true), Some(true)) => Some(local!(
            "bad draws can defeat any player",
            "de mauvais tirages peuvent vaincre tout joueur"
        )),
        (Some(true), None) => Some(local!(
            "whether it takes luck is unknown",
            "on ne sait pas s'il faut de la chance"
        )),
        _ => None,
    });
    let room = game.room_name(start.room);
    local!(
        "From room {room}: {}.",
        "Depuis la salle {room} : {}.",
        facts.join(&local!("; ", " ; "))
    )
}

fn listed(walkthrough: &Walkthrough) -> String {
    let lines = walkthrough.moves.iter().flat_map(|it| it.lines());
    let moves = Vec::from_iter(lines.map(|line| line.trim_start_matches("> ")));
    let indented = textwrap::Options::new(WIDTH)
        .initial_indent("  ")
        .subsequent_indent("  ");
    textwrap::fill(&moves.join(", "), indented)
}

fn dead_end(game: &Game, dead_end: &DeadEnd, way_in: Option<&Walkthrough>) -> String {
    let rooms = Vec::from_iter(dead_end.rooms().map(|room| game.room_name(room)));
    let (count, rooms) = (rooms.len(), rooms.join(", "));
    let place = match count {
        1 => local!("in room {rooms}", "dans la salle {rooms}"),
        _ => local!("in rooms {rooms}", "dans les salles {rooms}"),
    };
    let names = dead_end.left_behind.iter().flatten();
    let names = Vec::from_iter(names.map(|object| &game.objects[object].name.text[..])).join(", ");
    let message = match (&dead_end.left_behind, dead_end.by_chance) {
        (Some(objects), _) if objects.is_empty() => local!(
            "dead end {place}, only if objects are left behind",
            "impasse {place}, seulement si des objets sont abandonnés"
        ),
        (Some(_), _) => local!(
            "dead end {place}, only if an object is left behind: {names}",
            "impasse {place}, seulement si un objet est abandonné : {names}"
        ),
        (None, true) => local!(
            "dead end {place}: after a bad draw here, the game goes on but cannot be won",
            "impasse {place} : après un mauvais tirage ici, le jeu continue sans pouvoir être gagné"
        ),
        (None, false) => local!(
            "dead end {place}: after this, the game goes on but cannot be won",
            "impasse {place} : après ceci, le jeu continue sans pouvoir être gagné"
        ),
    };
    let warning = Diagnostic::warning("dead-end", message)
        .at(&dead_end.blame)
        .render_in_colour(locale::language());
    let Some(way_in) = way_in else {
        let none = local!(
            "No way in could be played.",
            "Aucun chemin n'a pu être joué."
        );
        return format!("{warning}\n{none}");
    };
    let (length, room) = (moves(way_in.moves.len()), game.room_name(way_in.walk.start));
    let heading = match dead_end.shortest {
        Some(_) => local!(
            "The shortest way in, {length} from room {room}:",
            "Le chemin le plus court, {length} depuis la salle {room} :"
        ),
        None => local!(
            "A way in, {length} from room {room}:",
            "Un chemin, {length} depuis la salle {room} :"
        ),
    };
    format!(
        "{warning}\n{}",
        harmless(&format!("{heading}\n{}", listed(way_in)))
    )
}

fn dead_end_count(Findings { analysis, .. }: &Findings) -> String {
    let Some(all) = &analysis.dead_ends else {
        return local!("Dead ends: unknown.", "Impasses : inconnu.");
    };
    let left_behind = all.iter().filter(|it| it.left_behind.is_some()).count();
    let others = match all.len() - left_behind {
        0 => local!("none", "aucune"),
        count => count.to_string(),
    };
    match left_behind {
        0 => local!("Dead ends: {others}.", "Impasses : {others}."),
        _ => local!(
            "Dead ends: {others}, apart from {left_behind} by leaving objects behind.",
            "Impasses : {others}, à part {left_behind} par abandon d'objets."
        ),
    }
}

fn unreached_count(unreached: &Unreached) -> String {
    let kinds = [
        (unreached.rooms.len(), local!("room", "salle")),
        (unreached.objects.len(), local!("object", "objet")),
        (unreached.rules.len(), local!("rule", "règle")),
        (unreached.labels.len(), local!("label", "libellé")),
    ];
    let counts = kinds.iter().filter(|(count, _)| *count > 0);
    let counts =
        counts.map(|(count, noun)| format!("{count} {noun}{}", if *count > 1 { "s" } else { "" }));
    match Vec::from_iter(counts).join(", ") {
        none if none.is_empty() => local!("Never reached: nothing.", "Jamais atteints : rien."),
        counts => local!("Never reached: {counts}.", "Jamais atteints : {counts}."),
    }
}

fn unreached(game: &Game, unreached: &Unreached) -> Vec<String> {
    let rooms = unreached.rooms.iter().map(|id| &game.rooms[id].span);
    let objects = unreached
        .objects
        .iter()
        .map(|id| &game.objects[id].name.span);
    let labels = unreached.labels.iter().map(|&id| &game.texts[id].span);
    let lists = [
        (
            local!("Rooms that cannot be reached:", "Salles inaccessibles :"),
            Vec::from_iter(rooms),
        ),
        (
            local!("Objects that are never seen:", "Objets jamais vus :"),
            objects.collect(),
        ),
        (
            local!("Rules that never fire:", "Règles jamais déclenchées :"),
            unreached.rules.iter().collect(),
        ),
        (
            local!("Labels that are never shown:", "Libellés jamais affichés :"),
            labels.collect(),
        ),
    ];
    let lists = lists.into_iter().filter(|(_, spans)| !spans.is_empty());
    Vec::from_iter(
        lists.map(|(heading, spans)| heading + &String::from_iter(spans.into_iter().map(excerpt))),
    )
}

fn excerpt(span: &Span) -> String {
    let lines = span.whole_lines();
    let words = lines
        .text()
        .lines()
        .next()
        .unwrap_or_default()
        .split_whitespace();
    let mut text = Vec::from_iter(words).join(" ");
    if let Some((cut, _)) = text.char_indices().nth(EXCERPT) {
        text.replace_range(cut.., "…");
    }
    format!("\n  {}:{}: {text}", span.path().display(), span.line())
}
