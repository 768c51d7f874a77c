//! The objects of one room: entering it, taking them, and examining their furniture.

use super::things::{order, rank_of};
use super::verbs::Basic;
use super::{Lowering, any, not, plumbing, rule, set, when};
use crate::game::{Effect, Expr, ObjectId, Trigger, Verb};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Object, Place, Room};
use std::collections::BTreeMap;

impl Lowering<'_> {
    pub fn objects_on_entry(&mut self, room: &Room) -> Vec<Effect> {
        let mut effects = Vec::new();
        for object in &room.objects {
            let name = &object.name;
            match object.place {
                Place::Furniture(_) => {}
                Place::Invisible => effects.extend(self.things.flag(name).map(|flag| set(flag, 1))),
                Place::Inventory => effects.extend(self.give(name, &object.description)),
                Place::Confiscated => {
                    let taken = [self.remove(name), self.prose(&object.remove_text)].concat();
                    effects.push(when(self.possession(name), taken));
                }
            }
        }
        effects
    }

    pub fn room_objects(&mut self, room: &Room) {
        let mut furniture: BTreeMap<ObjectId, Vec<&Object>> = BTreeMap::new();
        let mut seen = Vec::new();
        for object in &room.objects {
            let holder = match &object.place {
                Place::Furniture(holder) => self.things.find(holder).map(|id| (id, holder)),
                _ => None,
            };
            let Some(id) = self.things.find(&object.name) else {
                continue;
            };
            if let Some((holder, name)) = holder.filter(|_| !seen.contains(&id)) {
                seen.push(id);
                self.taking(id, object, room);
                let neighbours = furniture.entry(holder).or_default();
                if neighbours
                    .iter()
                    .all(|other| other.furniture_label.is_none())
                {
                    self.reaction(
                        &object.furniture_label,
                        Basic::Examine,
                        (holder, name),
                        None,
                    );
                }
                neighbours.push(object);
                let is_here = Some(Expr::InRoom(id));
                self.reaction(
                    &object.pickup_label,
                    Basic::Take,
                    (id, &object.name),
                    is_here,
                );
            }
            let is_at_hand = Some(any([Expr::InRoom(id), Expr::Carried(id)]));
            self.reaction(
                &object.examine_label,
                Basic::Examine,
                (id, &object.name),
                is_at_hand,
            );
        }
        for (id, objects) in furniture {
            self.furniture(id, &objects);
        }
    }

    fn taking(&mut self, id: ObjectId, object: &Object, room: &Room) {
        let note = self.note_description(&object.name, &object.description);
        if note.is_some() {
            let trigger = Trigger::Command(order(Verb::Examine, id));
            let effects = self.prose(&object.description);
            let is_not_carried = Some(not(Expr::Carried(id)));
            self.add(plumbing(trigger, is_not_carried, effects, &object.span));
        }
        let mut effects = Vec::from_iter(note);
        effects.extend(self.prose(&object.pickup_text));
        effects.extend(self.run_events(room));
        self.add(rule(
            Trigger::Command(order(Verb::Take, id)),
            None,
            effects,
            &object.span,
        ));
    }

    /// Each of its objects has its say. One that has nothing to say is named.
    fn furniture(&mut self, id: ObjectId, objects: &[&Object]) {
        let (mut said, mut effects) = (Vec::new(), Vec::new());
        for object in objects {
            let texts = [&object.furniture_description, &object.description];
            match texts.into_iter().find(|prose| !prose.is_empty()) {
                Some(prose) if rank_of(prose, &said).is_some() => {}
                Some(prose) => {
                    said.push(prose);
                    effects.extend(self.prose(prose));
                }
                None => {
                    let lead = self.in_language(["You see: ", "Vous voyez\u{a0}: "]);
                    let words = format!("{lead}{}.", self.wording(&object.name).text);
                    let is_here = any(self.things.find(&object.name).map(Expr::InRoom));
                    effects.push(when(is_here, vec![self.print(&words, &object.span)]));
                }
            }
        }
        let trigger = Trigger::Command(order(Verb::Examine, id));
        self.add(plumbing(trigger, None, effects, &objects[0].span));
    }

    fn reaction(
        &mut self,
        label: &Option<Scalar>,
        basic: Basic,
        (id, name): (ObjectId, &Scalar),
        visible: Option<Expr>,
    ) {
        let (Some(label), Some(verb)) = (label, basic.standard()) else {
            return;
        };
        let words = format!("{} {}", self.in_language(basic.words())[0], name.spaced());
        let span = label.whole_span();
        let text = self.label(label, Some(&words));
        let trigger = self.button(text, visible, None);
        let effects = self.plain_order(order(verb, id));
        self.add(plumbing(trigger, None, effects, span));
    }
}
