//! The brushes for a court: its legend's tiles, its fixtures, heights, things and views.

use bevy_egui::egui::{Painter, Rect, Ui, Vec2};
use labyrinth_editing::draft::court::{self as draft, PLAIN_FLOOR, PLAIN_WALL, Side};
use labyrinth_rules::court::{Fixture, LibraryName, ScenerySpec, TileKind};
use labyrinth_rules::grid::Heading;

use super::super::canvas::colour;
use super::super::widgets;
use super::picture;
use crate::game::ui::theme;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Walk,
    /// By its character in the legend.
    Tile(char),
    Fixture(Fixture),
    Level,
    Stair,
    Thing,
    View,
    Reveal,
}

/// The brush in hand, and what it will draw.
pub(super) struct Palette {
    pub brush: Brush,
    pub level: u8,
    /// The prop that the next thing will be.
    pub prop: Option<LibraryName>,
    /// Narrows the list of props.
    pub search: String,
    /// The thing and the view that the settings show, by their place in their lists.
    pub thing: Option<usize>,
    pub view: Option<usize>,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            brush: Brush::Tile(PLAIN_WALL),
            level: 1,
            prop: None,
            search: String::new(),
            thing: None,
            view: None,
        }
    }
}

impl Palette {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scenery: &mut ScenerySpec,
        (side, is_home): (Side, bool),
        hint: &mut String,
    ) {
        let is_plain = |sign: &char| [PLAIN_FLOOR, PLAIN_WALL].contains(sign);
        let listed = scenery.legend.iter().map(|&(sign, _)| sign);
        let listed = listed.filter(|sign| {
            !is_plain(sign) && (side == Side::Beyond || Fixture::of(*sign).is_none())
        });
        let tiles: Vec<_> = [PLAIN_FLOOR, PLAIN_WALL]
            .into_iter()
            .chain(listed)
            .map(Brush::Tile)
            .collect();
        // Undo can take away the tile that is in hand.
        if matches!(self.brush, Brush::Tile(_)) && !tiles.contains(&self.brush) {
            self.brush = Brush::Tile(PLAIN_WALL);
        }
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        let mut tools = Vec::from_iter((!is_home).then_some(Brush::Walk));
        if side == Side::Before {
            tools.extend(Fixture::ALL.map(Brush::Fixture));
        }
        tools.extend([Brush::Level, Brush::Stair, Brush::Thing, Brush::View]);
        tools.extend((side == Side::Before).then_some(Brush::Reveal));
        for brush in tools {
            self.offer(ui, brush, (scenery, is_home), hint);
        }
        ui.horizontal(|ui| {
            widgets::heading(ui, "Tiles");
            ui.add_space(8.0);
            ui.menu_button("New", |ui| {
                for kind in TileKind::ALL {
                    let button = ui.button(widgets::capital(kind.name()));
                    if button.on_hover_text(about_kind(kind)).clicked() {
                        self.brush = draft::add_tile(scenery, kind).map_or(self.brush, Brush::Tile);
                    }
                }
            });
        });
        for brush in tiles {
            self.offer(ui, brush, (scenery, is_home), hint);
        }
    }

    fn offer(
        &mut self,
        ui: &mut Ui,
        brush: Brush,
        (scenery, is_home): (&ScenerySpec, bool),
        hint: &mut String,
    ) {
        let (name, about) = match brush {
            Brush::Fixture(Fixture::Terminal) if is_home => (
                "Pedestal".into(),
                "It takes the Ball Key. Click it again to turn it.",
            ),
            Brush::Fixture(Fixture::Gate) if is_home => {
                ("Door".into(), "Put it in a doorway. The Ball Key opens it.")
            }
            Brush::Fixture(Fixture::Exit) if is_home => (
                "End".into(),
                "Where the walk ends, on any floor behind the door.",
            ),
            _ => words(brush, scenery),
        };
        let icon = |painter: &Painter, rect| icon(painter, rect, brush, scenery, self.level);
        if widgets::tool(ui, &name, about, brush == self.brush, icon) {
            self.brush = brush;
        }
        if brush == self.brush {
            *hint = about.into();
        }
    }
}

