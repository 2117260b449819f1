//! Plain geometry: blocks, prisms, lathed forms and tubes, in metres.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

/// Neighbouring faces whose normals agree this well (a cosine) are shaded as one curve.
const SMOOTH_ABOVE: f32 = 0.82;

#[derive(Clone, Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Shape {
    pub fn placed(mut self, transform: Transform) -> Self {
        for position in &mut self.positions {
            *position = transform.transform_point(*position);
        }
        for normal in &mut self.normals {
            *normal = transform.rotation * (*normal / transform.scale).normalize_or_zero();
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

/// A box with chamfered edges, standing on the origin.
pub fn block(width: f32, height: f32, depth: f32) -> Shape {
    let bevel = (width.min(height).min(depth) * 0.14).min(0.022);
    let (x, z) = (width / 2.0, depth / 2.0);
    let corners = [
        (x - bevel, -z),
        (x, bevel - z),
        (x, z - bevel),
        (x - bevel, z),
    ];
    let half = corners.map(|(x, z)| Vec2::new(x, z));
    let outline: Vec<Vec2> = half.into_iter().chain(half.map(|point| -point)).collect();
    let mut shape = prism(&outline, height, bevel);
    let underside = flat(&outline, &[]).about_y(PI);
    append(&mut shape, underside);
    shape.lying()
}

fn append(shape: &mut Shape, more: Shape) {
    let first = shape.positions.len() as u32;
    shape.positions.extend(more.positions);
    shape.normals.extend(more.normals);
    shape
        .indices
        .extend(more.indices.iter().map(|index| index + first));
}

/// A flat polygon facing +z.
pub fn flat(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Shape {
    let mut points = outline.to_vec();
    let mut hole_starts = Vec::new();
    for hole in holes {
        hole_starts.push(points.len() as u32);
        points.extend(hole);
    }
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        points.iter().map(Vec2::to_array),
        &hole_starts,
        &mut indices,
    );
    for triangle in indices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| points[triangle[corner] as usize]);
        if (b - a).perp_dot(c - a) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    Shape {
        normals: vec![Vec3::Z; points.len()],
        positions: points.iter().map(|point| point.extend(0.0)).collect(),
        indices,
    }
}

/// An outline raised from z = 0 to `depth`, with a bevel round its face and no back.
pub fn prism(outline: &[Vec2], depth: f32, bevel: f32) -> Shape {
    pierced(outline, &[], depth, bevel)
}

/// A [`prism`] with holes through it.
pub fn pierced(outline: &[Vec2], holes: &[Vec<Vec2>], depth: f32, bevel: f32) -> Shape {
    let mut shape = Shape::default();
    let face = raise_edge(&mut shape, &wound(outline, true), depth, bevel);
    let holes: Vec<_> = holes
        .iter()
        .map(|hole| raise_edge(&mut shape, &wound(hole, false), depth, bevel))
        .collect();
    append(&mut shape, flat(&face, &holes).at(0.0, 0.0, depth));
    shape
}

fn wound(outline: &[Vec2], anticlockwise: bool) -> Vec<Vec2> {
    let next = outline.iter().cycle().skip(1);
    let area: f32 = outline.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum();
    let mut points = outline.to_vec();
    if (area > 0.0) != anticlockwise {
        points.reverse();
    }
    points
}

/// Builds the sides and bevel along one loop, and returns the loop's outline on the face.
fn raise_edge(shape: &mut Shape, points: &[Vec2], depth: f32, bevel: f32) -> Vec<Vec2> {
    let count = points.len();
    let outward: Vec<Vec2> = (0..count)
        .map(|edge| {
            -(points[(edge + 1) % count] - points[edge])
                .normalize_or_zero()
                .perp()
        })
        .collect();
    let before = |edge: usize| outward[(edge + count - 1) % count];
    let inset: Vec<Vec2> = (0..count)
        .map(|corner| {
            let mitre = (before(corner) + outward[corner]).normalize_or_zero();
            points[corner] - mitre * bevel / mitre.dot(outward[corner]).max(0.5)
        })
        .collect();
    for edge in 0..count {
        let ends = [edge, (edge + 1) % count];
        let normals = [before(edge), outward[ends[1]]].map(|other| blend(outward[edge], other));
        shape.sheet(1, 1, |end, row| {
            let end = end as usize;
            (
                points[ends[end]].extend(row as f32 * (depth - bevel)),
                normals[end].extend(0.0),
            )
        });
        if bevel > 0.0 {
            shape.sheet(1, 1, |end, row| {
                let corner = ends[end as usize];
                let rows = [
                    points[corner].extend(depth - bevel),
                    inset[corner].extend(depth),
                ];
                (
                    rows[row as usize],
                    normals[end as usize].extend(1.0).normalize(),
                )
            });
        }
    }
    inset
}

fn blend(own: Vec2, neighbour: Vec2) -> Vec2 {
    if own.dot(neighbour) > SMOOTH_ABOVE {
        (own + neighbour).normalize()
    } else {
        own
    }
}

/// A profile of (radius, height) turned about the y axis. Its outside is on the right when it runs upwards.
pub fn lathe(profile: &[(f32, f32)], sides: u32) -> Shape {
    let points: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
    let outward: Vec<Vec2> = points
        .windows(2)
        .map(|pair| -(pair[1] - pair[0]).normalize_or_zero().perp())
        .collect();
    let mut shape = Shape::default();
    for (band, &own) in outward.iter().enumerate() {
        let neighbours = [
            outward[band.saturating_sub(1)],
            *outward.get(band + 1).unwrap_or(&own),
        ];
        shape.sheet(sides, 1, |side, row| {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            let spin = |point: Vec2| Vec3::new(point.x * sin, point.y, point.x * cos);
            let row = row as usize;
            (spin(points[band + row]), spin(blend(own, neighbours[row])))
        });
    }
    shape
}

/// A [`lathe`] of square section; the profile gives half widths.
pub fn squared(profile: &[(f32, f32)]) -> Shape {
    let mut shape = Shape::default();
    for side in 0..4 {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * side as f32);
        for pair in profile.windows(2) {
            let normal =
                Vec3::new(0.0, pair[0].0 - pair[1].0, pair[1].1 - pair[0].1).normalize_or_zero();
            shape.sheet(1, 1, |end, row| {
                let (half, y) = pair[row as usize];
                (
                    turn * Vec3::new(half * (end as f32 * 2.0 - 1.0), y, half),
                    turn * normal,
                )
            });
        }
    }
    shape
}

