//! Translates the results of commands (`RES_CMD_…`) and the actions of rooms (`ACT_…`) into
//! effects.

use super::Reader;
use super::arguments::{after, expected, keyword};
use super::keywords::{ArgumentKind, Word};
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::Direction::{Down, East, North, South, Up, West};
use crate::game::Operator::{Add, BitAnd, BitOr, Subtract};
use crate::game::Variable::{Global, Room};
use crate::game::{Direction, Effect, Expr, Location, Operator, Status, Target, Variable};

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

fn meaning(word: &Word) -> Option<Meaning> {
    let found = ALL.iter().find(|(name, _)| *name == word.name);
    found.map(|&(_, meaning)| meaning)
}

/// What the value that follows a result or an action is.
pub fn value_kind(word: &Word) -> Option<ArgumentKind> {
    use Meaning::*;
    Some(match meaning(word)? {
        OpenExit(_) | Move => ArgumentKind::Room,
        Appear | Vanish | Replace | SetStatus(_) => ArgumentKind::Object,
        Print => ArgumentKind::Text,
        SetView => ArgumentKind::View,
        PlayTune => ArgumentKind::Tune,
        PlaySound => ArgumentKind::Sound,
        ShowSprite => ArgumentKind::Sprite,
        CloseExit(_) | Set(_) | Mask(..) | Count(_) | StopTune => ArgumentKind::Number,
    })
}

impl Reader<'_> {
    /// Reads a result or an action.
    pub fn result(&mut self, name: &Span) -> Option<Meaning> {
        let word = (self.keyword(ArgumentKind::Result, name))
            .or_else(|| self.keyword(ArgumentKind::Action, name));
        let word = word.or_else(|| {
            let words = Word::all(ArgumentKind::Result).chain(Word::all(ArgumentKind::Action));
            let fault = expected(&tr!("a result", "un résultat"), name);
            self.report.fail(self.with_choices(fault, name, words))
        });
        meaning(word?)
    }

    pub fn action(&mut self, name: &Span) -> Option<Meaning> {
        let word = self.expect_keyword(ArgumentKind::Action, name, &tr!("an action", "une action"));
        let meaning = meaning(word?)?;
        if meaning == Meaning::StopTune {
            self.report.extension(name, &tr!("`{}`", keyword(name)));
        }
        Some(meaning)
    }

    /// The effect of the result at `name`.
    pub fn effect(&mut self, meaning: Meaning, name: &Span, values: &[Span]) -> Option<Effect> {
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
            Meaning::Appear => self.appearance(value)?,
            Meaning::Vanish => Effect::Vanish(self.thing_at_hand(value)?),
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
                self.replacement(old, new)?
            }
            Meaning::SetStatus(status) => Effect::SetStatus(self.thing_at_hand(value)?, status),
            Meaning::Move => Effect::move_to(self.id(Kind::Room, value)?),
            Meaning::Set(variable) => {
                Effect::Assign(variable, Expr::Number(self.byte(value)?.into()))
            }
            Meaning::Mask(variable, operator) => change(variable, operator, self.byte(value)?),
            Meaning::Count(operator) => change(Room, operator, self.byte_or_zero(value)?.max(1)),
            Meaning::Print => Effect::Print(self.text(value)?),
            Meaning::SetView => Effect::SetView(self.view(value)?),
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

    /// Makes an object appear. One that is a single thing comes here if it is nowhere.
    fn appearance(&mut self, span: &Span) -> Option<Effect> {
        let object = self.id(Kind::Object, span)?;
        let thing = Target::Named(object);
        Some(match self.game.traits(object) {
            Some(_) => Effect::If(
                Expr::At(thing, Location::Nowhere),
                vec![Effect::Put(thing, Location::Here)],
                Vec::new(),
            ),
            None => Effect::Appear(object),
        })
    }

    fn replacement(&mut self, old: &Span, new: &Span) -> Option<Effect> {
        let target = self.thing_at_hand(old);
        if target.is_some_and(|target| target.object().is_some()) {
            self.numbered_object(old);
        }
        let object = self.numbered_object(new);
        Some(Effect::Replace(target?, object?))
    }

    /// Reads a sprite's number. V0.2 shows sprites but cannot declare them, so a script that
    /// declares none only gets a warning.
    fn sprite(&mut self, span: &Span) -> Option<u8> {
        let has_none =
            self.symbols.is_empty(Kind::Sprite) && self.symbols.is_complete(Kind::Sprite);
        if !has_none || !Kind::Sprite.is_number(span) {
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
