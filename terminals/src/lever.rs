//! The lever that turns the panel.

use serde::{Deserialize, Serialize};

/// Lever deflection, from -127 to 127. Positive is right, and turns the panel clockwise.
///
/// This is the only form that the rules take, so a recording holds exactly what was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lever(pub i8);

impl Lever {
    pub const LEFT: Self = Self(-i8::MAX);
    pub const REST: Self = Self(0);
    pub const RIGHT: Self = Self(i8::MAX);

    /// The setting nearest to an axis that runs from -1 to 1. NaN rests the lever.
    pub fn nearest(axis: f32) -> Self {
        Self((axis.clamp(-1.0, 1.0) * f32::from(i8::MAX)).round() as i8)
    }

    /// The deflection from -1 to 1.
    pub(crate) fn axis(self) -> f32 {
        (f32::from(self.0) / f32::from(i8::MAX)).max(-1.0)
    }
}
