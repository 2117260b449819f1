//! A trial: one player in one area, from the clue's first showing to the Ball Key.

use labyrinth_terminals::{Event as Machine, Ticks};

use super::clue_use::{ClueUse, Looks};
use super::path::{self, Step};
use super::route::{goal_of, is_scored, shortest_walk};
use super::trace::Trace;
use super::turns::{Walked, trips};
use super::{Recall, Turn, share};
use labyrinth_rules::campaign::ClueRule;
use labyrinth_rules::recording::Timed;
use labyrinth_rules::run::{Assists, Event, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrialEnd {
    /// The Ball Key was picked up, or a section played alone was finished, or its first level cleared.
    Found,
    GaveUp,
    /// Only a section played alone ends this way.
    Caught,
    /// The run stops here.
    CutShort,
    /// It lies in a sitting whose recording is missing.
    Unknown,
}

impl TrialEnd {
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::GaveUp => "gave-up",
            Self::Caught => "caught",
            Self::CutShort => "cut-short",
            Self::Unknown => "unknown",
        }
    }
}

/// Moves from square to square, counted from the section's entrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Distance {
    pub shortest: usize,
    pub walked: usize,
    /// The part of `walked` that went on trips back to the terminal.
    pub returning: usize,
    /// How long those trips took.
    pub time_returning: Ticks,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    pub area: usize,
    pub began: Ticks,
    pub ended: Ticks,
    pub end: TrialEnd,
    /// At any time in the area, which may be at a plate door after the key was found.
    pub gave_up: bool,
    /// Absent if they changed during the trial.
    pub assists: Option<Assists>,
    pub resumed: bool,
    /// Part of it is in no recording, so it is not measured.
    pub incomplete: bool,
    /// In the section's own squares, from the first step into it.
    pub path: Vec<Step>,
    /// Absent among pursuers.
    pub distance: Option<Distance>,
    pub turns: Vec<Turn>,
    pub recall: Option<Recall>,
    /// Absent where there is no clue.
    pub clue: Option<ClueUse>,
    pub catches: usize,
    /// Wins at the area's terminal after the first, in the whole run.
    pub re_solves: usize,
}

impl Trial {
    /// The trial in an area, if the run got that far.
    pub(super) fn of(trace: &Trace, area: usize) -> Option<Self> {
        let trial = Self::as_recorded(trace, area)?;
        Some(match trial.incomplete {
            true => Self {
                distance: None,
                turns: Vec::new(),
                recall: None,
                clue: None,
                ..trial
            },
            false => trial,
        })
    }

    /// Measures whatever part of the trial was recorded, as if it were all of it.
    pub(super) fn as_recorded(trace: &Trace, index: usize) -> Option<Self> {
        let (area, layout) = (&trace.campaign.areas[index], &trace.campaign.layout);
        let (section, place) = (area.section.as_ref()?, layout.section(index)?);
        let events = trace.events_in(index);
        let mut trial = Self::spanning(trace, index, &events)?;
        let (began, ended) = (trial.began, trial.ended);

        let own = |step: &Step| Step {
            square: place.own_square(step.square),
            ..*step
        };
        let steps = &trace.steps[trace.steps.partition_point(|step| step.tick < began)..];
        let steps = steps.iter().take_while(|step| step.tick <= ended).map(own);
        trial.path = steps
            .skip_while(|step| !place.grid.contains(step.square))
            .collect();

        let looks = Looks::of(&events, &trace.breaks);
        if let Some(shortest) = is_scored(section).then(|| shortest_walk(area)).flatten() {
            let (goal, path) = (goal_of(area, section), &trial.path);
            let trips = trips(section, path);
            // The key can be reached from a square or two away.
            let last = path.last().filter(|_| trial.end == TrialEnd::Found);
            let reached_over = last.map_or(0, |last| last.square.steps_to(goal) as usize);
            trial.distance = Some(Distance {
                shortest: shortest.len() - 1,
                walked: path::moves(path) + reached_over,
                returning: trips.iter().map(|trip| trip.moves).sum(),
                time_returning: Ticks(trips.iter().map(|trip| trip.took.0).sum()),
            });
            let (trips, events, looks) = (&trips, &events, &looks);
            trial.turns = Walked {
                section,
                goal,
                shortest: &shortest,
                path,
                trips,
                events,
                looks,
            }
            .turns();
        }
        let recall = |plates| Recall::of(plates, &events, &looks, &trial.turns);
        trial.recall = section.plates.as_ref().map(recall);
        trial.clue = (!area.clues.is_empty()).then(|| {
            let allowance = trial.assists.map(|assists| assists.clue_time);
            let budget = allowance.and_then(|allowance| super::allowed(area.clue_time, allowance));
            let budget = budget.filter(|_| area.clue_rule != ClueRule::Never);
            ClueUse::of(&events, &looks, ended, budget, |place| {
                layout.places[place].is_section()
            })
        });
        Some(trial)
    }

