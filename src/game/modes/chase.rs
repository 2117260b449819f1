//! The chaser, and the options of a chase.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    modes::{ModeOptions, chase},
    section::SectionView,
};
use labyrinth_sound::Sound;

use super::{Drone, Form, Look};
use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::{
        fittings::wheel,
        rig::{Rig, at},
    },
    stage::Stage,
};

pub struct Chase;

impl Look for Chase {
    fn pursuer(&self, rig: &mut Rig, body: Entity, _: usize, _: usize) {
        chaser(rig, body);
    }

    fn drones(&self, _: &Stage, section: &SectionView) -> Vec<Drone> {
        Drone::of_pursuers(section, Sound::Clatter)
    }

    fn offer(&self, form: &mut dyn Form, options: &mut ModeOptions) {
        let chase::Chase { point, speed } = &mut options.chase;
        form.number("Chase begins at", point, chase::Chase::POINTS, "%");
        form.number("Chaser's speed", speed, chase::Chase::SPEEDS, "");
    }
}

/// A clockwork bull that rolls on two gears and nearly fills a corridor.
fn chaser(rig: &mut Rig, root: Entity) {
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
