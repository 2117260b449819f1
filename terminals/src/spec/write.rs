//! Writes a spec as a person would: a ring or a hazard to a line, and nothing that is empty.

use std::fmt::{self, Display, Formatter};

use super::{Medals, NaiveSpec, NeedSpec, RingSpec, TerminalSpec};
use crate::cells_in_ring;

impl TerminalSpec {
    /// Tidy RON, from `Terminal(` to a last `)` and line end. No text in it spans lines, so
    /// indenting every line sets it inside another file.
    pub fn to_ron(&self) -> String {
        self.to_string()
    }
}

// Texts are written with `{:?}`, since RON reads Rust's escapes.
impl Display for TerminalSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Terminal(\n    version: {},", self.version)?;
        if !self.name.is_empty() {
            writeln!(f, "    name: {:?},", self.name)?;
        }
        if let Some(idea) = &self.idea {
            writeln!(f, "    idea: {idea:?},")?;
        }
        writeln!(f, "    time_limit_s: {},", self.time_limit_s)?;
        writeln!(f, "    clue_time_s: {},", self.clue_time_s)?;
        writeln!(f, "    start_angle_deg: {},", self.start_angle_deg)?;
        writeln!(
            f,
            "    // Cells count clockwise from 0 at the top. A gap opens a cell towards the"
        )?;
        writeln!(
            f,
            "    // centre; a wall stands across the corridor just before its cell."
        )?;
        writeln!(f, "    rings: [")?;
        for (number, ring) in (1..=u8::MAX).zip(&self.rings) {
            writeln!(
                f,
                "        {ring}, // ring {number}: {} cells",
                cells_in_ring(number)
            )?;
        }
        writeln!(f, "    ],\n    exit: {},", self.exit)?;
        list(f, "hazards", &self.hazards)?;
        if let Some(script) = &self.solution {
            writeln!(f, "    solution: {script:?},")?;
        }
        if let Some(Medals {
            gold,
            silver,
            bronze,
        }) = self.medals_s
        {
            writeln!(
                f,
                "    medals_s: (gold: {gold}, silver: {silver}, bronze: {bronze}),"
            )?;
        }
        if let Some(why) = &self.teaching {
            writeln!(f, "    teaching: {why:?},")?;
        }
        list(f, "naive", &self.naive)?;
        list(f, "needs", &self.needs)?;
        writeln!(f, ")")
    }
}

fn list(f: &mut Formatter<'_>, field: &str, items: &[impl Display]) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(f, "    {field}: [")?;
    items
        .iter()
        .try_for_each(|item| writeln!(f, "        {item},"))?;
    writeln!(f, "    ],")
}

impl Display for RingSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(gaps: {:?}, walls: {:?})", self.gaps, self.walls)
    }
}

impl Display for NaiveSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(lever: {:?}, why: {:?})", self.lever, self.why)
    }
}

impl Display for NeedSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::SlackWins { at_least, why } => {
                write!(f, "SlackWins(at_least: {at_least}, why: {why:?})")
            }
            Self::TimeFactor { at_least, why } => {
                write!(f, "TimeFactor(at_least: {at_least}, why: {why:?})")
            }
            Self::MashPercent { at_most, why } => {
                write!(f, "MashPercent(at_most: {at_most}, why: {why:?})")
            }
        }
    }
}
