//! Keeps the author's best attempt at each maze that they try from the editor, to share as a ghost.

use bevy::prelude::*;
use labyrinth_rules::{
    best_times::Course,
    book::{Attempts, Ending, Win},
    run::Event,
};
use labyrinth_terminals::{Event as TerminalEvent, TerminalSpec};

use super::{Intent, Live, TickSystems};
use crate::game::{shell::Screen, stage::Happened};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TrialWins>()
        .add_systems(FixedUpdate, follow.in_set(TickSystems::Show));
}

#[derive(Resource, Default)]
pub struct TrialWins(Vec<(Course, Win)>);

impl TrialWins {
    pub fn best(&self, spec: &TerminalSpec) -> Option<&Win> {
        let course = Course::of_terminal(spec);
        let wins = self.0.iter().filter(|(own, _)| *own == course);
        wins.map(|(_, win)| win).min_by_key(|win| win.time())
    }
}

fn follow(
    mut news: MessageReader<Happened>,
    (live, intent): (Res<Live>, Res<Intent>),
    mut attempts: Local<Attempts>,
    mut wins: ResMut<TrialWins>,
) {
    if live.returns_to != Screen::Editing {
        return news.clear();
    }
    let events: Vec<_> = news.read().map(|Happened(event)| event.clone()).collect();
    let solved = |event: &Event| match *event {
        Event::Terminal {
            area,
            event: TerminalEvent::Solved { .. },
        } => Course::terminal(live.run().campaign(), area),
        _ => None,
    };
    if let Some(Ending::Won(win)) = attempts.follow(intent.actions.lever, &events) {
        let course = events.iter().find_map(solved);
        wins.0.extend(course.map(|course| (course, win)));
    }
}
