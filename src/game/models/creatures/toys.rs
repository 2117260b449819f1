//! A hall's pursuers: five clockwork toys in brass and enamel, each with an outline of its own.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{Bearing, Piece, girdle, pitch};
use crate::game::art::{model::Model, paint::*, shapes::*};

pub const RED: Paint = Surface::Enamel.of(0xe03420);
pub const VIOLET: Paint = Surface::Enamel.of(0xa850d8);
pub const GREEN: Paint = Surface::Enamel.of(0x24b074);
pub const AMBER: Paint = Surface::Enamel.of(0xf4941c);
pub const WHITE: Paint = Surface::Enamel.of(0xf4ecdc);
const BLACK: Paint = Surface::Enamel.of(0x20202c);
pub const BLUE: Paint = Surface::Enamel.of(0x2c58e0);
const LAMP: Paint = Surface::Luminous.of(0xfff0c0);

fn beat(bearing: Bearing, per_s: f32, lag: f32) -> f32 {
    (TAU * (bearing.seconds * per_s + lag)).sin()
}

/// A toy that rocks as it goes, and jumps for joy at a catch.
fn rocking(model: Model, roll_rad: f32) -> Piece {
    Piece::new(model, move |bearing| {
        Transform::from_xyz(
            0.0,
            0.22 * bearing.triumph * beat(bearing, 1.4, 0.0).abs(),
            0.0,
        )
        .with_rotation(Quat::from_rotation_z(roll_rad * beat(bearing, 2.0, 0.0)))
    })
}

fn add_wheels(toy: &mut Piece, [x, z]: [f32; 2], radius: f32) {
    let mut axle = Model::of(IRON, rod(Vec3::NEG_X * x, Vec3::X * x, 0.025));
    let disc = lathe(
        &[(0.0, -0.03), (radius, -0.03), (radius, 0.03), (0.0, 0.03)],
        12,
    );
    axle.add_pair(BRASS, disc.about_z(-FRAC_PI_2).at(x, 0.0, 0.0));
    let spokes = flat(&star(6, 0.85 * radius, 0.3 * radius), &[]);
    axle.add_pair(BLACK, spokes.about_y(FRAC_PI_2).at(x + 0.034, 0.0, 0.0));
    toy.hinge([0.0, radius, z], axle, move |bearing| {
        pitch(1.5 * bearing.seconds / radius)
    });
}

/// Two lamps in brass rims, which look along +z and a little apart.
fn add_eyes(model: &mut Model, [x, y, z]: [f32; 3], radius: f32, apart_rad: f32) {
    let place = Transform::from_xyz(x, y, z).with_rotation(Quat::from_rotation_y(apart_rad));
    model.add_pair(LAMP, egg(radius, radius, 0.6 * radius, 6).placed(place));
    model.add_pair(BRASS, flat(&circle(1.35 * radius, 8), &[]).placed(place));
}

/// A brass rod with a knob at its tip.
fn add_pin(model: &mut Model, [foot, tip]: [Vec3; 2], radius: f32, knob_radius: f32) {
    model.add(BRASS, rod(foot, tip, radius));
    model.add(BRASS, sphere(knob_radius, 6).at(tip.x, tip.y, tip.z));
}

/// A limb that is measured at +x, on the side that the sign of `side` names.
fn sided(side: f32, points: &[[f32; 4]], sides: u32) -> Shape {
    let points = points.iter().map(|&[x, y, z, r]| [side * x, y, z, r]);
    limb(&Vec::from_iter(points), sides)
}

