//! Builds the floors, stairs, walls and roofs of a patch of squares, with their light baked in.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use labyrinth_rules::{
    court::{Stair, TileKind},
    grid::{Heading, Square},
    layout::{Land, Layout, Place, SQUARE_M, Spot, yaw_of},
};

use super::{
    rough::{DEEPEST_M, VAULT_M, bend, is_rough},
    terrain::{Face, ROOMY_WALL_M, Terrain},
    walls::{self, HALF_M, Pieces, STEPS, Stretch},
};
use crate::game::{
    art::{
        detail::{Detail, Forms},
        grain::cloud_at,
        library,
        look::Look,
        model::Model,
        paint::{OLD_BRASS, Paint, Surface},
        shapes::{Shape, panel},
        style::{self, paint_of},
    },
    stage::on_floor,
};

/// Dark, so that a board's lanes stand out between its walls.
const BOARD_COPING: Paint = Surface::Plates.of(0x7c6038);

const STEP_M: f32 = 0.2;
const ROOF_THICKNESS_M: f32 = 0.35;

/// What a prop asks of the wall behind or beside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    Ordinary,
    Bare,
    Recessed,
}

pub struct Mason<'a> {
    pub layout: &'a Layout,
    pub terrain: &'a Terrain<'a>,
    pub treatment: &'a dyn Fn(Face) -> Treatment,
    pub forms: Forms,
    /// The one of those that it builds.
    pub detail: Detail,
}

fn middle(square: Square) -> Vec3 {
    on_floor(Spot::centre_of(square))
}

