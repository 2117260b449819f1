//! Score, fruit, lives, goals and levels.

use labyrinth_terminals::Ticks;

use super::*;

const GOING_RIGHT: &str = "player: (0, 0), direction: Right";

fn sentries(columns: &[i32]) -> String {
    let ghost = |column| {
        format!(
            r#"(id: "g{column}", at: ({column}, 0), home: (0, 0), speed: 0, personality: Chase, scatter: (0, 0)),"#
        )
    };
    format!(
        "ghosts: [{}]",
        columns.iter().map(ghost).collect::<String>()
    )
}

#[test]
fn the_classic_board_has_the_arcades_figures() {
    let view = Play::of(classic(1)).game.view();
    let board = &view.board;
    assert_eq!(
        (
            board.columns(),
            board.rows(),
            view.dots.count(),
            view.energizers.count()
        ),
        (28, 31, 240, 4)
    );
    let grid = board.grid();
    assert!(
        grid.open_squares()
            .all(|square| !grid.is_inner(square) || !grid.is_dead_end(square))
    );
}

#[test]
fn captures_double_until_the_chain_ends_and_start_again_with_each_energizer() {
    let fields = format!(
        "player: (1, 0), direction: Right, tuning: (frightened_speed: 0.1), {}",
        sentries(&[4, 6, 8, 10, 12, 18])
    );
    let mut play = Play::typed("  o            o      .", &fields);
    play.until(None, |play| play.game.status() != Status::Playing);
    let eaten = |event: &Event| {
        if let Event::GhostEaten { score, .. } = event {
            Some(*score)
        } else {
            None
        }
    };
    assert_eq!(
        play.events.iter().filter_map(eaten).collect::<Vec<_>>(),
        [200, 400, 800, 1600, 1600, 200]
    );
    assert_eq!(play.game.score(), 4800 + 2 * 50 + 10);
}

#[test]
fn a_capture_holds_everything_but_earlier_eyes() {
    let fields = format!(
        "player: (1, 0), direction: Right, tuning: (frightened_speed: 0.1, eyes_speed: 1), {}",
        sentries(&[4, 6, 9])
    );
    let mut play = Play::typed("  o        .", &fields);
    play.until_event(None, |event| {
        matches!(event, Event::GhostEaten { ghost: 1, .. })
    });
    let before = play.game.state.clone();
    assert!(play.game.view().ghosts[1].hidden && play.game.view().scores[0].score == 400);
    assert_eq!(
        play.until(None, |play| play.game.state.capture.is_none()),
        SECOND
    );
    let after = &play.game.state;
    let moved =
        [0, 1, 2].map(|index| before.ghosts[index].walker.at != after.ghosts[index].walker.at);
    assert_eq!(moved, [true, false, false]);
    assert_eq!(
        (before.player.at, before.fright_left),
        (after.player.at, after.fright_left)
    );
}

#[test]
fn fruit_comes_at_each_threshold_and_is_eaten_or_goes() {
    let stays: Vec<u32> = (1..=8)
        .map(|seed| {
            let fields = format!(
                "{GOING_RIGHT}, seed: {seed}, fruit: (at: (3.5, 0), thresholds: [2, 3], score: 100)"
            );
            let mut play = Play::typed(" ..   . /####### /####### /#######.", &fields);
            play.until_event(None, |event| *event == Event::FruitSpawn);
            assert_eq!(play.game.state.eaten, 2);
            play.until_event(None, |event| *event == Event::FruitEaten { score: 100 });
            assert_eq!((play.game.score(), play.game.view().scores.len()), (120, 1));
            play.until_event(None, |event| *event == Event::FruitSpawn);
            play.until_event(None, |event| *event == Event::FruitExpired)
        })
        .collect();
    assert!(
        stays.iter().all(|stay| (1120..=1200).contains(stay)),
        "{stays:?}"
    );
    assert!(stays.iter().any(|&stay| stay != stays[0]));
}

#[test]
fn extra_lives_come_once_or_every_so_often_or_never() {
    for (first, every, lives) in [(30, 0, 4), (30, 20, 7), (0, 20, 3)] {
        let fields = format!("{GOING_RIGHT}, extra_life_score: {first}, extra_life_every: {every}");
        let mut play = Play::typed(" ..........", &fields);
        play.until(None, |play| play.game.status() == Status::LevelComplete);
        let events = play
            .events
            .iter()
            .filter(|&&event| event == Event::ExtraLife)
            .count();
        assert_eq!((play.game.lives(), events as u32), (lives, lives - 3));
    }
}

