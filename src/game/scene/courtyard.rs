//! What sets a court apart from a corridor: a rose in its floor, and what stands along its walls' tops.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, PlaceKind, Spot, WALL_HEIGHT_M},
};

use crate::game::{
    art::{
        grain::chance,
        model::Model,
        paint::*,
        shapes::*,
        style::{self, Ornament, Style},
    },
    models::{
        fittings::{foliage, wheel},
        rig::{Rig, at, clockwise},
    },
    stage::on_floor,
};

/// Spawns whatever stands on these squares.
pub(super) fn dress(
    rig: &mut Rig,
    parent: Entity,
    layout: &Layout,
    squares: impl Iterator<Item = Square>,
) {
    for square in squares {
        let place = &layout.places[layout.place_at(square)];
        let (own, style) = (place.own_square(square), style::of(place.theme));
        if place.is_section() || !place.grid.contains(own) {
            continue;
        }
        let last = Square::new(place.grid.columns() - 1, place.grid.rows() - 1);
        let foot = Transform::from_translation(on_floor(Spot::centre_of(square)));
        if place.kind == PlaceKind::Court && own == Square::new(last.column / 2, last.row / 2) {
            let mut floor = Model::default();
            floor.merge(&rose(style, place.area), foot);
            rig.fixed(parent, floor);
        }
        // Each faces into the court. The rest of the far wall is left to the gate and the terminal.
        let turn_rad = match own {
            Square { row, column: 0 | 2 } if row == last.row => PI,
            Square { row, column: 0 } if row % 2 == 0 => FRAC_PI_2,
            Square { row, column } if row % 2 == 0 && column == last.column => -FRAC_PI_2,
            _ => continue,
        };
        let top =
            (foot * at(0.0, WALL_HEIGHT_M, 0.0)).with_rotation(Quat::from_rotation_y(turn_rad));
        let own_chance = chance(square.column, square.row, 7);
        let model = match style.ornament {
            Ornament::Medallions => cypress(own_chance),
            Ornament::Ivy => ruined_arch(style, own_chance),
            Ornament::Crystals => continue,
            Ornament::Gears => {
                great_wheel(rig, parent, top, own_chance);
                continue;
            }
        };
        let joint = rig.shop.joint(parent, top);
        rig.fixed(joint, model);
    }
}

/// The rose in a court's floor. It has four points, and one more for each area up to this one.
fn rose(style: &Style, area: usize) -> Model {
    let points = 5 + area as u32 % 12;
    let inlay =
        |outline: &[Vec2], hole: Vec<Vec2>| flat(outline, &[hole]).lying().at(0.0, 0.006, 0.0);
    let mut model = Model::of(style.accent, inlay(&circle(1.5, 32), circle(1.32, 32)));
    model.add(style.trim, inlay(&circle(1.62, 32), circle(1.5, 32)));
    model.add(
        style.accent,
        inlay(&star(points, 1.25, 0.55), circle(0.34, 16)),
    );
    model.add(OLD_BRASS, inlay(&circle(0.34, 16), circle(0.2, 16)));
    model
}

fn cypress(own_chance: f32) -> Model {
    let height_m = 2.8 + 1.8 * own_chance;
    let spindle = [
        (0.3, 0.0),
        (0.52, 0.12),
        (0.56, 0.28),
        (0.45, 0.5),
        (0.3, 0.72),
        (0.14, 0.9),
        (0.0, 1.0),
    ];
    let mut shape = lathe(&spindle.map(|(radius, y)| (radius, y * height_m)), 7);
    for point in &mut shape.positions {
        let place = (*point * 20.0).round().as_ivec3();
        let ragged = |salt| chance(place.x + 99 * place.y, place.z, salt) - 0.5;
        *point += Vec3::new(
            0.22 * ragged(1) * point.x,
            0.3 * ragged(2),
            0.22 * ragged(3) * point.z,
        );
    }
    Model::of(Surface::Stone.of(0x4f7a44), shape.faceted())
}

/// One bay of an upper arcade that has fallen in, with a bell or a head of ivy.
fn ruined_arch(style: &Style, own_chance: f32) -> Model {
    let band = archway(0.65, 0.95, 0.0, 1.1, 0.35);
    let mut model = Model::default();
    for turn in [0.0, PI] {
        model.add(
            style.dressed,
            prism(&band, 0.2, 0.0).about_y(turn).at(0.0, 0.0, 0.45),
        );
    }
    if own_chance < 0.4 {
        let bell = [
            (0.0, 1.3),
            (0.27, 1.3),
            (0.18, 1.45),
            (0.13, 1.72),
            (0.02, 1.8),
            (0.02, 2.1),
        ];
        model.add(OLD_BRASS, lathe(&bell, 8).at(0.0, 0.0, 0.45));
    }
    let side = (own_chance * 31.0).sin().signum();
    for (x, y, radius) in [(0.8, 0.25, 0.5), (0.8, 0.95, 0.36), (0.55, 1.7, 0.42)] {
        model.merge(&foliage(radius, IVY_GREENS), at(side * x, y, 0.5));
    }
    model
}

fn great_wheel(rig: &mut Rig, parent: Entity, top: Transform, own_chance: f32) {
    let teeth = 18 + (own_chance * 10.0) as u32;
    let radius = teeth as f32 * 0.055;
    let paint = if teeth.is_multiple_of(2) {
        OLD_BRASS
    } else {
        COPPER
    };
    let axle = top * at(0.0, 0.35, 0.1);
    let joint = rig.shop.joint(parent, axle);
    rig.fixed(
        joint,
        Model::of(
            IRON,
            squared(&[(0.3, -0.35), (0.16, 0.0), (0.0, 0.16)]).at(0.0, 0.0, -0.1),
        ),
    );
    rig.moving(joint, wheel(paint, radius, teeth), move |cue| {
        // One tooth a second, as an escapement lets it go.
        let teeth_gone = cue.seconds.floor() + (cue.seconds.fract() * 4.0).min(1.0);
        Some(Transform::from_rotation(clockwise(
            TAU * teeth_gone / teeth as f32,
        )))
    });
}
