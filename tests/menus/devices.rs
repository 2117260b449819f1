//! Where the menus meet play: the cursor, the window's focus, and what a key is called.

use bevy::{
    input::{
        ButtonState,
        keyboard::Key,
        mouse::{MouseButtonInput, MouseMotion},
    },
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowFocused},
};
use labyrinth_rules::{recording::Note, run::KeyPlace};
use labyrinth_terminals::Phase;

use crate::rig::Rig;
use labyrinth::{
    content,
    game::{
        play::{Live, PlayerInput},
        shell::{Menu, Menus},
    },
    store::read_recording,
};

fn playing() -> Rig {
    let mut rig = Rig::new();
    rig.play(content::built_in());
    focus(&mut rig, true);
    rig
}

fn focus(rig: &mut Rig, focused: bool) {
    let window = rig.window;
    rig.app
        .world_mut()
        .get_mut::<Window>(window)
        .unwrap()
        .focused = focused;
    rig.send_from_window(WindowFocused { window, focused });
    rig.frames(3);
}

fn letter(letter: &str) -> Key {
    Key::Character(letter.into())
}

/// Walks up to the first terminal, which then offers to be worked.
fn approach(rig: &mut Rig) {
    rig.key(KeyCode::KeyW, letter("w"), ButtonState::Pressed);
    rig.frames(200);
    rig.key(KeyCode::KeyW, letter("w"), ButtonState::Released);
    assert!(rig.shows("Step up to the terminal"));
}

#[test]
fn the_cursor_is_locked_in_play_and_the_click_that_takes_it_back_presses_nothing() {
    let mut rig = playing();
    approach(&mut rig);
    let grab = |rig: &Rig| {
        rig.app
            .world()
            .get::<CursorOptions>(rig.window)
            .unwrap()
            .grab_mode
    };
    assert_eq!(grab(&rig), CursorGrabMode::Locked);
    focus(&mut rig, false);
    assert_eq!(grab(&rig), CursorGrabMode::None);
    focus(&mut rig, true);
    rig.click("Resume");
    assert_eq!(
        (grab(&rig), rig.get::<PlayerInput>().working),
        (CursorGrabMode::Locked, None)
    );

    // The engine puts the mode back when a grab fails.
    let mut cursor = rig
        .app
        .world_mut()
        .get_mut::<CursorOptions>(rig.window)
        .unwrap();
    cursor.grab_mode = CursorGrabMode::None;
    rig.frames(1);
    assert_eq!(grab(&rig), CursorGrabMode::Locked, "it is tried again");
    rig.strike(KeyCode::Escape, Key::Escape);
    assert_eq!(grab(&rig), CursorGrabMode::None);
}

#[test]
fn losing_the_focus_pauses_lets_go_of_the_lever_veils_the_panel_and_is_recorded() {
    let mut rig = playing();
    approach(&mut rig);
    rig.strike(KeyCode::KeyE, letter("e"));
    rig.frames(40);
    rig.strike(KeyCode::KeyE, letter("e"));
    rig.key(KeyCode::KeyD, letter("d"), ButtonState::Pressed);
    let terminal = |rig: &Rig| rig.get::<Live>().run().terminal(0).unwrap();
    rig.frames(120);
    assert_eq!(
        (terminal(&rig).phase, terminal(&rig).lever),
        (Phase::Rolling, 1.0)
    );

    // The key comes up in another window, so this one never hears of it.
    rig.send(bevy::input::keyboard::KeyboardFocusLost);
    focus(&mut rig, false);
    let stopped = terminal(&rig);
    rig.frames(20);
    assert_eq!(terminal(&rig), stopped);
    assert!(rig.get::<Menus>().veils_panels());
    focus(&mut rig, true);
    rig.strike(KeyCode::Enter, Key::Enter);
    rig.frames(20);
    assert_eq!((rig.menu(), terminal(&rig).lever), (None, 0.0));

    let mut live = rig.app.world_mut().resource_mut::<Live>();
    live.session.flush();
    let recording = read_recording(live.session.recording_path().unwrap()).unwrap();
    assert!(
        recording
            .notes()
            .iter()
            .any(|(_, note)| *note == Note::Paused)
    );
}

#[test]
fn the_button_that_closes_a_menu_does_nothing_in_the_game() {
    let mut rig = playing();
    approach(&mut rig);
    rig.tap(GamepadButton::South);
    rig.frames(40);
    rig.tap(GamepadButton::South);
    rig.frames(120);
    rig.tap(GamepadButton::North);
    rig.frames(240);
    assert!(rig.shows("Take the Ball Key"));
    rig.open(Menu::Pause);
    rig.tap(GamepadButton::East);
    assert_eq!(
        (rig.menu(), rig.get::<Live>().run().key()),
        (None, KeyPlace::Tray(0))
    );
}

