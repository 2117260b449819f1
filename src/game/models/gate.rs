//! The gate, and the tower over it that shows from afar where a terminal stands.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::layout::BarrierId;

use super::{
    fittings::wheel,
    rig::{Rig, at, clockwise},
};
use crate::game::art::{library, look::Look, model::Model, paint::*, shapes::*};

const SPRING_M: f32 = 2.0;
const HALF_SPAN_M: f32 = 0.8;
const LIFT_M: f32 = 2.55;
const TOWER_M: f32 = 8.0;

pub fn build(rig: &mut Rig, root: Entity, gate: BarrierId, look: &Look) {
    rig.fixed(root, tower(look));
    rig.glow(root, Vec3::Y * (TOWER_M + 0.8), FLAME_HALO, 2.2);
    rig.moving(root, portcullis(), move |cue| {
        Some(at(0.0, cue.view.openness(gate) * LIFT_M, 0.0))
    });
    for (x, radius, count) in [(-0.3, 0.42, 21), (0.4, 0.28, 14)] {
        rig.moving(root, wheel(BRASS, radius, count), move |cue| {
            let turn = cue.view.openness(gate) * LIFT_M / radius * f32::signum(x);
            Some(at(x, 3.75, 0.86).with_rotation(clockwise(turn)))
        });
    }
}

fn tower(look: &Look) -> Model {
    let mut model = Model::default();
    let mut front: Vec<Vec2> = arc(HALF_SPAN_M, PI, 0.0, 12)
        .map(|point| point + Vec2::Y * SPRING_M)
        .collect();
    front.extend(polygon(&[
        (1.15, SPRING_M),
        (1.15, 5.4),
        (-1.15, 5.4),
        (-1.15, SPRING_M),
    ]));
    for turn in [0.0, PI] {
        model.add(look.dressed, prism(&front, 0.86, 0.0).about_y(turn));
        for stone in 0..9 {
            let from = PI * stone as f32 / 9.0;
            let outer = if stone == 4 { 1.26 } else { 1.12 };
            let voussoir = prism(
                &sector(HALF_SPAN_M - 0.02, outer, from, from + PI / 9.0, 2),
                0.14,
                0.02,
            );
            model.add(
                if stone == 4 { look.accent } else { look.trim },
                voussoir.at(0.0, SPRING_M, 0.82).about_y(turn),
            );
        }
        for x in [-0.95, 0.95] {
            model.add(
                look.trim,
                block(0.36, SPRING_M, 0.3).at(x, 0.0, 0.81).about_y(turn),
            );
            model.add(
                look.trim,
                block(0.44, 0.14, 0.38)
                    .at(x, SPRING_M - 0.12, 0.81)
                    .about_y(turn),
            );
        }
    }
    model.add(look.trim, block(2.55, 0.22, 2.0).at(0.0, 5.4, 0.0));
    model.add(look.dressed, squared(&[(0.8, 5.6), (0.68, TOWER_M - 0.2)]));
    model.add(look.trim, block(1.7, 0.2, 1.7).at(0.0, TOWER_M - 0.2, 0.0));
    for corner in 0..4 {
        let turn = FRAC_PI_2 * corner as f32;
        model.add(
            look.trim,
            block(0.2, 1.4, 0.2).at(0.6, TOWER_M, 0.6).about_y(turn),
        );
        model.add(
            BRASS,
            prism(&star(8, 0.42, 0.2), 0.1, 0.02)
                .at(0.0, 6.7, 0.7)
                .about_y(turn),
        );
    }
    model.add(
        look.accent,
        squared(&[(0.0, 1.4), (0.95, 1.4), (0.4, 2.0), (0.0, 3.2)]).at(0.0, TOWER_M, 0.0),
    );
    model.merge(&library::figure("beacon").still, at(0.0, TOWER_M, 0.0));
    model
}

fn portcullis() -> Model {
    let mut model = Model::default();
    for bar in -3..=3 {
        let tip = squared(&[(0.0, 0.0), (0.04, 0.16), (0.022, 0.2), (0.0, 0.2)]);
        for piece in [tip, rod(Vec3::Y * 0.19, Vec3::Y * 2.85, 0.024)] {
            model.add(IRON, piece.at(bar as f32 * 0.215, 0.0, 0.0));
        }
    }
    for y in [0.4, 1.0, 1.95, 2.5] {
        model.add(OLD_BRASS, block(1.6, 0.08, 0.08).at(0.0, y, 0.0));
    }
    for turn in [0.0, PI] {
        model.add(BRASS, hoop(0.33, 0.03, 20).at(0.0, 1.5, 0.03).about_y(turn));
        model.add(
            BRASS,
            prism(&star(8, 0.3, 0.12), 0.05, 0.012)
                .at(0.0, 1.5, 0.0)
                .about_y(turn),
        );
    }
    model
}
