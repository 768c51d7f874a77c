//! Program slicing (cone-of-influence reduction): removes from a game what cannot change the
//! answer, such as scenery, scores and rules that only print.
//!
//! The remaining slots take the same values in the slice as in the game, turn for turn. A command
//! whose rules have all been removed has the same effect as waiting.

use super::answers::Answers;
use super::budget::Limit;
use super::ground::command_of;
use super::mentions::{Mentions, applied};
use super::seen::Seen;
use super::slot::{ELSEWHERE, Layout, Slot, Slots};
use super::{counters, jumps, liveness, natives, order};
use crate::compile::{Move, Phrasebook};
use crate::game::words::Typed;
use crate::game::{
    Command, Direction, Effect, Game, Phase, Random, RoomId, Rule, State, StatePart, ThingId,
    Trigger, Verb, VerbPhrase,
};
use rustc_hash::FxHashSet;

/// The slicing criterion: what the slice must preserve.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    /// Where the player goes, and how the game ends.
    Outcome,
    /// The outcome, and also the rules and texts not yet `seen`, except those that depend on a slot
    /// in `except`.
    Rules { seen: &'a Seen, except: &'a Slots },
}

pub struct Slice {
    pub game: Game,
    /// The slots that matter and may change.
    pub layout: Layout,
    /// For each level, whether it holds a variable that no rule sets to [`ELSEWHERE`]. That value can
    /// then stand for all the others in a turn that does not read the variable.
    pub has_spare_value: Vec<bool>,
    pub answers: Answers,
    /// Why play may do things that the search does not try, if it may. Nothing but a win can then
    /// be proved.
    pub blind_spot: Option<Limit>,
    /// The commands that cannot be typed in a room, because the parser would read their words as
    /// one of the game's sentences.
    pub shadowed: FxHashSet<(RoomId, Command)>,
}

impl Slice {
    pub fn new(whole: &Game, focus: Focus) -> Self {
        let mut slicer = Slicer {
            whole,
            mentions: Mentions::new(whole),
            focus,
            relevant: Slots::default(),
        };
        for &room in whole.rooms.keys() {
            (slicer.relevant).extend(Direction::ALL.map(|way| Slot::Exit(room, way)));
            slicer.mentions.light(room, &mut slicer.relevant);
            for (_, reads) in jumps::of_room(whole, &slicer.mentions, room) {
                slicer.relevant.extend(reads);
            }
        }
        let mut game = whole.clone();
        loop {
            let count = slicer.relevant.len();
            slicer.cut(&mut game);
            slicer.add_reads(&game);
            if slicer.relevant.len() == count {
                let slots = slicer.changing_slots(&game);
                let layout = Layout::new(
                    order::arrange(&game, &slicer.mentions, &slots),
                    counters::find(&game),
                    liveness::find(&game, &slicer.mentions),
                );
                let answers = Answers::new(&game, &layout);
                let blind_spot = (natives::may_set_any(whole, &slicer.relevant))
                    .then_some(Limit::Z80Code)
                    .or(answers.are_open.then_some(Limit::Answers));
                let is_spared = |slot: &Slot| matches!(*slot, Slot::Named(it) if counters::is_never_set_to(&game, it, ELSEWHERE as i16));
                return Self {
                    has_spare_value: layout.slots.iter().map(is_spared).collect(),
                    game,
                    layout,
                    answers,
                    blind_spot,
                    shadowed: shadowed(whole),
                };
            }
        }
    }

    /// The levels that hold the places of portable things.
    pub fn portable(&self) -> impl Iterator<Item = usize> {
        self.portable_things().map(|(_, level)| level)
    }

    /// Each portable thing that matters, with the level that holds its place.
    pub fn portable_things(&self) -> impl Iterator<Item = (ThingId, usize)> {
        let slots = self.layout.slots.iter().enumerate();
        slots.filter_map(|(level, slot)| match *slot {
            Slot::Place(thing) if self.game.things[thing].portable => Some((thing, level)),
            _ => None,
        })
    }
}

