//! Drawings for the menus, each made once at the size in which it is shown.

use std::{collections::HashMap, fmt::Debug, hash::Hash};

use bevy_egui::egui::{
    Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2,
};
use labyrinth_rules::court::LibraryName;

use crate::{
    game::art::{library, sketch},
    picture::{self, PictureError},
};

/// Each drawing with its longer side in pixels. One that cannot be made is not tried again.
#[derive(Default)]
pub(super) struct Pictures(HashMap<Id, (u32, Option<TextureHandle>)>);

impl Pictures {
    /// Fills `rect` with the SVG drawing that `key` names.
    pub fn svg(
        &mut self,
        painter: &Painter,
        rect: Rect,
        key: impl Hash + Debug,
        svg: impl FnOnce() -> String,
    ) {
        self.show(painter, rect, Id::new(key), |side_px| {
            render(&svg(), side_px).ok()
        });
    }

    /// Fills a square with a prop of the library, in pen and wash.
    pub fn prop(&mut self, painter: &Painter, rect: Rect, name: &LibraryName) {
        self.show(painter, rect, Id::new(name), |side_px| {
            // Twice the size, so that its lines are smooth when it is shown.
            let side_px = (2 * side_px as usize).min(sketch::LARGEST_PX);
            let pixels = sketch::draw(&library::figure(&name.0), side_px);
            Some(ColorImage::from_rgba_premultiplied(
                [side_px; 2],
                pixels.as_flattened(),
            ))
        });
    }

    fn show(
        &mut self,
        painter: &Painter,
        rect: Rect,
        id: Id,
        draw: impl FnOnce(u32) -> Option<ColorImage>,
    ) {
        let side_px = (rect.size().max_elem() * painter.pixels_per_point()).round() as u32;
        let (drawn_px, texture) = self.0.entry(id).or_default();
        if std::mem::replace(drawn_px, side_px) != side_px {
            let load =
                |image| (painter.ctx()).load_texture("picture", image, TextureOptions::LINEAR);
            *texture = draw(side_px).map(load);
        }
        if let Some(texture) = texture {
            fill(painter, rect, texture);
        }
    }
}

pub fn render(svg: &str, longer_side_px: u32) -> Result<ColorImage, PictureError> {
    let pixels = picture::render(svg, longer_side_px)?;
    let size = [pixels.width() as usize, pixels.height() as usize];
    Ok(ColorImage::from_rgba_premultiplied(size, pixels.data()))
}

/// Stretches the whole of `texture` over `rect`.
pub fn fill(painter: &Painter, rect: Rect, texture: &TextureHandle) {
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(texture.id(), rect, whole, Color32::WHITE);
}
