//! Times what a player waits for at the start, and what a paused window costs.

use std::{sync::mpsc::Sender, time::Duration};

use bevy::prelude::*;
use labyrinth_rules::run::{Run, Start};
use serde::{Deserialize, Serialize};

use crate::jobs::{Instant, SystemTime};
use crate::{
    bench::usage::processor_seconds,
    content,
    game::{
        play::{self, Live},
        shell::{Menu, Menus},
        stage::Loading,
        ui,
    },
};

/// Drawing runs behind the game, so a frame is on screen once this many more have begun.
const FRAMES_BEHIND: u32 = 2;

const SETTLING: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Milestone {
    /// The title's menu is on screen.
    Menu(SystemTime),
    /// So is the scene behind it.
    Title(SystemTime),
    /// A new game, begun at that moment, is on screen.
    Play(SystemTime),
    /// The share of one core that the paused game used.
    Paused(f64),
}

#[derive(Clone, Copy)]
enum Awaited {
    Menu,
    Title,
    Play,
    Rest(Instant),
    EndOfPause(Instant, Option<f64>),
}

pub fn watch(app: &mut App, reached: Sender<Milestone>) {
    let (mut awaited, mut frames) = (Awaited::Menu, 0);
    // The receiver outlives the window.
    let note = move |milestone| reached.send(milestone).unwrap_or_default();
    app.add_systems(PostStartup, ui::show_title)
        .add_systems(First, move |world: &mut World| {
            let blank = !matches!(awaited, Awaited::Menu) && world.resource::<Loading>().0;
            frames = if blank { 0 } else { frames + 1 };
            if frames <= FRAMES_BEHIND + 1 {
                return;
            }
            awaited = match awaited {
                Awaited::Menu => {
                    note(Milestone::Menu(SystemTime::now()));
                    Awaited::Title
                }
                Awaited::Title => {
                    note(Milestone::Title(SystemTime::now()));
                    let run = Run::new(content::built_in(), Start::default());
                    play::begin(world, Live::trial(run));
                    frames = 0;
                    Awaited::Play
                }
                Awaited::Play => {
                    note(Milestone::Play(SystemTime::now()));
                    world.insert_resource(Menus(vec![Menu::Pause]));
                    Awaited::Rest(Instant::now())
                }
                Awaited::Rest(since) if since.elapsed() > SETTLING => {
                    Awaited::EndOfPause(Instant::now(), processor_seconds())
                }
                Awaited::EndOfPause(since, before_s) if since.elapsed() > PAUSE => {
                    if let Some((before_s, now_s)) = before_s.zip(processor_seconds()) {
                        note(Milestone::Paused(
                            (now_s - before_s) / since.elapsed().as_secs_f64(),
                        ));
                    }
                    world.write_message(AppExit::Success);
                    Awaited::Rest(Instant::now())
                }
                unchanged => unchanged,
            };
        });
}
