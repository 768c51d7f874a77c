//! What each optional feature adds to a game's memory: its files of Z80 code, the standard rules that
//! the compiler adds for it, and its messages.

use super::content::Content;
use super::engine::Image;
use super::words::PackedTexts;
use crate::diagnostic::{Message, tr};
use crate::game::{Action, Game, Origin, Phase, Rule, Trigger, Verb};
use std::collections::BTreeSet;

struct Feature {
    name: Message,
    /// The ends of the paths of its Z80 sources.
    files: &'static [&'static str],
    /// The verbs whose standard rules it brings.
    verbs: &'static [Verb],
    /// The messages that its Z80 code says.
    messages: &'static [&'static str],
}

/// The first is the world itself, which takes the standard rules that no other does.
fn features() -> Vec<Feature> {
    use Verb::*;
    let feature = |name, files, verbs, messages| Feature {
        name,
        files,
        verbs,
        messages,
    };
    vec![
        feature(
            tr!(
                "the world's actions and rules",
                "les actions et les règles du monde"
            ),
            &[
                "world/actions.asm",
                "world/local_texts.asm",
                "world/ops.asm",
                "world/phases.asm",
                "world/scope.asm",
                "world/showing.asm",
            ],
            &[],
            &[],
        ),
        feature(
            tr!(
                "containers and supporters",
                "les contenants et les supports"
            ),
            &["world/holders.asm"],
            &[PutIn, PutOn],
            &["DANS_VOUS_VOYEZ", "SUR_VOUS_VOYEZ"],
        ),
        feature(
            tr!("opening and closing", "ouvrir et fermer"),
            &[],
            &[Open, Close],
            &[],
        ),
        feature(tr!("locks", "les serrures"), &[], &[Lock, Unlock], &[]),
        feature(tr!("clothing", "les vêtements"), &[], &[Wear, Remove], &[]),
        feature(tr!("lamps", "les lampes"), &[], &[Light, Extinguish], &[]),
        feature(
            tr!("darkness", "l'obscurité"),
            &["world/light.asm"],
            &[],
            &["IL_FAIT_NOIR", "NOIR_TOMBE"],
        ),
        feature(
            tr!("routes", "les trajets"),
            &["world/routes.asm"],
            &[],
            &["ARRIVE", "S_EN_VA", "S_EN_VA_VERS"],
        ),
        feature(
            tr!("conditions in texts", "les conditions dans les textes"),
            &["conditional_text.asm"],
            &[],
            &[],
        ),
        feature(
            tr!("calls to Z80 code", "les appels de code Z80"),
            &["world/natives.asm"],
            &[],
            &[],
        ),
        feature(
            tr!(
                "status line and whole-screen text",
                "le bandeau et le texte en plein écran"
            ),
            &[
                "features/status.asm",
                "features/rows.asm",
                "features/prompt.asm",
            ],
            &[],
            &[],
        ),
        feature(
            tr!("buttons", "les boutons"),
            &["features/buttons.asm", "features/panel.asm"],
            &[],
            &["MENU_AUTRES", "BOUTON_GRISE"],
        ),
        feature(
            tr!("sentences", "les phrases"),
            &["features/sentences.asm", "features/typed.asm"],
            &[],
            &[],
        ),
        feature(
            tr!("timers", "les minuteries"),
            &["features/timers.asm"],
            &[],
            &[],
        ),
        feature(
            tr!("text variables", "les variables de texte"),
            &["features/text_variables.asm"],
            &[],
            &[],
        ),
        feature(
            tr!("calls between rules", "les appels entre règles"),
            &["features/calls.asm"],
            &[],
            &["SANS_FIN"],
        ),
        feature(
            tr!("music and sounds", "la musique et les sons"),
            &["music"],
            &[],
            &[],
        ),
        feature(
            tr!("sprites", "les sprites"),
            &["display/sprites.asm"],
            &[],
            &[],
        ),
        feature(
            tr!("zones and their pointer", "les zones et leur pointeur"),
            &["input/pointer.asm"],
            &[],
            &[],
        ),
    ]
}

/// The name and the size of each feature that the game uses.
pub fn of(
    game: &Game,
    texts: &PackedTexts,
    content: &Content,
    image: &Image,
) -> Vec<(Message, usize)> {
    let features = features();
    let mut sizes = vec![0; features.len()];
    let lines = Vec::from_iter(image.program.lines());
    for statements in lines
        .chunk_by(|one, next| one.1.path() == next.1.path())
        .collect::<Vec<_>>()
        .windows(2)
    {
        let ((start, span), (end, _)) = (statements[0][0], statements[1][0]);
        let is_in = |end: &&str| span.path().ancestors().take(2).any(|it| it.ends_with(end));
        if let Some(rank) = features.iter().position(|it| it.files.iter().any(is_in)) {
            sizes[rank] += usize::from(end - start);
        }
    }

    let mut counted = BTreeSet::new();
    let mut message = |name| match counted.insert(name) {
        true => texts.messages[usize::from(texts.message_number(name))].len(),
        false => 0,
    };
    for (feature, size) in features
        .iter()
        .zip(&mut sizes)
        .filter(|(_, size)| **size > 0)
    {
        *size += feature
            .messages
            .iter()
            .map(|&name| message(name))
            .sum::<usize>();
    }
    let is_standard = |rule: &&Rule| rule.origin != Origin::Author;
    for rule in game.everywhere.iter().filter(is_standard) {
        let Some(pattern) = rule.trigger.pattern() else {
            continue;
        };
        let brings = |it: &Feature| {
            it.verbs
                .iter()
                .any(|&verb| pattern.action == Action::Verb(verb))
        };
        // The checks that any world makes do not show that it has the feature.
        let rank = features
            .iter()
            .position(brings)
            .filter(|_| !matches!(rule.trigger, Trigger::On(Phase::Check, _)));
        let said = rule
            .footprints()
            .filter_map(|it| it.tells)
            .map(&mut message)
            .sum::<usize>();
        sizes[rank.unwrap_or(0)] += content.everywhere.ranges[&rule.id].len() + said;
    }
    let costs = features.into_iter().map(|it| it.name).zip(sizes);
    costs.filter(|&(_, size)| size > 0).collect()
}
