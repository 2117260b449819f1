//! Chase: part of the way in, a chaser appears at the entrance and takes the shortest way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Mode, ModeOptions, ModeState, Play, Profile, Pursuit, Rehearser, Rules, SectionEvent, plain,
};
use crate::floor::{
    BallKeyIs, Fault, Floor, FloorState, Goal, Parts, Pursuer, PursuerKind, RUN_SQUARES_PER_S,
    Review, SectionInput, Setting,
};
use crate::grid::Square;

pub(super) const PROFILE: Profile = Profile {
    name: "chase",
    title: "Chase",
    gist: "Find the way out, before what follows finds you.",
    pursued: true,
    contents: Some("the chase"),
    stock: |_, _, options, _| Ok(Mode::Chase(options.chase)),
    ..plain::PROFILE
};

/// The options of a chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chase {
    /// How far along the route from entrance to exit the chase begins, in percent.
    pub point: u8,
    /// The speed preset. The fastest equals running.
    pub speed: u8,
}

impl Default for Chase {
    /// The chaser is faster than a walk, and slower than a run.
    fn default() -> Self {
        Self {
            speed: 3,
            ..Self::UNSTATED
        }
    }
}

impl Chase {
    /// What a file means by leaving an option out. To change it would change sections that exist.
    pub const UNSTATED: Self = Self {
        point: 55,
        speed: 2,
    };

    pub const POINTS: RangeInclusive<u8> = 20..=90;
    pub const SPEEDS: RangeInclusive<u8> = 0..=5;

    fn squares_per_s(self) -> f32 {
        RUN_SQUARES_PER_S * (f32::from(self.speed) + 1.0) / f32::from(Self::SPEEDS.end() + 1)
    }

    /// The first place on a route of this many steps at which the chase begins.
    pub fn trigger_index(self, steps: usize) -> usize {
        (steps * usize::from(self.point)).div_ceil(100)
    }
}

impl Rules for Chase {
    fn begin(&self, state: &mut FloorState) -> ModeState {
        let route = state.floor.route().unwrap_or_default();
        let first = self.trigger_index(route.len().saturating_sub(1));
        ModeState::Chase(ChaseState {
            squares_per_s: self.squares_per_s(),
            triggers: Arc::new(route.iter().copied().zip(0..).skip(first).collect()),
            route: route.into(),
        })
    }

    fn options(&self) -> ModeOptions {
        ModeOptions {
            chase: *self,
            ..ModeOptions::default()
        }
    }

    fn faults(&self, _: &Parts) -> Vec<Fault> {
        [
            ("point", self.point, Self::POINTS),
            ("speed", self.speed, Self::SPEEDS),
        ]
        .into_iter()
        .filter(|(_, value, range)| !range.contains(value))
        .map(|(name, value, range)| {
            let (least, most) = range.into_inner();
            Fault::whole(format!(
                "the chase's {name} is {value}; it must be from {least} to {most}"
            ))
        })
        .collect()
    }

    fn prove(&self, floor: &Floor, setting: Setting, bot: &dyn Rehearser, review: &mut Review) {
        if !bot.escapes(0, &floor.errands(setting)) {
            let message =
                "no escape from the chaser was found; add loops, slow it or start it later";
            return review.errors.push(Fault::whole(message));
        }
        review.notes.push("a bot outran the chaser".to_owned());
        let route = floor.route().unwrap_or_default();
        if setting == Setting::Campaign
            && let Some(&trigger) = route.get(self.trigger_index(route.len().saturating_sub(1)))
            && !bot.escapes(0, &[trigger, floor.entrance].map(Goal::Square))
        {
            let message = "once the chase begins here, no way back past the chaser to the terminal was found; add loops";
            review.warnings.push(Fault::at(trigger, message));
        }
    }
}

/// Worked out once, so that no tick has to search the whole grid. The chaser itself is one of the
/// floor's pursuers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChaseState {
    squares_per_s: f32,
    /// From entrance to exit.
    route: Arc<[Square]>,
    /// The squares of that route on which the chase begins, each with its place on it.
    triggers: Arc<BTreeMap<Square, usize>>,
}

impl ChaseState {
    /// The chaser at the entrance, with its trail to a player at this place on the route.
    fn chaser(&self, state: &FloorState, index: usize) -> Pursuer {
        let (entrance, walked) = (state.floor.entrance, &self.route[..=index]);
        let admits = |square| state.is_unlocked(square);
        let trail = match walked.iter().copied().all(admits) {
            true => Some(walked.to_vec()),
            false => (state.floor.grid).route_through(entrance, walked[index], admits),
        };
        Pursuer {
            awake: true,
            trail: trail.unwrap_or(vec![entrance]).into(),
            ..Pursuer::asleep(PursuerKind::Chaser, entrance)
        }
    }
}

impl Play for ChaseState {
    fn step(
        &mut self,
        state: &mut FloorState,
        input: SectionInput,
        events: &mut Vec<SectionEvent>,
    ) {
        let Some(visit) = state.follow_walker(input, events) else {
            return;
        };
        state.hint(&visit, FloorState::the_exit, events);
        if !state.is_underway() {
            return;
        }
        if !state.pursuers.is_empty() {
            state.pursue(self.squares_per_s, &visit, |_, _, _| None);
        } else if visit.arrived
            && let Some(&index) = self.triggers.get(&visit.square)
        {
            state.pursuers.push(self.chaser(state, index));
            events.push(SectionEvent::PursuitBegan(
                PursuerKind::Chaser,
                state.floor.entrance,
            ));
        }
        let may_leave = state.setting == Setting::Alone || input.ball_key == BallKeyIs::Carried;
        if visit.square == state.floor.exit && may_leave {
            state.finish(events);
        }
        state.judge_catch(&visit, events);
    }

    fn pursuit(&self) -> Option<Pursuit> {
        Some(Pursuit {
            squares_per_s: self.squares_per_s,
            diagonals: false,
            from_entrance: true,
        })
    }

    fn wakes(&self, _: &Floor, _: Square, player: Square) -> bool {
        self.triggers.contains_key(&player)
    }
}