pub(super) fn about_kind(kind: TileKind) -> &'static str {
    match kind {
        TileKind::Floor => "The only kind that can be walked on.",
        TileKind::Wall => "Masonry with a plinth, a cornice and pillars.",
        TileKind::Block => "A wall with no trim. A low one is a plinth or a parapet.",
        TileKind::Hedge => "A clipped hedge. A low one can be seen over.",
        TileKind::Rock => "Rough rock.",
        TileKind::Bed => "Ground that can be seen over and not walked on. Large props stand here.",
        TileKind::Water => "A pool, a rill or a moat.",
        TileKind::Drop => "No ground at all. Nobody can fall into it.",
    }
}

fn words(brush: Brush, scenery: &ScenerySpec) -> (String, &'static str) {
    let (name, about) = match brush {
        Brush::Tile(sign) => {
            let tile = draft::tile_of(scenery, sign);
            let named = [&tile.prop, &tile.paint, &tile.edge]
                .into_iter()
                .flatten()
                .next();
            let name = named
                .map_or(tile.is.name(), |name| &name.0)
                .replace(['_', '-'], " ");
            let about = "Drag to lay it. The right button leaves plain floor. Its settings are on the right.";
            return (widgets::capital(&name), about);
        }
        Brush::Fixture(fixture) => {
            let about = match fixture {
                Fixture::Entrance => "Where the player comes in, in the top row.",
                Fixture::Terminal => {
                    "It needs two squares of level floor before it. Click it again to turn it."
                }
                Fixture::Gate => {
                    "Put it in a doorway on the only way out. With none, the gate stands in the exit."
                }
                Fixture::Exit => "The way on to the section, in the bottom row.",
            };
            return (widgets::capital(fixture.name()), about);
        }
        Brush::Walk => (
            "Walk from here",
            "Click a square to stand on it in the game. F5 brings you back.",
        ),
        Brush::Level => (
            "Height",
            "Drag to give squares the level that is set on the right. The right button clears it.",
        ),
        Brush::Stair => (
            "Stair",
            "Lay it in a straight run between two levels, with no floor at its sides but more stair.",
        ),
        Brush::Thing => (
            "Thing",
            "Click to place the chosen prop. Drag a thing to move it; the right button removes it.",
        ),
        Brush::View => (
            "View",
            "Drag from a spot towards what it looks at. Screenshots are taken from these.",
        ),
        Brush::Reveal => (
            "Reveal",
            "Drag from a spot towards what the camera shows while the gate opens.",
        ),
    };
    (name.to_owned(), about)
}

fn icon(painter: &Painter, rect: Rect, brush: Brush, scenery: &ScenerySpec, level: u8) {
    painter.rect_filled(rect, 1, colour(TileKind::Floor));
    let from = rect.left_bottom() + Vec2::new(4.0, -4.0);
    let to = rect.right_top() + Vec2::new(-3.0, 3.0);
    match brush {
        Brush::Walk => picture::sign(painter, rect, '▶', theme::TEAL),
        Brush::Tile(sign) => {
            let tile = draft::tile_of(scenery, sign);
            painter.rect_filled(rect.shrink(1.0), 0, colour(tile.is));
            picture::sign(painter, rect, sign, picture::ink_on(tile.is));
        }
        Brush::Fixture(fixture) => picture::fixture(painter, rect, fixture, None),
        Brush::Level => picture::sign(
            painter,
            rect,
            char::from_digit(level.into(), 36).unwrap_or('0'),
            theme::WALNUT,
        ),
        Brush::Stair => picture::stair(painter, rect, Some(Heading::Up)),
        Brush::Thing => picture::thing(painter, rect.center(), rect.width(), 0.0, false),
        Brush::View => picture::view(painter, from, to, widgets::ROUTE),
        Brush::Reveal => picture::view(painter, from, to, widgets::CAUTION),
    }
}
