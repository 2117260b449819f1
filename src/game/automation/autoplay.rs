//! Shows a bot playing, through the real character controller.

use std::sync::{Arc, Mutex};

use bevy::{prelude::*, window::ExitSystems};
use labyrinth_rules::run::Event;

use crate::game::{
    self,
    play::{self, Live},
    stage::Happened,
};

/// Plays until the bot is done or the window is closed, and gives back the run with all that happened.
pub fn watch(mut app: App, live: Live) -> Option<(Live, Vec<Event>)> {
    let result = Arc::new(Mutex::new(None));
    let shared = result.clone();
    let follow = move |world: &mut World, mut events: Local<Vec<Event>>| {
        events.extend(
            world
                .resource_mut::<Messages<Happened>>()
                .drain()
                .map(|Happened(event)| event),
        );
        let over = world
            .get_resource::<Live>()
            .is_none_or(|live| live.bot_finished().is_some());
        if over || !world.resource::<Messages<AppExit>>().is_empty() {
            if let (Some(live), Ok(mut result)) = (world.remove_resource::<Live>(), shared.lock()) {
                *result = Some((live, std::mem::take(&mut *events)));
            }
            world.write_message(AppExit::Success);
        }
    };
    app.add_systems(Last, follow.after(ExitSystems).before(game::close_session));
    game::run(app, |world| play::begin(world, live));
    result.lock().ok()?.take()
}
