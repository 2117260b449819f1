//! Lines that stay on screen for a while: warnings, the names of places, and captions for sounds.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText},
};

use super::{UiSystems, theme};
use crate::game::shell::Menus;

/// A slow reader's pace, and the time it takes to notice that there is something to read.
const CHARACTERS_PER_SECOND: f32 = 14.0;
const NOTICING_SECONDS: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Overlays));
}

struct Notice {
    heading: String,
    words: String,
    left_s: f32,
}

impl Notice {
    fn new(heading: &str, words: &str) -> Self {
        let left_s =
            NOTICING_SECONDS + (heading.len() + words.len()) as f32 / CHARACTERS_PER_SECOND;
        Self {
            heading: heading.into(),
            words: words.into(),
            left_s,
        }
    }
}

#[derive(Resource, Default)]
pub struct Notices {
    warnings: Vec<Notice>,
    banner: Option<Notice>,
    caption: Option<Notice>,
    remark: Option<Notice>,
}

impl Notices {
    /// Says on screen and on stderr that something went wrong.
    pub fn warn(&mut self, words: impl std::fmt::Display) {
        let words = words.to_string();
        if self.warnings.iter().all(|warning| warning.words != words) {
            crate::stderr::tell(format_args!("warning: {words}"));
            self.warnings.push(Notice::new("", &words));
        }
    }

    pub fn announce(&mut self, heading: &str, words: &str) {
        self.banner = Some(Notice::new(heading, words));
    }

    pub fn withdraw_announcement(&mut self) {
        self.banner = None;
    }

    /// Says something that can be missed, in a corner.
    pub fn remark(&mut self, words: &str) {
        self.remark = Some(Notice::new("", words));
    }

    pub fn caption(&mut self, words: &str) {
        self.caption = Some(Notice::new("", &format!("[{words}]")));
    }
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
