//! A small body for bots that play with no window.

use labyrinth_terminals::TICK_SECONDS;

use super::Actions;
use crate::layout::{BODY_RADIUS_M, Spot};
use crate::run::{Input, Run};

impl Actions {
    /// The input of a round body that tries this movement and slides along what it meets.
    pub fn input_without_window(&self, run: &Run) -> Input {
        let (from, [x, z]) = (run.pose().spot(), self.velocity(run.walk_only()));
        if run.carried() || self.movement == [0.0; 2] {
            return Input {
                pose: run.pose().looking_as(self.input(from).pose),
                ..self.input(from)
            };
        }
        let mut spot = Spot::new(from.x + x * TICK_SECONDS, from.z + z * TICK_SECONDS);
        // Twice, since leaving one solid in a corner can lead into the other.
        for _ in 0..2 {
            for solid in run.obstacles_near(spot, BODY_RADIUS_M) {
                let nearest = solid.nearest(spot);
                let distance = nearest.distance(spot);
                if distance > 0.0 && distance < BODY_RADIUS_M {
                    let push = BODY_RADIUS_M / distance - 1.0;
                    spot = Spot::new(
                        spot.x + (spot.x - nearest.x) * push,
                        spot.z + (spot.z - nearest.z) * push,
                    );
                }
            }
        }
        self.input(spot)
    }
}
