//! Each device works the menus by itself.

use bevy::{
    input::{gamepad::GamepadButton::*, keyboard::Key},
    prelude::*,
};

use crate::rig::Rig;
use labyrinth::{
    content,
    game::{
        play::{FirstArea, Live},
        settings::{Action, Bindings},
        shell::Menu,
        ui::await_first_area,
    },
};
use labyrinth_rules::campaign::Round;

#[test]
fn a_gamepad_alone_goes_round_every_board_at_any_text_size() {
    let mut rig = Rig::new();
    for text_scale in [1.0, 1.5] {
        rig.settings().text_scale = text_scale;
        for menu in [
            Menu::SavedGames,
            Menu::Endless,
            Menu::FreePlay,
            Menu::Scores,
            Menu::Times,
            Menu::Recordings,
            Menu::Journal,
            Menu::Settings,
            Menu::Controls,
            Menu::Assists,
        ] {
            let before = rig.settings().clone();
            rig.open(menu);
            rig.go(DPadDown, "Back");
            rig.tap(South);
            assert_eq!(rig.menu(), Some(Menu::Title));
            assert_eq!(
                *rig.settings(),
                before,
                "passing through {menu:?} changed a setting"
            );
        }
    }
}

#[test]
fn a_gamepad_alone_sets_a_slider_starts_a_game_pauses_and_resumes() {
    let mut rig = Rig::new();
    rig.go(DPadUp, "Settings");
    rig.tap(South);
    rig.tilt(GamepadAxis::LeftStickY, -1.0);
    rig.tilt(GamepadAxis::LeftStickY, 0.0);
    rig.tap(DPadLeft);
    assert_eq!(rig.settings().render_scale, 0.95);
    rig.button(DPadLeft, 1.0);
    rig.frames(60);
    rig.button(DPadLeft, 0.0);
    assert_eq!(rig.settings().render_scale, 0.5, "a held button repeats");
    rig.tap(East);
    rig.go(DPadDown, "New game");
    rig.tap(South);
    assert_eq!(rig.menu(), None);
    assert!(rig.shows("RT"), "prompts name the pad's buttons");
    rig.tap(Start);
    assert_eq!(rig.highlighted(), "Resume");
    rig.tap(South);
    assert_eq!(rig.menu(), None);
}

#[test]
fn the_highlight_wraps_round_and_follows_the_pointer() {
    let mut rig = Rig::new();
    rig.play(content::built_in());
    rig.strike(KeyCode::Escape, Key::Escape);
    rig.strike(KeyCode::ArrowUp, Key::ArrowUp);
    assert_eq!(rig.highlighted(), "Quit");
    rig.strike(KeyCode::ArrowDown, Key::ArrowDown);
    assert_eq!(rig.highlighted(), "Resume");
    rig.point_at("Assists");
    assert_eq!(rig.highlighted(), "Assists");
    rig.strike(KeyCode::ArrowRight, Key::ArrowRight);
    assert_eq!(
        rig.highlighted(),
        "Settings",
        "a pointer at rest lets it go"
    );
    rig.click("Title screen");
    assert!(!rig.app.world().contains_resource::<Live>());
}

#[test]
fn a_key_is_rebound_on_the_board_its_conflict_shows_and_the_prompt_follows() {
    let mut rig = Rig::new();
    rig.play(content::built_in());
    rig.strike(KeyCode::Escape, Key::Escape);
    rig.click("Controls");
    rig.click("W");
    rig.strike(KeyCode::KeyR, Key::Character("r".into()));
    assert_eq!(
        rig.settings().bindings.of(Action::Forward).key,
        Some(KeyCode::KeyR)
    );
    assert!(rig.shows("Shares a key with “Reset”"));
    rig.strike(KeyCode::Escape, Key::Escape);
    rig.strike(KeyCode::Escape, Key::Escape);
    assert!(rig.shows("Move") && !rig.shows_exactly("W") && rig.shows_exactly("R"));

    rig.open(Menu::Controls);
    rig.go(DPadUp, "Restore the usual keys");
    rig.tap(South);
    assert_eq!(rig.settings().bindings, Bindings::default());
}

#[test]
fn a_sensitivity_can_be_typed() {
    let mut rig = Rig::new();
    rig.open(Menu::Controls);
    rig.strike(KeyCode::Tab, Key::Tab);
    for (place, letter) in [
        (KeyCode::Period, "."),
        (KeyCode::Digit0, "0"),
        (KeyCode::Digit3, "3"),
    ] {
        rig.strike(place, Key::Character(letter.into()));
    }
    rig.strike(KeyCode::Enter, Key::Enter);
    let settings = rig.settings();
    assert_eq!(
        (settings.look_sensitivity, settings.lever_sensitivity),
        (0.03, 1.0)
    );
}

#[test]
fn the_endless_board_shows_the_wait_and_leaving_it_calls_the_run_off() {
    let mut rig = Rig::new();
    let far_on = Round::first(1.into(), 12).unwrap();
    await_first_area(rig.app.world_mut(), FirstArea::order(far_on));
    rig.frames(3);
    assert!(rig.shows("Area 12 is being built"));
    rig.click("Back");
    assert!(!rig.app.world().contains_resource::<FirstArea>());

    rig.click("Endless");
    rig.click("Begin");
    while rig.app.world().contains_resource::<FirstArea>() {
        std::thread::sleep(std::time::Duration::from_millis(50));
        rig.frames(1);
    }
    rig.strike(KeyCode::Escape, Key::Escape);
    assert!(rig.shows("area 1, score 0"));
}

#[test]
fn a_click_counts_though_the_pointer_moves_on_within_the_frame() {
    let mut rig = Rig::new();
    rig.click_in_passing("Free play");
    assert_eq!(rig.menu(), Some(Menu::FreePlay));
}

#[test]
fn a_menu_that_is_left_alone_asks_for_no_more_frames() {
    let mut rig = Rig::new();
    rig.click("Settings");
    rig.frames(20);
    let context = rig.context();
    assert!(
        !context.has_requested_repaint(),
        "{:?}",
        context.repaint_causes()
    );
}
