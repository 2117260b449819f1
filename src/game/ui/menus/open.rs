//! Opens whatever is pasted, picked or dropped: a shared puzzle, content, a study or a recording.

use std::path::Path;

use bevy::{ecs::system::SystemState, prelude::*};
use bevy_egui::egui::{self, Context, Ui};
use labyrinth_rules::{
    run::Start,
    share::{self, CodeError, Rival, Shared},
};
use labyrinth_text::Diagnostic;

use super::{show_title, study};
use crate::{
    content,
    game::{
        notices::Notices,
        play::{self, Live, Origin},
        shell::{PickedRecording, Screen},
        ui::{browser::Browser, theme},
    },
    opening::{Playable, UNPROVED_GHOST},
    store::StoreError,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_dropped_file);
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("This cannot be opened: {0}.")]
    Code(#[from] CodeError),
    #[error("{0}")]
    File(Diagnostic),
    #[error("Leave the editor before you open this.")]
    Editing,
    #[error("Finish or leave the study before you open anything else.")]
    InStudy,
    #[error("Nothing else is opened while this game is not saved. {0}")]
    NotSaved(std::sync::Arc<StoreError>),
}

/// Races the puzzle in a page's address. An address with no code in it does nothing.
pub fn open_link(world: &mut World, address: &str) {
    if share::mentions_code(address) {
        let opened = read_code(address).and_then(|playable| open_now(world, playable));
        warn_of(world, opened);
    }
}

/// Plays or watches a file, in place of whatever is going on.
pub fn open_file(world: &mut World, path: &Path) {
    let opened = read_file(path).and_then(|playable| open_now(world, playable));
    warn_of(world, opened);
}

fn warn_of(world: &mut World, opened: Result<(), Refusal>) {
    if let Err(refusal) = opened {
        world.resource_mut::<Notices>().warn(refusal);
    }
}

fn read_code(text: &str) -> Result<Playable, Refusal> {
    Ok(Playable::Shared(Box::new(Shared::read(text)?)))
}

fn read_file(path: &Path) -> Result<Playable, Refusal> {
    Playable::open(path).map_err(|mut errors| Refusal::File(errors.swap_remove(0)))
}

/// Refuses if what is going on cannot be left without a loss.
fn open_now(world: &mut World, playable: Playable) -> Result<(), Refusal> {
    if is_editing(world) {
        return Err(Refusal::Editing);
    }
    if let Some(mut live) = world.get_resource_mut::<Live>() {
        if live.protocol().is_some_and(|protocol| !protocol.is_over()) {
            return Err(Refusal::InStudy);
        }
        live.session.flush();
        if let Some(failure) = live.session.save_failure() {
            return Err(Refusal::NotSaved(failure));
        }
    }
    begin(world, playable);
    Ok(())
}

/// A trial counts, since the editor waits behind it.
fn is_editing(world: &World) -> bool {
    let returns_to = world.get_resource::<Live>().map(|live| live.returns_to);
    *world.resource::<Screen>() == Screen::Editing || returns_to == Some(Screen::Editing)
}

pub(crate) fn begin(world: &mut World, playable: Playable) {
    match playable {
        Playable::Content(campaign) => {
            let seed = content::chance_seed().number();
            play::begin_fresh(world, campaign, Start { seed, ..default() });
        }
        Playable::Shared(shared) => {
            if *shared.rival() == Rival::Unproved {
                world.resource_mut::<Notices>().warn(UNPROVED_GHOST);
            }
            let origin = Origin::Shared(shared.rival().win().cloned());
            play::begin_puzzle(world, shared.puzzle().clone(), origin, None);
        }
        Playable::Study(path) => study::ask_for_code(world, path),
        Playable::Recording(recording) => {
            show_title(world);
            world.insert_resource(PickedRecording(*recording));
        }
    }
}

/// Of several files that are dropped together, the first is opened. The editor takes its own.
fn take_dropped_file(
    world: &mut World,
    drops: &mut SystemState<MessageReader<FileDragAndDrop>>,
) -> Result {
    let dropped = play::dropped_file(&mut drops.get_mut(world)?);
    if let Some(path) = dropped.filter(|_| *world.resource::<Screen>() != Screen::Editing) {
        open_file(world, &path);
    }
    Ok(())
}

/// Opens a code or a link at once when it is pasted.
pub(super) fn take_pasted_code(context: &Context, world: &mut World) {
    let mut pasted = None;
    context.input_mut(|input| {
        input.events.retain(|event| match event {
            egui::Event::Paste(text) | egui::Event::Text(text) if share::mentions_code(text) => {
                pasted = Some(text.clone());
                false
            }
            _ => true,
        })
    });
    if let Some(text) = pasted {
        open_link(world, &text);
    }
}

/// What the board keeps for as long as it is up.
#[derive(Default)]
pub(super) struct Form {
    code: String,
    browser: Option<Browser>,
    refusal: Option<Refusal>,
}

pub(super) fn board(ui: &mut Ui, world: &mut World, form: &mut Form) {
    let field = egui::TextEdit::singleline(&mut form.code)
        .hint_text("Paste a friend's code or link here")
        .margin(egui::Margin::symmetric(10, 6))
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if field.changed() {
        form.refusal = None;
    }
    theme::followed_field(field);
    let is_chosen = !form.code.is_empty() && theme::choice(ui, "Open this code");
    theme::aside(
        ui,
        "Or choose a maze, campaign, study or recording, or drop one on the window.",
    );
    #[cfg(target_family = "wasm")]
    crate::game::ui::browser::pick_from_device(ui);
    let picked = pick_file(ui, form);
    let wanted = match picked {
        Some(path) => Some(read_file(&path)),
        None => (is_entered || is_chosen).then(|| read_code(&form.code)),
    };
    if let Some(wanted) = wanted {
        form.refusal = wanted.and_then(|playable| open_now(world, playable)).err();
    }
    if let Some(refusal) = &form.refusal {
        let words = egui::RichText::new(refusal.to_string()).small();
        ui.add(egui::Label::new(words.color(theme::EMBER)).wrap());
    }
}

fn pick_file(ui: &mut Ui, form: &mut Form) -> Option<std::path::PathBuf> {
    let browser = form.browser.get_or_insert_with(Browser::for_playing);
    let picked = browser.show(ui);
    match theme::choice(ui, "Open this file") {
        true => browser.accept(),
        false => picked,
    }
}
