//! Reads the lines of a rule that do something, and the routines that they may call.

use super::Reader;
use super::arguments::{keyword, split_once, trim};
use super::keywords::ArgumentKind;
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Effect, Expr, Location, MAX_ROUTINES, Native, NativeId, Nature, ObjectId, Operator, Outcome,
    RoutineId, Target, Traits, Variable,
};

impl Reader<'_> {
    /// Names every routine, and notes the effect that calls each.
    pub fn declare_routines(&mut self) {
        let lines = self.script.lines.iter();
        for line in lines.filter(|line| matches!(line.directive.name, "ROUTINE" | "Z80")) {
            let Some(rank) = line.declares else { continue };
            if rank >= MAX_ROUTINES {
                let message = tr!(
                    "a game has at most {MAX_ROUTINES} routines",
                    "un jeu a au plus {MAX_ROUTINES} routines"
                );
                return (self.report).push(Diagnostic::error("too-many", message).at(&line.span));
            }
            let name = line.arguments[0].text().to_owned();
            self.game.routines.push(name.clone());
            let call = match line.directive.name {
                "Z80" => self.file(&line.arguments[1]).map(|source| {
                    let natives = &mut self.world().natives;
                    natives.push(Native { name, source });
                    Effect::Native(NativeId((natives.len() - 1) as u8))
                }),
                _ => Some(self.in_world(Effect::Call(RoutineId(rank as u8)))),
            };
            self.calls.extend(call.map(|call| (rank, call)));
        }
    }

    /// The effects of one line of the rule that `head` starts.
    pub fn statement(&mut self, head: &Line, line: &Line) -> Option<Vec<Effect>> {
        let (first, arguments) = (line.arguments.first(), &line.arguments[..]);
        let effect = match line.directive.name {
            "DIRE" => Effect::Print(self.text(first?)?),
            "FAIRE" => self.assignment(line)?,
            "DEPLACER" if self.built_in(ArgumentKind::Object, first?) == Some("TOUT") => {
                return self.empty_hands(&arguments[1]);
            }
            "ARRETER" => self.change_step(first?, Operator::BitOr, Traits::STOPPED)?,
            "REPARTIR" => self.change_step(first?, Operator::BitAnd, !Traits::STOPPED)?,
            "DEPLACER" => self.movement(&arguments[0], &arguments[1])?,
            "ETAT" => {
                let (target, statuses) = (
                    self.thing_with_state(first?),
                    self.statuses(&arguments[1..]),
                );
                let effects = statuses
                    .into_iter()
                    .map(|it| Some(Effect::SetStatus(target?, it)));
                return effects.collect();
            }
            "SORTIE" => self.exit_change(arguments)?,
            "POINTS" => {
                self.score();
                Effect::Award(self.new_once(), self.word(first?)?)
            }
            name @ ("GAGNER" | "PERDRE") => {
                let outcome = if name == "GAGNER" {
                    Outcome::Won
                } else {
                    Outcome::Lost
                };
                let text = first.and_then(|text| self.text(text)).map(Effect::Print);
                return Some(text.into_iter().chain([Effect::End(outcome)]).collect());
            }
            "CONTINUER" => self.continuation(head, line)?,
            "APPELER" => {
                let rank = self.rank(Kind::Routine, first?, &[])?;
                self.calls.get(&rank)?.clone()
            }
            "JOUER" => Effect::PlayTune(match first {
                Some(tune) => Some(self.id(Kind::Tune, tune)?),
                None => None,
            }),
            "JOUER_SON" => Effect::PlaySound(self.id(Kind::Sound, first?)?),
            "AFFICHER_VUE" => Effect::SetView(self.view(first?)?),
            "AFFICHER_SPRITE" => Effect::ShowSprite(self.id(Kind::Sprite, first?)?),
            _ => {
                let meaning = self.result(first?)?;
                self.effect(meaning, first?, &arguments[1..])?
            }
        };
        Some(vec![effect])
    }

    fn continuation(&mut self, head: &Line, line: &Line) -> Option<Effect> {
        if matches!(
            head.directive.name,
            "AU_LIEU" | "SUJET" | "REPONSE" | "ROUTINE"
        ) {
            return Some(Effect::Continue);
        }
        let [name, head, instead] =
            ["CONTINUER", head.directive.name, "AU_LIEU"].map(|it| self.script.spell(it));
        let message = tr!(
            "`{name}` has no action to let go on under `{head}`",
            "sous `{head}`, `{name}` n'a aucune action à laisser se poursuivre"
        );
        let hint = tr!(
            "it belongs under `{instead}`",
            "sa place est sous `{instead}`"
        );
        (self.report).fail(
            Diagnostic::error("no-effect", message)
                .at(&line.keyword)
                .hint(hint),
        )
    }

    fn movement(&mut self, what: &Span, place: &Span) -> Option<Effect> {
        if self.built_in(ArgumentKind::Place, what) == Some("JOUEUR") {
            return self.id(Kind::Room, place).map(Effect::move_to);
        }
        let (target, location) = (self.thing(what), self.location(place));
        let (target, location) = (target?, location?);
        let fault = match (target, location) {
            (_, Location::In(holder)) if holder == target => {
                let message = tr!(
                    "an object cannot go inside itself",
                    "un objet ne peut pas aller à l'intérieur de lui-même"
                );
                Diagnostic::error("inside-itself", message).at(place)
            }
            (Target::Named(id), Location::Worn) if !self.has_nature(id, Nature::Wearable) => {
                self.not_wearable(place)
            }
            _ => return Some(Effect::Put(target, location)),
        };
        self.report.fail(fault)
    }

    /// The effects that move each portable named object that is in the player's hands.
    fn empty_hands(&mut self, place: &Span) -> Option<Vec<Effect>> {
        let location = self.location(place)?;
        let may_go = |&(id, traits): &(ObjectId, &Traits)| {
            let is_portable = !traits.is_fixed() && !self.doors.contains(&id);
            is_portable && (location != Location::Worn || traits.natures.has(Nature::Wearable))
        };
        let moves = self.game.world_objects().filter(may_go).map(|(id, _)| {
            let is_held = Expr::At(Target::Named(id), Location::Carried);
            Effect::If(
                is_held,
                vec![Effect::Put(Target::Named(id), location)],
                Vec::new(),
            )
        });
        Some(moves.collect())
    }

    /// The effect that sets or clears [`Traits::STOPPED`] in the step of an object's route.
    fn change_step(&mut self, object: &Span, operator: Operator, mask: i16) -> Option<Effect> {
        let id = self.id(Kind::Object, object)?;
        let Some(step) = self.game.step_variable(id).map(Variable::Named) else {
            let (name, route) = (object.text(), self.script.spell("TRAJET"));
            let message = tr!("`{name}` has no route", "`{name}` n'a pas de trajet");
            let hint = tr!(
                "give it one with `{route} room,room`",
                "donnez-lui-en un avec `{route} salle,salle`"
            );
            let fault = Diagnostic::error("wrong-nature", message).at(object);
            return self.report.fail(fault.hint(hint));
        };
        let value = Expr::binary(operator, Expr::Variable(step), Expr::Number(mask));
        Some(Effect::Assign(step, value))
    }

    /// Reads a direction and where it now leads, after the exit's room if that is given.
    fn exit_change(&mut self, arguments: &[Span]) -> Option<Effect> {
        let (room, [way, to]) = arguments.split_last_chunk()?;
        let room = room.first().map(|room| self.id(Kind::Room, room));
        let way = self.direction(way);
        let to = match self.built_in(ArgumentKind::Place, to) {
            Some("NULLE_PART") => None,
            _ => Some(self.id(Kind::Room, to)?),
        };
        Some(match room {
            Some(room) => self.in_world(Effect::SetExitOf(room?, way?, to)),
            None => Effect::SetExit(way?, to),
        })
    }

    fn assignment(&mut self, line: &Line) -> Option<Effect> {
        let text = &line.arguments[0];
        let parts = split_once(text, '=').filter(|(name, value)| {
            !name.text().ends_with(['*', '/', ':']) && !value.text().starts_with('=')
        });
        let Some((name, value)) = parts else {
            let message = tr!(
                "expected a variable, `=` and its new value",
                "il faut ici une variable, `=` et sa nouvelle valeur"
            );
            let fault = Diagnostic::error("invalid-assignment", message).at(text);
            return self.report.fail(fault.hint(self.script.usage(line)));
        };
        let (name, operator) = match name.text().char_indices().next_back() {
            Some((at, '+')) => (trim(&name.slice(0..at)), Some(Operator::Add)),
            Some((at, '-')) => (trim(&name.slice(0..at)), Some(Operator::Subtract)),
            _ => (name.clone(), None),
        };
        let word = self.built_in(ArgumentKind::Expression, &name);
        if let Some("ICI" | "TOURS" | "OBSCURITE" | "OBJET1" | "OBJET2") = word {
            let (written, place) = (keyword(&name), self.script.spell("DEPLACER"));
            let player = self.spell(ArgumentKind::Place, "JOUEUR");
            let message = tr!(
                "`{written}` cannot be changed",
                "`{written}` ne peut pas être modifié"
            );
            let mut fault = Diagnostic::error("cannot-be-set", message).at(&name);
            fault.hint = (word == Some("ICI")).then(|| {
                tr!(
                    "move the player with `{place} {player},room`",
                    "déplacez le joueur avec `{place} {player},salle`"
                )
            });
            return self.report.fail(fault);
        }
        let (variable, value) = (self.variable(&name), self.value(&value));
        let (variable, value) = (variable?, value?);
        match (variable, value.kind) {
            (Variable::Named(id), Some(Kind::Room)) => _ = self.game.room_variables.insert(id),
            (Variable::Named(id), Some(Kind::Object)) => _ = self.game.object_variables.insert(id),
            _ => {}
        }
        let value = value.expression;
        Some(Effect::Assign(
            variable,
            match operator {
                Some(operator) => self.joined(operator, Expr::Variable(variable), value, text),
                None => value,
            },
        ))
    }
}
