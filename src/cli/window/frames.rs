//! `bench frames`: the game's frame time against an empty window's, in one run.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::mpsc,
};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    cli::{
        Document, Failure, Reply,
        bench::{self, Figure},
        campaign_of, tell,
    },
    editor,
    game::{
        self, User,
        graphics::Quality,
        unattended::frames::{self, Clip},
        window::{self, Size},
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// The campaign, section or terminal to play [default: the built-in campaign]
    file: Option<PathBuf>,

    #[command(flatten)]
    window: game::Options,

    /// Measures one side only. A process can open a window just once, so the command runs itself for each.
    #[arg(long, hide = true, value_enum)]
    side: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Empty,
    Game,
    Editor,
}

#[derive(Serialize, Deserialize)]
struct Measured {
    clips: Vec<Clip>,
    editor: Option<editor::bench::Figures>,
    peak_memory_mb: Option<f64>,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let options = game::Options {
        quality: args.window.quality.or(Some(Quality::Low)),
        size: args.window.size.or(Some(Size::MODEST)),
    };
    // Opened here too, so that a broken file is reported before any window is.
    let campaign = campaign_of(
        args.file
            .as_deref()
            .map(Document::open)
            .transpose()?
            .as_ref(),
    )?;
    if let Some(side) = args.side {
        let (sender, clips) = mpsc::channel();
        let (editor_sender, editor_figures) = mpsc::channel();
        let mut app = match side {
            Side::Empty => window::open(options.size)?.app,
            Side::Game | Side::Editor => game::app(options, User::Script)?,
        };
        match side {
            Side::Empty => frames::empty_window(&mut app, sender),
            Side::Game => frames::game(&mut app, campaign, sender),
            Side::Editor => editor::bench::measure(&mut app, editor_sender),
        }
        app.run();
        let measured = Measured {
            clips: clips.try_iter().collect(),
            editor: editor_figures.try_recv().ok(),
            peak_memory_mb: bench::peak_memory_mb(),
        };
        return Ok(Reply::new(json!(measured), ""));
    }

    // The empty window is timed before and after, and the quicker counts, so that noise cannot flatter the game.
    let time = |side| measure(side, args, options);
    let (before, game, after) = (time(Side::Empty)?, time(Side::Game)?, time(Side::Empty)?);
    let empty_ms = before
        .clips
        .iter()
        .chain(&after.clips)
        .map(|clip| clip.median_ms)
        .fold(f64::INFINITY, f64::min);
    for clip in &game.clips {
        tell(format_args!(
            "{:<20} {:>7.1} ms  {:>5.2}×",
            clip.name,
            clip.median_ms,
            clip.median_ms / empty_ms
        ));
    }
    let worst = game
        .clips
        .iter()
        .max_by(|a, b| a.median_ms.total_cmp(&b.median_ms));
    let ratio = worst.map(|worst| Figure {
        name: "frame_vs_empty_window",
        value: worst.median_ms / empty_ms,
        meaning: format!(
            "median frame at {}, the worst, {:.1} ms, against an empty window's {empty_ms:.1} ms",
            worst.name, worst.median_ms
        ),
    });
    let memory = game.peak_memory_mb.map(|value| Figure {
        name: "peak_memory_mb",
        value,
        meaning: "most memory held through all areas".into(),
    });
    let editor = time(Side::Editor)?
        .editor
        .into_iter()
        .flat_map(editor_figures);
    Ok(bench::reply(
        &ratio
            .into_iter()
            .chain(memory)
            .chain(editor)
            .collect::<Vec<_>>(),
    ))
}

fn editor_figures(found: editor::bench::Figures) -> [Figure; 2] {
    let (quiet_ms, longest_ms) = (found.quiet_ms, found.longest_checking_ms);
    [
        Figure {
            name: "editor_mark_lag_frames",
            value: found.mark_lag_frames.into(),
            meaning: "most frames by which the route marks were behind a click, at 12 rings".into(),
        },
        Figure {
            name: "editor_check_stall_ms",
            value: (longest_ms - quiet_ms).max(0.0),
            meaning: format!(
                "longest of {} frames while checks ran, {longest_ms:.1} ms, less the median with none, {quiet_ms:.1} ms",
                found.frames_checking
            ),
        },
    ]
}

fn measure(side: Side, args: &Args, options: game::Options) -> Result<Measured, Failure> {
    fn name(value: impl ValueEnum) -> String {
        value
            .to_possible_value()
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::NoDisplay(format!("The window could not be timed: {cause}"))
    };
    let mut command = Command::new(std::env::current_exe().map_err(|error| failed(&error))?);
    command
        .args(["bench", "frames", "--json", "--side", &name(side)])
        .args(&args.file)
        .stderr(Stdio::null());
    command.args(
        options
            .quality
            .map(|quality| format!("--quality={}", name(quality))),
    );
    command.args(options.size.map(|size| format!("--size={size}")));
    tell(format_args!("Timing the {} window...", name(side)));
    let output = command.output().map_err(|error| failed(&error))?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let reply: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        reply["errors"][0]["message"].as_str().map_or_else(
            || failed(&output.status),
            |message| Failure::NoDisplay(message.into()),
        )
    })
}
