//! A stay: one player in one area, from the first step into its court to the first into the next.

use std::collections::BTreeMap;

use labyrinth_rules::grid::Square;
use labyrinth_rules::run::{Event, Outcome};
use labyrinth_terminals::{Event as Machine, Ticks};

use super::Step;
use super::trace::Trace;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stay {
    pub area: usize,
    pub reached: Ticks,
    /// When the terminal was first solved, and when the Ball Key was first found.
    pub solved: Option<Ticks>,
    pub key_found: Option<Ticks>,
    /// Absent if the run stops in this area.
    pub left: Option<Ticks>,
    pub gave_up: Option<Ticks>,
    pub catches: Vec<Ticks>,
    /// Part of it is in no recording, so its times mean nothing.
    pub incomplete: bool,
    /// Every step in the area, later visits too, in the section's own squares.
    pub path: Vec<Step>,
    pub time_on: BTreeMap<Square, Ticks>,
}

impl Stay {
    /// The time up to solving the terminal, from then to the Ball Key, and from then to the next area.
    pub fn parts(&self) -> [Option<Ticks>; 3] {
        let between =
            |from: Option<Ticks>, to: Option<Ticks>| Some(to? - from?).filter(|_| !self.incomplete);
        [
            between(Some(self.reached), self.solved),
            between(self.solved, self.key_found),
            between(self.key_found, self.left),
        ]
    }

    pub fn length(&self) -> Option<Ticks> {
        Some(self.left? - self.reached).filter(|_| !self.incomplete)
    }

    fn note(&mut self, tick: Ticks, event: &Event) {
        let first = match event {
            _ if matches!(event.at_terminal(), Some(Machine::Solved { .. })) => &mut self.solved,
            Event::KeyFound { .. } => &mut self.key_found,
            Event::GaveUp { .. } => &mut self.gave_up,
            _ => return self.catches.extend(event.is_catch().then_some(tick)),
        };
        first.get_or_insert(tick);
    }
}

/// One for each area that was reached, in their order.
pub(super) fn stays(trace: &Trace, outcome: Option<Outcome>) -> Vec<Stay> {
    let layout = &trace.campaign.layout;
    let (mut stays, mut last_area) = (BTreeMap::<usize, Stay>::new(), None);
    let departures = trace.steps.iter().skip(1).map(|step| step.tick);
    for (step, departure) in trace.steps.iter().zip(departures.chain([trace.end])) {
        let place = &layout.places[layout.place_at(step.square)];
        let (area, reached) = (place.area, step.tick);
        let stay = stays.entry(area).or_insert_with(|| Stay {
            area,
            reached,
            ..Stay::default()
        });
        let jumped = last_area.replace(area) != Some(area) || step.jumped;
        if place.is_section() {
            let square = place.own_square(step.square);
            let returns = stay
                .path
                .last()
                .is_some_and(|last| last.square.steps_to(square) != 1);
            stay.path.push(Step {
                square,
                jumped: jumped || returns,
                ..*step
            });
            *stay.time_on.entry(square).or_default() += departure - step.tick;
        }
    }
    for (tick, event) in &trace.events {
        if let Some(stay) = event.area().and_then(|area| stays.get_mut(&area)) {
            stay.note(*tick, event);
        }
    }
    let mut stays: Vec<_> = stays.into_values().collect();
    let mut left = (outcome == Some(Outcome::Finished)).then_some(trace.end);
    for stay in stays.iter_mut().rev() {
        stay.left = left.replace(stay.reached);
        let until = stay.left.unwrap_or(trace.end);
        let mut gaps =
            (trace.seams.iter()).filter_map(|seam| Some((seam.gap.as_ref()?.since, seam.tick)));
        stay.incomplete = gaps.any(|(from, to)| from <= until && stay.reached <= to);
    }
    stays
}
