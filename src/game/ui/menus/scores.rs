//! The high-score tables.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::{modes::ModeKind, scores::HighScores};

use super::Shelf;
use crate::game::{modes::look_of, play::Files, ui::theme};

fn title(table: &str) -> String {
    if let Some(game) = table.strip_suffix(HighScores::ASSISTED) {
        return format!("{}, with assists", title(game));
    }
    let of_modes = ModeKind::ALL.map(|mode| look_of(mode).tables());
    let known = of_modes.concat().into_iter();
    let mut known = known.chain([(HighScores::ENDLESS, "Endless: areas cleared")]);
    let title = known.find(|&(name, _)| name == table);
    title.map_or(table, |(_, title)| title).into()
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
