//! The options of a section played alone.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use labyrinth_rules::{
    campaign::Campaign,
    carve::Algorithm,
    modes::{Chase, ModeKind, maze_chase::Preset},
    run::Start,
    section::{self, Difficulty, ModeOptions, SectionOptions},
    seed::Seed,
};

use super::{
    link, row, seed_row,
    settings::{pick, slider},
};
use crate::game::{notices::Notices, play, shell::Menu, ui::theme};

/// The sliders stop here. The command line goes further.
const MOST_CELLS: u32 = 60;

pub(super) struct Form {
    options: SectionOptions,
    seed: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            options: SectionOptions::new(ModeKind::Plain),
            seed: String::new(),
        }
    }
}

fn mode_title(mode: ModeKind) -> &'static str {
    match mode {
        ModeKind::Plain => "Plain",
        ModeKind::Chase => "Chase",
        ModeKind::Quest => "Quest",
        ModeKind::NineKeys => "Nine Keys",
        ModeKind::MazeChase => "Maze chase",
    }
}

fn gist(mode: ModeKind) -> &'static str {
    match mode {
        ModeKind::Plain => "Find the way out.",
        ModeKind::Chase => "Find the way out, before what follows finds you.",
        ModeKind::Quest => "Each door wants an item, and each item is in a box.",
        ModeKind::NineKeys => {
            "Bring nine keys to the door in the middle of the cave. Three are guarded."
        }
        ModeKind::MazeChase => {
            "Gather every spark. The great ones run the pursuers down for a while."
        }
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, form: &mut Form) {
    let options = &mut form.options;
    row(ui, "Mode", |ui| {
        if pick(
            ui,
            &mut options.mode,
            &ModeKind::ALL.map(|mode| (mode, mode_title(mode))),
        ) {
            *options = SectionOptions::new(options.mode);
        }
    });
    theme::aside(ui, gist(options.mode));
    fields(ui, options);
    seed_row(ui, &mut form.seed);
    ui.columns(2, |columns| {
        if theme::choice(&mut columns[0], "Play") {
            let seed = if form.seed.trim().is_empty() {
                crate::content::chance_seed()
            } else {
                Seed::new(form.seed.trim())
            };
            match section::generate(options, &seed) {
                Ok(section) => start(world, Campaign::of_section(section), seed.number()),
                Err(error) => world.resource_mut::<Notices>().warn(error),
            }
        }
        link(&mut columns[1], world, "High scores", Menu::Scores);
    });
}

pub(super) fn start(world: &mut World, campaign: Campaign, seed: u64) {
    play::begin_fresh(world, Arc::new(campaign), Start { seed, ..default() });
}

fn fields(ui: &mut Ui, options: &mut SectionOptions) {
    let mode = options.mode;
    if mode == ModeKind::MazeChase {
        let mut garden = options.maze_chase.preset != Preset::Classic;
        row(ui, "Board", |ui| {
            if pick(ui, &mut garden, &[(false, "Classic"), (true, "Garden")]) {
                options.maze_chase.preset = if garden {
                    Preset::Garden(default())
                } else {
                    Preset::Classic
                };
            }
        });
        if !garden {
            return;
        }
    }
    row(ui, "Size", |ui| {
        let mut cells = (options.width, options.height);
        pick(
            ui,
            &mut cells,
            &[
                (Difficulty::Easy, "Easy"),
                (Difficulty::Normal, "Normal"),
                (Difficulty::Hard, "Hard"),
            ]
            .map(|(size, words)| (size.cells(mode), words)),
        );
        (options.width, options.height) = cells;
    });
    let sides = *options.sides().start()..=MOST_CELLS.min(*options.sides().end());
    slider(ui, "Width", Slider::new(&mut options.width, sides.clone()));
    slider(ui, "Depth", Slider::new(&mut options.height, sides));
    if matches!(mode, ModeKind::NineKeys | ModeKind::MazeChase) {
        return;
    }
    let carvings = [
        (Algorithm::Backtracker, "Backtracker"),
        (Algorithm::Prim, "Prim"),
        (Algorithm::Division, "Division"),
    ];
    row(ui, "Carving", |ui| {
        pick(ui, &mut options.algorithm, &carvings)
    });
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
    let own = &mut options.mode_options;
    if mode == ModeKind::Chase {
        slider(
            ui,
            "Chase begins at",
            Slider::new(&mut own.chase.point, Chase::POINTS).suffix("%"),
        );
        slider(
            ui,
            "Chaser's speed",
            Slider::new(&mut own.chase.speed, Chase::SPEEDS),
        );
    } else if mode == ModeKind::Quest {
        slider(
            ui,
            "Doors",
            Slider::new(&mut own.quest_stages, ModeOptions::QUEST_STAGES),
        );
    }
}
