//! Checks the meaning of a spec and makes its [`Maze`].

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{FORMAT_VERSION, HazardSpec, NeedSpec, TerminalSpec};
use crate::{
    Cell, Edge, Hazard, MAX_RINGS, MIN_RINGS, Maze, Plan, Rotor, Script, Ticks, cells_in_ring,
};
use labyrinth_text::path;
use labyrinth_text::{Path, Problem};

const TIME_S: RangeInclusive<f32> = 1.0..=600.0;
const SWITCH_RATE: RangeInclusive<f32> = 1.1..=4.0;
const MAX_NAME_LENGTH: usize = 80;
pub(crate) const MAX_HAZARDS: usize = 32;
const MAX_NAIVE_SCRIPTS: usize = 100;

/// In ring widths a second. A faster blade could pinch the ball before it slips aside.
const MAX_BLADE_SPEED: f32 = 4.0;

const _: () = assert!(MAX_BLADE_SPEED * crate::TICK_SECONDS < crate::BALL_RADIUS / 2.0);

impl TerminalSpec {
    /// The maze, or every error of meaning. A maze with no route builds; the check refuses it.
    pub fn build(&self) -> Result<Maze, Vec<Problem>> {
        let mut judge = Judge::default();
        judge.header(self);
        let plan = judge.plan(self);
        let hazards = judge.hazards(self, plan.rings());
        judge.claims(self);
        if !judge.problems.is_empty() {
            return Err(judge.problems);
        }
        Ok(Maze {
            plan,
            hazards,
            start_angle_rad: self.start_angle_deg.to_radians(),
            time_limit: Ticks::from_seconds(self.time_limit_s),
            clue_time: Ticks::from_seconds(self.clue_time_s),
        })
    }
}

#[derive(Default)]
struct Judge {
    problems: Vec<Problem>,
}

impl Judge {
    fn refuse(&mut self, path: Path, message: impl Into<String>) {
        self.problems.push(Problem::new(path, message));
    }

    /// NaN is in no range.
    fn within<T: PartialOrd + Display + std::fmt::Debug>(
        &mut self,
        outer: &Path,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        if range.contains(&value) {
            return Some(value);
        }
        let (low, high) = range.into_inner();
        self.refuse(
            outer.then(field),
            format!("`{field}` must be from {low} to {high}, not {value:?}"),
        );
        None
    }

