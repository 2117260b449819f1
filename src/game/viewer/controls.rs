//! The viewer's keys, its buttons and its marked timeline.

use std::collections::BTreeMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, Rect, Sense, Stroke, pos2, vec2},
};
use labyrinth_research::measures::MarkKind;
use labyrinth_terminals::Ticks;

use super::{Sight, Viewer};
use crate::game::{
    play::Devices,
    settings::Action,
    ui::{self, theme},
};

const SKIP_SECONDS: f32 = 5.0;

const SIGNS: [KeyCode; 4] = [
    KeyCode::Comma,
    KeyCode::Period,
    KeyCode::Minus,
    KeyCode::Equal,
];

const SIGHTS: [(Sight, KeyCode, &str); 3] = [
    (Sight::Eyes, KeyCode::Digit1, "Eyes"),
    (Sight::Free, KeyCode::Digit2, "Free"),
    (Sight::Overhead, KeyCode::Digit3, "Overhead"),
];

pub(super) fn keys(
    mut commands: Commands,
    mut presses: MessageReader<KeyboardInput>,
    pads: Query<&Gamepad>,
    devices: Devices,
    mut viewer: ResMut<Viewer>,
) {
    // Signs are known by what the key types, since each layout has them somewhere else.
    let keys: Vec<_> = (presses.read())
        .filter(|press| press.state.is_pressed() && !press.repeat)
        .map(|press| match &press.logical_key {
            Key::Character(sign) if sign == "," => Some(KeyCode::Comma),
            Key::Character(sign) if sign == "." => Some(KeyCode::Period),
            Key::Character(sign) if sign == "-" => Some(KeyCode::Minus),
            Key::Character(sign) if sign == "=" || sign == "+" => Some(KeyCode::Equal),
            _ => Some(press.key_code).filter(|key| !SIGNS.contains(key)),
        })
        .collect();
    let on_pad = |button| pads.iter().any(|pad| pad.just_pressed(button));
    let tapped = |key, button| keys.contains(&Some(key)) || on_pad(button);
    if tapped(KeyCode::Space, GamepadButton::South) {
        viewer.toggle();
    }
    for (key, button, seconds) in [
        (KeyCode::Comma, GamepadButton::LeftTrigger, -SKIP_SECONDS),
        (KeyCode::Period, GamepadButton::RightTrigger, SKIP_SECONDS),
    ] {
        if tapped(key, button) {
            viewer.skip(seconds);
        }
    }
    viewer.change_speed(
        i32::from(tapped(KeyCode::Equal, GamepadButton::North))
            - i32::from(tapped(KeyCode::Minus, GamepadButton::West)),
    );
    let sight = viewer.sight;
    for (index, (other, key, _)) in SIGHTS.into_iter().enumerate() {
        if keys.contains(&Some(key))
            || (on_pad(GamepadButton::Select) && SIGHTS[(index + 2) % 3].0 == sight)
        {
            viewer.sight = other;
        }
    }
    if devices.tapped(Action::Pause) || tapped(KeyCode::Escape, GamepadButton::East) {
        commands.queue(ui::leave);
    }
}

/// Each kind of mark has a sign and a lane of its own, as well as a colour.
fn look_of(kind: MarkKind) -> (&'static str, f32, Color32) {
    match kind {
        MarkKind::Attempt { solved: true } => ("●", 0.0, theme::BRASS),
        MarkKind::Attempt { solved: false } => ("○", 0.0, theme::EMBER),
        MarkKind::KeyFound => ("★", 0.0, theme::IVORY),
        MarkKind::ClueLook => ("◆", 1.0, Color32::from_rgb(0x7f, 0xe0, 0xd8)),
        MarkKind::Hold => ("▮", 1.0, theme::IVORY),
        MarkKind::WrongTurn(_) => ("▼", 2.0, theme::BRASS),
        MarkKind::Catch => ("✕", 2.0, theme::EMBER),
        MarkKind::GaveUp => ("⚑", 2.0, theme::EMBER),
    }
}

