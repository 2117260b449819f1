//! What each of the editor's tools does to content. The result may be unfinished: only the rule
//! crates say whether it is sound.

pub mod campaign;
pub mod court;
mod modes;
pub mod section;
mod sketch;
pub mod terminal;
#[cfg(test)]
mod tests;

pub use modes::BoardThing;
pub use sketch::{PaintError, Sketch, Thing};
