//! `check` on a terminal.

use labyrinth_terminals::TerminalSpec;
use labyrinth_terminals::fairness::{Cancelled, Progress, Verdict, check_in_stages};

/// The spec without what cannot change its verdict.
pub fn essence(spec: &TerminalSpec) -> TerminalSpec {
    TerminalSpec {
        version: 1,
        name: String::new(),
        idea: None,
        clue_time_s: 1.0,
        ..spec.clone()
    }
}

/// `so_far` hears the verdict after each stage.
pub fn check_terminal(
    spec: &TerminalSpec,
    progress: &Progress,
    so_far: impl FnMut(&Verdict),
) -> Result<Verdict, Cancelled> {
    match spec.build() {
        Ok(maze) => check_in_stages(spec, &maze, progress, so_far),
        Err(errors) => Ok(Verdict {
            errors,
            ..Verdict::default()
        }),
    }
}
