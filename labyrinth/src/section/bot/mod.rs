//! Where a bot should walk next in a section. It sees the state, and changes it only by walking.

mod dodge;

use std::collections::VecDeque;

use labyrinth_terminals::TICKS_PER_SECOND;

use super::SectionState;
use crate::floor::{
    BallKeyIs, Goal, RUN_SQUARES_PER_S, SectionInput, SectionStatus, Setting, WALK_SQUARES_PER_S,
};
use crate::grid::{Heading, Point, Square};
use crate::modes::BoardBot;
use dodge::Dodger;

/// How near a square's centre the bot comes before it turns for the next. This is inside a plate,
/// and keeps the body clear of a corner.
const ARRIVED: f32 = 0.25;

/// A bot this far from its next square has been moved, and plans again.
const LOST: f32 = 2.0;

/// How near the centre of a shut door the body can come.
const DOOR_STANDOFF: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotStyle {
    /// Foresees the pursuers, and leads them round loops to get past.
    #[default]
    Wary,
    /// Takes the shortest walk whatever is on it.
    Heedless,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SectionBot {
    style: BotStyle,
    /// What the plan was made for. When any of it changes, the plan is made again.
    occasion: Option<Occasion>,
    /// The squares on the way at which something happens.
    stops: VecDeque<Square>,
    plan: VecDeque<Square>,
    dodger: Dodger,
    on_board: BoardBot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Occasion {
    goal: Goal,
    status: SectionStatus,
    catches: u32,
    finds: usize,
    plates_stepped: usize,
    doors_unlocked: usize,
}

impl SectionBot {
    pub fn new(style: BotStyle) -> Self {
        Self {
            style,
            ..Self::default()
        }
    }

    /// The point to go straight for, at [`SectionBot::squares_per_s`]; ask every tick. At the
    /// goal it is the goal's centre. There is none if the goal cannot be reached.
    pub fn next(&mut self, state: &SectionState, position: Point, goal: Goal) -> Option<Point> {
        let occasion = Occasion {
            goal,
            status: state.status,
            catches: state.catches,
            finds: state.finds_taken(),
            plates_stepped: state.plates_stepped.len(),
            doors_unlocked: state
                .barriers
                .iter()
                .filter(|barrier| barrier.unlocked)
                .count(),
        };
        let here = position.square();
        if self
            .plan
            .front()
            .is_none_or(|next| position.distance(next.centre()) > LOST)
        {
            self.plan = VecDeque::from([here]);
            self.occasion = None;
        }
        // Plans change only at a square's centre, where every way on is clear of the walls.
        if position.distance(self.plan[0].centre()) <= ARRIVED {
            if self.occasion.replace(occasion) != Some(occasion) {
                self.plan_walk(state, here, goal);
            }
            self.stops
                .pop_front_if(|stop| *stop == here && self.plan.len() > 1);
            if self.style == BotStyle::Wary
                && state.is_underway()
                && let Some(pursuit) = state.mode.play().pursuit()
                && self.stops.front().is_some_and(|&stop| stop != here)
            {
                self.dodger
                    .revise(state, pursuit, &mut self.plan, &self.stops);
            }
            if self.plan.len() > 1 {
                self.plan.pop_front();
            } else if here != state.square_of(goal) {
                return None;
            }
        }
        Some(self.plan[0].centre())
    }

    /// The direction to wish for while the rules carry the body. It wins the game first, and only
    /// then makes for the goal.
    pub fn wish(&mut self, state: &SectionState, goal: Goal) -> Option<Heading> {
        self.plan.clear();
        let goal = (state.status == SectionStatus::Finished).then(|| state.square_of(goal));
        state.mode.play().wish(&mut self.on_board, goal)
    }

    /// The speed that the plans count on: running, wherever that is allowed.
    pub fn squares_per_s(state: &SectionState) -> f32 {
        if state.allows_running() {
            RUN_SQUARES_PER_S
        } else {
            WALK_SQUARES_PER_S
        }
    }

    fn plan_walk(&mut self, state: &SectionState, here: Square, goal: Goal) {
        let finish = state.square_of(Goal::Finish);
        let to = state.square_of(goal);
        // A sealed cave is left only by way of its door.
        let walk = state
            .walk(here, to)
            .or_else(|| state.walk(here, finish).filter(|_| !state.is_unlocked(to)));
        (self.plan, self.stops) = match walk {
            Some(walk) => (walk.squares.into(), walk.stops.into()),
            None => (VecDeque::from([here]), VecDeque::new()),
        };
        self.dodger = Dodger::default();
        if self.style == BotStyle::Wary
            && let Some(way) =
                (state.mode.play()).first_way(state, here, self.stops.make_contiguous())
            && let Some(&first) = way.last()
        {
            self.stops.retain(|&stop| stop != first);
            self.stops.push_front(first);
            self.plan = way.into();
        }
    }
}

impl SectionState {
    fn square_of(&self, goal: Goal) -> Square {
        match goal {
            Goal::Square(square) => square,
            Goal::Finish if self.is_underway() => self.section.mode.rules().goal(&self.section),
            Goal::Finish => self.section.exit,
        }
    }
}

/// A bot with a body of its own, for trying a section out without a world around it.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    bot: SectionBot,
    position: Point,
}

impl Rehearsal {
    pub fn new(state: &SectionState, style: BotStyle) -> Self {
        Self {
            bot: SectionBot::new(style),
            position: state.section.start(state.setting).centre(),
        }
    }

    /// The next tick's input, or none if the goal cannot be reached.
    pub fn input(&mut self, state: &SectionState, goal: Goal) -> Option<SectionInput> {
        if let Some(position) = state.carried() {
            self.position = position;
            return Some(SectionInput {
                wish: self.bot.wish(state, goal),
                ..SectionInput::at(position)
            });
        }
        let aim = self.bot.next(state, self.position, goal)?;
        let next = self.position.towards(
            aim,
            SectionBot::squares_per_s(state) / TICKS_PER_SECOND as f32,
        );
        if state.is_passable(aim.square()) || next.distance(aim) >= DOOR_STANDOFF {
            self.position = next;
        }
        let ball_key = if goal == Goal::Finish {
            BallKeyIs::Carried
        } else {
            BallKeyIs::Elsewhere
        };
        Some(SectionInput {
            ball_key,
            ..SectionInput::at(self.position)
        })
    }
}

/// Plays from the section's start through each goal in turn, and says whether all were reached
/// with no catch. It gives up after walking every floor square forty times over.
pub fn rehearse(state: &mut SectionState, style: BotStyle, goals: &[Goal]) -> bool {
    let floor = state.section.grid.open_squares().count();
    let mut patience = 0..floor * 40 * TICKS_PER_SECOND as usize / WALK_SQUARES_PER_S as usize;
    let mut rehearsal = Rehearsal::new(state, style);
    let mut events = Vec::new();
    goals.iter().all(|&goal| {
        loop {
            let reached = match goal {
                Goal::Square(square) => state.player == Some(square),
                Goal::Finish => {
                    state.status == SectionStatus::Finished
                        && (state.setting == Setting::Alone
                            || state.player == Some(state.section.exit))
                }
            };
            if reached || state.catches > 0 {
                return state.catches == 0;
            }
            let Some(input) = patience.next().and_then(|_| rehearsal.input(state, goal)) else {
                return false;
            };
            events.clear();
            state.step(input, &mut events);
        }
    })
}
