//! A text that may be taller than its board, and that must be read from its first line.

use bevy_egui::egui::{Label, Rect, RichText, Sense, TextStyle, Ui};

use super::theme;

/// The arrows move through it by this many lines.
const LINES_PER_STOP: usize = 6;

/// The highlight is a bar this wide, in the margin.
const BAR_WIDTH: f32 = 5.0;

/// Shows `words`. If the board must scroll for them, the highlight starts beside their first lines
/// and walks down them. It would otherwise start on the button below, and scroll them out of sight.
pub(super) fn show(ui: &mut Ui, words: &str) {
    let text = RichText::new(words).color(theme::IVORY);
    let (left, room) = (ui.cursor().left(), ui.available_height());
    let rect = ui
        .horizontal_top(|ui| {
            ui.add_space(2.0 * BAR_WIDTH);
            ui.add(Label::new(text).wrap()).rect
        })
        .inner;
    let step = LINES_PER_STOP as f32 * ui.text_style_height(&TextStyle::Body);
    if rect.height() + step < room {
        return;
    }
    for stop in 0..(rect.height() / step).ceil() as usize {
        let top = rect.top() + stop as f32 * step;
        let bar =
            Rect::from_x_y_ranges(left..=left + BAR_WIDTH, top..=rect.bottom().min(top + step));
        let id = ui.id().with(("long text", stop));
        theme::followed(ui.interact(bar, id, Sense::focusable_noninteractive()));
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Align2, Context, Event, Key, Pos2, RawInput, vec2};

    use super::super::focus;
    use super::*;

    /// After so many presses of Down: whether the text's top is in sight, and whether its button is.
    fn in_sight(lines: usize, presses: usize) -> [bool; 2] {
        let (context, words) = (Context::default(), "Read this.\n".repeat(lines));
        context.all_styles_mut(|style| {
            style.scroll_animation = bevy_egui::egui::style::ScrollAnimation::none()
        });
        let down = |pressed| Event::Key {
            key: Key::ArrowDown,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        let mut seen = [false; 2];
        for frame in 1..5 * (presses + 1) {
            let input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(900.0, 540.0))),
                events: [down(true), down(false)]
                    .into_iter()
                    .filter(|_| frame % 5 == 0)
                    .collect(),
                ..RawInput::default()
            };
            let _ = context.run_ui(input, |ui| {
                focus::steer(ui.ctx(), true);
                theme::board(
                    ui.ctx(),
                    "Terms",
                    Align2::CENTER_CENTER,
                    600.0,
                    None,
                    |ui| {
                        let top = ui.cursor().top();
                        show(ui, &words);
                        let button = ui.cursor().top();
                        theme::choice(ui, "Begin");
                        seen = [top, button].map(|y| ui.clip_rect().y_range().contains(y + 5.0));
                    },
                );
            });
        }
        seen
    }

    #[test]
    fn it_opens_at_its_first_line_and_the_arrows_walk_to_its_end() {
        assert_eq!(in_sight(3, 0), [true, true]);
        assert_eq!(in_sight(100, 0), [true, false]);
        assert_eq!(in_sight(100, 9), [false, false]);
        assert_eq!(in_sight(100, 17), [false, true]);
    }
}
