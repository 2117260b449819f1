//! The clockmaker's right hand, holding the Ball Key up.

use bevy::prelude::*;

use crate::game::art::{clay::Clay, model::Model, paint::*, shapes::*};

const SKIN: Paint = Surface::Matte.of(0xbc8c68);
const LINEN: Paint = Surface::Matte.of(0xe8e0d0);
const COAT: Paint = Surface::Matte.of(0x28424c);

/// The radius of the ball that the measures below close on. A real hand's would be about this.
const BALL_M: f32 = 0.044;

/// The hand as its owner sees it from +z, round a ball of this radius at the origin.
pub fn hand(ball_m: f32) -> Model {
    // A joint that touches the ball, by its bearing from the eye towards the right, its rise, and its radius.
    let joint = |bearing_deg: f32, rise_deg: f32, gap_m: f32, radius: f32| {
        let turn = Quat::from_euler(
            EulerRot::YXZ,
            bearing_deg.to_radians(),
            -rise_deg.to_radians(),
            0.0,
        );
        (turn * Vec3::Z * (BALL_M + gap_m + radius))
            .extend(radius)
            .to_array()
    };
    let wrist = [0.045, -0.105, 0.035, 0.023];
    let mut clay = Clay::default();
    // From the little finger, which is nearest on the left, to the first.
    let fingers = [
        (-52.0, -20.0, 0.0078),
        (-84.0, 2.0, 0.0088),
        (-122.0, 16.0, 0.0092),
        (-165.0, 22.0, 0.009),
    ];
    let knuckle = |bearing: f32| joint(0.75 * bearing - 35.0, -68.0, 0.008, 0.013);
    for (bearing, ..) in fingers {
        clay.add(
            0.012,
            &[[wrist[0], wrist[1], wrist[2], 0.019], knuckle(bearing)],
        );
    }
    let ball_of_thumb = joint(70.0, -52.0, 0.006, 0.019);
    clay.add(0.012, &[wrist, ball_of_thumb]);
    clay.add(0.01, &[wrist, [0.062, -0.13, 0.055, 0.025]]);
    for (bearing, tip_rise, radius) in fingers {
        let middle = joint(
            bearing - 6.0,
            (-55.0_f32).lerp(tip_rise, 0.3),
            0.009,
            1.15 * radius,
        );
        let last = joint(
            bearing - 3.0,
            (-55.0_f32).lerp(tip_rise, 0.72),
            0.005,
            radius,
        );
        clay.add(
            0.003,
            &[
                knuckle(bearing),
                middle,
                last,
                joint(bearing, tip_rise, -0.001, 0.88 * radius),
            ],
        );
    }
    clay.add(0.008, &[ball_of_thumb, joint(82.0, -24.0, 0.008, 0.0125)]);
    clay.add(
        0.002,
        &[
            joint(82.0, -24.0, 0.008, 0.0125),
            joint(76.0, 2.0, 0.003, 0.011),
            joint(64.0, 22.0, -0.001, 0.009),
        ],
    );
    let mut hand = clay.model(SKIN, 0.0068);
    // The key's light falls on the fingers.
    for vertex in hand.vertices_mut() {
        let facing = vertex.normal.dot(-vertex.position.normalize()).max(0.0);
        vertex.colour +=
            KEY_LIGHT.colour.linear() * 0.3 * facing * (BALL_M / vertex.position.length()).powi(4);
    }

    let along = Vec3::new(0.5, -0.72, 0.55).normalize();
    let arm = Transform::from_xyz(0.056, -0.121, 0.048)
        .with_rotation(Quat::from_rotation_arc(Vec3::Y, along));
    let cuff = [(0.02, 0.0), (0.031, 0.0), (0.033, 0.004), (0.034, 0.03)];
    hand.add(LINEN, lathe(&cuff, 14).placed(arm));
    let sleeve = [
        (0.03, 0.02),
        (0.041, 0.019),
        (0.043, 0.06),
        (0.039, 0.066),
        (0.05, 0.25),
    ];
    hand.add(COAT, lathe(&sleeve, 14).placed(arm));
    for y in [0.032, 0.049] {
        hand.add(
            BRASS,
            egg(0.006, 0.006, 0.003, 8)
                .at(0.0, y, 0.043)
                .about_y(-0.5)
                .placed(arm),
        );
    }
    let mut scaled = Model::default();
    scaled.merge(&hand, Transform::from_scale(Vec3::splat(ball_m / BALL_M)));
    scaled
}
