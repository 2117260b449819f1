//! The settings and assists boards.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Slider, Ui};
use labyrinth_rules::floor::Pace;
use labyrinth_terminals::Allowance;

use super::row;
use crate::game::{
    graphics::{Graphics, Quality},
    settings::Settings,
    ui::theme::{self, followed, followed_field},
};

/// A row of buttons of which one is down.
pub(super) fn pick<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let mut changed = false;
    row(ui, name, |ui| {
        for &(option, words) in options {
            if followed(ui.add(egui::Button::new(words).selected(*value == option))).clicked() {
                (*value, changed) = (option, true);
            }
        }
    });
    changed
}

fn switch(ui: &mut Ui, words: &str, value: &mut bool) {
    pick(ui, words, value, &[(false, "Off"), (true, "On")]);
}

pub(super) fn slider(ui: &mut Ui, words: &str, slider: Slider) {
    row(ui, words, |ui| {
        followed_field(ui.add(slider.clamping(egui::SliderClamping::Edits)))
    });
}

/// A share of a whole, set in steps of 5%.
fn share(ui: &mut Ui, words: &str, value: &mut f32, range: RangeInclusive<f32>) {
    let percent = |share: f32| (share * 100.0).round();
    let mut shown = percent(*value);
    let range = percent(*range.start())..=percent(*range.end());
    let before = shown;
    slider(
        ui,
        words,
        Slider::new(&mut shown, range)
            .step_by(5.0)
            .fixed_decimals(0)
            .suffix("%"),
    );
    if shown != before {
        *value = shown / 100.0;
    }
}

pub(super) fn settings(ui: &mut Ui, settings: &mut Settings, graphics: &mut Graphics) {
    let qualities = [
        (Quality::Low, "Low"),
        (Quality::Medium, "Medium"),
        (Quality::High, "High"),
    ];
    if pick(ui, "Quality", &mut graphics.quality, &qualities) {
        settings.quality = Some(graphics.quality);
    }
    if graphics.software {
        theme::aside(
            ui,
            "There is no graphics card in use, so anything above Low is very slow.",
        );
    }
    share(
        ui,
        "Render scale",
        &mut settings.render_scale,
        Settings::RENDER_SCALE,
    );
    switch(ui, "Full screen", &mut settings.full_screen);
    switch(ui, "Vsync", &mut settings.vsync);
    slider(
        ui,
        "Field of view",
        Slider::new(&mut settings.field_of_view_deg, Settings::FIELD_OF_VIEW_DEG)
            .step_by(1.0)
            .fixed_decimals(0)
            .suffix("°"),
    );
    let sizes = [
        (0.85, "Small"),
        (1.0, "Usual"),
        (1.25, "Large"),
        (1.5, "Huge"),
    ];
    pick(ui, "Text size", &mut settings.text_scale, &sizes);
    switch(ui, "Centre dot", &mut settings.centre_dot);
    switch(ui, "Reduced motion", &mut settings.reduced_motion);
    switch(ui, "Captions", &mut settings.captions);
    for (words, volume) in [
        ("Music", &mut settings.music_volume),
        ("Effects", &mut settings.effects_volume),
        ("Ambience", &mut settings.ambience_volume),
    ] {
        share(ui, words, volume, Settings::VOLUME);
    }
    switch(ui, "Record runs", &mut settings.record);
    theme::aside(
        ui,
        "Recordings stay on this computer. A change applies from the next run.",
    );
}

pub(super) fn feel(ui: &mut Ui, settings: &mut Settings) {
    sensitivity(ui, "Look sensitivity", &mut settings.look_sensitivity);
    switch(ui, "Invert look", &mut settings.invert_look);
    sensitivity(ui, "Lever sensitivity", &mut settings.lever_sensitivity);
}

fn sensitivity(ui: &mut Ui, words: &str, value: &mut f32) {
    let scale = Slider::new(value, Settings::SENSITIVITY).logarithmic(true);
    slider(ui, words, scale.fixed_decimals(2));
}

pub(super) fn assists(ui: &mut Ui, settings: &mut Settings) {
    const TIMES: [(Allowance, &str); 4] = [
        (Allowance::Percent(100), "Usual"),
        (Allowance::Percent(150), "×1.5"),
        (Allowance::Percent(300), "×3"),
        (Allowance::Unlimited, "No limit"),
    ];
    let assists = &mut settings.assists;
    pick(ui, "Puzzle time", &mut assists.puzzle_time, &TIMES);
    pick(ui, "Clue time", &mut assists.clue_time, &TIMES);
    let paces = [(100, "Usual"), (75, "Slower"), (50, "Slowest")];
    pick(ui, "Pursuers", &mut assists.pursuer_pace_percent, &paces);
    switch(ui, "Campaign hint", &mut assists.hint);
    slider(
        ui,
        "Maze chase pace",
        Slider::new(
            &mut settings.pace_percent,
            Pace::SLOWEST.percent()..=Pace::FULL.percent(),
        )
        .suffix("%"),
    );
    theme::aside(
        ui,
        "Assists are noted in recordings. Maze chase played alone from overhead always runs at 100%.",
    );
}
