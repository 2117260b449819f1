//! Free play's fresh terminal: the choice of how hard, and the wait while it is made.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use labyrinth_rules::{
    book::{Challenge, Puzzle},
    seed::Seed,
};
use labyrinth_terminals::{GenerateError, TerminalSpec, generate};

use super::{seed_row, settings::pick, typed_seed};
use crate::{
    game::{
        notices::Notices,
        play::{self, Origin},
        shell::{Menu, Menus},
        ui::{hud, theme},
    },
    jobs::{Job, Priority},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .add_systems(PreUpdate, collect.run_if(resource_exists::<Making>));
}

#[derive(Resource, Default)]
struct Form {
    challenge: Challenge,
    seed: String,
}

/// Present while a terminal is made. Removing it cancels the work.
#[derive(Resource)]
struct Making {
    job: Job<Result<TerminalSpec, GenerateError>>,
    origin: Origin,
}

pub(super) fn order(world: &mut World, challenge: Challenge, seed: Seed) {
    let recipe = challenge.recipe(seed.number());
    world.insert_resource(Making {
        job: Job::apart(Priority::Awaited, recipe, |recipe, progress, report| {
            report(generate(&recipe, progress));
        }),
        origin: Origin::Fresh(challenge, seed),
    });
}

/// Starts the game once the terminal is made. Leaving the board calls it off.
fn collect(world: &mut World) {
    let is_wanted = world.resource::<Menus>().0.last() == Some(&Menu::FreshTerminal);
    let Some(mut making) = world.remove_resource::<Making>().filter(|_| is_wanted) else {
        return;
    };
    let cause = match making.job.news().map(|made| made.map(Puzzle::of)) {
        None if !making.job.is_finished() => return world.insert_resource(making),
        Some(Ok(Ok(puzzle))) => {
            return play::begin_puzzle(world, Arc::new(puzzle), making.origin, None);
        }
        Some(Ok(Err(problems))) => problems[0].message.clone(),
        Some(Err(error)) => error.to_string(),
        None => "the work stopped".to_owned(),
    };
    (world.resource_mut::<Notices>()).warn(format!("This terminal cannot be made: {cause}."));
}

fn gist(challenge: Challenge) -> &'static str {
    match challenge {
        Challenge::Gentle => "A small maze, and time to spare.",
        Challenge::Tricky => "A larger maze, with holes in it.",
        Challenge::Hard => "A rotor and shutters stand in the way.",
        Challenge::Fiendish => {
            "A long way past holes, a rotor and shutters. It takes the longest to make."
        }
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World) {
    if let Some(making) = world.get_resource::<Making>() {
        hud::building::progress(ui, "Your terminal", making.job.status());
        if theme::choice(ui, "Cancel") {
            world.remove_resource::<Making>();
        }
        return;
    }
    let mut form = world.resource_mut::<Form>();
    let wanted = theme::choice(ui, "Make it");
    let choices = Challenge::ALL.map(|challenge| (challenge, challenge.name()));
    pick(ui, "Difficulty", &mut form.challenge, &choices);
    theme::aside(ui, gist(form.challenge));
    seed_row(ui, &mut form.seed);
    if wanted {
        let (challenge, seed) = (form.challenge, typed_seed(&form.seed));
        order(world, challenge, seed);
    }
}
