//! Draws the notices, and takes each away once it has had time to be read.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText},
};

use super::{UiSystems, theme};
use crate::game::{
    notices::{Notice, Notices},
    shell::Menus,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Overlays));
}

fn show(
    mut contexts: EguiContexts,
    time: Res<Time<Real>>,
    menus: Res<Menus>,
    mut notices: ResMut<Notices>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // A long frame, as when a world is built, is not reading time.
    let expired = |notice: &mut Notice| {
        notice.left_s -= time.delta_secs().min(0.25);
        notice.left_s < 0.0
    };
    notices.warnings.retain_mut(|warning| !expired(warning));
    notices.caption.take_if(expired);
    notices.remark.take_if(expired);
    if !notices.warnings.is_empty() {
        let area = egui::Area::new("warnings".into())
            .anchor(Align2::RIGHT_BOTTOM, [-10.0, -10.0])
            .order(egui::Order::Tooltip);
        area.interactable(false).show(context, |ui| {
            for warning in &notices.warnings {
                theme::strip().fill(theme::WALNUT).show(ui, |ui| {
                    theme::paragraph(ui, &warning.words, theme::EMBER, 300.0)
                });
            }
        });
    }
    if menus.is_open() {
        return Ok(());
    }
    notices.banner.take_if(expired);
    if let Some(banner) = &notices.banner {
        theme::overlay(context, "banner", Align2::LEFT_TOP, [14.0, 54.0], |ui| {
            ui.label(
                RichText::new(&banner.heading)
                    .size(21.0)
                    .color(theme::BRASS),
            );
            if !banner.words.is_empty() {
                theme::paragraph(ui, &banner.words, theme::IVORY, 290.0);
            }
        });
    }
    if let Some(remark) = &notices.remark {
        theme::overlay(context, "remark", Align2::RIGHT_TOP, [-10.0, 10.0], |ui| {
            theme::paragraph(ui, &remark.words, theme::BRASS, 200.0)
        });
    }
    if let Some(caption) = &notices.caption {
        theme::overlay(
            context,
            "caption",
            Align2::CENTER_BOTTOM,
            [0.0, -12.0],
            |ui| drop(ui.label(&caption.words)),
        );
    }
    Ok(())
}
