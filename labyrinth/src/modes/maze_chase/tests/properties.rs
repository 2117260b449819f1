//! What holds on every board, whatever the player does.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_generator(most_cells: u16, most_ghosts: u16) -> impl Strategy<Value = Generator> {
    let cells = || 4..=most_cells;
    let loops = prop::option::of(prop_oneof![Just(0), 0..2000_u32]);
    (
        any::<u64>(),
        cells(),
        cells(),
        0..=most_ghosts,
        loops,
        0..=4_u16,
        any::<bool>(),
        0..=8_u16,
    )
        .prop_map(
            |(seed, across, down, ghost_count, loops, tunnels, house, energizers)| Generator {
                seed,
                cols: 2 * across + 1,
                rows: 2 * down + 1,
                ghost_count,
                loops,
                tunnels,
                house: Some(house && across.min(down) >= 6),
                energizers,
            },
        )
}

/// Either preset, full of energizers, at any speeds and with a few gates and stray portals.
pub(super) fn any_game() -> impl Strategy<Value = Config> {
    let boards =
        prop_oneof![1 => (1..=21_u32).prop_map(classic), 3 => any_generator(9, 8).prop_map(garden)];
    let speeds = prop::array::uniform4(prop_oneof![3 => 3.0..15.0, 1 => 15.0..=60.0]);
    (boards, speeds, 0.0..0.499, 0.0..0.499, any::<u64>()).prop_map(
        |(board, speeds, before, after, seed)| {
            let level = board.level;
            let mut config = board.build().unwrap().at_level(level);
            for row in config.map.iter_mut().skip(1).step_by(4) {
                *row = row.replacen('.', "o", 3);
            }
            let tuning = &mut config.tuning;
            [
                tuning.player_speed,
                tuning.ghost_speed,
                tuning.eyes_speed,
                tuning.house_speed,
            ] = speeds.map(Some);
            (
                config.turn_before,
                config.turn_after,
                config.seed,
                config.lives,
            ) = (before, after, seed, 99);
            (
                config.start_seconds,
                config.ready_seconds,
                config.capture_pause,
            ) = (0.1, 0.1, 0.1);
            (config.death_seconds, config.death_freeze_seconds) = (0.2, 0.1);
            with_fittings(config, seed)
        },
    )
}

fn with_fittings(mut config: Config, seed: u64) -> Config {
    let mut random = random::Random::new(seed);
    let dots: Vec<Square> = board::marked(&config.map, b'.').iter().collect();
    for index in 0..6 {
        let (mut changed, [here, there]) = (
            config.clone(),
            [0; 2].map(|_| dots[random.below(dots.len())]),
        );
        match index % 2 {
            0 => changed.gates.push(Gate {
                id: format!("g{index}"),
                at: here,
                open: true,
                ghosts_pass: index == 0,
            }),
            _ => changed.portals.push(Portal {
                from: here,
                direction: Heading::ALL[random.below(4)],
                to: there,
            }),
        }
        if changed.clone().build().is_ok() {
            config = changed;
        }
    }
    config
}

