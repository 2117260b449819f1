//! A camera that flies through a recording's world.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::{Sight, Viewer};
use crate::game::{play::Devices, scene::Eye, settings::Action};

const FLY_M_PER_S: f32 = 7.0;
const LOOK_RAD_PER_COUNT: f32 = 0.003;

pub(super) fn fly(
    time: Res<Time>,
    devices: Devices,
    (mouse, motion): (Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>),
    eye: Single<&Transform, With<Eye>>,
    mut viewer: ResMut<Viewer>,
) {
    // It sets out from behind and well above wherever the camera last was.
    if viewer.sight != Sight::Free {
        viewer.free_camera =
            Transform::from_translation(eye.translation + eye.back() * 3.0 + Vec3::Y * 10.0)
                .looking_at(eye.translation, Vec3::Y);
        return;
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
    let (way, haste) = (
        devices.movement(),
        if devices.held(Action::Run) { 3.0 } else { 1.0 },
    );
    camera.translation += (camera.right() * way.x + camera.forward() * way.y)
        * FLY_M_PER_S
        * haste
        * time.delta_secs();
    camera.translation.y = camera.translation.y.clamp(0.3, 120.0);
}
