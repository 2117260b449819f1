//! A section's three maps: every player's path, where the time went, and where they erred.

use std::collections::{BTreeMap, BTreeSet};

use labyrinth_rules::campaign::Area;
use labyrinth_rules::clue::landmark_icon;
use labyrinth_rules::grid::Square;
use labyrinth_rules::section::Section;
use maud::{Markup, PreEscaped, html};

use super::text::{condition_class, condition_key};
use crate::measures::{Step, is_scored, onward_walk, shortest_walk};
use crate::report::cohort::Entry;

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
    /// From the end of that to the exit.
    onward: Vec<Square>,
    /// The floor is drawn once, under this id.
    anchor: &'a str,
}

impl<'a> Map<'a> {
    pub fn of(area: &'a Area, anchor: &'a str) -> Option<Self> {
        let (section, shortest) = (
            area.section.as_ref()?,
            shortest_walk(area).unwrap_or_default(),
        );
        Some(Self {
            section,
            turned: area.maze.is_some(),
            onward: onward_walk(section, &shortest).unwrap_or_default(),
            shortest,
            anchor,
        })
    }

    /// Where a square's centre is drawn.
    fn at(&self, Square { column, row }: Square) -> String {
        let grid = &self.section.grid;
        match self.turned {
            true => format!("{},{}", grid.columns() - 1 - column, grid.rows() - 1 - row),
            false => format!("{column},{row}"),
        }
    }

    /// Draws a shape about a square's centre.
    fn on(&self, square: Square, shape: Markup) -> Markup {
        html! { g transform={ "translate(" (self.at(square)) ")" } { (shape) } }
    }

    fn figure(&self, title: &str, marks: Markup, caption: Markup) -> Markup {
        let (section, grid) = (self.section, &self.section.grid);
        let arrow = if self.turned {
            "M-.5 .4h1l-.5-.85z"
        } else {
            "M-.5-.4h1l-.5 .85z"
        };
        html! { figure {
            h4 { (title) }
            svg.map viewBox={ "-.5 -.5 " (grid.columns()) " " (grid.rows()) } role="img" aria-label=(title) {
                use href={ "#" (self.anchor) } {}
                (marks)
                @for door in section.barriers() {
                    (self.on(door.square, html! { path.door d="M-.4-.4h.8v.8h-.8z" { title { "door" } } }))
                }
                @for plate in section.plates.iter().flat_map(|plates| &plates.plates) {
                    (self.on(plate.square, html! {
                        polygon.ink transform="scale(.45 -.45)"
                            points={ @for [x, y] in plate.symbol.outline().iter() { (format!("{x:.2},{y:.2} ")) } } {}
                    }))
                }
                (self.on(section.entrance, html! { path.start d=(arrow) { title { "entrance" } } }))
                @if let Some(&goal) = self.shortest.last() {
                    (self.on(goal, html! { circle.goal r=".5" { title { "goal" } } }))
                }
            }
            figcaption { (caption) }
        } }
    }

    fn floor(&self) -> Markup {
        let grid = &self.section.grid;
        let starts = (grid.open_squares()).filter(|square| grid.is_wall(square.offset(-1, 0)));
        let stretch = |start: Square| {
            let is_open = |&along: &i32| grid.is_open(start.offset(along, 0));
            let length = (0..).take_while(is_open).count() as i32;
            let left = self.at(start.offset(if self.turned { length - 1 } else { 0 }, 0));
            format!("M{left}m-.5-.5h{length}v1h-{length}z")
        };
        html! { defs { g id=(self.anchor) {
            rect.rock x="-.5" y="-.5" width=(grid.columns()) height=(grid.rows()) {}
            path.floor d=(starts.map(stretch).collect::<String>()) {}
            @for landmark in &self.section.landmarks {
                (self.on(landmark.square, html! {
                    circle.niche r=".5" {}
                    g.landmark transform="scale(.38)" { (PreEscaped(landmark_icon(landmark.kind))) }
                }))
            }
        } } }
    }

    fn shortest(&self) -> Markup {
        html! { polyline.shortest points={ @for &square in self.shortest.iter().chain(&self.onward) { (self.at(square)) " " } } {} }
    }

