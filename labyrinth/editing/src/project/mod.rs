//! What is open in the editor: a terminal, a section, a court, or a campaign with the files that it names.
//!
//! The text is the truth. An edit is a new value, which is merged into the text; undo, saving and
//! recovery then deal with text alone.

mod disk;
mod history;
mod parts;
mod recovery;
mod saving;
mod sheet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use labyrinth_rules::campaign::Content;
use labyrinth_text::{Diagnostic, MAX_RON_BYTES, Source};

pub use disk::Disk;
pub use history::Direction;
pub use parts::{HOME, Piece, PieceError};
pub use recovery::{Unsaved, UnsavedError};
pub use saving::{SaveError, Trouble};
pub use sheet::Unwritable;

use crate::merge::merge;
use disk::Watch;
use history::History;
use sheet::Original;

/// The sheet of the file that was opened. A campaign's parts follow it.
const ROOT: usize = 0;

pub struct Project {
    disk: &'static dyn Disk,
    /// `None` until new or built-in content is first saved.
    path: Option<PathBuf>,
    sheets: Vec<Sheet>,
    /// Parts that the campaign names and that could not be read, with the cause.
    unread: BTreeMap<String, (PieceError, Watch)>,
    history: History,
    revision: u64,
    notices: Vec<String>,
}

struct Sheet {
    /// As the campaign names it. Empty for the root.
    name: String,
    text: String,
    content: Content,
    original: Original,
    /// The text that would not be lost by closing.
    saved: Option<String>,
    /// What a save may write over without asking.
    expected: Option<Vec<u8>>,
    watch: Option<Watch>,
    trouble: Option<Trouble>,
}

impl Sheet {
    fn new(name: &str, original: Original, path: Option<&Path>) -> Self {
        Self {
            name: name.to_owned(),
            text: original.text.clone(),
            content: original.content.clone(),
            saved: Some(original.text.clone()),
            expected: path.map(|_| original.bytes.clone()),
            watch: path.map(|path| Watch::new(path, Some(original.bytes.clone()))),
            trouble: None,
            original,
        }
    }

    fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.text) || matches!(self.trouble, Some(Trouble::Gone(_)))
    }
}

impl Project {
    /// Content that has no file yet.
    pub fn new(disk: &'static dyn Disk, content: Content) -> Self {
        Self::of(disk, Original::of(content), None)
    }

    /// Opens a file whose syntax is sound, even if its meaning is not.
    pub fn open(disk: &'static dyn Disk, path: &Path) -> Result<Self, Vec<Diagnostic>> {
        let name = path.display().to_string();
        let unreadable = |cause| {
            vec![Diagnostic::about_file(
                &name,
                format!("cannot be read: {cause}"),
            )]
        };
        let original = Original::read(&name, disk.read(path).map_err(unreadable)?)?;
        Ok(Self::of(disk, original, Some(disk.absolute(path))))
    }

    fn of(disk: &'static dyn Disk, original: Original, path: Option<PathBuf>) -> Self {
        let mut project = Self {
            disk,
            sheets: vec![Sheet::new("", original, path.as_deref())],
            path,
            unread: BTreeMap::new(),
            history: History::default(),
            revision: 0,
            notices: Vec::new(),
        };
        project.read_parts();
        project
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// As it is typed: a campaign's parts may be names of files.
    pub fn content(&self) -> &Content {
        &self.sheets[ROOT].content
    }

    pub fn text(&self) -> &str {
        &self.sheets[ROOT].text
    }

    /// Changes whenever the content may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.sheets_in_use()
            .any(|index| self.sheets[index].is_unsaved())
    }

    /// What the author should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Edits join one step of undo until [`Self::end_step`].
    pub fn set_content(&mut self, content: Content) {
        self.edit(ROOT, content);
    }

    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    pub fn can(&self, direction: Direction) -> bool {
        self.history.can(direction)
    }

    /// Undoes or redoes one step.
    pub fn travel(&mut self, direction: Direction) {
        let mut texts: Vec<_> = self
            .sheets
            .iter_mut()
            .map(|sheet| &mut sheet.text)
            .collect();
        for index in self.history.travel(direction, &mut texts) {
            let sheet = &mut self.sheets[index];
            sheet.content = sheet::parse(&Source::new("", &sheet.text))
                .expect("only sound text is ever recorded");
        }
        self.changed();
    }

    fn edit(&mut self, index: usize, content: Content) {
        let sheet = &self.sheets[index];
        if sheet.content == content {
            return;
        }
        let (before, after) = (sheet::tidy(&sheet.content), sheet::tidy(&content));
        // Content with a NaN in it never equals itself.
        if before == after {
            return;
        }
        let merged = merge(&sheet.text, &before, &after);
        if let Some(text) = merged.filter(|text| sheet::means(text, &content)) {
            return self.replace(index, text, content);
        }
        match sheet::parse(&Source::new("", &after)) {
            Ok(content) => {
                self.notices.push(
                    "This change needed the file laid out afresh. Undo brings back its comments."
                        .into(),
                );
                self.replace(index, after, content);
            }
            Err(_) if after.len() > MAX_RON_BYTES => {
                self.notices.push(format!(
                    "That would pass the limit of {} MiB for a file.",
                    MAX_RON_BYTES >> 20
                ));
            }
            Err(error) => self
                .notices
                .push(format!("That change cannot be written: {}.", error.message)),
        }
    }

    fn replace(&mut self, index: usize, text: String, content: Content) {
        let sheet = &mut self.sheets[index];
        if sheet.text != text {
            self.history.record(index, &sheet.text, &text);
            (sheet.text, sheet.content) = (text, content);
            self.changed();
        }
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.read_parts();
    }
}
