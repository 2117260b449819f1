//! Changes from one screen to another, which ends any run that is being played.

use bevy::prelude::*;

use super::{AtPuzzle, Live};
use crate::game::{
    notices::Notices,
    shell::{Menus, Screen},
    stage::{Happened, Loading, Stage, Viewpoint},
};

/// Whether the rules tick and the keys move the player. The two always go together.
pub(crate) fn in_control(
    screen: Res<Screen>,
    menus: Res<Menus>,
    live: Option<Res<Live>>,
    loading: Res<Loading>,
) -> bool {
    *screen == Screen::Playing && !menus.is_open() && live.is_some() && !loading.0
}

/// Leaves whatever was going on, and shows `stage` on another screen.
pub(crate) fn switch(world: &mut World, screen: Screen, stage: Stage) {
    world.remove_resource::<Live>();
    world.remove_resource::<AtPuzzle>();
    world.insert_resource(screen);
    world.insert_resource(stage);
    // Unread events name places and areas of the stage before.
    world.resource_mut::<Messages<Happened>>().clear();
    world.insert_resource(Menus::default());
    world.insert_resource(Viewpoint {
        cut: true,
        ..default()
    });
}

/// Leaves whatever was going on for the editor, which has no stage and so draws no scene.
pub(crate) fn show_editor(world: &mut World) {
    world.remove_resource::<Live>();
    world.remove_resource::<AtPuzzle>();
    world.remove_resource::<Stage>();
    world.insert_resource(Screen::Editing);
    world.insert_resource(Menus::default());
    world.resource_mut::<Notices>().withdraw_announcement();
}
