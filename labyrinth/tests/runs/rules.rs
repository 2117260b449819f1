use labyrinth_rules::floor::SectionStatus;
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::layout::{PropKind, SolidKind, Spot};
use labyrinth_rules::modes::{ModeKind, SectionEvent};
use labyrinth_rules::run::{Assists, Event, Input, KeyPlace, Pose, Press, Run};
use labyrinth_terminals::{Allowance, Phase};

use crate::support::*;

fn phase(run: &Run) -> Phase {
    run.terminal(0).unwrap().phase
}

fn at_the_clue() -> Run {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| phase(run) == Phase::Showing);
    run
}

/// Sends poses that go straight on whatever is in the way, and counts those refused.
fn shove(run: &mut Run, heading: Heading, metres_a_tick: f32, ticks: u32) -> usize {
    let mut one_tick = || {
        let pose = run
            .pose()
            .moved_to(run.pose().spot().ahead(heading, metres_a_tick));
        step(run, Input::at(pose)).contains(&Event::PoseRefused)
    };
    (0..ticks).filter(|_| one_tick()).count()
}

#[test]
fn running_is_allowed_and_anything_much_faster_is_not() {
    assert_eq!(
        shove(
            &mut new_run(&three_areas()),
            Heading::Right,
            6.4 * 1.08 / 120.0,
            60
        ),
        0
    );
    assert!(
        shove(
            &mut new_run(&three_areas()),
            Heading::Right,
            6.4 * 1.3 / 120.0,
            60
        ) > 0
    );
}

#[test]
fn walls_the_terminal_and_a_shut_gate_stop_the_body() {
    let mut run = new_run(&three_areas());
    let [terminal, gate] =
        [PropKind::Terminal, PropKind::Gate].map(|kind| *run.layout().prop(0, kind).unwrap());
    let gap = |run: &Run, face_z: f32| face_z - run.pose().spot().z;
    shove(&mut run, Heading::Down, 0.05, 300);
    assert!((0.25..0.31).contains(&gap(&run, terminal.at.z - 0.55)));
    walk_at(&mut run, gate.at.ahead(Heading::Up, 3.0));
    shove(&mut run, Heading::Down, 0.05, 300);
    assert!((0.25..0.31).contains(&gap(&run, gate.at.z - 0.15)));
    shove(&mut run, Heading::Right, 0.05, 300);
    assert!((0.49..0.56).contains(&(run.pose().spot().x - gate.at.x)));
}

#[test]
fn a_wild_pose_leaves_the_body_where_it_was_and_keeps_the_look() {
    let mut run = new_run(&three_areas());
    let before = run.pose().spot();
    for far in [f32::MAX, f32::MIN, f32::NAN, 1e4] {
        let wild = Pose::nearest(Spot::new(far, far), 1.0, 0.5);
        assert_eq!(step(&mut run, Input::at(wild)), [Event::PoseRefused]);
        assert_eq!(
            (run.pose().spot(), run.pose().yaw_rad()),
            (before, wild.yaw_rad())
        );
    }
}

#[test]
fn the_merged_solids_cover_exactly_the_walls_beside_the_floor() {
    for campaign in [
        three_areas(),
        campaign_in(ModeKind::NineKeys),
        alone_in(ModeKind::Chase),
    ] {
        let layout = &campaign.layout;
        let mut solids = layout.solids();
        solids.retain(|solid| {
            matches!(
                solid.kind,
                SolidKind::Wall | SolidKind::Prop(PropKind::EndWall)
            )
        });
        let covered = |square: Square| {
            solids
                .iter()
                .any(|solid| solid.nearest(Spot::centre_of(square)) == Spot::centre_of(square))
        };
        for place in &layout.places {
            for floor in place
                .grid
                .open_squares()
                .map(|square| place.world_square(square))
            {
                for square in floor.neighbours().into_iter().chain([floor]) {
                    assert_eq!(covered(square), layout.is_wall(square), "{square}");
                }
            }
        }
    }
}

#[test]
fn a_press_needs_its_target_within_reach() {
    let mut run = new_run(&three_areas());
    for far in [
        Press::PlaceKey(0),
        Press::PlaceKey(1),
        Press::PlaceKey(99),
        Press::Chute(0),
        Press::Pedestal,
        Press::GiveUp,
    ] {
        assert_eq!(press(&mut run, far), [], "{far:?}");
    }
    play_until(&mut run, |run| run.accepts(Press::PlaceKey(0)));
    assert!(!run.accepts(Press::PlaceKey(1)));
    press(&mut run, Press::PlaceKey(0));
    assert_eq!(run.key(), KeyPlace::Tray(0));
}

#[test]
fn the_first_clue_waits_to_be_looked_at_and_looks_are_reported() {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| phase(run) == Phase::Opening);
    let facing = run.pose();
    let away = Pose::nearest(facing.spot(), 0.0, 0.0);
    step(&mut run, Input::at(away));
    wait(&mut run, 60);
    assert_eq!(
        (phase(&run), run.key()),
        (Phase::AwaitingLook, KeyPlace::Chute(0))
    );
    step(&mut run, Input::at(facing));
    assert!(wait(&mut run, 2).contains(&Event::LookBegan { area: 0 }));
    assert_eq!(
        step(&mut run, Input::at(away)),
        [Event::LookEnded { area: 0 }]
    );
}

