//! The player's settings, and the file that keeps them.

mod bindings;
mod file;

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use labyrinth_rules::{floor::Pace, run::Assists};
use serde::{Deserialize, Serialize};

use super::graphics::Quality;
pub use bindings::{Action, Binding, Bindings};
pub(super) use file::{load, plugin};

const FORMAT_VERSION: u32 = 1;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// With none chosen, the graphics adapter decides.
    pub(crate) quality: Option<Quality>,
    pub(crate) full_screen: bool,
    pub(crate) vsync: bool,
    /// The scene's width and height in pixels, as a share of the window's. Text stays sharp.
    pub render_scale: f32,
    /// Across a 16:9 window.
    pub(crate) field_of_view_deg: f32,
    pub(crate) centre_dot: bool,
    pub(crate) reduced_motion: bool,
    pub text_scale: f32,
    pub(crate) captions: bool,
    pub(crate) music_volume: f32,
    pub(crate) effects_volume: f32,
    pub(crate) ambience_volume: f32,
    pub look_sensitivity: f32,
    pub invert_look: bool,
    pub lever_sensitivity: f32,
    /// The speed of a board's game in first person, in percent of its full speed.
    pub(crate) pace_percent: u8,
    pub(crate) record: bool,
    pub assists: Assists,
    pub bindings: Bindings,
    /// The keys whose caps differ from a US keyboard's, as seen so far.
    pub(crate) keycaps: BTreeMap<KeyCode, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            quality: None,
            full_screen: false,
            vsync: true,
            render_scale: 1.0,
            field_of_view_deg: 90.0,
            centre_dot: true,
            reduced_motion: false,
            text_scale: 1.0,
            captions: false,
            music_volume: 0.7,
            effects_volume: 0.8,
            ambience_volume: 0.8,
            look_sensitivity: 1.0,
            invert_look: false,
            lever_sensitivity: 1.0,
            pace_percent: Pace::WALK.percent(),
            record: true,
            assists: Assists::default(),
            bindings: Bindings::default(),
            keycaps: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(crate) const FIELD_OF_VIEW_DEG: RangeInclusive<f32> = 60.0..=120.0;
    pub(crate) const RENDER_SCALE: RangeInclusive<f32> = 0.5..=1.0;
    pub(crate) const TEXT_SCALE: RangeInclusive<f32> = 0.8..=1.5;
    pub(crate) const SENSITIVITY: RangeInclusive<f32> = 0.02..=20.0;
    pub(crate) const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

    /// Each number that is outside its range, with that range.
    fn out_of_range(&self) -> impl Iterator<Item = (&'static str, RangeInclusive<f32>)> {
        let percent = |least: u8| f32::from(least)..=100.0;
        [
            (
                "field_of_view_deg",
                self.field_of_view_deg,
                Self::FIELD_OF_VIEW_DEG,
            ),
            ("render_scale", self.render_scale, Self::RENDER_SCALE),
            ("text_scale", self.text_scale, Self::TEXT_SCALE),
            ("music_volume", self.music_volume, Self::VOLUME),
            ("effects_volume", self.effects_volume, Self::VOLUME),
            ("ambience_volume", self.ambience_volume, Self::VOLUME),
            ("look_sensitivity", self.look_sensitivity, Self::SENSITIVITY),
            (
                "lever_sensitivity",
                self.lever_sensitivity,
                Self::SENSITIVITY,
            ),
            (
                "pace_percent",
                self.pace_percent.into(),
                percent(Pace::SLOWEST.percent()),
            ),
        ]
        .into_iter()
        .filter(|(_, value, range)| !range.contains(value))
        .map(|(name, _, range)| (name, range))
    }

    /// What is printed on a key.
    pub fn keycap(&self, key: KeyCode) -> String {
        if let Some(cap) = self.keycaps.get(&key) {
            return cap.clone();
        }
        match key {
            KeyCode::ArrowUp => "↑".into(),
            KeyCode::ArrowDown => "↓".into(),
            KeyCode::ArrowLeft => "←".into(),
            KeyCode::ArrowRight => "→".into(),
            KeyCode::Escape => "Esc".into(),
            KeyCode::ShiftLeft => "Shift".into(),
            KeyCode::ShiftRight => "Right Shift".into(),
            KeyCode::ControlLeft => "Ctrl".into(),
            other => format!("{other:?}")
                .trim_start_matches("Key")
                .trim_start_matches("Digit")
                .into(),
        }
    }
}
