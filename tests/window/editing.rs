//! Works the editor with real clicks and keys, and reads what happened from the files and the
//! window's title.

use std::fs;

use labyrinth::store::{Home, read_recording};
use labyrinth_terminals::{Cell, polar};

use crate::desktop::Desktop;

const MAZE: &str = "// Drawn on a napkin.
Terminal(
    name: \"\", // to be decided
    time_limit_s: 30.0,
    rings: [
        (gaps: [0]),   // the easy one
        /* next */ (gaps: [5], walls: [2]),
    ],
    exit: 3,
    teaching: \"It is small.\",
)
";

/// Where the page puts things in a window of 960 by 540.
const DISC_CENTRE: [f32; 2] = [409.0, 273.0];
const RING_WIDTH: f32 = 62.7;
const NAME_FIELD: [f32; 2] = [850.0, 263.0];

fn edit(desktop: &mut Desktop) {
    desktop.start(&["edit", "maze.ron", "--size", "960x540", "--quality", "low"]);
    titled(desktop, "the editor is up", "maze.ron");
}

fn with_maze() -> Desktop {
    let desktop = Desktop::new();
    fs::write(desktop.folder().join("maze.ron"), MAZE).unwrap();
    desktop
}

fn maze(desktop: &Desktop) -> String {
    fs::read_to_string(desktop.folder().join("maze.ron")).unwrap()
}

/// Waits for a title, which begins with a bullet while work is unsaved.
fn titled(desktop: &mut Desktop, what: &str, start: &str) {
    desktop.until(what, |desktop| {
        desktop
            .xdotool(&["getwindowfocus", "getwindowname"])
            .starts_with(start)
    });
}

/// Whether the copy that is kept against a crash holds `text`.
fn is_kept(desktop: &Desktop, text: &str) -> bool {
    let holds_it = |file: fs::DirEntry| {
        file.path()
            .extension()
            .is_some_and(|ending| ending == "ron")
            && fs::read_to_string(file.path()).is_ok_and(|copy| copy.contains(text))
    };
    let copies = fs::read_dir(Home::at(desktop.home()).unsaved_work_folder());
    copies.is_ok_and(|files| files.flatten().any(holds_it))
}

fn kept(desktop: &mut Desktop, text: &str) {
    desktop.until(&format!("the work has `{text}`"), |desktop| {
        is_kept(desktop, text)
    });
}

fn click(desktop: &Desktop, [x, y]: [f32; 2]) {
    desktop.xdotool(&[
        "mousemove",
        &x.round().to_string(),
        &y.round().to_string(),
        "sleep",
        "1",
        "click",
        "1",
        "sleep",
        "1",
    ]);
}

fn click_inner_wall(desktop: &Desktop, ring: u8, index: u8) {
    let [x, y] = polar(ring.into(), Cell { ring, index }.middle_rad());
    click(
        desktop,
        [
            DISC_CENTRE[0] + x * RING_WIDTH,
            DISC_CENTRE[1] - y * RING_WIDTH,
        ],
    );
}

fn save(desktop: &mut Desktop) {
    desktop.xdotool(&["key", "ctrl+s"]);
    titled(desktop, "it is saved", "maze.ron");
}

#[test]
fn a_wall_is_changed_undone_redone_and_saved_with_the_comments() {
    let mut desktop = with_maze();
    edit(&mut desktop);
    click_inner_wall(&desktop, 2, 8);
    titled(&mut desktop, "the click opens a wall", "• maze.ron");
    desktop.xdotool(&["key", "ctrl+z"]);
    titled(&mut desktop, "undo gives the file back", "maze.ron");
    desktop.xdotool(&["key", "ctrl+y"]);
    titled(&mut desktop, "redo opens the wall again", "• maze.ron");
    assert_eq!(maze(&desktop), MAZE);
    save(&mut desktop);
    let opened = MAZE.replace("[5]", "[5, 8]");
    assert_eq!(maze(&desktop), opened);

    // Outside a field, 3 takes up the hole tool; in play, the others walk and work a terminal.
    click(&desktop, NAME_FIELD);
    desktop.until("the field has the keyboard", |desktop| {
        desktop.xdotool(&["key", "w", "sleep", "1"]);
        is_kept(desktop, r#"name: \"w"#)
    });
    desktop.xdotool(&["type", "asd e3"]);
    kept(&mut desktop, "wasd e3");
    click_inner_wall(&desktop, 1, 3);
    save(&mut desktop);
    let saved = maze(&desktop);
    let name = saved.split('"').nth(1).unwrap();
    assert_eq!(name.trim_start_matches('w'), "asd e3");
    assert_eq!(saved.replace(name, ""), opened.replace("[0]", "[0, 3]"));
    assert!(
        Home::at(desktop.home()).recordings().is_empty(),
        "no run began"
    );

    desktop.xdotool(&["key", "F5"]);
    titled(&mut desktop, "the trial begins", "Trying maze.ron");
    desktop.xdotool(&["sleep", "3", "key", "F5"]);
    titled(&mut desktop, "the same key comes back", "maze.ron");
}

#[test]
fn work_survives_a_crash_and_quitting_asks_before_losing_it() {
    let mut desktop = with_maze();
    edit(&mut desktop);
    click_inner_wall(&desktop, 2, 8);
    kept(&mut desktop, "[5, 8]");
    desktop.kill();

    edit(&mut desktop);
    desktop.until("Enter brings the work back", |desktop| {
        desktop
            .xdotool(&["key", "Return", "getwindowfocus", "getwindowname"])
            .starts_with("• maze.ron")
    });
    desktop.xdotool(&["key", "ctrl+q", "sleep", "2"]);
    assert_eq!(maze(&desktop), MAZE);
    desktop.until(
        "Escape calls off the quitting, and it can be saved",
        |desktop| {
            desktop.xdotool(&["key", "Escape", "sleep", "1", "key", "ctrl+s"]);
            maze(desktop) != MAZE
        },
    );
    assert_eq!(maze(&desktop), MAZE.replace("[5]", "[5, 8]"));
}

#[test]
fn play_takes_up_a_saved_change_and_outlasts_a_broken_one() {
    let mut desktop = with_maze();
    let plays_with_limit = |desktop: &Desktop, seconds: f32| {
        let recordings = Home::at(desktop.home()).recordings();
        let mut read = recordings
            .iter()
            .filter_map(|file| read_recording(&file.path).ok());
        read.any(|recording| {
            recording.campaign().areas[0]
                .maze
                .as_ref()
                .unwrap()
                .time_limit()
                .seconds()
                == seconds
        })
    };
    desktop.start(&["play", "maze.ron", "--quality", "low"]);
    desktop.until("play begins", |desktop| plays_with_limit(desktop, 30.0));
    let (path, beside) = (
        desktop.folder().join("maze.ron"),
        desktop.folder().join("maze.tmp"),
    );
    fs::write(&path, MAZE.replace("30.0,", "30.0")).unwrap();
    desktop.xdotool(&["sleep", "2"]);
    fs::write(&beside, MAZE.replace("30.0", "45")).unwrap();
    fs::rename(&beside, &path).unwrap();
    desktop.until("the new time limit is played", |desktop| {
        plays_with_limit(desktop, 45.0)
    });
}
