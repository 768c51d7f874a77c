//! Reads SNA snapshots of a CPC in versions 1 to 3, and writes them in version 2 or 3.
//!
//! A file is a 256-byte header that holds the chips' registers, then a dump of the RAM. Version 3
//! may go on with named chunks, of which `MEM0` to `MEM8` hold more RAM.

mod packing;
#[cfg(test)]
mod tests;

use super::{FormatError, amsdos};

const MAGIC: &[u8] = b"MV - SNA";
/// The size of the header.
const HEADER_SIZE: usize = 0x100;

// Offsets in the header.
const VERSION: usize = 0x10;
const DUMP_KILOBYTES: usize = 0x6B;
const MACHINE_TYPE: usize = 0x6D;
const EMULATOR_NAME: usize = 0xE0;

const CHUNK_HEADER_SIZE: usize = 8;
const OUR_NAME: &[u8] = b"dedale";
const MAX_CHUNKS: usize = 1000;
/// The size of the RAM in one `MEMn` chunk.
const BANK: usize = 0x1_0000;

/// The machine type that means "unknown". A version 1 file has no such field, and is given this
/// type.
pub const UNKNOWN_MACHINE: u8 = 3;

// The bits of `Counters::crtc_flags`.
pub const IN_VSYNC: u8 = 0x01;
pub const IN_HSYNC: u8 = 0x02;
pub const IN_VERTICAL_ADJUST: u8 = 0x80;

/// Whether the file is a snapshot that dedale wrote.
pub fn is_ours(file: &[u8]) -> bool {
    let name = file.get(EMULATOR_NAME..).unwrap_or_default();
    file.starts_with(MAGIC) && name.starts_with(OUR_NAME)
}

/// The chunk in which a quick save holds a game's state.
pub const GAME_CHUNK: [u8; 4] = *b"DGAM";

/// Whether the file is a snapshot that has a [`GAME_CHUNK`].
pub fn holds_a_game(file: &[u8]) -> bool {
    Snapshot::parse(file).is_ok_and(|it| it.chunks.iter().any(|chunk| chunk.name == GAME_CHUNK))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    /// AF, BC, DE and HL.
    pub main: [u16; 4],
    pub alternate: [u16; 4],
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// A halted processor is recorded as about to run its `HALT`.
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub iff: [u8; 2],
    pub im: u8,
}

/// The internal state of the disc drives, the CRTC and the Gate Array, which version 3 adds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub motor: u8,
    pub cylinders: [u8; 2],
    pub crtc_type: u8,
    pub column: u8,
    pub row: u8,
    pub raster: u8,
    pub extra_lines: u8,
    pub hsync_count: u8,
    pub vsync_count: u8,
    pub crtc_flags: u8,
    /// The HSYNCs left before a VSYNC clears the interrupt counter, or 0.
    pub vsync_delay: u8,
    pub interrupt_count: u8,
    pub interrupt: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub name: [u8; 4],
    pub data: Vec<u8>,
}

/// A snapshot's contents. The values are as the file has them, and may have more bits than the
/// chips' registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// 0, 1 and 2 are the 464, the 664 and the 6128. The Plus range starts at 4.
    pub machine_type: u8,
    pub cpu: Cpu,
    pub pen: u8,
    pub inks: [u8; 17],
    pub mode_and_roms: u8,
    pub banking: u8,
    pub upper_rom: u8,
    pub crtc_selected: u8,
    pub crtc_registers: [u8; 18],
    pub ppi_ports: [u8; 3],
    pub ppi_control: u8,
    pub psg_selected: u8,
    pub psg_registers: [u8; 16],
    pub counters: Option<Counters>,
    /// The RAM, which is a whole number of kilobytes, and at least 64.
    pub ram: Vec<u8>,
    /// The chunks other than those that hold RAM.
    pub chunks: Vec<Chunk>,
}

