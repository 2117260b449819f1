//! What the viewer draws over a recording: marks on its timeline, and paths on its floor.

use std::sync::Arc;

use labyrinth_terminals::{Event as Machine, Ticks};

use super::attempt::{AttemptEnd, attempts};
use super::clue_use::Looks;
use super::route::{onward_walk, shortest_walk};
use super::trace::{Trace, join};
use super::{Step, Trial, TrialEnd};
use labyrinth_rules::grid::Square;
use labyrinth_rules::recording::Recording;
use labyrinth_rules::run::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Attempt {
        solved: bool,
    },
    ClueLook,
    /// From the press of Hold to its release, or to the end of the clue.
    Hold,
    /// At this world square.
    WrongTurn(Square),
    Catch,
    KeyFound,
    GaveUp,
}

impl MarkKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Attempt { solved: true } => "Terminal solved",
            Self::Attempt { solved: false } => "Attempt lost",
            Self::ClueLook => "Look at the clue",
            Self::Hold => "Hold",
            Self::WrongTurn(_) => "Wrong turn",
            Self::Catch => "Caught",
            Self::KeyFound => "Ball Key found",
            Self::GaveUp => "Gave up",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: Ticks,
    /// The same as `tick` for a thing that takes no time.
    pub until: Ticks,
    pub area: usize,
    pub kind: MarkKind,
}

/// All in world squares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AreaPath {
    /// Every step in the area's court and section. Draw no line to a step that is a jump.
    pub walked: Vec<Step>,
    /// From the entrance to the chute, or to the exit of a section played alone.
    pub shortest: Vec<Square>,
    /// From the chute to the exit.
    pub onward: Vec<Square>,
    /// Whether the Ball Key was found or given up on. Until then, `shortest` gives its place away.
    pub settled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// In order of time.
    pub marks: Vec<Mark>,
    /// One for each area of the campaign.
    pub paths: Vec<AreaPath>,
}

impl Timeline {
    pub fn of(recording: &Arc<Recording>) -> Self {
        let trace = Trace::of(&join(vec![Arc::clone(recording)]));
        let marks = attempts(&trace).into_iter().map(|attempt| Mark {
            tick: attempt.dropped,
            until: attempt.dropped + attempt.took,
            area: attempt.area,
            kind: MarkKind::Attempt {
                solved: attempt.end == AttemptEnd::Solved,
            },
        });
        let mut timeline = Self {
            marks: marks.collect(),
            paths: walked_paths(&trace),
        };
        for area in 0..trace.campaign.areas.len() {
            timeline.add_events(&trace, area);
            timeline.add_routes(&trace, area);
        }
        timeline.marks.sort_by_key(|mark| mark.tick);
        timeline
    }

    fn add_events(&mut self, trace: &Trace, area: usize) {
        let events = trace.events_in(area);
        let mut mark = |tick: Ticks, until: Ticks, kind| {
            self.marks.push(Mark {
                tick,
                until: until.min(trace.end),
                area,
                kind,
            });
        };
        for look in Looks::of(&events, &[]).spans {
            mark(look.start, look.end, MarkKind::ClueLook);
        }
        let mut held = None;
        for (tick, event) in events {
            let ends_hold = matches!(event, Event::KeyFound { .. })
                || event.at_terminal() == Some(Machine::HoldReleased);
            if let Some(since) = held.take_if(|_| ends_hold) {
                mark(since, tick, MarkKind::Hold);
            }
            match event {
                _ if event.at_terminal() == Some(Machine::HoldEngaged) => held = Some(tick),
                _ if event.is_catch() => mark(tick, tick, MarkKind::Catch),
                Event::KeyFound { .. } => mark(tick, tick, MarkKind::KeyFound),
                Event::GaveUp { .. } => mark(tick, tick, MarkKind::GaveUp),
                _ => {}
            }
        }
        if let Some(since) = held {
            mark(since, trace.end, MarkKind::Hold);
        }
    }

    fn add_routes(&mut self, trace: &Trace, index: usize) -> Option<()> {
        let (area, place) = (
            &trace.campaign.areas[index],
            trace.campaign.layout.section(index)?,
        );
        let path = &mut self.paths[index];
        if path.walked.is_empty() {
            return None;
        }
        let in_world =
            |squares: &[Square]| squares.iter().map(|&own| place.world_square(own)).collect();
        let (section, shortest) = (area.section.as_ref()?, shortest_walk(area)?);
        path.shortest = in_world(&shortest);
        path.onward = in_world(&onward_walk(section, &shortest).unwrap_or_default());

        let trial = Trial::as_recorded(trace, index)?;
        path.settled = !matches!(trial.end, TrialEnd::CutShort | TrialEnd::Unknown);
        let wrong = trial.turns.iter().filter(|turn| turn.is_wrong());
        self.marks.extend(wrong.map(|turn| Mark {
            tick: turn.tick,
            until: turn.tick,
            area: index,
            kind: MarkKind::WrongTurn(place.world_square(turn.square)),
        }));
        Some(())
    }
}

fn walked_paths(trace: &Trace) -> Vec<AreaPath> {
    let layout = &trace.campaign.layout;
    let mut paths = vec![AreaPath::default(); trace.campaign.areas.len()];
    let mut last_area = None;
    for step in &trace.steps {
        let area = layout.places[layout.place_at(step.square)].area;
        let jumped = last_area.replace(area) != Some(area) || step.jumped;
        paths[area].walked.push(Step { jumped, ..*step });
    }
    paths
}
