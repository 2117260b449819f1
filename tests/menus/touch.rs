//! Playing with fingers, on a phone's screen.

use bevy::{input::touch::TouchPhase, prelude::*};
use labyrinth::{
    content,
    game::{
        play::{AtPuzzle, Live},
        shell::Menu,
    },
};

use crate::rig::Rig;

const UPRIGHT: Vec2 = Vec2::new(390.0, 844.0);

fn touch(rig: &mut Rig, id: u64, phase: TouchPhase, position: Vec2) {
    let window = rig.window;
    rig.send_from_window(TouchInput {
        phase,
        position,
        window,
        force: None,
        id,
    });
}

fn tap_at(rig: &mut Rig, position: Vec2) {
    touch(rig, 9, TouchPhase::Started, position);
    touch(rig, 9, TouchPhase::Ended, position);
    rig.frames(5);
}

fn tap(rig: &mut Rig, words: &str) {
    let at = rig.place_of(words).center() * rig.context().zoom_factor();
    tap_at(rig, Vec2::new(at.x, at.y));
}

fn phone(size: Vec2) -> Rig {
    let mut rig = Rig::new();
    rig.resize(size);
    tap_at(&mut rig, Vec2::new(size.x - 2.0, 2.0));
    rig
}

fn lever(rig: &Rig) -> f32 {
    rig.get::<Live>().run().terminal(0).unwrap().lever
}

#[test]
fn one_finger_turns_a_puzzle_while_another_retries_it() {
    for size in [UPRIGHT, UPRIGHT.yx()] {
        let mut rig = phone(size);
        assert!(rig.context().zoom_factor() >= 0.9, "text stays readable");
        rig.open(Menu::Book);
        tap(&mut rig, &content::book().chapters[0].puzzles[0].name);
        assert!(rig.shows("Drag anywhere") && !rig.shows("Turn, or drag"));

        let middle = size / 2.0;
        touch(&mut rig, 1, TouchPhase::Started, middle);
        touch(&mut rig, 1, TouchPhase::Moved, middle - Vec2::X * 100.0);
        rig.frames(120);
        let elapsed = rig
            .get::<AtPuzzle>()
            .elapsed()
            .expect("the touch has dropped the ball");
        assert!(lever(&rig) < -0.95);

        tap(&mut rig, "Retry");
        assert!(rig.get::<AtPuzzle>().elapsed() < Some(elapsed));
        rig.frames(60);
        assert!(
            lever(&rig) < -0.95,
            "the first finger still holds the lever"
        );
        touch(&mut rig, 1, TouchPhase::Canceled, middle);
        rig.frames(20);
        assert!(lever(&rig).abs() < 0.05);

        tap(&mut rig, "Pause");
        assert_eq!(rig.menu(), Some(Menu::Pause));
        tap(&mut rig, "Resume");
        assert_eq!(rig.menu(), None);
    }
}

#[test]
fn every_tab_of_the_book_is_on_an_upright_screen() {
    let mut rig = phone(UPRIGHT);
    rig.open(Menu::Book);
    let screen = rig.context().content_rect();
    for (number, chapter) in (1..).zip(&content::book().chapters) {
        assert!(screen.contains_rect(rig.place_of(&format!("{number}  {}", chapter.title))));
    }
}

#[test]
fn the_left_thumb_walks_and_the_right_one_looks() {
    let mut rig = phone(UPRIGHT.yx());
    rig.play(content::built_in());
    let pose = |rig: &Rig| rig.get::<Live>().run().pose();
    let (start, left, right) = (pose(&rig), Vec2::new(100.0, 200.0), Vec2::new(600.0, 100.0));
    touch(&mut rig, 1, TouchPhase::Started, left);
    touch(&mut rig, 1, TouchPhase::Moved, left - Vec2::Y * 70.0);
    rig.frames(12);
    assert!(pose(&rig).spot().distance(start.spot()) > 0.5);
    assert_eq!(pose(&rig).yaw_rad(), start.yaw_rad());
    touch(&mut rig, 2, TouchPhase::Started, right);
    touch(&mut rig, 2, TouchPhase::Moved, right + Vec2::Y * 50.0);
    rig.frames(2);
    assert!(pose(&rig).pitch_rad() < start.pitch_rad() - 0.2);
}
