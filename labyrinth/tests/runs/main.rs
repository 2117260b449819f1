//! Whole runs: campaigns, bots, saves and recordings.

mod bots;
mod campaigns;
mod courts;
mod endless;
mod properties;
mod recordings;
mod rules;
mod samples;
mod saves;
mod story;
mod support;
