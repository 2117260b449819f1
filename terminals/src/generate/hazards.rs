//! Suggests places where a hazard would matter. Play then decides whether it does.

use pathfinding::prelude::bfs_reach;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::pieces::{AntiBall, Hole, Rotor, Shutter, Switch};
use crate::{Cell, Door, Edge, Hazard, HazardKind, Maze, Survey, cells_in_ring};

/// The kinds that the generator places, in the order in which it does.
pub const PLACED: [HazardKind; 5] = [
    HazardKind::Hole,
    HazardKind::Switch,
    HazardKind::Shutter,
    HazardKind::Rotor,
    HazardKind::AntiBall,
];

/// Two blades, each a quarter of a turn long, cover a gap for long enough to cross it at leisure.
const BLADES: u8 = 2;
const BLADE_DEG_PER_S: u8 = 30;

/// In degrees a second at ring 1. Outer rings turn more slowly, to keep to the blades' top speed.
const FASTEST_DEG_PER_S: u8 = 200;

/// So dear that the short way over it is no way at all.
const SWITCH_RATE_PERCENT: u32 = 300;

/// How many cells down a wrong turn a piece lies at most, so that the way back is short.
const DEEPEST: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Matters,
    /// For a maze with no better place: down a wrong turn, or across the route.
    Scenery,
}

/// The maze with one more hazard, which comes last, and perhaps one wall fewer.
pub(super) fn suggest(
    maze: &Maze,
    kind: HazardKind,
    purpose: Purpose,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Maze> {
    let survey = maze.survey();
    let site = Site {
        maze,
        survey: &survey,
    };
    let mut changed = maze.clone();
    let mut astray = |random: &mut _| match purpose {
        Purpose::Matters => site.bait(&mut changed, random),
        Purpose::Scenery => site.wrong_turn(random).map(|(_, cell)| cell),
    };
    let hazard = match kind {
        HazardKind::Hole => Hazard::Hole(Hole {
            cell: astray(random)?,
        }),
        HazardKind::Switch => Hazard::Switch(Switch {
            cell: astray(random)?,
            rate_percent: SWITCH_RATE_PERCENT,
        }),
        HazardKind::AntiBall => Hazard::AntiBall(AntiBall {
            cell: site.wrong_turn(random)?.1,
        }),
        HazardKind::Shutter => site.locked_door(random)?,
        HazardKind::Rotor => match purpose {
            Purpose::Matters => rotor(site.pit(&mut changed, random)?.ring, random),
            Purpose::Scenery => rotor(random.random_range(2..=maze.rings()), random),
        },
        HazardKind::Bolt | HazardKind::Stone => return None,
    };
    changed.hazards.push(hazard);
    (changed.survey().route == survey.route).then_some(changed)
}

struct Site<'a> {
    maze: &'a Maze,
    survey: &'a Survey,
}

impl Site<'_> {
    fn is_free(&self, cell: Cell) -> bool {
        !self.survey.route.contains(&cell) && self.maze.hazards().iter().all(|h| h.cell() != cell)
    }

    /// A cell a little way down a wrong turn, and the place in the route where that turn leaves it.
    fn wrong_turn(&self, random: &mut Xoshiro256PlusPlus) -> Option<(usize, Cell)> {
        let onward =
            |&cell: &Cell| (self.maze.plan().ways_from(cell)).filter(|&next| self.is_free(next));
        let near = |(at, &fork): (usize, &Cell)| {
            let cells = bfs_reach(fork, onward).skip(1).take(DEEPEST);
            cells.map(move |cell| (at, cell))
        };
        let all: Vec<_> = self
            .survey
            .route
            .iter()
            .enumerate()
            .flat_map(near)
            .collect();
        all.choose(random).copied()
    }

    /// Opens a wall so that a shorter way appears, and gives a cell that only that way crosses.
    fn bait(&self, changed: &mut Maze, random: &mut Xoshiro256PlusPlus) -> Option<Cell> {
        let shortcut = |edge: Edge| {
            let mut opened = self.maze.clone();
            opened.plan.set_wall(edge, false);
            let mut way = opened.survey().route;
            // The last of its cells, so that the bait is well taken before it shows.
            way.retain(|&cell| self.is_free(cell));
            Some((edge, *way.last()?))
        };
        let under_the_route = |edge: &Edge| matches!(edge, Edge::Inner(cell) if self.survey.route.contains(&cell.inward()));
        let walls = Cell::all(self.maze.rings()).skip(1);
        let all: Vec<_> = (walls.flat_map(|cell| [Edge::Inner(cell), Edge::Side(cell)]))
            .filter(|edge| self.maze.plan().has_wall(*edge) && !under_the_route(edge))
            .filter_map(shortcut)
            .collect();
        let &(edge, cell) = all.choose(random)?;
        changed.plan.set_wall(edge, false);
        Some(cell)
    }

    /// Opens a gap under the route, for a blade to bridge, and gives the cell beyond it.
    fn pit(&self, changed: &mut Maze, random: &mut Xoshiro256PlusPlus) -> Option<Cell> {
        let level = |cells: &&[Cell; 3]| cells.iter().all(|cell| cell.ring == cells[1].ring);
        let crossed = self.survey.route.array_windows().filter(level);
        let all: Vec<_> = (crossed.flat_map(|cells| cells[1].outward()))
            .filter(|&cell| cell.ring <= self.maze.rings() && !self.survey.route.contains(&cell))
            .collect();
        let &cell = all.choose(random)?;
        changed.plan.set_wall(Edge::Inner(cell), false);
        Some(cell)
    }

    /// A pad down a wrong turn, which opens a shutter further along the route.
    fn locked_door(&self, random: &mut Xoshiro256PlusPlus) -> Option<Hazard> {
        let (fork, pad) = self.wrong_turn(random)?;
        let later = self.survey.route[fork..].array_windows().skip(1);
        let gaps: Vec<_> = later.filter(|[from, to]| to.ring > from.ring).collect();
        let &&[from, to] = gaps.choose(random)?;
        let door = Door {
            edge: Edge::between(from, to),
            starts_barred: true,
        };
        Some(Hazard::Shutter(Shutter::new(pad, [door])))
    }
}

fn rotor(ring: u8, random: &mut Xoshiro256PlusPlus) -> Hazard {
    let cells = cells_in_ring(ring);
    let deg_per_s = f32::from(BLADE_DEG_PER_S.min(FASTEST_DEG_PER_S / ring));
    let way = if random.random_bool(0.5) { 1.0 } else { -1.0 };
    Hazard::Rotor(Rotor {
        cell: Cell {
            ring,
            index: random.random_range(0..cells / BLADES),
        },
        span: cells / (2 * BLADES),
        blades: BLADES,
        rad_per_s: (way * deg_per_s).to_radians(),
    })
}
