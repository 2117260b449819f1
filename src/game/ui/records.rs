//! Enters best times as they are set, and says so.

use bevy::prelude::*;
use labyrinth_rules::{
    best_times::{BestTimes, Course, Help},
    floor::Pace,
    run::{Assists, Event, Outcome},
    save::RunId,
};
use labyrinth_terminals::{Event as TerminalEvent, Ticks};

use super::theme;
use crate::game::{
    notices::Notices,
    play::{AtPuzzle, Files, Live, in_control},
    settings::Settings,
    shell::Screen,
    stage::{Happened, Stage},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timekeeper>().add_systems(
        Update,
        keep_time.run_if(in_control.and_then(not(resource_exists::<AtPuzzle>))),
    );
}

#[derive(Resource, Default)]
pub(super) struct Timekeeper {
    run: Option<RunId>,
    /// The file knows that the run has had help.
    marked: bool,
    /// The attempt under way has had more time than is usual.
    attempt_helped: bool,
    /// The latest time of this run: a terminal's or, at its end, the campaign's.
    pub latest: Option<Lap>,
}

#[derive(Clone, Copy)]
pub(super) struct Lap {
    time: Ticks,
    help: Help,
    best_before: Option<Ticks>,
}

impl std::fmt::Display for Lap {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let with = match self.help {
            Help::Unassisted => "",
            Help::Assisted => " with assists",
        };
        write!(f, "Time {}{with}", theme::stopwatch(self.time))?;
        match self.best_before {
            Some(best) if best <= self.time => {
                write!(f, "\nYour best is {}", theme::stopwatch(best))
            }
            Some(_) => write!(f, "\nA new best"),
            None => Ok(()),
        }
    }
}

fn keep_time(
    mut news: MessageReader<Happened>,
    (live, stage): (Res<Live>, Res<Stage>),
    (home, settings): (Res<Files>, Res<Settings>),
    mut keeper: ResMut<Timekeeper>,
    mut notices: ResMut<Notices>,
) {
    let (run, id) = (live.run(), live.session.identity().run_id);
    if keeper.run != Some(id) {
        *keeper = Timekeeper {
            run: Some(id),
            ..default()
        };
    }
    if !live.is_human() || live.returns_to == Screen::Editing || live.protocol().is_some() {
        return news.clear();
    }
    let usual = Assists::default();
    let helped = run.assists() != usual
        || stage.view.areas.iter().any(|area| area.forfeited)
        || (run.carried() && settings.pace_percent < Pace::WALK.percent());
    if helped && !std::mem::replace(&mut keeper.marked, true) {
        home.amend(
            |times: &mut BestTimes| times.mark_assisted(id),
            |why| notices.warn(why),
        );
    }
    // The endless labyrinth keeps no best times, since its terminals are never met twice.
    if run.campaign().round().is_some() {
        return news.clear();
    }
    let more_time = run.assists().puzzle_time != usual.puzzle_time;
    keeper.attempt_helped |= more_time;

    for Happened(event) in news.read() {
        let (course, time, attempt_helped) = match *event {
            Event::Terminal {
                event: TerminalEvent::BallDropped,
                ..
            } => {
                keeper.attempt_helped = more_time;
                continue;
            }
            Event::Terminal {
                area,
                event: TerminalEvent::Solved { after },
            } => (
                Course::terminal(run.campaign(), area),
                after,
                Some(keeper.attempt_helped),
            ),
            Event::Ended(Outcome::Finished) if run.first_area() == 0 => {
                (Course::campaign(run.campaign()), run.tick(), None)
            }
            _ => continue,
        };
        let Some(course) = course else { continue };
        let enter = |times: &mut BestTimes| {
            let help = match attempt_helped {
                Some(true) => Help::Assisted,
                Some(false) => Help::Unassisted,
                None => times.help_of(id),
            };
            Lap {
                time,
                help,
                best_before: times.enter(&course, help, time),
            }
        };
        keeper.latest = home.amend(enter, |why| notices.warn(why));
        // The time is not shown on a first solution, where it would distract from the clue.
        if let Some(lap) = keeper
            .latest
            .filter(|lap| lap.best_before.is_some() && attempt_helped.is_some())
        {
            notices.remark(&lap.to_string());
        }
    }
}
