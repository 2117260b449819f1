//! A window on the desktop: opening and running it, holding its cursor, and its settings.

use std::{any::Any, panic, sync::OnceLock};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
    tasks::block_on,
    window::{
        CursorGrabMode, CursorOptions, MonitorSelection, PresentMode, PrimaryWindow,
        RawHandleWrapper, WindowMode, WindowResolution,
    },
};
use wgpu::rwh::RawWindowHandle;

use super::{
    Opened, Size, WindowError, engine,
    monitor::{self, Wanted},
    platform,
};
use crate::game::settings::Settings;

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
        name: Some("labyrinth".into()),
        resolution: WindowResolution::new(size.x, size.y),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(engine(window));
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

pub(super) fn hold_cursor(
    In(looking): In<bool>,
    window: Single<
        (&mut Window, &mut CursorOptions, Option<&RawHandleWrapper>),
        With<PrimaryWindow>,
    >,
) {
    let (mut window, mut cursor, handle) = window.into_inner();
    // A lock pins the pointer where it is, even outside the window, where a click would go to another
    // program. Wayland locks it only inside, and lets no program move it.
    let on_wayland =
        handle.is_some_and(|it| matches!(it.get_window_handle(), RawWindowHandle::Wayland(_)));
    if looking && cursor.visible && !on_wayland {
        let middle = window.size() / 2.0;
        window.set_cursor_position(Some(middle));
    }
    if !window.focused && !cursor.visible {
        platform::free_pointer();
    }
    // Where Locked is missing the engine confines the pointer instead. When a grab fails it puts the
    // old mode back, so the grab is tried again in the next frame.
    let grab_mode = if looking {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
    if cursor.grab_mode != grab_mode || cursor.visible == looking {
        (cursor.grab_mode, cursor.visible) = (grab_mode, !looking);
    }
}

pub(super) fn apply_settings(
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let present_mode = if settings.vsync {
        PresentMode::AutoVsync
    } else {
        PresentMode::AutoNoVsync
    };
    if window.mode != mode || window.present_mode != present_mode {
        (window.mode, window.present_mode) = (mode, present_mode);
    }
}
