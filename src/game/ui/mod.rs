//! Everything drawn with egui: menus, prompts and notices.

pub(crate) mod browser;
mod egui_input;
mod focus;
mod hud;
mod long_text;
mod medal;
mod menus;
mod navigation;
mod notices;
mod paper;
pub(crate) mod pictures;
mod progress;
mod records;
pub(crate) mod sharing;
pub mod theme;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

pub use menus::{await_first_area, join_by_link, open_file, open_link, show_title};
pub(crate) use menus::{begin, leave, quit};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .configure_sets(
            EguiPrimaryContextPass,
            (
                UiSystems::Theme,
                // The theme's fonts are there only from the second pass on.
                (UiSystems::Overlays, UiSystems::Menus)
                    .chain()
                    .run_if(not(run_once)),
            )
                .chain(),
        )
        .add_plugins((
            theme::plugin,
            hud::plugin,
            menus::plugin,
            navigation::plugin,
            notices::plugin,
            records::plugin,
            egui_input::plugin,
            progress::plugin,
        ));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiSystems {
    Theme,
    Overlays,
    Menus,
}
