//! Where the names of [`protocol`] lie in one build of the engine.

use crate::compile::{Build, Charset, protocol};
use crate::diagnostic::Diagnostic;

pub struct Probes {
    pub started: u16,
    pub transcript: u16,
    pub seeded: u16,
    pub random: u16,
    pub start_drawn: u16,
    pub room: u16,
    pub wait: u16,
    pub wanted_side: u16,
    pub pointer: Option<u16>,
    pub charset: Charset,
}

impl Probes {
    pub fn new(build: &Build) -> Result<Self, Diagnostic> {
        let address = |name| {
            let address = build
                .engine
                .symbol(name)
                .and_then(|value| u16::try_from(value).ok());
            address.ok_or_else(|| Diagnostic::error(format!("the engine has no symbol `{name}`")))
        };
        Ok(Self {
            started: address(protocol::STARTED)?,
            transcript: address(protocol::TRANSCRIPT)?,
            seeded: address(protocol::SEEDED)?,
            random: address(protocol::RANDOM)?,
            start_drawn: address(protocol::START_DRAWN)?,
            room: address(protocol::ROOM)?,
            wait: address(protocol::WAIT)?,
            wanted_side: address(protocol::WANTED_SIDE)?,
            pointer: address(protocol::POINTER).ok(),
            charset: build.charset.clone(),
        })
    }
}
