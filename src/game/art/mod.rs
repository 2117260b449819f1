//! What everything seen is made from: shapes, paints, textures and materials.

pub mod bounds;
pub mod clay;
pub mod detail;
pub mod gpu;
pub mod grain;
pub mod library;
pub mod look;
pub mod materials;
pub mod model;
pub mod paint;
pub mod picture;
pub mod plain;
pub mod shapes;
pub mod sketch;
pub mod spans;
pub mod style;
pub mod surroundings;
pub mod texture_jobs;
mod textures;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((texture_jobs::plugin, materials::plugin));
}
