//! Makes the pipelines of the project's own passes.

use bevy::prelude::*;

use crate::game::art::gpu::Gpu;

/// What sets one pipeline apart from another.
pub(super) struct Recipe<'a> {
    pub shader: &'a wgpu::ShaderModule,
    pub switches: &'a [(&'a str, bool)],
    pub fragment: &'a str,
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [wgpu::VertexBufferLayout<'a>],
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
    /// Absent for flat drawing, which also shows both sides of a triangle.
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl Gpu {
    pub(super) fn shader(&self, wgsl: &str) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            })
    }

    pub(super) fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let constants: Vec<_> = recipe
            .switches
            .iter()
            .map(|&(name, on)| (name, f64::from(on)))
            .collect();
        let options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..default()
        };
        let layout = self
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: recipe.groups,
                ..default()
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(recipe.fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: recipe.shader,
                    entry_point: Some("vertex"),
                    compilation_options: options.clone(),
                    buffers: recipe.buffers,
                },
                primitive: wgpu::PrimitiveState {
                    cull_mode: recipe.depth.is_some().then_some(wgpu::Face::Back),
                    ..default()
                },
                depth_stencil: recipe.depth,
                multisample: wgpu::MultisampleState {
                    count: recipe.samples,
                    ..default()
                },
                fragment: Some(wgpu::FragmentState {
                    module: recipe.shader,
                    entry_point: Some(recipe.fragment),
                    compilation_options: options,
                    targets: &[Some(wgpu::ColorTargetState {
                        format: recipe.format,
                        blend: recipe.blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}

/// Whether shaders must write display values to this format themselves, in place of linear light.
pub(super) fn takes_display_values(format: wgpu::TextureFormat) -> bool {
    matches!(
        format,
        wgpu::TextureFormat::Rgba8Unorm | wgpu::TextureFormat::Bgra8Unorm
    )
}
