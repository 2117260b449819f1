//! The view at the lever: the maze fills the screen, with the timer's scale beside it.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use labyrinth_terminals::{Maze, Phase, TerminalView};

use crate::game::models::terminal::{AXLE, SCALE_REACH_M, maze_radius_m};

/// How much of the view's height the maze's outer wall spans.
const MAZE_SHARE: f32 = 0.87;

/// Far enough that the walls at the rim hide no ball.
const DISTANCE_M: f32 = 2.3;

/// The pointer calls the desk into view below the first of these shares of the window's height,
/// and lets it go above the second.
const DESK_ZONE: [f32; 2] = [0.95, 0.55];

/// The camera's place in the terminal's frame, and its field of view from top to bottom.
/// `covered` is the share of the view's height that is hidden at the bottom.
pub(super) fn shot(maze: &Maze, aspect: f32, covered: f32) -> (Transform, f32) {
    let for_maze_m = maze_radius_m(maze) / MAZE_SHARE / (1.0 - covered);
    // A narrow window must still hold the timer.
    let half_height_m = for_maze_m.max(SCALE_REACH_M / aspect);
    let eye = AXLE + Vec3::new(0.0, -half_height_m * covered, DISTANCE_M);
    (
        Transform::from_translation(eye),
        2.0 * (half_height_m / DISTANCE_M).atan(),
    )
}

/// Decides when the camera closes in.
#[derive(Default)]
pub(super) struct Attention {
    /// The pointer has gone looking for the tray and the buttons.
    on_desk: bool,
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Mouse<'w, 's> {
    moves: MessageReader<'w, 's, CursorMoved>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl Attention {
    /// `terminal` is the one that the player has stepped up to.
    pub fn is_on_maze(&mut self, terminal: Option<&TerminalView>, mouse: &mut Mouse) -> bool {
        let moved_to = mouse.moves.read().last().map(|moved| moved.position.y);
        let Some(terminal) = terminal else {
            self.on_desk = false;
            return false;
        };
        if terminal.lever != 0.0 || terminal.phase == Phase::Starting {
            self.on_desk = false;
        } else if let (Some(y), Ok(window)) = (moved_to, mouse.window.single())
            && !mouse.buttons.pressed(MouseButton::Left)
        {
            self.on_desk = y / window.height() > DESK_ZONE[usize::from(self.on_desk)];
        }
        use Phase::*;
        match terminal.phase {
            Idle | Starting | Rolling | Leaving | Failing | Returning => !self.on_desk,
            Opening | AwaitingLook | Revealing | Showing | Held | Closing => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use labyrinth_terminals::{MAX_RINGS, MIN_RINGS, TerminalSpec};

    use super::*;

    #[test]
    fn every_maze_fills_85_percent_of_the_height_with_the_timer_in_sight() {
        for rings in MIN_RINGS..=MAX_RINGS {
            let maze = TerminalSpec::blank(rings).build().unwrap();
            for aspect in [16.0 / 10.0, 16.0 / 9.0, 21.0 / 9.0] {
                let (eye, fov_rad) = shot(&maze, aspect, 0.0);
                let half_height_m = (eye.translation.z - AXLE.z) * (fov_rad / 2.0).tan();
                assert!((0.85..1.0).contains(&(maze_radius_m(&maze) / half_height_m)));
                assert!(half_height_m * aspect >= SCALE_REACH_M);
            }
        }
    }
}
