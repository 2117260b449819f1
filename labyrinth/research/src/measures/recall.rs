//! How well the order of the plates was remembered.

use labyrinth_terminals::Ticks;

use super::Turn;
use super::clue_use::Looks;
use labyrinth_rules::floor::Plates;
use labyrinth_rules::grid::Square;
use labyrinth_rules::modes::SectionEvent;
use labyrinth_rules::recording::Timed;
use labyrinth_rules::run::Event;
use labyrinth_rules::symbol::Symbol;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlateStep {
    pub tick: Ticks,
    pub square: Square,
    /// Both count from 1.
    pub attempt: usize,
    pub position: usize,
    pub right: Symbol,
    pub chosen: Symbol,
    pub delay: Option<Ticks>,
    pub junctions_since_look: Option<usize>,
}

/// A plate door may stand beyond the chute, so this covers the whole stay in an area, up to
/// Give up, which shows the order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recall {
    /// The steps of whole attempts.
    pub steps: Vec<PlateStep>,
    pub attempts_to_open: Option<usize>,
    /// How often a guess opens the door.
    pub chance: f64,
}

impl Recall {
    pub(super) fn of(
        plates: &Plates,
        events: &[Timed<Event>],
        looks: &Looks,
        turns: &[Turn],
    ) -> Self {
        let mut recall = Self {
            steps: Vec::new(),
            attempts_to_open: None,
            chance: chance(plates),
        };
        let (mut pending, mut attempt) = (Vec::new(), 1);
        let unaided = events
            .iter()
            .take_while(|(_, event)| !matches!(event, Event::GaveUp { .. }));
        for &(tick, ref event) in unaided {
            match *event {
                Event::Section {
                    event: SectionEvent::PlateStepped(chosen),
                    ..
                } => {
                    let looked = looks.last_before(tick);
                    let turns_by = |tick| turns.partition_point(|turn| turn.tick <= tick);
                    let known = plates
                        .order
                        .get(pending.len())
                        .zip(plates.square_of(chosen));
                    let position = pending.len() + 1;
                    pending.extend(known.map(|(&right, square)| PlateStep {
                        tick,
                        square,
                        attempt,
                        position,
                        right,
                        chosen,
                        delay: looks.delay_at(tick),
                        junctions_since_look:
                            looked.map(|looked| turns_by(tick) - turns_by(looked)),
                    }));
                }
                Event::Section {
                    event: SectionEvent::PlatesJudged { right },
                    ..
                } => {
                    recall.steps.append(&mut pending);
                    recall.attempts_to_open = recall.attempts_to_open.or(right.then_some(attempt));
                    attempt += 1;
                }
                Event::Section {
                    event: SectionEvent::Caught(_),
                    ..
                } => pending.clear(),
                _ => {}
            }
        }
        recall
    }

    /// The share of positions that were right in the first whole attempt.
    pub fn first_share_right(&self) -> Option<f64> {
        let first = || self.steps.iter().filter(|step| step.attempt == 1);
        super::share(
            first().filter(|step| step.chosen == step.right).count(),
            first().count(),
        )
    }

    pub fn right_first_time(&self) -> Option<bool> {
        (!self.steps.is_empty()).then_some(self.attempts_to_open == Some(1))
    }
}

/// A guesser is taken to know whether the order repeats a plate.
fn chance(plates: &Plates) -> f64 {
    let (order, count) = (&plates.order, plates.plates.len());
    let repeats = (1..order.len()).any(|at| order[..at].contains(&order[at]));
    let choices = |at: usize| {
        if repeats {
            count
        } else {
            count.saturating_sub(at)
        }
    };
    (0..order.len())
        .map(|at| 1.0 / choices(at).max(1) as f64)
        .product()
}
