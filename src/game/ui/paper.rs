//! Paper and ink, for the journal and for the card that shows a keepsake.

use bevy_egui::egui::{Color32, Direction, Painter, Pos2, Rect, Shape, Stroke, vec2};

pub(super) const PAPER: Color32 = Color32::from_rgb(0xf0, 0xe3, 0xc4);
pub(super) const CARD: Color32 = Color32::from_rgb(0xfa, 0xf3, 0xdf);
pub(super) const EDGE: Color32 = Color32::from_rgb(0xd9, 0xc6, 0x9c);
pub(super) const INK: Color32 = Color32::from_rgb(0x2e, 0x20, 0x14);
pub(super) const FAINT_INK: Color32 = Color32::from_rgb(0x6e, 0x54, 0x36);
pub(super) const BLUE_INK: Color32 = Color32::from_rgb(0x18, 0x36, 0x58);
pub(super) const RUBRIC: Color32 = Color32::from_rgb(0x84, 0x28, 0x1c);
pub(super) const PENCIL: Color32 = Color32::from_rgb(0xcc, 0xb9, 0x92);

/// Paper that has browned at its edges.
pub(super) fn sheet(painter: &Painter, rect: Rect) {
    const BROWNED: f32 = 26.0;
    painter.rect_filled(rect, 2, PAPER);
    let stain = [
        Color32::from_rgba_unmultiplied(0x9a, 0x6a, 0x2c, 40),
        Color32::TRANSPARENT,
    ];
    for (edge, inwards) in [
        (
            rect.with_max_x(rect.left() + BROWNED),
            Direction::LeftToRight,
        ),
        (
            rect.with_min_x(rect.right() - BROWNED),
            Direction::RightToLeft,
        ),
        (rect.with_max_y(rect.top() + BROWNED), Direction::TopDown),
        (
            rect.with_min_y(rect.bottom() - BROWNED),
            Direction::BottomUp,
        ),
    ] {
        painter.add(Shape::gradient_rect(edge, inwards, stain));
    }
}

/// A short rule that swells towards a ring in its middle.
pub(super) fn flourish(painter: &Painter, middle: Pos2) {
    painter.circle_stroke(middle, 3.5, Stroke::new(1.2, FAINT_INK));
    for side in [-1.0, 1.0] {
        let from = |x: f32| middle + vec2(side * x, 0.0);
        painter.line_segment([from(8.0), from(62.0)], Stroke::new(0.7, FAINT_INK));
        painter.line_segment([from(8.0), from(30.0)], Stroke::new(1.6, FAINT_INK));
        painter.circle_filled(from(67.0), 1.3, FAINT_INK);
    }
}
