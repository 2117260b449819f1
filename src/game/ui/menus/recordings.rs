//! The list of recordings.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui, vec2};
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
    let kept = if entries.is_empty() {
        "None yet. They are kept"
    } else {
        "Kept"
    };
    let folder = match cfg!(target_family = "wasm") {
        true => "this browser".into(),
        false => home.recordings_folder().display().to_string(),
    };
    theme::aside(ui, format!("{kept} in {folder}"));
    for entry in entries {
        let row = vec2(ui.available_width(), 0.0);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Min), |ui| {
            #[cfg(target_family = "wasm")]
            if theme::small_choice(ui, "Download")
                && let Err(why) = store::download(&entry.path, &[])
            {
                world.resource_mut::<Notices>().warn(why);
            }
            if theme::choice(ui, &entry.words) {
                watch(world, &entry.path);
            }
        });
    }
}

fn watch(world: &mut World, path: &Path) {
    match store::read_recording(path) {
        Ok(recording) => world.insert_resource(PickedRecording(recording)),
        Err(why) => (world.resource_mut::<Notices>()).warn(format!("{}: {why}", path.display())),
    }
}
