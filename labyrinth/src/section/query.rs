//! Questions about a section being played, which change nothing.

use std::sync::Arc;

use super::state::{BARRIER_TICKS, LIGHT_TICKS};
use super::{
    Light, Section, SectionPress, SectionState, SectionStatus, SectionView, Seen, Setting, Tally,
};
use crate::grid::Square;
use crate::modes::maze_chase::Hall;
use crate::modes::{Mode, Pursuer};

impl SectionState {
    pub fn section(&self) -> &Arc<Section> {
        &self.section
    }

    pub fn status(&self) -> SectionStatus {
        self.status
    }

    /// Whether the barrier at this place in [`Section::barriers`] is solid: it is, unless fully open.
    pub(crate) fn is_shut(&self, barrier: usize) -> bool {
        self.barriers
            .get(barrier)
            .is_some_and(|state| !state.unlocked || state.travel < BARRIER_TICKS)
    }

    /// Whether a square is free of barriers, or has one that is open or opening.
    pub fn is_unlocked(&self, square: Square) -> bool {
        self.section
            .barrier_at(square)
            .is_none_or(|index| self.barriers[index].unlocked)
    }

    /// Whether the body can stand on a square now.
    pub fn is_passable(&self, square: Square) -> bool {
        self.section.grid.is_open(square)
            && self
                .section
                .barrier_at(square)
                .is_none_or(|index| !self.is_shut(index))
    }

    /// False in a cave until its door is open: the wraiths are paced against walking.
    pub fn allows_running(&self) -> bool {
        self.status == SectionStatus::Finished || !matches!(self.section.mode, Mode::NineKeys(_))
    }

    /// Whether a press is worth a prompt here.
    pub fn offers(&self, press: SectionPress) -> bool {
        match press {
            // A maze chase played alone has no way on to point at.
            SectionPress::Hint => self.hall.is_none() || self.setting == Setting::Campaign,
            SectionPress::AskGuide => {
                matches!(&self.section.mode, Mode::Quest(quest) if quest.guide.is_some())
            }
        }
    }

    pub fn seen(&self) -> &Seen {
        &self.seen
    }

    pub fn tally(&self) -> Tally {
        let collectibles = &self.section.collectibles;
        let collected = self
            .taken
            .iter()
            .filter(|square| collectibles.contains(square))
            .count();
        let mut tally = Tally {
            ticks: self.ticks,
            moves: self.moves,
            hints: self.hints,
            catches: self.catches,
            collected: (!collectibles.is_empty())
                .then_some((collected as u32, collectibles.len() as u32)),
            ..Tally::default()
        };
        self.tally_mode(&mut tally);
        tally
    }

    pub fn view(&self) -> SectionView {
        let lights = [
            (self.hint_light, SectionPress::Hint),
            (self.guide_light, SectionPress::AskGuide),
        ];
        let lights = lights.into_iter().filter_map(|(light, lit_by)| {
            light.map(|light| Light {
                square: light.what,
                lit_by,
                life: light.ticks_left as f32 / LIGHT_TICKS as f32,
            })
        });
        SectionView {
            status: self.status,
            tally: self.tally(),
            barriers_open: self
                .barriers
                .iter()
                .map(|state| state.travel as f32 / BARRIER_TICKS as f32)
                .collect(),
            plates_stepped: self.plates_stepped.clone(),
            plate_underfoot: self.plate_underfoot,
            taken: self.taken.iter().copied().collect(),
            items: self.items().into_iter().collect(),
            pursuers: self.pursuers.iter().map(Pursuer::view).collect(),
            lights: lights.collect(),
            guide_says: self.guide_words.map(|words| words.what),
            maze_chase: self.hall.as_ref().map(Hall::view),
        }
    }
}