    pub fn paths(&self, entries: &[Entry]) -> Markup {
        let mut sorted = entries.to_vec();
        sorted.sort_by_key(Entry::is_aided);
        let count = sorted.len() as f64;
        let marks = html! {
            (self.floor())
            (self.shortest())
            @for (at, entry) in sorted.iter().enumerate() {
                @let shift = PATH_SPREAD * ((at as f64 + 0.5) / count - 0.5);
                path class={ "walk " (condition_class(entry.is_aided())) }
                    stroke-width=(format!("{:.1}", (14.0 / count).clamp(1.0, 3.0)))
                    transform=(format!("translate({shift:.3} {shift:.3})"))
                    d=(self.walk(entry.stay().map_or(&[], |stay| &stay.path)))
                { title { (entry.run.known_as()) ": " (entry.trial.end.name()) } }
            }
        };
        let caption = html! {
            @if sorted[0].is_aided() != sorted[sorted.len() - 1].is_aided() { (condition_key(sorted[0].run.compare())) " " }
            span.key.best { "shortest" } " "
            span.whole { @if self.turned { "▲" } @else { "▼" } " entrance" } " "
            span.key.ball { @if self.turned { "Ball Key" } @else { "exit" } }
        };
        self.figure("Every player’s path", marks, caption)
    }

    /// A move that is drawn already is left out, so that an hour of being lost stays small.
    fn walk(&self, path: &[Step]) -> String {
        let (mut outline, mut drawn, mut pen) = (String::new(), BTreeSet::new(), None);
        for pair in path.windows(2) {
            let (from, to) = (pair[0].square, pair[1].square);
            if pair[1].jumped || !drawn.insert((from.min(to), from.max(to))) {
                continue;
            }
            if pen.replace(to) != Some(from) {
                outline += &format!("M{}", self.at(from));
            }
            outline += &format!("L{}", self.at(to));
        }
        outline
    }

    pub fn heat(&self, entries: &[Entry]) -> Markup {
        let mut seconds = BTreeMap::<Square, f64>::new();
        let stays = entries
            .iter()
            .filter_map(Entry::stay)
            .filter(|stay| !stay.incomplete);
        for (&square, time) in stays.clone().flat_map(|stay| &stay.time_on) {
            *seconds.entry(square).or_default() += time.rounded_seconds();
        }
        let players = stays.count() as f64;
        seconds.values_mut().for_each(|time| *time /= players);
        seconds.retain(|&square, _| self.section.grid.is_open(square));
        let most = seconds.values().copied().fold(LEAST_HOTTEST_S, f64::max);
        let mut levels: [String; HEAT_LEVELS] = Default::default();
        for (&square, time) in &seconds {
            let level = ((time / most).sqrt() * HEAT_LEVELS as f64) as usize;
            levels[level.min(HEAT_LEVELS - 1)] += &format!("M{}m-.5-.5h1v1h-1z", self.at(square));
        }
        let marks = html! {
            @for (level, squares) in levels.iter().enumerate() { path class={ "heat heat" (level) } d=(squares) {} }
        };
        let caption = html! {
            "0 " span.ramp { @for level in 0..HEAT_LEVELS { i class={ "heat" (level) } {} } }
            (format!(" {most:.1} s on a square, per player"))
        };
        self.figure("Where the time went", marks, caption)
    }

    /// `fork` is one that a finding names.
    pub fn errors(&self, entries: &[Entry], fork: Option<Square>) -> Markup {
        let mut junctions = BTreeMap::<Square, (usize, usize)>::new();
        let turns = entries.iter().flat_map(|entry| &entry.trial.turns);
        for turn in turns.filter(|turn| turn.first_met) {
            let (wrong, all) = junctions.entry(turn.square).or_default();
            (*wrong, *all) = (*wrong + usize::from(turn.is_wrong()), *all + 1);
        }
        let marks = html! {
            (self.shortest())
            @for (&square, &(wrong, all)) in &junctions {
                @let radius = 0.5 + 0.45 * (wrong as f64 / entries.len() as f64).sqrt();
                (self.on(square, html! {
                    title { (square) ": " (wrong) " wrong of " (all) }
                    @if fork == Some(square) { circle.named r="1.5" {} }
                    @if wrong == 0 {
                        circle.won r=".2" {}
                    } @else {
                        g.erred.astray[!self.shortest.contains(&square)] {
                            circle r=(format!("{radius:.2}")) {}
                            text transform="scale(.06)" y="4.5" { (wrong) }
                        }
                    }
                }))
            }
        };
        let caption = html! {
            @if is_scored(self.section) {
                "Players who " span.key.wrong { "left the route" } " or " span.key.further { "strayed further" }
                @if let Some(Square { column, row }) = fork { br; "The wide ring is the fork at column " (column) ", row " (row) "." }
            } @else {
                "Turns are not judged where pursuers force detours."
            }
        };
        self.figure("Junctions where they erred", marks, caption)
    }
}
