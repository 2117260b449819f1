//! Many made-up studies: how often an effect is found, and how often one is invented.

use rand::RngExt;
use statrs::distribution::{ContinuousCDF, Normal};

use super::*;
use crate::report::comparison::{Comparison, PlayerMeans};
use crate::stats::Verdict;
use crate::study::Study;

/// Players differ in skill, and `effect` changes their chance of a slip where they have Hold.
fn simulated_verdicts(effect: f64, studies: usize) -> Vec<Verdict> {
    let (seats, mut dice) = (seats(), Dice::seed_from_u64(7));
    let study = |_| {
        let play = |seat| {
            let skill = dice.random_range(0.4..0.6);
            played(seat, 7, &mut dice, |hold| {
                if hold { skill + effect } else { skill }
            })
        };
        let runs: Vec<_> = seats.iter().map(play).map(ReportedRun::of).collect();
        let cohorts = Cohort::all(&runs);
        assert_eq!(
            (cohorts.len(), cohorts[0].comparison.players.len()),
            (1, 12)
        );
        cohorts[0].comparison.verdict(0.1)
    };
    (0..studies).map(study).collect()
}

fn claims(verdicts: &[Verdict]) -> usize {
    verdicts
        .iter()
        .filter(|verdict| matches!(verdict, Verdict::Helps | Verdict::Hurts))
        .count()
}

#[test]
fn a_planted_effect_is_found_and_none_is_invented() {
    assert_eq!(simulated_verdicts(-0.35, 5), [Verdict::Helps; 5]);
    assert_eq!(simulated_verdicts(0.35, 5), [Verdict::Hurts; 5]);
    assert!(claims(&simulated_verdicts(0.0, 20)) <= 2);
}

#[test]
#[ignore = "long"]
fn a_thousand_simulated_studies() {
    let (planted, none) = (
        claims(&simulated_verdicts(-0.35, 200)),
        claims(&simulated_verdicts(0.0, 1000)),
    );
    println!("planted: found in {planted} of 200; none planted: claimed in {none} of 1000");
    assert!(planted >= 180 && none <= 65);
}

/// Of 2,000 studies, those that give "helps" and "hurts". The players' differences have the spread
/// that a study's plan assumes, and the second block goes better by 0.10.
fn verdicts_with_practice(players: usize, effect: f64) -> [usize; 2] {
    let (mut dice, noise) = (Dice::seed_from_u64(3), Normal::new(0.0, 0.15).unwrap());
    let mut player = |seat: usize| {
        let on_first = seat.is_multiple_of(2);
        let practice = if on_first { -0.10 } else { 0.10 };
        let on = 0.5 + effect + practice + noise.inverse_cdf(dice.random());
        PlayerMeans {
            name: String::new(),
            on: Some(on),
            off: Some(0.5),
            on_first: Some(on_first),
        }
    };
    let study = |_| Comparison::of_players((0..players).map(&mut player).collect()).verdict(0.1);
    let verdicts: Vec<_> = (0..2000).map(study).collect();
    [Verdict::Helps, Verdict::Hurts].map(|wanted| {
        verdicts
            .iter()
            .filter(|&&verdict| verdict == wanted)
            .count()
    })
}

#[test]
fn practice_neither_fakes_an_effect_nor_hides_the_one_that_the_plan_promises() {
    for players in [8, 12] {
        let mut spec = STUDY.spec().clone();
        spec.codes.truncate(players);
        let plan = Study::build(spec).unwrap().plan_text();
        let promised = plan.rsplit("that is ").next().unwrap()[..4]
            .parse()
            .unwrap();
        let false_verdicts: usize = verdicts_with_practice(players, 0.0).iter().sum();
        let [found, _] = verdicts_with_practice(players, promised);
        println!(
            "{players} players, of 2000 studies: {false_verdicts} false verdicts; {promised} found in {found}"
        );
        assert!(false_verdicts <= 120 && found >= 1500);
    }
}
