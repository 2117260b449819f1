//! Rolls the Ball Key out of its chute. This is decoration: the rules say where it rests.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use labyrinth_rules::{layout::PropKind, run::Event};

use super::TickSystems;
use crate::game::stage::{CHUTE_MOUTH, Happened, KEY_RADIUS_M, Stage, frame_of};

const ROLLING: Group = Group::GROUP_3;
const ROLL_SECONDS: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (release, settle).in_set(TickSystems::Show));
}

#[derive(Component)]
pub struct RollingKey;

/// The key or the basin, and the time until it is cleared away.
#[derive(Component)]
struct Rolling(Timer);

fn release(mut commands: Commands, stage: Res<Stage>, mut news: MessageReader<Happened>) {
    for Happened(event) in news.read() {
        let Event::KeyArrived { area } = event else {
            continue;
        };
        let Some(chute) = stage.layout().prop(*area, PropKind::Chute) else {
            continue;
        };
        let frame = frame_of(chute);
        let shared = || {
            (
                Rolling(Timer::from_seconds(ROLL_SECONDS, TimerMode::Once)),
                CollisionGroups::new(ROLLING, ROLLING),
            )
        };
        commands.spawn((
            shared(),
            frame * Transform::from_xyz(0.0, chute.key_rest_m(), 0.0),
            basin(),
        ));
        commands.spawn((
            shared(),
            RollingKey,
            frame * Transform::from_translation(CHUTE_MOUTH),
            RigidBody::Dynamic,
            Collider::ball(KEY_RADIUS_M),
            Velocity::linear(frame.rotation * Vec3::new(0.15, 0.0, 0.65)),
            Damping {
                linear_damping: 0.8,
                angular_damping: 4.0,
            },
            Restitution::coefficient(0.3),
        ));
    }
}

/// A shallow funnel of tilted slabs.
fn basin() -> Collider {
    let slab = |side: u8| {
        let turn = Quat::from_rotation_y(TAU * f32::from(side) / 6.0) * Quat::from_rotation_x(-0.3);
        (
            turn * Vec3::new(0.0, -0.05, 0.2),
            turn,
            Collider::cuboid(0.25, 0.05, 0.25),
        )
    };
    Collider::compound((0..6).map(slab).collect())
}

fn settle(mut commands: Commands, time: Res<Time>, mut rolling: Query<(Entity, &mut Rolling)>) {
    for (entity, mut rolling) in &mut rolling {
        if rolling.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
