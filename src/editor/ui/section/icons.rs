//! A picture and a name for each thing on a square.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, vec2};
use labyrinth_editing::draft::{HallThing, Thing};
use labyrinth_rules::grid::Heading;
use labyrinth_rules::section::{LandmarkKind, Mark};
use labyrinth_rules::symbol::Symbol;

use super::super::widgets::{CAUTION, DANGER, ROUTE};
use crate::game::ui::theme::{BRASS, IVORY, TARNISH, WALNUT};

pub(super) const FLOOR: Color32 = Color32::from_rgb(0xe4, 0xd5, 0xb0);
pub(super) const WALL: Color32 = Color32::from_rgb(0x52, 0x40, 0x30);
const MOSS: Color32 = Color32::from_rgb(0x2c, 0x6e, 0x35);

pub(super) fn paint(painter: &Painter, square: Rect, thing: Thing) {
    let (at, side) = (square.center(), square.width());
    let sign = |sign: &str, colour| {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional((side * 0.76).round().max(1.0)),
            colour,
        );
    };
    let tile = |share: f32, colour| {
        painter.rect_filled(square.shrink(side * (1.0 - share) / 2.0), 1, colour);
    };
    let disc = |share: f32, colour| {
        painter.circle_filled(at, side * share / 2.0, colour);
    };
    let on = |ground: &dyn Fn(f32, Color32), colour, words: &str| {
        ground(0.94, colour);
        sign(words, IVORY);
    };
    let edge = |heading: Heading, colour| {
        let out = vec2(heading.offset().0 as f32, heading.offset().1 as f32) * side * 0.44;
        painter.line_segment(
            [at + out + out.rot90(), at + out - out.rot90()],
            (side * 0.2, colour),
        );
    };
    match thing {
        Thing::Mark(Mark::Wall) => tile(1.0, WALL),
        Thing::Mark(Mark::Floor) => tile(1.0, FLOOR),
        Thing::Mark(Mark::Entrance) => on(&tile, MOSS, "S"),
        Thing::Mark(Mark::Exit) => on(&tile, ROUTE, "X"),
        Thing::Mark(Mark::Collectible) => sign("◆", TARNISH),
        Thing::Mark(Mark::Chute(wall)) => {
            edge(wall, WALNUT);
            painter.circle(at, side * 0.3, Color32::GOLD, (1.5, WALNUT));
        }
        Thing::Mark(Mark::Plate(symbol)) => {
            tile(0.94, CAUTION);
            outline(painter, square, symbol);
        }
        Thing::Mark(Mark::PlateDoor) => on(&tile, CAUTION, "≡"),
        Thing::Mark(Mark::Landmark(kind, facing)) => {
            tile(1.0, WALL);
            edge(facing, BRASS);
            sign(landmark_sign(kind), IVORY);
        }
        Thing::Mark(Mark::Box(item)) => on(&disc, TARNISH, &item.number().to_string()),
        Thing::Mark(Mark::Door(item)) => on(&tile, DANGER, &item.number().to_string()),
        Thing::Mark(Mark::Guide) => on(&disc, MOSS, "?"),
        Thing::Mark(Mark::Key) | Thing::Hall(HallThing::GateKey) => on(&disc, TARNISH, "⚷"),
        Thing::Mark(Mark::GuardedKey) => on(&disc, DANGER, "☠"),
        Thing::Mark(Mark::CaveDoor) | Thing::Hall(HallThing::Gate) => on(&tile, TARNISH, "#"),
        Thing::Hall(HallThing::Dot) => tile(0.24, WALNUT),
        Thing::Hall(HallThing::Energizer) => disc(0.7, TARNISH),
        Thing::Hall(HallThing::Player) => on(&disc, MOSS, "P"),
        Thing::Hall(HallThing::Ghost(personality)) => {
            on(&disc, DANGER, &format!("{personality:?}")[..1])
        }
        Thing::Hall(HallThing::Fruit) => sign("♥", DANGER),
        Thing::Hall(HallThing::Tunnel) => on(&tile, ROUTE, "↔"),
        Thing::Hall(HallThing::House) => tile(1.0, CAUTION.gamma_multiply(0.35)),
        Thing::Hall(HallThing::HouseDoor) => on(&tile, CAUTION, "="),
    }
}

fn outline(painter: &Painter, square: Rect, symbol: Symbol) {
    let points = symbol
        .outline()
        .into_iter()
        .map(|[x, y]| square.center() + vec2(x, -y) * square.width() * 0.36);
    painter.add(Shape::closed_line(
        points.collect(),
        Stroke::new(1.3, IVORY),
    ));
}

fn landmark_sign(kind: LandmarkKind) -> &'static str {
    match kind {
        LandmarkKind::Obelisk => "▲",
        LandmarkKind::Urn => "⚱",
        LandmarkKind::Tree => "♣",
        LandmarkKind::Brazier => "♨",
        LandmarkKind::Statue => "♟",
        LandmarkKind::Fountain => "≈",
    }
}

pub(super) fn name(thing: Thing) -> String {
    let plain = match thing {
        Thing::Mark(Mark::Plate(symbol)) => return format!("{symbol} plate"),
        Thing::Mark(Mark::Box(item)) => return format!("box {}", item.number()),
        Thing::Mark(Mark::Door(item)) => return format!("door {}", item.number()),
        Thing::Hall(HallThing::Ghost(personality)) => {
            return format!("{personality:?} pursuer").to_lowercase();
        }
        Thing::Mark(Mark::Landmark(kind, _)) => kind.name(),
        Thing::Mark(Mark::Wall) => "wall",
        Thing::Mark(Mark::Floor) => "floor",
        Thing::Mark(Mark::Entrance) => "entrance",
        Thing::Mark(Mark::Exit) => "exit",
        Thing::Mark(Mark::Collectible) => "collectible",
        Thing::Mark(Mark::Chute(_)) => "chute",
        Thing::Mark(Mark::PlateDoor) => "plate door",
        Thing::Mark(Mark::Guide) => "guide",
        Thing::Mark(Mark::Key) | Thing::Hall(HallThing::GateKey) => "key",
        Thing::Mark(Mark::GuardedKey) => "wraith's key",
        Thing::Mark(Mark::CaveDoor) => "cave door",
        Thing::Hall(HallThing::Dot) => "dot",
        Thing::Hall(HallThing::Energizer) => "energizer",
        Thing::Hall(HallThing::Player) => "player",
        Thing::Hall(HallThing::Fruit) => "fruit",
        Thing::Hall(HallThing::Tunnel) => "tunnel",
        Thing::Hall(HallThing::Gate) => "gate",
        Thing::Hall(HallThing::House) => "house",
        Thing::Hall(HallThing::HouseDoor) => "house door",
    };
    plain.to_owned()
}
