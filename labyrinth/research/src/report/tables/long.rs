//! The two long tables: `events.csv` and `trajectory.csv`.

use labyrinth_terminals::{Event as Machine, TICKS_PER_SECOND, Ticks};
use serde::Serialize;
use serde_json::Value;

use super::{Keys, Row, Table};
use crate::measures::Sitting;
use crate::report::run::ReportedRun;
use labyrinth_rules::modes::SectionEvent;
use labyrinth_rules::recording::Note;
use labyrinth_rules::run::{Event, Pose};

pub const EVENTS_FILE: &str = "events.csv";
pub const TRAJECTORY_FILE: &str = "trajectory.csv";

/// Ten rows a second.
const TICKS_PER_POSE: u32 = TICKS_PER_SECOND / 10;

pub(in crate::report) fn long_headings() -> [Vec<u8>; 2] {
    [EventRow::heading(), PoseRow::heading()]
}

fn keys_at(run: &ReportedRun, area: Option<usize>, tick: Ticks) -> Keys<'_> {
    let trial = run.trials.iter().find(|trial| Some(trial.area) == area);
    Keys {
        run,
        area,
        in_trial: trial.is_some_and(|trial| (trial.began..=trial.ended).contains(&tick)),
    }
}

fn add_time(row: &mut Row, tick: Option<Ticks>) {
    row.add(
        "tick",
        "Steps of the rules since the run began, at 120 a second.",
        tick.map(|tick| tick.0 as usize),
    );
    row.add("seconds", "The same in seconds. Pauses take no time.", tick);
}

pub(super) struct EventRow<'a> {
    keys: Keys<'a>,
    tick: Ticks,
    name: String,
    detail: Option<String>,
}

pub(in crate::report) fn event_rows(run: &ReportedRun, sittings: &[Sitting]) -> Vec<u8> {
    let row = |tick, area, (name, detail)| EventRow {
        keys: keys_at(run, area, tick),
        tick,
        name,
        detail,
    };
    let of_sitting = |sitting: &Sitting| {
        let events = sitting.events().iter().filter_map(|&(tick, ref event)| {
            let (area, described) = match event {
                Event::PoseRefused
                | Event::Terminal {
                    event: Machine::Knock { .. },
                    ..
                }
                | Event::Section {
                    event: SectionEvent::Moved(_),
                    ..
                } => return None,
                Event::Terminal { area, event } => (Some(*area), describe(event)),
                Event::Section {
                    area,
                    event: SectionEvent::Board(event),
                } => (Some(*area), describe(event)),
                Event::Section { area, event } => (Some(*area), describe(event)),
                Event::Entered { place } => {
                    let place = &run.campaign.layout.places[*place];
                    let name = if place.is_section() {
                        "EnteredSection"
                    } else {
                        "EnteredCourt"
                    };
                    (Some(place.area), (name.to_owned(), None))
                }
                _ if event.area().is_some() => (event.area(), (describe(event).0, None)),
                _ => (None, describe(event)),
            };
            Some(row(tick, area, described))
        });
        let notes = sitting
            .notes()
            .map(|(tick, note): &(_, Note)| row(*tick, None, describe(note)));
        let mut rows: Vec<_> = events.chain(notes).collect();
        rows.sort_by_key(|row| row.tick);
        rows
    };
    EventRow::rows(sittings.iter().flat_map(of_sitting))
}

/// A variant's name as recordings store it, and its fields as JSON.
fn describe(variant: &impl Serialize) -> (String, Option<String>) {
    match serde_json::to_value(variant).unwrap_or_default() {
        Value::String(name) => (name, None),
        Value::Object(tagged) => {
            let named = tagged.into_iter().next();
            named
                .map(|(name, fields)| (name, Some(fields.to_string())))
                .unwrap_or_default()
        }
        other => (other.to_string(), None),
    }
}

impl Table for EventRow<'_> {
    const FILE: &'static str = EVENTS_FILE;

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        row.add_keys(of.map(|of| of.keys));
        add_time(row, of.map(|of| of.tick));
        row.add("event", "What happened, such as BallDropped, LookBegan, HoldEngaged, KeyFound or Paused. Footsteps and the ball's knocks are left out.", of.map(|of| &*of.name));
        row.add("detail", "Its particulars as JSON, with times in ticks.", of.and_then(|of| of.detail.as_deref()));
    }
}

pub(super) struct PoseRow<'a> {
    keys: Keys<'a>,
    tick: Ticks,
    pose: Pose,
}

pub(in crate::report) fn trajectory_rows(run: &ReportedRun, sittings: &[Sitting]) -> Vec<u8> {
    let layout = &run.campaign.layout;
    let mut last = None;
    // A sitting begins on the tick at which the one before ends.
    let is_due = |(tick, _): &(Ticks, Pose)| {
        tick.0.is_multiple_of(TICKS_PER_POSE) && last.replace(*tick) != Some(*tick)
    };
    PoseRow::rows(
        sittings
            .iter()
            .flat_map(Sitting::poses)
            .filter(is_due)
            .map(|(tick, pose)| {
                let area = layout.places[layout.place_at(pose.spot().square())].area;
                PoseRow {
                    keys: keys_at(run, Some(area), tick),
                    tick,
                    pose,
                }
            }),
    )
}

impl Table for PoseRow<'_> {
    const FILE: &'static str = TRAJECTORY_FILE;

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let pose = of.map(|of| of.pose);
        let yaw_deg = pose.map(|pose| (f64::from(pose.yaw_rad()).to_degrees() * 10.0).round() / 10.0);
        row.add_keys(of.map(|of| of.keys));
        add_time(row, of.map(|of| of.tick));
        row.add("x_m", "The body's place across the world. A square is 1.6 m.", pose.map(|pose| f64::from(pose.x_mm) / 1000.0));
        row.add("z_m", "Its place along the world: a campaign runs towards larger z.", pose.map(|pose| f64::from(pose.z_mm) / 1000.0));
        row.add("yaw_deg", "Where it looks: 0 towards smaller z, and growing to the left.", yaw_deg);
    }
}
