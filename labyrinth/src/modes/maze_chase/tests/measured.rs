//! The classic game's figures, measured by playing it.

use super::*;

/// The arcade's 100%, as it is usually quoted.
const TILES_A_SECOND: f64 = 9.4697;

fn percent_of(tiles: f64, ticks: u32) -> f64 {
    tiles * f64::from(SECOND) / f64::from(ticks) / TILES_A_SECOND * 100.0
}

#[track_caller]
fn assert_percent(tiles: f64, ticks: u32, percent: f64) {
    let measured = percent_of(tiles, ticks);
    assert!(
        (measured - percent).abs() < 0.01,
        "measured {measured:.2}%, not {percent}%"
    );
}

/// The classic table on two long corridors that do not meet: the player's, and a ghost's.
fn racetrack(level: u32, lane: &str, ghost_fields: &str) -> Play {
    let wall = "#".repeat(lane.len() + 2);
    let map = format!("{wall}/#{lane}#/{wall}/#{}#/{wall}", " ".repeat(lane.len()));
    let fields = format!(
        r#"player: (1, 1), direction: Right, level: {level}, levels: Classic, {ghost_fields}
        ghosts: [(id: "ratchet", at: (1, 3), direction: Right, personality: Chase, scatter: (999, 3))]"#
    );
    Play::typed(&map, &fields)
}

/// The tiles that the player and the ghost cover in so many ticks.
fn covered(play: &mut Play, ticks: u32) -> (f64, f64) {
    (0..ticks).fold((0.0, 0.0), |(player, ghost), _| {
        play.run(None, 1);
        let state = &play.game.state;
        (
            player + last_step(&state.player),
            ghost + last_step(&state.ghosts[0].walker),
        )
    })
}

#[test]
fn speeds_are_the_arcades() {
    let (empty, dots) = (" ".repeat(60), ".".repeat(200));
    let tunnel: Vec<_> = (1..60).map(|column| (column, 3)).collect();
    for (level, player, eating, ghost, in_tunnel) in [
        (1, 80.0, 71.0, 75.0, 40.0),
        (2, 90.0, 79.0, 85.0, 45.0),
        (5, 100.0, 87.0, 95.0, 50.0),
        (21, 90.0, 79.0, 95.0, 50.0),
    ] {
        let ticks = 4 * SECOND;
        let open = covered(&mut racetrack(level, &format!("{empty}{dots}"), ""), ticks);
        assert_percent(open.0, ticks, player);
        assert_percent(open.1, ticks, ghost);
        let slowed = covered(
            &mut racetrack(
                level,
                &format!(" {dots}"),
                &format!("tunnel_cells: {tunnel:?},"),
            ),
            ticks,
        );
        // The table's speeds with dots are approximate: a frame's halt on each makes 100% into 86.4%.
        let measured = percent_of(slowed.0, ticks);
        assert!((measured - eating).abs() < 1.0, "{measured} with dots");
        assert_percent(slowed.1, ticks, in_tunnel);
    }
}

#[test]
fn frightened_speeds_are_the_arcades() {
    for (level, player, ghost) in [(1, 90.0, 50.0), (2, 95.0, 55.0), (6, 100.0, 60.0)] {
        let mut play = racetrack(
            level,
            &format!("o{}{}", " ".repeat(60), ".".repeat(200)),
            "",
        );
        // By then the ghost has done turning back, which the tape measure would miss.
        play.run(None, SECOND);
        let tiles = covered(&mut play, 3 * SECOND);
        assert_percent(tiles.0, 3 * SECOND, player);
        assert_percent(tiles.1, 3 * SECOND, ghost);
    }
}

#[test]
fn elroy_speeds_up_at_twenty_dots_and_again_at_ten() {
    for (dots, percent) in [(21, 75.0), (20, 80.0), (11, 80.0), (10, 85.0)] {
        let mut play = racetrack(1, &format!("{}{}", " ".repeat(60), ".".repeat(dots)), "");
        assert_percent(covered(&mut play, 4 * SECOND).1, 4 * SECOND, percent);
    }
}

#[test]
fn a_slower_pace_slows_the_whole_game_and_the_view_stays_smooth() {
    let mut play = racetrack(1, &format!("{}.", " ".repeat(60)), "");
    let input = Input {
        pace: Pace::WALK,
        ..Input::default()
    };
    let mut places = Vec::new();
    while !play.events.contains(&Event::Mode(GhostMode::Chase)) {
        play.game.step(input, &mut play.events);
        places.push(play.game.view().player.position.x);
    }
    assert_eq!(places.len() as u32, (7 * SECOND * 100).div_ceil(33));
    for pair in places[3..].windows(2) {
        let squares_a_second = (pair[1] - pair[0]) * SECOND as f32;
        assert!((squares_a_second - 2.5).abs() < 0.01, "{squares_a_second}");
    }
}

