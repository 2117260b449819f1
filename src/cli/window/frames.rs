//! `bench frames`: the window's figures, each beside its baseline in one run.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::Arc,
};

use clap::ValueEnum;
use labyrinth_rules::campaign::Campaign;

use crate::{
    bench::{
        self,
        window::{Measured, Side, figures},
    },
    cli::{Document, Failure, Reply, bench::reply, campaign_of, playable::area_index, tell},
    game::{self, User},
};

#[derive(clap::Args)]
pub struct Args {
    /// The campaign, section or terminal to play [default: the built-in campaign]
    file: Option<PathBuf>,

    /// Measure only these parts
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,

    /// Fly through this area alone, counted from 1
    #[arg(long, value_name = "N")]
    area: Option<usize>,

    #[command(flatten)]
    window: game::Options,

    /// Measures one side only. A process can open a window just once, so the command runs itself for each.
    #[arg(long, hide = true, value_enum)]
    side: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Frames and memory through every area
    Flight,
    /// Frames at each view that the courts list
    Vistas,
    /// Frames in a world ten times as large
    Scale,
    /// The time that the game's own systems take
    Systems,
    /// The start, and a paused window
    Waits,
    /// The editor's frames while it checks a maze
    Editor,
}

impl Args {
    /// The campaign, and the index of the area if one is asked for.
    fn open(&self) -> Result<(Arc<Campaign>, Option<usize>), Failure> {
        let document = self.file.as_deref().map(Document::open).transpose()?;
        let campaign = campaign_of(document.as_ref())?;
        let area = area_index(&campaign, self.area)?;
        Ok((campaign, area))
    }
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    if let Some(side) = args.side {
        return measure_here(side, args);
    }
    // Opened here too, so that a broken file is reported before any window is.
    args.open()?;
    let parts = match &args.only[..] {
        [] => Part::value_variants(),
        some => some,
    };
    let measure = |side| measure_apart(side, args);
    let mut figures = Vec::new();
    for part in parts {
        figures.extend(match part {
            Part::Flight => figures::flight([
                measure(Side::Empty)?,
                measure(Side::Flight)?,
                measure(Side::Empty)?,
            ]),
            Part::Vistas => figures::vistas(&measure(Side::Empty)?, &measure(Side::Vistas)?),
            Part::Scale => figures::scale(&measure(Side::Scale)?),
            Part::Systems => {
                figures::systems(&measure(Side::EmptySystems)?, &measure(Side::Systems)?)
            }
            Part::Waits => figures::waits(crate::jobs::SystemTime::now(), &measure(Side::Waits)?),
            Part::Editor => figures::editor(&measure(Side::Editor)?),
        });
    }
    Ok(reply(&figures))
}

fn measure_here(side: Side, args: &Args) -> Result<Reply, Failure> {
    let ((campaign, area), options) = (args.open()?, args.window.for_benchmarks());
    let app = match side {
        Side::Empty | Side::EmptySystems => game::window::open(options.size, false)?.app,
        _ => super::app(options, User::Script)?,
    };
    let measured = bench::window::measure(app, side, campaign, area)?;
    Ok(Reply::new(serde_json::json!(measured), ""))
}

fn measure_apart(side: Side, args: &Args) -> Result<Measured, Failure> {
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
