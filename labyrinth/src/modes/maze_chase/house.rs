//! The house: who leaves it when, and the ways in and out.

use labyrinth_terminals::Ticks;

use super::config::GhostConfig;
use super::event::Event;
use super::game::Game;
use super::level::{house_corner, ticks};
use super::motion::Position;
use super::state::GhostPhase;

fn count_after_death(ghost: &GhostConfig) -> u32 {
    ghost.release_after_death.unwrap_or(ghost.release_dots)
}

impl Game {
    fn waiting(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.state.ghosts.len())
            .filter(|&index| self.state.ghosts[index].phase == GhostPhase::Pen)
    }

    /// A dot counts on the shared counter while that runs, or else for the first ghost in line.
    pub(super) fn count_dot(&mut self) {
        let first = self.waiting().next();
        let state = &mut self.state;
        state.starvation = Ticks::ZERO;
        let personal = first.map(|index| &mut state.ghosts[index].release_count);
        if let Some(counter) = state.global_dots.as_mut().or(personal) {
            *counter = counter.saturating_add(1);
        }
    }

    /// Lets out one ghost at most.
    pub(super) fn release_ghosts(&mut self, events: &mut Vec<Event>) {
        let Some(first) = self.waiting().next() else {
            self.state.elroy_hold = false;
            return;
        };
        let ghosts = &self.level.config.ghosts;
        let counted_out = match self.state.global_dots {
            Some(dots) => self
                .waiting()
                .find(|&index| dots >= count_after_death(&ghosts[index])),
            None => (self.state.ghosts[first].release_count >= ghosts[first].release_dots)
                .then_some(first),
        };
        let is_last = self.waiting().nth(1).is_none();
        let state = &mut self.state;
        let starved = state.starvation >= ticks(self.level.settings.starvation_seconds);
        state.starvation += Ticks::ONE;
        let ghost = match counted_out {
            Some(ghost) => {
                // The shared counter stops only by letting out the last ghost itself.
                state.global_dots = state.global_dots.filter(|_| !is_last);
                ghost
            }
            None if starved => {
                state.starvation = Ticks::ONE;
                first
            }
            None => return,
        };
        state.elroy_hold &= !is_last;
        self.set_out(ghost);
        events.push(Event::GhostRelease { ghost });
    }

    /// From its place in the house towards the exit, or straight into the maze if there is none.
    pub(super) fn set_out(&mut self, index: usize) {
        let Some(house) = &self.level.config.house else {
            self.state.ghosts[index].exit_reverse = false;
            return self.join_the_maze(index);
        };
        let ghost = &mut self.state.ghosts[index];
        let corner = house_corner(&self.level.board, house, ghost.walker.at);
        ghost.path = corner
            .into_iter()
            .chain([house.home.into(), house.exit.into()])
            .collect();
        ghost.phase = GhostPhase::Exiting;
    }

    /// Turns an eaten ghost into eyes.
    pub(super) fn send_home(&mut self, index: usize) {
        let ghost = &mut self.state.ghosts[index];
        (ghost.frightened, ghost.reverse, ghost.exit_reverse) = (false, false, false);
        match ghost.phase {
            GhostPhase::Exiting => self.go_in(index, None),
            _ => ghost.phase = GhostPhase::Eyes,
        }
    }

    /// For a ghost on a tile's centre. Says whether it was eyes that have reached their doorstep.
    pub(super) fn enter_if_home(&mut self, index: usize) -> bool {
        let (ghost, doorstep) = (
            &mut self.state.ghosts[index],
            self.level.ghosts[index].doorstep,
        );
        let square = ghost.walker.square();
        let is_home = ghost.phase == GhostPhase::Eyes && doorstep.touched().contains(&square);
        if is_home {
            ghost.walker.at = Position::centre_of(square);
            self.go_in(index, Some(doorstep));
        }
        is_home
    }

    fn go_in(&mut self, index: usize, doorstep: Option<Position>) {
        let (ghost, home) = (&mut self.state.ghosts[index], self.level.ghosts[index].home);
        ghost.phase = GhostPhase::Entering;
        ghost.path = doorstep.into_iter().collect();
        if let Some(house) = &self.level.config.house {
            ghost.path.push(house.home.into());
            ghost
                .path
                .extend(house_corner(&self.level.board, house, home));
            ghost.path.push(home);
        }
    }
}
