//! A study's boards: joining, the notice, the questions, and the file to send back.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui};
use labyrinth_research::study::{MAX_ANSWER_CHARACTERS, Protocol, Reply, Study, UnknownCode};
use labyrinth_text::Diagnostic;

use super::{Shelf, leaving, row};
use crate::game::{
    play::{self, Files, Live},
    shell::{Departure, Menus},
    ui::{long_text, theme},
};
use crate::store::{self, Session, StoreError};

/// What has been typed on the board for joining.
#[derive(Default)]
pub(super) struct Joining {
    file: String,
    code: String,
    refusal: Option<Refusal>,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0}")]
    File(Diagnostic),
    #[error("This is not a study file. It is the one called study.ron that came with your code.")]
    NotAStudy,
    #[error(transparent)]
    Code(#[from] UnknownCode),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Joining {
    fn take_seat(&self, files: &Files) -> Result<Session, Refusal> {
        // A file manager may put quotes round a path that it copies.
        let path = PathBuf::from(self.file.trim().trim_matches(['"', '\'']));
        let source = store::read_source(&path).map_err(Refusal::File)?;
        if !Study::is_in(&source) {
            return Err(Refusal::NotAStudy);
        }
        let study =
            Study::read(&source).map_err(|mut errors| Refusal::File(errors.swap_remove(0)))?;
        Ok(Session::take_seat(files, study.seat(&self.code)?)?)
    }
}

pub(super) fn join(ui: &mut Ui, world: &mut World, form: &mut Joining) {
    if let Some(mut drops) = world.get_resource_mut::<Messages<FileDragAndDrop>>() {
        for event in drops.drain() {
            if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
                form.file = path_buf.display().to_string();
            }
        }
    }
    say(
        ui,
        "Drop the study file on this window, or type or paste its path. Then type the code that you were given.",
        theme::IVORY,
    );
    let mut entered = false;
    for (name, typed, hint) in [
        ("Study file", &mut form.file, "study.ron"),
        ("Your code", &mut form.code, ""),
    ] {
        row(ui, name, |ui| {
            entered |= field(ui, egui::TextEdit::singleline(typed).hint_text(hint));
        });
    }
    if theme::choice(ui, "Join") || (entered && !form.code.is_empty()) {
        match form.take_seat(world.resource::<Files>()) {
            Ok(session) => return play::begin(world, Live::new(session)),
            Err(refusal) => form.refusal = Some(refusal),
        }
    }
    if let Some(refusal) = &form.refusal {
        say(ui, &refusal.to_string(), theme::EMBER);
    }
}

/// Shows a text field, and tells whether Enter was pressed in it.
fn field(ui: &mut Ui, edit: egui::TextEdit) -> bool {
    let edit = edit.return_key(None).desired_width(f32::INFINITY);
    theme::followed_field(ui.add(edit)).has_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

fn say(ui: &mut Ui, words: &str, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(words).color(colour)).wrap());
}

fn protocol(world: &World) -> Option<&Protocol> {
    world.get_resource::<Live>()?.protocol()
}

pub(super) fn notice(ui: &mut Ui, world: &mut World) {
    long_text::show(ui, protocol(world).map_or("", Protocol::notice));
    if theme::choice(ui, "Begin") {
        world.insert_resource(Menus::default());
    }
    if theme::choice(ui, "Quit") {
        world.write_message(AppExit::Success);
    }
}

pub(super) fn question(ui: &mut Ui, world: &mut World, typed: &mut String) {
    let Some(question) = protocol(world).and_then(Protocol::question).cloned() else {
        return world.insert_resource(Menus::default());
    };
    say(ui, &question.text, theme::IVORY);
    // Each question has widgets of its own, so that the focus starts afresh: in the field if the
    // answer is typed, and otherwise on Skip, which favours no answer.
    ui.push_id(protocol(world).map(Protocol::questions_done), |ui| {
        let answered = question.is_typed() && typed_answer(ui, typed);
        let skipped = theme::choice(ui, "Skip this question");
        let chosen = match question.scale_ends() {
            Some(ends) => scale(ui, question.choices().count(), ends),
            None => (question.choices().enumerate())
                .filter_map(|(index, words)| theme::choice(ui, words).then_some(index))
                .max(),
        };
        let reply = (answered.then_some(Reply::Typed(typed)))
            .or(chosen.map(Reply::Chosen))
            .or(skipped.then_some(Reply::Skipped));
        if let Some(reply) = reply {
            world.resource_mut::<Live>().session.answer(reply);
            typed.clear();
        }
    });
}

