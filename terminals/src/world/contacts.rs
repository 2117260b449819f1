//! Finds a ball's contacts with the walls, in place of rapier's search through any compound.
//!
//! That search walks a tree and rebuilds every manifold at each step, most of them for ghosts that
//! are then thrown away. This one gives the solver the same contacts in the same order, and takes
//! a fraction of the time.

use std::sync::Arc;

use rapier3d::parry::query::{
    self, ClosestPoints, ContactManifoldsWorkspace, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, TypedWorkspaceData,
    Unsupported, WorkspaceData, details::NormalConstraints,
};
use rapier3d::parry::shape::PackedFeatureId;
use rapier3d::prelude::*;

use super::seams::Seams;
use crate::BALL_RADIUS;

/// A wall this near to the ball's surface is a contact, in ring widths.
pub(super) const PREDICTION: f32 = 0.1;

/// The side of a square of the grid, in ring widths.
const SQUARE: f32 = 0.5;

/// Covers rounding, so that only the exact test decides what is in reach. In ring widths.
const REACH_MARGIN: f32 = 0.001;

/// The capsules of one compound, by where a ball must be to reach them.
pub(super) struct Grid {
    shape: SharedShape,
    capsules: Vec<Capsule>,
    /// From a capsule's axis to the centre of the furthest ball that has a contact with it.
    reach: f32,
    /// From the axle to the grid's edge.
    half_width: f32,
    columns: usize,
    squares: Vec<Vec<u32>>,
}

impl Grid {
    /// `shape` is a compound of equally thick capsules, as [`Seams::shape`] makes.
    pub fn new(shape: &SharedShape) -> Self {
        let compound = shape.as_compound().expect("walls are a compound");
        let parts = compound.shapes().iter();
        let capsules: Vec<Capsule> = parts.filter_map(|p| p.1.as_capsule().copied()).collect();
        let reach = capsules[0].radius + BALL_RADIUS + PREDICTION + REACH_MARGIN;
        let bounds = compound.local_aabb();
        let half_width = bounds.maxs.max(-bounds.mins).max_element() + reach;
        let columns = (2.0 * half_width / SQUARE) as usize + 1;
        let mut grid = Self {
            shape: shape.clone(),
            capsules,
            reach,
            half_width,
            columns,
            squares: vec![Vec::new(); columns * columns],
        };
        // In the order of rapier's own search, which is the order that contacts are solved in.
        for piece in compound.bvh().leaves(|_| true) {
            let Segment { a, b } = grid.capsules[piece as usize].segment;
            let [left, bottom] = grid.square_of(a.min(b) - reach);
            let [right, top] = grid.square_of(a.max(b) + reach);
            for row in bottom..=top {
                for column in left..=right {
                    grid.squares[row * columns + column].push(piece);
                }
            }
        }
        grid
    }

    /// A point beyond the grid gets the nearest square.
    fn square_of(&self, point: Vector) -> [usize; 2] {
        let index = |along| (((along + self.half_width) / SQUARE) as usize).min(self.columns - 1);
        [index(point.x), index(point.y)]
    }

