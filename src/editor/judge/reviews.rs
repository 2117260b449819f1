//! `check` on a section, or on each area of a campaign. Only what has changed is reviewed again.

use std::sync::Arc;

use labyrinth_rules::campaign::{AreaSpec, Campaign, CampaignSpec, Content, Part};
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::{Section, SectionSpec, Setting};
use labyrinth_terminals::TerminalSpec;

use super::{Finding, Findings};
use crate::editor::draft;
use crate::editor::job::Job;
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
    running: Option<(Arc<Subject>, Job<Report>)>,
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
        if let Some((subject, job)) = &mut self.running {
            let report = job.news().map(Arc::new);
            if report.is_none() && !job.is_finished() {
                return;
            }
            for entry in self
                .entries
                .iter_mut()
                .filter(|entry| entry.subject == *subject)
            {
                (entry.report, entry.current) = (report.clone(), true);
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
            (
                subject.clone(),
                Job::check(move |_, report| drop(report.send(review(&subject)))),
            )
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

fn review(subject: &Subject) -> Report {
    let reviewed = match subject {
        Subject::Section(spec) => spec.build().map(|section| {
            let section = Arc::new(section);
            let review = section.review(Setting::Alone);
            let mut findings = Findings::of(review.errors, review.warnings);
            findings.add(Vec::new(), spec.warnings());
            Report {
                findings,
                notes: review.notes,
                walk: walk(&section),
                ..Report::default()
            }
        }),
        Subject::Area(area) => {
            let alone = CampaignSpec {
                areas: vec![(**area).clone()],
                ..draft::campaign::without_areas()
            };
            Campaign::build(alone).map(|campaign| review_area(&campaign, area))
        }
        Subject::Unread(cause) => {
            let errors = vec![Finding {
                message: cause.clone(),
                square: None,
            }];
            Ok(Report {
                findings: Findings::of(errors, Vec::new()),
                ..Report::default()
            })
        }
    };
    reviewed.unwrap_or_else(|errors| Report {
        findings: Findings::of(errors, Vec::new()),
        ..Report::default()
    })
}

fn review_area(campaign: &Campaign, typed: &AreaSpec) -> Report {
    let (area, review) = (&campaign.areas[0], campaign.review_area(0));
    let mut findings = Findings::of(review.section.errors, review.section.warnings);
    findings.add(review.errors, review.warnings);
    findings.add(
        Vec::new(),
        typed
            .section
            .inline()
            .map(SectionSpec::warnings)
            .unwrap_or_default(),
    );
    Report {
        findings,
        notes: review.section.notes,
        walk: area.section.as_ref().map(walk).unwrap_or_default(),
        clue_svg: Some(campaign.clue_svg(0)),
        clue_time_s: Some(area.clue_time.seconds()),
    }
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
