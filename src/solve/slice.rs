//! A game without what cannot change the answer: its scenery, its scores, the rules that only talk.
//!
//! The slots that are left take the same values in the slice as in the game, turn for turn. A command
//! whose rules are all gone does no more than waiting does.

use super::answers::Answers;
use super::mentions::{Mentions, applied, way_of};
use super::seen::Seen;
use super::slot::{Layout, Slot, Slots};
use super::{jumps, order};
use crate::compile::{Move, Phrasebook};
use crate::game::words::Typed;
use crate::game::{
    Command, Direction, Effect, Game, Random, RoomId, Rule, State, StatePart, Trigger, Verb,
    VerbPhrase,
};
use rustc_hash::FxHashSet;

/// What must stay as it is.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    /// Where the player goes, and how the game ends.
    Outcome,
    /// Also what is not yet seen of the rules and their texts, unless that hangs on one of these slots.
    Rules { seen: &'a Seen, except: &'a Slots },
}

pub struct Slice {
    pub game: Game,
    /// The slots that matter and may change.
    pub layout: Layout,
    pub answers: Answers,
    /// The commands that cannot be typed in a room, as a sentence takes their words.
    pub caught: FxHashSet<(RoomId, Command)>,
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
                let layout = Layout::new(order::arrange(&game, &slicer.mentions, &slots));
                let answers = Answers::new(&game, &layout);
                return Self {
                    game,
                    layout,
                    answers,
                    caught: caught(whole),
                };
            }
        }
    }

    /// The levels that are the places of portable things.
    pub fn portable(&self) -> impl Iterator<Item = usize> {
        let slots = self.layout.slots.iter().enumerate();
        slots.filter_map(|(level, slot)| {
            matches!(*slot, Slot::Place(thing) if self.game.things[thing].portable).then_some(level)
        })
    }
}

fn caught(game: &Game) -> FxHashSet<(RoomId, Command)> {
    let mut caught = FxHashSet::default();
    if game.sentences.is_empty() {
        return caught;
    }
    let (phrasebook, mut state) = (Phrasebook::new(game), State::initial(game, Random(1)));
    let orders = game.things.iter().flat_map(|thing| {
        [Verb::Take, Verb::Drop, Verb::Examine]
            .map(|verb| Command::Do(VerbPhrase::with_object(verb, thing.object)))
    });
    for command in orders.chain([Command::TakeAll]) {
        if let Some(Move::Type(line)) = phrasebook.plain(command, &state) {
            for &room in game.rooms.keys() {
                state.room = room;
                caught.extend(
                    phrasebook
                        .is_a_sentence(&line, &state)
                        .then_some((room, command)),
                );
            }
        }
    }
    caught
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

    fn rules(&self, rules: &[Rule], rooms: &[RoomId], later: &[Rule]) -> Vec<Rule> {
        let mut kept: Vec<Rule> = Vec::new();
        for rule in rules.iter().rev() {
            let is_watched = self.is_watched(rule, rooms, |room, slots| {
                self.mentions.guard((rule, room), slots);
            });
            let effects = self.effects(&rule.effects, (rule, rooms), is_watched);
            let mut later = kept.iter().chain(later);
            if is_watched
                || !effects.is_empty()
                || (rule.once).is_some_and(|index| self.relevant.contains(&Slot::Spent(index)))
                || self.acts_by_firing(rule, rooms)
                || later.any(|other| self.may_hide(rule.trigger, other.trigger))
            {
                let rule = rule.clone();
                kept.push(Rule { effects, ..rule });
            }
        }
        kept.reverse();
        kept
    }

    fn is_watched(
        &self,
        rule: &Rule,
        rooms: &[RoomId],
        reads: impl Fn(RoomId, &mut Slots),
    ) -> bool {
        match self.focus {
            Focus::Outcome => false,
            Focus::Rules { seen, except } => !seen.has_all_of(rule) && !meets(except, rooms, reads),
        }
    }

    /// It stands in the way of an exit, or takes or drops what would otherwise stay.
    fn acts_by_firing(&self, rule: &Rule, rooms: &[RoomId]) -> bool {
        let Trigger::Command(order) = rule.trigger else {
            return false;
        };
        let carries = matches!(order.verb, Verb::Take | Verb::Drop) && order.second.is_some();
        let carried = |room, slots: &mut Slots| {
            let things = self.mentions.things(order.first, room);
            let portable = things.filter(|&thing| self.whole.things[thing].portable);
            slots.extend(portable.map(Slot::Place));
        };
        way_of(Command::Do(order)).is_some() || carries && meets(&self.relevant, rooms, carried)
    }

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
        let kept = effects.iter().filter_map(|effect| {
            let footprint = effect.footprint();
if let Effect::If(condition, then, otherwise) = effect {
    let reads = |room, slots: &mut _| self.mentions.reads(&footprint, (rule, room), slots);
    let keeps_texts = keeps_texts && self.is_watched(rule, rooms, reads);
    let [then, otherwise] = [then, otherwise].map(|it| self.effects(it, (rule, rooms), keeps_texts));
    let is_kept = !then.is_empty() || !otherwise.is_empty();
    return is_kept.then(|| Effect::If(condition.clone(), then, otherwise));
}
let is_unseen = |text| matches!(self.focus, Focus::Rules { seen, .. } if !seen.texts.contains(&text));
let writes = |room, slots: &mut _| self.mentions.writes(&footprint, (rule, room), slots);
// A turn has only so many calls, so even one that does nothing counts.
let is_kept = footprint.runs_rules()
    || footprint.changes(StatePart::Room) || footprint.changes(StatePart::Outcome)
    || keeps_texts && footprint.prints.is_some_and(is_unseen)
    || !footprint.writes.is_empty() && meets(&self.relevant, rooms, writes);
is_kept.then(|| effect.clone())
        });
        kept.collect()
    }

    fn add_reads(&mut self, game: &Game) {
        for (rule, room) in applied(game) {
            self.mentions.guard((rule, room), &mut self.relevant);
            for effect in rule.footprints() {
                (self.mentions).reads(&effect, (rule, room), &mut self.relevant);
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
        let changing = self.relevant.iter().filter(|&slot| match *slot {
            Slot::Place(thing) if game.things[thing].portable => true,
            Slot::Object(thing) => !self.mentions.keeps_its_number(thing),
            _ => written.contains(slot),
        });
        changing.copied().collect()
    }
}

/// Whether, in one of the rooms, something mentions one of these slots.
fn meets(slots: &Slots, rooms: &[RoomId], mention: impl Fn(RoomId, &mut Slots)) -> bool {
    let mut mentioned = Slots::default();
    rooms.iter().for_each(|&room| mention(room, &mut mentioned));
    !mentioned.is_disjoint(slots)
}
