//! Gathers what the player does each frame, and hands it to the ticks.

use std::{
    collections::VecDeque,
    f32::consts::{FRAC_PI_2, PI, TAU},
};

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*, window::PrimaryWindow};
use labyrinth_rules::{
    bot::Actions,
    grid::Heading,
    layout::{PropKind, yaw_of},
    run::{Pose, Press, Run},
};
use labyrinth_terminals::{Lever, TICK_SECONDS};

use super::{
    AtPuzzle, Live,
    devices::Devices,
    offers::{Deed, Offers, offers},
    pointing::{Grip, Pointer},
    puzzle,
};
use crate::game::{
    settings::Action,
    stage::{Eye, on_floor, on_ground},
};

/// At a sensitivity of 1.
const LOOK_RAD_PER_COUNT: f32 = 0.002;
const STICK_RAD_PER_S: f32 = 2.6;
const LOOK_RAD_PER_FINGER_PX: f32 = 0.006;
const FULL_LEVER_DRAG_PX: f32 = 110.0;

/// A finger that pushes the stick this many times its full way runs.
const RUNNING_STICK: f32 = 1.6;

const STEEPEST_LOOK_RAD: f32 = FRAC_PI_2 - 0.05;

/// From standing to full speed. Short, but it lets a tap be a small step.
const SPEED_UP_SECONDS: f32 = 0.1;

#[derive(Resource, Default)]
pub struct PlayerInput {
    /// Yaw and pitch.
    pub look_rad: Vec2,
    /// The area whose terminal the player has stepped up to.
    pub working: Option<usize>,
    pub(crate) overhead: bool,
    pub(crate) map_open: bool,
    movement: Vec2,
    stride: Vec2,
    running: bool,
    /// The direction key pressed last. In maze chase it decides the way when two are down.
    newest_way: Vec2,
    /// Where the cursor was when the lever was taken hold of.
    drag_from_px: Option<f32>,
    lever: f32,
    /// A frame may hold no tick or several; each press reaches exactly one.
    presses: VecDeque<Press>,
}

impl PlayerInput {
    pub fn at(pose: Pose) -> Self {
        Self {
            look_rad: Vec2::new(pose.yaw_rad(), pose.pitch_rad()),
            ..default()
        }
    }

    pub(crate) fn press(&mut self, press: Press) {
        self.presses.push_back(press);
    }

    /// Lets go of everything, as when a menu opens.
    pub(super) fn release(&mut self) {
        (self.movement, self.lever, self.drag_from_px) = (Vec2::ZERO, 0.0, None);
    }

    /// One tick's actions.
    pub(super) fn act(&mut self, run: &Run) -> Actions {
        let terminal = self
            .working
            .and_then(|area| run.layout().prop(area, PropKind::Terminal));
        let wanted = match terminal {
            Some(terminal) => {
                let turn = (yaw_of(terminal.facing.reversed()) - self.look_rad.x + PI)
                    .rem_euclid(TAU)
                    - PI;
                self.look_rad += Vec2::new(turn, -self.look_rad.y) * 8.0 * TICK_SECONDS;
                let way = on_floor(terminal.standing_spot()) - on_floor(run.pose().spot());
                let own = Quat::from_rotation_y(-self.look_rad.x) * way;
                if way.length() < 0.05 {
                    Vec2::ZERO
                } else {
                    Vec2::new(own.x, -own.z).clamp_length_max(1.0)
                }
            }
            None => self.movement.clamp_length_max(1.0),
        };
        self.stride = self
            .stride
            .move_towards(wanted, TICK_SECONDS / SPEED_UP_SECONDS);
        let stride = if self.overhead {
            Vec2::from_angle(-self.look_rad.x).rotate(self.stride)
        } else {
            self.stride
        };
        Actions {
            movement: stride.into(),
            run: self.running && terminal.is_none(),
            yaw_rad: self.look_rad.x,
            pitch_rad: self.look_rad.y,
            lever: Lever::nearest(self.lever),
            press: self.presses.pop_front(),
            wish: self.wish(),
        }
    }

    /// The grid direction nearest to the way that the keys point, as the player sees it.
    fn wish(&self) -> Option<Heading> {
        if self.movement.length() < 0.3 {
            return None;
        }
        let two_keys = self.movement.abs() == Vec2::ONE && self.movement.dot(self.newest_way) > 0.0;
        let way = if two_keys {
            self.newest_way
        } else {
            self.movement
        };
        let way = Vec2::from_angle(if self.overhead { 0.0 } else { self.look_rad.x }).rotate(way);
        let agreement = |heading: &Heading| {
            let (x, z) = heading.offset();
            way.dot(Vec2::new(x as f32, -z as f32))
        };
        Heading::ALL
            .into_iter()
            .max_by(|a, b| agreement(a).total_cmp(&agreement(b)))
    }
}

