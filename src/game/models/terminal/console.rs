//! The desk in front of the panel: Reset, Hold, the tray and the lever.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_terminals::Phase;

use super::{
    Works,
    labels::{Label, Labels},
};
use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::{
        ball_key::{self, ball_key},
        fittings::{chain, wheel},
        rig::{at, clockwise},
    },
    stage::{HOLD_BUTTON, KEY_RADIUS_M, RESET_BUTTON, TRAY},
};

const LEVER: Vec3 = Vec3::new(0.64, 0.95, 0.41);
const TRAY_RADIUS_M: f32 = 0.115;
const TRAY_TRAVEL_M: f32 = 0.3;
const LEVER_THROW_RAD: f32 = 0.5;

/// The desk's slope runs from here at the back, as (z, y), to [`DESK_FRONT`].
const DESK_BACK: Vec2 = Vec2::new(0.27, 1.06);
const DESK_FRONT: Vec2 = Vec2::new(0.62, 0.83);

/// A place on the slope, with +z out of it and +y up it. `down` runs from 0 at the back to 1.
fn on_desk(x: f32, down: f32) -> Transform {
    let point = DESK_BACK.lerp(DESK_FRONT, down);
    let slope = DESK_BACK - DESK_FRONT;
    at(x, point.y, point.x).with_rotation(Quat::from_rotation_x(slope.x.atan2(slope.y)))
}

pub(super) fn build(works: &mut Works, root: Entity, labels: &Labels, has_hold: bool) {
    let mut desk = desk();
    let mut plate = |works: &mut Works, label, x: f32, width: f32| {
        let place = on_desk(x, 0.8);
        desk.add(
            BRASS,
            prism(&rectangle(width + 0.025, width / 4.0 + 0.025), 0.008, 0.003).placed(place),
        );
        labels.fix(works, root, label, width, place * at(0.0, 0.0, 0.01));
    };
    plate(works, Label::Reset, RESET_BUTTON.x, 0.33);
    plate(works, Label::Turn, LEVER.x, 0.36);
    if has_hold {
        plate(works, Label::Hold, HOLD_BUTTON.x, 0.33);
    }

    let (reset, hold) = (on_desk(RESET_BUTTON.x, 0.36), on_desk(HOLD_BUTTON.x, 0.36));
    desk.add(BRASS, drum(0.085, 0.018, 16).facing_out().placed(reset));
    works.driven(
        root,
        Model::of(VERMILION, drum(0.062, 0.055, 16).facing_out()),
        move |view, _| {
            Some(
                reset
                    * at(
                        0.0,
                        0.0,
                        if view.phase == Phase::Failing {
                            -0.03
                        } else {
                            0.0
                        },
                    ),
            )
        },
    );
    desk.add(
        BRASS,
        prism(&rectangle(0.16, 0.16), 0.018, 0.005).placed(hold),
    );
    if has_hold {
        let mut button = Model::of(TEAL, prism(&rectangle(0.115, 0.115), 0.055, 0.01));
        for x in [-0.02, 0.02] {
            button.add(IVORY, flat(&rectangle(0.02, 0.065), &[]).at(x, 0.0, 0.056));
        }
        works.driven(root, button, move |view, _| {
            Some(hold * at(0.0, 0.0, if view.held { -0.033 } else { 0.0 }))
        });
    }
    works.rig.fixed(root, desk);
    lever(works, root);
    tray(works, root);
}

fn desk() -> Model {
    let section = [
        DESK_BACK,
        DESK_FRONT,
        DESK_FRONT.with_y(0.78),
        DESK_BACK.with_y(0.78),
    ];
    let mut model = Model::default();
    for side in [-1.0, 1.0] {
        // A prism has one closed end, so each half of the desk is two, back to back.
        for end in [-1.0_f32, 1.0] {
            let outline = section.map(|point| point * Vec2::new(-end, 1.0));
            model.add(
                OAK,
                prism(&outline, 0.44, 0.008)
                    .about_y(end * FRAC_PI_2)
                    .at(side * 0.6, 0.0, 0.0),
            );
        }
        let edge = |x: f32| Vec3::new(side * x, DESK_FRONT.y - 0.004, DESK_FRONT.x);
        model.add(BRASS, rod(edge(0.15), edge(1.04), 0.014));
    }
    model
}

