//! What each of the editor's tools does to content. The result may be unfinished: only the rule
//! crates say whether it is sound.

pub mod campaign;
mod hall;
pub mod section;
mod sketch;
pub mod terminal;
#[cfg(test)]
mod tests;

pub use hall::HallThing;
pub use sketch::{Sketch, Thing};
