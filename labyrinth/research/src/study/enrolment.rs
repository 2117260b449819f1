//! What a recording says of the study that it belongs to, so that a report needs no study file.

use serde::{Deserialize, Serialize};

use super::own::OwnQuestion;
use super::{BLOCK_AREAS, Compare, Primary, block_of};
use labyrinth_rules::save::Labels;

const CODE_LABEL: &str = "study_code";
const PLAN_LABEL: &str = "study";

/// The code of the player whose run has these labels, if it is a study's.
pub fn code_in(labels: &Labels) -> Option<&str> {
    labels.get(CODE_LABEL).map(String::as_str)
}

/// One of the four orders that balance which condition and which set of areas come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub aided_first: bool,
    pub set_a_first: bool,
}

impl Group {
    pub const COUNT: usize = 4;

    /// Each two codes in a row balance both the order and the set that is aided.
    pub fn of_seat(seat: usize) -> Self {
        Self {
            aided_first: seat.is_multiple_of(2),
            set_a_first: seat % Self::COUNT < 2,
        }
    }

    /// Where the study file has the area that this group plays in a place.
    pub fn place_in_file(self, played: usize) -> usize {
        match (self.set_a_first, block_of(played)) {
            (false, 1) => played + BLOCK_AREAS,
            (false, 2) => played - BLOCK_AREAS,
            _ => played,
        }
    }

    /// The block, 1 or 2, that is aided.
    pub fn aided_block(self) -> usize {
        if self.aided_first { 1 } else { 2 }
    }

    pub fn describe(self, compare: Compare) -> String {
        let (sets, labels) = (["A", "B"], compare.wording().labels);
        let (set, label) = (
            usize::from(!self.set_a_first),
            usize::from(!self.aided_first),
        );
        format!(
            "set {} ({}), then set {} ({})",
            sets[set],
            labels[label],
            sets[1 - set],
            labels[1 - label]
        )
    }
}

/// What was fixed before anybody played. It is stored as JSON, in a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub version: u32,
    #[serde(default, skip_serializing_if = "Compare::is_hold")]
    pub compare: Compare,
    pub primary: Primary,
    pub margin: f64,
    pub codes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub consent: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<OwnQuestion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub completion_code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub completion_url: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Enrolment {
    pub plan: Plan,
    pub code: String,
    pub group: Group,
}

impl Enrolment {
    pub fn labels(plan: &Plan, code: &str) -> Labels {
        let plan = serde_json::to_string(plan).expect("plain data always encodes");
        Labels::from([
            (PLAN_LABEL.to_owned(), plan),
            (CODE_LABEL.to_owned(), code.to_owned()),
        ])
    }

    pub fn of_labels(labels: &Labels) -> Option<Self> {
        let plan: Plan = serde_json::from_str(labels.get(PLAN_LABEL)?).ok()?;
        let code = labels.get(CODE_LABEL)?.clone();
        let group = Group::of_seat(plan.codes.iter().position(|known| *known == code)?);
        Some(Self { plan, code, group })
    }
}