pub(super) fn look(
    time: Res<Time<Real>>,
    motion: Res<AccumulatedMouseMotion>,
    devices: Devices,
    mut player: ResMut<PlayerInput>,
) {
    if player.working.is_some() || player.overhead {
        return;
    }
    let stick = devices.stick(Gamepad::right_stick)
        * Vec2::new(-1.0, 1.0)
        * STICK_RAD_PER_S
        * time.delta_secs();
    // A browser reports a finger's motion as the mouse's too.
    let dragged = match devices.is_touch() {
        true => devices.fingers.look_px * LOOK_RAD_PER_FINGER_PX,
        false => motion.delta * LOOK_RAD_PER_COUNT,
    };
    let mut turn = (stick - dragged) * devices.settings.look_sensitivity;
    if devices.settings.invert_look {
        turn.y = -turn.y;
    }
    let look = player.look_rad + turn;
    player.look_rad = Vec2::new(
        look.x.rem_euclid(TAU),
        look.y.clamp(-STEEPEST_LOOK_RAD, STEEPEST_LOOK_RAD),
    );
}

pub(super) fn steer(devices: Devices, live: Res<Live>, mut player: ResMut<PlayerInput>) {
    player.movement = devices.movement();
    player.running = devices.held(Action::Run) || devices.fingers.stick().length() > RUNNING_STICK;
    let ways = [
        (Action::Forward, Vec2::Y),
        (Action::Back, Vec2::NEG_Y),
        (Action::Left, Vec2::NEG_X),
        (Action::Right, Vec2::X),
    ];
    if let Some((_, way)) = ways.into_iter().find(|&(action, _)| devices.tapped(action)) {
        player.newest_way = way;
    }
    let on_board = live.run().place().is_board();
    player.overhead = on_board && player.overhead != devices.tapped(Action::Overhead);
    player.map_open ^= devices.tapped(Action::Map);
}

pub(super) fn reach(
    devices: Devices,
    mouse: Res<ButtonInput<MouseButton>>,
    (window, eye): (
        Query<&Window, With<PrimaryWindow>>,
        Query<(&Camera, &GlobalTransform), With<Eye>>,
    ),
    pointer: Pointer,
    (live, at_puzzle): (Res<Live>, Option<Res<AtPuzzle>>),
    mut player: ResMut<PlayerInput>,
    mut offered: ResMut<Offers>,
) {
    let run = live.run();
    let cursor = window
        .single()
        .ok()
        .and_then(Window::cursor_position)
        .filter(|_| player.working.is_some() && !devices.is_touch());
    let ray = if player.working.is_some() {
        cursor
            .zip(eye.single().ok())
            .and_then(|(cursor, (camera, place))| camera.viewport_to_world(place, cursor).ok())
    } else {
        let look = Quat::from_euler(EulerRot::YXZ, player.look_rad.x, player.look_rad.y, 0.0);
        Some(Ray3d::new(
            on_ground(run.layout(), run.pose().spot())
                + Vec3::Y * labyrinth_rules::layout::EYE_HEIGHT_M,
            look * Dir3::NEG_Z,
        ))
    };
    let pointed = ray.and_then(|ray| pointer.along(ray));
    offered.0 = match &at_puzzle {
        Some(_) => puzzle::offers(run, pointed == Some(Grip::Reset(0))),
        None => offers(run, player.working, pointed),
    };
    offered
        .0
        .retain(|offer| !matches!(offer.deed, Deed::Press(press) if !live.allows(press)));

    // At a puzzle, the finger that is about to turn the maze drops the ball.
    let clicked =
        mouse.just_pressed(MouseButton::Left) || (devices.fingers.landed && at_puzzle.is_some());
    let backing =
        mouse.just_pressed(MouseButton::Right) || devices.stick(Gamepad::left_stick).y < -0.85;
    let taken = offered.0.iter().find(|offer| {
        devices.tapped(offer.action)
            || (clicked && offer.pointed)
            || (backing && offer.deed == Deed::StepAway)
    });
    match taken.map(|offer| offer.deed) {
        Some(Deed::Press(press)) => player.press(press),
        Some(Deed::Work(area)) => player.working = Some(area),
        Some(Deed::StepAway) => player.working = None,
        None if clicked => player.drag_from_px = cursor.map(|cursor| cursor.x),
        None => {}
    }

    player
        .drag_from_px
        .take_if(|_| !mouse.pressed(MouseButton::Left));
    let drag = match (player.drag_from_px, cursor) {
        (Some(from_px), Some(cursor)) => {
            (cursor.x - from_px) / FULL_LEVER_DRAG_PX * devices.settings.lever_sensitivity
        }
        // The cursor has left the window with the lever still in hand.
        (Some(_), None) => player.lever,
        (None, _) => 0.0,
    };
    player.lever = if player.working.is_some() {
        (player.movement.x + drag).clamp(-1.0, 1.0)
    } else {
        0.0
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_is_the_grid_direction_nearest_to_the_keys_as_the_player_faces() {
        let wish = |yaw_rad: f32, movement, overhead| {
            PlayerInput {
                look_rad: Vec2::X * yaw_rad,
                movement,
                overhead,
                ..default()
            }
            .wish()
        };
        assert_eq!(wish(0.6, Vec2::Y, false), Some(Heading::Up));
        assert_eq!(wish(0.9, Vec2::Y, false), Some(Heading::Left));
        assert_eq!(wish(PI, Vec2::X, false), Some(Heading::Left));
        assert_eq!(wish(PI, Vec2::X, true), Some(Heading::Right));
        assert_eq!(wish(0.0, Vec2::ZERO, false), None);
    }
}
