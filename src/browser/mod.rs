//! The game in a browser. It stands where the command line does on the desktop: the page calls
//! [`play`], and from then on the two exchange news once a frame.

mod clipboard;
mod news;
mod state;
mod study;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::*;

use crate::game::{self, Options, User};
use crate::{editor, jobs, page};

/// Runs in the page, and in each of its workers, before anything else.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
}

/// Starts in the `study` if the page was opened for one, and otherwise on the title screen.
#[wasm_bindgen]
pub fn play(study: Option<study::Study>) -> Result<(), JsError> {
    let mut app = game::app(Options::default(), User::Player)?;
    app.add_plugins((
        editor::plugin,
        clipboard::plugin,
        news::plugin,
        state::plugin,
    ));
    let events = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    jobs::wake_with(move || _ = events.send_event(WinitUserEvent::WakeUp));
    app.insert_resource(game::shell::Site(page::site()));
    Ok(game::run(app, |world| match study {
        Some(study) => study::join(world, study),
        None => game::ui::show_title(world),
    })?)
}

/// The engine with nothing to draw, which the game's frames are measured against.
#[wasm_bindgen(js_name = showEmptyCanvas)]
pub fn show_empty_canvas() -> Result<(), JsError> {
    let mut app = game::window::open(None, false)?.app;
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera3d::default(), Msaa::Off));
    });
    Ok(game::window::run(app)?)
}
