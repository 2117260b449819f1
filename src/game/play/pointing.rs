//! Finds what the player points at.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;
use labyrinth_rules::layout::{Prop, PropKind};

use crate::game::stage::{HOLD_BUTTON, RESET_BUTTON, TRAY, frame_of};

const GRIPS: Group = Group::GROUP_2;

/// Longer than any reach; the rules decide what is near enough.
const POINTING_M: f32 = 6.0;

/// Something that can be pointed at. The numbers are areas.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Terminal(usize),
    Tray(usize),
    Reset(usize),
    Hold(usize),
    Chute(usize),
    Pedestal,
    Guide,
}

/// The shapes by which a prop can be pointed at. They are generous, since aim is no part of the game.
pub(super) fn grips(prop: &Prop) -> Vec<impl Bundle + use<>> {
    let area = prop.area;
    let shapes = match prop.kind {
        PropKind::Terminal => vec![
            (
                Grip::Terminal(area),
                Vec3::new(0.0, 1.5, -0.1),
                Vec3::new(1.2, 1.5, 0.4),
            ),
            (Grip::Tray(area), TRAY + Vec3::Y * 0.05, Vec3::splat(0.17)),
            (Grip::Reset(area), RESET_BUTTON, Vec3::new(0.17, 0.12, 0.17)),
            (Grip::Hold(area), HOLD_BUTTON, Vec3::new(0.17, 0.12, 0.17)),
        ],
        PropKind::Chute => vec![(
            Grip::Chute(area),
            Vec3::new(0.0, 1.1, 0.1),
            Vec3::new(0.6, 0.9, 0.5),
        )],
        PropKind::Pedestal => vec![(Grip::Pedestal, Vec3::Y * 1.1, Vec3::new(0.6, 0.9, 0.6))],
        PropKind::Guide => vec![(Grip::Guide, Vec3::new(0.55, 1.4, -0.55), Vec3::splat(0.3))],
        _ => Vec::new(),
    };
    let frame = frame_of(prop);
    let bundle = |(grip, centre, half): (Grip, Vec3, Vec3)| {
        let place = frame * Transform::from_translation(centre);
        (
            grip,
            place,
            Collider::cuboid(half.x, half.y, half.z),
            Sensor,
            CollisionGroups::new(GRIPS, GRIPS),
        )
    };
    shapes.into_iter().map(bundle).collect()
}

#[derive(SystemParam)]
pub struct Pointer<'w, 's> {
    rapier: ReadRapierContext<'w, 's>,
    grips: Query<'w, 's, &'static Grip>,
}

impl Pointer<'_, '_> {
    pub fn along(&self, ray: Ray3d) -> Option<Grip> {
        let filter = QueryFilter::new().groups(CollisionGroups::new(GRIPS, GRIPS));
        let (entity, _) = self.rapier.single().ok()?.cast_ray(
            ray.origin,
            *ray.direction,
            POINTING_M,
            true,
            filter,
        )?;
        self.grips.get(entity).ok().copied()
    }
}
