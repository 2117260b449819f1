//! Draws medals. Each has its own number of stars, so that none is told by its colour alone.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Painter, Pos2, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};
use labyrinth_rules::book::Medal;
use labyrinth_terminals::Ticks;

use super::theme;

pub(super) fn colour(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => Color32::from_rgb(0xc9, 0x80, 0x4a),
        Medal::Silver => Color32::from_rgb(0xd3, 0xd9, 0xdf),
        Medal::Gold => Color32::from_rgb(0xff, 0xd0, 0x4a),
    }
}

/// A medal that is not `won` is only an outline.
pub(super) fn paint(painter: &Painter, centre: Pos2, radius: f32, medal: Medal, won: bool) {
    let metal = colour(medal);
    let (face, ink) = match won {
        true => (metal, metal.lerp_to_gamma(theme::WALNUT, 0.75)),
        false => (theme::WALNUT, theme::FADED),
    };
    painter.circle_filled(centre, radius, face);
    painter.circle_stroke(centre, 0.86 * radius, Stroke::new(1.0 + radius / 30.0, ink));
    let (count, reach, size) = match medal {
        Medal::Bronze => (1, 0.0, 0.5),
        Medal::Silver => (2, 0.36, 0.36),
        Medal::Gold => (3, 0.38, 0.33),
    };
    for nth in 0..count {
        let turns = nth as f32 / count as f32 - if count == 3 { 0.25 } else { 0.0 };
        star(
            painter,
            centre + reach * radius * Vec2::angled(TAU * turns),
            size * radius,
            ink,
        );
    }
}

/// Five kites that meet in the middle, since only a convex shape can be filled.
fn star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let point = |tenth: i8, reach: f32| {
        centre + reach * radius * Vec2::angled(TAU * (f32::from(tenth) / 10.0 - 0.25))
    };
    for tip in [0, 2, 4, 6, 8] {
        let kite = vec![
            point(tip + 5, 0.2),
            point(tip - 1, 0.42),
            point(tip, 1.0),
            point(tip + 1, 0.42),
        ];
        painter.add(Shape::convex_polygon(kite, colour, Stroke::NONE));
    }
}

/// A medal, its name, and the time that earns it.
pub(super) fn line(ui: &mut Ui, medal: Medal, time: Ticks, won: bool) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
        paint(ui.painter(), rect.center(), 12.0, medal, won);
        let words = format!("{} {}", medal.name(), theme::stopwatch(time));
        ui.label(RichText::new(words).color(if won { theme::IVORY } else { theme::FADED }));
    });
}
