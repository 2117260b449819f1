//! Lists the plain parts that the camera sees.

use bevy::{
    camera::primitives::{Aabb, Frustum},
    diagnostic::FrameCount,
    light::{CascadeShadowConfig, Cascades},
    math::Affine3A,
    prelude::*,
    render::MainWorld,
};
use bytemuck::{Pod, Zeroable};

use super::{
    atmosphere::Air,
    batches::{Draw, Instance, Pieces},
};
use crate::game::{
    art::{
        bounds::placed,
        gpu::Gpu,
        plain::{Lighting, PlainPart, Response},
        texture_jobs::TextureJobs,
    },
    graphics::Graphics,
    scene::{screen::Screen, sight::Sight},
    settings::Settings,
    stage::{Eye, Loading, Stage},
};

/// The engine loads its shaders in its first frames, and until then leaves out what is lit by PBR.
const FRAMES_WITHOUT_PBR: u32 = 5;

/// Scenery is left out where it is smaller than this radius, and too fine for its pixels to show.
const SPECK_PX: f32 = 10.0;

/// The same for what is placed in a frame of its own, such as a pursuer, which must be seen from afar.
const PLACED_SPECK_PX: f32 = 2.5;

/// Too fine is more triangles than this to each square of the radius.
const TRIANGLES_PER_PX2: f32 = 12.0;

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
    let mut pieces = Pieces::seen_from(eye.translation());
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
        let spans = part.mesh.spans.iter();
        let whole = spans.len() == 1;
        let speck_px = match material.response {
            Response::Luminous | Response::Glow => 0.0,
            _ if place == Affine3A::IDENTITY => SPECK_PX,
            _ => PLACED_SPECK_PX,
        };
        let shown = spans
            .filter(|span| span.shown.from(eye.translation()))
            .filter(|span| {
                let bounds = placed(&span.bounds, &place);
                let distance_m = bounds.center.distance(eye.translation_vec3a());
                let radius_px = bounds.half_extents.max_element() / (distance_m * pixel_m);
                let is_speck = radius_px < speck_px
                    && (span.indices.len() / 3) as f32 > TRIANGLES_PER_PX2 * radius_px * radius_px;
                !is_speck && (whole || is_in_view(&bounds))
            });
        pieces.add(part, place, &bounds, shown.map(|span| span.indices.clone()));
    }
    match loading.0 {
        true => (list.uses_pbr, list.air) = (false, None),
        false => (list.draws, list.instances) = pieces.batched(),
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
