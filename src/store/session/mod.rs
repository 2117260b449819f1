//! One sitting: a run that records and saves itself as it is played.

mod endless;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc::Receiver};

use labyrinth_research::study::{Protocol, Reply, Seat, code_in};
use labyrinth_rules::recording::{Identity, Note, Player, Recorder};
use labyrinth_rules::run::{Assists, Event, Input, Run};
use labyrinth_rules::save::{Labels, RunId, Save};
use labyrinth_terminals::{Event as TerminalEvent, Ticks};

use super::autosave::{Autosave, Notices, Saver};
use super::saves::SaveWriter;
use super::{Builder, File, Home, SaveName, StoreError, create};
use crate::jobs::{self, SystemTime};

/// The longest that play goes unsaved. Every step of progress is saved at once as well.
const SAVE_INTERVAL: Ticks = Ticks::from_seconds(15.0);

/// Where a sitting's recording goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Record {
    Off,
    /// A new file among the player's recordings.
    #[default]
    InHome,
    To(PathBuf),
}

#[derive(Clone, Debug)]
pub struct SessionOptions {
    /// A terminal played alone is never saved, since it has no progress to keep.
    pub saved: bool,
    pub record: Record,
    pub identity: Identity,
}

impl Default for SessionOptions {
    /// A person's new run, recorded and not saved.
    fn default() -> Self {
        // It begins with a letter, so that no spreadsheet takes it for a number.
        let run_id = RunId(jobs::chance() | 0xa << 60);
        let identity = Identity {
            run_id,
            player: Player::Human,
            labels: Labels::new(),
        };
        Self {
            saved: false,
            record: Record::default(),
            identity,
        }
    }
}

/// A file that cannot be written becomes a notice, and play goes on. Dropping the session saves
/// the run and closes its recording.
pub struct Session {
    run: Run,
    identity: Identity,
    home: Home,
    record: Record,
    /// Idle unless the labyrinth is endless.
    builder: Builder,
    recorder: Option<Recorder<File>>,
    recording_path: Option<PathBuf>,
    /// Absent unless the run is saved.
    name: Option<SaveName>,
    autosave: Option<Autosave>,
    saved_at: Ticks,
    /// When the pause began.
    paused: Option<SystemTime>,
    /// Present while a person plays a study.
    pub(crate) protocol: Option<Protocol>,
    /// A study keeps nothing until its player has read its notice and made the first step.
    awaits_consent: bool,
    notices: Notices,
}

impl Session {
    /// Begins a sitting with a run that has just been made.
    pub fn begin(home: &Home, run: Run, options: SessionOptions) -> Self {
        let name = options.saved.then(|| options.identity.run_id.into());
        Self::new(home, run, options, name).opened(None)
    }

    /// Continues a saved game, unless another window has it open.
    pub fn resume(home: &Home, name: &SaveName, record: Record) -> Result<Self, StoreError> {
        // The first reading sees a damaged save, which the claim moves aside.
        let fallback = home.load(name)?.fallback;
        let last_saved = home.saves().into_iter().find(|(own, _)| own == name);
        let notices = Notices::default();
        if let Some(damage) = fallback {
            notices.add(format!("{damage} The save before it is used instead."));
        }
        let writer = match home.claim(name, |notice| notices.add(notice)) {
            Err(StoreError::InUse) => return Err(StoreError::InUse),
            // A game in a folder that cannot be written can still be played, and its saves say so.
            claimed => claimed.ok(),
        };
        // The second is sure to be the latest, since no other window can write any more.
        let game = home.load(name)?;
        let record = match &game.protocol {
            _ if game.is_over() => Record::Off,
            // A study is of no use with a sitting missing.
            Some(_) => Record::InHome,
            None => record,
        };
        let identity = Identity {
            run_id: game.save.run_id,
            player: Player::Human,
            labels: game.save.labels,
        };
        let options = SessionOptions {
            saved: true,
            record,
            identity,
        };
        let mut session = Self::new(home, game.run, options, Some(name.clone()));
        (session.protocol, session.notices) = (game.protocol, notices);
        let mut session = session.opened(writer);
        if let Some((_, time)) = last_saved {
            session.note_break_since(time);
        }
        Ok(session)
    }

