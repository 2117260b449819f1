//! Commands that drive the window by themselves.

pub mod autoplay;
pub mod frames;
pub mod screenshots;
pub mod waits;
