//! Times frames: of an empty window, and of a bot playing each area.
//!
//! A process can open a window only once, so `bench frames` runs each side in a process of its own.

use std::{
    sync::{Arc, mpsc::Sender},
    time::Instant,
};

use bevy::{prelude::*, winit::WinitSettings};
use labyrinth_rules::{
    bot::Bot,
    campaign::Campaign,
    run::{Run, Start},
};
use labyrinth_terminals::Phase;
use serde::{Deserialize, Serialize};

use crate::game::{
    play::{self, Driver, Live},
    scene::camera::Viewpoint,
    shell::Unattended,
    stage::Stage,
};

const WARM_UP_FRAMES: usize = 12;
const TIMED_FRAMES: usize = 60;

/// The median frame of one stretch of play.
#[derive(Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub median_ms: f64,
}

#[derive(Resource)]
struct Stopwatch {
    name: String,
    frames: Vec<Instant>,
    clips: Sender<Clip>,
}

impl Stopwatch {
    /// Notes a frame. Returns whether that ended the clip.
    fn lap(&mut self, frames_wanted: usize) -> bool {
        self.frames.push(Instant::now());
        if self.frames.len() <= WARM_UP_FRAMES + frames_wanted {
            return false;
        }
        let mut times: Vec<_> = self.frames[WARM_UP_FRAMES..]
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect();
        times.sort();
        self.frames.clear();
        // The receiver outlives the window.
        let _ = self.clips.send(Clip {
            name: self.name.clone(),
            median_ms: times[times.len() / 2].as_secs_f64() * 1000.0,
        });
        true
    }
}

fn time(app: &mut App, name: &str, clips: Sender<Clip>) {
    app.insert_resource(Stopwatch {
        name: name.into(),
        frames: Vec::new(),
        clips,
    })
    .insert_resource(WinitSettings::continuous());
}

/// One camera with no multisampling, and the engine's defaults for all else.
pub fn empty_window(app: &mut App, clips: Sender<Clip>) {
    time(app, "empty window", clips);
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera3d::default(), Msaa::Off));
    });
    app.add_systems(
        First,
        |mut stopwatch: ResMut<Stopwatch>, mut exit: MessageWriter<AppExit>| {
            if stopwatch.lap(4 * TIMED_FRAMES) {
                exit.write(AppExit::Success);
            }
        },
    );
}

/// Real play, with the rules and the character controller running, at each terminal and in each section.
pub fn game(app: &mut App, campaign: Arc<Campaign>, clips: Sender<Clip>) {
    time(app, "area 1 court", clips);
    app.insert_resource(Unattended)
        .add_systems(First, next_clip)
        .add_systems(Startup, move |world: &mut World| {
            play::begin(
                world,
                Live::trial(Run::new(campaign.clone(), Start::default()))
                    .driven_by(Driver::Bot(Box::new(Bot::perfect()))),
            );
        });
}

fn next_clip(
    mut stopwatch: ResMut<Stopwatch>,
    mut live: ResMut<Live>,
    mut stage: ResMut<Stage>,
    mut viewpoint: ResMut<Viewpoint>,
    mut exit: MessageWriter<AppExit>,
    mut timed: Local<Vec<String>>,
) {
    if !stopwatch.lap(TIMED_FRAMES) {
        return;
    }
    timed.push(stopwatch.name.clone());
    // Between clips the bot plays on unseen.
    while live.bot_finished().is_none() {
        let run = live.run();
        let area = run.place().area;
        let scene = match run.section_here() {
            Some(section) => (section.view().tally.moves > 5).then_some("section"),
            None => run
                .terminal(area)
                .is_some_and(|view| view.phase == Phase::Rolling)
                .then_some("terminal"),
        };
        if let Some(name) = scene
            .map(|scene| format!("area {} {scene}", area + 1))
            .filter(|name| !timed.contains(name))
        {
            stage.cut_to(run.view());
            (stopwatch.name, viewpoint.cut) = (name, true);
            return;
        }
        if let Some(input) = live
            .bot_actions()
            .map(|actions| actions.input_without_window(live.run()))
        {
            live.step(input);
        }
    }
    exit.write(AppExit::Success);
}
