//! The keys and wraiths of a cave, and its high score.

use bevy::prelude::*;
use labyrinth_rules::{
    layout::Prop,
    run::{Outcome, Run},
    section::SectionView,
};
use labyrinth_sound::Sound;

use super::{Drone, Look, Score};
use crate::game::{
    art::{grain::chance, model::Model, paint::*, shapes::*},
    models::{
        pickups::{Pickup, cave_key_outline},
        rig::{Cue, Rig, at},
    },
    stage::Stage,
};

const TABLE: &str = "nine-keys";

pub struct NineKeys;

impl Look for NineKeys {
    fn prop(&self, rig: &mut Rig, root: Entity, prop: &Prop) {
        cave_key(rig, root, Pickup::of(prop));
    }

    fn pursuer(&self, rig: &mut Rig, body: Entity, area: usize, index: usize) {
        wraith(rig, body, move |cue| {
            let seen = cue.view.section(area).and_then(|it| it.pursuers.get(index));
            seen.is_some_and(|wraith| wraith.awake)
        });
    }

    fn drones(&self, _: &Stage, section: &SectionView) -> Vec<Drone> {
        Drone::of_pursuers(section, Sound::Whisper)
    }

    fn score(&self, run: &Run, section: &SectionView) -> Option<Score> {
        Some(Score {
            table: TABLE,
            points: section.tally.score?,
            reached: match run.outcome()? {
                Outcome::Finished => "escaped".into(),
                Outcome::Caught => format!("{} keys", section.tally.keys?.0),
            },
        })
    }

    fn tables(&self) -> &'static [(&'static str, &'static str)] {
        &[(TABLE, "Nine Keys")]
    }
}

fn cave_key(rig: &mut Rig, root: Entity, pickup: Pickup) {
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

/// A hooded shroud. Asleep it slumps with its eyes shut; awake it rears up and reaches.
fn wraith(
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
