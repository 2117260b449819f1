//! Beside a puzzle's disc: its name, the time, the time to beat, and the hint.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, RichText, Ui},
};
use labyrinth_rules::book::{Medal, Win};
use labyrinth_terminals::Ticks;

use crate::game::{
    play::{AtPuzzle, Devices, Hint, Origin},
    settings::Action,
    ui::{medal, theme},
};

/// What there is room for beside the disc.
const WIDTH: f32 = 176.0;

pub(super) fn show(mut contexts: EguiContexts, devices: Devices, at: Res<AtPuzzle>) -> Result {
    let context = contexts.ctx_mut()?;
    theme::overlay(context, "puzzle", Align2::LEFT_TOP, [10.0, 10.0], |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().interact_size.y = 18.0;
        plate(ui, &at);
        let words = match (at.hint, &at.puzzle.idea) {
            (Hint::Withheld, _) | (_, None) => return,
            (Hint::Offered, _) if devices.is_touch() => return,
            (Hint::Offered, Some(_)) => "A hint",
            (Hint::Shown, Some(_)) => "Hide the hint",
        };
        theme::rule(ui);
        if let (Hint::Shown, Some(idea)) = (at.hint, &at.puzzle.idea) {
            theme::paragraph(ui, idea, theme::IVORY, WIDTH);
        }
        if !devices.is_touch() {
            theme::prompt(ui, &[devices.name(Action::Hint)], words);
        }
    });
    Ok(())
}

fn plate(ui: &mut Ui, at: &AtPuzzle) {
    let (place, name) = match &at.origin {
        Origin::Book(page) => (format!("Puzzle {page}"), &at.puzzle.name[..]),
        Origin::Fresh(challenge, seed) => (format!("Seed {}", seed.as_str()), challenge.name()),
        Origin::Shared(_) => ("A shared puzzle".into(), &at.puzzle.campaign.title[..]),
    };
    theme::aside(ui, place);
    ui.add(bevy_egui::egui::Label::new(RichText::new(name).size(19.0).color(theme::BRASS)).wrap());
    if let Some(cause) = at.loss() {
        theme::paragraph(ui, cause.for_player(), theme::EMBER, WIDTH);
    }
    // Until a puzzle is solved there is only the puzzle. The race against the clock comes after.
    let [best, rival] = [at.best.as_ref(), at.origin.rival()].map(|win| win.map(Win::time));
    if best.or(rival).is_none() {
        return;
    }
    let time = at
        .elapsed()
        .or(at.win().map(Win::time))
        .unwrap_or(Ticks::ZERO);
    ui.label(RichText::new(format!("{:.1} s", time.seconds())).size(24.0));
    if let Some(rival) = rival {
        theme::aside(ui, format!("To beat {}", theme::stopwatch(rival)));
    }
    let Some(best) = best else {
        return;
    };
    theme::aside(ui, format!("Your best {}", theme::stopwatch(best)));
    if let Some(medals) = at.puzzle.medals {
        let aim = medals.next(best).unwrap_or(Medal::Gold);
        medal::line(ui, aim, medals.time_for(aim), best <= medals.time_for(aim));
    }
}