impl Mason<'_> {
    pub fn build(&self, patch: &mut Model, first: Square, side: i32) {
        for square in (0..side * side).map(|index| first.offset(index % side, index / side)) {
            let shown = self.forms.shown(self.detail, middle(square));
            let mut pieces = self.top(square);
            pieces.extend(self.roof(square));
            for towards in Heading::ALL {
                pieces.extend(self.face(Face { square, towards }));
            }
            let mut model = Model::default();
            pieces
                .into_iter()
                .for_each(|(paint, shape)| model.add(paint, shape));
            for hanging in self
                .terrain
                .hangings
                .iter()
                .filter(|hanging| hanging.face.square == square)
            {
                model.merge(hanging.figure.still_in(self.detail), hanging.place);
                for glow in &hanging.figure.glows {
                    let paint = Paint {
                        surface: Surface::Halo,
                        colour: glow.colour,
                    };
                    model.add_halo(
                        paint,
                        glow.radius_m,
                        hanging.place * Transform::from_translation(glow.at),
                    );
                }
            }
            // Recesses and rough faces reach into the wall, where there is no light to sample.
            let (centre, inset) = (middle(square).xz(), HALF_M - 1e-3);
            self.bake(&mut model, |point| {
                let within = point.xz().clamp(centre - inset, centre + inset);
                Vec3::new(within.x, point.y, within.y)
            });
            patch.merge(&model, Transform::IDENTITY);
            patch.end_span(shown);
            if let Some((paint, shape)) = self.pillar(square) {
                let corner = middle(square) - HALF_M;
                let mut pillar = Model::of(paint, shape.at(corner.x, 0.0, corner.z));
                self.bake(&mut pillar, |point| point);
                patch.merge(&pillar, Transform::IDENTITY);
                patch.end_span(shown);
            }
        }
    }

    fn place(&self, square: Square) -> &Place {
        &self.layout.places[self.layout.place_at(square)]
    }

    fn look(&self, square: Square) -> &'static Look {
        style::at(self.place(square))
    }

    fn is_inside(&self, square: Square) -> bool {
        let place = self.place(square);
        place.grid.contains(place.own_square(square))
    }

    fn is_low_board_wall(&self, square: Square) -> bool {
        let land = self.terrain.land(square);
        self.place(square).is_board()
            && land.tile.is.is_upright()
            && land.top_m - land.level.floor_m < 1.2
    }

    /// A level sheet over a square, facing up. It reaches on under rough walls.
    fn sheet(&self, square: Square, height_m: f32, steps: u32) -> Shape {
        let stops = |before: Heading| {
            let under = |way| {
                !is_rough(self.terrain.land(square))
                    && is_rough(self.terrain.land(square.step(way)))
            };
            let own = (0..=steps).map(|step| SQUARE_M * step as f32 / steps as f32 - HALF_M);
            let first = under(before).then_some(-HALF_M - DEEPEST_M);
            let last = under(before.reversed()).then_some(HALF_M + DEEPEST_M);
            Vec::from_iter(first.into_iter().chain(own).chain(last))
        };
        let (across, along) = (stops(Heading::Left), stops(Heading::Down));
        let mut shape = Shape::default();
        shape.sheet(
            across.len() as u32 - 1,
            along.len() as u32 - 1,
            |column, row| {
                (
                    middle(square)
                        + Vec3::new(across[column as usize], height_m, -along[row as usize]),
                    Vec3::Y,
                )
            },
        );
        shape
    }

    /// What a square shows from above.
    fn top(&self, square: Square) -> Pieces {
        let (land, look) = (self.terrain.land(square), self.look(square));
        let paint = paint_of(land.tile, look);
        let lid = |paint| {
            vec![(
                paint,
                panel(
                    middle(square) + Vec3::new(-HALF_M, land.top_m, HALF_M),
                    Vec3::X * SQUARE_M,
                    Vec3::NEG_Z * SQUARE_M,
                    1,
                    1,
                ),
            )]
        };
        let is_lower = |near| self.terrain.top_m(near) < land.top_m;
        match (land.tile.is, land.level.stair) {
            (TileKind::Drop, _) => Vec::new(),
            _ if !self.is_inside(square) => Vec::new(),
            _ if self.is_low_board_wall(square) && land.tile.paint.is_none() => lid(BOARD_COPING),
            (TileKind::Wall, _) => lid(look.trim),
            (TileKind::Rock | TileKind::Hedge, _)
                if (0..9).any(|n| is_lower(square.offset(n % 3 - 1, n / 3 - 1))) =>
            {
                let sheet = self.sheet(square, land.top_m, self.detail.steps(STEPS));
                vec![(
                    paint,
                    bend(sheet, |point| self.terrain.roughened(point, land)),
                )]
            }
            (TileKind::Block | TileKind::Rock | TileKind::Hedge, _) => lid(paint),
            (_, Some(stair)) => self.stair(
                square,
                stair,
                library::paint(land.tile.paint.as_ref()).unwrap_or(look.trim),
            ),
            (TileKind::Floor | TileKind::Bed | TileKind::Water, None) => {
                vec![(
                    paint,
                    self.sheet(square, land.top_m, self.detail.steps(STEPS)),
                )]
            }
        }
    }

    fn stair(&self, square: Square, stair: Stair, paint: Paint) -> Pieces {
        // It climbs towards -z in this frame.
        let frame = Transform::from_translation(middle(square))
            .with_rotation(Quat::from_rotation_y(yaw_of(stair.up)));
        let beside = |side: f32| {
            self.terrain.land(super::terrain::square_under(
                frame * (Vec3::X * side * SQUARE_M),
            ))
        };
        let [left, right] =
            [-1.0, 1.0].map(|side| side * (HALF_M + DEEPEST_M * f32::from(is_rough(beside(side)))));
        let (foot_m, count) = (
            self.terrain.top_m(square),
            (stair.rise_m / STEP_M - 0.01).ceil().max(1.0),
        );
        let (rise_m, going_m) = (stair.rise_m / count, SQUARE_M / count);
        let mut pieces = Vec::new();
        for step in (0..count as u32).map(|step| step as f32) {
            let (below_m, front) = (foot_m + step * rise_m, HALF_M - step * going_m);
            let across = Vec3::X * (right - left);
            pieces.push(panel(
                Vec3::new(left, below_m, front),
                across,
                Vec3::Y * rise_m,
                2,
                1,
            ));
            pieces.push(panel(
                Vec3::new(left, below_m + rise_m, front),
                across,
                Vec3::NEG_Z * going_m,
                2,
                1,
            ));
            for side in [-1.0_f32, 1.0].into_iter().filter(|&side| {
                beside(side).top_m < below_m + rise_m && beside(side).level.stair.is_none()
            }) {
                let flank = panel(
                    Vec3::X * -going_m / 2.0,
                    Vec3::X * going_m,
                    Vec3::Y * (step + 1.0) * rise_m,
                    1,
                    1,
                );
                pieces.push(flank.about_y(side * FRAC_PI_2).at(
                    side * HALF_M,
                    foot_m,
                    front - going_m / 2.0,
                ));
            }
        }
        pieces
            .into_iter()
            .map(|shape| (paint, shape.placed(frame)))
            .collect()
    }

    fn is_vaulted(&self, square: Square) -> bool {
        self.terrain.land(square).roof_m.is_some()
            && self.look(square).roof.surface == Surface::Rock
    }

    fn roof(&self, square: Square) -> Pieces {
        let (land, look) = (self.terrain.land(square), self.look(square));
        let Some(roof_m) = land.roof_m else {
            return Vec::new();
        };
        let vaulted = self.is_vaulted(square);
        let mut under = self
            .sheet(square, roof_m, if vaulted { 2 } else { 1 })
            .rewound();
        under.normals.fill(Vec3::NEG_Y);
        if vaulted {
            under = bend(under, |point| self.terrain.vaulted(point));
        }
        let mut pieces = vec![(look.roof, under)];
        // A ceiling has no top, so that the overhead view can see in.
        if land.tile.roof_m.is_some() && !vaulted {
            pieces.push((look.trim, self.sheet(square, roof_m + ROOF_THICKNESS_M, 1)));
        }
        for face in Heading::ALL.map(|towards| Face { square, towards }) {
            let next = self.terrain.land(face.behind());
            let top_m = match next.roof_m {
                Some(higher_m) if higher_m > roof_m => {
                    higher_m + VAULT_M * f32::from(self.is_vaulted(face.behind()))
                }
                None if next.tile.skylight => roof_m + 3.0,
                // Over the door of a tall room, it is that room's outer wall.
                None if next.top_m < roof_m => {
                    let room = self.terrain.land(square.step(face.towards.reversed()));
                    (roof_m + ROOF_THICKNESS_M).max(room.roof_m.unwrap_or(roof_m))
                }
                _ => continue,
            };
            let frame = face.frame(0.0) * Transform::from_rotation(Quat::from_rotation_y(PI));
            let fascia = Stretch::whole(roof_m, top_m, self.detail).plain(look.wall);
            pieces.extend(
                fascia
                    .into_iter()
                    .map(|(paint, shape)| (paint, shape.placed(frame))),
            );
        }
        pieces
    }

    /// The side of a higher neighbour.
    fn face(&self, face: Face) -> Pieces {
        let (own, wall) = (
            self.terrain.land(face.square),
            self.terrain.land(face.behind()),
        );
        if wall.top_m <= own.top_m + 1e-3
            || own
                .level
                .stair
                .is_some_and(|stair| stair.up == face.towards && !wall.tile.is.is_upright())
        {
            return Vec::new();
        }
        let (look, frame) = (self.look(face.behind()), face.frame(0.0));
        let paint = paint_of(wall.tile, look);
        let stretch = Stretch::whole(own.top_m, wall.top_m, self.detail);
        let recessed =
            (self.treatment)(face) == Treatment::Recessed && wall.top_m - own.top_m >= ROOMY_WALL_M;
        let meets_vault =
            self.is_vaulted(face.square) && own.roof_m.is_some_and(|roof_m| wall.top_m >= roof_m);
        let reach_m = wall.top_m + VAULT_M * f32::from(meets_vault);
        let mut pieces = match wall.tile.is {
            _ if self.is_low_board_wall(face.behind()) => stretch.coped(paint, OLD_BRASS),
            TileKind::Wall if recessed => stretch.recessed(look, |side| side.masonry(paint, look)),
            _ if recessed => stretch.recessed(look, |side| side.plain(look.dressed)),
            TileKind::Rock | TileKind::Hedge => {
                let wall = Land {
                    top_m: reach_m,
                    ..wall
                };
                let bent = |(paint, shape): (Paint, Shape)| {
                    (
                        paint,
                        bend(shape.placed(frame), |point| {
                            self.terrain.roughened(point, wall)
                        }),
                    )
                };
                return Stretch {
                    top_m: reach_m,
                    ..stretch
                }
                .bedded(paint)
                .into_iter()
                .map(bent)
                .collect();
            }
            TileKind::Wall => stretch.masonry(paint, look),
            TileKind::Block => stretch.plain(paint),
            // The side of a terrace, or the bank of a pool.
            _ if wall.top_m - own.top_m < 0.6 => stretch.plain(look.trim),
            _ if wall.level.stair.is_some() => stretch.plain(look.dressed),
            _ => stretch.coped(look.dressed, look.trim),
        };
        if meets_vault {
            pieces.extend(Stretch::whole(wall.top_m, reach_m, self.detail).plain(look.roof));
        }
        pieces
            .into_iter()
            .map(|(paint, shape)| (paint, shape.placed(frame)))
            .collect()
    }

    fn bake(&self, model: &mut Model, sample_at: impl Fn(Vec3) -> Vec3) {
        for vertex in model.vertices_mut() {
            vertex.baked = self
                .terrain
                .light(sample_at(vertex.position), vertex.normal);
            // Broad stains, which keep a texture's repeats from showing.
            vertex.colour *= 0.96 + Vec3::new(0.13, 0.16, 0.2) * cloud_at(vertex.position, 2.3);
        }
    }

    /// The pillar at a square's first corner: wherever masonry turns, and at intervals along it.
    fn pillar(&self, square: Square) -> Option<(Paint, Shape)> {
        let around = [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(x, z)| square.offset(x, z));
        let tops_m = around.map(|square| self.terrain.top_m(square));
        let top_m = tops_m.into_iter().fold(f32::MIN, f32::max);
        let foot_m = tops_m.into_iter().fold(f32::MAX, f32::min);
        let tall = tops_m.map(|own_m| own_m == top_m);
        let wall = around[tall.iter().position(|&tall| tall)?];
        let count = tall.iter().filter(|&&tall| tall).count();
        let straight = count == 2 && tall[0] != tall[2];
        let along = if tall[0] == tall[1] {
            square.column
        } else {
            square.row
        };
        let (look, tile) = (self.look(wall), self.terrain.land(wall).tile);
        if count == 4 || tile.is != TileKind::Wall {
            None
        } else if self.is_low_board_wall(wall) {
            (!straight && self.detail == Detail::Fine).then(|| walls::post(foot_m, top_m))
        } else {
            let wanted = look.pillars && (1.8..9.0).contains(&(top_m - foot_m));
            (wanted && (!straight || along.rem_euclid(3) == 0))
                .then(|| walls::pillar(look, foot_m, top_m))
        }
    }
}
