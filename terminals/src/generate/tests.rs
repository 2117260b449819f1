use proptest::prelude::*;

use super::*;
use crate::samples::{self, candidate};
use crate::{Cell, Hazard};

fn quick(rings: u8, seed: u64) -> Recipe {
    Recipe {
        quick: true,
        inward_moves: Some(0),
        ..Recipe::new(rings, seed)
    }
}

#[test]
fn a_seed_always_gives_the_same_walls() {
    let walls = TerminalSpec::of_plan(candidate(&Recipe::new(3, 1)).plan(), 23.0);
    assert_eq!(walls, samples::read(samples::CLEAN).0);
}

#[test]
fn the_limit_is_the_factor_times_the_median() {
    let progress = Progress::default();
    let spec = generate(
        &Recipe {
            time_factor: 2.0,
            ..quick(2, 1)
        },
        &progress,
    )
    .unwrap();
    let slack = crate::fairness::slack(&spec.build().unwrap(), &progress).unwrap();
    assert!((spec.time_limit_s - 2.0 * slack.median.unwrap().seconds()).abs() <= 0.1);
    assert!(slack.wins >= 90);
}

#[test]
fn holes_and_switches_go_off_the_route_where_shallow_play_meets_them() {
    let hazards = vec![HazardKind::Hole, HazardKind::Switch];
    let recipe = Recipe {
        hazards: hazards.clone(),
        quick: true,
        ..Recipe::new(6, 1)
    };
    let progress = Progress::default();
    let maze = generate(&recipe, &progress).unwrap().build().unwrap();
    assert_eq!(maze.hazard_kinds(), hazards);
    let route = maze.survey().route;
    assert!(maze.hazards().iter().all(|h| !route.contains(&h.cell())));
    let shallow = crate::fairness::sample(&maze, 40, None, &progress).unwrap();
    assert!((0..maze.hazards().len()).all(|at| shallow.met.has(at)));
}

#[test]
fn a_long_route_is_longer() {
    let cells = |route| {
        let length = |seed| {
            candidate(&Recipe {
                route,
                ..Recipe::new(7, seed)
            })
            .survey()
            .route
            .len()
        };
        (0..10).map(length).sum::<usize>()
    };
    assert!(cells(Route::Long) * 2 > cells(Route::Short) * 3);
}

#[test]
fn a_recipe_that_cannot_work_is_refused() {
    let refusal = |recipe| generate(&recipe, &Progress::default()).unwrap_err();
    assert_eq!(refusal(quick(13, 1)), GenerateError::Rings(13));
    assert_eq!(
        refusal(Recipe {
            time_factor: 1.0,
            ..quick(3, 1)
        }),
        GenerateError::TimeFactor(1.0)
    );
    assert_eq!(
        refusal(Recipe {
            inward_moves: Some(99),
            ..quick(3, 1)
        }),
        GenerateError::NoRoom(99)
    );
}

#[test]
fn every_recipe_has_candidates() {
    for rings in MIN_RINGS..=MAX_RINGS {
        for route in [Route::Short, Route::Long] {
            let hazards = Recipe::HAZARDS[..if rings == MIN_RINGS { 2 } else { 4 }].to_vec();
            let maze = candidate(&Recipe {
                route,
                hazards: hazards.clone(),
                ..Recipe::new(rings, 1)
            });
            assert_eq!((maze.rings(), maze.hazard_kinds()), (rings, hazards));
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(40))]

    #[test]
    fn candidates_have_one_sound_route_and_holes_off_it(rings in 4..=MAX_RINGS, seed: u64, long: bool) {
        let route = if long { Route::Long } else { Route::Short };
        let maze = candidate(&Recipe { route, hazards: Recipe::HAZARDS.to_vec(), ..Recipe::new(rings, seed) });
        let survey = maze.survey();
        prop_assert!(!survey.route.is_empty());
        prop_assert_eq!([survey.unreachable, survey.drop_outs, survey.unbacked_gaps].concat(), []);
        let ways: usize = Cell::all(rings).map(|cell| maze.plan().ways_from(cell).count()).sum();
        prop_assert_eq!(ways, 2 * (Cell::all(rings).count() - 1), "a maze without loops is a tree");
        let mut traps = maze.hazards().iter().filter(|hazard| !matches!(hazard, Hazard::Rotor(_)));
        prop_assert!(traps.all(|hazard| !survey.route.contains(&hazard.cell())));
        prop_assert_eq!(TerminalSpec { time_limit_s: 9.0, ..spec_of(&maze) }.build().map(|built| built.hazards), Ok(maze.hazards));
    }
}
