//! A game as it is stored, and the checks that it must pass to be played again.

use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::board::Terrain;
use super::game::Game;
use super::level::{Level, house_corner, ticks};
use super::motion::{Position, TILE, Walker};
use super::random::Random;
use super::state::{Capture, Ghost, GhostPhase, State, Status};
use crate::floor::Pace;
use crate::grid::Heading;

const VERSION: u32 = 1;

/// The longest path: doorstep, the house's centre, a corner and home.
const MAX_WAYPOINTS: usize = 4;

/// Times are in ticks, and positions in 2^20ths of a tile from the board's top left corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    version: u32,
    level: u32,
    unspent_percent: u8,
    status: Status,
    status_time: u32,
    status_left: u32,
    time: u32,
    score: u32,
    opening_score: u32,
    lives: u32,
    extra_lives: u32,
    player: StoredWalker,
    wish: Option<Heading>,
    player_pause: u32,
    ghosts: Vec<StoredGhost>,
    /// A bit a tile, in reading order, lowest bit first.
    dots: Vec<u32>,
    energizers: Vec<u32>,
    eaten: u32,
    keys_left: Vec<bool>,
    gates_open: Vec<bool>,
    mode_index: usize,
    mode_left: u32,
    fright_left: u32,
    combo: u32,
    /// The ghost, its score and the time left.
    capture: Option<(usize, u32, u32)>,
    fruit_left: u32,
    fruit_index: usize,
    fruit_score_left: u32,
    starvation: u32,
    global_dots: Option<u32>,
    elroy_hold: bool,
    random: [u32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct StoredWalker {
    at: (i64, i64),
    before: (i64, i64),
    heading: Heading,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredGhost {
    id: String,
    walker: StoredWalker,
    phase: GhostPhase,
    frightened: bool,
    release_count: u32,
    revive_left: u32,
    planned: Heading,
    reverse: bool,
    exit_reverse: bool,
    path: Vec<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error(
        "the saved maze chase has format version {0}, and this release reads version {VERSION}"
    )]
    Version(u32),
    #[error("the saved maze chase does not fit its board: {0}")]
    Invalid(&'static str),
}

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), RestoreError> {
    holds.then_some(()).ok_or(RestoreError::Invalid(otherwise))
}

impl Game {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let state = &self.state;
        let ghosts = state.ghosts.iter().zip(&self.config().ghosts);
        Snapshot {
            version: VERSION,
            level: self.level.number,
            unspent_percent: self.unspent_percent,
            status: state.status,
            status_time: state.status_time.0,
            status_left: state.status_left.0,
            time: state.time.0,
            score: state.score,
            opening_score: state.opening_score,
            lives: state.lives,
            extra_lives: state.extra_lives,
            player: StoredWalker::of(&state.player),
            wish: state.wish,
            player_pause: state.player_pause.0,
            ghosts: ghosts
                .map(|(ghost, config)| StoredGhost::of(ghost, &config.id))
                .collect(),
            dots: state.dots.bits().to_vec(),
            energizers: state.energizers.bits().to_vec(),
            eaten: state.eaten,
            keys_left: state.keys_left.clone(),
            gates_open: state.gates_open.clone(),
            mode_index: state.mode_index,
            mode_left: state.mode_left.0,
            fright_left: state.fright_left.0,
            combo: state.combo,
            capture: state
                .capture
                .map(|capture| (capture.ghost, capture.score, capture.left.0)),
            fruit_left: state.fruit_left.0,
            fruit_index: state.fruit_index,
            fruit_score_left: state.fruit_score_left.0,
            starvation: state.starvation.0,
            global_dots: state.global_dots,
            elroy_hold: state.elroy_hold,
            random: state.random.0,
        }
    }

    /// Replaces the game with a snapshot of the same definition, or refuses and changes nothing.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        if snapshot.version != VERSION {
            return Err(RestoreError::Version(snapshot.version));
        }
        let level = if snapshot.level == self.level.number {
            Arc::clone(&self.level)
        } else {
            let in_campaign = self.level.board.doorways.is_some();
            ensure(snapshot.level > 0 && !in_campaign, "there is no such level")?;
            self.definition.level(snapshot.level)
        };
        snapshot.check_numbers(&level)?;
        self.state = snapshot.state(&level)?;
        (self.level, self.unspent_percent) = (level, snapshot.unspent_percent);
        Ok(())
    }
}

