//! The save slots. Each keeps its latest save and the one before.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use labyrinth_rules::run::Run;
use labyrinth_rules::save::{Labels, MAX_BYTES, Save, SaveError};

use super::{Home, Lock, read_at_most, set_aside};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u8);

impl Slot {
    pub const ALL: [Self; 3] = [Self(1), Self(2), Self(3)];

    /// Counted from 1.
    pub(crate) fn number(self) -> u8 {
        self.0
    }
}

/// What Continue resumes.
pub struct SavedGame {
    pub run: Run,
    pub(super) save: Save,
    /// Says so if this is the save before a damaged one.
    pub notice: Option<String>,
}

enum Found {
    Nothing,
    Sound(Box<(Save, Run)>),
    Damaged(String),
    /// From a newer release, too large for this one, or unreadable for now. It is left exactly as it is.
    Foreign(String),
}

fn look_at(path: &Path) -> Found {
    let about = |cause: &dyn std::fmt::Display| {
        format!("The save {} cannot be used: {cause}.", path.display())
    };
    match read_at_most(path, MAX_BYTES as u64).map(|bytes| Save::decode(&bytes)) {
        Ok(Ok(sound)) => Found::Sound(Box::new(sound)),
        Ok(Err(error @ SaveError::Damaged(_))) => Found::Damaged(about(&error)),
        Ok(Err(error @ SaveError::Newer(_))) => Found::Foreign(about(&error)),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Found::Nothing,
            _ => Found::Foreign(about(&error)),
        },
    }
}

impl Home {
    /// The latest save and the one before.
    fn save_files(&self, slot: Slot) -> [PathBuf; 2] {
        ["json", "previous.json"].map(|ending| {
            self.saves_folder()
                .join(format!("slot-{}.{ending}", slot.0))
        })
    }

    /// The game in a slot, if there is one, or a sentence that says why it cannot be resumed.
    /// It changes nothing on disk.
    pub fn load(&self, slot: Slot) -> Result<Option<SavedGame>, String> {
        let game = |sound: Box<(Save, Run)>, notice| {
            Ok(Some(SavedGame {
                save: sound.0,
                run: sound.1,
                notice,
            }))
        };
        let [latest, previous] = self.save_files(slot);
        let damage = match look_at(&latest) {
            Found::Sound(sound) => return game(sound, None),
            Found::Foreign(why) => return Err(why),
            Found::Damaged(why) => Some(why),
            // A crash between the two renames of a save leaves only the one before.
            Found::Nothing => None,
        };
        match look_at(&previous) {
            Found::Sound(sound) => game(
                sound,
                damage.map(|why| why + " The save before it is used instead."),
            ),
            Found::Damaged(why) | Found::Foreign(why) => Err(damage.unwrap_or(why)),
            Found::Nothing => damage.map_or(Ok(None), Err),
        }
    }

    /// Whether a slot holds a file that must be left as it is, so that no game can be saved there.
    pub(crate) fn is_foreign(&self, slot: Slot) -> bool {
        (self.save_files(slot).iter()).any(|file| matches!(look_at(file), Found::Foreign(_)))
    }

    /// Empties a slot, unless it is being played or is foreign. A damaged save is set aside.
    pub fn delete(&self, slot: Slot) -> Result<(), String> {
        let claimed = self.claim(slot, &mut Vec::new())?;
        // The older goes first, or a crash between the two would bring it back.
        for file in claimed.files.iter().rev().filter(|file| file.exists()) {
            fs::remove_file(file).map_err(|error| {
                format!("The save {} cannot be deleted: {error}.", file.display())
            })?;
        }
        Ok(())
    }

    /// The slot of an unfinished run with these labels, such as a study's code.
    pub fn unfinished_with(&self, labels: &Labels) -> Option<Slot> {
        let matches = |game: SavedGame| game.run.outcome().is_none() && game.save.labels == *labels;
        (Slot::ALL.into_iter()).find(|&slot| self.load(slot).ok().flatten().is_some_and(matches))
    }

    /// The slot that was saved last.
    pub fn latest_slot(&self) -> Option<Slot> {
        let saved_at = |slot| {
            self.save_files(slot)
                .iter()
                .filter_map(|file| file.metadata().ok()?.modified().ok())
                .max()
        };
        Slot::ALL
            .into_iter()
            .filter_map(|slot| Some((saved_at(slot)?, slot)))
            .max_by_key(|(time, _)| *time)
            .map(|(_, slot)| slot)
    }

    /// Takes a slot for writing, so that a second copy of the game cannot. Damaged saves in it are
    /// moved to names of their own, and `notices` says where.
    pub(super) fn claim(
        &self,
        slot: Slot,
        notices: &mut Vec<String>,
    ) -> Result<SlotWriter, String> {
        let (folder, files) = (self.saves_folder(), self.save_files(slot));
        let unwritable = |error: io::Error| {
            format!(
                "The folder {} cannot be written: {error}.",
                folder.display()
            )
        };
        let lock = Lock::try_take(&files[0]).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => {
                format!("Another copy of the game is playing slot {}.", slot.0)
            }
            _ => unwritable(error),
        })?;
        for file in &files {
            match look_at(file) {
                Found::Foreign(why) => return Err(why),
                Found::Damaged(_) => {
                    let kept = set_aside(file).map_err(unwritable)?;
                    notices.push(format!("A damaged save is kept as {}.", kept.display()));
                }
                Found::Nothing | Found::Sound(_) => {}
            }
        }
        // What a crash in the middle of a save left behind.
        let unfinished = format!(".slot-{}.json.", slot.0);
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&unfinished) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(SlotWriter { files, _lock: lock })
    }
}

pub(super) struct SlotWriter {
    files: [PathBuf; 2],
    _lock: Lock,
}

impl SlotWriter {
    pub fn path(&self) -> &Path {
        &self.files[0]
    }

    /// At every moment, one of the two files holds the last save that was finished.
    pub fn write(&self, save: &Save) -> io::Result<()> {
        let [latest, previous] = &self.files;
        let bytes = save.encode();
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let cause = format!("the save would pass the limit of {limit} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        let mut file = AtomicWriteFile::open(latest)?;
        file.write_all(&bytes)?;
        // A full disk must show before the older save is given up.
        file.sync_all()?;
        match fs::rename(latest, previous) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => file.commit(),
        }
    }
}
