//! The clue that the player has called up, where an area's rule allows that.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, Rect, Stroke, TextureHandle, Vec2},
};

use crate::game::stage::Stage;
use crate::game::ui::{pictures, theme};

const SIDE_PX: u32 = 900;
const SHARE_OF_HEIGHT: f32 = 0.84;
const GROUND: Color32 = Color32::from_rgb(0xe8, 0xd8, 0xb0);

pub(super) fn show(
    mut contexts: EguiContexts,
    stage: Res<Stage>,
    mut texture: Local<Option<TextureHandle>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(area) = stage
        .view
        .called_up_clue
        .filter(|&area| area < stage.campaign.areas.len())
    else {
        *texture = None;
        return Ok(());
    };
    if texture.is_none() {
        let image = pictures::render(&stage.campaign.clue_svg(area), SIDE_PX)?;
        *texture = Some(context.load_texture("clue", image, default()));
    }
    let painter = context.layer_painter(egui::LayerId::background());
    let room = context.content_rect();
    let side = SHARE_OF_HEIGHT * room.size().min_elem();
    painter.circle(
        room.center(),
        side / 2.0,
        GROUND,
        Stroke::new(3.0, theme::BRASS),
    );
    if let Some(texture) = &*texture {
        let square = Rect::from_center_size(room.center(), Vec2::splat(side));
        pictures::fill(&painter, square, texture);
    }
    Ok(())
}
