//! The saved games. Every run has files of its own: its latest save, and the one before.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use labyrinth_research::study::{Protocol, Seat};
use labyrinth_rules::best_times::Course;
use labyrinth_rules::run::Run;
use labyrinth_rules::save::{MAX_BYTES, RunId, Save, SaveError};

use super::{
    Home, Lock, StoreError, is_absent, list, modified, read_at_most, read_recording, remove,
    set_aside, write_keeping,
};
use crate::jobs::SystemTime;

/// The endings of the latest save and of the one before.
const ENDINGS: [&str; 2] = ["json", "previous.json"];

/// What a run's files are called. A new run takes its id, and one from an older release stays `slot-1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SaveName(String);

impl From<RunId> for SaveName {
    fn from(run: RunId) -> Self {
        Self(run.to_string())
    }
}

/// What Continue resumes.
pub struct SavedGame {
    pub run: Run,
    pub save: Save,
    /// What is wrong with the latest save, if this is the one before.
    pub fallback: Option<StoreError>,
    /// Present in a study.
    pub protocol: Option<Protocol>,
}

impl SavedGame {
    /// A study is over only once its last question has been put.
    pub fn is_over(&self) -> bool {
        let question = self.protocol.as_ref().and_then(Protocol::question);
        self.run.outcome().is_some() && question.is_none()
    }
}

impl Home {
    /// Newest first, each with the time of its last save.
    pub fn saves(&self) -> Vec<(SaveName, SystemTime)> {
        let dated = |path: PathBuf| {
            let (name, ending) = path.file_name()?.to_str()?.split_once('.')?;
            let time = modified(&path).ok()?;
            (!name.is_empty() && ENDINGS.contains(&ending)).then(|| (SaveName(name.into()), time))
        };
        let mut newest = BTreeMap::new();
        for (name, time) in list(&self.saves_folder())
            .into_iter()
            .flatten()
            .filter_map(dated)
        {
            let known = newest.entry(name).or_insert(time);
            *known = time.max(*known);
        }
        let mut saves = Vec::from_iter(newest);
        saves.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        saves
    }

    /// The games that can be read, newest first. Each is read only when it is asked for.
    pub fn saved_games(&self) -> impl Iterator<Item = (SaveName, SavedGame)> {
        let read = |(name, _)| self.load(&name).ok().map(|game| (name, game));
        self.saves().into_iter().filter_map(read)
    }

    /// The run that a study's code has begun, finished or not. Two studies can have the same codes,
    /// so the walls must match too.
    pub fn save_of(&self, seat: &Seat) -> Option<SaveName> {
        let walls = Course::campaign(&seat.campaign);
        let is_it = |game: &SavedGame| {
            game.save.labels == seat.labels && Course::campaign(game.run.campaign()) == walls
        };
        self.saved_games()
            .find_map(|(name, game)| is_it(&game).then_some(name))
    }

    /// It changes nothing on disk.
    pub fn load(&self, name: &SaveName) -> Result<SavedGame, StoreError> {
        let [latest, previous] = self.save_files(name);
        let ((save, run), fallback) = match read(&latest) {
            Ok(Some(sound)) => (sound, None),
            // A crash between the two renames of a save leaves only the one before.
            Ok(None) => (read(&previous)?.ok_or(StoreError::Deleted)?, None),
            Err(damage) if is_damage(&damage) => match read(&previous) {
                Ok(Some(sound)) => (sound, Some(damage)),
                _ => return Err(damage),
            },
            Err(other) => return Err(other),
        };
        let mut protocol = Protocol::of(&save.labels, &run);
        if let Some(protocol) = &mut protocol {
            let done = (save.questions_done)
                .unwrap_or_else(|| self.questions_recorded(save.run_id, protocol));
            protocol.pass_over(done);
        }
        Ok(SavedGame {
            run,
            save,
            fallback,
            protocol,
        })
    }

    /// How far a study's questions have got, for a save that does not say.
    fn questions_recorded(&self, run: RunId, protocol: &Protocol) -> usize {
        let sittings = self.recordings_of(run).into_iter();
        let sittings = sittings.filter_map(|path| read_recording(&path).ok());
        let answered = sittings.filter_map(|sitting| {
            let notes = sitting.notes().iter();
            notes
                .filter_map(|(_, note)| protocol.questions_done_at(note))
                .max()
        });
        answered.max().unwrap_or(0)
    }

    /// Deletes a game, unless it is being played or is a newer release's. A damaged save is set aside.
    pub fn delete(&self, name: &SaveName) -> Result<(), StoreError> {
        self.claim(name, drop)?.delete()
    }

    fn save_files(&self, name: &SaveName) -> [PathBuf; 2] {
        ENDINGS.map(|ending| self.saves_folder().join(format!("{}.{ending}", name.0)))
    }

    /// Takes a game's files for writing, so that a second copy of the game cannot. Damaged saves
    /// among them are moved to names of their own, and `warn` hears where.
    pub(super) fn claim(
        &self,
        name: &SaveName,
        mut warn: impl FnMut(StoreError),
    ) -> Result<SaveWriter, StoreError> {
        let files = self.save_files(name);
        let lock = Lock::try_take(&files[0]).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => StoreError::InUse,
            _ => StoreError::Unwritable(self.saves_folder(), error),
        })?;
        for file in &files {
            match read(file) {
                Err(damage) if is_damage(&damage) => {
                    warn(StoreError::SetAside(
                        set_aside(file).map_err(StoreError::unwritable(file))?,
                    ));
                }
                other => drop(other?),
            }
        }
        // What a crash in the middle of a save left behind.
        let unfinished = format!(".{}.json.", name.0);
        for path in list(&self.saves_folder()).unwrap_or_default() {
            if path
                .file_name()
                .is_some_and(|found| found.to_string_lossy().starts_with(&unfinished))
            {
                let _ = remove(&path);
            }
        }
        Ok(SaveWriter { files, lock })
    }
}

fn read(path: &Path) -> Result<Option<(Save, Run)>, StoreError> {
    match read_at_most(path, MAX_BYTES as u64) {
        Ok(bytes) => Save::decode(&bytes)
            .map(Some)
            .map_err(|error| StoreError::BadSave(path.into(), error)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(StoreError::Unreadable(path.into(), error)),
    }
}

/// Any other file that cannot be used is from a newer release or out of reach for now, and is left as it is.
fn is_damage(error: &StoreError) -> bool {
    matches!(error, StoreError::BadSave(_, SaveError::Damaged(_)))
}

pub(super) struct SaveWriter {
    files: [PathBuf; 2],
    lock: Lock,
}

impl SaveWriter {
    /// At every moment, one of the two files holds the last save that was finished.
    pub fn write(&self, save: &Save) -> Result<(), StoreError> {
        self.replace(&save.encode())
            .map_err(StoreError::unwritable(&self.files[0]))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let cause = format!("the save would pass the limit of {limit} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        write_keeping(&self.files[0], &self.files[1], bytes)
    }

    pub fn delete(self) -> Result<(), StoreError> {
        // The older goes first, or a crash between the two would bring it back.
        for file in self.files.iter().rev() {
            remove(file).map_err(StoreError::unwritable(file))?;
        }
        self.lock.remove();
        Ok(())
    }
}
