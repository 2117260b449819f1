//! The puzzle book's page: a tab for each chapter, and a card for each of its puzzles.

mod card;
pub(super) mod solved;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use labyrinth_rules::book::{Book, Page, Progress, Standing};

use super::{Shelf, show_title};
use crate::{
    content,
    game::{
        play::{self, AtPuzzle, BookProgress, Devices, Origin},
        settings::Action,
        shell::{Menu, Menus},
        ui::{medal, pictures::Pictures, sharing, theme},
    },
};

pub(super) const WIDTH: f32 = 840.0;
const GAP: f32 = 6.0;
const TAB_HEIGHT: f32 = 42.0;
const CARDS_ACROSS: usize = 4;

/// Of cards and of tabs, on an upright phone.
const NARROW_ACROSS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bookmark>()
        .add_systems(Update, shortcuts.after(super::open_and_close));
}

/// Where the book lies open.
#[derive(Resource, Default)]
struct Bookmark {
    /// `None` until the book is first opened, which it does at the first unsolved puzzle.
    page: Option<Page>,
    /// The highlight has yet to be put on that page's card.
    pending: bool,
}

/// What the page keeps for as long as it is up.
#[derive(Default)]
pub(super) struct Spread {
    thumbnails: Pictures,
    is_open: bool,
}

/// Shows the title screen and, after a puzzle, the board that it was chosen from.
pub(super) fn leave_puzzle(world: &mut World) {
    let origin = world.get_resource::<AtPuzzle>().map(|at| at.origin.clone());
    show_title(world);
    let menus = match origin {
        Some(Origin::Book(page)) => {
            world.resource_mut::<Bookmark>().page = Some(page);
            vec![Menu::Book]
        }
        Some(Origin::Fresh(..)) => vec![Menu::FreePlay, Menu::FreshTerminal],
        Some(Origin::Shared(_)) | None => Vec::new(),
    };
    world.resource_mut::<Menus>().0.extend(menus);
}

/// Copies the puzzle that is being played, if one is, with the player's own best attempt.
pub(super) fn share_button(ui: &mut Ui, world: &World, shelf: &mut Shelf) {
    let Some(at) = world.get_resource::<AtPuzzle>() else {
        return;
    };
    if theme::choice(ui, "Share") {
        let copied = sharing::copy(ui.ctx(), world, &at.puzzle.spec, at.best_so_far());
        shelf.shared = Some(copied.unwrap_or_else(|why| format!("This cannot be shared: {why}.")));
    }
    if let Some(words) = &shelf.shared {
        theme::aside(ui, words);
    }
}

