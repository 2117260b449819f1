//! The wraith: a dust sheet with nobody under it, lit from within.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Piece, pitch};
use crate::game::art::{grain::ramp, model::Model, paint::*, shapes::*};

const CLOTH: Paint = Surface::Luminous.of(0xc4dcec);
const GAUZE: Paint = Surface::Halo.of(0x34546c);
const HEART: Paint = Surface::Luminous.of(0xe8ffff);

/// Where its light is, under the breast.
pub const HEART_AT: Vec3 = Vec3::new(0.0, 1.32, 0.2);

/// From -1 in a fold to 1 on a ridge. The folds wander a little on their way down.
fn folds(turn_rad: f32, down: f32, phase: f32) -> f32 {
    let wander = 0.9 * (3.0 * down + 2.0 * turn_rad + phase).sin();
    1.0 - 2.0
        * (4.5 * turn_rad + 0.5 * wander + phase)
            .sin()
            .abs()
            .powf(1.6)
}

/// Cloth that hangs from the origin, and streams out behind to a torn hem. `girth` gives its
/// radius at each share of the way down.
fn fall(length: f32, phase: f32, sides: u32, girth: impl Fn(f32) -> f32) -> Shape {
    draped(sides, 9, |turn_rad, up| {
        let down = (1.0 - up).powf(1.4);
        let torn =
            0.86 + 0.08 * folds(turn_rad, 1.0, phase) + 0.08 * (2.0 * turn_rad + phase).sin();
        let radius =
            girth(down) * (1.0 + 0.17 * ramp(0.0, 0.6, down) * folds(turn_rad, down, phase));
        let (sin, cos) = turn_rad.sin_cos();
        Vec3::new(
            radius * sin,
            -length * down * torn,
            0.8 * radius * cos - 0.25 * length * down * down,
        )
    })
}

/// Shades cloth by how squarely it faces forward and up, and lets it die away towards `dark_y`.
fn lit(mut model: Model, bright_y: f32, dark_y: f32) -> Model {
    for vertex in model.vertices_mut() {
        let facing = vertex.normal.dot(Vec3::new(0.62, 0.5, 0.6)) * 0.5 + 0.5;
        let glow = ramp(dark_y, bright_y, vertex.position.y);
        let tint = Vec3::new(0.25, 0.45, 0.8).lerp(Vec3::ONE, glow * facing);
        vertex.colour *= tint * (0.03 + 0.97 * glow) * (0.06 + facing.powi(3));
    }
    model
}

/// Cloth so thin that it only adds its light to what is behind it.
fn gauze(shape: Shape, length: f32) -> Model {
    let mut model = Model::default();
    // The middle of a halo's texture is plain white.
    model.add_mapped(GAUZE, shape, |_, _| Vec2::splat(0.5));
    for vertex in model.vertices_mut() {
        let fade = ramp(-0.85 * length, -0.3 * length, vertex.position.y);
        vertex.colour *= fade * (0.15 + vertex.normal.x.abs().powi(2));
    }
    model
}

pub fn awake() -> Piece {
    let shoulders = |down: f32| {
        0.1 + 0.19 * ramp(0.0, 0.1, down) - 0.06 * ramp(0.1, 0.35, down) + 0.22 * down * down
    };
    let robe = fall(1.7, 0.0, 45, shoulders).at(0.0, 1.72, 0.0);
    let mut robe = lit(Model::of(CLOTH, robe), 1.5, 0.1);
    robe.add(
        HEART,
        egg(0.035, 0.06, 0.03, 8).at(HEART_AT.x, HEART_AT.y, HEART_AT.z),
    );
    let mut wraith = Piece::new(robe, |bearing| {
        let lift = 0.1 + 0.06 * (bearing.seconds * 1.7).sin() + 0.15 * bearing.triumph;
        Transform::from_xyz(0.0, lift, 0.0).with_rotation(pitch(0.06 + 0.1 * bearing.triumph))
    });
    wraith.hinge([0.0, 1.62, 0.02], hood(), |bearing| {
        Quat::from_rotation_z(0.12 * (bearing.seconds * 0.9 + 1.0).sin())
            * pitch(0.15 + 0.2 * bearing.triumph)
    });
    for (phase, length) in [(1.0, 1.3), (2.6, 1.95)] {
        let veil = fall(length, phase, 27, |down| {
            shoulders(down) + 0.03 + 0.16 * down
        });
        wraith.hinge([0.0, 1.74, 0.0], gauze(veil, length), move |bearing| {
            let sway = (bearing.seconds * 1.3 + 2.0 * phase).sin();
            Quat::from_rotation_y(0.15 * sway)
                * pitch(0.05 + 0.04 * (bearing.seconds * 2.1 + phase).sin())
        });
    }
    for side in [-1.0_f32, 1.0] {
        wraith.hinge([side * 0.2, 1.54, 0.0], sleeve(), move |bearing| {
            let reach = 0.08 * (bearing.seconds * 1.5 + side).sin() + 0.6 * bearing.triumph;
            Quat::from_rotation_y(side * (0.5 + 0.35 * bearing.triumph)) * pitch(0.35 - reach)
        });
    }
    wraith
}

