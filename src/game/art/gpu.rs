//! The graphics card, and what all the passes need from it.

use bevy::{
    prelude::*,
    render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
};
use bytemuck::NoUninit;
use wgpu::util::DeviceExt;

/// Usable from any thread.
#[derive(Resource, Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// A texture and its sampler.
    pub picture_layout: wgpu::BindGroupLayout,
    /// The adapter is WebGL2 or its like, with one shadow map and no way to read the depth buffer.
    pub is_webgl: bool,
}

fn layout(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    bindings: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &Vec::from_iter((0..).zip(bindings).map(entry)),
    })
}

impl Gpu {
    pub const UNIFORMS: wgpu::BindingType = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };

    pub fn of(world: &World) -> Self {
        let device = world.resource::<RenderDevice>().wgpu_device().clone();
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            picture_layout: layout(&device, wgpu::ShaderStages::FRAGMENT, [texture, sampler]),
            is_webgl: world.resource::<RenderAdapterInfo>().backend == wgpu::Backend::Gl,
            queue: wgpu::Queue::clone(world.resource::<RenderQueue>()),
            device,
        }
    }

    /// A layout whose bindings are numbered from 0.
    pub fn layout(
        &self,
        stages: wgpu::ShaderStages,
        bindings: impl IntoIterator<Item = wgpu::BindingType>,
    ) -> wgpu::BindGroupLayout {
        layout(&self.device, stages, bindings)
    }

    pub fn buffer<T: NoUninit>(&self, usage: wgpu::BufferUsages, contents: &[T]) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(contents),
                usage,
            })
    }

    pub fn picture(&self, view: &wgpu::TextureView, sampler: &wgpu::Sampler) -> wgpu::BindGroup {
        let resources = [
            wgpu::BindingResource::TextureView(view),
            wgpu::BindingResource::Sampler(sampler),
        ];
        self.group(&self.picture_layout, resources)
    }

    pub fn group<'a>(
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
}
