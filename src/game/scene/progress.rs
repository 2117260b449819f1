//! Shows how far the textures have got, while the scene waits for them.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, ProgressBar},
};

use crate::game::{
    art::easel::Easel,
    render::DrawList,
    ui::{UiSystems, theme},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays)
            .run_if(|list: Res<DrawList>| list.waiting),
    );
}

fn show(mut contexts: EguiContexts, easel: Res<Easel>) -> Result {
    let (anchor, offset) = (Align2::RIGHT_BOTTOM, [-24.0, -110.0]);
    theme::overlay(contexts.ctx_mut()?, "progress", anchor, offset, |ui| {
        ui.label("Dressing the stone…");
        let bar = ProgressBar::new(easel.progress()).fill(theme::BRASS);
        ui.add(bar.desired_width(220.0).desired_height(6.0));
    });
    Ok(())
}
