//! The high-score tables.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use labyrinth_rules::scores::HighScores;

use super::Shelf;
use crate::game::{play::Files, ui::theme};

pub(super) fn board(ui: &mut Ui, world: &World, shelf: &mut Shelf) {
    match shelf
        .scores
        .get_or_insert_with(|| world.resource::<Files>().high_scores())
    {
        Err(why) => theme::aside(ui, why.as_str()),
        Ok(scores) if scores.names().next().is_none() => theme::aside(
            ui,
            "Nine Keys and maze chase keep their ten best scores here.",
        ),
        Ok(scores) => scores
            .names()
            .for_each(|name| table(ui, scores, name, None)),
    }
}

pub(super) fn table(ui: &mut Ui, scores: &HighScores, name: &str, newest: Option<usize>) {
    let title = name
        .parse()
        .map_or(name, |mode| super::free_play::mode_title(mode));
    theme::followed(
        ui.add(egui::Button::new(RichText::new(title).color(theme::BRASS)).frame(false)),
    );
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
