//! Adds ambient occlusion and sunlit haze to what PBR has drawn, with `assets/shaders/atmosphere.wgsl`.
//!
//! The engine's own occlusion cannot be used with multisampling, and its own haze is grainy unless
//! frames are blended over time, which would smear a turning maze.

use bevy::{
    light::{CascadeShadowConfig, Cascades},
    pbr::{ShadowSamplers, ViewShadowBindings},
    prelude::*,
    render::{
        renderer::{RenderContext, ViewQuery},
        view::{ViewDepthTexture, ViewTarget},
    },
};
use bytemuck::{Pod, Zeroable};

use super::{DrawList, pipeline::Recipe};
use crate::game::art::{gpu::Gpu, plain::Lighting};

const ESTIMATES: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Air {
    world_from_view: Mat4,
    shadow_from_world: [Mat4; 4],
    shadow_bounds_m: [f32; 4],
    lens: Vec4,
    to_sun: Vec4,
    sun: Vec4,
}

impl Air {
    pub(super) fn new(
        (camera, eye): (&Camera, &GlobalTransform),
        lighting: &Lighting,
        (cascades, config): (&Cascades, &CascadeShadowConfig),
    ) -> Self {
        let clip = camera.clip_from_view();
        let mut air = Self {
            world_from_view: eye.to_matrix(),
            lens: Vec4::new(
                clip.x_axis.x.recip(),
                clip.y_axis.y.recip(),
                clip.w_axis.z,
                lighting.fog.w,
            ),
            to_sun: lighting.to_sun,
            sun: lighting.sun,
            ..default()
        };
        let maps = cascades.cascades.values().flatten().zip(&config.bounds);
        for (index, (map, &bound_m)) in maps.enumerate() {
            air.shadow_from_world[index] = map.clip_from_world;
            air.shadow_bounds_m[index] = bound_m;
        }
        air
    }
}

pub(super) struct Kit {
    layout: wgpu::BindGroupLayout,
    measure: wgpu::RenderPipeline,
    apply: wgpu::RenderPipeline,
    estimates: Option<wgpu::Texture>,
}

impl Kit {
    fn new(gpu: &Gpu, format: wgpu::TextureFormat, samples: u32) -> Self {
        let depths = |view_dimension, multisampled| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension,
            multisampled,
        };
        let layout = gpu.layout(
            wgpu::ShaderStages::FRAGMENT,
            [
                Gpu::UNIFORMS,
                depths(wgpu::TextureViewDimension::D2, true),
                depths(wgpu::TextureViewDimension::D2Array, false),
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            ],
        );
        let shader = gpu.shader(include_str!("../../../assets/shaders/atmosphere.wgsl"));
        let groups = [Some(&layout), Some(&gpu.picture_layout)];
        let recipe = |fragment, groups| Recipe {
            shader: &shader,
            switches: &[],
            fragment,
            groups,
            buffers: &[],
            format: ESTIMATES,
            blend: None,
            depth: None,
            samples: 1,
        };
        let measure = gpu.pipeline(recipe("measure", &groups[..1]));
        let apply = gpu.pipeline(Recipe {
            format,
            samples,
            blend: Some(wgpu::BlendState {
                color: wgpu::BlendComponent {
                    dst_factor: wgpu::BlendFactor::SrcAlpha,
                    ..wgpu::BlendComponent::REPLACE
                },
                alpha: wgpu::BlendComponent::OVER,
            }),
            ..recipe("apply", &groups)
        });
        Self {
            layout,
            measure,
            apply,
            estimates: None,
        }
    }

    fn estimates(&mut self, gpu: &Gpu, size: wgpu::Extent3d) -> wgpu::TextureView {
        self.estimates.take_if(|kept| kept.size() != size);
        let texture = self.estimates.get_or_insert_with(|| {
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("occlusion and haze"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: ESTIMATES,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            })
        });
        texture.create_view(&default())
    }
}

pub(super) fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture, &ViewShadowBindings, &Msaa)>,
    (gpu, list, samplers): (Res<Gpu>, Res<DrawList>, Res<ShadowSamplers>),
    mut kit: Local<Option<Kit>>,
    mut context: RenderContext,
) {
    let (view, depth, shadows, msaa) = view.into_inner();
    let Some(air) = list.air else {
        *kit = None;
        return;
    };
    let kit = kit.get_or_insert_with(|| Kit::new(&gpu, view.main_texture_format(), msaa.samples()));
    let uniforms = gpu.buffer(wgpu::BufferUsages::UNIFORM, &[air]);
    let scene = gpu.group(
        &kit.layout,
        [
            uniforms.as_entire_binding(),
            wgpu::BindingResource::TextureView(depth.view()),
            wgpu::BindingResource::TextureView(&shadows.directional_light_depth_texture_view),
            wgpu::BindingResource::Sampler(&samplers.directional_light_comparison_sampler),
        ],
    );
    let estimates = kit.estimates(&gpu, depth.texture.size());
    let canvas = wgpu::RenderPassColorAttachment {
        view: &estimates,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    let mut pass = super::begin_flat_pass(&mut context, "measure the air", canvas);
    pass.set_pipeline(&kit.measure);
    pass.set_bind_group(0, &scene, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);

    // The scenery's pass follows, and resolves the samples.
    let canvas = wgpu::RenderPassColorAttachment {
        resolve_target: None,
        ..view.get_color_attachment()
    };
    let estimates = gpu.picture(&estimates, &gpu.device.create_sampler(&default()));
    let mut pass = super::begin_flat_pass(&mut context, "apply the air", canvas);
    pass.set_pipeline(&kit.apply);
    pass.set_bind_group(0, &scene, &[]);
    pass.set_bind_group(1, &estimates, &[]);
    pass.draw(0..3, 0..1);
}
