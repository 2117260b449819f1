//! The built game in a real window, under Xvfb.
#![cfg(all(feature = "window", target_os = "linux"))]

mod desktop;
mod drawing;
mod editing;
mod playing;
mod study;
