//! The one highlight of a menu. The arrows move it row by row and wrap round, and the pointer takes it along.

use bevy_egui::egui::{Context, Event, FocusDirection, Id, Key, Rect, Response, StrokeKind};

use super::theme;

/// A widget that the highlight can rest on.
#[derive(Clone, Copy)]
struct Stop {
    id: Id,
    rect: Rect,
    /// Left and right work the widget, and do not leave it.
    keeps_sideways: bool,
}

/// The stops drawn since [`steer`] was last called, in the order of drawing.
#[derive(Clone, Default)]
struct Stops(Vec<Stop>);

/// Makes a button a stop. The first one drawn has the highlight until it is moved.
pub fn followed(response: Response) -> Response {
    stop_at(response, false)
}

/// The same for a slider or a text field.
pub fn followed_field(response: Response) -> Response {
    stop_at(response, true)
}

fn stop_at(response: Response, keeps_sideways: bool) -> Response {
    if !response.enabled() {
        return response;
    }
    let (context, id, rect) = (&response.ctx, response.id, response.rect);
    context.data_mut(|data| {
        let stops = data.get_temp_mut_or_default::<Stops>(Id::NULL);
        stops.0.push(Stop {
            id,
            rect,
            keeps_sideways,
        });
    });
    let pointed = response.hovered()
        && !context.text_edit_focused()
        && context.input(|input| {
            input.pointer.delta() != Default::default() && !input.pointer.any_down()
        });
    if context.memory(|memory| {
        memory
            .focused()
            .is_none_or(|focused| pointed && focused != id)
    }) || (response.clicked() && !keeps_sideways)
    {
        response.request_focus();
        context.request_repaint();
    }
    if response.gained_focus() && !response.hovered() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        // A ring, so that the highlight does not depend on colour.
        let painter = context
            .layer_painter(response.layer_id)
            .with_clip_rect(response.interact_rect.expand(2.0));
        painter.rect_stroke(rect.shrink(1.0), 1, (3.0, theme::TEAL), StrokeKind::Inside);
        painter.rect_stroke(rect, 2, (2.0, theme::IVORY), StrokeKind::Middle);
    }
    response
}

/// Moves the highlight by this frame's arrow keys. Call it before the board is drawn.
pub fn steer(context: &Context, keys_are_free: bool) {
    let Stops(stops) =
        context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(Id::NULL)));
    let focused = context.memory(|memory| memory.focused());
    let Some(mut at) = stops.iter().position(|stop| Some(stop.id) == focused) else {
        return;
    };
    let mut taken = false;
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key {
                key, pressed: true, ..
            } = event
            else {
                return true;
            };
            let Some(to) = step(&stops, at, key) else {
                return true;
            };
            (at, taken) = (if keys_are_free { to } else { at }, true);
            false
        })
    });
    if taken {
        context.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.request_focus(stops[at].id);
        });
    }
}

/// Whether two widgets share a row. Their height alone does not tell, because a row that is scrolled
/// out of sight may lie behind the board's last button.
fn is_beside(first: Rect, next: Rect) -> bool {
    first.y_range().contains(next.center().y) && next.left() > first.center().x
}

/// Where `key` leads from a stop, if it is a key that moves the highlight there.
fn step(stops: &[Stop], from: usize, key: Key) -> Option<usize> {
    let indices: Vec<_> = (0..stops.len()).collect();
    let rows: Vec<_> = indices
        .chunk_by(|&a, &b| is_beside(stops[a].rect, stops[b].rect))
        .collect();
    let row = rows.iter().position(|row| row.contains(&from))?;
    let turn =
        |at: usize, count: usize, onward: bool| (at + if onward { 1 } else { count - 1 }) % count;
    match key {
        Key::ArrowUp | Key::ArrowDown => {
            let aside = |&stop: &usize| (stops[stop].rect.left() - stops[from].rect.left()).abs();
            let next = rows[turn(row, rows.len(), key == Key::ArrowDown)];
            next.iter()
                .copied()
                .min_by(|a, b| aside(a).total_cmp(&aside(b)))
        }
        Key::ArrowLeft | Key::ArrowRight if !stops[from].keeps_sideways => {
            let row = rows[row];
            Some(row[turn(from - row[0], row.len(), key == Key::ArrowRight)])
        }
        _ => None,
    }
}
