//! Saving, and taking in what another program saves. Neither ever loses the other's work unasked.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_rules::campaign::Content;
use labyrinth_rules::section::SectionFormat;
use labyrinth_text::Diagnostic;

use super::disk::Watch;
use super::sheet::{self, Original, Unwritable};
use super::{Project, ROOT, Sheet};

/// How a file on disk has come to differ from what the editor shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// It has errors, so the last good version stays.
    Broken(Vec<Diagnostic>),
    /// It now holds these bytes, and the editor has unsaved work.
    Conflict(Vec<u8>),
    /// It cannot be read, for this cause.
    Gone(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("{} holds something that the editor has not loaded.", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("{} was not saved: {}.", .0.display(), .1)]
    Failed(PathBuf, Unwritable),
}

impl Project {
    /// Saves to `path`, which becomes the project's own. A campaign's parts go beside it.
    /// Without `overwrite`, nothing is written if any file holds what the editor has not seen.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let path = self.disk.absolute(path);
        let mut writes = Vec::new();
        for index in self.sheets_in_use() {
            let sheet = &self.sheets[index];
            let target = if index == ROOT {
                path.clone()
            } else {
                path.with_file_name(&sheet.name)
            };
            let at_home = sheet
                .watch
                .as_ref()
                .is_some_and(|watch| watch.path == target);
            if at_home && !sheet.is_unsaved() {
                continue;
            }
            let format = if at_home || index != ROOT {
                sheet.original.format
            } else {
                format_for(&target, sheet)
            };
            let bytes = sheet.original.encode(&sheet.text, &sheet.content, format);
            let bytes = bytes.map_err(|cause| SaveError::Failed(target.clone(), cause))?;
            let is_news = |found: Vec<u8>| {
                found != bytes && !(at_home && sheet.expected.as_ref() == Some(&found))
            };
            if !overwrite && self.disk.read(&target).is_ok_and(is_news) {
                return Err(SaveError::WouldOverwrite(target));
            }
            writes.push((index, target, bytes, format));
        }
        // The campaign goes last, so that it never names a part that is not there.
        for (index, target, bytes, format) in writes.into_iter().rev() {
            self.disk.write(&target, &bytes).map_err(|error| {
                SaveError::Failed(target.clone(), Unwritable::Disk(error.to_string()))
            })?;
            let sheet = &mut self.sheets[index];
            if format != sheet.original.format
                && let Ok(written) = Original::read("", bytes.clone())
            {
                sheet.original = written;
            }
            sheet.watch = Some(Watch::new(&target, Some(bytes.clone())));
            (sheet.saved, sheet.expected, sheet.trouble) =
                (Some(sheet.text.clone()), Some(bytes), None);
        }
        self.path = Some(path);
        self.unread.clear();
        self.changed();
        Ok(())
    }

    /// Takes in whatever has changed in the files that [`Self::watched`] names.
    pub fn reread(&mut self) {
        for index in self.sheets_in_use().collect::<Vec<_>>() {
            let watch = self.sheets[index].watch.as_mut();
            if let Some(reading) = watch.and_then(|watch| watch.reread(self.disk)) {
                self.sheets[index].trouble = self.take_in(index, reading);
            }
        }
        let waiting = self.unread.len();
        self.unread
            .retain(|_, (_, watch)| watch.reread(self.disk).is_none());
        if self.unread.len() < waiting {
            self.changed();
        }
    }

    /// The file that is open, and those that it names.
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        let read = self.sheets.iter().filter_map(|sheet| sheet.watch.as_ref());
        read.chain(self.unread.values().map(|(_, watch)| watch))
            .map(|watch| watch.path.as_path())
    }

    /// The first file that differs from what is shown, and how.
    pub fn trouble(&self) -> Option<(&Path, &Trouble)> {
        let sheet = &self.sheets[self.troubled()?];
        Some((&sheet.watch.as_ref()?.path, sheet.trouble.as_ref()?))
    }

    /// Ends a conflict with the file's version, as a step that undo takes back.
    pub fn load_theirs(&mut self) {
        if let Some(index) = self.troubled()
            && let Some(Trouble::Conflict(bytes)) = self.sheets[index].trouble.take()
            && let Ok(original) = Original::read(&self.label(index), bytes)
        {
            self.load(index, original);
        }
    }

    /// Ends a conflict with the editor's version, which the next save writes.
    pub fn keep_mine(&mut self) {
        if let Some(index) = self.troubled()
            && let Some(Trouble::Conflict(bytes)) = self.sheets[index].trouble.take()
        {
            (self.sheets[index].expected, self.sheets[index].saved) = (Some(bytes), None);
        }
    }

    fn troubled(&self) -> Option<usize> {
        self.sheets_in_use()
            .find(|&index| self.sheets[index].trouble.is_some())
    }

    fn label(&self, index: usize) -> String {
        let name = self.sheets[index]
            .watch
            .as_ref()
            .and_then(|watch| watch.path.file_name());
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    fn take_in(&mut self, index: usize, reading: io::Result<Vec<u8>>) -> Option<Trouble> {
        let (label, sheet) = (self.label(index), &self.sheets[index]);
        let bytes = match reading {
            Ok(bytes) if sheet.expected.as_ref() == Some(&bytes) => return None,
            Ok(bytes) => bytes,
            Err(cause) => return Some(Trouble::Gone(cause.to_string())),
        };
        let theirs = match Original::read(&label, bytes) {
            Ok(theirs) => theirs,
            Err(errors) => return Some(Trouble::Broken(errors)),
        };
        // Unfinished work may be carried on in either editor, but what was sound stays.
        let problems = sheet::problems(&theirs.content);
        if !problems.is_empty() && sheet::problems(&sheet.content).is_empty() {
            return Some(Trouble::Broken(theirs.source.locate(problems)));
        }
        if sheet.saved.as_ref() != Some(&sheet.text) && sheet.text != theirs.text {
            return Some(Trouble::Conflict(theirs.bytes));
        }
        self.load(index, theirs);
        self.notices
            .push(format!("{label} changed on disk, and was loaded."));
        None
    }

    fn load(&mut self, index: usize, theirs: Original) {
        self.end_step();
        self.replace(index, theirs.text.clone(), theirs.content.clone());
        self.end_step();
        let sheet = &mut self.sheets[index];
        (sheet.saved, sheet.expected) = (Some(theirs.text.clone()), Some(theirs.bytes.clone()));
        sheet.original = theirs;
    }
}

/// A section's new name picks its format, as on the command line.
fn format_for(path: &Path, sheet: &Sheet) -> SectionFormat {
    let named = path
        .extension()
        .and_then(|ending| SectionFormat::of_ending(ending.to_str()?));
    named
        .filter(|_| matches!(sheet.content, Content::Section(_)))
        // Both kinds of text end in .txt, and a maze that was typed stays as it was typed.
        .filter(|&named| {
            (named, sheet.original.format) != (SectionFormat::PyMazeText, SectionFormat::TextMaze)
        })
        .unwrap_or(sheet.original.format)
}