/// A drummer, who marches straight at the player.
pub fn drummer() -> Piece {
    let coat = [
        (0.0, 0.3),
        (0.26, 0.33),
        (0.19, 0.62),
        (0.24, 0.9),
        (0.19, 1.02),
        (0.06, 1.07),
    ];
    let mut model = Model::of(RED, vase(&coat, 14));
    model.add(BLACK, vase(&[(0.0, 0.12), (0.2, 0.15), (0.2, 0.34)], 12));
    model.add(BRASS, girdle(0.265, 0.022, 0.35));
    model.add(BRASS, girdle(0.11, 0.03, 1.06));
    model.add(WHITE, sphere(0.17, 12).at(0.0, 1.2, 0.0));
    model.add(BLACK, lathe(&[(0.165, 1.27), (0.2, 1.58), (0.0, 1.6)], 14));
    let peak = egg(0.16, 0.018, 0.13, 10).about_x(0.25);
    model.add(BLACK, peak.at(0.0, 1.28, 0.13));
    model.add(BRASS, girdle(0.2, 0.016, 1.57));
    let badge = prism(&star(8, 0.085, 0.045), 0.03, 0.01);
    model.add(BRASS, badge.about_x(0.1).at(0.0, 1.43, 0.172));
    let plume = vase(&[(0.01, 1.56), (0.055, 1.72), (0.0, 1.88)], 8);
    model.add(RED, plume.at(0.0, 0.0, 0.13));
    add_eyes(&mut model, [0.062, 1.2, 0.152], 0.03, 0.35);
    let moustache = [
        [0.0, 1.14, 0.165, 0.016],
        [0.06, 1.115, 0.15, 0.02],
        [0.13, 1.15, 0.13, 0.0],
    ];
    model.add_pair(BLACK, limb(&moustache, 5));
    let epaulette = egg(0.11, 0.045, 0.09, 8).about_z(-0.25);
    model.add_pair(BRASS, epaulette.at(0.24, 1.02, 0.0));
    let belt = [
        [0.15, 1.02, 0.12, 0.02],
        [0.02, 0.88, 0.235, 0.02],
        [-0.13, 0.68, 0.17, 0.02],
    ];
    model.add_pair(WHITE, limb(&belt, 5));
    let slung = Transform::from_xyz(0.0, 0.42, 0.38).with_rotation(pitch(0.2));
    model.add(WHITE, drum(0.2, 0.24, 14).placed(slung));
    for height in [0.01, 0.22] {
        model.add(BRASS, girdle(0.205, 0.022, height).placed(slung));
    }
    let cords = (0..=12).zip(closed(&circle(0.207, 12)).collect::<Vec<_>>());
    let cords: Vec<_> = cords
        .map(|(index, at)| Vec3::new(at.x, 0.22 * (index % 2) as f32, at.y))
        .collect();
    for pair in cords.windows(2) {
        model.add(RED, rod(pair[0], pair[1], 0.011).placed(slung));
    }
    let mut toy = rocking(model, 0.03);
    add_wheels(&mut toy, [0.3, 0.0], 0.2);
    toy.wind([0.0, 0.8, -0.2], FRAC_PI_2, 0.42);
    for side in [-1.0_f32, 1.0] {
        let arm = [
            [0.0, 0.0, 0.0, 0.065],
            [side * 0.08, -0.17, 0.04, 0.055],
            [0.0, -0.17, 0.2, 0.045],
        ];
        let mut arm = Model::of(RED, limb(&arm, 7));
        let fist = Vec3::new(-side * 0.02, -0.16, 0.26);
        let tip = Vec3::new(-side * 0.2, -0.2, 0.46);
        arm.add(WHITE, sphere(0.05, 7).at(fist.x, fist.y, fist.z));
        add_pin(&mut arm, [fist, tip], 0.012, 0.03);
        toy.hinge([side * 0.27, 0.95, 0.0], arm, move |bearing| {
            pitch(-0.3 - 0.3 * beat(bearing, 4.0, 0.25 * side))
        });
    }
    toy
}

