//! Positions and movement along corridors, in whole numbers so that every platform agrees.

use labyrinth_terminals::TICKS_PER_SECOND;

use super::config::Spot;
use crate::grid::{Heading, Point, Square};

const TILE_BITS: u32 = 20;

/// The width of a tile, in the units of a [`Position`].
pub(super) const TILE: i64 = 1 << TILE_BITS;
const HALF_TILE: i64 = TILE / 2;

/// In tiles a second. No step is longer than half a tile, so none can skip a tile's centre.
pub(super) const MAX_SPEED: f64 = TICKS_PER_SECOND as f64 / 2.0;

pub(super) fn length(tiles: f64) -> i64 {
    (tiles * TILE as f64 + 0.5) as i64
}

/// How far one tick goes at so many tiles a second.
pub(super) fn stride(speed: f64) -> i64 {
    length(speed / f64::from(TICKS_PER_SECOND))
}

/// From the board's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub x: i64,
    pub y: i64,
}

impl From<Spot> for Position {
    fn from(Spot(column, row): Spot) -> Self {
        Self {
            x: length(column + 0.5),
            y: length(row + 0.5),
        }
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self {
            x: length(point.x.into()),
            y: length(point.y.into()),
        }
    }
}

impl Position {
    pub fn centre_of(square: Square) -> Self {
        let centre = |tile: i32| i64::from(tile) * TILE + HALF_TILE;
        Self {
            x: centre(square.column),
            y: centre(square.row),
        }
    }

    pub fn square(self) -> Square {
        Square::new((self.x >> TILE_BITS) as i32, (self.y >> TILE_BITS) as i32)
    }

    pub fn point(self) -> Point {
        Point::new(self.x as f32 / TILE as f32, self.y as f32 / TILE as f32)
    }

    /// The top left and bottom right tiles under a body one tile wide. They are the same tile
    /// when it stands on a centre.
    pub fn touched(self) -> [Square; 2] {
        [-HALF_TILE, HALF_TILE - 1].map(|by| {
            Self {
                x: self.x + by,
                y: self.y + by,
            }
            .square()
        })
    }

    pub fn is_in_line_with(self, other: Self) -> bool {
        self.x == other.x || self.y == other.y
    }

    pub fn is_within(self, radius: i64, other: Self) -> bool {
        let (across, down) = ((self.x - other.x).abs(), (self.y - other.y).abs());
        across <= radius && down <= radius && across * across + down * down <= radius * radius
    }

    /// How far it is past its tile's centre, going this way. Negative before the centre.
    pub fn past_centre(self, heading: Heading) -> i64 {
        let (centre, (across, down)) = (Self::centre_of(self.square()), heading.offset());
        (self.x - centre.x) * i64::from(across) + (self.y - centre.y) * i64::from(down)
    }

    fn moved(self, heading: Heading, distance: i64) -> Self {
        let (across, down) = heading.offset();
        Self {
            x: self.x + i64::from(across) * distance,
            y: self.y + i64::from(down) * distance,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walker {
    pub at: Position,
    /// Where it was a tick ago, for drawing it between ticks.
    pub before: Position,
    pub heading: Heading,
}

/// A step over a tile's edge.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: Square,
    pub to: Square,
    pub by_portal: bool,
}

impl Walker {
    pub fn new(at: Position, heading: Heading) -> Self {
        Self {
            at,
            before: at,
            heading,
        }
    }

    pub fn square(&self) -> Square {
        self.at.square()
    }

    pub fn past_centre(&self) -> i64 {
        self.at.past_centre(self.heading)
    }

    /// Goes on towards `next`, or as far as the tile's centre if the way is shut. It drifts back
    /// to the corridor's middle at the same speed, which is what makes cutting a corner pay.
    pub fn advance(&mut self, distance: i64, next: Option<Square>) -> Option<Crossing> {
        let from = self.square();
        let side = self.heading.turned_right();
        let drift = -self.at.past_centre(side).clamp(-distance, distance);
        let ahead = if next.is_some() {
            distance
        } else {
            (-self.past_centre()).clamp(0, distance)
        };
        self.at = self.at.moved(self.heading, ahead).moved(side, drift);

        let (beside, to) = (self.square(), next?);
        if beside == from {
            return None;
        }
        let (there, here) = (Position::centre_of(to), Position::centre_of(beside));
        for position in [&mut self.at, &mut self.before] {
            position.x += there.x - here.x;
            position.y += there.y - here.y;
        }
        Some(Crossing {
            from,
            to,
            by_portal: to != beside,
        })
    }

    /// Walks from waypoint to waypoint, dropping each as it is reached.
    pub fn follow(&mut self, path: &mut Vec<Position>, mut distance: i64) {
        while let Some(&next) = path.first() {
            let (heading, left) = match (next.x - self.at.x, next.y - self.at.y) {
                (0, 0) => {
                    path.remove(0);
                    continue;
                }
                _ if distance == 0 => return,
                (0, down) => (
                    if down > 0 { Heading::Down } else { Heading::Up },
                    down.abs(),
                ),
                (right, _) => (
                    if right > 0 {
                        Heading::Right
                    } else {
                        Heading::Left
                    },
                    right.abs(),
                ),
            };
            let step = left.min(distance);
            self.heading = heading;
            self.at = self.at.moved(heading, step);
            distance -= step;
        }
    }
}
