//! The saved games, newest first.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_research::study::code_in;
use labyrinth_rules::save::SaveError;

use super::Shelf;
use crate::{
    game::{
        notices::Notices,
        play::{self, Files, Live},
        settings::Settings,
        ui::theme::{self, followed},
    },
    jobs::SystemTime,
    store::{Home, SaveName, SavedGame, Session, StoreError},
    wording::ago,
};

/// How many games are read from disk at a time.
pub(super) const PAGE: usize = 12;

pub(super) struct List {
    rows: Vec<Row>,
    unread: std::vec::IntoIter<(SaveName, SystemTime)>,
    /// The game that the player has asked once to delete.
    doomed: Option<SaveName>,
}

struct Row {
    name: SaveName,
    words: String,
    saved: SystemTime,
    /// The words on the button that opens it, if it can be opened.
    opener: Option<&'static str>,
    can_be_deleted: bool,
}

impl List {
    fn read(home: &Home) -> Self {
        let mut list = Self {
            rows: Vec::new(),
            unread: home.saves().into_iter(),
            doomed: None,
        };
        list.read_more(home);
        list
    }

    fn read_more(&mut self, home: &Home) {
        let row = |(name, saved)| {
            let game = home.load(&name);
            Row {
                words: game.as_ref().map_or_else(StoreError::to_string, describe),
                opener: game.as_ref().ok().and_then(|game| match game.is_over() {
                    false => Some("Continue"),
                    true => game.protocol.as_ref().map(|_| "Show its files"),
                }),
                can_be_deleted: matches!(
                    game,
                    Ok(_) | Err(StoreError::BadSave(_, SaveError::Damaged(_)))
                ),
                name,
                saved,
            }
        };
        self.rows.extend(self.unread.by_ref().take(PAGE).map(row));
    }
}

pub(super) fn resume(world: &mut World, name: &SaveName) {
    let record = world.resource::<Settings>().recording();
    match Session::resume(world.resource::<Files>(), name, record) {
        Ok(session) => play::begin(world, Live::new(session)),
        Err(why) => world.resource_mut::<Notices>().warn(why),
    }
}

fn describe(game: &SavedGame) -> String {
    let run = &game.run;
    if let Some(standing) = super::endless::standing(run) {
        return standing;
    }
    let (campaign, time) = (run.campaign(), theme::clock(run.tick().seconds()));
    let title = match code_in(&game.save.labels) {
        Some(code) => format!("Study {code}"),
        None => campaign.title.clone(),
    };
    let area = run.place().area;
    match run.outcome() {
        Some(_) if game.is_over() => format!("{title}: over, after {time}"),
        Some(_) => format!("{title}: the last questions"),
        None if run.terminal(0).is_none() => format!("{title}, at {time}"),
        None => format!(
            "{title}: {} ({} of {}), at {time}",
            campaign.areas[area].name,
            area + 1,
            campaign.areas.len()
        ),
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let home = world.resource::<Files>().0.clone();
    let list = shelf.saved_games.get_or_insert_with(|| List::read(&home));
    if list.rows.is_empty() && list.unread.len() == 0 {
        theme::aside(ui, "None yet. Every game that you begin saves itself here.");
    }
    let mut deleted = None;
    for row in &list.rows {
        ui.add(egui::Label::new(&row.words).wrap());
        ui.horizontal(|ui| {
            if row
                .opener
                .is_some_and(|words| followed(ui.button(words)).clicked())
            {
                resume(world, &row.name);
            }
            let was_asked = list.doomed.as_ref() == Some(&row.name);
            let words = if was_asked {
                "Again to delete it"
            } else {
                "Delete"
            };
            if row.can_be_deleted && followed(ui.button(words)).clicked() {
                list.doomed = Some(row.name.clone());
                deleted = was_asked.then(|| row.name.clone());
            }
            let age = row.saved.elapsed().unwrap_or_default();
            ui.colored_label(theme::FADED, format!("Saved {}", ago(age)));
        });
        theme::rule(ui);
    }
    if list.unread.len() > 0 && theme::choice(ui, format!("Older games ({})", list.unread.len())) {
        list.read_more(&home);
    }
    if let Some(name) = deleted {
        match home.delete(&name) {
            Ok(()) => list.rows.retain(|row| row.name != name),
            Err(why) => world.resource_mut::<Notices>().warn(why),
        }
    }
}
