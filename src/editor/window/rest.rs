//! Draws the editor only when its picture has changed.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use crate::game::shell::{Screen, Unattended};

/// A desktop with no compositor forgets what another window has covered, and Bevy does not say when.
const REFRESH: Duration = Duration::from_secs(5);

/// A window that has been resized or uncovered may lose the first frames after it.
const SETTLING_FRAMES: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        skip_repeats
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput)
            .run_if(not(resource_exists::<Unattended>)),
    );
}

struct Drawn {
    shapes: Vec<ClippedShape>,
    at: Instant,
    frames_owed: u8,
}

fn skip_repeats(
    screen: Res<Screen>,
    mut events: MessageReader<WindowEvent>,
    context: Single<(&mut Camera, &mut EguiFullOutput)>,
    mut drawn: Local<Option<Drawn>>,
) {
    let (mut camera, mut output) = context.into_inner();
    let Some(output) = output.0.as_mut().filter(|_| *screen == Screen::Editing) else {
        if drawn.take().is_some() {
            camera.is_active = true;
        }
        return;
    };
    let disturbed = events.read().filter(|event| disturbs(event)).count() > 0;
    let frames_owed = match &*drawn {
        Some(drawn) if !disturbed && output.textures_delta.is_empty() => drawn.frames_owed,
        _ => SETTLING_FRAMES,
    };
    let is_repeat = frames_owed == 0
        && (drawn.as_ref())
            .is_some_and(|drawn| drawn.at.elapsed() < REFRESH && drawn.shapes == output.shapes);
    if is_repeat {
        // With nothing to draw, egui also stops asking for frames until a blink or a tooltip is due.
        output.shapes.clear();
    } else {
        *drawn = Some(Drawn {
            shapes: output.shapes.clone(),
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
