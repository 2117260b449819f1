//! The one mixer, as the engine holds it.

use bevy::prelude::*;

#[derive(Resource, Clone, Default, Deref)]
pub struct Mixer(labyrinth_sound::Mixer);
