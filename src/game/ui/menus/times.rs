//! The best times, and the solved terminals that can be played again.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::{
    best_times::{BestTimes, Course, Help},
    campaign::Campaign,
};
use labyrinth_terminals::Ticks;

use super::{Shelf, free_play, saved_games::PAGE};
use crate::{
    content,
    game::{play::Files, ui::theme},
    store::Home,
};

const TIME_WIDTH: f32 = 105.0;

pub(super) struct Row {
    name: String,
    /// Without assists, and with.
    times: [Option<Ticks>; 2],
    /// The area whose terminal it is, unless this is a whole campaign.
    terminal: Option<(Arc<Campaign>, usize)>,
}

/// A terminal of the built-in campaign stays on the list after its saved game is deleted.
fn rows(times: &BestTimes, home: &Home) -> Vec<Row> {
    let both =
        |course: &Course| [Help::Unassisted, Help::Assisted].map(|help| times.best(course, help));
    let built_in = content::built_in();
    let timed = (0..built_in.areas.len()).filter(|&area| {
        Course::terminal(&built_in, area).is_some_and(|course| both(&course) != [None; 2])
    });
    let mut rows = vec![Row {
        name: "The whole campaign".into(),
        times: Course::campaign(&built_in).map_or([None; 2], |course| both(&course)),
        terminal: None,
    }];
    let mut listed = Vec::new();
    let saved = home.saved_games().take(PAGE).map(|(_, game)| game.run);
    let solved = saved
        .filter(|run| run.campaign().round().is_none())
        .flat_map(|run| {
            let areas = run.solved_areas();
            Vec::from_iter(areas.map(|area| (run.campaign().clone(), area)))
        });
    for (campaign, area) in timed.map(|area| (built_in.clone(), area)).chain(solved) {
        if let Some(course) =
            Course::terminal(&campaign, area).filter(|course| !listed.contains(course))
        {
            rows.push(Row {
                name: campaign.areas[area].name.clone(),
                times: both(&course),
                terminal: Some((campaign, area)),
            });
            listed.push(course);
        }
    }
    rows
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let (rows, fault) = shelf.times.get_or_insert_with(|| {
        let home = world.resource::<Files>();
        match home.read() {
            Ok(times) => (rows(&times, home), None),
            Err(fault) => (rows(&default(), home), Some(fault)),
        }
    });
    if let Some(why) = fault {
        theme::aside(ui, why.to_string());
    }
    line(
        ui,
        ["Best", "Assisted"].map(|words| (words.into(), theme::FADED)),
        |_, _| {},
    );
    for row in rows.iter() {
        let times = row
            .times
            .map(|time| (time.map_or("–".into(), theme::stopwatch), theme::IVORY));
        line(ui, times, |ui, width| match &row.terminal {
            None => drop(ui.colored_label(theme::BRASS, &row.name)),
            Some((campaign, area)) => {
                let button = egui::Button::new((&row.name, egui::Atom::grow())).truncate();
                if theme::followed(ui.add_sized([width, 24.0], button)).clicked()
                    && let Some(terminal) = campaign.terminal_alone(*area)
                {
                    free_play::start(world, terminal, 0);
                }
            }
        });
    }
    theme::aside(
        ui,
        match rows.len() {
            1 => "Each terminal that you solve is listed here, to be played again.",
            _ => "Choose a terminal to play it again.",
        },
    );
}

/// Two times on the right, and on the left whatever `name` puts in the width that remains.
fn line(ui: &mut Ui, times: [(String, egui::Color32); 2], name: impl FnOnce(&mut Ui, f32)) {
    ui.horizontal(|ui| {
        let right = ui.max_rect().right();
        name(ui, ui.available_width() - 2.0 * TIME_WIDTH);
        let y = ui.max_rect().center().y;
        let font = egui::TextStyle::Body.resolve(ui.style());
        for ((words, colour), x) in times.into_iter().zip([right - TIME_WIDTH, right]) {
            ui.painter().text(
                egui::pos2(x, y),
                egui::Align2::RIGHT_CENTER,
                words,
                font.clone(),
                colour,
            );
        }
    });
}
