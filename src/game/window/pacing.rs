//! A window that is paused, hidden or editing wakes seldom, and is drawn only when its picture has changed.

use std::time::Duration;

use bevy::{
    light::SimulationLightSystems,
    prelude::*,
    window::{PrimaryWindow, WindowEvent, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::epaint::ClippedShape};

use crate::game::{
    play::Live,
    settings::Settings,
    shell::{Automated, Menus, Screen},
    stage::{Eye, Loading},
};
use crate::jobs::Instant;

/// An unchanged picture is still redrawn this often. A desktop with no compositor loses the parts
/// that another window has covered, and Bevy does not report that.
const REFRESH: Duration = Duration::from_secs(5);

/// A window that has been resized or uncovered may lose the first frames after it.
const SETTLING_FRAMES: u8 = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Resting>().add_systems(
        PostUpdate,
        (decide_rest, wake_seldom, skip_repeats)
            .chain()
            .in_set(SkipRepeats)
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput)
            // Bevy panics if a camera is switched on after the frame's shadow cascades have been made.
            .before(SimulationLightSystems::UpdateDirectionalLightCascades)
            .run_if(not(resource_exists::<Automated>)),
    );
}

/// After this, egui's output has no shapes if they are those of the frame before.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SkipRepeats;

/// Nothing in the scene needs to be seen moving.
#[derive(Resource, Default)]
pub(super) struct Resting(pub bool);

fn decide_rest(
    (screen, menus, loading): (Res<Screen>, Res<Menus>, Res<Loading>),
    live: Option<Res<Live>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut hidden: Local<bool>,
    mut resting: ResMut<Resting>,
) {
    *hidden = occlusions
        .read()
        .last()
        .map_or(*hidden, |last| last.occluded);
    let ticking = live.is_some() && !menus.is_open();
    let unwatched = (*hidden && !ticking) || (menus.is_open() && !window.focused);
    resting.0 = !loading.0 && (*screen == Screen::Editing || menus.veils_panels() || unwatched);
}

/// A resting window still wakes for keys and the mouse, and often enough to notice a gamepad.
fn wake_seldom(
    resting: Res<Resting>,
    screen: Res<Screen>,
    pads: Query<(), With<Gamepad>>,
    mut winit: ResMut<WinitSettings>,
) {
    let wait_ms = match *screen {
        // The editor wakes itself.
        Screen::Editing => 2000,
        _ if !pads.is_empty() => 50,
        _ => 500,
    };
    let mode = match resting.0 {
        true => UpdateMode::reactive_low_power(Duration::from_millis(wait_ms)),
        false => UpdateMode::Continuous,
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

struct Drawn {
    shapes: Vec<ClippedShape>,
    eye: Transform,
    settings: Settings,
    at: Instant,
    frames_owed: u8,
}

fn skip_repeats(
    (resting, settings): (Res<Resting>, Res<Settings>),
    mut events: MessageReader<WindowEvent>,
    eye: Single<(&mut Camera, &Transform, &mut EguiFullOutput), With<Eye>>,
    mut drawn: Local<Option<Drawn>>,
) {
    let (mut camera, eye, mut output) = eye.into_inner();
    let disturbed = events.read().filter(|event| disturbs(event)).count() > 0;
    let Some(output) = output.0.as_mut().filter(|_| resting.0) else {
        if drawn.take().is_some() {
            camera.is_active = true;
        }
        return;
    };
    let undisturbed = drawn.as_ref().filter(|drawn| {
        !disturbed && output.textures_delta.is_empty() && drawn.settings == *settings
    });
    let frames_owed = undisturbed.map_or(SETTLING_FRAMES, |drawn| drawn.frames_owed);
    let is_repeat = frames_owed == 0
        && undisturbed.is_some_and(|drawn| {
            drawn.at.elapsed() < REFRESH && drawn.eye == *eye && drawn.shapes == output.shapes
        });
    if is_repeat {
        // With nothing to draw, egui also stops asking for frames until a blink or a tooltip is due.
        output.shapes.clear();
    } else {
        *drawn = Some(Drawn {
            shapes: output.shapes.clone(),
            eye: *eye,
            settings: settings.clone(),
            at: Instant::now(),
            frames_owed: frames_owed.saturating_sub(1),
        });
    }
    if camera.is_active == is_repeat {
        camera.is_active = !is_repeat;
    }
}

fn disturbs(event: &WindowEvent) -> bool {
    matches!(
        event,
        WindowEvent::WindowResized(_)
            | WindowEvent::WindowMoved(_)
            | WindowEvent::WindowOccluded(_)
            | WindowEvent::WindowFocused(_)
            | WindowEvent::WindowScaleFactorChanged(_)
    )
}
