//! Generated caves, and the bots that play them.

use std::ops::Range;
use std::sync::Arc;

use labyrinth_rules::floor::{Goal, Setting};
use labyrinth_rules::modes::{Mode, ModeKind};
use labyrinth_rules::section::{BotStyle, SectionState, rehearse};

use crate::player::{at, made};

#[test]
fn a_cave_is_open_and_joined_with_nine_keys_three_wraiths_and_a_door_in_the_middle() {
    for (seed, width, height) in [(0, 20, 15), (1, 9, 11), (2, 8, 8)] {
        let section = made(ModeKind::NineKeys, seed, |options| {
            (options.width, options.height) = (width, height)
        });
        let (grid, Mode::NineKeys(cave)) = (&section.grid, &section.mode) else {
            panic!("not a cave");
        };
        assert_eq!(
            (
                cave.keys.len(),
                cave.keys.iter().filter(|key| key.guarded).count()
            ),
            (9, 3)
        );
        assert_eq!(cave.door, at(width as i32, height as i32));
        let floor = grid.open_squares().count();
        assert_eq!(grid.flood(section.entrance).reached().count(), floor);
        assert!(
            2 * grid
                .squares()
                .filter(|&square| grid.is_junction(square))
                .count()
                > floor,
            "mostly wide places"
        );
        assert_eq!(
            grid.route_through(section.entrance, section.exit, |square| square != cave.door),
            None
        );
        assert_eq!(section.review(Setting::Alone).warnings, []);
    }
}

/// The wins of the wary and the heedless bot. The wraiths stray otherwise than they did for the generator.
fn wins(seeds: Range<u64>, games_each: u64) -> [usize; 2] {
    let caves: Vec<_> = seeds
        .map(|seed| made(ModeKind::NineKeys, seed, |_| {}))
        .collect();
    [BotStyle::Wary, BotStyle::Heedless].map(|style| {
        let games = caves
            .iter()
            .flat_map(|cave| (0..games_each).map(move |seed| (cave, seed)));
        games
            .filter(|&(cave, seed)| {
                rehearse(
                    &mut SectionState::new(Arc::clone(cave), Setting::Alone, seed),
                    style,
                    &[Goal::Finish],
                )
            })
            .count()
    })
}

#[test]
fn a_bot_that_uses_loops_wins_and_one_that_ignores_wraiths_dies() {
    let [wary, heedless] = wins(0..4, 2);
    assert!(wary >= 7 && heedless <= 1, "{wary} and {heedless} of 8");
}

#[test]
#[ignore = "long"]
fn the_same_over_a_hundred_caves() {
    let [wary, heedless] = wins(0..100, 3);
    println!("wary {wary} of 300, heedless {heedless} of 300");
    assert!(wary >= 285 && heedless <= 30);
}
