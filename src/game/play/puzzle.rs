//! A puzzle from the book or a friend, or a fresh terminal: the player stays at the lever, retries at
//! once, and races the ghost of the best attempt.

use std::sync::Arc;

use bevy::prelude::*;
use labyrinth_rules::{
    book::{Attempts, Challenge, Ending, Ghost, Page, Progress, Puzzle, Win},
    run::{Input, KeyPlace, Press, Run, Start},
    seed::Seed,
};
use labyrinth_terminals::{Failure, Phase, Ticks};

use super::{
    Devices, Files, Intent, Live, PlayerInput, TickSystems, in_control,
    offers::{Deed, Offer},
};
use crate::{
    content,
    game::{
        notices::Notices,
        settings::{Action, Settings},
        shell::{Menu, Menus},
        stage::{GhostBall, Happened, Stage, Viewpoint},
    },
};

pub(super) fn plugin(app: &mut App) {
    let at_puzzle = resource_exists::<AtPuzzle>;
    app.add_systems(
        FixedUpdate,
        follow.in_set(TickSystems::Show).run_if(at_puzzle),
    )
    .add_systems(
        RunFixedMainLoop,
        (show_ghost, toggle_hint, conclude)
            .run_if(in_control.and_then(at_puzzle))
            .after(super::fill_stage)
            .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}

/// The player's progress in the book. It is kept here too, so that a full disk locks nothing.
#[derive(Resource, Deref)]
pub struct BookProgress(Progress);

impl BookProgress {
    /// Reads the file the first time.
    pub fn of(world: &mut World) -> &Progress {
        if !world.contains_resource::<Self>() {
            let read = world.resource::<Files>().read();
            let progress = read.map_err(|why| world.resource_mut::<Notices>().warn(why));
            world.insert_resource(Self(progress.unwrap_or_default()));
        }
        world.resource::<Self>()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Book(Page),
    Fresh(Challenge, Seed),
    /// From a code, with the attempt that came in it.
    Shared(Option<Win>),
}

impl Origin {
    /// The attempt of whoever shared the puzzle.
    pub fn rival(&self) -> Option<&Win> {
        match self {
            Self::Shared(rival) => rival.as_ref(),
            Self::Book(_) | Self::Fresh(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Withheld,
    Offered,
    Shown,
}

/// Present while a puzzle is played.
#[derive(Resource)]
pub struct AtPuzzle {
    pub puzzle: Arc<Puzzle>,
    pub origin: Origin,
    /// The player's best attempt before this run.
    pub best: Option<Win>,
    pub hint: Hint,
    /// How the last attempt ended, until the next ball drops.
    pub ending: Option<Ending>,
    attempts: Attempts,
    ghost: Option<Ghost>,
}

impl AtPuzzle {
    /// How long the ball has been rolling, while it is.
    pub fn elapsed(&self) -> Option<Ticks> {
        self.attempts.elapsed()
    }

    pub fn win(&self) -> Option<&Win> {
        match self.ending.as_ref()? {
            Ending::Won(win) => Some(win),
            Ending::Lost(_) => None,
        }
    }

    /// The player's best attempt, this run's included.
    pub fn best_so_far(&self) -> Option<&Win> {
        self.best
            .iter()
            .chain(self.win())
            .min_by_key(|win| win.time())
    }

    pub fn loss(&self) -> Option<Failure> {
        match *self.ending.as_ref()? {
            Ending::Won(_) => None,
            Ending::Lost(cause) => Some(cause),
        }
    }
}

/// Opens a page of the book, locked or not.
pub fn begin_page(world: &mut World, page: Page) {
    if let Some(puzzle) = content::book().puzzle(page) {
        let best = BookProgress::of(world).best(puzzle).cloned();
        begin_puzzle(world, puzzle.clone(), Origin::Book(page), best);
    }
}

pub fn begin_puzzle(world: &mut World, puzzle: Arc<Puzzle>, origin: Origin, best: Option<Win>) {
    let offered = BookProgress::of(world).offers_hint(&puzzle);
    let settings = world.resource::<Settings>();
    let start = Start {
        assists: settings.assists,
        ..default()
    };
    let run = Run::new(puzzle.campaign.clone(), start);
    let live = Live::of_run(world.resource::<Files>(), settings, run);
    let view = live.run().view();
    // Keeping the stage keeps its scene, which would take longer to build than a retry may.
    let stage = world.remove_resource::<Stage>();
    super::begin(world, live);
    if let Some(mut stage) = stage.filter(|stage| Arc::ptr_eq(&stage.campaign, &puzzle.campaign)) {
        stage.cut_to(view);
        world.insert_resource(stage);
    }
    world.resource_mut::<PlayerInput>().working = Some(0);
    world.resource_mut::<Viewpoint>().working = Some(0);
    let quickest = best
        .iter()
        .chain(origin.rival())
        .min_by_key(|win| win.time());
    world.insert_resource(AtPuzzle {
        ghost: quickest.and_then(|win| Ghost::of(&puzzle.maze, win)),
        hint: if offered {
            Hint::Offered
        } else {
            Hint::Withheld
        },
        ending: None,
        attempts: Attempts::default(),
        puzzle,
        origin,
        best,
    });
}

/// Plays a puzzle that has just been won again, against the better of its two times.
pub fn retry_puzzle(world: &mut World) {
    if let Some(at) = world.remove_resource::<AtPuzzle>() {
        let best = at.best_so_far().cloned();
        begin_puzzle(world, at.puzzle, at.origin, best);
        world.resource_mut::<PlayerInput>().press(Press::Retry(0));
    }
}

/// All that can be done at a puzzle's lever. A click anywhere drops the ball.
pub(super) fn offers(run: &Run, at_reset_button: bool) -> Vec<Offer> {
    let drop = (Action::Use, Press::PlaceKey(0), "Drop the ball", true);
    let retry = (Action::Reset, Press::Retry(0), "Retry", at_reset_button);
    let has_begun = run.key() != KeyPlace::Hand;
    (std::iter::once(drop).chain(has_begun.then_some(retry)))
        .filter(|&(_, press, ..)| run.accepts(press))
        .map(|(action, press, words, pointed)| Offer {
            action,
            deed: Deed::Press(press),
            words,
            pointed,
        })
        .collect()
}

fn follow(
    mut news: MessageReader<Happened>,
    (intent, home): (Res<Intent>, Res<Files>),
    mut at: ResMut<AtPuzzle>,
    mut progress: ResMut<BookProgress>,
    mut notices: ResMut<Notices>,
) {
    let events: Vec<_> = news.read().map(|Happened(event)| event.clone()).collect();
    let Some(ending) = at.attempts.follow(intent.actions.lever, &events) else {
        if at.elapsed().is_some() {
            at.ending = None;
        }
        return;
    };
    if let Origin::Book(_) = at.origin {
        progress.0.enter(&at.puzzle, &ending);
        let enter = |stored: &mut Progress| stored.enter(&at.puzzle, &ending);
        home.amend(enter, |why| notices.warn(why));
    }
    if at.hint == Hint::Withheld && progress.offers_hint(&at.puzzle) {
        at.hint = Hint::Offered;
    }
    at.ending = Some(ending);
}

/// The ghost glides between ticks, as the ball does.
fn show_ghost(at: Res<AtPuzzle>, ticks: Res<Time<Fixed>>, mut stage: ResMut<Stage>) {
    stage.ghost_ball = at
        .ghost
        .as_ref()
        .zip(at.elapsed())
        .and_then(|(ghost, elapsed)| {
            let (before, now) = (ghost.ball(elapsed - Ticks::ONE)?, ghost.ball(elapsed)?);
            let position =
                Vec2::from(before.position).lerp(now.position.into(), ticks.overstep_fraction());
            Some(GhostBall {
                area: 0,
                position: position.into(),
            })
        });
}

fn toggle_hint(devices: Devices, mut at: ResMut<AtPuzzle>) {
    if devices.tapped(Action::Hint) {
        at.hint = match at.hint {
            Hint::Withheld => Hint::Withheld,
            Hint::Offered => Hint::Shown,
            Hint::Shown => Hint::Offered,
        };
    }
}

/// Gives the result as soon as the ball is home. The gate leads nowhere, so nobody waits for it: its
/// ticks run at once, which ends the run and its recording as that of any other terminal.
fn conclude(mut live: ResMut<Live>, mut menus: ResMut<Menus>) {
    if live
        .run()
        .terminal(0)
        .is_some_and(|view| view.phase == Phase::Opening)
    {
        while live.run().outcome().is_none() {
            let resting = Input::at(live.run().pose());
            live.step(resting);
        }
        menus.0.push(Menu::PuzzleSolved);
    }
}
