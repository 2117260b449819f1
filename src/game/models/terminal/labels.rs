//! The enamelled name plates on a terminal.

use bevy::prelude::*;

use super::Works;
use crate::game::art::{
    materials::Workshop,
    model::Model,
    paint::Surface,
    picture::Picture,
    plain::{Plain, Response},
    shapes::{flat, rectangle},
    texture_jobs::Subject,
};

#[derive(Clone, Copy)]
pub(super) enum Label {
    Reset,
    Hold,
    Turn,
    Held,
    Ready,
    Solved,
    Lost,
    Clue,
}

/// In the order of [`Label`]: the words and the colour behind them.
const PLATES: [(&str, &str); 8] = [
    ("RESET", "#efe3c4"),
    ("HOLD", "#efe3c4"),
    ("◂ TURN ▸", "#efe3c4"),
    ("HELD", "#ffd34d"),
    ("READY", "#efe3c4"),
    ("SOLVED", "#a8e890"),
    ("LOST", "#ff9470"),
    ("CLUE", "#8fe0dc"),
];

pub(super) struct Labels(Plain);

impl Labels {
    pub(super) fn paint(shop: &mut Workshop) -> Self {
        let rows: String = (0..)
            .zip(PLATES)
            .map(|(row, (words, ground))| {
                let top = row * 100;
                format!(
                    r##"<rect y="{top}" width="400" height="100" fill="{ground}"/>
<text x="200" y="{}" font-family="DejaVu Serif" font-weight="bold" font-size="76" text-anchor="middle" fill="#21160e">{words}</text>"##,
                    top + 78
                )
            })
            .collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800">{rows}</svg>"#
        );
        Self(
            shop.picture_material(Some(Subject::Labels), Response::Pictured, move || {
                Picture::of_svg(&svg, 512, |_| Vec3::ONE)
            }),
        )
    }

    /// Fixes a plate, four times as wide as it is tall, to `parent`.
    pub(super) fn fix(
        &self,
        works: &mut Works,
        parent: Entity,
        label: Label,
        width: f32,
        place: Transform,
    ) {
        let size = Vec2::new(width, width / 4.0);
        let mut plate = Model::default();
        plate.add_mapped(
            Surface::Luminous.of(0xe4dccc),
            flat(&rectangle(size.x, size.y), &[]),
            |position, _| {
                let across = position.truncate() / size;
                Vec2::new(
                    0.25 + 0.48 * across.x,
                    (label as u8 as f32 + 0.5 - 0.96 * across.y) / PLATES.len() as f32,
                )
            },
        );
        let cast = works.rig.shop.cast_pictured(plate, &self.0);
        works.rig.shop.spawn_cast(parent, place, &cast);
    }
}
