//! Where things stand in the world. The colliders and the models are both placed by these.

use std::f32::consts::PI;

use bevy::prelude::*;
use labyrinth_rules::{
    court::{Thing, Vista},
    layout::{EYE_HEIGHT_M, Layout, Place, Prop, Spot, yaw_of},
};

// These points are in metres, in the frame of their own prop.
pub const RESET_BUTTON: Vec3 = Vec3::new(-0.8, 0.98, 0.41);
pub const HOLD_BUTTON: Vec3 = Vec3::new(-0.42, 0.98, 0.41);

/// The top of the raised tray.
pub const TRAY: Vec3 = Vec3::new(0.0, 0.88, 0.53);

/// The middle of a chute's mouth.
pub const CHUTE_MOUTH: Vec3 = Vec3::new(0.0, 1.2, -0.08);

pub const KEY_RADIUS_M: f32 = 0.075;

/// A spot with no height, for the body and for whatever else is judged in plan.
pub fn on_floor(spot: Spot) -> Vec3 {
    Vec3::new(spot.x, 0.0, spot.z)
}

/// A spot at the height of the ground there.
pub fn on_ground(layout: &Layout, spot: Spot) -> Vec3 {
    on_floor(spot).with_y(layout.floor_m(spot))
}

/// The eye of somebody who takes in a view of a place.
pub fn eye_at(place: &Place, vista: Vista) -> Transform {
    let (from, towards) = (
        place.scenery_spot(vista.from),
        place.scenery_spot(vista.towards),
    );
    let yaw_rad = (from.x - towards.x).atan2(from.z - towards.z);
    Transform::from_translation(on_floor(from).with_y(place.floor_m(from) + EYE_HEIGHT_M))
        .with_rotation(Quat::from_euler(
            EulerRot::YXZ,
            yaw_rad,
            vista.pitch_deg.to_radians(),
            0.0,
        ))
}

/// Where a prop of the library stands that faces this many degrees clockwise from the top of the page.
pub fn facing(foot: Vec3, turn_deg: f32) -> Transform {
    Transform::from_translation(foot)
        .with_rotation(Quat::from_rotation_y(PI - turn_deg.to_radians()))
}

pub fn frame_of_thing(place: &Place, thing: &Thing) -> Transform {
    let spot = place.scenery_spot(thing.at);
    let foot = on_floor(spot).with_y(place.floor_m(spot) + thing.up_m);
    facing(foot, thing.turn_deg).with_scale(Vec3::splat(thing.scale))
}

/// Where a prop's model stands: its +z is the way that the prop faces.
pub fn frame_of(prop: &Prop) -> Transform {
    Transform::from_translation(on_floor(prop.at).with_y(prop.floor_m))
        .with_rotation(Quat::from_rotation_y(yaw_of(prop.facing) + PI))
}
