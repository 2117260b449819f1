//! Fills a board from its view.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    grid::{Heading, Point, Square},
    layout::{Place, SQUARE_M, Spot, yaw_of},
    modes::{
        Mode,
        maze_chase::{GhostPhase, GhostView, Status, Terrain, View},
    },
};

use super::{fruit, models};
use crate::game::{
    art::{materials::Cast, model::Model, paint::*, shapes::*},
    models::{
        creatures::toys,
        pickups::cave_key_outline,
        rig::{Cue, Rig, at},
    },
    stage::{Stage, on_floor},
};

/// Sparks hang below the eye, and above the walls, so that they can be seen from afar.
const SPARK_M: f32 = 0.8;

/// Fruit hangs at this height, and so do the figures that are seen from overhead.
const HOVER_M: f32 = 1.0;

/// From overhead the figures are drawn wider than a tile, or they would be specks.
const OVERHEAD_SIZE: f32 = 1.5;

fn view<'a>(cue: &Cue<'a>, area: usize) -> Option<&'a View> {
    cue.view.section(area)?.board()
}

/// Whether the camera looks down on the board from well over its walls.
fn from_above(cue: &Cue, area: usize) -> bool {
    const ABOVE_M: f32 = 8.0;
    (cue.layout.section(area)).is_some_and(|place| cue.eye.y > place.base_m + ABOVE_M)
}

fn facing(heading: Heading) -> Quat {
    Quat::from_rotation_y(yaw_of(heading) + PI)
}

/// Spawns what stands on these squares: sparks, energizers, keys, gates, portals and the house.
pub(super) fn furnish(
    rig: &mut Rig,
    parent: Entity,
    stage: &Stage,
    place: &Place,
    squares: &[Square],
) {
    let (area, Some(game)) = (place.area, stage.board(place.area)) else {
        return;
    };
    let (board, mut spark) = (&game.board, None::<Cast>);
    let mut lanes = Model::default();
    let (edge, rail) = (models::lane_edge(), models::rail());
    for &own in squares {
        let foot = Transform::from_translation(
            on_floor(Spot::centre_of(place.world_square(own))).with_y(place.base_m),
        );
        for way in Heading::ALL {
            let side = foot.with_rotation(Quat::from_rotation_y(yaw_of(way)));
            match [own, own.step(way)].map(|square| board.terrain(square)) {
                [Terrain::Floor, Terrain::Floor | Terrain::Doorway] => lanes.merge(&rail, side),
                [Terrain::Floor, Terrain::Wall] if place.grid.contains(own.step(way)) => {
                    lanes.merge(&edge, side)
                }
                _ => {}
            }
        }
        let spun = move |cue: &Cue| {
            (foot * at(0.0, SPARK_M, 0.0)).with_rotation(Quat::from_rotation_y(cue.seconds))
        };
        match board.terrain(own) {
            // Any floor tile may be given a spark when the board fills again.
            Terrain::Floor => {
                let cast = spark
                    .get_or_insert_with(|| rig.cast(models::spark()))
                    .clone();
                rig.moving_cast(parent, &cast, move |cue| {
                    view(cue, area).filter(|game| game.dots.contains(own))?;
                    let size = if from_above(cue, area) { 3.5 } else { 1.0 };
                    let place = (foot * at(0.0, SPARK_M, 0.0)).with_scale(Vec3::splat(size));
                    Some(place.looking_to(place.translation - cue.eye, Vec3::Y))
                });
            }
            Terrain::House => {
                rig.fixed(
                    parent,
                    Model::of(COPPER, gear(0.66, 12, 0.03).lying().placed(foot)),
                );
            }
            Terrain::HouseDoor => {
                rig.moving(parent, models::grille(COPPER, 0.55), move |_| Some(foot));
            }
            Terrain::Wall | Terrain::Doorway => {}
        }
        if game.energizers.contains(own) {
            let orb = rig.moving(parent, models::energizer(), move |cue| {
                view(cue, area)?.energizers.contains(own).then(|| spun(cue))
            });
            rig.glow(orb, Vec3::ZERO, Surface::Halo.of(0xc09840), 1.5);
        }
        if game.keys.contains(&own) {
            let key = Model::of(
                Surface::Luminous.of(0xf0c050),
                prism(&cave_key_outline(0.6), 0.12, 0.0).lying(),
            );
            rig.moving(parent, key, move |cue| {
                view(cue, area)?.keys.contains(&own).then(|| spun(cue))
            });
        }
        if let Some(gate) = board.gates.iter().position(|&gate| gate == own) {
            rig.moving(parent, models::grille(SILVER, 1.3), move |cue| {
                (!view(cue, area)?.gates_open.get(gate)?).then_some(foot)
            });
        }
        for portal in board.portals.iter().filter(|portal| portal.from == own) {
            let place = foot.with_rotation(Quat::from_rotation_y(yaw_of(portal.direction)));
            rig.moving(parent, models::portal(), move |_| Some(place));
        }
    }
    rig.fixed(parent, lanes);
}

