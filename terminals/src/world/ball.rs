//! A ball in the rapier world, and what is seen of it.

use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BALLS, FRICTION, RESTITUTION, WEIGHTS};
use crate::{BALL_RADIUS, TICK_SECONDS};

/// Of both speed and spin, per second.
const DAMPING: f32 = 0.5;

/// Each number runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BallStage {
    /// Coming forward out of the centre hole.
    Emerging(f32),
    Rolling,
    /// Following the trough, then sinking into the exit hole during the last quarter.
    Leaving(f32),
    /// Sinking into a hole.
    Swallowed(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BallView {
    /// The ball's centre in the panel's frame, in ring widths, at every stage.
    pub position: [f32; 2],
    /// How far the ball has turned clockwise about its own centre, against the panel.
    pub spin_rad: f32,
    /// Against the panel, in ring widths a second.
    pub speed: f32,
    pub stage: BallStage,
}

impl BallView {
    pub(crate) fn resting(position: [f32; 2], stage: BallStage) -> Self {
        Self {
            position,
            spin_rad: 0.0,
            speed: 0.0,
            stage,
        }
    }

    pub(crate) fn halted(self, stage: BallStage) -> Self {
        Self {
            speed: 0.0,
            stage,
            ..self
        }
    }
}

/// What a ball other than the Maze Ball does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BallRole {
    /// Its touch ends the attempt, so the two never push each other.
    Deadly,
    /// It is harmless, and collides with every other ball.
    Weight,
}

/// A ball at the end of a tick, in the panel's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub(super) body: RigidBodyHandle,
    pub(super) collider: ColliderHandle,
    pub position: Vector,
    pub velocity: Vector,
    /// Clockwise.
    spin_rad: f32,
    /// How much the walls changed its velocity in the last tick.
    pub jolt: f32,
    /// Its acceleration in this tick, if nothing were in its way.
    pub(super) pull: Vector,
}

impl Ball {
    pub(super) fn new(
        [x, y]: [f32; 2],
        role: Option<BallRole>,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Self {
        let position = Vector::new(x, y, 0.0);
        let body = bodies.insert(
            RigidBodyBuilder::dynamic()
                .translation(position)
                .enabled_translations(true, true, false)
                .enabled_rotations(false, false, true)
                .linear_damping(DAMPING)
                .angular_damping(DAMPING)
                // A sleeping ball would not notice the panel turn.
                .can_sleep(false)
                .ccd_enabled(true)
                .allow_fast_rotation(true)
                .gyroscopic_forces_enabled(false),
        );
        let shape = ColliderBuilder::ball(BALL_RADIUS)
            .friction(FRICTION)
            .restitution(RESTITUTION);
        let groups = InteractionGroups::all();
        let shape = match role {
            None | Some(BallRole::Deadly) => {
                shape.collision_groups(groups.with_memberships(BALLS).with_filter(!BALLS))
            }
            Some(BallRole::Weight) => shape
                .collision_groups(groups.with_memberships(WEIGHTS))
                .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
        };
        let collider = colliders.insert_with_parent(shape, body, bodies);
        Self {
            body,
            collider,
            position,
            velocity: Vector::ZERO,
            spin_rad: 0.0,
            jolt: 0.0,
            pull: Vector::ZERO,
        }
    }

    pub fn centre(&self) -> [f32; 2] {
        [self.position.x, self.position.y]
    }

    pub fn view(&self) -> BallView {
        BallView {
            position: self.centre(),
            spin_rad: self.spin_rad,
            speed: self.velocity.length(),
            stage: BallStage::Rolling,
        }
    }

    /// A ball keeps its true spin when the panel's changes, so against the panel it loses as much.
    pub(super) fn keep_spin(&self, gained_rad_per_s: f32, bodies: &mut RigidBodySet) {
        if gained_rad_per_s != 0.0 {
            let body = &mut bodies[self.body];
            body.set_angvel(body.angvel() + Vector::Z * gained_rad_per_s, false);
        }
    }

    pub(super) fn follow(&mut self, bodies: &RigidBodySet) {
        let body = &bodies[self.body];
        self.jolt = body
            .linvel()
            .distance(self.velocity + self.pull * TICK_SECONDS);
        self.position = body.translation();
        self.velocity = body.linvel();
        self.spin_rad -= body.angvel().z * TICK_SECONDS;
    }
}
