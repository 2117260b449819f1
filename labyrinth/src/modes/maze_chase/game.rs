//! A game in progress: the order of a tick, lives and levels.

use std::sync::Arc;

use labyrinth_terminals::Ticks;

use super::config::{Collision, Config, Goal};
use super::definition::Definition;
use super::event::{Event, Input};
use super::level::{Level, ticks};
use super::motion::Walker;
use super::state::{GhostPhase, Progress, State, Status, runs_out};
use super::tuning::GhostMode;
use crate::floor::Pace;
use crate::grid::{Heading, Square};

#[derive(Clone, Debug)]
pub struct Game {
    pub(super) definition: Definition,
    pub(super) level: Arc<Level>,
    pub(super) state: State,
    /// Time saved up towards the next tick. The rules are the same at every pace: a slower one
    /// only ticks them less often.
    pub(super) unspent_percent: u8,
    pub(super) ghost_pace: Pace,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.level.number, self.unspent_percent) == (other.level.number, other.unspent_percent)
            && self.state == other.state
            && self.definition == other.definition
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GateError {
    #[error("there is no such gate")]
    Unknown,
    #[error("someone is in the gateway")]
    Occupied,
}

impl Game {
    pub fn new(definition: &Definition) -> Self {
        Self::on(definition, Arc::clone(&definition.first))
    }

    pub(super) fn on(definition: &Definition, level: Arc<Level>) -> Self {
        let config = &level.config;
        let fresh = Progress {
            score: 0,
            lives: config.lives,
            extra_lives: 0,
            time: Ticks::ZERO,
        };
        Self {
            definition: definition.clone(),
            state: State::new(&level, fresh, ticks(config.start_seconds)),
            level,
            unspent_percent: 0,
            ghost_pace: Pace::FULL,
        }
    }

    /// Advances a 120th of a second. Equal games given equal input stay equal.
    pub fn step(&mut self, input: Input, events: &mut Vec<Event>) {
        self.state.wish = input.wish.or(self.state.wish);
        self.ghost_pace = input.ghost_pace;
        let in_motion = self.state.status == Status::Playing && self.state.capture.is_none();
        if self.is_tick_due(if in_motion { input.pace } else { Pace::FULL }) {
            self.tick(events);
        }
    }

    pub fn status(&self) -> Status {
        self.state.status
    }

    pub(crate) fn level(&self) -> u32 {
        self.level.number
    }

    pub fn score(&self) -> u32 {
        self.state.score
    }

    /// Including the one in play.
    pub(crate) fn lives(&self) -> u32 {
        self.state.lives
    }

    pub(crate) fn mode(&self) -> GhostMode {
        self.level.settings.schedule[self.state.mode_index].mode
    }

    /// The config in force on this level.
    pub(crate) fn config(&self) -> &Config {
        &self.level.config
    }

    /// The tile that a ghost is steering for. A wandering or unknown ghost has none.
    #[cfg(test)]
    pub(super) fn target(&self, id: &str) -> Option<Square> {
        self.target_of(
            self.config()
                .ghosts
                .iter()
                .position(|ghost| ghost.id == id)?,
        )
    }

    /// Opens or shuts a gate, but never shuts it on anyone.
    pub fn set_gate(
        &mut self,
        id: &str,
        open: bool,
        events: &mut Vec<Event>,
    ) -> Result<(), GateError> {
        let gate = self.level.gate_named(id).ok_or(GateError::Unknown)?;
        let square = self.level.board.gates[gate];
        let in_gateway = |walker: &Walker| self.overlaps(walker, square);
        let is_occupied = in_gateway(&self.state.player)
            || self
                .state
                .ghosts
                .iter()
                .any(|ghost| in_gateway(&ghost.walker));
        if !open && self.state.gates_open[gate] && is_occupied {
            return Err(GateError::Occupied);
        }
        self.swing_gate(gate, open, events);
        Ok(())
    }

    /// Goes on to the next level at once. A lost game stays lost.
    pub(crate) fn next_level(&mut self, events: &mut Vec<Event>) {
        self.next_level_in(&self.definition.clone(), events);
    }

    /// Plays the next level in another definition, keeping score, lives and extra lives.
    pub(crate) fn next_level_in(&mut self, definition: &Definition, events: &mut Vec<Event>) {
        if self.state.lives == 0 {
            return;
        }
        self.definition = definition.clone();
        self.level = definition.level(self.level.number.saturating_add(1));
        let wait = ticks(self.config().ready_seconds);
        self.state = State::new(&self.level, self.state.progress(), wait);
        events.push(Event::LevelStart {
            level: self.level.number,
        });
    }

    /// Starts the whole game again.
    pub fn reset(&mut self) {
        *self = Self::new(&self.definition);
    }

    pub(super) fn is_tick_due(&mut self, pace: Pace) -> bool {
        let saved = self.unspent_percent + pace.percent();
        self.unspent_percent = saved % Pace::FULL.percent();
        saved >= Pace::FULL.percent()
    }

    pub(super) fn tick(&mut self, events: &mut Vec<Event>) {
        self.start_tick();
        let state = &mut self.state;
        match state.status {
            Status::Lost => {}
            Status::Playing if state.capture.is_some() => self.show_capture(events),
            Status::Playing => self.play(events),
            _ if state.status_left > Ticks::ZERO => {}
            Status::Ready => self.start_play(events),
            Status::Dying if state.lives == 0 => {
                state.set_status(Status::Lost, Ticks::ZERO);
                events.push(Event::GameOver);
            }
            Status::Dying => *state = state.next_life(&self.level),
            Status::LevelComplete if self.level.config.auto_advance => self.next_level(events),
            Status::LevelComplete => {}
        }
    }

