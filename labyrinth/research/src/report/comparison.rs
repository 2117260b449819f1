//! The aided condition (`on`) against the other (`off`), by assigned condition and with the player as the unit.

use std::collections::BTreeMap;

use super::cohort::Entry;
use crate::measures::mean;
use crate::stats::{self, Estimate, Verdict};

/// Means this near an end of the scale leave a difference no room to show.
const END_OF_SCALE: f64 = 0.1;

/// One player's mean under each condition.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PlayerMeans {
    pub name: String,
    pub on: Option<f64>,
    pub off: Option<f64>,
    /// In a study: whether the aided block came first.
    pub on_first: Option<bool>,
}

impl PlayerMeans {
    pub fn difference(&self) -> Option<f64> {
        Some(self.on? - self.off?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Design {
    /// Each player had both conditions, in the order that a study gave them.
    Crossover,
    /// Each had both, in a campaign that has Hold in some areas only.
    Paired,
    /// Each had one.
    TwoGroups,
}

/// Why scores cannot tell the conditions apart, however many players there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flatness {
    Floor,
    Ceiling,
    NoSpread,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Comparison {
    pub design: Design,
    pub players: Vec<PlayerMeans>,
    /// The players who are left out for having one side, where others have both.
    pub unpaired: usize,
    pub estimate: Option<Estimate>,
}

impl Comparison {
    pub fn of<'a, 'b: 'a>(
        trials: impl Iterator<Item = &'a Entry<'b>>,
        measure: impl Fn(&Entry) -> Option<f64>,
    ) -> Self {
        let mut values = BTreeMap::<_, [Vec<f64>; 2]>::new();
        for entry in trials {
            if let Some(value) = measure(entry) {
                let on_first = entry.run.enrolment.as_ref().map(|e| e.group.aided_first);
                let sides = values
                    .entry((entry.run.participant(), on_first))
                    .or_default();
                sides[usize::from(entry.is_aided())].push(value);
            }
        }
        let means = |((name, on_first), [off, on]): (_, [Vec<f64>; 2])| PlayerMeans {
            name,
            on: mean(on),
            off: mean(off),
            on_first,
        };
        Self::of_players(values.into_iter().map(means).collect())
    }

    pub fn of_players(mut players: Vec<PlayerMeans>) -> Self {
        let differences: Vec<f64> = players.iter().filter_map(PlayerMeans::difference).collect();
        if differences.is_empty() {
            let on: Vec<f64> = players.iter().filter_map(|player| player.on).collect();
            let off: Vec<f64> = players.iter().filter_map(|player| player.off).collect();
            let estimate = Estimate::two_groups(&on, &off);
            return Self {
                design: Design::TwoGroups,
                players,
                unpaired: 0,
                estimate,
            };
        }
        let unpaired = players.len() - differences.len();
        players.retain(|player| player.difference().is_some());
        let [first, second] = by_order(&players, PlayerMeans::difference);
        let (design, estimate) = match players[0].on_first {
            Some(_) => (Design::Crossover, Estimate::crossover([&first, &second])),
            None => (Design::Paired, Estimate::paired(&differences)),
        };
        Self {
            design,
            players,
            unpaired,
            estimate,
        }
    }

    /// The means of the two conditions. In a crossover each order counts alike, whatever its size.
    pub fn means(&self) -> [Option<f64>; 2] {
        let sides: [fn(&PlayerMeans) -> Option<f64>; 2] = [|player| player.on, |player| player.off];
        sides.map(|side| match self.design {
            Design::Crossover => mean(by_order(&self.players, side).into_iter().filter_map(mean)),
            Design::Paired | Design::TwoGroups => mean(self.players.iter().filter_map(side)),
        })
    }

    /// In a crossover: how much better the second block went than the first, and the p of the
    /// permutation test that checks the estimate's.
    pub fn practice_and_shuffle_p(&self) -> Option<(f64, f64)> {
        let [first, second] = by_order(&self.players, PlayerMeans::difference);
        let practice = (mean(second.iter().copied())? - mean(first.iter().copied())?) / 2.0;
        Some((practice, stats::crossover_shuffle_p([&first, &second])))
    }

    /// For a measure from 0 to 1.
    pub fn flatness(&self) -> Option<Flatness> {
        let [on, off] = self.means();
        let (on, off) = on.zip(off)?;
        match self.estimate {
            _ if on.max(off) < END_OF_SCALE => Some(Flatness::Floor),
            _ if on.min(off) > 1.0 - END_OF_SCALE => Some(Flatness::Ceiling),
            Some(Estimate {
                interval: None,
                testable: true,
                ..
            }) => Some(Flatness::NoSpread),
            _ => None,
        }
    }

    /// For a measure from 0 to 1. Flat scores never show that there is no difference.
    pub fn verdict(&self, margin: f64) -> Verdict {
        let verdict = self.estimate.map(|estimate| estimate.verdict(margin));
        verdict
            .filter(|&verdict| verdict != Verdict::TooSmall || self.flatness().is_none())
            .unwrap_or(Verdict::NotEnoughData)
    }

    /// What stands in the way of any verdict, if something does.
    pub fn obstacle(&self, margin: f64) -> Option<&'static str> {
        let testable = self.estimate.is_some_and(|estimate| estimate.testable);
        Some(match (self.flatness(), self.design) {
            _ if self.verdict(margin) != Verdict::NotEnoughData => return None,
            (Some(Flatness::Floor), _) => {
                "The scores lie at the floor of the scale, where no difference can show: the task was too hard."
            }
            (Some(Flatness::Ceiling), _) => {
                "The scores lie at the ceiling of the scale, where no difference can show: the task was too easy."
            }
            (Some(Flatness::NoSpread), _) => {
                "The scores have no spread, so nothing tells how sure the difference is."
            }
            (None, _) if testable => return None,
            (None, Design::Crossover) => {
                "A verdict takes six players who had both conditions, with two or more in each order."
            }
            (None, Design::Paired) => "A verdict takes six players who had both conditions.",
            (None, Design::TwoGroups) => {
                "Where each player had one condition only, a verdict takes four on each side."
            }
        })
    }
}

/// The values of those who were aided first, and of those who were aided second.
fn by_order(players: &[PlayerMeans], value: fn(&PlayerMeans) -> Option<f64>) -> [Vec<f64>; 2] {
    [true, false].map(|first| {
        let order = players
            .iter()
            .filter(|player| player.on_first == Some(first));
        order.filter_map(value).collect()
    })
}
