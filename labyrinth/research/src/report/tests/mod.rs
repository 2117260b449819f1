//! What the tests of reports share.

mod advice;
mod playtests;
mod pooling;
mod simulations;
mod tables;
mod verdicts;

use std::collections::BTreeMap;

use labyrinth_rules::recording::Identity;
use labyrinth_rules::run::{Assists, Press, Run, Start};
use labyrinth_rules::save::Labels;
use labyrinth_rules::seed::Dice;
use rand::SeedableRng;

use super::*;
use crate::measures::script::{IN, Script, campaign_of, imagined, person};
use crate::measures::tests::{STRAIGHT_THERE, THREE_FORKS};
use crate::study::Seat;
use crate::study::tests::{STUDY, seats};

fn text_of(written: &Written, name: &str) -> String {
    String::from_utf8(
        written
            .files
            .iter()
            .find(|file| file.0 == name)
            .unwrap()
            .1
            .clone(),
    )
    .unwrap()
}

fn rows_of(written: &Written, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text_of(written, name).as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn played(seat: &Seat, areas: usize, dice: &mut Dice, slip: impl Fn(bool) -> f64) -> Playthrough {
    imagined(&seat.campaign, &seat.labels, areas, dice, slip)
}

fn walked(extra: &str, identity: Identity, assists: Assists) -> Measured {
    let run = Run::new(
        campaign_of(THREE_FORKS, extra),
        Start {
            assists,
            ..Start::default()
        },
    );
    let mut script = Script::of(run, identity);
    script
        .solve()
        .walk(IN)
        .walk(STRAIGHT_THERE)
        .press(Press::Chute(0));
    Measured::of(&[("run.labrec".into(), script.finish())]).unwrap()
}
