//! The creatures of the floors, and the player's hand. Each is a set of pieces with their motions.

pub mod bull;
pub mod hand;
pub mod owl;
pub mod toys;
pub mod wraith;

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::game::art::{model::Model, paint::*, shapes::*};

/// What a figure's pieces move by.
#[derive(Clone, Copy, Default)]
pub struct Bearing {
    /// Stands still when the game does.
    pub seconds: f32,
    /// From 0 to 1, as it rears over a player whom it has caught.
    pub triumph: f32,
}

pub type Motion = Box<dyn Fn(Bearing) -> Transform + Send + Sync>;

/// A model, how it moves within its parent, and what hangs from it.
pub struct Piece {
    pub model: Model,
    pub motion: Motion,
    pub pieces: Vec<Piece>,
}

impl Piece {
    fn new(model: Model, motion: impl Fn(Bearing) -> Transform + Send + Sync + 'static) -> Self {
        Self {
            model,
            motion: Box::new(motion),
            pieces: Vec::new(),
        }
    }

    /// Hangs a model from this piece, to turn about a pivot.
    fn hinge(
        &mut self,
        pivot: [f32; 3],
        model: Model,
        turn: impl Fn(Bearing) -> Quat + Send + Sync + 'static,
    ) -> &mut Self {
        let place = Transform::from_translation(pivot.into());
        (self.pieces).push_mut(Self::new(model, move |bearing| {
            place.with_rotation(turn(bearing))
        }))
    }

    /// Gives it a winding key that turns, and whose stem leans back from upright.
    fn wind(&mut self, pivot: [f32; 3], lean_rad: f32, size: f32) {
        self.hinge(pivot, winding_key(size), move |bearing| {
            Quat::from_rotation_x(-lean_rad) * Quat::from_rotation_y(0.5 + 2.5 * bearing.seconds)
        });
    }
}

/// Stands on the origin, and is `size` tall.
fn winding_key(size: f32) -> Model {
    let stem = [
        (0.13, 0.0),
        (0.13, 0.08),
        (0.06, 0.12),
        (0.06, 0.5),
        (0.1, 0.56),
        (0.1, 0.8),
        (0.0, 0.88),
    ];
    let mut key = Model::of(BRASS, lathe(&stem, 5).scaled(size, size, size));
    let wing = pierced(
        &circle(0.28 * size, 12),
        &[circle(0.13 * size, 6)],
        0.045 * size,
        0.0,
    );
    for half in [wing.clone(), wing.about_y(PI)] {
        key.add_pair(BRASS, half.at(0.31 * size, 0.72 * size, 0.0));
    }
    key
}

/// A band round the y axis.
fn girdle(radius: f32, thickness: f32, height: f32) -> Shape {
    hoop(radius, thickness, if radius < 0.16 { 9 } else { 16 })
        .lying()
        .at(0.0, height, 0.0)
}

fn pitch(angle_rad: f32) -> Quat {
    Quat::from_rotation_x(angle_rad)
}
