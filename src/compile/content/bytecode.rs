//! Lists of rules as the engine runs them: see `engine-z80/game/rules.asm` and `world/phases.asm`.

use super::code::{self, Code};
use super::local_sounds::LocalSounds;
use super::local_texts::LocalTexts;
use super::ops::{Instructions, Op};
use super::{Ids, rooms};
use crate::compile::codes::{self, *};
use crate::compile::layout::{outcome_code, room_code, status_byte, tune_code};
use crate::compile::rule_finder::{ScriptLines, in_engine_order};
use crate::compile::words::PackedTexts;
use crate::compile::{StateLayout, screen_layout};
use crate::diagnostic::Span;
use crate::game::{
    Button, Command, Destination, Effect, Expr, Game, Narration, ObjectId, Phase, Report, RoomId,
    Rule, RuleId, Sentence, Signal, Target, Trigger, World, footprints, words,
};
use crate::media::music::Song;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub const PHASES: [Phase; PHASE_COUNT] =
    [Phase::Check, Phase::Instead, Phase::Standard, Phase::After];

pub struct Coder<'a> {
    pub game: &'a Game,
    pub layout: &'a StateLayout,
    pub texts: &'a PackedTexts,
    pub ids: &'a Ids,
    /// Whether the engine may have to say the name of a room.
    pub stores_room_names: bool,
    pub local_texts: &'a LocalTexts,
    pub local_sounds: &'a LocalSounds,
    pub used: &'a RefCell<Instructions>,
    pub script_lines: RefCell<ScriptLines>,
}

/// The rules of every room.
pub struct SharedRules {
    pub bytes: Vec<u8>,
    /// Which of those bytes each rule takes.
    pub ranges: BTreeMap<RuleId, Range<usize>>,
}

/// A condition and effects that have been written, each with its offset in the list.
struct Body {
    condition: Option<Expr>,
    condition_at: usize,
    effects: Vec<Effect>,
    effects_at: usize,
}

/// One list of rules, being written.
struct Writer<'a> {
    coder: &'a Coder<'a>,
    room: Option<RoomId>,
    code: Code<'a>,
    ranges: BTreeMap<RuleId, Range<usize>>,
    /// The last body written for each rule of the author's.
    bodies: BTreeMap<RuleId, Body>,
    /// The offset of the space that is left for each of the room's sounds.
    sounds: Vec<(usize, Song)>,
    /// Whether the rule is one of the status line's.
    is_status: bool,
    /// The lines of the rule's effects that are still to be written.
    effect_lines: std::vec::IntoIter<Option<Span>>,
}

impl Coder<'_> {
    /// Encodes a room's rules, then its name if that is needed, then the texts of the rules. Also returns
    /// the room's sounds, each with the offset of the space that is left for it.
    pub fn room_rules(&self, room: RoomId) -> (Vec<u8>, Vec<(usize, Song)>) {
        let mut writer = self.write(Some(room), &self.game.rooms[&room].rules);
        writer.code.bytes.push(TRIGGER_EVERYWHERE);
        if self.stores_room_names {
            (writer.code.bytes).extend(screen_layout::name(&self.game.room_name(room)));
        }
        let sounds = std::mem::take(&mut writer.sounds);
        (writer.with_texts(), sounds)
    }

    pub fn everywhere_rules(&self) -> SharedRules {
        let mut writer = self.write(None, &self.game.everywhere);
        writer.code.bytes.push(0);
        SharedRules {
            ranges: std::mem::take(&mut writer.ranges),
            bytes: writer.with_texts(),
        }
    }

    fn write(&self, room: Option<RoomId>, rules: &[Rule]) -> Writer<'_> {
        let mut writer = Writer {
            coder: self,
            room,
            code: Code::new(self.game, self.layout, self.used),
            ranges: BTreeMap::new(),
            bodies: BTreeMap::new(),
            sounds: Vec::new(),
            is_status: false,
            effect_lines: Default::default(),
        };
        let mut rules = in_engine_order(rules).peekable();
        if let Some(world) = &self.game.world {
            for phase in PHASES {
                let is_of_phase =
                    |it: &&Rule| matches!(it.trigger, Trigger::On(its, _) if its == phase);
                writer.group(TRIGGER_PHASE, |writer| {
                    while let Some(rule) = rules.next_if(is_of_phase) {
                        writer.rule(rule);
                    }
                });
            }
            writer.group(TRIGGER_DETAILS, |writer| {
                room.into_iter()
                    .for_each(|room| writer.details(world, room));
            });
        }
        rules.for_each(|rule| writer.rule(rule));
        writer
    }
}

