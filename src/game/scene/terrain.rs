//! A patch of the world with enough around it to bake the light that falls on it.

use std::sync::Arc;

use bevy::{camera::primitives::Aabb, prelude::*};
use labyrinth_rules::{
    court::TileKind,
    grid::{Heading, Square},
    layout::{Land, Layout, SQUARE_M, Spot, WALL_HEIGHT_M, yaw_of},
};

use super::shade::Shade;
use crate::game::{
    art::{
        grain::{chance, floor, ramp},
        library::{
            self,
            figure::{Figure, Lamp},
        },
        model::Baked,
        style,
    },
    stage::on_floor,
};

/// How many squares round a patch can darken it, or hang a lamp that lights it.
const MARGIN: i32 = 4;

/// A wall must be this tall to have anything hung on it or set into it.
pub const ROOMY_WALL_M: f32 = 2.6;

/// Walls further towards the sun than this cast no baked shadow.
const LONGEST_SHADOW_M: f32 = 28.0;

/// Shadows are blurred this far each way, which is the distance between two vertices. The shader
/// finds their edge again in the middle of the blur.
const BLUR_M: f32 = 0.4;

#[inline(always)]
pub fn square_under(point: Vec3) -> Square {
    Square::new(floor(point.x / SQUARE_M), floor(point.z / SQUARE_M))
}

/// The side of a square that looks at the neighbour `towards`.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    pub square: Square,
    pub towards: Heading,
}

impl Face {
    /// The middle of its line at a height, with +z pointing back into the square.
    pub fn frame(self, height_m: f32) -> Transform {
        let foot = on_floor(Spot::centre_of(self.square).ahead(self.towards, SQUARE_M / 2.0));
        Transform::from_translation(foot.with_y(height_m))
            .with_rotation(Quat::from_rotation_y(yaw_of(self.towards)))
    }

    pub fn behind(self) -> Square {
        self.square.step(self.towards)
    }
}

/// A prop that the look has hung on a wall.
pub struct Hanging {
    pub face: Face,
    pub place: Transform,
    pub figure: Arc<Figure>,
}

pub struct Terrain<'a> {
    layout: &'a Layout,
    first: Square,
    side: i32,
    lands: Vec<Land<'a>>,
    pub hangings: Vec<Hanging>,
    pub lamps: Vec<Lamp>,
    /// Absent until [`Self::cast_shadows`], and where no sun shines.
    pub shade: Option<Shade>,
}

impl<'a> Terrain<'a> {
    /// `bare` tells the faces that nothing may be hung on.
    pub fn around(
        layout: &'a Layout,
        first: Square,
        side: i32,
        bare: impl Fn(Face) -> bool,
    ) -> Self {
        let (first, side) = (first.offset(-MARGIN, -MARGIN), side + 2 * MARGIN);
        let squares =
            || (0..side * side).map(move |index| first.offset(index % side, index / side));
        let mut terrain = Self {
            layout,
            first,
            side,
            lands: squares().map(|square| layout.land(square)).collect(),
            hangings: Vec::new(),
            lamps: Vec::new(),
            shade: None,
        };
        for face in
            squares().flat_map(|square| Heading::ALL.map(|towards| Face { square, towards }))
        {
            terrain.hang(face, &bare);
        }
        terrain
    }

    fn hang(&mut self, face: Face, bare: impl Fn(Face) -> bool) {
        let (own, wall) = (self.land(face.square), self.land(face.behind()));
        let grounded =
            own.tile.is != TileKind::Drop && wall.top_m - own.level.highest_m() >= ROOMY_WALL_M;
        let on_a_wall = own.tile.is.is_upright() && own.top_m - own.level.floor_m > 1.0;
        // A wall that has a paint or a prop of its own is finished as its author wants it.
        let usual =
            wall.tile.is.is_upright() && wall.tile.paint.is_none() && wall.tile.edge.is_none();
        if !grounded || on_a_wall || !usual {
            return;
        }
        for (layer, choices) in style::at_square(self.layout, face.behind())
            .hangings
            .iter()
            .enumerate()
        {
            let mut pick = chance(
                face.square.column,
                face.square.row,
                4 * layer as u32 + face.towards as u32,
            );
            let picked = choices.iter().find(|(share, _)| {
                pick -= share;
                pick < 0.0
            });
            if let Some((_, name)) = picked.filter(|_| !bare(face)) {
                let (figure, place) = (library::figure(name), face.frame(own.level.floor_m));
                self.lamps
                    .extend(figure.lamps.iter().map(|lamp| lamp.placed(place)));
                self.hangings.push(Hanging {
                    face,
                    place,
                    figure,
                });
            }
        }
    }

