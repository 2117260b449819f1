//! Bots that play a run through a player's input. What a bot does is no evidence about people.

mod actions;
mod legs;
mod memory;
mod mover;
mod terminal;

use std::convert::Infallible;
use std::sync::Arc;

use labyrinth_terminals::{Phase, TICK_SECONDS, Ticks};
use labyrinth_text::{Problem, path};

pub use actions::Actions;

use crate::campaign::Campaign;
use crate::floor::Goal;
use crate::grid::{Heading, Square};
use crate::layout::{BarrierId, PropKind, Spot};
use crate::run::{Event, Input, KeyPlace, Outcome, Press, Run, Start};
use legs::{Legs, Stride};
use memory::Memory;
use terminal::TerminalBot;

/// How fast a bot turns its head.
const TURN_RAD_PER_S: f32 = 5.0;

/// The perfect bot needs no time to learn a clue. It looks this long for whoever is watching.
const GLANCE: Ticks = Ticks::from_seconds(2.0);

/// A bot that gets no further for this long stops; a large section adds time for each square.
const PATIENCE: Ticks = Ticks::from_seconds(900.0);
const PATIENCE_PER_SQUARE: Ticks = Ticks::from_seconds(2.0);

/// A bot with no way on waits this long, since a pursuer may be all that bars it.
const BAFFLED_FOR: Ticks = Ticks::from_seconds(10.0);

/// A court and a section.
const PLACES_PER_AREA: usize = 2;

pub struct Bot {
    /// The perfect bot has none: it knows the section as the clue shows it.
    memory: Option<Memory>,
    terminal: TerminalBot,
    legs: Legs,
    /// How long it has read the clue that is showing.
    looked: Ticks,
    /// The furthest place reached, and when.
    furthest: Option<(usize, Ticks)>,
    /// How long it has seen no way to what it needs.
    baffled: Ticks,
    /// The number of the first area of the round that all this is about.
    round: usize,
    /// In the endless labyrinth, the number of the area after which it stops.
    last_area: Option<usize>,
    collects_keepsakes: bool,
}

impl Bot {
    /// Remembers every clue, and walks the shortest way.
    pub fn perfect() -> Self {
        Self {
            memory: None,
            terminal: TerminalBot::default(),
            legs: Legs::default(),
            looked: Ticks::ZERO,
            furthest: None,
            baffled: Ticks::ZERO,
            round: 0,
            last_area: None,
            collects_keepsakes: false,
        }
    }

    /// Its memory of a clue fades. It explores when lost, and goes back to Hold where it can.
    pub fn forgetful(seed: u64) -> Self {
        Self {
            memory: Some(Memory::new(seed)),
            ..Self::perfect()
        }
    }

    /// In the endless labyrinth, it has finished once it leaves the area of this number.
    pub fn as_far_as(self, area_number: usize) -> Self {
        Self {
            last_area: Some(area_number),
            ..self
        }
    }

    /// It fetches each section's keepsake before it leaves.
    pub fn collecting(self) -> Self {
        Self {
            collects_keepsakes: true,
            ..self
        }
    }

