//! A search with no reduction: every command and every draw, on every whole state.
//!
//! It shares nothing with the solver but the interpreter.

use dedale::internals::compile::{Move, Phrasebook};
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::words::Typed;
use dedale::internals::game::{
    Action, ButtonId, Command, Direction, Draws, Game, Outcome, Random, RoomId, Sentence,
    SentenceId, State, TextId, TopicId, Trigger, Verb, VerbPhrase, World,
};
use dedale::internals::solve::Step;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

const SECOND: Step = Step::Wait(1);
/// Typed after each sentence of a room. They lie on both sides of those that random gamebooks ask for.
const NUMBERS: [i16; 3] = [0, 2, 7];

/// States go by their rank.
pub struct Graph<'a> {
    game: &'a Game,
    pub states: IndexSet<State, FxBuildHasher>,
    pub starts: BTreeMap<RoomId, Vec<usize>>,
    /// For each state, each step with all that it may lead to.
    pub moves: Vec<Vec<(Step, Vec<usize>)>>,
    pub winnable: Vec<bool>,
    pub entered: BTreeSet<RoomId>,
    /// Where each rule that fired begins in the script.
    pub fired: BTreeSet<usize>,
    pub printed: BTreeSet<TextId>,
    /// Whether draws can keep a chain of moves going until it is stopped: odds that no seed may give.
    pub has_long_odds: bool,
}

impl<'a> Graph<'a> {
    pub fn new(game: &'a Game, most_states: usize) -> Option<Self> {
        let mut graph = Self {
            game,
            states: IndexSet::default(),
            starts: BTreeMap::new(),
            moves: Vec::new(),
            winnable: Vec::new(),
            entered: BTreeSet::new(),
            fired: BTreeSet::new(),
            printed: BTreeSet::new(),
            has_long_odds: false,
        };
        for &room in &game.starts {
            let initial = State::initial(game, Random(1));
            let states = graph.outcomes(&initial, most_states, |play, note| {
                play.begin(Some(room));
                note(play);
            })?;
            graph.starts.insert(room, states);
        }
        let (phrasebook, commands) = (Phrasebook::new(game), commands(game));
        let mut clickable = HashMap::new();
        while let Some(state) = graph.states.get_index(graph.moves.len()).cloned() {
            let mut moves = Vec::new();
            for &command in commands.iter().filter(|_| state.outcome.is_none()) {
                // To name what is not at hand does no more than a verb without its object.
                let mut objects = command.objects().into_iter().flatten();
                if game.world.is_some() && objects.any(|it| !state.is_at_hand(game, it)) {
                    continue;
                }
                if let Command::Jump(_) = command {
                    let scene = (
                        command,
                        state.rooms[&state.room].view,
                        Vec::from_iter(state.objects_at_hand(game)),
                    );
                    if !*clickable
                        .entry(scene)
                        .or_insert_with(|| phrasebook.click(command, &state).is_some())
                    {
                        continue;
                    }
                }
                if command == Command::TakeAll
                    && !game.sentences.is_empty()
                    && is_caught(&phrasebook, command, &state)
                {
                    continue;
                }
                let after = graph.outcomes(&state, most_states, |play, note| {
                    play.turn(command);
                    note(play);
                });
                moves.push((Step::Command(command), after?));
            }
            for (id, sentence) in awaited(game, state.room).filter(|_| state.outcome.is_none()) {
                for number in NUMBERS {
                    let words = format!("{} {number}", sentence.spellings[0]);
                    let after = graph.outcomes(&state, most_states, |play, note| {
                        play.say(sentence.verb, &words);
                        note(play);
                    });
                    moves.push((Step::Answer(id, number), after?));
                }
            }
            let timers = Vec::from_iter(Interpreter::resume(game, state.clone()).timers());
            if !timers.is_empty() {
                let after = graph.outcomes(&state, most_states, |play, note| {
                    for &(timer, _) in &timers {
                        if play.timers().any(|it| it.0 == timer) {
                            play.turn(Command::Tick(timer));
                            note(play);
                        }
                    }
                });
                moves.push((SECOND, after?));
            }
            graph.moves.push(moves);
        }
        graph.winnable = graph.winning(|_| true);
        Some(graph)
    }

