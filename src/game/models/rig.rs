//! Hangs models on joints that follow the view of the run.

use bevy::prelude::*;
use labyrinth_rules::{layout::Layout, run::RunView};

use super::creatures::{Bearing, Piece};
use crate::game::art::{
    materials::{Cast, Workshop},
    model::{Baked, Model},
    paint::Paint,
};
use crate::game::stage::{Catch, GhostBall};

/// Everything that a moving part may depend on.
pub struct Cue<'a> {
    pub view: &'a RunView,
    pub layout: &'a Layout,
    pub ghost_ball: Option<GhostBall>,
    /// Present while a catch is being played before the player's eyes.
    pub catch: Option<Catch>,
    /// For idle motion only. It is zero in a pause and under reduced motion.
    pub seconds: f32,
    pub eye: Vec3,
    /// The camera has left the player's eyes, for overhead or a free view.
    pub from_outside: bool,
    /// The game is paused, so nothing may be read from a panel.
    pub veiled: bool,
    pub reduced_motion: bool,
}

impl Cue<'_> {
    /// The catch that this pursuer of this area has made, while it is being played.
    pub fn catch_by(&self, area: usize, index: usize) -> Option<Catch> {
        (self.catch).filter(|catch| (catch.area, catch.index) == (area, index))
    }

    /// A pursuer moves by the rules' clock, and by the scene's during its catch.
    pub fn bearing_of(&self, area: usize, index: usize) -> Bearing {
        let catch = self.catch_by(area, index);
        Bearing {
            seconds: self.view.tick.seconds()
                + 0.37 * index as f32
                + catch.map_or(0.0, |it| it.seconds()),
            triumph: catch.map_or(0.0, |it| it.triumph()),
        }
    }
}

type Motion = dyn Fn(&Cue) -> Option<Transform> + Send + Sync;

/// Gives a part's place within its parent, or none while it is hidden.
#[derive(Component)]
pub struct Puppet(Box<Motion>);

impl Puppet {
    pub fn new(motion: impl Fn(&Cue) -> Option<Transform> + Send + Sync + 'static) -> Self {
        Self(Box::new(motion))
    }

    pub fn place(&self, cue: &Cue) -> Option<Transform> {
        self.0(cue)
    }
}

/// Builds one thing, in the light of the spot where it stands.
pub struct Rig<'a, 'w, 's> {
    pub shop: &'a mut Workshop<'w, 's>,
    pub light: Baked,
}

impl<'a, 'w, 's> Rig<'a, 'w, 's> {
    /// A rig for things that move from one light to another.
    pub fn roaming(shop: &'a mut Workshop<'w, 's>) -> Self {
        Self {
            shop,
            light: Baked::ROAMING,
        }
    }

    pub fn cast(&mut self, model: Model) -> Cast {
        self.shop.cast(model.lit(self.light))
    }

    pub fn fixed(&mut self, parent: Entity, model: Model) -> Entity {
        self.shop
            .spawn(parent, Transform::IDENTITY, model.lit(self.light))
    }

    /// A fixed part that stands on the floor, and so is darker at its foot.
    pub fn grounded(&mut self, parent: Entity, model: Model) -> Entity {
        let mut model = model.lit(self.light);
        for vertex in model.vertices_mut() {
            vertex.baked.open_sky *= 0.55 + 0.45 * (vertex.position.y / 0.8).clamp(0.0, 1.0);
        }
        self.shop.spawn(parent, Transform::IDENTITY, model)
    }

    pub fn moving(
        &mut self,
        parent: Entity,
        model: Model,
        motion: impl Fn(&Cue) -> Option<Transform> + Send + Sync + 'static,
    ) -> Entity {
        let cast = self.cast(model);
        self.moving_cast(parent, &cast, motion)
    }

    pub fn moving_cast(
        &mut self,
        parent: Entity,
        cast: &Cast,
        motion: impl Fn(&Cue) -> Option<Transform> + Send + Sync + 'static,
    ) -> Entity {
        let part = self.shop.spawn_cast(parent, Transform::IDENTITY, cast);
        self.shop.commands.entity(part).insert(Puppet::new(motion));
        part
    }

    /// Builds a figure, which is hidden while it has no bearing.
    pub fn figure(
        &mut self,
        parent: Entity,
        Piece {
            model,
            motion,
            pieces,
        }: Piece,
        bearing: impl Fn(&Cue) -> Option<Bearing> + Copy + Send + Sync + 'static,
    ) -> Entity {
        let whole = self.moving(parent, model, move |cue| bearing(cue).map(&motion));
        for piece in pieces {
            self.figure(whole, piece, bearing);
        }
        whole
    }

    /// A round glow that always faces the camera.
    pub fn glow(&mut self, parent: Entity, at: Vec3, paint: Paint, radius: f32) -> Entity {
        let mut halo = Model::default();
        halo.add_halo(paint, radius, Transform::IDENTITY);
        let glow = self
            .shop
            .spawn(parent, Transform::from_translation(at), halo);
        self.shop.commands.entity(glow).insert(FacesCamera);
        glow
    }
}

/// Turns a flat part's +z towards the camera.
#[derive(Component)]
pub struct FacesCamera;

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A turn that a viewer at +z sees as clockwise.
pub fn clockwise(angle_rad: f32) -> Quat {
    Quat::from_rotation_z(-angle_rad)
}
