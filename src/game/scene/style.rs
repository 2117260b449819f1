//! The materials and light of each act.

use bevy::prelude::*;
use labyrinth_rules::layout::Theme;

use crate::game::art::paint::{Hex, Paint, Surface};

/// The sun or moon stands here in every act, behind the right shoulder of a player at a terminal,
/// so that shadows can be baked once while the hour changes.
pub const TO_SUN: Vec3 = Vec3::new(0.3, 0.816, -0.494);

/// What hangs on an act's walls.
#[derive(Clone, Copy, PartialEq)]
pub enum Ornament {
    Medallions,
    Ivy,
    Crystals,
    Gears,
}

pub struct Style {
    pub wall: Paint,
    /// Coursed stone for towers, which stays square even in a cave.
    pub dressed: Paint,
    pub floor: Paint,
    pub trim: Paint,
    pub accent: Paint,
    pub ornament: Ornament,
    /// Walls are raw rock under a roof.
    pub cavern: bool,
    /// The share of wall faces that carry a flame.
    pub flames: f32,
    pub air: Air,
}

pub struct Air {
    pub sun: Hex,
    pub sun_strength: f32,
    pub sky_light: Hex,
    pub ground_light: Hex,
    pub lantern_strength: f32,
    pub fog: Hex,
    pub fog_per_m: f32,
    pub zenith: Hex,
    pub horizon: Hex,
    pub cloud: Hex,
    pub starry: bool,
}

pub fn of(theme: Theme) -> &'static Style {
    match theme {
        Theme::Courts => &COURTS,
        Theme::Cloisters => &CLOISTERS,
        Theme::Caves => &CAVES,
        Theme::Clockwork => &CLOCKWORK,
    }
}

const COURTS: Style = Style {
    wall: Surface::Ashlar.of(0xf0c88e),
    dressed: Surface::Ashlar.of(0xf0c88e),
    floor: Surface::Flagstones.of(0xdcc09a),
    trim: Surface::Stone.of(0xf2dfba),
    accent: Surface::Stone.of(0x2f9a9c),
    ornament: Ornament::Medallions,
    cavern: false,
    flames: 0.0,
    air: Air {
        sun: Hex(0xffecc8),
        sun_strength: 1.2,
        sky_light: Hex(0xa4b8e8),
        ground_light: Hex(0xc4a080),
        lantern_strength: 0.0,
        fog: Hex(0xdcdcd8),
        fog_per_m: 0.005,
        zenith: Hex(0x3478cc),
        horizon: Hex(0xc8e2f0),
        cloud: Hex(0xfffaf0),
        starry: false,
    },
};

const CLOISTERS: Style = Style {
    wall: Surface::Rubble.of(0xcfc8bc),
    dressed: Surface::Rubble.of(0xcfc8bc),
    floor: Surface::Cobbles.of(0xbab4a8),
    trim: Surface::Stone.of(0xc8c4b4),
    accent: Surface::Stone.of(0x9c4a3c),
    ornament: Ornament::Ivy,
    cavern: false,
    flames: 0.07,
    air: Air {
        sun: Hex(0xffa058),
        sun_strength: 1.3,
        sky_light: Hex(0x90a0c8),
        ground_light: Hex(0x7c8068),
        lantern_strength: 0.08,
        fog: Hex(0xa88490),
        fog_per_m: 0.011,
        zenith: Hex(0x38387c),
        horizon: Hex(0xf8a060),
        cloud: Hex(0xf09888),
        starry: false,
    },
};

const CAVES: Style = Style {
    wall: Surface::Rock.of(0xb0a69c),
    dressed: Surface::Rubble.of(0xa89c94),
    floor: Surface::Rock.of(0x948878),
    trim: Surface::Stone.of(0xa09890),
    accent: Surface::Stone.of(0x58488c),
    ornament: Ornament::Crystals,
    cavern: true,
    flames: 0.1,
    air: Air {
        sun: Hex(0),
        sun_strength: 0.0,
        sky_light: Hex(0x6484a8),
        ground_light: Hex(0x485064),
        lantern_strength: 0.42,
        fog: Hex(0x0c1420),
        fog_per_m: 0.075,
        zenith: Hex(0x0c1420),
        horizon: Hex(0x0c1420),
        cloud: Hex(0x0c1420),
        starry: false,
    },
};

const CLOCKWORK: Style = Style {
    wall: Surface::Brick.of(0x8890ac),
    dressed: Surface::Brick.of(0x8890ac),
    floor: Surface::Tiles.of(0x848ca4),
    trim: Surface::Stone.of(0x687088),
    accent: Surface::Metal.of(0xe0b060),
    ornament: Ornament::Gears,
    cavern: false,
    flames: 0.11,
    air: Air {
        sun: Hex(0xa8c4ff),
        sun_strength: 0.55,
        sky_light: Hex(0x8490b4),
        ground_light: Hex(0x585870),
        lantern_strength: 0.3,
        fog: Hex(0x182448),
        fog_per_m: 0.012,
        zenith: Hex(0x060a24),
        horizon: Hex(0x28407c),
        cloud: Hex(0x34406c),
        starry: true,
    },
};