    /// A person's sitting in a study: the run that their code has begun, or else a new one.
    pub fn take_seat(home: &Home, seat: Seat) -> Result<Self, StoreError> {
        if let Some(name) = home.save_of(&seat) {
            return Self::resume(home, &name, Record::InHome);
        }
        let mut options = SessionOptions {
            saved: true,
            ..SessionOptions::default()
        };
        options.identity.labels = seat.labels;
        Ok(Self::begin(
            home,
            Run::new(seat.campaign, seat.start),
            options,
        ))
    }

    /// Goes on in the same save with a run of edited content, in a recording of its own.
    pub(crate) fn reloaded(mut self, run: Run, record: Record) -> Self {
        self.note(&Note::Reloaded);
        self.close();
        let options = SessionOptions {
            record,
            ..SessionOptions::default()
        };
        let name = (self.name.take()).unwrap_or_else(|| options.identity.run_id.into());
        Self::new(&self.home, run, options, Some(name)).opened(None)
    }

    fn new(home: &Home, run: Run, options: SessionOptions, name: Option<SaveName>) -> Self {
        let SessionOptions {
            identity, record, ..
        } = options;
        Self {
            name: name.filter(|_| run.section(0).is_some()),
            protocol: Protocol::of(&identity.labels, &run)
                .filter(|_| identity.player == Player::Human),
            saved_at: run.tick(),
            run,
            identity,
            home: home.clone(),
            record,
            builder: Builder::default(),
            recorder: None,
            recording_path: None,
            autosave: None,
            paused: None,
            awaits_consent: false,
            notices: Notices::default(),
        }
    }

    fn opened(mut self, writer: Option<SaveWriter>) -> Self {
        self.autosave = (self.name.clone()).map(|name| {
            Autosave::start(Saver {
                home: self.home.clone(),
                name,
                writer,
                notices: self.notices.clone(),
            })
        });
        self.awaits_consent = self.protocol.is_some() && self.run.tick() == Ticks::ZERO;
        if !self.awaits_consent {
            self.start_keeping();
        }
        self
    }

    fn start_keeping(&mut self) {
        (self.awaits_consent, self.paused) = (false, None);
        self.save_soon();
        self.start_recording(self.record.clone());
    }

    fn start_recording(&mut self, record: Record) {
        if let Err(error) = self.open_recording(record) {
            self.stop_recording(&error);
        }
    }

    fn finish_recording(&mut self) {
        if let Some(Err(error)) = self
            .recorder
            .take()
            .map(|recorder| recorder.finish(&self.run))
        {
            self.stop_recording(&error);
        }
    }

