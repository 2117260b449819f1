//! Paints a section's squares, and lets a large one be zoomed and moved.

use bevy_egui::egui::{
    Color32, ColorImage, FontId, Mesh, Painter, PointerButton, Pos2, Rect, Response, Shape,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use labyrinth_editing::draft::Sketch;
use labyrinth_editing::judge::Report;
use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::{Grid, Square};
use labyrinth_rules::symbol::Symbol;

use super::super::widgets::{CAUTION, DANGER, ROUTE};
use super::icons::{self, FLOOR, WALL};
use crate::game::ui::theme;

/// In points. Things on squares smaller than the first are left out.
const SMALLEST_THING: f32 = 4.0;
const SMALLEST_LINED_SQUARE: f32 = 10.0;
const SMALLEST_NUMBERED_SQUARE: f32 = 16.0;
const LARGEST_SQUARE: f32 = 56.0;

/// Shows on wall and on floor.
const RULING: Color32 = Color32::from_rgba_premultiplied(36, 30, 22, 60);

const ZOOM_PER_POINT_SCROLLED: f32 = 0.005;

pub(super) struct Canvas {
    /// 1 shows all of it.
    zoom: f32,
    /// From the middle of the room to the middle of the grid.
    shift: Vec2,
    bounds: Rect,
    side: f32,
    /// A pixel a square, so that a million squares cost what one does.
    walls: Option<TextureHandle>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            shift: Vec2::ZERO,
            bounds: Rect::ZERO,
            side: 1.0,
            walls: None,
        }
    }
}

impl Canvas {
    pub fn forget_walls(&mut self) {
        self.walls = None;
    }

    pub fn square_side(&self) -> f32 {
        self.side
    }

