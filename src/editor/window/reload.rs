//! Hot reload for `play FILE`.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use labyrinth_editing::trial::carry_on;
use labyrinth_text::Severity;

use crate::{
    editor::follow::Follower,
    game::{
        notices::Notices,
        play::{self, Live, PlayerInput},
        settings::Settings,
        shell::{Menu, Menus, Screen},
        ui::{UiSystems, theme},
    },
    store::FileWatcher,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, reload.run_if(resource_exists::<Followed>))
        .add_systems(
            EguiPrimaryContextPass,
            show_error
                .in_set(UiSystems::Overlays)
                .run_if(resource_exists::<Followed>),
        );
}

/// Present while a run follows its file.
#[derive(Resource)]
struct Followed {
    follower: Follower,
    watcher: FileWatcher,
    /// The file's first error, quoted, for as long as it has one.
    error: Option<String>,
}

/// Makes the run that has just begun follow its file, until the player leaves it.
pub fn follow_file(world: &mut World, follower: Follower) {
    super::wake_for_news(world);
    world.insert_resource(Followed {
        follower,
        watcher: default(),
        error: None,
    });
}

fn reload(world: &mut World) {
    if *world.resource::<Screen>() != Screen::Playing || !world.contains_resource::<Live>() {
        world.remove_resource::<Followed>();
        return;
    }
    let followed = world.resource_mut::<Followed>().into_inner();
    match followed.watcher.follow(followed.follower.files()) {
        Ok(true) => {}
        Ok(false) => return,
        Err(error) => {
            return world
                .resource_mut::<Notices>()
                .warn(format!("Hot reload is off, because {error}."));
        }
    }
    let Some(loaded) = followed.follower.reread() else {
        return;
    };
    followed.error = loaded
        .as_ref()
        .err()
        .and_then(|errors| errors.first())
        .map(|error| error.render(Severity::Error));
    let campaign = match loaded {
        Ok(campaign) => campaign,
        Err(errors) => {
            return errors
                .iter()
                .for_each(|error| crate::stderr::tell(error.render(Severity::Error)));
        }
    };
    if world.resource::<Live>().run().campaign().content() == campaign.content() {
        return;
    }
    let Some(live) = world.remove_resource::<Live>() else {
        return;
    };
    let (run, before) = (carry_on(live.run(), campaign), live.run().pose());
    let stays = run.pose() == before;
    let session = live
        .session
        .reloaded(run, world.resource::<Settings>().recording());
    let mut menus = world.remove_resource::<Menus>().unwrap_or_default();
    menus
        .0
        .retain(|&menu| !matches!(menu, Menu::Epilogue | Menu::Ending));
    let working = world.resource::<PlayerInput>().working.filter(|_| stays);
    play::begin(world, Live::new(session));
    world.insert_resource(menus);
    world.resource_mut::<PlayerInput>().working = working;
    world
        .resource_mut::<Notices>()
        .caption("The file changed, and was loaded");
}

fn show_error(mut contexts: EguiContexts, followed: Res<Followed>) -> Result {
    if let Some(error) = &followed.error {
        // Over the pause menu, which is up whenever the author is in another window.
        let area = egui::Area::new("broken file".into())
            .anchor(Align2::CENTER_BOTTOM, [0.0, -8.0])
            .order(egui::Order::Tooltip);
        let context = contexts.ctx_mut()?;
        area.interactable(false).show(context, |ui| {
            theme::strip().fill(theme::WALNUT).show(ui, |ui| {
                ui.set_width(context.content_rect().width() - 60.0);
                ui.colored_label(
                    theme::EMBER,
                    "The file has an error. You are playing its last good version.",
                );
                ui.add(
                    egui::Label::new(RichText::new(error).monospace().color(theme::IVORY)).wrap(),
                );
            });
        });
    }
    Ok(())
}
