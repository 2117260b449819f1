//! One window's worth of measuring, in a process of its own.

use std::{
    process::{Command, Stdio},
    sync::{Arc, mpsc},
};

use clap::ValueEnum;
use labyrinth_rules::{
    campaign::{Campaign, CampaignSpec, MAX_AREAS},
    modes::ModeKind,
    run::Start,
    section::{self, SectionOptions},
    seed::Seed,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Args;
use crate::{
    cli::{Failure, Reply, tell, window::app},
    editor,
    game::{
        User,
        unattended::{
            frames::{self, Frame, Leg, Span},
            waits::{self, Milestone},
        },
        window,
    },
    usage,
};

/// Each size of world is flown this many times, in turn with the others, for this many frames.
const SCALE_ROUNDS: usize = 2;
const SCALE_FRAMES: usize = 150;

/// Cells along a side, for a section and one of ten times its squares.
const SECTION_SIDES: [u32; 2] = [20, 65];

/// About as long as a bot spends in one area.
const AREA_FRAMES: usize = 240;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Side {
    Empty,
    Flight,
    Scale,
    EmptySystems,
    Systems,
    Waits,
    Editor,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Measured {
    pub frames: Vec<Frame>,
    pub milestones: Vec<Milestone>,
    pub editor: Option<editor::bench::Figures>,
    pub peak_memory_mb: Option<f64>,
}

/// The worlds of [`Side::Scale`], in the order of each round.
#[derive(Clone, Copy)]
pub(super) enum World {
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

    pub(super) fn legs(self) -> impl Iterator<Item = usize> {
        (0..SCALE_ROUNDS).map(move |round| round * Self::ALL.len() + self as usize)
    }

    fn build(self, played: &Arc<Campaign>) -> Result<Arc<Campaign>, Failure> {
        let section = |side| {
            let options = SectionOptions {
                width: side,
                height: side,
                ..SectionOptions::new(ModeKind::Plain)
            };
            let section = section::generate(&options, &Seed::from(1));
            section
                .map(Campaign::of_section)
                .map_err(|error| Failure::Usage(error.to_string()))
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
            Self::TenCampaigns => played.spec().and_then(repeated).ok_or_else(|| {
                let most = MAX_AREAS / 10;
                Failure::Usage(format!("only a campaign of up to {most} areas can be repeated ten times; leave out `scale` with --only"))
            })?,
            Self::Section => section(SECTION_SIDES[0])?,
            Self::TenfoldSection => section(SECTION_SIDES[1])?,
        }))
    }
}

fn legs(side: Side, args: &Args) -> Result<Vec<Leg>, Failure> {
    let (campaign, area) = args.open()?;
    if !matches!(side, Side::Scale) {
        return Ok(vec![Leg {
            campaign,
            start: Start {
                area: area.unwrap_or(0),
                ..Start::default()
            },
            most_frames: area.map_or(usize::MAX, |_| AREA_FRAMES),
        }]);
    }
    let mut round = Vec::new();
    for world in World::ALL {
        round.push(Leg {
            campaign: world.build(&campaign)?,
            start: Start::default(),
            most_frames: SCALE_FRAMES,
        });
    }
    Ok(vec![round; SCALE_ROUNDS].concat())
}

pub(super) fn measure_here(side: Side, args: &Args) -> Result<Reply, Failure> {
    let (timed, frames) = mpsc::channel();
    let (reached, milestones) = mpsc::channel();
    let (found, editor_figures) = mpsc::channel();
    let mut app = match side {
        Side::Empty | Side::EmptySystems => window::open(args.window.for_benchmarks().size)?.app,
        _ => app(args.window.for_benchmarks(), User::Script)?,
    };
    match side {
        Side::Empty => frames::empty_window(&mut app, Span::WholeFrame, timed),
        Side::EmptySystems => frames::empty_window(&mut app, Span::Systems, timed),
        Side::Flight | Side::Scale => {
            frames::fly(&mut app, Span::WholeFrame, legs(side, args)?, timed)
        }
        Side::Systems => frames::fly(&mut app, Span::Systems, legs(side, args)?, timed),
        Side::Waits => waits::watch(&mut app, reached),
        Side::Editor => editor::bench::measure(&mut app, found),
    }
    app.run();
    let measured = Measured {
        frames: frames.try_iter().collect(),
        milestones: milestones.try_iter().collect(),
        editor: editor_figures.try_recv().ok(),
        peak_memory_mb: usage::peak_memory_mb(),
    };
    Ok(Reply::new(json!(measured), ""))
}

pub(super) fn measure_apart(side: Side, args: &Args) -> Result<Measured, Failure> {
    fn name(value: impl ValueEnum) -> String {
        value
            .to_possible_value()
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::NoDisplay(format!("The window could not be timed: {cause}"))
    };
    let options = args.window.for_benchmarks();
    tell(format_args!("Timing: {}...", name(side)));
    let output = Command::new(std::env::current_exe().map_err(|error| failed(&error))?)
        .args(["bench", "frames", "--json", "--side", &name(side)])
        .args(&args.file)
        .args(args.area.map(|area| format!("--area={area}")))
        .args(
            options
                .quality
                .map(|quality| format!("--quality={}", name(quality))),
        )
        .args(options.size.map(|size| format!("--size={size}")))
        .args(options.as_gpu.then_some("--as-gpu"))
        .stderr(Stdio::null())
        .output()
        .map_err(|error| failed(&error))?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let reply: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        match (reply["errors"][0]["message"].as_str(), output.status.code()) {
            (Some(message), Some(2)) => Failure::Usage(message.into()),
            (Some(message), _) => Failure::NoDisplay(message.into()),
            (None, _) => failed(&output.status),
        }
    })
}
