//! The built-in campaign, endless play, and the player's files on disk.

mod built_in;
mod courts;
mod endless;
mod faults;
mod store;
mod study_sittings;

use std::path::Path;

const THREE_AREAS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/content/three-areas.ron");

fn three_areas() -> std::sync::Arc<labyrinth_rules::campaign::Campaign> {
    let document = labyrinth::cli::Document::open(Path::new(THREE_AREAS)).unwrap();
    labyrinth::cli::campaign_of(Some(&document)).unwrap()
}