fn lever(works: &mut Works, root: Entity) {
    let mut quadrant = Model::default();
    for z in [-0.035, 0.02] {
        quadrant.add(
            OLD_BRASS,
            prism(&sector(0.01, 0.1, 0.0, PI, 10), 0.015, 0.003).at(LEVER.x, LEVER.y, LEVER.z + z),
        );
    }
    works.rig.fixed(root, quadrant);
    let mut handle = Model::of(SILVER, rod(Vec3::ZERO, Vec3::Y * 0.2, 0.013));
    let grip = [
        (0.0, 0.17),
        (0.022, 0.17),
        (0.018, 0.2),
        (0.036, 0.26),
        (0.03, 0.29),
        (0.0, 0.3),
    ];
    handle.add(IVORY, lathe(&grip, 10));
    works.driven(root, handle, |view, _| {
        Some(
            Transform::from_translation(LEVER)
                .with_rotation(clockwise(view.lever * LEVER_THROW_RAD)),
        )
    });
}

fn tray(works: &mut Works, root: Entity) {
    let bore = TRAY_RADIUS_M + 0.012;
    let shaft = [
        (0.0, -0.55),
        (0.09, -0.52),
        (0.165, -0.42),
        (0.165, -0.04),
        (0.18, -0.03),
        (0.18, 0.0),
        (bore, 0.005),
        (bore, -0.03),
    ];
    let mut well = Model::of(OLD_BRASS, lathe(&shaft, 20));
    well.add(
        VOID,
        lathe(&[(bore, -0.03), (bore, -0.07), (0.0, -0.07)], 20),
    );
    let (hoist_x, hoist_y, sheave) = (0.15, 0.15, 0.04);
    for side in [-1.0, 1.0] {
        well.add(
            IRON,
            rod(
                Vec3::new(side * hoist_x, 0.0, -0.012),
                Vec3::new(side * hoist_x, hoist_y, -0.012),
                0.01,
            ),
        );
    }
    let base = works
        .rig
        .shop
        .joint(root, Transform::from_translation(TRAY));
    works.rig.fixed(base, well);

    let dish = [
        (TRAY_RADIUS_M, -0.02),
        (TRAY_RADIUS_M, 0.018),
        (TRAY_RADIUS_M - 0.014, 0.018),
        (0.05, 0.004),
    ];
    let mut plate = Model::of(BRASS, lathe(&dish, 20));
    plate.add(TEAL, lathe(&[(0.05, 0.004), (0.0, 0.0)], 20));
    let plate = works.driven(base, plate, |view, _| {
        Some(at(0.0, -view.tray_depth * TRAY_TRAVEL_M, 0.0))
    });
    let key = works.driven(plate, ball_key(), |view, _| {
        (view.key_on_tray && view.tray_depth < 0.9).then_some(at(0.0, KEY_RADIUS_M, 0.0))
    });
    works.rig.glow(key, Vec3::ZERO, ball_key::HALO, 0.2);

    for side in [-1.0_f32, 1.0] {
        works.driven(base, wheel(BRASS, sheave, 9), move |view, _| {
            Some(
                at(side * hoist_x, hoist_y, 0.0)
                    .with_rotation(clockwise(-side * view.tray_depth * TRAY_TRAVEL_M / sheave)),
            )
        });
        // The links repeat, so sliding by less than one repeat looks like paying the chain out.
        const LINK_M: f32 = 0.03;
        works.driven(base, chain(0.19, LINK_M), move |view, _| {
            let slide = (view.tray_depth * TRAY_TRAVEL_M) % (2.0 * LINK_M);
            Some(at(side * (hoist_x - sheave), hoist_y + LINK_M - slide, 0.0))
        });
    }
}
