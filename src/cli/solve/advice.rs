//! What the report says when an answer is lacking: which limit was met, and what makes the game large.

use crate::game::Game;
use crate::locale::local;
use crate::solve::{CostlyVariable, Costs, Limit};

/// Fewer portable objects than this are never the cause.
const FEW_OBJECTS: usize = 5;

pub fn of_limit(limit: Limit) -> String {
    match limit {
        Limit::Time => local!(
            "The search ran out of time: `--time` gives it more.",
            "La recherche a manqué de temps : `--time` lui en donne plus."
        ),
        Limit::Answers => local!(
            "The player may type more answers than can be tried.",
            "Le joueur peut taper plus de réponses qu'on ne peut en essayer."
        ),
        Limit::Z80Code => local!(
            "The script's Z80 code may set a variable that bears on the outcome, and the search cannot run it.",
            "Le code Z80 du script peut changer une variable dont dépend l'issue, et la recherche ne peut pas l'exécuter."
        ),
        Limit::Memory => local!(
            "The search ran out of memory: `--memory` gives it more.",
            "La recherche a manqué de mémoire : `--memory` lui en donne plus."
        ),
    }
}

pub fn of_costs(game: &Game, costs: &Costs) -> Option<String> {
    let mut lines = Vec::from_iter(costs.variables.iter().map(|it| variable(game, it)));
    let count = costs.objects.len();
    if count >= FEW_OBJECTS && costs.counts_things {
        lines.push(local!(
            "A carrying limit or a capacity makes the place of all {count} portable objects matter. Fix those that are only scenery, or lift the limit while you check the puzzles.",
            "Une limite de charge ou une capacité fait compter la place des {count} objets portables. Fixez ceux qui ne sont que du décor, ou levez la limite le temps de vérifier les énigmes."
        ));
    } else if count >= FEW_OBJECTS {
        lines.push(local!(
            "{count} portable objects matter, and each may be left anywhere. Take an object out of play once it has served.",
            "{count} objets portables comptent, et chacun peut être laissé n'importe où. Retirez un objet du jeu une fois qu'il a servi."
        ));
    }
    let heading = local!(
        "What multiplies the states:",
        "Ce qui multiplie les états :"
    );
    (!lines.is_empty()).then(|| format!("{heading}\n  {}", lines.join("\n  ")))
}

fn variable(game: &Game, costly: &CostlyVariable) -> String {
    let (name, values) = (&game.names[costly.variable].text, costly.values);
    let place = (costly.rule.as_ref()).map_or(String::new(), |it| {
        format!(" ({}:{})", it.path().display(), it.line())
    });
    local!(
        "`{name}`{place} takes {values} values or more. Give it fewer, or let it only go one way and compare it only with small constants.",
        "`{name}`{place} prend au moins {values} valeurs. Donnez-lui-en moins, ou ne la faites aller que dans un sens et ne la comparez qu'à de petites constantes."
    )
}
