//! The end of a run: the campaign's last words, or a section's summary and its score.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::{
    best_times::{BestTimes, Help},
    run::{Outcome, Run, Start},
    save::RunId,
    scores::{HighScore, HighScores},
};

use super::{Shelf, farewell::Farewell, leave, leave_words, link, scores};
use crate::game::{
    modes::{self, Score},
    notices::Notices,
    play::{self, Files, Live},
    shell::{Menu, Screen},
    ui::{
        records::{Lap, Timekeeper},
        theme,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ranking>()
        .add_systems(Update, enter_score.run_if(resource_exists::<Live>));
}

/// The last run that ended, and what became of its score.
#[derive(Resource, Default)]
struct Ranking {
    run: Option<RunId>,
    entered: Option<(HighScores, String, Option<usize>)>,
}

#[derive(Default)]
pub(super) struct Summary {
    lines: Vec<String>,
    farewell: Option<Farewell>,
    /// The table that the score went into, and the place that it took.
    ranking: Option<(HighScores, String, Option<usize>)>,
}

pub(super) fn heading(world: &World) -> &'static str {
    match world.get_resource::<Live>().map(Live::run) {
        Some(run) if run.outcome() == Some(Outcome::Caught) => "Caught",
        Some(run) if run.terminal(0).is_none() => "You are out",
        Some(run) if run.section(0).is_none() => "Solved",
        _ => "The End",
    }
}

/// The figures that follow an epilogue leave the scene in view.
pub(super) fn width(world: &World) -> f32 {
    match world.get_resource::<Live>().is_some_and(Live::has_epilogue) {
        true => super::epilogue::WIDTH,
        false => 440.0,
    }
}

fn lines(live: &Live, lap: Option<Lap>) -> Vec<String> {
    let run = live.run();
    let (view, time) = (run.view(), theme::clock(run.tick().seconds()));
    let timed = lap.map_or_else(|| format!("Time {time}"), |lap| lap.to_string());
    match (view.terminal(0), view.section(0)) {
        (None, Some(section)) => {
            let tally = modes::look_in(run.place()).summary(section, &time);
            std::iter::once(tally)
                .chain(seed_of(run).map(|seed| format!("Seed {seed}")))
                .collect()
        }
        (Some(_), Some(_)) => {
            let forfeited = view.areas.iter().filter(|area| area.forfeited).count();
            let figures = format!(
                "Terminals {}   Given up {forfeited}\n{timed}",
                run.solved_areas().count()
            );
            let words = (!live.has_epilogue()).then(|| run.campaign().ending.clone());
            let (found, hidden) = run.keepsakes();
            let keepsakes = (hidden > 0).then(|| format!("Keepsakes {found} of {hidden}"));
            [words, keepsakes, Some(figures)]
                .into_iter()
                .flatten()
                .collect()
        }
        _ => vec![timed],
    }
}

fn seed_of(run: &Run) -> Option<String> {
    let section = run.campaign().areas[0].section.as_ref()?;
    Some(section.seed.as_ref()?.as_str().into())
}

/// The table and the entry of a section played alone, if its mode keeps a score.
fn score(run: &Run, help: Help) -> Option<(String, HighScore)> {
    let section = run.section(0).filter(|_| run.terminal(0).is_none())?.view();
    let Score {
        table,
        points,
        reached,
    } = modes::look_in(run.place()).score(run, &section)?;
    let unix_time = crate::jobs::unix_time().as_secs();
    let seconds = run.tick().seconds() as u32;
    Some((
        HighScores::table_name(table, help),
        HighScore {
            score: points.into(),
            seconds,
            reached,
            seed: seed_of(run).unwrap_or_default(),
            unix_time,
        },
    ))
}

/// Enters the score in the frame in which the run ends, since the player may leave before its ending shows.
fn enter_score(
    live: Res<Live>,
    home: Res<Files>,
    mut ranking: ResMut<Ranking>,
    mut notices: ResMut<Notices>,
) {
    let (run, id) = (live.run(), live.session.identity().run_id);
    if run.outcome().is_none() || ranking.run.replace(id) == Some(id) {
        return;
    }
    let times: BestTimes = home.read().unwrap_or_default();
    let counts = live.is_human() && live.returns_to != Screen::Editing;
    let earned = score(run, times.help_of(id)).filter(|_| counts);
    ranking.entered = earned.and_then(|(table, entry)| {
        let enter = |scores: &mut HighScores| (scores.enter(&table, entry), scores.clone());
        let (place, scores) = home.amend(enter, |why| notices.warn(why))?;
        Some((scores, table, place))
    });
}

fn summarise(world: &mut World) -> Summary {
    let lap = world.resource::<Timekeeper>().latest;
    let Some(live) = world.get_resource::<Live>() else {
        return Summary::default();
    };
    let lines = lines(live, lap);
    let farewell = Farewell::of(world);
    let ranking = world.resource::<Ranking>().entered.clone();
    Summary {
        lines,
        farewell,
        ranking,
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let summary = shelf.ending.get_or_insert_with(|| summarise(world));
    for line in summary.lines.iter().filter(|line| !line.is_empty()) {
        ui.add(egui::Label::new(line).wrap());
    }
    theme::rule(ui);
    if world
        .get_resource::<Live>()
        .is_some_and(|live| !live.is_human())
    {
        if theme::choice(ui, "Close") {
            world.write_message(AppExit::Success);
        }
        return;
    }
    if let Some(farewell) = &mut summary.farewell {
        farewell.show(ui, world);
    }
    let live = world
        .get_resource::<Live>()
        .filter(|live| live.returns_to == Screen::Title);
    let again = live
        .map(|live| live.run().campaign().clone())
        .filter(|campaign| campaign.spec().is_none());
    if let Some(campaign) = again
        && theme::choice(ui, "Play it again")
    {
        return play::begin_fresh(world, campaign, Start::default());
    }
    if world.get_resource::<Live>().is_some_and(Live::has_epilogue) {
        link(ui, world, "Journal", Menu::Journal);
    }
    if theme::choice(ui, leave_words(world)) {
        leave(world);
    }
    if let Some((scores, table, place)) = &summary.ranking {
        scores::table(ui, scores, table, *place);
    }
}
