//! How a piece looks. The SVG picture, the editor and the 3D model all draw from this.
//!
//! Lengths are in ring widths, in the panel's frame. Heights are above the floor.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::HazardKind;
use crate::grid::distance;
use crate::{BALL_RADIUS, BallStage, BallView, Edge, WALL_HEIGHT, polar};

type Point = [f32; 2];

/// For marks on a pale ground.
pub(super) const INK: u32 = 0x1b1612;

/// For the rim round a button.
pub(super) const BEZEL: u32 = 0xc89a50;

/// Where a view keeps one piece of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: HazardKind,
    /// Its place among the pieces of its kind.
    pub(crate) nth: usize,
    /// Its place among all pieces. For a hazard, that is its place in the file.
    pub index: usize,
}

/// How one piece stands at a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// Its ball, if it is one and can be seen.
    pub ball: Option<BallView>,
    /// How far it has moved: from 0 to 1, or in radians for a piece that turns without end.
    pub amount: f32,
}

impl Stance {
    pub(crate) fn at(amount: f32) -> Self {
        Self { ball: None, amount }
    }

    pub(crate) fn flag(set: bool) -> Self {
        Self::at(if set { 1.0 } else { 0.0 })
    }

    pub(crate) fn of_ball(ball: Option<BallView>) -> Self {
        Self { ball, amount: 0.0 }
    }
}

/// Figures that move as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The piece whose [`Stance`] places it.
    pub slot: Slot,
    /// From the bottom up.
    pub figures: Vec<Figure>,
    pub(super) motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion {
    Fixed,
    /// Follows the stance's ball. The figures lie around the ball's centre, heights too.
    Rolls,
    /// Clockwise about the axle, this far for an amount of 1.
    Turns(f32),
    /// This far for an amount of 1.
    Shifts(Point),
    /// From nothing at this point, to its full size at an amount of 1.
    Grows(Point),
    /// Seen while the amount is under a half.
    Before,
    After,
}

/// Scale a part's figures about the origin, turn them, and then shift them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub scale: f32,
    /// Clockwise.
    pub turn_rad: f32,
    pub shift: Point,
    pub height: f32,
}

impl Placement {
    pub const HOME: Self = Self {
        scale: 1.0,
        turn_rad: 0.0,
        shift: [0.0; 2],
        height: 0.0,
    };

    /// For figures around a ball's centre. A ball shrinks as it sinks.
    pub fn of_ball(ball: BallView) -> Self {
        let sunk = match ball.stage {
            BallStage::Emerging(share) => 1.0 - share,
            BallStage::Rolling => 0.0,
            BallStage::Leaving(share) => (4.0 * share - 3.0).max(0.0),
            BallStage::Swallowed(share) => share,
        };
        Self {
            scale: 1.0 - 0.7 * sunk,
            turn_rad: ball.spin_rad,
            shift: ball.position,
            height: BALL_RADIUS * (1.0 - 1.3 * sunk),
        }
    }

    fn apply(self, [x, y]: Point) -> Point {
        let [sin, cos] = polar(self.scale, self.turn_rad);
        [
            x * cos + y * sin + self.shift[0],
            y * cos - x * sin + self.shift[1],
        ]
    }
}

impl Part {
    pub(super) fn new(slot: Slot, motion: Motion, figures: Vec<Figure>) -> Self {
        Self {
            slot,
            figures,
            motion,
        }
    }

    pub fn moves(&self) -> bool {
        self.motion != Motion::Fixed
    }

    /// Where the part is. `None` while it cannot be seen.
    pub fn placement(&self, Stance { ball, amount }: Stance) -> Option<Placement> {
        let home = Placement::HOME;
        match self.motion {
            Motion::Fixed => Some(home),
            Motion::Rolls => ball.map(Placement::of_ball),
            Motion::Turns(whole_rad) => Some(Placement {
                turn_rad: whole_rad * amount,
                ..home
            }),
            Motion::Shifts(whole) => Some(Placement {
                shift: whole.map(|along| along * amount),
                ..home
            }),
            Motion::Grows(from) => (amount > 0.0).then_some(Placement {
                scale: amount,
                shift: from.map(|along| along * (1.0 - amount)),
                ..home
            }),
            Motion::Before => (amount < 0.5).then_some(home),
            Motion::After => (amount >= 0.5).then_some(home),
        }
    }

