//! Opens a FILE argument, whatever kind of content it holds. A shared puzzle's code serves as one too.

use std::path::{Path, PathBuf};

use labyrinth_rules::kind::{Kind, kind_of};
use labyrinth_rules::share::{self, Rival, Shared};
use labyrinth_text::Source;

use super::{Failure, tell};
use crate::opening;

/// A content file's text, not yet parsed.
pub struct Document {
    pub(crate) path: PathBuf,
    pub(crate) source: Source,
    pub(crate) kind: Kind,
    /// Present if it is a code. `source` is then its terminal, written out.
    pub(crate) shared: Option<Shared>,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::of(path, opening::source_of(path)?)
    }

    pub(super) fn of(path: &Path, source: Source) -> Result<Self, Failure> {
        if share::is_code(source.text()) {
            let shared = opening::shared_in(&source)?;
            if *shared.rival() == Rival::Unproved {
                tell(format_args!("warning: {}", opening::UNPROVED_GHOST));
            }
            return Ok(Self {
                path: source.name().into(),
                source: Source::new(source.name(), &shared.puzzle().spec.to_ron()),
                kind: Kind::Terminal,
                shared: Some(shared),
            });
        }
        let kind = kind_of(&source).map_err(|cause| Failure::file(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            source,
            kind,
            shared: None,
        })
    }

    /// Opens the FILE of a command that works on one kind only.
    pub(crate) fn open_as(path: &Path, wanted: Kind) -> Result<Self, Failure> {
        let document = Self::open(path)?;
        if document.kind != wanted {
            let (found, wanted) = (document.kind.name(), wanted.name());
            let cause = format!("this is a {found}, and the command needs a {wanted}");
            return Err(Failure::file(&document.path, cause));
        }
        Ok(document)
    }
}
