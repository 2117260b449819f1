//! Which files in a site's folder may be shown to anybody.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_rules::recording::EXTENSION;

use super::StudyFolder;
use crate::store::list;

/// The browser build has about ten. A folder with more than this is something else.
const MAX_FILES: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum NoSite {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error(
        "it holds no {}, so it is not a site; `scripts/web` makes one",
        Site::PAGE
    )]
    NoPage,
    #[error("it holds more than the limit of {MAX_FILES} files for a site")]
    TooManyFiles,
}

/// A folder with a page in it, by its path from the root.
#[derive(Clone, Debug)]
pub struct Site(PathBuf);

impl Site {
    pub const PAGE: &str = "index.html";

    pub fn open(folder: &Path) -> Result<Self, NoSite> {
        let site = Self(folder.canonicalize()?);
        site.file("").ok_or(NoSite::NoPage)?;
        Ok(site)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The file that a name such as `game/a.js` stands for, if it is public. A folder stands for its page.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        // On Windows, even to look at `\\host\x` would call that host.
        if name.contains(['\\', ':']) || name.starts_with('/') || name.split('/').any(is_hidden) {
            return None;
        }
        let mut path = self.0.join(name);
        if path.is_dir() {
            path.push(Self::PAGE);
        }
        let real = path.canonicalize().ok()?;
        (real.is_file() && self.is_public(&real)).then_some(real)
    }

    /// Nothing is public that a link leads out to, that is hidden or a recording, or that lies in a
    /// study's folder which somebody has put inside the site.
    fn is_public(&self, real: &Path) -> bool {
        let Ok(inside) = real.strip_prefix(&self.0) else {
            return false;
        };
        let is_study = |folder: &Path| StudyFolder(self.0.join(folder)).is_one();
        let is_recording = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case(EXTENSION);
        !(inside.iter().any(|part| is_hidden(&part.to_string_lossy()))
            || inside.extension().is_some_and(is_recording)
            || inside.ancestors().any(is_study))
    }

    /// The name and the path of every public file. The page is last, so that a copy which is made
    /// in this order never has a page that names a missing file.
    pub fn files(&self) -> Result<Vec<(String, PathBuf)>, NoSite> {
        let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for path in list(&self.0.join(&folder))? {
                let last = path.file_name().unwrap_or_default().to_string_lossy();
                let name = format!("{folder}{last}");
                if !path.is_dir() {
                    files.extend(self.file(&name).map(|real| (name, real)));
                } else if !path.is_symlink() && self.is_public(&path) {
                    folders.push(name + "/");
                }
            }
            if files.len() > MAX_FILES {
                return Err(NoSite::TooManyFiles);
            }
        }
        files.sort_by_key(|(name, _)| name == Self::PAGE);
        Ok(files)
    }
}

/// That includes `..`.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}
