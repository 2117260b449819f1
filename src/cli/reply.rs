//! What a command has to say, for people and for programs.

use std::io::{self, Write};
use std::process::ExitCode;

use labyrinth_text::Printable;
use serde_json::{Value, json};

use crate::stderr::tell;

/// A command's result. Nothing else prints to stdout.
pub struct Reply {
    pub(super) json: Value,
    pub(super) text: String,
    passed: bool,
}

impl Reply {
    /// `json` is the object for `--json`, and `text` says the same to a person.
    pub fn new(json: Value, text: impl Into<String>) -> Self {
        Self {
            json,
            text: text.into(),
            passed: true,
        }
    }

    /// The reply of a command that has no figures to give.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(json!({ "ok": true }), text)
    }

    /// The reply of a command that has printed its result as it began.
    pub(super) fn given() -> Self {
        Self::new(Value::Null, "")
    }

    /// Gives exit code 1 unless `passed`. Only `check` and `replay --verify` judge.
    pub(super) fn judged(self, passed: bool) -> Self {
        Self { passed, ..self }
    }

    pub(super) fn print(&self, as_json: bool) -> ExitCode {
        let written = match self.text.trim_end() {
            _ if as_json && !self.json.is_null() => {
                writeln!(io::stdout(), "{}", Printable(&self.json))
            }
            "" => Ok(()),
            text => writeln!(io::stdout(), "{}", Printable(text)),
        };
        match written {
            // A reader that stops early, as `head` does, has what it wanted.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                tell(format_args!("error: cannot write the result: {error}"));
                ExitCode::from(3)
            }
            _ => ExitCode::from(u8::from(!self.passed)),
        }
    }
}
