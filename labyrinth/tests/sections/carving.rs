use labyrinth_rules::carve::Algorithm;
use labyrinth_rules::grid::Grid;
use labyrinth_rules::modes::{ModeKind, SectionOptions};
use labyrinth_rules::section::generate;
use labyrinth_rules::seed::Seed;
use proptest::prelude::*;

use crate::player::{at, made, seeded};

fn dead_ends(grid: &Grid) -> usize {
    grid.squares()
        .filter(|&square| grid.is_inner(square) && grid.is_dead_end(square))
        .count()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn carving_leaves_one_route_between_any_two_cells(seed: u64, width in 2..14, height in 2..14, algorithm in 0..3usize) {
        let maze = made(ModeKind::Plain, seed, |options| {
            (options.width, options.height, options.algorithm) = (width as u32, height as u32, Algorithm::ALL[algorithm]);
        });
        prop_assert_eq!((maze.grid.columns(), maze.grid.rows()), (2 * width + 1, 2 * height + 1));
        prop_assert_eq!((maze.entrance, maze.exit), (at(1, 0), at(2 * width - 1, 2 * height)));
        // Every cell, one link fewer than cells, and the two ends: a tree, since all are joined.
        let floor = (2 * width * height + 1) as usize;
        prop_assert_eq!(maze.grid.open_squares().count(), floor);
        prop_assert_eq!(maze.grid.flood(maze.entrance).reached().count(), floor);
        prop_assert!(!maze.grid.has_loops());
    }

    #[test]
    fn braiding_opens_its_share_of_dead_ends(seed: u64) {
        let [none, half, all] = [0.0, 0.5, 1.0].map(|braid| made(ModeKind::Plain, seed, |options| options.braid = braid));
        let before = dead_ends(&none.grid);
        prop_assert!(dead_ends(&half.grid) <= before.div_ceil(2));
        prop_assert!(half.grid.open_squares().count() - none.grid.open_squares().count() <= before.div_ceil(2));
        prop_assert_eq!(dead_ends(&all.grid), 0);
        prop_assert!(all.grid.has_loops());
        prop_assert_eq!(all.grid.open_squares().filter(|&square| !all.grid.is_inner(square)).count(), 2);
    }
}

#[test]
fn the_algorithms_have_their_own_characters() {
    let [backtracker, prim, division] = Algorithm::ALL.map(|algorithm| {
        dead_ends(
            &made(ModeKind::Plain, 1, |options| {
                (options.width, options.height, options.algorithm) = (30, 30, algorithm)
            })
            .grid,
        )
    });
    assert!(
        2 * backtracker < division && division < prim,
        "{backtracker} {division} {prim}"
    );
}

#[test]
fn a_seed_gives_one_maze_in_every_corridor_mode() {
    let [plain, chase, quest] = [ModeKind::Plain, ModeKind::Chase, ModeKind::Quest]
        .map(|mode| made(mode, 7, |options| options.collectibles = 5));
    assert_eq!(
        (&plain.grid, &plain.collectibles),
        (&chase.grid, &chase.collectibles)
    );
    assert_eq!(
        (&plain.grid, &plain.collectibles),
        (&quest.grid, &quest.collectibles)
    );
    assert_ne!(plain.grid, made(ModeKind::Plain, 8, |_| {}).grid);
    let by_word = |word| generate(&SectionOptions::default(), &Seed::new(word)).unwrap();
    assert_eq!(by_word("winter"), by_word("winter"));
    assert_ne!(by_word("winter").grid, by_word("summer").grid);
}

#[test]
fn collectibles_avoid_the_ends_and_too_many_fill_the_floor() {
    assert_eq!(
        made(ModeKind::Plain, 1, |options| options.collectibles = 4)
            .collectibles
            .len(),
        4
    );
    let full = made(ModeKind::Plain, 1, |options| {
        options.collectibles = u32::MAX
    });
    assert_eq!(
        full.collectibles.len(),
        full.grid.open_squares().count() - 2
    );
    assert!(!full.collectibles.contains(&full.entrance) && !full.collectibles.contains(&full.exit));
}

#[test]
fn an_option_of_another_mode_changes_nothing() {
    let quest = made(ModeKind::Quest, 3, |options| {
        options.mode_options.chase.point = 200
    });
    assert_eq!(quest, made(ModeKind::Quest, 3, |_| {}));
    let chase = made(ModeKind::Chase, 3, |options| {
        options.mode_options.quest.stages = 0
    });
    assert_eq!(chase, made(ModeKind::Chase, 3, |_| {}));
}

#[test]
fn options_out_of_range_are_refused_with_the_range() {
    let refusal = |change: fn(&mut SectionOptions)| {
        let mut options = SectionOptions::new(ModeKind::Quest);
        change(&mut options);
        generate(&options, &Seed::from(1)).unwrap_err().to_string()
    };
    assert!(refusal(|options| options.width = 1).contains("2 to 500"));
    assert!(refusal(|options| options.height = 501).contains("2 to 500"));
    assert!(refusal(|options| options.braid = f64::NAN).contains("0 to 1"));
    assert!(refusal(|options| options.mode_options.quest.stages = 10).contains("1 to 9"));
}