pub(super) fn bar(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut viewer: ResMut<Viewer>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let width = context.content_rect().width() - 44.0;
    egui::Area::new("viewer".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -6.0])
        .fade_in(false)
        .show(context, |ui| {
            theme::strip().show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
                timeline(ui, &mut viewer);
                legend(ui, &viewer);
                ui.horizontal(|ui| {
                    // These take no focus, or Space would press one of them as well as pausing.
                    let button = |ui: &mut egui::Ui, words: &str, down: bool| {
                        ui.add(egui::Button::new(words).selected(down).sense(Sense::CLICK))
                            .clicked()
                    };
                    if button(ui, if viewer.playing { "Pause" } else { " Play " }, false) {
                        viewer.toggle();
                    }
                    let slower = button(ui, "−", false);
                    ui.label(if viewer.speed() < 1.0 {
                        format!("1/{}×", viewer.speed().recip())
                    } else {
                        format!("{}×", viewer.speed())
                    });
                    viewer.change_speed(i32::from(button(ui, "+", false)) - i32::from(slower));
                    ui.label(format!(
                        "  {} / {}",
                        theme::clock(viewer.tick().seconds()),
                        theme::clock(viewer.end.seconds())
                    ));
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        if button(ui, "Close", false) {
                            commands.queue(ui::leave);
                        }
                        ui.add_space(14.0);
                        for (sight, _, words) in SIGHTS.into_iter().rev() {
                            if button(ui, words, viewer.sight == sight) {
                                viewer.sight = sight;
                            }
                        }
                        if viewer.sight == Sight::Free {
                            ui.small("Right-drag to look  ");
                        }
                    });
                });
            });
        });
    Ok(())
}

/// Names each kind of mark that this recording has.
fn legend(ui: &mut egui::Ui, viewer: &Viewer) {
    let marks = viewer.marks_until(viewer.end);
    let kinds: BTreeMap<_, _> = marks
        .map(|mark| {
            let (sign, lane, colour) = look_of(mark.kind);
            ((lane as u8, mark.kind.label()), (sign, colour))
        })
        .collect();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal_wrapped(|ui| {
            for ((_, words), (sign, colour)) in kinds {
                let entry = egui::RichText::new(format!("{sign} {words} "))
                    .size(13.0)
                    .color(colour);
                ui.add(egui::Label::new(entry).extend());
            }
        });
    });
}

fn timeline(ui: &mut egui::Ui, viewer: &mut Viewer) {
    const LANE: f32 = 13.0;
    let (response, painter) = ui.allocate_painter(
        vec2(ui.available_width(), 3.0 * LANE),
        Sense::CLICK | Sense::DRAG,
    );
    painter.rect_filled(response.rect, 2, ui.visuals().extreme_bg_color);
    let track = response.rect.shrink2(vec2(6.0, 0.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        viewer.seek_share((pointer.x - track.left()) / track.width());
    }
    let x_of = |tick: Ticks| {
        track.left()
            + track.width()
                * (tick.min(viewer.end) - viewer.start)
                    .share_of((viewer.end - viewer.start).max(Ticks::ONE))
    };
    let mut pointed = None;
    for mark in viewer.marks_until(viewer.end) {
        let (sign, lane, colour) = look_of(mark.kind);
        let from = pos2(x_of(mark.tick), track.top() + (lane + 0.5) * LANE);
        let span = Rect::from_two_pos(from, pos2(x_of(mark.until), from.y));
        painter.line_segment(
            [span.left_center(), span.right_center()],
            Stroke::new(3.0, colour.gamma_multiply(0.6)),
        );
        // An attempt's sign tells how it ended.
        let when = match mark.kind {
            MarkKind::Attempt { .. } => mark.until,
            _ => mark.tick,
        };
        painter.text(
            pos2(x_of(when), from.y),
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional(LANE),
            colour,
        );
        if response
            .hover_pos()
            .is_some_and(|pointer| span.expand(LANE / 2.0).contains(pointer))
        {
            pointed = Some(format!(
                "{}, at {}",
                mark.kind.label(),
                theme::clock(when.seconds())
            ));
        }
    }
    painter.vline(
        x_of(viewer.tick()),
        track.y_range(),
        Stroke::new(2.0, theme::IVORY),
    );
    if let Some(words) = pointed {
        response.on_hover_text_at_pointer(words);
    }
}
