//! Turns poses into moves from square to square, so that wobble is not walking.

use labyrinth_terminals::Ticks;

use labyrinth_rules::grid::Square;
use labyrinth_rules::layout::{Layout, SQUARE_M, Spot};

/// How far past its square's edge the body must get before it has moved.
const WOBBLE_M: f32 = 0.3;

/// An arrival on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub tick: Ticks,
    pub square: Square,
    /// The player did not walk here from the step before, as after a catch or through a tunnel.
    pub jumped: bool,
}

/// A path in world squares. Each step that is no jump is next to the one before.
#[derive(Default)]
pub(super) struct Path {
    pub steps: Vec<Step>,
    /// The last square beside the present one that the body touched.
    brushed: Option<Square>,
}

impl Path {
    /// `settled` says that the square counts however little of it was entered, since the player
    /// did something there.
    pub fn follow(&mut self, layout: &Layout, tick: Ticks, spot: Spot, settled: bool) {
        let square = spot.square();
        let Some(last) = self.steps.last().map(|step| step.square) else {
            return self.arrive(tick, square, true);
        };
        let apart = last.steps_to(square);
        if apart == 1 {
            self.brushed = Some(square);
        }
        let centre = Spot::centre_of(last);
        let off_centre_m = (spot.x - centre.x).abs().max((spot.z - centre.z).abs());
        if apart == 0 || (!settled && off_centre_m < SQUARE_M / 2.0 + WOBBLE_M) {
            return;
        }
        // A corner that is cut still counts as the two moves round it.
        let between = |&side: &Square| side.steps_to(square) == 1 && !layout.is_wall(side);
        let mut sides = self.brushed.into_iter().chain(last.neighbours());
        let corner = sides.find(between).filter(|_| apart == 2);
        if let Some(corner) = corner {
            self.arrive(tick, corner, false);
        }
        self.arrive(tick, square, apart > 1 && corner.is_none());
    }

    pub fn arrive(&mut self, tick: Ticks, square: Square, jumped: bool) {
        self.steps.push(Step {
            tick,
            square,
            jumped,
        });
        self.brushed = None;
    }
}

/// The moves walked along some steps, from the first of them.
pub(super) fn moves(steps: &[Step]) -> usize {
    steps.iter().skip(1).filter(|step| !step.jumped).count()
}