    fn open_recording(&mut self, record: Record) -> io::Result<()> {
        let (path, file) = match record {
            Record::Off => return Ok(()),
            Record::InHome => self.home.new_recording(self.identity.run_id)?,
            Record::To(path) => create(&path).map(|file| (path, file))?,
        };
        self.recorder = Some(Recorder::new(file, &self.run, self.identity.clone())?);
        self.recording_path = Some(path);
        Ok(())
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Why the last save failed, for as long as saving fails.
    pub fn save_failure(&self) -> Option<Arc<StoreError>> {
        self.notices.save_failure()
    }

    pub fn protocol(&self) -> Option<&Protocol> {
        self.protocol.as_ref()
    }

    /// Whether this is a study whose player has yet to read its notice. The first step counts as consent.
    pub fn awaits_consent(&self) -> bool {
        self.awaits_consent
    }

    /// In a study: puts every sitting so far into the one file that the player sends back.
    pub fn pack_for_researcher(&mut self) -> Result<Option<PathBuf>, StoreError> {
        self.record(Recorder::flush);
        let code = code_in(&self.identity.labels)
            .filter(|_| self.protocol.is_some() && !self.awaits_consent);
        code.map_or(Ok(None), |code| {
            self.home.pack_recordings(self.identity.run_id, code)
        })
    }

    pub fn answer(&mut self, reply: Reply) {
        if let Some(note) = (self.protocol.as_mut()).and_then(|protocol| protocol.answer(reply)) {
            self.note(&note);
        }
        self.flush();
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The file that this sitting is being recorded in, unless recording is off or has failed.
    pub fn recording_path(&self) -> Option<&Path> {
        self.recording_path.as_deref()
    }

    /// Advances the run one tick, and adds what happened to `events`. In the endless labyrinth,
    /// the run may then have another area, or be the next round's.
    pub fn step(&mut self, input: Input, events: &mut Vec<Event>) {
        if self.run.outcome().is_some() {
            return;
        }
        if self.awaits_consent {
            self.start_keeping();
        }
        self.set_paused(false);
        let earlier = events.len();
        self.run.step(input, events);
        let happened = &events[earlier..];
        self.record(|recorder, run| recorder.record(run, input, happened));
        if let Some(protocol) = &mut self.protocol {
            protocol.follow(&self.run);
        }
        if let Some(next) = self.run.next_round() {
            events.truncate(earlier);
            return self.begin_round(next, events);
        }
        if self.run.outcome().is_some() {
            self.record(Recorder::flush);
        }
        if self.run.tick() - self.saved_at >= SAVE_INTERVAL || happened.iter().any(is_progress) {
            self.save_soon();
        }
        self.keep_ahead();
    }

    /// Notes a pause in the recording, and saves. It may be called every frame.
    pub fn set_paused(&mut self, paused: bool) {
        if paused && self.paused.is_none() {
            self.paused = Some(SystemTime::now());
            self.note(&Note::Paused);
            self.save_soon();
        } else if let Some(since) = self.paused.take_if(|_| !paused) {
            self.note(&Note::Resumed);
            self.note_break_since(since);
        }
    }

    /// A recording holds no date, so it gets only the length.
    fn note_break_since(&mut self, since: SystemTime) {
        let seconds = since.elapsed().unwrap_or_default().as_secs_f32().round() as u32;
        if seconds > 0 {
            self.note(&Note::Break { seconds });
        }
    }

    /// It may be called every frame; only a change is noted.
    pub(crate) fn set_assists(&mut self, assists: Assists) {
        if assists != self.run.assists() {
            self.note(&Note::Assists(assists));
            self.run.set_assists(assists);
        }
    }

    pub(crate) fn note(&mut self, note: &Note) {
        self.record(|recorder, run| recorder.note(run, note));
    }

    /// Returns once everything so far is written.
    pub fn flush(&mut self) {
        self.record(Recorder::flush);
        if let Some(done) = self.save_soon() {
            let _ = done.recv();
        }
    }

    /// Saves the run, closes the recording and lets go of the files. Later ticks are kept nowhere.
    pub(crate) fn close(&mut self) {
        if let Some(since) = self.paused.take() {
            self.note_break_since(since);
        }
        self.save_soon();
        let was_recording = self.recorder.is_some();
        self.finish_recording();
        if was_recording && let Err(error) = self.pack_for_researcher() {
            self.notices.add(error.to_string());
        }
        self.enter_endless_score();
        if let Some(autosave) = self.autosave.take() {
            autosave.stop();
        }
    }

    /// What the player should be told since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.take()
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder<File>, &Run) -> io::Result<()>) {
        if let Some(Err(error)) = self
            .recorder
            .as_mut()
            .map(|recorder| write(recorder, &self.run))
        {
            self.stop_recording(&error);
        }
    }

    /// What was written stays readable, as a recording that was cut short.
    fn stop_recording(&mut self, error: &io::Error) {
        (self.recorder, self.recording_path) = (None, None);
        // A reader that stops early, as `head` does, has what it wanted.
        if error.kind() != io::ErrorKind::BrokenPipe {
            self.notices
                .add(format!("This run is not being recorded: {error}."));
        }
    }

    /// Gives what [`Self::flush`] waits on.
    fn save_soon(&mut self) -> Option<Receiver<()>> {
        self.saved_at = self.run.tick();
        let autosave = self.autosave.as_mut().filter(|_| !self.awaits_consent)?;
        let mut save = Save::of(
            &self.run,
            self.identity.run_id,
            self.identity.labels.clone(),
        );
        save.questions_done = self.protocol.as_ref().map(Protocol::questions_done);
        // A section played alone leaves only its score, so that such games do not pile up.
        let is_spent = self.run.outcome().is_some() && self.run.terminal(0).is_none();
        Some(autosave.order((!is_spent).then_some(save)))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

/// Whether losing this would cost the player work, or give them a second look at a clue.
fn is_progress(event: &Event) -> bool {
    use TerminalEvent::{ClueHidden, GateOpened, Solved};
    use labyrinth_rules::floor::FloorEvent::{BarrierOpened, BoxOpened, Caught, Finished};
    matches!(
        event,
        Event::Terminal {
            event: Solved { .. } | GateOpened | ClueHidden,
            ..
        } | Event::Section {
            event: BarrierOpened(_) | BoxOpened { .. } | Caught(_) | Finished,
            ..
        } | Event::KeyFound { .. }
            | Event::KeepsakeFound { .. }
            | Event::Home(_)
            | Event::GaveUp { .. }
            | Event::Ended(_)
    )
}
