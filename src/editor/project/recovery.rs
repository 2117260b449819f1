//! Keeps a copy of unsaved work in the player's folder, and offers it back after a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use labyrinth_text::Source;
use serde::{Deserialize, Serialize};

use super::sheet::{self, Original};
use super::{Project, ROOT};
use crate::editor::job::Job;
use crate::store;
use crate::store::Lock;

const FORMAT_VERSION: u32 = 1;

/// Room for a campaign and all the parts that it may name.
const MAX_COPY_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    version: u32,
    /// The file that was open, if it had one.
    path: Option<String>,
    text: String,
    /// The name and text of each part with unsaved work.
    parts: Vec<(String, String)>,
}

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
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let file = folder.join(format!("{:024}-{}.ron", now.as_nanos(), std::process::id()));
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
                self.lock = Some(lock(&self.file)?);
            }
            let (file, unsaved) = (self.file.clone(), project.unsaved());
            self.writing = Some(Job::start(move |_, report| {
                let text = ron::to_string(&unsaved).map_err(io::Error::other);
                let _ = report
                    .send(text.and_then(|text| store::write_atomically(&file, text.as_bytes())));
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
        if self.lock.is_some() {
            remove(&self.file, self.lock.take());
        }
    }
}

/// Work that an editor left behind.
pub struct Rescued {
    file: PathBuf,
    lock: Lock,
    unsaved: Unsaved,
}

impl Rescued {
    /// The newest copy that no running editor owns. One that cannot be read is left alone.
    pub fn find(folder: &Path) -> Option<Self> {
        copies(folder).into_iter().find_map(|file| {
            Some(Self {
                lock: lock(&file).ok()?,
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

    pub fn path(&self) -> Option<&Path> {
        self.unsaved.path.as_deref().map(Path::new)
    }

    /// The file as it is on disk with the work on top, as a step that undo takes back.
    pub fn project(&self) -> Option<Project> {
        let mut project = match self.path().and_then(|path| Project::open(path).ok()) {
            Some(project) => project,
            None => {
                let original = Original::read("", self.unsaved.text.clone().into_bytes()).ok()?;
                let mut project = Project::of(original, self.path().map(PathBuf::from));
                project.sheets[ROOT].saved = None;
                project
            }
        };
        project.retype(ROOT, &self.unsaved.text);
        for (name, text) in &self.unsaved.parts {
            if project.sheet_named(name).is_none()
                && let Ok(original) = Original::read(name, text.clone().into_bytes())
            {
                project.sheets.push(super::Sheet {
                    saved: None,
                    ..super::Sheet::new(name, original, None)
                });
            }
            project.retype(project.sheet_named(name)?, text);
        }
        project.end_step();
        Some(project)
    }

    pub fn discard(self) {
        remove(&self.file, Some(self.lock));
    }
}

impl Project {
    fn unsaved(&self) -> Unsaved {
        let parts = self
            .sheets_in_use()
            .skip(1)
            .map(|index| &self.sheets[index])
            .filter(|sheet| sheet.is_unsaved());
        Unsaved {
            version: FORMAT_VERSION,
            path: self.path().map(|path| path.to_string_lossy().into_owned()),
            text: self.text().to_owned(),
            parts: parts
                .map(|sheet| (sheet.name.clone(), sheet.text.clone()))
                .collect(),
        }
    }

    fn retype(&mut self, index: usize, text: &str) {
        if let Ok(content) = sheet::parse(&Source::new("", text)) {
            self.replace(index, text.to_owned(), content);
        }
    }
}

/// Newest first.
fn copies(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "ron"));
    files.sort_by(|a, b| b.cmp(a));
    files
}

fn read(copy: &Path) -> Result<Unsaved, String> {
    #[derive(Deserialize)]
    #[serde(rename = "Unsaved")]
    struct Versioned {
        version: u32,
    }

    let bytes = store::read_at_most(copy, MAX_COPY_BYTES)
        .map_err(|error| format!("cannot be read ({error})"))?;
    match ron::de::from_bytes(&bytes) {
        Ok(Versioned { version }) if version > FORMAT_VERSION => {
            Err(format!("is from a newer release (version {version})"))
        }
        _ => ron::de::from_bytes(&bytes)
            .ok()
            .filter(|unsaved: &Unsaved| sheet::parse(&Source::new("", &unsaved.text)).is_ok())
            .ok_or_else(|| "is damaged".into()),
    }
}

fn lock(copy: &Path) -> io::Result<Lock> {
    copy.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(Lock(file))
}

fn remove(copy: &Path, lock: Option<Lock>) {
    // What cannot be removed is only offered once more.
    let _ = fs::remove_file(copy);
    drop(lock);
    let _ = fs::remove_file(copy.with_extension("lock"));
}
