//! The saved games.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use labyrinth_rules::{
    campaign::Campaign,
    run::{Run, Start},
};

use super::Shelf;
use crate::{
    content,
    game::{
        notices::Notices,
        play::{self, Files, Live},
        settings::Settings,
        ui::theme::{self, followed},
    },
    store::{Session, Slot},
};

pub(super) struct Slots {
    held: Vec<(Slot, Result<Option<Run>, String>)>,
    /// The slot saved last, unless its game is over.
    pub to_continue: Option<Slot>,
    /// Slots that this release must not write to.
    foreign: Vec<Slot>,
    /// What the player has asked once for, which would lose a game.
    asked: Option<(Slot, Loss)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Loss {
    Replace,
    Delete,
}

impl Slots {
    pub(super) fn read(world: &World) -> Self {
        let home = world.resource::<Files>();
        let held: Vec<_> = Slot::ALL
            .map(|slot| (slot, home.load(slot).map(|game| game.map(|game| game.run))))
            .into();
        let unfinished = || {
            held.iter()
                .filter(|(_, game)| !is_free(game))
                .map(|(slot, _)| *slot)
        };
        let to_continue = unfinished()
            .find(|&slot| Some(slot) == home.latest_slot())
            .or_else(|| unfinished().next());
        let unusable = held.iter().filter(|(_, game)| game.is_err());
        let foreign = unusable
            .map(|(slot, _)| *slot)
            .filter(|&slot| home.is_foreign(slot))
            .collect();
        Self {
            held,
            to_continue,
            foreign,
            asked: None,
        }
    }

    /// An empty slot, or else one whose game is over.
    pub(super) fn free(&self) -> Option<Slot> {
        let free = self.held.iter().filter(|(_, game)| is_free(game));
        free.min_by_key(|(_, game)| !matches!(game, Ok(None)))
            .map(|(slot, _)| *slot)
    }

    /// The campaign and area of every terminal that has been solved in a saved game.
    pub(super) fn solved(&self) -> impl Iterator<Item = (Arc<Campaign>, usize)> {
        let runs = self
            .held
            .iter()
            .filter_map(|(_, game)| game.as_ref().ok()?.as_ref());
        let runs = runs.filter(|run| run.campaign().round().is_none());
        runs.flat_map(|run| {
            run.solved_areas()
                .map(|area| (run.campaign().clone(), area))
        })
    }
}

fn is_free(game: &Result<Option<Run>, String>) -> bool {
    game.as_ref()
        .is_ok_and(|game| game.as_ref().is_none_or(|run| run.outcome().is_some()))
}

pub(crate) fn resume(world: &mut World, slot: Slot) {
    match Session::resume(
        world.resource::<Files>(),
        slot,
        world.resource::<Settings>().recording(),
    ) {
        Ok(session) => play::begin(world, Live::new(session)),
        Err(why) => world.resource_mut::<Notices>().warn(why),
    }
}

pub(super) fn new_game(world: &mut World, slot: Slot) {
    let start = Start {
        seed: content::chance_seed().number(),
        ..default()
    };
    play::begin_fresh(world, content::built_in(), start, Some(slot));
}

fn describe(run: &Run) -> String {
    if let Some(standing) = super::endless::standing(run) {
        return standing;
    }
    let (campaign, time) = (run.campaign(), theme::clock(run.tick().seconds()));
    let area = run.place().area;
    match run.outcome() {
        Some(_) => format!("{}: over, after {time}", campaign.title),
        None if run.terminal(0).is_none() => format!("{}, at {time}", campaign.title),
        None => format!(
            "{}: {} ({} of {}), at {time}",
            campaign.title,
            campaign.areas[area].name,
            area + 1,
            campaign.areas.len()
        ),
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let Slots {
        held,
        foreign,
        asked,
        ..
    } = shelf.slots.get_or_insert_with(|| Slots::read(world));
    let mut doomed = None;
    for &(slot, ref game) in held.iter() {
        let words = match game {
            Ok(game) => game.as_ref().map_or("Empty".into(), describe),
            Err(why) => why.clone(),
        };
        ui.add(egui::Label::new(format!("{}.  {words}", slot.number())).wrap());
        ui.horizontal(|ui| {
            let unfinished = !is_free(game);
            if unfinished && game.is_ok() && followed(ui.button("Continue")).clicked() {
                resume(world, slot);
            }
            let mut confirmed = |loss, first, again| {
                let was_asked = *asked == Some((slot, loss));
                let clicked = followed(ui.button(if was_asked { again } else { first })).clicked();
                if clicked {
                    *asked = Some((slot, loss));
                }
                clicked && (was_asked || !unfinished)
            };
            if foreign.contains(&slot) {
                return;
            }
            if confirmed(Loss::Replace, "New game here", "Again to replace it") {
                new_game(world, slot);
            }
            if unfinished && confirmed(Loss::Delete, "Delete", "Again to delete it") {
                doomed = Some(slot);
            }
        });
        theme::rule(ui);
    }
    if let Some(slot) = doomed {
        if let Err(why) = world.resource::<Files>().delete(slot) {
            world.resource_mut::<Notices>().warn(why);
        }
        shelf.slots = None;
    }
}
