//! Turns the pointer's path over a drawing into closely spaced touches.
//!
//! It reads the frame's events in order, so that a quick drag or click on a slow machine draws
//! the same as a slow one.

use bevy_egui::egui::{Event, PointerButton, Pos2, Rect, Ui};

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub at: Pos2,
    /// The button went down here.
    pub begins: bool,
    /// It is the right button.
    pub erases: bool,
}

#[derive(Default)]
pub(super) struct Strokes {
    last: Option<Touch>,
}

impl Strokes {
    /// This frame's touches, at most `spacing` apart, of strokes that began in `canvas`.
    pub fn read(&mut self, ui: &Ui, canvas: Rect, spacing: f32, covered: bool) -> Vec<Touch> {
        let mut touches = Vec::new();
        ui.input(|input| {
            for event in input.events.iter().filter(|_| !covered) {
                match (event, self.last) {
                    (
                        &Event::PointerButton {
                            pos,
                            button: button @ (PointerButton::Primary | PointerButton::Secondary),
                            pressed,
                            ..
                        },
                        _,
                    ) => {
                        let touch = Touch {
                            at: pos,
                            begins: true,
                            erases: button == PointerButton::Secondary,
                        };
                        self.last = (pressed && canvas.contains(pos)).then_some(touch);
                        touches.extend(self.last);
                    }
                    (&Event::PointerMoved(to), Some(from)) => {
                        let steps = (from.at.distance(to) / spacing.max(0.25)).ceil() as u32;
                        let between =
                            (1..=steps).map(|step| from.at.lerp(to, step as f32 / steps as f32));
                        touches.extend(between.filter(|&at| canvas.contains(at)).map(|at| Touch {
                            at,
                            begins: false,
                            ..from
                        }));
                        self.last = Some(Touch { at: to, ..from });
                    }
                    _ => {}
                }
            }
            self.last.take_if(|_| covered || !input.pointer.any_down());
        });
        touches
    }
}