    /// A trial with its ends and counts, and as yet no measure.
    fn spanning(trace: &Trace, area: usize, events: &[Timed<Event>]) -> Option<Self> {
        let alone = trace.campaign.areas[area].maze.is_none();
        let (began, began_unseen) = match alone {
            true => (trace.start, trace.start > Ticks::ZERO),
            false => beginning(trace, area, events)?,
        };
        let ending = events.iter().find_map(|&(tick, ref event)| match event {
            _ if tick < began => None,
            Event::KeyFound { .. } => Some((tick, TrialEnd::Found)),
            Event::GaveUp { .. } => Some((tick, TrialEnd::GaveUp)),
            _ if alone && event.meets_goal() => Some((tick, TrialEnd::Found)),
            _ => None,
        });
        let caught = trace
            .events
            .last()
            .is_some_and(|(_, event)| *event == Event::Ended(Outcome::Caught));
        let unfinished = if caught {
            TrialEnd::Caught
        } else {
            TrialEnd::CutShort
        };
        let (mut ended, mut end) = ending.unwrap_or((trace.end, unfinished));
        let within = |tick: Ticks| (began..ended).contains(&tick);
        let resumed = trace.seams.iter().any(|seam| within(seam.tick));
        let gaps = trace.seams.iter().filter_map(|seam| seam.gap.as_ref());
        let gaps: Vec<_> = gaps.filter(|gap| within(gap.since)).collect();
        if let Some(gap) = gaps.iter().find(|gap| !alone && gap.sought != Some(area)) {
            (ended, end) = (gap.since, TrialEnd::Unknown);
        }
        let is_catch = |(tick, event): &&Timed<Event>| *tick <= ended && event.is_catch();
        let is_win = |(_, event): &&Timed<Event>| {
            matches!(event.at_terminal(), Some(Machine::Solved { .. }))
        };
        Some(Self {
            area,
            began,
            ended,
            end,
            gave_up: events
                .iter()
                .any(|(_, event)| matches!(event, Event::GaveUp { .. })),
            assists: trace.assists_over(began, ended),
            resumed,
            incomplete: began_unseen || !gaps.is_empty(),
            path: Vec::new(),
            distance: None,
            turns: Vec::new(),
            recall: None,
            clue: None,
            catches: events.iter().filter(is_catch).count(),
            re_solves: events.iter().filter(is_win).count().saturating_sub(1),
        })
    }

    pub fn length(&self) -> Option<Ticks> {
        (!self.incomplete).then(|| self.ended - self.began)
    }

    pub fn time_to_key(&self) -> Option<Ticks> {
        self.length().filter(|_| self.end == TrialEnd::Found)
    }

    /// The shortest walk over the one walked. It is 0 after a give-up, and absent if the run just stops.
    pub fn efficiency(&self) -> Option<f64> {
        self.efficiency_of(self.distance?.walked)
    }

    pub fn efficiency_without_returns(&self) -> Option<f64> {
        let distance = self.distance?;
        self.efficiency_of(distance.walked.saturating_sub(distance.returning))
    }

    fn efficiency_of(&self, walked: usize) -> Option<f64> {
        let shortest = self.distance?.shortest;
        self.scored(share(shortest, walked.max(shortest)).unwrap_or(1.0))
    }

    /// The share of the junctions on the shortest walk at which the first choice was right.
    pub fn right_turns(&self) -> Option<f64> {
        let turns = self
            .turns
            .iter()
            .filter(|turn| turn.first_met && turn.on_route);
        let right = turns.clone().filter(|turn| !turn.is_wrong()).count();
        self.distance
            .and(self.scored(share(right, turns.count()).unwrap_or(1.0)))
    }

    /// 1 if the key was found within `limit`, and else 0.
    pub fn found_within(&self, limit: Ticks) -> Option<f64> {
        self.scored((self.length()? <= limit).into())
    }

    fn scored(&self, if_found: f64) -> Option<f64> {
        match self.end {
            TrialEnd::Found => Some(if_found),
            TrialEnd::GaveUp | TrialEnd::Caught => Some(0.0),
            TrialEnd::CutShort | TrialEnd::Unknown => None,
        }
    }

    pub fn first_outing(&self) -> impl Iterator<Item = &Turn> + Clone {
        self.turns.iter().filter(|turn| turn.outing == 1)
    }

    pub fn wrong_turn_rate(&self) -> Option<f64> {
        let turns = self.first_outing();
        share(
            turns.clone().filter(|turn| turn.is_wrong()).count(),
            turns.count(),
        )
    }

    pub fn wrong_turn_chance(&self) -> Option<f64> {
        super::mean(self.first_outing().map(Turn::chance_of_error))
    }

    /// The mean time from the last look to a choice.
    pub fn mean_delay_s(&self) -> Option<f64> {
        let plates = self.recall.iter().flat_map(|recall| &recall.steps);
        let attempts = plates
            .filter(|step| step.position == 1)
            .map(|step| step.delay);
        let delays = self
            .turns
            .iter()
            .map(|turn| turn.delay)
            .chain(attempts)
            .flatten();
        super::mean(delays.map(Ticks::rounded_seconds))
    }

    /// Wrong turns before and after the first return and resume, if there was one.
    pub fn errors_around_resume(&self) -> Option<(usize, usize)> {
        let resumed = *self.clue.as_ref()?.resumes.first()?;
        let errors = self.turns.iter().filter(|turn| turn.is_wrong());
        let before = errors.clone().filter(|turn| turn.tick < resumed).count();
        self.distance.map(|_| (before, errors.count() - before))
    }
}

/// When a trial in a campaign began, and whether that is in truth some time in a missing sitting.
/// A player who walks in without waiting for the clue has begun too.
fn beginning(trace: &Trace, area: usize, events: &[Timed<Event>]) -> Option<(Ticks, bool)> {
    let is_sent = |event: &Event| event.at_terminal() == Some(Machine::KeySent);
    let mut since_sent = events.iter().skip_while(|(_, event)| !is_sent(event));
    let seen = since_sent.find(|(_, event)| match *event {
        Event::Terminal { event, .. } => event == Machine::ClueShown,
        Event::Entered { place } => trace.campaign.layout.places[place].is_section(),
        _ => false,
    });
    let mut seams = trace.seams.iter();
    let unseen = seams.find(|seam| {
        seam.gap
            .as_ref()
            .is_some_and(|gap| gap.sought == Some(area))
    });
    let seen = seen.map(|&(tick, _)| (tick, false));
    seen.into_iter()
        .chain(unseen.map(|seam| (seam.tick, true)))
        .min()
}
