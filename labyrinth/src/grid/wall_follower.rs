//! Walks a grid with one hand on the wall.

use super::{Grid, Heading, Square};

impl Grid {
    /// Per square, the steps after which someone keeping one hand on the wall first stands there.
    pub(crate) fn follow_wall(&self, from: Square, hand: fn(Heading) -> Heading) -> Vec<u32> {
        let mut first_visits = vec![u32::MAX; self.area()];
        let (mut square, mut heading) = (from, Heading::Down);
        for steps in 0..4 * self.open_squares().count() as u32 {
            if let Some(index) = self.index(square) {
                first_visits[index] = first_visits[index].min(steps);
            }
            let turns = [
                hand(heading),
                heading,
                hand(heading).reversed(),
                heading.reversed(),
            ];
            heading = turns
                .into_iter()
                .find(|&turn| self.is_open(square.step(turn)))
                .unwrap_or(heading);
            square = square.step(heading);
        }
        first_visits
    }
}