fn shadowed(game: &Game) -> FxHashSet<(RoomId, Command)> {
    let mut shadowed = FxHashSet::default();
    if game.sentences.is_empty() {
        return shadowed;
    }
    let (phrasebook, mut state) = (Phrasebook::new(game), State::initial(game, Random(1)));
    let commands = game.things.iter().flat_map(|thing| {
        [Verb::Take, Verb::Drop, Verb::Examine]
            .map(|verb| Command::Do(VerbPhrase::with_object(verb, thing.object)))
    });
    for command in commands.chain([Command::TakeAll]) {
        if let Some(Move::Type(line)) = phrasebook.plain(command, &state) {
            for &room in game.rooms.keys() {
                state.room = room;
                shadowed.extend(
                    phrasebook
                        .is_a_sentence(&line, &state)
                        .then_some((room, command)),
                );
            }
        }
    }
    shadowed
}

struct Slicer<'a> {
    whole: &'a Game,
    mentions: Mentions<'a>,
    focus: Focus<'a>,
    relevant: Slots,
}

impl Slicer<'_> {
    fn cut(&self, game: &mut Game) {
        let rooms = Vec::from_iter(self.whole.rooms.keys().copied());
        game.everywhere = self.rules(&self.whole.everywhere, &rooms, &[]);
        for (&id, room) in &mut game.rooms {
            room.rules = self.rules(&self.whole.rooms[&id].rules, &[id], &game.everywhere);
        }
    }

    /// The rules to keep, each with only the effects that matter. A rule is also kept if it may
    /// stop a later one from firing. `later` holds the kept rules that come after this list.
    fn rules(&self, rules: &[Rule], rooms: &[RoomId], later: &[Rule]) -> Vec<Rule> {
        let mut kept: Vec<Rule> = Vec::new();
        for rule in rules.iter().rev() {
            let is_watched = self.is_watched(rule, rooms, |room, slots| {
                self.mentions.guard((rule, room), slots);
            });
            let effects = self.effects(&rule.effects, (rule, rooms), is_watched);
            let rule = Rule {
                effects,
                ..rule.clone()
            };
            // `Continue` matters only to the rules that come after its own, or after its routine's caller.
            let is_idle = |effect: &Effect| {
                matches!(effect, Effect::If(..))
                    || *effect == Effect::Continue && rule.trigger.pattern().is_some()
            };
            let mut later = kept.iter().chain(later);
            if is_watched
                || !rule.all_effects().all(is_idle)
                || (rule.once).is_some_and(|index| self.relevant.contains(&Slot::Spent(index)))
                || self.acts_by_firing(&rule, rooms)
                || later.any(|other| self.may_hide(rule.trigger, other.trigger))
            {
                kept.push(rule);
            }
        }
        kept.reverse();
        kept
    }

    /// Whether the focus asks to see this rule fire or print. `reads` adds the slots that decide
    /// whether it does.
    fn is_watched(
        &self,
        rule: &Rule,
        rooms: &[RoomId],
        reads: impl Fn(RoomId, &mut Slots),
    ) -> bool {
        match self.focus {
            Focus::Outcome => false,
            Focus::Rules { seen, except } => {
                !seen.has_all_of(rule) && !mentions_any(except, rooms, reads)
            }
        }
    }

    /// Whether a rule matters even with no effects: its firing blocks an exit, or takes or drops a
    /// thing that would otherwise stay.
    fn acts_by_firing(&self, rule: &Rule, rooms: &[RoomId]) -> bool {
        let Trigger::Command(phrase) = rule.trigger else {
            let way = command_of(rule.trigger).and_then(Command::way);
            return way.is_some() && !matches!(rule.trigger, Trigger::On(Phase::After, _));
        };
        let carries = matches!(phrase.verb, Verb::Take | Verb::Drop) && phrase.second.is_some();
        let carried = |room, slots: &mut Slots| {
            let things = self.mentions.things(phrase.first, room);
            let portable = things.filter(|&thing| self.whole.things[thing].portable);
            slots.extend(portable.map(Slot::Place));
        };
        Command::Do(phrase).way().is_some()
            || carries && mentions_any(&self.relevant, rooms, carried)
    }

    /// Whether a rule with the `earlier` trigger may answer a command in place of a rule with the
    /// `later` one.
    fn may_hide(&self, earlier: Trigger, later: Trigger) -> bool {
        match (earlier, later) {
            (Trigger::Sentence(earlier), Trigger::Sentence(later)) => {
                let [earlier, later] = [earlier, later].map(|id| &self.whole.sentences[id]);
                let mut lines = earlier.spellings.iter().chain(&later.spellings);
                let language = self.whole.language;
                let both_match = |words: &String| {
                    let typed = Typed::new(words, language);
                    [earlier, later].map(|it| it.matches(it.verb, &typed, language)) == [true; 2]
                };
                earlier.verb == later.verb && lines.any(both_match)
            }
            (Trigger::On(phase, earlier), Trigger::On(_, later)) => {
                phase != Phase::After && earlier == later
            }
            (Trigger::Command(_) | Trigger::Button(_), _) => earlier == later,
            _ => false,
        }
    }

    fn effects(
        &self,
        effects: &[Effect],
        (rule, rooms): (&Rule, &[RoomId]),
        keeps_texts: bool,
    ) -> Vec<Effect> {
        let kept = |effect| self.effect(effect, (rule, rooms), keeps_texts);
        effects.iter().filter_map(kept).collect()
    }

    fn effect(
        &self,
        effect: &Effect,
        (rule, rooms): (&Rule, &[RoomId]),
        keeps_texts: bool,
    ) -> Option<Effect> {
        let footprint = effect.footprint();
        if let Effect::If(condition, then, otherwise) = effect {
            let reads = |room, slots: &mut _| self.mentions.reads(&footprint, (rule, room), slots);
            let keeps_texts = keeps_texts && self.is_watched(rule, rooms, reads);
            let kept = |effects: &Vec<_>| self.effects(effects, (rule, rooms), keeps_texts);
            let [then, otherwise] = [then, otherwise].map(kept);
            let is_kept = !then.is_empty() || !otherwise.is_empty();
            return is_kept.then(|| Effect::If(condition.clone(), then, otherwise));
        }
        let is_unseen = |text| match self.focus {
            Focus::Rules { seen, .. } => !seen.texts.contains(&text),
            Focus::Outcome => false,
        };
        let writes = |room, slots: &mut _| self.mentions.writes(&footprint, (rule, room), slots);
        // The number of calls in a turn is limited, so even a call that does nothing matters.
        let is_kept = footprint.runs_rules()
            || footprint.continues
            || footprint.changes(StatePart::Room)
            || footprint.changes(StatePart::Outcome)
            || keeps_texts && footprint.prints.is_some_and(is_unseen)
            || !footprint.writes.is_empty() && mentions_any(&self.relevant, rooms, writes);
        is_kept.then(|| effect.clone())
    }

    fn add_reads(&mut self, game: &Game) {
        for (rule, room) in applied(game) {
            self.mentions.guard((rule, room), &mut self.relevant);
            for effect in rule.footprints() {
                (self.mentions).reads(&effect, (rule, room), &mut self.relevant);
            }
        }
        for clock in self.mentions.clocks() {
            if clock.iter().any(|slot| self.relevant.contains(slot)) {
                self.relevant.extend(clock);
            }
        }
        self.mentions.add_twins(&mut self.relevant);
    }

    fn changing_slots(&self, game: &Game) -> Slots {
        let mut written = Slots::from_iter(self.mentions.previous());
        for (rule, room) in applied(game) {
            written.extend(rule.once.map(Slot::Spent));
            for effect in rule.footprints() {
                self.mentions.writes(&effect, (rule, room), &mut written);
            }
        }
        written.extend(game.timers.iter().map(|&variable| Slot::Named(variable)));
        written.extend(self.mentions.clocks().concat());
        written.extend(
            game.world
                .as_ref()
                .and_then(|it| it.darkness)
                .map(Slot::Named),
        );
        let changing = self.relevant.iter().filter(|&slot| match *slot {
            Slot::Place(thing) if game.things[thing].portable => true,
            Slot::Object(thing) => !self.mentions.keeps_its_number(thing),
            _ => written.contains(slot),
        });
        changing.copied().collect()
    }
}

/// Whether `mention` adds one of `slots` for any of the rooms.
fn mentions_any(slots: &Slots, rooms: &[RoomId], mention: impl Fn(RoomId, &mut Slots)) -> bool {
    let mut mentioned = Slots::default();
    rooms.iter().for_each(|&room| mention(room, &mut mentioned));
    !mentioned.is_disjoint(slots)
}
