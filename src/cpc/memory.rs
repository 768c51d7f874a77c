//! RAM and ROM, and which of them the Z80 sees where.

use super::{ROM_SIZE, Roms};

const PAGE: usize = ROM_SIZE;
/// The RAM that every model has, and the only RAM that the video reads.
pub const BASE_RAM: usize = 0x1_0000;
pub const BASE_BLOCKS: usize = BASE_RAM / PAGE;
pub const MOST_BLOCKS: usize = 2 * BASE_BLOCKS;

/// The block of RAM in each quarter of the address space, for the banking values &C0 to &C7.
const BANKINGS: [[u8; 4]; 8] = [
    [0, 1, 2, 3],
    [0, 1, 2, 7],
    [4, 5, 6, 7],
    [0, 3, 2, 7],
    [0, 4, 2, 3],
    [0, 5, 2, 3],
    [0, 6, 2, 3],
    [0, 7, 2, 3],
];

/// The latches that choose what is mapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mapping {
    pub banking: u8,
    pub upper_slot: u8,
    /// The two bits that the Gate Array's mode register has for this.
    pub roms_off: u8,
}

const LOWER_ROM_OFF: u8 = 0x04;
const UPPER_ROM_OFF: u8 = 0x08;
pub const ROMS_OFF: u8 = LOWER_ROM_OFF | UPPER_ROM_OFF;

#[derive(Clone)]
pub struct Memory {
    /// The RAM, the lower ROM, upper ROM 0, then the other upper ROMs: a read is one index.
    bytes: Box<[u8]>,
    ram_size: usize,
    /// The numbers of those other ROMs.
    slots: Box<[u8]>,
    mapping: Mapping,
    /// Whether a banking is asked for that a 64K machine cannot give.
    lacks_banks: bool,
    /// Where the upper ROM that is selected starts in `bytes`.
    upper_rom: usize,
    /// For each quarter of the address space, what to add to an address to index `bytes`.
    read_pages: [usize; 4],
    write_pages: [usize; 4],
}

impl Memory {
    pub(super) fn new(roms: &Roms, ram_size: usize) -> Self {
        let upper = &roms.upper;
        let mut bytes = noise(ram_size);
        bytes.extend_from_slice(&*roms.lower);
        bytes.extend_from_slice(upper.get(&0).map_or(&[0xFF; ROM_SIZE], |rom| &**rom));
        for (_, rom) in upper.range(1..) {
            bytes.extend_from_slice(&**rom);
        }
        let mut memory = Self {
            bytes: bytes.into(),
            ram_size,
            slots: upper.range(1..).map(|(&slot, _)| slot).collect(),
            mapping: Mapping::default(),
            lacks_banks: false,
            upper_rom: ram_size + PAGE,
            read_pages: [0; 4],
            write_pages: [0; 4],
        };
        memory.map(Mapping::default());
        memory
    }

    /// What the Z80 reads, ROMs included.
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[locate(&self.read_pages, address)]
    }

    /// The RAM that is banked in, even under a ROM.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[locate(&self.write_pages, address)]
    }

    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        shows_rom(self.mapping.roms_off, address)
    }

    /// The 16K block of RAM that is banked in at an address, even under a ROM.
    #[inline(always)]
    pub fn block(&self, address: u16) -> usize {
        locate(&self.write_pages, address) / PAGE
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.bytes[locate(&self.write_pages, address)] = value;
    }

    pub(super) fn ram(&self) -> &[u8] {
        &self.bytes[..self.ram_size]
    }

    /// From the first block on.
    pub(super) fn load(&mut self, ram: &[u8]) {
        self.bytes[..self.ram_size][..ram.len()].copy_from_slice(ram);
    }

    pub(super) fn swap(&mut self, bytes: Box<[u8]>) -> Box<[u8]> {
        std::mem::replace(&mut self.bytes, bytes)
    }

    pub(super) fn base_ram(&self) -> &[u8; BASE_RAM] {
        self.bytes.first_chunk().expect("every model has 64K")
    }

    #[inline(always)]
    pub(super) fn lacks_banks(&self) -> bool {
        self.lacks_banks
    }

    /// Whether a 6128 would have another block than the usual one there.
    pub(super) fn asks_for_bank(&self, address: u16) -> bool {
        let quarter = usize::from(address) / PAGE;
        usize::from(BANKINGS[usize::from(self.mapping.banking & 7)][quarter]) != quarter
    }

    pub(super) fn mapping(&self) -> Mapping {
        self.mapping
    }

    pub(super) fn map(&mut self, mapping: Mapping) {
        if mapping.upper_slot != self.mapping.upper_slot {
            let other = self.slots.iter().position(|&s| s == mapping.upper_slot);
            self.upper_rom = self.ram_size + other.map_or(1, |index| index + 2) * PAGE;
        }
        self.mapping = mapping;
        let banked = self.ram_size > BASE_RAM;
        self.lacks_banks = !banked && mapping.banking & 7 != 0;
        let blocks = BANKINGS[usize::from(if banked { mapping.banking & 7 } else { 0 })];
        self.write_pages =
            std::array::from_fn(|quarter| offset(usize::from(blocks[quarter]) * PAGE, quarter));
        self.read_pages = self.write_pages;
        if mapping.roms_off & LOWER_ROM_OFF == 0 {
            self.read_pages[0] = offset(self.ram_size, 0);
        }
        if mapping.roms_off & UPPER_ROM_OFF == 0 {
            self.read_pages[3] = offset(self.upper_rom, 3);
        }
    }
}

#[inline]
pub fn shows_rom(roms_off: u8, address: u16) -> bool {
    [LOWER_ROM_OFF, 0, 0, UPPER_ROM_OFF][usize::from(address) / PAGE] & !roms_off != 0
}

fn offset(start: usize, quarter: usize) -> usize {
    start.wrapping_sub(quarter * PAGE)
}

#[inline(always)]
fn locate(pages: &[usize; 4], address: u16) -> usize {
    pages[usize::from(address) / PAGE].wrapping_add(address.into())
}

/// Real RAM does not power up cleared, and a program that counts on it should fail here too.
fn noise(length: usize) -> Vec<u8> {
    let mut xorshift = 0x9E37_79B9_7F4A_7C15_u64;
    let mut bytes = vec![0; length];
    for chunk in bytes.as_chunks_mut().0 {
        xorshift ^= xorshift << 13;
        xorshift ^= xorshift >> 7;
        xorshift ^= xorshift << 17;
        *chunk = xorshift.to_le_bytes();
    }
    bytes
}