/// Whether an answer has been typed and given.
fn typed_answer(ui: &mut Ui, typed: &mut String) -> bool {
    let edit = egui::TextEdit::multiline(&mut *typed)
        .hint_text("Your answer, with no names")
        .char_limit(MAX_ANSWER_CHARACTERS);
    let entered = field(ui, edit);
    (theme::choice(ui, "Answer") || entered) && !typed.trim().is_empty()
}

/// The steps stand in one row, so that no end of a long scale is out of sight. Gives the one chosen.
fn scale(ui: &mut Ui, steps: usize, [low, high]: [&str; 2]) -> Option<usize> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 0.0;
    ui.columns(steps, |columns| {
        for (index, ui) in columns.iter_mut().enumerate() {
            if theme::choice(ui, (index + 1).to_string()) {
                chosen = Some(index);
            }
        }
    });
    ui.columns_const(|[left, right]| {
        for (ui, words, side) in [
            (left, low, egui::Align::Min),
            (right, high, egui::Align::Max),
        ] {
            ui.with_layout(egui::Layout::top_down(side), |ui| {
                say(ui, words, theme::IVORY)
            });
        }
    });
    chosen
}

/// For a player who leaves before the end.
pub(super) fn leave_early(ui: &mut Ui, world: &mut World, shelf: &mut Shelf, departure: Departure) {
    say(
        ui,
        "To go on later, choose Continue on the title screen. If you stop for good, what you have played is still of use.",
        theme::IVORY,
    );
    if shelf.farewell.is_none() {
        shelf.farewell = Farewell::of(world);
    }
    if let Some(farewell) = &mut shelf.farewell {
        farewell.show(ui);
    }
    let words = match departure {
        Departure::Leave => "Title screen",
        Departure::Quit => "Quit",
    };
    if theme::choice(ui, words) {
        leaving::go(world, departure);
    }
}

/// The file that a study's player is to send back, and the completion code if they have earned it.
pub(super) struct Farewell {
    file: Result<Option<PathBuf>, StoreError>,
    completion_code: Option<String>,
    copied: bool,
}

impl Farewell {
    /// Packs the recordings, if the run is a study's. One that is over is closed first.
    pub(super) fn of(world: &mut World) -> Option<Self> {
        let session = &mut world.get_resource_mut::<Live>()?.into_inner().session;
        let completion_code = session.protocol()?.completion_code().map(str::to_owned);
        if session.protocol()?.is_over() {
            session.close();
        }
        Some(Self {
            file: session.pack_for_researcher(),
            completion_code,
            copied: false,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        if let Some(code) = &self.completion_code {
            say(ui, "Your completion code is:", theme::IVORY);
            ui.label(RichText::new(code).size(22.0).color(theme::BRASS));
        }
        let file = match &self.file {
            Ok(Some(file)) => file.display().to_string(),
            Ok(None) => {
                return say(
                    ui,
                    "No recording of this run is left. If you have not sent one, please tell whoever gave you your code.",
                    theme::IVORY,
                );
            }
            Err(error) => {
                return say(
                    ui,
                    &format!("{error} Please tell whoever gave you your code."),
                    theme::EMBER,
                );
            }
        };
        say(
            ui,
            "Please send this one file to whoever gave you your code:",
            theme::IVORY,
        );
        say(ui, &file, theme::BRASS);
        // It comes first, so that one Enter too many after the questions does not close the board.
        if theme::choice(
            ui,
            if self.copied {
                "Copied"
            } else {
                "Copy its path"
            },
        ) {
            ui.ctx().copy_text(file);
            self.copied = true;
        }
    }
}
