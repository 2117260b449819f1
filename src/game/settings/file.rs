//! Loads the settings, and saves them when they change.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use labyrinth_text::{Diagnostic, Problem, Source, path};

use super::{FORMAT_VERSION, Settings};
use crate::{game::notices::Notices, store};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, save_changes.run_if(resource_exists::<SettingsFile>));
}

#[derive(Resource)]
pub struct SettingsFile {
    /// Absent if the file could not be read, which leaves it as it is for its owner to mend.
    path: Option<PathBuf>,
    saved: Settings,
}

impl SettingsFile {
    /// A damaged file gives the defaults and a notice.
    pub fn open(path: PathBuf) -> (Self, Settings, Option<String>) {
        let read = read_file(&path);
        let notice = read.as_ref().err().map(|fault| {
            format!("Your settings could not be read. The defaults are in use, and changes will not be saved until the file is mended or removed. {fault}")
        });
        let settings = read.unwrap_or_default();
        (
            Self {
                path: notice.is_none().then_some(path),
                saved: settings.clone(),
            },
            settings,
            notice,
        )
    }

    fn save(&mut self, settings: &Settings) -> Result<(), String> {
        self.saved = settings.clone();
        let Some(path) = &self.path else {
            return Ok(());
        };
        // Its owner or a newer release may have written it since this game started.
        read_file(path).map_err(|fault| fault.to_string())?;
        store::write_atomically(path, settings.to_ron().as_bytes())
            .map_err(|error| error.to_string())
    }
}

fn read_file(path: &Path) -> Result<Settings, Diagnostic> {
    match path.exists() {
        true => Settings::read(&store::read_source(path)?),
        false => Ok(Settings::default()),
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
    if *settings != file.saved
        && !mouse.pressed(MouseButton::Left)
        && let Err(cause) = file.save(&settings)
    {
        notices.warn(format!("Your settings could not be saved: {cause}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{
        graphics::Quality,
        settings::{Action, Binding},
    };

    #[test]
    fn a_rebound_key_and_its_cap_outlast_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let (mut file, mut settings, _) = SettingsFile::open(path.clone());
        settings.bindings.set(
            Action::Use,
            Binding {
                key: Some(KeyCode::KeyQ),
                ..default()
            },
        );
        settings.keycaps.insert(KeyCode::KeyQ, "A".into());
        file.save(&settings).unwrap();

        let (_, reopened, notice) = SettingsFile::open(path);
        assert_eq!(notice, None);
        assert_eq!(
            reopened
                .bindings
                .of(Action::Use)
                .key
                .map(|key| reopened.keycap(key))
                .as_deref(),
            Some("A")
        );
    }

    #[test]
    fn a_damaged_or_newer_file_gives_the_defaults_and_a_notice_and_is_kept() {
        for (text, cause) in [
            ("(version: 1, vsync: tru", "settings.ron:1:"),
            ("(version: 1, text_scale: NaN)", "0.8 to 1.5"),
            ("(version: 1, text_scale: 9)", "0.8 to 1.5"),
            ("(version: 2)", "version"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.ron");
            std::fs::write(&path, text).unwrap();
            let (mut file, settings, notice) = SettingsFile::open(path.clone());
            assert_eq!(settings, Settings::default());
            assert!(notice.as_ref().unwrap().contains(cause), "{notice:?}");
            file.save(&Settings {
                captions: true,
                ..settings
            })
            .unwrap();
            assert_eq!(std::fs::read_to_string(path).unwrap(), text);
        }
    }

    #[test]
    fn a_file_that_turns_newer_during_play_or_cannot_be_written_gets_a_notice() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let (mut file, settings, _) = SettingsFile::open(path.clone());
        std::fs::write(&path, "(version: 2)").unwrap();
        assert!(file.save(&settings).unwrap_err().contains("version 2"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "(version: 2)");

        let (mut blocked, _, notice) = SettingsFile::open(path.join("settings.ron"));
        assert!(notice.is_none() && blocked.save(&settings).is_err());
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
    }
}
