//! Shows a bot playing, through the real character controller.

use std::sync::mpsc;

use bevy::{prelude::*, window::ExitSystems};
use labyrinth_rules::run::Event;

use crate::game::{
    self,
    notices::reading_seconds,
    play::{self, Live},
    shell::{Menu, Menus},
    stage::Happened,
    window::WindowError,
};

/// The ending stays for this long beyond the time that its words take to read.
const FIGURES_SECONDS: f32 = 3.0;

/// Plays until the bot is done and its ending has been shown, or the window is closed. Gives back
/// the run with all that happened, unless the run was left from a menu.
pub fn watch(mut app: App, live: Live) -> Result<Option<(Live, Vec<Event>)>, WindowError> {
    let (done, result) = mpsc::channel();
    let follow =
        move |world: &mut World, mut events: Local<Vec<Event>>, mut shown_s: Local<f32>| {
            let mut news = world.resource_mut::<Messages<Happened>>();
            events.extend(news.drain().map(|Happened(event)| event));
            if world.resource::<Menus>().0.contains(&Menu::Ending) {
                *shown_s += world.resource::<Time<Real>>().delta_secs();
            }
            let over = world
                .get_resource::<Live>()
                .is_none_or(|live| match live.run().outcome() {
                    Some(_) if live.has_epilogue() => *shown_s > FIGURES_SECONDS,
                    Some(_) => {
                        *shown_s > reading_seconds(&live.run().campaign().ending) + FIGURES_SECONDS
                    }
                    None => live.bot_finished().is_some(),
                });
            if over || !world.resource::<Messages<AppExit>>().is_empty() {
                if let Some(live) = world.remove_resource::<Live>() {
                    let _ = done.send((live, std::mem::take(&mut *events)));
                }
                world.write_message(AppExit::Success);
            }
        };
    app.add_systems(Last, follow.after(ExitSystems).before(game::close_session));
    game::run(app, |world| play::begin(world, live))?;
    Ok(result.try_recv().ok())
}
