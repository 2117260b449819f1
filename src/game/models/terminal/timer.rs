//! The timing mechanism: a mark on a rail, drawn along by a falling weight and braked by a governor.
//!
//! The weight points at a second scale beside the panel, for the view that is too close for the rail.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use labyrinth_terminals::{Phase, TerminalView};

use super::{
    AXLE, Works,
    labels::{Label, Labels},
};
use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::{
        fittings::wheel,
        rig::{at, clockwise},
    },
};

const RAIL_Y_M: f32 = 2.8;
const RAIL_Z_M: f32 = 0.325;
const TRAVEL_M: f32 = 1.44;
const PULLEY_RADIUS_M: f32 = 0.065;

/// The weight and the governor hang in front of the two pillars.
const PILLAR_X_M: f32 = 0.99;

/// The upright scale. It is short enough to be seen whole beside the smallest maze.
const SCALE_X_M: f32 = 0.87;
const SCALE_TOP_M: f32 = AXLE.y + 0.46;
const SCALE_LENGTH_M: f32 = 1.02;
const SCALE_WIDTH_M: f32 = 0.075;

/// How far to the side of the axle a view must reach to take in the scale.
pub const SCALE_REACH_M: f32 = SCALE_X_M + 0.11;

/// Red for time spent, and teal for clue time left.
const RIBBONS: [(Paint, bool); 2] = [
    (Surface::Luminous.of(0xc4351f), false),
    (Surface::Luminous.of(0x1f7f84), true),
];

pub(super) fn build(works: &mut Works, root: Entity, labels: &Labels) {
    let rail = at(0.0, RAIL_Y_M, RAIL_Z_M);
    let upright = at(SCALE_X_M, SCALE_TOP_M - SCALE_LENGTH_M / 2.0, RAIL_Z_M)
        .with_rotation(clockwise(PI / 2.0));
    scale(works, root, rail, Vec2::new(TRAVEL_M, 0.125));
    scale(
        works,
        root,
        upright,
        Vec2::new(SCALE_LENGTH_M, SCALE_WIDTH_M),
    );
    mark(works, root);
    flags(works, root, labels);
    weight(works, root);
    governor(works, root);
}

fn mark_x(view: &TerminalView) -> f32 {
    (view.timer_mark - 0.5) * TRAVEL_M
}

fn times_clue(view: &TerminalView) -> bool {
    matches!(
        view.phase,
        Phase::AwaitingLook | Phase::Revealing | Phase::Showing | Phase::Held | Phase::Closing
    )
}

/// A scale that lies along the x axis of `place`, with a ribbon that unrolls as the timer runs.
fn scale(works: &mut Works, root: Entity, place: Transform, size: Vec2) {
    let window = rectangle(size.x + 0.5 * size.y, size.y);
    let outline = rectangle(size.x + size.y, 1.45 * size.y);
    let frame = pierced(&outline, std::slice::from_ref(&window), 0.035, 0.006);
    let mut model = Model::of(BRASS, frame.at(0.0, 0.0, -0.015).placed(place));
    // The scale stays readable in the cornice's shadow.
    model.add(
        Surface::Luminous.of(0xe0d6b8),
        flat(&window, &[]).placed(place),
    );
    for tick in 0..=20 {
        let length = size.y * if tick % 5 == 0 { 0.5 } else { 0.25 };
        let (x, y) = ((tick as f32 / 20.0 - 0.5) * size.x, (size.y - length) / 2.0);
        model.add(
            INK,
            stroke([-0.5, 0.5].map(|end| Vec2::Y * end * length), 0.008)
                .at(x, y, 0.006)
                .placed(place),
        );
    }
    works.rig.fixed(root, model);
    for (paint, for_clue) in RIBBONS {
        let ribbon = flat(&rectangle(1.0, 0.8 * size.y), &[]).at(0.5, -0.1 * size.y, 0.003);
        works.driven(root, Model::of(paint, ribbon), move |view, _| {
            let length = Vec3::new(view.timer_mark * size.x, 1.0, 1.0);
            (times_clue(view) == for_clue && length.x > 0.0)
                .then(|| place * at(-size.x / 2.0, 0.0, 0.0).with_scale(length))
        });
    }
}

fn mark(works: &mut Works, root: Entity) {
    let pointer = polygon(&[
        (0.0, -0.12),
        (0.035, -0.05),
        (0.022, 0.1),
        (-0.022, 0.1),
        (-0.035, -0.05),
    ]);
    let mut model = Model::of(IRON, prism(&pointer, 0.02, 0.005));
    model.add(BRASS, drum(0.032, 0.035, 10).facing_out());
    let mark = works.driven(root, model, |view, _| {
        Some(at(mark_x(view), RAIL_Y_M, RAIL_Z_M + 0.022))
    });

    haste(works, mark, Transform::IDENTITY);
}

