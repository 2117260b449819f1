//! Stands each of the layout's props in the world.

use bevy::prelude::*;
use labyrinth_rules::layout::{BarrierId, Prop, PropKind, SQUARE_M};

use super::{
    masonry::{RECESS_DEPTH_M, RECESS_SILL_M},
    terrain::{Terrain, style_at},
};
use crate::game::{
    art::{
        materials::Workshop,
        model::{Baked, Model},
        paint::Paint,
    },
    models::{
        chute, doors, gate, landmarks,
        pickups::{self, Pickup},
        rig::Rig,
        terminal,
    },
    modes,
    stage::{Stage, frame_of},
};

pub(super) fn spawn(
    shop: &mut Workshop,
    parent: Entity,
    stage: &Stage,
    terrain: &Terrain,
    prop: &Prop,
) -> Entity {
    let style = style_at(stage.layout(), prop.at.square());
    let mut place = frame_of(prop);
    if let PropKind::Landmark(_) = prop.kind {
        place = place * Transform::from_xyz(0.0, RECESS_SILL_M, (SQUARE_M - RECESS_DEPTH_M) / 2.0);
    }
    let root = shop.joint(parent, place);
    let lamps = if style.flames > 0.0 { 0.45 } else { 0.0 };
    let light = match prop.kind {
        // These are always fully lit, since they stand in the open or carry lamps of their own.
        PropKind::Terminal | PropKind::Gate | PropKind::Pedestal | PropKind::Landmark(_) => Baked {
            open_sky: 1.0,
            sun: 1.0,
            firelight: lamps,
        },
        _ => {
            let light = terrain.light(place.translation.with_y(1.0), Vec3::Y);
            Baked {
                sun: light.sun.min(0.5),
                firelight: light.firelight + lamps / 2.0,
                ..light
            }
        }
    };
    let rig = &mut Rig { shop, light };
    let area = prop.area;
    match prop.kind {
        PropKind::Terminal => {
            if let Some(design) = terminal_design(stage, area, style.trim) {
                terminal::build(rig, root, &design);
            }
            if lamps > 0.0 && rig.shop.graphics.uses_pbr() {
                rig.shop.commands.spawn((
                    super::air::firelight(),
                    Transform::from_xyz(-0.9, 2.7, 1.9),
                    ChildOf(root),
                ));
            }
        }
        PropKind::Gate => gate::build(rig, root, BarrierId::Gate { area }, style),
        PropKind::Chute => {
            // It is hidden from the overhead view of a board, which would give its place away.
            let on_board = stage.board(area).is_some();
            let shown = rig.moving(root, Model::default(), move |cue| {
                (!(on_board && cue.from_outside)).then_some(Transform::IDENTITY)
            });
            chute::chute(rig, shown, prop.key_rest_m(), style);
        }
        PropKind::Pedestal => chute::pedestal(rig, root, prop.key_rest_m(), style),
        PropKind::Plate(symbol) => doors::plate(rig, root, area, symbol, style),
        PropKind::Door { kind, index } => doors::door(
            rig,
            root,
            BarrierId::Door { area, index },
            kind,
            stage.plate_steps(area),
        ),
        PropKind::Collectible => pickups::collectible(rig, root, Pickup::of(prop)),
        PropKind::ItemBox(_) | PropKind::CaveKey | PropKind::Guide => {
            modes::look_in(&stage.layout().places[prop.place]).prop(rig, root, prop);
        }
        PropKind::Landmark(kind) => landmarks::build(rig, root, kind),
        // The masonry already walls in whatever lies outside the places.
        PropKind::EndWall => {}
    }
    root
}

fn terminal_design(stage: &Stage, area: usize, stone: Paint) -> Option<terminal::Design<'_>> {
    let content = stage.campaign.areas.get(area)?;
    Some(terminal::Design {
        area,
        maze: content.maze.as_deref()?,
        clue_svg: (!content.clues.is_empty()).then(|| stage.campaign.clue_svg(area)),
        has_hold: content.hold,
        stone,
    })
}
