//! Where the Ball Key comes to rest: a chute in a section, and the pedestal at the end.

use std::f32::consts::PI;

use bevy::prelude::*;
use labyrinth_rules::run::{Beat, KeyPlace};

use super::{
    ball_key::{self, ball_key},
    rig::{Rig, at},
};
use crate::game::{
    art::{grain::ramp, look::Look, model::Model, paint::*, shapes::*},
    stage::{CHUTE_MOUTH, KEY_RADIUS_M},
};

const WALL_Z_M: f32 = -0.2;

/// `rest_m` is the height at which the rules say the key lies.
pub fn chute(rig: &mut Rig, root: Entity, rest_m: f32, look: &Look) {
    let stem = [
        (0.22, 0.0),
        (0.22, 0.1),
        (0.12, 0.2),
        (0.1, rest_m - 0.3),
        (0.19, rest_m - 0.12),
        (0.19, rest_m - 0.02),
        (0.0, rest_m - 0.02),
    ];
    let mut model = Model::of(look.trim, lathe(&stem, 10).scaled(1.4, 1.0, 0.95));
    model.add(BRASS, dish().scaled(1.5, 1.0, 1.0).at(0.0, rest_m, 0.0));

    let mut tablet: Vec<Vec2> = arc(0.42, 0.0, PI, 10)
        .map(|point| point + Vec2::Y * 1.55)
        .collect();
    tablet.extend(polygon(&[(-0.42, 0.0), (0.42, 0.0)]));
    // Deep enough to stand clear of the roughest cave wall.
    let face_z = WALL_Z_M + 0.1;
    model.add(
        look.trim,
        prism(&tablet, 0.5, 0.025).at(0.0, 0.0, face_z - 0.5),
    );
    let inset: Vec<Vec2> = (tablet.iter())
        .map(|point| (*point * 0.86).with_y(0.2 + point.y * 0.87))
        .collect();
    model.add(DEEP_TEAL, flat(&inset, &[]).at(0.0, 0.0, face_z + 0.003));
    model.add(
        BRASS,
        prism(&star(12, 0.33, 0.2), 0.02, 0.006).at(0.0, CHUTE_MOUTH.y, face_z),
    );
    model.add(
        VOID,
        flat(&circle(0.11, 14), &[]).at(0.0, CHUTE_MOUTH.y, face_z + 0.024),
    );
    model.add(
        OLD_BRASS,
        hoop(0.12, 0.028, 14).at(0.0, CHUTE_MOUTH.y, face_z + 0.03),
    );
    rig.grounded(root, model);
}

fn dish() -> Shape {
    lathe(
        &[
            (0.15, -0.04),
            (0.2, 0.04),
            (0.18, 0.04),
            (0.08, 0.005),
            (0.0, 0.0),
        ],
        14,
    )
}

/// An orrery that waits for its sun.
pub fn pedestal(rig: &mut Rig, root: Entity, rest_m: f32, look: &Look) {
    let column = [
        (0.4, 0.0),
        (0.4, 0.14),
        (0.3, 0.2),
        (0.24, 0.3),
        (0.22, rest_m - 0.25),
        (0.34, rest_m - 0.12),
        (0.34, rest_m - 0.03),
        (0.0, rest_m - 0.03),
    ];
    let mut model = Model::of(look.trim, squared(&column));
    model.add(BRASS, dish().at(0.0, rest_m, 0.0));
    model.add(
        look.accent,
        flat(&circle(1.75, 32), &[circle(1.55, 32)])
            .lying()
            .at(0.0, 0.006, 0.0),
    );
    model.add(BRASS, prism(&star(12, 1.5, 0.7), 0.012, 0.0).lying());
    rig.grounded(root, model);

    let centre = Vec3::Y * (rest_m + KEY_RADIUS_M);
    let key = rig.moving(root, ball_key(), move |cue| {
        let since_s = (cue.view.homecoming).and_then(|it| it.seconds_since(Beat::KeySettles));
        let over_m = since_s.map_or(0.0, |seconds| 0.22 * ramp(1.4, 0.0, seconds));
        (cue.view.key == KeyPlace::Pedestal)
            .then_some(Transform::from_translation(centre + Vec3::Y * over_m))
    });
    // In a home the eye must go on to the door, so the key glows less.
    let halo = rig.moving(key, Model::default(), |cue| {
        let size = cue.view.homecoming.map_or(1.0, |_| 0.3);
        Some(Transform::from_scale(Vec3::splat(size)))
    });
    rig.glow(halo, Vec3::ZERO, ball_key::HALO, 1.3);
    for (radius, tilt_rad, rad_per_s) in [(0.26, 0.5, 1.1), (0.33, -0.35, -0.7), (0.4, 0.15, 0.45)]
    {
        let mut orbit = Model::of(BRASS, hoop(radius, 0.01, 28).lying());
        orbit.add(COPPER, sphere(0.035, 8).at(radius, 0.0, 0.0));
        rig.moving(root, orbit, move |cue| {
            let settling = (cue.view.homecoming)
                .is_some_and(|it| it.seconds_since(Beat::ClockStarts).is_none());
            let turning = cue.view.key == KeyPlace::Pedestal && !settling;
            let turn = if turning {
                Quat::from_rotation_y(cue.seconds * rad_per_s) * Quat::from_rotation_x(tilt_rad)
            } else {
                Quat::from_rotation_y(radius * 30.0)
            };
            let rest = at(0.0, if turning { centre.y } else { rest_m - 0.02 }, 0.0);
            Some(rest.with_rotation(turn))
        });
    }
}
