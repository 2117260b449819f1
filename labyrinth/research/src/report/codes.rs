//! Which of a study's codes came back, and how.

use crate::report::run::ReportedRun;
use crate::study::Group;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Finished,
    Unfinished,
    Missing,
    /// It was played to the end more than once.
    Repeated,
    /// It was begun more than once.
    Restarted,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Unfinished => "unfinished",
            Self::Missing => "missing",
            Self::Repeated => "repeated",
            Self::Restarted => "restarted",
        }
    }
}

/// In the order of the study file.
pub(super) struct Codes<'a>(pub Vec<(&'a str, Group, Standing)>);

impl<'a> Codes<'a> {
    /// `runs` are all of one study.
    pub fn of(codes: &'a [String], runs: &[&ReportedRun]) -> Self {
        let entry = |(seat, code): (usize, &'a String)| {
            let own = runs
                .iter()
                .filter(|run| run.enrolment.as_ref().is_some_and(|e| e.code == *code));
            let finished = own.clone().filter(|run| run.outcome.is_some()).count();
            let standing = match (own.count(), finished) {
                (0, _) => Standing::Missing,
                (1, 0) => Standing::Unfinished,
                (1, _) => Standing::Finished,
                (_, 0 | 1) => Standing::Restarted,
                _ => Standing::Repeated,
            };
            (code.as_str(), Group::of_seat(seat), standing)
        };
        Self(codes.iter().enumerate().map(entry).collect())
    }

    pub fn with(&self, wanted: Standing) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .filter(move |entry| entry.2 == wanted)
            .map(|entry| entry.0)
    }

    pub fn standing_of(&self, code: &str) -> Option<Standing> {
        self.0
            .iter()
            .find(|entry| entry.0 == code)
            .map(|entry| entry.2)
    }
}
