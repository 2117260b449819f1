//! Breaks clues into rows that can be measured, stacked and drawn.

use super::lettering::{centred, width_em, wrap};
use super::{Clue, Fork, Window, icons, map};
use crate::section::Section;
use crate::symbol::Symbol;

const LINE_HEIGHT_EM: f32 = 1.22;

/// The side of a plate's or a fork's cell, in ems.
const CELL_EM: f32 = 2.7;

/// How large things are drawn, in the units of the view box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizing {
    pub em: f32,
    pub line_width: f32,
}

pub(super) enum Row<'a> {
    Text(String),
    /// Between two clues.
    Rule,
    /// Between two lines of a riddle.
    Gap,
    /// The Ball Key's mark, with words beside it.
    Legend(&'static str),
    Map(Window),
    /// Each with the place of its first item in the whole.
    Plates(usize, &'a [Symbol]),
    Forks(usize, &'a [Fork]),
}

pub(super) fn rows_of<'a>(clues: &'a [Clue], section: &Section, sizing: Sizing) -> Vec<Row<'a>> {
    let text = |text: &str| {
        wrap(text, sizing.line_width / sizing.em)
            .into_iter()
            .map(Row::Text)
    };
    // Rows of cells are as even as they can be.
    let per_row = |count: usize| {
        let most = ((sizing.line_width / (CELL_EM * sizing.em)) as usize).max(1);
        count.div_ceil(count.div_ceil(most).max(1)).max(1)
    };
    let mut rows = Vec::new();
    for clue in clues {
        rows.extend((!rows.is_empty()).then_some(Row::Rule));
        match clue {
            Clue::Map => rows.extend([
                Row::Legend("the Ball Key"),
                Row::Map(Window::whole(section)),
            ]),
            Clue::Fragment(window) => {
                rows.extend([Row::Legend(window.whereabouts(section)), Row::Map(*window)])
            }
            Clue::Directions(forks) if forks.is_empty() => rows.extend(text("Follow the passage.")),
            Clue::Directions(forks) => {
                rows.push(Row::Legend("at each fork"));
                let step = per_row(forks.len());
                rows.extend(
                    forks
                        .chunks(step)
                        .enumerate()
                        .map(|(n, forks)| Row::Forks(n * step, forks)),
                );
            }
            Clue::Plates(order) => {
                let step = per_row(order.len());
                rows.extend(
                    order
                        .chunks(step)
                        .enumerate()
                        .map(|(n, order)| Row::Plates(n * step, order)),
                );
            }
            Clue::Riddle { lines, .. } => {
                for (number, line) in lines.iter().enumerate() {
                    rows.extend(
                        (number > 0)
                            .then_some(Row::Gap)
                            .into_iter()
                            .chain(text(line)),
                    );
                }
            }
            Clue::Words(words) | Clue::Lore(words) => rows.extend(text(words)),
        }
    }
    rows
}

impl Row<'_> {
    /// Width and height, where a map's squares have sides of `square`.
    pub fn size(&self, em: f32, square: f32) -> (f32, f32) {
        match self {
            Self::Text(line) => (width_em(line) * em, LINE_HEIGHT_EM * em),
            Self::Rule => (7.0 * em, 0.8 * em),
            Self::Gap => (0.0, 0.4 * em),
            Self::Legend(words) => ((0.85 * width_em(words) + 1.3) * em, LINE_HEIGHT_EM * em),
            Self::Map(window) => (
                window.columns as f32 * square,
                (window.rows as f32 + 1.3) * square,
            ),
            Self::Plates(_, order) => (order.len() as f32 * CELL_EM * em, 3.25 * em),
            Self::Forks(_, forks) => (forks.len() as f32 * CELL_EM * em, 3.3 * em),
        }
    }

    /// The row as SVG, centred on x = 0, with its top at `top`.
    pub fn draw(&self, section: &Section, top: f32, em: f32, square: f32) -> String {
        let (width, height) = self.size(em, square);
        let middle = top + height / 2.0;
        let cell_x = |index: usize| (index as f32 + 0.5) * CELL_EM * em - width / 2.0;
        match self {
            Self::Text(line) => centred(line, 0.0, top + 0.95 * em, em),
            Self::Rule => icons::placed(RULE, 0.0, middle, width / 2.0),
            Self::Gap => String::new(),
            Self::Legend(words) => {
                icons::placed(
                    icons::BALL_KEY,
                    0.5 * em - width / 2.0,
                    top + 0.55 * em,
                    0.45 * em,
                ) + &centred(words, 0.65 * em, top + 0.85 * em, 0.85 * em)
            }
            Self::Map(window) => icons::placed(&map::draw(section, window), 0.0, middle, square),
            Self::Plates(first, order) => (order.iter().enumerate())
                .map(|(index, &symbol)| plate(first + index + 1, symbol, cell_x(index), top, em))
                .collect(),
            Self::Forks(first, forks) => (forks.iter().enumerate())
                .map(|(index, one)| fork(first + index + 1, one, cell_x(index), top, em))
                .collect(),
        }
    }
}

/// A tapering line with a lozenge in its middle.
const RULE: &str =
    r#"<path d="M-1 0-.12-.014V.014ZM1 0 .12-.014V.014ZM0-.05 .07 0 0 .05-.07 0Z"/>"#;

fn plate(number: usize, symbol: Symbol, x: f32, top: f32, em: f32) -> String {
    let frame = r#"<rect x="-1" y="-1" width="2" height="2" rx=".22" fill="none" stroke="currentColor" stroke-width=".09"/>"#;
    let y = top + 1.2 * em;
    icons::placed(frame, x, y, 1.1 * em)
        + &icons::placed(&icons::symbol(symbol), x, y, 0.84 * em)
        + &centred(&number.to_string(), x, top + 3.1 * em, 0.8 * em)
}

fn fork(number: usize, fork: &Fork, x: f32, top: f32, em: f32) -> String {
    let arrow = icons::placed(icons::turn(fork.turn), x, top + 1.15 * em, 0.95 * em);
    let (baseline, number) = (top + 2.95 * em, number.to_string());
    match fork.landmark {
        Some(kind) => {
            arrow
                + &centred(&number, x - 0.5 * em, baseline, 0.8 * em)
                + &icons::placed(
                    icons::landmark(kind),
                    x + 0.5 * em,
                    top + 2.68 * em,
                    0.48 * em,
                )
        }
        None => arrow + &centred(&number, x, baseline, 0.8 * em),
    }
}
