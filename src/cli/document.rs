//! Opens a FILE argument, whatever kind of content it holds.

use std::path::{Path, PathBuf};

use labyrinth_rules::kind::{Kind, kind_of};
use labyrinth_text::Source;

use super::Failure;
use crate::store;

/// A content file's text, not yet parsed.
pub struct Document {
    pub(crate) path: PathBuf,
    pub(crate) source: Source,
    pub(crate) kind: Kind,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::of(path, store::read_source(path)?)
    }

    pub(super) fn of(path: &Path, source: Source) -> Result<Self, Failure> {
        let kind = kind_of(&source).map_err(|cause| Failure::file(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            source,
            kind,
        })
    }

    /// Opens the FILE of a command that works on one kind only.
    pub(crate) fn open_as(path: &Path, wanted: Kind) -> Result<Self, Failure> {
        let document = Self::open(path)?;
        if document.kind != wanted {
            let (found, wanted) = (document.kind.name(), wanted.name());
            let cause = format!("this is a {found}, and the command needs a {wanted}");
            return Err(Failure::file(path, cause));
        }
        Ok(document)
    }
}
