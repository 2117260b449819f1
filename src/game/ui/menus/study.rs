//! What a study says to its player: the notice before it, the questions, and where the file is.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_research::study::{NOTICE, Protocol};

use crate::game::{
    play::{Files, Live},
    shell::Menus,
    ui::theme,
};

pub(super) fn notice(ui: &mut Ui, world: &mut World) {
    ui.add(egui::Label::new(NOTICE).wrap());
    if theme::choice(ui, "Begin") {
        world.insert_resource(Menus::default());
    }
    if theme::choice(ui, "Quit") {
        world.write_message(AppExit::Success);
    }
}

pub(super) fn question(ui: &mut Ui, world: &mut World) {
    let Some(question) = world
        .get_resource::<Live>()
        .and_then(|live| live.protocol())
        .and_then(Protocol::question)
    else {
        return world.insert_resource(Menus::default());
    };
    ui.add(egui::Label::new(question.text()).wrap());
    // Each question has widgets of its own, so that the focus starts on Skip and favours no answer.
    ui.push_id(question.text(), |ui| {
        let answers = question
            .choices()
            .enumerate()
            .map(|(index, words)| (Some(index), words));
        for (answer, words) in std::iter::once((None, "Skip this question")).chain(answers) {
            if theme::choice(ui, words) {
                world.resource_mut::<Live>().session.answer(answer);
            }
        }
    });
}

/// The recordings that a study's player is to hand in, one for each sitting.
pub(super) struct Farewell {
    folder: String,
    files: Vec<String>,
    copied: bool,
}

impl Farewell {
    /// Closes the recording, if the run is a study's.
    pub(super) fn of(world: &mut World) -> Option<Self> {
        let mut live = world
            .get_resource_mut::<Live>()
            .filter(|live| live.protocol().is_some())?;
        live.session.close();
        let (run, home) = (live.session.identity().run_id, world.resource::<Files>());
        let files = home.recordings_of(run);
        let names = files
            .iter()
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let folder = home.recordings_folder();
        Some(Self {
            folder: std::path::absolute(&folder)
                .unwrap_or(folder)
                .display()
                .to_string(),
            files: names.collect(),
            copied: false,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let request = match self.files.len() {
            0 => {
                "No recording of this run is in the folder. If you have not sent one, please tell whoever gave you your code."
            }
            1 => "Please send this file to whoever gave you your code:",
            _ => "Please send these files to whoever gave you your code:",
        };
        for (words, colour) in [
            (request, theme::IVORY),
            (&self.files.join("\n"), theme::BRASS),
            ("The folder is:", theme::IVORY),
            (&self.folder, theme::BRASS),
        ] {
            ui.add(egui::Label::new(egui::RichText::new(words).color(colour)).wrap());
        }
        // It comes first, so that one Enter too many after the questions does not close the board.
        if theme::choice(
            ui,
            if self.copied {
                "Copied"
            } else {
                "Copy the folder's path"
            },
        ) {
            ui.ctx().copy_text(self.folder.clone());
            self.copied = true;
        }
    }
}
