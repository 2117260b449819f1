//! The Ball Key, in the player's hand or at a chute.

use bevy::prelude::*;
use labyrinth_rules::{layout::PropKind, run::KeyPlace};

use super::{SceneSystems, camera::Framing};
use crate::game::{
    art::{grain::ramp, materials::Workshop},
    models::{
        ball_key::{self, ball_key},
        rig::Rig,
    },
    play::key_roll::RollingKey,
    stage::{Eye, KEY_RADIUS_M, Stage, frame_of},
};

/// The hand is a miniature held close, so that it never reaches into a wall.
const HAND_SCALE: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (hold_key, lay_key).in_set(SceneSystems::Build));
}

#[derive(Component)]
struct Hand;

#[derive(Component)]
struct LooseKey;

pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let rig = &mut Rig::roaming(shop);
    let mut held = ball_key::hand();
    held.merge(
        &ball_key(),
        Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.2)),
    );
    let hand = rig.fixed(root, held);
    let loose = rig.fixed(root, ball_key());
    rig.glow(loose, Vec3::ZERO, ball_key::HALO, 0.45);
    shop.commands.entity(hand).insert(Hand);
    shop.commands.entity(loose).insert(LooseKey);
}

fn hold_key(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    eye: Single<(&Transform, &Framing, &Projection), With<Eye>>,
    hand: Single<(&mut Transform, &mut Visibility), (With<Hand>, Without<Eye>)>,
    mut raised: Local<f32>,
) {
    let ((eye, framing, projection), (mut place, mut visibility)) = (*eye, hand.into_inner());
    let carrying =
        stage.view.key == KeyPlace::Hand && !stage.is_lone_section() && !framing.is_outside();
    *raised = if carrying {
        (*raised + time.delta_secs() * 3.0).min(1.0)
    } else {
        0.0
    };
    visibility.set_if_neq(if carrying {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    let Projection::Perspective(lens) = projection else {
        return;
    };
    // The hand keeps its corner of the screen, and its size, at any field of view.
    let half_height_m = 0.36;
    let corner = Vec2::new(
        lens.aspect_ratio - 0.52 + 0.1 * framing.working() + 0.16 * framing.close(),
        -0.58 - 0.14 * framing.close() - 0.7 * ramp(1.0, 0.0, *raised),
    );
    let offset =
        (corner * half_height_m).extend(-half_height_m / (lens.fov / 2.0).tan()) * HAND_SCALE;
    // Perspective would stretch a ball this far from the middle of the view.
    let roundness = -offset.normalize().z;
    let wrist = Quat::from_euler(EulerRot::YXZ, 0.1, 0.0, 0.15);
    *place = *eye
        * Transform::from_translation(offset)
            .with_rotation(wrist)
            .with_scale(Vec3::new(roundness, 1.0, roundness) * HAND_SCALE * 0.8);
}

fn lay_key(
    stage: Res<Stage>,
    framing: Single<&Framing>,
    rolling: Query<&Transform, With<RollingKey>>,
    key: Single<(&mut Transform, &mut Visibility), (With<LooseKey>, Without<RollingKey>)>,
) {
    let (mut place, mut visibility) = key.into_inner();
    let chute = match stage.view.key {
        KeyPlace::Chute(area) if !(framing.is_outside() && stage.board(area).is_some()) => {
            stage.layout().prop(area, PropKind::Chute)
        }
        _ => None,
    };
    visibility.set_if_neq(if chute.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    if let Some(chute) = chute {
        let at_rest = Transform::from_translation(
            frame_of(chute).translation + Vec3::Y * (chute.key_rest_m() + KEY_RADIUS_M),
        );
        place.set_if_neq(rolling.single().copied().unwrap_or(at_rest));
    }
}
