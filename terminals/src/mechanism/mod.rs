//! The machine around the maze: tray, timer, swivel, Hold and gate.

mod animation;
mod controls;
#[cfg(all(test, target_arch = "x86_64"))]
mod golden;
mod stored;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use animation::Still;
pub use controls::{Allowance, Controls, Options, Press};
pub use stored::StoredTerminal;
pub use view::{Back, Phase, TerminalView};

use crate::physics::Attempt;
use crate::pieces::SWALLOW_TIME;
use crate::{Event, Failure, Lever, Maze, TICKS_PER_SECOND, Ticks};

const TRAY_TIME: Ticks = Ticks::from_seconds(0.7);
const EMERGE_TIME: Ticks = Ticks::from_seconds(0.35);
const START_TIME: Ticks = Ticks(TRAY_TIME.0 + EMERGE_TIME.0);
const LEAVE_TIME: Ticks = Ticks::from_seconds(1.1);
const GATE_TIME: Ticks = Ticks::from_seconds(2.0);
const SWIVEL_TIME: Ticks = Ticks::from_seconds(0.7);
const SPIN_TIME: Ticks = Ticks::from_seconds(1.2);

const _: () = assert!(
    SWALLOW_TIME.0 + SPIN_TIME.0 + TRAY_TIME.0 + START_TIME.0 < 4 * TICKS_PER_SECOND,
    "failure must be cheap: under four seconds to the next drop"
);

#[derive(Clone, Debug)]
enum State {
    Idle {
        key: bool,
    },
    Starting,
    Rolling(Box<Attempt>),
    Leaving(Still),
    /// `clue` turns false if the key is picked up this early.
    Opening {
        still: Still,
        clue: bool,
    },
    AwaitingLook,
    Clue(Clue),
    Failing {
        still: Still,
        cause: Failure,
    },
    Returning,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clue {
    seen: Ticks,
    held: bool,
    /// The time is up or the key is found, and the panel is on its way home.
    over: bool,
    /// From zero on the maze side to [`SWIVEL_TIME`] on the clue side.
    swivel: Ticks,
}

impl Clue {
    fn faces_player(self) -> bool {
        self.swivel.0 * 2 > SWIVEL_TIME.0
    }
}

/// One terminal with its gate. Equal terminals given equal input stay equal.
#[derive(Clone, Debug)]
pub struct Terminal {
    maze: Arc<Maze>,
    options: Options,
    state: State,
    /// How long it has been in this state.
    age: Ticks,
    lever: Lever,
    /// How long the gate has been opening. It never closes.
    gate: Ticks,
    /// Whether the player has faced a clue here.
    looked: bool,
    /// How long the pieces that move by themselves have run since the last drop.
    free_clock: Ticks,
}

impl Terminal {
    pub fn new(maze: Arc<Maze>, options: Options) -> Self {
        Self {
            maze,
            options,
            state: State::Idle { key: false },
            age: Ticks::ZERO,
            lever: Lever::REST,
            gate: Ticks::ZERO,
            looked: false,
            free_clock: Ticks::ZERO,
        }
    }

    /// Takes effect at once, on a running timer too.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
        if let State::Rolling(attempt) = &mut self.state {
            attempt.limit = options.puzzle_allowance.of(self.maze.time_limit());
        }
    }

    /// Whether a press would do anything now.
    pub fn accepts(&self, press: Press) -> bool {
        match (press, &self.state) {
            (Press::PlaceKey, State::Idle { .. }) | (Press::Reset, State::Rolling(_)) => true,
            (
                Press::Retry,
                State::Idle { .. } | State::Rolling(_) | State::Failing { .. } | State::Returning,
            ) => true,
            (Press::TakeKey, State::Idle { key }) => *key,
            (Press::Hold, State::Clue(clue)) => !clue.over && (clue.held || self.options.hold),
            _ => false,
        }
    }

    /// Whether the Ball Key is here: from [`Event::KeyAccepted`] to [`Event::KeySent`] or
    /// [`Event::KeyTaken`].
    pub fn holds_key(&self) -> bool {
        match self.state {
            State::Idle { key } => key,
            State::Opening { .. } | State::AwaitingLook | State::Clue(_) => false,
            _ => true,
        }
    }

    /// From 0 (shut) to 1 (open).
    pub fn gate_open(&self) -> f32 {
        self.gate.share_of(GATE_TIME)
    }

    /// The player has picked up the key that this terminal sent, which ends its clue.
    pub fn key_collected(&mut self) {
        match &mut self.state {
            State::Opening { clue, .. } => *clue = false,
            State::AwaitingLook => self.enter(State::Idle { key: false }),
            State::Clue(clue) => (clue.over, clue.held) = (true, false),
            _ => {}
        }
    }

