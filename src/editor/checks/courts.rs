//! Keeps a report on each court of a project. Only what has changed is looked at again.

use std::collections::BTreeMap;

use labyrinth_editing::judge::CourtReport;
use labyrinth_editing::project::{HOME, Project};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::section::SectionSpec;

use crate::content::library_names;
use crate::jobs::Latest;

#[derive(Clone, PartialEq)]
struct Subject {
    court: CourtSpec,
    section: Option<SectionSpec>,
    is_home: bool,
}

#[derive(Default)]
pub struct CourtReviews {
    revision: Option<u64>,
    /// By area, for those that have a court that can be read.
    entries: BTreeMap<usize, (Subject, Latest<Subject, CourtReport>)>,
}

impl CourtReviews {
    /// Call every frame. The court of area `first` is looked at before the others.
    pub fn pursue(&mut self, project: &Project, first: usize) {
        if self.revision.replace(project.revision()) != Some(project.revision()) {
            let (mut old, count) = (std::mem::take(&mut self.entries), project.areas().len());
            let entry = |area| {
                let court = project.piece::<CourtSpec>(area).ok()?;
                let subject = Subject {
                    court: court.clone(),
                    section: project.piece(area).ok().cloned(),
                    is_home: area == HOME || (count == 0 && court.is_home()),
                };
                let report = old.remove(&area).map(|(_, report)| report);
                Some((area, (subject, report.unwrap_or_default())))
            };
            let areas = (0..count.max(1)).chain((count > 0).then_some(HOME));
            self.entries = areas.filter_map(entry).collect();
        }
        let is_waiting =
            |area: &usize| self.entries.contains_key(area) && self.current(*area).is_none();
        let next = [first]
            .into_iter()
            .chain(self.entries.keys().copied())
            .find(is_waiting);
        if let Some((subject, report)) = next.and_then(|area| self.entries.get_mut(&area)) {
            report.follow(subject, |it| match it.is_home {
                true => CourtReport::of_home(&it.court, library_names()),
                false => CourtReport::of(&it.court, it.section.as_ref(), library_names()),
            });
        }
    }

    /// The report on an area's court as it now is. A court alone is area 0.
    pub fn current(&self, area: usize) -> Option<&CourtReport> {
        let (subject, report) = self.entries.get(&area)?;
        report.current(subject)
    }

    /// The same, or else the last one.
    pub fn newest(&self, area: usize) -> Option<&CourtReport> {
        self.entries.get(&area)?.1.newest()
    }
}
