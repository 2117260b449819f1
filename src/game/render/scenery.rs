//! Draws the listed parts with `assets/shaders/plain.wgsl`.

use std::collections::HashMap;

use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    prelude::*,
    render::{
        renderer::{RenderContext, ViewQuery},
        view::{ViewDepthTexture, ViewTarget},
    },
};

use super::{
    DrawList,
    batches::Instance,
    list::Uniforms,
    pipeline::{Recipe, takes_display_values},
};
use crate::game::art::{
    gpu::Gpu,
    plain::{Plain, PlainPart, PlainVertex, Response},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    format: wgpu::TextureFormat,
    samples: u32,
}

pub(super) struct Kit {
    shader: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    pipelines: HashMap<(Response, bool, Target), wgpu::RenderPipeline>,
}

impl FromWorld for Kit {
    fn from_world(world: &mut World) -> Self {
        let gpu = world.resource::<Gpu>();
        let layout = gpu.layout(wgpu::ShaderStages::VERTEX, [Gpu::UNIFORMS]);
        let uniforms = gpu.buffer(
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            &[Uniforms::default()],
        );
        Self {
            shader: gpu.shader(include_str!("../../../assets/shaders/plain.wgsl")),
            group: gpu.group(&layout, [uniforms.as_entire_binding()]),
            layout,
            uniforms,
            pipelines: HashMap::new(),
        }
    }
}

impl Kit {
    fn pipeline(&mut self, gpu: &Gpu, material: &Plain, target: Target) -> &wgpu::RenderPipeline {
        use Response::*;
        let Plain {
            response, lines, ..
        } = *material;
        // Sharing a pipeline saves compiling it again.
        let response = if response == Backdrop {
            Diffuse
        } else {
            response
        };
        self.pipelines
            .entry((response, lines, target))
            .or_insert_with(|| {
                let groups = [Some(&self.layout), Some(&gpu.picture_layout)];
                let add = wgpu::BlendComponent {
                    dst_factor: wgpu::BlendFactor::One,
                    ..wgpu::BlendComponent::REPLACE
                };
                gpu.pipeline(Recipe {
                    shader: &self.shader,
                    switches: &[
                        ("LIT", matches!(response, Matte | Diffuse | Metal)),
                        ("LINES", lines),
                        ("METAL", response == Metal),
                        ("TEXTURED", response.is_textured()),
                        ("FOGGED", !matches!(response, Sky | SkyAdded)),
                        ("ADDED", response.is_added()),
                        ("DISPLAY", takes_display_values(target.format)),
                    ],
                    fragment: match response {
                        _ if lines => "lined",
                        Matte | Metal | Luminous => "coloured",
                        Diffuse | Backdrop => "sunlit",
                        Pictured | Sky | SkyAdded | Glow => "pictured",
                    },
                    groups: &groups[..1 + usize::from(response.is_textured())],
                    buffers: &[PlainVertex::LAYOUT, Instance::LAYOUT],
                    format: target.format,
                    blend: match lines {
                        true => Some(wgpu::BlendState::ALPHA_BLENDING),
                        false => response.is_added().then_some(wgpu::BlendState {
                            color: add,
                            alpha: wgpu::BlendComponent::REPLACE,
                        }),
                    },
                    depth: Some(wgpu::DepthStencilState {
                        format: CORE_3D_DEPTH_FORMAT,
                        depth_write_enabled: Some(
                            !lines && !response.is_added() && response != Sky,
                        ),
                        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                        stencil: default(),
                        bias: default(),
                    }),
                    samples: target.samples,
                })
            })
    }
}

pub(super) fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture, &Msaa)>,
    (gpu, list): (Res<Gpu>, Res<DrawList>),
    mut kit: Local<Kit>,
    mut context: RenderContext,
) {
    let (view, depth, msaa) = view.into_inner();
    let canvas = if list.direct {
        super::window_canvas(view, list.clear)
    } else {
        Some((view.get_color_attachment(), view.main_texture_format()))
    };
    let Some((colour, format)) = canvas else {
        return;
    };
    let target = Target {
        format,
        samples: msaa.samples(),
    };
    let mut pass = context
        .command_encoder()
        .begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scenery"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: Some(depth.get_attachment(wgpu::StoreOp::Store)),
            ..default()
        });
    if list.draws.is_empty() {
        return;
    }
    gpu.queue
        .write_buffer(&kit.uniforms, 0, bytemuck::bytes_of(&list.uniforms));
    let instances = gpu.buffer(wgpu::BufferUsages::VERTEX, &list.instances);
    pass.set_vertex_buffer(1, instances.slice(..));
    pass.set_bind_group(0, &kit.group, &[]);
    let mut bound = None;
    for draw in &list.draws {
        let PlainPart { mesh, material } = &draw.part;
        pass.set_pipeline(kit.pipeline(&gpu, material, target));
        if let Some(picture) = material.texture.0.get() {
            pass.set_bind_group(1, picture, &[]);
        }
        if bound.replace(&mesh.vertices) != Some(&mesh.vertices) {
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
    }
}
