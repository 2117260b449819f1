//! Seeded boards: a depth-first carve, then a house, loops and tunnels.
//!
//! A saved game finds its board again from the seed, so what a seed gives may never change. That
//! is why this does not share the other modes' carvers, which are free to improve.

use serde::{Deserialize, Serialize};

use super::config::{Config, Fruit, GhostConfig, House, Portal, Spot};
use super::presets::CREATURES;
use super::random::Random;
use crate::grid::{Grid, Heading, Square};

/// A house and the corridor round it need this many tiles each way.
pub(super) const SIDE_FOR_A_HOUSE: u16 = 13;

/// How many more dots each ghost waits for than the one before it, after a lost life.
const RELEASE_STEP: u32 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generator {
    /// Level N uses `seed + N - 1`.
    pub seed: u64,
    pub cols: u16,
    pub rows: u16,
    pub ghost_count: u16,
    /// Walls to knock through, dead ends first. By default one for every five cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<u32>,
    pub tunnels: u16,
    /// By default there is one if it fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<bool>,
    pub energizers: u16,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            seed: 1,
            cols: 21,
            rows: 21,
            ghost_count: 2,
            loops: None,
            tunnels: 1,
            house: None,
            energizers: 4,
        }
    }
}

impl Generator {
    /// The tiles with an odd column and row, between which corridors are carved.
    pub(super) fn cell_count(&self) -> u32 {
        u32::from(self.cols / 2) * u32::from(self.rows / 2)
    }

    pub(super) fn has_room_for_a_house(&self) -> bool {
        self.cols.min(self.rows) >= SIDE_FOR_A_HOUSE
    }

    /// Replaces the config's board and all that stands on it. Ghosts keep their characters.
    pub(super) fn furnish(&self, config: &mut Config, level: u32) {
        let mut random = Random::new(self.seed.wrapping_add(level.into()).wrapping_sub(1));
        let (columns, rows) = (i32::from(self.cols), i32::from(self.rows));
        let housed = self.house.unwrap_or(self.has_room_for_a_house());
        let mut plot = Plot::new(columns, rows, housed);
        plot.carve(&mut random);
        plot.open_loops(self.loops.unwrap_or(self.cell_count() / 5), &mut random);
        let tunnels = plot.open_tunnels(self.tunnels.into(), &mut random);

        let player = Square::new((columns / 2) | 1, rows - 2);
        let mut cells: Vec<Square> = plot.cells().filter(|&cell| cell != player).collect();
        random.shuffle(&mut cells);
        let had_a_map = !config.map.is_empty();
        config.map = plot.draw(
            player,
            &plot.corners_first(&cells)[..self.energizers.into()],
        );
        config.player = Some(player.into());
        config.house = plot.house.map(|centre| House {
            exit: centre.offset(0, -2).into(),
            home: centre.into(),
            door: Some(centre.offset(0, -1).into()),
            exit_direction: Heading::Left,
        });
        config.portals = tunnels
            .iter()
            .flat_map(|&row| Portal::wrapping(row, columns))
            .collect();
        config.tunnel_cells = config.portals.iter().map(|portal| portal.from).collect();
        (config.no_up, config.gates, config.keys) = Default::default();

        // Without a house, ghosts start in the half of the board away from the player.
        cells.retain(|cell| cell.row < rows / 2);
        config.ghosts = self.cast(&config.ghosts);
        for (index, ghost) in config.ghosts.iter_mut().enumerate() {
            let corners = [(columns - 2, -1), (1, -1), (columns - 1, rows), (0, rows)];
            ghost.at = plot
                .place_in_house(index)
                .unwrap_or(cells[index % cells.len()])
                .into();
            (ghost.home, ghost.scatter) = (None, corners[index % corners.len()].into());
        }

        let dots = config
            .map
            .iter()
            .map(|row| row.matches(['.', 'o']).count() as u32)
            .sum::<u32>();
        let thresholds = vec![dots * 3 / 10, dots * 7 / 10];
        let at = Spot::from(
            plot.house
                .map_or(plot.middle_cell(), |centre| centre.offset(0, 2)),
        );
        config.fruit = match config.fruit.take() {
            Some(fruit) => Some(Fruit {
                at,
                thresholds,
                ..fruit
            }),
            None => (!had_a_map).then(|| Fruit::new(at, thresholds, 100)),
        };
    }

    /// The typed ghosts as far as they go, and then newcomers. Their places are not yet set.
    pub(super) fn cast(&self, typed: &[GhostConfig]) -> Vec<GhostConfig> {
        let mut cast: Vec<_> = typed
            .iter()
            .take(self.ghost_count.into())
            .cloned()
            .collect();
        for index in cast.len()..self.ghost_count.into() {
            let (name, personality) = CREATURES[index % CREATURES.len()];
            let mut id = name.to_owned();
            for number in 2.. {
                if cast.iter().all(|ghost| ghost.id != id) {
                    break;
                }
                id = format!("{name}-{number}");
            }
            cast.push(GhostConfig {
                release_dots: if index < 2 { 0 } else { 2 * RELEASE_STEP },
                release_after_death: Some(index as u32 * RELEASE_STEP),
                ..GhostConfig::new(&id, personality, Spot(0.0, 0.0), Square::default())
            });
        }
        cast
    }
}