    /// Advances one tick. A press that [`Self::accepts`] refuses is ignored.
    pub fn step(&mut self, controls: Controls, events: &mut Vec<Event>) {
        self.lever = controls.lever;
        self.age += Ticks::ONE;
        self.free_clock += Ticks::ONE;
        if let Some(press) = controls.press.filter(|&press| self.accepts(press)) {
            self.press(press, events);
        }
        match &mut self.state {
            State::Starting if self.age >= START_TIME => self.drop_ball(events),
            State::Rolling(attempt) => {
                if let Some(outcome) = attempt.step(controls.lever, |event| events.push(event)) {
                    self.end_attempt(outcome.failure(), events);
                }
            }
            State::Leaving(still) if self.age >= LEAVE_TIME => {
                let still = still.clone();
                events.extend([Event::KeySent, Event::TrayRising]);
                events.extend((self.gate < GATE_TIME).then_some(Event::GateOpening));
                self.enter(State::Opening {
                    still,
                    clue: self.options.clue,
                });
            }
            &mut State::Opening { clue, .. } => self.open_gate(clue, events),
            State::AwaitingLook if controls.clue_in_view => self.reveal(),
            &mut State::Clue(clue) => self.run_clue(clue, events),
            &mut State::Failing { cause, .. } => self.fail(cause, events),
            State::Returning if self.age >= TRAY_TIME => {
                events.push(Event::KeyReturned);
                self.enter(State::Idle { key: true });
            }
            _ => {}
        }
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.age = Ticks::ZERO;
    }

    fn press(&mut self, press: Press, events: &mut Vec<Event>) {
        match press {
            Press::PlaceKey => {
                events.push(Event::KeyAccepted);
                self.enter(State::Starting);
            }
            Press::TakeKey => {
                events.push(Event::KeyTaken);
                self.enter(State::Idle { key: false });
            }
            Press::Reset => self.end_attempt(Some(Failure::Reset), events),
            Press::Retry => {
                self.end_attempt(Some(Failure::Reset), events);
                self.press(Press::PlaceKey, events);
                // The tray is down already, and only the ball has yet to come out.
                self.age = TRAY_TIME;
                self.free_clock += TRAY_TIME;
            }
            Press::Hold => {
                if let State::Clue(clue) = &mut self.state {
                    clue.held = !clue.held;
                    events.push(if clue.held {
                        Event::HoldEngaged
                    } else {
                        Event::HoldReleased
                    });
                }
            }
        }
    }

    /// Every attempt gets a fresh world, so that the same lever gives the same game.
    fn drop_ball(&mut self, events: &mut Vec<Event>) {
        self.enter(State::Rolling(Box::new(Attempt::new(&self.maze))));
        self.set_options(self.options);
        self.free_clock = Ticks::ZERO;
        events.push(Event::BallDropped);
    }

    fn end_attempt(&mut self, failure: Option<Failure>, events: &mut Vec<Event>) {
        let State::Rolling(attempt) = &self.state else {
            return;
        };
        let (still, after, at) = (Still::of(attempt), attempt.elapsed(), attempt.position());
        let (event, state) = match failure {
            None => (Event::Solved { after }, State::Leaving(still)),
            Some(cause) => (
                Event::Failed { cause, after, at },
                State::Failing { still, cause },
            ),
        };
        events.push(event);
        self.enter(state);
    }

    fn fail(&mut self, cause: Failure, events: &mut Vec<Event>) {
        if self.age == pause_after(cause) + Ticks::ONE {
            events.push(Event::Swivelling);
        } else if self.age >= pause_after(cause) + SPIN_TIME {
            events.push(Event::TrayRising);
            self.enter(State::Returning);
        }
    }

    /// The gate finishes before the panel swivels, so that it does not draw the eye from the clue.
    fn open_gate(&mut self, clue: bool, events: &mut Vec<Event>) {
        if self.gate < GATE_TIME {
            self.gate += Ticks::ONE;
            events.extend((self.gate == GATE_TIME).then_some(Event::GateOpened));
        }
        if self.age < GATE_TIME {
            return;
        }
        if clue {
            self.offer_clue();
        } else {
            self.enter(State::Idle { key: false });
        }
    }

    fn offer_clue(&mut self) {
        let waits = self.options.wait_for_look && !self.looked;
        self.enter(if waits {
            State::AwaitingLook
        } else {
            State::Clue(Clue::default())
        });
    }

    fn reveal(&mut self) {
        self.looked = true;
        self.offer_clue();
    }

    fn clue_time(&self) -> Option<Ticks> {
        self.options
            .clue_allowance
            .of(self.options.clue_time.unwrap_or(self.maze.clue_time()))
    }

    fn run_clue(&mut self, before: Clue, events: &mut Vec<Event>) {
        let mut clue = before;
        let shows = !clue.held && !clue.over;
        clue.swivel = if shows {
            (clue.swivel + Ticks::ONE).min(SWIVEL_TIME)
        } else {
            clue.swivel - Ticks::ONE
        };
        if clue.swivel != before.swivel && [Ticks::ZERO, SWIVEL_TIME].contains(&before.swivel) {
            events.push(Event::Swivelling);
        }
        if clue.faces_player() != before.faces_player() {
            events.push(if clue.faces_player() {
                Event::ClueShown
            } else {
                Event::ClueHidden
            });
        }
        // The timer runs from the moment that the clue can be seen, or Hold would give free looks.
        if let Some(time) = self.clue_time().filter(|_| shows && clue.faces_player()) {
            clue.seen += Ticks::ONE;
            clue.over = clue.seen >= time;
            events.extend(clue.over.then_some(Event::ClueExpired));
        }
        self.state = State::Clue(clue);
        if clue.over && clue.swivel == Ticks::ZERO {
            self.enter(State::Idle { key: false });
        }
    }
}

/// How long the player is left to see what went wrong before the panel spins.
fn pause_after(cause: Failure) -> Ticks {
    if cause.is_by_hazard() {
        SWALLOW_TIME
    } else {
        Ticks::ZERO
    }
}
