//! Puts what is to be drawn in the order that costs least, and joins the copies of one mesh into one call.

use std::{ops::Range, sync::Arc};

use bevy::{
    camera::primitives::Aabb,
    math::{Affine3, Affine3A, Affine3Ext},
    prelude::*,
};
use bytemuck::{Pod, Zeroable};

use crate::game::art::{
    bounds::gap_m,
    plain::{PlainPart, Response},
};

/// A wall is drawn as if it were this much further off, so that what stands before it comes first.
const BACKDROP_SETBACK_M: f32 = 4.0;

/// A part that reaches further than this from its middle is drawn after smaller ones.
const VAST_M: f32 = 12.0;

/// One that reaches less far than this covers too few pixels to be worth a change of pipeline.
const SMALL_M: f32 = 0.4;

/// So does one that lies wholly beyond this.
const FAR_M: f32 = 8.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    world_from_local: [[f32; 4]; 3],
    brightness: f32,
}

impl Instance {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32
        ],
    };
}

pub(super) struct Draw {
    pub part: PlainPart,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
}

/// What is blended comes after all that it may lie over. A mesh or a texture is known by its
/// address, which brings its uses together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Small {
        response: Response,
        mesh: usize,
    },
    Near {
        distance_mm: u32,
    },
    Far {
        response: Response,
        texture: usize,
        distance_mm: u32,
    },
    Vast {
        distance_mm: u32,
    },
    Sky,
    SkyAdded,
    Lines,
    Glow {
        mesh: usize,
    },
}

impl Order {
    fn of(part: &PlainPart, bounds: &Aabb, eye: Vec3) -> Self {
        let (response, mesh) = (part.material.response, Arc::as_ptr(&part.mesh).addr());
        let reach_m = bounds.half_extents.max_element();
        let setback_m = match response {
            _ if reach_m > VAST_M => reach_m,
            Response::Backdrop => BACKDROP_SETBACK_M,
            _ => 0.0,
        };
        let distance_mm = (1000.0 * (eye.distance(bounds.center.into()) + setback_m)) as u32;
        match response {
            _ if part.material.lines => Self::Lines,
            Response::Sky => Self::Sky,
            Response::SkyAdded => Self::SkyAdded,
            Response::Glow => Self::Glow { mesh },
            _ if reach_m < SMALL_M => Self::Small { response, mesh },
            _ if reach_m > VAST_M => Self::Vast { distance_mm },
            _ if gap_m(bounds, eye) > FAR_M => Self::Far {
                response,
                texture: Arc::as_ptr(&part.material.texture.0).addr(),
                distance_mm,
            },
            _ => Self::Near { distance_mm },
        }
    }
}

struct Piece<'a> {
    order: Order,
    part: &'a PlainPart,
    indices: Range<u32>,
    instance: Instance,
}

/// What one frame shows, in no order yet.
pub(super) struct Pieces<'a> {
    eye: Vec3,
    all: Vec<Piece<'a>>,
}

impl<'a> Pieces<'a> {
    pub fn seen_from(eye: Vec3) -> Self {
        Self {
            eye,
            all: Vec::new(),
        }
    }

    /// `bounds` are the whole part's, in the world.
    pub fn add(
        &mut self,
        part: &'a PlainPart,
        place: Affine3A,
        bounds: &Aabb,
        spans: impl Iterator<Item = Range<u32>>,
    ) {
        let (order, first) = (Order::of(part, bounds, self.eye), self.all.len());
        let instance = Instance {
            world_from_local: Affine3::from(place).to_transpose().map(Into::into),
            brightness: part.material.brightness,
        };
        for span in spans {
            match self.all[first..].last_mut() {
                Some(last) if last.indices.end == span.start => last.indices.end = span.end,
                _ => self.all.push(Piece {
                    order,
                    part,
                    indices: span,
                    instance,
                }),
            }
        }
    }

    pub fn batched(mut self) -> (Vec<Draw>, Vec<Instance>) {
        self.all.sort_by_key(|piece| piece.order);
        let mut draws: Vec<Draw> = Vec::new();
        for (index, piece) in (0..).zip(&self.all) {
            match draws.last_mut() {
                Some(last)
                    if Arc::ptr_eq(&last.part.mesh, &piece.part.mesh)
                        && last.indices == piece.indices =>
                {
                    last.instances.end += 1
                }
                _ => draws.push(Draw {
                    part: piece.part.clone(),
                    indices: piece.indices.clone(),
                    instances: index..index + 1,
                }),
            }
        }
        (draws, self.all.iter().map(|piece| piece.instance).collect())
    }
}
