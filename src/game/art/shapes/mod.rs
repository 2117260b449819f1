//! Plain geometry: blocks, prisms, lathed forms and tubes, in metres.

mod lines;
mod outlines;
mod prisms;
mod round;
mod sculpted;

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

pub use lines::*;
pub use outlines::*;
pub use prisms::*;
pub use round::*;
pub use sculpted::*;

/// Neighbouring faces whose normals agree this well (a cosine) are shaded as one curve.
const SMOOTH_ABOVE: f32 = 0.82;

#[derive(Clone, Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
    /// What `low` draws instead, if the shape is thin.
    pub line: Option<Line>,
}

impl Shape {
    pub fn placed(mut self, transform: Transform) -> Self {
        for position in &mut self.positions {
            *position = transform.transform_point(*position);
        }
        for normal in &mut self.normals {
            *normal = transform.rotation * (*normal / transform.scale).normalize_or_zero();
        }
        if let Some(line) = &mut self.line {
            line.radius *= transform.scale.abs().min_element();
            for point in &mut line.points {
                *point = transform.transform_point(*point);
            }
        }
        self
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.placed(Transform::from_xyz(x, y, z))
    }

    pub fn turned(self, rotation: Quat) -> Self {
        self.placed(Transform::from_rotation(rotation))
    }

    pub fn about_y(self, angle_rad: f32) -> Self {
        self.turned(Quat::from_rotation_y(angle_rad))
    }

    pub fn about_z(self, angle_rad: f32) -> Self {
        self.turned(Quat::from_rotation_z(angle_rad))
    }

    pub fn scaled(self, x: f32, y: f32, z: f32) -> Self {
        self.placed(Transform::from_scale(Vec3::new(x, y, z)))
    }

    /// Points a lathed form's axis along +z.
    pub fn facing_out(self) -> Self {
        self.turned(Quat::from_rotation_x(FRAC_PI_2))
    }

    /// Lays a prism on the floor, with its top edge away from a viewer at +z.
    pub fn lying(self) -> Self {
        self.turned(Quat::from_rotation_x(-FRAC_PI_2))
    }

    /// Mends the winding of a shape that has been mirrored.
    pub fn rewound(mut self) -> Self {
        self.indices.reverse();
        self
    }

    /// Gives every triangle its own corners and one normal, for rough or cut forms.
    pub fn faceted(self) -> Self {
        let mut faceted = Self::default();
        for triangle in self.indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| self.positions[triangle[corner] as usize]);
            faceted.triangle(a, b, c);
        }
        faceted
    }

    /// Adds a triangle whose corners run anticlockwise as seen from outside.
    pub fn triangle(&mut self, a: Vec3, b: Vec3, c: Vec3) {
        let Some(normal) = (b - a).cross(c - a).try_normalize() else {
            return;
        };
        let first = self.positions.len() as u32;
        self.positions.extend([a, b, c]);
        self.normals.extend([normal; 3]);
        self.indices.extend([first, first + 1, first + 2]);
    }

    /// Adds a sheet of `across` by `up` quads, given each corner's position and normal.
    pub fn sheet(&mut self, across: u32, up: u32, corner: impl Fn(u32, u32) -> (Vec3, Vec3)) {
        let first = self.positions.len() as u32;
        for row in 0..=up {
            for column in 0..=across {
                let (position, normal) = corner(column, row);
                self.positions.push(position);
                self.normals.push(normal);
            }
        }
        for row in 0..up {
            for column in 0..across {
                let low = first + row * (across + 1) + column;
                let high = low + across + 1;
                self.indices
                    .extend([low, low + 1, high + 1, low, high + 1, high]);
            }
        }
    }
}

/// A flat parallelogram, split into quads so that light can be baked into it.
pub fn panel(corner: Vec3, right: Vec3, up: Vec3, across: u32, high: u32) -> Shape {
    let normal = right.cross(up).normalize_or_zero();
    let mut shape = Shape::default();
    shape.sheet(across, high, |column, row| {
        let offset = right * column as f32 / across as f32 + up * row as f32 / high as f32;
        (corner + offset, normal)
    });
    shape
}

fn blend(own: Vec2, neighbour: Vec2) -> Vec2 {
    if own.dot(neighbour) > SMOOTH_ABOVE {
        (own + neighbour).normalize()
    } else {
        own
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A face wound against its normal is culled from the side that it should be seen from.
    #[test]
    fn every_face_is_wound_the_way_its_normal_points() {
        let bent = [
            (Vec3::ZERO, 0.1),
            (Vec3::Y, 0.1),
            (Vec3::new(0.5, 2.0, 0.0), 0.05),
        ];
        let shapes = [
            ("block", block(1.0, 2.0, 0.5)),
            ("gear", gear(1.0, 20, 0.1)),
            ("star", prism(&star(5, 1.0, 0.5), 0.2, 0.02)),
            ("drum", drum(1.0, 1.0, 12)),
            ("squared", squared(&[(1.0, 0.0), (0.5, 1.0), (0.0, 1.0)])),
            ("sphere", sphere(1.0, 12)),
            ("hoop", hoop(1.0, 0.1, 12)),
            ("tube", tube(&bent, 6)),
            ("stroke", stroke([Vec2::ZERO, Vec2::X, Vec2::ONE], 0.1)),
            (
                "limb",
                limb(&[[0.0, 0.0, 0.0, 0.2], [0.0, 1.0, 0.0, 0.1]], 6),
            ),
            ("panel", panel(Vec3::ZERO, Vec3::X, Vec3::Y, 2, 2)),
        ];
        for (name, shape) in shapes {
            for triangle in shape.indices.chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| shape.positions[triangle[corner] as usize]);
                let agreement = (b - a)
                    .cross(c - a)
                    .dot(shape.normals[triangle[0] as usize]);
                assert!(agreement > -1e-6, "{name} has a face inside out");
            }
        }
    }
}
