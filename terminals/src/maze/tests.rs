use proptest::prelude::*;

use super::*;
use crate::Recipe;
use crate::grid::*;
use crate::samples::{self, CLEAN, OPEN, cell, maze, with};

#[test]
fn every_cell_holds_its_own_centre_and_knows_its_neighbours() {
    for (at, cell) in Cell::all(MAX_RINGS).enumerate() {
        assert_eq!(Cell::containing(cell.centre(), MAX_RINGS), Some(cell));
        assert_eq!(
            (cell.ordinal(), cell.clockwise().anticlockwise()),
            (at, cell)
        );
        assert!(cell.ring == MAX_RINGS || cell.outward().all(|outer| outer.inward() == cell));
    }
    let [x, y] = cell(2, 2).centre();
    assert!(
        x > 2.0 && y > 0.0,
        "cell 2 of 12 lies between two and three o'clock"
    );
    assert_eq!(Cell::containing([0.0, 4.1], 3), None);
}

#[test]
fn the_route_is_found_and_a_sound_maze_has_no_faults() {
    let survey = maze(CLEAN).survey();
    assert_eq!(survey.route[..3], [Cell::CENTRE, cell(1, 1), cell(1, 2)]);
    assert_eq!(survey.route.last(), Some(&cell(3, 10)));
    assert_eq!(
        survey,
        Survey {
            route: survey.route.clone(),
            ..Survey::default()
        }
    );
}

#[test]
fn the_route_goes_round_a_hole() {
    let route = |hole| {
        maze(&with(
            OPEN,
            &format!("hazards: [Hole(ring: 1, cell: {hole})]"),
        ))
        .survey()
        .route
    };
    assert!(route(2).contains(&cell(1, 4)) && route(4).contains(&cell(1, 2)));
    assert_eq!(route(3), []);
}

#[test]
fn a_maze_with_no_route_is_still_surveyed() {
    let survey = maze("(time_limit_s: 9, rings: [(gaps: [0]), ()], exit: 0)").survey();
    assert_eq!(survey.route, []);
    assert_eq!(survey.unreachable, Cell::of_ring(2).collect::<Vec<_>>());
}

#[test]
fn drop_outs_and_unbacked_gaps_are_named() {
    // Ring 2 runs clockwise from cell 0 past cell 4, where the route turns inward.
    let text = "(time_limit_s: 30, exit: 7, rings: [
        (gaps: [0], walls: [0, 1, 2, 4]),
        (gaps: [0, 4, 7], walls: [0, 6, 7, 8]),
        (gaps: [2, 7], walls: [2, 3])])";
    let survey = maze(text).survey();
    assert_eq!(
        (survey.drop_outs, survey.unbacked_gaps),
        (vec![cell(3, 2)], vec![cell(2, 4)])
    );
}

proptest! {
    #![proptest_config(samples::seeded(20))]

    #[test]
    fn the_drawn_walls_are_the_planned_ones(rings in 3..=MAX_RINGS, seed: u64) {
        let maze = samples::candidate(&Recipe::new(rings, seed));
        let segments: Vec<_> = maze.walls().into_iter().flat_map(Wall::segments).collect();
        let is_walled = |point: [f32; 2]| {
            segments.iter().any(|&[x1, y1, x2, y2]| {
                let (from, to) = ([x1, y1], [x2, y2]);
                distance(from, point) + distance(point, to) < distance(from, to) + 0.002
            })
        };
        for cell in Cell::all(rings).skip(1) {
            let (radius, has) = (f32::from(cell.ring), |edge| maze.plan().has_wall(edge));
            prop_assert_eq!(is_walled(polar(radius - 0.001, cell.middle_rad())), has(Edge::Inner(cell)));
            prop_assert_eq!(is_walled(polar(radius + 0.5, cell.start_rad())), has(Edge::Side(cell)));
        }
        for cell in Cell::of_ring(rings) {
            prop_assert_eq!(is_walled(polar(maze.radius() - 0.001, cell.middle_rad())), cell != maze.exit());
        }
    }
}
