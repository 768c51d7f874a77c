//! Moving a session to another model of CPC, or to another type of CRTC.

use super::{Session, Slot, Software};
use crate::cpc::{CrtcType, Model};
use crate::diagnostic::Diagnostic;
use std::sync::Arc;

impl Session {
    /// A session of the same software and discs on another machine. A script's game goes on from its
    /// turn, and anything else starts again. Also returns a phrase for each thing not carried over.
    pub(crate) fn on_machine(
        &self,
        model: Model,
        crtc: CrtcType,
    ) -> Result<(Self, Vec<String>), Diagnostic> {
        let mut old = self.settled_if_possible();
        (old.setup.model, old.setup.crtc) = (model, crtc);
        let mut software = self.software.clone();
        match &mut software {
            Software::Game(compiled) => return old.rebuilt(compiled),
            Software::Snapshot(_) if model != self.machine.config().model => {
                let message = "a snapshot only runs on the model that it was made for";
                return Err(Diagnostic::error("fixed-model", message));
            }
            Software::Snapshot(snapshot) => {
                if let Some(counters) = &mut Arc::make_mut(snapshot).counters {
                    counters.crtc_type = crtc as u8;
                }
            }
            _ => {}
        }
        let mut next = old.successor(software)?;
        // The successor has the sides as they were first read, without what has been written since.
        for slot in self.slots().filter(|slot| matches!(slot, Slot::Side(_))) {
            if let Some(disc) = self
                .disc(slot)
                .filter(|&disc| next.disc(slot) != Some(disc))
            {
                next.put_disc(slot, disc.clone());
            }
        }
        Ok((next, Vec::new()))
    }
}