/// A cowl that opens forwards, on the dark and two points of light.
fn hood() -> Model {
    let cowl = draped(20, 8, |turn_rad, along| {
        // It is built along y, from the peak at the back to the lip, which turns in.
        let (sin, cos) = turn_rad.sin_cos();
        let depth = [-0.34, -0.25, -0.16, -0.06, 0.05, 0.15, 0.2, 0.17, 0.02]
            [(along * 8.0).round() as usize];
        let girth = [0.0, 0.07, 0.135, 0.175, 0.185, 0.175, 0.16, 0.135, 0.11]
            [(along * 8.0).round() as usize];
        let radius = girth * (1.0 + 0.04 * (5.0 * turn_rad).cos());
        let peak = (-cos).max(0.0).powi(6);
        let forward = depth + 0.3 * radius * -cos * ramp(0.4, 0.8, along);
        Vec3::new(
            radius * sin * (1.0 - 0.25 * peak),
            forward,
            radius * (1.2 * cos - 0.15 * peak) + 0.4 * depth.min(0.0).powi(2) * 3.0,
        )
    });
    let mut hood = lit(
        Model::of(CLOTH, cowl.facing_out().at(0.0, 0.17, 0.0)),
        0.1,
        -0.4,
    );
    hood.add(
        VOID,
        egg(0.135, 0.17, 0.07, 10).about_x(0.25).at(0.0, 0.17, 0.08),
    );
    hood.add_pair(
        HEART,
        egg(0.02, 0.009, 0.01, 8)
            .about_z(-0.3)
            .at(0.048, 0.18, 0.152),
    );
    hood
}

/// An arm held out along +z, with its cloth hanging under it, and fingers of light.
fn sleeve() -> Model {
    let cloth = draped(8, 18, |turn_rad, along| {
        let (sin, cos) = turn_rad.sin_cos();
        let radius = 0.09 * (PI * (0.25 + 0.75 * along)).sin().max(0.0).sqrt();
        let ripple = (along * TAU * 3.0).sin();
        let hang =
            (0.95 - 0.5 * along + 0.1 * ripple) * ramp(1.0, 0.85, along) * cos.max(0.0).powi(2);
        let elbow = 0.1 * (PI * along).sin();
        Vec3::new(
            radius * sin + 0.09 * hang * ripple,
            0.6 * along - 0.3 * hang,
            radius * cos + hang + elbow,
        )
    });
    let mut sleeve = Model::of(CLOTH, cloth.facing_out());
    for vertex in sleeve.vertices_mut() {
        let fold = 0.62 + 0.38 * vertex.normal.z.abs().max(vertex.normal.y);
        vertex.colour *=
            Vec3::new(0.7, 0.85, 1.0) * fold.powi(3) * (0.02 + ramp(-0.9, 0.0, vertex.position.y));
    }
    for spread in [-1.5, -0.5, 0.5, 1.5] {
        let x = 0.03 * spread;
        let finger = [
            [0.0, -0.02, 0.56, 0.012],
            [x, 0.015, 0.68, 0.008],
            [1.6 * x, -0.05, 0.79, 0.0],
        ];
        sleeve.add(HEART, limb(&finger, 4));
    }
    sleeve
}

/// Asleep, it might be a sheet thrown over somebody who kneels. It breathes.
pub fn asleep() -> Piece {
    let girth = |down: f32| {
        0.17 * (down / 0.12).min(1.0).sqrt() + 0.17 * ramp(0.18, 0.4, down) + 0.26 * down.powi(3)
    };
    let sheet = fall(1.4, 0.7, 45, girth).at(0.0, 1.15, 0.15);
    let mut sheet = lit(Model::of(CLOTH, sheet), 2.0, -0.9);
    for vertex in sheet.vertices_mut() {
        vertex.position.y = vertex.position.y.max(0.01);
    }
    Piece::new(sheet, |bearing| {
        Transform::from_scale(Vec3::new(1.0, 1.0 + 0.015 * bearing.seconds.sin(), 1.0))
    })
}
