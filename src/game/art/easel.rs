//! Paints textures away from the frame, so that neither the start nor a first sight waits for one.

use std::collections::HashMap;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use labyrinth_rules::layout::Theme;

use super::{
    paint::Surface,
    picture::{Filtering, Picture},
};
use crate::game::render::{Gpu, Texture};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Easel>().add_systems(First, hang_maps);
}

/// A picture that is painted once and kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Surface(Surface),
    Sky(Theme),
    Labels,
}

#[derive(Resource, Default)]
pub struct Easel {
    kept: HashMap<Subject, Texture>,
    /// All that were begun since the easel last stood empty.
    batch: Vec<Texture>,
    wet_maps: Vec<WetMaps>,
    /// How many materials' maps were begun since then.
    maps_begun: usize,
}

/// The textures of a PBR material, on their way to the handles that it holds.
struct WetMaps {
    material: AssetId<StandardMaterial>,
    images: Task<[(Handle<Image>, Image); 2]>,
}

impl Easel {
    /// A picture with no subject is not kept.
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
        self.clear_if_dry();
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
        self.clear_if_dry();
        self.maps_begun += 1;
        self.wet_maps.push(WetMaps {
            material: material.id(),
            images: AsyncComputeTaskPool::get().spawn(async move { paint() }),
        });
    }

    /// The PBR materials that cannot be drawn yet.
    pub fn wet_materials(&self) -> impl Iterator<Item = AssetId<StandardMaterial>> {
        self.wet_maps.iter().map(|maps| maps.material)
    }

    fn clear_if_dry(&mut self) {
        if self.progress() == 1.0 {
            self.batch.clear();
            self.maps_begun = 0;
        }
    }

    /// From 0 to 1, which means that nothing is being painted.
    pub fn progress(&self) -> f32 {
        let wet = self.batch.iter().filter(|texture| !texture.is_ready());
        let begun = self.batch.len() + self.maps_begun;
        1.0 - (wet.count() + self.wet_maps.len()) as f32 / begun.max(1) as f32
    }
}

fn hang_maps(mut easel: ResMut<Easel>, mut images: ResMut<Assets<Image>>) {
    easel.wet_maps.retain_mut(|maps| {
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
