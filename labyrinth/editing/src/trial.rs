//! Turns what is being edited into a run to try, and carries a run over into edited content.

use std::sync::Arc;

use labyrinth_rules::campaign::{Campaign, CampaignSpec, Content};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::grid::Square;
use labyrinth_rules::run::{Run, Start};
use labyrinth_terminals::TerminalSpec;

use crate::project::{HOME, PieceError, Project};

#[derive(Debug, thiserror::Error)]
pub enum TrialError {
    #[error(transparent)]
    Piece(#[from] PieceError),
    /// The first thing that the rules refuse.
    #[error("{0}")]
    Unsound(String),
    #[error("nobody can stand on that square")]
    NoFooting,
    #[error("that square is behind the gate; walk from the court, or from the section")]
    BehindGate,
}

/// Where a trial begins. Outside a campaign the area is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// An area's terminal, alone.
    Terminal(usize),
    /// From an area's court, or from the start of a lone terminal or section.
    Area(usize),
    /// The campaign's home, after one short stand-in area.
    Home,
    /// On a square of an area's court.
    Court(usize, Square),
    /// On a square of an area's section, or at its entrance.
    Section(usize, Option<Square>),
}

impl Trial {
    /// The run, or the first thing that keeps the content from being played.
    pub fn run(self, project: &Project, start: Start) -> Result<Run, TrialError> {
        let (campaign, area) = match self {
            Self::Terminal(area) => {
                let spec = project.piece::<TerminalSpec>(area)?.clone();
                (build(Content::Terminal(spec))?, 0)
            }
            Self::Home => {
                let home = project.piece::<CourtSpec>(HOME)?.clone();
                (
                    build(Content::Campaign(CampaignSpec::before_home(home)))?,
                    0,
                )
            }
            Self::Area(area) | Self::Court(area, _) | Self::Section(area, _) => {
                match project.whole().map_err(Into::into).and_then(build) {
                    Ok(campaign) => (campaign, area),
                    // One unfinished area need not keep the others from being tried.
                    Err(cause) => (build(alone(project, area).ok_or(cause)??)?, 0),
                }
            }
        };
        let (campaign, start) = (Arc::new(campaign), Start { area, ..start });
        let section = campaign
            .areas
            .get(area)
            .and_then(|area| area.section.clone());
        Ok(match (self, section) {
            (Self::Section(_, Some(square)), Some(section)) => {
                if section.grid.is_wall(square) || section.barrier_at(square).is_some() {
                    return Err(TrialError::NoFooting);
                }
                Run::new_on(campaign, start, square)
            }
            (Self::Court(_, square), _) => {
                let court = campaign
                    .areas
                    .get(area)
                    .and_then(|area| area.court.as_ref());
                match court {
                    Some(court) if court.is_before_gate(square) => {}
                    Some(court)
                        if court.grid.is_open(square)
                            && ![court.terminal, court.entrance].contains(&square) =>
                    {
                        return Err(TrialError::BehindGate);
                    }
                    _ => return Err(TrialError::NoFooting),
                }
                Run::new_in_court(campaign, start, square)
            }
            (Self::Section(_, None), Some(section)) if campaign.spec().is_some() => {
                Run::new_on(campaign, start, section.entrance)
            }
            _ => Run::new(campaign, start),
        })
    }
}

/// The run in new content: as it was if that still fits, or else afresh in the same area, on the
/// same square if that is still floor. A run that has ended begins again.
pub fn carry_on(run: &Run, campaign: Arc<Campaign>) -> Run {
    let start = Start {
        area: run.first_area(),
        assists: run.assists(),
        ..Start::default()
    };
    if run.outcome().is_some() {
        return Run::new(campaign, start);
    }
    let place = run.place();
    let same_place = |new: &Run| {
        (new.place().kind, new.place().area, new.place().origin)
            == (place.kind, place.area, place.origin)
    };
    let start = Start {
        area: place.area,
        ..start
    };
    let square = place.own_square(run.pose().spot().square());
    match Run::restore(campaign.clone(), &run.store()) {
        Ok(new) if same_place(&new) && !new.carried() => new,
        _ if place.is_section() => Run::new_on(campaign, start, square),
        _ => Run::new_in_court(campaign, start, square),
    }
}

fn build(content: Content) -> Result<Campaign, TrialError> {
    Campaign::of_stored(content).map_err(|cause| TrialError::Unsound(cause.to_string()))
}

fn alone(project: &Project, index: usize) -> Option<Result<Content, PieceError>> {
    let Content::Campaign(campaign) = project.content() else {
        return None;
    };
    campaign.areas.get(index)?;
    let mut copy = campaign.clone();
    Some(project.fill(&mut copy, index).map(|()| {
        Content::Campaign(CampaignSpec {
            areas: vec![copy.areas.swap_remove(index)],
            home: None,
            ..copy
        })
    }))
}
