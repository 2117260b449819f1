//! Watches a recording. It shows the stored views and events, and simulates nothing.

mod controls;
mod free_camera;
mod trails;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use labyrinth_research::measures::{Mark, Timeline};
use labyrinth_rules::recording::{Playback, Recording, RecordingError};
use labyrinth_terminals::{TICKS_PER_SECOND, Ticks};

use super::{
    notices::Notices,
    play,
    scene::SceneSystems,
    shell::{PickedRecording, Screen},
    stage::{Happened, Stage, Viewpoint, working_by_pose},
    ui::UiSystems,
};

use crate::wording::clock;

/// Speeds run from an eighth to sixteen times, doubling.
const SPEED_DOUBLINGS: std::ops::RangeInclusive<i32> = -3..=4;

/// Any faster, and the sounds would be a din.
const FASTEST_HEARD: f32 = 2.0;

pub fn plugin(app: &mut App) {
    let watching = |screen: Res<Screen>| *screen == Screen::Watching;
    app.add_systems(
        PreUpdate,
        (
            watch_picked.run_if(resource_exists::<PickedRecording>),
            drop_recording.run_if(resource_exists::<Viewer>.and_then(not(watching))),
        ),
    )
    .add_systems(
        Update,
        (controls::keys, free_camera::fly, play)
            .chain()
            .before(SceneSystems::Aim)
            // Asked again for each, since a key may have left for the title screen, whose stage is not the recording's.
            .distributive_run_if(watching),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (trails::show, controls::bar)
            .chain()
            .in_set(UiSystems::Overlays)
            .run_if(watching),
    );
}

/// Whether the viewer may show the clue that an unfinished run is still working from.
#[derive(Clone, Copy, PartialEq)]
pub enum Spoilers {
    Withheld,
    Shown,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Eyes,
    Free,
    Overhead,
}

#[derive(Resource)]
pub struct Viewer {
    playback: Playback,
    timeline: Timeline,
    start: Ticks,
    end: Ticks,
    /// In ticks, and between them at slow speeds.
    position: f64,
    playing: bool,
    speed_doublings: i32,
    pub sight: Sight,
    free_camera: Transform,
}

pub fn watch(
    world: &mut World,
    recording: Recording,
    spoilers: Spoilers,
) -> Result<(), RecordingError> {
    let recording = Arc::new(recording);
    let mut playback = Playback::new(recording.clone());
    let start = recording.start_tick();
    let end = if spoilers == Spoilers::Withheld {
        playback.spoiler_free_end().max(start)
    } else {
        recording.last_tick()
    };
    let view = playback.view_at(start)?;
    play::switch(
        world,
        Screen::Watching,
        Stage::new(recording.campaign().clone(), view),
    );
    let mut notices = world.resource_mut::<Notices>();
    notices.withdraw_announcement();
    if end < recording.last_tick() {
        notices.announce(
            "Unfinished",
            "This run is not over, so the recording stops short of its latest clue.",
        );
    }
    if let Some(at) = recording.damaged_at() {
        let whole = clock(recording.length().seconds());
        notices.warn(format!(
            "This recording is damaged at byte {at}. The {whole} before that can be watched."
        ));
    }
    world.insert_resource(Viewer {
        playback,
        timeline: Timeline::of(&recording),
        start,
        end,
        position: start.0.into(),
        playing: true,
        speed_doublings: 0,
        sight: Sight::Eyes,
        free_camera: Transform::IDENTITY,
    });
    Ok(())
}

fn watch_picked(world: &mut World) {
    if let Some(PickedRecording(recording)) = world.remove_resource()
        && let Err(cause) = watch(world, recording, Spoilers::Withheld)
    {
        let mut notices = world.resource_mut::<Notices>();
        notices.warn(format!("The recording cannot be shown: {cause}"));
    }
}

fn drop_recording(mut commands: Commands) {
    commands.remove_resource::<Viewer>();
}

impl Viewer {
    fn tick(&self) -> Ticks {
        Ticks(self.position as u32)
    }

    fn marks_until(&self, tick: Ticks) -> impl Iterator<Item = &Mark> {
        self.timeline.marks.iter().filter(move |it| it.tick <= tick)
    }

    fn speed(&self) -> f32 {
        2.0_f32.powi(self.speed_doublings)
    }

    fn change_speed(&mut self, doublings: i32) {
        self.speed_doublings = (self.speed_doublings + doublings)
            .clamp(*SPEED_DOUBLINGS.start(), *SPEED_DOUBLINGS.end());
    }

    pub fn seek(&mut self, tick: Ticks) {
        self.position = tick.clamp(self.start, self.end).0.into();
    }

    /// Goes to a share of the way through, from 0 to 1.
    pub fn seek_share(&mut self, share: f32) {
        self.position = f64::from(self.start.0)
            + f64::from((self.end - self.start).0) * f64::from(share.clamp(0.0, 1.0));
    }

    fn skip(&mut self, seconds: f32) {
        let position = self.position + f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        self.position = position.clamp(self.start.0.into(), self.end.0.into());
    }

    fn toggle(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.tick() == self.end {
            self.seek_share(0.0);
        }
    }
}

fn play(
    time: Res<Time>,
    mut viewer: ResMut<Viewer>,
    mut stage: ResMut<Stage>,
    mut viewpoint: ResMut<Viewpoint>,
    mut news: MessageWriter<Happened>,
    mut notices: ResMut<Notices>,
) {
    let (before, speed) = (viewer.tick(), viewer.speed());
    if viewer.playing && !(stage.holds_rules() && speed <= FASTEST_HEARD) {
        viewer.skip(time.delta_secs() * speed);
        viewer.playing = viewer.tick() < viewer.end;
    }
    let now = viewer.tick();
    if speed <= FASTEST_HEARD {
        news.write_batch(
            viewer
                .playback
                .recording()
                .events_between(before, now)
                .iter()
                .map(|(_, event)| Happened(event.clone())),
        );
    }
    if now != stage.view.tick {
        match viewer.playback.view_at(now) {
            Ok(view) => stage.advance(view),
            Err(error) => {
                notices.warn(format!("The recording cannot be shown here: {error}"));
                viewer.playing = false;
            }
        }
    }
    stage.glide(if viewer.playing {
        viewer.position.fract() as f32
    } else {
        1.0
    });
    viewpoint.working = working_by_pose(&stage).filter(|_| viewer.sight == Sight::Eyes);
    viewpoint.overhead = viewer.sight == Sight::Overhead;
    viewpoint.fixed = (viewer.sight == Sight::Free).then_some(viewer.free_camera);
}
