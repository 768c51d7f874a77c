//! A session that has a game's discs without its script, as in a published page. It knows the engine
//! by a short list of symbols, and nothing here needs the compiler or the assembler.

use super::hooks::Hook;
use crate::compile::protocol::{self, Wait};
use crate::firmware::Firmware;
use crate::media::FormatError;
use crate::media::dsk::Disc;
use crate::media::sna::{Chunk, Snapshot};
use crate::session::{Input, SECOND, Session, Setup, Slot, Software};

/// Some symbols of an engine, each with its value.
pub type Symbols = Vec<(String, u16)>;

/// The chunk of a suspended session. It holds the disc in the drive (a side's number, or 0 for the save
/// disc), whether the engine has started, and whether the game has begun.
const SUSPENDED_CHUNK: [u8; 4] = *b"DWEB";
/// Where a routine that is called from here returns. No code of the engine is there.
const RETURN_ADDRESS: u16 = 0xFFFF;

impl Session {
    /// A session at power-on, with the first of `sides` in the drive.
    pub fn standalone(
        sides: Vec<Disc>,
        symbols: Symbols,
        setup: &Setup,
        firmware: Firmware,
    ) -> Self {
        let mut session = Self::switched_on(Software::Discs(sides), setup, setup.model, firmware);
        session.symbols = symbols.into();
        session
    }

    /// The bytes of a snapshot, from which [`Self::wake`] goes on. They hold no disc.
    pub fn suspend(&self) -> Vec<u8> {
        let side = match self.inserted() {
            Some(Slot::Side(side)) => side,
            _ => protocol::SAVE_DISC,
        };
        let (has_started, has_begun) = (self.engine_has_started(), self.game_has_begun());
        let mut snapshot = self.machine.snapshot();
        snapshot.chunks.push(Chunk {
            name: SUSPENDED_CHUNK,
            data: vec![side, has_started.into(), has_begun.into()],
        });
        snapshot.to_bytes()
    }

    /// Goes on from where a session with the same discs was suspended.
    pub fn wake(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let snapshot = Snapshot::parse(bytes)?;
        let chunk = snapshot.chunks.iter().find(|it| it.name == SUSPENDED_CHUNK);
        let Some(&[side, has_started, has_begun]) = chunk.map(|it| &it.data[..]) else {
            return Err(FormatError::new("this is not a suspended session"));
        };
        let mut woken = self.clone();
        woken.watch.engine_has_started = has_started != 0;
        woken.watch.game_has_begun = has_begun != 0;
        woken.insert(match side {
            protocol::SAVE_DISC => Slot::Saves,
            side => Slot::Side(side),
        });
        woken.machine.restore(&snapshot)?;
        *self = woken;
        Ok(())
    }

    /// The address of one of the engine's symbols.
    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.symbol(name).ok()
    }

    /// The bytes of memory at one of the engine's symbols.
    pub fn peek_at<const N: usize>(&self, name: &str) -> Option<[u8; N]> {
        self.bytes_at(name)
    }

    /// The characters that these codes of the engine stand for.
    pub fn decode(&self, codes: &[u8]) -> String {
        let probes = self.watch.probes.as_ref();
        let character = |&code| probes?.charset.character(code);
        codes.iter().filter_map(character).collect()
    }

    /// Puts a hook that does nothing at a symbol, for [`Self::run_frame_with`].
    pub fn watch_symbol(&mut self, name: &str) {
        self.hook_at(name, Hook::Goal);
    }

    /// What a routine of the engine prints, given these registers. It runs on a copy of the machine.
    pub fn printed_by(&self, routine: &str, a: u8, hl: u16) -> Option<String> {
        let mut copy = self.clone();
        copy.take_over();
        copy.assists = false;
        copy.watch.text.clear();
        copy.watch.hooks = vec![(RETURN_ADDRESS, Hook::Goal)];
        let sink = self.watch.probes.as_ref()?.transcript;
        copy.poke_all(self.address_of(protocol::TEXT_SINK)?, &sink.to_le_bytes());
        let stack = self.machine.registers().sp.wrapping_sub(2);
        copy.poke_all(stack, &RETURN_ADDRESS.to_le_bytes());
        let registers = copy.machine.registers_mut();
        (registers.pc, registers.sp, registers.a) = (self.address_of(routine)?, stack, a);
        (registers.halted, registers.iff1) = (false, false);
        registers.set_hl(hl);
        copy.run_to_stop(SECOND).then_some(copy.watch.text)
    }

    /// Gives a waiting engine the bytes of a state, which it shows as time passes. If `enters`, the
    /// room's entry rules run.
    pub fn adopt_state(&mut self, state: &[u8], enters: bool) -> Option<()> {
        let entry = self.address_of(match enters {
            true => protocol::ENTER,
            false => protocol::RESUME,
        })?;
        self.run_to_halt();
        self.poke_all(self.address_of(protocol::STATE)?, state);
        self.poke_all(self.watch.probes.as_ref()?.wait, &[Wait::Busy as u8]);
        let registers = self.machine.registers_mut();
        (registers.pc, registers.halted) = (entry, false);
        self.watch.game_has_begun = true;
        Some(())
    }

    /// Takes the inputs that were logged for a replay up to this instant, and leaves the log empty.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        let log = self.input_log();
        self.log.entries = Default::default();
        self.log.waited_until = self.micros();
        log.iter().flat_map(|it| it.inputs()).cloned().collect()
    }
}
