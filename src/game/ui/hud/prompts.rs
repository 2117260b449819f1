//! Names the keys for what can be done here and now.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, Stroke},
};
use labyrinth_rules::run::KeyPlace;
use labyrinth_terminals::Phase;

use crate::game::{
    play::{Devices, Live, Offers, PlayerInput},
    settings::Action,
    shell::Screen,
    stage::Stage,
    ui::theme,
};

/// The walking keys are named for this long at the start of a run.
pub(super) const INTRODUCTION_SECONDS: f32 = 12.0;

/// What there is room for beside a terminal.
const SENTENCE_WIDTH: f32 = 180.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    devices: Devices,
    offers: Res<Offers>,
    player: Res<PlayerInput>,
    live: Res<Live>,
    stage: Res<Stage>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !live.shows_prompts() || stage.catch_on_stage().is_some() {
        return Ok(());
    }
    let keys = |actions: &[Action]| {
        actions
            .iter()
            .map(|&action| devices.name(action))
            .collect::<Vec<_>>()
    };
    let walking = player.working.is_none();
    if walking && !player.overhead && devices.settings.centre_dot {
        let painter = context.layer_painter(egui::LayerId::background());
        painter.circle(
            context.content_rect().center(),
            2.0,
            theme::IVORY,
            Stroke::new(1.0, Color32::from_black_alpha(140)),
        );
    }
    if let Some(words) = live
        .protocol()
        .and_then(|protocol| protocol.instruction(live.run()))
    {
        theme::overlay(
            context,
            "instruction",
            Align2::RIGHT_TOP,
            [-10.0, 10.0],
            |ui| theme::paragraph(ui, words, theme::BRASS, 170.0),
        );
    }
    let aimed = offers.0.iter().find(|offer| walking && offer.pointed);
    if let Some(offer) = aimed.filter(|_| !devices.is_touch()) {
        theme::overlay(
            context,
            "aimed",
            Align2::CENTER_BOTTOM,
            [0.0, -56.0],
            |ui| theme::prompt(ui, &keys(&[offer.action]), offer.words),
        );
    }

    let mut lines: Vec<(Vec<String>, &str)> = Vec::new();
    let terminal = player.working.and_then(|area| stage.view.terminal(area));
    match terminal.map(|view| view.phase) {
        Some(Phase::Starting | Phase::Rolling) => {
            if player.working == Some(0) {
                lines.push((Vec::new(), "Roll the ball out at the arrow."));
            }
            lines.push((keys(&[Action::Left, Action::Right]), "Turn, or drag"))
        }
        Some(Phase::Showing) => lines.push((
            Vec::new(),
            match offers.0.iter().any(|offer| offer.action == Action::Hold) {
                true => "Remember this. Hold hides it, and saves the time that is left.",
                false => "Remember this.",
            },
        )),
        Some(Phase::Idle) if matches!(stage.view.key, KeyPlace::Chute(_)) => {
            lines.push((Vec::new(), "The Ball Key lies beyond a gate."))
        }
        None if stage.view.tick.seconds() < INTRODUCTION_SECONDS => {
            lines.push((
                keys(&[Action::Forward, Action::Left, Action::Back, Action::Right]),
                "Move",
            ));
            if !stage.view.walk_only && !stage.view.carried {
                lines.push((keys(&[Action::Run]), "Run"));
            }
        }
        _ => {}
    }
    lines.extend(
        offers
            .0
            .iter()
            .filter(|&offer| Some(offer) != aimed)
            .map(|offer| (keys(&[offer.action]), offer.words)),
    );
    if stage.view.carried {
        lines.push((
            keys(&[Action::Overhead]),
            if player.overhead {
                "Own eyes"
            } else {
                "Overhead"
            },
        ));
    } else if stage.is_lone_section() {
        lines.push((keys(&[Action::Map]), "Map"));
    }
    if live.returns_to == Screen::Editing {
        lines.push((vec!["F5".into()], "Back to the editor"));
    }
    let mut offset = [10.0, -10.0];
    if devices.is_touch() {
        lines.retain(|(keys, _)| keys.is_empty());
        offset[1] -= super::touch::CORNER_HEIGHT;
    }
    if !lines.is_empty() {
        theme::overlay(context, "keys", Align2::LEFT_BOTTOM, offset, |ui| {
            for (keys, words) in &lines {
                match keys[..] {
                    [] => theme::paragraph(ui, words, theme::BRASS, SENTENCE_WIDTH),
                    _ => theme::prompt(ui, keys, words),
                }
            }
        });
    }
    Ok(())
}
