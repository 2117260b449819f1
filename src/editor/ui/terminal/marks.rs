//! The small pictures on the disc, each with a shape of its own, and their legend.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::super::widgets::{self, CAUTION, DANGER, ROUTE};
use super::disc::{CUT_OFF, PLATE};
use super::{Tool, figures};
use crate::game::ui::theme;

pub(super) fn ball(painter: &Painter, at: Pos2, radius: f32) {
    painter.circle(at, radius, Color32::from_gray(0xe8), (1.5, theme::WALNUT));
}

pub(super) fn arrow(painter: &Painter, base: Pos2, tip: Pos2) {
    let side = (tip - base).rot90() * 0.6;
    painter.add(Shape::convex_polygon(
        vec![base + side, tip, base - side],
        ROUTE,
        Stroke::NONE,
    ));
}

fn polygon(painter: &Painter, at: Pos2, size: f32, corners: &[Vec2], fill: Color32) {
    let points = corners.iter().map(|&corner| at + corner * size).collect();
    painter.add(Shape::convex_polygon(points, fill, (1.0, theme::IVORY)));
}

pub(super) fn drop_out(painter: &Painter, at: Pos2, size: f32) {
    polygon(
        painter,
        at,
        size,
        &[vec2(-1.1, -0.8), vec2(1.1, -0.8), vec2(0.0, 1.1)],
        DANGER,
    );
}

pub(super) fn unbacked(painter: &Painter, at: Pos2, size: f32) {
    polygon(
        painter,
        at,
        size * 1.1,
        &[Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT],
        CAUTION,
    );
}

pub(super) fn obstacle(painter: &Painter, at: Pos2, radius: f32) {
    let width = (radius * 0.2).max(2.0);
    painter.circle_stroke(at, radius, (width + 2.0, theme::IVORY));
    painter.circle_stroke(at, radius, (width, DANGER));
}

#[derive(Clone, Copy)]
pub(super) enum Loser {
    Careful,
    Heedless,
}

pub(super) fn lost(painter: &Painter, at: Pos2, loser: Loser, count: &str) {
    let (fill, rounding) = match loser {
        Loser::Careful => (Color32::DARK_RED, 0),
        Loser::Heedless => (theme::WALNUT, 8),
    };
    let size = vec2((4.0 + 6.5 * count.len() as f32).max(15.0), 15.0);
    let edge = Stroke::new(1.0, theme::IVORY);
    painter.rect(
        Rect::from_center_size(at, size),
        rounding,
        fill,
        edge,
        StrokeKind::Middle,
    );
    painter.text(
        at,
        Align2::CENTER_CENTER,
        count,
        FontId::proportional(10.0),
        theme::IVORY,
    );
}

pub(super) fn tool(painter: &Painter, rect: Rect, tool: Tool) {
    let (at, scale) = (rect.center(), rect.width() * 0.92);
    painter.rect_filled(rect, 2, PLATE);
    match tool {
        Tool::Wall => drop(painter.hline(rect.shrink(2.0).x_range(), at.y, (4.0, theme::WALNUT))),
        Tool::Exit => arrow(painter, at - vec2(5.0, 0.0), at + vec2(6.0, 0.0)),
        Tool::Hazard(kind) => {
            figures::paint(painter, &kind.icon(), |[x, y]| at + vec2(x, -y) * scale)
        }
        Tool::Door => {
            let [left, right] = [-0.36, 0.36].map(|x| at + vec2(x * scale, 0.0));
            painter.extend(Shape::dashed_line(
                &[left, right],
                (3.0, theme::WALNUT),
                2.0,
                2.0,
            ));
            for post in [left, right] {
                painter.rect_filled(
                    Rect::from_center_size(post, vec2(3.0, 10.0)),
                    0,
                    theme::WALNUT,
                );
            }
        }
    }
}

pub(super) fn legend(ui: &mut Ui) {
    type Picture = fn(&Painter, Rect);
    let entries: [(&str, &str, Picture); 7] = [
        (
            "Route",
            "The easiest way out that avoids the holes.",
            |painter, rect| {
                painter.hline(rect.x_range(), rect.center().y, (3.0, ROUTE));
            },
        ),
        (
            "Unreachable",
            "Cells that are walled off from the centre.",
            |painter, rect| {
                painter.rect_filled(rect, 2, CUT_OFF);
            },
        ),
        (
            "In the way",
            "Open each ringed wall, and move each ringed hole, to make a way out.",
            |painter, rect| {
                obstacle(painter, rect.center(), 5.0);
            },
        ),
        (
            "Drop-out",
            "The route crosses this gap, and the ball can fall through it. Close it, or move it.",
            |painter, rect| {
                drop_out(painter, rect.center(), 6.0);
            },
        ),
        (
            "Unbacked gap",
            "The route turns inward here. Build a wall just past the gap, to lift the ball in.",
            |painter, rect| {
                unbacked(painter, rect.center(), 6.0);
            },
        ),
        (
            "Careful losses",
            "How many of its 100 balls the careful player lost in this cell.",
            |painter, rect| lost(painter, rect.center(), Loser::Careful, "3"),
        ),
        (
            "Heedless losses",
            "How many of its 100 balls the heedless player lost in this cell.",
            |painter, rect| lost(painter, rect.center(), Loser::Heedless, "9"),
        ),
    ];
    widgets::heading(ui, "Marks");
    for (name, about, picture) in entries {
        let entry = ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
            ui.painter().rect_filled(rect, 2, PLATE);
            picture(ui.painter(), rect);
            ui.small(name);
        });
        entry.response.on_hover_text(about);
    }
    ui.add_space(6.0);
    theme::aside(
        ui,
        "The ball starts in the centre and always rolls down. Turn the route back inward a few times, or waggling the lever will win.",
    );
}
