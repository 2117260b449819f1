//! Difficulty along the campaign, with a mark wherever it falls.

use bevy_egui::egui::Ui;
use egui_plot::{GridMark, HoverPosition, Line, MarkerShape, Plot, Points, VLine};
use labyrinth_terminals::TerminalSpec;

use super::super::{Desk, widgets};
use crate::game::ui::theme;

/// Room under each plot for its line of words, and over it for its heading.
const CAPTIONS_HEIGHT: f32 = 56.0;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let seconds = |area| {
        let verdict = desk
            .verdicts
            .standing(desk.project.piece::<TerminalSpec>(area).ok()?)
            .verdict()?;
        Some(f64::from(
            verdict.slack.as_ref()?.careful.median()?.seconds(),
        ))
    };
    let steps = |area| Some(desk.reviews.newest(area)?.walk.len().checked_sub(1)? as f64);
    let areas = 0..desk.project.areas().len();
    let plots: [(_, Vec<_>); 2] = [
        (
            "Terminals: seconds that the careful player needs",
            areas.clone().map(seconds).collect(),
        ),
        (
            "Sections: steps to the Ball Key and on to the exit",
            areas.map(steps).collect(),
        ),
    ];
    let height = (ui.available_height() / 2.0 - CAPTIONS_HEIGHT).max(40.0);
    for (heading, values) in plots {
        widgets::heading(ui, heading);
        desk.area = plot(ui, heading, &values, desk.area, height).unwrap_or(desk.area);
    }
}

/// The areas, from 0, that are easier than the one before.
fn falls(values: &[Option<f64>]) -> Vec<usize> {
    let fall = |&area: &usize| {
        values[area - 1]
            .zip(values[area])
            .is_some_and(|(before, now)| now < before)
    };
    (1..values.len()).filter(fall).collect()
}

/// Gives the area that is clicked.
fn plot(
    ui: &mut Ui,
    name: &str,
    values: &[Option<f64>],
    chosen: usize,
    height: f32,
) -> Option<usize> {
    let point = |area: usize| Some([area as f64 + 1.0, values[area]?]);
    let (points, falls): (Vec<_>, _) =
        ((0..values.len()).filter_map(point).collect(), falls(values));
    let top = points.iter().map(|[_, value]| *value).fold(10.0, f64::max) * 1.15;
    let count = values.len();
    let shown = Plot::new(name)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .grid_color(theme::OAK)
        .y_axis_min_width(30.0)
        .x_grid_spacer(move |_| {
            (1..=count)
                .step_by(count.div_ceil(16).max(1))
                .map(|area| GridMark {
                    value: area as f64,
                    step_size: count as f64,
                })
                .collect()
        })
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { position, .. } => {
                Some(format!("Area {}: {:.1}", position.x, position.y))
            }
            HoverPosition::Elsewhere { .. } => None,
        })
        .show(ui, |plot| {
            plot.set_plot_bounds_x(0.5..=count.max(1) as f64 + 0.5);
            plot.set_plot_bounds_y(0.0..=top);
            plot.vline(
                VLine::new("", chosen as f64 + 1.0)
                    .color(theme::TEAL)
                    .width(3.0),
            );
            plot.line(Line::new("", points.clone()).color(theme::BRASS).width(2.0));
            plot.points(
                Points::new("", points.clone())
                    .color(theme::BRASS)
                    .radius(4.0),
            );
            let marks: Vec<_> = falls.iter().filter_map(|&area| point(area)).collect();
            plot.points(
                Points::new("", marks)
                    .color(theme::EMBER)
                    .shape(MarkerShape::Down)
                    .radius(9.0),
            );
            plot.pointer_coordinate()
        });
    let numbers: Vec<_> = falls.iter().map(|area| (area + 1).to_string()).collect();
    let unknown = match count - points.len() {
        0 => String::new(),
        left => format!(" {left} not measured yet."),
    };
    theme::aside(
        ui,
        match numbers.is_empty() {
            true => format!("It never falls.{unknown}"),
            false => format!("▼ It falls at area {}.{unknown}", numbers.join(", ")),
        },
    );
    let clicked = shown.inner.filter(|_| shown.response.clicked())?;
    Some((clicked.x.round() as usize).clamp(1, count.max(1)) - 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fall_is_an_area_below_the_one_before_it() {
        assert_eq!(
            super::falls(&[Some(3.0), Some(5.0), Some(4.0), Some(4.0), None, Some(1.0)]),
            [2]
        );
    }
}
