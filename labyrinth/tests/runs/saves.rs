use labyrinth_rules::bot::Bot;
use labyrinth_rules::grid::Heading;
use labyrinth_rules::layout::{SQUARE_M, Spot};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::run::{KeyPlace, Press, Run};
use labyrinth_rules::save::{Save, SaveError};
use labyrinth_terminals::Phase;

use crate::support::*;

#[test]
fn a_save_made_while_the_ball_rolls_resumes_with_the_key_on_the_tray() {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| run.terminal(0).unwrap().timer_mark > 0.05);
    let mut run = reloaded(&run);
    let terminal = run.terminal(0).unwrap();
    assert_eq!(
        (terminal.phase, terminal.key_on_tray, terminal.ball),
        (Phase::Idle, true, None)
    );
    press(&mut run, Press::TakeKey(0));
    assert_eq!(run.key(), KeyPlace::Hand);
}

#[test]
fn a_save_made_during_a_clue_keeps_the_time_left() {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| {
        run.terminal(0).unwrap().phase == Phase::Showing
    });
    wait(&mut run, 4);
    let mark = run.terminal(0).unwrap().timer_mark;
    assert!((0.1..0.9).contains(&mark));
    assert_eq!(reloaded(&run).terminal(0).unwrap().timer_mark, mark);
}

#[test]
fn resuming_in_the_middle_of_any_mode_continues_identically() {
    for mode in ModeKind::ALL {
        for campaign in [campaign_in(mode), alone_in(mode)] {
            let (mut run, mut bot) = (new_run(&campaign), Bot::perfect());
            play_until(&mut run, |run| run.place().is_section());
            let mut twin = reloaded(&run);
            // The twin is saved and resumed again and again, and the run never.
            while bot.finished(&run).is_none() {
                let input = bot.act(&run).input_without_window(&run);
                let in_sections = |mut events: Vec<_>| {
                    events.retain(|event| {
                        !matches!(event, labyrinth_rules::run::Event::Terminal { .. })
                    });
                    events
                };
                assert_eq!(
                    in_sections(step(&mut twin, input)),
                    in_sections(step(&mut run, input)),
                    "{mode}"
                );
                if run.tick().0 % 499 == 0 {
                    assert_eq!((twin.pose(), twin.key()), (run.pose(), run.key()), "{mode}");
                    assert_eq!(twin.view().section(0), run.view().section(0), "{mode}");
                    twin = reloaded(&twin);
                }
            }
            assert_eq!(twin.outcome(), run.outcome(), "{mode}");
        }
    }
}

#[test]
fn a_save_reads_the_same_however_an_editor_spaces_it() {
    let run = new_run(&three_areas());
    let value: serde_json::Value = serde_json::from_slice(&save_of(&run)).unwrap();
    let windows = format!("\u{feff}{value:#}\n").replace('\n', "\r\n");
    assert_eq!(
        Save::decode(windows.as_bytes()).unwrap().1.checksum(),
        run.checksum()
    );
}

#[test]
fn a_cut_changed_or_newer_save_is_refused_with_the_cause() {
    let text = String::from_utf8(save_of(&new_run(&three_areas()))).unwrap();
    let refusal = |text: &str| Save::decode(text.as_bytes()).err().unwrap();
    for cut in [0, 1, text.len() / 2, text.len() - 1] {
        assert!(matches!(refusal(&text[..cut]), SaveError::Damaged(_)));
    }
    assert!(
        refusal(&text.replace(r#""tick":0"#, r#""tick":1"#))
            .to_string()
            .contains("checksum")
    );
    assert_eq!(
        refusal(r#"{"labyrinth_save": 2, "anything": []}"#),
        SaveError::Newer(2)
    );
}

/// The run as a save would give it whose author had moved the body.
fn restored_at(run: &Run, spot: Spot) -> Option<Run> {
    let mut stored = serde_json::to_value(run.store()).unwrap();
    stored["pose"] = serde_json::to_value(run.pose().moved_to(spot)).unwrap();
    Run::restore(
        run.campaign().clone(),
        &serde_json::from_value(stored).unwrap(),
    )
    .ok()
}

#[test]
fn a_body_restored_on_a_walls_face_cannot_walk_into_the_wall() {
    let run = new_run(&alone_in(ModeKind::Plain));
    let (place, mut tried) = (run.place(), 0);
    for square in place.grid.open_squares().take(10) {
        let centre = Spot::centre_of(place.world_square(square));
        for way in Heading::ALL {
            let on_face = restored_at(&run, centre.ahead(way, SQUARE_M / 2.0));
            if let Some(mut run) = on_face.filter(|_| place.grid.is_wall(square.step(way))) {
                walk_at(&mut run, centre.ahead(way, SQUARE_M));
                assert_eq!(reloaded(&run).pose().spot().square(), centre.square());
                tried += 1;
            }
        }
    }
    assert!(tried > 0);
}

#[test]
fn a_body_that_a_hall_holds_is_restored_where_the_hall_has_it() {
    let run = new_run(&alone_in(ModeKind::MazeChase));
    let in_a_wall = Spot::centre_of(run.place().origin);
    assert_eq!(restored_at(&run, in_a_wall).unwrap().pose(), run.pose());
}
