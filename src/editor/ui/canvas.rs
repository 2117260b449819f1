//! The squares of a section or a court on screen. A large one can be zoomed and moved.

use bevy_egui::egui::{
    Color32, ColorImage, Mesh, Painter, PointerButton, Pos2, Rect, Response, Shape, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use labyrinth_editing::judge::Findings;
use labyrinth_rules::court::TileKind;
use labyrinth_rules::grid::{Grid, Point, Square};

use super::widgets::{CAUTION, DANGER, ROUTE};
use crate::game::ui::{pictures, theme};

/// In points. Things on squares smaller than the first are left out.
pub(super) const SMALLEST_THING: f32 = 4.0;
const SMALLEST_LINED_SQUARE: f32 = 10.0;
const LARGEST_SQUARE: f32 = 56.0;

pub(super) const FLOOR: Color32 = colour(TileKind::Floor);
pub(super) const WALL: Color32 = colour(TileKind::Wall);

pub(super) const fn colour(kind: TileKind) -> Color32 {
    let [red, green, blue] = kind.plan_colour();
    Color32::from_rgb(red, green, blue)
}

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
        let room = response.rect;
        let squares = vec2(grid.columns() as f32, grid.rows() as f32);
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

    /// In squares from the grid's corner.
    pub fn point_under(&self, at: Pos2) -> Point {
        let inside = (at - self.bounds.min) / self.side;
        Point::new(inside.x, inside.y)
    }

    pub fn position_of(&self, point: Point) -> Pos2 {
        self.bounds.min + vec2(point.x, point.y) * self.side
    }

    pub fn square_at(&self, at: Pos2) -> Square {
        self.point_under(at).square()
    }

    pub fn rect_of(&self, square: Square) -> Rect {
        Rect::from_center_size(self.position_of(square.centre()), Vec2::splat(self.side))
    }

    /// The first and the last square of the part that shows.
    pub fn in_sight(&self, painter: &Painter) -> (Square, Square) {
        let seen = self.bounds.shrink(self.side / 2.0);
        let seen = seen.intersect(painter.clip_rect());
        (self.square_at(seen.min), self.square_at(seen.max))
    }

    pub fn squares_in_sight(&self, painter: &Painter) -> impl Iterator<Item = Square> + use<> {
        let (first, last) = self.in_sight(painter);
        let row =
            move |row| (first.column..=last.column).map(move |column| Square::new(column, row));
        (first.row..=last.row).flat_map(row)
    }

    /// Draws the lines between the squares.
    pub fn rule(&self, painter: &Painter) {
        if self.side < SMALLEST_LINED_SQUARE {
            return;
        }
        let ((first, last), line) = (self.in_sight(painter), (1.0, RULING));
        let corner = |column, row| self.rect_of(Square::new(column, row)).min;
        for column in first.column..=last.column {
            painter.vline(corner(column, 0).x, self.bounds.y_range(), line);
        }
        for row in first.row..=last.row {
            painter.hline(self.bounds.x_range(), corner(0, row).y, line);
        }
    }

    /// Rings each square that a finding is about.
    pub fn ring(&self, painter: &Painter, found: &Findings) {
        for (findings, colour) in [(&found.warnings, CAUTION), (&found.errors, DANGER)] {
            for square in findings.iter().filter_map(|finding| finding.square) {
                let middle = self.rect_of(square).center();
                painter.circle_stroke(middle, (self.side * 0.8).max(6.0), (2.5, colour));
            }
        }
    }

    /// A new texture shows a frame late, which would flicker in a drag, so only tiny squares use one.
    pub fn paint_walls(&mut self, painter: &Painter, grid: &Grid) {
        if self.side < SMALLEST_THING {
            let walls = self.walls.get_or_insert_with(|| {
                let colour = |square| if grid.is_wall(square) { WALL } else { FLOOR };
                let size = [grid.columns() as usize, grid.rows() as usize];
                let image = ColorImage::new(size, grid.squares().map(colour).collect());
                painter
                    .ctx()
                    .load_texture("walls", image, TextureOptions::NEAREST)
            });
            pictures::fill(painter, self.bounds, walls);
            return;
        }
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(self.bounds, WALL);
        for square in self
            .squares_in_sight(painter)
            .filter(|&at| grid.is_open(at))
        {
            mesh.add_colored_rect(self.rect_of(square), FLOOR);
        }
        painter.add(mesh);
    }

    /// Only its corners, which keeps a long walk cheap.
    pub fn paint_walk(&self, painter: &Painter, walk: &[Square]) {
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

    /// Frames the square under the pointer and gives it, or else frames the one that a finding names.
    pub fn follow_pointer(
        &self,
        painter: &Painter,
        response: &Response,
        covered: bool,
        named: Option<Square>,
    ) -> Option<Square> {
        let at = response
            .hover_pos()
            .filter(|&at| !covered && self.bounds.shrink(0.01).contains(at));
        let hovered = at.map(|at| self.square_at(at));
        if let Some(square) = hovered.or(named) {
            self.point_at(painter, square, hovered.is_none());
        }
        hovered
    }

    fn point_at(&self, painter: &Painter, square: Square, from_afar: bool) {
        let rect = self
            .rect_of(square)
            .expand(if from_afar { 8.0 } else { 0.0 });
        painter.rect_stroke(rect, 0, (2.0, theme::TEAL), StrokeKind::Inside);
        painter.rect_stroke(rect, 0, (2.0, theme::IVORY), StrokeKind::Outside);
    }
}
