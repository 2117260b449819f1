//! Experiments on the memory factor: on Hold, on the clue's timer, and on the clue itself.
//!
//! Every player has a practice area and then two blocks, one under each condition, on two
//! matched sets of areas. Their code decides which set and which condition come first.

mod compare;
mod dealing;
mod enrolment;
mod file;
mod handout;
mod links;
mod own;
mod prepare;
mod primary;
mod protocol;
mod question;
#[cfg(test)]
pub(crate) mod tests;

pub use compare::Compare;
pub use dealing::{BadId, Dealt, NoSeat, RecruiterId};
pub use enrolment::code_in;
pub(crate) use enrolment::{Enrolment, Group};
pub(crate) use file::{FORMAT_VERSION, plain_code};
pub use file::{MAX_PLAYERS, Seat, Study, StudySpec, UnknownCode};
pub use links::{Pass, Secret, SiteAddress, join_secret_in, passes_in};
pub use prepare::{Brief, PrepareError, Prepared, prepare};
pub use primary::Primary;
pub use protocol::{Handover, Protocol};
pub(crate) use question::Topic;
pub use question::{MAX_ANSWER_CHARACTERS, Question, Reply};

const BLOCK_AREAS: usize = 3;

/// The practice area and both blocks.
const AREAS: usize = 1 + 2 * BLOCK_AREAS;

/// 0 for the practice area, then 1 or 2.
pub(crate) fn block_of(area: usize) -> usize {
    area.div_ceil(BLOCK_AREAS)
}
