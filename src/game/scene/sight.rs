//! How far the camera sees in each direction, found by sending level rays through the grid.

use std::f32::consts::TAU;

use bevy::{camera::primitives::Aabb, math::Vec3Swizzles, prelude::*};
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, SQUARE_M, WALL_HEIGHT_M},
};

use super::{SceneSystems, terrain::square_under};
use crate::game::{
    art::style,
    stage::{Eye, Stage},
};

const RAYS: usize = 384;

/// No corridor is drawn further than this.
const SIGHT_M: f32 = 64.0;

/// Gloom hides what lies further off than this, divided by its density.
const FOG_LENGTHS: f32 = 2.2;

/// A wall that is less than this over the eye hides too little to count.
const OVER_EYE_M: f32 = 0.3;

/// A ray goes on through this much wall, because recesses and rough rock reach into it.
const WALL_DEPTH_M: f32 = 1.2;

/// The rays are sent again once the camera has moved this far. [`WALL_DEPTH_M`] covers the error until then.
const STALE_M: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sight>()
        .add_systems(Update, look_round.in_set(SceneSystems::Raise));
}

/// A square's highest point and its roof.
type Heights = (f32, Option<f32>);

#[derive(Clone, Copy)]
struct Ray {
    length_m: f32,
    /// Beyond its end, only what rises more steeply from the eye shows.
    slope: f32,
}

#[derive(Resource, Default)]
pub struct Sight {
    eye: Vec3,
    sight_m: f32,
    /// There are none when the eye is inside a wall.
    rays: Vec<Ray>,
}

impl Sight {
    fn from(eye: Vec3, sight_m: f32, heights: impl Fn(Square) -> Heights) -> Self {
        let rays = if heights(square_under(eye)).0 > eye.y {
            0
        } else {
            RAYS
        };
        let bearings =
            (0..rays).map(|ray| Vec2::from_angle(TAU * (ray as f32 + 0.5) / RAYS as f32));
        Self {
            eye,
            sight_m,
            rays: bearings
                .map(|along| Ray::sent(eye, along, sight_m, &heights))
                .collect(),
        }
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.eye
    }

    /// No wall or floor is drawn beyond this.
    pub(super) fn furthest_m(&self) -> f32 {
        self.sight_m
    }

    /// Whether any of this box might show between the walls, or over them.
    pub fn reaches(&self, bounds: &Aabb) -> bool {
        let (centre, half) = (bounds.center.xz() - self.eye.xz(), bounds.half_extents.xz());
        let near_m = (centre.abs() - half).max(Vec2::ZERO).length();
        if self.rays.is_empty() || near_m < WALL_DEPTH_M {
            return true;
        }
        let slope = (bounds.max().y - self.eye.y) / near_m;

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
        let mut rays = (first..first + count).map(|ray| self.rays[ray % RAYS]);
        rays.any(|ray| ray.length_m >= near_m || slope > ray.slope)
    }
}

impl Ray {
    fn sent(eye: Vec3, along: Vec2, sight_m: f32, heights: impl Fn(Square) -> Heights) -> Self {
        let from = eye.xz() / SQUARE_M;
        let stride_m = along.abs().recip() * SQUARE_M;
        let mut next_m = (from.floor() + along.signum().max(Vec2::ZERO) - from).abs() * stride_m;
        let (mut square, mut depth_left_m) = (square_under(eye), WALL_DEPTH_M);
        // The roof that it has been under all the way, if there is one.
        let mut roof_m = heights(square).1.filter(|&roof_m| roof_m > eye.y);
        let mut lowest_m = f32::MAX;
        loop {
            let entered_m = next_m.x.min(next_m.y);
            if entered_m >= sight_m {
                return Self {
                    length_m: sight_m,
                    slope: WALL_HEIGHT_M / sight_m,
                };
            }
            if next_m.x < next_m.y {
                square.column += along.x.signum() as i32;
                next_m.x += stride_m.x;
            } else {
                square.row += along.y.signum() as i32;
                next_m.y += stride_m.y;
            }
            let (top_m, own_roof_m) = heights(square);
            if top_m < eye.y + OVER_EYE_M {
                roof_m = roof_m.and(own_roof_m);
            } else {
                lowest_m = lowest_m.min(top_m);
                let crossed_m = next_m.x.min(next_m.y) - entered_m;
                if crossed_m >= depth_left_m {
                    let length_m = entered_m + depth_left_m;
                    let sealed = roof_m.is_some_and(|roof_m| lowest_m >= roof_m);
                    let slope = if sealed {
                        f32::MAX
                    } else {
                        (lowest_m - eye.y) / length_m
                    };
                    return Self { length_m, slope };
                }
                depth_left_m -= crossed_m;
            }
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
        let eye = eye.translation;
        let under = square_under(eye);
        let over_m = eye.y - layout.land(under).level.floor_m;
        let sight_m = match over_m > 2.0 * WALL_HEIGHT_M {
            true => SIGHT_M / 2.0 + over_m,
            false => SIGHT_M.min(FOG_LENGTHS / style::at_square(layout, under).air.fog_per_m),
        };
        *sight = Sight::from(eye, sight_m, |square| {
            let land = layout.land(square);
            (land.top_m, land.roof_m)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Corridors run along every even column, and the eye is in column 0.
    fn among_corridors(eye_height_m: f32, roofed: bool) -> impl Fn(i32, i32, f32) -> bool {
        let eye = Vec3::new(0.8, eye_height_m, 0.8);
        let sight = Sight::from(eye, SIGHT_M, |square| match square.column % 2 {
            0 => (0.0, roofed.then_some(WALL_HEIGHT_M)),
            _ => (WALL_HEIGHT_M, None),
        });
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
