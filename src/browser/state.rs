//! Tells the page what the game is doing.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::Shape};
use labyrinth_rules::{book::Puzzle, share::Shared};
use serde::Serialize;

use crate::editor::Opened;
use crate::game::play::{AtPuzzle, Origin};
use crate::game::{shell::Menus, stage::Loading};
use crate::page;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (show_state, show_quit)).add_systems(
        PostUpdate,
        tell_words
            .run_if(|| page::wants_words())
            .after(EguiPostUpdateSet::EndPass)
            .before(crate::game::window::pacing::SkipRepeats),
    );
}

#[derive(Default, PartialEq, Serialize)]
struct State {
    title: String,
    loading: bool,
    menu: bool,
    /// The editor has work that closing the tab would leave unsaved.
    unsaved: bool,
    /// The editor is open, or waits behind a trial.
    editing: bool,
    /// Of the friend's puzzle that is being played.
    code: Option<String>,
}

/// The last shared puzzle with its code, since making a code plays the ghost again.
#[derive(Default)]
struct LastCode(Option<(Arc<Puzzle>, String)>);

impl LastCode {
    fn of(&mut self, at: &AtPuzzle) -> Option<String> {
        let Origin::Shared(rival) = &at.origin else {
            return None;
        };
        let known = (self.0.take()).filter(|(puzzle, _)| Arc::ptr_eq(puzzle, &at.puzzle));
        self.0 = known.or_else(|| {
            let shared = Shared::new(at.puzzle.spec.clone(), rival.as_ref()).ok()?;
            Some((at.puzzle.clone(), shared.write(None).ok()?))
        });
        Some(self.0.as_ref()?.1.clone())
    }
}

fn show_state(
    window: Single<&Window, With<PrimaryWindow>>,
    (menus, loading): (Res<Menus>, Res<Loading>),
    editor: Option<ResMut<Opened>>,
    at_puzzle: Option<Res<AtPuzzle>>,
    (mut shown, mut last_code): (Local<State>, Local<LastCode>),
) -> Result {
    let state = State {
        title: window.title.clone(),
        loading: loading.0,
        menu: menus.is_open(),
        editing: editor.is_some(),
        code: at_puzzle.and_then(|at| last_code.of(&at)),
        unsaved: editor.is_some_and(|mut opened| opened.editor().project().is_unsaved()),
    };
    if state != *shown {
        page::show_state(&serde_json::to_string(&state)?);
        *shown = state;
    }
    Ok(())
}

fn show_quit(mut exits: MessageReader<AppExit>) {
    if exits.read().any(AppExit::is_success) {
        page::show_quit();
    }
}

/// A text, and its middle in the page's pixels.
#[derive(Serialize)]
struct Words<'a> {
    text: &'a str,
    x: f32,
    y: f32,
}

/// A canvas has no elements, so this is how `scripts/test-web` reads the screen and finds a button.
fn tell_words(
    output: Single<&EguiFullOutput>,
    window: Single<&Window, With<PrimaryWindow>>,
) -> Result {
    let Some(output) = &output.0 else {
        return Ok(());
    };
    let scale = output.pixels_per_point / window.scale_factor();
    let words = output.shapes.iter().filter_map(|clipped| {
        let Shape::Text(text) = &clipped.shape else {
            return None;
        };
        let middle = text.visual_bounding_rect().center();
        clipped.clip_rect.contains(middle).then(|| Words {
            text: text.galley.text(),
            x: middle.x * scale,
            y: middle.y * scale,
        })
    });
    page::tell_words(&serde_json::to_string(&Vec::from_iter(words))?);
    Ok(())
}
