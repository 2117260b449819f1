//! A keepsake: on its stand in a section until it is found, and after that wherever a prop keeps it.

use bevy::prelude::*;
use labyrinth_rules::{
    campaign::Campaign,
    grid::Heading,
    layout::{Place, Prop},
};

use super::{figures, rig::Rig};
use crate::game::{
    art::{library::figure::Figure, model::Model},
    stage::frame_of,
};

/// A prop of the library, and the height of its top.
const STAND: &str = "keepsake-stand";
const STAND_M: f32 = 0.72;

/// From the middle of its square towards a wall, which leaves room to walk past.
const ASIDE_M: f32 = 0.5;

/// `root` is in the frame of `prop`, which stands in `place`.
pub fn hidden(rig: &mut Rig, root: Entity, campaign: &Campaign, place: &Place, prop: &Prop) {
    let mut sides = [prop.facing.reversed()].into_iter().chain(Heading::ALL);
    let wall = sides.find(|&side| place.grid.is_wall(prop.square.step(side)));
    let (x, z) = wall.map_or((0, 0), Heading::offset);
    let aside = frame_of(prop).rotation.inverse() * Vec3::new(x as f32, 0.0, z as f32) * ASIDE_M;
    let stand = rig.shop.joint(root, Transform::from_translation(aside));
    figures::spawn(rig, stand, STAND, prop.area);
    let top = Transform::from_xyz(0.0, STAND_M, 0.0);
    spawn(rig, stand, campaign, (prop.area, top), false);
}

/// Fills the room that a figure has for keepsakes.
pub fn kept(rig: &mut Rig, parent: Entity, campaign: &Campaign, figure: &Figure) {
    for &room in &figure.keepsakes {
        spawn(rig, parent, campaign, room, true);
    }
}

/// It shows only while whether it has been found is `found`.
fn spawn(
    rig: &mut Rig,
    parent: Entity,
    campaign: &Campaign,
    (area, place): (usize, Transform),
    found: bool,
) {
    if let Some(keepsake) = campaign.areas.get(area).and_then(|it| it.keepsake.as_ref()) {
        let shown = rig.moving(parent, Model::default(), move |cue| {
            (cue.view.keepsakes.contains(&area) == found).then_some(place)
        });
        figures::spawn(rig, shown, &keepsake.prop.0, area);
    }
}
