//! RAM and ROM, and the banking that maps them into the Z80's 64K.
//!
//! RAM is divided into blocks of 16K: four, or eight on a 6128. Each quarter of the address space
//! has one block banked in. A ROM can cover the first quarter and the last, for reads only: a write
//! always goes to the RAM underneath.

use super::{ROM_SIZE, Roms};

const BLOCK_SIZE: usize = ROM_SIZE;
/// The size of the RAM that every model has, which is the only RAM that the video reads.
pub const BASE_RAM: usize = 0x1_0000;
pub const BASE_BLOCKS: usize = BASE_RAM / BLOCK_SIZE;
pub const MAX_BLOCKS: usize = 2 * BASE_BLOCKS;

/// The block of RAM in each quarter of the address space, for the RAM configurations &C0 to &C7.
const RAM_CONFIGURATIONS: [[u8; 4]; 8] = [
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
    /// The RAM configuration, of which the low three bits count.
    pub banking: u8,
    /// The selected upper ROM.
    pub upper_slot: u8,
    /// Bits 2 and 3 of the Gate Array's mode register, which disable the lower and the upper ROM.
    pub roms_off: u8,
}

const LOWER_ROM_OFF: u8 = 0x04;
const UPPER_ROM_OFF: u8 = 0x08;
pub const ROMS_OFF: u8 = LOWER_ROM_OFF | UPPER_ROM_OFF;

#[derive(Clone)]
pub struct Memory {
    /// The RAM, the lower ROM, upper ROM 0, then the other upper ROMs. They share one buffer so
    /// that a read needs no branch.
    bytes: Box<[u8]>,
    ram_size: usize,
    /// The slot of each upper ROM in `bytes`, but for slot 0.
    slots: Box<[u8]>,
    mapping: Mapping,
    /// Whether the RAM configuration needs the second 64K, and this machine has none.
    selects_missing_ram: bool,
    /// Where the upper ROM that is selected starts in `bytes`.
    upper_rom: usize,
    /// For each quarter of the address space, what to add to an address to index `bytes`.
    read_offsets: [usize; 4],
    write_offsets: [usize; 4],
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
            selects_missing_ram: false,
            upper_rom: ram_size + BLOCK_SIZE,
            read_offsets: [0; 4],
            write_offsets: [0; 4],
        };
        memory.map(Mapping::default());
        memory
    }

    /// What the Z80 reads, ROMs included.
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[locate(&self.read_offsets, address)]
    }

    /// The RAM that is banked in, even under a ROM.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[locate(&self.write_offsets, address)]
    }

    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        shows_rom(self.mapping.roms_off, address)
    }

    /// The 16K block of RAM that is banked in at an address, even under a ROM.
    #[inline(always)]
    pub fn block(&self, address: u16) -> usize {
        locate(&self.write_offsets, address) / BLOCK_SIZE
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.bytes[locate(&self.write_offsets, address)] = value;
    }

    pub(super) fn ram(&self) -> &[u8] {
        &self.bytes[..self.ram_size]
    }

    pub(super) fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.ram_size]
    }

    /// Overwrites the RAM, from the start of block 0.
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
    pub(super) fn selects_missing_ram(&self) -> bool {
        self.selects_missing_ram
    }

    /// Whether the RAM configuration moves another block to this address, as it would on a 6128.
    pub(super) fn asks_for_bank(&self, address: u16) -> bool {
        let quarter = usize::from(address) / BLOCK_SIZE;
        usize::from(RAM_CONFIGURATIONS[usize::from(self.mapping.banking & 7)][quarter]) != quarter
    }

    pub(super) fn mapping(&self) -> Mapping {
        self.mapping
    }

    pub(super) fn map(&mut self, mapping: Mapping) {
        if mapping.upper_slot != self.mapping.upper_slot {
            let other = self.slots.iter().position(|&s| s == mapping.upper_slot);
            self.upper_rom = self.ram_size + other.map_or(1, |index| index + 2) * BLOCK_SIZE;
        }
        self.mapping = mapping;
        let banked = self.ram_size > BASE_RAM;
        self.selects_missing_ram = !banked && mapping.banking & 7 != 0;
        let blocks = RAM_CONFIGURATIONS[usize::from(if banked { mapping.banking & 7 } else { 0 })];
        self.write_offsets = std::array::from_fn(|quarter| {
            offset(usize::from(blocks[quarter]) * BLOCK_SIZE, quarter)
        });
        self.read_offsets = self.write_offsets;
        if mapping.roms_off & LOWER_ROM_OFF == 0 {
            self.read_offsets[0] = offset(self.ram_size, 0);
        }
        if mapping.roms_off & UPPER_ROM_OFF == 0 {
            self.read_offsets[3] = offset(self.upper_rom, 3);
        }
    }
}

/// Whether a ROM covers this address, given the bits that disable the ROMs.
#[inline]
pub fn shows_rom(roms_off: u8, address: u16) -> bool {
    [LOWER_ROM_OFF, 0, 0, UPPER_ROM_OFF][usize::from(address) / BLOCK_SIZE] & !roms_off != 0
}

/// What to add to an address in this quarter, so that the quarter begins at the index `start`.
fn offset(start: usize, quarter: usize) -> usize {
    start.wrapping_sub(quarter * BLOCK_SIZE)
}

#[inline(always)]
fn locate(offsets: &[usize; 4], address: u16) -> usize {
    offsets[usize::from(address) / BLOCK_SIZE].wrapping_add(address.into())
}

/// The RAM at power-on: pseudo-random, but the same every time. Real RAM does not power up cleared,
/// and a program that counts on zeros should fail here too.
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