    pub fn land(&self, square: Square) -> Land<'a> {
        self.lands[self.index(square)]
    }

    #[inline(always)]
    pub fn top_m(&self, square: Square) -> f32 {
        self.lands[self.index(square)].top_m
    }

    #[inline(always)]
    fn index(&self, square: Square) -> usize {
        let column = (square.column - self.first.column).clamp(0, self.side - 1);
        let row = (square.row - self.first.row).clamp(0, self.side - 1);
        (row * self.side + column) as usize
    }

    /// Begins the shade over `bounds` with the walls and roofs that lie towards the sun.
    pub fn cast_shadows(&mut self, bounds: &Aabb) {
        let place = &self.layout.places[self.layout.place_at(square_under(bounds.center.into()))];
        let air = &style::at(place).air;
        if air.sun_strength == 0.0 {
            return;
        }
        let (to_sun, wider) = (
            air.to_sun(),
            Aabb {
                half_extents: bounds.half_extents + 2.0 * BLUR_M,
                ..*bounds
            },
        );
        let mut shade = Shade::over(&wider, to_sun);
        let tallest_m = if place.scenery.is_some() { 6.0 } else { 1.0 } * WALL_HEIGHT_M;
        let far = (to_sun.with_y(0.0) * tallest_m / to_sun.y.max(0.01))
            .clamp_length_max(LONGEST_SHADOW_M);
        let (min, max) = (Vec3::from(wider.min()), Vec3::from(wider.max()));
        let (first, last) = (
            square_under(min.min(min + far)),
            square_under(max.max(max + far)),
        );
        for row in first.row..=last.row {
            for square in (first.column..=last.column).map(|column| Square::new(column, row)) {
                let mut cast = |[a, b, c, d]: [Vec3; 4]| {
                    [[a, b, c], [a, c, d]].map(|half| shade.cast(half, 0.0))
                };
                let (land, half_m) = (self.layout.land(square), SQUARE_M / 2.0);
                if let Some(roof_m) = land.roof_m {
                    let middle = on_floor(Spot::centre_of(square)).with_y(roof_m);
                    cast(
                        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                            .map(|(x, z)| middle + Vec3::new(x, 0.0, z) * half_m),
                    );
                }
                // Only the sides away from the sun cast, so that no lit face can shade itself.
                for face in Heading::ALL.map(|towards| Face { square, towards }) {
                    let frame = face.frame(0.0);
                    if frame.forward().dot(to_sun) >= 0.0 {
                        continue;
                    }
                    let foot_m = self.layout.land(face.behind()).top_m;
                    if foot_m < land.top_m {
                        let corners = [
                            (-half_m, foot_m),
                            (half_m, foot_m),
                            (half_m, land.top_m),
                            (-half_m, land.top_m),
                        ];
                        cast(corners.map(|(x, y)| frame * Vec3::new(x, y, 0.0)));
                    }
                }
            }
        }
        self.shade = Some(shade);
    }

    pub fn light(&self, point: Vec3, normal: Vec3) -> Baked {
        let near = self.crowding(point, normal, 0.42, 0.5);
        let wide = self.crowding(point, normal, 1.5, WALL_HEIGHT_M);
        let before = self.land(square_under(point + normal * 0.3));
        let foot = 1.0 - 0.3 * (1.0 - normal.y.abs()) * ramp(1.1, 0.0, point.y - before.top_m);
        let roof = before
            .roof_m
            .map_or(1.0, |roof_m| 1.0 - 0.3 * ramp(2.0, 0.0, roof_m - point.y));
        let clear = |lamp: Vec3| {
            let along = [0.2, 0.4, 0.6, 0.8].map(|share| (point + normal * 0.3).lerp(lamp, share));
            along
                .into_iter()
                .all(|at| self.top_m(square_under(at)) < at.y + 0.5)
        };
        Baked {
            open_sky: (1.0 - 0.72 * near) * (1.0 - 0.42 * wide) * foot * roof,
            sun: self.sun(point, normal),
            firelight: firelight(&self.lamps, point, normal, clear),
        }
    }

    /// The share of a window in front of `point` that is wall, rising at least `rise_m` over it.
    fn crowding(&self, point: Vec3, normal: Vec3, half_m: f32, rise_m: f32) -> f32 {
        let centre = point.xz() + normal.xz() * half_m;
        let (min, max) = (centre - half_m, centre + half_m);
        let (first, last) = (square_under(min.xxy()), square_under(max.xxy()));
        let mut covered = 0.0;
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                let corner = Vec2::new(column as f32, row as f32) * SQUARE_M;
                let overlap = (max.min(corner + SQUARE_M) - min.max(corner)).max(Vec2::ZERO);
                let over_m = self.top_m(Square::new(column, row)) - point.y;
                covered += overlap.x * overlap.y * (over_m / rise_m).clamp(0.0, 1.0);
            }
        }
        covered / (4.0 * half_m * half_m)
    }

    /// The share of the surface round `point` that the sun reaches.
    fn sun(&self, point: Vec3, normal: Vec3) -> f32 {
        const TAPS: i32 = 5;
        let Some(shade) = &self.shade else {
            return 1.0;
        };
        if !shade.faces_sun(normal) {
            return 0.0;
        }
        // Askew to the walls, so that a straight shadow crosses the taps one at a time.
        let (level, steep) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        let step_m = 2.0 * BLUR_M / (TAPS - 1) as f32;
        let (across, along) = (
            (level + 0.2 * steep) * step_m,
            (steep - 0.2 * level) * step_m,
        );
        let (mut lit, mut taken) = (0, 0);
        // Every other tap is enough to tell that no shadow's edge is near.
        for sparse in [true, false] {
            for tap in 0..TAPS * TAPS {
                let (column, row) = (tap % TAPS - TAPS / 2, tap / TAPS - TAPS / 2);
                if ((column | row) & 1 == 0) != sparse {
                    continue;
                }
                let at = point + normal * 0.08 + across * column as f32 + along * row as f32;
                if at.y > self.top_m(square_under(at)) {
                    taken += 1;
                    lit += i32::from(shade.is_lit(at));
                }
            }
            if lit == 0 || lit == taken {
                break;
            }
        }
        lit as f32 / taken.max(1) as f32
    }
}

