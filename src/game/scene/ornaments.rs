//! What hangs on the walls and grows at their feet. None of it stands in the player's way.

use std::f32::consts::TAU;

use bevy::prelude::*;
use labyrinth_rules::layout::WALL_HEIGHT_M;

use super::terrain::{FLAME_HEIGHT_M, Face, Terrain};
use crate::game::{
    art::{
        model::Model,
        paint::*,
        shapes::*,
        style::{Ornament, Style},
    },
    models::fittings::{lantern, torch},
};

/// The ornaments of one face, in that face's frame.
pub fn on(face: Face, style: &Style, terrain: &Terrain) -> Model {
    let mut model = Model::default();
    if terrain.flames.contains(&face) {
        let lamp = if style.cavern { torch() } else { lantern() };
        model.merge(&lamp, Transform::from_xyz(0.0, FLAME_HEIGHT_M, 0.0));
        return model;
    }
    let pick = face.chance(2);
    match style.ornament {
        Ornament::Medallions if pick < 0.12 => medallion(&mut model, face, style),
        Ornament::Medallions if pick < 0.22 => blind_arch(&mut model, style),
        Ornament::Medallions if pick < 0.29 => {
            ivy(&mut model, face, [0xd0408c, 0x5c8034, 0xe868a8])
        }
        Ornament::Ivy if pick < 0.3 => blind_arch(&mut model, style),
        Ornament::Ivy if pick < 0.68 => ivy(&mut model, face, IVY_GREENS),
        Ornament::Crystals if pick < 0.2 => crystals(&mut model, face),
        Ornament::Crystals if pick < 0.5 => stalactites(&mut model, face, style),
        Ornament::Gears if pick < 0.17 => gears(&mut model, face),
        Ornament::Gears if pick < 0.4 => pipes(&mut model, face),
        _ => {}
    }
    let grassy = match style.ornament {
        Ornament::Medallions => 0.25,
        Ornament::Ivy => 0.7,
        Ornament::Crystals | Ornament::Gears => 0.0,
    };
    if face.chance(3) < grassy {
        grass(&mut model, face);
    }
    model
}

fn medallion(model: &mut Model, face: Face, style: &Style) {
    let points = 6 + 2 * (face.chance(4) * 3.0) as u32;
    model.add(
        style.trim,
        prism(&circle(0.34, 14), 0.04, 0.015).at(0.0, 1.7, 0.0),
    );
    model.add(
        style.accent,
        prism(&star(points, 0.27, 0.15), 0.055, 0.0).at(0.0, 1.7, 0.0),
    );
}

fn blind_arch(model: &mut Model, style: &Style) {
    let pointed = if style.ornament == Ornament::Ivy {
        0.25
    } else {
        0.0
    };
    let band = archway(0.42, 0.54, 0.37, 1.7, pointed);
    model.add(style.trim, prism(&band, 0.06, 0.0));
}

fn ivy(model: &mut Model, face: Face, colours: [u32; 3]) {
    let leaf = polygon(&[(0.0, -0.1), (0.075, 0.02), (0.0, 0.065), (-0.075, 0.02)]);
    for strand in 0..6 {
        let x = (strand as f32 - 2.5) * 0.19 + 0.3 * face.chance(10) - 0.15;
        let leaves = 4 + (face.chance(11 + strand) * 13.0) as u32;
        for index in 0..leaves {
            let own = |salt: u32| face.chance(100 + strand * 100 + index * 4 + salt) - 0.5;
            let tilt = Quat::from_euler(
                EulerRot::ZXY,
                1.6 * own(0),
                -0.35 + 0.4 * own(1),
                0.7 * own(2),
            );
            let out = if index < 4 { 0.14 } else { 0.06 };
            let blade = flat(&leaf, &[]).turned(tilt).at(
                x + 0.2 * own(3),
                WALL_HEIGHT_M + 0.03 - 0.11 * index as f32,
                out,
            );
            model.add(
                Surface::Matte.of(colours[(strand + index * 2) as usize % 3]),
                blade,
            );
        }
    }
}

