//! Stands the library's props in the world, and gives their parts their motion.

use std::{
    f32::consts::TAU,
    sync::atomic::{AtomicU32, Ordering},
};

use bevy::prelude::*;
use labyrinth_rules::run::RunView;
use labyrinth_terminals::Ticks;

use super::rig::{Cue, Rig, clockwise};
use crate::game::art::{
    grain::ramp,
    library::{
        self,
        figure::{Figure, Mover},
        part::{Motion, Trigger, rotation},
    },
    paint::{Paint, Surface},
};

/// Spawns a whole prop of the library at `parent`, as a part of an area.
pub fn spawn(rig: &mut Rig, parent: Entity, name: &str, area: usize) {
    let figure = library::figure(name);
    rig.grounded(parent, figure.still.clone());
    enliven(rig, parent, &figure, area);
}

/// Spawns the parts of a figure that glow or move.
pub fn enliven(rig: &mut Rig, parent: Entity, figure: &Figure, area: usize) {
    for glow in &figure.glows {
        let paint = Paint {
            surface: Surface::Halo,
            colour: glow.colour,
        };
        rig.glow(parent, glow.at, paint, glow.radius_m);
    }
    for mover in &figure.movers {
        let part = rig.moving(parent, mover.figure.still.clone(), motion(mover, area));
        enliven(rig, part, &mover.figure, area);
    }
}

impl Trigger {
    fn has_happened(self, view: &RunView, area: usize) -> bool {
        match self {
            Self::Always => true,
            Self::Solved => view
                .terminal(area)
                .is_some_and(|terminal| terminal.gate_open > 0.0),
            Self::Found => view.keepsakes.contains(&area),
            Self::Home(beat) => {
                (view.homecoming).is_some_and(|it| it.seconds_since(beat).is_some())
            }
        }
    }
}

/// One for each terminal up to the last that is solved, or that lies behind where the run began.
fn hours(&Cue { view, layout, .. }: &Cue) -> f32 {
    let opened = |area: usize| {
        Some(
            area as f32
                + view
                    .terminal(area)
                    .filter(|it| it.gate_open > 0.0)?
                    .gate_open,
        )
    };
    let skipped = layout.places.get(view.place).map_or(0, |place| place.area);
    ((0..view.areas.len()).rev().find_map(opened)).unwrap_or(skipped as f32)
}

fn motion(mover: &Mover, area: usize) -> impl Fn(&Cue) -> Option<Transform> + use<> {
    let &Mover {
        mount,
        mirrored,
        motion,
        trigger,
        after_s,
        over_s,
        ..
    } = mover;
    // The view does not say when a thing happened, so this keeps the last tick at which it had not.
    const NEVER: u32 = u32::MAX;
    let last_waited = AtomicU32::new(NEVER);
    move |cue| {
        let now = cue.view.tick.0;
        let (share, seconds) = match (
            trigger.has_happened(cue.view, area),
            last_waited.load(Ordering::Relaxed),
        ) {
            (false, _) => {
                last_waited.store(now, Ordering::Relaxed);
                (0.0, 0.0)
            }
            (true, began) if began >= now || cue.reduced_motion => (1.0, cue.seconds - after_s),
            (true, began) => {
                let seconds = (Ticks(now - began).seconds() - after_s).max(0.0);
                (ramp(0.0, over_s.max(1e-3), seconds), seconds)
            }
        };
        let wave = |period_s: f32| share * (TAU * seconds / period_s).sin();
        let turned = |degrees| Transform::from_rotation(rotation(degrees));
        let sized = |size: f32| (size > 0.0).then(|| Transform::from_scale(Vec3::splat(size)));
        let mut own = match motion {
            Motion::Spin(rate) => turned(rate * seconds),
            Motion::Tick(step) => {
                turned(step * (seconds.floor() + (seconds.rem_euclid(1.0) * 4.0).min(1.0)))
            }
            Motion::Swing(degrees, period_s) => turned(degrees * wave(period_s)),
            Motion::Sway(way, period_s) => Transform::from_translation(way * wave(period_s)),
            Motion::Flow(way, period_s) => {
                Transform::from_translation(way * (seconds / period_s).rem_euclid(1.0))
            }
            Motion::Hour => Transform::from_rotation(clockwise(TAU * hours(cue) / 12.0)),
            Motion::Shift(way) => Transform::from_translation(way * share),
            Motion::Turn(degrees) => turned(degrees * share),
            Motion::Grow => sized(share)?,
            Motion::Shrink => sized(1.0 - share)?,
        };
        if mirrored {
            own.translation.x *= -1.0;
            own.rotation =
                Quat::from_vec4(Vec4::from(own.rotation) * Vec4::new(1.0, -1.0, -1.0, 1.0));
        }
        Some(mount * own)
    }
}
