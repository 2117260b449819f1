//! What each mode adds to a section's page.

mod chase;
mod maze_chase;
mod nine_keys;
mod quest;

pub(super) use maze_chase::name_and_icon;

use bevy_egui::egui::Ui;
use labyrinth_rules::modes::{ModeKind, ModeOptions};
use labyrinth_rules::section::SectionSpec;

use super::palette::Tool;
use crate::editor::ui::widgets::{number, row};

pub(super) fn page_of(mode: ModeKind) -> &'static dyn ModePage {
    match mode {
        ModeKind::Plain => &Plain,
        ModeKind::Chase => &chase::Chase,
        ModeKind::Quest => &quest::Quest,
        ModeKind::NineKeys => &nine_keys::NineKeys,
        ModeKind::MazeChase => &maze_chase::MazeChase,
    }
}

pub(super) trait ModePage {
    /// Its rows of the palette.
    fn tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    /// Its fields of the file.
    fn options(&self, _ui: &mut Ui, _spec: &mut SectionSpec) {}

    /// Its options for the generator.
    fn levers(&self, _ui: &mut Ui, _options: &mut ModeOptions) {}
}

struct Plain;

impl ModePage for Plain {}

/// A field that the file leaves out until it is changed.
fn or_usual<N: bevy_egui::egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    typed: &mut Option<N>,
    usual: N,
    range: std::ops::RangeInclusive<N>,
    unit: &'static str,
) {
    let mut value = typed.unwrap_or(usual);
    if row(ui, name, |ui| ui.add(number(&mut value, range, unit))).changed() {
        *typed = Some(value);
    }
}
