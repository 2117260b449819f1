use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::symbol::Symbol;
use pathfinding::directed::bfs::bfs;
use proptest::prelude::*;

use crate::player::{at, drawn, made, seeded};

#[test]
fn equal_routes_are_decided_up_right_down_left() {
    let room = drawn("", "S.. ... ..X");
    assert_eq!(
        room.route().unwrap(),
        [at(0, 0), at(1, 0), at(2, 0), at(2, 1), at(2, 2)]
    );
    assert_eq!(
        room.grid.route(at(2, 2), at(1, 1)).unwrap(),
        [at(2, 2), at(2, 1), at(1, 1)]
    );
}

#[test]
fn walls_and_places_off_the_grid_have_no_route() {
    let split = drawn("", "S#X");
    for to in [split.exit, at(1, 0), at(-1, 0), at(i32::MAX, i32::MIN)] {
        assert_eq!(split.grid.route(split.entrance, to), None);
        assert_eq!(split.grid.route(to, split.entrance), None);
    }
}

#[test]
fn a_near_search_stays_within_its_reach() {
    let hall = drawn("", "S.......X");
    let flood = hall.grid.search_near(at(4, 0), 2, |_| true, |_| false);
    assert_eq!(
        flood
            .reached()
            .map(|square| square.column)
            .collect::<Vec<_>>(),
        [2, 3, 4, 5, 6]
    );
}

#[test]
fn walls_block_sight_and_so_does_a_closed_corner() {
    let grid = &drawn("", "S.#. ..#. .#.. ...X").grid;
    assert!(grid.in_sight(at(0, 0), at(0, 3)) && grid.in_sight(at(0, 0), at(2, 0)));
    assert!(!grid.in_sight(at(0, 0), at(3, 0)) && !grid.in_sight(at(0, 0), at(3, 3)));
    for (from, to) in grid
        .squares()
        .flat_map(|from| grid.squares().map(move |to| (from, to)))
    {
        assert_eq!(
            grid.in_sight(from, to),
            grid.in_sight(to, from),
            "{from} {to}"
        );
    }
}

#[test]
fn every_symbol_is_one_simple_anticlockwise_polygon_in_the_unit_square() {
    let side = |a: [f32; 2], b: [f32; 2], c: [f32; 2]| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    for symbol in Symbol::ALL {
        let points = symbol.outline();
        let edges: Vec<_> = points
            .iter()
            .copied()
            .zip(points.iter().copied().cycle().skip(1))
            .collect();
        assert!(
            points.iter().flatten().all(|value| value.abs() <= 1.0),
            "{symbol}"
        );
        assert!(
            edges
                .iter()
                .map(|&(a, b)| side([0.0; 2], a, b))
                .sum::<f32>()
                > 1.0,
            "{symbol}"
        );
        for (&(a, b), &(c, d)) in edges
            .iter()
            .flat_map(|first| edges.iter().map(move |second| (first, second)))
        {
            let crosses =
                side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
            assert!(a != b && !crosses, "{symbol}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_route_finder_agrees_with_an_independent_one(seed: u64, braid in 0.0..=1.0) {
        let maze = made(ModeKind::Plain, seed, |options| options.braid = braid);
        let other = bfs(&maze.entrance, |&square| maze.grid.open_neighbours(square), |&square| square == maze.exit);
        prop_assert_eq!(maze.route(), other);
    }
}
