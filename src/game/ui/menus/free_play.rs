//! The options of a section played alone.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use labyrinth_rules::{
    campaign::Campaign,
    carve::Algorithm,
    modes::{Difficulty, Ground, ModeKind, SectionOptions},
    run::Start,
    section,
};

use super::{
    link, seed_row,
    settings::{pick, slider},
    typed_seed,
};
use crate::game::{modes, notices::Notices, play, shell::Menu, ui::theme};

/// The sliders stop here. The command line goes further.
const MOST_CELLS: u32 = 60;

#[derive(Default)]
pub(super) struct Form {
    options: SectionOptions,
    seed: String,
}

pub(super) fn board(ui: &mut Ui, world: &mut World, form: &mut Form) {
    let options = &mut form.options;
    let titles = ModeKind::ALL.map(|mode| (mode, mode.profile().title));
    if pick(ui, "Mode", &mut options.mode, &titles) {
        *options = SectionOptions::new(options.mode);
    }
    theme::aside(ui, options.mode.profile().gist);
    fields(ui, options);
    seed_row(ui, &mut form.seed);
    ui.columns(3, |columns| {
        if theme::choice(&mut columns[0], "Play") {
            let seed = typed_seed(&form.seed);
            match section::generate(options, &seed) {
                Ok(section) => start(world, Campaign::of_section(section), seed.number()),
                Err(error) => world.resource_mut::<Notices>().warn(error),
            }
        }
        link(&mut columns[1], world, "High scores", Menu::Scores);
        link(
            &mut columns[2],
            world,
            "A fresh terminal",
            Menu::FreshTerminal,
        );
    });
}

pub(super) fn start(world: &mut World, campaign: Campaign, seed: u64) {
    play::begin_fresh(world, Arc::new(campaign), Start { seed, ..default() });
}

impl modes::Form for Ui {
    fn number(&mut self, name: &str, value: &mut u8, range: RangeInclusive<u8>, unit: &str) {
        slider(self, name, Slider::new(value, range).suffix(unit));
    }

    fn either(&mut self, name: &str, value: &mut bool, [no, yes]: [&str; 2]) -> bool {
        pick(self, name, value, &[(false, no), (true, yes)])
    }
}

fn fields(ui: &mut Ui, options: &mut SectionOptions) {
    let (profile, look) = (options.mode.profile(), modes::look_of(options.mode));
    // A board's options come first, since they decide whether it has a size.
    if profile.ground == Ground::Board {
        look.offer(ui, &mut options.mode_options);
    }
    if (profile.sized)(&options.mode_options) {
        size(ui, options);
    }
    if profile.ground == Ground::Corridors {
        carving(ui, options);
    }
    if profile.ground != Ground::Board {
        look.offer(ui, &mut options.mode_options);
    }
}

fn size(ui: &mut Ui, options: &mut SectionOptions) {
    let mode = options.mode;
    let sizes = [
        (Difficulty::Easy.cells(mode), "Easy"),
        (Difficulty::Normal.cells(mode), "Normal"),
        (Difficulty::Hard.cells(mode), "Hard"),
    ];
    let mut cells = (options.width, options.height);
    pick(ui, "Size", &mut cells, &sizes);
    (options.width, options.height) = cells;
    let sides = *options.sides().start()..=MOST_CELLS.min(*options.sides().end());
    slider(ui, "Width", Slider::new(&mut options.width, sides.clone()));
    slider(ui, "Depth", Slider::new(&mut options.height, sides));
}

fn carving(ui: &mut Ui, options: &mut SectionOptions) {
    let carvings = [
        (Algorithm::Backtracker, "Backtracker"),
        (Algorithm::Prim, "Prim"),
        (Algorithm::Division, "Division"),
    ];
    pick(ui, "Carving", &mut options.algorithm, &carvings);
    slider(
        ui,
        "Loops",
        Slider::new(&mut options.braid, 0.0..=1.0)
            .step_by(0.05)
            .fixed_decimals(2),
    );
    slider(
        ui,
        "Collectibles",
        Slider::new(&mut options.collectibles, 0..=40),
    );
}