enum Field<'a> {
    Bytes(&'a mut [u8]),
    Words(&'a mut [u16]),
}

impl Snapshot {
    pub fn is_snapshot(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if !Self::is_snapshot(bytes) {
            let cause = "not a CPC snapshot: it does not start with `MV - SNA`";
            return Err(FormatError::new(cause));
        }
        let cut_short =
            |part| FormatError::at(bytes.len(), format!("the snapshot ends inside {part}"));
        let header = bytes
            .get(..HEADER_SIZE)
            .ok_or_else(|| cut_short("its header"))?;
        let version = header[VERSION];
        if !(1..=3).contains(&version) {
            let cause = format!("snapshots have versions 1 to 3, not {version}");
            return Err(FormatError::at(VERSION, cause));
        }
        let kilobytes = u16::from_le_bytes([header[DUMP_KILOBYTES], header[DUMP_KILOBYTES + 1]]);
        let dump = bytes[HEADER_SIZE..].get(..usize::from(kilobytes) * 1024);
        let mut snapshot = Self {
            machine_type: match version {
                1 => UNKNOWN_MACHINE,
                _ => header[MACHINE_TYPE],
            },
            counters: (version == 3).then(Counters::default),
            ram: dump.ok_or_else(|| cut_short("its RAM"))?.to_vec(),
            ..Self::default()
        };
        for (offset, field) in snapshot.fields() {
            match field {
                Field::Bytes(field) => field.copy_from_slice(&header[offset..][..field.len()]),
                Field::Words(field) => {
                    for (word, bytes) in field.iter_mut().zip(header[offset..].as_chunks().0) {
                        *word = u16::from_le_bytes(*bytes);
                    }
                }
            }
        }
        if version == 3 {
            snapshot.read_chunks(bytes)?;
        }
        if snapshot.ram.len() < BANK {
            let cause = "the snapshot holds less than 64K of RAM";
            return Err(FormatError::at(DUMP_KILOBYTES, cause));
        }
        Ok(snapshot)
    }

    fn read_chunks(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let mut offset = HEADER_SIZE + self.ram.len();
        let unpadded = amsdos::unpadded(bytes).next().unwrap_or(bytes);
        for count in 0.. {
            if offset >= unpadded.len() {
                break;
            }
            if count == MAX_CHUNKS {
                return Err(FormatError::at(
                    offset,
                    format!("a snapshot has at most {MAX_CHUNKS} chunks"),
                ));
            }
            let chunk = split_chunk(&bytes[offset..]);
            let (name, data) =
                chunk.ok_or_else(|| FormatError::at(offset, "the snapshot ends inside a chunk"))?;
            if let [b'M', b'E', b'M', digit @ b'0'..=b'8'] = name {
                let cause = "this chunk of RAM does not unpack to 64K";
                let bank = packing::unpack(data).ok_or_else(|| FormatError::at(offset, cause))?;
                let start = usize::from(digit - b'0') * BANK;
                self.ram.resize(self.ram.len().max(start + BANK), 0);
                self.ram[start..][..BANK].copy_from_slice(&bank);
            } else {
                let data = data.to_vec();
                self.chunks.push(Chunk { name, data });
            }
            offset += CHUNK_HEADER_SIZE + data.len();
        }
        Ok(())
    }

    /// Writes a version 3 file, or version 2 if there are no counters. The RAM is not compressed,
    /// since some emulators cannot read that.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_SIZE];
        let mut put =
            |offset: usize, field: &[u8]| bytes[offset..][..field.len()].copy_from_slice(field);
        put(0, MAGIC);
        put(VERSION, &[if self.counters.is_some() { 3 } else { 2 }]);
        put(
            DUMP_KILOBYTES,
            &((self.ram.len() / 1024) as u16).to_le_bytes(),
        );
        put(MACHINE_TYPE, &[self.machine_type]);
        put(EMULATOR_NAME, OUR_NAME);
        for (offset, field) in self.clone().fields() {
            match field {
                Field::Bytes(field) => put(offset, field),
                Field::Words(field) => {
                    for (index, word) in field.iter().enumerate() {
                        put(offset + 2 * index, &word.to_le_bytes());
                    }
                }
            }
        }
        bytes.extend(&self.ram);
        for chunk in &self.chunks {
            bytes.extend(chunk.name);
            bytes.extend((chunk.data.len() as u32).to_le_bytes());
            bytes.extend(&chunk.data);
        }
        bytes
    }

    /// Lists each field with its offset in the header, for both reading and writing.
    fn fields(&mut self) -> Vec<(usize, Field<'_>)> {
        use Field::{Bytes, Words};
        let byte = |field| Bytes(std::slice::from_mut(field));
        let word = |field| Words(std::slice::from_mut(field));
        let cpu = &mut self.cpu;
        let mut fields = vec![
            (0x11, Words(&mut cpu.main)),
            (0x19, byte(&mut cpu.r)),
            (0x1A, byte(&mut cpu.i)),
            (0x1B, Bytes(&mut cpu.iff)),
            (0x1D, word(&mut cpu.ix)),
            (0x1F, word(&mut cpu.iy)),
            (0x21, word(&mut cpu.sp)),
            (0x23, word(&mut cpu.pc)),
            (0x25, byte(&mut cpu.im)),
            (0x26, Words(&mut cpu.alternate)),
            (0x2E, byte(&mut self.pen)),
            (0x2F, Bytes(&mut self.inks)),
            (0x40, byte(&mut self.mode_and_roms)),
            (0x41, byte(&mut self.banking)),
            (0x42, byte(&mut self.crtc_selected)),
            (0x43, Bytes(&mut self.crtc_registers)),
            (0x55, byte(&mut self.upper_rom)),
            (0x56, Bytes(&mut self.ppi_ports)),
            (0x59, byte(&mut self.ppi_control)),
            (0x5A, byte(&mut self.psg_selected)),
            (0x5B, Bytes(&mut self.psg_registers)),
        ];
        if let Some(counters) = &mut self.counters {
            fields.extend([
                (0x9C, byte(&mut counters.motor)),
                (0x9D, Bytes(&mut counters.cylinders)),
                (0xA4, byte(&mut counters.crtc_type)),
                (0xA9, byte(&mut counters.column)),
                (0xAB, byte(&mut counters.row)),
                (0xAC, byte(&mut counters.raster)),
                (0xAD, byte(&mut counters.extra_lines)),
                (0xAE, byte(&mut counters.hsync_count)),
                (0xAF, byte(&mut counters.vsync_count)),
                (0xB0, byte(&mut counters.crtc_flags)),
                (0xB2, byte(&mut counters.vsync_delay)),
                (0xB3, byte(&mut counters.interrupt_count)),
                (0xB4, byte(&mut counters.interrupt)),
            ]);
        }
        fields
    }
}

/// The name and the data of the chunk that `bytes` starts with.
fn split_chunk(bytes: &[u8]) -> Option<([u8; 4], &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    Some((*name, rest.get(..u32::from_le_bytes(*length) as usize)?))
}
