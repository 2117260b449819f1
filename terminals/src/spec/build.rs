//! Checks the meaning of a spec and makes its [`Maze`].

use std::ops::RangeInclusive;

use labyrinth_text::{Path, Problem, path};

use super::{FORMAT_VERSION, Medals, NeedSpec, TerminalSpec};
use crate::judge::Judge;
use crate::{Cell, Edge, MAX_RINGS, MIN_RINGS, Maze, Plan, Script, Ticks, cells_in_ring, pieces};

const TIME_S: RangeInclusive<f32> = 1.0..=600.0;
const MAX_NAME_LENGTH: usize = 80;
const MAX_IDEA_LENGTH: usize = 240;
const MAX_NAIVE_SCRIPTS: usize = 100;

impl TerminalSpec {
    /// The maze, or every error of meaning. A maze with no route builds; the check refuses it.
    pub fn build(&self) -> Result<Maze, Vec<Problem>> {
        let mut judge = Judge::default();
        judge.header(self);
        let plan = judge.plan(self);
        let hazards = pieces::check_all(&mut judge, &self.hazards, &plan);
        judge.help(self);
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
            solution: self.solution_script(),
        })
    }
}

impl Judge {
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

    fn reason(&mut self, path: Path, why: &str) {
        if why.trim().is_empty() {
            self.refuse(path, "give the reason here, in a few words");
        }
    }

    /// What the file offers to the player.
    fn help(&mut self, spec: &TerminalSpec) {
        if let Some(idea) = &spec.idea {
            if idea.trim().is_empty() {
                self.refuse(
                    path!["idea"],
                    "give the idea here in one sentence, or leave it out",
                );
            }
            let length = idea.chars().count();
            self.at_most(
                path!["idea"],
                "characters in the idea",
                length,
                MAX_IDEA_LENGTH,
            );
        }
        if let Some(Err(error)) = spec.solution.as_deref().map(str::parse::<Script>) {
            self.refuse(path!["solution"], error.to_string());
        }
        if let Some(Medals {
            gold,
            silver,
            bronze,
        }) = spec.medals_s
        {
            let mut least_s = 0.1;
            for (medal, time_s) in [("gold", gold), ("silver", silver), ("bronze", bronze)] {
                let range = least_s..=*TIME_S.end();
                least_s = self
                    .within(&path!["medals_s"], medal, time_s, range)
                    .unwrap_or(least_s);
            }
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
