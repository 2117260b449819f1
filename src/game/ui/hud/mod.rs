//! What is written over the scene in play. A terminal's state is read from the machine, not from here.

pub(super) mod building;
mod clue;
mod danger;
mod guide;
mod map;
mod prompts;
mod puzzle;
mod story;
mod tally;
mod touch;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::UiSystems;
use crate::game::{
    play::{AtPuzzle, Devices, in_control},
    shell::{Menus, Screen},
    stage::Viewpoint,
};

pub(super) fn plugin(app: &mut App) {
    let on_show = |screen: Res<Screen>, menus: Res<Menus>| {
        matches!(*screen, Screen::Playing | Screen::Watching) && !menus.is_open()
    };
    // The viewer's free camera is fixed too, and keeps its overlays.
    let through_the_player = |screen: Res<Screen>, viewpoint: Res<Viewpoint>| {
        *screen != Screen::Playing || viewpoint.fixed.is_none()
    };
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (danger::darken, danger::show, tally::show, guide::show).run_if(on_show),
            (prompts::show, map::show, building::show).run_if(in_control),
            puzzle::show.run_if(in_control.and_then(resource_exists::<AtPuzzle>)),
            touch::show.run_if(in_control.and_then(|devices: Devices| devices.is_touch())),
            (story::show_keepsake, story::subtitle_stone, clue::show)
                .chain()
                .run_if(on_show),
        )
            .chain()
            .run_if(through_the_player)
            .in_set(UiSystems::Overlays),
    );
}
