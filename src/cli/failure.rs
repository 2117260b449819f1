//! Why a command could not do its work, and the exit code that says so.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use labyrinth_text::{Diagnostic, Printable, Severity};
use serde_json::{Value, json};

use super::{console, tell};
use crate::store::BuildError;

#[derive(Debug)]
pub enum Failure {
    /// Exit code 2: the command line asks for something that makes no sense.
    Usage(String),
    /// Exit code 3: a file is unreadable, unwritable or refused.
    Refused(Vec<Diagnostic>),
    /// Exit code 4: the window could not be opened, or stopped working.
    NoDisplay(String),
}

impl Failure {
    pub(crate) fn usage(cause: impl std::fmt::Display) -> Self {
        Self::Usage(cause.to_string())
    }

    /// A fault of a whole file, with no line to point at.
    pub(crate) fn file(path: &Path, cause: impl std::fmt::Display) -> Self {
        Diagnostic::about_file(path.display().to_string(), cause.to_string()).into()
    }

    fn first_error(&self) -> String {
        match self {
            Self::Usage(message) | Self::NoDisplay(message) => message.clone(),
            Self::Refused(errors) => errors.first().map(ToString::to_string).unwrap_or_default(),
        }
    }

    pub(super) fn print(&self, as_json: bool) -> ExitCode {
        let (code, errors) = match self {
            Self::Usage(message) => (2, plain(message)),
            Self::Refused(diagnostics) => {
                for diagnostic in diagnostics {
                    tell(diagnostic.render(Severity::Error));
                }
                (3, json!(diagnostics))
            }
            Self::NoDisplay(message) => (4, plain(message)),
        };
        console::show_if_unseen(&self.first_error());
        if as_json {
            let reply = json!({ "ok": false, "errors": errors });
            let _ = writeln!(io::stdout(), "{}", Printable(reply));
        }
        ExitCode::from(code)
    }
}

fn plain(message: &str) -> Value {
    tell(format_args!("error: {message}"));
    json!([{ "file": null, "line": null, "column": null, "message": message }])
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(vec![diagnostic])
    }
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Refused(diagnostics)
    }
}
