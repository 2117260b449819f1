//! Saved games, and every way of leaving one.

use std::fs;

use bevy::{input::gamepad::GamepadButton::*, prelude::*};
use labyrinth::{
    content,
    game::{
        play::{Files, Live},
        shell::Menu,
    },
    store::{Home, Session, SessionOptions},
};
use labyrinth_rules::run::{Run, Start};

use crate::rig::Rig;

fn home(rig: &Rig) -> Home {
    rig.get::<Files>().0.clone()
}

/// Another window begins a game in this area.
fn begin_elsewhere(home: &Home, area: usize) -> Session {
    let run = Run::new(content::built_in(), Start { area, ..default() });
    let mut session = Session::begin(
        home,
        run,
        SessionOptions {
            saved: true,
            ..default()
        },
    );
    session.flush();
    session
}

#[test]
fn a_new_game_leaves_alone_the_runs_that_another_window_has_saved_since() {
    let mut rig = Rig::new();
    let home = home(&rig);
    (3..7).for_each(|area| drop(begin_elsewhere(&home, area)));
    rig.click("New game");
    rig.tap(Start);
    assert!(!rig.shows("not saved"));
    rig.click("Title screen");
    let areas = home.saved_games().map(|(_, game)| game.run.first_area());
    assert_eq!(Vec::from_iter(areas), [0, 6, 5, 4, 3]);

    rig.click("Saved games");
    assert!(rig.shows("(1 of 12)") && rig.shows("(7 of 12)"));
}

#[test]
fn a_game_that_is_open_in_another_window_is_not_continued_here() {
    let mut rig = Rig::new();
    let _other = begin_elsewhere(&home(&rig), 0);
    rig.click("Saved games");
    rig.click("Continue");
    assert!(rig.shows("open in another window") && !rig.app.world().contains_resource::<Live>());
}

#[test]
fn a_saved_game_is_deleted_only_when_asked_twice() {
    let mut rig = Rig::new();
    drop(begin_elsewhere(&home(&rig), 0));
    rig.click("Saved games");
    rig.click("Delete");
    assert_eq!(home(&rig).saves().len(), 1);
    rig.click("Again to delete it");
    assert!(home(&rig).saves().is_empty() && !rig.shows("Continue"));
}

#[test]
fn while_saving_fails_the_pause_menu_says_so_and_leaving_asks_first() {
    let mut rig = Rig::new();
    let blocked = home(&rig).saves_folder();
    fs::write(&blocked, "a file where the folder should be").unwrap();
    rig.click("New game");
    rig.tap(Start);
    for (way_out, last_resort) in [
        ("Title screen", "Leave without saving"),
        ("Quit", "Quit without saving"),
    ] {
        rig.click(way_out);
        assert!(rig.shows("This game is not saved") && rig.shows(last_resort));
        assert!(rig.app.world().contains_resource::<Live>() && rig.app.should_exit().is_none());
        rig.click("Back");
        assert_eq!(rig.menu(), Some(Menu::Pause));
        assert!(rig.shows("This game is not saved"));
    }

    rig.click("Title screen");
    fs::remove_file(blocked).unwrap();
    rig.click("Try to save again");
    assert_eq!(
        (rig.menu(), home(&rig).saved_games().count()),
        (Some(Menu::Title), 1)
    );
}
