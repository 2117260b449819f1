//! `bench endless`: a bot plays an hour of the endless labyrinth in the window, as fast as it can be drawn.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{prelude::*, time::TimeUpdateStrategy, winit::WinitSettings};
use labyrinth_rules::bot::Bot;

use crate::{
    bench::{
        BenchError, Figure,
        endless::{self, Readings},
    },
    game::{
        self,
        play::{self, Driver, Live},
        shell::Automated,
    },
};

/// Short enough for every corridor to be built and drawn on the way.
const PLAYED_PER_FRAME: Duration = Duration::from_secs(2);

pub fn figures(mut app: App) -> Result<Vec<Figure>, BenchError> {
    let readings = Arc::new(Mutex::new(Readings::default()));
    let shared = readings.clone();
    app.insert_resource(Automated)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(TimeUpdateStrategy::ManualDuration(PLAYED_PER_FRAME))
        .insert_resource(Time::<Virtual>::from_max_delta(PLAYED_PER_FRAME))
        .add_systems(First, move |world: &mut World| {
            if shared
                .lock()
                .is_ok_and(|mut readings| follow(world, &mut readings))
            {
                world.write_message(AppExit::Success);
            }
        });
    endless::measure("endless_window_memory_60_vs_10_min", |session| {
        let live = Live::new(session).driven_by(Driver::Bot(Box::new(Bot::perfect())));
        game::run(app, |world| play::begin(world, live))?;
        let readings = readings.lock().map(|mut taken| std::mem::take(&mut *taken));
        Ok(readings.unwrap_or_default())
    })
}

/// Says whether there is no more to measure.
fn follow(world: &mut World, readings: &mut Readings) -> bool {
    let Some(mut live) = world.get_resource_mut::<Live>() else {
        return true;
    };
    live.session.wait_for_area();
    let live = world.resource::<Live>();
    let counts = || format!(", {} entities", world.entities().count_spawned());
    readings.follow(live.run(), counts) || live.bot_finished().is_some()
}
