//! A ghost's movement through its phases.

use labyrinth_terminals::Ticks;

use super::event::Event;
use super::game::Game;
use super::level::ticks;
use super::motion::stride;
use super::state::{Ghost, GhostPhase};
use crate::floor::Pace;
use crate::grid::{Heading, Square};

impl Ghost {
    /// Whether it can catch or be caught: in the corridors, or on its last stretch towards them.
    pub fn is_abroad(&self) -> bool {
        self.phase == GhostPhase::Roaming
            || (self.phase == GhostPhase::Exiting && self.path.len() == 1)
    }
}

impl Game {
    pub(super) fn move_ghost(&mut self, index: usize, events: &mut Vec<Event>) {
        let distance = self.ghost_stride(index);
        let ghost = &mut self.state.ghosts[index];
        match ghost.phase {
            GhostPhase::Pen => {}
            GhostPhase::Roaming | GhostPhase::Eyes => self.roam(index, distance, events),
            GhostPhase::Exiting => {
                ghost.walker.follow(&mut ghost.path, distance);
                ghost.planned = ghost.walker.heading;
                if ghost.path.is_empty() {
                    self.join_the_maze(index);
                }
            }
            GhostPhase::Entering => {
                ghost.walker.follow(&mut ghost.path, distance);
                ghost.planned = ghost.walker.heading;
                if ghost.path.is_empty() {
                    ghost.phase = GhostPhase::Reviving;
                    ghost.revive_left = ticks(self.level.config.revive_seconds);
                    events.push(Event::GhostRevived { ghost: index });
                }
            }
            GhostPhase::Reviving => {
                ghost.revive_left = ghost.revive_left - Ticks::ONE;
                if ghost.revive_left == Ticks::ZERO {
                    self.set_out(index);
                }
            }
        }
    }

    fn ghost_stride(&self, index: usize) -> i64 {
        let (settings, ghost) = (&self.level.settings, &self.state.ghosts[index]);
        let usual = match ghost.phase {
            GhostPhase::Eyes | GhostPhase::Entering => return stride(settings.eyes_speed),
            GhostPhase::Roaming if ghost.frightened => settings.frightened_speed,
            GhostPhase::Roaming => (self.elroy_speed(index))
                .or(self.config().ghosts[index].speed)
                .unwrap_or(settings.ghost_speed),
            _ => return stride(settings.house_speed),
        };
        let speed = match self.level.board.tunnels.contains(ghost.walker.square()) {
            true => usual.min(settings.tunnel_speed),
            false => usual,
        };
        stride(speed) * i64::from(self.ghost_pace.percent()) / i64::from(Pace::FULL.percent())
    }

    pub(super) fn elroy_speed(&self, index: usize) -> Option<f64> {
        let mut stages = self.config().ghosts[index].elroy.iter();
        let stage = stages.rfind(|stage| self.state.remaining() <= stage.remaining)?;
        (!self.state.elroy_hold).then_some(stage.speed)
    }

    /// The tile that a ghost would reach from `square`, if it is open to that ghost.
    pub(super) fn ghost_way(
        &self,
        index: usize,
        square: Square,
        heading: Heading,
    ) -> Option<Square> {
        let next = self.level.board.beyond(square, heading);
        let passes = |gate: usize| {
            self.state.gates_open[gate]
                || self.config().gates[gate].ghosts_pass
                || self.state.ghosts[index].phase.is_eyes()
        };
        (self.level.board.is_floor(next) && self.level.gate_at(next).is_none_or(passes))
            .then_some(next)
    }

    /// A ghost turns as it leaves a tile's centre, so it is past the centre only once it has.
    fn roam(&mut self, index: usize, mut distance: i64, events: &mut Vec<Event>) {
        let walker = &mut self.state.ghosts[index].walker;
        let to_centre = -walker.past_centre();
        if (0..distance).contains(&to_centre) {
            walker.advance(to_centre, None);
            distance -= to_centre;
            if self.enter_if_home(index) {
                return;
            }
            self.turn_at_centre(index);
        }

        let walker = self.state.ghosts[index].walker;
        let next = self.ghost_way(index, walker.square(), walker.heading);
        let ghost = &mut self.state.ghosts[index];
        if next.is_none() && walker.past_centre() > 0 {
            // It set out or revived half in a shut gate.
            ghost.walker.heading = walker.heading.reversed();
        }
        let Some(crossing) = ghost.walker.advance(distance, next) else {
            return;
        };
        if std::mem::take(&mut ghost.reverse) {
            ghost.planned = walker.heading.reversed();
        }
        if crossing.by_portal {
            events.push(Event::Portal {
                ghost: Some(index),
                from: crossing.from,
                to: crossing.to,
            });
        }
    }

    fn turn_at_centre(&mut self, index: usize) {
        let Ghost {
            walker,
            planned,
            phase,
            ..
        } = self.state.ghosts[index];
        let square = walker.square();
        // A gate may have shut since the plan was made, and eyes go by the signposts alone.
        let heading = match self.ghost_way(index, square, planned) {
            Some(_) if phase == GhostPhase::Roaming => planned,
            _ => self.choose(index, square, walker.heading),
        };
        self.state.ghosts[index].walker.heading = heading;
        self.plan_ahead(index);
    }

    fn plan_ahead(&mut self, index: usize) {
        let walker = self.state.ghosts[index].walker;
        self.state.ghosts[index].planned =
            match self.ghost_way(index, walker.square(), walker.heading) {
                Some(next) => self.choose(index, next, walker.heading),
                None => walker.heading,
            };
    }

    /// Starts roaming from where it stands, at the house's exit or at its home in the maze.
    pub(super) fn join_the_maze(&mut self, index: usize) {
        let config = &self.level.config;
        let ghost = &mut self.state.ghosts[index];
        let usual = config
            .house
            .map_or(config.ghosts[index].direction, |house| house.exit_direction);
        let heading = if std::mem::take(&mut ghost.exit_reverse) {
            usual.reversed()
        } else {
            usual
        };
        (ghost.phase, ghost.walker.heading) = (GhostPhase::Roaming, heading);
        self.make_first_plan(index);
    }

    /// On a centre a ghost keeps the heading that it was given. Between two, it looks ahead.
    pub(super) fn make_first_plan(&mut self, index: usize) {
        let walker = self.state.ghosts[index].walker;
        self.state.ghosts[index].planned = match walker.past_centre() {
            0 => walker.heading,
            ..0 => self.choose(index, walker.square(), walker.heading),
            _ => return self.plan_ahead(index),
        };
    }
}
