//! The materials and light of each act.

use bevy::prelude::*;
use labyrinth_rules::layout::Theme;

use super::paint::{Hex, Paint, Surface};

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
    /// Between the zenith and the horizon, whose own mixture would be grey.
    pub belt: Hex,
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
        belt: Hex(0x74b0e8),
        horizon: Hex(0xd4e8f0),
        cloud: Hex(0xfffaf0),
        starry: false,
    },
};

const CLOISTERS: Style = Style {
    wall: Surface::Rubble.of(0xc4c8bc),
    dressed: Surface::Rubble.of(0xc4c8bc),
    floor: Surface::Cobbles.of(0xa4aca4),
    trim: Surface::Stone.of(0xbcc0b4),
    accent: Surface::Stone.of(0x9c4a3c),
    ornament: Ornament::Ivy,
    cavern: false,
    flames: 0.07,
    air: Air {
        sun: Hex(0xffbc58),
        sun_strength: 1.25,
        sky_light: Hex(0x7ca8bc),
        ground_light: Hex(0x688474),
        lantern_strength: 0.08,
        fog: Hex(0x8c9488),
        fog_per_m: 0.011,
        zenith: Hex(0x1c3868),
        belt: Hex(0x6c9c98),
        horizon: Hex(0xffa440),
        cloud: Hex(0xffb468),
        starry: false,
    },
};

const CAVES: Style = Style {
    wall: Surface::Rock.of(0xb0a69c),
    dressed: Surface::Rubble.of(0xa89c94),
    floor: Surface::Rock.of(0xc8b498),
    trim: Surface::Stone.of(0xb8b0a4),
    accent: Surface::Stone.of(0x7c68c0),
    ornament: Ornament::Crystals,
    cavern: true,
    flames: 0.12,
    air: Air {
        sun: Hex(0),
        sun_strength: 0.0,
        sky_light: Hex(0x6c98b8),
        ground_light: Hex(0x486480),
        lantern_strength: 0.55,
        fog: Hex(0x0c1c2c),
        fog_per_m: 0.065,
        zenith: Hex(0x0c1c2c),
        belt: Hex(0x0c1c2c),
        horizon: Hex(0x0c1c2c),
        cloud: Hex(0x0c1c2c),
        starry: false,
    },
};

const CLOCKWORK: Style = Style {
    wall: Surface::Brick.of(0x8890ac),
    dressed: Surface::Brick.of(0x8890ac),
    floor: Surface::Tiles.of(0x848ca4),
    trim: Surface::Stone.of(0x848ca0),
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
        belt: Hex(0x182c64),
        horizon: Hex(0x3c5c94),
        cloud: Hex(0x34406c),
        starry: true,
    },
};
