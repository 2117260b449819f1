//! Paints textures away from the frame, so that neither the start nor a first sight waits for one.

use std::collections::HashMap;

use bevy::{prelude::*, tasks::AsyncComputeTaskPool};
use labyrinth_rules::layout::Theme;

use super::{
    paint::Surface,
    picture::{Filtering, Picture},
};
use crate::game::render::{Gpu, Texture};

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
        if self.progress() == 1.0 {
            self.batch.clear();
        }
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

    /// From 0 to 1, which means that nothing is being painted.
    pub fn progress(&self) -> f32 {
        let wet = self.batch.iter().filter(|texture| !texture.is_ready());
        1.0 - wet.count() as f32 / self.batch.len().max(1) as f32
    }
}
