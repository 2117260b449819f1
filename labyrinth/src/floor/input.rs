//! What goes into a section each tick.

use serde::{Deserialize, Serialize};

use crate::grid::{Heading, Point, Square};

/// Where a section is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    /// By itself: a catch ends the run, and what has been seen is mapped.
    Alone,
    /// As part of a campaign: a catch starts the section again.
    Campaign,
}

impl Setting {
    /// A section with a chute is meant for a campaign, and is held to a campaign's rules.
    pub fn meant_for(section: &super::Parts) -> Self {
        match section.chute {
            Some(_) => Self::Campaign,
            None => Self::Alone,
        }
    }
}

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectionInput {
    /// In the section's own squares. Anywhere off its floor is outside, which freezes it.
    pub position: Option<Point>,
    pub press: Option<SectionPress>,
    /// Matters in a campaign only.
    pub ball_key: BallKeyIs,
    /// The pursuers' speed as a share of their usual one, for the assist that slows them.
    pub pursuer_pace_percent: u8,
    /// The direction wished for, while the rules carry the body.
    pub wish: Option<Heading>,
    /// The [`Pace`] of the whole game, while the rules carry the body.
    pub pace_percent: u8,
}

impl SectionInput {
    /// The player is somewhere else.
    pub const OUTSIDE: Self = Self {
        position: None,
        press: None,
        ball_key: BallKeyIs::Elsewhere,
        pursuer_pace_percent: 100,
        wish: None,
        pace_percent: 100,
    };

    /// The player is here, and presses nothing.
    pub const fn at(position: Point) -> Self {
        Self {
            position: Some(position),
            ..Self::OUTSIDE
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionPress {
    Hint,
    AskGuide,
}

/// Where the Ball Key is, as far as one section cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallKeyIs {
    Carried,
    /// Waiting at this section's chute, so the hint leads there.
    AtChute,
    Elsewhere,
}

/// How fast a board is played, in percent of its full speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Pace(u8);

impl Pace {
    pub const SLOWEST: Self = Self(10);
    /// Level 1 of the classic game at the labyrinth's walking speed, 2.5 squares a second.
    pub const WALK: Self = Self(33);
    pub const FULL: Self = Self(100);

    pub const fn percent(self) -> u8 {
        self.0
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::FULL
    }
}

impl From<u8> for Pace {
    /// The nearest pace to so many percent.
    fn from(percent: u8) -> Self {
        Self(percent).clamp(Self::SLOWEST, Self::FULL)
    }
}

impl From<Pace> for u8 {
    fn from(pace: Pace) -> Self {
        pace.0
    }
}

/// What a bot is sent to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Stand on this square, having opened whatever is in the way.
    Square(Square),
    /// Meet the mode's goal, then stand on the exit.
    Finish,
}
