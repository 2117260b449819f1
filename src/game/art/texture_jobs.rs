//! Paints textures on background threads, so that no frame has to wait while one is made.

use std::collections::HashMap;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    gpu::Gpu,
    paint::Surface,
    picture::{Filtering, Picture},
    plain::Texture,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TextureJobs>()
        .add_systems(First, store_maps);
}

/// A picture that is painted once and kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Surface(Surface),
    /// By the name of its look.
    Sky(&'static str),
    Labels,
}

#[derive(Resource, Default)]
pub struct TextureJobs {
    kept: HashMap<Subject, Texture>,
    /// All that were begun since the last moment with no job running.
    batch: Vec<Texture>,
    pending_maps: Vec<PendingMaps>,
    /// How many materials' maps were begun since then.
    maps_begun: usize,
}

/// The textures of a PBR material, on their way to the handles that it holds.
struct PendingMaps {
    material: AssetId<StandardMaterial>,
    images: Task<[(Handle<Image>, Image); 2]>,
}

impl TextureJobs {
    /// Starts painting a texture. With a `subject` it is painted only once, and later calls share it.
    pub(super) fn paint(
        &mut self,
        gpu: &Gpu,
        subject: Option<Subject>,
        filtering: Filtering,
        paint: impl FnOnce() -> Picture + Send + 'static,
    ) -> Texture {
        if let Some(kept) = subject.and_then(|subject| self.kept.get(&subject)) {
            return kept.clone();
        }
        self.clear_if_done();
        let (texture, gpu) = (Texture::default(), gpu.clone());
        self.batch.push(texture.clone());
        self.kept
            .extend(subject.map(|subject| (subject, texture.clone())));
        let blank = texture.clone();
        AsyncComputeTaskPool::get()
            .spawn(async move { blank.fill(&gpu, paint(), filtering) })
            .detach();
        texture
    }

    /// `paint` gives each image with the handle that `material` knows it by.
    pub(super) fn paint_maps(
        &mut self,
        material: &Handle<StandardMaterial>,
        paint: impl FnOnce() -> [(Handle<Image>, Image); 2] + Send + 'static,
    ) {
        self.clear_if_done();
        self.maps_begun += 1;
        self.pending_maps.push(PendingMaps {
            material: material.id(),
            images: AsyncComputeTaskPool::get().spawn(async move { paint() }),
        });
    }

    /// The PBR materials that cannot be drawn yet.
    pub fn pending_materials(&self) -> impl Iterator<Item = AssetId<StandardMaterial>> {
        self.pending_maps.iter().map(|maps| maps.material)
    }

    fn clear_if_done(&mut self) {
        if self.progress() == 1.0 {
            self.batch.clear();
            self.maps_begun = 0;
        }
    }

    /// From 0 to 1, which means that nothing is being painted.
    pub fn progress(&self) -> f32 {
        let pending = self.batch.iter().filter(|texture| !texture.is_ready());
        let begun = self.batch.len() + self.maps_begun;
        1.0 - (pending.count() + self.pending_maps.len()) as f32 / begun.max(1) as f32
    }
}

fn store_maps(mut jobs: ResMut<TextureJobs>, mut images: ResMut<Assets<Image>>) {
    jobs.pending_maps.retain_mut(|maps| {
        let Some(painted) = check_ready(&mut maps.images) else {
            return true;
        };
        for (handle, image) in painted {
            images
                .insert(&handle, image)
                .expect("a held handle keeps its place");
        }
        false
    });
}
