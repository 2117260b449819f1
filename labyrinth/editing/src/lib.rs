//! The editor's model: drafts, undo, merging and judging.
//!
//! It holds no rules: whatever it says about content, the rule crates have said. It has no clock
//! or thread, and reaches files only through the [`project::Disk`] that its caller gives it.

pub mod draft;
pub mod judge;
mod merge;
pub mod project;
pub mod trial;
