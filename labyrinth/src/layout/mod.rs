//! The world that a campaign makes: where every place, prop and solid stands.
//!
//! Lengths are metres, y is up and the first place's level 0 is at y = 0. One grid of squares covers the world:
//! square (column, row) spans x from `SQUARE_M * column` and z from `SQUARE_M * row`. A campaign
//! runs towards +z, and each place has a band of rows to itself.

mod build;
mod land;
mod overlook;
mod prop;
mod solid;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::court::Scenery;
use crate::floor::{RUN_SQUARES_PER_S, WALK_SQUARES_PER_S};
use crate::grid::{Grid, Heading, Point, Square};
use crate::modes::{Ground, ModeKind};
pub(crate) use build::{PLAIN_ROOM_FLOOR, Plot};
pub use land::Land;
pub use prop::{BarrierId, Prop, PropKind};
pub use solid::{Solid, SolidKind};

pub const SQUARE_M: f32 = 1.6;
pub const WALL_HEIGHT_M: f32 = 3.0;

/// A board's walls are low enough to see over.
pub const BOARD_WALL_HEIGHT_M: f32 = 0.45;

pub const BODY_RADIUS_M: f32 = 0.3;
pub const EYE_HEIGHT_M: f32 = 1.6;
pub const WALK_M_PER_S: f32 = WALK_SQUARES_PER_S * SQUARE_M;
pub(crate) const RUN_M_PER_S: f32 = RUN_SQUARES_PER_S * SQUARE_M;

/// How far in front of a terminal's centre the player stands to work it.
const WORKING_DISTANCE_M: f32 = 2.0;

/// A point on the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub x: f32,
    pub z: f32,
}

impl Spot {
    pub const fn new(x: f32, z: f32) -> Self {
        Self { x, z }
    }

    /// The centre of a world square.
    pub fn centre_of(square: Square) -> Self {
        let centre = square.centre();
        Self::new(centre.x * SQUARE_M, centre.y * SQUARE_M)
    }

    /// The world square under this spot.
    pub fn square(self) -> Square {
        Point::new(self.x / SQUARE_M, self.z / SQUARE_M).square()
    }

    pub fn distance(self, other: Self) -> f32 {
        Point::new(self.x, self.z).distance(Point::new(other.x, other.z))
    }

    /// The spot `metres` along `heading`. `Down` is +z and `Right` is +x.
    pub fn ahead(self, heading: Heading, metres: f32) -> Self {
        let (x, z) = heading.offset();
        Self::new(self.x + x as f32 * metres, self.z + z as f32 * metres)
    }
}

/// The yaw that looks along `heading`.
pub fn yaw_of(heading: Heading) -> f32 {
    use std::f32::consts::{FRAC_PI_2, PI};
    match heading {
        Heading::Up => 0.0,
        Heading::Left => FRAC_PI_2,
        Heading::Down => PI,
        Heading::Right => -FRAC_PI_2,
    }
}

/// The look, light and sound of a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Courts,
    Cloisters,
    Caves,
    Clockwork,
}

impl Theme {
    /// In the order of a campaign's acts.
    pub const ALL: [Self; 4] = [Self::Courts, Self::Cloisters, Self::Caves, Self::Clockwork];

    /// Also the name of its look in the library.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Courts => "courts",
            Self::Cloisters => "cloisters",
            Self::Caves => "caves",
            Self::Clockwork => "clockwork",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    /// The open room where an area's terminal stands.
    Court,
    Section(ModeKind),
    /// The last room. It has the pedestal, unless the labyrinth is endless.
    Ending,
}

/// One rectangle of the world.
#[derive(Clone, Debug)]
pub struct Place {
    pub kind: PlaceKind,
    /// Counted from 0. The ending belongs to the last area.
    pub area: usize,
    pub theme: Theme,
    /// The world square of the grid's own (0, 0).
    pub origin: Square,
    pub grid: Grid,
    /// Absent where the theme alone says how it looks.
    pub scenery: Option<Arc<Scenery>>,
    /// The height of its level 0.
    pub base_m: f32,
}

impl Place {
    pub fn is_section(&self) -> bool {
        matches!(self.kind, PlaceKind::Section(_))
    }

    /// Whether it is a section that is played on a board.
    pub fn is_board(&self) -> bool {
        matches!(self.kind, PlaceKind::Section(mode) if mode.profile().ground == Ground::Board)
    }

    /// The height of its walls, unless its scenery gives them another.
    pub fn wall_height_m(&self) -> f32 {
        match self.is_board() {
            true => BOARD_WALL_HEIGHT_M,
            false => WALL_HEIGHT_M,
        }
    }

    pub fn world_square(&self, own: Square) -> Square {
        own.offset(self.origin.column, self.origin.row)
    }

    pub fn own_square(&self, world: Square) -> Square {
        world.offset(-self.origin.column, -self.origin.row)
    }

    /// Where a point of this place's grid, such as a pursuer's, lies in the world.
    pub fn spot(&self, own: Point) -> Spot {
        Spot::new(
            (own.x + self.origin.column as f32) * SQUARE_M,
            (own.y + self.origin.row as f32) * SQUARE_M,
        )
    }

    /// Where a column and row of its scenery lie. Whole numbers are the middles of squares.
    pub fn scenery_spot(&self, (column, row): (f32, f32)) -> Spot {
        self.spot(Point::new(column + 0.5, row + 0.5))
    }

    pub fn own_point(&self, spot: Spot) -> Point {
        Point::new(
            spot.x / SQUARE_M - self.origin.column as f32,
            spot.z / SQUARE_M - self.origin.row as f32,
        )
    }
}

/// Everything in the world that stays where it is.
#[derive(Clone, Debug)]
pub struct Layout {
    /// In the order of their rows, with no gap between one and the next.
    pub places: Vec<Place>,
    /// In the order of their places.
    pub props: Vec<Prop>,
}

impl Layout {
    /// The index of the place whose rows hold `square`, or else of the nearest place.
    pub fn place_at(&self, square: Square) -> usize {
        let after = self
            .places
            .partition_point(|place| place.origin.row <= square.row);
        after.saturating_sub(1)
    }

    /// Whether a world square is wall. So is everything outside the places.
    pub fn is_wall(&self, square: Square) -> bool {
        let place = &self.places[self.place_at(square)];
        place.grid.is_wall(place.own_square(square))
    }

    pub fn court(&self, area: usize) -> Option<&Place> {
        self.places
            .iter()
            .find(|place| place.area == area && place.kind == PlaceKind::Court)
    }

    pub fn section(&self, area: usize) -> Option<&Place> {
        self.places
            .iter()
            .find(|place| place.area == area && place.is_section())
    }

    /// The props of one place.
    pub fn props_in(&self, place: usize) -> &[Prop] {
        let first = self.props.partition_point(|prop| prop.place < place);
        let end = self.props.partition_point(|prop| prop.place <= place);
        &self.props[first..end]
    }

    /// The first prop of a kind in an area.
    pub fn prop(&self, area: usize, kind: PropKind) -> Option<&Prop> {
        let first = self.props.partition_point(|prop| prop.area < area);
        let mut own = self.props[first..]
            .iter()
            .take_while(|prop| prop.area == area);
        own.find(|prop| prop.kind == kind)
    }
}
