//! What each quality setting turns on.

use bevy::{
    anti_alias::fxaa::Fxaa,
    camera::{CompositingSpace, Hdr},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    post_process::bloom::Bloom,
    prelude::*,
    render::view::NoIndirectDrawing,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Quality {
    /// The project's own small shader, with baked light
    Low,
    /// Physically based light, with soft shadows
    Medium,
    /// Medium, with ambient occlusion, sunlit haze and bloom
    High,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Graphics {
    /// The quality that is wanted.
    pub(crate) quality: Quality,
    /// The quality that is drawn. It follows the other once that one's textures are painted.
    pub(crate) drawn: Quality,
    /// The adapter is the processor itself.
    pub(crate) software: bool,
}

impl Graphics {
    /// With no quality chosen, the adapter decides. A browser takes seconds to prepare the shaders of
    /// any but `low`, so there they wait to be asked for.
    pub fn new(chosen: Option<Quality>, software: bool) -> Self {
        let quality = chosen.unwrap_or(if software || cfg!(target_family = "wasm") {
            Quality::Low
        } else {
            Quality::High
        });
        Self {
            quality,
            drawn: quality,
            software,
        }
    }

    pub(crate) fn uses_pbr(self) -> bool {
        self.drawn != Quality::Low
    }

    /// Whether to add occlusion and haze. They are worked out from each sample of the depth buffer,
    /// which WebGL2 cannot read.
    pub(crate) fn has_atmosphere(self, is_webgl: bool) -> bool {
        self.drawn == Quality::High && !is_webgl
    }

    pub(super) fn equip(self, camera: &mut EntityCommands, is_webgl: bool) {
        camera.remove::<(Bloom, CompositingSpace, Fxaa, Hdr)>();
        let mut depth_usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        depth_usage.set(
            wgpu::TextureUsages::TEXTURE_BINDING,
            self.has_atmosphere(is_webgl),
        );
        let multisampled = !self.software || self.drawn == Quality::High;
        camera.insert((
            Camera3d {
                depth_texture_usages: depth_usage.into(),
                ..default()
            },
            // The meshes are too few to gain from being culled on the GPU.
            NoIndirectDrawing,
            if multisampled {
                Msaa::Sample4
            } else {
                Msaa::Off
            },
        ));
        if self.uses_pbr() {
            camera.insert((
                Hdr,
                Tonemapping::KhronosPbrNeutral,
                DebandDither::Enabled,
                ClusterConfig::default(),
            ));
            camera.insert_if(Fxaa::default(), || !multisampled);
        } else {
            // Glows are then added in display values, as they are when drawn straight to the window.
            // The engine gives such a picture two formats at once, which WebGL does not allow.
            camera.insert_if(CompositingSpace::Srgb, || !is_webgl);
            camera.insert((
                Tonemapping::None,
                DebandDither::Disabled,
                ClusterConfig::None,
            ));
        }
        if self.drawn == Quality::High {
            camera.insert(Bloom {
                intensity: 0.1,
                ..Bloom::NATURAL
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the camera's depth buffer is one that a shader can read, and its samples.
    fn depth_buffer(quality: Quality, software: bool, is_webgl: bool) -> (bool, u32) {
        let mut world = World::new();
        let camera = world.spawn_empty().id();
        Graphics::new(Some(quality), software)
            .equip(&mut world.commands().entity(camera), is_webgl);
        world.flush();
        let usage = world.get::<Camera3d>(camera).unwrap().depth_texture_usages;
        (
            wgpu::TextureUsages::from(usage).contains(wgpu::TextureUsages::TEXTURE_BINDING),
            world.get::<Msaa>(camera).unwrap().samples(),
        )
    }

    #[test]
    fn high_is_multisampled_everywhere_and_reads_its_depths_except_on_webgl() {
        assert_eq!(depth_buffer(Quality::High, true, false), (true, 4));
        assert_eq!(depth_buffer(Quality::High, false, true), (false, 4));
        assert_eq!(depth_buffer(Quality::Low, true, false), (false, 1));
    }
}