impl Writer<'_> {
    fn with_texts(mut self) -> Vec<u8> {
        for (text, places) in std::mem::take(&mut self.code.near_texts) {
            places
                .into_iter()
                .for_each(|at| self.code.fill_distance(at));
            self.code.bytes.extend(self.coder.texts.text(text));
        }
        self.code.bytes
    }

    fn group(&mut self, trigger: u8, write: impl FnOnce(&mut Self)) {
        let start = self.code.bytes.len();
        let header: [u8; GROUP_HEADER_BYTES] = [trigger, 0, 0];
        self.code.bytes.extend(header);
        write(self);
        self.code.fill_offset(start, RULE_LENGTH);
    }

    /// Writes the `DETAIL_` fields of a room, then what their offsets lead to.
    fn details(&mut self, world: &World, room: RoomId) {
        let Coder { game, texts, .. } = self.coder;
        let code = &mut self.code;
        let start = code.bytes.len();
        code.bytes.extend([0; DETAIL_SHARED]);
        // A last object of 0 keeps the list from being empty.
        let shared = game
            .shared_in(room)
            .map(|thing| game.things[thing].object.0);
        let shared = Vec::from_iter(shared.chain([0]));
        code.bytes.push(shared.len() as u8);
        code.bytes.extend(shared);
        if let Some(title) = world.titles.get(&room) {
            code.fill_offset(start, DETAIL_TITLE);
            code.bytes.extend(texts.literal(&title.text));
        }
        if let Some(condition) = world.dark_rooms.get(&room) {
            code.fill_offset(start, DETAIL_DARKNESS);
            code.condition(Some(condition));
        }
        code.fill_offset(start, DETAIL_TEXTS);
        for entry in self
            .coder
            .local_texts
            .by_room
            .get(&room)
            .into_iter()
            .flatten()
        {
            let text = texts.text(entry.text);
            let header = [entry.id, LOCAL_TEXT_AT + text.len(), entry.thing.0].map(word);
            code.bytes.extend([header.as_flattened(), text].concat());
        }
        code.bytes.extend(word(0));
        // The engine looks only for sounds that are there, so their list needs no end.
        for (number, song) in self.coder.local_sounds.of(&game.rooms[&room]) {
            let id = self.coder.ids.sounds + usize::from(number);
            let header = [id, LOCAL_TEXT_AT + song.len(), 0].map(word);
            code.bytes.extend(header.as_flattened());
            self.sounds.push((code.bytes.len(), song.clone()));
            code.bytes.resize(code.bytes.len() + song.len(), 0);
        }
    }

    fn rule(&mut self, rule: &Rule) {
        let game = self.coder.game;
        let mut header = [0; RULE_CODE];
        header[RULE_ONCE..][..2].copy_from_slice(&word(rule.once.map_or(0, |once| once.0 + 1)));
        let trigger = match rule.trigger {
            Trigger::Command(phrase) => {
                let speaks = footprints(rooms::with_routines(game, [rule])).any(|it| {
                    it.prints.is_some()
                        || it.native.is_some()
                        || it.narration == Some(Narration::Silence)
                });
                header[RULE_ONCE + 1] |= if speaks { 0 } else { RULE_NARRATES };
                header[RULE_ONCE + 1] |= game.world.as_ref().map_or(0, |_| RULE_CARRIES);
                codes::command(Command::Do(phrase))
            }
            Trigger::On(_, pattern) => code::pattern(pattern),
            Trigger::Entry => [TRIGGER_ENTRY, 0, 0],
            Trigger::Action => [TRIGGER_ACTION, 0, 0],
            Trigger::EachTurn => [TRIGGER_EACH_TURN, 0, 0],
            Trigger::Sentence(_) => [TRIGGER_SENTENCE, 0, 0],
            Trigger::Button(_) => [TRIGGER_BUTTON, 0, 0],
            Trigger::Signal(Signal::Describe) => [TRIGGER_SIGNAL, SIGNAL_DESCRIBE, 0],
            Trigger::Signal(Signal::Status) => [TRIGGER_SIGNAL, SIGNAL_STATUS, 0],
            Trigger::Signal(Signal::Tick(timer)) => [TRIGGER_SIGNAL, SIGNAL_TICK, timer.0],
            Trigger::Signal(Signal::Routine(it)) => [TRIGGER_SIGNAL, SIGNAL_ROUTINE, it.0],
        };
        [
            header[RULE_TRIGGER],
            header[RULE_FIRST],
            header[RULE_SECOND],
        ] = trigger;
        let start = self.code.bytes.len();
        self.code.bytes.extend(header);
        self.effect_lines = rule.lines.effects.clone().into_iter();
        self.body(rule);
        self.note_line(None);
        match rule.trigger {
            Trigger::Sentence(id) => {
                self.code.fill_offset(start, RULE_DETAILS);
                self.sentence(&game.sentences[id]);
            }
            Trigger::Button(id) => {
                self.code.fill_offset(start, RULE_DETAILS);
                self.button(&game.buttons[id]);
            }
            _ => {}
        }
        self.code.fill_offset(start, RULE_LENGTH);
        self.ranges.insert(rule.id, start..self.code.bytes.len());
    }

    /// Writes a rule's condition and effects. In a world, a copy that `#OU` has made jumps to those of
    /// the first copy.
    fn body(&mut self, rule: &Rule) {
        let has_world = self.coder.game.world.is_some();
        let first = (self.bodies.get(&rule.first_copy))
            .filter(|it| has_world && it.effects == rule.effects);
        if let Some(first) = first {
            if first.condition == rule.condition {
                return self.code.jump_back(first.condition_at);
            }
            self.code.condition(rule.condition.as_ref());
            return self.code.jump_back(first.effects_at);
        }
        let condition_at = self.code.bytes.len();
        self.code.condition(rule.condition.as_ref());
        let body = Body {
            condition: rule.condition.clone(),
            condition_at,
            effects: rule.effects.clone(),
            effects_at: self.code.bytes.len(),
        };
        self.bodies.insert(rule.first_copy, body);
        self.is_status = rule.trigger == Trigger::Signal(Signal::Status);
        rule.effects.iter().for_each(|effect| self.effect(effect));
        self.code.op(Op::End, &[]);
    }

    fn sentence(&mut self, sentence: &Sentence) {
        let spellings = sentence.spellings.iter().filter(|_| !sentence.takes_any);
        let keys =
            BTreeSet::from_iter(spellings.map(|it| words::key(it, self.coder.game.language)));
        (self.code.bytes).extend([sentence.verb.map_or(0, codes::verb), keys.len() as u8]);
        (self.code.bytes).extend(keys.iter().flat_map(|key| key.bytes().chain([0])));
    }

    fn button(&mut self, button: &Button) {
        self.code.condition(button.visible.as_ref());
        let works = button.greyed.clone().map(|it| Expr::Not(Box::new(it)));
        self.code.condition(works.as_ref());
        self.code.bytes.extend(self.coder.texts.text(button.label));
    }

    /// Notes for the debugger that the code from here on comes from this line, or from none.
    fn note_line(&self, line: Option<Span>) {
        let mut lists = self.coder.script_lines.borrow_mut();
        (lists.entry(self.room).or_default()).insert(self.code.bytes.len(), line);
    }

    fn effect(&mut self, effect: &Effect) {
        if let Some(line @ Some(_)) = self.effect_lines.next() {
            self.note_line(line);
        }
        let Coder {
            game,
            layout,
            ids,
            texts,
            ..
        } = self.coder;
        let code = &mut self.code;
        match *effect {
            Effect::SetExit(way, to) => code.op(Op::SetExit, &[way as u8, room_code(to)]),
            Effect::SetExitOf(room, way, to) => {
                let [low, high] = word(layout.room_offset(room) + way as usize);
                code.op(Op::SetExitOf, &[low, high, room_code(to)]);
            }
            Effect::Appear(object) => self.appear(object),
            Effect::Vanish(of) => code.op_on(Op::Vanish, of, &[]),
            Effect::Replace(of, object) => code.op_on(Op::Replace, of, &[object.0]),
            Effect::SetStatus(of, status) => {
                let operands = [status as u8, status.bit(), !status.opposite().bit()];
                code.op_on(Op::SetStatus, of, &operands);
            }
            Effect::Move(Destination::Room(room)) => code.op(Op::Move, &[room.0]),
            Effect::Assign(variable, ref value) => {
                code.expr(value);
                code.op(Op::Assign, &word(layout.variable(variable)));
            }
            Effect::Print(text) => match ids.texts.get(&text) {
                Some(&id) if !self.is_status => code.op(Op::PrintResource, &word(id)),
                _ => code.op_on_texts(Op::PrintNear, &[text]),
            },
            Effect::SetView(view) => code.op(Op::SetView, &[view.0]),
            Effect::PlayTune(tune) => code.op(Op::Tune, &tune_code(tune).to_le_bytes()),
            Effect::PlaySound(sound) => code.op(Op::Sound, &word(ids.sounds + usize::from(sound))),
            Effect::ShowSprite(sprite) => code.op(Op::Sprite, &[layout.sprite_rank(sprite)]),
            Effect::If(ref condition, ref then, ref otherwise) => {
                self.branch(condition, then, otherwise)
            }
            Effect::Call(routine) if game.world.is_some() => code.op(Op::Routine, &[routine.0]),
            Effect::Call(routine) => code.op(Op::Call, &[routine.0]),
            Effect::Perform(Command::Say(id, spelling)) => {
                let sentence = &game.sentences[id];
                code.op(Op::PerformSentence, &[sentence.verb.map_or(0, codes::verb)]);
                let words = &sentence.spellings[usize::from(spelling)];
                code.bytes.extend(screen_layout::name(words));
            }
            Effect::Perform(command) => code.op(Op::Perform, &codes::command(command)),
            Effect::Move(Destination::Previous) if game.previous_room.is_none() => {}
            Effect::Move(Destination::Previous) => code.op(Op::MoveBack, &[]),
            Effect::PutBack => code.op(Op::PutBack, &[]),
            Effect::End(outcome) => code.op(Op::EndGame, &[outcome_code(Some(outcome))]),
            Effect::Give(object) => {
                if let Some(thing) = game.thing_from(None, object) {
                    code.op(Op::Give, &[object.0]);
                    code.bytes.extend(word(thing.0));
                }
            }
            Effect::StartTimer(timer, ref seconds) => {
                code.expr(seconds);
                code.op(Op::StartTimer, &[timer.0]);
            }
            Effect::SetText(variable, text) => {
                code.op_on_texts(Op::SetText, &[text]);
                code.bytes.extend(word(layout.text_variable(variable.0)));
            }
            Effect::Put(target, location) => {
                code.op_on(Op::Put, target, &[]);
                code.place(location);
            }
            Effect::Continue => code.op(Op::Continue, &[]),
            Effect::Award(once, points) => {
                code.op(
                    Op::Award,
                    [word(once.0), points.to_le_bytes()].as_flattened(),
                );
            }
            Effect::Tell(Report {
                message,
                object,
                second,
            }) => {
                match (
                    object.unwrap_or(Target::Noun),
                    second.unwrap_or(Target::Second),
                ) {
                    (Target::Noun, Target::Second) => code.op(Op::Tell, &[]),
                    (object, second) => {
                        code.op_on(Op::TellOf, object, &[]);
                        code.target(second);
                    }
                }
                code.bytes.push(texts.message_number(message));
            }
            Effect::ListContents(target) => code.op_on(Op::ListContents, target, &[]),
            Effect::Native(id) => code.op(Op::Native, &[id.0]),
        }
    }

    fn branch(&mut self, condition: &Expr, then: &[Effect], otherwise: &[Effect]) {
        self.code.expr(condition);
        self.code.op(Op::SkipUnless, &[]);
        let mut distance_at = self.code.reserve_distance();
        then.iter().for_each(|effect| self.effect(effect));
        if !otherwise.is_empty() {
            self.code.op(Op::Skip, &[]);
            let to_otherwise = std::mem::replace(&mut distance_at, self.code.reserve_distance());
            self.code.fill_distance(to_otherwise);
            otherwise.iter().for_each(|effect| self.effect(effect));
        }
        self.code.fill_distance(distance_at);
    }

    /// Encodes `Appear` with each thing that it may mean. Things are sorted, so the one with no home
    /// is last.
    fn appear(&mut self, object: ObjectId) {
        let things = self.coder.game.things.iter().enumerate();
        let may_be = things.filter(|(_, it)| {
            it.object == object
                && (self.room.is_none() || it.home.is_none() || it.home == self.room)
        });
        let choices: Vec<_> = may_be
            .map(|(rank, it)| {
                let [low, high] = word(rank);
                [
                    room_code(it.home),
                    low,
                    high,
                    status_byte(it.statuses, it.portable),
                ]
            })
            .collect();
        if !choices.is_empty() {
            self.code.op(Op::Appear, &[object.0, choices.len() as u8]);
            self.code.bytes.extend(choices.as_flattened());
        }
    }
}
