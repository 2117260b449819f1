//! The settings of the brush in hand, and of the place as a whole.

use bevy_egui::egui::Ui;
use labyrinth_editing::draft::court::{self as draft, PLAIN_FLOOR, PLAIN_WALL, Plan, Side};
use labyrinth_rules::court::{
    CourtSpec, LEVEL_M, MAX_SIDE, ScenerySpec, Shelf, Thing, TileKind, Vista, ranges,
};
use labyrinth_rules::generate::generate_court;
use labyrinth_rules::layout::Theme;

use super::super::widgets::{self, row};
use super::super::{Desk, Page};
use super::brushes::{Brush, Palette, about_kind};
use super::fields;
use crate::content;
use crate::game::ui::theme;

/// The least in which a terminal has room.
const SMALLEST_SIDE: i32 = 5;

pub(super) fn show(
    ui: &mut Ui,
    desk: &mut Desk,
    court: &mut CourtSpec,
    side: Side,
    palette: &mut Palette,
) {
    widgets::fold(ui, "The place", true, |ui| place(ui, desk, court, side));
    ui.separator();
    if let (Brush::Reveal, Some(reveal)) = (palette.brush, &mut court.reveal) {
        view(ui, reveal);
    }
    let Some(scenery) = side.of(court) else {
        return;
    };
    match palette.brush {
        Brush::Tile(sign) => tile(ui, scenery, sign),
        Brush::Level => {
            widgets::stepper(ui, "Level", &mut palette.level, 0..=draft::TOP_LEVEL);
            let height_m = f32::from(palette.level) * LEVEL_M;
            theme::aside(
                ui,
                format!(
                    "That is {height_m:.1} m. Floors of different levels need a stair between them, or a square that cannot be walked."
                ),
            );
        }
        Brush::Thing => {
            if let Some(chosen) = palette
                .thing
                .and_then(|index| scenery.things.get_mut(index))
            {
                thing(ui, chosen);
            }
            props(ui, palette);
        }
        Brush::View => {
            if let Some(chosen) = palette.view.and_then(|index| scenery.vistas.get_mut(index)) {
                view(ui, chosen);
            }
        }
        Brush::Walk | Brush::Fixture(_) | Brush::Stair | Brush::Reveal => {}
    }
}

fn place(ui: &mut Ui, desk: &mut Desk, court: &mut CourtSpec, side: Side) {
    if let Some(scenery) = side.of(court) {
        fields::name(ui, "Look", Shelf::Look, &mut scenery.look, "As the theme");
        fields::optional(
            ui,
            "Ceiling",
            &mut scenery.ceiling_m,
            (5.0, ranges::CEILING_M, " m"),
        );
    }
    if side == Side::Beyond {
        if ui.button("Remove the scenery").clicked() {
            court.beyond = None;
            desk.say("The section looks as its theme says again. Undo brings its scenery back.");
        }
        return;
    }
    let grid = Plan::of(&court.before, None).grid;
    if let Some((columns, rows)) = widgets::new_size(ui, &grid, SMALLEST_SIDE..=MAX_SIDE) {
        draft::resize(court, columns, rows);
    }
    if desk.page == Page::Home {
        return;
    }
    if ui.button("Generate a court").clicked() {
        let theme = desk.project.areas().get(desk.area).map(|area| area.theme);
        let look = court.before.look.as_ref();
        let named = Theme::ALL
            .into_iter()
            .find(|theme| look.is_some_and(|look| look.0 == theme.name()));
        let made = generate_court(
            desk.project.revision(),
            0,
            named.or(theme).unwrap_or_default(),
        );
        let before = ScenerySpec {
            look: court.before.look.take(),
            ..made.before
        };
        *court = CourtSpec {
            before,
            beyond: court.beyond.take(),
            ..made
        };
        desk.say("Do it again for another, or undo.");
    }
}

fn tile(ui: &mut Ui, scenery: &mut ScenerySpec, sign: char) {
    let before = draft::tile_of(scenery, sign).clone();
    let mut tile = before.clone();
    widgets::heading(ui, &format!("Tile  {sign}"));
    let kinds = match sign {
        PLAIN_FLOOR => &TileKind::ALL[..1],
        PLAIN_WALL => &TileKind::ALL[1..],
        _ => &TileKind::ALL,
    };
    widgets::choice(ui, "Kind", &mut tile.is, kinds, |kind| {
        widgets::capital(kind.name())
    });
    theme::aside(ui, about_kind(tile.is));
    fields::name(ui, "Paint", Shelf::Paint, &mut tile.paint, "As the look");
    fields::name(ui, "Prop on it", Shelf::Prop, &mut tile.prop, "None");
    if tile.prop.is_some() {
        fields::optional(
            ui,
            "Prop faces one way",
            &mut tile.turn_deg,
            (0.0, ranges::TURNS_DEG, "°"),
        );
    }
    fields::name(ui, "Prop on its edges", Shelf::Prop, &mut tile.edge, "None");
    if tile.is.is_upright() {
        fields::optional(
            ui,
            "Own height",
            &mut tile.height_m,
            (1.0, ranges::HEIGHT_M, " m"),
        );
    } else {
        fields::optional(ui, "Sunk", &mut tile.sink_m, (0.3, ranges::SINK_M, " m"));
    }
    fields::optional(
        ui,
        "Own roof",
        &mut tile.roof_m,
        (3.0, ranges::ROOF_M, " m"),
    );
    if scenery.ceiling_m.is_some() {
        ui.checkbox(&mut tile.skylight, "A hole in the ceiling");
    }
    if tile != before {
        draft::set_tile(scenery, sign, tile);
    }
    if ![PLAIN_FLOOR, PLAIN_WALL].contains(&sign) && ui.button("Remove this tile").clicked() {
        draft::remove_tile(scenery, sign);
    }
}

fn thing(ui: &mut Ui, thing: &mut Thing) {
    let mut prop = Some(thing.prop.clone());
    fields::name(ui, "This thing", Shelf::Prop, &mut prop, "As it is");
    thing.prop = prop.unwrap_or_else(|| thing.prop.clone());
    row(ui, "Column and row", |ui| {
        for value in [&mut thing.at.1, &mut thing.at.0] {
            ui.add(widgets::number(value, ranges::SQUARES, ""));
        }
    });
    fields::number(ui, "Over the ground", &mut thing.up_m, ranges::UP_M, " m");
    fields::number(ui, "Faces", &mut thing.turn_deg, ranges::TURNS_DEG, "°");
    fields::number(ui, "Size", &mut thing.scale, ranges::SCALE, " ×");
    ui.separator();
}

/// The library's props, to choose the next thing from.
fn props(ui: &mut Ui, palette: &mut Palette) {
    widgets::line(ui, &mut palette.search, "Find a prop");
    let wanted = palette.search.trim().to_lowercase();
    ui.horizontal_wrapped(|ui| {
        let all = content::library_names().names(Shelf::Prop);
        for name in all.filter(|name| name.0.contains(&wanted)) {
            ui.selectable_value(&mut palette.prop, Some(name.clone()), &name.0);
        }
    });
}

fn view(ui: &mut Ui, view: &mut Vista) {
    fields::number(
        ui,
        "Looks upwards by",
        &mut view.pitch_deg,
        ranges::PITCH_DEG,
        "°",
    );
}
