//! Whole runs: campaigns, bots, saves and recordings.

mod bots;
mod support;