/// A flag over the upright scale says what the machine is doing.
fn flags(works: &mut Works, root: Entity, labels: &Labels) {
    let place = at(SCALE_X_M - 0.11, SCALE_TOP_M + 0.11, RAIL_Z_M + 0.01);
    let flags: [(Label, &[Phase]); 5] = [
        (Label::Ready, &[Phase::Starting]),
        (Label::Lost, &[Phase::Failing, Phase::Returning]),
        (Label::Solved, &[Phase::Leaving, Phase::Opening]),
        (Label::Clue, &[Phase::AwaitingLook, Phase::Revealing]),
        (Label::Held, &[Phase::Held]),
    ];
    for (label, phases) in flags {
        let flag = Model::of(IRON, prism(&rectangle(0.34, 0.1), 0.01, 0.0));
        let flag = works.driven(root, flag, move |view, _| {
            phases.contains(&view.phase).then_some(place)
        });
        labels.fix(works, flag, label, 0.32, at(0.0, 0.0, 0.012));
    }
}

/// Two arrowheads that run ahead of a pointer while the timer is hurried.
fn haste(works: &mut Works, pointer: Entity, place: Transform) {
    let mut haste = Model::default();
    for x in [0.05, 0.12] {
        haste.add(
            Surface::Luminous.of(0xff5a2a),
            flat(&polygon(&[(0.0, -0.05), (0.07, 0.0), (0.0, 0.05)]), &[]).at(x, 0.0, 0.0),
        );
    }
    works.driven(pointer, haste, move |view, _| {
        (view.timer_rate > 1.0).then_some(place)
    });
}

fn weight(works: &mut Works, root: Entity) {
    let z = RAIL_Z_M + 0.04;
    let pulley = at(
        PILLAR_X_M - PULLEY_RADIUS_M,
        RAIL_Y_M - PULLEY_RADIUS_M,
        z - 0.01,
    );
    let mut sheave = wheel(BRASS, PULLEY_RADIUS_M, 14);
    sheave.add(IRON, rod(Vec3::ZERO, Vec3::NEG_Z * 0.08, 0.012));
    works.driven(root, sheave, move |view, _| {
        Some(pulley.with_rotation(clockwise(mark_x(view) / PULLEY_RADIUS_M)))
    });

    let cord = |along: Vec3| Model::of(INK, rod(Vec3::ZERO, along, 0.006));
    works.driven(root, cord(Vec3::NEG_X), move |view, _| {
        Some(at(pulley.translation.x, RAIL_Y_M, z).with_scale(Vec3::new(
            pulley.translation.x - mark_x(view),
            1.0,
            1.0,
        )))
    });
    // The finger is this far below the top of the weight.
    const FINGER_M: f32 = 0.085;
    let drop_m = move |view: &TerminalView| {
        pulley.translation.y - SCALE_TOP_M - FINGER_M + view.timer_mark * SCALE_LENGTH_M
    };
    works.driven(root, cord(Vec3::NEG_Y), move |view, _| {
        Some(at(PILLAR_X_M, pulley.translation.y, z).with_scale(Vec3::new(1.0, drop_m(view), 1.0)))
    });
    let bob = lathe(
        &[
            (0.0, -0.17),
            (0.05, -0.13),
            (0.05, -0.04),
            (0.02, -0.02),
            (0.012, 0.0),
            (0.0, 0.0),
        ],
        10,
    );
    let (mut bob, reach_m) = (Model::of(BRASS, bob), PILLAR_X_M - SCALE_X_M);
    let finger = polygon(&[(-reach_m - SCALE_WIDTH_M, 0.0), (0.0, -0.022), (0.0, 0.022)]);
    bob.add(IRON, prism(&finger, 0.01, 0.0).at(0.0, -FINGER_M, -0.015));
    let bob = works.driven(root, bob, move |view, _| {
        Some(at(PILLAR_X_M, pulley.translation.y - drop_m(view), z))
    });
    let ahead = at(-reach_m, -FINGER_M, -0.015).with_rotation(clockwise(PI / 2.0));
    haste(works, bob, ahead.with_scale(Vec3::splat(0.65)));
}

/// Its balls fly out further the faster the timer runs.
fn governor(works: &mut Works, root: Entity) {
    let top = Vec3::new(-PILLAR_X_M, 2.1, 0.47);
    let mut stand = Model::of(
        IRON,
        rod(top.with_y(1.8), top.with_y(RAIL_Y_M - 0.04), 0.009),
    );
    for y in [1.76, RAIL_Y_M - 0.04] {
        stand.add(
            OLD_BRASS,
            block(0.07, 0.05, 0.22).at(top.x, y, top.z - 0.07),
        );
    }
    works.rig.fixed(root, stand);
    let spindle = works.driven(root, Model::of(BRASS, sphere(0.025, 8)), move |view, _| {
        Some(
            Transform::from_translation(top)
                .with_rotation(Quat::from_rotation_y(view.timer_mark * 30.0 * TAU)),
        )
    });
    for side in [0.0, PI] {
        let mut arm = Model::of(IRON, rod(Vec3::ZERO, Vec3::NEG_Y * 0.14, 0.006));
        arm.add(BRASS, sphere(0.033, 8).at(0.0, -0.15, 0.0));
        works.driven(spindle, arm, move |view, _| {
            let lift = (0.28 + 0.4 * view.timer_rate).min(1.1);
            Some(Transform::from_rotation(
                Quat::from_rotation_y(side) * Quat::from_rotation_z(lift),
            ))
        });
    }
}
