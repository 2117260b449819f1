//! Lists the plain parts that the camera sees, in the order that saves most pixels.

use std::{cmp::Ordering, ops::Range, sync::Arc};

use bevy::{
    camera::primitives::{Aabb, Frustum},
    diagnostic::FrameCount,
    light::{CascadeShadowConfig, Cascades},
    math::{Affine3A, Affine3Ext},
    prelude::*,
    render::MainWorld,
};
use bytemuck::{Pod, Zeroable};

use super::atmosphere::Air;
use crate::game::{
    art::{
        bounds::placed,
        gpu::Gpu,
        plain::{Lighting, PlainMesh, PlainPart, Response, Texture},
        texture_jobs::TextureJobs,
    },
    graphics::Graphics,
    scene::{screen::Screen, sight::Sight},
    settings::Settings,
    stage::{Eye, Loading, Stage},
};

/// A wall is drawn as if it were this much further off, so that what stands before it comes first.
const BACKDROP_SETBACK_M: f32 = 4.0;

/// A part that reaches further than this from its middle is drawn after smaller ones.
const VAST_M: f32 = 12.0;

/// The engine loads its shaders in its first frames, and until then leaves out what is lit by PBR.
const FRAMES_WITHOUT_PBR: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lighting>()
        .init_resource::<DrawList>()
        .add_systems(Last, gather);
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    clip_from_world: Mat4,
    view_from_world: Mat4,
    /// The camera's place, and the height of a pixel one metre from it.
    eye: Vec4,
    lighting: Lighting,
}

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
    pub mesh: Arc<PlainMesh>,
    pub indices: Range<u32>,
    pub response: Response,
    pub lines: bool,
    pub texture: Texture,
    pub instance: u32,
    order: Order,
}

/// What is blended comes after all that it may lie over.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Order {
    Solid { distance_m: f32 },
    Sky,
    SkyAdded,
    Lines,
    Glow,
}

/// One frame of the project's own passes.
#[derive(Resource, Default)]
pub struct DrawList {
    pub(super) uniforms: Uniforms,
    pub(super) instances: Vec<Instance>,
    pub(super) draws: Vec<Draw>,
    /// Present if occlusion and haze are to be added.
    pub(super) air: Option<Air>,
    pub(super) clear: Color,
    pub(super) uses_pbr: bool,
    /// Nothing needs the picture afterwards, so it is drawn straight to the window.
    pub(super) direct: bool,
    pub(super) scale: f32,
}

