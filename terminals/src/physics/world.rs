//! The rapier world of one attempt: fixed walls, rotors and one or two balls.

use std::sync::Arc;

use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude::*;

use super::contacts::{Grid, PREDICTION, WallContacts};
use super::panel::Panel;
use super::seams::{SeamHook, Seams};
use crate::{BALL_RADIUS, Maze, ROTOR_THICKNESS, TICK_SECONDS, WALL_THICKNESS, Wall};

const FRICTION: f32 = 0.5;

/// Low, because a bouncy ball is hard for a beginner to steer.
const RESTITUTION: f32 = 0.1;

/// Of both speed and spin, per second.
const DAMPING: f32 = 0.5;

const BALLS: Group = Group::GROUP_1;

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

/// A ball at the end of a tick, in the panel's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    pub position: Vector,
    pub velocity: Vector,
    /// Clockwise.
    pub spin_rad: f32,
    /// How much the walls changed its velocity in the last tick.
    pub jolt: f32,
}

#[derive(Clone)]
pub(super) struct World {
    scratch: Scratch,
    parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: DefaultBroadPhase,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    joints: (ImpulseJointSet, MultibodyJointSet),
    hook: SeamHook,
    rotors: Vec<(RigidBodyHandle, ColliderHandle)>,
    pub ball: Ball,
    pub anti_ball: Option<Ball>,
}

impl World {
    pub fn new(maze: &Maze) -> Self {
        let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
        let (mut all_seams, mut grids) = (Vec::new(), Vec::new());
        let mut wall_collider = |walls: &[Wall], thickness| {
            let (shape, seams) = Seams::shape(walls, thickness);
            all_seams.push(seams);
            grids.push(Grid::new(&shape));
            ColliderBuilder::new(shape)
                .density(0.0)
                .friction(FRICTION)
                .restitution(RESTITUTION)
                .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
                .user_data(all_seams.len() as u128)
        };
        colliders.insert(wall_collider(&maze.walls(), WALL_THICKNESS));
        let mut rotors = Vec::new();
        for rotor in maze.rotors() {
            let body = bodies.insert(RigidBodyBuilder::kinematic_position_based().can_sleep(false));
            // Slippery, so that a pinched ball is squeezed out and not wedged in.
            let blades = wall_collider(&rotor.walls(), ROTOR_THICKNESS)
                .friction(0.0)
                .friction_combine_rule(CoefficientCombineRule::Min);
            rotors.push((
                body,
                colliders.insert_with_parent(blades, body, &mut bodies),
            ));
        }
        let ball = Ball::new([0.0; 2], &mut bodies, &mut colliders);
        let anti_ball = maze
            .anti_ball()
            .map(|cell| Ball::new(cell.centre(), &mut bodies, &mut colliders));
        let seams: Arc<[Seams]> = all_seams.into();
        let hook = SeamHook(seams.clone());
        let contacts = WallContacts { grids, seams }.chain(DefaultQueryDispatcher);
        Self {
            scratch: Scratch::new(),
            parameters: parameters(),
            islands: IslandManager::new(),
            broad_phase: DefaultBroadPhase::new(),
            narrow_phase: NarrowPhase::with_query_dispatcher(contacts),
            bodies,
            colliders,
            joints: (ImpulseJointSet::new(), MultibodyJointSet::new()),
            hook,
            rotors,
            ball,
            anti_ball,
        }
    }

    /// Sets where a rotor will stand at the end of the next step.
    pub fn turn_rotor(&mut self, nth: usize, angle_rad: f32) {
        let (sin, cos) = libm::sincosf(-angle_rad / 2.0);
        let rotation = Rotation::from_xyzw(0.0, 0.0, sin, cos);
        let body = &mut self.bodies[self.rotors[nth].0];
        // A quaternion and its negative are one pose, but rapier takes a step between them for a
        // whole turn, and would fling any ball beside a blade.
        let same_sign = rotation.dot(*body.rotation()) >= 0.0;
        body.set_next_kinematic_rotation(if same_sign { rotation } else { -rotation });
    }

    pub fn step(&mut self, panel: &Panel) {
        // The Maze Ball's pull goes in as the world's gravity, which costs rapier no bookkeeping.
        let pull = panel.pull(self.ball.position, self.ball.velocity);
        let anti_pull = self.anti_ball.map(|ball| {
            let own = panel.pull(ball.position, ball.velocity);
            ball.keep_spin(panel.gained_rad_per_s, &mut self.bodies);
            let body = &mut self.bodies[ball.body];
            body.reset_forces(false);
            body.add_force((own - pull) * body.mass(), false);
            own
        });
        self.step_rapier(pull, panel.gained_rad_per_s);
        self.ball.follow(pull, &self.bodies);
        if let (Some(ball), Some(pull)) = (&mut self.anti_ball, anti_pull) {
            ball.follow(pull, &self.bodies);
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

    pub fn remove_anti_ball(&mut self) {
        if let Some(ball) = self.anti_ball.take() {
            let (impulse, multibody) = &mut self.joints;
            self.bodies.remove(
                ball.body,
                &mut self.islands,
                &mut self.colliders,
                impulse,
                multibody,
                true,
            );
        }
    }

    /// Clockwise, as rapier saw it in the last step.
    #[cfg(test)]
    pub fn rotor_rad_per_s(&self, nth: usize) -> f32 {
        -self.bodies[self.rotors[nth].0].angvel().z
    }

    /// Leaves the search for contacts to rapier. Call it before the first step.
    #[cfg(test)]
    pub fn use_rapiers_contacts(&mut self) {
        self.narrow_phase = NarrowPhase::new();
    }

    /// Whether a rotor pushed the Maze Ball in the last step.
    pub fn rotor_pushed(&self, nth: usize) -> bool {
        let pair = self
            .narrow_phase
            .contact_pair(self.rotors[nth].1, self.ball.collider);
        pair.is_some_and(|pair| {
            pair.has_any_active_contact() && pair.total_impulse_magnitude() > 0.0
        })
    }
}

impl Ball {
    fn new([x, y]: [f32; 2], bodies: &mut RigidBodySet, colliders: &mut ColliderSet) -> Self {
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
        // The balls never push each other: their touch ends the attempt.
        let groups = InteractionGroups::all()
            .with_memberships(BALLS)
            .with_filter(!BALLS);
        let shape = ColliderBuilder::ball(BALL_RADIUS)
            .friction(FRICTION)
            .restitution(RESTITUTION)
            .collision_groups(groups);
        let collider = colliders.insert_with_parent(shape, body, bodies);
        Self {
            body,
            collider,
            position,
            velocity: Vector::ZERO,
            spin_rad: 0.0,
            jolt: 0.0,
        }
    }

    /// A ball keeps its true spin when the panel's changes, so against the panel it loses as much.
    fn keep_spin(&self, gained_rad_per_s: f32, bodies: &mut RigidBodySet) {
        if gained_rad_per_s != 0.0 {
            let body = &mut bodies[self.body];
            body.set_angvel(body.angvel() + Vector::Z * gained_rad_per_s, false);
        }
    }

    fn follow(&mut self, pull: Vector, bodies: &RigidBodySet) {
        let body = &bodies[self.body];
        self.jolt = body.linvel().distance(self.velocity + pull * TICK_SECONDS);
        self.position = body.translation();
        self.velocity = body.linvel();
        self.spin_rad -= body.angvel().z * TICK_SECONDS;
    }
}
