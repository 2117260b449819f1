//! Fills a maze-chase hall from its view.

use std::f32::consts::PI;

use bevy::prelude::*;
use labyrinth_rules::{
    grid::{Heading, Point, Square},
    layout::{Place, SQUARE_M, Spot, yaw_of},
    modes::maze_chase::{GhostPhase, Status, Terrain, View},
};

use crate::game::{
    art::{materials::Cast, model::Model, paint::*, shapes::*},
    models::{
        hall::{self, HOVER_M},
        pickups::cave_key_outline,
        rig::{Cue, Rig, at},
    },
    stage::{Stage, on_floor},
};

/// Sparks hang below the eye, and above the walls, so that they can be seen from afar.
const SPARK_M: f32 = 0.95;

/// From overhead the figures are drawn wider than a tile, or they would be specks.
const OVERHEAD_SIZE: f32 = 1.5;

fn view<'a>(cue: &Cue<'a>, area: usize) -> Option<&'a View> {
    cue.view.section(area)?.maze_chase.as_ref()
}

fn facing(heading: Heading) -> Quat {
    Quat::from_rotation_y(yaw_of(heading) + PI)
}

/// Spawns what stands on these squares: sparks, energizers, keys, gates, portals and the house.
pub(super) fn furnish(
    rig: &mut Rig,
    parent: Entity,
    stage: &Stage,
    squares: impl Iterator<Item = Square>,
) {
    let mut spark: Option<Cast> = None;
    for square in squares {
        let place = &stage.layout().places[stage.layout().place_at(square)];
        let (area, own) = (place.area, place.own_square(square));
        let Some(hall) = stage
            .hall(area)
            .filter(|_| place.is_section() && place.grid.contains(own))
        else {
            continue;
        };
        let (board, foot) = (
            &hall.board,
            Transform::from_translation(on_floor(Spot::centre_of(square))),
        );
        let spun = move |cue: &Cue| {
            (foot * at(0.0, SPARK_M, 0.0)).with_rotation(Quat::from_rotation_y(cue.seconds))
        };
        match board.terrain(own) {
            // Any floor tile may be given a spark when the board fills again.
            Terrain::Floor => {
                let cast = spark.get_or_insert_with(|| rig.cast(hall::spark())).clone();
                rig.moving_cast(parent, &cast, move |cue| {
                    let size = if cue.from_outside { 1.8 } else { 0.6 };
                    view(cue, area)?
                        .dots
                        .contains(own)
                        .then(|| (foot * at(0.0, SPARK_M, 0.0)).with_scale(Vec3::splat(size)))
                });
            }
            Terrain::House => {
                rig.fixed(
                    parent,
                    Model::of(COPPER, gear(0.66, 12, 0.03).lying().placed(foot)),
                );
            }
            Terrain::HouseDoor => {
                rig.moving(parent, hall::grille(COPPER, 0.55), move |_| Some(foot));
            }
            Terrain::Wall | Terrain::Doorway => {}
        }
        if hall.energizers.contains(own) {
            let orb = rig.moving(parent, hall::energizer(), move |cue| {
                view(cue, area)?.energizers.contains(own).then(|| spun(cue))
            });
            rig.glow(orb, Vec3::ZERO, Surface::Halo.of(0xc09840), 1.5);
        }
        if hall.keys.contains(&own) {
            let key = Model::of(
                Surface::Luminous.of(0xf0c050),
                prism(&cave_key_outline(0.6), 0.12, 0.0).lying(),
            );
            rig.moving(parent, key, move |cue| {
                view(cue, area)?.keys.contains(&own).then(|| spun(cue))
            });
        }
        if let Some(gate) = board.gates.iter().position(|&gate| gate == own) {
            rig.moving(parent, hall::grille(SILVER, 1.3), move |cue| {
                (!view(cue, area)?.gates_open.get(gate)?).then_some(foot)
            });
        }
        for portal in board.portals.iter().filter(|portal| portal.from == own) {
            let place = foot.with_rotation(Quat::from_rotation_y(yaw_of(portal.direction)));
            rig.moving(parent, hall::portal(), move |_| Some(place));
        }
    }
}

/// Spawns what roams this place, if it is a hall.
pub(super) fn populate(rig: &mut Rig, root: Entity, stage: &Stage, place: &Place) {
    let Some(hall) = stage.hall(place.area) else {
        return;
    };
    let (area, corner) = (place.area, on_floor(place.spot(Point::default())));
    let over = move |point: Point, height_m| {
        Transform::from_translation(
            corner + Vec3::new(point.x * SQUARE_M, height_m, point.y * SQUARE_M),
        )
    };
    let [frightened, bristles, spring] =
        [hall::frightened(), hall::bristles(), hall::spring()].map(|model| rig.cast(model));
    for (index, ghost) in hall.ghosts.iter().enumerate() {
        let seen = move |cue: &Cue| view(cue, area)?.ghosts.get(index).copied();
        let body = rig.moving(root, Model::default(), move |cue| {
            let ghost = seen(cue).filter(|ghost| {
                !ghost.hidden
                    && view(cue, area).is_some_and(|hall| hall.status != Status::LevelComplete)
            })?;
            let hover_m = HOVER_M
                + 0.05 * (cue.seconds * if ghost.elroy { 14.0 } else { 4.0 } + index as f32).sin();
            let size = if cue.from_outside { OVERHEAD_SIZE } else { 1.0 };
            Some(
                over(ghost.position, hover_m)
                    .with_rotation(facing(ghost.heading))
                    .with_scale(Vec3::splat(size)),
            )
        });
        let unwound = |phase| matches!(phase, GhostPhase::Eyes | GhostPhase::Entering);
        let shown = |wanted: bool| wanted.then_some(Transform::IDENTITY);
        rig.moving(body, hall::pursuer(ghost.personality), move |cue| {
            seen(cue).and_then(|ghost| shown(!ghost.frightened && !unwound(ghost.phase)))
        });
        rig.moving_cast(body, &spring, move |cue| shown(unwound(seen(cue)?.phase)));
        let ball = rig.moving_cast(body, &frightened, move |cue| {
            seen(cue).and_then(|ghost| shown(ghost.frightened && !unwound(ghost.phase)))
        });
        rig.moving_cast(ball, &bristles, move |cue| shown(view(cue, area)?.flash));
    }
    rig.moving(root, hall::prize(), move |cue| {
        Some(
            over(view(cue, area)?.fruit.as_ref()?.position, HOVER_M)
                .with_rotation(Quat::from_rotation_y(cue.seconds)),
        )
    });
    rig.moving(root, hall::gatherer(), move |cue| {
        let hall = view(cue, area).filter(|_| cue.from_outside && cue.view.carried)?;
        let size = if hall.status == Status::Dying {
            1.0 - 0.99 * hall.status_progress
        } else {
            1.0
        };
        Some(
            over(hall.player.position, HOVER_M)
                .with_rotation(facing(hall.player.heading))
                .with_scale(Vec3::splat(size * OVERHEAD_SIZE)),
        )
    });
}
