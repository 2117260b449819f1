//! The Ball Key, in the player's hand or at a chute.

use std::sync::LazyLock;

use bevy::prelude::*;
use labyrinth_rules::{layout::PropKind, run::KeyPlace};

use super::{SceneSystems, camera::Framing};
use crate::game::{
    art::{grain::ramp, materials::Workshop, model::Model},
    models::{
        ball_key::{self, ball_key},
        creatures::hand::hand,
        rig::Rig,
    },
    play::key_roll::RollingKey,
    stage::{Eye, KEY_RADIUS_M, Stage, frame_of},
};

/// The hand is a miniature held close, so that it never reaches into a wall.
const HAND_SCALE: f32 = 0.25;

/// The held key against the one that lies at a chute, so that it hides less of the view.
const KEY_SHARE: f32 = 0.66;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (hold_key, lay_key).in_set(SceneSystems::Build));
}

/// Modelled once, since every new scene has one.
static HAND: LazyLock<Model> = LazyLock::new(|| {
    let mut held = Model::default();
    held.merge(
        &hand(KEY_RADIUS_M),
        Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, 0.15, 0.3, 0.0)),
    );
    held.merge(
        &ball_key(),
        Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.2)),
    );
    held.front_only()
});

/// Its child holds the model.
#[derive(Component)]
struct Hand;

#[derive(Component)]
struct LooseKey;

pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let rig = &mut Rig::roaming(shop);
    let hand = rig.shop.joint(root, Transform::IDENTITY);
    rig.fixed(hand, HAND.clone());
    let loose = rig.fixed(root, ball_key());
    rig.glow(loose, Vec3::ZERO, ball_key::HALO, 0.45);
    shop.commands.entity(hand).insert(Hand);
    shop.commands.entity(loose).insert(LooseKey);
}

fn hold_key(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    eye: Single<(&Transform, &Framing, &Projection), With<Eye>>,
    hand: Single<(&mut Transform, &mut Visibility, &Children), (With<Hand>, Without<Eye>)>,
    mut models: Query<&mut Transform, (Without<Hand>, Without<Eye>)>,
    mut raised: Local<f32>,
) {
    let ((eye, framing, projection), (mut place, mut visibility, model)) =
        (*eye, hand.into_inner());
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
        lens.aspect_ratio - 0.56 + 0.1 * framing.working() + 0.16 * framing.close(),
        -0.52 - 0.14 * framing.close() - 0.7 * ramp(1.0, 0.0, *raised),
    );
    let offset =
        (corner * half_height_m).extend(-half_height_m / (lens.fov / 2.0).tan()) * HAND_SCALE;
    let [squashed, upright] = held_at(offset);
    *place = *eye * squashed;
    if let Ok(mut model) = models.get_mut(model[0]) {
        *model = upright;
    }
}

/// A parent's and a child's transform that show a model at `offset` from the eye as if it were
/// looked straight at. Perspective stretches it away from the middle of the view, so the parent
/// squashes it along that line, and the child turns it upright again.
fn held_at(offset: Vec3) -> [Transform; 2] {
    let sight = offset.normalize();
    let outwards = Quat::from_rotation_z(offset.xy().to_angle());
    let squashed = Transform {
        translation: offset,
        rotation: Quat::from_rotation_arc(Vec3::NEG_Z, sight) * outwards,
        scale: Vec3::new(-sight.z, 1.0, 1.0) * HAND_SCALE * KEY_SHARE,
    };
    [squashed, Transform::from_rotation(outwards.inverse())]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::art::shapes::{circle, sphere};

    #[test]
    fn the_key_is_round_in_the_corner_of_a_wide_view() {
        for offset in [Vec3::new(0.11, -0.05, -0.16), Vec3::new(0.17, -0.05, -0.09)] {
            let [parent, child] = held_at(offset);
            let on_screen = |point: &Vec3| {
                let seen = parent.transform_point(child.transform_point(*point));
                seen.xy() / -seen.z
            };
            let outline = Vec::from_iter(sphere(KEY_RADIUS_M, 48).positions.iter().map(on_screen));
            let reach = |way: Vec2| {
                outline
                    .iter()
                    .map(|at| at.dot(way))
                    .fold(f32::MIN, f32::max)
            };
            let widths = circle(1.0, 24)
                .into_iter()
                .map(|way| reach(way) + reach(-way));
            let (least, most) = widths.fold((f32::MAX, 0.0), |(a, b), it| (it.min(a), it.max(b)));
            assert!(most / least < 1.02, "{least} to {most} at {offset}");
        }
    }
}
