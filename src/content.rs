//! Content files: those built into the binary, and those that a player names.

use std::path::Path;

use labyrinth_terminals::source::{Diagnostic, MAX_BYTES, Source};

use crate::store;

/// Reads a typed file, in any encoding that a common editor saves.
pub fn read_source(path: &Path) -> Result<Source, Diagnostic> {
    let name = path.display().to_string();
    match store::read_at_most(path, MAX_BYTES as u64) {
        Ok(bytes) => Source::decode(name, &bytes),
        Err(error) => Err(Diagnostic::about_file(
            name,
            format!("cannot be read: {error}"),
        )),
    }
}
