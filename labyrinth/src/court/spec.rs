//! A court as its author typed it: the stored format.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::Heading;

/// The newest version of the court format.
pub const FORMAT_VERSION: u32 = 1;

/// The name of a look, a paint or a prop in the game's library. The rules never look one up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LibraryName(pub String);

impl fmt::Display for LibraryName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Court", deny_unknown_fields)]
pub struct CourtSpec {
    #[serde(default = "first_version")]
    pub version: u32,
    #[serde(default = "up")]
    pub terminal_faces: Heading,
    /// Where the camera looks while the gate opens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reveal: Option<Vista>,
    /// The court itself.
    pub before: ScenerySpec,
    /// Dresses the area's section, whose own grid still says what can be walked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beyond: Option<ScenerySpec>,
}

/// What a place is made of, and what stands in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scenery", default, deny_unknown_fields)]
pub struct ScenerySpec {
    /// Left out, the area's theme decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<LibraryName>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<String>,
    /// A level from `0` to `z` for each square, or `/` for a stair.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub legend: Vec<(char, Tile)>,
    /// One roof over the whole place, this far above level 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ceiling_m: Option<f32>,
    /// The wall round a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surround: Option<Tile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<Thing>,
    /// The views that `screenshots` takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vistas: Vec<Vista>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TileKind {
    /// The only kind that can be walked on.
    #[default]
    Floor,
    /// Masonry with a plinth, a cornice and pillars.
    Wall,
    /// A wall with no trim.
    Block,
    Hedge,
    Rock,
    /// Ground that can be seen over and not walked on.
    Bed,
    Water,
    /// No ground at all.
    Drop,
}

impl TileKind {
    pub const ALL: [Self; 8] = [
        Self::Floor,
        Self::Wall,
        Self::Block,
        Self::Hedge,
        Self::Rock,
        Self::Bed,
        Self::Water,
        Self::Drop,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Block => "block",
            Self::Hedge => "hedge",
            Self::Rock => "rock",
            Self::Bed => "bed",
            Self::Water => "water",
            Self::Drop => "drop",
        }
    }

    /// Red, green and blue, on a plan that `draw` or the editor makes.
    pub const fn plan_colour(self) -> [u8; 3] {
        match self {
            Self::Floor => [0xe4, 0xd5, 0xb0],
            Self::Wall => [0x52, 0x40, 0x30],
            Self::Block => [0x80, 0x6c, 0x56],
            Self::Hedge => [0x2c, 0x5e, 0x35],
            Self::Rock => [0x5c, 0x5c, 0x64],
            Self::Bed => [0x9c, 0xb8, 0x6c],
            Self::Water => [0x6c, 0xa8, 0xcc],
            Self::Drop => [0x10, 0x14, 0x24],
        }
    }

    /// Whether it rises from the ground.
    pub const fn is_upright(self) -> bool {
        matches!(self, Self::Wall | Self::Block | Self::Hedge | Self::Rock)
    }
}

/// What one character of a drawing stands for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tile {
    pub is: TileKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paint: Option<LibraryName>,
    /// Of a wall, over the ground beside it. Left out, the wall reaches any roof that it meets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_m: Option<f32>,
    /// How far the ground is drawn below its level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sink_m: Option<f32>,
    /// A roof of its own, this far over its ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roof_m: Option<f32>,
    /// A hole in the place's ceiling.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skylight: bool,
    /// Stands on top of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prop: Option<LibraryName>,
    /// The way that the prop faces, clockwise from the top of the page. Left out, it is by chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_deg: Option<f32>,
    /// Stands on each side that meets floor, and faces that floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<LibraryName>,
}

impl Tile {
    pub const fn of(is: TileKind) -> Self {
        Self {
            is,
            paint: None,
            height_m: None,
            sink_m: None,
            roof_m: None,
            skylight: false,
            prop: None,
            turn_deg: None,
            edge: None,
        }
    }
}

/// A prop from the library. It stops nobody, so a large one belongs on a square that is not floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub prop: LibraryName,
    /// Column and row. Whole numbers are the middles of squares, and it may lie outside the grid.
    pub at: (f32, f32),
    /// Over the ground of its square, or over level 0 outside the grid.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub up_m: f32,
    /// The way that it faces, clockwise from the top of the page.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub turn_deg: f32,
    #[serde(default = "life_size", skip_serializing_if = "is_life_size")]
    pub scale: f32,
}

/// A view from where a player could stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vista {
    /// Column and row.
    pub from: (f32, f32),
    pub towards: (f32, f32),
    /// Upwards from level.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pitch_deg: f32,
}

fn first_version() -> u32 {
    1
}

fn up() -> Heading {
    Heading::Up
}

fn life_size() -> f32 {
    1.0
}

fn is_life_size(scale: &f32) -> bool {
    *scale == life_size()
}

fn is_zero(number: &f32) -> bool {
    *number == 0.0
}

impl From<&str> for LibraryName {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl Thing {
    /// On the ground, at life size and facing the top of the page.
    pub fn new(prop: LibraryName, at: (f32, f32)) -> Self {
        Self {
            prop,
            at,
            up_m: 0.0,
            turn_deg: 0.0,
            scale: life_size(),
        }
    }
}

impl CourtSpec {
    /// A court that leaves its section as it is.
    pub fn new(before: ScenerySpec) -> Self {
        Self {
            version: FORMAT_VERSION,
            terminal_faces: up(),
            reveal: None,
            before,
            beyond: None,
        }
    }

    /// The text of a file.
    pub fn to_ron(&self) -> String {
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let layout = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
        let fields = options.to_string_pretty(self, layout);
        format!("Court{}\n", fields.expect("plain data always encodes"))
    }
}
