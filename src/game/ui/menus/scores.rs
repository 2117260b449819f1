//! The high-score tables.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::{campaign::Content, modes::maze_chase::Preset, run::Run, scores::HighScores};

use super::Shelf;
use crate::game::{play::Files, ui::theme};

/// The table for a maze chase played alone. Scores on different boards cannot be compared.
pub(super) fn hall_table(run: &Run) -> &'static str {
    let Content::Section(section) = run.campaign().content() else {
        return "maze-chase";
    };
    let is_preset = section.maze_chase.as_ref().and_then(|game| {
        let preset = game
            .generator
            .clone()
            .map_or(Preset::Classic, Preset::Garden);
        let usual = preset.clone().starting_at(game.level).ok()?;
        (usual.map == game.map && usual.levels == game.levels && usual.lives == game.lives)
            .then_some(preset)
    });
    match is_preset {
        Some(Preset::Classic) => "maze-chase-classic",
        Some(Preset::Garden(_)) => "maze-chase-garden",
        None => "maze-chase",
    }
}

fn title(table: &str) -> String {
    if let Some(game) = table.strip_suffix(HighScores::ASSISTED) {
        return format!("{}, with assists", title(game));
    }
    match table {
        HighScores::ENDLESS => "Endless: areas cleared",
        "nine-keys" => "Nine Keys",
        "maze-chase-classic" => "Maze chase: classic",
        "maze-chase-garden" => "Maze chase: garden",
        "maze-chase" => "Maze chase: other boards",
        other => other,
    }
    .into()
}

pub(super) fn board(ui: &mut Ui, world: &World, shelf: &mut Shelf) {
    match shelf
        .scores
        .get_or_insert_with(|| world.resource::<Files>().read())
    {
        Err(why) => theme::aside(ui, why.to_string()),
        Ok(scores) if scores.names().next().is_none() => theme::aside(
            ui,
            "Endless, Nine Keys and maze chase keep their ten best scores here.",
        ),
        Ok(scores) => scores
            .names()
            .for_each(|name| table(ui, scores, name, None)),
    }
}

pub(super) fn table(ui: &mut Ui, scores: &HighScores, name: &str, newest: Option<usize>) {
    theme::passage(ui, &title(name), |ui| places(ui, scores, name, newest));
}

fn places(ui: &mut Ui, scores: &HighScores, name: &str, newest: Option<usize>) {
    egui::Grid::new(name).spacing([24.0, 3.0]).show(ui, |ui| {
        for (place, entry) in scores.table(name).iter().enumerate() {
            let (mark, colour) = if newest == Some(place) {
                ("▶", theme::BRASS)
            } else {
                ("", theme::IVORY)
            };
            let time = theme::clock(entry.seconds as f32);
            for cell in [
                format!("{mark}{}.", place + 1),
                entry.score.to_string(),
                entry.reached.clone(),
                time,
            ] {
                ui.colored_label(colour, cell);
            }
            ui.end_row();
        }
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use labyrinth_rules::{
        campaign::Campaign,
        modes::ModeKind,
        run::Start,
        section::{self, SectionOptions},
        seed::Seed,
    };

    use super::*;

    #[test]
    fn each_maze_chase_preset_has_its_own_table() {
        let table = |preset| {
            let mut options = SectionOptions::new(ModeKind::MazeChase);
            options.maze_chase.preset = preset;
            let section = section::generate(&options, &Seed::new("1")).unwrap();
            hall_table(&Run::new(
                Arc::new(Campaign::of_section(section)),
                Start::default(),
            ))
        };
        assert_eq!(table(Preset::Classic), "maze-chase-classic");
        assert_eq!(
            table(Preset::Garden(Default::default())),
            "maze-chase-garden"
        );
    }
}
