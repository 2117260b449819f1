//! Fills in the views between two samples, so that slow motion is smooth.

use std::f32::consts::{PI, TAU};

use labyrinth_terminals::{BallStage, BallView, Phase, TerminalView};

use crate::grid::Point;
use crate::run::RunView;
use crate::section::SectionView;

/// A pursuer that moves further than this between samples has jumped, in squares.
const LONGEST_GLIDE: f32 = 1.5;

/// Moves what moves smoothly `share` of the way to a later view.
pub fn blend_view(view: &mut RunView, later: &RunView, share: f32) {
    for (area, later) in view.areas.iter_mut().zip(&later.areas) {
        if let (Some(terminal), Some(later)) = (&mut area.terminal, &later.terminal) {
            blend_terminal(terminal, later, share);
        }
        if let (Some(section), Some(later)) = (&mut area.section, &later.section) {
            blend_section(section, later, share);
        }
    }
}

fn blend_terminal(view: &mut TerminalView, later: &TerminalView, share: f32) {
    // Parts jump as a phase changes, except that a rolling ball rolls to its very end.
    if view.phase != later.phase && view.phase != Phase::Rolling {
        return;
    }
    blend(&mut view.lever, later.lever, share);
    blend(&mut view.swivel_turns, later.swivel_turns, share);
    blend(&mut view.tray_depth, later.tray_depth, share);
    blend(&mut view.timer_mark, later.timer_mark, share);
    blend(&mut view.gate_open, later.gate_open, share);
    blend_angle(&mut view.panel_angle_rad, later.panel_angle_rad, share);
    for (angle, later) in view
        .rotor_angles_rad
        .iter_mut()
        .zip(&later.rotor_angles_rad)
    {
        blend_angle(angle, *later, share);
    }
    for pair in [
        (&mut view.ball, &later.ball),
        (&mut view.anti_ball, &later.anti_ball),
    ] {
        if let (Some(ball), Some(later)) = pair {
            blend_ball(ball, later, share);
        }
    }
    for (stance, later) in view.stances.iter_mut().zip(&later.stances) {
        blend(&mut stance.amount, later.amount, share);
        if let (Some(ball), Some(later)) = (&mut stance.ball, &later.ball) {
            blend_ball(ball, later, share);
        }
    }
}

fn blend_ball(ball: &mut BallView, later: &BallView, share: f32) {
    use BallStage::{Emerging, Leaving, Swallowed};
    blend(&mut ball.position[0], later.position[0], share);
    blend(&mut ball.position[1], later.position[1], share);
    blend_angle(&mut ball.spin_rad, later.spin_rad, share);
    if let (Emerging(now), Emerging(then))
    | (Leaving(now), Leaving(then))
    | (Swallowed(now), Swallowed(then)) = (&mut ball.stage, later.stage)
    {
        blend(now, then, share);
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

fn blend_angle(angle_rad: &mut f32, later_rad: f32, share: f32) {
    *angle_rad += ((later_rad - *angle_rad + PI).rem_euclid(TAU) - PI) * share;
}
