//! Opens and runs the window, or says in one sentence why it cannot.

pub(super) mod auto_quality;
#[cfg(target_family = "wasm")]
mod canvas;
pub mod cursor;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod monitor;
pub(crate) mod pacing;
#[cfg(not(target_family = "wasm"))]
mod platform;

use std::str::FromStr;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
};

#[cfg(target_family = "wasm")]
use canvas as host;
#[cfg(not(target_family = "wasm"))]
use desktop as host;
pub use host::{open, run};

/// A window's size in pixels, written as `960x540`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub UVec2);

impl Size {
    /// The smallest that the text is laid out for, and what a software renderer can fill.
    pub const MODEST: Self = Self(UVec2::new(960, 540));
    const ROOMY: Self = Self(UVec2::new(1280, 720));
}

#[derive(Debug, thiserror::Error)]
#[error("write it as 960x540, with each side from 200 to 8192")]
pub struct BadSize;

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|pixels| (200..=8192).contains(pixels))
        };
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)));
        sides.map(|sides| Self(sides.into())).ok_or(BadSize)
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "There is no display to open a window on, so run this from a desktop or under xvfb-run."
    )]
    Display,
    #[error(
        "No graphics adapter was found, so install a graphics driver (with no GPU, Mesa's software Vulkan driver)."
    )]
    Adapter,
    #[error("The window could not be opened: {0}")]
    Unopened(String),
    #[error("The window stopped drawing: {0}")]
    Drawing(String),
    #[error("The connection to the display was lost.")]
    Lost,
}

/// An app with a window and a renderer, and nothing of the game yet.
pub struct Opened {
    pub app: App,
    pub software: bool,
}

/// The engine's plugins, for this window.
fn engine(window: Window) -> PluginGroupBuilder {
    let window = Window {
        title: "Labyrinth".into(),
        ..window
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            // The game closes it, once the editor has asked about unsaved work.
            close_when_requested: false,
            ..default()
        })
        // The engine's notes on adapters and sound devices are nothing that a player can act on.
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "labyrinth=warn".into(),
            ..default()
        })
        // Otherwise whatever is seen for the first time is missing for some frames.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
}
