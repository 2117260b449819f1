//! The result of a puzzle: the time, its medal, what is left to win, and where to go next.

use std::cmp::Ordering;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};
use labyrinth_rules::book::{Medal, Win};
use labyrinth_terminals::Ticks;

use super::{Shelf, leave_puzzle, share_button};
use crate::{
    content,
    game::{
        play::{self, AtPuzzle, BookProgress, Origin},
        ui::{medal, menus::fresh, theme},
    },
};

pub(in crate::game::ui::menus) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let Some(at) = world.get_resource::<AtPuzzle>() else {
        return;
    };
    if let Some(win) = at.win() {
        result(ui, at, win.time());
    }
    theme::rule(ui);
    let origin = at.origin.clone();
    match origin {
        Origin::Book(page) => match BookProgress::of(world).next(content::book(), Some(page)) {
            Some(next) if theme::choice(ui, format!("Next: {next}")) => {
                return play::begin_page(world, next);
            }
            Some(_) => {}
            None => theme::aside(ui, "You have solved every puzzle in the book."),
        },
        Origin::Fresh(challenge, _) => {
            if theme::choice(ui, "Another") {
                leave_puzzle(world);
                return fresh::order(world, challenge, content::chance_seed());
            }
        }
        Origin::Shared(_) => {}
    }
    let back = match origin {
        Origin::Book(_) => "Book",
        Origin::Fresh(..) => "Back",
        Origin::Shared(_) => "Leave",
    };
    let (retry, leave) = ui.columns(2, |columns| {
        (
            theme::choice(&mut columns[0], "Retry"),
            theme::choice(&mut columns[1], back),
        )
    });
    share_button(ui, world, shelf);
    if retry {
        play::retry_puzzle(world);
    } else if leave {
        leave_puzzle(world);
    }
}

fn result(ui: &mut Ui, at: &AtPuzzle, time: Ticks) {
    let (medals, before) = (at.puzzle.medals, at.best.as_ref().map(Win::time));
    ui.horizontal(|ui| {
        let won = medals.and_then(|medals| medals.earned(time));
        if let Some(won) = won {
            let (rect, _) = ui.allocate_exact_size(vec2(60.0, 60.0), Sense::hover());
            medal::paint(ui.painter(), rect.center(), 29.0, won, true);
        }
        ui.vertical(|ui| {
            ui.label(RichText::new(theme::stopwatch(time)).size(28.0));
            if let Some(won) = won {
                ui.colored_label(medal::colour(won), won.name());
            }
        });
    });
    let rival = at.origin.rival().map(Win::time);
    if let Some(rival) = rival {
        let words = match time.cmp(&rival) {
            Ordering::Less => format!(
                "You beat your friend by {}.",
                theme::stopwatch(rival - time)
            ),
            Ordering::Equal => "A dead heat with your friend.".into(),
            Ordering::Greater => format!(
                "Your friend was {} quicker.",
                theme::stopwatch(time - rival)
            ),
        };
        ui.add(egui::Label::new(words).wrap());
    }
    match before {
        Some(best) if time < best => theme::aside(
            ui,
            format!("A new best, by {}.", theme::stopwatch(best - time)),
        ),
        Some(best) => theme::aside(ui, format!("Your best is {}.", theme::stopwatch(best))),
        None if rival.is_some() => {}
        None => theme::aside(ui, "Retry to race this attempt's ghost."),
    }
    if let Some(medals) = medals {
        let best = before.map_or(time, |before| before.min(time));
        for each in Medal::ALL.into_iter().rev() {
            medal::line(
                ui,
                each,
                medals.time_for(each),
                best <= medals.time_for(each),
            );
        }
    }
    if let Some(idea) = &at.puzzle.idea {
        ui.add(egui::Label::new(RichText::new(idea).small().color(theme::BRASS)).wrap());
    }
}
