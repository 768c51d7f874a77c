//! On random games, the solver says what the exhaustive search says.

use super::exhaustive::{Graph, step_name};
use super::{analysed, game, gamebooks, puzzles};
use crate::random_games::worlds;
use crate::support::{repository, setting};
use dedale::internals::files::{Files, HostFiles, has_extension};
use dedale::internals::game::interpreter::{Interpreter, Reply};
use dedale::internals::game::{Game, Outcome, Place, RoomId, State};
use dedale::internals::platform::Clock;
use dedale::internals::solve::{Advice, Analysis, Budget, DeadEnd, Limit, Step, Walk, advise};
use std::collections::{BTreeMap, BTreeSet};

/// How many games showed each thing.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    fn count(&mut self, event: &'static str, has_occurred: bool) {
        *self.0.entry(event).or_default() += usize::from(has_occurred);
    }

    /// Compares the solver with the exhaustive search, unless the game has too many states for that.
    fn compare(&mut self, game: &Game, most_states: usize, name: &str) {
        self.compare_twins(game, game, most_states, name);
    }

    /// The solver is given `solved`, and the exhaustive search `game`, which must play alike.
    fn compare_twins(&mut self, solved: &Game, game: &Game, most_states: usize, name: &str) {
        let graph = Graph::new(game, most_states);
        self.count("compared", graph.is_some());
        let Some(mut graph) = graph else { return };
        let analysis = analysed(solved);
        if analysis.limit == Some(Limit::Answers) {
            return;
        }
        assert!(analysis.is_complete(), "{name}");
        self.wins(&analysis, game, &graph, name);
        if self.0["compared"].is_multiple_of(4) {
            advice(game, &graph, name);
        }
        self.dead_ends(analysis.dead_ends.as_ref().unwrap(), game, &mut graph, name);

        if !analysis.endless_counters.is_empty() {
            self.count("endless", true);
        }
        let unreached = analysis.unreached.unwrap();
        let rooms = game
            .rooms
            .keys()
            .filter(|room| !graph.entered.contains(room));
        assert_eq!(unreached.rooms, Vec::from_iter(rooms.copied()), "{name}");
        let rules = graph.entered.iter().flat_map(|&room| game.rules_in(room));
        let rules = rules
            .filter(|it| it.trigger.pattern().is_none() || it.written().is_some())
            .map(|rule| rule.span.range())
            .filter(|it| !it.is_empty());
        assert_eq!(
            BTreeSet::from_iter(unreached.rules.iter().map(|span| span.range().start)),
            &BTreeSet::from_iter(rules.map(|range| range.start)) - &graph.fired,
            "{name}"
        );
        assert!(
            unreached
                .labels
                .iter()
                .all(|it| !graph.printed.contains(it)),
            "{name}"
        );
        let mut at_hand = graph.states.iter().flat_map(|it| it.objects_at_hand(game));
        assert!(at_hand.all(|it| !unreached.objects.contains(&it)), "{name}");
        self.count("unreached rules", !unreached.rules.is_empty());
    }

    fn wins(&mut self, analysis: &Analysis, game: &Game, graph: &Graph, name: &str) {
        let sure = graph.sure();
        for start in &analysis.starts {
            let shortest = graph.shortest_win(start.room);
            assert_eq!(start.winnable, Some(shortest.is_some()), "{name}");
            assert_eq!(start.shortest, shortest, "{name}");
            let is_sure = graph.starts[&start.room].iter().all(|&state| sure[state]);
            assert_eq!(
                start.needs_luck,
                Some(shortest.is_some() && !is_sure),
                "{name}"
            );
            assert!(is_sure || !start.walk_is_sure, "{name}");
            if start.walk.is_none() && graph.has_long_odds {
                continue;
            }
            assert_eq!(
                start.walk.as_ref().map(|it| it.steps.len()),
                shortest,
                "{name}"
            );
            let end = start.walk.iter().flat_map(|it| states(it, game).pop());
            assert!(
                end.into_iter().all(|it| it.outcome == Some(Outcome::Won)),
                "{name}"
            );
        }
        self.count("winnable", analysis.winnable() == Some(true));
        self.count("unwinnable", analysis.winnable() == Some(false));
        self.count("needs luck", analysis.needs_luck() == Some(true));
    }

    fn dead_ends(&mut self, dead_ends: &[DeadEnd], game: &Game, graph: &mut Graph, name: &str) {
        let all = graph.entrances();
        let mut listed = BTreeSet::new();
        for dead_end in dead_ends {
            let entrances = dead_end.entrances.iter();
            let named =
                entrances.filter_map(|&(room, step)| Some((room, step_name(game, room, step)?)));
            listed.extend(named);
        }
        // A fatal move may belong to several dead ends, of which one must have its shortest way in.
        for (key @ (room, _), &fewest) in all.iter().filter(|it| listed.contains(it.0)) {
            let is_it = |&(its, step): &(RoomId, Step)| {
                its == *room && step_name(game, its, step).as_ref() == Some(&key.1)
            };
            let owners = dead_ends.iter().filter(|it| it.entrances.iter().any(is_it));
            assert!(
                owners.filter_map(|it| it.shortest).min().unwrap() <= fewest,
                "{name}"
            );
        }
        if game.world.is_some() {
            // Of the commands that do the same, the solver lists one.
            let rooms = BTreeSet::from_iter(dead_ends.iter().flat_map(DeadEnd::rooms));
            assert!(
                rooms.iter().all(|room| all.keys().any(|it| it.0 == *room)),
                "{name}"
            );
            let nearest = dead_ends.iter().filter_map(|it| it.shortest).min();
            assert_eq!(nearest, all.values().min().copied(), "{name}");
        } else {
            assert_eq!(listed, all.into_keys().collect(), "{name}");
        }
        for dead_end in dead_ends {
            if dead_end.way_in.is_none() && graph.has_long_odds {
                continue;
            }
            let way_in = dead_end.way_in.as_ref().expect(name);
            assert_eq!(Some(way_in.steps.len()), dead_end.shortest, "{name}");
            let ranks = Vec::from_iter(states(way_in, game).into_iter().map(|it| graph.rank(it)));
            let (&[before, after], &step) =
                (ranks.last_chunk().unwrap(), way_in.steps.last().unwrap());
            assert!(graph.winnable[before] && graph.is_dead_end(after), "{name}");
            let Step::Command(command) = step else {
                continue;
            };
            let outcomes = |state: usize| {
                graph.moves[state]
                    .iter()
                    .filter(|it| it.0 == step)
                    .flat_map(|it| &it.1)
            };
            let may_win = |state| outcomes(state).any(|&it| graph.winnable[it]);
            assert_eq!(dead_end.by_chance, may_win(before), "{name}");
            let leaves = |state: usize| {
                let mut play = Interpreter::resume(game, graph.states[state].clone());
                play.turn(command) == Reply::Done && !play.entered.is_empty()
            };
            let mends = |state: usize| {
                carries_more(&graph.states[state], &graph.states[before])
                    && leaves(state)
                    && may_win(state)
                    && !outcomes(state).any(|&it| graph.is_dead_end(it))
            };
            if graph.states[before].room != graph.states[after].room
                && (0..graph.moves.len()).any(mends)
            {
                assert!(dead_end.left_behind.is_some(), "{name}");
            }
        }
        self.count(
            "dead ends",
            dead_ends.iter().any(|it| it.left_behind.is_none()),
        );
        self.count(
            "left behind",
            dead_ends.iter().any(|it| it.left_behind.is_some()),
        );
        self.count("by chance", dead_ends.iter().any(|it| it.by_chance));
    }
}

