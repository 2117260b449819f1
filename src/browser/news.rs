//! Acts on what has happened in the page.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContext, EguiPreUpdateSet, egui, input::EguiInputEvent};
use serde::Deserialize;

use crate::game::{notices::Notices, ui::open_link, window::cursor::pause};
use crate::page;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, act.before(EguiPreUpdateSet::ProcessInput));
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum News {
    /// The tab is hidden, or has lost the pointer.
    Pause,
    /// The page's address, or a link that was dropped on it. It may hold a shared puzzle.
    Address(String),
    /// A file that was picked or dropped, and is now in the store.
    File(PathBuf),
    Warning(String),
    Copy,
    Cut,
    Paste(String),
}

fn act(world: &mut World) -> Result {
    let Some(news) = page::take_news() else {
        return Ok(());
    };
    for news in serde_json::from_str::<Vec<News>>(&news)? {
        match news {
            News::Pause => world.run_system_cached(pause)?,
            News::Address(address) => open_link(world, &address),
            News::File(path_buf) => {
                let window = the::<PrimaryWindow>(world)?;
                world.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
            }
            News::Warning(words) => world.resource_mut::<Notices>().warn(words),
            News::Copy => tell_egui(world, egui::Event::Copy)?,
            News::Cut => tell_egui(world, egui::Event::Cut)?,
            News::Paste(text) => tell_egui(world, egui::Event::Paste(text))?,
        }
    }
    Ok(())
}

fn tell_egui(world: &mut World, event: egui::Event) -> Result {
    let context = the::<EguiContext>(world)?;
    world.write_message(EguiInputEvent { context, event });
    Ok(())
}

fn the<C: Component>(world: &mut World) -> Result<Entity> {
    Ok(world.query_filtered::<Entity, With<C>>().single(world)?)
}
