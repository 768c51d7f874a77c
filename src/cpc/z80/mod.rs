//! The processor: an NMOS Z80, emulated an instruction at a time.
//!
//! It counts no time itself: every machine cycle is a call on the [`Bus`], so an instruction lasts
//! as long as its accesses do, wait states included.

mod alu;
mod block;
mod named;
mod opcodes;
mod prefixed;
mod registers;

pub use named::{REGISTERS, Register};
pub use registers::Registers;

/// What the Z80's pins are wired to. Each method is one machine cycle, unless it says otherwise.
pub trait Bus {
    /// Reads an opcode, in 4 T-states.
    fn fetch(&mut self, address: u16) -> u8;
    /// Reads memory, in 3 T-states.
    fn read(&mut self, address: u16) -> u8;
    /// Writes memory, in 3 T-states.
    fn write(&mut self, address: u16, value: u8);
    /// Reads a port, in 4 T-states.
    fn input(&mut self, port: u16) -> u8;
    /// Writes a port, in 4 T-states.
    fn output(&mut self, port: u16, value: u8);
    /// Acknowledges an interrupt, in 6 T-states, and returns the byte then on the data bus.
    fn acknowledge(&mut self) -> u8;
    /// Spends T-states inside the processor, with no access.
    fn idle(&mut self, t_states: u8);
    /// Returns what a fetch would read, and takes no time.
    fn preview(&self, address: u16) -> u8;
    /// Called on `HALT`, so that the machine need not check after every instruction. It takes no
    /// time.
    fn halted(&mut self) {}
    /// Called when IFF1 may have been set, so that the machine can check for a waiting interrupt.
    /// It takes no time.
    fn interrupts_enabled(&mut self) {}
}

/// The hidden state that an instruction leaves behind, which lasts only until the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aftermath {
    /// The internal register Q: the flags if the instruction computed them, and otherwise 0. The
    /// undocumented flags of `SCF` and `CCF` depend on it.
    pub q: u8,
    /// Whether the instruction was `EI`, or a prefix with no effect. No interrupt is taken after
    /// those.
    pub defers_interrupt: bool,
    /// Whether the instruction was `LD A,I` or `LD A,R`. An interrupt just after those clears P/V.
    pub read_iff2: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Z80 {
    pub registers: Registers,
    pub aftermath: Aftermath,
}

impl Z80 {
    /// Does what the reset pin does, which leaves most registers as they are.
    pub fn reset(&mut self) {
        let r = &mut self.registers;
        (r.pc, r.i, r.r, r.im, r.memptr) = (0, 0, 0, 0, 0);
        (r.iff1, r.iff2, r.halted) = (false, false, false);
        (r.a, r.f, r.sp) = (0xFF, 0xFF, 0xFFFF);
        self.aftermath = Aftermath::default();
    }

    /// Executes the instruction at PC. If the processor is halted, call [`Self::stay_halted`]
    /// instead.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let q = std::mem::take(&mut self.aftermath).q;
        let opcode = self.fetch(bus);
        self.execute(bus, opcode, q);
    }

    /// Accounts for the opcode fetches that a halted processor makes and ignores.
    pub fn stay_halted(&mut self, fetches: u64) {
        self.aftermath = Aftermath::default();
        self.refresh(fetches as u8);
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.registers.iff1 && !self.aftermath.defers_interrupt
    }

    /// Takes a maskable interrupt.
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        if std::mem::take(&mut self.aftermath).read_iff2 {
            self.registers.f &= !alu::PARITY;
        }
        let r = &mut self.registers;
        (r.iff1, r.iff2, r.halted) = (false, false, false);
        self.refresh(1);
        let byte = bus.acknowledge();
        match self.registers.im {
            0 => self.execute_out_of_line(bus, byte, 0),
            1 => self.restart(bus, 0x38),
            _ => {
                self.push(bus, self.registers.pc);
                let handler = read_word(bus, u16::from_be_bytes([self.registers.i, byte]));
                self.jump(handler);
            }
        }
    }

    /// Adds to the refresh register R, of which only the low seven bits count.
    #[inline(always)]
    fn refresh(&mut self, count: u8) {
        let r = self.registers.r;
        self.registers.r = r & 0x80 | r.wrapping_add(count) & 0x7F;
    }

    #[inline(always)]
    fn advance_pc(&mut self) -> u16 {
        let pc = self.registers.pc;
        self.registers.pc = pc.wrapping_add(1);
        pc
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        // This is a faster `refresh(1)`: it undoes the carry into bit 7 on the rare times there is
        // one.
        let r = &mut self.registers.r;
        *r = r.wrapping_add(1);
        if *r & 0x7F == 0 {
            std::hint::cold_path();
            *r ^= 0x80;
        }
        bus.fetch(self.advance_pc())
    }

    /// Reads the instruction's next byte, as an immediate operand.
    #[inline(always)]
    fn imm8(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance_pc())
    }

    #[inline(always)]
    fn imm16(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.imm8(bus), self.imm8(bus)])
    }

    /// Pushes a word. This includes the T-state that the first decrement of SP takes.
    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, value: u16) {
        let sp = self.registers.sp;
        let [low, high] = value.to_le_bytes();
        bus.idle(1);
        bus.write(sp.wrapping_sub(1), high);
        bus.write(sp.wrapping_sub(2), low);
        self.registers.sp = sp.wrapping_sub(2);
    }

    #[inline(always)]
    fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let sp = self.registers.sp;
        self.registers.sp = sp.wrapping_add(2);
        read_word(bus, sp)
    }

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.registers.pc = address;
        self.registers.memptr = address;
    }

    #[inline(always)]
    fn restart(&mut self, bus: &mut impl Bus, address: u16) {
        self.push(bus, self.registers.pc);
        self.jump(address);
    }

    #[inline(always)]
    fn ret(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump(address);
    }

    /// `LD rr,(nn)`
    #[inline(always)]
    fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.imm16(bus);
        self.registers.memptr = address.wrapping_add(1);
        read_word(bus, address)
    }

    /// `LD (nn),rr`
    #[inline(always)]
    fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.imm16(bus);
        let [low, high] = value.to_le_bytes();
        self.registers.memptr = address.wrapping_add(1);
        bus.write(address, low);
        bus.write(self.registers.memptr, high);
    }

    /// Reads, changes and writes back a byte of memory, and returns its new value.
    #[inline(always)]
    fn modify(
        &mut self,
        bus: &mut impl Bus,
        address: u16,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) -> u8 {
        let value = change(self, bus.read(address));
        bus.idle(1);
        bus.write(address, value);
        value
    }
}

#[inline(always)]
fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}
