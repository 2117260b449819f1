//! A maze chase as a designer types it. Places are in tiles, speeds in tiles a second and times
//! in seconds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::generator::Generator;
use super::tuning::{Levels, Tuning};
use crate::grid::{Heading, Square};

/// A whole game, not yet checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// `#` wall, `.` dot, `o` energizer, space floor, `H` house, `=` house door.
    pub map: Vec<String>,
    /// Needed with a `map`; a generator chooses its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Spot>,
    pub direction: Heading,
    pub ghosts: Vec<GhostConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<House>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub portals: Vec<Portal>,
    /// Where a hunting ghost may not choose up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub no_up: Vec<Square>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tunnel_cells: Vec<Square>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fruit: Option<Fruit>,
    /// Makes the board of every level but the starting one, and that one too if there is no `map`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Generator>,

    /// How far before a tile's centre the player may turn.
    pub turn_before: f64,
    /// How far past it.
    pub turn_after: f64,
    /// Swaps the two windows while the player moves left or up.
    pub arcade_cornering: bool,
    /// Shifts targets that lie ahead of a player facing up as far to the left.
    pub up_target_bug: bool,
    pub collision: Collision,
    pub collision_radius: f64,
    /// Including the one in play.
    pub lives: u32,
    /// For wandering ghosts and the fruit's stay. It starts again with every life and level.
    pub seed: u64,
    /// The starting level.
    pub level: u32,
    pub goal: Goal,
    pub target_score: u32,
    pub auto_advance: bool,

    pub pellet_score: u32,
    pub power_score: u32,
    /// For the first, second... ghost eaten on one energizer. The last repeats.
    pub ghost_scores: Vec<u32>,
    /// 0 gives no extra lives.
    pub extra_life_score: u32,
    /// 0 gives only the first.
    pub extra_life_every: u32,

    pub pellet_pause: f64,
    pub power_pause: f64,
    pub capture_pause: f64,
    pub revive_seconds: f64,
    pub start_seconds: f64,
    pub ready_seconds: f64,
    pub death_seconds: f64,
    /// The part of `death_seconds` for which the scene holds still.
    pub death_freeze_seconds: f64,
    pub level_complete_seconds: f64,
    pub fruit_score_seconds: f64,

    /// What holds wherever the level's own entry is silent.
    pub tuning: Tuning,
    pub levels: Levels,
    /// The game that takes over after this one's first level, with score and lives kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Box<Config>>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            map: Vec::new(),
            player: None,
            direction: Heading::Left,
            ghosts: Vec::new(),
            house: None,
            portals: Vec::new(),
            no_up: Vec::new(),
            tunnel_cells: Vec::new(),
            gates: Vec::new(),
            keys: Vec::new(),
            fruit: None,
            generator: None,
            turn_before: 0.375,
            turn_after: 0.49,
            arcade_cornering: false,
            up_target_bug: false,
            collision: Collision::Distance,
            collision_radius: 0.5,
            lives: 3,
            seed: 1,
            level: 1,
            goal: Goal::Clear,
            target_score: 1000,
            auto_advance: true,
            pellet_score: 10,
            power_score: 50,
            ghost_scores: vec![200, 400, 800, 1600],
            extra_life_score: 10_000,
            extra_life_every: 0,
            pellet_pause: ARCADE_FRAME,
            power_pause: 0.05,
            capture_pause: 1.0,
            revive_seconds: 0.25,
            start_seconds: 3.0,
            ready_seconds: 2.0,
            death_seconds: 2.5,
            death_freeze_seconds: 1.0,
            level_complete_seconds: 3.0,
            fruit_score_seconds: 2.0,
            tuning: Tuning::default(),
            levels: Levels::default(),
            then: None,
        }
    }
}

/// A sixtieth of a second, rounded so that it reads well in a file.
pub(super) const ARCADE_FRAME: f64 = 0.016667;

