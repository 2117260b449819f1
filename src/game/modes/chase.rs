//! The chaser, and the options of a chase.

use bevy::prelude::*;
use labyrinth_rules::{
    modes::{ModeOptions, chase},
    section::SectionView,
};
use labyrinth_sound::Sound;

use super::{Drone, Form, Look};
use crate::game::{
    art::paint::Surface,
    models::{
        creatures::bull::bull,
        rig::{Rig, at},
    },
    stage::Stage,
};

/// The chaser is heard as if it were this many times nearer, so that it is heard corridors away.
const HOOVES_CARRY: f32 = 3.0;

pub struct Chase;

impl Look for Chase {
    fn pursuer(&self, rig: &mut Rig, body: Entity, area: usize, index: usize) {
        // Its muzzle is where the rules' chaser can touch.
        let place = at(0.0, 0.0, -0.25).with_scale(Vec3::splat(0.92));
        let body = rig.shop.joint(body, place);
        let bull = rig.figure(body, bull(), move |cue| Some(cue.bearing_of(area, index)));
        rig.glow(
            bull,
            Vec3::new(0.0, 0.84, 0.5),
            Surface::Halo.of(0xa03c10),
            0.6,
        );
    }

    fn drones(&self, stage: &Stage, section: &SectionView) -> Vec<Drone> {
        let player = stage.place().own_point(stage.view.pose.spot());
        let mut drones = Drone::of_pursuers(section, Sound::Clatter);
        for source in drones.iter_mut().flat_map(|drone| &mut drone.sources) {
            *source = player.lerp(*source, HOOVES_CARRY.recip());
        }
        drones
    }

    fn offer(&self, form: &mut dyn Form, options: &mut ModeOptions) {
        let chase::Chase { point, speed } = &mut options.chase;
        form.number("Chase begins at", point, chase::Chase::POINTS, "%");
        form.number("Chaser's speed", speed, chase::Chase::SPEEDS, "");
    }
}
