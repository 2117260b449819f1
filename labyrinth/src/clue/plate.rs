//! Fits an area's clues onto the round back of its panel, as large as they will go.

use std::fmt::Write;
use std::ops::RangeInclusive;

use labyrinth_text::Escaped;

use super::Clue;
use super::lettering::{FONT, width_em};
use super::rows::{Row, Sizing, rows_of};
use crate::section::Section;

const INK: &str = "#24170a";

/// The rim's band carries the area's name; the clues keep inside it. The disc's radius is 500.
const RIM_OUTER: f32 = 492.0;
const RIM_INNER: f32 = 444.0;
const FIELD_RADIUS: f32 = 436.0;
const NAME_SIZE: f32 = 32.0;
const NAME_SPACING_EM: f32 = 0.12;

/// The smallest lettering is 14 pixels when the disc is 400 across.
const EMS: [f32; 7] = [35.0, 38.0, 42.0, 46.0, 50.0, 56.0, 62.0];
const LINE_WIDTHS: [f32; 8] = [450.0, 510.0, 570.0, 620.0, 670.0, 720.0, 770.0, 820.0];

/// The side of a map's square. At the smallest, passages are 10 pixels apart on that disc.
const SQUARES: RangeInclusive<u8> = 12..=54;

/// Lettering and squares of these sizes are equally easy to read.
const EASY_EM: f32 = 50.0;
const EASY_SQUARE: f32 = 30.0;

/// No more squares than this are drawn, since nobody could make them out.
const MOST_SQUARES: i32 = 20_000;

pub(crate) struct Engraving {
    pub svg: String,
    /// False if the clues run off the disc even at the smallest readable size.
    pub fits: bool,
}

#[derive(Clone, Copy)]
struct Fit {
    sizing: Sizing,
    square: f32,
    top: f32,
}

pub(crate) fn engrave(name: &str, clues: &[Clue], section: Option<&Section>) -> Engraving {
    let (field, fits) = match section {
        Some(section) => field(clues, section),
        None => (String::new(), true),
    };
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000"><g transform="translate(500 500)" color="{INK}" fill="{INK}" stroke-linecap="round" stroke-linejoin="round" {FONT}>{}{field}</g></svg>"#,
        rim(name)
    );
    Engraving { svg, fits }
}

fn field(clues: &[Clue], section: &Section) -> (String, bool) {
    let sizings = EMS
        .iter()
        .flat_map(|&em| LINE_WIDTHS.map(|line_width| Sizing { em, line_width }));
    let fits = sizings.filter_map(|sizing| {
        let rows = rows_of(clues, section, sizing);
        let fit = |square| {
            Some(Fit {
                sizing,
                square,
                top: place(&rows, sizing.em, square)?,
            })
        };
        SQUARES.rev().map(f32::from).find_map(fit)
    });
    // What is hardest to read counts most. Of equals, the last has the fewest lines.
    let ease = |fit: &Fit| {
        let (letters, map) = (fit.sizing.em / EASY_EM, fit.square / EASY_SQUARE);
        letters.min(map) + 0.2 * (letters + map)
    };
    let best = fits.max_by(|a, b| ease(a).total_cmp(&ease(b)));
    let smallest = Sizing {
        em: EMS[0],
        line_width: LINE_WIDTHS[4],
    };
    let Fit {
        sizing,
        square,
        top,
    } = best.unwrap_or(Fit {
        sizing: smallest,
        square: f32::from(*SQUARES.start()),
        top: 0.0,
    });
    let mut rows = rows_of(clues, section, sizing);
    rows.retain(
        |row| !matches!(row, Row::Map(window) if window.columns * window.rows > MOST_SQUARES),
    );
    let (mut svg, mut y, mut widest) = (String::new(), top, 0.0_f32);
    for row in &rows {
        svg += &row.draw(section, y, sizing.em, square);
        let (width, height) = row.size(sizing.em, square);
        (y, widest) = (y + height, widest.max(width));
    }
    if best.is_none() {
        // Too small to read is better than cut off.
        let scale = 2.0 * FIELD_RADIUS / widest.hypot(y).max(2.0 * FIELD_RADIUS);
        svg = format!(
            r#"<g transform="scale({scale:.3}) translate(0 {:.1})">{svg}</g>"#,
            -y / 2.0
        );
    }
    (svg, best.is_some())
}

/// Where the first row's top must be for every row to lie inside the field, if anywhere.
fn place(rows: &[Row], em: f32, square: f32) -> Option<f32> {
    let (mut highest, mut lowest, mut depth) = (f32::MIN, f32::MAX, 0.0);
    for row in rows {
        let (width, height) = row.size(em, square);
        let room = FIELD_RADIUS.powi(2) - (width / 2.0).powi(2);
        let reach = (room > 0.0).then(|| room.sqrt())?;
        highest = highest.max(-reach - depth);
        depth += height;
        lowest = lowest.min(reach - depth);
    }
    (highest <= lowest).then(|| (highest + lowest) / 2.0)
}

/// Two rings, with the name along the top and a scale of ticks round the rest.
fn rim(name: &str) -> String {
    let name = name.to_uppercase();
    let baseline = RIM_INNER + 12.0;
    let length_em = width_em(&name) + NAME_SPACING_EM * name.chars().count() as f32;
    let size = NAME_SIZE.min(4.5 * baseline / length_em.max(1.0));
    let clear_deg =
        (length_em * size / 2.0 / baseline).to_degrees() + if name.is_empty() { -1.0 } else { 3.0 };
    let mut ticks = String::new();
    for degrees in (-177..=180_i16)
        .step_by(3)
        .filter(|degrees| f32::from(degrees.abs()) > clear_deg)
    {
        let (sin, cos) = libm::sincosf(f32::from(degrees).to_radians());
        let (inner, outer) = (
            RIM_INNER + if degrees % 15 == 0 { 0.0 } else { 22.0 },
            RIM_OUTER - 6.0,
        );
        let _ = write!(
            ticks,
            "M{:.1} {:.1}L{:.1} {:.1}",
            inner * sin,
            -inner * cos,
            outer * sin,
            -outer * cos
        );
    }
    format!(
        r##"<g fill="none" stroke="currentColor"><circle r="{RIM_OUTER}" stroke-width="7"/><circle r="{RIM_INNER}" stroke-width="3.5"/><path d="{ticks}" stroke-width="3"/></g><path id="rim" fill="none" d="M0 {baseline}A{baseline} {baseline} 0 0 1 0-{baseline}A{baseline} {baseline} 0 0 1 0 {baseline}"/><text font-size="{size:.1}" letter-spacing="{:.1}" text-anchor="middle"><textPath href="#rim" startOffset="50%">{}</textPath></text>"##,
        NAME_SPACING_EM * size,
        Escaped(&name)
    )
}
