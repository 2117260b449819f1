//! Paints the panel: its walls and hazards, the survey's marks, and a replay.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use labyrinth_editing::draft::terminal::{self as draft, Target};
use labyrinth_terminals::fairness::{Obstacle, Played, Slack};
use labyrinth_terminals::{
    BALL_RADIUS, Cell, Edge, Maze, Part, Slot, Survey, TICK_SECONDS, TerminalView, WALL_THICKNESS,
    Wall, polar,
};

use super::super::widgets::{DANGER, ROUTE};
use super::{Tool, figures, marks};
use crate::game::ui::theme;

pub(super) const PLATE: Color32 = Color32::from_rgb(0xdc, 0xc0, 0x84);
const FAINT: Color32 = Color32::from_rgb(0xbf, 0xa2, 0x66);
pub(super) const CUT_OFF: Color32 = Color32::from_rgb(0x8c, 0x7a, 0x5c);

/// Room outside the outer wall for the exit's arrow, in ring widths.
const MARGIN: f32 = 0.75;

/// Pieces in the curve across one cell.
const PIECES: usize = 6;

/// Where the panel is in the window.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    centre: Pos2,
    /// In points.
    pub ring_width: f32,
    /// Clockwise.
    pub turn_rad: f32,
}

impl Disc {
    pub fn fitting(room: Rect, rings: u8) -> Self {
        let ring_width = room.size().min_elem().max(1.0) / 2.0 / (f32::from(rings) + 1.0 + MARGIN);
        Self {
            centre: room.center(),
            ring_width,
            turn_rad: 0.0,
        }
    }

    pub fn to_screen(self, [x, y]: [f32; 2]) -> Pos2 {
        let (sin, cos) = self.turn_rad.sin_cos();
        self.centre + vec2(x * cos + y * sin, x * sin - y * cos) * self.ring_width
    }

    /// For a disc that is not turned.
    pub fn to_panel(self, at: Pos2) -> [f32; 2] {
        [
            (at.x - self.centre.x) / self.ring_width,
            (self.centre.y - at.y) / self.ring_width,
        ]
    }

    pub fn paint(self, painter: &Painter, maze: &Maze, survey: &Survey) {
        self.plate(painter, maze);
        let mut shade = Mesh::default();
        for &cell in &survey.unreachable {
            self.fill(&mut shade, cell, CUT_OFF);
        }
        painter.add(shade);
        for cell in Cell::all(maze.rings()).skip(1) {
            for edge in [Edge::Inner(cell), Edge::Side(cell)]
                .into_iter()
                .filter(|&edge| !maze.plan().has_wall(edge))
            {
                self.line(painter, edge.wall().points(), Stroke::new(1.0, FAINT));
            }
        }
        self.line(
            painter,
            route_line(&survey.route, maze),
            Stroke::new((self.ring_width * 0.1).max(2.0), ROUTE),
        );
        self.fittings(painter, maze, None);
        let size = (self.ring_width * 0.24).max(5.0);
        let gap_of = |cell: Cell| self.to_screen(polar(cell.ring.into(), cell.middle_rad()));
        for &cell in &survey.drop_outs {
            marks::drop_out(painter, gap_of(cell), size);
        }
        for &cell in &survey.unbacked_gaps {
            marks::unbacked(painter, gap_of(cell), size);
        }
        marks::ball(painter, self.centre, BALL_RADIUS * self.ring_width);
    }

    /// Rings each of the things that shut the way out.
    pub fn paint_obstacles(self, painter: &Painter, obstacles: &[Obstacle]) {
        for obstacle in obstacles {
            marks::obstacle(
                painter,
                self.to_screen(obstacle.middle()),
                self.ring_width * 0.42,
            );
        }
    }

    /// Counts the balls that each player lost in each cell, to either side of the cell's middle.
    pub fn paint_losses(self, painter: &Painter, slack: &Slack) {
        let players = [
            (marks::Loser::Heedless, &slack.heedless, 0.16),
            (marks::Loser::Careful, &slack.careful, 0.84),
        ];
        for (loser, tally, along) in players {
            let mut counts = BTreeMap::<Cell, u32>::new();
            for (loss, count) in tally.losses() {
                *counts.entry(loss.cell).or_default() += count;
            }
            for (cell, count) in counts {
                let point = polar(
                    f32::from(cell.ring) + 0.62,
                    cell.start_rad() + along * cell.width_rad(),
                );
                marks::lost(painter, self.to_screen(point), loser, &count.to_string());
            }
        }
    }

    pub fn paint_replay(
        self,
        painter: &Painter,
        maze: &Maze,
        played: &Played,
        tick: usize,
        name: &str,
    ) {
        let view = &played.views[tick];
        self.plate(painter, maze);
        self.line(
            painter,
            played.path().take(tick + 1).step_by(3),
            Stroke::new(1.5, ROUTE),
        );
        self.fittings(painter, maze, Some(view));
        view.ball.inspect(|ball| {
            marks::ball(
                painter,
                self.to_screen(ball.position),
                BALL_RADIUS * self.ring_width,
            )
        });
        let state = match played.outcome {
            _ if tick + 1 < played.views.len() && view.lever > 0.1 => "lever right ↻",
            _ if tick + 1 < played.views.len() && view.lever < -0.1 => "lever left ↺",
            _ if tick + 1 < played.views.len() => "lever at rest",
            outcome => outcome.describe(),
        };
        let words = format!("{name}\n{:.1} s\n{state}", tick as f32 * TICK_SECONDS);
        painter.text(
            painter.clip_rect().left_top(),
            Align2::LEFT_TOP,
            words,
            FontId::proportional(14.0),
            theme::IVORY,
        );
    }

