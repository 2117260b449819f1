//! The journal: a book of all that has been read, with a chapter for each area.

mod binding;
mod chapters;
mod pages;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Sense, Ui, vec2};

use crate::game::{
    play::Live,
    shell::Menus,
    ui::{pictures::Pictures, theme},
};
use binding::Binding;
use chapters::Chapter;

pub(super) const WIDTH: f32 = 820.0;
const HEIGHT: f32 = 450.0;

/// Under the book, for its one button.
const FOOT: f32 = 42.0;

/// Where the book lies open.
#[derive(Default)]
pub(super) struct Bookmark {
    /// A chapter, and how many leaves have been turned in it. Absent until the book is opened.
    at: Option<(usize, usize)>,
    pictures: Pictures,
}

pub(super) fn book(ui: &mut Ui, world: &mut World, mark: &mut Bookmark) {
    let chapters =
        (world.get_resource::<Live>()).map_or_else(Vec::new, |live| Chapter::all(live.run()));
    let height = HEIGHT.min(ui.ctx().content_rect().height() - FOOT - 16.0);
    let (cover, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let binding = Binding::of(cover);
    binding.paint(ui.painter());
    if let Some(last) = chapters.len().checked_sub(1) {
        let latest_area = chapters.iter().rposition(|chapter| chapter.is_of_an_area);
        let (chapter, leaf) = mark.at.unwrap_or((latest_area.unwrap_or(0), 0));
        let chapter = chapter.min(last);
        let pages = pages::set(ui.painter(), &chapters[chapter].blocks, binding.text_size());
        let leaves = Vec::from_iter(pages.chunks(binding.pages_in_view()));
        let leaf = leaf.min(leaves.len() - 1);
        for (page, room) in leaves[leaf].iter().zip(binding.text_rooms()) {
            page.paint(ui.painter(), room, &mut mark.pictures);
        }
        let earlier = (leaf.checked_sub(1).map(|leaf| (chapter, leaf)))
            .or(chapter.checked_sub(1).map(|chapter| (chapter, usize::MAX)));
        let later = ((leaf + 1 < leaves.len()).then_some((chapter, leaf + 1)))
            .or((chapter < last).then_some((chapter + 1, 0)));
        let turned = |to: Option<_>, key| {
            to.filter(|_| binding.corner(ui, key) | ui.input(|input| input.key_pressed(key)))
        };
        let turns = [
            turned(earlier, Key::ArrowLeft),
            turned(later, Key::ArrowRight),
        ];
        let tab = binding
            .tabs(ui, &chapters, chapter)
            .map(|chapter| (chapter, 0));
        mark.at = turns
            .into_iter()
            .flatten()
            .chain(tab)
            .chain([(chapter, leaf)])
            .next();
    }
    let back =
        egui::Button::new(egui::RichText::new("Back").size(17.0)).min_size(vec2(180.0, 31.0));
    // As a field, it leaves left and right to the pages.
    let back = ui.vertical_centered(|ui| theme::followed_field(ui.add(back)));
    if back.inner.clicked() {
        world.resource_mut::<Menus>().0.pop();
    }
}
