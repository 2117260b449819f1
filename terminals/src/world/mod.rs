//! The rapier world of one attempt: fixed walls, barriers that come and go or move, and balls.

mod ball;
mod contacts;
mod seams;

use std::sync::Arc;

use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude::*;

pub(crate) use ball::Ball;
pub use ball::{BallRole, BallStage, BallView};
use contacts::{Grid, PREDICTION, WallContacts};
use seams::{SeamHook, Seams};

use crate::{TICK_SECONDS, WALL_THICKNESS, Wall};

pub(crate) const FRICTION: f32 = 0.5;

/// Low, because a bouncy ball is hard for a beginner to steer.
const RESTITUTION: f32 = 0.1;

/// Balls that pass through each other.
const BALLS: Group = Group::GROUP_1;
const WEIGHTS: Group = Group::GROUP_2;

/// Barriers that slide through walls, and touch only balls.
const SLIDERS: Group = Group::GROUP_3;

fn parameters() -> IntegrationParameters {
    IntegrationParameters {
        dt: TICK_SECONDS,
        // Rapier's usual four cost a quarter more, and one ball has little to converge on.
        num_solver_iterations: 2,
        max_ccd_substeps: 1,
        normalized_prediction_distance: PREDICTION,
        // Both would merge or keep contacts that the seam hook has to see one by one.
        contact_clustering: false,
        contact_recycling: false,
        ..IntegrationParameters::default()
    }
}

/// Rapier's working memory. It holds nothing that outlasts a step, so a copy starts afresh.
struct Scratch(PhysicsPipeline, CCDSolver);

impl Scratch {
    fn new() -> Self {
        let mut pipeline = PhysicsPipeline::new();
        pipeline.counters.disable();
        Self(pipeline, CCDSolver::new())
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// A turn about the axle.
pub(crate) fn clockwise(angle_rad: f32) -> Rotation {
    let (sin, cos) = libm::sincosf(-angle_rad / 2.0);
    Rotation::from_xyzw(0.0, 0.0, sin, cos)
}

/// Gathers what a [`World`] is made of.
#[derive(Default)]
pub(crate) struct Builder {
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    seams: Vec<Seams>,
    grids: Vec<Grid>,
    balls: Vec<(usize, BallRole, [f32; 2])>,
}

impl Builder {
    pub fn new(fixed_walls: &[Wall]) -> Self {
        let mut builder = Self::default();
        let walls = builder.barrier(fixed_walls, WALL_THICKNESS);
        builder.colliders.insert(walls);
        builder
    }

    /// A collider of smooth walls, for the caller to insert.
    pub fn barrier(&mut self, walls: &[Wall], thickness: f32) -> ColliderBuilder {
        let (shape, seams) = Seams::shape(walls, thickness);
        self.seams.push(seams);
        self.grids.push(Grid::new(&shape));
        ColliderBuilder::new(shape)
            .density(0.0)
            .friction(FRICTION)
            .restitution(RESTITUTION)
            .collision_groups(InteractionGroups::all().with_filter(!SLIDERS))
            .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            .user_data(self.seams.len() as u128)
    }

    /// A barrier for a dynamic body. It passes through other barriers.
    pub fn slider(&mut self, wall: Wall) -> ColliderBuilder {
        let groups = InteractionGroups::all()
            .with_memberships(SLIDERS)
            .with_filter(!SLIDERS);
        self.barrier(&[wall], WALL_THICKNESS)
            .collision_groups(groups)
    }

    /// Adds a ball that belongs to the hazard `owner`.
    pub fn ball(&mut self, owner: usize, role: BallRole, at: [f32; 2]) {
        self.balls.push((owner, role, at));
    }

    /// Puts the Maze Ball in the centre.
    pub fn finish(self) -> World {
        let (mut bodies, mut colliders) = (self.bodies, self.colliders);
        let ball = Ball::new([0.0; 2], None, &mut bodies, &mut colliders);
        let loose = |(owner, role, at)| LooseBall {
            owner,
            role,
            ball: Ball::new(at, Some(role), &mut bodies, &mut colliders),
        };
        let loose = self.balls.into_iter().map(loose).collect();
        let seams: Arc<[Seams]> = self.seams.into();
        let hook = SeamHook(seams.clone());
        let grids = self.grids;
        let contacts = WallContacts { grids, seams }.chain(DefaultQueryDispatcher);
        World {
            scratch: Scratch::new(),
            parameters: parameters(),
            islands: IslandManager::new(),
            broad_phase: DefaultBroadPhase::new(),
            narrow_phase: NarrowPhase::with_query_dispatcher(contacts),
            bodies,
            colliders,
            joints: (ImpulseJointSet::new(), MultibodyJointSet::new()),
            hook,
            ball,
            loose,
        }
    }
}

/// A ball other than the Maze Ball.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LooseBall {
    /// Its place among the maze's hazards.
    pub owner: usize,
    pub role: BallRole,
    pub ball: Ball,
}

#[derive(Clone)]
pub(crate) struct World {
    scratch: Scratch,
    parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: DefaultBroadPhase,
    narrow_phase: NarrowPhase,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub joints: (ImpulseJointSet, MultibodyJointSet),
    hook: SeamHook,
    /// The Maze Ball.
    pub ball: Ball,
    /// Those that still roll.
    pub loose: Vec<LooseBall>,
}

impl World {
    /// `pull` gives a free ball's acceleration, and `gained_rad_per_s` is what this tick adds to
    /// the panel's clockwise spin.
    pub fn step(&mut self, pull: impl Fn(&Ball) -> Vector, gained_rad_per_s: f32) {
        // The Maze Ball's pull goes in as the world's gravity, which costs rapier no bookkeeping.
        let gravity = pull(&self.ball);
        self.ball.pull = gravity;
        for LooseBall { ball, .. } in &mut self.loose {
            ball.pull = pull(ball);
            ball.keep_spin(gained_rad_per_s, &mut self.bodies);
            let body = &mut self.bodies[ball.body];
            body.reset_forces(false);
            body.add_force((ball.pull - gravity) * body.mass(), false);
        }
        self.step_rapier(gravity, gained_rad_per_s);
        self.ball.follow(&self.bodies);
        for loose in &mut self.loose {
            loose.ball.follow(&self.bodies);
        }
    }

