//! Where the camera is wanted. The scene moves it there.

use bevy::prelude::*;
use labyrinth_rules::layout::PropKind;

use super::{Stage, frame_of};

/// The one camera.
#[derive(Component)]
pub struct Eye;

/// Where the camera is wanted.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Viewpoint {
    /// Yaw and pitch newer than the last tick's, so that looking is as smooth as the screen.
    pub look_rad: Option<Vec2>,
    /// The area whose terminal is framed.
    pub working: Option<usize>,
    pub overhead: bool,
    /// Overrules all the rest.
    pub fixed: Option<Transform>,
    /// Arrives at once, with no easing.
    pub cut: bool,
}

/// The area whose terminal a bot or a recorded player has stepped up to.
pub fn working_by_pose(stage: &Stage) -> Option<usize> {
    let (area, pose) = (stage.place().area, stage.view.pose);
    let terminal = stage.layout().prop(area, PropKind::Terminal)?;
    let towards = -frame_of(terminal).back().xz();
    (terminal.standing_spot().distance(pose.spot()) < 0.35
        && towards.dot(pose.forward().into()) > 0.95)
        .then_some(area)
}