/// A column and a row that may lie halfway between two tiles. Whole numbers are tile centres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot(pub f64, pub f64);

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self(square.column.into(), square.row.into())
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GhostConfig {
    pub id: String,
    /// In the house it waits to be released; elsewhere it roams from the start.
    pub at: Spot,
    /// Where it revives: by default `at`, or the house's centre if it starts outside.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) home: Option<Spot>,
    #[serde(default = "left")]
    pub(crate) direction: Heading,
    pub personality: Personality,
    /// May lie off the board.
    pub(crate) scatter: Square,
    /// How many dots it must count before it leaves the house.
    #[serde(default)]
    pub release_dots: u32,
    /// The same, on the shared counter that runs after a lost life. By default `release_dots`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub release_after_death: Option<u32>,
    /// By default 4 for `Ambush` and 2 for `Vector`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ahead: Option<u16>,
    /// For `Shy`; by default 8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) near_distance: Option<f64>,
    /// For `Vector`; by default the first ghost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<String>,
    /// Replaces the level's `ghost_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// The last stage that has been reached holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub elroy: Vec<Elroy>,
}

impl GhostConfig {
    /// A ghost with every optional field at its default.
    pub fn new(id: &str, personality: Personality, at: Spot, scatter: Square) -> Self {
        Self {
            id: id.to_owned(),
            at,
            home: None,
            direction: Heading::Left,
            personality,
            scatter,
            release_dots: 0,
            release_after_death: None,
            ahead: None,
            near_distance: None,
            anchor: None,
            speed: None,
            elroy: Vec::new(),
        }
    }
}

fn left() -> Heading {
    Heading::Left
}

/// How a ghost picks its target while chasing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Personality {
    /// The player's tile.
    Chase,
    /// A tile ahead of the player.
    Ambush,
    /// As far beyond a tile ahead of the player as its anchor is short of it.
    Vector,
    /// The player's tile from afar, and its own corner when near.
    Shy,
    /// None: it wanders.
    Random,
}

/// A stage of Cruise Elroy: with so few dots left, the ghost takes this speed and never scatters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elroy {
    pub remaining: u32,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    /// Just outside the door, in line with `home`.
    pub(crate) exit: Spot,
    /// The centre, through which every ghost passes on its way in and out.
    pub(crate) home: Spot,
    /// Only a note: the map's `=` tiles are the door.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) door: Option<Spot>,
    /// Reversed for a ghost that was inside when scatter and chase swapped.
    #[serde(default = "left")]
    pub(crate) exit_direction: Heading,
}

/// Leaving `from` in `direction` arrives at `to`. The way back needs a portal of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Portal {
    pub from: Square,
    pub direction: Heading,
    pub to: Square,
}

impl Portal {
    /// The two portals that join the ends of a row.
    pub fn wrapping(row: i32, columns: i32) -> [Self; 2] {
        let (left, right) = (Square::new(0, row), Square::new(columns - 1, row));
        [
            Self {
                from: left,
                direction: Heading::Left,
                to: right,
            },
            Self {
                from: right,
                direction: Heading::Right,
                to: left,
            },
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub id: String,
    pub at: Square,
    #[serde(default)]
    pub open: bool,
    /// Lets ghosts through while it is shut. Eyes always pass.
    #[serde(default)]
    pub ghosts_pass: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub at: Square,
    /// The ids of the gates that it opens.
    pub gates: Vec<String>,
    #[serde(default)]
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fruit {
    pub at: Spot,
    /// A fruit appears at each of these counts of dots and energizers eaten.
    pub thresholds: Vec<u32>,
    pub score: u32,
    #[serde(default = "Fruit::usual_kind")]
    pub kind: String,
    /// The shortest and the longest stay.
    #[serde(default = "Fruit::usual_seconds")]
    pub(crate) seconds: (f64, f64),
}

impl Fruit {
    pub fn new(at: Spot, thresholds: Vec<u32>, score: u32) -> Self {
        Self {
            at,
            thresholds,
            score,
            kind: Self::usual_kind(),
            seconds: Self::usual_seconds(),
        }
    }

    pub(super) fn usual_kind() -> String {
        "cherry".to_owned()
    }

    fn usual_seconds() -> (f64, f64) {
        (9.33, 10.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collision {
    /// Nearer than `collision_radius`.
    Distance,
    /// On one tile at the end of a tick, so two that swap tiles at once pass each other.
    Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Eat every dot and energizer.
    Clear,
    /// Score `target_score` points on this level. An emptied board fills again.
    Score,
}
