//! Live play: devices become actions, the body moves, and the rules take one step a tick.
//!
//! Nothing here draws, so it also runs with no window.

mod body;
mod devices;
mod endless;
mod fingers;
pub(super) mod key_roll;
mod last_look;
mod live;
mod offers;
mod player_input;
mod pointing;
mod puzzle;
mod screens;
mod study_link;
mod trial_wins;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_rapier3d::prelude::*;
use labyrinth_rules::{
    bot::Actions,
    campaign::Area,
    floor::Pace,
    layout::{Place, PlaceKind, Spot, yaw_of},
    run::{Event, Input, Run},
};
use labyrinth_terminals::{Phase, TICK_SECONDS, TICKS_PER_SECOND};

use super::{
    notices::Notices,
    settings::Settings,
    shell::{Menu, Menus, Screen},
    stage::{Happened, Loading, Stage, Viewpoint, inscription, working_by_pose},
};
pub(crate) use devices::dropped_file;
pub(super) use devices::{Devices, button_name};
pub use endless::FirstArea;
pub(super) use fingers::Fingers;
pub use live::{Driver, Files, Live, begin_fresh};
pub(super) use offers::Offers;
pub use player_input::PlayerInput;
pub use puzzle::{AtPuzzle, Origin, begin_page};
pub(crate) use puzzle::{BookProgress, Hint, begin_puzzle, retry_puzzle};
pub(crate) use screens::{in_control, show_editor, switch};
pub use study_link::{Delivery, StudyLink, StudyPage};
pub use trial_wins::TrialWins;

/// How long the last moment of a run stays on screen before its ending is read.
const BEFORE_ENDING_SECONDS: f32 = 1.6;

/// The walk into a home goes at this share of the usual pace, or it would be over at a glance.
const LAST_WALK_SHARE: f32 = 0.35;

