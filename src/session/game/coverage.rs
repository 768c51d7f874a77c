//! Counting what a run goes through: each instruction, and each part of a game.

use super::hooks::Hook;
use crate::compile::{self, RuleFinder, protocol};
use crate::cpc::Memory;
use crate::game::{ObjectId, RoomId, RuleId, TextId, ThingId, ViewId};
use crate::session::Session;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visit {
    Tried(RuleId),
    Fired(RuleId),
    Room(RoomId),
    View(ViewId),
    Zone(ViewId, usize),
    /// The thing was at hand at a prompt.
    Thing(ThingId),
    Description(ObjectId),
    /// The text was printed by a rule.
    Text(TextId),
}

/// A place in the engine that shows which part of the game is being used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CoveragePoint {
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
pub struct CoverageCounts {
    /// By address: how often an instruction of the engine, or of the `.asm` program, was fetched.
    pub program: Vec<u32>,
    /// The fetch counts, by address, for each of [`compile::Build::starters`].
    pub starters: [Vec<u32>; 2],
    pub visits: BTreeMap<Visit, u64>,
    /// Where a game's starters begin.
    starters_origin: Option<u16>,
    /// The index of the starter that ran last.
    starter: Option<usize>,
    finder: Option<RuleFinder>,
}

impl CoverageCounts {
    pub(crate) fn count(&mut self, pc: u16, memory: &Memory, in_engine: bool, on_side_1: bool) {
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
    pub fn begin_coverage(&mut self) {
        let build = self.compiled().map(|it| &it.build);
        let finder = build.and_then(|build| RuleFinder::new(&build.engine));
        let zeros = || vec![0; 1 << 16];
        self.watch.coverage = Some(Box::new(CoverageCounts {
            program: zeros(),
            starters: [zeros(), zeros()],
            visits: BTreeMap::new(),
            starters_origin: build.map(|build| build.starters[0].origin),
            starter: None,
            finder,
        }));
        if let Some(finder) = finder {
            self.watch.hooks.extend([
                (finder.tried, Hook::Coverage(CoveragePoint::RuleTried)),
                (finder.fires, Hook::Coverage(CoveragePoint::RuleFires)),
            ]);
        }
        for (symbol, point) in [
            (protocol::ARRIVAL, CoveragePoint::Arrival),
            (protocol::LABEL, CoveragePoint::Label),
            (protocol::POINTER_FIRES, CoveragePoint::Zone),
            (protocol::TEXT, CoveragePoint::Text),
            (protocol::PROMPT, CoveragePoint::Prompt),
            (protocol::DESCRIPTION, CoveragePoint::Description),
        ] {
            self.hook_at(symbol, Hook::Coverage(point));
        }
    }

    pub fn end_coverage(&mut self) -> Option<Box<CoverageCounts>> {
        self.watch.coverage.take()
    }

    pub(crate) fn note_visits(&mut self, point: CoveragePoint) {
        let visits = self.visits(point).unwrap_or_default();
        if let Some(coverage) = &mut self.watch.coverage {
            for visit in visits {
                *coverage.visits.entry(visit).or_default() += 1;
            }
        }
    }

    fn visits(&self, point: CoveragePoint) -> Option<Vec<Visit>> {
        let (game, machine) = (&self.compiled()?.game, &self.machine);
        let finder = self.watch.coverage.as_ref()?.finder;
        let rule = || finder?.rule(game, machine.memory(), machine.registers().iy);
        let view = || {
            let state = self.state();
            state.rooms.get(&state.room)?.view
        };
        let command = || self.bytes_at(protocol::COMMAND);
        Some(vec![match point {
            CoveragePoint::RuleTried => Visit::Tried(rule()?.id),
            CoveragePoint::RuleFires => Visit::Fired(rule()?.id),
            CoveragePoint::Arrival => Visit::Room(self.state().room),
            CoveragePoint::Label => Visit::View(view()?),
            CoveragePoint::Description => Visit::Description(compile::order_of(command()?)?.first?),
            CoveragePoint::Zone => {
                let (view, command) = (view()?, compile::command_of(command()?)?);
                let zones = game.views.get(&view)?.zones.iter().enumerate();
                let given = zones.filter(|(_, zone)| zone.command == command);
                return Some(given.map(|(index, _)| Visit::Zone(view, index)).collect());
            }
            CoveragePoint::Text => {
                let packed = machine.ram().get(machine.registers().hl().into()..)?;
                let texts = &self.compiled()?.build.texts;
                Visit::Text((rule()?.texts()).find(|text| packed.starts_with(&texts[text.0]))?)
            }
            CoveragePoint::Prompt => {
                return Some(
                    self.state()
                        .things_at_hand(game)
                        .map(Visit::Thing)
                        .collect(),
                );
            }
        }])
    }
}