    /// The pieces that a ball at `centre` has a contact with.
    fn touches(&self, centre: Vector) -> impl Iterator<Item = Near> {
        let [column, row] = self.square_of(centre);
        let listed = self.squares[row * self.columns + column].iter();
        listed.filter_map(move |&piece| {
            let capsule = &self.capsules[piece as usize];
            let (along, to_ball) = (
                capsule.segment.b - capsule.segment.a,
                centre - capsule.segment.a,
            );
            let share = (to_ball.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            if to_ball.distance_squared(along * share) > self.reach * self.reach {
                return None;
            }
            let nearest = capsule.project_local_point(centre, false);
            let outwards = if nearest.is_inside { -1.0 } else { 1.0 };
            let apart = (centre - nearest.point).length();
            let normal = match apart {
                0.0 => centre.normalize_or(Vector::Y),
                _ => (centre - nearest.point) / apart,
            };
            (apart * outwards <= BALL_RADIUS + PREDICTION).then_some(Near {
                piece,
                point: nearest.point,
                normal: normal * outwards,
                gap: apart * outwards - BALL_RADIUS,
            })
        })
    }
}

/// Where a piece comes nearest to the ball, in the frame of the piece's wall.
struct Near {
    piece: u32,
    point: Vector,
    /// From the piece to the ball.
    normal: Vector,
    gap: f32,
}

impl Near {
    /// `ball` is the ball's pose in the frame of the wall.
    fn describe(&self, ball: &Pose, wall_first: bool, manifold: &mut ContactManifold) {
        let to_wall = ball.rotation.inverse() * -self.normal;
        let face = PackedFeatureId::face(0);
        let on_ball = to_wall * BALL_RADIUS;
        let contact = Contact::flipped(self.point, on_ball, face, face, self.gap, !wall_first);
        manifold.points.clear();
        manifold.points.push(contact);
        (manifold.subshape1, manifold.local_n1) = (self.piece, self.normal);
        (manifold.subshape2, manifold.local_n2) = (0, to_wall);
        if !wall_first {
            std::mem::swap(&mut manifold.subshape1, &mut manifold.subshape2);
            std::mem::swap(&mut manifold.local_n1, &mut manifold.local_n2);
        }
    }
}

/// The impulses that the solver starts from, for the pieces in reach of one ball. A piece keeps
/// its own while it is a ghost.
#[derive(Clone, Default)]
struct WarmStarts {
    now: Vec<(u32, ContactData)>,
    before: Vec<(u32, ContactData)>,
}

impl WorkspaceData for WarmStarts {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(self.clone())
    }
}

/// Answers for a ball against walls, and leaves every other question to rapier.
pub(super) struct WallContacts {
    pub grids: Vec<Grid>,
    /// In the same order.
    pub seams: Arc<[Seams]>,
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for WallContacts {
    fn contact_manifolds(
        &self,
        second_in_first: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        _prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let place_of = |shape: &dyn Shape| {
            let is_it = |grid: &Grid| std::ptr::addr_eq(&*grid.shape, shape);
            self.grids.iter().position(is_it)
        };
        let (wall, wall_first, ball) = match place_of(first) {
            Some(wall) => (wall, true, *second_in_first),
            None => (
                place_of(second).ok_or(Unsupported)?,
                false,
                second_in_first.inverse(),
            ),
        };
        // A workspace also tells rapier that the list of manifolds changes from step to step.
        let workspace = workspace.get_or_insert_with(|| WarmStarts::default().into());
        let WarmStarts { now, before } = workspace.0.downcast_mut().ok_or(Unsupported)?;
        std::mem::swap(now, before);
        now.clear();
        // The ball's own subshape is 0.
        let solved = |manifold: &ContactManifold| {
            (
                manifold.subshape1 + manifold.subshape2,
                manifold.points[0].data,
            )
        };
        before.extend(manifolds.iter().map(solved));

        let mut count = 0;
        for near in self.grids[wall].touches(ball.translation) {
            let known = before.iter().find(|(piece, _)| *piece == near.piece);
            if self.seams[wall].is_ghost(near.piece, near.normal) {
                now.extend(known);
                continue;
            }
            if count == manifolds.len() {
                manifolds.push(ContactManifold::new());
            }
            near.describe(&ball, wall_first, &mut manifolds[count]);
            if let Some(&(_, impulses)) = known {
                manifolds[count].points[0].data = impulses;
            }
            count += 1;
        }
        manifolds.truncate(count);
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        _: f32,
        _: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}

type Answer<T> = Result<T, Unsupported>;

impl QueryDispatcher for WallContacts {
    fn intersection_test(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Answer<bool> {
        Err(Unsupported)
    }

    fn distance(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Answer<f32> {
        Err(Unsupported)
    }

    fn contact(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
    ) -> Answer<Option<query::Contact>> {
        Err(Unsupported)
    }

    fn closest_points(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
    ) -> Answer<ClosestPoints> {
        Err(Unsupported)
    }

    fn cast_shapes(
        &self,
        _: &Pose,
        _: Vector,
        _: &dyn Shape,
        _: &dyn Shape,
        _: ShapeCastOptions,
    ) -> Answer<Option<ShapeCastHit>> {
        Err(Unsupported)
    }

    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: f32,
        _: f32,
        _: bool,
    ) -> Answer<Option<ShapeCastHit>> {
        Err(Unsupported)
    }
}
