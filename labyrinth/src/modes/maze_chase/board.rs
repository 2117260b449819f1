//! The part of a level that never changes: its tiles and what joins them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::config::{Config, Portal};
use super::motion::Position;
use super::square_set::SquareSet;
use crate::floor::Parts;
use crate::grid::{Grid, Heading, Square};

/// Stands for a doorway in a board. No map may hold it.
const DOORWAY: &str = "+";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Wall,
    Floor,
    House,
    HouseDoor,
    /// The entrance or the exit in a campaign: floor to the player, wall to ghosts.
    Doorway,
}

impl Terrain {
    pub(super) fn of(character: char) -> Option<Self> {
        match character {
            '#' => Some(Self::Wall),
            '.' | 'o' | ' ' => Some(Self::Floor),
            'H' => Some(Self::House),
            '=' => Some(Self::HouseDoor),
            _ => None,
        }
    }
}

/// The two tiles of the outer wall that are opened when a board stands in a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doorways {
    pub entrance: Square,
    pub exit: Square,
}

impl Doorways {
    /// A board that is only played alone has none: its entrance and exit are the player's start.
    pub fn of(&Parts { entrance, exit, .. }: &Parts) -> Option<Self> {
        (entrance != exit).then_some(Self { entrance, exit })
    }
}

/// One level's board. Everything outside it counts as wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    columns: i32,
    rows: i32,
    /// A character a tile, row by row. As text it is compact in a recording.
    terrain: String,
    /// Where ghosts slow down.
    pub tunnels: SquareSet,
    pub no_up: SquareSet,
    pub portals: Vec<Portal>,
    /// Both ends of every portal, which spares most tiles a search through `portals`.
    portal_ends: SquareSet,
    pub gates: Vec<Square>,
    pub(crate) doorways: Option<Doorways>,
}

impl Board {
    /// The map must be a rectangle of ASCII.
    pub(super) fn new(config: &Config, doorways: Option<Doorways>) -> Self {
        let (columns, rows) = size_of_map(&config.map);

        let ends = config
            .portals
            .iter()
            .flat_map(|portal| [portal.from, portal.to]);
        let mut board = Self {
            columns,
            rows,
            terrain: config.map.concat(),
            tunnels: SquareSet::of(columns, rows, config.tunnel_cells.iter().copied()),
            no_up: SquareSet::of(columns, rows, config.no_up.iter().copied()),
            portals: config.portals.clone(),
            portal_ends: SquareSet::of(columns, rows, ends),
            gates: config.gates.iter().map(|gate| gate.at).collect(),
            doorways,
        };
        for square in doorways
            .into_iter()
            .flat_map(|both| [both.entrance, both.exit])
        {
            if let Some(index) = board.index(square) {
                board.terrain.replace_range(index..=index, DOORWAY);
            }
        }
        board
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// Whether a board that was read from a recording has as many tiles as it says.
    pub(crate) fn is_whole(&self) -> bool {
        let tiles = i64::from(self.columns) * i64::from(self.rows);
        self.columns > 0 && self.rows > 0 && tiles == self.terrain.len() as i64
    }

    pub fn terrain(&self, square: Square) -> Terrain {
        match self
            .index(square)
            .and_then(|index| self.terrain.as_bytes().get(index..=index))
        {
            Some(tile) if tile == DOORWAY.as_bytes() => Terrain::Doorway,
            tile => tile
                .and_then(|tile| Terrain::of(tile[0].into()))
                .unwrap_or(Terrain::Wall),
        }
    }

    /// Every tile, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Square::new(column, row)))
    }

    /// Where the player can walk: the house counts as wall.
    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.columns, self.rows, |square| !self.is_walkable(square))
    }

    pub(super) fn index(&self, square: Square) -> Option<usize> {
        ((0..self.columns).contains(&square.column) && (0..self.rows).contains(&square.row))
            .then(|| square.row as usize * self.columns as usize + square.column as usize)
    }

    pub(super) fn is_floor(&self, square: Square) -> bool {
        self.terrain(square) == Terrain::Floor
    }

    pub(super) fn is_walkable(&self, square: Square) -> bool {
        matches!(self.terrain(square), Terrain::Floor | Terrain::Doorway)
    }

    /// The tile that leaving `square` leads to, open or not.
    pub(super) fn beyond(&self, square: Square, heading: Heading) -> Square {
        if self.portal_ends.contains(square)
            && let Some(portal) = self
                .portals
                .iter()
                .find(|p| p.from == square && p.direction == heading)
        {
            return portal.to;
        }
        square.step(heading)
    }

    /// Every tile and heading that leads to `square`.
    pub(super) fn ways_into(&self, square: Square) -> impl Iterator<Item = (Square, Heading)> + '_ {
        let on_foot = Heading::ALL.map(|heading| (square.step(heading.reversed()), heading));
        let portals = if self.portal_ends.contains(square) {
            &self.portals[..]
        } else {
            &[]
        };
        on_foot
            .into_iter()
            .chain(portals.iter().map(|portal| (portal.from, portal.direction)))
            .filter(move |&(from, heading)| self.beyond(from, heading) == square)
    }

    /// The way into the board from a tile on its edge.
    pub(super) fn inwards(&self, edge: Square) -> Option<Heading> {
        self.index(edge)?;
        Heading::ALL
            .into_iter()
            .find(|heading| self.index(edge.step(heading.reversed())).is_none())
    }

    /// Whether a straight line along a row or a column touches no wall.
    pub(super) fn is_clear(&self, from: Position, to: Position) -> bool {
        let ends = [from.touched(), to.touched()];
        let corners = ends.as_flattened();
        let span = |part: fn(&Square) -> i32| {
            corners.iter().map(part).min().unwrap_or(0)
                ..=corners.iter().map(part).max().unwrap_or(0)
        };
        from.is_in_line_with(to)
            && span(|square| square.row).all(|row| {
                span(|square| square.column)
                    .all(|column| self.terrain(Square::new(column, row)) != Terrain::Wall)
            })
    }

    /// For each floor tile, the first step of a shortest way to the nearest of `goals`, gates
    /// ignored. Goals, and tiles with no way, have none.
    pub(super) fn signposts(&self, goals: &[Square]) -> Vec<Option<Heading>> {
        let mut signposts = vec![None; self.terrain.len()];
        let mut queue: VecDeque<Square> = goals.iter().copied().collect();
        while let Some(square) = queue.pop_front() {
            for (from, heading) in self.ways_into(square) {
                if let Some(index) = self.index(from)
                    && self.is_floor(from)
                    && signposts[index].is_none()
                    && !goals.contains(&from)
                {
                    signposts[index] = Some(heading);
                    queue.push_back(from);
                }
            }
        }
        signposts
    }
}

fn size_of_map(map: &[String]) -> (i32, i32) {
    (map.first().map_or(0, String::len) as i32, map.len() as i32)
}

/// The tiles of a map that hold `character`.
pub(super) fn marked(map: &[String], character: u8) -> SquareSet {
    let (columns, rows) = size_of_map(map);
    let squares = (0..).zip(map).flat_map(|(row, text)| {
        let found = (0..)
            .zip(text.bytes())
            .filter(move |&(_, byte)| byte == character);
        found.map(move |(column, _)| Square::new(column, row))
    });
    SquareSet::of(columns, rows, squares)
}
