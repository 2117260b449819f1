//! Plays the stage's sounds from where they happen. With no sound device, nothing drains the mixer
//! and the game is silent.

mod cues;
mod hours;
mod mixer;
mod music;
#[cfg_attr(target_family = "wasm", path = "browser_output.rs")]
mod output;
mod stream;
mod surroundings;

use bevy::{prelude::*, window::WindowFocused};
use labyrinth_rules::layout::{PropKind, Theme};
use labyrinth_sound::{Sound, Stereo};
use labyrinth_terminals::Phase;

use super::{
    modes,
    notices::Notices,
    scene::SceneSystems,
    settings::Settings,
    shell::Menus,
    stage::{Eye, Happened, Stage, on_floor},
};
use mixer::Mixer;
use output::Output;

/// A sound this far off is half as loud.
const HALF_LEVEL_M: f32 = 7.0;
const RATCHET_TOOTH_RAD: f32 = 0.087;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mixer>()
        .add_systems(Startup, start)
        .add_systems(
            Update,
            look_for_a_device.run_if(on_message::<WindowFocused>),
        )
        .add_systems(Update, music::play)
        .add_systems(Update, hush.run_if(resource_removed::<Stage>))
        .add_systems(
            Update,
            (
                play_events,
                sustain,
                work,
                hours::strike,
                surroundings::reverberate,
                surroundings::walk,
            )
                .in_set(SceneSystems::Pose),
        );
}

fn start(mut commands: Commands, mixer: Res<Mixer>) {
    commands.insert_resource(Output::open(mixer.clone()));
}

/// A player who comes back to the window may just have mended the sound.
fn look_for_a_device(output: Res<Output>) {
    output.retry();
}

fn hush(mixer: Res<Mixer>) {
    mixer.sustain(&[]);
}

/// The left and right levels at which `ears` hear a sound from `source`.
fn heard(ears: &Transform, source: Option<Vec3>) -> Stereo {
    let Some(source) = source else {
        return Stereo::both(1.0);
    };
    let offset = (source - ears.translation).with_y(0.0);
    let rightness = offset.normalize_or_zero().dot(*ears.right()) * 0.8;
    Stereo::panned(rightness) * (1.0 + (offset.length() / HALF_LEVEL_M).powi(2)).recip()
}

fn play_events(
    mut news: MessageReader<Happened>,
    mixer: Res<Mixer>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    ears: Single<&Transform, With<Eye>>,
    mut notices: ResMut<Notices>,
) {
    for noise in news
        .read()
        .filter_map(|Happened(event)| cues::noise_for(event, &stage))
    {
        let level = heard(&ears, noise.from) * noise.level;
        mixer.play(noise.sound, level * settings.effects_volume, 1.0);
        if let Some(caption) = noise
            .sound
            .caption()
            .filter(|_| settings.captions && level.peak() > 0.05)
        {
            notices.caption(caption);
        }
    }
}

fn sustain(
    mixer: Res<Mixer>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    menus: Res<Menus>,
    ears: Single<&Transform, With<Eye>>,
) {
    let place = stage.place();
    let ambience = match place.theme {
        Theme::Courts => Sound::Morning,
        Theme::Cloisters => Sound::Dusk,
        Theme::Caves => Sound::Cavern,
        Theme::Clockwork => Sound::Clocks,
    };
    let mut wanted = vec![(ambience, Stereo::both(settings.ambience_volume), 1.0)];
    let volume = if menus.is_open() {
        0.0
    } else {
        settings.effects_volume
    };
    let terminal = stage
        .layout()
        .prop(place.area, PropKind::Terminal)
        .map(|prop| on_floor(prop.at));
    if let Some(ball) = stage.view.terminal(place.area).and_then(|view| view.ball) {
        let speed = (ball.speed / 6.0).min(1.0);
        wanted.push((
            Sound::Roll,
            heard(&ears, terminal) * speed * volume,
            0.7 + 0.8 * speed,
        ));
    }
    let drones =
        (stage.section_here()).map(|section| modes::look_in(place).drones(&stage, section));
    for drone in drones.into_iter().flatten() {
        let levels = (drone.sources.iter()).map(|&at| heard(&ears, Some(on_floor(place.spot(at)))));
        let level = levels.fold(Stereo::SILENT, Stereo::max) * drone.level * volume;
        wanted.push((drone.sound, level, drone.pitch));
    }
    mixer.sustain(&wanted);
}

/// The ratchet counts the panel's teeth, and the escapement ticks faster as time runs out.
fn work(
    mixer: Res<Mixer>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    ears: Single<&Transform, With<Eye>>,
    mut last: Local<(i32, u32)>,
) {
    let area = stage.place().area;
    let (Some(view), Some(terminal)) = (
        stage.view.terminal(area),
        stage.layout().prop(area, PropKind::Terminal),
    ) else {
        return;
    };
    let level = heard(&ears, Some(on_floor(terminal.at))) * settings.effects_volume;
    let (tooth, last_tick) = &mut *last;
    if std::mem::replace(tooth, (view.panel_angle_rad / RATCHET_TOOTH_RAD) as i32) != *tooth
        && view.phase == Phase::Rolling
    {
        mixer.play(Sound::Ratchet, level, 1.0);
    }
    let spent = if view.phase == Phase::Showing {
        1.0 - view.timer_mark
    } else {
        view.timer_mark
    };
    let gap_s = (0.9 - 0.72 * spent * spent) / view.timer_rate;
    if labyrinth_terminals::Ticks(stage.view.tick.0.abs_diff(*last_tick)).seconds() > gap_s {
        *last_tick = stage.view.tick.0;
        mixer.play(Sound::Tick, level, 1.0 + 0.2 * spent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_louder_on_its_own_side_and_when_near_and_carries_from_behind() {
        let hear = |x, z| heard(&Transform::IDENTITY, Some(Vec3::new(x, 0.0, z)));
        assert!(hear(3.0, 0.0).right > 2.0 * hear(3.0, 0.0).left);
        assert!(hear(0.0, -2.0).left > 3.0 * hear(0.0, -14.0).left);
        assert_eq!(hear(0.0, 4.0), hear(0.0, -4.0));
    }
}
