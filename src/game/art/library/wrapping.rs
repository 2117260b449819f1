//! Texture coordinates for a round form. Those of a wall would smear where the form turns.

use std::f32::consts::{PI, TAU};

use bevy::{camera::primitives::Aabb, prelude::*};

use crate::game::art::{paint::Surface, shapes::Shape};

/// Leaves are draped over a form that is less than this many times as tall as it is wide.
const SQUAT: f32 = 1.3;

pub(super) struct Wrapping {
    to_own: Mat4,
    scale: Vec3,
    bounds: Aabb,
    repeat_m: Vec2,
    way: Way,
}

/// Either way the texture turns back at a line of corners, so that there is no seam.
enum Way {
    /// Round the axis, and back from this bearing.
    Rolled { fold_rad: f32 },
    /// Over the top down to the widest level, and from there back under.
    Draped { widest_y: f32 },
}

fn bearing_rad(point: Vec3) -> f32 {
    point.x.atan2(point.z).rem_euclid(TAU)
}

impl Wrapping {
    /// For a shape that `frame` is about to place.
    pub fn round(shape: &Shape, frame: Mat4, surface: Surface) -> Self {
        let points = || shape.positions.iter().copied();
        let bounds = Aabb::enclosing(points()).unwrap_or_default();
        let scale = frame.to_scale_rotation_translation().0.abs();
        let size = Vec3::from(bounds.half_extents) * scale;
        let way = if surface == Surface::Leaves && size.y < SQUAT * size.x.max(size.z) {
            let widest = points().max_by(|a, b| a.xz().length().total_cmp(&b.xz().length()));
            Way::Draped {
                widest_y: widest.unwrap_or_default().y,
            }
        } else {
            let near_half = points().map(bearing_rad).filter(|&rad| rad <= PI + 0.01);
            Way::Rolled {
                fold_rad: near_half.fold(PI / 2.0, f32::max),
            }
        };
        Self {
            to_own: frame.inverse(),
            scale,
            bounds,
            repeat_m: surface.repeat_m(),
            way,
        }
    }

    /// At a point of the placed shape.
    pub fn uv(&self, point: Vec3) -> Vec2 {
        let (point, scale) = (self.to_own.transform_point3(point), self.scale);
        let along_m = match self.way {
            Way::Rolled { fold_rad } => {
                let rad = bearing_rad(point);
                let rad = rad.min((TAU - rad) * fold_rad / (TAU - fold_rad));
                let radius_m = self.bounds.half_extents.x * scale.x.midpoint(scale.z);
                Vec2::new(rad * radius_m, -point.y * scale.y)
            }
            Way::Draped { widest_y } => {
                let pole_y = match point.y > widest_y {
                    true => self.bounds.max().y,
                    false => self.bounds.min().y,
                };
                let to_widest =
                    1.0 - (point.y - widest_y).abs() / (pole_y - widest_y).abs().max(1e-3);
                let hang_m = 0.7 * to_widest * self.bounds.half_extents.y * scale.y;
                (point * scale).xz() + point.xz().normalize_or_zero() * hang_m
            }
        };
        along_m / self.repeat_m
    }
}
