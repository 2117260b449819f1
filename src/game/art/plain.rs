//! The meshes and materials that `assets/shaders/plain.wgsl` draws. Each frees itself with its last user.

use std::sync::{Arc, OnceLock};

use bevy::{camera::primitives::Aabb, prelude::*};
use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;

use super::{
    detail::Shown,
    gpu::Gpu,
    picture::{Filtering, Picture},
    spans::{self, Span},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlainVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
    /// Open sky, share of the sun, firelight. PBR would multiply these in again as part of the colour.
    pub baked: Vec3,
}

impl PlainVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3
        ],
    };
}

pub struct PlainMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub bounds: Aabb,
    pub spans: Vec<Span>,
}

impl PlainMesh {
    /// `span_ends` are positions in `indices`, rising to its length.
    pub fn new(
        gpu: &Gpu,
        vertices: &[PlainVertex],
        mut indices: Vec<u32>,
        span_ends: &[(u32, Shown)],
    ) -> Self {
        let spans = spans::of(&mut indices, span_ends, |at| vertices[at as usize].position);
        let corners = spans
            .iter()
            .flat_map(|span| [span.bounds.min(), span.bounds.max()]);
        Self {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, vertices),
            indices: gpu.buffer(wgpu::BufferUsages::INDEX, &indices),
            bounds: Aabb::enclosing(corners.map(Vec3::from)).unwrap_or_default(),
            spans,
        }
    }
}

/// What a plain material does with the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Response {
    /// Diffuse, with no texture.
    Matte,
    Diffuse,
    /// Diffuse, but drawn after what stands before it, which saves its pixels.
    Backdrop,
    Metal,
    /// Gives its own light, with no texture.
    Luminous,
    /// Gives its own light, and shows its texture.
    Pictured,
    Sky,
    /// A sky that is added to another, while one act's gives way to the next.
    SkyAdded,
    Glow,
}

impl Response {
    pub fn is_textured(self) -> bool {
        !matches!(self, Self::Matte | Self::Metal | Self::Luminous)
    }

    pub fn is_added(self) -> bool {
        matches!(self, Self::Glow | Self::SkyAdded)
    }
}

/// A picture on the graphics card, or on its way there.
#[derive(Clone, Default)]
pub struct Texture(pub Arc<OnceLock<wgpu::BindGroup>>);

impl Texture {
    pub fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }

    pub fn fill(&self, gpu: &Gpu, picture: Picture, filtering: Filtering) {
        let size = picture.extent();
        let (mip_level_count, bytes) = picture.mipmapped();
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            },
            default(),
            &bytes,
        );
        let sampler = gpu.device.create_sampler(&filtering.sampler().as_wgpu());
        self.0
            .get_or_init(|| gpu.picture(&texture.create_view(&default()), &sampler));
    }
}

#[derive(Clone)]
pub struct Plain {
    pub response: Response,
    /// Never filled, and never read, if the response has no texture.
    pub texture: Texture,
    pub brightness: f32,
    /// The mesh holds centre lines, which the shader widens and gives smooth edges.
    pub lines: bool,
}

impl Plain {
    pub fn new(response: Response, texture: Texture) -> Self {
        Self {
            response,
            texture,
            brightness: 1.0,
            lines: false,
        }
    }
}

#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct PlainPart {
    pub mesh: Arc<PlainMesh>,
    pub material: Plain,
}

/// The light of the place where the camera is, in linear colours.
#[derive(Resource, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Lighting {
    pub to_sun: Vec4,
    pub sun: Vec4,
    pub sky: Vec4,
    pub ground: Vec4,
    pub flame: Vec4,
    /// The light that the player carries.
    pub lantern: Vec4,
    /// Colour, and density per metre.
    pub fog: Vec4,
    /// The sky's own colours, for PBR to mirror.
    pub zenith: Vec4,
    pub belt: Vec4,
    pub horizon: Vec4,
    /// Colour, and the share of the sky that is covered.
    pub cloud: Vec4,
}
