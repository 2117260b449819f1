//! Plays with real keys and a real mouse, and reads what happened from the game's own recording.

use std::sync::Arc;

use labyrinth::store::{Home, read_recording};
use labyrinth_rules::{
    layout::PropKind,
    recording::{Note, Playback, Recording},
    run::{KeyPlace, RunView},
};
use labyrinth_terminals::Phase;

use crate::desktop::Desktop;

fn recording(desktop: &Desktop) -> Option<Arc<Recording>> {
    read_recording(&Home::at(desktop.home()).recordings().first()?.path)
        .ok()
        .map(Arc::new)
}

/// The latest view that has reached the disk.
fn latest(desktop: &Desktop) -> Option<RunView> {
    let recording = recording(desktop)?;
    Playback::new(recording.clone())
        .view_at(recording.last_tick())
        .ok()
}

fn sees(desktop: &Desktop, wanted: impl Fn(&RunView) -> bool) -> bool {
    latest(desktop).is_some_and(|view| wanted(&view))
}

#[test]
fn a_player_walks_to_the_first_terminal_turns_the_panel_and_continues_after_a_crash() {
    let mut desktop = Desktop::new();
    desktop.start(&["play"]);
    desktop.until("play begins", |desktop| {
        sees(desktop, |view| view.tick.0 > 0)
    });
    let start = latest(&desktop).unwrap();
    let terminal = *recording(&desktop)
        .unwrap()
        .campaign()
        .layout
        .prop(0, PropKind::Terminal)
        .unwrap();

    desktop.xdotool(&["mousemove_relative", "--", "15", "20"]);
    desktop.until("the mouse turns the view right and down", |desktop| {
        sees(desktop, |view| {
            view.pose.yaw_rad() < start.pose.yaw_rad() && view.pose.pitch_rad() < 0.0
        })
    });

    desktop.xdotool(&["keydown", "w"]);
    desktop.until("the player reaches the terminal", |desktop| {
        sees(desktop, |view| view.pose.spot().distance(terminal.at) < 1.5)
    });
    desktop.xdotool(&["keyup", "w", "click", "1"]);
    desktop.until("a click steps up to it", |desktop| {
        sees(desktop, |view| {
            view.pose.spot().distance(terminal.standing_spot()) < 0.1
        })
    });
    desktop.xdotool(&["key", "e"]);
    desktop.until("the ball rolls", |desktop| {
        sees(desktop, |view| {
            view.terminal(0).unwrap().phase == Phase::Rolling
        })
    });
    assert_eq!(latest(&desktop).unwrap().key, KeyPlace::Tray(0));

    let angle = |view: &RunView| view.terminal(0).unwrap().panel_angle_rad;
    desktop.xdotool(&["keydown", "d"]);
    desktop.until("a key turns the panel clockwise", |desktop| {
        sees(desktop, |view| angle(view) > angle(&start) + 0.1)
    });
    desktop.xdotool(&[
        "keyup",
        "d",
        "mousemove",
        "480",
        "200",
        "sleep",
        "0.5",
        "mousedown",
        "1",
        "sleep",
        "0.5",
        "mousemove",
        "300",
        "200",
    ]);
    desktop.until("a drag pulls the lever left", |desktop| {
        sees(desktop, |view| view.terminal(0).unwrap().lever < -0.9)
    });
    desktop.xdotool(&["mouseup", "1"]);
    desktop.until("the lever springs back", |desktop| {
        sees(desktop, |view| view.terminal(0).unwrap().lever == 0.0)
    });

    desktop.xdotool(&["key", "Escape"]);
    desktop.until("Escape pauses", |desktop| {
        recording(desktop)
            .unwrap()
            .notes()
            .iter()
            .any(|(_, note)| *note == Note::Paused)
    });
    let home = Home::at(desktop.home());
    let paused_at = recording(&desktop).unwrap().last_tick();
    let saved = || Some(home.saved_games().next()?.1.run.tick());
    desktop.until("the pause is saved", |_| saved() == Some(paused_at));
    desktop.kill();

    desktop.start(&[]);
    desktop.until("Enter on the title screen continues the run", |desktop| {
        let resumed = home.recordings().len() == 2;
        if !resumed {
            desktop.xdotool(&["key", "Return", "sleep", "1"]);
        }
        resumed && recording(desktop).is_some()
    });
    let sitting = recording(&desktop).unwrap();
    let first = Playback::new(sitting.clone())
        .view_at(sitting.start_tick())
        .unwrap();
    assert_eq!((first.tick, first.key), (paused_at, KeyPlace::Tray(0)));
    assert!(first.terminal(0).unwrap().key_on_tray);
}

#[test]
fn no_display_or_no_adapter_is_one_sentence_and_exit_code_4() {
    let desktop = Desktop::new();
    let nowhere = desktop.folder().join("no-driver.json");
    let mut commands = [
        desktop.command(&["play"]),
        desktop.command(&["play"]),
        desktop.command(&["play"]),
    ];
    commands[0].env_remove("DISPLAY");
    commands[1].env("DISPLAY", "not a display");
    commands[2]
        .env("VK_ICD_FILENAMES", &nowhere)
        .env("VK_DRIVER_FILES", &nowhere);
    for (mut command, cause) in
        commands
            .into_iter()
            .zip(["no display", "no display", "No graphics adapter"])
    {
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(4), "{said}");
        assert!(said.contains(cause) && said.lines().count() == 1, "{said}");
    }
    assert!(
        !desktop.home().exists(),
        "a game that could not start left files"
    );
}

#[test]
fn a_missing_library_or_a_render_error_is_exit_code_4_with_its_own_cause() {
    let desktop = Desktop::new();
    for name in ["libxkbcommon-x11.so", "libxkbcommon-x11.so.0"] {
        std::fs::write(desktop.folder().join(name), "not a library").unwrap();
    }
    let mut unloadable = desktop.command(&["--json"]);
    unloadable.env("LD_LIBRARY_PATH", desktop.folder());
    // With these limits no texture is wider than 2048 pixels.
    let mut too_wide = desktop.command(&["--json", "--size=2100x200", "--as-gpu", "--quality=low"]);
    too_wide.env("WGPU_SETTINGS_PRIO", "webgl2");
    for (mut command, cause) in [
        (unloadable, "libxkbcommon-x11"),
        (too_wide, "stopped drawing"),
    ] {
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert_eq!(output.status.code(), Some(4), "{output:?}");
        assert!(
            said.contains(cause) && said.contains(r#""ok":false"#),
            "{said}"
        );
    }
}

#[test]
fn a_signal_to_stop_saves_the_last_tick() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desktop = Desktop::new();
        desktop.start_in_background(&["play", "--mode", "plain", "--size", "320x200"]);
        desktop.until("play begins", |desktop| {
            sees(desktop, |view| view.tick.0 > 0)
        });
        desktop.signal(signal);
        let (_, game) = Home::at(desktop.home()).saved_games().next().unwrap();
        let recording = recording(&desktop).unwrap();
        assert!(recording.is_complete(), "SIG{signal}");
        assert_eq!(game.run.tick(), recording.last_tick(), "SIG{signal}");
    }
}