#[test]
fn lives_run_out_with_the_events_in_order() {
    let fields = format!("{GOING_RIGHT}, lives: 2, {}", sentries(&[3]));
    let mut play = Play::typed(" .    .", &fields);
    play.until(None, |play| play.game.status() == Status::Dying);
    play.run(None, SECOND);
    assert_eq!(
        play.game.view().status_progress,
        0.0,
        "the scene holds still"
    );
    assert_eq!(
        play.until(None, |play| play.game.status() == Status::Ready),
        3 * SECOND / 2
    );
    assert_eq!(
        play.until(None, |play| play.game.status() == Status::Playing),
        2 * SECOND
    );
    play.until(None, |play| play.game.status() == Status::Lost);
    let (pellet, death) = (
        Event::Pellet {
            square: Square::new(1, 0),
            score: 10,
        },
        Event::Death { ghost: 0 },
    );
    assert_eq!(
        play.events,
        [
            pellet,
            death,
            Event::Start { level: 1 },
            death,
            Event::GameOver
        ]
    );

    let time = play.game.view().time;
    play.run(Left, SECOND);
    assert_eq!(play.game.view().time, time);
    play.game.reset();
    assert_eq!(
        (play.game.lives(), play.game.score(), play.game.status()),
        (2, 0, Status::Ready)
    );
}

#[test]
fn a_cleared_level_leads_to_the_next_unless_told_to_wait() {
    let mut play = Play::typed(" .", GOING_RIGHT);
    play.until_event(None, |event| *event == Event::Start { level: 2 });
    assert_eq!(
        play.events[1..3],
        [
            Event::LevelComplete { level: 1 },
            Event::LevelStart { level: 2 }
        ]
    );
    assert_eq!((play.game.score(), play.game.view().dots.count()), (10, 1));

    let mut play = Play::typed(" .", &format!("{GOING_RIGHT}, auto_advance: false"));
    play.run(None, 20 * SECOND);
    assert_eq!(
        (play.game.level(), play.game.status()),
        (1, Status::LevelComplete)
    );
    play.game.next_level(&mut play.events);
    assert_eq!((play.game.level(), play.game.status()), (2, Status::Ready));
}

#[test]
fn a_score_goal_counts_each_level_afresh() {
    let mut play = Play::typed(
        " ......",
        &format!("{GOING_RIGHT}, goal: Score, target_score: 30"),
    );
    for level in [1, 2] {
        play.until_event(None, |event| *event == Event::LevelComplete { level });
        assert_eq!(
            (play.game.score(), play.game.view().dots.count()),
            (30 * level, 3)
        );
    }
}

#[test]
fn a_board_emptied_short_of_its_score_fills_again() {
    let mut play = Play::typed(
        " . ",
        &format!("{GOING_RIGHT}, goal: Score, target_score: 30"),
    );
    let mut bot = Bot::default();
    (0..2 * SECOND).for_each(|_| play.run(bot.wish(&play.game), 1));
    assert!(play.events.contains(&Event::Refilled));
    assert_eq!(
        (play.game.score(), play.game.status()),
        (30, Status::LevelComplete)
    );
}

#[test]
fn another_board_takes_over_with_score_and_extra_lives_kept() {
    let first = format!("{GOING_RIGHT}, extra_life_score: 10");
    let second = typed(" ../###", &first);
    let chained = Config {
        then: Some(Box::new(second.clone())),
        ..typed(" .", &first)
    };
    let mut plays = [Play::of(chained), Play::typed(" .", &first)];
    for play in &mut plays {
        play.until(None, |play| play.game.status() == Status::LevelComplete);
    }
    plays[1]
        .game
        .next_level_in(&second.build().unwrap(), &mut Vec::new());
    for play in &mut plays {
        play.until_event(None, |event| *event == Event::LevelComplete { level: 2 });
        assert_eq!(
            (
                play.game.score(),
                play.game.lives(),
                play.game.view().board.rows()
            ),
            (30, 4, 2)
        );
    }
}

