//! The map of what has been seen, for a section played alone.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, Rect, Stroke, vec2},
};
use labyrinth_rules::{
    grid::{Point, Square},
    layout::PropKind,
};

use crate::game::{
    play::{Live, PlayerInput},
    stage::Stage,
    ui::theme,
};

/// The most squares shown along a side. A larger map scrolls with the player.
const MOST_SQUARES: i32 = 61;
const MOST_OF_HEIGHT: f32 = 0.62;
const LARGEST_SQUARE: f32 = 22.0;
const PARCHMENT: Color32 = Color32::from_rgb(0xe8, 0xd8, 0xb0);
const INK: Color32 = Color32::from_rgb(0x8a, 0x62, 0x38);

pub(super) fn show(
    mut contexts: EguiContexts,
    player: Res<PlayerInput>,
    live: Res<Live>,
    stage: Res<Stage>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (Some(state), Some(view)) = (live.run().section_here(), stage.section_here()) else {
        return Ok(());
    };
    if !player.map_open || !stage.is_lone_section() || stage.view.carried {
        return Ok(());
    }
    let place = stage.place();
    let (grid, player) = (&place.grid, place.own_point(stage.view.pose.spot()));
    let seen = |square: Square| state.seen().contains(grid, square);
    let here = IVec2::new(player.square().column, player.square().row);
    let around = IRect::from_center_half_size(here, IVec2::splat(MOST_SQUARES / 2));
    let near = (around.min.y..=around.max.y)
        .flat_map(|row| (around.min.x..=around.max.x).map(move |column| Square::new(column, row)));
    let known: Vec<_> = near
        .filter(|&square| grid.contains(square) && seen(square))
        .collect();
    // The sheet is cut to what has been seen, and its squares shrink only when it would be too large.
    let sheet = known.iter().fold(
        IRect::from_center_half_size(here, IVec2::ONE),
        |sheet, square| sheet.union_point(IVec2::new(square.column, square.row)),
    );
    let (first, shown) = (sheet.min, sheet.size() + 1);
    let side = (context.content_rect().height() * MOST_OF_HEIGHT / shown.max_element() as f32)
        .floor()
        .clamp(3.0, LARGEST_SQUARE);

    theme::overlay(context, "map", Align2::RIGHT_TOP, [-12.0, 10.0], |ui| {
        let (sheet, painter) = ui.allocate_painter(
            vec2(shown.x as f32, shown.y as f32) * side,
            egui::Sense::hover(),
        );
        let at = |point: Point| {
            sheet.rect.min + vec2(point.x - first.x as f32, point.y - first.y as f32) * side
        };
        let mut tiles = egui::Mesh::default();
        for square in &known {
            let colour = if grid.is_wall(*square) {
                INK
            } else {
                PARCHMENT
            };
            tiles.add_colored_rect(
                Rect::from_center_size(at(square.centre()), vec2(side, side)),
                colour,
            );
        }
        painter.add(tiles);
        let waiting = stage
            .layout()
            .props
            .iter()
            .filter(|prop| seen(prop.square) && !view.taken.contains(&prop.square));
        for prop in waiting {
            let centre = at(prop.square.centre());
            match prop.kind {
                PropKind::Door { .. }
                    if prop.barrier().is_some_and(|door| stage.view.blocks(door)) =>
                {
                    painter.rect_filled(
                        Rect::from_center_size(centre, vec2(side, side)),
                        0,
                        Color32::BLACK,
                    );
                }
                PropKind::ItemBox(_) | PropKind::CaveKey | PropKind::Collectible => {
                    painter.circle(
                        centre,
                        side * 0.36,
                        theme::BRASS,
                        Stroke::new(1.0, theme::WALNUT),
                    );
                }
                _ => {}
            }
        }
        let ahead = egui::Vec2::from(stage.view.pose.forward()) * side.max(7.0) * 0.7;
        painter.add(theme::arrowhead(at(player), ahead, theme::TEAL, 1.0));
    });
    Ok(())
}
