//! What everything on screen is made from: shapes, paints, textures and materials.

pub mod easel;
pub mod grain;
pub mod materials;
pub mod model;
pub mod paint;
pub mod picture;
pub mod shapes;
mod textures;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((easel::plugin, materials::plugin));
}
