//! Paints what stands on a section's squares.

use bevy_egui::egui::{FontId, Painter, Rect, vec2};
use labyrinth_editing::draft::Sketch;
use labyrinth_rules::floor::Mark;
use labyrinth_rules::symbol::Symbol;

use super::super::canvas::{Canvas, SMALLEST_THING};
use super::icons;
use crate::game::ui::theme;

/// In points.
const SMALLEST_NUMBERED_SQUARE: f32 = 16.0;

pub(in super::super) fn paint_things(painter: &Painter, canvas: &Canvas, sketch: &Sketch) {
    if canvas.square_side() < SMALLEST_THING {
        return;
    }
    let (first, last) = canvas.in_sight(painter);
    for (&square, things) in sketch.things.range(first..=last.max(first)) {
        if (first.column..=last.column).contains(&square.column) {
            for &thing in things {
                icons::paint(painter, canvas.rect_of(square), thing);
            }
        }
    }
}

/// Writes on each plate its places in the order.
pub(super) fn number_plates(painter: &Painter, canvas: &Canvas, sketch: &Sketch, order: &[Symbol]) {
    if order.is_empty() || canvas.square_side() < SMALLEST_NUMBERED_SQUARE {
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
            let words =
                painter.layout_no_wrap(places.join(","), FontId::proportional(12.0), theme::WALNUT);
            let corner = canvas.rect_of(square).right_top() + vec2(-2.0, 2.0);
            let label = Rect::from_center_size(corner, words.size());
            painter.rect_filled(label.expand2(vec2(2.0, 0.0)), 3, theme::BRASS);
            painter.galley(label.min, words, theme::WALNUT);
        }
    }
}
