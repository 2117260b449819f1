//! The ground as a height per square, and the light that falls on it.

use bevy::prelude::*;
use labyrinth_rules::{
    grid::{Heading, Square},
    layout::{BOARD_WALL_HEIGHT_M, Layout, SQUARE_M, Spot, WALL_HEIGHT_M},
};

use crate::game::{
    art::{
        grain::{chance, cloud_at, ramp},
        model::Baked,
        style::{self, Style, TO_SUN},
    },
    stage::on_floor,
};

pub const FLAME_HEIGHT_M: f32 = 2.1;
const FLAME_REACH_M: f32 = 5.5;

/// A court is wide, so it has this many times a corridor's flames.
const COURT_FLAMES: f32 = 2.5;

/// How many squares round a patch can shade or light it.
const MARGIN: i32 = 4;

pub fn height_m(layout: &Layout, square: Square) -> f32 {
    let place = &layout.places[layout.place_at(square)];
    let own = place.own_square(square);
    if place.grid.is_open(own) {
        0.0
    } else if place.grid.contains(own) {
        place.wall_height_m()
    } else {
        WALL_HEIGHT_M
    }
}

pub fn style_at(layout: &Layout, square: Square) -> &'static Style {
    style::of(layout.places[layout.place_at(square)].theme)
}

pub fn square_under(point: Vec3) -> Square {
    Spot::new(point.x, point.z).square()
}

/// The side of a square that looks at the neighbour `towards`.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    pub square: Square,
    pub towards: Heading,
}

impl Face {
    /// The middle of its foot, with +z pointing back into the square.
    pub fn frame(self) -> Transform {
        let foot = on_floor(Spot::centre_of(self.square).ahead(self.towards, SQUARE_M / 2.0));
        Transform::from_translation(foot).with_rotation(Quat::from_rotation_y(
            labyrinth_rules::layout::yaw_of(self.towards),
        ))
    }

    pub fn chance(self, salt: u32) -> f32 {
        chance(
            self.square.column,
            self.square.row,
            salt * 4 + self.towards as u32,
        )
    }
}

/// A rectangle of the world, with enough around it to bake its light.
pub struct Terrain {
    first: Square,
    side: i32,
    heights_m: Vec<f32>,
    /// Faces that carry a torch or lantern.
    pub flames: Vec<Face>,
    flame_points: Vec<Vec3>,
}

impl Terrain {
    /// `bare` tells the faces that nothing may be hung on.
    pub fn around(layout: &Layout, first: Square, side: i32, bare: impl Fn(Face) -> bool) -> Self {
        let (first, side) = (first.offset(-MARGIN, -MARGIN), side + 2 * MARGIN);
        let squares =
            || (0..side * side).map(move |index| first.offset(index % side, index / side));
        let heights_m = squares().map(|square| height_m(layout, square)).collect();
        let faces =
            squares().flat_map(|square| Heading::ALL.map(|towards| Face { square, towards }));
        let flames: Vec<Face> = faces
            .filter(|face| {
                let place = &layout.places[layout.place_at(face.square)];
                let plenty = if place.is_section() {
                    1.0
                } else {
                    COURT_FLAMES
                };
                face.chance(1) < plenty * style::of(place.theme).flames
            })
            .filter(|face| {
                height_m(layout, face.square) < WALL_HEIGHT_M
                    && height_m(layout, face.square.step(face.towards)) == WALL_HEIGHT_M
            })
            .filter(|&face| !bare(face))
            .collect();
        let flame_points = flames
            .iter()
            .map(|face| face.frame() * Vec3::new(0.0, FLAME_HEIGHT_M, 0.45))
            .collect();
        Self {
            first,
            side,
            heights_m,
            flames,
            flame_points,
        }
    }

    pub fn height_m(&self, square: Square) -> f32 {
        let column = (square.column - self.first.column).clamp(0, self.side - 1);
        let row = (square.row - self.first.row).clamp(0, self.side - 1);
        self.heights_m[(row * self.side + column) as usize]
    }

    pub fn light(&self, point: Vec3, normal: Vec3) -> Baked {
        let near = self.crowding(point, normal, 0.42, 0.5);
        let wide = self.crowding(point, normal, 1.5, WALL_HEIGHT_M);
        let foot = 1.0 - 0.3 * (1.0 - normal.y.abs()) * ramp(1.1, 0.0, point.y);
        // Low walls cast no soft shadows on the tops of other low walls.
        let on_low_wall = normal == Vec3::Y && point.y == BOARD_WALL_HEIGHT_M;
        Baked {
            open_sky: (1.0 - 0.72 * near) * (1.0 - 0.42 * wide) * foot,
            sun: self.sun(if on_low_wall { point + Vec3::Y } else { point }),
            firelight: self.firelight(point, normal),
        }
    }

