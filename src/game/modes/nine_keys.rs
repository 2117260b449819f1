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
    art::{model::Model, paint::*, shapes::*},
    models::{
        creatures::wraith,
        pickups::{Pickup, cave_key_outline},
        rig::{Cue, Rig},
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
        let sleeps = move |cue: &Cue| {
            let seen = cue.view.section(area).and_then(|it| it.pursuers.get(index));
            cue.catch_by(area, index).is_none() && seen.is_some_and(|wraith| !wraith.awake)
        };
        let while_asleep = move |wanted| {
            move |cue: &Cue| (sleeps(cue) == wanted).then(|| cue.bearing_of(area, index))
        };
        rig.figure(body, wraith::asleep(), while_asleep(true));
        let awake = rig.figure(body, wraith::awake(), while_asleep(false));
        rig.glow(awake, wraith::HEART_AT, Surface::Halo.of(0x3c6484), 1.1);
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
