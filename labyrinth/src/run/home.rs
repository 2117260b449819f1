//! The ending of a campaign that has a home: what the Ball Key sets going, and the last walk.

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::{Event, KeyPlace, Outcome, Run};
use crate::grid::Square;

/// How long the door takes to swing open.
const SWING: Ticks = Ticks::from_seconds(2.5);

/// What follows once the Ball Key is laid on a home's pedestal, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beat {
    KeySettles,
    ClockStarts,
    LatchLifts,
    DoorOpens,
}

impl Beat {
    pub const ALL: [Self; 4] = [
        Self::KeySettles,
        Self::ClockStarts,
        Self::LatchLifts,
        Self::DoorOpens,
    ];

    /// Counted from the tick in which the key is laid down.
    const fn begins(self) -> Ticks {
        match self {
            Self::KeySettles => Ticks::ZERO,
            Self::ClockStarts => Ticks::from_seconds(2.0),
            Self::LatchLifts => Ticks::from_seconds(5.5),
            Self::DoorOpens => Ticks::from_seconds(7.0),
        }
    }
}

/// The time since the Ball Key was laid down. It stops once the door is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Homecoming(Ticks);

impl Homecoming {
    pub const OVER: Self = Self(Ticks(Beat::DoorOpens.begins().0 + SWING.0));

    /// Absent until the beat begins. The count stops with the door, so it is for short movements.
    pub fn seconds_since(self, beat: Beat) -> Option<f32> {
        (self.0 >= beat.begins()).then(|| (self.0 - beat.begins()).seconds())
    }

    /// From 0 (shut) to 1 (open).
    pub fn door_open(self) -> f32 {
        let seconds = self.seconds_since(Beat::DoorOpens).unwrap_or(0.0);
        (seconds / SWING.seconds()).min(1.0)
    }

    pub fn is_over(self) -> bool {
        self >= Self::OVER
    }
}

impl Run {
    /// The world square on which the walk ends, if the campaign has a home.
    pub fn walks_end(&self) -> Option<Square> {
        let home = self.campaign.home.as_ref()?;
        Some(self.layout().places.last()?.world_square(home.exit))
    }

    /// Absent until the Ball Key lies on a home's pedestal.
    pub fn homecoming(&self) -> Option<Homecoming> {
        self.homecoming
    }

    pub(super) fn lay_key_down(&mut self, events: &mut Vec<Event>) {
        self.key = KeyPlace::Pedestal;
        if self.campaign.home.is_none() {
            self.end(Outcome::Finished, events);
        }
    }

    pub(super) fn step_home(&mut self, events: &mut Vec<Event>) {
        let Some(end) = self.walks_end().filter(|_| self.key == KeyPlace::Pedestal) else {
            return;
        };
        let now = match self.homecoming {
            Some(before) if before.is_over() => {
                if self.pose.spot().square() == end {
                    self.end(Outcome::Finished, events);
                }
                return;
            }
            Some(Homecoming(before)) => before + Ticks::ONE,
            None => Ticks::ZERO,
        };
        self.homecoming = Some(Homecoming(now));
        let due = Beat::ALL.into_iter().filter(|beat| beat.begins() == now);
        events.extend(due.map(Event::Home));
    }
}
