//! Filters the input events on their way to egui, so that the window can rest and no click is lost.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (drop_repeats, hold_back)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// bevy_egui reports the modifiers every frame. egui takes any event as a reason for another frame,
/// so the window would never rest.
fn drop_repeats(mut input: Single<&mut EguiInput>, mut last: Local<Modifiers>) {
    input.0.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *last, now) != now,
        _ => true,
    });
}

/// Gives each click a frame of its own. egui looks only at where the pointer is at the end of a frame,
/// and would lose a click whenever the pointer moved on within a slow one.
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
        // A tap that is split over two slow frames would count as a long press.
        is_button || !clicked || matches!(event, Event::Touch { .. })
    });
    let due = due.count();
    input.0.events.extend(waiting.drain(..due));
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}
