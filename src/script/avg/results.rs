//! Translates the results of commands (`RES_CMD_…`) and the actions of rooms (`ACT_…`) into
//! effects.

use super::Reader;
use super::arguments::{after, expected, keyword};
use super::names::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::Direction::{Down, East, North, South, Up, West};
use crate::game::Operator::{Add, BitAnd, BitOr, Subtract};
use crate::game::Variable::{Global, Room};
use crate::game::{Direction, Effect, Expr, Operator, Status, Target, Variable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    OpenExit(Direction),
    CloseExit(Direction),
    Appear,
    Vanish,
    Replace,
    SetStatus(Status),
    Move,
    Set(Variable),
    Mask(Variable, Operator),
    Count(Operator),
    Print,
    SetView,
    PlayTune,
    StopTune,
    PlaySound,
    ShowSprite,
}

pub const ALL: [(&str, Meaning); 41] = [
    ("RES_CMD_NORD_OK", Meaning::OpenExit(North)),
    ("RES_CMD_SUD_OK", Meaning::OpenExit(South)),
    ("RES_CMD_EST_OK", Meaning::OpenExit(East)),
    ("RES_CMD_OUEST_OK", Meaning::OpenExit(West)),
    ("RES_CMD_HAUT_OK", Meaning::OpenExit(Up)),
    ("RES_CMD_BAS_OK", Meaning::OpenExit(Down)),
    ("RES_CMD_NORD_NOK", Meaning::CloseExit(North)),
    ("RES_CMD_SUD_NOK", Meaning::CloseExit(South)),
    ("RES_CMD_EST_NOK", Meaning::CloseExit(East)),
    ("RES_CMD_OUEST_NOK", Meaning::CloseExit(West)),
    ("RES_CMD_HAUT_NOK", Meaning::CloseExit(Up)),
    ("RES_CMD_BAS_NOK", Meaning::CloseExit(Down)),
    ("RES_CMD_OBJ_APPARAIT", Meaning::Appear),
    ("RES_CMD_OBJ_DISPARAIT", Meaning::Vanish),
    ("RES_CMD_OBJ_REMPLACE", Meaning::Replace),
    ("RES_CMD_OBJ_OUVRE", Meaning::SetStatus(Status::Open)),
    ("RES_CMD_OBJ_FERME", Meaning::SetStatus(Status::Closed)),
    ("RES_CMD_OBJ_ALLUME", Meaning::SetStatus(Status::Lit)),
    ("RES_CMD_OBJ_ETEIND", Meaning::SetStatus(Status::Unlit)),
    ("RES_CMD_OBJ_REMPLI", Meaning::SetStatus(Status::Full)),
    ("RES_CMD_OBJ_VIDE", Meaning::SetStatus(Status::Empty)),
    ("RES_CMD_DEPL", Meaning::Move),
    ("RES_CMD_SETVARSALLE", Meaning::Set(Room)),
    ("RES_CMD_SETBITVARSALLE", Meaning::Mask(Room, BitOr)),
    ("RES_CMD_RESETBITVARSALLE", Meaning::Mask(Room, BitAnd)),
    ("RES_CMD_SETVARGLOB", Meaning::Set(Global)),
    ("RES_CMD_SETBITVARGLOB", Meaning::Mask(Global, BitOr)),
    ("RES_CMD_RESETBITVARGLOB", Meaning::Mask(Global, BitAnd)),
    ("RES_CMD_AFFLIBELLE", Meaning::Print),
    ("RES_CMD_INCVARSALLE", Meaning::Count(Add)),
    ("RES_CMD_DECVARSALLE", Meaning::Count(Subtract)),
    ("RES_CMD_SETVUE", Meaning::SetView),
    ("ACT_PLAY_MUS", Meaning::PlayTune),
    ("ACT_STOP_MUS", Meaning::StopTune),
    ("ACT_PLAY_SND", Meaning::PlaySound),
    ("ACT_AFF_SPT", Meaning::ShowSprite),
    ("ACT_AFF_LIBELLE", Meaning::Print),
    ("ACT_INC_VARSALLE", Meaning::Count(Add)),
    ("ACT_DEC_VARSALLE", Meaning::Count(Subtract)),
    ("ACT_SET_VARSALLE", Meaning::Set(Room)),
    ("ACT_SET_NUMVUE", Meaning::SetView),
];

pub fn is_action(name: &str) -> bool {
    name.starts_with("ACT_")
}

