//! A maze as an SVG picture. Every mark differs from the others in shape as well as colour.

mod play;
mod svg;

use std::fmt::{self, Display, Formatter};

use labyrinth_text::Escaped;

use crate::fairness::Played;
use crate::{BALL_RADIUS, Cell, HazardKind, Loss, Maze, Part, Survey, WALL_THICKNESS, polar};
use play::Whose;
pub use svg::SvgFigures;
use svg::{INK, line, place};

const PAPER: &str = "#f6efdf";
const FLOOR: &str = "#ead9ae";
const NUMBER: &str = "#5e4a28";
const ROUTE: &str = "#1f7a4d";
const DANGER: &str = "#b3261e";

/// The picture's size, and the disc's place in it, in pixels.
const WIDTH: f32 = 1000.0;
const HEIGHT: f32 = 1150.0;
const AXLE: [f32; 2] = [500.0, 560.0];
const DISC_RADIUS: f32 = 470.0;

/// How far a cell's number stands from the cell's anticlockwise side, as a share of its width.
/// The route goes through gaps at a half.
const NUMBER_ALONG: f32 = 0.26;

/// Room around the outer wall for the exit's arrow, in ring widths.
const MARGIN: f32 = 0.9;

/// What to draw. Its text form is the SVG.
pub struct Drawing<'a> {
    pub maze: &'a Maze,
    pub title: &'a str,
    /// Marks the route and its faults.
    pub survey: Option<&'a Survey>,
    /// Traces where the ball really went.
    pub played: Option<&'a Played>,
    /// Marks where balls were lost, and how many.
    pub losses: &'a [(Loss, u32)],
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="DejaVu Sans, sans-serif" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        writeln!(
            f,
            r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="{PAPER}"/>"#
        )?;
        self.heading(f)?;
        // Ring widths from here on, with y down as SVG has it.
        writeln!(
            f,
            r#"<g transform="translate({} {}) scale({})" fill="none">"#,
            AXLE[0],
            AXLE[1],
            self.scale()
        )?;
        self.disc(f)?;
        writeln!(f, "</g>")?;
        self.cell_numbers(f)?;
        self.legend(f)?;
        writeln!(f, "</svg>")
    }
}

impl Drawing<'_> {
    /// Pixels to a ring width.
    fn scale(&self) -> f32 {
        DISC_RADIUS / (self.maze.radius() + MARGIN)
    }

    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let seconds = |time: crate::Ticks| (time.seconds() * 10.0).round() / 10.0;
        let mut facts = format!(
            "{} rings, {} s",
            self.maze.rings(),
            seconds(self.maze.time_limit())
        );
        if let Some(played) = self.played {
            facts += &format!(
                "; the path takes {} s, and its seconds are numbered",
                seconds(played.time)
            );
        }
        let size = (1500.0 / self.title.chars().count().max(1) as f32).min(30.0);
        let title = Escaped(self.title);
        writeln!(
            f,
            r#"<text x="30" y="48" font-size="{size:.0}" font-weight="bold" fill="{INK}">{title}</text>"#
        )?;
        writeln!(
            f,
            r#"<text x="30" y="78" font-size="19" fill="{INK}">{facts}</text>"#
        )
    }

    fn disc(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let maze = self.maze;
        writeln!(f, r#"<circle r="{}" fill="{FLOOR}"/>"#, maze.radius())?;
        let stances = maze.starting_stances();
        let [under, over] = Part::flatten(&maze.parts(), |slot| stances[slot.index]);
        SvgFigures(&under).fmt(f)?;
        for wall in maze.walls() {
            line(f, wall.points(), INK, WALL_THICKNESS, "")?;
        }
        SvgFigures(&over).fmt(f)?;
        writeln!(
            f,
            r#"<circle r="{BALL_RADIUS}" fill="white" stroke="{INK}" stroke-width="0.05"/>"#
        )?;
        let exit_rad = maze.exit().middle_rad();
        let tip =
            |out: f32, aside: f32| polar(maze.radius() + out, exit_rad + aside / maze.radius());
        line(
            f,
            [tip(0.35, -0.25), tip(0.7, 0.0), tip(0.35, 0.25)],
            INK,
            0.1,
            "",
        )?;

        if let Some(survey) = self.survey {
            line(
                f,
                route_points(&survey.route),
                ROUTE,
                0.11,
                r#" stroke-dasharray="0.01 0.22""#,
            )?;
        }
        if let Some(played) = self.played {
            play::overlay(f, played)?;
        }
        play::losses(f, self.losses)?;
        self.faults()
            .try_for_each(|cell| place(f, polar(cell.ring.into(), cell.middle_rad()), Mark::Fault))
    }

    fn faults(&self) -> impl Iterator<Item = Cell> {
        self.survey
            .into_iter()
            .flat_map(|s| s.drop_outs.iter().chain(&s.unbacked_gaps))
            .copied()
    }

    /// The numbers that a file uses for the cells, each on a halo that lines pass behind.
    fn cell_numbers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scale = self.scale();
        let size = (0.24 * scale).clamp(10.0, 18.0);
        writeln!(
            f,
            r#"<g font-size="{size:.0}" text-anchor="middle" fill="{NUMBER}" stroke="{FLOOR}" stroke-width="{:.1}" paint-order="stroke">"#,
            0.4 * size
        )?;
        for cell in Cell::all(self.maze.rings()).skip(1) {
            let bearing_rad = cell.start_rad() + NUMBER_ALONG * cell.width_rad();
            let [x, y] = polar((f32::from(cell.ring) + 0.28) * scale, bearing_rad);
            let (x, y) = (AXLE[0] + x, AXLE[1] - y + 0.36 * size);
            writeln!(f, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, cell.index)?;
        }
        writeln!(f, "</g>")
    }

    fn legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let route = self
            .survey
            .filter(|survey| !survey.route.is_empty())
            .map(|_| (Mark::Route, "route"));
        let path = self
            .played
            .map(|_| (Mark::Path(Whose::MazeBall), "ball's path"));
        let other_path = (self.played.and_then(|played| played.other_paths().next()))
            .map(|_| (Mark::Path(Whose::OtherBall), "other ball"));
        let lost = self.losses.first().map(|_| (Mark::Lost, "balls lost"));
        let faults = self.faults().next().map(|_| (Mark::Fault, "awkward gap"));
        let hazards = self
            .maze
            .hazard_kinds()
            .into_iter()
            .map(|kind| (Mark::Hazard(kind), kind.name()));
        let entries = [route, path, other_path, lost]
            .into_iter()
            .flatten()
            .chain(hazards)
            .chain(faults);
        for (at, (mark, name)) in entries.enumerate() {
            let (x, y) = (45 + 230 * (at % 4), 1054 + 36 * (at / 4));
            writeln!(
                f,
                r#"<g transform="translate({x} {y}) scale(44)">{mark}</g>"#
            )?;
            writeln!(
                f,
                r#"<text x="{}" y="{}" font-size="20" fill="{INK}">{name}</text>"#,
                x + 32,
                y + 7
            )?;
        }
        Ok(())
    }
}

