//! After an ending that was played: its words a paragraph at a time, and then the credits.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use serde::Deserialize;

use crate::{
    content,
    game::{
        notices::reading_seconds,
        play::{Driver, Live},
        settings::Settings,
        shell::{Menu, Menus},
        ui::theme,
    },
};

pub(super) const WIDTH: f32 = 270.0;

const FADE_IN_S: f32 = 1.2;

static CREDITS: LazyLock<Vec<Card>> = LazyLock::new(|| {
    let bytes = content::built_in_bytes("credits.ron").unwrap_or_default();
    ron::de::from_bytes(bytes).expect("the built-in credits are sound")
});

/// What is on screen at one time.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Card {
    heading: String,
    words: String,
    /// Parts of the game, each with the crates that it is built on.
    uses: Vec<(String, Vec<String>)>,
}

/// How far the player has read.
#[derive(Default)]
pub(super) struct Reading {
    card: usize,
    shown_s: f32,
}

fn cards(ending: &str) -> Vec<Card> {
    let paragraphs = ending
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let told = paragraphs.map(|words| Card {
        words: words.into(),
        ..default()
    });
    told.chain(CREDITS.iter().cloned()).collect()
}

pub(super) fn show(ui: &mut Ui, world: &mut World, reading: &mut Reading) {
    let live = world.get_resource::<Live>();
    let cards = cards(live.map_or("", |live| &live.run().campaign().ending));
    let card = &cards[reading.card.min(cards.len() - 1)];
    let is_watched_only = live.is_some_and(|live| matches!(live.driver, Driver::Bot(_)));
    reading.shown_s += world.resource::<Time<Real>>().delta_secs();
    ui.scope(|ui| {
        if !world.resource::<Settings>().reduced_motion && live.is_some_and(Live::is_human) {
            ui.set_opacity((reading.shown_s / FADE_IN_S).min(1.0));
        }
        card.show(ui);
    });
    ui.add_space(14.0);
    let onward = egui::Button::new(RichText::new("Go on").color(theme::FADED));
    let onward = theme::followed(ui.add(onward.fill(egui::Color32::TRANSPARENT))).clicked();
    if onward || (is_watched_only && reading.shown_s > reading_seconds(&card.words)) {
        (reading.card, reading.shown_s) = (reading.card + 1, 0.0);
        if reading.card >= cards.len() {
            world.insert_resource(Menus(vec![Menu::Ending]));
        }
    }
}

impl Card {
    fn show(&self, ui: &mut Ui) {
        let words = match self.heading.as_str() {
            "" => RichText::new(&self.words)
                .font(theme::italic(20.0))
                .line_height(Some(29.0)),
            heading => {
                ui.label(RichText::new(heading).size(22.0).color(theme::BRASS));
                theme::rule(ui);
                RichText::new(&self.words).line_height(Some(22.0))
            }
        };
        if !self.words.is_empty() {
            ui.add(egui::Label::new(words).wrap());
        }
        for (part, crates) in &self.uses {
            theme::aside(ui, part);
            ui.add(egui::Label::new(crates.join(", ")).wrap());
            ui.add_space(5.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_credits_name_only_crates_that_the_game_is_built_with() {
        let lock = include_str!("../../../../Cargo.lock");
        let uses = CREDITS.iter().flat_map(|card| &card.uses);
        let names = Vec::from_iter(uses.flat_map(|(_, crates)| crates));
        assert!(names.len() > 20);
        for name in names {
            assert!(lock.contains(&format!("name = \"{name}\"")), "{name}");
        }
    }
}
