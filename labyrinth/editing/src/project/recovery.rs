//! Unsaved work as text, for the copy that is kept against a crash.

use std::path::{Path, PathBuf};

use labyrinth_text::Source;
use serde::{Deserialize, Serialize};

use super::sheet::{self, Original};
use super::{Disk, Project, ROOT, Sheet};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    version: u32,
    /// The file that was open, if it had one.
    path: Option<String>,
    text: String,
    /// The name and text of each part with unsaved work.
    parts: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub enum UnsavedError {
    #[error("cannot be read ({0})")]
    Unreadable(#[from] std::io::Error),
    #[error("is from a newer release (version {0})")]
    Newer(u32),
    #[error("is damaged")]
    Damaged,
}

impl Unsaved {
    pub fn to_ron(&self) -> String {
        ron::to_string(self).expect("plain data always encodes")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, UnsavedError> {
        #[derive(Deserialize)]
        #[serde(rename = "Unsaved")]
        struct Versioned {
            version: u32,
        }

        match ron::de::from_bytes(bytes) {
            Ok(Versioned { version }) if version > FORMAT_VERSION => {
                Err(UnsavedError::Newer(version))
            }
            _ => ron::de::from_bytes(bytes)
                .ok()
                .filter(|unsaved: &Self| sheet::parse(&Source::new("", &unsaved.text)).is_ok())
                .ok_or(UnsavedError::Damaged),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().map(Path::new)
    }

    /// The file as it is on disk with the work on top, as a step that undo takes back.
    pub fn project(&self, disk: &'static dyn Disk) -> Option<Project> {
        let mut project = match self.path().and_then(|path| Project::open(disk, path).ok()) {
            Some(project) => project,
            None => {
                let original = Original::read("", self.text.clone().into_bytes()).ok()?;
                let mut project = Project::of(disk, original, self.path().map(PathBuf::from));
                project.sheets[ROOT].saved = None;
                project
            }
        };
        project.retype(ROOT, &self.text);
        for (name, text) in &self.parts {
            if project.sheet_named(name).is_none()
                && let Ok(original) = Original::read(name, text.clone().into_bytes())
            {
                project.sheets.push(Sheet {
                    saved: None,
                    ..Sheet::new(name, original, None)
                });
            }
            project.retype(project.sheet_named(name)?, text);
        }
        project.end_step();
        Some(project)
    }
}

impl Project {
    pub fn unsaved(&self) -> Unsaved {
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