pub fn sphere(radius: f32, sides: u32) -> Shape {
    let bands = (sides * 2 / 3).max(3);
    let mut shape = Shape::default();
    shape.sheet(sides, bands, |side, band| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        let (across, down) = (PI * band as f32 / bands as f32).sin_cos();
        let normal = Vec3::new(across * sin, -down, across * cos);
        (normal * radius, normal)
    });
    shape
}

/// A cylinder with a chamfered top, standing on the origin.
pub fn drum(radius: f32, height: f32, sides: u32) -> Shape {
    let bevel = radius.min(height) * 0.2;
    lathe(
        &[
            (radius, 0.0),
            (radius, height - bevel),
            (radius - bevel, height),
            (0.0, height),
        ],
        sides,
    )
}

/// A ring of round section about the z axis.
pub fn hoop(radius: f32, thickness: f32, sides: u32) -> Shape {
    const AROUND: u32 = 5;
    let mut shape = Shape::default();
    shape.sheet(sides, AROUND, |side, step| {
        let out = Vec2::from_angle(TAU * side as f32 / sides as f32).extend(0.0);
        let (sin, cos) = (TAU * step as f32 / AROUND as f32 - 0.3).sin_cos();
        let normal = out * cos + Vec3::Z * sin;
        (out * radius + normal * thickness, normal)
    });
    shape
}

/// An open-ended tube through (point, radius) pairs.
pub fn tube(path: &[(Vec3, f32)], sides: u32) -> Shape {
    let last = path.len() - 1;
    let mut across = (path[1].0 - path[0].0).normalize().any_orthonormal_vector();
    let frames: Vec<(Vec3, Vec3)> = (0..=last)
        .map(|index| {
            let along =
                (path[(index + 1).min(last)].0 - path[index.saturating_sub(1)].0).normalize();
            across = across.reject_from_normalized(along).normalize();
            (across, along.cross(across))
        })
        .collect();
    let mut shape = Shape::default();
    shape.sheet(sides, last as u32, |side, index| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        let ((centre, radius), (x, y)) = (path[index as usize], frames[index as usize]);
        let normal = x * cos + y * sin;
        (centre + normal * radius, normal)
    });
    shape
}

pub fn rod(from: Vec3, to: Vec3, radius: f32) -> Shape {
    tube(&[(from, radius), (to, radius)], 6)
}

/// Points along an arc, both ends included.
pub fn arc(
    radius: f32,
    from_rad: f32,
    to_rad: f32,
    steps: u32,
) -> impl DoubleEndedIterator<Item = Vec2> {
    (0..=steps).map(move |step| {
        Vec2::from_angle(from_rad.lerp(to_rad, step as f32 / steps as f32)) * radius
    })
}

pub fn circle(radius: f32, sides: u32) -> Vec<Vec2> {
    arc(radius, 0.0, TAU, sides).skip(1).collect()
}

/// The outline of part of a ring.
pub fn sector(inner: f32, outer: f32, from_rad: f32, to_rad: f32, steps: u32) -> Vec<Vec2> {
    arc(outer, from_rad, to_rad, steps)
        .chain(arc(inner, from_rad, to_rad, steps).rev())
        .collect()
}

pub fn rectangle(width: f32, height: f32) -> Vec<Vec2> {
    polygon(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
        .iter()
        .map(|corner| *corner * Vec2::new(width, height) / 2.0)
        .collect()
}

pub fn polygon(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

pub fn star(points: u32, outer: f32, inner: f32) -> Vec<Vec2> {
    (0..points * 2)
        .map(|corner| {
            let radius = if corner % 2 == 0 { outer } else { inner };
            Vec2::from_angle(FRAC_PI_2 + PI * corner as f32 / points as f32) * radius
        })
        .collect()
}

/// The outline of a gear whose pitch circle has this radius.
pub fn teeth(radius: f32, count: u32) -> Vec<Vec2> {
    let pitch = TAU / count as f32;
    let rise = radius * pitch * 0.28;
    (0..count)
        .flat_map(|tooth| {
            [(-0.3, -rise), (-0.15, rise), (0.15, rise), (0.3, -rise)].map(|(along, out)| {
                Vec2::from_angle((tooth as f32 + along) * pitch) * (radius + out)
            })
        })
        .collect()
}

/// A spoked gear facing +z.
pub fn gear(radius: f32, count: u32, depth: f32) -> Shape {
    const SPOKES: u32 = 5;
    let share = TAU / SPOKES as f32;
    let windows: Vec<_> = (0..SPOKES)
        .map(|spoke| {
            let from = share * spoke as f32;
            let rim = arc(radius * 0.72, from + 0.11, from + share - 0.11, 3);
            rim.chain(arc(radius * 0.27, from + 0.3, from + share - 0.3, 1).rev())
                .collect()
        })
        .collect();
    pierced(&teeth(radius, count), &windows, depth, 0.0)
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
