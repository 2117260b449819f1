//! The panel's turning, and the pull that it puts on a ball.
//!
//! The maze stays fixed in the simulation and the turning goes into the forces. A wall that moved
//! would let a fast ball through, continuous collision detection or not.

use std::f32::consts::{PI, TAU};

use rapier3d::math::Vector;

use crate::{Lever, TICK_SECONDS, Ticks, polar};

/// In ring widths a second squared.
const GRAVITY: f32 = 40.0;

/// How hard the lever turns the panel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub top_rad_per_s: f32,
    pub rad_per_s2: f32,
}

impl Drive {
    /// Takes a quarter of a second to reach full speed, so that a tap is a small turn.
    pub const LEVER: Self = Self {
        top_rad_per_s: 1.0,
        rad_per_s2: 4.0,
    };
}

/// Where straight down lies in the frame of a panel that is turned clockwise by `angle_rad`.
pub(crate) fn down_bearing(angle_rad: f32) -> f32 {
    PI - angle_rad
}

/// All angles are clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Panel {
    pub(super) drive: Drive,
    /// Wide, so that the smallest turn still counts after minutes of spinning.
    angle_rad: f64,
    pub rad_per_s: f32,
    /// What the last tick added to `rad_per_s`.
    pub gained_rad_per_s: f32,
    gravity: Vector,
}

impl Panel {
    pub fn at(angle_rad: f32) -> Self {
        Self {
            drive: Drive::LEVER,
            angle_rad: angle_rad.into(),
            rad_per_s: 0.0,
            gained_rad_per_s: 0.0,
            gravity: Vector::ZERO,
        }
    }

    pub fn angle_rad(&self) -> f32 {
        self.angle_rad as f32
    }

    /// Where it would come to rest if the lever were let go.
    pub fn coast_rad(&self) -> f32 {
        self.angle_rad() + self.rad_per_s * self.rad_per_s.abs() / (2.0 * self.drive.rad_per_s2)
    }

    /// How long a push from rest has to be to turn it this far.
    pub fn tap_for(&self, turn_rad: f32) -> Ticks {
        let speeding_up_s = (turn_rad / self.drive.rad_per_s2).sqrt();
        Ticks::from_seconds(speeding_up_s.max(turn_rad / self.drive.top_rad_per_s))
    }

    pub fn turn(&mut self, lever: Lever) {
        let most = self.drive.rad_per_s2 * TICK_SECONDS;
        let wanted = lever.axis() * self.drive.top_rad_per_s;
        let before = self.rad_per_s;
        self.rad_per_s = wanted.clamp(before - most, before + most);
        self.gained_rad_per_s = self.rad_per_s - before;
        self.angle_rad += f64::from(self.rad_per_s * TICK_SECONDS);
        let [x, y] = polar(
            GRAVITY,
            down_bearing((self.angle_rad % f64::from(TAU)) as f32),
        );
        self.gravity = Vector::new(x, y, 0.0);
    }

    /// The direction of gravity, of length 1.
    pub fn down(&self) -> Vector {
        self.gravity / GRAVITY
    }

    /// The acceleration of a free ball as seen from the panel.
    pub fn pull(&self, position: Vector, velocity: Vector) -> Vector {
        let spin = Vector::NEG_Z * self.rad_per_s;
        let centrifugal = position * (self.rad_per_s * self.rad_per_s);
        let coriolis = -2.0 * spin.cross(velocity);
        let euler = (Vector::Z * (self.gained_rad_per_s / TICK_SECONDS)).cross(position);
        self.gravity + centrifugal + coriolis + euler
    }
}
