//! `check` on a section, or on each area of a campaign. Only what has changed is reviewed again.

use std::sync::{Arc, Mutex, mpsc::Sender};
use std::thread;

use labyrinth_rules::campaign::{AreaSpec, Campaign, CampaignSpec, Content, Part};
use labyrinth_rules::grid::Square;
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::{Section, SectionSpec};
use labyrinth_terminals::TerminalSpec;

use super::{Finding, Findings, SETTLING};
use crate::content::setting_of;
use crate::editor::draft;
use crate::editor::job::{self, Job};
use crate::editor::project::Project;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub findings: Findings,
    /// What was shown to hold.
    pub notes: Vec<String>,
    /// The shortest walk from the entrance to the chute, if there is one, and on to the exit.
    pub walk: Vec<Square>,
    pub clue_svg: Option<String>,
    pub clue_time_s: Option<f32>,
    /// It has only the walk and the clue, since a bot has yet to play.
    is_outline: bool,
}

#[derive(Clone, PartialEq)]
enum Subject {
    Section(Box<SectionSpec>),
    /// With a stand-in for its terminal, which has a check of its own.
    Area(Box<AreaSpec>),
    Unread(String),
}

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
            let entries = subjects(project)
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
        self.running = next.map(|entry| {
            let subject = entry.subject.clone();
            Running {
                subject: subject.clone(),
                job: Job::start(move |_, reports| review_in_stages(&subject, reports)),
                outlined: false,
            }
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

fn subjects(project: &Project) -> Vec<Subject> {
    let of_area = |(index, area): (usize, &AreaSpec)| match project.piece::<SectionSpec>(index) {
        Ok(section) => Subject::Area(Box::new(AreaSpec {
            terminal: Part::Inline(TerminalSpec {
                teaching: project
                    .piece::<TerminalSpec>(index)
                    .ok()
                    .and_then(|own| own.teaching.as_ref())
                    .map(|_| "it teaches".into()),
                ..draft::terminal::starter()
            }),
            section: Part::Inline(section.clone()),
            ..area.clone()
        })),
        Err(cause) => Subject::Unread(cause),
    };
    match project.content() {
        Content::Section(spec) => vec![Subject::Section(Box::new(spec.clone()))],
        _ => project.areas().iter().enumerate().map(of_area).collect(),
    }
}

/// A bot's play can take seconds and cannot be stopped. So the outline goes ahead of it, it waits for
/// a pause in the editing, and bots take turns.
fn review_in_stages(subject: &Subject, reports: &Sender<Report>) {
    static TURN: Mutex<()> = Mutex::new(());

    let built = match Built::of(subject) {
        Ok(built) => built,
        Err(findings) => {
            return drop(reports.send(Report {
                findings,
                walk: walk_without_clues(subject),
                ..Report::default()
            }));
        }
    };
    let mut report = built.outline();
    let has_bot = built
        .section()
        .is_some_and(|section| !matches!(section.mode.kind(), ModeKind::Plain | ModeKind::Quest));
    let _turn = has_bot.then(|| {
        let _ = reports.send(report.clone());
        job::give_way();
        thread::sleep(SETTLING);
        TURN.lock()
    });
    // Nobody hears the outline a second time if the job has been dropped meanwhile.
    if !has_bot || reports.send(report.clone()).is_ok() {
        built.judge(&mut report);
        let _ = reports.send(report);
    }
}

enum Built<'a> {
    Section(Arc<Section>, &'a SectionSpec),
    Area(Box<Campaign>, &'a AreaSpec),
}

impl<'a> Built<'a> {
    fn of(subject: &'a Subject) -> Result<Self, Findings> {
        let built = match subject {
            Subject::Section(spec) => spec
                .build()
                .map(|section| Self::Section(Arc::new(section), spec)),
            Subject::Area(area) => {
                let alone = CampaignSpec {
                    areas: vec![(**area).clone()],
                    ..draft::campaign::without_areas()
                };
                Campaign::build(alone).map(|campaign| Self::Area(Box::new(campaign), area))
            }
            Subject::Unread(cause) => {
                let error = Finding {
                    message: cause.clone(),
                    square: None,
                };
                return Err(Findings::of(vec![error], Vec::new()));
            }
        };
        built.map_err(|errors| Findings::of(errors, Vec::new()))
    }

    fn section(&self) -> Option<&Arc<Section>> {
        match self {
            Self::Section(section, _) => Some(section),
            Self::Area(campaign, _) => campaign.areas[0].section.as_ref(),
        }
    }

    fn outline(&self) -> Report {
        let mut report = Report {
            walk: self.section().map(walk).unwrap_or_default(),
            is_outline: true,
            ..Report::default()
        };
        if let Self::Area(campaign, _) = self {
            report.clue_svg = Some(campaign.clue_svg(0));
            report.clue_time_s = Some(campaign.areas[0].clue_time.seconds());
        }
        report
    }

    fn judge(&self, report: &mut Report) {
        let (review, typed) = match self {
            Self::Section(section, spec) => (section.review(setting_of(section)), Some(*spec)),
            Self::Area(campaign, area) => {
                let review = campaign.review_area(0);
                report.findings.add(review.errors, review.warnings);
                (review.section, area.section.inline())
            }
        };
        report.findings.add(review.errors, review.warnings);
        report.findings.add(
            Vec::new(),
            typed.map(SectionSpec::warnings).unwrap_or_default(),
        );
        (report.notes, report.is_outline) = (review.notes, false);
    }
}

/// An unfinished clue keeps its area from being built, but not its section from being walked.
fn walk_without_clues(subject: &Subject) -> Vec<Square> {
    let Subject::Area(area) = subject else {
        return Vec::new();
    };
    let section = area.section.inline().and_then(|spec| spec.build().ok());
    section
        .map(|section| walk(&Arc::new(section)))
        .unwrap_or_default()
}

fn walk(section: &Arc<Section>) -> Vec<Square> {
    let to = |square| section.walk_to(square).map(|walk| walk.squares);
    let by_the_chute = section.chute.and_then(|chute| {
        let (there, onward) = (
            to(chute.square)?,
            section.grid.route(chute.square, section.exit)?,
        );
        Some(
            there
                .into_iter()
                .chain(onward.into_iter().skip(1))
                .collect(),
        )
    });
    by_the_chute
        .or_else(|| to(section.exit))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::grid::Heading;
    use labyrinth_rules::section::Mark;

    use super::*;
    use crate::cli::{self, Document};
    use crate::editor::draft::Thing;

    #[test]
    fn a_section_alone_gets_the_errors_that_check_gives_it() {
        // With a chute it is held to a campaign's rules, which want the exit in the bottom row.
        let mut spec = draft::section::starter();
        for (square, mark) in [((0, 5), Mark::Exit), ((1, 11), Mark::Chute(Heading::Up))] {
            draft::section::paint(&mut spec, square.into(), Thing::Mark(mark)).unwrap();
        }
        let (mut project, mut reviews) = (Project::new(Content::Section(spec)), Reviews::default());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("section.ron");
        project.save(&path, false).unwrap();
        while reviews.current(0).is_none() {
            reviews.pursue(&project, 0);
            thread::yield_now();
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