impl Snapshot {
    fn check_numbers(&self, level: &Level) -> Result<(), RestoreError> {
        let (config, settings) = (&level.config, &level.settings);
        let longest_wait = match self.status {
            Status::Ready => config.start_seconds.max(config.ready_seconds),
            Status::Dying => config.death_seconds,
            Status::LevelComplete => config.level_complete_seconds,
            Status::Playing | Status::Lost => 0.0,
        };
        let fruit = config.fruit.as_ref();
        let timers = [
            (self.status_left, longest_wait),
            (
                self.player_pause,
                config.pellet_pause.max(config.power_pause),
            ),
            (self.fright_left, settings.frightened_seconds),
            (
                self.capture.map_or(0, |(_, _, left)| left),
                config.capture_pause,
            ),
            (self.fruit_left, fruit.map_or(0.0, |fruit| fruit.seconds.1)),
            (self.fruit_score_left, config.fruit_score_seconds),
        ];
        let is_in_time = |&(left, seconds): &(u32, f64)| left <= ticks(seconds).0;
        ensure(
            timers.iter().all(is_in_time),
            "a timer has more time left than it starts with",
        )?;
        ensure(
            self.unspent_percent < Pace::FULL.percent(),
            "a whole tick is unspent",
        )?;

        let phase_length = level.phase_length(self.mode_index).0;
        ensure(
            self.mode_index < settings.schedule.len()
                && (phase_length.min(1)..=phase_length).contains(&self.mode_left),
            "the schedule has no such moment",
        )?;
        let lives_fit = match self.status {
            Status::Dying => true,
            Status::Lost => self.lives == 0,
            _ => self.lives > 0,
        };
        ensure(lives_fit, "the lives do not agree with the status")?;
        ensure(self.opening_score <= self.score, "the score has gone down")?;
        let fruits = fruit.map_or(0, |fruit| fruit.thresholds.len());
        ensure(
            self.fruit_index <= fruits,
            "more fruit has appeared than there is",
        )?;
        ensure(
            self.keys_left.len() == config.keys.len(),
            "it has other keys",
        )?;
        ensure(
            self.gates_open.len() == config.gates.len(),
            "it has other gates",
        )?;
        let ids = self.ghosts.iter().map(|ghost| &ghost.id);
        ensure(
            ids.eq(config.ghosts.iter().map(|ghost| &ghost.id)),
            "it has other ghosts",
        )?;
        let is_eaten = |index: usize| self.ghosts.get(index).is_some_and(|g| g.phase.is_eyes());
        ensure(
            self.capture.is_none_or(|(ghost, ..)| is_eaten(ghost)),
            "no such ghost was eaten",
        )?;
        ensure(
            self.fright_left > 0 || self.ghosts.iter().all(|ghost| !ghost.frightened),
            "a ghost is frightened, but there is no fright",
        )?;
        ensure(self.random != [0; 4], "the random numbers are all zero")
    }

    fn state(&self, level: &Level) -> Result<State, RestoreError> {
        let player = self.player.walker(level)?;
        let is_shut_in = level
            .gate_at(player.square())
            .is_some_and(|gate| !self.gates_open[gate]);
        let stands_free = level.board.is_walkable(player.square()) && !is_shut_in;
        ensure(stands_free, "the player is not on open floor")?;
        let ghosts = self
            .ghosts
            .iter()
            .enumerate()
            .map(|(index, ghost)| ghost.ghost(index, level));
        let misplaced =
            RestoreError::Invalid("a dot or an energizer lies where the board has none");
        Ok(State {
            status: self.status,
            status_time: Ticks(self.status_time),
            status_left: Ticks(self.status_left),
            time: Ticks(self.time),
            score: self.score,
            opening_score: self.opening_score,
            lives: self.lives,
            extra_lives: self.extra_lives,
            player,
            wish: self.wish,
            player_pause: Ticks(self.player_pause),
            ghosts: ghosts.collect::<Result<_, _>>()?,
            dots: level.dots.subset(&self.dots).ok_or(misplaced)?,
            energizers: level.energizers.subset(&self.energizers).ok_or(misplaced)?,
            eaten: self.eaten,
            keys_left: self.keys_left.clone(),
            gates_open: self.gates_open.clone(),
            mode_index: self.mode_index,
            mode_left: Ticks(self.mode_left),
            fright_left: Ticks(self.fright_left),
            combo: self.combo,
            capture: (self.capture).map(|(ghost, score, left)| Capture {
                ghost,
                score,
                left: Ticks(left),
            }),
            fruit_left: Ticks(self.fruit_left),
            fruit_index: self.fruit_index,
            fruit_score_left: Ticks(self.fruit_score_left),
            starvation: Ticks(self.starvation),
            global_dots: self.global_dots,
            elroy_hold: self.elroy_hold,
            random: Random(self.random),
        })
    }
}

