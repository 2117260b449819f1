//! Why a recording, or a part of one, cannot be read.

use super::FORMAT_VERSION;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    #[error("this is not a Labyrinth recording")]
    NotARecording,
    #[error(
        "it has recording format version {0}, and this release reads up to version {FORMAT_VERSION}"
    )]
    Newer(u16),
    #[error("the recording is cut off inside its header, so nothing in it can be read")]
    CutInHeader,
    #[error("the recording is damaged at byte {at}: {cause}")]
    Damaged { at: usize, cause: Flaw },
}

/// What is wrong with one record.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("a checksum does not match")]
    Checksum,
    #[error("a record has the wrong shape")]
    Shape,
    #[error("a record does not unpack to the size that it states")]
    StatedSize,
    #[error("it would unpack to far more than any run needs")]
    TooLarge,
    #[error("it holds more than the limit of {0} records")]
    TooManyRecords(usize),
    #[error("it holds more than the limit of {0} events")]
    TooManyEvents(usize),
    #[error("it does not begin with a header")]
    NoHeader,
    #[error("a full view is missing")]
    NoFullView,
    #[error("a chunk has an impossible length")]
    ChunkLength,
    #[error("its events or views are out of order")]
    Order,
    #[error("an event or a view does not fit the campaign")]
    Misfit,
    #[error("a view does not follow from the last")]
    Patch,
    /// In the words of the reader of JSON, of campaigns or of stored runs.
    #[error("{0}")]
    Content(String),
}

impl Flaw {
    pub(super) fn content(cause: impl ToString) -> Self {
        Self::Content(cause.to_string())
    }

    pub(super) fn at(self, at: usize) -> RecordingError {
        RecordingError::Damaged { at, cause: self }
    }
}