    fn outcomes(
        &mut self,
        state: &State,
        most_states: usize,
        act: impl Fn(&mut Interpreter, &mut dyn FnMut(&Interpreter)),
    ) -> Option<Vec<usize>> {
        let (mut ranks, mut draws, mut was_endless) = (Vec::new(), Draws::default(), false);
        while ranks.len().max(self.states.len()) <= most_states {
            let mut play = Interpreter::resume(self.game, state.clone());
            play.draws = Some(draws);
            act(&mut play, &mut |play| {
                self.entered.extend(&play.entered);
                self.printed.extend(&play.printed);
                let fired = play
                    .fired
                    .iter()
                    .filter(|it| it.trigger.pattern().is_none() || it.written().is_some());
                let spans = fired.map(|rule| rule.span.range());
                self.fired
                    .extend(spans.filter(|it| !it.is_empty()).map(|it| it.start));
            });
            was_endless |= play.was_endless && self.game.has_interactions();
            ranks.push(self.rank(play.state));
            draws = play.draws?;
            if !draws.advance() {
                self.has_long_odds |= was_endless && ranks.len() > 1;
                return Some(ranks);
            }
        }
        None
    }

    pub fn rank(&mut self, state: State) -> usize {
        let random = Random(1);
        self.states.insert_full(State { random, ..state }).0
    }

    fn is_won(&self, state: usize) -> bool {
        self.states[state].outcome == Some(Outcome::Won)
    }

    pub fn is_dead_end(&self, state: usize) -> bool {
        self.states[state].outcome.is_none() && !self.winnable[state]
    }

    /// The states that may lead to a win, by steps whose outcomes are allowed.
    fn winning(&self, is_allowed: impl Fn(&[usize]) -> bool) -> Vec<bool> {
        let mut winning = Vec::from_iter((0..self.moves.len()).map(|state| self.is_won(state)));
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (state, moves) in self.moves.iter().enumerate().rev() {
                let wins = |(_, after): &(_, Vec<usize>)| {
                    after.iter().any(|&it| winning[it]) && is_allowed(after)
                };
                if !winning[state] && moves.iter().any(wins) {
                    (winning[state], has_grown) = (true, true);
                }
            }
        }
        winning
    }

    /// The states that are won with probability 1.
    pub fn sure(&self) -> Vec<bool> {
        let mut sure = self.winnable.clone();
        loop {
            let fewer = self.winning(|after| after.iter().all(|&state| sure[state]));
            if fewer == sure {
                return sure;
            }
            sure = fewer;
        }
    }

    /// The fewest moves to each state, by whether the last is a wait. Seconds in a row are one move.
    fn distances(&self, starts: &[usize]) -> BTreeMap<(usize, bool), usize> {
        let mut distances = BTreeMap::new();
        let mut queue = VecDeque::from_iter(starts.iter().map(|&state| (state, false, 0)));
        while let Some((state, is_waiting, distance)) = queue.pop_front() {
            let Entry::Vacant(unknown) = distances.entry((state, is_waiting)) else {
                continue;
            };
            unknown.insert(distance);
            for (step, after) in &self.moves[state] {
                for &next in after {
                    match *step == SECOND {
                        true if is_waiting => queue.push_front((next, true, distance)),
                        waits => queue.push_back((next, waits, distance + 1)),
                    }
                }
            }
        }
        distances
    }

    pub fn shortest_win(&self, start: RoomId) -> Option<usize> {
        let distances = self.distances(&self.starts[&start]).into_iter();
        let wins = distances.filter(|&((state, _), _)| self.is_won(state));
        wins.map(|(_, distance)| distance).min()
    }

    /// The fewest moves to each fatal step of each room, with it. Where waiting is fatal, only it counts.
    pub fn entrances(&self) -> BTreeMap<(RoomId, String), usize> {
        let starts = Vec::from_iter(self.starts.values().flatten().copied());
        let (mut entrances, phrasebook) = (BTreeMap::new(), Phrasebook::new(self.game));
        for ((rank, is_waiting), distance) in self.distances(&starts) {
            let moves = self.moves[rank].iter().filter(|_| self.winnable[rank]);
            let fatal = moves.filter(|(_, after)| after.iter().any(|&it| self.is_dead_end(it)));
            let (mut fatal, state) = (Vec::from_iter(fatal.map(|it| it.0)), &self.states[rank]);
            if fatal.contains(&Step::Command(Command::Wait)) {
                fatal = vec![Step::Command(Command::Wait)];
            }
            fatal.retain(|step| {
                !matches!(*step, Step::Command(order @ Command::Do(_)) if is_caught(&phrasebook, order, state))
            });
            for step in fatal {
                let Some(name) = step_name(self.game, state.room, step) else {
                    continue;
                };
                let entrance = entrances.entry((state.room, name));
                let fewest = entrance.or_insert(usize::MAX);
                *fewest = (distance + usize::from(!is_waiting || step != SECOND)).min(*fewest);
            }
        }
        entrances
    }
}