/// What the lamps give to a point. `clear` tells whether nothing stands between it and a lamp.
pub fn firelight(lamps: &[Lamp], point: Vec3, normal: Vec3, clear: impl Fn(Vec3) -> bool) -> f32 {
    let lit = |lamp: &Lamp| {
        let way = lamp.at - point;
        let share = way.length() / lamp.reach_m;
        if share >= 1.0 || !clear(lamp.at) {
            return 0.0;
        }
        let facing = 0.3 + 0.7 * normal.dot(way.normalize_or(normal)).max(0.0);
        lamp.strength * facing * ramp(1.0, 0.36, share) * 1.7 / (1.0 + 13.6 * share * share)
    };
    lamps.iter().map(lit).sum()
}

/// Whether walls and roofs let the sun reach a point.
pub fn in_sun(layout: &Layout, point: Vec3) -> bool {
    const STRIDE_M: f32 = 0.6;
    let stride = style::at_square(layout, square_under(point)).air.to_sun() * STRIDE_M;
    (1..(LONGEST_SHADOW_M / STRIDE_M) as u32).all(|strides| {
        let at = point + stride * strides as f32;
        let land = layout.land(square_under(at));
        land.top_m < at.y
            && land
                .roof_m
                .is_none_or(|roof_m| !(at.y - stride.y..at.y).contains(&roof_m))
    })
}
