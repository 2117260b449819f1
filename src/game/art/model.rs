//! Painted shapes gathered into one mesh per surface.

use std::collections::BTreeMap;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::{
    detail::Shown,
    gpu::Gpu,
    paint::{Paint, Surface},
    plain::{PlainMesh, PlainVertex},
    shapes::{self, Line, Shape},
};

/// The light that reaches a vertex, each part from 0 to about 1.
#[derive(Clone, Copy, Debug)]
pub struct Baked {
    pub open_sky: f32,
    pub sun: f32,
    pub firelight: f32,
}

impl Baked {
    /// For things that move about, and so cannot be baked where they stand.
    pub const ROAMING: Self = Self {
        open_sky: 1.0,
        sun: 0.5,
        firelight: 0.35,
    };
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
    pub baked: Baked,
}

#[derive(Clone, Default)]
pub struct Part {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// Where in `indices` each span but the last ends.
    span_ends: Vec<(u32, Shown)>,
}

/// A thin shape is kept in two forms, and each quality draws one of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Solid,
    ThinSolid,
    /// Each point is two vertices. The normal runs along the line, and the texture coordinates are
    /// the signed half width and, at the two ends, -1 and 1.
    Lines,
}

#[derive(Clone, Default)]
pub struct Model {
    parts: BTreeMap<(Surface, Form), Part>,
}

impl Model {
    pub fn of(paint: Paint, shape: Shape) -> Self {
        let mut model = Self::default();
        model.add(paint, shape);
        model
    }

    pub fn add(&mut self, paint: Paint, shape: Shape) {
        let repeat_m = paint.surface.repeat_m();
        self.add_mapped(paint, shape, |position, normal| {
            project(position, normal) / repeat_m
        });
    }

    /// Adds a shape with texture coordinates of the caller's choosing.
    pub fn add_mapped(&mut self, paint: Paint, shape: Shape, uv: impl Fn(Vec3, Vec3) -> Vec2) {
        let colour = paint.colour.linear();
        let vertices = shape
            .positions
            .iter()
            .zip(&shape.normals)
            .map(|(&position, &normal)| Vertex {
                position,
                normal,
                uv: uv(position, normal),
                colour,
                baked: Baked::ROAMING,
            });
        let line = shape.line.as_ref().filter(|_| paint.surface.is_smooth());
        let form = line.map_or(Form::Solid, |_| Form::ThinSolid);
        self.part(paint.surface, form)
            .extend(vertices, &shape.indices);
        if let Some(line) = line {
            self.part(paint.surface, Form::Lines).add_line(line, colour);
        }
    }

    fn part(&mut self, surface: Surface, form: Form) -> &mut Part {
        self.parts.entry((surface, form)).or_default()
    }

    /// Adds a shape, and its reflection from left to right.
    pub fn add_pair(&mut self, paint: Paint, shape: Shape) {
        self.add(paint, shape.clone());
        self.add(paint, shape.mirrored());
    }

    /// Adds a round glow facing +z.
    pub fn add_halo(&mut self, paint: Paint, radius: f32, place: Transform) {
        let mut halo = Self::default();
        let disc = shapes::flat(&shapes::circle(radius, 8), &[]);
        halo.add_mapped(paint, disc, |position, _| {
            position.truncate() / radius * 0.54 + 0.5
        });
        self.merge(&halo, place);
    }

    pub fn merge(&mut self, other: &Self, place: Transform) {
        for (&(surface, form), part) in &other.parts {
            let widened = match form {
                Form::Lines => Vec2::new(place.scale.min_element(), 1.0),
                Form::Solid | Form::ThinSolid => Vec2::ONE,
            };
            let vertices = part.vertices.iter().map(|vertex| Vertex {
                position: place.transform_point(vertex.position),
                normal: place.rotation * vertex.normal,
                uv: vertex.uv * widened,
                ..*vertex
            });
            self.part(surface, form).extend(vertices, &part.indices);
        }
    }

    /// What was added since the last call is drawn, or left out as unseen, apart from the rest.
    pub fn end_span(&mut self, shown: Shown) {
        self.parts
            .values_mut()
            .for_each(|part| part.end_span(shown));
    }

    pub fn vertices(&self) -> impl Iterator<Item = &Vertex> {
        self.parts.values().flat_map(|part| &part.vertices)
    }

    /// The triangles of all surfaces but these.
    pub fn triangles_but(&self, left_out: &[Surface]) -> impl Iterator<Item = [&Vertex; 3]> {
        let parts = (self.parts.iter())
            .filter(|((surface, form), _)| !left_out.contains(surface) && *form != Form::Lines);
        parts.flat_map(|(_, part)| {
            let triangles = part.indices.as_chunks().0.iter();
            triangles.map(|corners: &[u32; 3]| corners.map(|at| &part.vertices[at as usize]))
        })
    }

