//! Keeps a report on each court of a project. Only what has changed is looked at again.

use labyrinth_editing::judge::CourtReport;
use labyrinth_editing::project::Project;
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::section::SectionSpec;

use crate::content;
use crate::jobs::Latest;

type Subject = (CourtSpec, Option<SectionSpec>);

#[derive(Default)]
struct Entry {
    /// Absent where the area has no court that can be read.
    subject: Option<Subject>,
    report: Latest<Subject, CourtReport>,
}

#[derive(Default)]
pub struct CourtReviews {
    revision: Option<u64>,
    entries: Vec<Entry>,
}

impl CourtReviews {
    /// Call every frame. The area `first` is looked at before the others.
    pub fn pursue(&mut self, project: &Project, first: usize) {
        if self.revision.replace(project.revision()) != Some(project.revision()) {
            self.entries
                .resize_with(project.areas().len().max(1), Entry::default);
            for (area, entry) in self.entries.iter_mut().enumerate() {
                let section = || project.piece::<SectionSpec>(area).ok().cloned();
                let court = project.piece::<CourtSpec>(area).ok();
                entry.subject = court.map(|court| (court.clone(), section()));
            }
        }
        let is_waiting =
            |&area: &usize| self.entries[area].subject.is_some() && self.current(area).is_none();
        let areas = [first].into_iter().chain(0..self.entries.len());
        let next = areas
            .filter(|&area| area < self.entries.len())
            .find(is_waiting);
        if let Some(Entry {
            subject: Some(subject),
            report,
        }) = next.map(|area| &mut self.entries[area])
        {
            report.follow(subject, |(court, section)| {
                CourtReport::of(&court, section.as_ref(), content::library_names())
            });
        }
    }

    /// The report on an area's court as it now is. A court alone is area 0.
    pub fn current(&self, area: usize) -> Option<&CourtReport> {
        let entry = self.entries.get(area)?;
        entry.report.current(entry.subject.as_ref()?)
    }

    /// The same, or else the last one.
    pub fn newest(&self, area: usize) -> Option<&CourtReport> {
        self.entries.get(area)?.report.newest()
    }
}