/// What a pursuer looks like just now.
#[derive(Clone, Copy, PartialEq)]
enum Guise {
    Toy,
    Egg,
    Spring,
}

impl Guise {
    fn of(ghost: GhostView) -> Self {
        match ghost.phase {
            GhostPhase::Eyes | GhostPhase::Entering => Self::Spring,
            _ if ghost.frightened => Self::Egg,
            _ => Self::Toy,
        }
    }
}

/// Spawns what roams the board.
pub(super) fn populate(rig: &mut Rig, root: Entity, stage: &Stage, place: &Place) {
    let Some(game) = stage.board(place.area) else {
        return;
    };
    let area = place.area;
    let corner = on_floor(place.spot(Point::default())).with_y(place.base_m);
    let over = move |point: Point, height_m| {
        Transform::from_translation(
            corner + Vec3::new(point.x * SQUARE_M, height_m, point.y * SQUARE_M),
        )
    };
    let [run_down_counter, bristles] =
        [models::run_down_counter(), toys::bristles()].map(|model| rig.cast(model));
    for (index, ghost) in game.ghosts.iter().enumerate() {
        let seen = move |cue: &Cue| view(cue, area)?.ghosts.get(index).copied();
        let body = rig.moving(root, Model::default(), move |cue| {
            if let Some(catch) = cue.catch_by(area, index) {
                let place = Transform::from_translation(on_floor(catch.pursuer()).with_y(corner.y));
                return Some(place.with_rotation(facing(catch.towards().reversed())));
            }
            let is_over = view(cue, area)?.status == Status::LevelComplete;
            let ghost =
                seen(cue).filter(|ghost| !ghost.hidden && !is_over && cue.catch.is_none())?;
            let place = match from_above(cue, area) {
                true => over(ghost.position, HOVER_M).with_scale(Vec3::splat(OVERHEAD_SIZE)),
                false => over(ghost.position, 0.0),
            };
            Some(place.with_rotation(facing(ghost.heading)))
        });
        let bearing_in = move |wanted: Guise| {
            move |cue: &Cue| {
                let (ghost, mut bearing) = (seen(cue)?, cue.bearing_of(area, index));
                bearing.seconds *= if ghost.elroy { 1.8 } else { 1.0 };
                (Guise::of(ghost) == wanted).then_some(bearing)
            }
        };
        let overhead = move |cue: &Cue| from_above(cue, area).then_some(Transform::IDENTITY);
        let toy = rig.figure(
            body,
            models::pursuer(ghost.personality),
            bearing_in(Guise::Toy),
        );
        rig.moving(toy, models::counter(ghost.personality), overhead);
        rig.figure(body, toys::spring(), bearing_in(Guise::Spring));
        let egg = rig.figure(body, toys::run_down(), bearing_in(Guise::Egg));
        rig.moving_cast(egg, &run_down_counter, overhead);
        rig.moving_cast(egg, &bristles, move |cue| {
            view(cue, area)?.flash.then_some(Transform::IDENTITY)
        });
    }
    if let Some(Mode::MazeChase(definition)) =
        (stage.campaign.areas[area].section.as_ref()).map(|it| &it.mode)
    {
        for (kind, model) in fruit::models(definition) {
            rig.moving(root, model, move |cue| {
                let fruit = view(cue, area)?
                    .fruit
                    .as_ref()
                    .filter(|it| it.kind == kind)?;
                // From overhead it lies on its back, or an apple and a bell would both be a disc.
                let turn = match from_above(cue, area) {
                    true => Quat::from_rotation_y(PI) * Quat::from_rotation_x(-FRAC_PI_2),
                    false => Quat::from_rotation_y(cue.seconds),
                };
                let size = if from_above(cue, area) {
                    OVERHEAD_SIZE
                } else {
                    1.0
                };
                Some(
                    over(fruit.position, HOVER_M)
                        .with_rotation(turn)
                        .with_scale(Vec3::splat(size)),
                )
            });
        }
    }
    rig.moving(root, models::gatherer(), move |cue| {
        let game = view(cue, area).filter(|_| cue.from_outside && cue.view.carried)?;
        let size = if game.status == Status::Dying {
            1.0 - 0.99 * game.status_progress
        } else {
            1.0
        };
        Some(
            over(game.player.position, HOVER_M)
                .with_rotation(facing(game.player.heading))
                .with_scale(Vec3::splat(size * OVERHEAD_SIZE)),
        )
    });
}