#[test]
fn finding_the_key_resets_the_terminal_and_solving_it_again_shows_the_clue_again() {
    let mut run = at_the_clue();
    let (stand, maze) = (
        run.pose().spot(),
        run.campaign().areas[0].maze.clone().unwrap(),
    );
    press(&mut run, Press::Hold(0));
    play_until(&mut run, |run| run.key() == KeyPlace::Hand);
    wait(&mut run, 1);
    assert_eq!(phase(&run), Phase::Idle);

    let place = run.place().clone();
    let section = run.section(0).unwrap().section().clone();
    let back = place
        .grid
        .route(
            place.own_square(run.pose().spot().square()),
            section.entrance,
        )
        .unwrap();
    let gate = run.layout().prop(0, PropKind::Gate).unwrap().at;
    let spots = back
        .into_iter()
        .map(|square| Spot::centre_of(place.world_square(square)));
    for spot in spots.chain([gate.ahead(Heading::Up, 3.2), stand]) {
        walk_at(&mut run, spot);
    }
    press(&mut run, Press::PlaceKey(0));
    let pilot = labyrinth_terminals::Pilot::new(&maze);
    for _ in 0..60 * 120 {
        let lever = pilot.lever(&run.terminal(0).unwrap());
        if phase(&run) != Phase::Showing {
            let input = Input {
                lever,
                ..Input::at(run.pose())
            };
            step(&mut run, input);
        }
    }
    assert_eq!(
        (phase(&run), run.key()),
        (Phase::Showing, KeyPlace::Chute(0))
    );
}

#[test]
fn hold_can_be_switched_off_for_a_campaign_and_on_again_for_an_area() {
    for (area_hold, works) in [(None, false), (Some(true), true)] {
        let mut run = new_run(&edited(|spec| {
            (spec.hold, spec.areas[0].hold) = (false, area_hold)
        }));
        play_until(&mut run, |run| phase(run) == Phase::Showing);
        assert_eq!(run.accepts(Press::Hold(0)), works);
    }
}

#[test]
fn assists_stop_the_clue_timer_and_allow_the_hint() {
    let mut run = at_the_clue();
    run.set_assists(Assists {
        clue_time: Allowance::Unlimited,
        ..Assists::default()
    });
    wait(&mut run, 100);
    assert_eq!(phase(&run), Phase::Showing);
    play_until(&mut run, |run| run.place().is_section());
    assert!(!run.accepts(Press::Hint));
    run.set_assists(Assists {
        hint: true,
        ..Assists::default()
    });
    assert!(matches!(
        press(&mut run, Press::Hint)[..],
        [Event::Section {
            event: SectionEvent::Hinted(_),
            ..
        }]
    ));
}

#[test]
fn give_up_comes_after_three_minutes_and_lights_the_way() {
    let mut run = new_run(&three_areas());
    play_until(&mut run, |run| {
        run.place().area == 1 && run.place().is_section()
    });
    wait(&mut run, 170);
    assert!(!run.accepts(Press::GiveUp));
    wait(&mut run, 11);
    assert_eq!(press(&mut run, Press::GiveUp), [Event::GaveUp { area: 1 }]);
    let section = run.section(1).unwrap().section().clone();
    for view in [run.view(), reloaded(&run).view()] {
        let rescue = view.rescue.unwrap();
        assert_eq!(
            rescue.way.last(),
            Some(&run.place().world_square(section.chute.unwrap().square))
        );
        assert_eq!(rescue.plate_order, section.plates.as_ref().unwrap().order);
        assert!(view.areas[1].forfeited);
    }
    play_until(&mut run, |run| run.key() == KeyPlace::Hand);
    assert_eq!(run.view().rescue, None);
}

#[test]
fn a_catch_sends_the_player_to_the_entrance_and_the_key_to_its_chute() {
    for mode in [ModeKind::Chase, ModeKind::NineKeys] {
        let mut run = new_run(&campaign_in(mode));
        let hunted = |run: &Run| {
            run.view()
                .section(0)
                .unwrap()
                .pursuers
                .iter()
                .any(|pursuer| pursuer.awake)
        };
        play_until(&mut run, |run| {
            run.key() == KeyPlace::Hand && run.place().is_section() && hunted(run)
        });
        assert!(wait(&mut run, 90).contains(&Event::Relocated), "{mode}");
        let entrance = run
            .place()
            .world_square(run.section(0).unwrap().section().entrance);
        assert_eq!(
            (run.pose().spot().square(), run.key()),
            (entrance, KeyPlace::Chute(0)),
            "{mode}"
        );
        play_until(&mut run, |run| run.outcome().is_some());
        assert_eq!(run.section(0).unwrap().status(), SectionStatus::Finished);
    }
}

#[test]
fn a_hall_carries_the_body_and_a_catch_there_hands_it_back() {
    let mut run = new_run(&campaign_in(ModeKind::MazeChase));
    play_until(&mut run, Run::carried);
    assert_eq!(shove(&mut run, Heading::Right, 5.0, 10), 0);
    assert!(wait(&mut run, 120).contains(&Event::Relocated));
    assert!(!run.carried());
    play_until(&mut run, |run| run.outcome().is_some());
}
