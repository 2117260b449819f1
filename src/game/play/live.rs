//! The run that is being played, who plays it, and how it is kept.

use std::sync::Arc;

use bevy::prelude::*;
use labyrinth_research::study::{Protocol, Seat};
use labyrinth_rules::{
    bot::{Actions, Bot},
    campaign::Campaign,
    run::{Event, Input, Press, Run, Start},
};

use crate::{
    game::{settings::Settings, shell::Screen},
    store::{Home, Record, Session, SessionOptions, Slot},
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
    /// Present in a study.
    pub(crate) protocol: Option<Protocol>,
    /// What to tell the player before anything else.
    notice: Option<String>,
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

/// Starts a new run, saved in `slot`, or else in one that holds no unfinished game.
pub fn begin_fresh(world: &mut World, campaign: Arc<Campaign>, start: Start, slot: Option<Slot>) {
    let settings = world.resource::<Settings>();
    let assists = settings.assists;
    let run = Run::new(campaign, Start { assists, ..start });
    let live = Live::of_run(world.resource::<Files>(), settings, run, slot);
    super::begin(world, live);
}

/// A terminal played alone has no progress to keep.
fn is_worth_saving(run: &Run) -> bool {
    run.section(0).is_some()
}

impl Live {
    pub(crate) fn new(session: Session) -> Self {
        let protocol = Protocol::of(&session.identity().labels, session.run());
        Self {
            session,
            protocol,
            driver: Driver::Player,
            returns_to: Screen::Title,
            notice: None,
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

    pub(super) fn of_run(home: &Home, settings: &Settings, run: Run, slot: Option<Slot>) -> Self {
        Self::kept(
            home,
            run,
            SessionOptions {
                slot,
                record: settings.recording(),
                ..default()
            },
        )
    }

    /// A study's run, which is always recorded.
    pub(crate) fn seated(home: &Home, seat: Seat) -> Self {
        let mut options = SessionOptions::default();
        options.identity.labels = seat.labels;
        Self::kept(home, Run::new(seat.campaign, seat.start), options)
    }

    fn kept(home: &Home, run: Run, options: SessionOptions) -> Self {
        let worth_saving = is_worth_saving(&run);
        // A section played alone leaves a slot free for a campaign or a study.
        let spared = usize::from(run.terminal(0).is_none());
        let free = |&slot: &Slot| {
            home.load(slot)
                .is_ok_and(|game| game.is_none_or(|game| game.run.outcome().is_some()))
        };
        let slot = options
            .slot
            .or_else(|| Slot::ALL.into_iter().filter(free).nth(spared))
            .filter(|_| worth_saving);
        let session = Session::begin(home, run, SessionOptions { slot, ..options });
        let notice = "No save slot is to spare, so this game is not saved. Saved games, on the title screen, can delete one.";
        Self {
            notice: (worth_saving && slot.is_none()).then(|| notice.into()),
            ..Self::new(session)
        }
    }

    /// Whether leaving now would lose progress that a player expects to be kept.
    pub(crate) fn is_unsaved(&self) -> bool {
        let is_own_game = self.is_human() && self.returns_to != Screen::Editing;
        is_own_game && is_worth_saving(self.run()) && !self.session.is_saved()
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
        if let Some(protocol) = &mut self.protocol {
            protocol.follow(self.session.run());
        }
        events
    }

    pub(crate) fn allows(&self, press: Press) -> bool {
        self.protocol
            .as_ref()
            .is_none_or(|protocol| protocol.allows(press))
    }

    /// Answers the study's question with one of its choices, or skips it.
    pub(crate) fn answer(&mut self, choice: Option<usize>) {
        if let Some(note) = self
            .protocol
            .as_mut()
            .and_then(|protocol| protocol.answer(choice))
        {
            self.session.note(&note);
            self.session.flush();
        }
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

    pub(super) fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.notice
            .take()
            .into_iter()
            .chain(self.session.take_notices())
    }
}
