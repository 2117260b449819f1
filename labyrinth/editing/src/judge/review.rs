//! `check` on a section, or on each area of a campaign.

use std::sync::Arc;

use labyrinth_rules::campaign::{AreaSpec, Campaign, CampaignSpec, Content, Part};
use labyrinth_rules::floor::Setting;
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::{Section, SectionSpec};
use labyrinth_terminals::TerminalSpec;
use serde::{Deserialize, Serialize};

use super::{Finding, Findings};
use crate::draft;
use crate::project::Project;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub findings: Findings,
    /// What was shown to hold.
    pub notes: Vec<String>,
    /// The shortest walk from the entrance to the chute, if there is one, and on to the exit.
    pub walk: Vec<Square>,
    pub clue_svg: Option<String>,
    pub clue_time_s: Option<f32>,
    /// It has only the walk and the clue, since a bot has yet to play.
    pub is_outline: bool,
}

/// What one report is about.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Section(Box<SectionSpec>),
    /// With a stand-in for its terminal and without its court, which have checks of their own.
    Area(Box<AreaSpec>),
    /// Why its section cannot be read.
    Unread(String),
}

impl Subject {
    /// One for each area. A section alone is area 0.
    pub fn all_in(project: &Project) -> Vec<Self> {
        let of_area = |(index, area): (usize, &AreaSpec)| match project.piece::<SectionSpec>(index)
        {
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
                court: None,
                ..area.clone()
            })),
            Err(cause) => Subject::Unread(cause.to_string()),
        };
        match project.content() {
            Content::Section(spec) => vec![Subject::Section(Box::new(spec.clone()))],
            _ => project.areas().iter().enumerate().map(of_area).collect(),
        }
    }

    /// Sends the report. A bot's play can take seconds and cannot be stopped, so an outline goes
    /// ahead of it, and `await_turn` is called before it: what that gives is held while the bot plays.
    /// `send` says whether anybody still listens.
    pub fn review<Turn>(&self, send: impl Fn(Report) -> bool, await_turn: impl FnOnce() -> Turn) {
        let built = match Built::of(self) {
            Ok(built) => built,
            Err(findings) => {
                send(Report {
                    findings,
                    walk: walk_without_clues(self),
                    ..Report::default()
                });
                return;
            }
        };
        let mut report = built.outline();
        let has_bot = built
            .section()
            .is_some_and(|section| section.mode.profile().pursued);
        let _turn = has_bot.then(|| {
            send(report.clone());
            await_turn()
        });
        if !has_bot || send(report.clone()) {
            built.judge(&mut report);
            send(report);
        }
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
            Self::Section(section, spec) => {
                (section.review(Setting::meant_for(section)), Some(*spec))
            }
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
