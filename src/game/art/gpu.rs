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
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// A texture and its sampler.
    pub picture_layout: wgpu::BindGroupLayout,
}

impl Gpu {
    pub fn of(world: &World) -> Self {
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