/// A crab, which comes at the player from the side.
pub fn crab() -> Piece {
    let shell = vase(&[(0.43, 0.0), (0.36, 0.16), (0.18, 0.26), (0.0, 0.28)], 16);
    let squat = Transform::from_xyz(0.0, 0.62, 0.0).with_scale(Vec3::new(1.0, 1.0, 0.8));
    let mut model = Model::of(VIOLET, shell.placed(squat));
    let belly = vase(&[(0.0, -0.18), (0.28, -0.14), (0.42, 0.0)], 16);
    model.add(OLD_BRASS, belly.placed(squat));
    model.add(BRASS, girdle(0.43, 0.028, 0.0).placed(squat));
    model.add(BRASS, girdle(0.25, 0.014, 0.235).placed(squat));
    for stud in circle(0.365, 12) {
        model.add(
            BRASS,
            sphere(0.025, 5).at(stud.x, 0.155, stud.y).placed(squat),
        );
    }
    let stalk = [[0.08, 0.72, 0.26, 0.02], [0.13, 0.98, 0.3, 0.016]];
    model.add_pair(BRASS, limb(&stalk, 5));
    model.add_pair(BLACK, sphere(0.062, 8).at(0.13, 1.0, 0.29));
    add_eyes(&mut model, [0.13, 1.0, 0.335], 0.045, 0.0);
    let mut toy = rocking(model, 0.06);
    toy.wind([0.0, 0.88, -0.03], 0.1, 0.4);
    for side in [-1.0_f32, 1.0] {
        let mut legs = Model::default();
        for z in [-0.3, -0.08, 0.14] {
            let thigh = [[0.0, 0.0, 0.4 * z, 0.035], [0.3, 0.03, z, 0.03]];
            legs.add(BRASS, sided(side, &thigh, 5));
            let shin = [
                [0.3, 0.03, z, 0.048],
                [0.38, -0.22, 1.2 * z, 0.04],
                [0.33, -0.54, 1.3 * z, 0.004],
            ];
            legs.add(VIOLET, sided(side, &shin, 6));
        }
        toy.hinge([side * 0.3, 0.54, 0.0], legs, move |bearing| {
            Quat::from_rotation_y(0.2 * beat(bearing, 4.0, 0.0))
        });
        let forearm = [
            [0.0, 0.0, 0.0, 0.04],
            [0.2, 0.08, 0.1, 0.04],
            [0.22, 0.28, 0.16, 0.035],
        ];
        let mut claw = Model::of(BRASS, sided(side, &forearm, 6));
        let pincer = [
            [0.22, 0.34, 0.17, 0.08],
            [0.26, 0.48, 0.2, 0.125],
            [0.27, 0.68, 0.23, 0.07],
            [0.15, 0.86, 0.26, 0.0],
        ];
        claw.add(VIOLET, sided(side, &pincer, 8));
        claw.add(BRASS, girdle(0.07, 0.022, 0.3).at(side * 0.22, 0.0, 0.165));
        let arm = toy.hinge([side * 0.28, 0.62, 0.18], claw, move |bearing| {
            pitch(0.15 + 0.12 * beat(bearing, 1.0, 0.25 * side))
        });
        let finger = [
            [0.0, 0.0, 0.0, 0.055],
            [-0.1, 0.14, 0.02, 0.045],
            [-0.06, 0.33, 0.05, 0.0],
        ];
        let finger = Model::of(BRASS, sided(side, &finger, 6));
        arm.hinge([side * 0.17, 0.5, 0.2], finger, move |bearing| {
            Quat::from_rotation_z(side * 0.25 * (1.0 + beat(bearing, 2.5, 0.25 * side)))
        });
    }
    toy
}

/// A peacock, whose fan shows from across the hall.
pub fn peacock() -> Piece {
    let breast = [
        [0.0, 0.55, -0.3, 0.08],
        [0.0, 0.55, 0.02, 0.25],
        [0.0, 0.74, 0.22, 0.15],
    ];
    let mut model = Model::of(GREEN, limb(&breast, 12));
    let wing = egg(0.05, 0.14, 0.28, 10).about_x(0.25).about_y(0.15);
    model.add_pair(BRASS, wing.at(0.22, 0.58, -0.06));
    model.add(OLD_BRASS, lathe(&[(0.04, 0.2), (0.1, 0.36)], 8));
    let mut toy = rocking(model, 0.03);
    add_wheels(&mut toy, [0.24, 0.0], 0.2);
    toy.wind([0.0, 0.5, -0.36], 1.9, 0.34);

    let neck = [
        [0.0, 0.0, 0.0, 0.13],
        [0.0, 0.2, 0.04, 0.07],
        [0.0, 0.4, 0.02, 0.058],
        [0.0, 0.5, 0.08, 0.085],
    ];
    let mut head = Model::of(GREEN, limb(&neck, 9));
    head.add(BRASS, girdle(0.085, 0.018, 0.15).at(0.0, 0.0, 0.035));
    let beak = [
        [0.0, 0.5, 0.14, 0.04],
        [0.0, 0.48, 0.23, 0.022],
        [0.0, 0.43, 0.3, 0.0],
    ];
    head.add(BRASS, limb(&beak, 6));
    add_eyes(&mut head, [0.058, 0.53, 0.125], 0.026, 0.8);
    for x in [-0.08, 0.0, 0.08] {
        let tip = Vec3::new(x, 0.74 - 0.3 * x.abs(), 0.03);
        add_pin(&mut head, [Vec3::new(0.0, 0.55, 0.07), tip], 0.007, 0.024);
    }
    toy.hinge([0.0, 0.76, 0.23], head, |bearing| {
        pitch(0.1 + 0.15 * beat(bearing, 2.0, 0.0))
    });

    let mut fan = Model::default();
    let vane = polygon(&[
        (0.0, 0.0),
        (0.11, 0.62),
        (0.1, 0.78),
        (0.0, 0.9),
        (-0.1, 0.78),
        (-0.11, 0.62),
    ]);
    for index in -4..=4_i8 {
        let length = 1.08 - 0.018 * f32::from(index * index);
        let spread = Transform::from_xyz(0.0, 0.0, -0.012 * f32::from(index.abs()))
            .with_rotation(Quat::from_rotation_z(0.29 * f32::from(index)))
            .with_scale(Vec3::splat(length));
        for turn_rad in [0.0, PI] {
            let mut add =
                |paint, shape: Shape| fan.add(paint, shape.about_y(turn_rad).placed(spread));
            add(GREEN, prism(&vane, 0.016, 0.012));
            add(
                BRASS,
                stroke([Vec2::ZERO, Vec2::Y * 0.62], 0.016).at(0.0, 0.0, 0.018),
            );
            add(BRASS, flat(&circle(0.075, 9), &[]).at(0.0, 0.7, 0.019));
            add(BLUE, flat(&circle(0.045, 9), &[]).at(0.0, 0.7, 0.022));
        }
    }
    toy.hinge([0.0, 0.62, -0.26], fan, |bearing| {
        pitch(-0.2 + 0.06 * beat(bearing, 2.0, 0.3))
    });
    toy
}

