//! What is said beside a result.

use std::fmt::Display;
use std::io::{self, Write};

use labyrinth_text::Printable;

/// Prints progress or a notice on stderr. Unlike `eprintln!`, it survives a closed pipe.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", Printable(message));
}
