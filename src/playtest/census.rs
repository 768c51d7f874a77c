//! Counting what a run goes through: each instruction, and each part of a game.

use super::Session;
use super::taps::Tap;
use crate::compile::{self, RuleFinder, protocol};
use crate::cpc::Memory;
use crate::game::{ObjectId, RoomId, RuleId, TextId, ThingId, ViewId};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visit {
    Tried(RuleId),
    Fired(RuleId),
    Room(RoomId),
    View(ViewId),
    Zone(ViewId, usize),
    /// Was at hand at a prompt.
    Thing(ThingId),
    Description(ObjectId),
    /// Was printed by a rule.
    Text(TextId),
}

/// Where the engine tells of a visit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Post {
    RuleTried,
    RuleFires,
    Arrival,
    Label,
    Zone,
    Prompt,
    Description,
    Text,
}

#[derive(Clone)]
pub struct Census {
    /// By address: how often an instruction of the engine, or of the `.asm` program, was fetched.
    pub program: Vec<u32>,
    /// Likewise for each of [`compile::Build::starters`].
    pub starters: [Vec<u32>; 2],
    pub visits: BTreeMap<Visit, u64>,
    /// Where a game's starters begin.
    starters_origin: Option<u16>,
    /// The one that was last started.
    starter: Option<usize>,
    finder: Option<RuleFinder>,
}

impl Census {
    pub(super) fn count(&mut self, pc: u16, memory: &Memory, in_engine: bool, on_side_1: bool) {
        if memory.is_rom(pc) {
            return;
        }
        if !in_engine && self.starters_origin == Some(pc) {
            self.starter = Some(usize::from(!on_side_1));
        }
        let counts = match self.starter {
            _ if in_engine || self.starters_origin.is_none() => &mut self.program,
            Some(starter) => &mut self.starters[starter],
            None => return,
        };
        counts[usize::from(pc)] = counts[usize::from(pc)].saturating_add(1);
    }
}

impl Session {
    pub fn begin_census(&mut self) {
        let build = self.compiled().map(|it| &it.build);
        let finder = build.and_then(|build| RuleFinder::new(&build.engine));
        let zeros = || vec![0; 1 << 16];
        self.watch.census = Some(Box::new(Census {
            program: zeros(),
            starters: [zeros(), zeros()],
            visits: BTreeMap::new(),
            starters_origin: build.map(|build| build.starters[0].origin),
            starter: None,
            finder,
        }));
        if let Some(finder) = finder {
            self.watch.taps.extend([
                (finder.tried, Tap::Census(Post::RuleTried)),
                (finder.fires, Tap::Census(Post::RuleFires)),
            ]);
        }
        for (symbol, post) in [
            (protocol::ARRIVAL, Post::Arrival),
            (protocol::LABEL, Post::Label),
            (protocol::POINTER_FIRES, Post::Zone),
            (protocol::TEXT, Post::Text),
            (protocol::PROMPT, Post::Prompt),
            (protocol::DESCRIPTION, Post::Description),
        ] {
            self.tap_at(symbol, Tap::Census(post));
        }
    }

    pub fn end_census(&mut self) -> Option<Box<Census>> {
        self.watch.census.take()
    }

    pub(super) fn note_visits(&mut self, post: Post) {
        let visits = self.visits(post).unwrap_or_default();
        if let Some(census) = &mut self.watch.census {
            for visit in visits {
                *census.visits.entry(visit).or_default() += 1;
            }
        }
    }

    fn visits(&self, post: Post) -> Option<Vec<Visit>> {
        let (game, machine) = (&self.compiled()?.game, &self.machine);
        let finder = self.watch.census.as_ref()?.finder;
        let rule = || finder?.rule(game, machine.memory(), machine.registers().iy);
        let view = || {
            let state = self.state();
            state.rooms.get(&state.room)?.view
        };
        let command = || self.bytes_at(protocol::COMMAND);
        Some(vec![match post {
            Post::RuleTried => Visit::Tried(rule()?.id),
            Post::RuleFires => Visit::Fired(rule()?.id),
            Post::Arrival => Visit::Room(self.state().room),
            Post::Label => Visit::View(view()?),
            Post::Description => Visit::Description(compile::order_of(command()?)?.first?),
            Post::Zone => {
                let (view, command) = (view()?, compile::command_of(command()?)?);
                let zones = game.views.get(&view)?.zones.iter().enumerate();
                let given = zones.filter(|(_, zone)| zone.command == command);
                return Some(given.map(|(rank, _)| Visit::Zone(view, rank)).collect());
            }
            Post::Text => {
                let packed = machine.ram().get(machine.registers().hl().into()..)?;
                let texts = &self.compiled()?.build.texts;
                Visit::Text((rule()?.texts()).find(|text| packed.starts_with(&texts[text.0]))?)
            }
            Post::Prompt => return Some(self.state().things_at_hand().map(Visit::Thing).collect()),
        }])
    }
}
