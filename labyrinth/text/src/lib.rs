//! The one reader of text that people type: bytes to text, RON to a typed value, and errors
//! that point at their cause.
//!
//! Reading has two stages. [`Source::parse`] stops at the first error of syntax. The typed value
//! then lists all its errors of meaning as [`Problem`]s, each naming a value by its [`Path`], and
//! [`Source::locate`] finds those values in the text.

mod diagnostic;
mod encoding;
mod explain;
mod markup;
mod misplaced;
mod path;
mod source;
mod suggest;
mod tree;

pub use diagnostic::{Diagnostic, Severity};
pub use markup::{Escaped, Printable};
pub use path::{Path, Problem, Step};
pub use source::{MAX_BYTES, MAX_RON_BYTES, Outline, Source};
pub use suggest::did_you_mean;
