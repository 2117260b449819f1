//! Rapier alone, for the benchmark to hold a terminal's tick against.

use std::sync::Arc;

use rapier3d::math::Vector;

use super::Attempt;
use crate::world::World;
use crate::{Maze, Script};

/// The steps that rapier takes in one attempt, with everything around them worked out beforehand.
/// The ball takes the same path, so both sides of the comparison meet the same contacts.
#[derive(Clone)]
pub struct BareRapier {
    world: World,
    /// For each tick, the pull on the ball and what the panel's spin gained.
    forces: Arc<[(Vector, f32)]>,
}

impl BareRapier {
    /// Prepares `script` on the walls of `maze`, with its hazards left out.
    pub fn new(maze: &Maze, script: &Script) -> Self {
        let mut attempt = Attempt::new(&maze.without_hazards());
        let world = attempt.world.clone();
        let mut forces = Vec::new();
        for lever in script.levers() {
            let before = attempt.world.ball;
            let outcome = attempt.step(lever, |_| {});
            let panel = &attempt.panel;
            forces.push((
                panel.pull(before.position, before.velocity),
                panel.gained_rad_per_s,
            ));
            if outcome.is_some() {
                break;
            }
        }
        Self {
            world,
            forces: forces.into(),
        }
    }

    /// Takes all the steps, and returns how many there were.
    pub fn run(mut self) -> usize {
        for &(pull, gained_rad_per_s) in self.forces.iter() {
            self.world.step_rapier(pull, gained_rad_per_s);
        }
        self.forces.len()
    }
}