/// A snail, which is shy, and whose shell is its mainspring.
pub fn snail() -> Piece {
    let foot = [
        [0.0, 0.2, -0.62, 0.03],
        [0.0, 0.24, -0.2, 0.14],
        [0.0, 0.27, 0.26, 0.16],
        [0.0, 0.52, 0.48, 0.13],
        [0.0, 0.76, 0.52, 0.14],
    ];
    let mut model = Model::of(BRASS, limb(&foot, 10));
    let collar = girdle(0.135, 0.03, 0.0).about_x(0.45);
    model.add(AMBER, collar.at(0.0, 0.54, 0.485));
    let whorl = |share: f32, x: f32| {
        let (size, angle) = ((-2.3 * share).exp(), -0.9 + 2.4 * TAU * share);
        [
            x * (0.24 * share.sqrt()),
            0.74 + 0.36 * size * angle.sin(),
            -0.08 + 0.36 * size * angle.cos(),
            0.27 * size,
        ]
    };
    let coil = |x| Vec::from_iter((0..=17).map(|step| whorl(step as f32 / 17.0, x)));
    model.add_pair(AMBER, limb(&coil(1.0), 8));
    let seam = coil(1.0)
        .into_iter()
        .map(|[x, y, z, radius]| [x + 0.97 * radius, y, z, 0.008 + 0.05 * radius]);
    model.add_pair(BRASS, limb(&Vec::from_iter(seam), 3));
    let mut toy = rocking(model, 0.02);
    add_wheels(&mut toy, [0.2, 0.24], 0.13);
    add_wheels(&mut toy, [0.2, -0.28], 0.13);
    toy.wind([0.0, 1.16, -0.14], 0.2, 0.38);
    let mut horns = Model::default();
    let horn = [
        [0.05, 0.0, 0.0, 0.03],
        [0.11, 0.18, 0.03, 0.018],
        [0.2, 0.33, 0.08, 0.018],
    ];
    horns.add_pair(BRASS, limb(&horn, 5));
    horns.add_pair(AMBER, sphere(0.062, 8).at(0.2, 0.35, 0.075));
    add_eyes(&mut horns, [0.2, 0.35, 0.12], 0.045, 0.0);
    toy.hinge([0.0, 0.84, 0.52], horns, |bearing| {
        Quat::from_rotation_z(0.15 * beat(bearing, 0.8, 0.0))
    });
    toy
}

