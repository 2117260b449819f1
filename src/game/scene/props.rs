//! Stands each of the layout's props in the world.

use bevy::prelude::*;
use labyrinth_rules::layout::{BarrierId, Prop, PropKind, SQUARE_M, WALL_HEIGHT_M};

use super::{
    terrain::{ROOMY_WALL_M, Terrain, in_sun, square_under},
    walls::{RECESS_DEPTH_M, RECESS_SILL_M},
};
use crate::game::{
    art::{
        library::figure::Lamp,
        materials::Workshop,
        model::{Baked, Model},
        paint::Paint,
        style,
    },
    models::{
        chute, doors, figures, gate, keepsake,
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
    let look = style::at(&stage.layout().places[prop.place]);
    let mut place = frame_of(prop);
    if let PropKind::Landmark(_) = prop.kind {
        // It stands on a wall that is too low to stand in.
        let wall_m = terrain.top_m(prop.at.square()) - prop.floor_m;
        let up_m = if wall_m < ROOMY_WALL_M {
            wall_m
        } else {
            RECESS_SILL_M
        };
        place = place * Transform::from_xyz(0.0, up_m, (SQUARE_M - RECESS_DEPTH_M) / 2.0);
    }
    let root = shop.joint(parent, place);
    let lamps = look.lamplight;
    let light = match prop.kind {
        // These are always fully lit, since they stand in the open or carry lamps of their own.
        PropKind::Terminal | PropKind::Gate | PropKind::Pedestal | PropKind::Landmark(_) => Baked {
            open_sky: 1.0,
            sun: 1.0,
            firelight: lamps,
        },
        // A candle stands by it.
        PropKind::Keepsake => Baked {
            open_sky: 1.0,
            sun: 0.5 * f32::from(in_sun(stage.layout(), place.translation + Vec3::Y)),
            firelight: 0.6,
        },
        _ => {
            let light = terrain.light(place.translation + Vec3::Y, Vec3::Y);
            Baked {
                sun: 0.5 * f32::from(in_sun(stage.layout(), place.translation + Vec3::Y)),
                firelight: light.firelight + lamps / 2.0,
                ..light
            }
        }
    };
    let rig = &mut Rig { shop, light };
    let area = prop.area;
    match prop.kind {
        PropKind::Terminal => {
            if let Some(design) = terminal_design(stage, area, look.trim) {
                terminal::build(rig, root, &design);
            }
            if lamps > 0.0 {
                let lamp = Lamp {
                    at: Vec3::new(-0.9, 2.7, 1.9),
                    strength: 1.0,
                    reach_m: 5.5,
                };
                super::air::light_lamp(rig.shop, root, lamp);
            }
        }
        PropKind::Gate => match &look.gate {
            Some(name) => figures::spawn(rig, root, name, area),
            None => gate::build(rig, root, BarrierId::Gate { area }, look),
        },
        PropKind::HomeDoor => figures::spawn(rig, root, "home-door", area),
        PropKind::Keepsake => {
            let place = &stage.layout().places[prop.place];
            keepsake::hidden(rig, root, &stage.campaign, place, prop);
        }
        PropKind::Chute => {
            // It is hidden from the overhead view of a board, which would give its place away.
            let on_board = stage.board(area).is_some();
            let shown = rig.moving(root, Model::default(), move |cue| {
                (!(on_board && cue.from_outside)).then_some(Transform::IDENTITY)
            });
            chute::chute(rig, shown, prop.key_rest_m(), look);
        }
        PropKind::Pedestal => chute::pedestal(rig, root, prop.key_rest_m(), look),
        PropKind::Plate(symbol) => doors::plate(rig, root, area, symbol, look),
        PropKind::Door { kind, index } => doors::door(
            rig,
            root,
            BarrierId::Door { area, index },
            kind,
            stage.plate_steps(area),
            |way| {
                let beside = square_under(place * (way * SQUARE_M));
                stage.layout().land(beside).top_m < prop.floor_m + WALL_HEIGHT_M - 0.5
            },
        ),
        PropKind::Collectible => pickups::collectible(rig, root, Pickup::of(prop)),
        PropKind::ItemBox(_) | PropKind::CaveKey | PropKind::Guide => {
            modes::look_in(&stage.layout().places[prop.place]).prop(rig, root, prop);
        }
        PropKind::Landmark(kind) => figures::spawn(rig, root, &format!("landmark-{kind}"), area),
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
