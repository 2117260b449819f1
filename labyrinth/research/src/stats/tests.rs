//! The expected values are SciPy 1.17's: `ttest_1samp` and `ttest_ind` for the
//! intervals, `permutation_test(n_resamples=inf)` and `binomtest` for p, and `nct` for power.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::measures::median;
use labyrinth_rules::seed::Dice;

fn assert_agrees(estimate: Option<Estimate>, expected: [f64; 4]) {
    let Estimate {
        mean, interval, p, ..
    } = estimate.unwrap();
    let [low, high] = interval.unwrap();
    let found = [mean, low, high, p];
    let agree = found
        .iter()
        .zip(expected)
        .all(|(found, expected)| (found - expected).abs() < 1e-9);
    assert!(agree, "{found:?} is not {expected:?}");
}

const TWELVE: [f64; 12] = [
    0.12, -0.05, 0.31, 0.08, 0.22, 0.0, 0.17, -0.11, 0.26, 0.09, 0.14, 0.19,
];
const TIED: [f64; 8] = [0.1, 0.2, -0.3, 0.1, -0.1, 0.3, 0.2, -0.2];
const SIX: [f64; 6] = [-0.4, -0.25, -0.31, -0.05, -0.18, -0.22];

#[test]
fn paired_estimates_agree_with_scipy() {
    assert_agrees(
        Estimate::paired(&TWELVE),
        [0.1183333333, 0.0388447633, 0.1978219034, 0.009765625],
    );
    assert_agrees(
        Estimate::paired(&TIED),
        [0.0375, -0.1408993315, 0.2158993315, 0.7421875],
    );
    assert_agrees(
        Estimate::paired(&SIX),
        [-0.235, -0.3596577592, -0.1103422408, 0.03125],
    );
    assert_agrees(
        Estimate::paired(&[0.3, 0.1]),
        [0.2, -1.0706204736, 1.4706204736, 0.5],
    );
    assert_eq!(Estimate::paired(&[0.3]), None);
}

#[test]
fn two_group_estimates_agree_with_scipy() {
    let (with, without) = (
        [0.81, 0.64, 0.92, 0.77, 0.7],
        [0.55, 0.71, 0.32, 0.6, 0.66, 0.48, 0.79],
    );
    assert_agrees(
        Estimate::two_groups(&with, &without),
        [0.1808571429, 0.0116232015, 0.3500910842, 0.047979798],
    );
    let tied = Estimate::two_groups(&[0.5, 0.5, 0.75, 1.0], &[0.5, 0.75, 1.0, 1.0]);
    assert_agrees(tied, [-0.125, -0.5391417886, 0.2891417886, 0.7428571429]);
}

/// SciPy was given half of each player's change between the blocks.
#[test]
fn crossover_estimates_agree_with_scipy() {
    let orders = [&TWELVE[..5], &TWELVE[5..]];
    assert_agrees(
        Estimate::crossover(orders),
        [0.1208571429, 0.0359307405, 0.2057835452, 0.0099737167],
    );
    assert!((crossover_shuffle_p(orders) - 0.0151515152).abs() < 1e-9);
    assert_eq!(
        Estimate::crossover([&TWELVE, &[]]),
        None,
        "one order cannot tell practice from Hold"
    );
}

#[test]
fn the_sign_flip_test_is_exact_to_36_players_and_close_beyond() {
    let signs = |up, down| [vec![1.0; up], vec![-1.0; down]].concat();
    assert!((sign_flip_p(&signs(24, 12)) - 0.0652453352).abs() < 1e-9);
    assert!((sign_flip_p(&signs(32, 18)) - 0.0649086471).abs() < 0.004);
}

#[test]
fn smallest_effects_agree_with_scipy() {
    for (players, expected) in [
        (6, 1.53545),
        (7, 1.34189),
        (8, 1.19038),
        (12, 0.89777),
        (34, 0.49550),
    ] {
        assert!(
            (smallest_effect(players).unwrap() - expected).abs() < 5e-4,
            "{players}"
        );
    }
    assert_eq!(smallest_effect(2), None);
}

#[test]
fn each_verdict_has_its_data() {
    let verdict =
        |differences: &[f64], margin| Estimate::paired(differences).unwrap().verdict(margin);
    assert_eq!(verdict(&TWELVE, 0.1), Verdict::Helps);
    assert_eq!(verdict(&SIX, 0.1), Verdict::Hurts);
    assert_eq!(verdict(&TIED, 0.1), Verdict::NotEnoughData);
    assert_eq!(
        verdict(&TWELVE, 0.2),
        Verdict::TooSmall,
        "real, and not worth having"
    );
    assert_eq!(
        verdict(&[0.0; 6], 0.1),
        Verdict::NotEnoughData,
        "no spread is no certainty"
    );
    assert_eq!(
        verdict(&[0.5; 5], 0.1),
        Verdict::NotEnoughData,
        "five players give no verdict"
    );
    assert_eq!(verdict(&[0.0; 5], 0.1), Verdict::NotEnoughData);
}

#[test]
fn with_no_effect_one_study_in_twenty_claims_one() {
    let mut dice = Dice::seed_from_u64(1);
    // Efficiencies are skewed, and now and then zero.
    let mut block = || {
        let trial = |_| {
            if dice.random_bool(0.08) {
                0.0
            } else {
                1.0 / (1.0 + 3.0 * dice.random::<f64>().powi(2))
            }
        };
        mean((0..3).map(trial)).unwrap()
    };
    let claims = (0..4000).filter(|_| {
        let differences: Vec<f64> = (0..12).map(|_| block() - block()).collect();
        matches!(
            Estimate::crossover([&differences[..6], &differences[6..]])
                .unwrap()
                .verdict(0.1),
            Verdict::Helps | Verdict::Hurts
        )
    });
    let claims = claims.count();
    println!("{claims} false verdicts in 4000 studies");
    assert!((140..=240).contains(&claims), "{claims}");
}

#[test]
fn medians() {
    assert_eq!(
        [median([3.0, 1.0, 2.0]), median([4.0, 1.0]), median([])],
        [Some(2.0), Some(2.5), None]
    );
}
