//! The window: devices in, pictures and sound out. It holds no rules.

pub(crate) mod art;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod automation;
pub mod graphics;
mod models;
mod modes;
pub mod notices;
pub mod play;
pub(crate) mod render;
pub(crate) mod scene;
pub mod settings;
pub mod shell;
mod sound;
pub mod stage;
pub mod ui;
pub mod viewer;
pub mod window;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    light::cluster::GlobalClusterSettings,
    prelude::*,
    render::{RenderApp, mesh::allocator::MeshAllocatorSettings},
    window::ExitSystems,
};

use crate::{jobs::Instant, store::Home};
use graphics::{Graphics, Quality};
use settings::Settings;
use window::{Opened, Size, WindowError};

/// How the window should look.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Options {
    /// How much to spend on light [default: the saved setting, or else the highest that runs smoothly]
    #[arg(long, value_enum)]
    pub(crate) quality: Option<Quality>,

    /// The window's size in pixels [default: one that suits the monitor]
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    pub(crate) size: Option<Size>,

    /// Draws as on a GPU even if the adapter is a software one, so that tests can reach that path.
    #[arg(long, hide = true)]
    pub(crate) as_gpu: bool,
}

impl Options {
    /// Fills in whatever was not chosen with the values that the figures in the docs were measured at.
    pub(crate) fn for_benchmarks(self) -> Self {
        Self {
            quality: self.quality.or(Some(Quality::Low)),
            size: self.size.or(Some(Size::MODEST)),
            ..self
        }
    }
}

/// Whose settings and files the window uses.
pub(crate) enum User {
    Player,
    /// A script gets the default settings and an empty home, so that it gives the same pictures to everyone.
    Script,
}

/// The whole game, with nothing on its stage yet.
pub(crate) fn app(options: Options, user: User) -> Result<App, WindowError> {
    #[cfg(not(target_family = "wasm"))]
    if matches!(user, User::Player) {
        exit_in_order_on_signals();
    }
    let Opened { mut app, software } = window::open(options.size, matches!(user, User::Player))?;
    let software = software && !options.as_gpu;
    app.add_plugins((
        play::plugin,
        art::plugin,
        render::OwnPasses { software },
        scene::plugin,
        sound::plugin,
        ui::plugin,
        window::cursor::plugin,
        window::pacing::plugin,
        settings::plugin,
        viewer::plugin,
    ));

    let home = match user {
        User::Player => Home::find(),
        User::Script => Home::at("labyrinth-home"),
    };
    if matches!(user, User::Player) {
        settings::load(app.world_mut(), &home);
    }
    if matches!(user, User::Player) && options.quality.is_none() {
        app.add_plugins(window::auto_quality::plugin);
    }
    let graphics = Graphics::new(
        options
            .quality
            .or(app.world().resource::<Settings>().quality),
        software,
    );
    app.insert_resource(graphics)
        .insert_resource(play::Files(home));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        // Bevy keeps meshes in buffers that never shrink. Small ones empty and are freed as the player walks on.
        let mut slabs = MeshAllocatorSettings::default();
        (slabs.max_slab_size, slabs.large_threshold) = (8 << 20, 4 << 20);
        renderer.insert_resource(slabs);
    }
    // Bevy's light clustering on the GPU fails for a camera with no lights, and the game has too few to need it.
    app.add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| {
        clusters.gpu_clustering = None
    });
    if software {
        // The renderer has every core busy, so spreading systems over threads only adds work.
        run_systems_in_turn(app.world_mut());
        run_systems_in_turn(app.sub_app_mut(RenderApp).world_mut());
    }
    app.add_systems(
        Last,
        close_session
            .after(ExitSystems)
            .run_if(on_message::<AppExit>),
    );
    Ok(app)
}

/// Lets Ctrl+C, SIGTERM and SIGHUP save the game. Bevy's own handler is not installed at all if one
/// of them is ignored, as in a script's background job. It also ends the process at a second
/// signal, and a terminal that closes may send two at once.
#[cfg(not(target_family = "wasm"))]
fn exit_in_order_on_signals() {
    /// After this long, another signal ends a game that is stuck.
    const GRACE_S: u64 = 3;

    let mut asked: Option<Instant> = None;
    let _ = ctrlc::set_handler(move || {
        if asked.is_none_or(|at| at.elapsed().as_secs() >= GRACE_S) {
            asked = Some(Instant::now());
            bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit();
        }
    });
}

fn run_systems_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// The engine may end the process without dropping its world, so the last save is made here.
fn close_session(world: &mut World) {
    if let Some(mut live) = world.remove_resource::<play::Live>() {
        live.session.close();
        if let Some(failure) = live.session.save_failure() {
            crate::stderr::tell(format_args!("warning: The game is not saved. {failure}"));
        }
    }
}

/// Runs `start` once the engine is ready, and returns when the window closes.
pub(crate) fn run(
    mut app: App,
    start: impl FnOnce(&mut World) + Send + Sync + 'static,
) -> Result<(), WindowError> {
    let mut start = Some(start);
    app.add_systems(PostStartup, move |world: &mut World| {
        start.take().into_iter().for_each(|start| start(world))
    });
    window::run(app)
}
