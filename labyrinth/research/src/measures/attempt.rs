//! Attempts at terminals.

use labyrinth_terminals::{Event as Machine, Failure, Ticks};

use super::trace::Trace;
use labyrinth_rules::run::{Assists, Event};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AttemptEnd {
    Solved,
    /// With where the ball was, in the panel's frame.
    Lost(Failure, [f32; 2]),
    /// The sitting ended while the ball rolled.
    CutShort,
}

impl AttemptEnd {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Lost(cause, _) => cause.name(),
            Self::CutShort => "cut-short",
        }
    }
}

/// From the drop of a Maze Ball to its end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub area: usize,
    /// Counted from 1 at each terminal.
    pub number: usize,
    pub dropped: Ticks,
    pub took: Ticks,
    pub limit: Option<Ticks>,
    pub end: AttemptEnd,
    /// Absent if they changed while the ball rolled.
    pub assists: Option<Assists>,
}

pub(super) fn attempts(trace: &Trace) -> Vec<Attempt> {
    let mut attempts = Vec::<Attempt>::new();
    let mut counts = vec![0; trace.campaign.areas.len()];
    for &(tick, ref event) in &trace.events {
        let Event::Terminal { area, event } = *event else {
            continue;
        };
        let (end, took) = match event {
            Machine::Solved { after } => (AttemptEnd::Solved, after),
            Machine::Failed { cause, after, at } => (AttemptEnd::Lost(cause, at), after),
            Machine::BallDropped => {
                let seam = trace.seams.iter().find(|seam| seam.tick >= tick);
                let stop = seam.map(|seam| seam.gap.as_ref().map_or(seam.tick, |gap| gap.since));
                counts[area] += 1;
                attempts.push(Attempt {
                    area,
                    number: counts[area],
                    dropped: tick,
                    took: stop.unwrap_or(trace.end) - tick,
                    limit: None,
                    end: AttemptEnd::CutShort,
                    assists: None,
                });
                continue;
            }
            _ => continue,
        };
        if let Some(attempt) = attempts.last_mut().filter(|attempt| attempt.area == area) {
            (attempt.end, attempt.took) = (end, took);
        }
    }
    for attempt in &mut attempts {
        attempt.assists = trace.assists_over(attempt.dropped, attempt.dropped + attempt.took);
        let maze = trace.campaign.areas[attempt.area].maze.as_ref();
        attempt.limit = (maze.zip(attempt.assists))
            .and_then(|(maze, assists)| super::allowed(maze.time_limit(), assists.puzzle_time));
    }
    attempts
}
