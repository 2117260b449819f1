//! Doors that fill a square and sink into the floor, and the plates that open one of them.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use labyrinth_rules::{
    floor::BarrierKind,
    layout::{BarrierId, SQUARE_M, WALL_HEIGHT_M},
    symbol::Symbol,
};

use super::{
    fittings::{rivet, symbol},
    pickups::cave_key_outline,
    rig::{Cue, Rig, at},
};
use crate::game::art::{grain::ramp, look::Look, model::Model, paint::*, shapes::*};

const HALF_M: f32 = SQUARE_M / 2.0 - 0.04;
const EMBLEM_Y_M: f32 = 1.65;
const LAMP: Paint = Surface::Luminous.of(0xffd070);

/// `steps` is the length of the plate sequence, for a plate door. It has a face on each side that
/// `is_seen`, which is given the way to that side.
pub fn door(
    rig: &mut Rig,
    root: Entity,
    id: BarrierId,
    kind: BarrierKind,
    steps: usize,
    is_seen: impl Fn(Vec3) -> bool,
) {
    let sides = || sides().filter(|side| is_seen(side.rotation * Vec3::Z));
    let mut model = Model::of(
        Surface::Stone.of(0x34302e),
        block(HALF_M * 2.0, WALL_HEIGHT_M, HALF_M * 2.0),
    );
    let face = face(kind, steps);
    for side in sides() {
        model.merge(&face, side);
    }
    // It is down before the rules let the body through.
    let slab = rig.moving(root, model, move |cue| {
        Some(at(
            0.0,
            -(WALL_HEIGHT_M - 0.012) * ramp(0.0, 0.8, cue.view.openness(id)),
            0.0,
        ))
    });

    let BarrierId::Door { area, .. } = id else {
        return;
    };
    let lit = move |cue: &Cue| {
        let section = cue.view.section(area)?;
        match kind {
            BarrierKind::PlateDoor => Some(section.plates_stepped.len()),
            _ => section.tally.keys.map(|(held, _)| held as usize),
        }
    };
    for (index, place) in sockets(kind, steps).into_iter().enumerate() {
        let mut lamp = Model::default();
        for side in sides() {
            lamp.add(LAMP, rivet(0.055).at(place.x, place.y, 0.06).placed(side));
        }
        rig.moving(slab, lamp, move |cue| {
            (lit(cue)? > index).then_some(Transform::IDENTITY)
        });
    }
}

fn sides() -> impl Iterator<Item = Transform> {
    (0..4).map(|side| {
        Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2 * side as f32))
            * at(0.0, 0.0, HALF_M)
    })
}

/// Where the lamps that count plates or keys sit on a door's face.
fn sockets(kind: BarrierKind, steps: usize) -> Vec<Vec2> {
    let count = match kind {
        BarrierKind::PlateDoor => steps,
        BarrierKind::KeyDoor => 9,
        BarrierKind::ItemDoor(_) | BarrierKind::Seal | BarrierKind::GoalDoor => 0,
    };
    let round = |index| Vec2::from_angle(FRAC_PI_2 - TAU * index as f32 / count as f32) * 0.39;
    (0..count)
        .map(|index| round(index) + Vec2::Y * EMBLEM_Y_M)
        .collect()
}

fn face(kind: BarrierKind, steps: usize) -> Model {
    let mut model = Model::default();
    for y in [0.2, 0.85, 2.45, 2.85] {
        model.add(
            IRON,
            prism(&rectangle(HALF_M * 2.0, 0.2), 0.035, 0.012).at(0.0, y, 0.0),
        );
        for x in [-0.45, -0.15, 0.15, 0.45] {
            model.add(BRASS, rivet(0.035).at(x, y, 0.035));
        }
    }
    for x in [-0.68, 0.68] {
        model.add(
            OLD_BRASS,
            prism(&rectangle(0.16, WALL_HEIGHT_M), 0.045, 0.012).at(x, WALL_HEIGHT_M / 2.0, 0.0),
        );
    }
    model.add(BRASS, hoop(0.52, 0.035, 24).at(0.0, EMBLEM_Y_M, 0.03));
    model.add(
        DEEP_TEAL,
        prism(&circle(0.52, 24), 0.04, 0.0).at(0.0, EMBLEM_Y_M, 0.0),
    );
    for socket in sockets(kind, steps) {
        model.add(BRASS, hoop(0.062, 0.014, 10).at(socket.x, socket.y, 0.05));
    }
    let emblem = match kind {
        BarrierKind::ItemDoor(item) => symbol(item.symbol(), 0.38, 0.05),
        BarrierKind::KeyDoor => prism(&cave_key_outline(0.25), 0.04, 0.0),
        BarrierKind::PlateDoor => pierced(&rectangle(0.34, 0.34), &[circle(0.11, 14)], 0.04, 0.008),
        BarrierKind::GoalDoor => gear(0.38, 12, 0.05),
        BarrierKind::Seal => prism(&star(4, 0.44, 0.1), 0.05, 0.01).about_z(TAU / 8.0),
    };
    model.add(
        Surface::Metal.of(0xffe09a),
        emblem.at(0.0, EMBLEM_Y_M, 0.04),
    );
    model
}

/// Every plate sinks and lights alike, whether or not it was the right one.
pub fn plate(rig: &mut Rig, root: Entity, area: usize, shape: Symbol, look: &Look) {
    rig.fixed(
        root,
        Model::of(
            OLD_BRASS,
            pierced(&rectangle(1.3, 1.3), &[rectangle(1.18, 1.18)], 0.03, 0.008).lying(),
        ),
    );
    let mut slab = Model::of(
        look.trim,
        prism(&rectangle(1.16, 1.16), 0.06, 0.015).lying(),
    );
    slab.add(
        DEEP_TEAL,
        flat(&circle(0.52, 24), &[]).lying().at(0.0, 0.063, 0.0),
    );
    slab.add(BRASS, symbol(shape, 0.38, 0.018).lying().at(0.0, 0.06, 0.0));
    let underfoot = move |cue: &Cue| {
        cue.view
            .section(area)
            .is_some_and(|section| section.plate_underfoot == Some(shape))
    };
    let slab = rig.moving(root, slab, move |cue| {
        Some(at(0.0, if underfoot(cue) { -0.045 } else { 0.0 }, 0.0))
    });
    let ring = Model::of(LAMP, flat(&circle(0.55, 24), &[circle(0.5, 24)]).lying());
    rig.moving(slab, ring, move |cue| {
        let stepped = cue.view.section(area)?.plates_stepped.contains(&shape);
        (stepped || underfoot(cue)).then_some(at(0.0, 0.067, 0.0))
    });
}
