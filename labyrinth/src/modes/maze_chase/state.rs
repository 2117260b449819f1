//! Everything about a game that changes.

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::level::{Level, ticks};
use super::motion::{Position, Walker};
use super::random::Random;
use super::square_set::SquareSet;
use crate::grid::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Ready,
    Playing,
    Dying,
    LevelComplete,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostPhase {
    /// Waiting in the house.
    Pen,
    Exiting,
    Roaming,
    /// Eaten, and on its way home.
    Eyes,
    /// The last of that way, through the house door.
    Entering,
    /// Home, and about to set out again.
    Reviving,
}

impl GhostPhase {
    pub(crate) fn is_eyes(self) -> bool {
        matches!(self, Self::Eyes | Self::Entering)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ghost {
    pub walker: Walker,
    pub phase: GhostPhase,
    pub frightened: bool,
    /// The dots eaten while it was first in line to leave the house.
    pub release_count: u32,
    pub revive_left: Ticks,
    /// The heading to take at the next centre, chosen a tile earlier.
    pub planned: Heading,
    /// It must turn back on the next tile that it enters.
    pub reverse: bool,
    /// The mode changed while it was in the house, so it leaves the other way.
    pub exit_reverse: bool,
    /// The waypoints left while it exits or enters.
    pub path: Vec<Position>,
}

/// The pause that follows the eating of a ghost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Capture {
    pub ghost: usize,
    pub score: u32,
    pub left: Ticks,
}

/// What carries over from level to level.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub score: u32,
    pub lives: u32,
    pub extra_lives: u32,
    pub time: Ticks,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub status: Status,
    pub status_time: Ticks,
    pub status_left: Ticks,
    pub time: Ticks,
    pub score: u32,
    /// The score at which this level began.
    pub opening_score: u32,
    pub lives: u32,
    /// How many have been awarded in this game.
    pub extra_lives: u32,

    pub player: Walker,
    pub wish: Option<Heading>,
    pub player_pause: Ticks,
    pub ghosts: Vec<Ghost>,

    pub dots: SquareSet,
    pub energizers: SquareSet,
    /// Dots and energizers eaten on this level.
    pub eaten: u32,
    pub keys_left: Vec<bool>,
    pub gates_open: Vec<bool>,

    pub mode_index: usize,
    pub mode_left: Ticks,
    pub fright_left: Ticks,
    /// Ghosts eaten on the present energizer.
    pub combo: u32,
    pub capture: Option<Capture>,

    /// Zero while there is no fruit.
    pub fruit_left: Ticks,
    /// How many of the fruit's thresholds have been reached.
    pub fruit_index: usize,
    pub fruit_score_left: Ticks,

    /// Since the player last ate or a ghost was forced out.
    pub starvation: Ticks,
    /// The shared counter, while it governs the house after a lost life.
    pub global_dots: Option<u32>,
    /// Cruise Elroy is off until the house has emptied.
    pub elroy_hold: bool,
    pub random: Random,
}

impl State {
    /// The opening of a level.
    pub fn new(level: &Level, progress: Progress, wait: Ticks) -> Self {
        let config = &level.config;
        let ghosts = config
            .ghosts
            .iter()
            .zip(&level.ghosts)
            .map(|(ghost, rules)| Ghost {
                walker: Walker::new(ghost.at.into(), ghost.direction),
                phase: if rules.starts_in_house {
                    GhostPhase::Pen
                } else {
                    GhostPhase::Roaming
                },
                frightened: false,
                release_count: 0,
                revive_left: Ticks::ZERO,
                planned: ghost.direction,
                reverse: false,
                exit_reverse: false,
                path: Vec::new(),
            });
        Self {
            status: Status::Ready,
            status_time: Ticks::ZERO,
            status_left: wait,
            time: progress.time,
            score: progress.score,
            opening_score: progress.score,
            lives: progress.lives,
            extra_lives: progress.extra_lives,
            player: Walker::new(level.player_start, config.direction),
            wish: None,
            player_pause: Ticks::ZERO,
            ghosts: ghosts.collect(),
            dots: level.dots.clone(),
            energizers: level.energizers.clone(),
            eaten: 0,
            keys_left: vec![true; config.keys.len()],
            gates_open: config.gates.iter().map(|gate| gate.open).collect(),
            mode_index: 0,
            mode_left: level.phase_length(0),
            fright_left: Ticks::ZERO,
            combo: 0,
            capture: None,
            fruit_left: Ticks::ZERO,
            fruit_index: 0,
            fruit_score_left: Ticks::ZERO,
            starvation: Ticks::ZERO,
            global_dots: None,
            elroy_hold: false,
            random: Random::new(config.seed),
        }
    }

    /// Everyone back at the start for another life, on the board as it was left.
    pub fn next_life(&self, level: &Level) -> Self {
        let mut fresh = Self::new(level, self.progress(), ticks(level.config.ready_seconds));
        for (ghost, before) in fresh.ghosts.iter_mut().zip(&self.ghosts) {
            ghost.release_count = before.release_count;
        }
        Self {
            opening_score: self.opening_score,
            dots: self.dots.clone(),
            energizers: self.energizers.clone(),
            eaten: self.eaten,
            keys_left: self.keys_left.clone(),
            gates_open: self.gates_open.clone(),
            fruit_index: self.fruit_index,
            global_dots: Some(0),
            elroy_hold: true,
            ..fresh
        }
    }

    pub fn progress(&self) -> Progress {
        let Self {
            score,
            lives,
            extra_lives,
            time,
            ..
        } = *self;
        Progress {
            score,
            lives,
            extra_lives,
            time,
        }
    }

    pub fn set_status(&mut self, status: Status, length: Ticks) {
        (self.status, self.status_time, self.status_left) = (status, Ticks::ZERO, length);
    }

    /// Dots and energizers together.
    pub fn remaining(&self) -> u32 {
        self.dots.count() + self.energizers.count()
    }
}

/// Takes a tick off a timer, and says whether that was its last.
pub(super) fn runs_out(timer: &mut Ticks) -> bool {
    let last = *timer == Ticks::ONE;
    *timer = *timer - Ticks::ONE;
    last
}
