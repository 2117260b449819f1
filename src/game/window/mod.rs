//! Opens the window, or says in one sentence why it cannot.

pub mod cursor;
pub(super) mod pacing;

use std::{panic, str::FromStr};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    tasks::block_on,
    window::{PresentMode, WindowResolution},
};

/// A window's size in pixels, written as `960x540`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub UVec2);

impl Size {
    /// The smallest that the text is laid out for, and what a software renderer can fill.
    pub const MODEST: Self = Self(UVec2::new(960, 540));
    const ROOMY: Self = Self(UVec2::new(1280, 720));
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|pixels| (200..=8192).contains(pixels))
        };
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)));
        sides
            .map(|sides| Self(sides.into()))
            .ok_or_else(|| "write it as 960x540, with each side from 200 to 8192".into())
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    #[error(
        "There is no display to open a window on, so run this from a desktop or under xvfb-run."
    )]
    Display,
    #[error(
        "No graphics adapter was found, so install a graphics driver (with no GPU, Mesa's software Vulkan driver)."
    )]
    Adapter,
}

/// An app with a window and a renderer, and nothing of the game yet.
pub struct Opened {
    pub app: App,
    pub software: bool,
}

pub fn open(size: Option<Size>) -> Result<Opened, NoWindow> {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(named)
    {
        return Err(NoWindow::Display);
    }
    let software = adapter_is_software()?;
    let Size(size) = size.unwrap_or(if software { Size::MODEST } else { Size::ROOMY });
    let window = Window {
        title: "Labyrinth".into(),
        name: Some("labyrinth".into()),
        resolution: WindowResolution::new(size.x, size.y),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let plugins = DefaultPlugins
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
        });

    // The engine panics if the display that was named does not answer.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(hook);
    Ok(Opened {
        app: app.map_err(|_| NoWindow::Display)?,
        software,
    })
}

fn adapter_is_software() -> Result<bool, NoWindow> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&options)).map_err(|_| NoWindow::Adapter)?;
    Ok(adapter.get_info().device_type == wgpu::DeviceType::Cpu)
}