pub fn gather(
    (mut list, mut loading): (ResMut<DrawList>, ResMut<Loading>),
    (graphics, settings, clear): (Res<Graphics>, Res<Settings>, Res<ClearColor>),
    (lighting, sight, stage): (Res<Lighting>, Res<Sight>, Option<Res<Stage>>),
    eye: Single<(&Camera, &GlobalTransform, &Frustum), With<Eye>>,
    parts: Query<(&PlainPart, &GlobalTransform, &InheritedVisibility)>,
    pbr_parts: Query<(&MeshMaterial3d<StandardMaterial>, &ViewVisibility)>,
    (jobs, frame, gpu): (Res<TextureJobs>, Res<FrameCount>, Res<Gpu>),
    shadows: Single<(&Cascades, &CascadeShadowConfig)>,
) {
    let (camera, eye, frustum) = *eye;
    let view_from_world = Mat4::from(eye.affine().inverse());
    // The editor has no scene to light or to scale.
    let uses_pbr = graphics.uses_pbr() && stage.is_some();
    let scale = stage.as_ref().map_or(1.0, |_| settings.render_scale);
    let is_seen = |pending| {
        pbr_parts
            .iter()
            .any(|(material, seen)| seen.get() && material.id() == pending)
    };
    loading.0 = uses_pbr && (frame.0 < FRAMES_WITHOUT_PBR || jobs.pending_materials().any(is_seen));
    let rows = camera.physical_target_size().unwrap_or(UVec2::ONE).y as f32 * scale;
    let pixel_m = 2.0 / (camera.clip_from_view().y_axis.y * rows);
    let has_air = uses_pbr && graphics.has_atmosphere(gpu.is_webgl);
    *list = DrawList {
        air: has_air.then(|| Air::new((camera, eye), &lighting, *shadows)),
        uniforms: Uniforms {
            clip_from_world: camera.clip_from_view() * view_from_world,
            view_from_world,
            eye: eye.translation().extend(pixel_m),
            lighting: *lighting,
        },
        clear: clear.0,
        uses_pbr,
        direct: graphics.software && !uses_pbr && scale == 1.0,
        scale,
        ..default()
    };
    let screen = stage
        .and_then(|stage| Screen::before(stage.layout(), eye.affine(), camera.clip_from_view()));
    let is_in_view = |bounds: &Aabb| {
        frustum.intersects_obb_identity(bounds)
            && !screen.as_ref().is_some_and(|screen| screen.hides(bounds))
            && sight.reaches(bounds)
    };
    for (part, place, _) in parts.iter().filter(|(.., shown)| shown.get()) {
        let place = place.affine();
        let bounds = placed(&part.mesh.bounds, &place);
        if !is_in_view(&bounds) {
            continue;
        }
        let material = &part.material;
        if material.response.is_textured() && !material.texture.is_ready() {
            // A clue or a name plate is not worth holding the whole scene back for.
            loading.0 |= material.response != Response::Pictured;
            continue;
        }
        let distance_m = bounds.center.distance(eye.translation_vec3a());
        let reach_m = bounds.half_extents.max_element();
        let order = match material.response {
            _ if material.lines => Order::Lines,
            Response::Sky => Order::Sky,
            Response::SkyAdded => Order::SkyAdded,
            Response::Glow => Order::Glow,
            _ if reach_m > VAST_M => Order::Solid {
                distance_m: distance_m + reach_m,
            },
            Response::Backdrop => Order::Solid {
                distance_m: distance_m + BACKDROP_SETBACK_M,
            },
            _ => Order::Solid { distance_m },
        };
        let spans = part.mesh.spans.iter();
        let whole = spans.len() == 1;
        let shown = spans.filter(|(_, bounds, shown)| {
            shown.from(eye.translation()) && (whole || is_in_view(&placed(bounds, &place)))
        });
        list.add(part, place, order, shown.map(|(span, ..)| span.clone()));
    }
    if loading.0 {
        list.draws.clear();
        (list.uses_pbr, list.air) = (false, None);
    }
    list.draws
        .sort_by(|a, b| a.order.partial_cmp(&b.order).unwrap_or(Ordering::Equal));
}

impl DrawList {
    fn add(
        &mut self,
        part: &PlainPart,
        place: Affine3A,
        order: Order,
        spans: impl Iterator<Item = Range<u32>>,
    ) {
        let instance = self.instances.len() as u32;
        self.instances.push(Instance {
            world_from_local: bevy::math::Affine3::from(place)
                .to_transpose()
                .map(Into::into),
            brightness: part.material.brightness,
        });
        for span in spans {
            match self.draws.last_mut() {
                Some(last) if last.instance == instance && last.indices.end == span.start => {
                    last.indices.end = span.end
                }
                _ => self.draws.push(Draw {
                    mesh: part.mesh.clone(),
                    indices: span,
                    response: part.material.response,
                    lines: part.material.lines,
                    texture: part.material.texture.clone(),
                    instance,
                    order,
                }),
            }
        }
    }
}

pub(super) fn extract(mut main: ResMut<MainWorld>, mut list: ResMut<DrawList>) {
    let mut gathered = main.resource_mut::<DrawList>();
    *list = DrawList {
        instances: std::mem::take(&mut gathered.instances),
        draws: std::mem::take(&mut gathered.draws),
        ..*gathered
    };
}
