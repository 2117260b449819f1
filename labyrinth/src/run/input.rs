//! What the player does in one tick, rounded to the form that a recording holds.

use std::f32::consts::{FRAC_PI_2, TAU};

use labyrinth_terminals::Lever;
use serde::{Deserialize, Serialize};

use crate::grid::Heading;
use crate::layout::Spot;

/// Steps of yaw or pitch in a full turn. One is a third of a pixel on a wide screen.
const STEPS_PER_TURN: f32 = 16384.0;

/// Where the body stands and looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub x_mm: i32,
    pub z_mm: i32,
    pub(crate) yaw: i16,
    pub(crate) pitch: i16,
}

impl Pose {
    /// The nearest pose. Yaw 0 looks along -z and grows to the left; pitch grows upwards.
    pub fn nearest(at: Spot, yaw_rad: f32, pitch_rad: f32) -> Self {
        let steps = |angle_rad: f32| (angle_rad / TAU * STEPS_PER_TURN).round() as i16;
        Self {
            x_mm: (at.x * 1000.0).round() as i32,
            z_mm: (at.z * 1000.0).round() as i32,
            yaw: steps(yaw_rad.rem_euclid(TAU)),
            pitch: steps(pitch_rad.clamp(-FRAC_PI_2, FRAC_PI_2)),
        }
    }

    pub fn spot(self) -> Spot {
        Spot::new(self.x_mm as f32 / 1000.0, self.z_mm as f32 / 1000.0)
    }

    /// From 0 to a full turn.
    pub fn yaw_rad(self) -> f32 {
        f32::from(self.yaw) / STEPS_PER_TURN * TAU
    }

    pub fn pitch_rad(self) -> f32 {
        f32::from(self.pitch) / STEPS_PER_TURN * TAU
    }

    /// The same look from another spot.
    pub fn moved_to(self, at: Spot) -> Self {
        Self {
            yaw: self.yaw,
            pitch: self.pitch,
            ..Self::nearest(at, 0.0, 0.0)
        }
    }

    /// The same spot with the look of another pose.
    pub(crate) fn looking_as(self, other: Self) -> Self {
        Self {
            yaw: other.yaw,
            pitch: other.pitch,
            ..self
        }
    }

    /// Worked out in millimetres, so that it stays exact far from the origin.
    pub(crate) fn distance_m(self, other: Self) -> f32 {
        let (x, z) = (
            self.x_mm.abs_diff(other.x_mm) as f32,
            self.z_mm.abs_diff(other.z_mm) as f32,
        );
        (x * x + z * z).sqrt() / 1000.0
    }

    /// The level direction of the look, as x and z.
    pub fn forward(self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf(self.yaw_rad());
        [-sin, -cos]
    }
}

/// A press and what it is aimed at. The numbers are areas, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Press {
    /// Puts the Ball Key on a terminal's tray, or starts again with the key that lies there.
    PlaceKey(usize),
    /// Takes the Ball Key back from a terminal's tray.
    TakeKey(usize),
    Reset(usize),
    Hold(usize),
    /// Picks the Ball Key up from a chute.
    Chute(usize),
    /// Lays the Ball Key on the pedestal.
    Pedestal,
    Hint,
    AskGuide,
    /// Lights the way to the key and shows the plate order, and forfeits the area.
    GiveUp,
    /// At a terminal played alone: gives up any attempt, and drops the next ball at once.
    Retry(usize),
    /// Shows or puts away a clue that may be read anywhere.
    CallUpClue,
}

/// One tick of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// Where the body has got to. The rules may refuse it; [`super::Run::pose`] has the last word.
    pub pose: Pose,
    /// Goes to the terminal within reach.
    pub lever: Lever,
    pub press: Option<Press>,
    /// While the rules carry the body, the direction wished for. `Down` is +z and `Right` is +x.
    pub wish: Option<Heading>,
    /// While the rules carry the body, the game's speed in percent of its full speed.
    pub pace_percent: u8,
}

impl Input {
    /// The player is at `pose` and touches nothing.
    pub const fn at(pose: Pose) -> Self {
        Self {
            pose,
            lever: Lever::REST,
            press: None,
            wish: None,
            pace_percent: 100,
        }
    }
}
