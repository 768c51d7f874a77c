//! The requests that set breakpoints. Whenever one changes, an editor sends all those of its file
//! or of its kind.

use super::{Adapter, Answer, text, words};
use crate::debug::Debugger;
use crate::diagnostic::Diagnostic;
use serde_json::{Value, json};

fn condition(wanted: &Value) -> Option<&str> {
    wanted["condition"]
        .as_str()
        .filter(|text| !text.trim().is_empty())
}

impl Adapter {
    pub(super) fn set_line_breakpoints(&mut self, arguments: &Value) -> Answer {
        let (path, shift) = (text(&arguments["source"], "path")?, self.line_shift);
        self.replace(format!("file {path}"), arguments, |debugger, wanted| {
            let line = (wanted["line"].as_u64().unwrap_or(0) as usize).saturating_add(shift);
            debugger
                .add_at_line(path.as_ref(), line, condition(wanted))
                .map(drop)
        })
    }

    /// Sets function or instruction breakpoints. In each, `field` holds whatever the console's
    /// `break` takes.
    pub(super) fn set_named_breakpoints(&mut self, arguments: &Value, field: &str) -> Answer {
        self.replace(field.into(), arguments, |debugger, wanted| {
            let mut line = text(wanted, field)?.trim().to_owned();
            if line.is_empty() {
                return Err(Diagnostic::error(
                    "expected-value",
                    "expected a place to stop at",
                ));
            }
            line.extend(
                wanted["offset"]
                    .as_i64()
                    .map(|offset| format!("{offset:+}")),
            );
            line.extend(condition(wanted).map(|condition| format!(" if {condition}")));
            debugger.break_at(&line).map(drop)
        })
    }

    /// Removes the breakpoints that `owner` set last time, and calls `add` for each one in the
    /// request.
    fn replace(
        &mut self,
        owner: String,
        arguments: &Value,
        add: impl Fn(&mut Debugger, &Value) -> Result<(), Diagnostic>,
    ) -> Answer {
        let (old, shift) = (
            self.breakpoint_ids.remove(&owner).unwrap_or_default(),
            self.line_shift,
        );
        let debugger = self.debugger()?;
        debugger.remove(|breakpoint| old.contains(&breakpoint.id));
        let (mut ids, mut reports) = (Vec::new(), Vec::new());
        for wanted in arguments["breakpoints"].as_array().into_iter().flatten() {
            let added = add(debugger, wanted);
            let mut report = json!({ "verified": added.is_ok() });
            if let Err(fault) = added {
                report["message"] = words(&fault).into();
            } else if let Some(breakpoint) = debugger.breakpoints().last() {
                ids.push(breakpoint.id);
                report["id"] = breakpoint.id.into();
                if let Some(line) = &breakpoint.line {
                    report["line"] = (line.line() - shift).into();
                }
            }
            reports.push(report);
        }
        self.breakpoint_ids.insert(owner, ids);
        Ok(json!({ "breakpoints": reports }))
    }
}
