//! The options of a chase, and what `info` says of one.

use std::ops::RangeInclusive;

use labyrinth_rules::modes::chase::Chase;
use serde_json::{Value, json};

use crate::cli::tell;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct ChaseArgs {
    /// Chase: how far along the route the chaser appears, from 20 to 90 [default: 55]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    chase_point: Option<String>,

    /// Chase: the chaser's speed, from 0 to 5, which equals running [default: 3]
    #[arg(long, value_name = "PRESET", allow_negative_numbers = true)]
    chase_speed: Option<String>,
}

impl ChaseArgs {
    pub fn choose(&self, Chase { point, speed }: &mut Chase) {
        *point = nearest(
            "--chase-point",
            self.chase_point.as_deref(),
            Chase::POINTS,
            *point,
        );
        *speed = nearest(
            "--chase-speed",
            self.chase_speed.as_deref(),
            Chase::SPEEDS,
            *speed,
        );
    }
}

pub fn facts(chase: &Chase) -> Vec<(&'static str, Value)> {
    vec![
        ("chase_point", json!(chase.point)),
        ("chase_speed", json!(chase.speed)),
    ]
}

/// A chase option never stops a run: a number is rounded into range, and anything else is passed over.
fn nearest(option: &str, typed: Option<&str>, range: RangeInclusive<u8>, default: u8) -> u8 {
    let Some(typed) = typed else {
        return default;
    };
    match typed.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => {
            let (least, most) = range.into_inner();
            let value = (number.round() as u8).clamp(least, most);
            if f64::from(value) != number.round() {
                tell(format_args!(
                    "note: {option} runs from {least} to {most}; using {value}"
                ));
            }
            value
        }
        _ => {
            tell(format_args!(
                "note: {option} needs a number, not `{typed}`; using {default}"
            ));
            default
        }
    }
}
