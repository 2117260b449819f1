//! Loads the settings, and saves them when they change.

use std::path::PathBuf;

use bevy::prelude::*;
use labyrinth_terminals::{
    path,
    source::{Diagnostic, Problem, Source},
};

use super::{FORMAT_VERSION, Settings};
use crate::{content, game::ui::Notices, store};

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
        let read = if path.exists() {
            content::read_source(&path).and_then(|source| parse(&source))
        } else {
            Ok(Settings::default())
        };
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
        let text =
            ron::ser::to_string_pretty(settings, default()).map_err(|error| error.to_string())?;
        store::write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())
    }
}

fn parse(source: &Source) -> Result<Settings, Diagnostic> {
    let settings: Settings = source.parse_versioned(FORMAT_VERSION)?;
    let problems = settings.out_of_range().map(|(name, range)| {
        Problem::new(
            path![name],
            format!("`{name}` runs from {} to {}", range.start(), range.end()),
        )
    });
    source
        .locate(problems)
        .into_iter()
        .next()
        .map_or(Ok(settings), Err)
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
    fn the_version_1_sample_opens_whole() {
        let settings = parse(&Source::new(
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
