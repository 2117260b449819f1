//! Keeps a copy of unsaved work in the player's folder, and offers it back after a crash.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_editing::project::{Project, Unsaved, UnsavedError};

use crate::jobs::{self, Job};
use crate::store::{self, Lock};

/// Room for a campaign and all the parts that it may name.
const MAX_COPY_BYTES: u64 = 64 << 20;

/// One editor's copy. A lock on a file beside it tells other editors that this one still runs.
pub struct Safe {
    file: PathBuf,
    lock: Option<Lock>,
    /// The revision that was last copied.
    kept: Option<u64>,
    writing: Option<Job<io::Result<()>>>,
}

impl Safe {
    pub fn new(folder: &Path) -> Self {
        let now = jobs::unix_time();
        let file = folder.join(format!("{:024}-{}.ron", now.as_nanos(), jobs::chance()));
        Self {
            file,
            lock: None,
            kept: None,
            writing: None,
        }
    }

    /// Brings the copy up to date, on another thread. An error is that of an earlier call.
    pub fn keep(&mut self, project: &Project) -> io::Result<()> {
        if let Some(job) = &mut self.writing {
            let Some(result) = job.news() else {
                return Ok(());
            };
            self.writing = None;
            result?;
        }
        if !project.is_unsaved() {
            self.empty();
        } else if self.kept.replace(project.revision()) != Some(project.revision()) {
            if self.lock.is_none() {
                self.lock = Some(Lock::try_take(&self.file)?);
            }
            let (file, unsaved) = (self.file.clone(), project.unsaved());
            self.writing = Some(Job::start(move |_, report| {
                let _ = report.send(store::write_atomically(&file, unsaved.to_ron().as_bytes()));
            }));
        }
        Ok(())
    }

    /// Waits until the copy is on disk.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writing.take().and_then(Job::wait).unwrap_or(Ok(()))
    }

    /// Throws the copy away, once the work is saved or given up.
    pub fn empty(&mut self) {
        let _ = self.flush();
        self.kept = None;
        if let Some(lock) = self.lock.take() {
            remove(&self.file, lock);
        }
    }
}

/// Work that an editor left behind.
pub struct Rescued {
    file: PathBuf,
    lock: Lock,
    pub unsaved: Unsaved,
}

impl Rescued {
    /// The newest copy that no running editor owns. One that cannot be read is left alone.
    pub fn find(folder: &Path) -> Option<Self> {
        copies(folder).into_iter().find_map(|file| {
            Some(Self {
                lock: Lock::try_take(&file).ok()?,
                unsaved: read(&file).ok()?,
                file,
            })
        })
    }

    /// Names the newest copy that cannot be read, and the cause.
    pub fn refusal(folder: &Path) -> Option<String> {
        copies(folder).iter().find_map(|file| {
            let cause = read(file).err()?;
            Some(format!(
                "unsaved work {cause}, and is left in {}",
                file.display()
            ))
        })
    }

    pub fn discard(self) {
        remove(&self.file, self.lock);
    }
}

/// Newest first.
fn copies(folder: &Path) -> Vec<PathBuf> {
    let files = store::list(folder).unwrap_or_default().into_iter().rev();
    files
        .filter(|file| file.extension().is_some_and(|ending| ending == "ron"))
        .collect()
}

fn read(copy: &Path) -> Result<Unsaved, UnsavedError> {
    Unsaved::read(&store::read_at_most(copy, MAX_COPY_BYTES)?)
}

fn remove(copy: &Path, lock: Lock) {
    // What cannot be removed is only offered once more.
    let _ = store::remove(copy);
    lock.remove();
}
