//! A picture and a name for each thing on a square.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, vec2};
use labyrinth_editing::draft::Thing;
use labyrinth_rules::floor::{Item, LandmarkKind, Mark};
use labyrinth_rules::grid::Heading;
use labyrinth_rules::symbol::Symbol;

use super::super::canvas::{FLOOR, WALL};
use super::super::widgets::{CAUTION, DANGER, ROUTE};
use super::modes;
use crate::game::ui::theme::{BRASS, IVORY, TARNISH, WALNUT};

pub(super) const MOSS: Color32 = Color32::from_rgb(0x2c, 0x6e, 0x35);

/// How a thing is drawn. Sizes are shares of the square's side.
pub(super) enum Icon {
    Tile(f32, Color32),
    Disc(f32, Color32),
    Sign(&'static str, Color32),
    /// A pale character on a tile, or on a disc.
    OnTile(char, Color32),
    OnDisc(char, Color32),
    Chute(Heading),
    Plate(Symbol),
    Landmark(LandmarkKind, Heading),
}

fn name_and_icon(thing: Thing) -> (String, Icon) {
    let mark = match thing {
        Thing::Mark(mark) => mark,
        Thing::Board(thing) => return modes::name_and_icon(thing),
    };
    let digit = |item: Item| char::from(b'0' + item.number());
    let (name, icon) = match mark {
        Mark::Wall => ("wall", Icon::Tile(1.0, WALL)),
        Mark::Floor => ("floor", Icon::Tile(1.0, FLOOR)),
        Mark::Entrance => ("entrance", Icon::OnTile('S', MOSS)),
        Mark::Exit => ("exit", Icon::OnTile('X', ROUTE)),
        Mark::Collectible => ("collectible", Icon::Sign("◆", TARNISH)),
        Mark::Chute(wall) => ("chute", Icon::Chute(wall)),
        Mark::Plate(symbol) => return (format!("{symbol} plate"), Icon::Plate(symbol)),
        Mark::PlateDoor => ("plate door", Icon::OnTile('≡', CAUTION)),
        Mark::Landmark(kind, facing) => (kind.name(), Icon::Landmark(kind, facing)),
        Mark::Box(it) => {
            return (
                format!("box {}", digit(it)),
                Icon::OnDisc(digit(it), TARNISH),
            );
        }
        Mark::Door(it) => {
            return (
                format!("door {}", digit(it)),
                Icon::OnTile(digit(it), DANGER),
            );
        }
        Mark::Guide => ("guide", Icon::OnDisc('?', MOSS)),
        Mark::Key => ("key", Icon::OnDisc('⚷', TARNISH)),
        Mark::GuardedKey => ("wraith's key", Icon::OnDisc('☠', DANGER)),
        Mark::CaveDoor => ("cave door", Icon::OnTile('#', TARNISH)),
    };
    (name.to_owned(), icon)
}

pub(super) fn name(thing: Thing) -> String {
    name_and_icon(thing).0
}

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
    let on = |ground: &dyn Fn(f32, Color32), colour, letter: char| {
        ground(0.94, colour);
        sign(&letter.to_string(), IVORY);
    };
    let edge = |heading: Heading, colour| {
        let out = vec2(heading.offset().0 as f32, heading.offset().1 as f32) * side * 0.44;
        painter.line_segment(
            [at + out + out.rot90(), at + out - out.rot90()],
            (side * 0.2, colour),
        );
    };
    match name_and_icon(thing).1 {
        Icon::Tile(share, colour) => tile(share, colour),
        Icon::Disc(share, colour) => disc(share, colour),
        Icon::Sign(words, colour) => sign(words, colour),
        Icon::OnTile(letter, colour) => on(&tile, colour, letter),
        Icon::OnDisc(letter, colour) => on(&disc, colour, letter),
        Icon::Chute(wall) => {
            edge(wall, WALNUT);
            painter.circle(at, side * 0.3, Color32::GOLD, (1.5, WALNUT));
        }
        Icon::Plate(symbol) => {
            tile(0.94, CAUTION);
            outline(painter, square, symbol);
        }
        Icon::Landmark(kind, facing) => {
            tile(1.0, WALL);
            edge(facing, BRASS);
            sign(landmark_sign(kind), IVORY);
        }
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
        LandmarkKind::Clock => "◷",
        LandmarkKind::Kettle => "☕",
        LandmarkKind::Bell => "♪",
        LandmarkKind::Lamp => "☼",
        LandmarkKind::Chair => "h",
        LandmarkKind::Well => "◎",
    }
}
