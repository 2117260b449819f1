//! Walnut, brass and a serif face, and the few widgets that every screen shares.

use std::sync::Arc;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Align2, Color32, FontData, FontFamily, FontId, Margin, RichText, Stroke, TextStyle,
        vec2,
    },
};
use labyrinth_terminals::Ticks;

use super::UiSystems;
pub(crate) use super::focus::{followed, followed_field};
use crate::game::{play::Devices, shell::Screen};
pub(crate) use crate::wording::clock;

pub(crate) const BRASS: Color32 = Color32::from_rgb(0xe2, 0xb8, 0x66);
pub(crate) const TARNISH: Color32 = Color32::from_rgb(0x80, 0x62, 0x34);
pub(crate) const IVORY: Color32 = Color32::from_rgb(0xf4, 0xea, 0xd2);
pub(crate) const FADED: Color32 = Color32::from_rgb(0xc2, 0xb2, 0x94);
pub(crate) const WALNUT: Color32 = Color32::from_rgb(0x24, 0x18, 0x11);
const SHADE: Color32 = Color32::from_rgb(0x14, 0x0d, 0x09);
pub(crate) const OAK: Color32 = Color32::from_rgb(0x3e, 0x2b, 0x1c);
pub(crate) const TEAL: Color32 = Color32::from_rgb(0x1c, 0x58, 0x5e);
pub(crate) const EMBER: Color32 = Color32::from_rgb(0xff, 0x8a, 0x5c);

/// Everything is laid out for a window this tall, and grows with a taller one.
const LAYOUT_HEIGHT: f32 = 540.0;
const CHOICE_HEIGHT: f32 = 31.0;
const TOUCH_CHOICE_HEIGHT: f32 = 40.0;

/// On a phone, text is not made smaller than suits a shorter side of this length. Boards wrap and scroll instead.
const PHONE_SIDE: f32 = 410.0;

const ITALIC: &str = "italic";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, dress.in_set(UiSystems::Theme));
}

fn dress(
    mut contexts: EguiContexts,
    devices: Devices,
    screen: Res<Screen>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut dressed: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *dressed, true) {
        context.set_fonts(fonts());
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(style);
    }
    // The editor keeps its text small in a large window, to leave more room for the work.
    let fit = if *screen == Screen::Editing {
        1.0
    } else {
        let whole = (window.height() / LAYOUT_HEIGHT).min(window.width() / 900.0);
        match devices.is_touch() || window.width() < window.height() {
            true => whole.max((window.size().min_element() / PHONE_SIDE).min(1.0)),
            false => whole,
        }
    };
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, ByTouch(devices.is_touch())));
    let zoom = if fit > 1.0 { fit.powf(0.8) } else { fit };
    context.set_zoom_factor((zoom * devices.settings.text_scale * 20.0).round().max(6.0) / 20.0);
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct ByTouch(bool);

fn choice_height(context: &egui::Context) -> f32 {
    match context.data(|data| data.get_temp(egui::Id::NULL)) {
        Some(ByTouch(true)) => TOUCH_CHOICE_HEIGHT,
        _ => CHOICE_HEIGHT,
    }
}

/// Whether the window is as narrow as an upright phone's.
pub(crate) fn is_narrow(context: &egui::Context) -> bool {
    context.content_rect().width() < 1.5 * PHONE_SIDE
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    for (name, face) in [
        ("sans", dejavu::sans::regular()),
        ("serif", dejavu::serif::regular()),
    ] {
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(face)));
        fonts
            .families
            .entry(FontFamily::Proportional)
            .or_default()
            .insert(0, name.into());
    }
    let face = Arc::new(FontData::from_static(dejavu::serif::italic()));
    fonts.font_data.insert(ITALIC.into(), face);
    let mut faces = fonts.families[&FontFamily::Proportional].clone();
    faces.insert(0, ITALIC.into());
    fonts
        .families
        .insert(FontFamily::Name(ITALIC.into()), faces);
    fonts
}

pub(super) fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ITALIC.into()))
}

fn style(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Heading, 26.0),
        (TextStyle::Body, 16.0),
        (TextStyle::Button, 16.0),
        (TextStyle::Small, 14.0),
    ];
    style
        .text_styles
        .extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
    style.spacing.item_spacing = vec2(10.0, 5.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 27.0;
    style.spacing.slider_width = 170.0;
    style.spacing.icon_width = 18.0;
    style.spacing.icon_width_inner = 11.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();

    let visuals = &mut style.visuals;
    (visuals.window_fill, visuals.panel_fill) = (WALNUT, WALNUT);
    visuals.faint_bg_color = OAK;
    visuals.extreme_bg_color = SHADE;
    visuals.window_stroke = Stroke::new(1.5, TARNISH);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (TEAL, Stroke::new(1.5, IVORY));
    (visuals.hyperlink_color, visuals.warn_fg_color) = (BRASS, BRASS);
    visuals.error_fg_color = EMBER;
    visuals.slider_trailing_fill = true;
    // A blink would keep a window that is at rest drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, WALNUT, TARNISH),
        (&mut widgets.inactive, OAK, TARNISH),
        (&mut widgets.hovered, TEAL, BRASS),
        (&mut widgets.active, TEAL, IVORY),
        (&mut widgets.open, TEAL, BRASS),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, IVORY));
        (widget.corner_radius, widget.expansion) = (2.into(), 0.0);
    }
}

