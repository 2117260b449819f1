//! The way into the endless labyrinth: a seed, the best runs, and the wait for the first area.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use labyrinth_rules::{campaign::Round, run::Run, scores::HighScores};

use super::{Shelf, scores, seed_row, typed_seed};
use crate::game::{
    notices::Notices,
    play::{Files, FirstArea},
    shell::{Menu, Menus},
    ui::{hud, theme},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, call_off.run_if(resource_exists::<FirstArea>));
}

/// Leaving the board calls off the run that it was waiting for.
fn call_off(mut commands: Commands, menus: Res<Menus>) {
    if menus.0.last() != Some(&Menu::Endless) {
        commands.remove_resource::<FirstArea>();
    }
}

/// Shows the title screen, with the board that waits for this area.
pub fn await_first_area(world: &mut World, first: FirstArea) {
    super::show_title(world);
    world.resource_mut::<Menus>().0.push(Menu::Endless);
    world.insert_resource(first);
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    if let Some(first) = world.get_resource::<FirstArea>() {
        return hud::building::progress(
            ui,
            &format!("Area {}", first.round().first_area + 1),
            first.status(),
        );
    }
    theme::aside(
        ui,
        "New areas for as long as you go on, each harder than the last of its kind. \
         Every one that you clear without giving up scores a point. The same seed gives the same labyrinth.",
    );
    if theme::choice(ui, "Begin") {
        match Round::first(typed_seed(&shelf.seed), 1) {
            Ok(round) => world.insert_resource(FirstArea::order(round)),
            Err(why) => world.resource_mut::<Notices>().warn(why),
        }
    }
    seed_row(ui, &mut shelf.seed);
    let read = || world.resource::<Files>().read();
    if let Ok(all) = shelf.scores.get_or_insert_with(read) {
        (all.names())
            .filter(|name| name.starts_with(HighScores::ENDLESS))
            .for_each(|name| scores::table(ui, all, name, None));
    }
}

/// How far an endless run has got, in one line.
pub(super) fn standing(run: &Run) -> Option<String> {
    let campaign = run.campaign();
    Some(format!(
        "Endless {}: area {}, score {}, {}",
        campaign.round()?.seed.as_str().escape_debug(),
        campaign.area_number(run.place().area + usize::from(run.awaits_area())),
        run.areas_cleared(),
        theme::clock(run.time_played().seconds())
    ))
}
