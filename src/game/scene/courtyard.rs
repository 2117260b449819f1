//! What sets a plain court apart from a corridor: a rose in its floor, and what stands along its walls' tops.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, PlaceKind, Spot, Theme, WALL_HEIGHT_M},
};

use crate::game::{
    art::{look::Look, model::Model, paint::*, shapes::*, style},
    models::{
        figures,
        rig::{Rig, at},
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
        let (own, look) = (place.own_square(square), style::at(place));
        if place.is_section() || place.scenery.is_some() || !place.grid.contains(own) {
            continue;
        }
        let last = Square::new(place.grid.columns() - 1, place.grid.rows() - 1);
        let foot =
            Transform::from_translation(on_floor(Spot::centre_of(square)).with_y(place.base_m));
        if place.kind == PlaceKind::Court && own == Square::new(last.column / 2, last.row / 2) {
            let mut floor = Model::default();
            floor.merge(&rose(look, place.area), foot);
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
        let name = match place.theme {
            Theme::Courts => "cypress",
            Theme::Cloisters => "ruined-arch",
            Theme::Caves => continue,
            Theme::Clockwork => "great-wheel",
        };
        let joint = rig.shop.joint(parent, top);
        figures::spawn(rig, joint, name, place.area);
    }
}

/// The rose in a court's floor. It has four points, and one more for each area up to this one.
fn rose(look: &Look, area: usize) -> Model {
    let points = 5 + area as u32 % 12;
    let inlay =
        |outline: &[Vec2], hole: Vec<Vec2>| flat(outline, &[hole]).lying().at(0.0, 0.006, 0.0);
    let mut model = Model::of(look.accent, inlay(&circle(1.5, 32), circle(1.32, 32)));
    model.add(look.trim, inlay(&circle(1.62, 32), circle(1.5, 32)));
    model.add(
        look.accent,
        inlay(&star(points, 1.25, 0.55), circle(0.34, 16)),
    );
    model.add(OLD_BRASS, inlay(&circle(0.34, 16), circle(0.2, 16)));
    model
}
