//! A prop as it is typed: a list of parts. Lengths are metres, y is up and the front is +z.

use bevy::prelude::*;
use labyrinth_rules::run::Beat;
use serde::Deserialize;

use crate::game::art::{
    grain::chance,
    paint::{Hex, Paint},
};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub form: Form,
    /// Left out, it is that of the part that holds it.
    pub paint: Option<Paint>,
    /// The colour at its lowest point, from which it shades into its paint's.
    pub foot: Option<Hex>,
    /// How much the copies differ in brightness.
    pub vary: f32,
    pub at: Vec3,
    /// Degrees about x, y and z. They apply in the order z, x, y.
    pub turn: Vec3,
    pub scale: Vec3,
    pub copies: Copies,
    pub moves: Option<Motion>,
    pub when: Trigger,
    pub after_s: f32,
    pub over_s: f32,
    /// Each copy moves this much later than the one before.
    pub stagger_s: f32,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            form: Form::Group(Vec::new()),
            paint: None,
            foot: None,
            vary: 0.0,
            at: Vec3::ZERO,
            turn: Vec3::ZERO,
            scale: Vec3::ONE,
            copies: Copies::One,
            moves: None,
            when: Trigger::Always,
            after_s: 0.0,
            over_s: 1.5,
            stagger_s: 0.0,
        }
    }
}

/// The page `docs/library.md` says what each number is.
#[derive(Deserialize)]
pub enum Form {
    Group(Vec<Part>),
    Use(String),
    Box(f32, f32, f32),
    Block(f32, f32, f32),
    Drum(f32, f32, u32),
    Lathe(u32, Vec<(f32, f32)>),
    Squared(Vec<(f32, f32)>),
    Sphere(f32, u32),
    Hoop(f32, f32, u32),
    Tube(u32, Vec<(f32, f32, f32, f32)>),
    Rod(Vec3, Vec3, f32),
    Flat(Outline),
    Slab(Outline, f32),
    Gear(f32, u32, f32),
    Cloth(f32, f32, u32),
    Ground(f32, f32, f32),
    Boulder(f32),
    Foliage(f32),
    Flame(f32),
    Chain(f32, f32),
    Maze(u32, u32, f32),
    Text(String, f32),
    Inscription(f32, f32),
    Keepsake(usize),
    Glow(f32),
    Light(f32, f32),
}

#[derive(Deserialize)]
pub enum Outline {
    Points(Vec<(f32, f32)>),
    Rectangle(f32, f32),
    Circle(f32, u32),
    Star(u32, f32, f32),
    Sector(f32, f32, f32, f32),
    Arch(f32, f32, f32, f32),
    Arcade(f32, f32, f32, f32),
}

#[derive(Clone, Copy, Deserialize)]
pub enum Copies {
    One,
    /// Itself, and its image from left to right.
    Mirror,
    /// This many, each this far from the last.
    Row(u32, Vec3),
    /// Evenly round the y axis.
    Ring(u32),
    /// Evenly round the z axis.
    Dial(u32),
    /// Each turned by these degrees from the last, and then shifted.
    Sweep(u32, Vec3, Vec3),
    /// By chance through a box of this size, and turned by up to these degrees each way.
    Scatter(u32, Vec3, Vec3),
}

/// What starts a motion.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Trigger {
    Always,
    /// The terminal of the area that it stands in.
    Solved,
    /// The keepsake of that area.
    Found,
    /// A beat of the ending.
    Home(Beat),
}

#[derive(Clone, Copy, Deserialize)]
pub enum Motion {
    /// Degrees a second.
    Spin(Vec3),
    /// These degrees in one quick step each second.
    Tick(Vec3),
    /// These degrees each way, and the seconds that there and back takes.
    Swing(Vec3, f32),
    /// The same for a distance.
    Sway(Vec3, f32),
    /// This far in so many seconds, again and again.
    Flow(Vec3, f32),
    /// Clockwise, by an hour for each solved terminal.
    Hour,
    /// The rest happen once.
    Shift(Vec3),
    Turn(Vec3),
    Grow,
    Shrink,
}

pub fn rotation(degrees: Vec3) -> Quat {
    let Vec3 { x, y, z } = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

impl Copies {
    pub(super) fn count(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Mirror => 2,
            Self::Row(count, _)
            | Self::Ring(count)
            | Self::Dial(count)
            | Self::Sweep(count, ..)
            | Self::Scatter(count, ..) => count,
        }
    }

    /// Where one copy of a part that is at `own` goes. `salt` sets one scattering apart from another.
    pub(super) fn place(self, index: u32, own: Transform, salt: i32) -> Mat4 {
        let (steps, round) = (index as f32, 360.0 / self.count() as f32);
        let moved = |turn: Vec3, shift: Vec3| {
            Mat4::from_rotation_translation(rotation(turn * steps), shift * steps) * own.to_matrix()
        };
        match self {
            Self::Mirror if index == 1 => {
                Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * own.to_matrix()
            }
            Self::One | Self::Mirror => own.to_matrix(),
            Self::Row(_, shift) => moved(Vec3::ZERO, shift),
            Self::Ring(_) => moved(Vec3::Y * round, Vec3::ZERO),
            Self::Dial(_) => moved(Vec3::NEG_Z * round, Vec3::ZERO),
            Self::Sweep(_, turn, shift) => moved(turn, shift),
            Self::Scatter(_, size, tumble) => {
                let own_chance = |which| chance(index as i32, salt, which) - 0.5;
                let three = |first: u32| Vec3::from([0, 1, 2].map(|n| own_chance(first + n)));
                Transform {
                    translation: own.translation + size * three(0),
                    rotation: rotation(2.0 * tumble * three(3)) * own.rotation,
                    scale: own.scale * (1.0 + 0.5 * own_chance(6)),
                }
                .to_matrix()
            }
        }
    }
}
