//! The bonus. Each kind of the classic table has a model, and any other kind is a gem of its own.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use labyrinth_rules::modes::maze_chase::Definition;

use crate::game::{
    art::{model::Model, paint::*, shapes::*},
    models::pickups::cave_key_outline,
};

const STALK: Paint = Surface::Luminous.of(0x58c048);
const GOLD: Paint = Surface::Luminous.of(0xffd040);
const GEM_COLOURS: [u32; 5] = [0xff5c9c, 0x50e0f0, 0xb0f060, 0xffa040, 0xf0f0ff];

/// Every kind of fruit that a game can show, with its model, which is about a metre tall.
pub fn models(definition: &Definition) -> Vec<(String, Model)> {
    let mut gems = 0..;
    let with_model = |kind: String| {
        let mut model =
            named(&kind.trim().to_lowercase()).unwrap_or_else(|| gem(gems.next().unwrap_or(0)));
        // They give their own light, so the shading is painted on.
        for vertex in model.vertices_mut() {
            vertex.colour *= 0.72 + 0.28 * vertex.normal.dot(Vec3::new(0.5, 0.6, 0.6));
        }
        (kind, model)
    };
    definition
        .fruit_kinds()
        .into_iter()
        .map(with_model)
        .collect()
}

fn named(kind: &str) -> Option<Model> {
    let skin = |colour| Surface::Luminous.of(colour);
    let stalk = |x, y| rod(Vec3::new(x, y, 0.0), Vec3::new(0.1, 0.55, 0.0), 0.035);
    let leaf = || sphere(0.16, 6).scaled(1.3, 0.5, 0.4).at(0.28, 0.48, 0.0);
    let mut model = Model::default();
    match kind {
        "cherry" => {
            for x in [-0.27, 0.27] {
                model.add(skin(0xf02030), sphere(0.25, 10).at(x, -0.25, 0.0));
                model.add(STALK, stalk(x, -0.1));
            }
        }
        "strawberry" => {
            let berry = [
                (0.0, -0.55),
                (0.25, -0.3),
                (0.42, 0.12),
                (0.3, 0.32),
                (0.0, 0.34),
            ];
            model.add(skin(0xff3858), lathe(&berry, 10));
            let leaves = prism(&star(6, 0.42, 0.14), 0.07, 0.0);
            model.add(STALK, leaves.lying().at(0.0, 0.32, 0.0));
            let rows = [(0.27, -0.25), (0.35, -0.07), (0.41, 0.1)];
            for (index, (out, y)) in (0..18).zip(rows.into_iter().cycle()) {
                let seed = sphere(0.03, 4).at(out, y, 0.0);
                model.add(GOLD, seed.about_y(TAU * index as f32 / 18.0));
            }
        }
        "peach" => {
            for x in [-0.1, 0.1] {
                model.add(skin(0xffa868), sphere(0.4, 12).at(x, -0.05, 0.0));
            }
            model.add(STALK, leaf().at(-0.1, -0.1, 0.0));
        }
        "apple" => {
            let apple = [
                (0.0, -0.38),
                (0.2, -0.46),
                (0.44, -0.1),
                (0.44, 0.18),
                (0.22, 0.36),
                (0.0, 0.24),
            ];
            model.add(skin(0x98e040), lathe(&apple, 12));
            model.add(OAK, stalk(0.0, 0.2));
            model.add(STALK, leaf());
        }
        "grapes" => {
            for (count, out, y) in [
                (6, 0.28, 0.22),
                (5, 0.2, -0.02),
                (3, 0.11, -0.25),
                (1, 0.0, -0.46),
            ] {
                for n in 0..count {
                    let grape = sphere(0.15, 7).at(out, y, 0.0);
                    model.add(skin(0xb060f0), grape.about_y(TAU * n as f32 / count as f32));
                }
            }
            model.add(STALK, stalk(0.0, 0.2));
        }
        "flagship" => {
            let hull = [(-0.55, -0.2), (-0.32, -0.5), (0.32, -0.5), (0.55, -0.2)];
            let sail = [(-0.4, -0.1), (0.42, -0.1), (0.0, 0.6)];
            for (colour, outline, depth) in
                [(0x4890f0, &hull[..], 0.26), (0xffffff, &sail[..], 0.04)]
            {
                for half in both_faces(&polygon(outline), depth) {
                    model.add(skin(colour), half);
                }
            }
            model.add(GOLD, rod(Vec3::Y * -0.25, Vec3::Y * 0.66, 0.05));
        }
        "bell" => {
            let bell = [
                (0.0, -0.3),
                (0.5, -0.36),
                (0.33, -0.1),
                (0.26, 0.28),
                (0.0, 0.44),
            ];
            model.add(GOLD, lathe(&bell, 12));
            model.add(GOLD, hoop(0.09, 0.03, 8).at(0.0, 0.5, 0.0));
            model.add(skin(0xffffff), sphere(0.11, 6).at(0.0, -0.43, 0.0));
        }
        "key" => {
            for half in both_faces(&cave_key_outline(0.55), 0.1) {
                model.add(skin(0x90e8ff), half.about_z(FRAC_PI_2 / 2.0));
            }
        }
        _ => return None,
    }
    Some(model)
}

/// A prism has no back, so a thing that turns in the air needs two.
fn both_faces(outline: &[Vec2], depth: f32) -> [Shape; 2] {
    let half = prism(outline, depth / 2.0, 0.0);
    [half.clone(), half.scaled(1.0, 1.0, -1.0).rewound()]
}

/// Gems differ in their facets as well as in colour, and the pairs repeat only after 35.
fn gem(index: usize) -> Model {
    let cut = [(0.0, -0.5), (0.55, 0.1), (0.35, 0.35), (0.0, 0.35)];
    let paint = Surface::Luminous.of(GEM_COLOURS[index % GEM_COLOURS.len()]);
    Model::of(paint, lathe(&cut, 3 + (index as u32 + 3) % 7).faceted())
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::modes::maze_chase::Preset;

    use super::*;

    #[test]
    fn every_kind_of_fruit_has_a_shape_of_its_own() {
        let mut config = Preset::Classic.starting_at(1).unwrap();
        config.fruit.as_mut().unwrap().kind = "melon".into();
        let mut shapes = Vec::new();
        for (kind, mut model) in models(&config.build().unwrap()) {
            assert_eq!(named(&kind).is_none(), kind == "melon");
            let shape: Vec<_> = model.vertices_mut().map(|it| it.position).collect();
            assert!(!shapes.contains(&shape), "{kind} looks like another");
            shapes.push(shape);
        }
        assert_eq!(shapes.len(), 9);
        assert_ne!(gem(0).vertices_mut().count(), gem(1).vertices_mut().count());
    }
}
