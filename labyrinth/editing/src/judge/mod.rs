//! Puts what is being edited before the rule crates' checks, and gathers what they say.

mod court;
mod review;
mod verdict;

pub use court::CourtReport;
pub use review::{Report, Subject};
pub use verdict::{check_terminal, essence};

use labyrinth_rules::floor::Fault;
use labyrinth_rules::grid::Square;
use labyrinth_text::Problem;
use serde::{Deserialize, Serialize};

/// One thing that a check has to say, and the square that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub message: String,
    pub square: Option<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self {
            square: crate::draft::section::square_of(&problem),
            message: problem.message,
        }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self {
            square: fault.square,
            message: fault.message,
        }
    }
}

impl Findings {
    pub fn of<F: Into<Finding>>(errors: Vec<F>, warnings: Vec<F>) -> Self {
        let mut findings = Self::default();
        findings.add(errors, warnings);
        findings
    }

    fn add<F: Into<Finding>>(&mut self, errors: Vec<F>, warnings: Vec<F>) {
        self.errors.extend(errors.into_iter().map(Into::into));
        self.warnings.extend(warnings.into_iter().map(Into::into));
    }
}
