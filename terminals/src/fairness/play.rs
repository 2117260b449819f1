//! Plays a lever script on a fresh terminal. This is the judge of every script that is reported.

use std::sync::Arc;

use crate::{
    Controls, Event, Maze, Options, Outcome, Phase, Press, Script, Slot, Terminal, TerminalView,
    Ticks,
};

/// One attempt, from the drop to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub outcome: Outcome,
    pub time: Ticks,
    /// The terminal at the drop and after each tick.
    pub views: Vec<TerminalView>,
    slots: Vec<Slot>,
}

impl Played {
    /// The ball's centre in the panel's frame, at the drop and after each tick.
    pub fn path(&self) -> impl Iterator<Item = [f32; 2]> {
        self.views
            .iter()
            .filter_map(|view| Some(view.ball?.position))
    }

    /// The same for each other ball, for as long as it rolled.
    pub fn other_paths(&self) -> impl Iterator<Item = Vec<[f32; 2]>> {
        let path_of = |&slot: &Slot| -> Vec<_> {
            let balls = self.views.iter().map_while(|view| view.stance(slot).ball);
            balls.map(|ball| ball.position).collect()
        };
        (self.slots.iter().map(path_of)).filter(|path| !path.is_empty())
    }
}

pub fn play(maze: &Maze, script: &Script) -> Played {
    let mut terminal = Terminal::new(Arc::new(maze.clone()), Options::default());
    let mut events = Vec::new();
    while terminal.phase() != Phase::Rolling {
        terminal.step(
            Controls {
                press: Some(Press::PlaceKey),
                ..Controls::default()
            },
            &mut events,
        );
    }
    let mut views = vec![terminal.view()];
    let mut levers = script.levers();
    loop {
        events.clear();
        let lever = levers.next().unwrap_or_default();
        terminal.step(
            Controls {
                lever,
                ..Controls::default()
            },
            &mut events,
        );
        views.push(terminal.view());
        if let Some((outcome, time)) = events.iter().find_map(ending) {
            return Played {
                outcome,
                time,
                views,
                slots: maze.slots(),
            };
        }
    }
}

fn ending(event: &Event) -> Option<(Outcome, Ticks)> {
    match *event {
        Event::Solved { after } => Some((Outcome::Solved, after)),
        Event::Failed { cause, after, .. } => Some((cause.outcome(), after)),
        _ => None,
    }
}
