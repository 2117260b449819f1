//! The wraiths: asleep until they see the player, then on the trail for ever.

use rand::RngExt;

use crate::floor::{FloorState, Pursuer, PursuerKind, WALK_SQUARES_PER_S};
use crate::grid::{Flood, Grid, Square};
use crate::modes::SectionEvent;
use crate::seed::Stream;

/// Five steps to the player's six.
pub(super) const WRAITH_SQUARES_PER_S: f32 = WALK_SQUARES_PER_S * 5.0 / 6.0;

/// How far a sleeping wraith sees, in squares.
const SIGHT: f32 = 6.0;

/// The most that chance adds to a step's cost. Under 2, so it never sends a wraith backwards.
const WHIM: f32 = 1.5;

/// Within this many steps of the player, a wraith may fail to turn.
const CLUMSY_STEPS: u32 = 3;
const CLUMSY_CHANCE: f64 = 0.5;

/// Whether a wraith asleep on `lair` would see a player on `square`.
pub(super) fn wakes(grid: &Grid, lair: Square, square: Square) -> bool {
    lair.centre().distance(square.centre()) <= SIGHT && grid.in_sight(lair, square)
}

/// Wakes each wraith that sees the player.
pub(super) fn wake(state: &mut FloorState, player: Square, events: &mut Vec<SectionEvent>) {
    for wraith in state.pursuers.iter_mut().filter(|wraith| !wraith.awake) {
        if wakes(&state.floor.grid, wraith.target(), player) {
            wraith.awake = true;
            events.push(SectionEvent::PursuitBegan(
                PursuerKind::Wraith,
                wraith.target(),
            ));
        }
    }
}

/// Chooses a step from the search around the player. Beyond that search it keeps to the trail.
pub(super) fn choose_step(
    state: &FloorState,
    wraith: &Pursuer,
    from_player: &Flood,
    draws: &mut u64,
) -> Option<Square> {
    let here = wraith.target();
    let steps_away = from_player.steps_to(here)?;
    *draws = draws.wrapping_add(1);
    let mut dice = Stream::Whim(*draws).dice(state.seed);
    let (_, best) = state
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
    let sharp_turn = going.0 * (best.column - here.column) + going.1 * (best.row - here.row) <= 0;
    let ahead = here.offset(going.0, going.1);
    let blunders = steps_away <= CLUMSY_STEPS
        && sharp_turn
        && state.steps_around(here).any(|(next, _)| next == ahead)
        && dice.random_bool(CLUMSY_CHANCE);
    Some(if blunders { ahead } else { best })
}