    /// The squares that touch the box from `min` to `max`, with their own corners and heights.
    fn squares_in(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = (Vec2, f32)> {
        let [first, last] = [min, max].map(|corner| Spot::new(corner.x, corner.y).square());
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| {
                (
                    Vec2::new(column as f32, row as f32) * SQUARE_M,
                    self.height_m(Square::new(column, row)),
                )
            })
        })
    }

    /// The share of a window in front of `point` that is wall, rising at least `rise_m` over it.
    fn crowding(&self, point: Vec3, normal: Vec3, half_m: f32, rise_m: f32) -> f32 {
        let centre = point.xz() + normal.xz() * half_m;
        let (min, max) = (centre - half_m, centre + half_m);
        let covered: f32 = self
            .squares_in(min, max)
            .map(|(corner, height_m)| {
                let overlap = (max.min(corner + SQUARE_M) - min.max(corner)).max(Vec2::ZERO);
                overlap.x * overlap.y * ((height_m - point.y) / rise_m).clamp(0.0, 1.0)
            })
            .sum();
        covered / (4.0 * half_m * half_m)
    }

    /// The share of the sun that arrives. It is a half at a shadow's edge and changes linearly across it,
    /// so that the shader can find the edge between two vertices of a coarse mesh.
    fn sun(&self, point: Vec3) -> f32 {
        const REACH_M: f32 = 0.5;
        let (from, run) = (point.xz(), TO_SUN.xz() / TO_SUN.y);
        let across = run.normalize().perp();
        let furthest = from + run * (WALL_HEIGHT_M - point.y).max(0.0);
        let window = self.squares_in(from.min(furthest) - REACH_M, from.max(furthest) + REACH_M);
        // The sun is towards +x and -z, so a wall wholly on either other side casts nothing here.
        let casters = window.filter(|&(corner, height_m)| {
            height_m > point.y - REACH_M
                && height_m > 0.0
                && corner.x + SQUARE_M > from.x + 0.02
                && corner.y < from.y - 0.02
        });
        let clearance_m = casters.fold(REACH_M, |least, (corner, height_m)| {
            let to = from + run * (height_m - point.y);
            let beside = across.dot(corner + SQUARE_M / 2.0 - from).abs()
                - across.abs().element_sum() * SQUARE_M / 2.0;
            least.min(
                (corner.x - to.x)
                    .max(to.y - corner.y - SQUARE_M)
                    .max(beside),
            )
        });
        0.5 + 3.0 * clearance_m.max(-REACH_M)
    }

    fn firelight(&self, point: Vec3, normal: Vec3) -> f32 {
        let lit = |flame: &Vec3| {
            let distance = flame.distance(point);
            let clear = |share: f32| {
                self.height_m(square_under((point + normal * 0.3).lerp(*flame, share)))
                    < WALL_HEIGHT_M
            };
            if distance > FLAME_REACH_M || ![0.2, 0.4, 0.6, 0.8].into_iter().all(clear) {
                return 0.0;
            }
            let facing = 0.3 + 0.7 * (normal.dot(*flame - point) / distance).max(0.0);
            facing * ramp(FLAME_REACH_M, 2.0, distance) * 1.7 / (1.0 + 0.45 * distance * distance)
        };
        self.flame_points.iter().map(lit).sum()
    }

    /// How far raw rock strays from the square walls at `point`. It depends on the point alone, so
    /// that neighbouring faces stay joined, and below head height it keeps clear of the camera.
    pub fn roughness(&self, point: Vec3) -> Vec3 {
        let solid =
            |offset: Vec3| self.crowding(point.with_y(0.0) + offset, Vec3::Y, 0.6, WALL_HEIGHT_M);
        let step = 0.25;
        let inward = Vec3::new(
            solid(Vec3::X * step) - solid(Vec3::NEG_X * step),
            0.0,
            solid(Vec3::Z * step) - solid(Vec3::NEG_Z * step),
        );
        let fullness = solid(Vec3::ZERO);
        let lumps = 0.3 * cloud_at(point, 0.9) + 0.24 * cloud_at(point.zyx(), 0.35);
        let overhang = 0.45 * ramp(2.0, WALL_HEIGHT_M, point.y) + 0.1 * ramp(0.6, 0.0, point.y);
        let into_rock = (1.1 * (0.5 - fullness) + 0.1 + lumps).max(-0.16) - overhang;
        let roof = ramp(2.3, WALL_HEIGHT_M, point.y)
            * (1.0 - 2.0 * fullness).max(0.0)
            * (1.0 + 2.5 * lumps);
        inward.normalize_or_zero() * into_rock * ramp(0.0, 0.25, fullness) + Vec3::Y * roof
    }
}
