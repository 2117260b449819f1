//! Loads the settings, and saves them when they change.

use std::path::PathBuf;

use bevy::prelude::*;
use labyrinth_text::{Diagnostic, Problem, Source, path};
use serde_json::Value;

use super::{FORMAT_VERSION, Settings};
use crate::{
    game::notices::Notices,
    store::{Home, Kept, StoreError},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, save_changes.run_if(resource_exists::<SettingsFile>));
}

/// Takes the player's settings from `home`, and keeps their changes there.
pub fn load(world: &mut World, home: &Home) {
    let saved = home.read().unwrap_or_else(|error| {
        (world.resource_mut::<Notices>()).warn(format!("{error} The usual settings are in use."));
        Settings::default()
    });
    world.insert_resource(saved.clone());
    world.insert_resource(SettingsFile {
        home: home.clone(),
        saved,
    });
}

#[derive(Resource)]
struct SettingsFile {
    home: Home,
    saved: Settings,
}

impl SettingsFile {
    /// Writes only what has changed here, since another window or a text editor may have changed the rest.
    fn save(&mut self, settings: &Settings, warn: impl FnMut(StoreError)) {
        let before = std::mem::replace(&mut self.saved, settings.clone());
        let change = |kept: &mut Settings| {
            // The defaults stand for a file that is missing or was damaged, which gets everything.
            let merged = (*kept != default()).then(|| with_changes(kept, &before, settings));
            *kept = merged.flatten().unwrap_or_else(|| settings.clone());
        };
        self.home.amend(change, warn);
    }
}

fn with_changes(kept: &Settings, before: &Settings, after: &Settings) -> Option<Settings> {
    let fields = |settings| serde_json::to_value(settings).ok();
    let (mut kept, before, after): (Value, _, _) = (fields(kept)?, fields(before)?, fields(after)?);
    for (name, value) in after
        .as_object()?
        .iter()
        .filter(|(name, value)| before[*name] != **value)
    {
        kept[name] = value.clone();
    }
    serde_json::from_value(kept).ok()
}

impl Kept for Settings {
    const WHAT: &str = "settings";
    const FORMAT_VERSION: u32 = FORMAT_VERSION;

    fn path(home: &Home) -> PathBuf {
        home.settings_file()
    }

    fn decode(source: &Source) -> Result<Self, Diagnostic> {
        Self::read(source)
    }

    fn encode(&self) -> String {
        self.to_ron()
    }
}

impl Settings {
    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let settings: Self = source.parse_versioned(FORMAT_VERSION)?;
        let problems = settings.out_of_range().map(|(name, range)| {
            Problem::new(
                path![name],
                format!("`{name}` runs from {} to {}", range.start(), range.end()),
            )
        });
        let first = source.locate(problems).into_iter().next();
        first.map_or(Ok(settings), Err)
    }

    pub fn to_ron(&self) -> String {
        ron::ser::to_string_pretty(self, default()).expect("plain data always encodes")
    }
}

/// Waits for a slider to be let go, so that dragging it does not write the file every frame.
fn save_changes(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut file: ResMut<SettingsFile>,
    mut notices: ResMut<Notices>,
) {
    if *settings != file.saved && !mouse.pressed(MouseButton::Left) {
        file.save(&settings, |error| notices.warn(error));
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;
    use crate::game::{
        graphics::Quality,
        settings::{Action, Binding},
    };

    /// A window that has started on the folder.
    fn open(folder: &Path) -> (SettingsFile, Settings, Vec<String>) {
        let mut world = World::new();
        world.init_resource::<Notices>();
        load(&mut world, &Home::at(folder));
        let warnings = &world.resource::<Notices>().warnings;
        let warnings = warnings.iter().map(|notice| notice.words.clone()).collect();
        (
            world.remove_resource().unwrap(),
            world.remove_resource().unwrap(),
            warnings,
        )
    }

    fn turn_captions_on(file: &mut SettingsFile) -> String {
        let (mut said, settings) = (
            String::new(),
            Settings {
                captions: true,
                ..file.saved.clone()
            },
        );
        file.save(&settings, |error| said += &error.to_string());
        said
    }

    #[test]
    fn a_rebound_key_outlasts_a_restart_and_a_change_in_another_window() {
        let folder = tempfile::tempdir().unwrap();
        let ((mut file, mut settings, _), (mut other, ..)) =
            (open(folder.path()), open(folder.path()));
        let key = Some(KeyCode::KeyQ);
        settings
            .bindings
            .set(Action::Use, Binding { key, ..default() });
        settings.keycaps.insert(KeyCode::KeyQ, "A".into());
        file.save(&settings, |error| panic!("{error}"));
        assert_eq!(turn_captions_on(&mut other), "");

        settings.captions = true;
        let (_, reopened, warnings) = open(folder.path());
        assert_eq!((reopened, warnings), (settings, vec![]));
    }

    #[test]
    fn a_damaged_file_is_moved_aside_and_the_next_change_is_kept() {
        for (text, cause) in [
            ("(version: 1, vsync: tru", "settings.ron:1:"),
            ("(version: 1, text_scale: NaN)", "0.8 to 1.5"),
            ("(version: 1, text_scale: 9)", "0.8 to 1.5"),
            ("(version: 1, music_volume: 70)", "0 to 1"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("settings.ron"), text).unwrap();
            let (mut file, settings, warnings) = open(folder.path());
            assert_eq!(settings, Settings::default());
            assert!(warnings[0].contains(cause), "{warnings:?}");
            assert!(turn_captions_on(&mut file).contains("settings.damaged-1.ron"));
            assert_eq!(
                fs::read_to_string(folder.path().join("settings.damaged-1.ron")).unwrap(),
                text
            );
            assert!(open(folder.path()).1.captions);
        }
    }

    #[test]
    fn a_file_that_turns_newer_during_play_or_cannot_be_written_gets_a_notice() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let (mut file, ..) = open(folder.path());
        fs::write(&path, "(version: 2)").unwrap();
        assert!(turn_captions_on(&mut file).contains("version 2"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "(version: 2)");

        let (mut blocked, _, warnings) = open(&path);
        assert!(
            warnings.is_empty() && turn_captions_on(&mut blocked).contains("cannot be written")
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_stays_a_link_even_when_it_is_damaged() {
        for text in ["(version: 1)", "(vers"] {
            let folder = tempfile::tempdir().unwrap();
            let link = folder.path().join("settings.ron");
            let real = folder.path().join("dotfile.ron");
            fs::write(&real, text).unwrap();
            std::os::unix::fs::symlink("dotfile.ron", &link).unwrap();
            turn_captions_on(&mut open(folder.path()).0);
            assert!(link.is_symlink());
            assert!(fs::read_to_string(real).unwrap().contains("captions: true"));
        }
    }

    #[test]
    fn the_version_1_sample_opens_whole() {
        let settings = Settings::read(&Source::new(
            "sample",
            include_str!("../../../tests/samples/settings-v1.ron"),
        ))
        .unwrap();
        assert_eq!(
            (
                settings.quality,
                settings.field_of_view_deg,
                settings.record
            ),
            (Some(Quality::Medium), 100.0, false)
        );
        assert_eq!(settings.bindings.of(Action::Hold).key, Some(KeyCode::KeyF));
        assert!(settings.assists.hint);
        assert_eq!(settings.music_volume, Settings::default().music_volume);
    }
}
