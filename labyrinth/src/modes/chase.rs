//! Chase: part of the way in, a chaser appears at the entrance and takes the shortest way.

use std::ops::RangeInclusive;

use super::Pursuer;
use crate::grid::Square;
use crate::section::{
    Fault, PursuerKind, RUN_SQUARES_PER_S, SectionEvent, SectionState, SectionStatus, Visit,
};

/// The options of a chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chase {
    /// How far along the route from entrance to exit the chase begins, in percent.
    pub point: u8,
    /// The speed preset. The fastest equals running.
    pub speed: u8,
}

impl Default for Chase {
    fn default() -> Self {
        Self {
            point: 55,
            speed: 2,
        }
    }
}

impl Chase {
    pub const POINTS: RangeInclusive<u8> = 20..=90;
    pub const SPEEDS: RangeInclusive<u8> = 0..=5;

    pub(crate) fn squares_per_s(self) -> f32 {
        RUN_SQUARES_PER_S * (f32::from(self.speed) + 1.0) / f32::from(Self::SPEEDS.end() + 1)
    }

    /// The first place on a route of this many steps at which the chase begins.
    pub fn trigger_index(self, steps: usize) -> usize {
        (steps * usize::from(self.point)).div_ceil(100)
    }

    pub(super) fn faults(self, faults: &mut Vec<Fault>) {
        for (name, value, range) in [
            ("point", self.point, Self::POINTS),
            ("speed", self.speed, Self::SPEEDS),
        ] {
            if !range.contains(&value) {
                let (least, most) = range.into_inner();
                faults.push(Fault::whole(format!(
                    "the chase's {name} is {value}; it must be from {least} to {most}"
                )));
            }
        }
    }
}

impl SectionState {
    pub(crate) fn starts_chase(&self, square: Square) -> bool {
        self.memo.triggers.contains_key(&square)
    }

    pub(super) fn play_chase(&mut self, chase: Chase, visit: &mut Visit) {
        if self.status != SectionStatus::Underway {
            return;
        }
        if !self.pursuers.is_empty() {
            self.pursue(chase.squares_per_s(), visit, |_, _, _| None);
        } else if visit.arrived
            && let Some(&index) = self.memo.triggers.get(&visit.square)
        {
            let (entrance, walked) = (visit.section.entrance, &self.memo.route[..=index]);
            let trail = if walked.iter().all(|&square| self.is_unlocked(square)) {
                Some(walked.to_vec())
            } else {
                visit
                    .section
                    .grid
                    .route_through(entrance, visit.square, |square| self.is_unlocked(square))
            };
            let asleep = Pursuer::asleep(PursuerKind::Chaser, entrance);
            self.pursuers.push(Pursuer {
                awake: true,
                trail: trail.unwrap_or(vec![entrance]).into(),
                ..asleep
            });
            visit
                .events
                .push(SectionEvent::PursuitBegan(PursuerKind::Chaser, entrance));
        }
    }
}
