//! Render scale: the scene is drawn small and stretched over the window, under text that stays sharp.

use std::collections::HashMap;

use bevy::{
    prelude::*,
    render::{
        camera::ExtractedCamera,
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewTarget},
    },
};

use super::{
    DrawList,
    pipeline::{Recipe, takes_display_values},
};
use crate::game::art::gpu::Gpu;

/// The engine sizes its textures and its grid of lights from these.
pub(super) fn shrink_view(
    list: Res<DrawList>,
    mut cameras: Query<(&mut ExtractedCamera, &mut ExtractedView)>,
) {
    for (mut camera, mut view) in &mut cameras {
        if let Some(size) = camera.physical_target_size.filter(|_| list.scale < 1.0) {
            let size = (size.as_vec2() * list.scale).as_uvec2().max(UVec2::ONE);
            (camera.physical_target_size, camera.physical_viewport_size) = (Some(size), Some(size));
            view.viewport = UVec4::new(0, 0, size.x, size.y);
        }
    }
}

pub(super) struct Kit {
    sampler: wgpu::Sampler,
    pipelines: HashMap<(wgpu::TextureFormat, bool), wgpu::RenderPipeline>,
}

impl FromWorld for Kit {
    fn from_world(world: &mut World) -> Self {
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..default()
        };
        Self {
            sampler: world.resource::<Gpu>().device.create_sampler(&smooth),
            pipelines: HashMap::new(),
        }
    }
}

pub(super) fn draw(
    view: ViewQuery<&ViewTarget>,
    (gpu, list): (Res<Gpu>, Res<DrawList>),
    mut kit: Local<Kit>,
    mut context: RenderContext,
) {
    let view = view.into_inner();
    if list.direct {
        return;
    }
    let Some((colour, format)) = super::window_canvas(view, list.clear) else {
        return;
    };
    let picture = gpu.picture(view.main_texture_view(), &kit.sampler);
    let (from_display, to_display) = (
        takes_display_values(view.main_texture_format()),
        takes_display_values(format),
    );
    let pipeline = kit
        .pipelines
        .entry((format, from_display))
        .or_insert_with(|| {
            gpu.pipeline(Recipe {
                shader: &gpu.shader(include_str!("../../../assets/shaders/stretch.wgsl")),
                switches: &[
                    ("ENCODE", to_display && !from_display),
                    ("DECODE", from_display && !to_display),
                ],
                fragment: "fragment",
                groups: &[Some(&gpu.picture_layout)],
                buffers: &[],
                format,
                blend: None,
                depth: None,
                samples: 1,
            })
        });
    let mut pass = super::begin_flat_pass(&mut context, "stretch", colour);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &picture, &[]);
    pass.draw(0..3, 0..1);
}
