//! The form in which a run's state goes into a save or a recording.

use std::collections::BTreeSet;
use std::sync::Arc;

use labyrinth_terminals::{StoredTerminal, Terminal, Ticks};
use serde::{Deserialize, Serialize};

use super::body::LONGEST_STRIDE_M;
use super::{
    AreaState, Assists, Homecoming, KeyPlace, Outcome, Pose, Run, Start, TRANSIT, options_of,
};
use crate::campaign::Campaign;
use crate::section::{RestoreError, SectionState, StoredSection};

/// All that a [`Run`] knows beyond its campaign. The file that holds it gives it its version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRun {
    first_area: usize,
    assists: Assists,
    tick: Ticks,
    pose: Pose,
    stride_m: f32,
    key: KeyPlace,
    transit_left: Ticks,
    areas: Vec<StoredArea>,
    outcome: Option<Outcome>,
    // The checksum is taken over this struct. A field that is skipped while it is empty leaves the
    // checksums of older recordings as they were.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    keepsakes: BTreeSet<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    homecoming: Option<Homecoming>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredArea {
    terminal: Option<StoredTerminal>,
    section: Option<StoredSection>,
    clue_seen: bool,
    forfeited: bool,
    searched: Ticks,
}

/// A stored state that cannot belong to its campaign.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("what it says of the {0} does not fit its campaign")]
    Part(&'static str),
    #[error(transparent)]
    Section(#[from] RestoreError),
}

impl StoredRun {
    pub(crate) fn tick(&self) -> Ticks {
        self.tick
    }

    pub(crate) fn pose(&self) -> Pose {
        self.pose
    }

    pub fn assists(&self) -> Assists {
        self.assists
    }
}

impl Run {
    /// A ball that is rolling is not kept: the run resumes with the key on that terminal's tray.
    pub fn store(&self) -> StoredRun {
        let areas = self.areas.iter().map(|area| StoredArea {
            terminal: area.terminal.as_ref().map(Terminal::save),
            section: area.section.as_ref().map(SectionState::store),
            clue_seen: area.clue_seen,
            forfeited: area.forfeited,
            searched: area.searched,
        });
        StoredRun {
            first_area: self.first_area,
            assists: self.assists,
            tick: self.tick,
            pose: self.pose,
            stride_m: self.stride_m,
            key: self.key,
            transit_left: self.transit_left,
            areas: areas.collect(),
            outcome: self.outcome,
            keepsakes: self.keepsakes.clone(),
            homecoming: self.homecoming,
        }
    }

    pub fn restore(campaign: Arc<Campaign>, stored: &StoredRun) -> Result<Self, Misfit> {
        let count = campaign.areas.len();
        require(
            stored.areas.len() == count && stored.first_area < count,
            "areas",
        )?;
        let start = Start {
            area: stored.first_area,
            assists: stored.assists,
            seed: 0,
        };
        let mut run = Self::new(campaign, start);
        for (index, area) in stored.areas.iter().enumerate() {
            run.areas[index] = area.restore(&run, index)?;
        }
        run.tick = stored.tick;
        run.pose = stored.pose;
        run.stride_m = stored.stride_m.clamp(0.0, LONGEST_STRIDE_M);
        run.place = run.layout().place_at(run.pose.spot().square());
        run.key = stored.key;
        run.transit_left = stored.transit_left.min(TRANSIT);
        run.outcome = stored.outcome;
        // The content may have been edited since, and have lost a keepsake.
        let areas = &run.campaign.areas;
        let is_hidden = |&area: &usize| areas.get(area).is_some_and(|it| it.keepsake.is_some());
        run.keepsakes = stored.keepsakes.iter().copied().filter(is_hidden).collect();
        run.homecoming = stored.homecoming.map(|time| time.min(Homecoming::OVER));
        let at_home = run.key == KeyPlace::Pedestal && run.campaign.home.is_some();
        require(run.homecoming.is_some() == at_home, "ending")?;
        run.follow_carrier();
        require(
            run.carried() || !run.layout().is_wall(run.pose.spot().square()),
            "position",
        )?;
        require(run.key_is_in_one_place(), "Ball Key")?;
        run.rescue = run.plan_rescue();
        Ok(run)
    }

    /// Whether the terminals and the run agree that the Ball Key is in exactly one place.
    pub fn key_is_in_one_place(&self) -> bool {
        let holds = |area: &AreaState| area.terminal.as_ref().is_some_and(Terminal::holds_key);
        let holders = (0..self.areas.len()).filter(|&area| holds(&self.areas[area]));
        match self.key {
            KeyPlace::Tray(area) => holders.eq([area]),
            KeyPlace::InTransit(area) | KeyPlace::Chute(area) => {
                self.machine(area).is_some() && holders.count() == 0
            }
            KeyPlace::Pedestal => {
                (self.outcome.is_some() || self.homecoming.is_some()) && holders.count() == 0
            }
            KeyPlace::Hand => holders.count() == 0,
        }
    }
}

impl StoredArea {
    fn restore(&self, run: &Run, index: usize) -> Result<AreaState, Misfit> {
        let area = &run.campaign.areas[index];
        require(self.terminal.is_some() == area.maze.is_some(), "terminals")?;
        require(self.section.is_some() == area.section.is_some(), "sections")?;
        let options = options_of(area, run.assists, index == run.first_area);
        let terminal = (area.maze.clone().zip(self.terminal.as_ref()))
            .map(|(maze, stored)| Terminal::restore(maze, options, stored));
        let section = (area.section.clone().zip(self.section.as_ref()))
            .map(|(section, stored)| SectionState::restore(section, stored))
            .transpose()?;
        Ok(AreaState {
            terminal,
            section,
            clue_seen: self.clue_seen,
            forfeited: self.forfeited,
            searched: self.searched,
        })
    }
}

fn require(fits: bool, what: &'static str) -> Result<(), Misfit> {
    fits.then_some(()).ok_or(Misfit::Part(what))
}
