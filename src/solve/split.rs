//! Learns a turn in parts: the command, then the automatic rules. "Take all" has a part for each
//! thing.
//!
//! The cases of a whole turn are the product of those of its parts: every load that the player may
//! carry, times every level of the lamp's oil. Here each part is run on its own few cases, and the
//! relations are composed as diagrams.

use super::act::{Act, Part};
use super::budget::Bounded;
use super::diagram::{Column, Node};
use super::route::{Course, Route};
use super::slot::Slot;
use super::space::{RouteId, Space};
use crate::game::{Command, StatePart, VerbPhrase};
use indexmap::IndexMap;

/// The courses of a turn are merged if there are more than this before a part. "Take all" could
/// otherwise have one for each subset of the things.
const MOST_COURSES: usize = 16;

impl Space<'_> {
    /// The indices in `parts` of a route's parts, in order. There are none if the turn cannot be
    /// split.
    pub fn parts_of(&mut self, id: RouteId) -> Vec<usize> {
        if self.routes[id].parts.is_none() {
            self.routes[id].parts = Some(self.split(id).unwrap_or_default());
        }
        self.routes[id].parts.clone().unwrap_or_default()
    }

    fn split(&mut self, id: RouteId) -> Option<Vec<usize>> {
        let (game, route) = (&self.slice.game, &self.routes[id]);
        let (room, Act::Command(command)) = (route.room, route.act) else {
            return None;
        };
        let parts = match command {
            Command::TakeAll if route.swept.is_empty() => {
                let things = self.slice.portable_things().map(|(thing, _)| thing);
                let mut things = Vec::from_iter(things);
                things.sort_unstable();
                things.into_iter().map(Part::Taking).collect()
            }
            Command::Do(VerbPhrase { first: Some(_), .. }) | Command::Ask(..) => {
                vec![Part::Command(command)]
            }
            _ => return None,
        };
        // The interpreter keeps a pending move and a count of calls outside the state, so those
        // cannot pass from one part to the next.
        let commands = Vec::from_iter(parts.iter().flat_map(|it| it.commands(self.mentions())));
        let answers = |trigger| (commands.iter()).any(|&it| self.mentions().answers(trigger, it));
        let rules = game.rules_in(room).filter(|it| answers(it.trigger));
        if crate::game::footprints(rules).any(|it| {
            it.runs_rules() || it.changes(StatePart::Room) || it.changes(StatePart::Outcome)
        }) {
            return None;
        }
        // The last part counts the turn, so the others must not use that count.
        let turns = game.world.as_ref().and_then(|it| it.turns);
        let turns = turns.and_then(|it| self.slice.layout.level(Slot::Named(it)));
        let last = (Part::Turn(Act::idle(game, room)), route.entered.clone());
        let mut indices = Vec::new();
        for (part, entered) in parts.into_iter().map(|it| (it, Vec::new())).chain([last]) {
            let entry = self.parts.entry((room, part, entered.clone()));
            indices.push(entry.index());
            let context = (self.slice, &self.mentions);
            let learnt = entry
                .or_insert_with(|| Route::new((room, part, entered), context, &mut self.diagrams));
            learnt.is_a_part = true;
            let fits = |column: &Column| {
                self.routes[id].columns.iter().any(|it| it.refines(column))
                    && (matches!(part, Part::Turn(_)) || Some(column.level) != turns)
            };
            learnt.columns.iter().all(fits).then_some(())?;
        }
        Some(indices)
    }

    /// The relation of a split route on some cases, for each course of the turn. Without
    /// `tells_rules_apart`, a course is only the site where the turn ends.
    pub fn compose(
        &mut self,
        id: RouteId,
        cases: Node,
        tells_rules_apart: bool,
    ) -> Bounded<Vec<(Course, Node)>> {
        // Each list holds, for each column, its value before the turn and then its present value.
        let start = Course::staying(self.routes[id].room);
        let mut pairs = IndexMap::from([(start.clone(), self.diagrams.doubled(cases)?)]);
        for index in self.parts_of(id) {
            let all = (self.diagrams).union_of(&Vec::from_iter(pairs.values().copied()))?;
            if pairs.len() > MOST_COURSES {
                pairs = IndexMap::from([(start.clone(), all)]);
            }
            let columns = Vec::from_iter(self.parts[index].columns.iter().map(|column| {
                let of_route = &self.routes[id].columns;
                Column {
                    level: 2 * of_route.partition_point(|it| it.level < column.level) + 1,
                    coarse: column.coarse.clone(),
                }
            }));
            let relation = self.diagrams.relation(columns.iter().map(|it| it.level));
            let projection = self.diagrams.levels(columns);
            let cases = self.diagrams.project(all, 0, &projection)?;
            self.learn_part(index, cases)?;

            let (part, route) = (&self.parts[index], &mut self.routes[id]);
            route.draws_numbers |= part.draws_numbers;
            route.beyond.extend(&part.beyond);
            let by_site = part.changes.iter().map(|(&site, &changes)| {
                let course = start.clone();
                (Course { site, ..course }, changes)
            });
            let steps = match tells_rules_apart {
                true => Vec::from_iter(part.courses.clone()),
                false => Vec::from_iter(by_site),
            };
            for (before, set) in std::mem::take(&mut pairs) {
                for (step, changes) in &steps {
                    let image = self.diagrams.image(set, 0, &relation, *changes)?;
                    if !image.is_empty() {
                        let known = pairs.entry(before.then(step)).or_default();
                        *known = self.diagrams.union(*known, image)?;
                    }
                }
            }
        }
        let route = &self.routes[id];
        let changes = |rank: usize, before, after| route.columns[rank].changes(before, after);
        let relation = |(course, set)| Ok((course, self.diagrams.relation_of(set, &changes)?));
        pairs.into_iter().map(relation).collect()
    }

    fn learn_part(&mut self, index: usize, cases: Node) -> Bounded<()> {
        let (part, diagrams) = (&mut self.parts[index], &mut self.diagrams);
        let new = diagrams.difference(cases, part.tried)?;
        for (course, changes) in self.runner.run(part, new, diagrams)? {
            part.add(course.site, changes, diagrams)?;
            let known = part.courses.entry(course).or_default();
            *known = diagrams.union(*known, changes)?;
        }
        part.tried = diagrams.union(part.tried, new)?;
        Ok(())
    }
}
