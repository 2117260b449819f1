//! A study's boards: joining, the notice, the questions, and leaving early.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui};
use labyrinth_research::study::{MAX_ANSWER_CHARACTERS, Protocol, Reply, Study, UnknownCode};
use labyrinth_text::Diagnostic;

use super::{Shelf, farewell::Farewell, leaving, row, show_title};
use crate::game::{
    notices::Notices,
    play::{self, Files, Live, StudyLink, StudyPage},
    shell::{Departure, Menu, Menus},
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

fn take_seat(files: &Files, path: &Path, code: &str) -> Result<Session, Refusal> {
    let source = store::read_source(path).map_err(Refusal::File)?;
    if !Study::is_in(&source) {
        return Err(Refusal::NotAStudy);
    }
    let study = Study::read(&source).map_err(|mut errors| Refusal::File(errors.swap_remove(0)))?;
    Ok(Session::take_seat(files, study.seat(code)?)?)
}

/// Seats the player whose link the page was opened by. `file` is the study file that it fetched.
pub fn join_by_link(world: &mut World, file: &Path, code: &str, page: Box<dyn StudyPage>) {
    // A sitting that is under way may hold the very save that is wanted.
    show_title(world);
    match take_seat(world.resource::<Files>(), file, code) {
        Ok(session) => {
            let run = session.identity().run_id;
            world.insert_resource(StudyLink { page, run });
            play::begin(world, Live::new(session));
        }
        Err(refusal) => world.resource_mut::<Notices>().warn(refusal),
    }
}

/// A study file that has been opened or dropped. The board for joining takes it.
#[derive(Resource)]
struct PickedStudy(PathBuf);

pub(super) fn ask_for_code(world: &mut World, file: PathBuf) {
    show_title(world);
    world.resource_mut::<Menus>().0.push(Menu::JoinStudy);
    world.insert_resource(PickedStudy(file));
}

pub(super) fn join(ui: &mut Ui, world: &mut World, form: &mut Joining) {
    if let Some(PickedStudy(file)) = world.remove_resource() {
        form.file = file.display().to_string();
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
        // A file manager may put quotes round a path that it copies.
        let path = Path::new(form.file.trim().trim_matches(['"', '\'']));
        match take_seat(world.resource::<Files>(), path, &form.code) {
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

pub(super) fn say(ui: &mut Ui, words: &str, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(words).color(colour)).wrap());
}

fn protocol(world: &World) -> Option<&Protocol> {
    world.get_resource::<Live>()?.protocol()
}

pub(super) fn notice(ui: &mut Ui, world: &mut World) {
    let notice = protocol(world).map(|protocol| protocol.notice(StudyLink::handover(world)));
    long_text::show(ui, &notice.unwrap_or_default());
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
        farewell.show(ui, world);
    }
    let words = match departure {
        Departure::Leave => "Title screen",
        Departure::Quit => "Quit",
    };
    if theme::choice(ui, words) {
        leaving::go(world, departure);
    }
}
