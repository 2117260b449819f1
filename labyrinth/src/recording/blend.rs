//! Fills in the views between two samples, so that slow motion is smooth.

use crate::grid::Point;
use crate::run::RunView;
use crate::section::SectionView;

/// A pursuer that moves further than this between samples has jumped, in squares.
const LONGEST_GLIDE: f32 = 1.5;

/// Moves what moves smoothly `share` of the way to a later view.
pub fn blend_view(view: &mut RunView, later: &RunView, share: f32) {
    for (area, later) in view.areas.iter_mut().zip(&later.areas) {
        if let (Some(terminal), Some(later)) = (&mut area.terminal, &later.terminal) {
            terminal.blend(later, share);
        }
        if let (Some(section), Some(later)) = (&mut area.section, &later.section) {
            blend_section(section, later, share);
        }
    }
}

fn blend_section(view: &mut SectionView, later: &SectionView, share: f32) {
    for (open, later) in view.barriers_open.iter_mut().zip(&later.barriers_open) {
        blend(open, *later, share);
    }
    view.pair_figures(later, |now, later| glide(now, later, share));
}

fn glide(position: &mut Point, later: Point, share: f32) {
    if position.distance(later) <= LONGEST_GLIDE {
        *position = position.lerp(later, share);
    }
}

fn blend(value: &mut f32, later: f32, share: f32) {
    *value += (later - *value) * share;
}
