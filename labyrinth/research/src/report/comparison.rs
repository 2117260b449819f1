//! Hold on against Hold off, by assigned condition and with the player as the unit.

use std::collections::BTreeMap;

use super::cohort::Entry;
use crate::measures::mean;
use crate::stats::{Estimate, Verdict};

/// One player's mean under each condition.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PlayerMeans {
    pub name: String,
    pub on: Option<f64>,
    pub off: Option<f64>,
}

impl PlayerMeans {
    pub fn difference(&self) -> Option<f64> {
        Some(self.on? - self.off?)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Comparison {
    /// Each player had both conditions. Otherwise there are two groups of players.
    pub paired: bool,
    pub players: Vec<PlayerMeans>,
    /// The players of a paired comparison who have only one side.
    pub unpaired: usize,
    pub estimate: Option<Estimate>,
}

impl Comparison {
    pub fn of<'a, 'b: 'a>(
        trials: impl Iterator<Item = &'a Entry<'b>>,
        measure: impl Fn(&Entry) -> Option<f64>,
    ) -> Self {
        let mut values = BTreeMap::<String, [Vec<f64>; 2]>::new();
        for entry in trials {
            if let Some(value) = measure(entry) {
                values.entry(entry.run.participant()).or_default()[usize::from(entry.has_hold())]
                    .push(value);
            }
        }
        let means = |(name, [off, on]): (String, [Vec<f64>; 2])| PlayerMeans {
            name,
            on: mean(on),
            off: mean(off),
        };
        Self::of_players(values.into_iter().map(means).collect())
    }

    pub fn of_players(mut players: Vec<PlayerMeans>) -> Self {
        let differences: Vec<f64> = players.iter().filter_map(PlayerMeans::difference).collect();
        if differences.is_empty() {
            let on: Vec<f64> = players.iter().filter_map(|player| player.on).collect();
            let off: Vec<f64> = players.iter().filter_map(|player| player.off).collect();
            return Self {
                paired: false,
                players,
                unpaired: 0,
                estimate: Estimate::two_groups(&on, &off),
            };
        }
        let unpaired = players.len() - differences.len();
        players.retain(|player| player.difference().is_some());
        Self {
            paired: true,
            players,
            unpaired,
            estimate: Estimate::paired(&differences),
        }
    }

    pub fn mean_on(&self) -> Option<f64> {
        mean(self.players.iter().filter_map(|player| player.on))
    }

    pub fn mean_off(&self) -> Option<f64> {
        mean(self.players.iter().filter_map(|player| player.off))
    }

    pub fn verdict(&self, margin: f64) -> Verdict {
        self.estimate
            .map_or(Verdict::NotEnoughData, |estimate| estimate.verdict(margin))
    }
}
