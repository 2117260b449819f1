//! Limbs that melt into one another, for what is too supple to build from separate shapes.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{model::Model, paint::Paint, shapes::Shape};

#[derive(Default)]
pub struct Clay {
    /// Each runs between two balls, given as centre and radius, and has a fillet of some width.
    limbs: Vec<(Vec4, Vec4, f32)>,
}

impl Clay {
    /// Adds a limb through points given as x, y, z and radius. It joins the rest with a fillet.
    pub fn add(&mut self, fillet: f32, points: &[[f32; 4]]) {
        let pairs = points.windows(2);
        (self.limbs).extend(pairs.map(|pair| (pair[0].into(), pair[1].into(), fillet)));
    }

    /// The same, and its reflection from left to right.
    pub fn add_pair(&mut self, fillet: f32, points: &[[f32; 4]]) {
        self.add(fillet, points);
        let reflected = points.iter().map(|&[x, y, z, radius]| [-x, y, z, radius]);
        self.add(fillet, &Vec::from_iter(reflected));
    }

    /// About how far a point is outside the surface.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.limbs.iter().fold(1e3, |rest, &(from, to, fillet)| {
            let axis = (to - from).xyz();
            let share = (point - from.xyz()).dot(axis) / axis.length_squared();
            let nearest = from.lerp(to, share.clamp(0.0, 1.0));
            let own = point.distance(nearest.xyz()) - nearest.w;
            let overlap = (1.0 - (own - rest).abs() / fillet).max(0.0);
            own.min(rest) - overlap * overlap * fillet / 4.0
        })
    }

    fn normal(&self, point: Vec3, step: f32) -> Vec3 {
        let rise =
            |axis: Vec3| self.distance(point + axis * step) - self.distance(point - axis * step);
        Vec3::from(Vec3::AXES.map(rise)).normalize_or(Vec3::Y)
    }

    /// The point of the surface that is nearest to this one, raised by `lift`.
    pub fn onto(&self, point: Vec3, lift: f32) -> Vec3 {
        (0..3).fold(point, |point, _| {
            point - self.normal(point, 1e-3) * (self.distance(point) - lift)
        })
    }

    /// Its surface, in quads about `cell` across, and darker in the creases.
    pub fn model(&self, paint: Paint, cell: f32) -> Model {
        let mut model = Model::of(paint, self.shape(cell));
        for vertex in model.vertices_mut() {
            let room = self.distance(vertex.position + vertex.normal * 2.5 * cell) / (2.5 * cell);
            vertex.colour *= room.clamp(0.35, 1.0);
        }
        model
    }

    /// A surface net: a quad across each edge of a grid that the surface cuts, with its corners in
    /// the four cells round that edge.
    fn shape(&self, cell: f32) -> Shape {
        let balls = self.limbs.iter().flat_map(|&(from, to, _)| [from, to]);
        let (low, high) = balls.fold((Vec3::MAX, Vec3::MIN), |(low, high), ball| {
            (low.min(ball.xyz() - ball.w), high.max(ball.xyz() + ball.w))
        });
        let (first, size) = (low - 2.0 * cell, ((high - low) / cell).as_ivec3() + 6);
        let node = |index: i32| {
            IVec3::new(
                index % size.x,
                index / size.x % size.y,
                index / (size.x * size.y),
            )
        };
        let place = |node: IVec3| first + node.as_vec3() * cell;
        let count = size.element_product();
        // Far from the surface, one distance settles several nodes of a row.
        let mut inside = Vec::new();
        while inside.len() < count as usize {
            let here = node(inside.len() as i32);
            let distance = self.distance(place(here));
            let alike = ((0.7 * distance.abs() / cell) as i32).clamp(1, size.x - here.x);
            inside.extend((0..alike).map(|_| distance < 0.0));
        }
        let (mut shape, mut corners) = (Shape::default(), HashMap::new());
        let strides = [1, size.x, size.x * size.y];
        for (index, axis) in
            (0..count - strides[2]).flat_map(|index| [0, 1, 2].map(|axis| (index, axis)))
        {
            let is_inside = inside[index as usize];
            if is_inside == inside[(index + strides[axis]) as usize] {
                continue;
            }
            let [u, v] = [1, 2].map(|next| IVec3::AXES[(axis + next) % 3]);
            let mut quad = [u + v, v, IVec3::ZERO, u].map(|back| {
                *corners
                    .entry(node(index) - back)
                    .or_insert_with_key(|&node| {
                        let position = self.onto(place(node) + 0.5 * cell, 0.0);
                        shape.positions.push(position);
                        shape.normals.push(self.normal(position, 0.4 * cell));
                        shape.positions.len() as u32 - 1
                    })
            });
            if !is_inside {
                quad.reverse();
            }
            shape
                .indices
                .extend([0, 1, 2, 0, 2, 3].map(|corner| quad[corner]));
        }
        shape
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_is_closed_faces_outwards_and_has_its_volume() {
        let mut clay = Clay::default();
        clay.add(0.01, &[[0.0, 0.0, 0.0, 1.0], [1.2, 1.6, 0.0, 1.0]]);
        let shape = clay.shape(0.15);
        let sixths = shape.indices.chunks_exact(3).map(|triangle| {
            let [a, b, c] = [0, 1, 2].map(|corner| shape.positions[triangle[corner] as usize]);
            a.dot(b.cross(c))
        });
        let exact = std::f32::consts::PI * (2.0 + 4.0 / 3.0);
        let share = sixths.sum::<f32>() / 6.0 / exact;
        assert!((0.98..=1.0).contains(&share), "{share}");
    }
}