    /// For a flat picture: the figures of `parts` where they stand, those to paint before the
    /// fixed walls and those to paint after them.
    pub fn flatten(parts: &[Self], stance: impl Fn(Slot) -> Stance) -> [Vec<Figure>; 2] {
        let mut figures = Vec::new();
        for part in parts {
            if let Some(placement) = part.placement(stance(part.slot)) {
                let placed = |figure: &Figure| {
                    let height = placement.height + figure.relief.top();
                    (height, figure.clone().placed(placement))
                };
                figures.extend(part.figures.iter().map(placed));
            }
        }
        figures.sort_by(|a, b| a.0.total_cmp(&b.0));
        let above = figures.split_off(figures.partition_point(|(top, _)| *top < WALL_HEIGHT));
        [figures, above].map(|layer| layer.into_iter().map(|(_, figure)| figure).collect())
    }
}

/// One patch of colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// A closed line that does not cross itself.
    pub outline: Vec<Point>,
    /// sRGB, as `0xRRGGBB`.
    pub colour: u32,
    pub finish: Finish,
    pub relief: Relief,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// As bright in a dark place as in daylight. On paper it needs a dark edge.
    Glowing,
    Matte,
    Metal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relief {
    /// Lies at this height.
    Flat(f32),
    /// Stands from the floor to this height.
    Raised(f32),
    /// A sphere of this radius about the origin, of which the outline is the rim.
    Round(f32),
    /// A wire of this radius, which follows the outline and lies on the floor.
    Wire(f32),
}

impl Relief {
    fn top(self) -> f32 {
        match self {
            Self::Flat(top) | Self::Raised(top) | Self::Round(top) => top,
            Self::Wire(radius) => 2.0 * radius,
        }
    }
}

impl Finish {
    pub(super) fn figure(self, colour: u32, relief: Relief, outline: Vec<Point>) -> Figure {
        Figure {
            outline,
            colour,
            finish: self,
            relief,
        }
    }
}

impl Figure {
    fn placed(mut self, placement: Placement) -> Self {
        for point in &mut self.outline {
            *point = placement.apply(*point);
        }
        self
    }

    /// Turned clockwise about the origin, and then moved to `shift`.
    pub(super) fn at(self, shift: Point, turn_rad: f32) -> Self {
        self.placed(Placement {
            shift,
            turn_rad,
            ..Placement::HOME
        })
    }
}

/// With a corner at the top.
pub(super) fn polygon(corners: u8, radius: f32) -> Vec<Point> {
    let corner = |nth| polar(radius, -TAU * f32::from(nth) / f32::from(corners));
    (0..corners).map(corner).collect()
}

pub(super) fn disc(radius: f32) -> Vec<Point> {
    polygon(20, radius)
}

pub(super) fn star(tips: u8, outer: f32, inner: f32) -> Vec<Point> {
    let reach = [outer, inner].into_iter().cycle();
    let corners = polygon(2 * tips, 1.0).into_iter().zip(reach);
    corners
        .map(|([x, y], reach)| [x * reach, y * reach])
        .collect()
}

pub(super) fn rectangle(width: f32, height: f32) -> Vec<Point> {
    band(&[[-width / 2.0, 0.0], [width / 2.0, 0.0]], height)
}

/// Points up.
pub(super) fn arrowhead(width: f32, length: f32) -> Vec<Point> {
    let (x, y) = (width / 2.0, length / 2.0);
    vec![[0.0, y], [-x, -y], [x, -y]]
}

/// A strip along a gently curved line, cut square at its ends.
pub(super) fn band(line: &[Point], width: f32) -> Vec<Point> {
    let side = |sign: f32| {
        (0..line.len()).map(move |at| {
            let (from, to) = (
                line[at.saturating_sub(1)],
                line[(at + 1).min(line.len() - 1)],
            );
            let reach = sign * width / 2.0 / distance(from, to);
            let [x, y] = line[at];
            [x + (to[1] - from[1]) * reach, y - (to[0] - from[0]) * reach]
        })
    };
    side(1.0).chain(side(-1.0).rev()).collect()
}

/// A line along a circle about the axle.
pub(super) fn arc(radius: f32, from_rad: f32, to_rad: f32) -> Vec<Point> {
    let pieces = ((to_rad - from_rad).abs() / 0.12).ceil();
    let point = |at| {
        polar(
            radius,
            from_rad + (to_rad - from_rad) * f32::from(at) / pieces,
        )
    };
    (0..=pieces as u8).map(point).collect()
}

/// The direction of an edge, clockwise or outwards, `share` of the way along it.
pub(super) fn heading_rad(edge: Edge, share: f32) -> f32 {
    match edge {
        Edge::Inner(cell) => cell.start_rad() + share * cell.width_rad() + TAU / 4.0,
        Edge::Side(cell) => cell.start_rad(),
    }
}
