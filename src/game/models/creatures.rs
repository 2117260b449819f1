//! The chaser, the wraiths and the guide.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{
    fittings::{rivet, wheel},
    rig::{Cue, Rig, at},
};
use crate::game::art::{grain::chance, model::Model, paint::*, shapes::*};

/// A clockwork bull that rolls on two gears and nearly fills a corridor.
pub fn chaser(rig: &mut Rig, root: Entity) {
    let ember = Surface::Luminous.of(0xff4a1c);
    let mut model = Model::of(
        IRON,
        sphere(0.5, 9)
            .scaled(0.95, 1.15, 0.9)
            .faceted()
            .at(0.0, 1.1, -0.15),
    );
    model.add(
        COPPER,
        squared(&[
            (0.2, 0.0),
            (0.26, 0.2),
            (0.14, 0.55),
            (0.15, 0.66),
            (0.0, 0.68),
        ])
        .turned(Quat::from_rotation_x(2.0))
        .at(0.0, 1.72, 0.02),
    );
    model.add(BRASS, hoop(0.09, 0.018, 10).at(0.0, 1.3, 0.6));
    model.add(ember, flat(&circle(0.19, 12), &[]).at(0.0, 0.95, 0.31));
    model.add(OLD_BRASS, gear(0.22, 12, 0.04).at(0.0, 0.95, 0.31));
    for side in [-1.0, 1.0] {
        let horn = [
            (0.18, 1.8, 0.1, 0.08),
            (0.45, 1.84, 0.16, 0.068),
            (0.6, 2.05, 0.3, 0.045),
            (0.54, 2.32, 0.42, 0.002),
        ];
        model.add(
            IVORY,
            tube(
                &horn.map(|(x, y, z, radius)| (Vec3::new(side * x, y, z), radius)),
                6,
            ),
        );
        model.add(ember, sphere(0.055, 6).at(side * 0.15, 1.76, 0.38));
        let mut disc = wheel(OLD_BRASS, 0.46, 16);
        disc.merge(
            &disc.clone(),
            Transform::from_rotation(Quat::from_rotation_y(PI)),
        );
        rig.moving(root, disc, move |cue| {
            let roll = Quat::from_rotation_x(cue.view.tick.seconds() * 7.0)
                * Quat::from_rotation_y(FRAC_PI_2);
            Some(at(side * 0.5, 0.5, -0.1).with_rotation(roll))
        });
    }
    rig.fixed(root, model);
    rig.glow(
        root,
        Vec3::new(0.0, 1.5, 0.3),
        Surface::Halo.of(0x9c2a10),
        1.2,
    );
}

/// A hooded shroud. Asleep it slumps with its eyes shut; awake it rears up and reaches.
pub fn wraith(
    rig: &mut Rig,
    root: Entity,
    awake: impl Fn(&Cue) -> bool + Copy + Send + Sync + 'static,
) {
    let cloth = Surface::Luminous.of(0xa9c4d8);
    let shroud = [
        (0.46, 0.25),
        (0.36, 0.7),
        (0.28, 1.15),
        (0.34, 1.48),
        (0.2, 1.62),
        (0.24, 1.8),
        (0.17, 2.0),
        (0.0, 2.16),
    ];
    let mut model = Model::of(cloth, lathe(&shroud, 12).faceted());
    for vertex in model.vertices_mut() {
        // A ragged hem that fades into the dark.
        if vertex.position.y < 0.3 {
            let place = (vertex.position * 50.0).round().as_ivec3();
            vertex.position.y += 0.5 * chance(place.x, place.z, 1) - 0.25;
        }
        vertex.colour *= (vertex.position.y / 2.0).powi(2)
            * (0.55 + 0.35 * vertex.normal.dot(Vec3::new(0.7, 0.6, 0.2)));
    }
    model.add(
        VOID,
        sphere(0.16, 8).scaled(1.0, 1.2, 0.7).at(0.0, 1.79, 0.16),
    );
    let body = rig.moving(root, model, move |cue| {
        let drift = at(0.0, 0.06 * (cue.seconds * 1.7).sin(), 0.0);
        let slump = Transform::from_rotation(Quat::from_rotation_x(0.22))
            .with_scale(Vec3::new(1.1, 0.66, 1.1));
        Some(if awake(cue) { drift } else { slump })
    });
    let mut waking = Model::default();
    for side in [-1.0, 1.0] {
        waking.add(
            Surface::Luminous.of(0xd8ffff),
            sphere(0.03, 6).at(side * 0.06, 1.82, 0.27),
        );
        let arm = [
            (0.28, 1.46, 0.0, 0.1),
            (0.42, 1.3, 0.3, 0.085),
            (0.3, 1.38, 0.68, 0.01),
        ];
        waking.add(
            Surface::Luminous.of(0x63788a),
            tube(
                &arm.map(|(x, y, z, radius)| (Vec3::new(side * x, y, z), radius)),
                5,
            ),
        );
    }
    let waking = rig.moving(body, waking, move |cue| {
        awake(cue).then_some(Transform::IDENTITY)
    });
    rig.glow(
        waking,
        Vec3::new(0.0, 1.5, 0.0),
        Surface::Halo.of(0x3c6890),
        1.3,
    );
}

/// A brass owl on a perch in the corner of its square, which turns to watch the player.
pub fn guide(rig: &mut Rig, root: Entity, place: Transform) {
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
