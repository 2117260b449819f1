//! Best times, from play to the board.

use labyrinth_rules::{
    best_times::{BestTimes, Course, Help},
    bot::Bot,
    campaign::Campaign,
    run::{Event, Run},
    save::RunId,
};
use labyrinth_terminals::{Allowance, Event as TerminalEvent, Ticks};
use labyrinth_text::Source;

use crate::rig::Rig;
use labyrinth::{
    content,
    game::{
        play::{Files, Live, PlayerInput},
        shell::Menu,
        ui,
    },
};

/// A bot's inputs bring the ball to the rim, and the player is there as it falls out.
fn solve_first_terminal(rig: &mut Rig) -> Ticks {
    rig.play(content::built_in());
    let mut live = rig.app.world_mut().resource_mut::<Live>();
    let mut ahead = Run::restore(content::built_in(), &live.run().store()).unwrap();
    let (mut bot, mut inputs) = (Bot::perfect(), Vec::new());
    let time = loop {
        let (input, mut events) = (bot.act(&ahead).input_without_window(&ahead), Vec::new());
        ahead.step(input, &mut events);
        if let Some(after) = events.iter().find_map(|event| match event {
            Event::Terminal {
                event: TerminalEvent::Solved { after },
                ..
            } => Some(*after),
            _ => None,
        }) {
            break after;
        }
        inputs.push(input);
    };
    inputs.into_iter().for_each(|input| drop(live.step(input)));
    let player = PlayerInput::at(live.run().pose());
    rig.app.insert_resource(player);
    rig.frames(3);
    time
}

#[test]
fn a_solved_terminal_keeps_its_time_apart_from_an_assisted_one_and_can_be_played_again() {
    let mut rig = Rig::new();
    let course = Course::terminal(&content::built_in(), 0).unwrap();
    let kept = |rig: &Rig| {
        let times: labyrinth_rules::best_times::BestTimes = rig.get::<Files>().read().unwrap();
        let run = rig.get::<Live>().session.identity().run_id;
        (
            [Help::Unassisted, Help::Assisted].map(|help| times.best(&course, help)),
            times.help_of(run),
        )
    };
    rig.settings().assists.puzzle_time = Allowance::Unlimited;
    let helped = solve_first_terminal(&mut rig);
    assert_eq!(kept(&rig), ([None, Some(helped)], Help::Assisted));
    rig.settings().assists = Default::default();
    let time = solve_first_terminal(&mut rig);
    assert_eq!(kept(&rig), ([Some(time), Some(helped)], Help::Unassisted));

    ui::show_title(rig.app.world_mut());
    rig.open(Menu::Times);
    assert!(rig.shows(&ui::theme::stopwatch(time)));
    rig.click(&content::built_in().areas[0].name);
    let alone = rig.get::<Live>().run().campaign();
    assert!(alone.spec().is_none());
    assert_eq!(Course::terminal(alone, 0), Some(course));
}

#[test]
fn version_1_of_the_times_reads_and_only_a_quicker_time_displaces_one() {
    let sample = include_str!("../samples/times-v1.ron");
    let mut times = BestTimes::read(&Source::new("times.ron", sample)).unwrap();
    assert_eq!(times.to_ron(), sample);
    assert_eq!(times.help_of(RunId(0xa1)), Help::Assisted);
    // The sample names a course, so that no release can rename the courses and lose the times.
    let maze = Source::new(
        "",
        "Terminal(time_limit_s: 9, rings: [(gaps: [1]), (gaps: [8], walls: [2])], exit: 3, hazards: [Hole(ring: 2, cell: 5)])",
    );
    let campaign = Campaign::of_terminal(maze.parse_versioned(1).unwrap()).unwrap();
    let course = Course::terminal(&campaign, 0).unwrap();
    let mut enter = |ticks| times.enter(&course, Help::Unassisted, Ticks(ticks));
    assert_eq!(
        [enter(901), enter(899), enter(2000)],
        [900, 900, 899].map(|ticks| Some(Ticks(ticks))),
        "{course:?}"
    );
}