/// A harlequin on a spinning top, which goes wherever it happens to.
pub fn top() -> Piece {
    let mut model = Model::of(WHITE, sphere(0.17, 12).at(0.0, 1.17, 0.0));
    let mask = egg(0.075, 0.05, 0.04, 8).about_z(0.3).about_y(0.4);
    model.add_pair(BLACK, mask.at(0.062, 1.19, 0.128));
    add_eyes(&mut model, [0.066, 1.19, 0.158], 0.026, 0.4);
    let grin = [
        [-0.07, 1.12, 0.145, 0.004],
        [0.0, 1.085, 0.147, 0.014],
        [0.07, 1.12, 0.145, 0.004],
    ];
    model.add(RED, limb(&grin, 5));
    let point = [
        [0.03, 1.27, 0.0, 0.11],
        [0.15, 1.46, 0.0, 0.08],
        [0.32, 1.5, 0.0, 0.04],
        [0.4, 1.38, 0.0, 0.01],
    ];
    model.add(BLACK, limb(&point, 8));
    model.add(WHITE, limb(&point, 8).mirrored());
    model.add_pair(BRASS, sphere(0.05, 7).at(0.41, 1.33, 0.0));
    model.add(BRASS, girdle(0.15, 0.022, 1.27));
    let ruff = prism(&star(12, 0.27, 0.19), 0.04, 0.015);
    model.add(BRASS, ruff.lying().at(0.0, 0.99, 0.0));
    let mut toy = Piece::new(model, |bearing| {
        let lean = Vec2::from_angle(3.0 * bearing.seconds + 1.0) * (0.1 + 0.15 * bearing.triumph);
        Transform::from_rotation(Quat::from_euler(EulerRot::XYZ, lean.x, 0.0, lean.y))
    });
    let profile = [
        (0.0, 0.0),
        (0.06, 0.14),
        (0.3, 0.4),
        (0.52, 0.6),
        (0.4, 0.76),
        (0.14, 0.88),
        (0.08, 1.0),
    ];
    let mut skirt = Model::of(BRASS, girdle(0.52, 0.035, 0.61));
    skirt.add(BRASS, lathe(&[(0.0, -0.01), (0.1, 0.18), (0.0, 0.18)], 8));
    let (whole, gores) = (vase(&profile, 20), [WHITE, BLACK]);
    for (parity, paint) in gores.into_iter().enumerate() {
        // Each quad has six indices, and a gore is two quads wide.
        let quads = whole.indices.chunks_exact(6).enumerate();
        let own =
            quads.filter(|(quad, _)| (quad % 20 / 2 + usize::from(quad / 20 >= 6)) % 2 == parity);
        let indices = own.flat_map(|(_, corners)| corners).copied().collect();
        skirt.add(
            paint,
            Shape {
                indices,
                ..whole.clone()
            },
        );
    }
    toy.hinge([0.0; 3], skirt, |bearing| {
        Quat::from_rotation_y(5.0 * bearing.seconds)
    });
    toy
}

/// A toy that has run down has shut itself in an enamelled egg, and totters.
pub fn run_down() -> Piece {
    let profile = [
        (0.0, 0.0),
        (0.26, 0.1),
        (0.38, 0.4),
        (0.28, 0.76),
        (0.0, 0.95),
    ];
    let mut model = Model::of(BLUE, vase(&profile, 16));
    model.add(BRASS, girdle(0.385, 0.026, 0.42));
    let cap = prism(&star(8, 0.19, 0.1), 0.04, 0.012);
    model.add(BRASS, cap.lying().at(0.0, 0.9, 0.0));
    for out in circle(1.0, 8) {
        let rib = profile.map(|(radius, y)| [out.x * radius, y, out.y * radius, 0.011]);
        model.add(BRASS, limb(&rib, 3));
        let between = out.rotate(Vec2::from_angle(TAU / 16.0)) * 0.35;
        model.add(
            Surface::Luminous.of(0xb0d0ff),
            sphere(0.03, 4).at(between.x, 0.58, between.y),
        );
    }
    let mut toy = rocking(model, 0.16);
    toy.hinge([0.0, 0.93, 0.0], super::winding_key(0.45), |bearing| {
        Quat::from_rotation_y(-0.6 * bearing.seconds)
    });
    toy
}

/// Spikes that stand out of the egg in each flash, just before the toy wakes.
pub fn bristles() -> Model {
    let mut model = Model::default();
    for (rise_rad, offset) in [(0.0, 0.0), (0.6, 0.5)] {
        for spike in 0..8 {
            let spike = lathe(&[(0.06, 0.34), (0.0, 0.72)], 5)
                .about_z(FRAC_PI_2 - rise_rad)
                .about_y(TAU * (spike as f32 + offset) / 8.0);
            model.add(LAMP, spike.at(0.0, 0.44, 0.0));
        }
    }
    model
}

/// All that is left of a toy that has been caught: its spring, hopping home.
pub fn spring() -> Piece {
    let coil = (0..=60).map(|step| {
        let out = Vec2::from_angle(step as f32 * 0.5) * (0.3 - 0.003 * step as f32);
        (Vec3::new(out.x, 0.013 * step as f32, out.y), 0.028)
    });
    let mut model = Model::of(LAMP, tube(&Vec::from_iter(coil), 5));
    model.merge(
        &super::winding_key(0.35),
        Transform::from_xyz(0.0, 0.76, 0.0),
    );
    Piece::new(model, |bearing| {
        let hop = beat(bearing, 1.5, 0.1).abs();
        Transform::from_xyz(0.0, 0.3 * hop, 0.0).with_scale(Vec3::new(1.0, 0.7 + 0.4 * hop, 1.0))
    })
}