    /// Its name on the command line and in recordings.
    pub fn name(&self) -> &'static str {
        if self.memory.is_some() {
            "forgetful"
        } else {
            "perfect"
        }
    }

    /// Once there is nothing more for it to do: whether it reached the end.
    pub fn finished(&self, run: &Run) -> Option<bool> {
        let won_alone =
            || run.terminal(0).is_none() && run.section(0).is_some_and(|section| section.is_won());
        let far_enough = self.last_area.is_some_and(|last| {
            let areas_left = run.place_index() / PLACES_PER_AREA;
            run.campaign().area_number(areas_left) > last
        });
        let stalled = self.furthest.is_some_and(|(furthest, since)| {
            let patience = run.layout().places.get(furthest).map(|place| {
                let squares = (place.grid.columns() * place.grid.rows()) as u32;
                PATIENCE + Ticks(PATIENCE_PER_SQUARE.0 * squares)
            });
            patience.is_some_and(|patience| run.tick() - since > patience)
        });
        match run.outcome() {
            Some(outcome) => Some(outcome == Outcome::Finished),
            None if won_alone() || far_enough => Some(true),
            None => (self.baffled > BAFFLED_FOR || stalled).then_some(false),
        }
    }

    /// Plays on with a body of its own, showing `each` every tick. Says whether it reached the end.
    pub fn play<E>(
        &mut self,
        run: &mut Run,
        mut each: impl FnMut(&Run, Input, &[Event]) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut events = Vec::new();
        loop {
            if let Some(finished) = self.finished(run) {
                return Ok(finished);
            }
            let input = self.act(run).input_without_window(run);
            events.clear();
            run.step(input, &mut events);
            each(run, input, &events)?;
        }
    }

    /// What to do in the next tick. Ask once a tick.
    pub fn act(&mut self, run: &Run) -> Actions {
        self.follow_round(run);
        if run.awaits_area()
            || self
                .furthest
                .is_none_or(|(place, _)| run.place_index() > place)
        {
            self.furthest = Some((run.place_index(), run.tick()));
        }
        let actions = self.choose(run);
        self.baffled = if actions.is_some() {
            Ticks::ZERO
        } else {
            self.baffled + Ticks::ONE
        };
        let mut actions = actions.unwrap_or_else(|| standing(run));
        if self.memory.as_mut().is_some_and(Memory::take_call_up) {
            actions.press = actions.press.or(Some(Press::CallUpClue));
        }
        if self.memory.is_some() && run.accepts(Press::GiveUp) {
            actions.press = Some(Press::GiveUp);
        }
        actions
    }

    /// Each round numbers its areas and places afresh.
    fn follow_round(&mut self, run: &Run) {
        let round = run.campaign().area_number(0);
        if std::mem::replace(&mut self.round, round) != round {
            (self.terminal, self.legs, self.furthest) = Default::default();
            self.memory.iter_mut().for_each(Memory::forget_trip);
        }
    }

    fn choose(&mut self, run: &Run) -> Option<Actions> {
        if run.terminal(0).is_none() {
            let exit = run.place().world_square(run.section(0)?.section().exit);
            self.recall(run, exit);
            let stride = match self.legs.is_free(run) {
                true => self.legs.within_section(run, Goal::Finish),
                false => self.legs.towards(run, exit),
            };
            return Some(moving(run, stride?));
        }
        if let Some(square) = run
            .keepsake_here()
            .filter(|_| self.collects_keepsakes && run.key() == KeyPlace::Hand)
        {
            return Some(moving(run, self.legs.towards(run, square)?));
        }
        match (run.key(), run.next_gate()) {
            (KeyPlace::Hand, Some(area)) | (KeyPlace::Tray(area), _) => self.solve(run, area),
            (KeyPlace::Hand, None) if run.campaign().round().is_some() => self.await_area(run),
            (KeyPlace::Pedestal, _) => self.walk_in(run),
            (KeyPlace::Hand, None) => {
                let last = run.campaign().areas.len() - 1;
                self.press(run, last, PropKind::Pedestal, Press::Pedestal)
            }
            (KeyPlace::InTransit(area) | KeyPlace::Chute(area), _)
                if self.wants_to_look(run, area) =>
            {
                self.study(run, area)
            }
            (KeyPlace::InTransit(area) | KeyPlace::Chute(area), _) => {
                self.press(run, area, PropKind::Chute, Press::Chute(area))
            }
        }
    }

    fn solve(&mut self, run: &Run, area: usize) -> Option<Actions> {
        self.looked = Ticks::ZERO;
        let (mut actions, there) = self.approach(run, area, PropKind::Terminal)?;
        if there {
            actions.press = Some(Press::PlaceKey(area)).filter(|&press| run.accepts(press));
            actions.lever = self.terminal.lever(run, area)?;
        }
        Some(actions)
    }

    /// Waits for the home's door to open, and goes in.
    fn walk_in(&mut self, run: &Run) -> Option<Actions> {
        if run.blocks(BarrierId::HomeDoor) {
            return Some(standing(run));
        }
        Some(moving(run, self.legs.towards(run, run.walks_end()?)?))
    }

    /// Goes to the room where the next terminal will be made, and stands there.
    fn await_area(&mut self, run: &Run) -> Option<Actions> {
        let room = run.layout().places.last()?;
        let middle = Square::new(room.grid.columns() / 2, room.grid.rows() / 2);
        let goal = room.world_square(middle);
        self.recall(run, goal);
        Some(moving(run, self.legs.towards(run, goal)?))
    }

    fn wants_to_look(&self, run: &Run, area: usize) -> bool {
        let near = run.terminal_within_reach() == Some(area);
        let returning = self.memory.as_ref().is_some_and(Memory::is_returning);
        match run.terminal(area).map(|terminal| terminal.phase) {
            Some(Phase::Opening | Phase::AwaitingLook | Phase::Revealing) => near,
            // The forgetful bot reads until it presses Hold or the clue turns away.
            Some(Phase::Showing) => match &self.memory {
                Some(memory) => near && (returning || !memory.has_read_enough(run, area)),
                None => near && self.looked < GLANCE,
            },
            Some(Phase::Held) => returning,
            _ => false,
        }
    }

    fn study(&mut self, run: &Run, area: usize) -> Option<Actions> {
        let (mut actions, there) = self.approach(run, area, PropKind::Terminal)?;
        let hold = match run.terminal(area)?.phase {
            Phase::Showing => {
                self.looked += Ticks::ONE;
                self.memory
                    .as_mut()
                    .is_some_and(|memory| memory.read(run, area, self.looked))
            }
            Phase::Held => {
                self.looked = Ticks::ZERO;
                there
            }
            _ => false,
        };
        actions.press = Some(Press::Hold(area)).filter(|&press| hold && run.accepts(press));
        Some(actions)
    }

    fn press(&mut self, run: &Run, area: usize, kind: PropKind, press: Press) -> Option<Actions> {
        let (mut actions, there) = self.approach(run, area, kind)?;
        actions.press = Some(press).filter(|&press| there && run.accepts(press));
        Some(actions)
    }

    /// Lets the forgetful bot's memory choose the next squares, once the last are walked.
    fn recall(&mut self, run: &Run, goal: Square) {
        if let Some(memory) = &mut self.memory
            && self.legs.is_free(run)
            && let Some(route) = memory.next(run, goal)
        {
            self.legs.take(run, route);
        }
    }

    /// Goes to where a prop is used from. Once there it says so, and stands facing the prop.
    fn approach(&mut self, run: &Run, area: usize, kind: PropKind) -> Option<(Actions, bool)> {
        let prop = run.layout().prop(area, kind)?;
        let (here, stand) = (run.pose().spot(), prop.standing_spot());
        if here.square() != stand.square() {
            self.recall(run, stand.square());
            return Some((moving(run, self.legs.towards(run, stand.square())?), false));
        }
        // With a pursuer behind, there is no time to stop at a chute.
        if kind == PropKind::Chute && run.key() == KeyPlace::Chute(area) {
            return Some((moving(run, self.legs.towards(run, stand.square())?), true));
        }
        let there = here.distance(stand) < legs::SETTLED_M;
        let stride = if there { here } else { stand };
        let mut actions = Actions {
            yaw_rad: turned(run, bearing(here, prop.at)),
            ..standing(run)
        };
        actions.aim(here, stride);
        Some((actions, there))
    }
}

