//! What goes into a section each tick, and what comes out: its view and its events.

use serde::{Deserialize, Serialize};

use super::{Barrier, Tally};
use crate::grid::{Heading, Point, Square};
use crate::modes::{GuideAnswer, Item, maze_chase};
use crate::symbol::Symbol;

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
    pub fn meant_for(section: &super::Section) -> Self {
        match section.chute {
            Some(_) => Self::Campaign,
            None => Self::Alone,
        }
    }
}

/// One tick's news of the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectionInput {
    /// In the section's own squares. Anywhere off its floor is outside, which freezes it.
    pub position: Option<Point>,
    pub press: Option<SectionPress>,
    /// Matters in a campaign only.
    pub ball_key: BallKeyIs,
    /// The pursuers' speed as a share of their usual one, for the assist that slows them.
    pub pursuer_pace_percent: u8,
    /// In maze chase, the direction wished for.
    pub wish: Option<Heading>,
    /// In maze chase, the speed of the whole game as a share of the arcade's.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionStatus {
    #[default]
    Underway,
    /// The mode's goal was met. Pursuers are gone and the tally has stopped.
    Finished,
    /// A pursuer ended a section played alone.
    Caught,
}

/// Everything about a section that changes and can be seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SectionView {
    pub status: SectionStatus,
    pub tally: Tally,
    /// How far each of [`super::Section::barriers`] is open, from 0 to 1.
    pub barriers_open: Vec<f32>,
    /// The plates stepped on in the present attempt, right or wrong.
    pub plates_stepped: Vec<Symbol>,
    pub plate_underfoot: Option<Symbol>,
    /// The squares whose collectible, box or key has been taken, in reading order.
    pub taken: Vec<Square>,
    pub items: Vec<Item>,
    pub pursuers: Vec<PursuerView>,
    pub lights: Vec<Light>,
    pub guide_says: Option<GuideAnswer>,
    #[serde(default)]
    pub maze_chase: Option<maze_chase::View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PursuerView {
    pub kind: PursuerKind,
    pub position: Point,
    /// The centre of the square that it is making for; its own position while it stands.
    pub heading_for: Point,
    pub awake: bool,
    /// The length of its way to the player, for showing and sounding how near it is.
    pub steps_behind: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PursuerKind {
    Chaser,
    Wraith,
    /// One of a maze chase's, which has its own view of them.
    Ghost,
}

/// A square lit for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub square: Square,
    pub lit_by: SectionPress,
    /// Runs from 1 down to 0.
    pub(crate) life: f32,
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionEvent {
    /// The player crossed into this square.
    Moved(Square),
    Collected(Square),
    /// Says nothing of whether it was the right plate.
    PlateStepped(Symbol),
    /// A whole sequence has been stepped.
    PlatesJudged {
        right: bool,
    },
    BarrierOpened(Barrier),
    BarrierShut(Barrier),
    /// The player walked up to a door without what opens it.
    BarrierRefused(Barrier),
    BoxOpened {
        square: Square,
        item: Item,
    },
    KeyTaken {
        square: Square,
        held: u8,
    },
    Hinted(Square),
    GuideSpoke(GuideAnswer),
    /// The chaser appeared, or a wraith woke, on this square.
    PursuitBegan(PursuerKind, Square),
    /// In a campaign the section has already started again, and the player belongs at its entrance.
    Caught(PursuerKind),
    Finished,
    MazeChase(maze_chase::Event),
}
