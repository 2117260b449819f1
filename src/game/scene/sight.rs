//! How far the camera sees in each direction, found by sending level rays through the grid.

use std::f32::consts::TAU;

use bevy::{camera::primitives::Aabb, math::Vec3Swizzles, prelude::*};
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, SQUARE_M, WALL_HEIGHT_M},
};

use super::{
    SceneSystems,
    terrain::{height_m, square_under, style_at},
};
use crate::game::stage::{Eye, Stage};

const RAYS: usize = 384;

/// No corridor is drawn further than this.
const SIGHT_M: f32 = 64.0;

/// A cave is open, so rays go far there, but its gloom hides what they would find.
const CAVE_SIGHT_M: f32 = 24.0;

/// A ray goes on through this much wall, because recesses and rough rock reach into it.
const WALL_DEPTH_M: f32 = 1.2;

/// The rays are sent again once the camera has moved this far. [`WALL_DEPTH_M`] covers the error until then.
const STALE_M: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sight>()
        .add_systems(Update, look_round.in_set(SceneSystems::Raise));
}

#[derive(Resource, Default)]
pub struct Sight {
    eye: Vec3,
    /// Each ray's length. There are none when the eye is over the walls or inside one.
    rays_m: Vec<f32>,
    roofed: bool,
}

impl Sight {
    fn from(eye: Vec3, roofed: bool, is_wall: impl Fn(Square) -> bool) -> Self {
        let sight_m = if roofed { CAVE_SIGHT_M } else { SIGHT_M };
        let rays = if eye.y > WALL_HEIGHT_M || is_wall(square_under(eye)) {
            0
        } else {
            RAYS
        };
        let bearings =
            (0..rays).map(|ray| Vec2::from_angle(TAU * (ray as f32 + 0.5) / RAYS as f32));
        Self {
            eye,
            roofed,
            rays_m: bearings
                .map(|along| ray_m(eye, along, sight_m, &is_wall))
                .collect(),
        }
    }

    /// Nothing on the floor is seen beyond this.
    pub(super) fn furthest_m(&self) -> f32 {
        let from_above_m = SIGHT_M / 2.0 + self.eye.y;
        (self.rays_m.iter().copied().reduce(f32::max)).unwrap_or(from_above_m)
    }

    /// Whether any of this box might show between the walls, or over them.
    pub fn reaches(&self, bounds: &Aabb) -> bool {
        let (centre, half) = (bounds.center.xz() - self.eye.xz(), bounds.half_extents.xz());
        let near_m = (centre.abs() - half).max(Vec2::ZERO).length();
        if self.rays_m.is_empty() || near_m < WALL_DEPTH_M {
            return true;
        }
        let rise = (bounds.max().y - self.eye.y) / (WALL_HEIGHT_M - self.eye.y);
        let needed_m = near_m / if self.roofed { 1.0 } else { rise.max(1.0) };

        // The corners that are furthest to each side bound the rays that can touch the box.
        let (mut right, mut left) = (centre, centre);
        for corner in [
            half,
            -half,
            half * Vec2::new(1.0, -1.0),
            half * Vec2::new(-1.0, 1.0),
        ] {
            let corner = centre + corner;
            right = if right.perp_dot(corner) < 0.0 {
                corner
            } else {
                right
            };
            left = if left.perp_dot(corner) > 0.0 {
                corner
            } else {
                left
            };
        }
        let ray = |towards: Vec2| ((towards.to_angle() / TAU + 1.0) * RAYS as f32) as usize;
        let (first, last) = (ray(right) - 1, ray(left) + 1);
        let count = (last + RAYS - first) % RAYS + 1;
        (first..first + count).any(|ray| self.rays_m[ray % RAYS] >= needed_m)
    }
}

fn ray_m(eye: Vec3, along: Vec2, sight_m: f32, is_wall: impl Fn(Square) -> bool) -> f32 {
    let from = eye.xz() / SQUARE_M;
    let stride_m = along.abs().recip() * SQUARE_M;
    let mut next_m = (from.floor() + along.signum().max(Vec2::ZERO) - from).abs() * stride_m;
    let (mut square, mut depth_left_m) = (square_under(eye), WALL_DEPTH_M);
    loop {
        let entered_m = next_m.x.min(next_m.y);
        if entered_m >= sight_m {
            return sight_m;
        }
        if next_m.x < next_m.y {
            square.column += along.x.signum() as i32;
            next_m.x += stride_m.x;
        } else {
            square.row += along.y.signum() as i32;
            next_m.y += stride_m.y;
        }
        if is_wall(square) {
            let crossed_m = next_m.x.min(next_m.y) - entered_m;
            if crossed_m >= depth_left_m {
                return entered_m + depth_left_m;
            }
            depth_left_m -= crossed_m;
        }
    }
}

fn look_round(
    stage: Res<Stage>,
    eye: Single<&Transform, With<Eye>>,
    mut sight: ResMut<Sight>,
    mut seen: Local<std::sync::Weak<Layout>>,
) {
    let layout = stage.layout();
    let same_world = std::ptr::eq(seen.as_ptr(), &**layout);
    if sight.eye.distance(eye.translation) > STALE_M || !same_world {
        *seen = std::sync::Arc::downgrade(layout);
        let roofed = style_at(layout, square_under(eye.translation)).cavern;
        *sight = Sight::from(eye.translation, roofed, |square| {
            height_m(layout, square) == WALL_HEIGHT_M
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Corridors run along every even column, and the eye is in column 0.
    fn among_corridors(eye_height_m: f32, roofed: bool) -> impl Fn(i32, i32, f32) -> bool {
        let eye = Vec3::new(0.8, eye_height_m, 0.8);
        let sight = Sight::from(eye, roofed, |square| square.column % 2 != 0);
        move |column, row, top_m| {
            let corner = Vec3::new(column as f32, 0.0, row as f32) * SQUARE_M;
            let size = Vec3::new(SQUARE_M, top_m, SQUARE_M);
            sight.reaches(&Aabb::from_min_max(corner, corner + size))
        }
    }

    #[test]
    fn a_corridor_is_seen_both_ways_and_the_next_one_is_not() {
        let sees = among_corridors(1.6, false);
        for row in -30..=30 {
            assert!(sees(0, row, WALL_HEIGHT_M), "row {row}");
            assert!(
                !sees(2, row, WALL_HEIGHT_M) && !sees(-2, row, WALL_HEIGHT_M),
                "row {row}"
            );
        }
    }

    #[test]
    fn a_tower_shows_over_the_walls_but_not_through_a_roof() {
        assert!(among_corridors(1.6, false)(4, 0, 11.0));
        assert!(!among_corridors(1.6, true)(4, 0, 11.0));
    }

    #[test]
    fn everything_is_seen_from_over_the_walls() {
        assert!(among_corridors(9.0, false)(6, 3, 0.0));
    }
}