#[test]
fn looking_spans_a_thousandfold_of_sensitivity_and_can_be_inverted() {
    let mut rig = playing();
    let mut pitch_rad = |sensitivity, invert| {
        rig.settings().look_sensitivity = sensitivity;
        rig.settings().invert_look = invert;
        rig.app.world_mut().resource_mut::<PlayerInput>().look_rad = Vec2::ZERO;
        rig.send(MouseMotion {
            delta: Vec2::new(0.0, -10.0),
        });
        rig.frames(1);
        rig.get::<PlayerInput>().look_rad.y
    };
    let (least, most) = (pitch_rad(0.02, false), pitch_rad(20.0, false));
    assert!(least > 0.0 && (most / least - 1000.0).abs() < 1.0);
    assert_eq!(pitch_rad(20.0, true), -most);
}

#[test]
fn on_azerty_the_key_marked_z_walks_and_the_prompt_names_it() {
    let mut rig = playing();
    let start = rig.get::<Live>().run().pose().spot();
    rig.key(KeyCode::KeyW, letter("z"), ButtonState::Pressed);
    rig.frames(20);
    assert!(rig.get::<Live>().run().pose().spot().distance(start) > 0.5);
    assert!(rig.shows_exactly("Z") && !rig.shows_exactly("W"));
}

#[test]
fn releasing_the_key_the_stick_or_the_mouse_returns_the_lever_to_zero() {
    let mut rig = playing();
    approach(&mut rig);
    rig.strike(KeyCode::KeyE, letter("e"));
    rig.frames(40);
    let state = |down| match down {
        true => ButtonState::Pressed,
        false => ButtonState::Released,
    };
    let point = |rig: &mut Rig, x| {
        let mut window = rig.app.world_mut().get_mut::<Window>(rig.window).unwrap();
        window.set_cursor_position(Some(Vec2::new(x, 200.0)));
    };
    let key = |rig: &mut Rig, down| rig.key(KeyCode::KeyD, letter("d"), state(down));
    // A worn stick comes back only near to its centre.
    let stick =
        |rig: &mut Rig, down| rig.tilt(GamepadAxis::LeftStickX, if down { 1.0 } else { 0.1 });
    let mouse = |rig: &mut Rig, down| {
        point(rig, if down { 400.0 } else { 600.0 });
        rig.send_from_window(MouseButtonInput {
            button: MouseButton::Left,
            state: state(down),
            window: rig.window,
        });
        rig.frames(2);
        point(rig, 600.0);
    };
    let devices: [&dyn Fn(&mut Rig, bool); 3] = [&key, &stick, &mouse];
    for (index, device) in devices.into_iter().enumerate() {
        for (down, lever) in [(true, 1.0), (false, 0.0)] {
            device(&mut rig, down);
            rig.frames(5);
            let terminal = rig.get::<Live>().run().terminal(0).unwrap();
            assert_eq!(terminal.lever, lever, "device {index}");
        }
    }
}

#[test]
fn the_pointer_is_put_in_the_middle_before_it_is_locked_and_only_in_a_focused_window() {
    let mut rig = playing();
    let pointer = |rig: &Rig| {
        rig.app
            .world()
            .get::<Window>(rig.window)
            .unwrap()
            .cursor_position()
    };
    focus(&mut rig, false);
    let mut window = rig.app.world_mut().get_mut::<Window>(rig.window).unwrap();
    window.set_cursor_position(None);
    rig.app.insert_resource(Menus::default());
    rig.frames(2);
    assert_eq!(pointer(&rig), None);
    focus(&mut rig, true);
    assert_eq!(pointer(&rig), Some(Vec2::new(480.0, 270.0)));
}

#[test]
fn a_gamepad_does_nothing_in_a_window_without_the_focus() {
    let mut rig = playing();
    focus(&mut rig, false);
    let highlighted = rig.highlighted();
    rig.tilt(GamepadAxis::LeftStickY, -1.0);
    rig.tilt(GamepadAxis::LeftStickY, 0.0);
    for button in [
        GamepadButton::DPadDown,
        GamepadButton::South,
        GamepadButton::Start,
    ] {
        rig.tap(button);
    }
    assert_eq!(
        (rig.menu(), rig.highlighted()),
        (Some(Menu::Pause), highlighted)
    );
    focus(&mut rig, true);
    rig.tap(GamepadButton::South);
    assert_eq!(rig.menu(), None);
}
