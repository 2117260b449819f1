//! Notices when files change in a browser, where asking for their times costs next to nothing.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use super::modified;
use crate::jobs::SystemTime;

#[derive(Default)]
pub struct FileWatcher(Vec<(PathBuf, Option<SystemTime>)>);

impl FileWatcher {
    /// Call every frame. Gives whether any of `files` may have changed, as new ones may have.
    pub fn follow<'a>(
        &mut self,
        files: impl Iterator<Item = &'a Path>,
    ) -> Result<bool, Infallible> {
        let now = files.map(|file| (file.to_owned(), modified(file).ok()));
        Ok(std::mem::replace(&mut self.0, now.collect()) != self.0)
    }
}
