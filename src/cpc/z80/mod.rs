//! The NMOS Z80, an instruction at a time.
//!
//! It counts no time itself: every machine cycle is a call on the [`Bus`], so an instruction lasts
//! as long as its accesses do, wait states included.

mod alu;
mod block;
mod opcodes;
mod prefixed;
mod registers;

pub use registers::Registers;

/// What the Z80's pins are wired to. Each method is one machine cycle, unless it says otherwise.
pub trait Bus {
    /// Reads an opcode, in 4 T-states.
    fn fetch(&mut self, address: u16) -> u8;
    /// 3 T-states.
    fn read(&mut self, address: u16) -> u8;
    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);
    /// 4 T-states.
    fn input(&mut self, port: u16) -> u8;
    /// 4 T-states.
    fn output(&mut self, port: u16, value: u8);
    /// Acknowledges an interrupt, in 6 T-states, and gives the byte then on the data bus.
    fn acknowledge(&mut self) -> u8;
    /// T-states spent inside the processor.
    fn idle(&mut self, t_states: u8);
    /// What a fetch would read. It takes no time.
    fn preview(&self, address: u16) -> u8;
    /// A notice, which spares the machine from asking after every instruction. It takes no time.
    fn halted(&mut self) {}
    /// Likewise: IFF1 may have been set.
    fn interrupts_enabled(&mut self) {}
}

/// What an instruction leaves behind for the next one only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aftermath {
    /// The flags if it computed them, else 0. `SCF` and `CCF` leak it.
    pub q: u8,
    /// It was `EI`, or a prefix with no effect.
    pub defers_interrupt: bool,
    /// It was `LD A,I` or `LD A,R`, whose P/V an interrupt clears.
    pub read_iff2: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Z80 {
    pub registers: Registers,
    pub aftermath: Aftermath,
}

impl Z80 {
    /// The reset pin leaves the other registers as they are.
    pub fn reset(&mut self) {
        let r = &mut self.registers;
        (r.pc, r.i, r.r, r.im, r.memptr) = (0, 0, 0, 0, 0);
        (r.iff1, r.iff2, r.halted) = (false, false, false);
        (r.a, r.f, r.sp) = (0xFF, 0xFF, 0xFFFF);
        self.aftermath = Aftermath::default();
    }

    /// Runs the instruction at PC. A halted processor runs [`Self::stay_halted`] instead.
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
        // As `refresh`, but the carry into bit 7 is undone on the rare times that it happens.
        let r = &mut self.registers.r;
        *r = r.wrapping_add(1);
        if *r & 0x7F == 0 {
            std::hint::cold_path();
            *r ^= 0x80;
        }
        bus.fetch(self.advance_pc())
    }

    #[inline(always)]
    fn byte(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance_pc())
    }

    #[inline(always)]
    fn word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.byte(bus), self.byte(bus)])
    }

    /// With the T-state that the first decrement of SP takes.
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
        let address = self.word(bus);
        self.registers.memptr = address.wrapping_add(1);
        read_word(bus, address)
    }

    /// `LD (nn),rr`
    #[inline(always)]
    fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.word(bus);
        let [low, high] = value.to_le_bytes();
        self.registers.memptr = address.wrapping_add(1);
        bus.write(address, low);
        bus.write(self.registers.memptr, high);
    }

    /// Reads, changes and writes back a byte of memory, and gives its new value.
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
