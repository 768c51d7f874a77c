//! Draws against their weights: on the machine, and over many seeds in the interpreter.

use super::{game, play};
use dedale::internals::game::Random;
use dedale::internals::game::interpreter::Interpreter;
use std::collections::BTreeMap;

/// Each value, and its weight.
type Weights = &'static [(i16, u32)];

/// Each draw, with its weights, and the χ² that chance passes once in 1,000 times.
const DRAWS: [(&str, Weights, f64); 4] = [
    (
        "%1:6",
        &[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1)],
        20.52,
    ),
    ("%1:70,5:20,10:10", &[(1, 70), (5, 20), (10, 10)], 13.82),
    (
        "%0:80,7:0,-3:15,9:4,2:1",
        &[(0, 80), (-3, 15), (9, 4), (2, 1)],
        16.27,
    ),
    ("%-1:1", &[(-1, 1), (0, 1), (1, 1)], 13.82),
];

fn assert_fair(counts: &BTreeMap<i16, u32>, weights: Weights, limit: f64) {
    let drawn = f64::from(counts.values().sum::<u32>());
    let total = f64::from(weights.iter().map(|(_, weight)| weight).sum::<u32>());
    let gap = |&(value, weight): &(i16, u32)| {
        let expected = drawn * f64::from(weight) / total;
        (f64::from(counts[&value]) - expected).powi(2) / expected
    };
    let chi_square: f64 = weights.iter().map(gap).sum();
    assert_eq!(counts.len(), weights.len(), "{counts:?}");
    assert!(chi_square < limit, "{chi_square}: {counts:?}");
}

#[test]
fn the_first_draw_of_many_seeds_follows_the_weights() {
    for (draw, weights, limit) in DRAWS {
        let game = game(&format!(
            "{{title: t, vars: {{x: 99}}, rooms: [{{id: a, events: [do: 'x.=.{draw}']}}]}}"
        ));
        let mut counts = BTreeMap::new();
        for seed in 0..20_000 {
            let drawn = Interpreter::start(&game, Random::from_seed(seed))
                .state
                .variables[0];
            *counts.entry(drawn).or_default() += 1;
        }
        assert_fair(&counts, weights, limit);
    }
}

#[test]
fn the_engine_s_draws_follow_the_weights() {
    for (draw, weights, limit) in DRAWS {
        let tallies = (weights.iter().enumerate())
            .map(|(rank, (value, _))| format!("{{if: v_x_v = {value}, do: n{rank}.+.1}}"));
        let tallies = Vec::from_iter(tallies).join(", ");
        let once = format!("{{do: 'x.=.{draw}'}}, {tallies}");
        let events = vec![once; 20].join(", ");
        let mut session = play(&format!(
            "{{title: t, rooms: [{{id: a, choices: [{{to: a, button: Roll}}], events: [{events}]}}]}}"
        ));
        for _ in 1..50 {
            session.command("1").unwrap();
        }
        let (game, state) = (&session.compiled().unwrap().game, session.state());
        let counts = weights.iter().enumerate().map(|(rank, &(value, _))| {
            let tally = game.variable_named(&format!("n{rank}"));
            (value, state.variable(tally.unwrap()) as u32)
        });
        let counts = BTreeMap::from_iter(counts);
        assert_eq!(counts.values().sum::<u32>(), 1000);
        assert_fair(&counts, weights, limit);
    }
}
