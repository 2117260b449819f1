//! Studies of recorded play: measures, statistics and the report.

pub mod measures;
pub mod report;
mod stats;
pub mod study;
