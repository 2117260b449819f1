//! Shows the work on an area of the endless labyrinth, to a player who has got there first.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Ui},
};
use labyrinth_terminals::fairness::{Stage, Status};

use crate::game::{play::Live, ui::theme};

const WIDTH: f32 = 420.0;

pub(super) fn show(mut contexts: EguiContexts, live: Res<Live>) -> Result {
    let session = &live.session;
    if let Some((area, status)) =
        (session.area_under_way().zip(session.area_status())).filter(|_| live.run().awaits_area())
    {
        let (context, offset) = (contexts.ctx_mut()?, [0.0, 14.0]);
        theme::overlay(context, "building", Align2::CENTER_TOP, offset, |ui| {
            ui.set_width(WIDTH);
            progress(ui, &format!("Area {}", area + 1), status);
        });
    }
    Ok(())
}

pub(in crate::game::ui) fn progress(ui: &mut Ui, what: &str, status: Status) {
    let heading = format!("{what} is being built");
    ui.label(RichText::new(heading).size(21.0).color(theme::BRASS));
    let share = status.done as f32 / status.total.max(1) as f32;
    let bar = egui::ProgressBar::new(share).desired_height(8.0);
    ui.add(bar.fill(theme::BRASS));
    let doing = match status.stage {
        Stage::Starting => "cutting its walls",
        Stage::Solving => "finding its way out",
        Stage::Planning | Stage::Slack => "finding a fair time limit",
        Stage::Cheese => "looking for shortcuts",
    };
    let maze = status.candidate.max(1);
    theme::aside(ui, format!("The maze must prove fair. Try {maze}: {doing}"));
}
