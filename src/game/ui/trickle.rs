//! Gives each click a frame of its own.
//!
//! egui looks only at where the pointer is at the end of a frame. On a slow machine a click would be
//! lost whenever the pointer moved on within the same frame.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui::Event};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        hold_back
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn hold_back(
    mut input: Single<&mut EguiInput>,
    mut waiting: Local<Vec<Event>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    waiting.append(&mut input.0.events);
    let mut clicked = false;
    let due = waiting.iter().take_while(|event| {
        let is_button = matches!(event, Event::PointerButton { .. });
        clicked |= is_button;
        is_button || !clicked
    });
    let due = due.count();
    input.0.events.extend(waiting.drain(..due));
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}
