//! What the guide says.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Align2};
use labyrinth_rules::{floor::SectionPress, modes::Mode, section::SectionView};

use crate::game::{notices::reading_seconds, stage::Stage, ui::theme};

/// The way is told once, from where it was asked, and stays up for as long as it takes to read.
#[derive(Default)]
pub(super) struct Told {
    words: String,
    shown_s: std::ops::Range<f32>,
    /// The items held and the doors opened when it was told.
    progress: [usize; 2],
    beacon_lit: bool,
}

fn progress(section: &SectionView) -> [usize; 2] {
    let opened = section.barriers_open.iter().filter(|&&open| open > 0.0);
    [section.items.len(), opened.count()]
}

pub(super) fn show(mut contexts: EguiContexts, stage: Res<Stage>, mut told: Local<Told>) -> Result {
    let (place, now_s) = (stage.place(), stage.view.tick.seconds());
    let (Some(view), Some(section)) = (
        stage.section_here(),
        &stage.campaign.areas[place.area].section,
    ) else {
        *told = Told::default();
        return Ok(());
    };
    let Mode::Quest(quest) = &section.mode else {
        return Ok(());
    };
    let lit = (view.lights.iter()).any(|light| light.lit_by == SectionPress::AskGuide);
    let asked = !std::mem::replace(&mut told.beacon_lit, lit) && lit;
    if asked || told.progress != progress(view) || !told.shown_s.contains(&now_s) {
        let Some(answer) = view.guide_says else {
            told.shown_s = 0.0..0.0;
            return Ok(());
        };
        let from = place.own_square(stage.view.pose.spot().square());
        told.words = quest.told(section, answer, from, &view.barriers_open);
        told.shown_s = now_s..now_s + reading_seconds(&told.words);
        told.progress = progress(view);
    }
    let (anchor, offset) = (Align2::CENTER_BOTTOM, [0.0, -96.0]);
    theme::overlay(contexts.ctx_mut()?, "guide", anchor, offset, |ui| {
        theme::paragraph(ui, &told.words, theme::IVORY, 440.0)
    });
    Ok(())
}