impl Reader<'_> {
    pub fn result(&mut self, name: &Span) -> Option<Meaning> {
        self.choice(name, &ALL, &tr!("a result", "un résultat"))
    }

    pub fn action(&mut self, name: &Span) -> Option<Meaning> {
        let actions: Vec<_> = ALL
            .into_iter()
            .filter(|(name, _)| is_action(name))
            .collect();
        let meaning = self.choice(name, &actions, &tr!("an action", "une action"))?;
        if meaning == Meaning::StopTune {
            self.report.extension(name, &tr!("`{}`", keyword(name)));
        }
        Some(meaning)
    }

    /// The effect of the result at `name`. `has_first` tells whether the rule has a first object.
    pub fn effect(
        &mut self,
        meaning: Meaning,
        name: &Span,
        values: &[Span],
        has_first: bool,
    ) -> Option<Effect> {
        let most = if meaning == Meaning::Replace { 3 } else { 1 };
        if let Some(surplus) = values.get(most) {
            let message = tr!(
                "`{}` takes only one value",
                "`{}` ne prend qu'une valeur",
                name.text()
            );
            return self
                .report
                .fail(Diagnostic::error("wrong-argument-count", message).at(surplus));
        }
        let missing = after(name, name.text().len());
        let value = values.first().unwrap_or(&missing);
        let change = |variable, operator, by: u8| {
            let changed = Expr::binary(operator, Expr::Variable(variable), Expr::Number(by.into()));
            Effect::Assign(variable, changed)
        };
        Some(match meaning {
            Meaning::OpenExit(way) => Effect::SetExit(way, Some(self.id(Kind::Room, value)?)),
            Meaning::CloseExit(way) => self
                .byte_or_zero(value)
                .map(|_| Effect::SetExit(way, None))?,
            Meaning::Appear => Effect::Appear(self.id(Kind::Object, value)?),
            Meaning::Vanish => Effect::Vanish(self.target(value, has_first)?),
            Meaning::Replace => {
                let [old, .., new] = values else {
                    let fault = expected(
                        &tr!("the new object", "le nouvel objet"),
                        &after(value, value.text().len()),
                    );
                    return self.report.fail(fault.hint(tr!(
                        "name the old object, then the new one",
                        "donnez l'ancien objet, puis le nouveau"
                    )));
                };
                let (old, new) = (self.target(old, has_first), self.id(Kind::Object, new));
                Effect::Replace(old?, new?)
            }
            Meaning::SetStatus(status) => Effect::SetStatus(self.target(value, has_first)?, status),
            Meaning::Move => Effect::move_to(self.id(Kind::Room, value)?),
            Meaning::Set(variable) => {
                Effect::Assign(variable, Expr::Number(self.byte(value)?.into()))
            }
            Meaning::Mask(variable, operator) => change(variable, operator, self.byte(value)?),
            Meaning::Count(operator) => change(Room, operator, self.byte_or_zero(value)?.max(1)),
            Meaning::Print => Effect::Print(self.label(value)?),
            Meaning::SetView => Effect::SetView(self.id(Kind::View, value)?),
            Meaning::PlayTune => Effect::PlayTune(Some(self.id(Kind::Tune, value)?)),
            Meaning::StopTune => self.byte_or_zero(value).map(|_| Effect::PlayTune(None))?,
            Meaning::PlaySound => Effect::PlaySound(self.id(Kind::Sound, value)?),
            Meaning::ShowSprite => Effect::ShowSprite(self.sprite(value)?),
        })
    }

    fn byte_or_zero(&mut self, value: &Span) -> Option<u8> {
        match value.text() {
            "" => Some(0),
            _ => self.byte(value),
        }
    }

    /// Reads an object's number, where 0 means the first object typed.
    pub fn target(&mut self, span: &Span, has_first: bool) -> Option<Target> {
        let object = self.optional_object(Some(span))?;
        if object.is_none() && !has_first {
            let message = tr!(
                "0 means the first object typed, and here there is none",
                "0 désigne le premier objet tapé, et il n'y en a pas ici"
            );
            self.report
                .push(Diagnostic::warning("no-first-object", message).at(span));
        }
        Some(object.map_or(Target::First, Target::Object))
    }

    /// Reads a sprite's number. V0.2 shows sprites but cannot declare them, so a script that
    /// declares none only gets a warning.
    fn sprite(&mut self, span: &Span) -> Option<u8> {
        if self.names.all(Kind::Sprite).next().is_some() || !self.names.is_complete(Kind::Sprite) {
            return self.id(Kind::Sprite, span);
        }
        let id = Kind::Sprite.number(span, self.report)?;
        self.report.fail(
            Diagnostic::warning(
                "unknown-sprite",
                tr!(
                    "there is no sprite `{id}`: this draws nothing",
                    "le sprite `{id}` n'existe pas : ceci ne dessine rien"
                ),
            )
            .at(span)
            .hint(tr!(
                "declare it with `#SPRITE {id},x,y,fichier`",
                "déclarez-le avec `#SPRITE {id},x,y,fichier`"
            )),
        )
    }
}
