//! The puzzle book and the fresh terminal, from the title screen to a medal.

use bevy::{input::keyboard::Key, prelude::*};
use labyrinth::{
    content,
    game::{
        play::{self, AtPuzzle, Driver, Files, Live, Origin},
        shell::Menu,
        stage::Stage,
    },
};
use labyrinth_rules::{
    book::{Page, Progress},
    bot::Bot,
    run::Outcome,
};

use crate::rig::Rig;

fn name(page: &str) -> &'static str {
    &content::book().puzzle(page.parse().unwrap()).unwrap().name
}

fn strike(rig: &mut Rig, key: KeyCode, letter: &str) {
    rig.strike(key, Key::Character(letter.into()));
}

/// Runs frames of 25 ms until something holds, and gives their number.
pub fn until(rig: &mut Rig, holds: impl Fn(&Rig) -> bool) -> u32 {
    let frames = (0..4000).find(|_| holds(rig) || (rig.frames(1), false).1);
    frames.expect("it never came to pass")
}

pub fn is_rolling(rig: &Rig) -> bool {
    rig.get::<AtPuzzle>().elapsed().is_some()
}

pub fn win(rig: &mut Rig) {
    rig.app.world_mut().resource_mut::<Live>().driver = Driver::Bot(Box::new(Bot::perfect()));
    until(rig, |rig| rig.menu() == Some(Menu::PuzzleSolved));
    rig.frames(3);
}

#[test]
fn a_gamepad_turns_the_pages_and_opens_only_what_is_unlocked() {
    let mut rig = Rig::new();
    rig.tap(GamepadButton::DPadDown);
    rig.go(GamepadButton::DPadRight, "Puzzle book");
    rig.tap(GamepadButton::South);
    assert!(rig.highlighted().contains(name("1.1")));
    rig.tap(GamepadButton::RightTrigger);
    assert!(rig.highlighted().contains(name("2.1")) && rig.shows("Solve 4 more"));
    rig.tap(GamepadButton::South);
    assert_eq!(rig.menu(), Some(Menu::Book));
    for button in [
        GamepadButton::LeftTrigger,
        GamepadButton::DPadRight,
        GamepadButton::South,
    ] {
        rig.tap(button);
    }
    assert_eq!(
        rig.get::<AtPuzzle>().origin,
        Origin::Book("1.2".parse().unwrap())
    );
    assert!(rig.shows("Drop the ball") && !rig.shows("Step away"));
}

#[test]
fn a_retry_is_quick_and_the_hint_waits_for_three_losses_and_a_request() {
    let mut rig = Rig::new();
    rig.click("Puzzle book");
    rig.click(name("1.3"));
    let idea = rig.get::<AtPuzzle>().puzzle.idea.clone().unwrap();
    strike(&mut rig, KeyCode::KeyE, "e");
    until(&mut rig, is_rolling);
    for _ in 0..3 {
        strike(&mut rig, KeyCode::KeyH, "h");
        assert!(!rig.shows("hint") && !rig.shows(&idea));
        rig.frames(90);
        strike(&mut rig, KeyCode::KeyR, "r");
        assert!(!is_rolling(&rig));
        assert!(until(&mut rig, is_rolling) < 20);
    }
    assert!(rig.shows("A hint") && !rig.shows(&idea));
    strike(&mut rig, KeyCode::KeyH, "h");
    assert!(rig.shows(&idea));
}

#[test]
fn a_win_is_kept_and_recorded_and_its_ghost_is_raced() {
    let (mut rig, first) = (Rig::new(), Page::default());
    play::begin_page(rig.app.world_mut(), first);
    win(&mut rig);
    assert_eq!(rig.get::<Live>().run().outcome(), Some(Outcome::Finished));
    assert!(rig.shows("Gold") && rig.highlighted() == "Next: 1.2");
    let stored: Progress = rig.get::<Files>().read().unwrap();
    let at = rig.get::<AtPuzzle>();
    assert_eq!(stored.best(&at.puzzle), Some(at.win().unwrap()));
    assert_eq!(rig.get::<Files>().recordings().len(), 1);

    strike(&mut rig, KeyCode::KeyR, "r");
    assert!(until(&mut rig, is_rolling) < 20);
    assert!(rig.get::<Stage>().ghost_ball.is_some() && rig.shows("Your best"));
    rig.strike(KeyCode::Escape, Key::Escape);
    rig.click("Puzzle book");
    assert!(rig.highlighted().contains(name("1.1")) && !rig.highlighted().contains("Unsolved"));
}

#[test]
fn a_fresh_terminal_can_be_called_off_or_waited_for() {
    let mut rig = Rig::new();
    for words in ["Free play", "A fresh terminal", "Fiendish", "Make it"] {
        rig.click(words);
    }
    assert!(rig.shows("is being built"));
    for words in ["Cancel", "Gentle", "Make it"] {
        rig.click(words);
    }
    while rig.shows("is being built") {
        std::thread::sleep(std::time::Duration::from_millis(50));
        rig.frames(1);
    }
    assert_eq!(rig.get::<AtPuzzle>().puzzle.maze.rings(), 4);
    win(&mut rig);
    assert_eq!(rig.highlighted(), "Another");
}