/// A dark strip that keeps words readable over any scene.
pub(crate) fn strip() -> egui::Frame {
    egui::Frame::new()
        .fill(WALNUT.gamma_multiply(0.95))
        .stroke(Stroke::new(1.0, TARNISH))
        .corner_radius(3)
        .inner_margin(Margin::symmetric(11, 6))
}

/// Pins a [`strip`] to a side of the window, out of the pointer's way.
pub(crate) fn overlay(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    offset: [f32; 2],
    contents: impl FnOnce(&mut egui::Ui),
) {
    egui::Area::new(egui::Id::new(name))
        .anchor(anchor, offset)
        .interactable(false)
        .fade_in(false)
        .show(context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            strip().show(ui, contents);
        });
}

/// A paragraph that wraps at `width`, even in an [`overlay`].
pub(crate) fn paragraph(ui: &mut egui::Ui, text: &str, colour: Color32, width: f32) {
    let galley = ui.painter().layout(
        text.into(),
        TextStyle::Body.resolve(ui.style()),
        colour,
        width,
    );
    ui.label(galley);
}

/// A framed board with a heading, which scrolls if the window is too short for it.
/// Its last button, if it has one, stays in sight. Returns whether that was chosen.
pub(crate) fn board(
    context: &egui::Context,
    heading: &str,
    anchor: Align2,
    width: f32,
    last_button: Option<&str>,
    contents: impl FnOnce(&mut egui::Ui),
) -> bool {
    let mut chosen = false;
    let room = context.content_rect().size();
    let (anchor, offset) = match anchor {
        Align2::LEFT_CENTER if is_narrow(context) => (Align2::CENTER_BOTTOM, [0.0, -8.0]),
        Align2::LEFT_CENTER => (anchor, [36.0, 0.0]),
        _ => (anchor, [0.0, 0.0]),
    };
    let area = egui::Area::new(egui::Id::new(("board", heading)))
        .anchor(anchor, offset)
        .order(egui::Order::Foreground);
    area.fade_in(false)
        .default_height(room.y)
        .show(context, |ui| {
            let frame = egui::Frame::new()
                .fill(WALNUT)
                .stroke(Stroke::new(2.0, BRASS))
                .inner_margin(Margin::symmetric(24, 16));
            let rect = frame
                .show(ui, |ui| {
                    ui.set_width(width.min(room.x - 70.0));
                    ui.set_max_height(room.y - 50.0);
                    ui.vertical_centered(|ui| {
                        ui.label(
                            RichText::new(heading)
                                .heading()
                                .color(BRASS)
                                .extra_letter_spacing(2.0),
                        )
                    });
                    rule(ui);
                    style_as_menu(ui);

                    let foot = last_button.map_or(0.0, |_| {
                        choice_height(context) + ui.spacing().item_spacing.y
                    });
                    egui::ScrollArea::vertical()
                        .max_height(ui.available_height() - foot)
                        .auto_shrink([false, true])
                        .show(ui, contents);
                    chosen = last_button.is_some_and(|words| choice(ui, words));
                })
                .response
                .rect
                .shrink(6.0);
            ui.painter()
                .rect_stroke(rect, 0, Stroke::new(1.0, TARNISH), egui::StrokeKind::Middle);
            for corner in [
                rect.left_top(),
                rect.right_top(),
                rect.left_bottom(),
                rect.right_bottom(),
            ] {
                ui.painter()
                    .circle(corner, 3.5, BRASS, Stroke::new(1.0, WALNUT));
            }
        });
    chosen
}

fn style_as_menu(ui: &mut egui::Ui) {
    // The pointer moves the highlight, so hovering needs none of its own.
    let visuals = ui.visuals_mut();
    visuals.widgets.hovered = visuals.widgets.inactive;
    (visuals.selection.bg_fill, visuals.selection.stroke) = (BRASS, Stroke::new(1.5, WALNUT));
}

