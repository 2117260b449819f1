//! The benchmarks that need a window. A process can open only one, so each [`Side`] gets a process of its own.

mod editor;
pub mod endless;
pub mod figures;
mod flight;
mod waits;

use std::sync::{Arc, mpsc};

use bevy::app::App;
use clap::ValueEnum;
use labyrinth_rules::{
    campaign::{Campaign, CampaignSpec},
    modes::SectionOptions,
    run::Start,
    section,
    seed::Seed,
};
use serde::{Deserialize, Serialize};

use super::{BenchError, broken, usage};
use crate::game::stage::eye_at;
use flight::{Frame, Leg, Span};
use waits::Milestone;

/// Each size of world is flown this many times, in turn with the others, for this many frames.
const SCALE_ROUNDS: usize = 2;
const SCALE_FRAMES: usize = 150;

/// Cells along a side, for a section and one of ten times its squares.
const SECTION_SIDES: [u32; 2] = [20, 65];

/// About as long as a bot spends in one area.
const AREA_FRAMES: usize = 240;
const VISTA_FRAMES: usize = 11;

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    Empty,
    Flight,
    Vistas,
    Scale,
    EmptySystems,
    Systems,
    Waits,
    Editor,
}

#[derive(Serialize, Deserialize)]
pub struct Measured {
    frames: Vec<Frame>,
    milestones: Vec<Milestone>,
    editor: Option<editor::Figures>,
    peak_memory_mb: Option<f64>,
}

/// The worlds of [`Side::Scale`], in the order of each round.
#[derive(Clone, Copy)]
enum World {
    Campaign,
    TenCampaigns,
    Section,
    TenfoldSection,
}

impl World {
    const ALL: [Self; 4] = [
        Self::Campaign,
        Self::TenCampaigns,
        Self::Section,
        Self::TenfoldSection,
    ];

    fn legs(self) -> impl Iterator<Item = usize> {
        (0..SCALE_ROUNDS).map(move |round| round * Self::ALL.len() + self as usize)
    }

    fn build(self, played: &Arc<Campaign>) -> Result<Arc<Campaign>, BenchError> {
        let section = |side| {
            let options = SectionOptions {
                width: side,
                height: side,
                ..SectionOptions::default()
            };
            let section = section::generate(&options, &Seed::from(1));
            section.map(Campaign::of_section).map_err(broken)
        };
        let repeated = |spec: &CampaignSpec| {
            let areas = spec.areas.iter().cycle().take(10 * spec.areas.len());
            Campaign::build(CampaignSpec {
                areas: areas.cloned().collect(),
                ..spec.clone()
            })
            .ok()
        };
        Ok(Arc::new(match self {
            Self::Campaign => return Ok(played.clone()),
            Self::TenCampaigns => played
                .spec()
                .and_then(repeated)
                .ok_or(BenchError::NotRepeatable)?,
            Self::Section => section(SECTION_SIDES[0])?,
            Self::TenfoldSection => section(SECTION_SIDES[1])?,
        }))
    }
}

fn legs(side: Side, campaign: Arc<Campaign>, area: Option<usize>) -> Result<Vec<Leg>, BenchError> {
    if let Side::Vistas = side {
        let places = campaign
            .layout
            .places
            .iter()
            .filter(|place| area.is_none_or(|area| area == place.area));
        let views = places.flat_map(|place| {
            let vistas = place
                .scenery
                .iter()
                .flat_map(|scenery| &scenery.spec.vistas);
            vistas.map(move |&vista| (place.area, eye_at(place, vista)))
        });
        let leg = |(area, eye)| Leg {
            campaign: campaign.clone(),
            start: Start {
                area,
                ..Start::default()
            },
            most_frames: VISTA_FRAMES,
            eye: Some(eye),
        };
        return Ok(views.map(leg).collect());
    }
    if !matches!(side, Side::Scale) {
        return Ok(vec![Leg {
            campaign,
            start: Start {
                area: area.unwrap_or(0),
                ..Start::default()
            },
            most_frames: area.map_or(usize::MAX, |_| AREA_FRAMES),
            eye: None,
        }]);
    }
    let mut round = Vec::new();
    for world in World::ALL {
        round.push(Leg {
            campaign: world.build(&campaign)?,
            start: Start::default(),
            most_frames: SCALE_FRAMES,
            eye: None,
        });
    }
    Ok(vec![round; SCALE_ROUNDS].concat())
}

/// Runs `app` to its end. An empty side needs a bare window, and the others the whole game.
pub fn measure(
    mut app: App,
    side: Side,
    campaign: Arc<Campaign>,
    area: Option<usize>,
) -> Result<Measured, BenchError> {
    let (timed, frames) = mpsc::channel();
    let (reached, milestones) = mpsc::channel();
    let (found, editor_figures) = mpsc::channel();
    match side {
        Side::Empty => flight::empty_window(&mut app, Span::WholeFrame, timed),
        Side::EmptySystems => flight::empty_window(&mut app, Span::Systems, timed),
        Side::Flight | Side::Vistas | Side::Scale => flight::fly(
            &mut app,
            Span::WholeFrame,
            legs(side, campaign, area)?,
            timed,
        ),
        Side::Systems => flight::fly(&mut app, Span::Systems, legs(side, campaign, area)?, timed),
        Side::Waits => waits::watch(&mut app, reached),
        Side::Editor => editor::measure(&mut app, found),
    }
    crate::game::window::run(app)?;
    Ok(Measured {
        frames: frames.try_iter().collect(),
        milestones: milestones.try_iter().collect(),
        editor: editor_figures.try_recv().ok(),
        peak_memory_mb: usage::peak_memory_mb(),
    })
}
