//! What a mode has to provide. Every default is the behaviour of a walk from entrance to exit.

use std::ops::RangeInclusive;

use super::generate::{Shape, Stock};
use super::{BoardBot, GenerateError, ModeOptions, ModeState, SectionEvent};
use crate::floor::{
    Barrier, Fault, Floor, FloorState, Goal, Mark, Parts, Review, SectionInput, SectionPress,
    Setting, Tally,
};
use crate::grid::{Heading, Point, Square};

/// What is true of every section in a mode.
pub struct Profile {
    /// On the command line and in JSON.
    pub name: &'static str,
    /// In menus.
    pub title: &'static str,
    /// What the player has to do, in a sentence or two.
    pub gist: &'static str,
    pub ground: Ground,
    /// Whether pursuers can force the player off the way that they would choose.
    pub pursued: bool,
    /// Whether playing it leads all over the section, so that the Ball Key needs no clue.
    pub toured: bool,
    /// Whether the player may run before the section is finished.
    pub(crate) running: bool,
    /// What is lost in a file that holds only walls.
    pub(crate) contents: Option<&'static str>,
    /// The widths and heights that can be generated, in cells.
    pub(crate) sides: RangeInclusive<u32>,
    /// The width and height for easy, normal and hard, in cells.
    pub(crate) sizes: [(u32, u32); 3],
    /// Whether the width and height count, given the mode's other options.
    pub sized: fn(&ModeOptions) -> bool,
    pub(crate) shape: Shape,
    pub(crate) stock: Stock,
}

/// The kind of walls that a mode is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Passages one square wide, made by a carving algorithm.
    Corridors,
    /// Open rock with pillars.
    Cave,
    /// Tiles between low walls. The mode's own game draws them, and moves the player's body.
    Board,
}

/// A mode's content: its options, and what it lays on the grid.
pub(crate) trait Rules {
    /// The state in which play begins.
    fn begin(&self, state: &mut FloorState) -> ModeState;

    fn marks(&self) -> Vec<(Square, Mark)> {
        Vec::new()
    }

    fn barriers(&self, _parts: &Parts) -> Vec<Barrier> {
        Vec::new()
    }

    /// The options that would generate another section like this one.
    fn options(&self) -> ModeOptions {
        ModeOptions::default()
    }

    /// Where the player starts when the section is played alone.
    fn start_alone(&self, parts: &Parts) -> Square {
        parts.entrance
    }

    /// The square on which the goal is met.
    fn goal(&self, parts: &Parts) -> Square {
        parts.exit
    }

    /// Gives the parts an entrance and an exit, if the mode can be played alone without them.
    fn open_ends(&self, _parts: &mut Parts) -> Result<(), GenerateError> {
        Ok(())
    }

    /// What keeps the section from being built at all.
    fn faults(&self, _parts: &Parts) -> Vec<Fault> {
        Vec::new()
    }

    /// What keeps it from even being reviewed for a campaign.
    fn unfit_for_campaign(&self, _parts: &Parts) -> Option<Fault> {
        None
    }

    /// What is allowed, but is unlikely to be meant.
    fn oddities(&self, _parts: &Parts) -> Vec<Fault> {
        Vec::new()
    }

    /// Shows that the pursuers can be beaten. Called only once every goal is known to be in reach.
    fn prove(&self, _floor: &Floor, _: Setting, _bot: &dyn Rehearser, _review: &mut Review) {}
}

/// Has a wary bot play the section under review, from its start.
pub(crate) trait Rehearser {
    /// Whether it reaches each goal in turn with no catch.
    fn escapes(&self, seed: u64, goals: &[Goal]) -> bool;

    /// Its tally on meeting the mode's goal, if it does so in time. It plays on after a catch.
    fn wins_within(&self, ticks: u32) -> Option<Tally>;
}

/// A mode being played.
pub(crate) trait Play {
    /// Advances one tick, in the order: player, pursuers, the goal, a catch.
    fn step(&mut self, state: &mut FloorState, input: SectionInput, events: &mut Vec<SectionEvent>);

    /// Adds the mode's own figures.
    fn tally(&self, _state: &FloorState, _tally: &mut Tally) {}

    /// Whether a press is worth a prompt.
    fn offers(&self, _state: &FloorState, press: SectionPress) -> bool {
        press == SectionPress::Hint
    }

    /// Where the rules hold the body, while they do. Only the look is then the player's.
    fn carried(&self) -> Option<Point> {
        None
    }

    /// Whether the goal has been met although play goes on, as it does with a next level.
    fn is_won(&self) -> bool {
        false
    }

    /// Opens the way on without the goal, for a player who gives up.
    fn concede(&mut self, _state: &mut FloorState, _events: &mut Vec<SectionEvent>) {}

    /// For a bot: how the pursuers of [`FloorState`] move, if the mode has any.
    fn pursuit(&self) -> Option<Pursuit> {
        None
    }

    /// For a bot: whether a pursuer that waits on `lair` sets out when the player is on `player`.
    fn wakes(&self, _floor: &Floor, _lair: Square, _player: Square) -> bool {
        false
    }

    /// For a bot: the way to one of `stops` that is better visited first.
    fn first_way(
        &self,
        _state: &FloorState,
        _from: Square,
        _stops: &[Square],
    ) -> Option<Vec<Square>> {
        None
    }

    /// For a bot: a way to take in place of a step that could lead into a trap. Reaching `safety`
    /// ends the danger.
    fn safer_way(
        &self,
        _state: &FloorState,
        _step: [Square; 2],
        _safety: Option<Square>,
    ) -> Option<Vec<Square>> {
        None
    }

    /// For a bot whose body is carried: the direction that leads to `goal`, or else to a win.
    fn wish(&self, _bot: &mut BoardBot, _goal: Option<Square>) -> Option<Heading> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pursuit {
    pub squares_per_s: f32,
    pub diagonals: bool,
    /// Whether the pursuer is nowhere until it appears at the entrance.
    pub from_entrance: bool,
}
