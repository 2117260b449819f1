//! The four hazards.

use std::f32::consts::TAU;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::wall::Wall;
use crate::Ticks;

/// A hole swallows a ball whose centre comes this near to its own, in ring widths.
pub const HOLE_RADIUS: f32 = 0.33;

/// A switch trips when the Maze Ball's centre comes this near to its own, in ring widths.
pub const SWITCH_RADIUS: f32 = 0.33;

/// Thinner than a fixed wall, so that a blade runs inside the wall and is felt only in the gaps.
pub(crate) const ROTOR_THICKNESS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    /// Swallows either ball. Losing the Maze Ball resets the terminal.
    Hole(Cell),
    Rotor(Rotor),
    /// A second ball, which starts in this cell. Its touch resets the terminal.
    AntiBall(Cell),
    /// Once rolled over, makes the timer run at `rate_percent` of its speed so far.
    Switch {
        cell: Cell,
        rate_percent: u32,
    },
}

impl Hazard {
    pub fn kind(self) -> HazardKind {
        match self {
            Self::Hole(_) => HazardKind::Hole,
            Self::Rotor(_) => HazardKind::Rotor,
            Self::AntiBall(_) => HazardKind::AntiBall,
            Self::Switch { .. } => HazardKind::Switch,
        }
    }

    pub(crate) fn rotor(self) -> Option<Rotor> {
        match self {
            Self::Rotor(rotor) => Some(rotor),
            _ => None,
        }
    }

    /// Where the hazard is, or starts.
    pub fn cell(self) -> Cell {
        match self {
            Self::Hole(cell) | Self::AntiBall(cell) | Self::Switch { cell, .. } => cell,
            Self::Rotor(rotor) => rotor.cell,
        }
    }
}

/// Curved blades that circle the axle along the inner wall of a ring, shutting its gaps as they
/// pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotor {
    /// The first blade starts on this cell's inner wall.
    pub(crate) cell: Cell,
    /// How many cells each blade covers.
    pub(crate) span: u8,
    /// How many blades there are, evenly spaced.
    pub(crate) blades: u8,
    /// Clockwise, against the panel.
    pub rad_per_s: f32,
}

impl Rotor {
    /// The radius of the circle that the blades run on, in ring widths.
    pub fn radius(self) -> f32 {
        f32::from(self.cell.ring)
    }

    /// The blades before any turning. Turn them clockwise about the axle by the rotor's angle.
    pub fn walls(self) -> Vec<Wall> {
        let blade = |nth| {
            let from_rad = self.cell.start_rad() + TAU * f32::from(nth) / f32::from(self.blades);
            let to_rad = from_rad + f32::from(self.span) * self.cell.width_rad();
            Wall::Arc {
                radius: self.radius(),
                from_rad,
                to_rad,
            }
        };
        (0..self.blades).map(blade).collect()
    }

    /// The clockwise turn after `time`, within one full turn.
    pub(crate) fn angle_after(self, time: Ticks) -> f32 {
        let seconds = f64::from(time.0) / f64::from(crate::TICKS_PER_SECOND);
        (f64::from(self.rad_per_s) * seconds).rem_euclid(std::f64::consts::TAU) as f32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HazardKind {
    Hole,
    Rotor,
    AntiBall,
    Switch,
}

impl HazardKind {
    pub const ALL: [Self; 4] = [Self::Hole, Self::Rotor, Self::AntiBall, Self::Switch];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hole => "hole",
            Self::Rotor => "rotor",
            Self::AntiBall => "anti-ball",
            Self::Switch => "switch",
        }
    }
}

impl fmt::Display for HazardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for HazardKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let kind = Self::ALL
            .into_iter()
            .find(|kind| kind.name() == name.trim());
        kind.ok_or_else(|| format!("the hazards are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
