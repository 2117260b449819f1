//! Every way out of a run. Each saves first, and asks before it gives up a game that cannot be saved.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::book;
use crate::game::{
    play::{self, AtPuzzle, Live, Origin},
    shell::{Departure, Menu, Menus, Screen},
    ui::theme,
};

/// Ends the sitting, and goes back to where it was started from.
pub fn leave(world: &mut World) {
    save_and_go(world, Departure::Leave);
}

/// Asking again while the question is up quits whether or not the game is saved.
pub fn quit(world: &mut World) {
    match world.resource::<Menus>().0.last() {
        Some(Menu::NotSaved(Departure::Quit) | Menu::LeavingStudy(Departure::Quit)) => {
            go(world, Departure::Quit)
        }
        _ => save_and_go(world, Departure::Quit),
    }
}

pub(super) fn leave_words(world: &World) -> &'static str {
    match world.get_resource::<Live>().map(|live| live.returns_to) {
        Some(Screen::Editing) => "Back to the editor",
        _ => match world.get_resource::<AtPuzzle>().map(|at| &at.origin) {
            Some(Origin::Book(_)) => "Puzzle book",
            Some(Origin::Fresh(..)) => "Free play",
            Some(Origin::Shared(_)) | None => "Title screen",
        },
    }
}

fn save_and_go(world: &mut World, departure: Departure) {
    let failure = world.get_resource_mut::<Live>().and_then(|mut live| {
        live.session.flush();
        live.session.save_failure()
    });
    let leaves_study = world.get_resource::<Live>().is_some_and(|live| {
        !live.session.awaits_consent()
            && live.protocol().is_some_and(|protocol| !protocol.is_over())
    });
    let menu = match failure {
        Some(_) => Menu::NotSaved(departure),
        None if leaves_study => Menu::LeavingStudy(departure),
        None => return go(world, departure),
    };
    let menus = &mut world.resource_mut::<Menus>().into_inner().0;
    menus.retain(|menu| !matches!(menu, Menu::NotSaved(_) | Menu::LeavingStudy(_)));
    if menus.is_empty() {
        menus.push(Menu::Pause);
    }
    menus.push(menu);
}

pub(super) fn go(world: &mut World, departure: Departure) {
    let returns_to = world.get_resource::<Live>().map(|live| live.returns_to);
    match (departure, returns_to) {
        (Departure::Quit, _) => drop(world.write_message(AppExit::Success)),
        (Departure::Leave, Some(Screen::Editing)) => play::show_editor(world),
        (Departure::Leave, _) => book::leave_puzzle(world),
    }
}

/// Says so for as long as saving fails.
pub(super) fn warning(ui: &mut Ui, world: &World) {
    if let Some(failure) =
        (world.get_resource::<Live>()).and_then(|live| live.session.save_failure())
    {
        let words = format!("This game is not saved. {failure}");
        ui.add(egui::Label::new(RichText::new(words).small().color(theme::EMBER)).wrap());
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, departure: Departure) {
    warning(ui, world);
    theme::aside(
        ui,
        "If you go now, you lose what you have played since the last save that worked.",
    );
    if theme::choice(ui, "Try to save again") {
        save_and_go(world, departure);
    }
    let words = match departure {
        Departure::Leave => "Leave without saving",
        Departure::Quit => "Quit without saving",
    };
    if theme::choice(ui, words) {
        go(world, departure);
    }
}
