//! Opens and runs the window, or says in one sentence why it cannot.

pub(super) mod auto_quality;
pub mod cursor;
mod monitor;
pub(super) mod pacing;
mod platform;

use std::{any::Any, panic, str::FromStr, sync::OnceLock};

use bevy::{
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
    },
    tasks::block_on,
    window::{PresentMode, WindowResolution},
};

use monitor::Wanted;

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

impl WindowError {
    /// The engine reports every failure to open a window by panicking.
    fn of_panic(payload: Box<dyn Any + Send>) -> Self {
        let cause = (payload.downcast_ref::<String>().map(String::as_str))
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or("the engine gave no cause");
        // winit's names for an X server and a Wayland compositor that do not answer.
        match ["XOpenDisplayFailed", "NoCompositor"]
            .iter()
            .any(|name| cause.contains(name))
        {
            true => Self::Display,
            false => Self::Unopened(cause.into()),
        }
    }
}

/// An app with a window and a renderer, and nothing of the game yet.
pub struct Opened {
    pub app: App,
    pub software: bool,
}

/// With no `size`, a `player`'s window follows the desktop's scale and fits the monitor. A script's
/// has the same pixels everywhere.
pub fn open(size: Option<Size>, player: bool) -> Result<Opened, WindowError> {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(named)
    {
        return Err(WindowError::Display);
    }
    let software = adapter_is_software()?;
    let scaled = size.is_none() && player;
    let Size(size) = size.unwrap_or(if software { Size::MODEST } else { Size::ROOMY });
    let wanted = if scaled {
        Wanted::Scaled(size)
    } else {
        Wanted::Pixels(size)
    };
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

    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(hook);
    let mut app = app.map_err(WindowError::of_panic)?;
    app.insert_resource(wanted)
        .add_plugins(monitor::plugin)
        .add_systems(Startup, |_: NonSendMarker| {
            platform::quit_by_closing_the_window()
        });
    Ok(Opened { app, software })
}

/// What first went wrong in the renderer. The app is gone once it has run, so this cannot be a resource.
static DRAWING_ERROR: OnceLock<String> = OnceLock::new();

/// Returns when the window closes.
pub fn run(mut app: App) -> Result<(), WindowError> {
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        DRAWING_ERROR.get_or_init(|| format!("{:?} {}", error.ty, error.description));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
    // Some errors end the renderer's thread with a panic before that handler is asked.
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        DRAWING_ERROR.get_or_init(|| info.payload_as_str().unwrap_or_default().into());
        print(info);
    }));
    // Ctrl+C has an exit code of its own, and is no failure.
    if app.run() != AppExit::error() {
        return Ok(());
    }
    Err(DRAWING_ERROR.get().map_or(WindowError::Lost, |cause| {
        WindowError::Drawing(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    }))
}

fn adapter_is_software() -> Result<bool, WindowError> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&options)).map_err(|_| WindowError::Adapter)?;
    Ok(adapter.get_info().device_type == wgpu::DeviceType::Cpu)
}
