//! The requests of the editor's views of memory and of disassembly.

use super::adapter::Counting;
use super::inspect::source;
use crate::debug::Debugger;
use crate::debug::view::Instruction;
use crate::diagnostic::Diagnostic;
use base64::prelude::{BASE64_STANDARD, Engine};
use emmy_dap_types::requests::{DisassembleArguments, ReadMemoryArguments, WriteMemoryArguments};
use emmy_dap_types::responses::{DisassembleResponse, ReadMemoryResponse, WriteMemoryResponse};
use emmy_dap_types::types::DisassembledInstruction;

const MOST_INSTRUCTIONS: i64 = 10_000;
const MEMORY_SIZE: i64 = 1 << 16;

/// Writes an address as the protocol does. One that is below memory is in decimal.
pub fn reference(address: impl Into<i64>) -> String {
    match address.into() {
        address @ 0.. => format!("0x{address:04X}"),
        address => address.to_string(),
    }
}

fn address(debugger: &Debugger, reference: &str, offset: Option<i64>) -> Result<i64, Diagnostic> {
    let offset = offset.unwrap_or(0).clamp(-2 * MEMORY_SIZE, 2 * MEMORY_SIZE);
    Ok(i64::from(debugger.address(reference)?) + offset)
}

/// Gives what the Z80 would read. The answer is short where memory ends.
pub fn read(
    debugger: &Debugger,
    wanted: ReadMemoryArguments,
) -> Result<ReadMemoryResponse, Diagnostic> {
    let start = address(debugger, &wanted.memory_reference, wanted.offset)?;
    let (first, end) = (
        start.max(0),
        start.saturating_add(wanted.count).min(MEMORY_SIZE),
    );
    let bytes = Vec::from_iter((first..end).map(|at| debugger.read_memory(None, at as u16)));
    Ok(ReadMemoryResponse {
        address: reference(first),
        unreadable_bytes: None,
        data: Some(BASE64_STANDARD.encode(bytes)),
    })
}

pub fn write(
    debugger: &mut Debugger,
    wanted: WriteMemoryArguments,
) -> Result<WriteMemoryResponse, Diagnostic> {
    let start = address(debugger, &wanted.memory_reference, wanted.offset)?;
    let bytes = (BASE64_STANDARD.decode(&wanted.data))
        .map_err(|_| Diagnostic::error("invalid-request", "`data` is not in base 64"))?;
    let count = (MEMORY_SIZE - start).clamp(0, bytes.len() as i64);
    if start < 0 || count < bytes.len() as i64 && wanted.allow_partial != Some(true) {
        return Err(Diagnostic::error(
            "out-of-range",
            "memory goes from 0x0000 to 0xFFFF",
        ));
    }
    debugger.write_memory(None, start as u16, &bytes[..count as usize]);
    Ok(WriteMemoryResponse {
        offset: None,
        bytes_written: Some(count),
    })
}

/// Gives exactly as many rows as are asked for, with blank ones beyond the two ends of memory.
pub fn disassemble(
    debugger: &Debugger,
    wanted: DisassembleArguments,
    counting: Counting,
) -> Result<DisassembleResponse, Diagnostic> {
    let base = address(debugger, &wanted.memory_reference, wanted.offset)? as u16;
    let skipped =
        (wanted.instruction_offset.unwrap_or(0)).clamp(-MOST_INSTRUCTIONS, MOST_INSTRUCTIONS);
    let count = wanted.instruction_count.clamp(0, MOST_INSTRUCTIONS);
    let before = debugger.disassembly_before(base, (-skipped).max(0) as usize);
    let blank = |address: i64| DisassembledInstruction {
        address: reference(address),
        ..Default::default()
    };
    let mut last_file = None;
    let row = |it: Instruction| {
        // The protocol lets a row leave out the file of the row above.
        let file = it.line.as_ref().map(|line| line.path().to_owned());
        let is_new_file = std::mem::replace(&mut last_file, file) != last_file;
        DisassembledInstruction {
            address: reference(it.address),
            instruction_bytes: Some(it.bytes),
            instruction: it.text,
            symbol: it.label,
            location: (it.line.as_ref().filter(|_| is_new_file))
                .map(|line| source(debugger, line.source())),
            line: it.line.map(|line| counting.line(&line)),
            ..Default::default()
        }
    };
    let mut lowest = base;
    let from_base = (debugger.disassembly(base))
        .take_while(|it| std::mem::replace(&mut lowest, it.address) <= it.address)
        .skip(skipped.max(0) as usize);
    let rows = (skipped + before.len() as i64..0).map(blank);
    let rows = rows.chain(before.into_iter().chain(from_base).map(row));
    let instructions = rows
        .chain((MEMORY_SIZE..).map(blank))
        .take(count as usize)
        .collect();
    Ok(DisassembleResponse { instructions })
}