    /// Shows what a click would do.
    pub fn paint_hover(self, painter: &Painter, maze: &Maze, tool: Tool, point: [f32; 2]) {
        let (rings, width) = (maze.rings(), self.wall_width() + 3.0);
        let rim = |cell: Cell| Wall::Arc {
            radius: maze.radius(),
            from_rad: cell.start_rad(),
            to_rad: cell.start_rad() + cell.width_rad(),
        };
        let (wall, colour) = match (tool, draft::target_at(point, rings)) {
            (Tool::Hazard(kind), _) if !draft::slides(kind) => {
                let mut glow = Mesh::default();
                Cell::containing(point, rings)
                    .inspect(|&cell| self.fill(&mut glow, cell, Color32::from_white_alpha(80)));
                painter.add(glow);
                return;
            }
            (_, None) => return,
            (Tool::Hazard(_) | Tool::Door, Some(Target::Rim(_))) => return,
            (Tool::Hazard(_) | Tool::Door, Some(Target::Edge(edge))) => (edge.wall(), theme::IVORY),
            (Tool::Exit, _) | (_, Some(Target::Rim(_))) => {
                (rim(draft::rim_cell(point, rings)), theme::IVORY)
            }
            (_, Some(Target::Edge(edge))) if maze.plan().has_wall(edge) => (edge.wall(), DANGER),
            (_, Some(Target::Edge(edge))) => (edge.wall(), theme::TEAL),
        };
        self.line(
            painter,
            wall.points(),
            Stroke::new(width, colour.gamma_multiply(0.7)),
        );
    }

    fn wall_width(self) -> f32 {
        (WALL_THICKNESS * self.ring_width).max(2.5)
    }

    fn plate(self, painter: &Painter, maze: &Maze) {
        painter.circle(
            self.centre,
            (maze.radius() + MARGIN - 0.1) * self.ring_width,
            PLATE,
            (2.0, theme::TARNISH),
        );
    }

    /// Walls, exit and hazards: as they start, or as they are in `view`.
    fn fittings(self, painter: &Painter, maze: &Maze, view: Option<&TerminalView>) {
        let (width, starting) = (self.wall_width(), maze.starting_stances());
        let stance = |slot: Slot| view.map_or(starting[slot.index], |view| view.stance(slot));
        let [under, over] = Part::flatten(&maze.parts(), stance);
        figures::paint(painter, &under, |point| self.to_screen(point));
        for points in maze.walls().into_iter().map(Wall::points) {
            for &end in [points.first(), points.last()].into_iter().flatten() {
                painter.circle_filled(self.to_screen(end), width / 2.0, theme::WALNUT);
            }
            self.line(painter, points, Stroke::new(width, theme::WALNUT));
        }
        let outside = |by| self.to_screen(polar(maze.radius() + by, maze.exit().middle_rad()));
        marks::arrow(painter, outside(0.15), outside(0.58));
        figures::paint(painter, &over, |point| self.to_screen(point));
    }

    /// Rings the pad that doors are being linked to.
    pub fn paint_chosen(self, painter: &Painter, pad: Cell) {
        let (at, radius) = (self.to_screen(pad.centre()), self.ring_width * 0.48);
        painter.circle_stroke(at, radius, (4.0, theme::WALNUT));
        painter.circle_stroke(at, radius, (2.0, theme::IVORY));
    }

    fn line(self, painter: &Painter, points: impl IntoIterator<Item = [f32; 2]>, stroke: Stroke) {
        painter.add(Shape::line(
            points
                .into_iter()
                .map(|point| self.to_screen(point))
                .collect(),
            stroke,
        ));
    }

    fn fill(self, mesh: &mut Mesh, cell: Cell, colour: Color32) {
        for piece in 0..=PIECES {
            let bearing = cell.start_rad() + cell.width_rad() * piece as f32 / PIECES as f32;
            let first = mesh.vertices.len() as u32;
            for radius in [cell.ring, cell.ring + 1] {
                mesh.colored_vertex(self.to_screen(polar(radius.into(), bearing)), colour);
            }
            if piece > 0 {
                mesh.add_triangle(first - 2, first - 1, first);
                mesh.add_triangle(first - 1, first, first + 1);
            }
        }
    }
}

/// Along the middle of each corridor, and straight through each gap.
fn route_line(route: &[Cell], maze: &Maze) -> Vec<[f32; 2]> {
    let Some(&exit) = route.last() else {
        return Vec::new();
    };
    let radius_of = |cell: Cell| {
        if cell.ring == 0 {
            0.0
        } else {
            f32::from(cell.ring) + 0.5
        }
    };
    let mut corners = Vec::new();
    for (index, &[from, to]) in route.array_windows().enumerate() {
        if from.ring != to.ring {
            corners.extend([from, to].map(|cell| (radius_of(cell), from.max(to).middle_rad())));
        } else if route
            .get(index + 2)
            .is_some_and(|next| next.ring == to.ring)
        {
            corners.push((radius_of(to), to.middle_rad()));
        }
    }
    corners
        .extend([radius_of(exit), maze.radius() + 0.2].map(|radius| (radius, exit.middle_rad())));
    let mut points = vec![[0.0; 2]];
    for &[(from_radius, from_rad), (radius, to_rad)] in corners.array_windows() {
        let sweep = (to_rad - from_rad + PI).rem_euclid(TAU) - PI;
        let pieces = if radius == from_radius {
            (sweep.abs() * 12.0).round() as u32
        } else {
            1
        };
        points.extend(
            (1..=pieces)
                .map(|piece| polar(radius, from_rad + sweep * piece as f32 / pieces as f32)),
        );
    }
    points
}
