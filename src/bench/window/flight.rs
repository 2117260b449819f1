//! Times frames while a bot plays. Game time moves by a fixed step a frame, so the path is the same on any machine.

use std::{
    collections::VecDeque,
    sync::{Arc, mpsc::Sender},
    time::Duration,
};

use bevy::{prelude::*, time::TimeUpdateStrategy, winit::WinitSettings};
use labyrinth_rules::{
    bot::Bot,
    campaign::Campaign,
    run::{Run, Start},
};
use labyrinth_terminals::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use crate::game::{
    art::texture_jobs::TextureJobs,
    play::{self, Driver, Live},
    shell::Automated,
    stage::{Stage, Viewpoint},
};
use crate::jobs::Instant;

/// These first frames are not timed. They stand for the wait after a game is chosen on the title screen.
const WARM_UP_FRAMES: usize = 12;
const EMPTY_WINDOW_FRAMES: usize = 200;

/// The whole campaign then takes some thousands of frames, and scenery arrives far faster than in play.
const FLIGHT_STEP: Duration = Duration::from_millis(250);
const PLAY_STEP: Duration = Duration::from_micros(16_667);

/// Systems are timed in bursts of frames, between which the bot plays on unseen.
const BURST_FRAMES: usize = 40;
const BETWEEN_BURSTS_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scene {
    Court,
    Terminal,
    Section,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Frame {
    /// Which of the flight's legs it is in.
    pub leg: usize,
    pub area: usize,
    pub scene: Scene,
    pub ms: f64,
}

/// What is timed.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    /// From one frame's start to the next.
    WholeFrame,
    /// All the systems of one frame at 60 frames a second, with nothing drawn.
    Systems,
}

#[derive(Clone)]
pub struct Leg {
    pub campaign: Arc<Campaign>,
    pub start: Start,
    pub most_frames: usize,
    /// The camera stands here, in place of following the bot.
    pub eye: Option<Transform>,
}

#[derive(Resource)]
struct Stopwatch {
    span: Span,
    began: Option<Instant>,
    leg: usize,
    /// Since the leg began, those of the warm-up too.
    frames: usize,
    timed: Sender<Frame>,
}

#[derive(Resource)]
struct Legs(VecDeque<Leg>);

fn time(app: &mut App, span: Span, timed: Sender<Frame>) {
    let stopwatch = Stopwatch {
        span,
        began: None,
        leg: 0,
        frames: 0,
        timed,
    };
    app.insert_resource(stopwatch)
        .insert_resource(WinitSettings::continuous());
    match span {
        Span::WholeFrame => app.add_systems(First, (stop, start).chain()),
        Span::Systems => app
            .add_systems(First, (hide, start))
            .add_systems(Last, stop.after(crate::game::render::gather)),
    };
}

fn start(mut stopwatch: ResMut<Stopwatch>) {
    stopwatch.began = Some(Instant::now());
}

fn stop(
    mut stopwatch: ResMut<Stopwatch>,
    stage: Option<Res<Stage>>,
    viewpoint: Option<Res<Viewpoint>>,
    jobs: Option<Res<TextureJobs>>,
) {
    let Some(began) = stopwatch.began.take() else {
        return;
    };
    let warming = stopwatch.frames < WARM_UP_FRAMES;
    if !(warming && jobs.is_some_and(|jobs| jobs.progress() < 1.0)) {
        stopwatch.frames += 1;
    }
    let place = stage.as_ref().map(|stage| stage.place());
    let scene = match viewpoint.and_then(|viewpoint| viewpoint.working) {
        Some(_) => Scene::Terminal,
        None if place.is_some_and(|place| place.is_section()) => Scene::Section,
        None => Scene::Court,
    };
    if !warming {
        // The receiver outlives the window.
        let _ = stopwatch.timed.send(Frame {
            leg: stopwatch.leg,
            area: place.map_or(0, |place| place.area),
            scene,
            ms: began.elapsed().as_secs_f64() * 1000.0,
        });
    }
}

fn hide(mut camera: Single<&mut Camera>) {
    camera.is_active = false;
}

/// One camera with no multisampling, and the engine's defaults for all else.
pub fn empty_window(app: &mut App, span: Span, timed: Sender<Frame>) {
    time(app, span, timed);
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera3d::default(), Msaa::Off));
    });
    app.add_systems(
        Last,
        |stopwatch: Res<Stopwatch>, mut exit: MessageWriter<AppExit>| {
            if stopwatch.frames >= WARM_UP_FRAMES + EMPTY_WINDOW_FRAMES {
                exit.write(AppExit::Success);
            }
        },
    );
}

/// Real play of one leg after another, with the rules and the character controller running.
pub fn fly(app: &mut App, span: Span, legs: Vec<Leg>, timed: Sender<Frame>) {
    time(app, span, timed);
    app.insert_resource(Automated)
        .insert_resource(Legs(legs.into()))
        .add_systems(Startup, begin_leg)
        .add_systems(First, steer.after(stop).before(start));
}

fn begin_leg(world: &mut World) {
    let Some(leg) = world.resource::<Legs>().0.front().cloned() else {
        world.write_message(AppExit::Success);
        return;
    };
    let live = Live::trial(Run::new(leg.campaign, leg.start));
    play::begin(world, live.driven_by(Driver::Bot(Box::new(Bot::perfect()))));
    world.resource_mut::<Viewpoint>().fixed = leg.eye;
    world.resource_mut::<Stopwatch>().frames = 0;
}

fn steer(world: &mut World) {
    let &Stopwatch { span, frames, .. } = world.resource();
    let timed = frames.saturating_sub(WARM_UP_FRAMES);
    world.insert_resource(TimeUpdateStrategy::ManualDuration(match span {
        _ if frames < WARM_UP_FRAMES => Duration::ZERO,
        Span::WholeFrame => FLIGHT_STEP,
        Span::Systems => PLAY_STEP,
    }));
    let over = |leg: &Leg| timed >= leg.most_frames;
    if world.resource::<Live>().bot_finished().is_some()
        || world.resource::<Legs>().0.front().is_some_and(over)
    {
        world.resource_mut::<Legs>().0.pop_front();
        world.resource_mut::<Stopwatch>().leg += 1;
        begin_leg(world);
    } else if span == Span::Systems && timed % BURST_FRAMES == BURST_FRAMES - 1 {
        play_unseen(world);
    }
}

fn play_unseen(world: &mut World) {
    let mut live = world.resource_mut::<Live>();
    for _ in 0..BETWEEN_BURSTS_TICKS {
        if let Some(actions) = live.bot_actions() {
            let input = actions.input_without_window(live.run());
            live.step(input);
        }
    }
    let view = live.run().view();
    world.resource_mut::<Stage>().cut_to(view);
    world.resource_mut::<Viewpoint>().cut = true;
}