fn grass(model: &mut Model, face: Face) {
    let mut blades = Shape::default();
    let x = face.chance(5) - 0.5;
    for blade in 0..12 {
        let own = |salt: u32| face.chance(20 + blade * 3 + salt) - 0.5;
        let root = Vec3::new(x + 0.35 * own(0), 0.0, 0.11 + 0.05 * own(1));
        let tip = root + Vec3::new(0.3 * own(0) + 0.1 * own(1), 0.24 + 0.2 * own(2), 0.07);
        let (left, right) = (
            root - Vec3::new(0.014, 0.0, 0.02 * own(2)),
            root + Vec3::new(0.014, 0.0, 0.02 * own(2)),
        );
        blades.triangle(left, right, tip);
        blades.triangle(right, left, tip);
    }
    blades.normals.fill(Vec3::Y);
    model.add(LEAF, blades);
}

fn crystals(model: &mut Model, face: Face) {
    let x = 0.8 * face.chance(5) - 0.4;
    let (colour, glow) = if face.chance(6) < 0.5 {
        (0xb098ff, 0x403080)
    } else {
        (0x88b8ff, 0x284880)
    };
    let on_floor = Transform::from_xyz(x, 0.02, 0.15).looking_to(Vec3::NEG_Y, Vec3::Z);
    model.add_halo(Surface::Halo.of(glow), 0.8, on_floor);
    for shard in 0..5 {
        let own = |salt: u32| face.chance(20 + shard * 3 + salt);
        let length = 0.3 + 0.65 * own(0);
        let lean = Quat::from_euler(
            EulerRot::ZXY,
            1.5 * own(1) - 0.75,
            0.15 + 0.3 * own(2),
            own(0) * TAU,
        );
        let spike = lathe(&[(0.035, 0.0), (0.055, length * 0.75), (0.0, length)], 5)
            .turned(lean)
            .faceted();
        let mut crystal = Model::of(Surface::Luminous.of(colour), spike.at(x, 0.0, 0.03));
        for vertex in crystal.vertices_mut() {
            vertex.colour *= (0.2 + vertex.position.y) * (0.8 + 0.5 * vertex.normal.x);
        }
        model.merge(&crystal, Transform::IDENTITY);
    }
}

fn stalactites(model: &mut Model, face: Face, style: &Style) {
    for drip in 0..3 {
        let own = |salt: u32| face.chance(20 + drip * 3 + salt);
        let tip_m = 2.05 + 0.55 * own(0);
        let cone = lathe(&[(0.0, tip_m), (0.07, tip_m + 0.5), (0.26, 4.2)], 5).faceted();
        model.add(
            style.wall,
            cone.at(1.2 * own(1) - 0.6, 0.0, 0.3 + 0.35 * own(2)),
        );
    }
}

fn gears(model: &mut Model, face: Face) {
    let mesh_at = Vec2::from_angle(face.chance(5) * TAU);
    let (large, small) = (
        Vec2::Y * 1.55 - mesh_at * 0.2,
        Vec2::Y * 1.55 + mesh_at * 0.4,
    );
    for (paint, centre, radius, count) in [(OLD_BRASS, large, 0.4, 14), (COPPER, small, 0.2, 7)] {
        model.add(
            paint,
            gear(radius, count, 0.05).at(centre.x, centre.y, 0.01),
        );
        model.add(
            IRON,
            drum(0.05, 0.09, 6).facing_out().at(centre.x, centre.y, 0.0),
        );
    }
}

fn pipes(model: &mut Model, face: Face) {
    for offset in [0.0, 0.16] {
        let x = face.chance(5) * 0.8 - 0.5 + offset;
        let path = [
            (0.3, 0.03),
            (2.35 - offset, 0.06),
            (2.45 - offset, 0.03),
            (2.47 - offset, -0.06),
        ];
        model.add(
            COPPER,
            tube(&path.map(|(y, z)| (Vec3::new(x, y, z), 0.045)), 6),
        );
        model.add(OLD_BRASS, drum(0.062, 0.07, 6).at(x, 1.2 + offset, 0.05));
    }
}
