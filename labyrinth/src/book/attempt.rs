//! Follows the attempts at one terminal, and keeps the lever of the one under way.

use labyrinth_terminals::{Event as TerminalEvent, Failure, Lever, Ticks};
use serde::{Deserialize, Serialize};

use crate::run::Event;

/// An attempt that is given up sooner than this was a false start, and is no loss.
const FALSE_START: Ticks = Ticks::from_seconds(2.0);

/// Only a player with unlimited time can go on for longer. That attempt leaves no ghost.
pub const LONGEST_GHOST: Ticks = Ticks::from_seconds(120.0);

/// An attempt that was won.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    ticks: u32,
    /// From the drop on, each setting of the lever and the ticks for which it was held.
    lever: Vec<(i8, u32)>,
}

impl Win {
    pub fn time(&self) -> Ticks {
        Ticks(self.ticks)
    }

    pub(crate) fn levers(&self) -> impl Iterator<Item = Lever> {
        let hold = |&(lever, ticks): &(i8, u32)| std::iter::repeat_n(Lever(lever), ticks as usize);
        self.lever.iter().flat_map(hold)
    }

    pub(super) fn hold(&mut self, lever: Lever) {
        self.ticks += 1;
        match self.lever.last_mut() {
            _ if self.ticks > LONGEST_GHOST.0 => self.lever.clear(),
            Some((last, ticks)) if *last == lever.0 => *ticks += 1,
            _ => self.lever.push((lever.0, 1)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Win),
    Lost(Failure),
}

#[derive(Debug, Default)]
pub struct Attempts {
    /// What the attempt under way will be, if it is won.
    rolling: Option<Win>,
}

impl Attempts {
    /// Takes one tick's lever and events, and says if they ended an attempt.
    pub fn follow(&mut self, lever: Lever, events: &[Event]) -> Option<Ending> {
        if let Some(attempt) = &mut self.rolling {
            attempt.hold(lever);
        }
        let mut ending = None;
        for event in events.iter().filter_map(Event::at_terminal) {
            match event {
                TerminalEvent::BallDropped => self.rolling = Some(Win::default()),
                TerminalEvent::Solved { .. } => ending = self.rolling.take().map(Ending::Won),
                TerminalEvent::Failed { cause, after, .. } => {
                    self.rolling = None;
                    let is_false_start = cause == Failure::Reset && after < FALSE_START;
                    ending = (!is_false_start).then_some(Ending::Lost(cause));
                }
                _ => {}
            }
        }
        ending
    }

    /// How long the ball has been rolling, while it is.
    pub fn elapsed(&self) -> Option<Ticks> {
        self.rolling.as_ref().map(Win::time)
    }
}
