//! What a study says to its player: the notice before it, the questions, and where the file is.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::study::{NOTICE, Usher};

use crate::game::{play::Live, shell::Menus, ui::theme};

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
        .and_then(|live| live.usher.as_ref())
        .and_then(Usher::question)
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
                world.resource_mut::<Live>().answer(answer);
            }
        }
    });
}

/// Closes a finished study's recording, and says where it is.
pub(super) fn farewell(live: &mut Live) -> Option<String> {
    live.usher.as_ref()?;
    let path = live.session.recording_path()?.to_owned();
    live.session.close();
    Some(format!(
        "Thank you. Please send this file to whoever gave you your code, with any others in its folder whose names begin the same way:\n\n{}",
        path.display()
    ))
}