/// The aid in play is right about the last state found, and about the first dead end.
fn advice(game: &Game, graph: &Graph, name: &str) {
    let mut playing = (0..graph.moves.len()).filter(|&it| graph.states[it].outcome.is_none());
    let dead_end = playing.clone().find(|&it| graph.is_dead_end(it));
    for rank in playing.next_back().into_iter().chain(dead_end) {
        let state = &graph.states[rank];
        let advice = advise(game, state, &[], Budget::default(), Clock::default());
        assert_ne!(advice, Advice::Unknown, "{name}");
        assert_eq!(advice != Advice::Hopeless, graph.winnable[rank], "{name}");
        if let Advice::Steps(steps) = advice {
            let mut play = Interpreter::resume(game, state.clone());
            steps.iter().for_each(|it| it.take(game, &mut play));
            assert_eq!(play.state.outcome, Some(Outcome::Won), "{name}");
        }
    }
}

/// At each prompt.
fn states(walk: &Walk, game: &Game) -> Vec<State> {
    let mut play = walk.begin(game);
    let mut states = vec![play.state.clone()];
    for step in &walk.steps {
        step.take(game, &mut play);
        states.push(play.state.clone());
    }
    states
}

fn carries_more(state: &State, other: &State) -> bool {
    let mut other = other.clone();
    for (thing, carried) in other.things.iter_mut().zip(&state.things) {
        if let (Place::Room(_), Place::Carried) = (thing.place, carried.place) {
            thing.place = Place::Carried;
        }
    }
    other == *state
}