/// A menu with no frame. At the left of the window it stands in a shade that fades into the scene.
pub(super) fn bare(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    width: f32,
    contents: impl FnOnce(&mut egui::Ui),
) {
    const INSET: f32 = 32.0;
    const FADE: f32 = 170.0;
    let room = context.content_rect();
    let width = width.min(room.width() - 24.0);
    let inset = INSET.min((room.width() - width) / 2.0) * f32::from(anchor == Align2::LEFT_CENTER);
    if anchor == Align2::LEFT_CENTER {
        let painter = context.layer_painter(egui::LayerId::background());
        let (solid, steps) = (inset + 0.7 * width, 8);
        let shade = |step: i32| {
            let share = step as f32 / steps as f32;
            let opacity = 0.86 * (1.0 - share * share * (3.0 - 2.0 * share));
            (solid + FADE * share, SHADE.gamma_multiply(opacity))
        };
        let stops = Vec::from_iter(
            [(0.0, shade(0).1)]
                .into_iter()
                .chain((0..=steps).map(shade)),
        );
        for pair in stops.windows(2) {
            let band = egui::Rect::from_x_y_ranges(pair[0].0..=pair[1].0, room.y_range());
            painter.add(egui::Shape::gradient_rect(
                band,
                egui::Direction::LeftToRight,
                [pair[0].1, pair[1].1],
            ));
        }
    }
    let area = egui::Area::new(egui::Id::new(("bare", name)))
        .anchor(anchor, [inset, 0.0])
        .order(egui::Order::Foreground);
    area.fade_in(false)
        .default_height(room.height())
        .show(context, |ui| {
            ui.set_width(width);
            ui.set_max_height(room.height() - 12.0);
            style_as_menu(ui);
            egui::ScrollArea::vertical()
                .auto_shrink([false, true])
                .show(ui, contents);
        });
}

/// A line with a lozenge in its middle.
pub(crate) fn rule(ui: &mut egui::Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), egui::Sense::hover());
    ui.painter()
        .hline(rect.x_range(), rect.center().y, Stroke::new(1.0, TARNISH));
    let points = [
        vec2(0.0, -4.0),
        vec2(7.0, 0.0),
        vec2(0.0, 4.0),
        vec2(-7.0, 0.0),
    ]
    .map(|offset| rect.center() + offset);
    ui.painter().add(egui::Shape::convex_polygon(
        points.into(),
        BRASS,
        Stroke::NONE,
    ));
}

/// A button as wide as its board. Returns whether it was chosen.
pub(crate) fn choice(ui: &mut egui::Ui, words: impl Into<String>) -> bool {
    followed(ui.add_sized(
        [ui.available_width(), choice_height(ui.ctx())],
        egui::Button::new(RichText::new(words).size(17.0)),
    ))
    .clicked()
}

/// The same, only as wide as its words.
#[cfg(target_family = "wasm")]
pub(crate) fn small_choice(ui: &mut egui::Ui, words: &str) -> bool {
    let size = vec2(0.0, choice_height(ui.ctx()));
    followed(ui.add(egui::Button::new(words).min_size(size))).clicked()
}

/// A heading that the highlight can rest on, so that the keyboard can scroll to what is under it.
pub(crate) fn passage(ui: &mut egui::Ui, heading: &str, contents: impl FnOnce(&mut egui::Ui)) {
    let heading = egui::Button::new(RichText::new(heading).color(BRASS));
    let heading = followed(ui.add(heading.frame_when_inactive(false)));
    // The words line up with the heading's, which are inside its button.
    let inset = Margin::symmetric(ui.spacing().button_padding.x as i8, 0);
    let words = egui::Frame::new().inner_margin(inset).show(ui, contents);
    let whole = words.response.rect.union(heading.rect);
    if heading.gained_focus() && !heading.hovered() {
        ui.scroll_to_rect(whole, None);
    }
}

pub(crate) fn aside(ui: &mut egui::Ui, words: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(words).small().color(FADED)).wrap());
}

/// Keys, drawn as their caps, and what they do.
pub(crate) fn prompt(ui: &mut egui::Ui, keys: &[String], words: &str) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for key in keys {
            let cap = egui::Frame::new()
                .fill(IVORY)
                .corner_radius(3)
                .inner_margin(Margin::symmetric(6, 1));
            cap.show(ui, |ui| {
                ui.label(RichText::new(key).color(WALNUT).size(15.0))
            });
        }
        ui.add_space(2.0);
        ui.label(words);
    });
}

/// The player on a plan, with the tip `ahead` of `at`.
pub(crate) fn arrowhead(
    at: egui::Pos2,
    ahead: egui::Vec2,
    fill: Color32,
    edge_width: f32,
) -> egui::Shape {
    let (back, side) = (-ahead * 0.7, ahead.rot90() * 0.7);
    let corners = [ahead, back + side, back - side].map(|corner| at + corner);
    egui::Shape::convex_polygon(corners.into(), fill, Stroke::new(edge_width, WALNUT))
}

/// A time to the hundredth of a second, or to the second once it is long.
pub fn stopwatch(time: Ticks) -> String {
    match time.seconds() {
        seconds @ ..100.0 => format!("{seconds:.2} s"),
        seconds => clock(seconds),
    }
}
