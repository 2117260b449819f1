//! One sitting: a run that records and saves itself as it is played.

mod endless;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use labyrinth_research::study::Protocol;
use labyrinth_rules::recording::{Identity, Note, Player, Recorder};
use labyrinth_rules::run::{Assists, Event, Input, Run};
use labyrinth_rules::save::{Labels, RunId, Save};
use labyrinth_rules::section::SectionEvent;
use labyrinth_terminals::{Event as TerminalEvent, Ticks};

use super::autosave::{Autosave, Notices};
use super::{Builder, Home, Slot};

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
    /// Without one, nothing is saved.
    pub slot: Option<Slot>,
    pub record: Record,
    pub identity: Identity,
}

impl Default for SessionOptions {
    /// A person's new run, recorded and not saved.
    fn default() -> Self {
        // The standard library seeds its hashers from the system's randomness.
        let run_id = RunId(RandomState::new().hash_one(std::time::SystemTime::now()));
        let identity = Identity {
            run_id,
            player: Player::Human,
            labels: Labels::new(),
        };
        Self {
            slot: None,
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
    slot: Option<Slot>,
    autosave: Option<Autosave>,
    saved_at: Ticks,
    paused: bool,
    notices: Notices,
}

impl Session {
    /// Begins a sitting with a run that has just been made. It replaces the game in its slot.
    pub fn begin(home: &Home, run: Run, options: SessionOptions) -> Self {
        let mut session = Self {
            saved_at: run.tick(),
            run,
            identity: options.identity,
            home: home.clone(),
            record: options.record.clone(),
            builder: Builder::default(),
            recorder: None,
            recording_path: None,
            slot: options.slot,
            autosave: None,
            paused: false,
            notices: Notices::default(),
        };
        if let Some(slot) = options.slot {
            let mut notices = Vec::new();
            match home.claim(slot, &mut notices) {
                Ok(slot) => session.autosave = Some(Autosave::start(slot, session.notices.clone())),
                Err(why) => notices.push(why + " This run will not be saved."),
            }
            notices
                .into_iter()
                .for_each(|notice| session.notices.add(notice));
            session.save_soon();
        }
        session.start_recording(options.record);
        session
    }

    /// Continues the game in a slot, or says why there is none to continue.
    pub fn resume(home: &Home, slot: Slot, record: Record) -> Result<Self, String> {
        let game = home
            .load(slot)?
            .ok_or_else(|| format!("Slot {} is empty.", slot.number()))?;
        // A study is of no use with a sitting missing.
        let in_study = Protocol::of(&game.save.labels, &game.run).is_some();
        let record = if in_study { Record::InHome } else { record };
        let identity = Identity {
            run_id: game.save.run_id,
            player: Player::Human,
            labels: game.save.labels,
        };
        let session = Self::begin(
            home,
            game.run,
            SessionOptions {
                slot: Some(slot),
                record,
                identity,
            },
        );
        let later = session.notices.take();
        game.notice
            .into_iter()
            .chain(later)
            .for_each(|notice| session.notices.add(notice));
        Ok(session)
    }

    /// Goes on in the same slot with a run of edited content, in a recording of its own.
    pub(crate) fn reloaded(mut self, home: &Home, run: Run, record: Record) -> Self {
        self.note(&Note::Reloaded);
        self.close();
        let options = SessionOptions {
            slot: self.slot,
            record,
            ..SessionOptions::default()
        };
        Self::begin(home, run, options)
    }

    fn start_recording(&mut self, record: Record) {
        if let Err(error) = self.open_recording(record) {
            self.recording_path = None;
            self.notices
                .add(format!("This run cannot be recorded: {error}."));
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
            Record::To(path) => {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                File::create(&path).map(|file| (path, file))?
            }
        };
        self.recorder = Some(Recorder::new(file, &self.run, self.identity.clone())?);
        self.recording_path = Some(path);
        Ok(())
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether it has a slot to save in.
    pub(crate) fn is_saved(&self) -> bool {
        self.autosave.is_some()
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
        self.set_paused(false);
        let earlier = events.len();
        self.run.step(input, events);
        let happened = &events[earlier..];
        self.record(|recorder, run| recorder.record(run, input, happened));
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
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.note(&if paused { Note::Paused } else { Note::Resumed });
            if paused {
                self.save_soon();
            }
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
        if let Some(autosave) = &self.autosave {
            autosave.save_now(self.snapshot());
        }
    }

    /// Saves the run, closes the recording and frees the slot. Later ticks are kept nowhere.
    pub(crate) fn close(&mut self) {
        self.save_soon();
        self.finish_recording();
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
        self.notices
            .add(format!("The recording has stopped: {error}."));
    }

    fn save_soon(&mut self) {
        self.saved_at = self.run.tick();
        if let Some(autosave) = &self.autosave {
            autosave.save_soon(self.snapshot());
        }
    }

    fn snapshot(&self) -> Save {
        Save::of(
            &self.run,
            self.identity.run_id,
            self.identity.labels.clone(),
        )
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

/// Whether losing this would cost the player work, or give them a second look at a clue.
fn is_progress(event: &Event) -> bool {
    use SectionEvent::{BarrierOpened, BoxOpened, Caught, Finished};
    use TerminalEvent::{ClueHidden, GateOpened, Solved};
    matches!(
        event,
        Event::Terminal {
            event: Solved { .. } | GateOpened | ClueHidden,
            ..
        } | Event::Section {
            event: BarrierOpened(_) | BoxOpened { .. } | Caught(_) | Finished,
            ..
        } | Event::KeyFound { .. }
            | Event::GaveUp { .. }
            | Event::Ended(_)
    )
}