/// A board while it is being dug.
struct Plot {
    grid: Grid,
    /// The house's centre. The house is one row deep.
    house: Option<Square>,
    /// How far its inside reaches to each side, so that the corridor round it runs through cells.
    house_reach: i32,
}

impl Plot {
    fn new(columns: i32, rows: i32, housed: bool) -> Self {
        let centre = Square::new(columns / 2, (rows / 2) | 1);
        Self {
            grid: Grid::solid(columns, rows),
            house: housed.then_some(centre),
            house_reach: 1 + centre.column % 2,
        }
    }

    /// 0 inside the house, 1 on its walls, 2 on the corridor round it, and so on.
    fn steps_from_house(&self, square: Square) -> i32 {
        self.house.map_or(i32::MAX, |centre| {
            let across = (square.column - centre.column).abs() - self.house_reach;
            across.max((square.row - centre.row).abs())
        })
    }

    fn is_diggable(&self, square: Square) -> bool {
        self.grid.is_inner(square) && self.steps_from_house(square) >= 2
    }

    fn cells(&self) -> impl Iterator<Item = Square> + '_ {
        let is_cell = |square: &Square| square.column % 2 == 1 && square.row % 2 == 1;
        self.grid
            .squares()
            .filter(is_cell)
            .filter(|&cell| self.is_diggable(cell))
    }

    fn middle_cell(&self) -> Square {
        Square::new((self.grid.columns() / 2) | 1, (self.grid.rows() / 2) | 1)
    }

    /// The headings in which the cell two tiles away may be dug to.
    fn ways_to_dig(&self, cell: Square, still_wall: i32) -> Vec<Heading> {
        let can_dig = |&heading: &Heading| {
            self.is_diggable(cell.stride(heading, 2))
                && self.grid.is_wall(cell.stride(heading, still_wall))
        };
        Heading::ALL.into_iter().filter(can_dig).collect()
    }

    fn carve(&mut self, random: &mut Random) {
        let mut trail = vec![Square::new(1, 1)];
        while let Some(&cell) = trail.last() {
            self.grid.open(cell);
            let ways = self.ways_to_dig(cell, 2);
            if ways.is_empty() {
                trail.pop();
                continue;
            }
            let heading = ways[random.below(ways.len())];
            self.grid.open(cell.step(heading));
            trail.push(cell.stride(heading, 2));
        }
        for square in self.grid.squares() {
            if self.steps_from_house(square) == 2 {
                self.grid.open(square);
            }
        }
    }

    fn open_loops(&mut self, mut loops: u32, random: &mut Random) {
        let mut cells: Vec<Square> = self.cells().collect();
        random.shuffle(&mut cells);
        // The first round opens dead ends, where a player would be trapped. No cell has more than
        // three walls for the later rounds to open.
        for round in 0..4 {
            for &cell in &cells {
                let ways = self.ways_to_dig(cell, 1);
                if loops > 0 && !ways.is_empty() && (round > 0 || self.grid.is_dead_end(cell)) {
                    self.grid.open(cell.step(ways[random.below(ways.len())]));
                    loops -= 1;
                }
            }
        }
    }

    fn open_tunnels(&mut self, count: usize, random: &mut Random) -> Vec<i32> {
        let mut rows: Vec<i32> = (1..self.grid.rows()).step_by(2).collect();
        random.shuffle(&mut rows);
        // A tunnel in a corner is the last choice.
        rows.sort_by_key(|&row| row == 1 || row == self.grid.rows() - 2);
        rows.truncate(count);
        rows.sort_unstable();
        for &row in &rows {
            self.grid.open(Square::new(0, row));
            self.grid.open(Square::new(self.grid.columns() - 1, row));
        }
        rows
    }

    fn corners_first(&self, cells: &[Square]) -> Vec<Square> {
        let (right, bottom) = (self.grid.columns() - 2, self.grid.rows() - 2);
        let corners = [(1, 1), (right, bottom), (right, 1), (1, bottom)].map(Square::from);
        corners
            .iter()
            .chain(cells.iter().filter(|cell| !corners.contains(cell)))
            .copied()
            .collect()
    }

    /// The first ghost starts outside the door, and the others share the inside.
    fn place_in_house(&self, ghost: usize) -> Option<Square> {
        let slots = &[0, -1, 1, -2, 2][..2 * self.house_reach as usize + 1];
        self.house.map(|centre| match ghost.checked_sub(1) {
            None => centre.offset(0, -2),
            Some(inside) => centre.offset(slots[inside % slots.len()], 0),
        })
    }

    fn draw(&self, player: Square, energizers: &[Square]) -> Vec<String> {
        let energizers: std::collections::BTreeSet<_> = energizers.iter().collect();
        let door = self.house.map(|centre| centre.offset(0, -1));
        let tile = |square: Square| match self.steps_from_house(square) {
            ..=0 => 'H',
            _ if Some(square) == door => '=',
            _ if self.grid.is_wall(square) => '#',
            _ if energizers.contains(&square) => 'o',
            2 => ' ',
            _ if square == player || !self.grid.is_inner(square) => ' ',
            _ => '.',
        };
        let row = |row| {
            (0..self.grid.columns())
                .map(|column| tile(Square::new(column, row)))
                .collect()
        };
        (0..self.grid.rows()).map(row).collect()
    }
}
