//! Far things are drawn with fewer triangles, since a software renderer pays for each.

use bevy::prelude::*;

/// The coarse form takes over beyond this.
const FINE_M: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl Detail {
    pub const BOTH: [Self; 2] = [Self::Fine, Self::Coarse];

    /// How finely to divide what is `fine` steps long up close.
    pub fn steps(self, fine: u32) -> u32 {
        match self {
            Self::Fine => fine,
            Self::Coarse => fine.div_ceil(2),
        }
    }
}

/// When a span of a mesh is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Always,
    /// It is one of two forms of the thing at this point, which share the point so that exactly one is drawn.
    As(Detail, Vec3),
}

impl Shown {
    /// Only meshes that are built in the world's own frame have two forms.
    pub fn from(self, eye: Vec3) -> bool {
        match self {
            Self::Always => true,
            Self::As(detail, at) => {
                (at.xz().distance(eye.xz()) < FINE_M) == (detail == Detail::Fine)
            }
        }
    }
}
