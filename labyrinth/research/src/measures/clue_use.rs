//! How long a clue was studied, and how often it was held or called up.

use std::ops::Range;

use labyrinth_terminals::{Event as Machine, Ticks};

use labyrinth_rules::recording::Timed;
use labyrinth_rules::run::Event;

/// The spans in which one area's clue faced the player, near and in view.
pub(super) struct Looks<'a> {
    pub spans: Vec<Range<Ticks>>,
    breaks: &'a [Timed<Ticks>],
}

impl<'a> Looks<'a> {
    pub fn of(events: &[Timed<Event>], breaks: &'a [Timed<Ticks>]) -> Self {
        let (mut spans, mut since) = (Vec::new(), None);
        for (tick, event) in events {
            match event {
                Event::LookBegan { .. } => since = since.or(Some(*tick)),
                Event::LookEnded { .. } => spans.extend(since.take().map(|since| since..*tick)),
                _ => {}
            }
        }
        Self { spans, breaks }
    }

    /// When the clue was last seen before `tick`.
    pub fn last_before(&self, tick: Ticks) -> Option<Ticks> {
        let earlier = self.spans.partition_point(|look| look.start <= tick);
        Some(self.spans[..earlier].last()?.end.min(tick))
    }

    /// The time since the clue was last seen. Memory fades in a pause too, so pauses count.
    pub fn delay_at(&self, tick: Ticks) -> Option<Ticks> {
        let looked = self.last_before(tick)?;

        // A look that a sitting leaves open ends one tick after the break that follows it.
        let between = self
            .breaks
            .iter()
            .filter(|&&(at, _)| looked <= at + Ticks::ONE && at < tick);
        Some(Ticks(
            between.fold((tick - looked).0, |sum, (_, length)| {
                sum.saturating_add(length.0)
            }),
        ))
    }

    pub fn time_before(&self, tick: Ticks) -> Ticks {
        let lengths = self
            .spans
            .iter()
            .map(|look| look.end.min(tick) - look.start);
        lengths.fold(Ticks::ZERO, |sum, length| sum + length)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ClueUse {
    /// Up to the first Hold or call-up. A glance aside does not end it.
    pub first_look: Ticks,
    pub studied: Ticks,
    /// What the clue timer had left at the end. An unlimited one has no such figure.
    pub budget_left: Option<Ticks>,
    pub holds: usize,
    /// The looks that were taken in the section, where the clue can be called up anywhere.
    pub call_ups: usize,
    /// When Hold was released by a player who had been into the section since pressing it.
    pub resumes: Vec<Ticks>,
}

impl ClueUse {
    /// `events` are the area's, and `is_section` tells its section from its court.
    pub(super) fn of(
        events: &[Timed<Event>],
        looks: &Looks,
        end: Ticks,
        budget: Option<Ticks>,
        is_section: impl Fn(usize) -> bool,
    ) -> Self {
        let mut used = Self {
            studied: looks.time_before(end),
            ..Self::default()
        };
        let (mut shown, mut held, mut went_in) = (false, false, false);
        let mut in_section = false;
        let (mut spent, mut since, mut first_aid) = (Ticks::ZERO, Ticks::ZERO, None);
        for (tick, event) in events.iter().take_while(|(tick, _)| *tick <= end) {
            if shown && !held {
                spent += *tick - since;
            }
            since = *tick;
            match *event {
                Event::Entered { place } => {
                    in_section = is_section(place);
                    went_in |= in_section;
                }
                Event::LookBegan { .. } if in_section => {
                    first_aid = first_aid.or(Some(*tick));
                    used.call_ups += 1;
                }
                Event::Terminal { event, .. } => match event {
                    Machine::ClueShown => shown = true,
                    Machine::ClueHidden => shown = false,
                    Machine::ClueExpired => spent = Ticks(u32::MAX),
                    Machine::HoldEngaged => {
                        (held, went_in) = (true, false);
                        first_aid = first_aid.or(Some(*tick));
                        used.holds += 1;
                    }
                    Machine::HoldReleased => {
                        held = false;
                        used.resumes.extend(went_in.then_some(*tick));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        if shown && !held {
            spent += end - since;
        }
        used.first_look = looks.time_before(first_aid.unwrap_or(end));
        used.budget_left = budget.map(|budget| budget - spent);
        used
    }
}
