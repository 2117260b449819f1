//! The Terminal: one machine of wood, stone and brass. Lengths are metres from the middle of its
//! footprint.

mod console;
mod housing;
mod labels;
mod maze;
mod panel;
mod timer;

use bevy::prelude::*;
use labyrinth_terminals::{Maze, TerminalView};

use super::rig::{Cue, Rig};
use crate::game::art::{model::Model, paint::Paint};
pub use panel::maze_radius_m;
pub use timer::SCALE_REACH_M;

/// The panel's axle.
pub const AXLE: Vec3 = Vec3::new(0.0, 1.86, 0.25);
const PANEL_RADIUS_M: f32 = 0.72;

/// The front of the case that frames the panel.
pub const FACE_Z_M: f32 = 0.27;

/// Nothing of the machine lies further back than this.
pub const REAR_Z_M: f32 = -0.6;

/// Nothing can be seen through this part of the case's front.
pub const OUTLINE_M: Rect = Rect {
    min: Vec2::new(-1.1, 0.8),
    max: Vec2::new(1.1, 3.0),
};

/// What one terminal is built from.
pub struct Design<'a> {
    pub area: usize,
    pub maze: &'a Maze,
    pub clue_svg: Option<String>,
    /// Where Hold is switched off, its button is blanked over.
    pub has_hold: bool,
    pub stone: Paint,
}

pub fn build(rig: &mut Rig, root: Entity, design: &Design) {
    let mut works = Works {
        rig,
        area: design.area,
    };
    let labels = labels::Labels::paint(works.rig.shop);
    housing::build(&mut works, root, design.stone);
    panel::build(&mut works, root, design);
    timer::build(&mut works, root, &labels);
    console::build(&mut works, root, &labels, design.has_hold);
}

/// A rig whose moving parts follow one terminal.
struct Works<'r, 'a, 'w, 's> {
    rig: &'r mut Rig<'a, 'w, 's>,
    area: usize,
}

impl Works<'_, '_, '_, '_> {
    fn driven(
        &mut self,
        parent: Entity,
        model: Model,
        motion: impl Fn(&TerminalView, &Cue) -> Option<Transform> + Send + Sync + 'static,
    ) -> Entity {
        let area = self.area;
        self.rig.moving(parent, model, move |cue| {
            motion(cue.view.terminal(area)?, cue)
        })
    }
}
