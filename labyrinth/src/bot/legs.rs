//! Gets a bot from place to place.

use std::collections::VecDeque;

use crate::floor::Goal;
use crate::grid::{Heading, Square};
use crate::layout::Spot;
use crate::run::Run;
use crate::section::SectionBot;

/// This near a spot is on it. It is more than one tick of running.
pub(super) const SETTLED_M: f32 = 0.06;

/// This near a square's centre, the way to the next is clear of every corner.
const PASSED_M: f32 = 0.4;

/// A bot this far from its next square has been moved.
const LOST_M: f32 = 3.2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Stride {
    To(Spot),
    /// The rules carry the body.
    Wish(Option<Heading>),
}

#[derive(Default)]
pub(super) struct Legs {
    /// The place that the rest was planned in.
    place: usize,
    /// World squares still to pass. In a section they are followed in place of its own bot.
    route: VecDeque<Square>,
    section_bot: SectionBot,
}

impl Legs {
    /// Whether it has walked the last route that it was given.
    pub fn is_free(&mut self, run: &Run) -> bool {
        let here = run.pose().spot();
        let distance = |square: &Square| here.distance(Spot::centre_of(*square));
        if self.place != run.place_index() {
            *self = Self {
                place: run.place_index(),
                ..Self::default()
            };
        }
        self.route.pop_front_if(|next| distance(next) < PASSED_M);
        if self
            .route
            .front()
            .is_some_and(|next| distance(next) > LOST_M)
        {
            self.route.clear();
        }
        self.route.is_empty()
    }

    /// Gives it squares of the player's place to follow.
    pub fn take(&mut self, run: &Run, route: Vec<Square>) {
        self.route = route
            .into_iter()
            .map(|square| run.place().world_square(square))
            .collect();
        self.section_bot = SectionBot::default();
    }

    /// The next stride towards a world square, if there is a way.
    pub fn towards(&mut self, run: &Run, goal: Square) -> Option<Stride> {
        if self.is_free(run) {
            let leg = run.leg_towards(goal)?;
            let leaving = leg.from == leg.to && leg.out.is_some() && !run.carried();
            match run.section_here() {
                Some(_) if !leaving && leg.out == Some(Heading::Down) => {
                    return self.within_section(run, Goal::Finish);
                }
                Some(_) if !leaving => return self.within_section(run, Goal::Square(leg.to)),
                _ => self.route = run.way_towards(goal)?.into_iter().skip(1).collect(),
            }
        }
        Some(Stride::To(Spot::centre_of(
            self.route.front().copied().unwrap_or(goal),
        )))
    }

    pub fn within_section(&mut self, run: &Run, goal: Goal) -> Option<Stride> {
        let (state, place) = (run.section_here()?, run.place());
        if run.carried() {
            return Some(Stride::Wish(self.section_bot.wish(state, goal)));
        }
        let aim = self
            .section_bot
            .next(state, place.own_point(run.pose().spot()), goal)?;
        Some(Stride::To(place.spot(aim)))
    }
}