fn shortcuts(
    devices: Devices,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    menus: Res<Menus>,
    mut bookmark: ResMut<Bookmark>,
    mut commands: Commands,
) {
    let tapped =
        |key, button| keys.just_pressed(key) || pads.iter().any(|pad| pad.just_pressed(button));
    match (menus.0.last(), bookmark.page) {
        (Some(Menu::Book), Some(page)) => {
            let count = content::book().chapters.len();
            let onward = if tapped(KeyCode::PageDown, GamepadButton::RightTrigger) {
                1
            } else if tapped(KeyCode::PageUp, GamepadButton::LeftTrigger) {
                count - 1
            } else {
                return;
            };
            let chapter = (page.chapter + onward) % count;
            (bookmark.page, bookmark.pending) = (Some(Page { chapter, puzzle: 0 }), true);
        }
        (Some(Menu::PuzzleSolved), _) if devices.tapped(Action::Reset) => {
            commands.queue(play::retry_puzzle)
        }
        (Some(Menu::PuzzleSolved), _) if tapped(KeyCode::Escape, GamepadButton::East) => {
            commands.queue(leave_puzzle)
        }
        _ => {}
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, spread: &mut Spread) {
    let book = content::book();
    BookProgress::of(world);
    let chosen = world.resource_scope(|world, mut bookmark: Mut<Bookmark>| {
        let progress = world.resource::<BookProgress>();
        let first_unsolved = || progress.next(book, None).unwrap_or_default();
        let mut open_at = *bookmark.page.get_or_insert_with(first_unsolved);
        bookmark.pending |= !std::mem::replace(&mut spread.is_open, true);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        if let Some(chapter) = tabs(ui, book, progress, open_at.chapter) {
            open_at = Page { chapter, puzzle: 0 };
            bookmark.page = Some(open_at);
        }
        blurb(ui, book, progress, open_at.chapter);
        // egui lays a new board out once unseen, and nothing can take the highlight then.
        let highlighted =
            (ui.is_enabled() && std::mem::take(&mut bookmark.pending)).then_some(open_at);
        let pages: Vec<_> = (book
            .pages()
            .filter(|(page, _)| page.chapter == open_at.chapter))
        .collect();
        let across = across(ui, CARDS_ACROSS);
        let (width, mut chosen) = (share_of_row(ui, across), None);
        for row in pages.chunks(across) {
            ui.horizontal(|ui| {
                for &(page, puzzle) in row {
                    let standing = progress.standing(book, page);
                    let card =
                        card::show(ui, width, page, puzzle, standing, &mut spread.thumbnails);
                    if highlighted == Some(page) {
                        card.request_focus();
                    }
                    if theme::followed(card).clicked() && standing != Standing::Locked {
                        chosen = Some(page);
                    }
                }
            });
        }
        chosen
    });
    if let Some(page) = chosen {
        play::begin_page(world, page);
    }
}

fn across(ui: &Ui, usual: usize) -> usize {
    if theme::is_narrow(ui.ctx()) {
        NARROW_ACROSS
    } else {
        usual
    }
}

fn share_of_row(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + GAP) / count as f32 - GAP).floor()
}

/// Gives the chapter that was chosen. Under each title is a mark for each puzzle.
fn tabs(ui: &mut Ui, book: &Book, progress: &Progress, shown: usize) -> Option<usize> {
    let (size, mut chosen) = (
        vec2(
            share_of_row(ui, across(ui, book.chapters.len())),
            TAB_HEIGHT,
        ),
        None,
    );
    ui.horizontal_wrapped(|ui| {
        for (chapter, content) in book.chapters.iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let (fill, edge) = match chapter == shown {
                true => (theme::TEAL, theme::BRASS),
                false => (theme::OAK, theme::TARNISH),
            };
            let ink = match progress.is_open(book, chapter) {
                true => theme::IVORY,
                false => theme::FADED.gamma_multiply(0.75),
            };
            let (painter, title) = (ui.painter(), format!("{}  {}", chapter + 1, content.title));
            painter.rect(rect, 2, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
            let top = rect.center_top() + vec2(0.0, 5.0);
            painter.text(
                top,
                Align2::CENTER_TOP,
                title,
                FontId::proportional(16.0),
                ink,
            );
            let count = content.puzzles.len();
            for puzzle in 0..count {
                let along = (puzzle as f32 - (count - 1) as f32 / 2.0) * 12.0;
                let centre = rect.center_bottom() + vec2(along, -10.0);
                match progress.standing(book, Page { chapter, puzzle }) {
                    Standing::Locked => painter.circle_filled(centre, 1.5, theme::TARNISH),
                    Standing::Open => painter.circle_stroke(centre, 3.0, (1.0, theme::IVORY)),
                    Standing::Solved(_, Some(won)) => {
                        painter.circle_filled(centre, 4.0, medal::colour(won))
                    }
                    Standing::Solved(_, None) | Standing::Changed => {
                        painter.circle_filled(centre, 3.5, theme::FADED)
                    }
                };
            }
            if theme::followed(response).clicked() {
                chosen = Some(chapter);
            }
        }
    });
    chosen
}

fn blurb(ui: &mut Ui, book: &Book, progress: &Progress, chapter: usize) {
    let words = match progress.is_open(book, chapter) {
        true => book.chapters[chapter].blurb.clone(),
        false => {
            let before = &book.chapters[chapter - 1];
            let left = before.needed() - progress.solved_in(before);
            format!(
                "Solve {left} more in {} to open this chapter.",
                before.title
            )
        }
    };
    ui.vertical_centered(|ui| {
        ui.add(egui::Label::new(RichText::new(words).size(15.0).color(theme::FADED)).wrap())
    });
}
