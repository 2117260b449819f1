//! Keeps a report on a section, or on each area of a campaign. Only what has changed is reviewed again.

use std::sync::{Arc, Mutex};

use labyrinth_editing::judge::{Report, Subject};
use labyrinth_editing::project::Project;
use labyrinth_terminals::fairness::Progress;

use crate::jobs::{self, Job, Priority};

struct Entry {
    subject: Arc<Subject>,
    /// It stays, out of date, until the next one comes, so that nothing flickers.
    report: Option<Arc<Report>>,
    current: bool,
}

#[derive(Default)]
pub struct Reviews {
    revision: Option<u64>,
    entries: Vec<Entry>,
    running: Option<Running>,
}

struct Running {
    subject: Arc<Subject>,
    job: Job<Report>,
    outlined: bool,
}

impl Reviews {
    /// Call every frame. The area `first` is reviewed before the others.
    pub fn pursue(&mut self, project: &Project, first: usize) {
        if self.revision.replace(project.revision()) != Some(project.revision()) {
            let entries =
                Subject::all_in(project)
                    .into_iter()
                    .enumerate()
                    .map(|(index, subject)| {
                        let same = self
                            .entries
                            .iter()
                            .find(|old| old.current && *old.subject == subject);
                        let report = same
                            .or(self.entries.get(index))
                            .and_then(|old| old.report.clone());
                        Entry {
                            subject: Arc::new(subject),
                            report,
                            current: same.is_some(),
                        }
                    });
            self.entries = entries.collect();
        }
        if let Some(Running {
            subject,
            job,
            outlined,
        }) = &mut self.running
        {
            let news = job.news().map(Arc::new);
            let is_over =
                job.is_finished() || news.as_ref().is_some_and(|report| !report.is_outline);
            *outlined |= news.is_some();
            let mut is_wanted = false;
            for entry in self
                .entries
                .iter_mut()
                .filter(|entry| entry.subject == *subject)
            {
                if news.is_some() || is_over {
                    (entry.report, entry.current) = (
                        news.clone()
                            .filter(|report| !(is_over && report.is_outline)),
                        is_over,
                    );
                }
                is_wanted = true;
            }
            // A bot's play is left to itself once it is out of date, or keeps the area on show waiting.
            let is_in_the_way = !is_wanted
                || self
                    .entries
                    .get(first)
                    .is_some_and(|entry| !entry.current && entry.subject != *subject);
            if !(is_over || (*outlined && is_in_the_way)) {
                return;
            }
        }
        let next = self
            .entries
            .get(first)
            .into_iter()
            .chain(&self.entries)
            .find(|entry| !entry.current);
        self.running = next.map(|entry| Running {
            subject: entry.subject.clone(),
            job: Job::apart(Priority::Awaited, (*entry.subject).clone(), review),
            outlined: false,
        });
    }

    /// The report on an area as it now is. A section alone is area 0.
    pub fn current(&self, area: usize) -> Option<&Report> {
        self.entries
            .get(area)
            .filter(|entry| entry.current)?
            .report
            .as_deref()
    }

    /// The same, or else the last one.
    pub fn newest(&self, area: usize) -> Option<&Report> {
        self.entries.get(area)?.report.as_deref()
    }
}

/// A bot waits for a pause in the editing, and bots take turns.
fn review(subject: Subject, _: &Progress, report: &dyn Fn(Report) -> bool) {
    static TURN: Mutex<()> = Mutex::new(());

    let await_turn = || {
        jobs::give_way();
        // A browser ends the worker of a bot that is out of date, so there it need not wait.
        #[cfg(not(target_family = "wasm"))]
        jobs::sleep(super::SETTLING);
        TURN.lock()
    };
    subject.review(report, await_turn);
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::floor::Mark;
    use labyrinth_rules::grid::Heading;

    use super::*;
    use crate::cli::{self, Document};
    use crate::editor::RealDisk;
    use labyrinth_editing::draft::{self, Thing};
    use labyrinth_rules::campaign::Content;

    #[test]
    fn a_section_alone_gets_the_errors_that_check_gives_it() {
        // With a chute it is held to a campaign's rules, which want the exit in the bottom row.
        let mut spec = draft::section::starter();
        for (square, mark) in [((0, 5), Mark::Exit), ((1, 11), Mark::Chute(Heading::Up))] {
            draft::section::paint(&mut spec, square.into(), Thing::Mark(mark)).unwrap();
        }
        let mut project = Project::new(&RealDisk, Content::Section(spec));
        let mut reviews = Reviews::default();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("section.ron");
        project.save(&path, false).unwrap();
        while reviews.current(0).is_none() {
            reviews.pursue(&project, 0);
            jobs::sleep(std::time::Duration::from_millis(1));
        }
        let checked = cli::section::check(&Document::open(&path).unwrap())
            .unwrap()
            .errors;
        let shown = &reviews.current(0).unwrap().findings.errors;
        assert!(!checked.is_empty());
        assert!(
            shown
                .iter()
                .map(|error| &error.message)
                .eq(checked.iter().map(|error| &error.message))
        );
    }
}
