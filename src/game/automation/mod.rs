//! Commands that drive the window by themselves.

pub mod autoplay;
pub mod screenshots;
