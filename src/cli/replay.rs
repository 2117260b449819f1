//! `replay`: watches, describes or re-simulates a recording.

use std::path::PathBuf;

use labyrinth_rules::recording::{Player, Recording, Verdict};
use labyrinth_rules::run::{Event, Outcome};
use labyrinth_terminals::Ticks;
use serde_json::json;

use super::{Failure, Reply};
use crate::store::open_recording;
use crate::wording::clock;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth replay run.labrec\n  labyrinth replay run.labrec --at 95\n  labyrinth replay run.labrec --verify"
)]
pub struct Args {
    #[arg(value_name = "REC")]
    recording: PathBuf,

    /// Play the inputs again with no window, and name the first tick that differs
    #[arg(long)]
    verify: bool,

    /// Open the viewer at this time of the run, as a report gives it
    #[arg(long, value_name = "SECONDS", conflicts_with = "verify")]
    at: Option<f64>,

    #[command(flatten)]
    window: super::window::Options,
}

pub fn run(args: &Args, as_json: bool) -> Result<Reply, Failure> {
    let recording =
        open_recording(&args.recording).map_err(|cause| Failure::file(&args.recording, cause))?;
    let at = args
        .at
        .map(|seconds| tick_at(seconds, &recording))
        .transpose()?;
    if !args.verify && !as_json {
        return super::window::watch_recording(args.window, &args.recording, recording, at);
    }
    let (mut json, mut text) = describe(&recording);
    if !args.verify {
        return Ok(Reply::new(json, text));
    }
    let verdict = recording
        .verify()
        .map_err(|error| Failure::file(&args.recording, error))?;
    let (verified, foreign) = (verdict == Verdict::Verified, recording.foreign());
    json["verified"] = verified.into();
    json["promised"] = foreign.is_none().into();
    match verdict {
        Verdict::Verified => text += "\nVerified: every tick came out as it was recorded.",
        Verdict::Differs { tick, what } => {
            json["first_different_tick"] = tick.0.into();
            text += &format!(
                "\nNot verified: {what} first differs at tick {}, at {}.",
                tick.0,
                clock(tick.seconds())
            );
        }
    }
    if let Some(why) = foreign {
        text += &format!(
            "\nVerifying is not promised for this recording: {why}. It still plays and reports."
        );
        json["not_promised_because"] = why.into();
    }
    Ok(Reply::new(json, text).judged(verified))
}

fn tick_at(seconds: f64, recording: &Recording) -> Result<Ticks, Failure> {
    let (start, end) = (recording.start_tick(), recording.last_tick());
    let (from, to) = (start.rounded_seconds(), end.rounded_seconds());
    // A time that was rounded to a whole second still counts.
    match (from.floor()..=to.ceil()).contains(&seconds) {
        true => Ok(Ticks::from_seconds(seconds as f32).clamp(start, end)),
        false => Err(Failure::Usage(format!(
            "--at {seconds} lies outside this recording, which covers seconds {from:.1} to {to:.1} of its run"
        ))),
    }
}

fn describe(recording: &Recording) -> (serde_json::Value, String) {
    let header = recording.header();
    let is_solve = |event: &Event| {
        matches!(
            event,
            Event::Terminal {
                event: labyrinth_terminals::Event::Solved { .. },
                ..
            }
        )
    };
    let solved = recording
        .events()
        .iter()
        .filter(|(_, event)| is_solve(event))
        .count();
    let (source, bot, player) = match &header.identity.player {
        Player::Human => ("human", None, "a person".to_owned()),
        Player::Bot(name) => (
            "bot",
            Some(name),
            format!("the {} bot", name.escape_debug()),
        ),
    };
    let json = json!({
        "complete": recording.is_complete(),
        "damaged_at": recording.damaged_at(),
        "seconds": recording.length().rounded_seconds(),
        "finished": recording.outcome() == Some(Outcome::Finished),
        "terminals_solved": solved,
        "title": recording.campaign().title,
        "run": header.identity.run_id,
        "start_seconds": recording.start_tick().rounded_seconds(),
        "source": source,
        "bot": bot,
        "game_version": header.game_version,
        "rules_version": header.rules_version,
        "platform": header.platform,
    });
    let mut text = format!(
        "{}, played by {player} for {}; terminals solved: {solved}.",
        recording.campaign().title,
        clock(recording.length().seconds())
    );
    if let Some(at) = recording.damaged_at() {
        text += &format!("\nThe recording is damaged at byte {at}; this is all that lies before.");
    } else if !recording.is_complete() {
        text += "\nThe recording is cut short; this is what is whole of it.";
    }
    (json, text)
}
