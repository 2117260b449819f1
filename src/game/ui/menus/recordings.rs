//! The list of recordings.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use labyrinth_rules::{campaign::Campaign, recording::Player};

use super::Shelf;
use crate::{
    game::{notices::Notices, play::Files, shell::PickedRecording, ui::theme},
    store::{self, RecordingFile},
    wording::ago,
};

/// Older ones stay in the folder, for `labyrinth replay`.
const MOST_LISTED: usize = 30;

pub(super) struct Entry {
    path: PathBuf,
    words: String,
}

fn entry(file: RecordingFile) -> Entry {
    let what = store::read_header(&file.path).ok().and_then(|header| {
        let by = if header.identity.player == Player::Human {
            ""
        } else {
            ", by a bot"
        };
        Some(format!(
            "{}{by}",
            Campaign::of_stored(header.content).ok()?.title
        ))
    });
    let what = what.unwrap_or_else(|| "Unreadable".into());
    Entry {
        words: format!(
            "{what}, {}",
            ago(file.modified.elapsed().unwrap_or_default())
        ),
        path: file.path,
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let home = world.resource::<Files>();
    let entries = shelf.recordings.get_or_insert_with(|| {
        home.recordings()
            .into_iter()
            .take(MOST_LISTED)
            .map(entry)
            .collect()
    });
    theme::aside(
        ui,
        format!(
            "{} in {}",
            if entries.is_empty() {
                "None yet. They are kept"
            } else {
                "Kept"
            },
            home.recordings_folder().display()
        ),
    );
    for entry in entries {
        if theme::choice(ui, &entry.words) {
            let opened = store::read_recording(&entry.path)
                .map(|recording| world.insert_resource(PickedRecording(recording)));
            if let Err(why) = opened {
                world
                    .resource_mut::<Notices>()
                    .warn(format!("{}: {why}", entry.path.display()));
            }
        }
    }
}