    /// The wheel zooms about the pointer, and the middle button drags.
    pub fn place(&mut self, ui: &Ui, response: &Response, grid: &Grid) {
        let (room, squares) = (
            response.rect,
            vec2(grid.columns() as f32, grid.rows() as f32),
        );
        let fitting = (room.size() / squares)
            .min_elem()
            .clamp(0.01, LARGEST_SQUARE);
        let before = self.zoom;
        if response.hovered() {
            self.zoom *= ui.input(|input| {
                input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_PER_POINT_SCROLLED).exp()
            });
        }
        self.zoom = self.zoom.clamp(1.0, LARGEST_SQUARE / fitting);
        let pivot = response
            .hover_pos()
            .map_or(Vec2::ZERO, |at| at - room.center());
        self.shift = pivot + (self.shift - pivot) * (self.zoom / before);
        if response.dragged_by(PointerButton::Middle) {
            self.shift += response.drag_delta();
        }
        self.side = fitting * self.zoom;
        if self.zoom == 1.0 && self.side >= SMALLEST_THING {
            self.side = self.side.floor();
        }
        let overhang = ((squares * self.side - room.size()) / 2.0).max(Vec2::ZERO);
        self.shift = self.shift.clamp(-overhang, overhang);
        self.bounds = Rect::from_min_size(
            (room.center() + self.shift - squares * self.side / 2.0).round(),
            squares * self.side,
        );
    }

    pub fn square_at(&self, at: Pos2) -> Square {
        let inside = ((at - self.bounds.min) / self.side).floor();
        Square::new(inside.x as i32, inside.y as i32)
    }

    fn rect_of(&self, square: Square) -> Rect {
        Rect::from_min_size(
            self.bounds.min + vec2(square.column as f32, square.row as f32) * self.side,
            Vec2::splat(self.side),
        )
    }

    pub fn paint(&mut self, painter: &Painter, sketch: &Sketch, report: Option<&Report>) {
        let seen = self.bounds.intersect(painter.clip_rect());
        let (first, last) = (self.square_at(seen.min), self.square_at(seen.max));
        self.paint_walls(painter, &sketch.grid, first, last);
        if self.side >= SMALLEST_LINED_SQUARE {
            let (line, corner) = ((1.0, RULING), |column, row| {
                self.rect_of(Square::new(column, row)).min
            });
            for column in first.column..=last.column {
                painter.vline(corner(column, 0).x, seen.y_range(), line);
            }
            for row in first.row..=last.row {
                painter.hline(seen.x_range(), corner(0, row).y, line);
            }
        }
        if let Some(report) = report {
            self.paint_walk(painter, &report.walk);
        }
        for (&square, things) in sketch
            .things
            .range(first..=last.max(first))
            .filter(|_| self.side >= SMALLEST_THING)
        {
            if (first.column..=last.column).contains(&square.column) {
                things
                    .iter()
                    .for_each(|&thing| icons::paint(painter, self.rect_of(square), thing));
            }
        }
        for (findings, colour) in report.iter().flat_map(|report| {
            [
                (&report.findings.warnings, CAUTION),
                (&report.findings.errors, DANGER),
            ]
        }) {
            for square in findings.iter().filter_map(|finding| finding.square) {
                painter.circle_stroke(
                    self.rect_of(square).center(),
                    (self.side * 0.8).max(6.0),
                    (2.5, colour),
                );
            }
        }
    }

    /// Writes on each plate its places in the order.
    pub fn number_plates(&self, painter: &Painter, sketch: &Sketch, order: &[Symbol]) {
        if order.is_empty() || self.side < SMALLEST_NUMBERED_SQUARE {
            return;
        }
        for (square, mark) in sketch.marks() {
            let places = (1..)
                .zip(order)
                .filter(|&(_, &symbol)| mark == Mark::Plate(symbol));
            let places: Vec<_> = places
                .map(|(place, _): (u32, _)| place.to_string())
                .collect();
            if !places.is_empty() {
                let words = painter.layout_no_wrap(
                    places.join(","),
                    FontId::proportional(12.0),
                    theme::WALNUT,
                );
                let label = Rect::from_center_size(
                    self.rect_of(square).right_top() + vec2(-2.0, 2.0),
                    words.size(),
                );
                painter.rect_filled(label.expand2(vec2(2.0, 0.0)), 3, theme::BRASS);
                painter.galley(label.min, words, theme::WALNUT);
            }
        }
    }

    /// A new texture shows a frame late, which would flicker in a drag, so only tiny squares use one.
    fn paint_walls(&mut self, painter: &Painter, grid: &Grid, first: Square, last: Square) {
        if self.side < SMALLEST_THING {
            let walls = self.walls.get_or_insert_with(|| {
                let colour = |square| if grid.is_wall(square) { WALL } else { FLOOR };
                let size = [grid.columns() as usize, grid.rows() as usize];
                let image = ColorImage::new(size, grid.squares().map(colour).collect());
                painter
                    .ctx()
                    .load_texture("walls", image, TextureOptions::NEAREST)
            });
            painter.image(
                walls.id(),
                self.bounds,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            return;
        }
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(self.bounds, WALL);
        for row in first.row..=last.row {
            let squares = (first.column..=last.column).map(|column| Square::new(column, row));
            for square in squares.filter(|&square| grid.is_open(square)) {
                mesh.add_colored_rect(self.rect_of(square), FLOOR);
            }
        }
        painter.add(mesh);
    }

    /// Only its corners, which keeps a long walk cheap.
    fn paint_walk(&self, painter: &Painter, walk: &[Square]) {
        let turns = walk
            .array_windows()
            .filter(|&&[from, at, to]| from.heading_to(at) != at.heading_to(to))
            .map(|[_, at, _]| at);
        let corners: Vec<_> = walk
            .first()
            .into_iter()
            .chain(turns)
            .chain(walk.last())
            .map(|&square| self.rect_of(square).center())
            .collect();
        let stroke = ((self.side * 0.14).max(1.0), ROUTE);
        painter.extend(
            corners
                .array_windows()
                .map(|&ends| Shape::line_segment(ends, stroke)),
        );
    }

    pub fn point_at(&self, painter: &Painter, square: Square, from_afar: bool) {
        let rect = self
            .rect_of(square)
            .expand(if from_afar { 8.0 } else { 0.0 });
        painter.rect_stroke(rect, 0, (2.0, theme::TEAL), StrokeKind::Inside);
        painter.rect_stroke(rect, 0, (2.0, theme::IVORY), StrokeKind::Outside);
    }
}
