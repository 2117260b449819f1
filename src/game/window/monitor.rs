//! Sizes the window for its monitor, and keeps it open when a monitor is unplugged.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor, PrimaryWindow, WindowBackendScaleFactorChanged},
};

/// The rest of a monitor is left for the title bar and the desktop's own panels.
const USABLE_SHARE: f32 = 0.88;

/// Wayland tells a window its scale only after it has opened. A later change must not undo a player's resizing.
const OPENING: Duration = Duration::from_secs(5);

/// The size at which the window opens.
#[derive(Resource, Clone, Copy)]
pub(super) enum Wanted {
    /// Exactly these pixels, whatever the desktop's scale.
    Pixels(UVec2),
    /// This size times the desktop's scale, or as much of it as fits.
    Scaled(UVec2),
}

pub(super) fn plugin(app: &mut App) {
    let opening = |time: Res<Time<Real>>| time.elapsed() < OPENING;
    let rescaled = on_message::<WindowBackendScaleFactorChanged>;
    app.add_observer(unlink)
        .add_systems(PreStartup, fit)
        .add_systems(PreUpdate, fit.run_if(rescaled.and_then(opening)));
}

/// Bevy despawns a window together with the monitor that it is linked to.
/// `Add` would come too early: the monitor would learn of the link after its removal.
fn unlink(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}

fn fit(
    wanted: Res<Wanted>,
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let size = match *wanted {
        Wanted::Pixels(size) => size,
        Wanted::Scaled(size) => {
            let size = size.as_vec2() * window.scale_factor();
            // The desktop chooses the monitor, so the window must fit each of them.
            let rooms = monitors.iter().map(|it| it.physical_size().as_vec2());
            let shares = rooms.map(|room| (room * USABLE_SHARE / size).min_element());
            (size * shares.filter(|&share| share > 0.1).fold(1.0, f32::min)).as_uvec2()
        }
    };
    window.resolution.set_physical_resolution(size.x, size.y);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the app, its window and its monitor of 1920×1080.
    fn opened(wanted: Wanted, scale: f32) -> (App, Entity, Entity) {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, WindowPlugin::default(), plugin))
            .insert_resource(wanted);
        let world = app.world_mut();
        let mut windows = world.query::<(Entity, &mut Window)>();
        let (window, mut pane) = windows.single_mut(world).unwrap();
        pane.resolution.set_scale_factor(scale);
        let monitor = Monitor {
            name: None,
            physical_width: 1920,
            physical_height: 1080,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor: scale.into(),
            video_modes: Vec::new(),
        };
        let monitor = world.spawn(monitor).id();
        app.update();
        (app, window, monitor)
    }

    #[test]
    fn the_usual_window_grows_with_the_scale_until_it_fits_and_a_chosen_size_is_in_pixels() {
        let size = |wanted, scale| {
            let (app, window, _) = opened(wanted, scale);
            app.world().get::<Window>(window).unwrap().physical_size()
        };
        let usual = UVec2::new(1280, 720);
        assert_eq!(size(Wanted::Scaled(usual), 1.0), usual);
        assert_eq!(size(Wanted::Scaled(usual), 1.25), UVec2::new(1600, 900));
        assert_eq!(size(Wanted::Scaled(usual), 1.5), UVec2::new(1689, 950));
        assert_eq!(size(Wanted::Pixels(usual), 1.5), usual);
    }

    #[test]
    fn the_window_outlives_its_monitor() {
        let (mut app, window, monitor) = opened(Wanted::Pixels(UVec2::splat(300)), 1.0);
        app.world_mut()
            .entity_mut(window)
            .insert(OnMonitor(monitor));
        app.update();
        app.world_mut().despawn(monitor);
        app.update();
        assert!(app.world().get::<Window>(window).is_some());
        assert_eq!(app.should_exit(), None);
    }
}
