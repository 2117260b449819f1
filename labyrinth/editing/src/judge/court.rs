//! `check` on a court and on the scenery that it gives to its section. It is quick enough for every stroke.

use labyrinth_rules::campaign::{Campaign, CampaignSpec};
use labyrinth_rules::court::{Catalogue, CourtSpec};
use labyrinth_rules::section::SectionSpec;
use labyrinth_text::{Problem, Step};

use super::{Findings, Report};
use crate::draft::court::Side;

/// A report on each of the two drawings.
#[derive(Clone, Debug, Default)]
pub struct CourtReport {
    pub before: Report,
    pub beyond: Report,
}

impl CourtReport {
    pub fn of(court: &CourtSpec, section: Option<&SectionSpec>, library: &Catalogue) -> Self {
        let built = section.and_then(|section| section.build().ok());
        let (mut errors, mut warnings) = (court.errors(built.as_ref()), court.warnings(library));
        // A section that does not fit a campaign has a report of its own to say so.
        let together = |section: &SectionSpec| {
            Campaign::build(CampaignSpec::round_court(
                court.clone(),
                Some(section.clone()),
            ))
            .ok()
        };
        if let Some(campaign) = section.filter(|_| errors.is_empty()).and_then(together) {
            errors.extend(campaign.overlooked_chute(0));
            warnings.extend(campaign.misdrawn_scenery(0));
        }
        let report = |side: Side| {
            let own = |found: &[Problem]| {
                let is_beyond = |problem: &Problem| problem.path.0.contains(&Step::Field("beyond"));
                let own = found
                    .iter()
                    .filter(|it| is_beyond(it) == (side == Side::Beyond));
                own.cloned().collect()
            };
            Report {
                findings: Findings::of(own(&errors), own(&warnings)),
                ..Report::default()
            }
        };
        let walk = court.build().map(|court| court.walk_through());
        Self {
            before: Report {
                walk: walk.unwrap_or_default(),
                ..report(Side::Before)
            },
            beyond: report(Side::Beyond),
        }
    }

    pub fn of_home(home: &CourtSpec, library: &Catalogue) -> Self {
        let (walk, errors) = match home.build_home() {
            Ok(home) => (home.walk_through(), Vec::new()),
            Err(errors) => (Vec::new(), errors),
        };
        let findings = Findings::of(errors, home.warnings(library));
        Self {
            before: Report {
                findings,
                walk,
                ..Report::default()
            },
            beyond: Report::default(),
        }
    }

    pub fn on(&self, side: Side) -> &Report {
        match side {
            Side::Before => &self.before,
            Side::Beyond => &self.beyond,
        }
    }
}