/// `DEDALE_SEEDS=10000` compares that many games instead, and larger ones.
fn effort(games: u64) -> (u64, usize) {
    std::env::var("DEDALE_SEEDS").map_or((games, 1_000), |count| (count.parse().unwrap(), 10_000))
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search() {
    let (mut tally, (games, most_states)) = (Tally::default(), effort(300));
    for seed in 0..games {
        let script = puzzles::script(seed);
        tally.compare(
            &game("game.avg", &script),
            most_states,
            &format!("seed {seed}:\n{script}"),
        );
    }
    println!("{tally:?}");
    assert!(tally.0.values().all(|&count| count >= 2), "{tally:?}");
}

/// The exhaustive search could not follow a counter to its end, so it gets a twin of the script in
/// which the counter goes back by 2 once it is well past what is tested.
#[test]
fn it_agrees_on_endless_counters() {
    let (mut tally, (games, most_states)) = (Tally::default(), effort(120));
    for seed in 0..games {
        let (sign, back, beyond) = [("+", "-", "> 2"), ("-", "+", "< 0-2")][seed as usize % 2];
        let endless = format!("#FAIRE c = c {sign} 1");
        let bounded = format!("{endless} {back} 2 * (c * c == 25)");
        let scripts = [&endless, &bounded].map(|step| {
            let step = format!("{step:0$}", bounded.len());
            ("#VARIABLE c\n".to_owned() + &puzzles::script(seed))
                .replace("#RESULTAT RES_CMD_AFFLIBELLE,L1", &step)
                .replace("#FAIRE a = 1", &step)
                .replace("#FAIRE b = 0", "#FAIRE c = 0")
                .replace("a == 1", &format!("c {beyond}"))
                .replace("b == 0", "c MOD 2 == 0")
                .replace("GLOBALE == 0", "c != 1")
        });
        let [solved, twin] = scripts.each_ref().map(|it| game("game.avg", it));
        tally.compare_twins(&solved, &twin, most_states, &scripts[0]);
    }
    println!("{tally:?}");
    assert!(
        tally.0["endless"] >= 5 && tally.0["dead ends"] >= 2,
        "{tally:?}"
    );
}

#[test]
fn it_agrees_on_random_worlds() {
    let (mut tally, first) = (Tally::default(), setting("DEDALE_FIRST_SEED", 0) as u64);
    for seed in first..first + setting("DEDALE_SEEDS", 60) as u64 {
        let script = worlds::script(seed, worlds::Size::Tiny);
        tally.compare(
            &game("game.avg", &script),
            400,
            &format!("seed {seed}:\n{script}"),
        );
    }
    println!("{tally:?}");
    let kinds = ["winnable", "unwinnable", "dead ends", "unreached rules"];
    assert!(kinds.iter().all(|it| tally.0[it] >= 2), "{tally:?}");
}

#[test]
fn it_agrees_on_scenarios_too() {
    let (mut tally, (games, most_states)) = (Tally::default(), effort(4));
    let files = HostFiles.list(&repository("tests/replays/yaml"));
    let written = files.iter().filter(|path| has_extension(path, "yaml"));
    let written = written.map(|path| std::fs::read_to_string(path).unwrap());
    for text in written.chain((0..games).map(crate::yaml::random::author::scenario)) {
        tally.compare(&game("game.yaml", &text), most_states / 2, &text);
    }
    assert!(tally.0["compared"] >= 5, "{tally:?}");
    println!("{tally:?}");
}

#[test]
fn it_agrees_on_random_gamebooks() {
    let (mut tally, first) = (Tally::default(), setting("DEDALE_FIRST_SEED", 0) as u64);
    for seed in first..first + setting("DEDALE_SEEDS", 200) as u64 {
        let text = gamebooks::scenario(seed);
        tally.compare(
            &game("game.yaml", &text),
            1_000,
            &format!("seed {seed}:\n{text}"),
        );
    }
    println!("{tally:?}");
    assert!(tally.0.values().all(|&count| count >= 2), "{tally:?}");
}
