//! Turns what is being edited into a run to try.

use std::sync::Arc;

use labyrinth_rules::campaign::{AreaSpec, Campaign, CampaignSpec, Content, Part};
use labyrinth_rules::grid::Square;
use labyrinth_rules::run::{Run, Start};
use labyrinth_terminals::TerminalSpec;

use super::project::Project;

/// Where a trial begins. Outside a campaign the area is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// An area's terminal, alone.
    Terminal(usize),
    /// From an area's court, or from the start of a lone terminal or section.
    Area(usize),
    /// On a square of an area's section, or at its entrance.
    Section(usize, Option<Square>),
}

impl Trial {
    /// The run, or the first thing that keeps the content from being played.
    pub fn run(self, project: &Project, start: Start) -> Result<Run, String> {
        let (campaign, area) = match self {
            Self::Terminal(area) => {
                let spec = project.piece::<TerminalSpec>(area)?.clone();
                (Campaign::of_stored(Content::Terminal(spec))?, 0)
            }
            Self::Area(area) | Self::Section(area, _) => {
                match project.whole().and_then(Campaign::of_stored) {
                    Ok(campaign) => (campaign, area),
                    // One unfinished area need not keep the others from being tried.
                    Err(cause) => (
                        Campaign::of_stored(alone(project, area).unwrap_or(Err(cause))?)?,
                        0,
                    ),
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
                    return Err("nobody can stand on that square".into());
                }
                Run::new_on(campaign, start, square)
            }
            (Self::Section(_, None), Some(section)) if campaign.spec().is_some() => {
                Run::new_on(campaign, start, section.entrance)
            }
            _ => Run::new(campaign, start),
        })
    }
}

fn alone(project: &Project, index: usize) -> Option<Result<Content, String>> {
    let Content::Campaign(campaign) = project.content() else {
        return None;
    };
    let area = campaign.areas.get(index)?;
    Some(project.piece(index).cloned().and_then(|terminal| {
        let (terminal, section) = (
            Part::Inline(terminal),
            Part::Inline(project.piece(index).cloned()?),
        );
        let areas = vec![AreaSpec {
            terminal,
            section,
            ..area.clone()
        }];
        Ok(Content::Campaign(CampaignSpec {
            areas,
            ..campaign.clone()
        }))
    }))
}
