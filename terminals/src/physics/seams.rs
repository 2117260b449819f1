//! Makes a chain of capsules feel like one smooth wall.
//!
//! A rolling ball meets the round end of the next capsule before it reaches the joint, and the
//! solver lifts it over that ghost bump. So a contact on an end is dropped whenever another
//! capsule leaves that joint towards the ball: that one is nearer, and has the true contact.

use std::collections::BTreeMap;

use rapier3d::prelude::*;

use crate::Wall;

/// A normal that leans less than this along a capsule counts as square on to it.
const SQUARE_ON: f32 = 1e-3;

/// Ends nearer than this are one joint, in ring widths.
const JOINT_REACH: f32 = 0.01;

/// A blade that has sunk this far into the ball lets go of it, in ring widths. It has caught the
/// ball dead centre against a fixed wall, and pushing on would force the ball through that wall.
const BLADE_SLIP_DEPTH: f32 = 0.05;

#[derive(Debug)]
struct Piece {
    /// From the first end to the second.
    axis: Vector,
    joints: [usize; 2],
}

/// The joints of one compound of capsules.
#[derive(Debug)]
pub(super) struct Seams {
    pieces: Vec<Piece>,
    /// For each joint, the directions in which capsules leave it.
    joints: Vec<Vec<Vector>>,
}

impl Seams {
    /// The shape of `walls`, and its seams. One compound clones twenty times faster than a
    /// collider for each piece.
    pub fn shape(walls: &[Wall], thickness: f32) -> (SharedShape, Self) {
        let mut seams = Self {
            pieces: Vec::new(),
            joints: Vec::new(),
        };
        let mut known = BTreeMap::new();
        let mut capsules = Vec::new();
        for [x1, y1, x2, y2] in walls.iter().flat_map(|wall| wall.segments()) {
            let ends = [Vector::new(x1, y1, 0.0), Vector::new(x2, y2, 0.0)];
            let axis = (ends[1] - ends[0]).normalize();
            let joints = ends.map(|end| seams.joint_at(end, &mut known));
            seams.joints[joints[0]].push(axis);
            seams.joints[joints[1]].push(-axis);
            seams.pieces.push(Piece { axis, joints });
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

    /// `normal` points from the piece to the ball.
    fn is_ghost(&self, piece: u32, normal: Vector) -> bool {
        let piece = &self.pieces[piece as usize];
        let lean = normal.dot(piece.axis);
        let joint = &self.joints[piece.joints[usize::from(lean > 0.0)]];
        lean.abs() > SQUARE_ON && joint.iter().any(|leaving| leaving.dot(normal) > SQUARE_ON)
    }
}

/// The seams of the fixed walls, then of each rotor. A collider's `user_data` is its place here
/// plus one; a ball's is zero.
#[derive(Debug)]
pub(super) struct SeamHook(pub Vec<Seams>);

impl PhysicsHooks for SeamHook {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let Some(contact) = context.solver_contacts.first() else {
            return;
        };
        let manifold = context.manifold;
        let (wall, piece, normal) = match context.colliders[context.collider1].user_data {
            0 => (
                context.colliders[context.collider2].user_data,
                manifold.subshape2,
                manifold.local_n2,
            ),
            wall => (wall, manifold.subshape1, manifold.local_n1),
        };
        let slips = wall > 1 && contact.dist < -BLADE_SLIP_DEPTH;
        if slips || self.0[wall as usize - 1].is_ghost(piece, normal) {
            context.solver_contacts.clear();
        }
    }
}
