//! The run that is being played, who plays it, and how it is kept.

use std::sync::Arc;

use bevy::prelude::*;
use labyrinth_research::study::Protocol;
use labyrinth_rules::{
    bot::{Actions, Bot},
    campaign::Campaign,
    run::{Event, Input, Press, Run, Start},
};

use crate::{
    game::{settings::Settings, shell::Screen},
    store::{Home, Record, Session, SessionOptions},
};

pub enum Driver {
    Player,
    Bot(Box<Bot>),
    /// No ticks happen by themselves; a script steps the run.
    Outside,
}

#[derive(Resource)]
pub struct Live {
    pub session: Session,
    pub driver: Driver,
    /// The screen to go back to afterwards.
    pub(crate) returns_to: Screen,
}

/// Where the player's files are.
#[derive(Resource, Deref)]
pub struct Files(pub Home);

impl Settings {
    pub(crate) fn recording(&self) -> Record {
        if self.record {
            Record::InHome
        } else {
            Record::Off
        }
    }
}

/// Starts a new run, with a save of its own.
pub fn begin_fresh(world: &mut World, campaign: Arc<Campaign>, start: Start) {
    let settings = world.resource::<Settings>();
    let assists = settings.assists;
    let run = Run::new(campaign, Start { assists, ..start });
    let live = Live::of_run(world.resource::<Files>(), settings, run);
    super::begin(world, live);
}

impl Live {
    pub(crate) fn new(session: Session) -> Self {
        Self {
            session,
            driver: Driver::Player,
            returns_to: Screen::Title,
        }
    }

    /// A run that is neither saved nor recorded, and that leads back to the editor.
    pub fn trial(run: Run) -> Self {
        let options = SessionOptions {
            record: Record::Off,
            ..default()
        };
        Self {
            returns_to: Screen::Editing,
            ..Self::new(Session::begin(&Home::find(), run, options))
        }
    }

    pub(super) fn of_run(home: &Home, settings: &Settings, run: Run) -> Self {
        let options = SessionOptions {
            saved: true,
            record: settings.recording(),
            ..default()
        };
        Self::new(Session::begin(home, run, options))
    }

    /// Present in a study.
    pub(crate) fn protocol(&self) -> Option<&Protocol> {
        self.session.protocol()
    }

    /// Whether the campaign's last words and the credits are shown over its home, before the figures.
    pub(crate) fn has_epilogue(&self) -> bool {
        self.run().campaign().home.is_some() && self.protocol().is_none()
    }

    pub fn driven_by(self, driver: Driver) -> Self {
        Self { driver, ..self }
    }

    pub fn run(&self) -> &Run {
        self.session.run()
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.session.step(
            Input {
                press: input.press.filter(|&press| self.allows(press)),
                ..input
            },
            &mut events,
        );
        events
    }

    pub(crate) fn allows(&self, press: Press) -> bool {
        self.protocol()
            .is_none_or(|protocol| protocol.allows(press))
    }

    pub(crate) fn is_human(&self) -> bool {
        matches!(self.driver, Driver::Player)
    }

    pub(crate) fn shows_prompts(&self) -> bool {
        !matches!(self.driver, Driver::Bot(_))
    }

    /// The next tick's actions, if a bot is playing.
    pub(crate) fn bot_actions(&mut self) -> Option<Actions> {
        let Driver::Bot(bot) = &mut self.driver else {
            return None;
        };
        Some(bot.act(self.session.run()))
    }

    /// Once a bot has nothing more to do: whether it reached the end.
    pub fn bot_finished(&self) -> Option<bool> {
        let Driver::Bot(bot) = &self.driver else {
            return None;
        };
        bot.finished(self.run())
    }
}
