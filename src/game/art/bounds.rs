//! Boxes round things, for telling what can be seen.

use bevy::{camera::primitives::Aabb, math::Affine3A, prelude::*};

/// The box round one that has been moved and turned.
pub fn placed(bounds: &Aabb, place: &Affine3A) -> Aabb {
    Aabb {
        center: place.transform_point3a(bounds.center),
        half_extents: place.matrix3.abs() * bounds.half_extents,
    }
}

/// How far a box is from the eye, on the level.
pub fn gap_m(bounds: &Aabb, eye: Vec3) -> f32 {
    ((bounds.center.xz() - eye.xz()).abs() - bounds.half_extents.xz())
        .max(Vec2::ZERO)
        .length()
}
