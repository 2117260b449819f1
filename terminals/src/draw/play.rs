//! What a picture shows of play, over the maze: where the balls went and when, and where they were
//! lost.

use std::fmt::{self, Formatter};

use super::svg::{line, place};
use super::{DANGER, PAPER};
use crate::fairness::Played;
use crate::grid::distance;
use crate::{Cell, Loss, TICKS_PER_SECOND, polar};

const PATH: &str = "#1d56b8";
const OTHER_PATH: &str = "#7a2f8f";

/// A time is left out where it would stand nearer than this to another, in ring widths.
const LABEL_ROOM: f32 = 0.55;

/// Which ball a path belongs to. Another ball's is dashed.
#[derive(Clone, Copy)]
pub(super) enum Whose {
    MazeBall,
    OtherBall,
}

impl Whose {
    fn colour(self) -> &'static str {
        match self {
            Self::MazeBall => PATH,
            Self::OtherBall => OTHER_PATH,
        }
    }
}

pub(super) fn overlay(f: &mut Formatter<'_>, played: &Played) -> fmt::Result {
    let others = played.other_paths().map(|way| (Whose::OtherBall, way));
    let ways: Vec<_> =
        (std::iter::once((Whose::MazeBall, played.path().collect())).chain(others)).collect();
    for (whose, way) in ways.iter().rev() {
        path(f, *whose, way.iter().step_by(2).chain(way.last()).copied())?;
    }
    let mut labelled = Vec::new();
    for (whose, way) in &ways {
        let seconds = way.iter().step_by(TICKS_PER_SECOND as usize).enumerate();
        for (second, &point) in seconds.skip(1) {
            if labelled
                .iter()
                .all(|&other| distance(other, point) > LABEL_ROOM)
            {
                labelled.push(point);
                place(
                    f,
                    point,
                    badge(second, whose.colour(), r#"circle r="0.17""#),
                )?;
            }
        }
    }
    Ok(())
}

pub(super) fn path(
    f: &mut Formatter<'_>,
    whose: Whose,
    through: impl IntoIterator<Item = [f32; 2]>,
) -> fmt::Result {
    let style = match whose {
        Whose::MazeBall => "",
        Whose::OtherBall => r#" stroke-dasharray="0.14 0.12""#,
    };
    line(f, through, whose.colour(), 0.05, style)
}

/// A count in each cell where balls were lost.
pub(super) fn losses(f: &mut Formatter<'_>, losses: &[(Loss, u32)]) -> fmt::Result {
    let mut counts = std::collections::BTreeMap::<Cell, u32>::new();
    for (loss, count) in losses {
        *counts.entry(loss.cell).or_default() += count;
    }
    counts.into_iter().try_for_each(|(cell, count)| {
        // Beside the middle, where the hazard is.
        let bearing_rad = cell.start_rad() + 0.82 * cell.width_rad();
        place(
            f,
            polar(f32::from(cell.ring) + 0.6, bearing_rad),
            lost(count),
        )
    })
}

pub(super) fn lost(count: impl fmt::Display) -> String {
    badge(count, DANGER, r#"path d="M0-.3L.3 0L0 .3L-.3 0Z""#)
}

/// The text is set large and scaled down, because browsers have a least size of type.
fn badge(text: impl fmt::Display, colour: &str, shape: &str) -> String {
    format!(
        r#"<{shape} fill="{colour}" stroke="{PAPER}" stroke-width="0.03"/><text transform="scale(0.01)" y="7" font-size="19" font-weight="bold" text-anchor="middle" fill="white">{text}</text>"#
    )
}