#[test]
fn a_levels_entry_lies_over_the_definition_and_the_last_repeats() {
    let fields = format!(
        r#"{GOING_RIGHT}, {}, fruit: (at: (1, 0), thresholds: [1], score: 5),
        tuning: (player_speed: 3, ghost_speed: 2),
        levels: Table([(), (ghost_speed: 4, fruit: (kind: "cog"), ghosts: {{"g3": (speed: 9)}})])"#,
        sentries(&[3])
    );
    let definition = typed(" .. ", &fields).build().unwrap();
    for (level, ghost_speed, own, kind) in [
        (1, 2.0, 0.0, "cherry"),
        (2, 4.0, 9.0, "cog"),
        (30, 4.0, 9.0, "cog"),
    ] {
        let config = definition.at_level(level);
        let (settings, fruit) = (config.tuning.settings(), config.fruit.unwrap());
        assert_eq!(
            (settings.player_speed, settings.ghost_speed),
            (3.0, ghost_speed)
        );
        assert_eq!(
            (config.ghosts[0].speed, fruit.kind.as_str(), fruit.score),
            (Some(own), kind, 5)
        );
    }
}

#[test]
fn a_garden_has_a_new_board_each_level_and_each_is_a_little_harder() {
    let of_seed = |seed| {
        garden(Generator {
            seed,
            ..Generator::default()
        })
        .build()
        .unwrap()
    };
    let definition = of_seed(7);
    assert_eq!(definition.at_level(3).map, of_seed(9).at_level(1).map);
    for level in 1..12 {
        let [this, next] = [level, level + 1].map(|level| definition.at_level(level));
        assert_ne!(this.map, next.map);
        let [this, next] = [this, next].map(|config| config.tuning.settings());
        assert!(next.ghost_speed > this.ghost_speed && next.ghost_speed < next.player_speed);
        assert!(next.frightened_seconds < this.frightened_seconds);
    }
}

#[test]
fn a_gardens_own_map_is_its_first_board_whatever_the_generator_would_make() {
    let config = typed(
        " .",
        &format!("{GOING_RIGHT}, generator: (cols: 9, rows: 9)"),
    );
    let definition = config.build().unwrap();
    assert_eq!(
        [1, 2].map(|level| definition.at_level(level).map.len()),
        [1, 9]
    );
}

/// The bot's catches and seconds on the way to the starting level's goal, if it got there.
fn bots_game(config: Config) -> Option<(usize, u32)> {
    let (mut play, mut bot) = (Play::of(config), Bot::default());
    for tick in 0..900 * SECOND {
        play.run(bot.wish(&play.game), 1);
        if play.game.status() == Status::LevelComplete {
            let catches = play
                .events
                .iter()
                .filter(|event| matches!(event, Event::Death { .. }));
            return Some((catches.count(), tick / SECOND));
        }
    }
    None
}

#[test]
fn the_bot_clears_level_one_of_both_presets_without_a_catch() {
    for seed in 1..=10 {
        for config in [
            classic(1),
            garden(Generator {
                seed,
                ..Generator::default()
            }),
        ] {
            let game = bots_game(Config { seed, ..config });
            assert!(matches!(game, Some((0, _))), "seed {seed}: {game:?}");
        }
    }
}

#[test]
fn the_bot_plays_only_so_far_ahead_in_a_hall_that_it_cannot_win() {
    let mut config = classic(1).build().unwrap().at_level(1);
    config.tuning.player_speed = Some(0.5);
    let (mut play, mut bot) = (Play::of(config), Bot::default());
    let (mut played, mut foreseen) = (0, 0);
    while play.game.status() != Status::Lost {
        let owed = bot.owed() - Ticks(bot::FORESIGHT);
        play.run(bot.wish(&play.game), 1);
        (played, foreseen) = (played + 1, foreseen + (bot.owed() - owed).0);
    }
    assert!(
        (10 * played..110 * played).contains(&foreseen),
        "{foreseen} for {played}"
    );
}

#[test]
#[ignore = "long"]
fn the_bot_clears_hard_levels_and_crowded_gardens() {
    let gardens = (1..=200).map(|seed| {
        garden(Generator {
            seed,
            ghost_count: 1 + seed as u16 % 5,
            ..Generator::default()
        })
    });
    let games: Vec<_> = (1..=21)
        .map(classic)
        .chain(gardens)
        .map(bots_game)
        .collect();
    assert!(games.iter().all(Option::is_some), "{games:?}");
}
