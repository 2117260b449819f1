use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{Campaign, Part};
use labyrinth_rules::modes::{ModeKind, SectionEvent};
use labyrinth_rules::run::{Event, KeyPlace, Outcome, Run, Start};
use labyrinth_terminals::Event as TerminalEvent;

use crate::support::*;

fn count(events: &[Event], wanted: TerminalEvent) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::Terminal { event, .. } if *event == wanted))
        .count()
}

/// Squares crossed in sections before the Ball Key is first found.
fn steps_to_key(events: &[Event]) -> usize {
    let before = events
        .iter()
        .take_while(|event| !matches!(event, Event::KeyFound { .. }));
    before
        .filter(|event| {
            matches!(
                event,
                Event::Section {
                    event: SectionEvent::Moved(_),
                    ..
                }
            )
        })
        .count()
}

#[test]
fn the_perfect_bot_finishes_and_no_pose_is_refused() {
    let mut run = new_run(&three_areas());
    let (finished, events) = play_out(&mut run, Bot::perfect());
    assert!(
        finished,
        "stopped at {:?} after {:?}",
        run.pose(),
        run.tick()
    );
    assert_eq!(run.key(), KeyPlace::Pedestal);
    assert_eq!(run.solved_areas().count(), 3);
    assert_eq!(
        run.journal()
            .filter(|page| !page.lore.is_empty())
            .map(|page| page.name)
            .collect::<Vec<_>>(),
        ["The Three Stones"]
    );
    assert!(!events.contains(&Event::PoseRefused));
}

#[test]
fn it_finishes_every_mode_in_a_campaign_and_alone() {
    for mode in ModeKind::ALL {
        for campaign in [campaign_in(mode), alone_in(mode)] {
            let mut run = new_run(&campaign);
            let (finished, events) = play_out(&mut run, Bot::perfect());
            assert!(
                finished,
                "{mode} in {}: stopped at {:?}",
                campaign.title,
                run.pose()
            );
            assert!(!events.contains(&Event::PoseRefused), "{mode}");
        }
    }
}

#[test]
fn in_a_sleeping_cave_it_walks_straight_into_the_dead_end_that_holds_the_chute() {
    let mut run = new_run(&campaign_in(ModeKind::NineKeys));
    play_until(&mut run, |run| run.place().is_section());
    let entered = run.tick();
    play_until(&mut run, |run| run.key() == KeyPlace::Hand);
    let seconds = (run.tick() - entered).seconds();
    assert!(seconds < 25.0, "{seconds}");
}

#[test]
fn a_long_stay_in_a_section_is_not_held_against_the_small_court_after_it() {
    let (mut run, mut bot) = (new_run(&three_areas()), Bot::perfect());
    let mut play_to = |run: &mut Run, place| {
        while run.place_index() < place {
            let input = bot.act(run).input_without_window(run);
            step(run, input);
        }
        bot.act(run);
    };
    play_to(&mut run, 1);
    // Longer than the patience for a court, and within that for this section.
    wait(&mut run, 1030);
    while run.place_index() < 2 {
        let input = bot.act(&run).input_without_window(&run);
        step(&mut run, input);
    }
    assert_eq!(bot.finished(&run), None);
}

#[test]
fn it_walks_the_shortest_way_that_the_doors_allow() {
    for mode in [ModeKind::Plain, ModeKind::Quest] {
        let campaign = campaign_in(mode);
        let section = campaign.areas[0].section.as_ref().unwrap();
        let shortest = section
            .walk_to(section.chute.unwrap().square)
            .unwrap()
            .steps();
        assert_eq!(
            steps_to_key(&play_out(&mut new_run(&campaign), Bot::perfect()).1),
            shortest,
            "{mode}"
        );
    }
}

#[test]
fn a_lone_terminal_ends_once_it_is_solved_and_shows_no_clue() {
    let mut run = new_run(&Arc::new(three_areas().terminal_alone(1).unwrap()));
    let (finished, events) = play_out(&mut run, Bot::perfect());
    assert!(finished);
    assert_eq!(
        (run.outcome(), count(&events, TerminalEvent::ClueShown)),
        (Some(Outcome::Finished), 0)
    );
}

#[test]
fn a_run_can_start_at_a_later_area() {
    let mut run = Run::new(
        three_areas(),
        Start {
            area: 2,
            ..Start::default()
        },
    );
    assert!(play_out(&mut run, Bot::perfect()).0);
    assert_eq!(run.solved_areas().collect::<Vec<_>>(), [2]);
}

#[test]
fn a_bot_stops_where_there_is_no_way() {
    let walled_off = edited(|spec| {
        let Part::Inline(section) = &mut spec.areas[0].section else {
            unreachable!()
        };
        section.rows[4] = "#".repeat(section.rows[4].len());
    });
    assert!(!play_out(&mut new_run(&walled_off), Bot::perfect()).0);
}

#[test]
fn the_forgetful_bot_walks_further_and_returns_to_hold_only_where_it_works() {
    let with_hold = |hold| {
        let mut spec = campaign_in(ModeKind::Plain).spec().unwrap().clone();
        spec.hold = hold;
        Arc::new(Campaign::build(spec).unwrap())
    };
    let shortest = steps_to_key(&play_out(&mut new_run(&with_hold(true)), Bot::perfect()).1);
    for hold in [true, false] {
        let (mut steps, mut returns) = (0, 0);
        for seed in 0..6 {
            let (finished, events) = play_out(&mut new_run(&with_hold(hold)), Bot::forgetful(seed));
            assert!(finished, "seed {seed}, hold {hold}");
            steps += steps_to_key(&events);
            returns += count(&events, TerminalEvent::HoldReleased);
        }
        assert!(
            steps > 6 * shortest,
            "hold {hold}: {steps} steps in all against {shortest} each"
        );
        assert_eq!(returns > 0, hold);
    }
}

#[test]
fn the_forgetful_bot_finishes_and_its_seed_fixes_its_run() {
    let play = |seed| play_out(&mut new_run(&three_areas()), Bot::forgetful(seed));
    let first = play(3);
    assert!(first.0);
    assert_eq!(first, play(3));
}

#[test]
fn the_forgetful_bot_strays_in_a_section_played_alone() {
    let steps = |bot| {
        let (finished, events) = play_out(&mut new_run(&alone_in(ModeKind::Quest)), bot);
        assert!(finished);
        steps_to_key(&events)
    };
    let strayed: usize = (0..3).map(|seed| steps(Bot::forgetful(seed))).sum();
    assert!(strayed > 3 * steps(Bot::perfect()));
}
