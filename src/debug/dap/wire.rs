//! The protocol's messages: JSON, after a header that gives its length.

use crate::diagnostic::Diagnostic;
use emmy_dap_types::events::Event;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};

const LONGEST_HEADER: u64 = 1 << 10;
const LONGEST_MESSAGE: usize = 16 << 20;

#[derive(Deserialize)]
pub struct Request {
    pub seq: i64,
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

impl Request {
    /// Reads the arguments as the type that the protocol gives them for this command.
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let none = json!({});
        let given = Some(&self.arguments).filter(|it| !it.is_null());
        T::deserialize(given.unwrap_or(&none)).map_err(|cause| {
            let message = format!("wrong arguments for `{}`: {cause}", self.command);
            Diagnostic::error("invalid-request", message)
        })
    }
}

/// Reads the next request. Returns `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|&it| it <= LONGEST_MESSAGE);
            }
            Some(_) => {}
            None => break,
        }
    }
    let fault = || io::Error::other("a message lacks a valid Content-Length");
    let mut body = vec![0; length.ok_or_else(fault)?];
    input.read_exact(&mut body)?;
    Ok(Some(serde_json::from_slice(&body)?))
}

pub struct Sender<W> {
    output: W,
    seq: i64,
}

impl<W: Write> Sender<W> {
    pub fn new(output: W) -> Self {
        Self { output, seq: 0 }
    }

    pub fn respond(&mut self, request: &Request, outcome: Result<Value, String>) -> io::Result<()> {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": outcome.is_ok(),
            "body": {},
        });
        match outcome {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response)
    }

    pub fn event(&mut self, event: &Event) -> io::Result<()> {
        let mut message = json!(event);
        message["type"] = "event".into();
        // The library writes `null` for what an event leaves out, which the protocol does not allow.
        if let Some(fields) = message.get_mut("body").and_then(Value::as_object_mut) {
            fields.retain(|_, value| !value.is_null());
        }
        self.send(message)
    }

    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.seq += 1;
        message["seq"] = self.seq.into();
        let text = message.to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
        self.output.flush()
    }
}
