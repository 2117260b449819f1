//! The window in a browser, which is the page's canvas. The page holds the pointer and goes full
//! screen, since a browser allows either only just after a click.

use bevy::{
    app::PanicHandlerPlugin,
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
};

use super::{Opened, Size, WindowError, engine};
use crate::{game::settings::Settings, page};

/// The page decides the size.
pub fn open(_size: Option<Size>, _player: bool) -> Result<Opened, WindowError> {
    let window = Window {
        canvas: Some(page::CANVAS.into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut app = App::new();
    // The page shows a panic, where the engine would only log it.
    app.add_plugins(engine(window).disable::<PanicHandlerPlugin>());
    let software = page::is_software();
    Ok(Opened { app, software })
}

/// Returns at once. The browser then calls for each frame.
pub fn run(mut app: App) -> Result<(), WindowError> {
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        page::show_crash(&format!("{:?} {}", error.ty, error.description));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
    app.run();
    Ok(())
}

pub(super) fn hold_cursor(In(looking): In<bool>) {
    page::hold_pointer(looking);
}

/// A browser enters and leaves full screen by itself too, so the setting follows it.
pub(super) fn apply_settings(mut settings: ResMut<Settings>, mut shown: Local<Option<bool>>) {
    if shown.is_some_and(|shown| shown != settings.full_screen) {
        page::set_full_screen(settings.full_screen);
    }
    let full = *shown.insert(page::is_full_screen());
    if settings.full_screen != full {
        settings.full_screen = full;
    }
}
