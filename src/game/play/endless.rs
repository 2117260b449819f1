//! Begins a run in the endless labyrinth once its first area is made.

use bevy::prelude::*;
use labyrinth_rules::{campaign::Round, run::Run};
use labyrinth_terminals::fairness::Status;

use super::{Files, Live};
use crate::{
    game::{notices::Notices, settings::Settings},
    store::{BuildError, Builder, Haste},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        begin_when_ready.run_if(resource_exists::<FirstArea>),
    );
}

/// Present while the first area is made. Removing it calls the run off.
#[derive(Resource)]
pub struct FirstArea {
    round: Round,
    builder: Builder,
}

impl FirstArea {
    pub fn order(round: Round) -> Self {
        let mut builder = Builder::default();
        builder.order(round.seed.number(), round.first_area, Haste::EveryCore);
        Self { round, builder }
    }

    pub(crate) fn round(&self) -> &Round {
        &self.round
    }

    pub(crate) fn status(&self) -> Status {
        self.builder.status().unwrap_or_default()
    }
}

fn begin_when_ready(world: &mut World) {
    let mut first = world.resource_mut::<FirstArea>();
    let Some(made) = first.builder.take() else {
        return;
    };
    let round = first.round.clone();
    world.remove_resource::<FirstArea>();
    let settings = world.resource::<Settings>();
    match made
        .and_then(|area| Run::endless(round, area, settings.assists).map_err(BuildError::unsound))
    {
        Ok(run) => {
            let live = Live::of_run(world.resource::<Files>(), settings, run);
            super::begin(world, live);
        }
        Err(why) => world
            .resource_mut::<Notices>()
            .warn(format!("This labyrinth cannot be made: {why}.")),
    }
}
