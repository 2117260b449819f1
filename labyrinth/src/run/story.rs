//! What the player has of the story: the keepsakes that they carry, and the journal.

use super::{Event, Run};
use crate::campaign::Keepsake;
use crate::floor::SectionStatus;
use crate::grid::Square;

/// All that the player has read in one area.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalPage<'a> {
    /// Counted from 0.
    pub area: usize,
    pub name: &'a str,
    pub inscription: &'a str,
    /// Empty until the clue has been shown.
    pub lore: Vec<&'a str>,
    /// Absent until it has been found.
    pub keepsake: Option<&'a Keepsake>,
}

impl Run {
    /// The world square of the keepsake that still lies in the section that the player is in.
    pub(crate) fn keepsake_here(&self) -> Option<Square> {
        let place = self.place();
        let keepsake = self.campaign.areas[place.area].keepsake.as_ref()?;
        let lies_there = place.is_section() && place.grid.is_open(keepsake.at);
        (lies_there && !self.keepsakes.contains(&place.area))
            .then(|| place.world_square(keepsake.at))
    }

    pub(super) fn take_keepsake(&mut self, events: &mut Vec<Event>) {
        if self.keepsake_here() == Some(self.pose.spot().square()) {
            let area = self.place().area;
            self.keepsakes.insert(area);
            events.push(Event::KeepsakeFound { area });
        }
    }

    /// How many keepsakes have been found, and how many the campaign hides.
    pub fn keepsakes(&self) -> (usize, usize) {
        let hidden = self.campaign.areas.iter().flat_map(|area| &area.keepsake);
        (self.keepsakes.len(), hidden.count())
    }

    /// The campaign's opening, unless the run began further on.
    pub fn opening(&self) -> &str {
        match self.first_area {
            0 => &self.campaign.opening,
            _ => "",
        }
    }

    /// A page for each area that has been reached and has given anything to read.
    pub fn journal(&self) -> impl Iterator<Item = JournalPage<'_>> {
        let reached = (0..self.areas.len()).filter(|&area| self.has_reached(area));
        let pages = reached.map(|index| {
            let area = &self.campaign.areas[index];
            JournalPage {
                area: index,
                name: &area.name,
                inscription: &area.inscription,
                lore: (area.lore().filter(|_| self.areas[index].clue_seen)).collect(),
                keepsake: (area.keepsake.as_ref()).filter(|_| self.keepsakes.contains(&index)),
            }
        });
        pages.filter(|page| {
            !page.inscription.is_empty() || !page.lore.is_empty() || page.keepsake.is_some()
        })
    }

    fn has_reached(&self, area: usize) -> bool {
        let came_through = || {
            let before = area.checked_sub(1).and_then(|before| self.section(before));
            before.is_some_and(|section| section.status() == SectionStatus::Finished)
        };
        (self.first_area..=self.place().area.max(self.first_area)).contains(&area)
            || self.machine(area).is_some_and(|t| t.gate_open() > 0.0)
            || self.keepsakes.contains(&area)
            || came_through()
    }
}
