//! What is on screen as a sitting begins and ends, in play and in the viewer.

use std::sync::Arc;

use bevy::{input::keyboard::Key, prelude::*};
use labyrinth::{
    content,
    game::{
        play::{self, Driver, Live, PlayerInput},
        shell::Screen,
        stage::{Stage, Viewpoint},
        viewer::{self, Spoilers},
    },
};
use labyrinth_rules::{
    bot::Bot,
    campaign::Campaign,
    run::{Run, Start},
};
use labyrinth_terminals::Phase;

use crate::rig::Rig;

pub fn played_until(campaign: Arc<Campaign>, done: impl Fn(&Run) -> bool) -> Run {
    let (mut run, mut bot) = (
        Run::new(campaign, Start::default()),
        Bot::perfect().collecting(),
    );
    while !done(&run) {
        assert_eq!(bot.finished(&run), None);
        let input = bot.act(&run).input_without_window(&run);
        run.step(input, &mut Vec::new());
    }
    run
}

fn showing_first_clue() -> Run {
    played_until(content::built_in(), |run| {
        run.terminal(0).unwrap().phase == Phase::Showing
    })
}

pub fn begin(live: Live) -> Rig {
    let mut rig = Rig::new();
    play::begin(rig.app.world_mut(), live);
    rig.frames(3);
    rig
}

fn watching_nine_keys() -> Rig {
    let mut rig = Rig::new();
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/content/version-1/nine-keys.labrec"
    );
    let recording = labyrinth::store::read_recording(std::path::Path::new(path)).unwrap();
    viewer::watch(rig.app.world_mut(), recording, Spoilers::Shown).unwrap();
    rig.frames(5);
    rig
}

#[test]
fn a_clue_that_was_left_showing_waits_and_then_runs_with_its_timer_in_view() {
    let run = Run::restore(content::built_in(), &showing_first_clue().store()).unwrap();
    let mut rig = begin(Live::trial(run));
    let terminal = |rig: &Rig| rig.get::<Live>().run().terminal(0).unwrap();
    let before = terminal(&rig);
    rig.frames(200);
    assert_eq!(terminal(&rig), before);
    assert_eq!(rig.get::<PlayerInput>().working, Some(0));
    rig.strike(KeyCode::Enter, Key::Enter);
    rig.frames(40);
    assert_eq!(terminal(&rig).phase, Phase::Showing);
    assert!(terminal(&rig).timer_mark < before.timer_mark);
    assert_eq!(rig.get::<Viewpoint>().working, Some(0));
}

#[test]
fn a_bot_that_finishes_gets_its_ending() {
    let spec = content::built_in().spec().unwrap().areas[0]
        .terminal
        .clone();
    let alone = Arc::new(Campaign::of_terminal(spec.inline().unwrap().clone()).unwrap());
    let run = played_until(alone, |run| run.outcome().is_some());
    let mut rig = begin(Live::trial(run).driven_by(Driver::Bot(Box::new(Bot::perfect()))));
    rig.frames(80);
    assert!(rig.shows("Solved") && rig.shows("Close"));
}

#[test]
fn leaving_a_recording_gives_the_title_its_own_scene() {
    let title = Rig::new();
    let mut rig = watching_nine_keys();
    rig.strike(KeyCode::Escape, Key::Escape);
    assert_eq!(*rig.get::<Screen>(), Screen::Title);
    assert!(rig.get::<Viewpoint>() == title.get::<Viewpoint>());
    assert_eq!(rig.get::<Stage>().view.pose, title.get::<Stage>().view.pose);
}

#[test]
fn the_viewers_signs_are_the_keys_that_type_them() {
    let mut rig = watching_nine_keys();
    // A German keyboard has + and - where a US one has ] and /, and ß where it has -.
    for (place, sign, speed) in [
        (KeyCode::BracketRight, "+", "2×"),
        (KeyCode::Minus, "ß", "2×"),
        (KeyCode::Slash, "-", "1×"),
    ] {
        rig.strike(place, Key::Character(sign.into()));
        assert!(rig.shows_exactly(speed), "after {sign}");
    }
}
