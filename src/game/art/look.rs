//! A look as it is typed in the library: the materials, light and sound of a place.

use bevy::prelude::*;
use serde::Deserialize;

use super::paint::{Hex, Paint};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub wall: Paint,
    /// Coursed stone for gates and recesses, which stays square even in a cave.
    pub dressed: Paint,
    pub floor: Paint,
    /// One of raw rock is uneven.
    pub roof: Paint,
    pub trim: Paint,
    pub accent: Paint,
    /// Whether masonry has a pillar wherever it turns.
    #[serde(default)]
    pub pillars: bool,
    /// In each list, at most one prop is picked for a wall's face. Each has its share of the faces.
    #[serde(default)]
    pub hangings: Vec<Vec<(f32, String)>>,
    /// A prop in place of the usual gate and its tower.
    #[serde(default)]
    pub gate: Option<String>,
    /// The firelight on machines, which keeps them readable in a dark place.
    #[serde(default)]
    pub lamplight: f32,
    pub echo: Echo,
    pub air: Air,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Echo {
    Open,
    Garden,
    Room,
    Hall,
    Cave,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    /// The sun's or moon's bearing, clockwise from the top of the page, and its height over the horizon.
    pub sun_deg: (f32, f32),
    pub sun: Hex,
    pub sun_strength: f32,
    pub sky_light: Hex,
    pub ground_light: Hex,
    /// The colour of all firelight.
    pub flame: Hex,
    /// The light that the player carries.
    pub lantern_strength: f32,
    pub fog: Hex,
    pub fog_per_m: f32,
    pub zenith: Hex,
    /// Between the zenith and the horizon, whose own mixture would be grey.
    pub belt: Hex,
    pub horizon: Hex,
    pub cloud: Hex,
    /// From 0 for a clear sky to 1 for an overcast one.
    pub cloud_cover: f32,
    #[serde(default)]
    pub starry: bool,
    /// The clock tower's bearing in degrees and its distance in metres, if it can be seen.
    #[serde(default)]
    pub tower: Option<(f32, f32)>,
}

/// The level direction that is this many degrees clockwise from the top of the page.
pub fn bearing(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(-degrees.to_radians()) * Vec3::NEG_Z
}

impl Air {
    pub fn to_sun(&self) -> Vec3 {
        let (rise, level) = self.sun_deg.1.to_radians().sin_cos();
        bearing(self.sun_deg.0) * level + Vec3::Y * rise
    }
}

impl Look {
    pub(super) fn props(&self) -> impl Iterator<Item = &String> {
        self.hangings
            .iter()
            .flatten()
            .map(|(_, name)| name)
            .chain(&self.gate)
    }
}
