//! Words as flat shapes, which stay sharp however near the player comes.

use std::sync::LazyLock;

use bevy::prelude::*;
use ttf_parser::{Face, OutlineBuilder};

use crate::game::art::shapes::{Shape, append, flat};

/// From one line to the next, in ems.
const LEADING: f32 = 1.3;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::serif::bold(), 0).expect("the font is built in"));

/// A letter's closed outlines, in the font's units.
#[derive(Default)]
struct Contours(Vec<Vec<Vec2>>);

impl Contours {
    fn last(&self) -> Vec2 {
        self.0
            .last()
            .and_then(|contour| contour.last())
            .copied()
            .unwrap_or_default()
    }
}

impl OutlineBuilder for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![Vec2::new(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0
            .last_mut()
            .into_iter()
            .for_each(|contour| contour.push(Vec2::new(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let middle = (self.last() + 2.0 * Vec2::new(x1, y1) + Vec2::new(x, y)) / 4.0;
        self.line_to(middle.x, middle.y);
        self.line_to(x, y);
    }

    /// The font has no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {}
}

fn advance_em(letter: char) -> f32 {
    let advance = FACE
        .glyph_index(letter)
        .and_then(|glyph| FACE.glyph_hor_advance(glyph));
    f32::from(advance.unwrap_or(0)) / f32::from(FACE.units_per_em())
}

fn width_em(line: &str) -> f32 {
    line.chars().map(advance_em).sum()
}

/// One em high.
fn glyph(letter: char) -> Shape {
    let mut contours = Contours::default();
    FACE.glyph_index(letter)
        .and_then(|glyph| FACE.outline_glyph(glyph, &mut contours));
    let is_hole = |points: &Vec<Vec2>| {
        points
            .windows(2)
            .map(|pair| pair[0].perp_dot(pair[1]))
            .sum::<f32>()
            > 0.0
    };
    let (holes, outlines): (Vec<_>, Vec<_>) = contours.0.into_iter().partition(is_hole);
    let mut shape = Shape::default();
    for outline in outlines {
        let bounds = outline
            .iter()
            .fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        let own: Vec<_> = holes
            .iter()
            .filter(|hole| bounds.contains(hole[0]))
            .cloned()
            .collect();
        append(&mut shape, flat(&outline, &own));
    }
    let em = 1.0 / f32::from(FACE.units_per_em());
    shape.scaled(em, em, 1.0)
}

/// Centred on the origin and facing +z.
pub(super) fn lines(lines: &[impl AsRef<str>], em_m: f32) -> Shape {
    let mut shape = Shape::default();
    for (number, line) in lines.iter().map(AsRef::as_ref).enumerate() {
        let y = LEADING * ((lines.len() - 1) as f32 / 2.0 - number as f32) - 0.35;
        let mut x = -width_em(line) / 2.0;
        for letter in line.chars() {
            append(&mut shape, glyph(letter).at(x, y, 0.0));
            x += advance_em(letter);
        }
    }
    shape.scaled(em_m, em_m, 1.0)
}

/// As large as fits, broken into lines between words.
pub(super) fn fitted(words: &str, size_m: Vec2) -> Shape {
    let mut em_m = size_m.y / 2.0;
    loop {
        let mut broken: Vec<String> = Vec::new();
        for word in words.split_whitespace() {
            match broken.last_mut() {
                Some(line) if width_em(&format!("{line} {word}")) * em_m <= size_m.x => {
                    *line += &format!(" {word}")
                }
                _ => broken.push(word.to_owned()),
            }
        }
        let widest_em = broken.iter().map(|line| width_em(line)).fold(0.0, f32::max);
        let fits = (Vec2::new(widest_em, broken.len() as f32 * LEADING) * em_m)
            .cmple(size_m)
            .all();
        if fits || !em_m.is_normal() {
            return lines(&broken, em_m);
        }
        em_m *= 0.95;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inscription_fills_its_tablet_and_stays_on_it() {
        let size_m = Vec2::new(2.0, 1.0);
        for words in [
            "Go.",
            "A clock keeps time by letting it go, one tooth at a time.",
            &"w".repeat(200),
        ] {
            let reach = fitted(words, size_m)
                .positions
                .iter()
                .fold(Vec2::ZERO, |most, point| most.max(point.xy().abs()));
            assert!(reach.cmple(size_m / 2.0).all(), "{words}: {reach}");
            assert!(reach.x > size_m.x / 6.0, "{words}: {reach}");
        }
    }
}
