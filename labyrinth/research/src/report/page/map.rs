//! A section's three maps: every player's path, where the time went, and where they erred.

use std::collections::{BTreeMap, BTreeSet};

use labyrinth_text::Escaped;

use super::text::{CONDITION_KEY, condition_class};
use crate::measures::{Step, is_scored, shortest_walk};
use crate::report::cohort::Entry;
use labyrinth_rules::campaign::Area;
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::Section;

/// The heat map's steps of colour. The style sheet has a class for each.
const HEAT_LEVELS: usize = 6;

/// The hottest colour stands for at least this long, so that merely walking by stays pale.
const LEAST_HOTTEST_S: f64 = 3.0;

/// Paths are spread over this share of a corridor's width, so that they show side by side.
const PATH_SPREAD: f64 = 0.8;

pub(super) struct Map<'a> {
    section: &'a Section,
    /// In a campaign the way through the gate points up, as it does on the clue.
    turned: bool,
    shortest: Vec<Square>,
    /// The floor is drawn once, under this id.
    anchor: &'a str,
}

impl<'a> Map<'a> {
    pub fn of(area: &'a Area, anchor: &'a str) -> Option<Self> {
        let (section, shortest) = (
            area.section.as_deref()?,
            shortest_walk(area).unwrap_or_default(),
        );
        Some(Self {
            section,
            turned: area.maze.is_some(),
            shortest,
            anchor,
        })
    }

    /// Where a square's centre is drawn.
    fn at(&self, square: Square) -> (i32, i32) {
        let grid = &self.section.grid;
        match self.turned {
            true => (
                grid.columns() - 1 - square.column,
                grid.rows() - 1 - square.row,
            ),
            false => (square.column, square.row),
        }
    }

    fn open(&self, out: &mut String, title: &str) {
        let (width, height) = (self.section.grid.columns(), self.section.grid.rows());
        put!(
            out,
            "<figure><h4>{title}</h4><svg class=\"map\" viewBox=\"-.5 -.5 {width} {height}\" role=\"img\" aria-label=\"{title}\">"
        );
        put!(out, "<use href=\"#{}\"/>", self.anchor);
    }

    fn define_floor(&self, out: &mut String) {
        let grid = &self.section.grid;
        put!(
            out,
            "<defs><g id=\"{}\"><path class=\"rock\" d=\"M-.5-.5h{}v{}H-.5z\"/>",
            self.anchor,
            grid.columns(),
            grid.rows()
        );
        *out += "<path class=\"floor\" d=\"";
        for start in grid
            .open_squares()
            .filter(|square| grid.is_wall(square.offset(-1, 0)))
        {
            let length = (0..)
                .take_while(|&along| grid.is_open(start.offset(along, 0)))
                .count() as i32;
            let (x, y) = self.at(if self.turned {
                start.offset(length - 1, 0)
            } else {
                start
            });
            put!(
                out,
                "M{} {}h{length}v1h-{length}z",
                f64::from(x) - 0.5,
                f64::from(y) - 0.5
            );
        }
        *out += "\"/></g></defs>";
    }

    /// The things on the floor, which go over everything else.
    fn close(&self, out: &mut String, caption: &str) {
        let section = self.section;
        for door in section.barriers() {
            let (x, y) = self.at(door.square);
            put!(
                out,
                "<path class=\"door\" d=\"M{x} {y}m-.4-.4h.8v.8h-.8z\"><title>door</title></path>"
            );
        }
        for plate in section.plates.iter().flat_map(|plates| &plates.plates) {
            let (x, y) = self.at(plate.square);
            let corners: Vec<_> = plate
                .symbol
                .outline()
                .iter()
                .map(|[x, y]| format!("{x:.2},{:.2}", -y))
                .collect();
            put!(
                out,
                "<polygon class=\"ink\" transform=\"translate({x} {y}) scale(.45)\" points=\"{}\"/>",
                corners.join(" ")
            );
        }
        let ((x, y), way) = (
            self.at(section.entrance),
            if self.turned { -1.0 } else { 1.0 },
        );
        put!(
            out,
            "<path class=\"start\" d=\"M{x} {y}m-.5 {}h1l-.5 {}z\"><title>entrance</title></path>",
            -0.4 * way,
            0.85 * way
        );
        if let Some((x, y)) = self.shortest.last().map(|&goal| self.at(goal)) {
            put!(
                out,
                "<circle class=\"goal\" cx=\"{x}\" cy=\"{y}\" r=\".5\"><title>goal</title></circle>"
            );
        }
        put!(out, "</svg><figcaption>{caption}</figcaption></figure>");
    }

    fn draw_shortest(&self, out: &mut String) {
        let points: Vec<_> = self
            .shortest
            .iter()
            .map(|&square| self.at(square))
            .map(|(x, y)| format!("{x},{y}"))
            .collect();
        put!(
            out,
            "<polyline class=\"shortest\" points=\"{}\"/>",
            points.join(" ")
        );
    }

