//! Shows how far the textures have got, while the scene waits for them.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, ProgressBar},
};

use super::{UiSystems, theme};
use crate::game::{art::texture_jobs::TextureJobs, stage::Loading};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays)
            .run_if(|loading: Res<Loading>| loading.0),
    );
}

fn show(mut contexts: EguiContexts, jobs: Res<TextureJobs>) -> Result {
    let (anchor, offset) = (Align2::RIGHT_BOTTOM, [-24.0, -110.0]);
    theme::overlay(contexts.ctx_mut()?, "progress", anchor, offset, |ui| {
        ui.label("Dressing the stone…");
        let bar = ProgressBar::new(jobs.progress()).fill(theme::BRASS);
        ui.add(bar.desired_width(220.0).desired_height(6.0));
    });
    Ok(())
}
