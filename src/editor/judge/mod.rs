//! Runs the rule crates' checks in the background, and remembers what they said.

mod reviews;
mod verdicts;

pub use reviews::{Report, Reviews};
pub use verdicts::{Standing, Verdicts};

use std::time::Duration;

use labyrinth_rules::grid::Square;
use labyrinth_rules::section::Fault;
use labyrinth_text::Problem;

/// A long check waits for this long a pause in the editing, so that a drag does not start dozens.
const SETTLING: Duration = Duration::from_millis(200);

/// One thing that a check has to say, and the square that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub message: String,
    pub square: Option<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self {
            square: super::draft::section::square_of(&problem),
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
