//! Far things are drawn with fewer triangles, since a software renderer pays for each.

use bevy::prelude::*;

/// The coarse form takes over beyond this.
const FINE_M: f32 = 13.0;

/// A thing is built this much sooner than its fine form could be needed.
const AHEAD_M: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl Detail {
    /// How finely to divide what is `fine` steps long up close.
    pub fn steps(self, fine: u32) -> u32 {
        match self {
            Self::Fine => fine,
            Self::Coarse => fine.div_ceil(2),
        }
    }
}

/// Which forms of something are built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forms {
    Only(Detail),
    Both,
}

impl Forms {
    /// What is needed for something that may come as near as `gap_m`. A graphics card needs no coarse form.
    pub fn at(gap_m: f32, uses_pbr: bool) -> Self {
        match gap_m < FINE_M {
            _ if uses_pbr => Self::Only(Detail::Fine),
            true => Self::Both,
            false => Self::Only(Detail::Coarse),
        }
    }

    /// What will be needed if the camera comes a little nearer.
    pub fn soon_at(gap_m: f32, uses_pbr: bool) -> Self {
        Self::at(gap_m - AHEAD_M, uses_pbr)
    }

    pub fn serves_for(self, needed: Self) -> bool {
        self == needed || self == Self::Both
    }

    pub fn details(self) -> impl Iterator<Item = Detail> {
        let both = [Detail::Fine, Detail::Coarse].into_iter();
        both.filter(move |&detail| self.serves_for(Self::Only(detail)))
    }

    /// When to draw one form of the thing at a point.
    pub fn shown(self, detail: Detail, at: Vec3) -> Shown {
        match self {
            Self::Only(_) => Shown::Always,
            Self::Both => Shown::As {
                detail,
                at,
                fine_m: FINE_M,
            },
        }
    }
}

/// When a span of a mesh is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Always,
    /// It is one of two forms of the thing at this point, which share the point so that exactly one is drawn.
    As {
        detail: Detail,
        at: Vec3,
        fine_m: f32,
    },
}

impl Shown {
    /// For a thing that is enlarged by `scale`, or that reaches far from its middle, and so is seen well from further off.
    pub fn large(detail: Detail, at: Vec3, scale: f32, reach_m: f32) -> Self {
        let fine_m = FINE_M * scale.max(1.0) + reach_m;
        Self::As { detail, at, fine_m }
    }

    /// Only meshes that are built in the world's own frame have two forms.
    pub fn from(self, eye: Vec3) -> bool {
        match self {
            Self::Always => true,
            Self::As { detail, at, fine_m } => {
                (at.xz().distance(eye.xz()) < fine_m) == (detail == Detail::Fine)
            }
        }
    }
}
