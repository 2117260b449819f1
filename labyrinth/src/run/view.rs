//! What can be seen of a run at one moment, and what happens in it.
//!
//! Recordings store these by field and variant name. A new field needs a default, and a renamed
//! one an alias, or older recordings stop opening.

use std::collections::BTreeSet;

use labyrinth_terminals::{TerminalView, Ticks};
use serde::{Deserialize, Serialize};

use super::{Beat, Homecoming, Pose};
use crate::grid::Square;
use crate::layout::BarrierId;
use crate::modes::SectionEvent;
use crate::section::SectionView;
use crate::symbol::Symbol;

/// The one place where the Ball Key is. The numbers are areas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyPlace {
    #[default]
    Hand,
    /// On a terminal's tray, raised or sunk.
    Tray(usize),
    /// Under the floor, between a solved terminal and its chute.
    InTransit(usize),
    Chute(usize),
    Pedestal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Finished,
    /// Only a section played alone ends this way.
    Caught,
}

/// What Give up shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rescue {
    /// World squares to light, from the player to what has to be done next.
    pub way: Vec<Square>,
    /// Empty once the plate door is open, or if there is none.
    pub plate_order: Vec<Symbol>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AreaView {
    /// Absent in a section played alone.
    pub terminal: Option<TerminalView>,
    /// In the section's own squares. Absent for a terminal played alone.
    pub section: Option<SectionView>,
    /// The player gave up here.
    pub forfeited: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunView {
    /// Time played since the run began, over all its sittings.
    pub tick: Ticks,
    pub pose: Pose,
    /// The rules are moving the body, and only the look is the player's.
    pub carried: bool,
    /// The body may not go faster than a walk.
    pub walk_only: bool,
    /// The index of the place that the player is in.
    pub place: usize,
    pub key: KeyPlace,
    pub areas: Vec<AreaView>,
    pub rescue: Option<Rescue>,
    /// The area whose clue the player has called up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called_up_clue: Option<usize>,
    /// The areas whose keepsakes have been found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub keepsakes: BTreeSet<usize>,
    /// Present once the Ball Key lies on a home's pedestal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub homecoming: Option<Homecoming>,
    pub outcome: Option<Outcome>,
}

impl RunView {
    /// From 0 (shut) to 1 (open).
    pub fn openness(&self, barrier: BarrierId) -> f32 {
        let open = match barrier {
            BarrierId::Gate { area } => self.terminal(area).map(|terminal| terminal.gate_open),
            BarrierId::Door { area, index } => self
                .section(area)
                .and_then(|section| section.barriers_open.get(index).copied()),
            BarrierId::HomeDoor => self.homecoming.map(Homecoming::door_open),
        };
        open.unwrap_or(0.0)
    }

    /// Whether a barrier stops the body: it does unless it is fully open.
    pub fn blocks(&self, barrier: BarrierId) -> bool {
        self.openness(barrier) < 1.0
    }

    pub fn terminal(&self, area: usize) -> Option<&TerminalView> {
        self.areas.get(area)?.terminal.as_ref()
    }

    pub fn section(&self, area: usize) -> Option<&SectionView> {
        self.areas.get(area)?.section.as_ref()
    }
}

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Terminal {
        area: usize,
        event: labyrinth_terminals::Event,
    },
    /// Squares are the section's own.
    Section {
        area: usize,
        event: SectionEvent,
    },
    /// The player walked into another place.
    Entered {
        place: usize,
    },
    /// A shown clue came to face the player, near and in view.
    LookBegan {
        area: usize,
    },
    /// The clue turned away, or the player did.
    LookEnded {
        area: usize,
    },
    /// The Ball Key rolls out of a chute: sent by the terminal, or lost to a catch.
    KeyArrived {
        area: usize,
    },
    /// The player picked the Ball Key up from a chute.
    KeyFound {
        area: usize,
    },
    GaveUp {
        area: usize,
    },
    /// The pose was inside a solid or too far from the last one, and the body stays where it was.
    PoseRefused,
    /// The rules put the body somewhere else at a stroke, as after a catch.
    Relocated,
    Ended(Outcome),
    KeepsakeFound {
        area: usize,
    },
    Home(Beat),
}

impl Event {
    /// Whether a pursuer has the player. On a board that is each lost life, and not only the last.
    pub fn is_catch(&self) -> bool {
        matches!(self, Self::Section { event, .. } if event.is_catch())
    }

    /// Whether a section's goal is met, which on a board played alone does not end the run.
    pub fn meets_goal(&self) -> bool {
        matches!(self, Self::Section { event, .. } if event.meets_goal())
    }

    /// What a terminal did, if this tells of one.
    pub fn at_terminal(&self) -> Option<labyrinth_terminals::Event> {
        match *self {
            Self::Terminal { event, .. } => Some(event),
            _ => None,
        }
    }

    /// The area that it happened in, if it names one.
    pub fn area(&self) -> Option<usize> {
        match *self {
            Self::Terminal { area, .. }
            | Self::Section { area, .. }
            | Self::LookBegan { area }
            | Self::LookEnded { area }
            | Self::KeyArrived { area }
            | Self::KeyFound { area }
            | Self::KeepsakeFound { area }
            | Self::GaveUp { area } => Some(area),
            Self::Entered { .. }
            | Self::PoseRefused
            | Self::Relocated
            | Self::Home(_)
            | Self::Ended(_) => None,
        }
    }
}
