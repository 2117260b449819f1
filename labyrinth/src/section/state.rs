//! A section being played: the floor's state and the mode's, stepped together.

use std::ops::Deref;
use std::sync::Arc;

use super::Section;
use crate::floor::{FloorState, SectionInput, SectionPress, SectionStatus, Setting, Tally};
use crate::grid::Point;
use crate::modes::{Ground, ModeState, SectionEvent};

/// The live state of one section. Equal states given equal input stay equal.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionState {
    pub(super) section: Arc<Section>,
    pub(super) shared: FloorState,
    pub(crate) mode: ModeState,
}

impl SectionState {
    /// The section before anybody has walked it. The seed drives what its mode leaves to chance.
    pub fn new(section: Arc<Section>, setting: Setting, seed: u64) -> Self {
        let mut shared = FloorState::new(Arc::clone(&section.floor), setting, seed);
        let mode = section.mode.rules().begin(&mut shared);
        Self {
            section,
            shared,
            mode,
        }
    }

    pub fn section(&self) -> &Arc<Section> {
        &self.section
    }

    /// Advances one tick.
    pub fn step(&mut self, input: SectionInput, events: &mut Vec<SectionEvent>) {
        self.shared.animate();
        if self.status != SectionStatus::Caught {
            self.mode.play_mut().step(&mut self.shared, input, events);
        }
    }

    pub fn allows_running(&self) -> bool {
        self.status == SectionStatus::Finished || self.section.mode.profile().running
    }

    /// Whether a press is worth a prompt here.
    pub fn offers(&self, press: SectionPress) -> bool {
        self.mode.play().offers(self, press)
    }

    pub fn tally(&self) -> Tally {
        let mut tally = self.shared_tally();
        self.mode.play().tally(self, &mut tally);
        tally
    }

    /// Where the rules hold the body, while they do. Only the look is then the player's.
    pub(crate) fn carried(&self) -> Option<Point> {
        self.mode.play().carried()
    }

    /// Whether the goal has been met. A board played alone then goes on to its next level.
    pub fn is_won(&self) -> bool {
        self.status == SectionStatus::Finished || self.mode.play().is_won()
    }

    /// Whether a game has still to be won, or conceded, before the exit opens.
    pub(crate) fn has_game_to_win(&self) -> bool {
        self.section.mode.profile().ground == Ground::Board && !self.is_won()
    }

    /// Opens the way on without that win, for a player who gives up.
    pub(crate) fn concede(&mut self, events: &mut Vec<SectionEvent>) {
        self.mode.play_mut().concede(&mut self.shared, events);
    }
}

impl Deref for SectionState {
    type Target = FloorState;

    fn deref(&self) -> &FloorState {
        &self.shared
    }
}
