//! Paints a court's squares, and what stands on them.

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use labyrinth_editing::draft::court::{Height, PLAIN_FLOOR, PLAIN_WALL, Plan};
use labyrinth_rules::court::{Fixture, ScenerySpec, TileKind, Vista};
use labyrinth_rules::grid::{Heading, Point};

use super::super::canvas::{Canvas, colour};
use super::super::widgets::{CAUTION, DANGER, ROUTE};
use crate::game::ui::theme::{BRASS, IVORY, TARNISH, WALNUT};

/// In points. A smaller square shows only its colour.
const SMALLEST_LETTERED_SQUARE: f32 = 11.0;

/// The highest floor of a drawing is this much nearer to the colour of a wall.
const HIGHEST_SHADE: f32 = 0.3;

pub(super) fn ink_on(kind: TileKind) -> Color32 {
    if colour(kind).intensity() > 0.55 {
        WALNUT
    } else {
        IVORY
    }
}

pub(super) fn ground(painter: &Painter, canvas: &Canvas, plan: &Plan) {
    let level = |square| match plan.at(square).height {
        Height::Level(level) if plan.grid.is_open(square) => f32::from(level),
        _ => 0.0,
    };
    let highest = plan.grid.open_squares().map(level).fold(1.0, f32::max);
    let mut mesh = Mesh::default();
    for square in canvas.squares_in_sight(painter) {
        let shade = HIGHEST_SHADE * level(square) / highest;
        let fill = colour(plan.at(square).tile.is).lerp_to_gamma(colour(TileKind::Wall), shade);
        mesh.add_colored_rect(canvas.rect_of(square), fill);
    }
    painter.add(mesh);
}

/// Each square's character, height and fixture.
pub(super) fn marks(painter: &Painter, canvas: &Canvas, plan: &Plan, terminal_faces: Heading) {
    let is_lettered = canvas.square_side() >= SMALLEST_LETTERED_SQUARE;
    for square in canvas.squares_in_sight(painter) {
        let (plot, rect) = (plan.at(square), canvas.rect_of(square));
        let ink = ink_on(plot.tile.is);
        if let Some(own) = plot.fixture {
            fixture(
                painter,
                rect,
                own,
                (own == Fixture::Terminal).then_some(terminal_faces),
            );
        } else if plot.height == Height::Stair {
            stair(painter, rect, plot.climbs);
        } else if is_lettered
            && ![PLAIN_FLOOR, PLAIN_WALL].contains(&plot.sign)
            && plan.lists(plot.sign)
        {
            let strength = if plot.tile.prop.is_some() { 1.0 } else { 0.45 };
            sign(
                painter,
                rect.shrink(rect.width() * 0.12),
                plot.sign,
                ink.gamma_multiply(strength),
            );
        }
        if let Height::Level(level @ 1..) = plot.height
            && is_lettered
        {
            let font = FontId::proportional((rect.width() * 0.36).round().max(8.0));
            let ink = if plot.fixture.is_some() { IVORY } else { ink };
            painter.text(
                rect.left_top() + vec2(2.0, 0.0),
                Align2::LEFT_TOP,
                level,
                font,
                ink,
            );
        }
    }
}

pub(super) fn sign(painter: &Painter, rect: Rect, sign: char, colour: Color32) {
    let font = FontId::proportional((rect.width() * 0.72).round().max(1.0));
    painter.text(rect.center(), Align2::CENTER_CENTER, sign, font, colour);
}

fn towards(heading: Heading) -> Vec2 {
    vec2(heading.offset().0 as f32, heading.offset().1 as f32)
}

pub(super) fn fixture(painter: &Painter, rect: Rect, fixture: Fixture, faces: Option<Heading>) {
    let fill = match fixture {
        Fixture::Entrance => colour(TileKind::Hedge),
        Fixture::Terminal => TARNISH,
        Fixture::Gate => CAUTION,
        Fixture::Exit => ROUTE,
    };
    painter.rect_filled(rect.shrink(rect.width() * 0.03), 1, fill);
    sign(painter, rect, fixture.sign(), IVORY);
    if let Some(heading) = faces {
        let (out, at) = (towards(heading) * rect.width() / 2.0, rect.center());
        let corners = [
            at + out + out.rot90() * 0.6,
            at + out * 1.6,
            at + out - out.rot90() * 0.6,
        ];
        painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::NONE));
    }
}

/// Chevrons that point up it, or a slash if it leads nowhere.
pub(super) fn stair(painter: &Painter, rect: Rect, climbs: Option<Heading>) {
    let Some(heading) = climbs else {
        return sign(painter, rect, '/', DANGER);
    };
    let up = towards(heading) * rect.width() * 0.24;
    for tip in [rect.center(), rect.center() + up] {
        let points = vec![
            tip - up + up.rot90() * 1.3,
            tip,
            tip - up - up.rot90() * 1.3,
        ];
        painter.add(Shape::line(points, Stroke::new(1.5, WALNUT)));
    }
}

fn position(canvas: &Canvas, (column, row): (f32, f32)) -> Pos2 {
    canvas.position_of(Point::new(column + 0.5, row + 0.5))
}

pub(super) fn things(
    painter: &Painter,
    canvas: &Canvas,
    scenery: &ScenerySpec,
    chosen: Option<usize>,
) {
    for (index, own) in scenery.things.iter().enumerate() {
        let at = position(canvas, own.at);
        thing(
            painter,
            at,
            canvas.square_side(),
            own.turn_deg,
            chosen == Some(index),
        );
    }
}

/// A disc, with a stroke the way that it faces.
pub(super) fn thing(painter: &Painter, at: Pos2, side: f32, turn_deg: f32, chosen: bool) {
    let radius = (side * if chosen { 0.28 } else { 0.2 }).max(2.5);
    let ahead = Vec2::angled((turn_deg - 90.0).to_radians()) * radius * 1.9;
    painter.line_segment([at, at + ahead], (1.5, WALNUT));
    painter.circle(
        at,
        radius,
        if chosen { IVORY } else { BRASS },
        (1.2, WALNUT),
    );
}

pub(super) fn views(painter: &Painter, canvas: &Canvas, views: &[Vista], reveal: Option<Vista>) {
    let all = views
        .iter()
        .map(|&own| (own, ROUTE))
        .chain(reveal.map(|own| (own, CAUTION)));
    for (own, colour) in all {
        view(
            painter,
            position(canvas, own.from),
            position(canvas, own.towards),
            colour,
        );
    }
}

pub(super) fn view(painter: &Painter, from: Pos2, to: Pos2, colour: Color32) {
    let ahead = (to - from).normalized() * from.distance(to).min(30.0);
    let cone = vec![
        from,
        from + ahead + ahead.rot90() * 0.45,
        from + ahead - ahead.rot90() * 0.45,
    ];
    painter.add(Shape::convex_polygon(
        cone,
        colour.gamma_multiply(0.45),
        (1.0, colour),
    ));
    painter.circle_filled(from, 3.0, colour);
}