    pub fn step_rapier(&mut self, gravity: Vector, gained_rad_per_s: f32) {
        self.ball.keep_spin(gained_rad_per_s, &mut self.bodies);
        let Scratch(pipeline, ccd) = &mut self.scratch;
        pipeline.step(
            gravity,
            &self.parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints.0,
            &mut self.joints.1,
            ccd,
            &self.hook,
            &(),
        );
    }

    /// Every ball that still rolls, with its owner. The Maze Ball has none, and comes first.
    pub fn balls(&self) -> impl Iterator<Item = (Option<usize>, &Ball)> {
        let loose = self.loose.iter().map(|l| (Some(l.owner), &l.ball));
        std::iter::once((None, &self.ball)).chain(loose)
    }

    pub fn ball_of(&self, owner: usize) -> Option<&Ball> {
        let loose = self.loose.iter().find(|loose| loose.owner == owner)?;
        Some(&loose.ball)
    }

    pub fn remove_loose(&mut self, nth: usize) {
        let (impulse, multibody) = &mut self.joints;
        self.bodies.remove(
            self.loose.remove(nth).ball.body,
            &mut self.islands,
            &mut self.colliders,
            impulse,
            multibody,
            true,
        );
    }

    /// Whether a barrier pushed `ball` in the last step.
    pub fn pushed(&self, barrier: ColliderHandle, ball: &Ball) -> bool {
        let pair = self.narrow_phase.contact_pair(barrier, ball.collider);
        pair.is_some_and(|pair| {
            pair.has_any_active_contact() && pair.total_impulse_magnitude() > 0.0
        })
    }

    /// Leaves the search for contacts to rapier. Call it before the first step.
    #[cfg(test)]
    pub fn use_rapiers_contacts(&mut self) {
        self.narrow_phase = NarrowPhase::new();
    }
}
