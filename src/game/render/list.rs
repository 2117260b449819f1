//! Lists the plain parts that the camera sees, in the order that saves most pixels.

use std::{ops::Range, sync::Arc};

use bevy::{
    camera::primitives::{Aabb, Frustum},
    diagnostic::FrameCount,
    math::{Affine3A, Affine3Ext, Vec3A},
    prelude::*,
    render::MainWorld,
};
use bytemuck::{Pod, Zeroable};

use crate::game::{
    art::{
        plain::{Lighting, PlainMesh, PlainPart, Response, Texture},
        texture_jobs::TextureJobs,
    },
    graphics::Graphics,
    scene::sight::Sight,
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
    pub texture: Texture,
    pub instance: u32,
    order_m: f32,
}

/// One frame of the project's own passes.
#[derive(Resource, Default)]
pub struct DrawList {
    pub(super) uniforms: Uniforms,
    pub(super) instances: Vec<Instance>,
    pub(super) draws: Vec<Draw>,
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
    (jobs, frame): (Res<TextureJobs>, Res<FrameCount>),
) {
    let (camera, eye, frustum) = *eye;
    let view_from_world = Mat4::from(eye.affine().inverse());
    // The editor has no scene to light or to scale.
    let uses_pbr = graphics.uses_pbr() && stage.is_some();
    let scale = stage.map_or(1.0, |_| settings.render_scale);
    let is_seen = |pending| {
        pbr_parts
            .iter()
            .any(|(material, seen)| seen.get() && material.id() == pending)
    };
    loading.0 = uses_pbr && (frame.0 < FRAMES_WITHOUT_PBR || jobs.pending_materials().any(is_seen));
    *list = DrawList {
        uniforms: Uniforms {
            clip_from_world: camera.clip_from_view() * view_from_world,
            view_from_world,
            eye: eye.translation().extend(1.0),
            lighting: *lighting,
        },
        clear: clear.0,
        uses_pbr,
        direct: graphics.software && !uses_pbr && scale == 1.0,
        scale,
        ..default()
    };
    for (part, place, _) in parts.iter().filter(|(.., shown)| shown.get()) {
        let place = place.affine();
        let seen = |bounds: &Aabb| {
            let bounds = placed(bounds, &place);
            (frustum.intersects_obb(&bounds, &Affine3A::IDENTITY, true, false)
                && sight.reaches(&bounds))
            .then(|| bounds.center.distance(eye.translation_vec3a()))
        };
        let Some(distance_m) = seen(&part.mesh.bounds) else {
            continue;
        };
        let material = &part.material;
        if material.response.is_textured() && !material.texture.is_ready() {
            // A clue or a name plate is not worth holding the whole scene back for.
            loading.0 |= material.response != Response::Pictured;
            continue;
        }
        let reach_m = placed(&part.mesh.bounds, &place).half_extents.max_element();
        let order_m = match material.response {
            Response::Sky => f32::MAX,
            Response::SkyAdded | Response::Glow => f32::INFINITY,
            _ if reach_m > VAST_M => distance_m + reach_m,
            Response::Backdrop => distance_m + BACKDROP_SETBACK_M,
            _ => distance_m,
        };
        let spans = part.mesh.spans.iter();
        let whole = spans.len() == 1;
        let shown = spans.filter(|(_, bounds, shown)| {
            shown.from(eye.translation()) && (whole || seen(bounds).is_some())
        });
        list.add(part, place, order_m, shown.map(|(span, ..)| span.clone()));
    }
    if loading.0 {
        list.draws.clear();
        list.uses_pbr = false;
    }
    list.draws.sort_by(|a, b| a.order_m.total_cmp(&b.order_m));
}

impl DrawList {
    fn add(
        &mut self,
        part: &PlainPart,
        place: Affine3A,
        order_m: f32,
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
                    texture: part.material.texture.clone(),
                    instance,
                    order_m,
                }),
            }
        }
    }
}

fn placed(bounds: &Aabb, place: &Affine3A) -> Aabb {
    let half_extents: Vec3A = place.matrix3.abs() * bounds.half_extents;
    Aabb {
        center: place.transform_point3a(bounds.center),
        half_extents,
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
