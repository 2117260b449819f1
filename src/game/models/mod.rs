//! The things that stand in the world, each built together with the way that it moves.
//!
//! A model's origin is the middle of its footprint, on the floor, and its front looks along +z.

pub mod ball_key;
pub mod chute;
pub mod creatures;
pub mod doors;
pub mod figures;
pub mod fittings;
pub mod gate;
pub mod keepsake;
pub mod pickups;
pub mod rig;
pub mod terminal;