/// The same for all the words that one sentence of the room takes. None for a number, since the two
/// searches do not type the same ones.
pub fn step_name(game: &Game, room: RoomId, step: Step) -> Option<String> {
    match step {
        Step::Command(Command::Say(said, rank)) => {
            let said = &game.sentences[said];
            let typed = Typed::new(&said.spellings[usize::from(rank)], game.language);
            let (id, _) =
                awaited(game, room).find(|(_, it)| it.matches(said.verb, &typed, game.language))?;
            Some(format!("{id:?}"))
        }
        Step::Answer(..) => None,
        _ => Some(format!("{step:?}")),
    }
}

fn awaited(game: &Game, room: RoomId) -> impl Iterator<Item = (SentenceId, &Sentence)> {
    game.rules_in(room).filter_map(|rule| match rule.trigger {
        Trigger::Sentence(id) => Some((id, &game.sentences[id])),
        _ => None,
    })
}

/// Whether a sentence takes its words. The menu of verbs still gives an order that is caught.
fn is_caught(phrasebook: &Phrasebook, command: Command, state: &State) -> bool {
    matches!(phrasebook.plain(command, state), Some(Move::Type(line)) if phrasebook.is_a_sentence(&line, state))
}

/// In a world, a rule may answer any command. Those of a verb that no rule names all play alike, so
/// one such verb stands for the others.
fn actions(game: &Game, world: &World) -> Vec<Command> {
    let objects = Vec::from_iter(game.objects.keys().copied().map(Some));
    let named = format!(
        "{:?}",
        Vec::from_iter(game.all_rules().map(|it| (it.trigger, &it.condition)))
    );
    let verbs = Verb::STANDARD.into_iter().chain(Verb::ADDED).map(|it| it.0);
    let is_plain = |verb: &Verb| {
        !(named.contains(&format!("{verb:?}"))
            || verb.older().is_some()
            || [Verb::Examine, Verb::Read].contains(verb))
    };
    let (plain, verbs): (Vec<_>, Vec<_>) = verbs
        .chain(game.verb_words.keys().copied())
        .partition(is_plain);
    let alone = plain
        .iter()
        .find(|it| !it.needs_object() && !matches!(it, Verb::Climb | Verb::Descend));
    let mut commands = vec![Command::Inventory];
    for &verb in verbs.iter().chain(plain.first()).chain(alone) {
        commands.push(Command::Do(VerbPhrase::alone(verb)));
        for &first in &objects {
            let seconds = objects.iter().copied().chain([None]);
            commands.extend(seconds.map(|second| {
                Command::Do(VerbPhrase {
                    verb,
                    first,
                    second,
                })
            }));
        }
    }
    commands.retain(|it| it.way().is_none());
    let topics = (1..=world.topics.len() as u8)
        .map(|it| Some(TopicId(it)))
        .chain([None]);
    for topic in topics {
        let is_awaited = |command: &Command| {
            let actions = game.all_rules().filter_map(|it| it.trigger.pattern());
            actions
                .filter(|it| it.action != Action::Any)
                .any(|it| it.matches(*command))
        };
        let asks = game
            .objects
            .keys()
            .map(|&person| Command::Ask(person, topic));
        commands.extend(asks.chain([Command::Answer(topic)]).filter(is_awaited));
    }
    commands
}

/// Any other is refused in every room, as some of these are too.
fn commands(game: &Game) -> IndexSet<Command> {
    let mut commands = IndexSet::from_iter(Direction::ALL.map(Command::Go));
    commands.extend([Command::TakeAll, Command::Wait, Command::Look]);
    for rule in game.all_rules() {
        if let Trigger::Command(order) = rule.trigger {
            let alone = VerbPhrase {
                second: None,
                ..order
            };
            let is_a_way = |it: &VerbPhrase| {
                [Verb::Climb, Verb::Descend]
                    .map(VerbPhrase::alone)
                    .contains(it)
            };
            commands.extend(
                [order, alone]
                    .into_iter()
                    .filter(|it| !is_a_way(it))
                    .map(Command::Do),
            );
        }
    }
    for &object in game.objects.keys() {
        let (first, second) = (Some(object), None);
        let verbs = [Verb::Take, Verb::Drop, Verb::Examine];
        commands.extend(verbs.map(|verb| {
            Command::Do(VerbPhrase {
                verb,
                first,
                second,
            })
        }));
    }
    if let Some(world) = &game.world {
        commands.extend(actions(game, world));
    }
    let zones = game.views.values().flat_map(|view| &view.zones);
    commands.extend(
        zones
            .map(|it| it.command)
            .filter(|it| matches!(it, Command::Jump(_))),
    );
    commands.extend(ButtonId::enumerate(&game.buttons).map(|(id, _)| Command::Press(id)));
    for (id, sentence) in SentenceId::enumerate(&game.sentences) {
        let ranks = 0..sentence.spellings.len() as u8;
        commands.extend(ranks.map(|rank| Command::Say(id, rank)));
    }
    commands
}
