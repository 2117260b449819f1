//! What a player gathers by walking onto it.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{grid::Square, symbol::Symbol};

use super::{
    fittings::{symbol, token},
    rig::{Cue, Rig, at},
};
use crate::game::art::{model::Model, paint::*, shapes::*};

const GOLD_HALO: Paint = Surface::Halo.of(0x9a7428);

/// Which thing in which section.
#[derive(Clone, Copy)]
pub struct Pickup {
    pub area: usize,
    pub square: Square,
}

impl Pickup {
    fn taken(self, cue: &Cue) -> bool {
        cue.view
            .section(self.area)
            .is_some_and(|section| section.taken.binary_search(&self.square).is_ok())
    }

    /// Hangs `model` in the air, turning, until it is taken.
    fn hover(self, rig: &mut Rig, root: Entity, model: Model, height_m: f32) {
        let phase = (self.square.column * 3 + self.square.row) as f32;
        let bob = rig.moving(root, Model::default(), move |cue| {
            (!self.taken(cue)).then(|| {
                at(
                    0.0,
                    height_m + 0.04 * (cue.seconds * 2.0 + phase).sin(),
                    0.0,
                )
            })
        });
        rig.moving(bob, model, move |cue| {
            Some(Transform::from_rotation(Quat::from_rotation_y(
                cue.seconds * 1.4 + phase,
            )))
        });
        rig.glow(bob, Vec3::ZERO, GOLD_HALO, 0.5);
    }
}

pub fn collectible(rig: &mut Rig, root: Entity, pickup: Pickup) {
    let mut coin = Model::default();
    for turn in [0.0, PI] {
        coin.add(BRASS, prism(&teeth(0.13, 12), 0.018, 0.0).about_y(turn));
        coin.add(
            Surface::Luminous.of(0xffe9a8),
            prism(&star(4, 0.085, 0.03), 0.028, 0.0).about_y(turn),
        );
    }
    pickup.hover(rig, root, coin, 0.95);
}

pub fn cave_key_outline(half_length: f32) -> Vec<Vec2> {
    let bow = arc(0.36, 0.28 - FRAC_PI_2, 1.5 * PI - 0.28, 10).map(|point| point + Vec2::Y * 0.64);
    let bit = [
        (-0.1, -1.0),
        (0.45, -1.0),
        (0.45, -0.82),
        (0.1, -0.82),
        (0.1, -0.66),
        (0.38, -0.66),
        (0.38, -0.48),
        (0.1, -0.48),
    ];
    bow.chain(polygon(&bit))
        .map(|point| point * half_length)
        .collect()
}

pub fn cave_key(rig: &mut Rig, root: Entity, pickup: Pickup) {
    let hole = circle(0.05, 8)
        .into_iter()
        .map(|point| point + Vec2::Y * 0.173)
        .collect();
    let half = pierced(&cave_key_outline(0.27), &[hole], 0.02, 0.0);
    let gold = Surface::Luminous.of(0xf0c050);
    let mut key = Model::of(gold, half.clone());
    key.add(gold, half.scaled(1.0, 1.0, -1.0).rewound());
    pickup.hover(rig, root, key, 1.0);
}

/// A chest whose item shows over it until the lid has been lifted.
pub fn quest_box(rig: &mut Rig, root: Entity, pickup: Pickup, item: Symbol) {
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