/// Has the perfect bot play from the first court to the end. Gives its time, or the area
/// that it could not finish.
pub fn play_through(campaign: &Arc<Campaign>) -> Result<Ticks, Problem> {
    let mut run = Run::new(Arc::clone(campaign), Start::default());
    let Ok(finished) = Bot::perfect().play(&mut run, |_, _, _| Ok::<_, Infallible>(()));
    let unsolved =
        (0..campaign.areas.len()).find(|&area| run.solved_areas().all(|solved| solved != area));
    match (finished, unsolved) {
        (true, None) => Ok(run.tick()),
        (true, Some(area)) => Err(Problem::new(
            path!["areas", area],
            "this area can be skipped",
        )),
        (false, _) => {
            let message = "a bot that knows every clue could not finish this area";
            Err(Problem::new(path!["areas", run.place().area], message))
        }
    }
}

fn standing(run: &Run) -> Actions {
    Actions {
        yaw_rad: run.pose().yaw_rad(),
        ..Actions::default()
    }
}

/// Runs along a stride at once, while the head turns to follow.
fn moving(run: &Run, stride: Stride) -> Actions {
    let here = run.pose().spot();
    match stride {
        Stride::To(spot) if here.distance(spot) < legs::SETTLED_M => standing(run),
        Stride::To(spot) => {
            let mut actions = Actions {
                yaw_rad: turned(run, bearing(here, spot)),
                run: true,
                ..standing(run)
            };
            actions.aim(here, spot);
            actions
        }
        Stride::Wish(wish) => {
            let ahead = |heading: Heading| turned(run, bearing(here, here.ahead(heading, 1.0)));
            Actions {
                wish,
                yaw_rad: wish.map_or(run.pose().yaw_rad(), ahead),
                ..standing(run)
            }
        }
    }
}

fn bearing(from: Spot, to: Spot) -> f32 {
    libm::atan2f(from.x - to.x, from.z - to.z)
}

/// The yaw after one tick of turning towards `wanted_rad`.
fn turned(run: &Run, wanted_rad: f32) -> f32 {
    use std::f32::consts::{PI, TAU};
    let (yaw, most) = (run.pose().yaw_rad(), TURN_RAD_PER_S * TICK_SECONDS);
    yaw + ((wanted_rad - yaw + PI).rem_euclid(TAU) - PI).clamp(-most, most)
}
