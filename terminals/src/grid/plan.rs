//! Which walls stand and which are open.

use std::fmt;

use super::cell::{Cell, cells_in_ring, polar};
use super::wall::Wall;

/// A place where one piece of wall can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// The curved wall on the inner side of a cell.
    Inner(Cell),
    /// The straight wall on the anticlockwise side of a cell.
    Side(Cell),
}

impl Edge {
    /// The edge between two neighbouring cells.
    pub(crate) fn between(a: Cell, b: Cell) -> Self {
        if a.ring != b.ring {
            Self::Inner(a.max(b))
        } else if a.clockwise() == b {
            Self::Side(b)
        } else {
            Self::Side(a)
        }
    }

    /// The cell whose entry in `gaps` or `walls` decides this edge.
    pub fn cell(self) -> Cell {
        let (Self::Inner(cell) | Self::Side(cell)) = self;
        cell
    }

    /// The change to a file that takes away a fixed wall here.
    pub(crate) fn how_to_open(self) -> String {
        let Cell { ring, index } = self.cell();
        match self {
            Self::Inner(_) => format!("add {index} to the `gaps` of ring {ring}"),
            Self::Side(_) => format!("take {index} out of the `walls` of ring {ring}"),
        }
    }

    /// The point `share` of the way along the edge, clockwise or outwards.
    pub fn point(self, share: f32) -> [f32; 2] {
        let (radius, start_rad) = (f32::from(self.cell().ring), self.cell().start_rad());
        match self {
            Self::Inner(cell) => polar(radius, start_rad + share * cell.width_rad()),
            Self::Side(_) => polar(radius + share, start_rad),
        }
    }

    /// The wall for a barrier that is no part of the fixed walls. A straight one stops short, so
    /// that a ball on the far side of a curved wall does not feel its ends.
    pub(crate) fn loose_wall(self) -> Wall {
        match self {
            Self::Inner(_) => self.wall(),
            Self::Side(cell) => Wall::Radial {
                bearing_rad: cell.start_rad(),
                from_radius: f32::from(cell.ring) + 0.06,
                to_radius: f32::from(cell.ring) + 0.94,
            },
        }
    }

    pub fn wall(self) -> Wall {
        match self {
            Self::Inner(cell) => Wall::Arc {
                radius: f32::from(cell.ring),
                from_rad: cell.start_rad(),
                to_rad: cell.start_rad() + cell.width_rad(),
            },
            Self::Side(cell) => Wall::Radial {
                bearing_rad: cell.start_rad(),
                from_radius: f32::from(cell.ring),
                to_radius: f32::from(cell.ring) + 1.0,
            },
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inner(cell) => write!(f, "the gap of {cell}"),
            Self::Side(cell) => write!(f, "the wall before {cell}"),
        }
    }
}

/// One bit per cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RingBits {
    inner: u64,
    side: u64,
}

/// The fixed walls of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Ring 1 comes first.
    rings: Vec<RingBits>,
    exit: u8,
}

impl Plan {
    /// Bare rings: no gap but the exit, and no straight walls.
    pub(crate) fn bare(rings: u8, exit: u8) -> Self {
        Self {
            rings: vec![
                RingBits {
                    inner: u64::MAX,
                    side: 0
                };
                usize::from(rings)
            ],
            exit,
        }
    }

    pub(crate) fn rings(&self) -> u8 {
        self.rings.len() as u8
    }

    /// The cell whose outer wall is open.
    pub(crate) fn exit(&self) -> Cell {
        Cell {
            ring: self.rings(),
            index: self.exit,
        }
    }

    pub(crate) fn set_exit(&mut self, index: u8) {
        self.exit = index;
    }

    pub fn has_wall(&self, edge: Edge) -> bool {
        let cell = edge.cell();
        let ring = usize::from(cell.ring)
            .checked_sub(1)
            .and_then(|at| self.rings.get(at));
        let bits = ring.map_or(0, |ring| match edge {
            Edge::Inner(_) => ring.inner,
            Edge::Side(_) => ring.side,
        });
        bits >> cell.index & 1 == 1
    }

    pub(crate) fn set_wall(&mut self, edge: Edge, stands: bool) {
        let cell = edge.cell();
        let ring = &mut self.rings[usize::from(cell.ring) - 1];
        let bits = match edge {
            Edge::Inner(_) => &mut ring.inner,
            Edge::Side(_) => &mut ring.side,
        };
        *bits = *bits & !(1 << cell.index) | u64::from(stands) << cell.index;
    }

    /// The cells that touch `cell`, walled off or not.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let rings = self.rings();
        let near = [cell.clockwise(), cell.anticlockwise(), cell.inward()];
        let outward = cell.outward().filter(move |outer| outer.ring <= rings);
        outward.chain(near.into_iter().filter(move |&other| other != cell))
    }

    /// Whether a ball that rolls along `cell` passes a gap in its outer wall.
    pub(crate) fn is_open_below(&self, cell: Cell) -> bool {
        cell.ring < self.rings()
            && cell
                .outward()
                .any(|outer| !self.has_wall(Edge::Inner(outer)))
    }

    /// The cells that the ball can enter from `cell`.
    pub(crate) fn ways_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours(cell)
            .filter(move |&next| !self.has_wall(Edge::between(cell, next)))
    }

    /// The centre lines of the walls, with pieces that continue each other joined into one.
    pub(crate) fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        for ring in 1..=self.rings() {
            let stands = |index| self.has_wall(Edge::Inner(Cell { ring, index }));
            walls.extend(arcs(f32::from(ring), cells_in_ring(ring), stands));
        }
        let rim = f32::from(self.rings()) + 1.0;
        walls.extend(arcs(rim, cells_in_ring(self.rings()), |index| {
            index != self.exit
        }));

        let has_side = |cell: &Cell| self.has_wall(Edge::Side(*cell));
        let next_out = |cell: &Cell| cell.outward().next().filter(has_side);
        for cell in Cell::all(self.rings()).filter(has_side) {
            let inner = cell.inward();
            if !(has_side(&inner) && next_out(&inner) == Some(cell)) {
                let length = std::iter::successors(Some(cell), next_out).count();
                walls.push(Wall::Radial {
                    bearing_rad: cell.start_rad(),
                    from_radius: f32::from(cell.ring),
                    to_radius: f32::from(cell.ring) + length as f32,
                });
            }
        }
        walls
    }
}

/// The unbroken runs of a circle that is cut into `pieces`.
fn arcs(radius: f32, pieces: u8, stands: impl Fn(u8) -> bool) -> Vec<Wall> {
    let width_rad = std::f32::consts::TAU / f32::from(pieces);
    let arc = |first: u8| {
        let length = (0..pieces)
            .take_while(|step| stands((first + step) % pieces))
            .count();
        let from_rad = f32::from(first) * width_rad;
        Wall::Arc {
            radius,
            from_rad,
            to_rad: from_rad + length as f32 * width_rad,
        }
    };
    if (0..pieces).all(&stands) {
        return vec![arc(0)];
    }
    let begins_run = |&index: &u8| stands(index) && !stands((index + pieces - 1) % pieces);
    (0..pieces).filter(begins_run).map(arc).collect()
}
