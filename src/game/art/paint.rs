//! The surfaces that a part can have, and the palette that the machines share.

use bevy::prelude::*;
use serde::Deserialize;

/// How a part takes the light. Each surface has one material; colour comes from the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Surface {
    Ashlar,
    Rubble,
    Rock,
    Brick,
    Flagstones,
    Cobbles,
    Tiles,
    /// Riveted sheet metal, a plate to each square.
    Plates,
    /// Dressed stone with no joints.
    Stone,
    Plaster,
    Wood,
    Planks,
    Grass,
    Leaves,
    Gravel,
    Snow,
    Water,
    Matte,
    Metal,
    /// Glossy colour, fired on metal.
    Enamel,
    /// Gives its own light.
    Luminous,
    /// A soft round light, added to what is behind it.
    Halo,
    /// An even light, added to what is behind it: a pane, rain or a sunbeam.
    Glass,
}

impl Surface {
    pub const TEXTURED: [Self; 19] = [
        Self::Halo,
        Self::Glass,
        Self::Stone,
        Self::Wood,
        Self::Plates,
        Self::Leaves,
        Self::Grass,
        Self::Gravel,
        Self::Water,
        Self::Plaster,
        Self::Planks,
        Self::Ashlar,
        Self::Flagstones,
        Self::Cobbles,
        Self::Rubble,
        Self::Snow,
        Self::Rock,
        Self::Tiles,
        Self::Brick,
    ];

    /// Whether it has no grain that a thin line would lose.
    pub fn is_smooth(self) -> bool {
        matches!(
            self,
            Self::Matte | Self::Metal | Self::Enamel | Self::Luminous
        )
    }

    /// Metres covered by one repeat of the texture.
    pub fn repeat_m(self) -> Vec2 {
        match self {
            Self::Ashlar | Self::Rubble | Self::Brick => Vec2::splat(3.2),
            Self::Flagstones | Self::Cobbles | Self::Rock | Self::Water => Vec2::splat(4.8),
            Self::Tiles | Self::Plaster | Self::Planks | Self::Grass | Self::Snow => {
                Vec2::splat(3.2)
            }
            Self::Plates | Self::Leaves | Self::Gravel => Vec2::splat(1.6),
            Self::Stone => Vec2::splat(1.7),
            Self::Wood
            | Self::Matte
            | Self::Metal
            | Self::Enamel
            | Self::Luminous
            | Self::Halo
            | Self::Glass => Vec2::ONE,
        }
    }
}

/// A colour written as sRGB hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Hex(pub u32);

impl Hex {
    pub fn linear(self) -> Vec3 {
        let [_, red, green, blue] = self.0.to_be_bytes();
        Color::srgb_u8(red, green, blue).to_linear().to_vec3()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "(Surface, u32)")]
pub struct Paint {
    pub surface: Surface,
    pub colour: Hex,
}

impl From<(Surface, u32)> for Paint {
    fn from((surface, colour): (Surface, u32)) -> Self {
        surface.of(colour)
    }
}

impl Surface {
    pub const fn of(self, colour: u32) -> Paint {
        Paint {
            surface: self,
            colour: Hex(colour),
        }
    }
}

pub const BRASS: Paint = Surface::Metal.of(0xf2c46a);
pub const OLD_BRASS: Paint = Surface::Metal.of(0xb08544);
pub const COPPER: Paint = Surface::Metal.of(0xe08a58);
pub const SILVER: Paint = Surface::Metal.of(0xf4f6fa);
pub const IRON: Paint = Surface::Metal.of(0x5d6068);
pub const WALNUT: Paint = Surface::Wood.of(0x7a4a2c);
pub const OAK: Paint = Surface::Wood.of(0xa87848);
pub const IVORY: Paint = Surface::Matte.of(0xeee2c2);
pub const INK: Paint = Surface::Matte.of(0x241c18);
pub const VOID: Paint = Surface::Luminous.of(0x050404);
pub const TEAL: Paint = Surface::Matte.of(0x1f6f74);
pub const DEEP_TEAL: Paint = Surface::Matte.of(0x123a44);
pub const VERMILION: Paint = Surface::Matte.of(0xc4351f);
pub const FLAME_HEART: Paint = Surface::Luminous.of(0xfff2c0);
pub const FLAME_HALO: Paint = Surface::Halo.of(0xb8641c);
pub const KEY_LIGHT: Paint = Surface::Luminous.of(0x7ff0e4);
