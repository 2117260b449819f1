//! How raw rock and hedges stray from their squares. It depends on the point alone, so that
//! neighbouring faces stay joined, and it keeps clear of the camera.

use bevy::prelude::*;
use labyrinth_rules::{
    court::TileKind,
    layout::{Land, SQUARE_M},
};

use super::terrain::{Terrain, square_under};
use crate::game::art::{
    grain::{cloud_at, ramp},
    shapes::Shape,
};

/// No rough face lies deeper in its square than this, so floors and roofs reach in as far.
pub const DEEPEST_M: f32 = 0.8;

/// The most that a roof of rock arches over its height.
pub const VAULT_M: f32 = 1.2;

pub fn is_rough(land: Land) -> bool {
    matches!(land.tile.is, TileKind::Rock | TileKind::Hedge)
}

impl Terrain<'_> {
    /// How much of the ground round a point is `counted`, and the way in which there is more.
    fn fullness(&self, point: Vec3, counted: impl Fn(Land) -> bool) -> (f32, Vec3) {
        let from_middle = point - Vec3::new(SQUARE_M, 0.0, SQUARE_M) / 2.0;
        let first = square_under(from_middle);
        let share = from_middle.xz() / SQUARE_M - Vec2::new(first.column as f32, first.row as f32);
        let (eased, slope) = (share * share * (3.0 - 2.0 * share), share * (1.0 - share));
        let at = |x, z| f32::from(counted(self.land(first.offset(x, z))));
        let (a, b, c, d) = (at(0, 0), at(1, 0), at(0, 1), at(1, 1));
        let rising = Vec3::new(
            (b - a).lerp(d - c, eased.y) * slope.x,
            0.0,
            (c - a).lerp(d - b, eased.x) * slope.y,
        );
        (
            a.lerp(b, eased.x).lerp(c.lerp(d, eased.x), eased.y),
            rising.normalize_or_zero(),
        )
    }

    /// Where a point of a rough wall goes.
    pub fn roughened(&self, point: Vec3, wall: Land) -> Vec3 {
        let (full, inward) = self.fullness(point, |land| land.tile.is.is_upright());
        // Rock straightens where it meets masonry, which would otherwise show a gap.
        let (built, _) = self.fullness(point, |land| land.tile.is.is_upright() && !is_rough(land));
        let crown = ramp(wall.top_m - 0.7, wall.top_m, point.y);
        let (depth_m, rise_m) = if wall.tile.is == TileKind::Hedge {
            let depth_m = 0.6 * (0.5 - full) + 0.05 + 0.09 * cloud_at(point, 0.5) + 0.14 * crown;
            (depth_m, 0.09 * cloud_at(point.with_y(0.0), 0.6))
        } else {
            // Beds of rock, each standing out from the one beneath it.
            let beds = ((point.y + 0.8 * cloud_at(point, 2.5)) * 3.3).sin();
            let depth_m = 1.1 * (0.5 - full) + 0.2 + 0.13 * beds + 0.42 * cloud_at(point, 1.1);
            (
                depth_m,
                0.5 * (wall.top_m - wall.level.floor_m).min(3.0) / 3.0
                    * cloud_at(point.with_y(0.0), 1.4),
            )
        };
        let free = (1.0 - 4.0 * built).max(0.0);
        point + (inward * depth_m.clamp(-0.14, DEEPEST_M - 0.05) + Vec3::Y * rise_m * crown) * free
    }

    /// Where a point of a rock roof goes.
    pub fn vaulted(&self, point: Vec3) -> Vec3 {
        let (full, _) = self.fullness(point, |land| land.roof_m.is_none());
        let lift = (1.0 - 2.0 * full).max(0.0) * (0.6 + 0.6 * cloud_at(point.with_y(0.0), 1.0));
        point + Vec3::Y * VAULT_M * lift.clamp(0.0, 1.0)
    }
}

/// Moves a shape's points, and bends its normals to follow.
pub fn bend(mut shape: Shape, moved: impl Fn(Vec3) -> Vec3) -> Shape {
    const STEP_M: f32 = 0.18;
    for (point, normal) in shape.positions.iter_mut().zip(&mut shape.normals) {
        let (across, along) = normal.any_orthonormal_pair();
        let here = moved(*point);
        let bent =
            (moved(*point + across * STEP_M) - here).cross(moved(*point + along * STEP_M) - here);
        (*point, *normal) = (
            here,
            (bent * bent.dot(*normal).signum()).normalize_or(*normal),
        );
    }
    shape
}
