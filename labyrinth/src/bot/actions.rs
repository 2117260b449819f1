//! What a bot does in one tick.

use labyrinth_terminals::Lever;

use crate::grid::Heading;
use crate::layout::{RUN_M_PER_S, Spot, WALK_M_PER_S};
use crate::run::{Input, Pose, Press};

/// The same choices that a player's devices make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Actions {
    /// Rightwards and forwards, as seen along `yaw_rad`. Its length is at most 1.
    pub movement: [f32; 2],
    pub run: bool,
    /// Where to look, not how far to turn.
    pub yaw_rad: f32,
    pub pitch_rad: f32,
    pub lever: Lever,
    pub press: Option<Press>,
    /// While the rules carry the body, the direction wished for.
    pub wish: Option<Heading>,
}

impl Actions {
    /// The velocity asked for, as x and z in metres a second.
    pub fn velocity(&self, walk_only: bool) -> [f32; 2] {
        let [right, forward] = self.movement;
        let speed = if self.run && !walk_only {
            RUN_M_PER_S
        } else {
            WALK_M_PER_S
        };
        let speed = speed / (right * right + forward * forward).sqrt().max(1.0);
        let (sin, cos) = libm::sincosf(self.yaw_rad);
        [
            speed * (right * cos - forward * sin),
            speed * (-right * sin - forward * cos),
        ]
    }

    /// Sets the movement to go straight from one spot for another, whichever way the look is.
    pub(super) fn aim(&mut self, from: Spot, to: Spot) {
        let (sin, cos) = libm::sincosf(self.yaw_rad);
        let distance = from.distance(to);
        if distance > 0.0 {
            let (x, z) = ((to.x - from.x) / distance, (to.z - from.z) / distance);
            self.movement = [x * cos - z * sin, -x * sin - z * cos];
        }
    }

    /// The rules' input, once a body has made of the movement what it could.
    pub fn input(&self, body: Spot) -> Input {
        Input {
            lever: self.lever,
            press: self.press,
            wish: self.wish,
            ..Input::at(Pose::nearest(body, self.yaw_rad, self.pitch_rad))
        }
    }
}
