//! A run in the endless labyrinth: it gains areas, and hands over to the next round.

use std::sync::Arc;

use labyrinth_terminals::Ticks;

use super::{AreaState, Assists, KeyPlace, Pose, Press, Run, Start};
use crate::campaign::{AREAS_AHEAD, AreaSpec, Campaign, ContentError, LAST_AREA, Round};
use crate::floor::SectionStatus;
use crate::layout::{BODY_RADIUS_M, PlaceKind, PropKind, SQUARE_M};

const SQUARE_MM: i32 = (SQUARE_M * 1000.0).round() as i32;

impl Run {
    /// Begins a run in the endless labyrinth, or says what is wrong with its first area.
    pub fn endless(round: Round, area: AreaSpec, assists: Assists) -> Result<Self, ContentError> {
        Self::of_round(round, vec![area], assists)
    }

    fn of_round(
        round: Round,
        areas: Vec<AreaSpec>,
        assists: Assists,
    ) -> Result<Self, ContentError> {
        let start = Start {
            area: 0,
            seed: seed_of(&round),
            assists,
        };
        let campaign = Campaign::of_round(round, areas)?;
        Ok(Self::new(Arc::new(campaign), start))
    }

    /// The area of the whole labyrinth, counted from 0, that would join this round next.
    pub fn area_to_come(&self) -> Option<usize> {
        let next = self.campaign.round()?.first_area + self.areas.len();
        (next < LAST_AREA).then_some(next)
    }

    /// The same, unless enough are ready.
    pub fn wanted_area(&self) -> Option<usize> {
        let here = self.place().area.min(self.campaign.round()?.length());
        self.area_to_come()
            .filter(|_| self.areas.len() <= here + AREAS_AHEAD)
    }

    /// Whether the player has come to a court whose terminal is yet to be made.
    pub fn awaits_area(&self) -> bool {
        self.campaign.round().is_some() && self.place().kind == PlaceKind::Ending
    }

    /// Joins an area to the end of the round, between two ticks.
    pub fn add_area(&mut self, area: AreaSpec) -> Result<(), ContentError> {
        self.campaign = Arc::new(self.campaign.with_area(area)?);
        let index = self.areas.len();
        let start = Start {
            assists: self.assists,
            seed: self.campaign.round().map_or(0, seed_of),
            area: self.first_area,
        };
        let state = AreaState::new(&self.campaign.areas[index], index, start);
        self.areas.push(state);
        let in_the_way = self
            .layout()
            .prop(index, PropKind::Terminal)
            .filter(|prop| {
                let spot = self.pose.spot();
                (prop.solid())
                    .is_some_and(|solid| solid.nearest(spot).distance(spot) < BODY_RADIUS_M)
            });
        if let Some(spot) = in_the_way.map(|terminal| terminal.standing_spot()) {
            self.pose = self.pose.moved_to(spot);
        }
        Ok(())
    }

    /// A round is finished by giving the Ball Key to the first terminal of the next.
    pub(super) fn ends_round(&self, press: Press) -> bool {
        (self.campaign.round()).is_some_and(|round| press == Press::PlaceKey(round.length()))
    }

    /// Once a round is finished: the run of the next, with the player where they stand in its first
    /// court and the Ball Key still in hand. The way back is walled up.
    pub fn next_round(&self) -> Option<Self> {
        let round = self.campaign.round().filter(|_| self.outcome.is_some())?;
        let old_court = self.layout().court(round.length())?.origin;
        let areas = self.campaign.spec()?.areas[round.length()..].to_vec();
        let next = Round {
            seed: round.seed.clone(),
            first_area: round.first_area + round.length(),
            cleared_before: self.areas_cleared(),
            time_before: self.time_played(),
        };
        let mut run = Self::of_round(next, areas, self.assists).ok()?;
        let new_court = run.layout().court(0)?.origin;
        run.pose = Pose {
            x_mm: self.pose.x_mm + (new_court.column - old_court.column) * SQUARE_MM,
            z_mm: self.pose.z_mm + (new_court.row - old_court.row) * SQUARE_MM,
            ..self.pose
        };
        run.stride_m = self.stride_m;
        Some(run)
    }

    /// The areas whose Ball Key was found and whose exit was reached without giving up, in all rounds.
    pub fn areas_cleared(&self) -> u32 {
        let cleared = self.solved_areas().filter(|&area| {
            let sought = [KeyPlace::InTransit(area), KeyPlace::Chute(area)].contains(&self.key);
            let left = (self.section(area)).is_some_and(|s| s.status() == SectionStatus::Finished);
            left && !sought && !self.forfeited(area)
        });
        let before = self
            .campaign
            .round()
            .map_or(0, |round| round.cleared_before);
        before.saturating_add(cleared.count() as u32)
    }

    /// The time of this run and of the rounds before it.
    pub fn time_played(&self) -> Ticks {
        let round = self.campaign.round();
        round.map_or(Ticks::ZERO, |round| round.time_before) + self.tick
    }
}

/// With it, an area's chance depends on its number in the whole labyrinth, and not on its round.
fn seed_of(round: &Round) -> u64 {
    round.seed.number().wrapping_add(round.first_area as u64)
}
