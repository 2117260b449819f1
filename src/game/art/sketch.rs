//! Draws a small prop as a picture in pen and wash, for the journal.

use bevy::prelude::*;

use super::{library::figure::Figure, model::Model, paint::Surface};

/// A larger one would take longer than a frame.
pub const LARGEST_PX: usize = 640;

const INK: [u8; 4] = [0x3a, 0x28, 0x1a, 0xff];
const PAPER: Vec3 = Vec3::new(0.94, 0.89, 0.77);
const TO_LIGHT: Vec3 = Vec3::new(-0.48, 0.64, 0.6);

/// The share of the picture that the prop fills.
const FILL: f32 = 0.92;

/// The pen follows a step in depth of this share of the picture's side, and a fold this sharp.
const INKED_STEP: f32 = 0.04;
const INKED_FOLD_COS: f32 = 0.6;

/// What is seen at one pixel.
#[derive(Clone, Copy)]
struct Dab {
    nearness_px: f32,
    normal: Vec3,
    colour: Vec3,
}

/// A square picture from the front, a little to the right and above, in rows of premultiplied RGBA.
pub fn draw(figure: &Figure, side_px: usize) -> Vec<[u8; 4]> {
    let mut model = Model::default();
    let view = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(-0.45);
    gather(figure, Transform::from_rotation(view), &mut model);
    let dabs = rasterise(&model, side_px);
    let pen_px = (side_px / 120).max(1) as isize;
    let step_px = INKED_STEP * side_px as f32;
    let pixel = |index: usize| {
        let (x, y) = (index % side_px, index / side_px);
        let beside = |(across, down)| {
            let (x, y) = (x.checked_add_signed(across)?, y.checked_add_signed(down)?);
            *dabs.get(y * side_px + x).filter(|_| x < side_px)?
        };
        let own = dabs[index];
        let is_edge = |other: Option<Dab>| match (own, other) {
            (Some(own), Some(other)) => {
                other.nearness_px - own.nearness_px > step_px
                    || (other.nearness_px > own.nearness_px
                        && own.normal.dot(other.normal) < INKED_FOLD_COS)
            }
            (own, other) => own.is_none() && other.is_some(),
        };
        let around = [(pen_px, 0), (-pen_px, 0), (0, pen_px), (0, -pen_px)].map(beside);
        match own {
            _ if around.into_iter().any(is_edge) => INK,
            Some(dab) => washed(dab, (x + y) % (4 * pen_px as usize) < pen_px as usize),
            None => [0; 4],
        }
    };
    (0..dabs.len()).map(pixel).collect()
}

/// Adds all of a figure's parts as they are at rest.
fn gather(figure: &Figure, place: Transform, model: &mut Model) {
    model.merge(&figure.still, place);
    for mover in &figure.movers {
        gather(&mover.figure, place * mover.mount, model);
    }
}

fn rasterise(model: &Model, side_px: usize) -> Vec<Option<Dab>> {
    let side = side_px as f32;
    let triangles = || model.triangles_but(&[Surface::Halo, Surface::Glass]);
    let corners = triangles().flatten();
    let bounds = corners.fold(Rect::EMPTY, |all, it| all.union_point(it.position.xy()));
    let scale = FILL * side / bounds.size().max_element();
    let mut dabs: Vec<Option<Dab>> = vec![None; side_px * side_px];
    for corners in triangles() {
        let [a, b, c] = corners.map(|corner| {
            (corner.position.xy() - bounds.center()) * Vec2::new(scale, -scale) + side / 2.0
        });
        // With y downwards, a triangle that faces the viewer has a negative area.
        let area = (b - a).perp_dot(c - a);
        if area >= 0.0 || area.is_nan() {
            continue;
        }
        let (first, last) = (
            a.min(b).min(c),
            a.max(b).max(c).min(Vec2::splat(side - 1.0)),
        );
        for y in first.y as usize..=last.y as usize {
            for x in first.x as usize..=last.x as usize {
                let at = Vec2::new(x as f32, y as f32) + 0.5;
                let shares =
                    [(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at) / area);
                if shares.iter().any(|&share| share < 0.0) {
                    continue;
                }
                let mix = |values: [Vec3; 3]| {
                    Mat3::from_cols(values[0], values[1], values[2]) * Vec3::from(shares)
                };
                let nearness_px = mix(corners.map(|it| it.position)).z * scale;
                let dab = &mut dabs[y * side_px + x];
                if dab.is_none_or(|dab| dab.nearness_px < nearness_px) {
                    *dab = Some(Dab {
                        nearness_px,
                        normal: mix(corners.map(|it| it.normal)).normalize_or(Vec3::Z),
                        colour: mix(corners.map(|it| it.colour)),
                    });
                }
            }
        }
    }
    dabs
}

/// The wash is thin, so the paper shows through it. The side in shade is hatched.
fn washed(dab: Dab, on_hatching: bool) -> [u8; 4] {
    let lit = dab.normal.dot(TO_LIGHT).max(0.0);
    let hatching = if on_hatching && lit < 0.35 { 0.68 } else { 1.0 };
    let tint = dab.colour.min(Vec3::ONE).powf(1.0 / 2.2).lerp(PAPER, 0.2);
    let colour = tint * (0.72 + 0.3 * lit) * hatching;
    (colour * 255.0)
        .extend(255.0)
        .to_array()
        .map(|part| part as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::art::{paint::VERMILION, shapes::sphere};

    #[test]
    fn a_red_ball_is_a_red_disc_in_a_line_of_ink_and_nothing_is_blank() {
        let ball = Figure {
            still: Model::of(VERMILION, sphere(0.1, 16).at(3.0, 1.0, 0.0)),
            ..default()
        };
        let middle_row = &draw(&ball, 100)[5000..5100];
        let [red, green, _, alpha] = middle_row[50];
        assert!(red > green + 50 && alpha == 255);
        let mut drawn = middle_row.iter().filter(|pixel| pixel[3] > 0);
        assert_eq!([drawn.next(), drawn.next_back()], [Some(&INK); 2]);
        assert!((85..=94).contains(&drawn.count()));
        assert_eq!(draw(&Figure::default(), 10), [[0; 4]; 100]);
    }
}
