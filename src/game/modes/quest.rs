//! A quest's boxes and its guide.

use std::f32::consts::{FRAC_PI_2, PI};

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
        fittings::{rivet, symbol, token},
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

/// A brass owl on a perch in the corner of its square, which turns to watch the player.
fn guide(rig: &mut Rig, root: Entity, place: Transform) {
    let perch = Vec3::new(0.55, 1.2, -0.55);
    let stand = lathe(
        &[
            (0.16, 0.0),
            (0.03, 0.1),
            (0.025, perch.y - 0.04),
            (0.1, perch.y),
            (0.0, perch.y),
        ],
        8,
    );
    rig.grounded(root, Model::of(IRON, stand.at(perch.x, 0.0, perch.z)));
    let mut owl = Model::of(
        BRASS,
        lathe(&[(0.05, 0.0), (0.14, 0.12), (0.15, 0.26), (0.1, 0.38)], 10),
    );
    owl.add(
        BRASS,
        sphere(0.14, 10).scaled(1.1, 0.85, 0.95).at(0.0, 0.44, 0.0),
    );
    owl.add(
        COPPER,
        rivet(0.025).scaled(1.0, 1.6, 3.0).at(0.0, 0.41, 0.125),
    );
    owl.add(IVORY, gear(0.07, 10, 0.02).at(0.0, 0.22, 0.14));
    for side in [-1.0, 1.0] {
        owl.add(
            KEY_LIGHT,
            drum(0.052, 0.04, 10)
                .facing_out()
                .at(side * 0.062, 0.46, 0.1),
        );
        owl.add(VOID, rivet(0.024).at(side * 0.062, 0.46, 0.14));
        owl.add(
            COPPER,
            lathe(&[(0.04, 0.0), (0.0, 0.13)], 5)
                .about_z(-side * 0.5)
                .at(side * 0.09, 0.51, 0.0),
        );
        owl.add(
            COPPER,
            sphere(0.1, 7)
                .scaled(0.4, 1.7, 1.0)
                .at(side * 0.14, 0.19, -0.02),
        );
    }
    let into_own_frame = place.compute_affine().inverse();
    rig.moving(root, owl, move |cue| {
        let towards = into_own_frame.transform_point3(cue.eye) - perch;
        Some(
            Transform::from_translation(perch)
                .with_rotation(Quat::from_rotation_y(towards.x.atan2(towards.z))),
        )
    });
}
