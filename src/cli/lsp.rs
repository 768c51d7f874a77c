//! `dedale lsp`

use crate::diagnostic::{Diagnostic, Diagnostics};
use lsp_server::Connection;
use std::process::ExitCode;

/// Serves an editor with the Language Server Protocol, on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing. Some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
    #[arg(from_global)]
    lang: Option<super::Tag>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let fault = |cause: String| {
            Diagnostic::error(
                "protocol-error",
                format!("the editor's messages cannot be read: {cause}"),
            )
            .hint("an editor starts this command: see docs/editors.md")
        };
        let (connection, threads) = Connection::stdio();
        let ending = crate::lsp::serve(connection, self.lang.flatten());
        // After a breach of the protocol the reader may wait for more input, so it is not joined.
        if ending
            .as_ref()
            .err()
            .is_none_or(|it| it.channel_is_disconnected())
        {
            threads.join().map_err(|cause| fault(cause.to_string()))?;
        }
        let was_shut_down = ending.map_err(|cause| fault(cause.to_string()))?;
        // The protocol asks for status 1 if the editor leaves without a `shutdown` request.
        Ok(ExitCode::from(u8::from(!was_shut_down)))
    }
}
