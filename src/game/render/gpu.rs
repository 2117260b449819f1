//! The graphics card, and what all the passes need from it.

use bevy::{
    prelude::*,
    render::renderer::{RenderDevice, RenderQueue},
};
use bytemuck::NoUninit;
use wgpu::util::DeviceExt;

/// Usable from any thread.
#[derive(Resource, Clone)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// A texture and its sampler.
    pub(super) picture_layout: wgpu::BindGroupLayout,
}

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
    pub(super) fn of(world: &World) -> Self {
        let device = world.resource::<RenderDevice>().wgpu_device().clone();
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            picture_layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("picture"),
                entries: &[entry(0, texture), entry(1, sampler)],
            }),
            queue: wgpu::Queue::clone(world.resource::<RenderQueue>()),
            device,
        }
    }

    pub(super) fn buffer<T: NoUninit>(
        &self,
        usage: wgpu::BufferUsages,
        contents: &[T],
    ) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(contents),
                usage,
            })
    }

    pub(super) fn picture(
        &self,
        view: &wgpu::TextureView,
        sampler: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        let resources = [
            wgpu::BindingResource::TextureView(view),
            wgpu::BindingResource::Sampler(sampler),
        ];
        self.group(&self.picture_layout, resources)
    }

    pub(super) fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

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
