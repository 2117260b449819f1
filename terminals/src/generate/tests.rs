use proptest::prelude::*;

use super::*;
use crate::Cell;
use crate::fairness::{roles, slack};
use crate::samples::{self, candidate};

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
    let careful = slack(&spec.build().unwrap(), None, &progress)
        .unwrap()
        .careful;
    assert!((spec.time_limit_s - 2.0 * careful.median().unwrap().seconds()).abs() <= 0.1);
    assert!(careful.wins() >= 90);
}

#[test]
fn each_kind_of_hazard_is_placed_where_it_matters() {
    for kind in Recipe::HAZARDS {
        let recipe = Recipe {
            hazards: vec![kind],
            inward_moves: Some(1),
            ..quick(4, 1)
        };
        let progress = &Progress::default();
        let maze = generate(&recipe, progress).unwrap().build().unwrap();
        assert_eq!(maze.hazard_kinds(), [kind]);
        let slack = slack(&maze, None, progress).unwrap();
        assert!(slack.careful.wins() >= 90, "{kind}");
        assert!(
            roles(&maze, &slack, progress).unwrap()[0].matters(),
            "{kind}"
        );
    }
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
            let maze = candidate(&Recipe {
                route,
                ..Recipe::new(rings, 1)
            });
            assert_eq!(maze.rings(), rings);
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(40))]

    #[test]
    fn candidates_have_one_sound_route(rings in 4..=MAX_RINGS, seed: u64, long: bool) {
        let route = if long { Route::Long } else { Route::Short };
        let maze = candidate(&Recipe { route, ..Recipe::new(rings, seed) });
        let survey = maze.survey();
        prop_assert!(!survey.route.is_empty());
        prop_assert_eq!([survey.unreachable, survey.drop_outs, survey.unbacked_gaps].concat(), []);
        let ways: usize = Cell::all(rings).map(|cell| maze.plan().ways_from(cell).count()).sum();
        prop_assert_eq!(ways, 2 * (Cell::all(rings).count() - 1), "a maze without loops is a tree");
    }
}
