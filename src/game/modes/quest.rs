//! A quest's boxes and its guide.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    layout::{Prop, PropKind},
    modes::{ModeOptions, quest::Options},
    symbol::Symbol,
};

use super::{Form, Look};
use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::{
        creatures::owl,
        fittings::{symbol, token},
        pickups::Pickup,
        rig::{Rig, at},
    },
    stage::frame_of,
};

pub struct Quest;

impl Look for Quest {
    fn prop(&self, rig: &mut Rig, root: Entity, prop: &Prop) {
        match prop.kind {
            PropKind::ItemBox(item) => chest(rig, root, Pickup::of(prop), item),
            _ => guide(rig, root, frame_of(prop)),
        }
    }

    fn offer(&self, form: &mut dyn Form, options: &mut ModeOptions) {
        form.number("Doors", &mut options.quest.stages, Options::STAGES, "");
    }
}

/// A chest whose item shows over it until the lid has been lifted.
fn chest(rig: &mut Rig, root: Entity, pickup: Pickup, item: Symbol) {
    let mut chest = Model::of(WALNUT, block(0.7, 0.38, 0.46));
    chest.add(
        VOID,
        flat(&rectangle(0.6, 0.36), &[]).lying().at(0.0, 0.383, 0.0),
    );
    let vault: Vec<Vec2> = arc(0.23, 0.0, PI, 6)
        .map(|point| point * Vec2::new(1.0, 0.7))
        .collect();
    let mut lid = Model::of(OAK, block(0.7, 0.02, 0.46).at(0.0, 0.0, 0.23));
    for side in [-1.0_f32, 1.0] {
        chest.add(
            OLD_BRASS,
            block(0.06, 0.385, 0.48).at(side * 0.26, 0.0, 0.0),
        );
        chest.add(
            BRASS,
            symbol(item, 0.12, 0.02)
                .at(0.0, 0.2, 0.23)
                .about_y(FRAC_PI_2 * (side + 1.0)),
        );
        lid.add(
            WALNUT,
            prism(&vault, 0.35, 0.01)
                .about_y(side * FRAC_PI_2)
                .at(0.0, 0.02, 0.23),
        );
        let strap = prism(&vault, 0.06, 0.0)
            .scaled(1.05, 1.07, 1.0)
            .about_y(side * FRAC_PI_2);
        lid.add(OLD_BRASS, strap.at(side * 0.23, 0.02, 0.23));
    }
    rig.grounded(root, chest);
    rig.moving(root, lid, move |cue| {
        Some(
            at(0.0, 0.385, -0.23).with_rotation(Quat::from_rotation_x(if pickup.taken(cue) {
                -1.9
            } else {
                0.0
            })),
        )
    });
    pickup.hover(rig, root, token(item, 0.18, BRASS), 1.05);
}

/// The owl sits in the corner of its square, and turns its head to watch the player.
fn guide(rig: &mut Rig, root: Entity, place: Transform) {
    let corner = at(0.48, 0.0, -0.48).with_rotation(Quat::from_rotation_y(-FRAC_PI_4));
    let mut sitting = owl::stand();
    sitting.merge(&owl::body(), at(0.0, owl::PERCH_M, 0.0));
    let root = rig.shop.joint(root, corner);
    rig.grounded(root, sitting);
    let neck = Vec3::Y * (owl::PERCH_M + owl::NECK_M);
    let into_own_frame = (place * corner).compute_affine().inverse();
    rig.moving(root, owl::head(), move |cue| {
        let towards = into_own_frame.transform_point3(cue.eye);
        let cocked_rad = 0.2 * (3.0 * (0.5 * cue.seconds).sin()).clamp(-1.0, 1.0);
        let turn = Quat::from_euler(EulerRot::YXZ, towards.x.atan2(towards.z), 0.0, cocked_rad);
        Some(Transform::from_translation(neck).with_rotation(turn))
    });
}