/// A sign about one ring width across, around the origin.
#[derive(Clone, Copy)]
enum Mark {
    Route,
    Path(Whose),
    Lost,
    Fault,
    Hazard(HazardKind),
}

impl Display for Mark {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let dash = [[-0.44, 0.0], [0.46, 0.0]];
        match self {
            Self::Route => line(f, dash, ROUTE, 0.11, r#" stroke-dasharray="0.01 0.22""#),
            Self::Path(whose) => play::path(f, *whose, dash),
            Self::Lost => play::lost("").fmt(f),
            Self::Fault => write!(
                f,
                r#"<path d="M-.17-.17L.17.17M-.17.17L.17-.17" stroke="{DANGER}" stroke-width="0.1"/>"#
            ),
            Self::Hazard(kind) => SvgFigures(&kind.icon()).fmt(f),
        }
    }
}

/// Along the middle of each corridor, and straight through each gap.
fn route_points(route: &[Cell]) -> Vec<[f32; 2]> {
    let gaps = route
        .array_windows()
        .filter(|[from, to]| from.ring != to.ring);
    let stops = gaps.map(|&[from, to]| (from, from.max(to), to.ring));
    let exit = route.last().map(|&last| (last, last, last.ring + 1));
    let mut line = Vec::new();
    let (mut entered, mut at_rad) = (0, 0.0);
    for (last, gap, next_ring) in stops.chain(exit) {
        let run = route[entered..]
            .iter()
            .take_while(|cell| cell.ring == last.ring)
            .count();
        let cells = &route[entered..entered + run];
        // Counted cell by cell, since a run can be longer than half a turn.
        let step_rad = |&[from, to]: &[Cell; 2]| {
            crate::grid::shortest_turn(to.middle_rad() - from.middle_rad())
        };
        let turn_rad = cells[0].middle_rad() - at_rad
            + cells.array_windows().map(step_rad).sum::<f32>()
            + gap.middle_rad()
            - last.middle_rad();
        let radius = if last.ring == 0 {
            0.0
        } else {
            f32::from(last.ring) + 0.5
        };
        let pieces = 6 * run;
        line.extend(
            (0..=pieces).map(|at| polar(radius, at_rad + turn_rad * at as f32 / pieces as f32)),
        );
        (entered, at_rad) = (entered + run, gap.middle_rad());
        line.push(polar(f32::from(next_ring) + 0.5, at_rad));
    }
    line
}
