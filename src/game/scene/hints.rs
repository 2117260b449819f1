//! The squares that a hint, the guide or giving up has lit.

use bevy::prelude::*;
use labyrinth_rules::{floor::SectionPress, grid::Square, layout::Spot};

use super::SceneSystems;
use crate::game::{
    art::{
        materials::{Cast, Workshop},
        model::Model,
        paint::*,
        shapes::*,
    },
    models::rig::{Rig, at},
    stage::{Stage, on_ground},
};

/// No more of a lit way than this is drawn at once.
const MOST_LIGHTS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_squares.in_set(SceneSystems::Build));
}

#[derive(Component)]
struct Lights {
    step: Cast,
    beacon: Cast,
    lit: Vec<(Square, SectionPress)>,
}

pub(super) fn spawn(shop: &mut Workshop, root: Entity) {
    let rig = &mut Rig::roaming(shop);
    let lights = Lights {
        step: rig.cast(lit_square()),
        beacon: rig.cast(beacon()),
        lit: Vec::new(),
    };
    let parent = shop.joint(root, Transform::IDENTITY);
    shop.commands.entity(parent).insert(lights);
}

const GUIDING: Paint = Surface::Luminous.of(0xffe9a0);

fn lit_square() -> Model {
    let mut model = Model::of(
        GUIDING,
        flat(&star(4, 0.6, 0.2), &[circle(0.1, 4)])
            .lying()
            .at(0.0, 0.08, 0.0),
    );
    model.add_halo(
        Surface::Halo.of(0xc0a050),
        1.1,
        at(0.0, 0.09, 0.0).looking_to(Vec3::NEG_Y, Vec3::Z),
    );
    model.add(GUIDING, lathe(&[(0.0, 0.9), (0.09, 1.15), (0.0, 1.25)], 4));
    model
}

/// A shaft of light that stands far above the walls, since the guide answers from anywhere.
fn beacon() -> Model {
    let mut model = lit_square();
    model.add(
        Surface::Luminous.of(0x9ff8ec),
        lathe(&[(0.0, 1.5), (0.12, 3.0), (0.3, 20.0), (0.0, 90.0)], 6),
    );
    model
}

fn light_squares(mut shop: Workshop, stage: Res<Stage>, lights: Single<(Entity, &mut Lights)>) {
    let (parent, mut lights) = lights.into_inner();
    let hinted = stage
        .section_here()
        .into_iter()
        .flat_map(|section| &section.lights);
    let way = stage
        .view
        .rescue
        .iter()
        .flat_map(|rescue| rescue.way.iter().take(MOST_LIGHTS));
    let lit: Vec<_> = hinted
        .map(|light| (stage.place().world_square(light.square), light.lit_by))
        .chain(way.map(|&square| (square, SectionPress::Hint)))
        .collect();
    if lit != lights.lit {
        shop.commands.entity(parent).despawn_related::<Children>();
        for &(square, lit_by) in &lit {
            let cast = if lit_by == SectionPress::AskGuide {
                &lights.beacon
            } else {
                &lights.step
            };
            shop.spawn_cast(
                parent,
                Transform::from_translation(on_ground(stage.layout(), Spot::centre_of(square))),
                cast,
            );
        }
        lights.lit = lit;
    }
}