    fn at_most(&mut self, path: Path, what: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.refuse(
                path,
                format!("there are {count} {what}, and the limit is {limit}"),
            );
        }
        count <= limit
    }

    fn header(&mut self, spec: &TerminalSpec) {
        let top = path![];
        if !(1..=FORMAT_VERSION).contains(&spec.version) {
            let message = format!(
                "there is no format version {}; the newest that this release reads is {FORMAT_VERSION}",
                spec.version
            );
            self.refuse(path!["version"], message);
        }
        let length = spec.name.chars().count();
        self.at_most(
            path!["name"],
            "characters in the name",
            length,
            MAX_NAME_LENGTH,
        );
        self.within(&top, "time_limit_s", spec.time_limit_s, TIME_S);
        self.within(&top, "clue_time_s", spec.clue_time_s, TIME_S);
        self.within(
            &top,
            "start_angle_deg",
            spec.start_angle_deg,
            -360.0..=360.0,
        );
    }

    fn cell(&mut self, path: Path, ring: u8, index: i64) -> Option<Cell> {
        let cells = cells_in_ring(ring);
        let found = u8::try_from(index).ok().filter(|&index| index < cells);
        if found.is_none() {
            let last = cells - 1;
            self.refuse(
                path,
                format!("ring {ring} has cells 0 to {last}, and no cell {index}"),
            );
        }
        found.map(|index| Cell { ring, index })
    }

    fn cells(&mut self, path: Path, ring: u8, indices: &[i64]) -> Vec<Cell> {
        let mut cells = Vec::new();
        let limit = usize::from(cells_in_ring(MAX_RINGS));
        if self.at_most(path.clone(), "cells in this list", indices.len(), limit) {
            for (at, &index) in indices.iter().enumerate() {
                match self.cell(path.then(at), ring, index) {
                    Some(cell) if cells.contains(&cell) => {
                        self.refuse(path.then(at), format!("cell {index} is listed twice"));
                    }
                    cell => cells.extend(cell),
                }
            }
        }
        cells
    }

    fn plan(&mut self, spec: &TerminalSpec) -> Plan {
        let count = spec.rings.len();
        let rings = count.clamp(MIN_RINGS.into(), MAX_RINGS.into()) as u8;
        let mut plan = Plan::bare(rings, 0);
        for (ring, typed) in (1..=rings).zip(&spec.rings) {
            let path = path!["rings", usize::from(ring) - 1];
            for cell in self.cells(path.then("gaps"), ring, &typed.gaps) {
                plan.set_wall(Edge::Inner(cell), false);
            }
            for cell in self.cells(path.then("walls"), ring, &typed.walls) {
                plan.set_wall(Edge::Side(cell), true);
            }
        }
        if usize::from(rings) != count {
            let message = format!("a maze has {MIN_RINGS} to {MAX_RINGS} rings, not {count}");
            self.refuse(path!["rings"], message);
        } else if let Some(exit) = self.cell(path!["exit"], rings, spec.exit) {
            plan.set_exit(exit.index);
        }
        plan
    }

    fn hazards(&mut self, spec: &TerminalSpec, rings: u8) -> Vec<Hazard> {
        let mut hazards: Vec<Hazard> = Vec::new();
        if !self.at_most(path!["hazards"], "hazards", spec.hazards.len(), MAX_HAZARDS) {
            return hazards;
        }
        for (at, &typed) in spec.hazards.iter().enumerate() {
            let path = path!["hazards", at];
            if let Some(hazard) = self.hazard(&path, typed, rings) {
                if let Some(clash) = hazards.iter().find_map(|&other| clash(hazard, other)) {
                    self.refuse(path, clash);
                }
                hazards.push(hazard);
            }
        }
        hazards
    }

    fn place(&mut self, path: &Path, ring: i64, cell: i64, rings: u8) -> Option<Cell> {
        match u8::try_from(ring) {
            Ok(ring) if (1..=rings).contains(&ring) => self.cell(path.then("cell"), ring, cell),
            _ => {
                let message = format!("this maze has rings 1 to {rings}, and no ring {ring}");
                self.refuse(path.then("ring"), message);
                None
            }
        }
    }

    fn hazard(&mut self, path: &Path, typed: HazardSpec, rings: u8) -> Option<Hazard> {
        match typed {
            HazardSpec::Hole { ring, cell } => {
                self.place(path, ring, cell, rings).map(Hazard::Hole)
            }
            HazardSpec::AntiBall { ring, cell } => {
                self.place(path, ring, cell, rings).map(Hazard::AntiBall)
            }
            HazardSpec::Switch { ring, cell, rate } => {
                let cell = self.place(path, ring, cell, rings);
                let rate = self.within(path, "rate", rate, SWITCH_RATE)?;
                Some(Hazard::Switch {
                    cell: cell?,
                    rate_percent: (rate * 100.0).round() as u32,
                })
            }
            HazardSpec::Rotor {
                ring,
                cell,
                span,
                blades,
                deg_per_s,
            } => {
                let cell = self.place(path, ring, cell, rings);
                // With no such ring, what suits no ring at all is still reported.
                let known = u8::try_from(ring)
                    .ok()
                    .filter(|ring| (1..=rings).contains(ring));
                let speed = self.blade_speed(path, deg_per_s, known.unwrap_or(1));
                let cells = i64::from(cells_in_ring(known.unwrap_or(MAX_RINGS)));
                // A clear cell must follow each blade, or the rotor would never let the ball by.
                let blades = self.within(path, "blades", blades, 1..=cells / 2);
                let span = self.within(path, "span", span, 1..=cells / blades.unwrap_or(1) - 1);
                Some(Hazard::Rotor(Rotor {
                    cell: cell?,
                    span: span? as u8,
                    blades: blades? as u8,
                    rad_per_s: speed?.to_radians(),
                }))
            }
        }
    }

    fn blade_speed(&mut self, path: &Path, deg_per_s: f32, ring: u8) -> Option<f32> {
        let limit = (MAX_BLADE_SPEED / f32::from(ring)).to_degrees().floor();
        let fits = (1.0..=limit).contains(&deg_per_s.abs());
        if !fits {
            let message = format!(
                "a rotor on ring {ring} turns 1 to {limit} degrees a second either way, not {deg_per_s:?}"
            );
            self.refuse(path.then("deg_per_s"), message);
        }
        fits.then_some(deg_per_s)
    }

    fn reason(&mut self, path: Path, why: &str) {
        if why.trim().is_empty() {
            self.refuse(path, "give the reason here, in a few words");
        }
    }

    /// What the file says to the check.
    fn claims(&mut self, spec: &TerminalSpec) {
        if let Some(why) = &spec.teaching {
            self.reason(path!["teaching"], why);
        }
        if self.at_most(
            path!["naive"],
            "naive scripts",
            spec.naive.len(),
            MAX_NAIVE_SCRIPTS,
        ) {
            for (at, naive) in spec.naive.iter().enumerate() {
                if let Err(error) = naive.lever.parse::<Script>() {
                    self.refuse(path!["naive", at, "lever"], error.to_string());
                }
            }
        }
        if !self.at_most(path!["needs"], "needs", spec.needs.len(), 3) {
            return;
        }
        for (at, need) in spec.needs.iter().enumerate() {
            let path = path!["needs", at];
            let why = match need {
                NeedSpec::SlackWins { at_least, why } => {
                    self.within(&path, "at_least", *at_least, 0..=100);
                    why
                }
                NeedSpec::TimeFactor { at_least, why } => {
                    self.within(&path, "at_least", *at_least, 0.0..=10.0);
                    why
                }
                NeedSpec::MashPercent { at_most, why } => {
                    self.within(&path, "at_most", *at_most, 0.0..=100.0);
                    why
                }
            };
            self.reason(path.then("why"), why);
            let kind = std::mem::discriminant(need);
            if spec.needs[..at]
                .iter()
                .any(|earlier| std::mem::discriminant(earlier) == kind)
            {
                self.refuse(path, "this need is given twice");
            }
        }
    }
}

/// Why two hazards cannot both be.
fn clash(new: Hazard, old: Hazard) -> Option<String> {
    match (new, old) {
        (Hazard::AntiBall(_), Hazard::AntiBall(_)) => {
            Some("a maze has at most one anti-ball".into())
        }
        (Hazard::Rotor(a), Hazard::Rotor(b)) => (a.cell.ring == b.cell.ring).then(|| {
            format!(
                "ring {} has a rotor already; give that one more `blades`",
                a.cell.ring
            )
        }),
        (Hazard::Rotor(_), _) | (_, Hazard::Rotor(_)) => None,
        _ => (new.cell() == old.cell())
            .then(|| format!("{} is taken by the {} before this", old.cell(), old.kind())),
    }
}