/// A walker that has just come through a portal was last seen up to a tile off the board.
fn position((x, y): (i64, i64), level: &Level) -> Result<Position, RestoreError> {
    let is_near = |part: i64, tiles: i32| (-TILE..=(i64::from(tiles) + 1) * TILE).contains(&part);
    let on_board = is_near(x, level.board.columns()) && is_near(y, level.board.rows());
    ensure(on_board, "someone is off the board").map(|()| Position { x, y })
}

impl StoredWalker {
    fn of(
        Walker {
            at,
            before,
            heading,
        }: &Walker,
    ) -> Self {
        Self {
            at: (at.x, at.y),
            before: (before.x, before.y),
            heading: *heading,
        }
    }

    fn walker(&self, level: &Level) -> Result<Walker, RestoreError> {
        let (at, before) = (position(self.at, level)?, position(self.before, level)?);
        Ok(Walker {
            at,
            before,
            heading: self.heading,
        })
    }
}

impl StoredGhost {
    fn of(ghost: &Ghost, id: &str) -> Self {
        Self {
            id: id.to_owned(),
            walker: StoredWalker::of(&ghost.walker),
            phase: ghost.phase,
            frightened: ghost.frightened,
            release_count: ghost.release_count,
            revive_left: ghost.revive_left.0,
            planned: ghost.planned,
            reverse: ghost.reverse,
            exit_reverse: ghost.exit_reverse,
            path: ghost.path.iter().map(|point| (point.x, point.y)).collect(),
        }
    }

    fn ghost(&self, index: usize, level: &Level) -> Result<Ghost, RestoreError> {
        ensure(
            self.path.len() <= MAX_WAYPOINTS,
            "a ghost's path is too long",
        )?;
        let is_in_time = self.revive_left <= ticks(level.config.revive_seconds).0;
        ensure(is_in_time, "a ghost takes too long to revive")?;
        let ghost = Ghost {
            walker: self.walker.walker(level)?,
            phase: self.phase,
            frightened: self.frightened,
            release_count: self.release_count,
            revive_left: Ticks(self.revive_left),
            planned: self.planned,
            reverse: self.reverse,
            exit_reverse: self.exit_reverse,
            path: self
                .path
                .iter()
                .map(|&point| position(point, level))
                .collect::<Result<_, _>>()?,
        };
        ensure(
            is_in_place(&ghost, index, level),
            "a ghost is where its phase cannot take it",
        )?;
        Ok(ghost)
    }
}

fn is_in_place(ghost: &Ghost, index: usize, level: &Level) -> bool {
    let (board, rules, at) = (&level.board, &level.ghosts[index], ghost.walker.at);
    let house = level.config.house.as_ref();
    let leads_to = |end: Position| {
        let starts = std::iter::once(&at).chain(&ghost.path);
        ghost.path.last() == Some(&end)
            && starts
                .zip(&ghost.path)
                .all(|(&from, &to)| board.is_clear(from, to))
    };
    match ghost.phase {
        GhostPhase::Exiting => house.is_some() && leads_to(rules.doorstep),
        GhostPhase::Entering => leads_to(rules.home),
        _ if !ghost.path.is_empty() => false,
        GhostPhase::Pen => {
            board.terrain(at.square()) == Terrain::House
                && house.is_some_and(|house| house_corner(board, house, at).is_some())
        }
        GhostPhase::Reviving => at == rules.home,
        GhostPhase::Roaming | GhostPhase::Eyes => {
            rules.doorstep.touched().contains(&at.square())
                || level.way_home(index, at.square()).is_some()
        }
    }
}