    /// The triangles that cast a shadow.
    pub fn opaque_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles_but(&[Surface::Luminous, Surface::Halo, Surface::Glass])
            .map(|corners| corners.map(|corner| corner.position))
    }

    pub fn vertices_mut(&mut self) -> impl Iterator<Item = &mut Vertex> {
        self.parts.values_mut().flat_map(|part| &mut part.vertices)
    }

    /// Drops the faces that look well away from +z, for a model that is seen only from there.
    pub fn front_only(mut self) -> Self {
        for Part {
            vertices, indices, ..
        } in self.parts.values_mut()
        {
            let faces_front = |corners: &&[u32]| {
                corners
                    .iter()
                    .any(|&at| vertices[at as usize].normal.z > -0.3)
            };
            *indices = indices
                .chunks_exact(3)
                .filter(faces_front)
                .flatten()
                .copied()
                .collect();
        }
        self
    }

    pub fn lit(mut self, baked: Baked) -> Self {
        self.vertices_mut().for_each(|vertex| vertex.baked = baked);
        self
    }

    /// Thin shapes come as lines, or else as solids.
    pub fn into_parts(self, lines: bool) -> impl Iterator<Item = (Surface, Form, Part)> {
        let unused = if lines { Form::ThinSolid } else { Form::Lines };
        (self.parts.into_iter())
            .filter(move |((_, form), part)| *form != unused && !part.indices.is_empty())
            .map(|((surface, form), part)| (surface, form, part))
    }
}

/// Texture coordinates in metres, from the side that the face looks at most.
fn project(position: Vec3, normal: Vec3) -> Vec2 {
    let facing = normal.abs();
    if facing.y > facing.x.max(facing.z) {
        position.xz()
    } else if facing.x > facing.z {
        // The shift keeps the two walls of a corner from mirroring each other.
        Vec2::new(position.z + 2.3, -position.y)
    } else {
        Vec2::new(position.x, -position.y)
    }
}

impl Part {
    fn extend(&mut self, vertices: impl Iterator<Item = Vertex>, indices: &[u32]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices
            .extend(indices.iter().map(|index| index + first));
    }

    fn add_line(&mut self, line: &Line, colour: Vec3) {
        let last = line.points.len() as u32 - 1;
        let points = (0..).zip(&line.points).zip(line.tangents());
        let vertices = points.flat_map(|((index, &position), normal)| {
            let end = f32::from(index == last) - f32::from(index == 0);
            [-line.radius, line.radius].map(|side| Vertex {
                position,
                normal,
                uv: Vec2::new(side, if line.is_closed() { 0.0 } else { end }),
                colour,
                baked: Baked::ROAMING,
            })
        });
        let quads = (0..last).flat_map(|leg| [0, 1, 3, 0, 3, 2].map(|corner| 2 * leg + corner));
        self.extend(vertices, &Vec::from_iter(quads));
    }

    fn column<T>(&self, value: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(value).collect()
    }

    fn end_span(&mut self, shown: Shown) {
        let end = self.indices.len() as u32;
        if self.span_ends.last().map_or(0, |&(end, _)| end) < end {
            self.span_ends.push((end, shown));
        }
    }

    /// For the project's own shader, which reads the baked light.
    pub fn plain_mesh(mut self, gpu: &Gpu) -> PlainMesh {
        self.end_span(Shown::Always);
        let vertices = self.column(|vertex| PlainVertex {
            position: vertex.position,
            normal: vertex.normal,
            uv: vertex.uv,
            colour: vertex.colour,
            baked: Vec3::new(
                vertex.baked.open_sky,
                vertex.baked.sun,
                vertex.baked.firelight,
            ),
        });
        PlainMesh::new(gpu, &vertices, self.indices, &self.span_ends)
    }

    /// For PBR, which casts its own light but knows nothing of dark corners.
    pub fn pbr_mesh(&self) -> Mesh {
        let tangents = self.column(|vertex| {
            let facing = vertex.normal.abs();
            let along_u = if facing.x > facing.y.max(facing.z) {
                Vec3::Z
            } else {
                Vec3::X
            };
            let along_v = if facing.y > facing.x.max(facing.z) {
                Vec3::Z
            } else {
                Vec3::NEG_Y
            };
            let tangent = along_u
                .reject_from_normalized(vertex.normal)
                .normalize_or(Vec3::X);
            tangent.extend(vertex.normal.cross(tangent).dot(along_v).signum())
        });
        let colours =
            self.column(|vertex| (vertex.colour * (0.3 + 0.7 * vertex.baked.open_sky)).extend(1.0));
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            self.column(|vertex| vertex.position),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.column(|vertex| vertex.normal))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.column(|vertex| vertex.uv))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents)
        .with_inserted_indices(Indices::U32(self.indices.clone()))
    }

    pub fn bounds(&self) -> bevy::camera::primitives::Aabb {
        bevy::camera::primitives::Aabb::enclosing(
            self.vertices.iter().map(|vertex| vertex.position),
        )
        .unwrap_or_default()
    }
}
