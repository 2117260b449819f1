//! What a player gathers by walking onto it.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{grid::Square, layout::Prop};

use super::rig::{Cue, Rig, at};
use crate::game::art::{model::Model, paint::*, shapes::*};

const GOLD_HALO: Paint = Surface::Halo.of(0x9a7428);

/// Which thing in which section.
#[derive(Clone, Copy)]
pub struct Pickup {
    area: usize,
    square: Square,
}

impl Pickup {
    pub fn of(&Prop { area, square, .. }: &Prop) -> Self {
        Self { area, square }
    }

    pub fn taken(self, cue: &Cue) -> bool {
        cue.view
            .section(self.area)
            .is_some_and(|section| section.taken.contains(&self.square))
    }

    /// Hangs `model` in the air, turning, until it is taken.
    pub fn hover(self, rig: &mut Rig, root: Entity, model: Model, height_m: f32) {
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
