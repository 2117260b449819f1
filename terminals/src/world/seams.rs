//! Makes a chain of capsules feel like one smooth wall.
//!
//! A rolling ball meets the round end of the next capsule before it reaches the joint, and the
//! solver lifts it over that ghost bump. So a contact on an end is dropped whenever another
//! capsule leaves that joint towards the ball: that one is nearer, and has the true contact.
//! What is left on a curved wall is then moved from the straight piece to the true circle.

use std::collections::BTreeMap;
use std::sync::Arc;

use rapier3d::prelude::*;

use crate::{BALL_RADIUS, TICK_SECONDS, Wall};

/// A normal that leans less than this along a capsule counts as square on to it.
const SQUARE_ON: f32 = 1e-3;

/// The cosine above which two pieces at a joint are one wall running on, and not a corner.
const RUNS_ON: f32 = 0.9;

/// Ends nearer than this are one joint, in ring widths.
const JOINT_REACH: f32 = 0.01;

/// A barrier that nothing can stop lets go of a ball once it has sunk this far into it, in ring
/// widths. It has caught the ball dead centre against a fixed wall, and pushing on would force the
/// ball through that wall.
const DRIVEN_SLIP_DEPTH: f32 = 0.05;

#[derive(Debug)]
struct Piece {
    /// From the first end to the second.
    axis: Vector,
    joints: [usize; 2],
    /// The radius of the circle that the piece stands for, if it is part of a curved wall.
    circle: Option<f32>,
}

/// The joints of one compound of capsules.
#[derive(Debug)]
pub(super) struct Seams {
    pieces: Vec<Piece>,
    /// For each joint, the directions in which capsules leave it.
    joints: Vec<Vec<Vector>>,
    thickness: f32,
}

impl Seams {
    /// The shape of `walls`, and its seams. One compound clones twenty times faster than a
    /// collider for each piece.
    pub fn shape(walls: &[Wall], thickness: f32) -> (SharedShape, Self) {
        let mut seams = Self {
            pieces: Vec::new(),
            joints: Vec::new(),
            thickness,
        };
        let mut known = BTreeMap::new();
        let mut capsules = Vec::new();
        let pieces = |&wall: &Wall| wall.segments().into_iter().map(move |piece| (wall, piece));
        for (wall, [x1, y1, x2, y2]) in walls.iter().flat_map(pieces) {
            let circle = match wall {
                Wall::Arc { radius, .. } => Some(radius),
                Wall::Radial { .. } => None,
            };
            let ends = [Vector::new(x1, y1, 0.0), Vector::new(x2, y2, 0.0)];
            let axis = (ends[1] - ends[0]).normalize();
            let joints = ends.map(|end| seams.joint_at(end, &mut known));
            seams.joints[joints[0]].push(axis);
            seams.joints[joints[1]].push(-axis);
            seams.pieces.push(Piece {
                axis,
                joints,
                circle,
            });
            capsules.push((
                Pose::IDENTITY,
                SharedShape::capsule(ends[0], ends[1], thickness / 2.0),
            ));
        }
        (SharedShape::compound(capsules), seams)
    }

    fn joint_at(&mut self, end: Vector, known: &mut BTreeMap<[i32; 2], usize>) -> usize {
        let [x, y] = [end.x, end.y].map(|along| (along / JOINT_REACH).round() as i32);
        let mut near = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
        near.find_map(|square| known.get(&square).copied())
            .unwrap_or_else(|| {
                known.insert([x, y], self.joints.len());
                self.joints.push(Vec::new());
                self.joints.len() - 1
            })
    }

    /// The directions that leave the end of `piece` which a contact is on, if it is on an end.
    /// `normal` points from the piece to the ball, here and below.
    fn end_touched(&self, piece: &Piece, normal: Vector) -> Option<&[Vector]> {
        let lean = normal.dot(piece.axis);
        (lean.abs() > SQUARE_ON).then(|| &*self.joints[piece.joints[usize::from(lean > 0.0)]])
    }

    pub fn is_ghost(&self, piece: u32, normal: Vector) -> bool {
        self.end_touched(&self.pieces[piece as usize], normal)
            .is_some_and(|joint| joint.iter().any(|leaving| leaving.dot(normal) > SQUARE_ON))
    }

    /// The radius of the curved wall whose side a contact is on, if it is on one.
    fn circle(&self, piece: u32, normal: Vector) -> Option<f32> {
        let piece = &self.pieces[piece as usize];
        let onwards = piece.axis * normal.dot(piece.axis).signum();
        let runs_on = |joint: &[Vector]| joint.iter().any(|leaving| leaving.dot(onwards) > RUNS_ON);
        piece
            .circle
            .filter(|_| self.end_touched(piece, normal).is_none_or(runs_on))
    }
}

/// The seams of the fixed walls, then of each barrier. A collider's `user_data` is its place here
/// plus one; a ball's is zero.
#[derive(Clone, Debug)]
pub(super) struct SeamHook(pub Arc<[Seams]>);

impl PhysicsHooks for SeamHook {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let Some(contact) = context.solver_contacts.first_mut() else {
            return;
        };
        let manifold = context.manifold;
        let [first, second] = [context.collider1, context.collider2].map(|c| &context.colliders[c]);
        if first.user_data == 0 && second.user_data == 0 {
            // Two balls that roll the same way rub against each other, and would brake both.
            *context.friction = 0.0;
            return;
        }
        let wall_first = first.user_data != 0;
        let (wall, ball, piece, normal) = match wall_first {
            true => (first, second, manifold.subshape1, manifold.local_n1),
            false => (second, first, manifold.subshape2, manifold.local_n2),
        };
        let seams = &self.0[wall.user_data as usize - 1];
        let is_driven = |body: RigidBodyHandle| context.bodies[body].is_kinematic();
        let slips = contact.dist < -DRIVEN_SLIP_DEPTH && wall.parent().is_some_and(is_driven);
        if slips || seams.is_ghost(piece, normal) {
            return context.solver_contacts.clear();
        }
        let Some(radius) = seams.circle(piece, normal) else {
            return;
        };
        let centre = ball.translation();
        let from_axle = centre.length();
        // Square to where the ball will be in mid-step, so that it moves along a chord of
        // the circle. Along the tangent, a fast ball would sink into the wall.
        let velocity = ball
            .parent()
            .map_or(Vector::ZERO, |body| context.bodies[body].linvel());
        let midway = centre + velocity * (TICK_SECONDS / 2.0);
        let to_ball = midway.normalize() * (from_axle - radius).signum();
        contact.dist = (from_axle - radius).abs() - seams.thickness / 2.0 - BALL_RADIUS;
        let on_ball = centre - to_ball * BALL_RADIUS;
        let on_wall = on_ball - to_ball * contact.dist;
        (contact.anchor1, contact.anchor2, *context.normal) = match wall_first {
            true => (on_wall, on_ball, to_ball),
            false => (on_ball, on_wall, -to_ball),
        };
    }
}