#[test]
fn modes_change_at_the_arcades_times() {
    for (level, seconds, last_ticks) in [
        (1, [7, 27, 34, 54, 59, 79], 5 * SECOND),
        (2, [7, 27, 34, 54, 59, 1092], 2),
        (5, [5, 25, 30, 50, 55, 1092], 2),
    ] {
        let mut play = Play::of(Config {
            ghosts: Vec::new(),
            levels: Levels::Classic,
            ..classic(level)
        });
        let mut changes = Vec::new();
        for tick in 1..1200 * SECOND {
            play.run(None, 1);
            changes.extend(
                play.events
                    .drain(..)
                    .filter(|e| matches!(e, Event::Mode(_)))
                    .map(|_| tick),
            );
        }
        let mut expected = seconds.map(|seconds| seconds * SECOND).to_vec();
        expected.push(expected[5] + last_ticks);
        assert_eq!(changes, expected, "level {level}");
        assert_eq!(play.game.mode(), GhostMode::Chase);
    }
}

/// Lets the bot play, and says how many dots it had eaten as each of three ghosts left.
fn dots_at_release(play: &mut Play) -> Vec<(usize, u32)> {
    let (mut bot, mut dots, mut releases) = (Bot::default(), 0, Vec::new());
    play.events.clear();
    while releases.len() < 3 {
        play.run(bot.wish(&play.game), 1);
        for event in play.events.drain(..) {
            match event {
                Event::Pellet { .. } | Event::Power { .. } => dots += 1,
                Event::GhostRelease { ghost } => releases.push((ghost, dots)),
                _ => {}
            }
        }
    }
    releases
}

/// So that only dots open the door.
fn never_starving(level: u32) -> Config {
    let mut config = classic(level).build().unwrap().at_level(level);
    config.tuning.starvation_seconds = Some(1000.0);
    config
}

#[test]
fn ghosts_leave_at_the_arcades_dot_counts() {
    // Each counts only while it is first in line, so the fourth leaves at 30 + 60.
    for (level, dots) in [(1, [0, 30, 90]), (2, [0, 0, 50]), (3, [0, 0, 0])] {
        let releases = dots_at_release(&mut Play::of(never_starving(level)));
        assert_eq!(
            releases,
            [(1, dots[0]), (2, dots[1]), (3, dots[2])],
            "level {level}"
        );
    }
}

#[test]
fn after_a_lost_life_they_leave_at_7_17_and_32() {
    let mut play = Play::of(never_starving(1));
    play.until_event(None, |event| matches!(event, Event::Start { .. }));
    assert_eq!(play.game.lives(), 2);
    let counted = play.game.state.ghosts[2].release_count;
    assert!(counted > 0 && play.game.state.elroy_hold);

    assert_eq!(dots_at_release(&mut play), [(1, 7), (2, 17), (3, 32)]);
    let state = &play.game.state;
    assert_eq!(
        (
            state.global_dots,
            state.elroy_hold,
            state.ghosts[2].release_count
        ),
        (None, false, counted)
    );
}

#[test]
fn a_player_who_stops_eating_lets_one_out_every_four_seconds_and_later_three() {
    for (level, seconds) in [(1, 4), (5, 3)] {
        let mut config = classic(level).build().unwrap().at_level(level);
        for ghost in &mut config.ghosts {
            (ghost.release_dots, ghost.speed) = (100, Some(0.0));
        }
        let mut play = Play::of(config);
        play.until(None, |play| play.player() == (10, 24));
        for ghost in 1..=3 {
            assert_eq!(
                play.until_event(None, |e| *e == Event::GhostRelease { ghost }),
                seconds * SECOND
            );
        }
    }
}

#[test]
fn fright_lasts_and_flashes_as_the_table_says_and_holds_the_schedule() {
    for (level, seconds, flashes, scatter) in
        [(1, 6, 5, 7), (5, 2, 5, 5), (9, 1, 3, 5), (17, 0, 0, 5)]
    {
        let mut play = racetrack(level, &format!("o{}.", " ".repeat(200)), "");
        let mut views = Vec::new();
        while !play.events.contains(&Event::Mode(GhostMode::Chase)) {
            play.run(None, 1);
            views.push(play.game.view());
        }
        let frightened = views
            .iter()
            .filter(|view| view.ghosts[0].frightened)
            .count();
        let seen = views
            .windows(2)
            .filter(|pair| pair[0].flash && !pair[1].flash)
            .count();
        assert_eq!(
            (frightened as u32, seen),
            (seconds * SECOND, flashes),
            "level {level}"
        );
        assert_eq!(views.len() as u32, (scatter + seconds) * SECOND);
    }
}
