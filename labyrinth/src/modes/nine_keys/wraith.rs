//! The wraiths: asleep until they see the player, then on the trail for ever.

use rand::RngExt;

use crate::grid::{Flood, Grid, Square};
use crate::modes::Pursuer;
use crate::section::{PursuerKind, SectionEvent, SectionState, Visit, WALK_SQUARES_PER_S};
use crate::seed::Stream;

/// Five steps to the player's six.
pub(crate) const WRAITH_SQUARES_PER_S: f32 = WALK_SQUARES_PER_S * 5.0 / 6.0;

/// How far a sleeping wraith sees, in squares.
const SIGHT: f32 = 6.0;

/// The most that chance adds to a step's cost. Under 2, so it never sends a wraith backwards.
const WHIM: f32 = 1.5;

/// Within this many steps of the player, a wraith may fail to turn.
const CLUMSY_STEPS: u32 = 3;
const CLUMSY_CHANCE: f64 = 0.5;

/// Whether a wraith asleep on `lair` would see a player on `square`.
pub(crate) fn wakes(grid: &Grid, lair: Square, square: Square) -> bool {
    lair.centre().distance(square.centre()) <= SIGHT && grid.in_sight(lair, square)
}

impl SectionState {
    pub(super) fn haunt(&mut self, visit: &mut Visit) {
        for wraith in self
            .pursuers
            .iter_mut()
            .filter(|wraith| visit.arrived && !wraith.awake)
        {
            if wakes(&visit.section.grid, wraith.target(), visit.square) {
                wraith.awake = true;
                visit.events.push(SectionEvent::PursuitBegan(
                    PursuerKind::Wraith,
                    wraith.target(),
                ));
            }
        }
        self.pursue(WRAITH_SQUARES_PER_S, visit, Self::wraith_step);
    }

    /// The squares one step from `from`, diagonals included, with each step's length.
    /// A diagonal needs floor on both sides, so nobody cuts through a corner.
    pub(crate) fn steps_around(&self, from: Square) -> impl Iterator<Item = (Square, f32)> + '_ {
        let free = |square| self.section.grid.is_open(square) && self.is_unlocked(square);
        let offsets = [
            (0, -1),
            (1, 0),
            (0, 1),
            (-1, 0),
            (1, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
        ];
        offsets.into_iter().filter_map(move |(columns, rows)| {
            let next = from.offset(columns, rows);
            if columns == 0 || rows == 0 {
                return free(next).then_some((next, 1.0));
            }
            let clear = free(next) && free(from.offset(columns, 0)) && free(from.offset(0, rows));
            clear.then_some((next, std::f32::consts::SQRT_2))
        })
    }

    /// Chooses a step from the search around the player. Beyond that search it keeps to the trail.
    fn wraith_step(&mut self, wraith: &Pursuer, from_player: &Flood) -> Option<Square> {
        let here = wraith.target();
        let steps_away = from_player.steps_to(here)?;
        self.draws = self.draws.wrapping_add(1);
        let mut dice = Stream::Whim(self.draws).dice(self.seed);
        let (_, best) = self
            .steps_around(here)
            .filter_map(|(next, length)| {
                Some((
                    from_player.steps_to(next)? as f32 + length + dice.random_range(0.0..WHIM),
                    next,
                ))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let going = (
            here.column - wraith.came_from.column,
            here.row - wraith.came_from.row,
        );
        let sharp_turn =
            going.0 * (best.column - here.column) + going.1 * (best.row - here.row) <= 0;
        let ahead = here.offset(going.0, going.1);
        let blunders = steps_away <= CLUMSY_STEPS
            && sharp_turn
            && self.steps_around(here).any(|(next, _)| next == ahead)
            && dice.random_bool(CLUMSY_CHANCE);
        Some(if blunders { ahead } else { best })
    }
}
