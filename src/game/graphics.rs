//! What each quality setting turns on.

use bevy::{
    anti_alias::fxaa::Fxaa,
    camera::{CompositingSpace, Hdr},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{EnvironmentMapLight, ShadowFilteringMethod, cluster::ClusterConfig},
    pbr::DistanceFog,
    post_process::bloom::Bloom,
    prelude::*,
    render::view::NoIndirectDrawing,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Quality {
    /// The project's own small shader, with baked light
    Low,
    /// Physically based light
    Medium,
    /// Medium, with shadows and bloom
    High,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Graphics {
    pub(crate) quality: Quality,
    /// The adapter is the processor itself.
    pub(crate) software: bool,
}

impl Graphics {
    /// With no quality chosen, the adapter decides. A browser takes seconds to prepare the shaders of
    /// any but `low`, so there they wait to be asked for.
    pub fn new(chosen: Option<Quality>, software: bool) -> Self {
        Self {
            quality: chosen.unwrap_or(if software || cfg!(target_family = "wasm") {
                Quality::Low
            } else {
                Quality::High
            }),
            software,
        }
    }

    pub(crate) fn uses_pbr(self) -> bool {
        self.quality != Quality::Low
    }

    pub(crate) fn casts_shadows(self) -> bool {
        self.quality == Quality::High
    }

    pub(super) fn equip(self, camera: &mut EntityCommands) {
        camera.remove::<(
            Bloom,
            CompositingSpace,
            Fxaa,
            Hdr,
            EnvironmentMapLight,
            DistanceFog,
        )>();
        // The meshes are too few to gain from being culled on the GPU.
        camera.insert(NoIndirectDrawing);
        if self.software {
            camera.insert((Msaa::Off, ShadowFilteringMethod::Hardware2x2));
        }
        if self.uses_pbr() {
            camera.insert((
                Hdr,
                Tonemapping::KhronosPbrNeutral,
                DebandDither::Enabled,
                ClusterConfig::default(),
            ));
            camera.insert_if(Fxaa::default(), || self.software);
        } else {
            camera.insert((
                // Glows are then added in display values, as they are when drawn straight to the window.
                CompositingSpace::Srgb,
                Tonemapping::None,
                DebandDither::Disabled,
                ClusterConfig::None,
            ));
        }
        if self.quality == Quality::High {
            camera.insert(Bloom {
                intensity: 0.08,
                ..Bloom::NATURAL
            });
        }
    }
}
