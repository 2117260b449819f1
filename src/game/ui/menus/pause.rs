//! The pause menu.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use labyrinth_rules::run::Press;

use super::{Shelf, book, leave, leave_words, leaving, link, option_links};
use crate::game::{
    play::{Live, PlayerInput},
    shell::{Menu, Menus, OFFERS_QUIT, Screen},
    ui::theme,
};

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let run = world.get_resource::<Live>().map(Live::run);
    let has_journal =
        run.is_some_and(|run| !run.opening().is_empty() || run.journal().next().is_some());
    let may_give_up = run.is_some_and(|run| run.accepts(Press::GiveUp));
    if let Some(standing) = run.and_then(super::endless::standing) {
        theme::aside(ui, standing);
    }
    leaving::warning(ui, world);
    if theme::choice(ui, "Resume") {
        world.insert_resource(Menus::default());
    }
    book::share_button(ui, world, shelf);
    if has_journal {
        link(ui, world, "Journal", Menu::Journal);
    }
    if may_give_up {
        if theme::choice(ui, "Give up") {
            world.resource_mut::<PlayerInput>().press(Press::GiveUp);
            world.insert_resource(Menus::default());
        }
        theme::aside(
            ui,
            "Lights the way and shows the plate order. The area counts as forfeited.",
        );
    }
    option_links(ui, world);
    if theme::choice(ui, leave_words(world)) {
        leave(world);
    }
    // A trial has no Quit, since the editor behind it may hold unsaved work.
    let on_trial =
        (world.get_resource::<Live>()).is_some_and(|live| live.returns_to == Screen::Editing);
    if OFFERS_QUIT && !on_trial && theme::choice(ui, "Quit") {
        leaving::quit(world);
    }
}
