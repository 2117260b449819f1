//! Everything about a game that can be seen.

use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::{Deserialize, Serialize};

use super::board::{Board, Terrain};
use super::config::{Goal, Personality};
use super::game::Game;
use super::level::ticks;
use super::motion::{Position, Walker};
use super::square_set::SquareSet;
use super::state::{GhostPhase, Status};
use super::tuning::GhostMode;
use crate::floor::Pace;
use crate::grid::{Grid, Heading, Point, Square};

/// Positions are in tiles from the board's top left corner. They move smoothly at any pace, and
/// jump only through a portal or back to the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Shared, so comparing it with the last frame's costs nothing until the level changes.
    pub board: Arc<Board>,
    pub dots: SquareSet,
    pub energizers: SquareSet,
    /// The keys not yet taken.
    pub keys: Vec<Square>,
    /// For each of the board's gates.
    pub gates_open: Vec<bool>,
    pub player: PlayerView,
    pub ghosts: Vec<GhostView>,
    pub fruit: Option<FruitView>,
    /// Points just won, shown where the ghost or the fruit was.
    pub scores: Vec<ScoreView>,
    pub(crate) mode: GhostMode,
    /// The share of the fright that is left: 1 at the energizer, 0 when there is none.
    pub fright: f32,
    /// Whether the fright has come to its closing flashes.
    pub fright_ending: bool,
    /// Whether frightened ghosts are in the bright half of a flash.
    pub flash: bool,
    pub status: Status,
    /// From 0 to 1 through a timed status. While dying it stays at 0 until the freeze is over.
    pub status_progress: f32,
    pub score: u32,
    /// Including the one in play. A campaign does not count them.
    pub lives: Option<u32>,
    pub level: u32,
    pub goal: Goal,
    /// The dots or the points still needed for the goal.
    pub to_go: u32,
    /// Time played, over all levels.
    pub time: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerView {
    pub position: Point,
    pub heading: Heading,
    /// The turn that is waiting for an opening.
    pub(crate) wish: Option<Heading>,
    pub(crate) moving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GhostView {
    pub position: Point,
    pub heading: Heading,
    /// The way it will take at the next tile's centre, for turning its head.
    pub(crate) planned: Heading,
    pub personality: Personality,
    pub phase: GhostPhase,
    pub frightened: bool,
    /// Whether it has sped up for the last dots.
    pub elroy: bool,
    /// It has just been eaten, and its score stands in its place.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FruitView {
    pub position: Point,
    pub kind: String,
    pub(crate) score: u32,
    pub(crate) left: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreView {
    pub position: Point,
    pub score: u32,
    /// Runs from 1 down to 0.
    pub(crate) life: f32,
}

impl View {
    /// The walls to draw. The house is floor here, though the player cannot enter it.
    pub fn walls(&self) -> Grid {
        let is_wall = |square| self.board.terrain(square) == Terrain::Wall;
        Grid::from_fn(self.board.columns(), self.board.rows(), is_wall)
    }

    /// Whether it has another board than an earlier view, or things that the earlier one lacked.
    pub fn is_restocked_since(&self, before: &Self) -> bool {
        before.board != self.board
            || before.ghosts.len() != self.ghosts.len()
            || before.energizers.count() < self.energizers.count()
            || before.keys.len() < self.keys.len()
    }
}

impl Game {
    pub fn view(&self) -> View {
        let (level, state) = (&*self.level, &self.state);
        let (config, settings) = (&level.config, &level.settings);
        let keys = config.keys.iter().zip(&state.keys_left);
        let flash_period = ticks(settings.flash_period).0.max(1);
        let fright_ending = (1..=flash_period * settings.flashes).contains(&state.fright_left.0);
        let fruit = config
            .fruit
            .as_ref()
            .filter(|_| state.fruit_left > Ticks::ZERO);
        View {
            board: Arc::clone(&level.board),
            dots: state.dots.clone(),
            energizers: state.energizers.clone(),
            keys: keys
                .filter(|(_, left)| **left)
                .map(|(key, _)| key.at)
                .collect(),
            gates_open: state.gates_open.clone(),
            player: PlayerView {
                position: self.player_position(),
                heading: state.player.heading,
                wish: state.wish,
                moving: state.player.at != state.player.before,
            },
            ghosts: (0..state.ghosts.len())
                .map(|index| self.ghost_view(index))
                .collect(),
            fruit: fruit.map(|fruit| FruitView {
                position: Position::from(fruit.at).point(),
                kind: fruit.kind.clone(),
                score: fruit.score,
                left: state.fruit_left,
            }),
            scores: self.score_views(),
            mode: self.mode(),
            fright: state
                .fright_left
                .share_of(ticks(settings.frightened_seconds).max(Ticks::ONE)),
            fright_ending,
            // Bright in the second half, so that a fright shorter than its flashes shows them all.
            flash: fright_ending && (state.fright_left.0 - 1) % flash_period < flash_period / 2,
            status: state.status,
            status_progress: self.status_progress(),
            score: state.score,
            lives: level.board.doorways.is_none().then_some(state.lives),
            level: level.number,
            goal: config.goal,
            to_go: self.to_go(),
            time: state.time,
        }
    }

    pub(super) fn player_position(&self) -> Point {
        self.between_ticks(&self.state.player)
    }

    fn between_ticks(&self, walker: &Walker) -> Point {
        let share = f32::from(self.unspent_percent) / f32::from(Pace::FULL.percent());
        walker.before.point().lerp(walker.at.point(), share)
    }

    fn ghost_view(&self, index: usize) -> GhostView {
        let ghost = &self.state.ghosts[index];
        GhostView {
            position: self.between_ticks(&ghost.walker),
            heading: ghost.walker.heading,
            planned: ghost.planned,
            personality: self.level.config.ghosts[index].personality,
            phase: ghost.phase,
            frightened: ghost.frightened,
            elroy: self.elroy_speed(index).is_some(),
            hidden: self
                .state
                .capture
                .is_some_and(|capture| capture.ghost == index),
        }
    }

    fn score_views(&self) -> Vec<ScoreView> {
        let (config, state) = (&self.level.config, &self.state);
        let ghost = state.capture.map(|capture| ScoreView {
            position: state.ghosts[capture.ghost].walker.at.point(),
            score: capture.score,
            life: capture.left.share_of(ticks(config.capture_pause)),
        });
        let fruit = config
            .fruit
            .as_ref()
            .filter(|_| state.fruit_score_left > Ticks::ZERO);
        let fruit = fruit.map(|fruit| ScoreView {
            position: Position::from(fruit.at).point(),
            score: fruit.score,
            life: state
                .fruit_score_left
                .share_of(ticks(config.fruit_score_seconds)),
        });
        ghost.into_iter().chain(fruit).collect()
    }

    fn status_progress(&self) -> f32 {
        let state = &self.state;
        let moving = match state.status {
            Status::Playing | Status::Lost => return 0.0,
            Status::Dying => state.status_time - ticks(self.level.config.death_freeze_seconds),
            Status::Ready | Status::LevelComplete => state.status_time,
        };
        moving.share_of(moving + state.status_left)
    }
}
