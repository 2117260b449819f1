//! Questions about a run, which change nothing.

use std::sync::Arc;

use labyrinth_terminals::{Terminal, TerminalView, Ticks};

use super::{AreaView, Assists, Homecoming, KeyPlace, Outcome, Pose, Run, RunView};
use crate::campaign::Campaign;
use crate::layout::{BarrierId, Layout, Place};
use crate::section::SectionState;

impl Run {
    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    pub fn layout(&self) -> &Layout {
        &self.campaign.layout
    }

    pub fn first_area(&self) -> usize {
        self.first_area
    }

    pub fn assists(&self) -> Assists {
        self.assists
    }

    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// Where the body is. If this is not the pose that went in, the body must be put here.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The place that the player is in.
    pub fn place(&self) -> &Place {
        &self.layout().places[self.place]
    }

    /// Its index in [`Layout::places`].
    pub fn place_index(&self) -> usize {
        self.place
    }

    pub fn key(&self) -> KeyPlace {
        self.key
    }

    /// Whether the player gave up in an area.
    pub(crate) fn forfeited(&self, area: usize) -> bool {
        self.areas.get(area).is_some_and(|area| area.forfeited)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn terminal(&self, area: usize) -> Option<TerminalView> {
        self.machine(area).map(Terminal::view)
    }

    pub(super) fn machine(&self, area: usize) -> Option<&Terminal> {
        self.areas.get(area)?.terminal.as_ref()
    }

    pub fn section(&self, area: usize) -> Option<&SectionState> {
        self.areas.get(area)?.section.as_ref()
    }

    /// The section that the player is in.
    pub fn section_here(&self) -> Option<&SectionState> {
        self.section(self.place().area)
            .filter(|_| self.place().is_section())
    }

    /// The body may not go faster than a walk.
    pub fn walk_only(&self) -> bool {
        let may_not_run = |section: &SectionState| !section.allows_running();
        self.homecoming.is_some() || self.section_here().is_some_and(may_not_run)
    }

    /// The rules are moving the body, and only the look is the player's.
    pub fn carried(&self) -> bool {
        self.section_here()
            .is_some_and(|section| section.carried().is_some())
    }

    /// Whether a barrier stops the body.
    pub fn blocks(&self, barrier: BarrierId) -> bool {
        match barrier {
            BarrierId::Gate { area } => self.machine(area).is_none_or(|t| t.gate_open() < 1.0),
            BarrierId::Door { area, index } => self.section(area).is_some_and(|s| s.is_shut(index)),
            BarrierId::HomeDoor => !self.homecoming.is_some_and(Homecoming::is_over),
        }
    }

    /// The first area, from the one where the run began, whose gate has yet to open.
    pub fn next_gate(&self) -> Option<usize> {
        let shut = |&area: &usize| self.machine(area).is_some_and(|t| t.gate_open() == 0.0);
        (self.first_area..self.areas.len()).find(shut)
    }

    /// The areas whose terminals have been solved in this run.
    pub fn solved_areas(&self) -> impl Iterator<Item = usize> {
        let open = |&area: &usize| self.machine(area).is_some_and(|t| t.gate_open() > 0.0);
        (0..self.areas.len()).filter(open)
    }

    /// A hash of what moves from tick to tick. Recordings keep a byte of it for every tick.
    pub(crate) fn fingerprint(&self) -> u32 {
        let mut hash = crc32fast::Hasher::new();
        let mut add = |numbers: &[f32]| numbers.iter().for_each(|n| hash.update(&n.to_le_bytes()));
        if let Some(terminal) = self
            .terminal_within_reach()
            .and_then(|area| self.terminal(area))
        {
            add(&[
                terminal.panel_angle_rad,
                terminal.swivel_turns,
                terminal.tray_depth,
            ]);
            for ball in terminal.ball.into_iter().chain(terminal.other_balls()) {
                add(&ball.position);
            }
        }
        for pursuer in self
            .section_here()
            .iter()
            .flat_map(|section| &section.pursuers)
        {
            add(&[pursuer.position.x, pursuer.position.y]);
        }
        hash.finalize()
    }

    /// A hash of the whole state. Two runs that will go on alike have the same one.
    pub fn checksum(&self) -> u32 {
        let terminals: Vec<_> = (0..self.areas.len())
            .map(|area| self.terminal(area))
            .collect();
        let bytes = postcard::to_stdvec(&(self.store(), terminals));
        crc32fast::hash(&bytes.expect("plain data always encodes"))
    }

    pub fn view(&self) -> RunView {
        let areas = self.areas.iter().map(|area| AreaView {
            terminal: area.terminal.as_ref().map(Terminal::view),
            section: area.section.as_ref().map(SectionState::view),
            forfeited: area.forfeited,
        });
        RunView {
            tick: self.tick,
            pose: self.pose,
            carried: self.carried(),
            walk_only: self.walk_only(),
            place: self.place,
            key: self.key,
            areas: areas.collect(),
            rescue: self.rescue.clone(),
            called_up_clue: self.called_up_clue(),
            keepsakes: self.keepsakes.clone(),
            homecoming: self.homecoming,
            outcome: self.outcome,
        }
    }
}