/// One tick of play, in which a gate may swing.
fn meddle(play: &mut Play, wish: Option<Heading>, tick: usize) {
    play.run(wish, 1);
    if let Some(gate) = play.game.config().gates.get(tick % 50).cloned() {
        let _ = play
            .game
            .set_gate(&gate.id, (tick / 50).is_multiple_of(3), &mut play.events);
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn nobody_enters_a_wall_or_a_shut_gate(config in any_game()) {
        let seed = config.seed;
        let mut play = Play::of(config);
        for (tick, wish) in restless(seed).take(30 * SECOND as usize).enumerate() {
            meddle(&mut play, wish, tick);
            let (level, state) = (&play.game.level, &play.game.state);
            let shut_gate = |square| level.gate_at(square).filter(|&gate| !state.gates_open[gate]);
            let player = state.player.square();
            prop_assert!(level.board.is_floor(player) && shut_gate(player).is_none());
            for ghost in &state.ghosts {
                let square = ghost.walker.square();
                prop_assert_ne!(level.board.terrain(square), Terrain::Wall);
                if matches!(ghost.phase, GhostPhase::Roaming | GhostPhase::Eyes) {
                    prop_assert!(level.board.is_floor(square));
                }
                if ghost.phase == GhostPhase::Roaming && let Some(gate) = shut_gate(square) {
                    prop_assert!(level.config.gates[gate].ghosts_pass);
                }
            }
        }
    }

    #[test]
    fn every_eaten_ghost_gets_home(config in any_game()) {
        let seed = config.seed;
        let mut play = Play::of(config);
        for (tick, wish) in restless(seed).take(20 * SECOND as usize).enumerate() {
            meddle(&mut play, wish, tick);
            let ghosts = &play.game.state.ghosts;
            // Those that the player ate, and now and then any that could have been.
            let is_eaten = |index: usize| ghosts[index].phase.is_eyes() || ghosts[index].is_abroad();
            for index in (0..ghosts.len()).filter(|&index| tick % 97 == 0 && is_eaten(index)) {
                let (mut game, mut events) = (play.game.clone(), Vec::new());
                if ghosts[index].is_abroad() {
                    game.send_home(index);
                }
                let longest_way = game.level.board.grid().open_squares().count() as f64 + 12.0;
                let ticks = longest_way / game.level.settings.eyes_speed * f64::from(SECOND);
                let arrives = (0..ticks as u32).any(|_| {
                    game.move_ghost(index, &mut events);
                    game.state.ghosts[index].phase == GhostPhase::Reviving
                });
                prop_assert!(arrives);
                prop_assert_eq!(game.state.ghosts[index].walker.at, game.level.ghosts[index].home);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_generated_board_is_connected_and_sound(
        generator in prop_oneof![19 => any_generator(14, 64), 1 => any_generator(99, 64)],
        level in 1..40_u32,
    ) {
        let config = garden(generator.clone()).build().unwrap().at_level(level);
        let definition = config.clone().build().map_err(|problems| TestCaseError::fail(format!("{problems:?}")))?;
        let grid = definition.board(None).grid();
        let flood = grid.flood(definition.start());
        prop_assert!(grid.open_squares().all(|square| flood.reaches(square)));
        prop_assert!(definition.usual_doorways().is_some_and(|both| definition.doorway_problems(both).is_empty()));

        prop_assert_eq!((grid.columns(), grid.rows()), (generator.cols.into(), generator.rows.into()));
        prop_assert_eq!(config.ghosts.len(), usize::from(generator.ghost_count));
        prop_assert_eq!(config.portals.len(), 2 * usize::from(generator.tunnels));
        prop_assert_eq!(definition.first.energizers.count(), u32::from(generator.energizers));
        prop_assert_eq!(Some(config.house.is_some()), generator.house);
        if let (Some(loops), Some(false)) = (generator.loops, generator.house) {
            let (across, down) = (u32::from(generator.cols / 2), u32::from(generator.rows / 2));
            let passages = grid.open_squares().filter(|&square| grid.is_inner(square)).count() as u32 - across * down;
            prop_assert_eq!(passages + 1 - across * down, loops.min((across - 1) * (down - 1)));
        }
    }
}

/// Saves find a garden's later boards from the seed, so this may never change.
#[test]
fn a_seed_gives_the_same_board_for_ever() {
    let map = garden(Generator {
        cols: 13,
        rows: 13,
        ..Generator::default()
    })
    .map;
    assert_eq!(
        map,
        [
            "#############",
            "#o.........o#",
            "#.#.#.#.###.#",
            "#...#.#.....#",
            "#.###.###.#.#",
            "#..       #.#",
            "### ##=## #.#",
            " .. #HHH# .. ",
            "#.# ##### #.#",
            "#..       #.#",
            "#.#.#.#.#.#.#",
            "#o..#.. ...o#",
            "#############"
        ]
    );
}
