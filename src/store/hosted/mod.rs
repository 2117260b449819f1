//! The files of a site and of a study by link, as `study --web` writes them and `serve` uses them.

mod returned;
mod site;

use std::path::PathBuf;

pub use returned::{AppendError, Returned};
pub use site::Site;

const CODES_FILE: &str = "codes.csv";
const LINKS_FILE: &str = "links.csv";

/// The folder that `study` writes. Only its site and its study file are for players' eyes.
#[derive(Clone, Debug)]
pub struct StudyFolder(pub PathBuf);

impl StudyFolder {
    pub const STUDY_FILE: &str = "study.ron";

    /// A study's site has a study file too, so that alone does not tell.
    pub fn is_one(&self) -> bool {
        self.codes_file().exists() || self.links_file().exists()
    }

    pub fn study_file(&self) -> PathBuf {
        self.0.join(Self::STUDY_FILE)
    }

    pub fn codes_file(&self) -> PathBuf {
        self.0.join(CODES_FILE)
    }

    /// Each player's own link.
    pub fn links_file(&self) -> PathBuf {
        self.0.join(LINKS_FILE)
    }

    /// The one link for everybody.
    pub fn everybody_file(&self) -> PathBuf {
        self.0.join("everybody.txt")
    }

    /// Who has come by that link, and the code that each was given.
    pub fn dealt_file(&self) -> PathBuf {
        self.0.join("dealt.csv")
    }

    pub fn site_folder(&self) -> PathBuf {
        self.0.join("site")
    }

    pub fn returned_folder(&self) -> PathBuf {
        self.0.join("returned")
    }

    /// `code` must be one of the study's own, which are all safe as a folder's name.
    pub fn returned_by(&self, code: &str) -> Returned {
        Returned(self.returned_folder().join(code))
    }
}
