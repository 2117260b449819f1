//! The ball of an earlier attempt, to race against.

use std::sync::Arc;

use labyrinth_terminals::{
    Allowance, BallView, Controls, Event, Lever, Maze, Options, Phase, Press, Terminal, Ticks,
};

use super::attempt::{LONGEST_GHOST, Win};

/// Where the ball was at the drop and after each tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost(Vec<BallView>);

impl Ghost {
    /// Plays a win's lever again. There is no ghost unless that wins in the very same time, so a
    /// change to the maze or to the physics can never show a ball that goes astray.
    pub fn of(maze: &Arc<Maze>, win: &Win) -> Option<Self> {
        let (again, ghost) = roll(maze, win.levers(), Allowance::Unlimited)?;
        (again.time() == win.time()).then_some(ghost)
    }

    /// The ball this long after its drop, in the panel's frame, until it is out.
    pub fn ball(&self, after: Ticks) -> Option<BallView> {
        self.0.get(after.0 as usize).copied()
    }
}

impl Win {
    /// Plays one lever setting a tick from the drop. That is a win if the ball gets out within the
    /// terminal's own time limit, and soon enough to leave a ghost.
    pub fn by_playing(maze: &Arc<Maze>, levers: impl Iterator<Item = Lever>) -> Option<Self> {
        roll(maze, levers, Options::default().puzzle_allowance).map(|(win, _)| win)
    }
}

fn roll(
    maze: &Arc<Maze>,
    levers: impl Iterator<Item = Lever>,
    puzzle_allowance: Allowance,
) -> Option<(Win, Ghost)> {
    let options = Options {
        puzzle_allowance,
        ..Options::default()
    };
    let (mut terminal, mut events) = (Terminal::new(maze.clone(), options), Vec::new());
    let drop_the_ball = Controls {
        press: Some(Press::PlaceKey),
        ..Controls::default()
    };
    while terminal.phase() != Phase::Rolling {
        terminal.step(drop_the_ball, &mut events);
    }
    let (mut win, mut balls) = (Win::default(), vec![terminal.view().ball?]);
    for lever in levers.take(LONGEST_GHOST.0 as usize) {
        let controls = Controls {
            lever,
            ..Controls::default()
        };
        terminal.step(controls, &mut events);
        win.hold(lever);
        if terminal.phase() != Phase::Rolling {
            break;
        }
        balls.push(terminal.view().ball?);
    }
    let solved = Event::Solved { after: win.time() };
    events.contains(&solved).then_some((win, Ghost(balls)))
}
