//! A camera that flies through a recording's world.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::{Sight, Viewer};
use crate::game::{
    play::Devices,
    settings::Action,
    stage::{Stage, on_ground},
};

const FLY_M_PER_S: f32 = 7.0;
const SETTING_OUT_M: Vec3 = Vec3::new(0.0, 11.5, 3.0);

/// A player who moves further than this in one frame has been sought on the timeline, and the camera goes along.
const JUMP_M: f32 = 6.0;
const LOOK_RAD_PER_COUNT: f32 = 0.003;

pub(super) fn fly(
    time: Res<Time>,
    devices: Devices,
    (mouse, motion): (Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>),
    stage: Res<Stage>,
    mut viewer: ResMut<Viewer>,
    mut last_foot: Local<Vec3>,
) {
    let pose = stage.view.pose;
    let foot = on_ground(stage.layout(), stage.view.pose.spot());
    let stride = foot - std::mem::replace(&mut *last_foot, foot);
    // It sets out from behind and well above the player.
    if viewer.sight != Sight::Free {
        let behind = Quat::from_rotation_y(pose.yaw_rad()) * SETTING_OUT_M;
        viewer.free_camera = Transform::from_translation(foot + behind).looking_at(foot, Vec3::Y);
        return;
    }
    if stride.length() > JUMP_M {
        viewer.free_camera.translation += stride;
    }
    let camera = &mut viewer.free_camera;
    let dragged = if mouse.pressed(MouseButton::Right) {
        motion.delta * LOOK_RAD_PER_COUNT
    } else {
        Vec2::ZERO
    };
    let turn =
        dragged + devices.stick(Gamepad::right_stick) * Vec2::new(2.0, -2.0) * time.delta_secs();
    let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
    camera.rotation = Quat::from_euler(
        EulerRot::YXZ,
        yaw - turn.x,
        (pitch - turn.y).clamp(-1.55, 1.55),
        0.0,
    );
    let way = devices.movement();
    let haste = if devices.held(Action::Run) { 3.0 } else { 1.0 };
    camera.translation += (camera.right() * way.x + camera.forward() * way.y)
        * FLY_M_PER_S
        * haste
        * time.delta_secs();
    camera.translation.y = camera.translation.y.clamp(0.3, 120.0);
}