    pub(super) fn start_tick(&mut self) {
        let state = &mut self.state;
        state.player.before = state.player.at;
        for ghost in &mut state.ghosts {
            ghost.walker.before = ghost.walker.at;
        }
        state.status_time += Ticks::ONE;
        state.status_left = state.status_left - Ticks::ONE;
        if state.status != Status::Lost {
            state.time += Ticks::ONE;
        }
    }

    pub(super) fn start_play(&mut self, events: &mut Vec<Event>) {
        self.state.set_status(Status::Playing, Ticks::ZERO);
        for ghost in 0..self.state.ghosts.len() {
            if self.state.ghosts[ghost].phase == GhostPhase::Roaming {
                self.make_first_plan(ghost);
            }
        }
        events.push(Event::Start {
            level: self.level.number,
        });
    }

    fn play(&mut self, events: &mut Vec<Event>) {
        self.run_timers(events);
        self.move_player(events);
        self.eat(events);
        // Eating the last dot beats being caught on it.
        if self.end_level_if_won(events) {
            return;
        }
        // Looking before the ghosts move as well keeps two fast walkers from passing each other.
        let by_distance = self.config().collision == Collision::Distance;
        if !(by_distance && self.meet_ghosts(events)) {
            self.release_ghosts(events);
            for ghost in 0..self.state.ghosts.len() {
                self.move_ghost(ghost, events);
            }
            self.meet_ghosts(events);
        }
        if self.state.status == Status::Playing {
            self.end_level_if_won(events);
        }
    }

    /// Nothing moves but the eyes of ghosts eaten earlier.
    fn show_capture(&mut self, events: &mut Vec<Event>) {
        let Some(mut capture) = self.state.capture else {
            return;
        };
        for ghost in 0..self.state.ghosts.len() {
            if ghost != capture.ghost && self.state.ghosts[ghost].phase.is_eyes() {
                self.move_ghost(ghost, events);
            }
        }
        capture.left = capture.left - Ticks::ONE;
        self.state.capture = Some(capture).filter(|capture| capture.left > Ticks::ZERO);
    }

    fn run_timers(&mut self, events: &mut Vec<Event>) {
        let state = &mut self.state;
        state.fruit_score_left = state.fruit_score_left - Ticks::ONE;
        if runs_out(&mut state.fruit_left) {
            events.push(Event::FruitExpired);
        }
        // The schedule waits while ghosts are frightened.
        if state.fright_left == Ticks::ZERO {
            if runs_out(&mut state.mode_left) {
                self.next_phase(events);
            }
        } else if runs_out(&mut state.fright_left) {
            self.end_fright(events);
        }
    }

    fn next_phase(&mut self, events: &mut Vec<Event>) {
        let before = self.mode();
        self.state.mode_index += 1;
        self.state.mode_left = self.level.phase_length(self.state.mode_index);
        if self.mode() == before {
            return;
        }
        for ghost in &mut self.state.ghosts {
            match ghost.phase {
                GhostPhase::Roaming => ghost.reverse = true,
                GhostPhase::Eyes => {}
                _ => ghost.exit_reverse = true,
            }
        }
        events.push(Event::Mode(self.mode()));
    }

    pub(super) fn end_fright(&mut self, events: &mut Vec<Event>) {
        (self.state.fright_left, self.state.combo) = (Ticks::ZERO, 0);
        self.state
            .ghosts
            .iter_mut()
            .for_each(|ghost| ghost.frightened = false);
        events.push(Event::FrightOver);
    }

    /// The dots or points that the goal still asks for.
    pub(super) fn to_go(&self) -> u32 {
        let state = &self.state;
        match self.config().goal {
            Goal::Clear => state.remaining(),
            Goal::Score => self
                .config()
                .target_score
                .saturating_sub(state.score - state.opening_score),
        }
    }

    fn end_level_if_won(&mut self, events: &mut Vec<Event>) -> bool {
        let won = self.to_go() == 0;
        if won {
            self.stop_play(
                Status::LevelComplete,
                self.config().level_complete_seconds,
                events,
            );
            events.push(Event::LevelComplete {
                level: self.level.number,
            });
        } else if self.state.remaining() == 0 && self.has_moved_to_another_tile() {
            self.state.dots = self.level.dots.clone();
            self.state.energizers = self.level.energizers.clone();
            events.push(Event::Refilled);
        }
        won
    }

    /// A board with one dot would otherwise feed a player who stood still on it.
    fn has_moved_to_another_tile(&self) -> bool {
        self.state.player.before.square() != self.state.player.square()
            && self.level.dots.count() + self.level.energizers.count() > 0
    }

    pub(super) fn stop_play(&mut self, status: Status, seconds: f64, events: &mut Vec<Event>) {
        if self.state.fright_left > Ticks::ZERO {
            self.end_fright(events);
        }
        let state = &mut self.state;
        (state.capture, state.fruit_left, state.fruit_score_left) = Default::default();
        state.set_status(status, ticks(seconds));
    }

    pub(super) fn swing_gate(&mut self, gate: usize, open: bool, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.state.gates_open[gate], open) != open {
            events.push(Event::Gate { gate, open });
        }
    }

    /// Whether any part of a walker is on a tile, even through a portal.
    fn overlaps(&self, walker: &Walker, square: Square) -> bool {
        let leans_in = |heading| {
            walker.at.past_centre(heading) > 0
                && self.level.board.beyond(walker.square(), heading) == square
        };
        walker.square() == square || Heading::ALL.into_iter().any(leans_in)
    }
}