pub fn plugin(app: &mut App) {
    let ticking = || {
        in_control.and_then(|live: Res<Live>, stage: Res<Stage>| {
            !matches!(live.driver, Driver::Outside) && !stage.holds_rules()
        })
    };
    let playing = || {
        in_control
            .and_then(|live: Res<Live>, stage: Res<Stage>| live.is_human() && !stage.holds_rules())
    };
    app.init_resource::<Screen>()
        .init_resource::<Menus>()
        .init_resource::<Settings>()
        .init_resource::<Notices>()
        .init_resource::<Viewpoint>()
        .init_resource::<Loading>()
        .init_resource::<PlayerInput>()
        .init_resource::<Offers>()
        .init_resource::<Intent>()
        .add_message::<Happened>()
        .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(TimestepMode::Fixed {
            dt: TICK_SECONDS,
            substeps: 1,
        })
        .add_plugins((
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
            devices::plugin,
            body::plugin,
            key_roll::plugin,
            endless::plugin,
            last_look::plugin,
            puzzle::plugin,
            study_link::plugin,
            trial_wins::plugin,
        ))
        .configure_sets(
            FixedUpdate,
            (
                TickSystems::Decide,
                TickSystems::Move,
                PhysicsSet::SyncBackend,
                PhysicsSet::StepSimulation,
                PhysicsSet::Writeback,
                TickSystems::Step,
                TickSystems::Show,
            )
                .chain()
                .run_if(ticking()),
        )
        // A tick's systems are few and run one after another, so threads would only slow them down.
        .edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .add_systems(PreUpdate, play_catch.run_if(resource_exists::<Stage>))
        .add_systems(
            FixedUpdate,
            (
                decide.in_set(TickSystems::Decide),
                step.in_set(TickSystems::Step),
            ),
        )
        .add_systems(
            RunFixedMainLoop,
            (
                follow_shell.run_if(resource_exists::<Live>),
                (player_input::look, player_input::steer)
                    .chain()
                    .run_if(playing()),
                player_input::reach
                    .run_if(in_control.and_then(|live: Res<Live>| live.shows_prompts())),
            )
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(
            RunFixedMainLoop,
            (fill_stage, aim_camera, announce_places, open_due_menu)
                .chain()
                .run_if(in_control)
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum TickSystems {
    Decide,
    Move,
    Step,
    Show,
}

/// What the player or the bot means to do in this tick.
#[derive(Resource, Default)]
struct Intent {
    actions: Actions,
}

/// Starts playing, in place of whatever was going on.
pub fn begin(world: &mut World, live: Live) {
    let run = live.run();
    switch(
        world,
        Screen::Playing,
        Stage::new(run.campaign().clone(), run.view()),
    );
    let mut player = PlayerInput::at(run.pose());
    // On a board the player starts to move at once, so they start by facing that way.
    if let Some(board) = world
        .resource::<Stage>()
        .board(run.place().area)
        .filter(|_| run.carried())
    {
        player.look_rad.x = yaw_of(board.player.heading);
    }
    // The clue's timer would run before the player had found their bearings, and out of their sight.
    if live.is_human() && is_clue_due(run) {
        player.working = run.terminal_within_reach();
        world.resource_mut::<Viewpoint>().working = player.working;
        world.insert_resource(Menus(vec![Menu::ClueWaiting]));
    }
    world.insert_resource(player);
    world.resource_scope(|world, mut surroundings: Mut<body::Surroundings>| {
        surroundings.clear(&mut world.commands())
    });
    world.flush();
    let (campaign, mut notices) = (run.campaign(), world.resource_mut::<Notices>());
    notices.withdraw_announcement();
    if run.tick().0 == 0 {
        let area = &campaign.areas[run.first_area()];
        let words = format!("{}\n\n{}", run.opening(), uncut_words(area, run.place()));
        if !words.trim().is_empty() || !area.inscription.is_empty() {
            notices.announce(&area.name, words.trim());
        }
    }
    // A study opens on its notice, and one that has ended goes straight to what is left of it.
    let first_menu = live
        .protocol()
        .and_then(|protocol| match protocol.question() {
            _ if live.session.awaits_consent() => Some(Menu::StudyNotice),
            Some(_) => Some(Menu::StudyQuestion),
            None => run.outcome().map(|_| Menu::Ending),
        });
    world.resource_mut::<Menus>().0.extend(first_menu);
    world.insert_resource(live);
}

/// An area's inscription, unless its court has that cut in stone.
fn uncut_words<'a>(area: &'a Area, court: &Place) -> &'a str {
    match inscription::is_cut_in(court) {
        true => "",
        false => &area.inscription,
    }
}

/// Whether the player is in a court whose terminal is about to show its clue, or the rest of it.
fn is_clue_due(run: &Run) -> bool {
    let place = run.place();
    let phase = run.terminal(place.area).map(|terminal| terminal.phase);
    place.kind == PlaceKind::Court
        && !run.campaign().areas[place.area].clues.is_empty()
        && matches!(
            phase,
            Some(Phase::Leaving | Phase::AwaitingLook | Phase::Revealing)
        )
}

fn follow_shell(
    menus: Res<Menus>,
    settings: Res<Settings>,
    mut live: ResMut<Live>,
    mut player: ResMut<PlayerInput>,
    mut notices: ResMut<Notices>,
) {
    live.session.set_paused(menus.is_open());
    if menus.is_open() {
        player.release();
    } else if live.is_human() && live.protocol().is_none() {
        live.session.set_assists(settings.assists);
    }
    live.session
        .take_notices()
        .into_iter()
        .for_each(|notice| notices.warn(notice));
}

fn decide(mut live: ResMut<Live>, mut player: ResMut<PlayerInput>, mut intent: ResMut<Intent>) {
    intent.actions = live.bot_actions().unwrap_or_else(|| player.act(live.run()));
    if live.run().homecoming().is_some() {
        intent.actions.movement = (intent.actions.movement).map(|share| share * LAST_WALK_SHARE);
    }
}

fn step(
    mut live: ResMut<Live>,
    intent: Res<Intent>,
    settings: Res<Settings>,
    body: Single<&Transform, With<body::Body>>,
    mut player: ResMut<PlayerInput>,
    mut stage: ResMut<Stage>,
    mut news: ResMut<Messages<Happened>>,
) {
    let at_full_pace = !live.is_human() || (player.overhead && stage.is_lone_section());
    let pace_percent = if at_full_pace {
        Pace::FULL.percent()
    } else {
        settings.pace_percent
    };
    let events = live.step(Input {
        pace_percent,
        ..intent
            .actions
            .input(Spot::new(body.translation.x, body.translation.z))
    });
    if events.contains(&Event::Relocated) {
        *player = PlayerInput::at(live.run().pose());
    }
    if live.run().campaign().round() != stage.campaign.round() {
        // The terminal that ended one round is the first of the next.
        player.working = player.working.and(Some(0));
        stage.follow(live.run());
        // Unread events name places and areas of the round before.
        news.clear();
    }
    news.write_batch(events.into_iter().map(Happened));
}

fn play_catch(time: Res<Time>, menus: Res<Menus>, mut stage: ResMut<Stage>) {
    if stage.catch.is_some() && !menus.is_open() {
        stage.play_catch(time.delta_secs());
    }
}

/// A view costs too much to take in every tick, so it is taken once a frame.
fn fill_stage(live: Res<Live>, ticks: Res<Time<Fixed>>, mut stage: ResMut<Stage>) {
    if stage.view.tick != live.run().tick() {
        stage.follow(live.run());
    }
    // The clock runs on when the run stands still.
    let still = live.run().outcome().is_some() || matches!(live.driver, Driver::Outside);
    stage.glide(if still {
        1.0
    } else {
        ticks.overstep_fraction()
    });
}

fn aim_camera(
    live: Res<Live>,
    player: Res<PlayerInput>,
    stage: Res<Stage>,
    mut viewpoint: ResMut<Viewpoint>,
) {
    (viewpoint.look_rad, viewpoint.working) = match live.driver {
        Driver::Bot(_) => (None, working_by_pose(&stage)),
        Driver::Player | Driver::Outside => (Some(player.look_rad), player.working),
    };
    viewpoint.overhead = player.overhead;
}

/// Names each area on the first arrival, and says what a catch has cost.
fn announce_places(
    mut news: MessageReader<Happened>,
    live: Res<Live>,
    stage: Res<Stage>,
    player: Res<PlayerInput>,
    mut notices: ResMut<Notices>,
) {
    if player.working.is_some() {
        notices.withdraw_announcement();
    }
    for Happened(event) in news.read() {
        match *event {
            Event::Entered { place } => {
                let place = &stage.layout().places[place];
                if place.kind == PlaceKind::Court && live.run().next_gate() == Some(place.area) {
                    let area = &stage.campaign.areas[place.area];
                    let number = format!("Area {}", stage.campaign.area_number(place.area));
                    let words = stage
                        .campaign
                        .round()
                        .map_or(uncut_words(area, place), |_| &number);
                    notices.announce(&area.name, words);
                }
            }
            Event::Relocated => notices.announce(
                "Caught",
                "You are back at the entrance, and the Ball Key is at its chute.",
            ),
            _ => {}
        }
    }
}

/// Opens the study's next question, or the ending.
fn open_due_menu(
    time: Res<Time>,
    live: Res<Live>,
    mut menus: ResMut<Menus>,
    mut ended_for_s: Local<f32>,
) {
    if live.is_human()
        && live
            .protocol()
            .is_some_and(|protocol| protocol.question().is_some())
    {
        return menus.0.push(Menu::StudyQuestion);
    }
    *ended_for_s = if !matches!(live.driver, Driver::Outside) && live.run().outcome().is_some() {
        *ended_for_s + time.delta_secs()
    } else {
        0.0
    };
    if *ended_for_s > BEFORE_ENDING_SECONDS {
        *ended_for_s = 0.0;
        menus.0.push(if live.has_epilogue() {
            Menu::Epilogue
        } else {
            Menu::Ending
        });
    }
}
