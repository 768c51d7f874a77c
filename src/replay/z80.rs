//! The lines that test Z80 code: `poke`, `set` and `call`, and the expectations of memory, registers
//! and time.

use super::expect::{Finding, resolve};
use super::syntax::{Call, Comparison, Contents, Operand, Placed};
use crate::compile::protocol::Wait;
use crate::cpc::{Register, Registers};
use crate::diagnostic::Diagnostic;
use crate::session::{CallFailure, SECOND, Session};

/// How long a routine may take, unless its line says otherwise.
const CALL_LIMIT: u64 = 10 * SECOND;

/// Runs routines in the middle of a program, and lets that program go on afterwards.
#[derive(Default)]
pub struct CallHarness {
    /// The registers of the program, from before the first `poke`, `set` or `call` in a row.
    interrupted: Option<Registers>,
    has_called: bool,
    /// What `set` has done since the last call.
    changes: Vec<(&'static Register, u16)>,
    /// The microseconds that the last call took.
    last_time: Option<u64>,
}

impl CallHarness {
    fn interrupt(&mut self, session: &mut Session) {
        if self.interrupted.is_none() {
            // A routine of the engine cannot be called in the middle of its interrupt.
            if session.engine_has_started() && session.wait() != Wait::Busy {
                session.run_to_halt();
            }
            self.interrupted = Some(session.machine().registers().clone());
        }
    }

    /// Gives the program back the registers that calls have used. What was `set` after the last call
    /// stays set, since it was meant for the program.
    pub fn resume(&mut self, session: &mut Session) {
        let changes = std::mem::take(&mut self.changes);
        if let (Some(mut registers), true) = (
            self.interrupted.take(),
            std::mem::take(&mut self.has_called),
        ) {
            changes
                .iter()
                .for_each(|&(register, value)| (register.set)(&mut registers, value));
            *session.machine_mut().registers_mut() = registers;
        }
    }

    pub fn poke(&mut self, contents: &Contents, session: &mut Session) -> Result<(), Diagnostic> {
        let (address, values) = resolved(contents, session)?;
        let bytes = values
            .iter()
            .flat_map(|it| it.to_le_bytes().into_iter().take(contents.width()));
        self.interrupt(session);
        session.poke_all(address, &Vec::from_iter(bytes));
        Ok(())
    }

    pub fn set(
        &mut self,
        register: &'static Register,
        value: &Placed<Operand>,
        session: &mut Session,
    ) -> Result<(), Diagnostic> {
        let value = register_value(register, value, session)?;
        self.interrupt(session);
        (register.set)(session.machine_mut().registers_mut(), value);
        self.changes.push((register, value));
        Ok(())
    }

    pub fn call(&mut self, call: &Call, session: &mut Session) -> Result<(), Diagnostic> {
        let address = resolve(&call.address, "an address", u16::MAX, session)?;
        let limit = call.limit.unwrap_or(CALL_LIMIT);
        self.interrupt(session);
        self.has_called = true;
        self.changes.clear();
        let time = session.call_routine(address, call.takes_interrupts, limit);
        self.last_time = Some(time.map_err(|failure| explain(failure, limit, session))?);
        Ok(())
    }

    pub fn time(&self, comparison: Comparison, wanted: u64) -> Result<Finding, Diagnostic> {
        let none = || Diagnostic::error("no-call", "no `call` comes before this line");
        let found = self.last_time.ok_or_else(none)?;
        Ok(Finding {
            holds: comparison.holds(found, wanted),
            wanted: format!("the call to take {}{wanted} us", comparison.phrase()),
            found: format!("it took {found} us"),
        })
    }
}

fn explain(failure: CallFailure, limit: u64, session: &Session) -> Diagnostic {
    if let CallFailure::UnbalancedStack(excess) = failure {
        let (bytes, side) = (
            excess.unsigned_abs(),
            if excess > 0 { "above" } else { "below" },
        );
        let message = format!("the routine returned with SP {bytes} bytes {side} where it was");
        return Diagnostic::error("unbalanced-stack", message);
    }
    let seconds = limit as f64 / SECOND as f64;
    let error = session.with_place(&format!("the routine has not returned within {seconds} s"));
    let registers = session.machine().registers();
    match registers.halted && !registers.iff1 {
        true => error.hint("it waits for an interrupt: write `call … with interrupts`"),
        false => error,
    }
}

/// The highest value that a register holds.
pub fn capacity(register: &Register) -> u16 {
    u16::MAX >> (16 - register.bits)
}

fn register_value(
    register: &Register,
    value: &Placed<Operand>,
    session: &Session,
) -> Result<u16, Diagnostic> {
    let what = format!("a value for {}", register.name.to_uppercase());
    resolve(value, &what, capacity(register), session)
}

pub fn in_register(
    register: &Register,
    comparison: Comparison,
    value: &Placed<Operand>,
    session: &Session,
) -> Result<Finding, Diagnostic> {
    let (wanted, name) = (
        register_value(register, value, session)?,
        register.name.to_uppercase(),
    );
    let found = (register.get)(session.machine().registers());
    Ok(Finding {
        holds: comparison.holds(found, wanted),
        wanted: format!("{name} to be {}{}", comparison.phrase(), spelt(&[wanted])),
        found: format!("it is {}", spelt(&[found])),
    })
}

pub fn in_memory(contents: &Contents, session: &Session) -> Result<Finding, Diagnostic> {
    let (address, wanted) = resolved(contents, session)?;
    let read = |rank: usize| {
        let start = address + (rank * contents.width()) as u16;
        let bytes = [start, start.wrapping_add(1)].map(|at| session.machine().peek(at));
        u16::from_le_bytes(bytes) & contents.capacity()
    };
    let found = Vec::from_iter((0..wanted.len()).map(read));
    let (unit, phrase) = (contents.unit(), contents.comparison.phrase());
    Ok(Finding {
        holds: contents.comparison.holds(&found, &wanted),
        wanted: format!("{phrase}{} at &{address:04X}", spelt(&wanted)),
        found: match found.len() {
            1 => format!("the {unit} there is {}", spelt(&found)),
            _ => format!("the {unit}s there are {}", spelt(&found)),
        },
    })
}

/// The address and the values of a line about memory.
fn resolved(contents: &Contents, session: &Session) -> Result<(u16, Vec<u16>), Diagnostic> {
    let address = resolve(&contents.address, "an address", u16::MAX, session)?;
    let count = contents.values.len();
    if count > 1 && usize::from(address) + count * contents.width() > 0x10000 {
        return Err(Diagnostic::error(
            "out-of-range",
            "these values go past &FFFF",
        ));
    }
    let what = format!("a {}", contents.unit());
    let values =
        (contents.values.iter()).map(|it| resolve(it, &what, contents.capacity(), session));
    Ok((address, values.collect::<Result<_, _>>()?))
}

fn spelt(values: &[u16]) -> String {
    match values {
        [only] => format!("{only} (&{only:02X})"),
        _ => Vec::from_iter(values.iter().map(|it| format!("&{it:02X}"))).join(","),
    }
}