    pub fn paths(&self, out: &mut String, entries: &[Entry]) {
        self.open(out, "Every player’s path");
        self.define_floor(out);
        self.draw_shortest(out);
        let mut sorted: Vec<_> = entries.iter().collect();
        sorted.sort_by_key(|entry| entry.has_hold());
        let width_px = (14.0 / sorted.len() as f64).clamp(1.0, 3.0);
        for (at, entry) in sorted.iter().enumerate() {
            let shift = PATH_SPREAD * ((at as f64 + 0.5) / sorted.len() as f64 - 0.5);
            let class = condition_class(entry.has_hold());
            put!(
                out,
                "<path class=\"walk {class}\" stroke-width=\"{width_px:.1}\" transform=\"translate({shift:.3} {shift:.3})\" d=\""
            );
            self.draw_walk(out, &entry.trial.path);
            put!(
                out,
                "\"><title>{}: {}</title></path>",
                Escaped(&entry.run.participant()),
                entry.trial.end.name()
            );
        }
        let goal = if self.turned { "Ball Key" } else { "exit" };
        self.close(out, &format!("{CONDITION_KEY} <span class=\"key best\">shortest</span> <span class=\"key ball\">{goal}</span>"));
    }

    /// A move that is drawn already is left out, so that an hour of being lost stays small.
    fn draw_walk(&self, out: &mut String, path: &[Step]) {
        let (mut drawn, mut pen) = (BTreeSet::new(), None);
        for pair in path.windows(2) {
            let (from, to) = (pair[0].square, pair[1].square);
            let inside = self.section.grid.contains(from) || self.section.grid.contains(to);
            if pair[1].jumped || !inside || !drawn.insert((from.min(to), from.max(to))) {
                continue;
            }
            let ((from_x, from_y), (x, y)) = (self.at(from), self.at(to));
            if pen.replace(to) != Some(from) {
                put!(out, "M{from_x} {from_y}");
            }
            put!(out, "L{x} {y}");
        }
    }

    pub fn heat(&self, out: &mut String, entries: &[Entry]) {
        let mut seconds = BTreeMap::<Square, f64>::new();
        for trial in entries.iter().map(|entry| entry.trial) {
            let departures = trial
                .path
                .iter()
                .skip(1)
                .map(|step| step.tick)
                .chain([trial.ended]);
            for (step, left) in trial.path.iter().zip(departures) {
                *seconds.entry(step.square).or_default() +=
                    (left - step.tick).rounded_seconds() / entries.len() as f64;
            }
        }
        seconds.retain(|&square, _| self.section.grid.is_open(square));
        let most = seconds.values().copied().fold(LEAST_HOTTEST_S, f64::max);
        let mut levels: [String; HEAT_LEVELS] = Default::default();
        for (&square, time) in &seconds {
            let (level, (x, y)) = (
                ((time / most).sqrt() * HEAT_LEVELS as f64) as usize,
                self.at(square),
            );
            put!(
                levels[level.min(HEAT_LEVELS - 1)],
                "M{x} {y}m-.5-.5h1v1h-1z"
            );
        }
        self.open(out, "Where the time went");
        let mut ramp = String::new();
        for (level, squares) in levels.iter().enumerate() {
            put!(out, "<path class=\"heat heat{level}\" d=\"{squares}\"/>");
            put!(ramp, "<i class=\"heat{level}\"></i>");
        }
        self.close(
            out,
            &format!("0 <span class=\"ramp\">{ramp}</span> {most:.1} s on a square, per trial"),
        );
    }

    pub fn errors(&self, out: &mut String, entries: &[Entry]) {
        let mut junctions = BTreeMap::<Square, (usize, usize)>::new();
        for turn in entries
            .iter()
            .flat_map(|entry| &entry.trial.turns)
            .filter(|turn| turn.first_met)
        {
            let (wrong, all) = junctions.entry(turn.square).or_default();
            (*wrong, *all) = (*wrong + usize::from(turn.is_wrong()), *all + 1);
        }
        self.open(out, "Junctions where they erred");
        self.draw_shortest(out);
        for (&square, &(wrong, all)) in &junctions {
            let (x, y) = self.at(square);
            let class = match wrong {
                0 => "passed",
                _ if self.shortest.contains(&square) => "erred",
                _ => "erred astray",
            };
            let radius = if wrong == 0 {
                0.2
            } else {
                0.5 + 0.45 * (wrong as f64 / entries.len() as f64).sqrt()
            };
            put!(
                out,
                "<g class=\"{class}\"><title>{square}: {wrong} wrong of {all}</title><circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.2}\"/>"
            );
            if wrong > 0 {
                put!(
                    out,
                    "<text transform=\"translate({x} {y}) scale(.06)\" y=\"4.5\">{wrong}</text>"
                );
            }
            *out += "</g>";
        }
        let caption = match is_scored(self.section) {
            true => {
                "Players who <span class=\"key wrong\">left the route</span> or <span class=\"key further\">strayed further</span>"
            }
            false => "Turns are not judged where pursuers force detours.",
        };
        self.close(out, caption);
    }
}
