//! Sends a modelled player through a maze many times, and counts what happens.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cancelled, Progress, Stage};
use crate::Ticks;
use crate::physics::Met;
use crate::players::{Loss, Player, Try};

/// The most kinds of loss that a message spells out.
const LISTED_LOSSES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally(Vec<Try>);

impl Tally {
    pub(crate) fn of(player: &Player, tries: u32, progress: &Progress) -> Result<Self, Cancelled> {
        Self::default().up_to(player, tries, progress)
    }

    /// Plays on until there are `tries`. Each has its own number for a seed.
    pub(crate) fn up_to(
        mut self,
        player: &Player,
        tries: u32,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.begin(Stage::Slack, tries as usize);
        progress.reach(self.tries());
        let one = |seed: u32| {
            progress.go_on()?;
            let played = player.play(seed.into());
            progress.advance();
            Ok(played)
        };
        let more: Result<Vec<_>, _> = (self.tries()..tries).into_par_iter().map(one).collect();
        self.0.extend(more?);
        Ok(self)
    }

    pub fn tries(&self) -> u32 {
        self.0.len() as u32
    }

    /// The tries that cleared the maze within its time limit.
    pub fn wins(&self) -> u32 {
        self.wins_in_first(self.tries())
    }

    pub(super) fn wins_in_first(&self, tries: u32) -> u32 {
        let first = self.0.iter().take(tries as usize);
        first.filter(|played| played.loss.is_none()).count() as u32
    }

    /// The tries that got out, in time or not.
    pub(crate) fn finishes(&self) -> u32 {
        self.0.iter().filter(|played| played.out.is_some()).count() as u32
    }

    /// Of the time on the timer, over all tries, with no limit. `None` if half never got out.
    pub fn median(&self) -> Option<Ticks> {
        self.median_of(|(timer, _)| timer)
    }

    /// Of the time that the ball rolled, which a hurried timer does not change.
    pub(super) fn median_rolled(&self) -> Option<Ticks> {
        self.median_of(|(_, rolled)| rolled)
    }

    fn median_of(&self, time: fn((Ticks, Ticks)) -> Ticks) -> Option<Ticks> {
        let mut times: Vec<_> = self
            .0
            .iter()
            .filter_map(|played| played.out)
            .map(time)
            .collect();
        times.sort();
        times.get(self.0.len() / 2).copied()
    }

    /// How often each loss happened, the commonest first.
    pub fn losses(&self) -> Vec<(Loss, u32)> {
        let mut counts = BTreeMap::new();
        for loss in self.0.iter().filter_map(|played| played.loss) {
            *counts.entry(loss).or_insert(0) += 1;
        }
        let mut losses = Vec::from_iter(counts);
        losses.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        losses
    }

    /// Where and how the balls were lost. `None` if none was.
    pub fn losses_in_words(&self) -> Option<String> {
        let losses = self.losses();
        let (listed, rest) = losses.split_at(losses.len().min(LISTED_LOSSES));
        let mut words: Vec<_> = listed
            .iter()
            .map(|(loss, count)| format!("{count} {loss}"))
            .collect();
        if !rest.is_empty() {
            let count: u32 = rest.iter().map(|&(_, count)| count).sum();
            words.push(format!("{count} more were lost elsewhere"));
        }
        (!words.is_empty()).then(|| words.join("; "))
    }

    pub(super) fn met(&self) -> Met {
        (self.0.iter()).fold(Met::default(), |all, played| all.and(played.met))
    }
}
