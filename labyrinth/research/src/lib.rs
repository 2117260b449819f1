//! Studies of recorded play. Each module uses only those before it in this order:
//! measures, stats, study, report.

pub mod measures;
pub mod report;
mod stats;
pub mod study;
