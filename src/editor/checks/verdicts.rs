//! `check` on terminals: solve, slack and cheese, started again by every edit that could matter.

use std::collections::VecDeque;

use labyrinth_editing::judge::{check_terminal, essence};
use labyrinth_terminals::TerminalSpec;
use labyrinth_terminals::fairness::{Status, Verdict};

use super::SETTLING;
use crate::jobs::{Instant, Job, Priority};

/// Verdicts that are kept, for undo and for the other areas of the longest campaign.
const REMEMBERED: usize = 400;

/// How far the check of a terminal has got.
#[derive(Clone, Copy)]
pub enum Standing<'a> {
    Waiting,
    /// With what is known so far.
    Running(Status, &'a Verdict),
    Done(&'a Verdict),
}

impl<'a> Standing<'a> {
    pub fn verdict(self) -> Option<&'a Verdict> {
        match self {
            Self::Waiting => None,
            Self::Running(_, verdict) | Self::Done(verdict) => Some(verdict),
        }
    }
}

#[derive(Default)]
pub struct Verdicts {
    done: VecDeque<(TerminalSpec, Verdict)>,
    wanted: Option<Wanted>,
}

struct Wanted {
    spec: TerminalSpec,
    since: Instant,
    job: Option<Job<(Verdict, bool)>>,
    so_far: Verdict,
}

impl Verdicts {
    /// Call every frame with the terminal that matters most, or with `None` to free the cores.
    pub fn pursue(&mut self, spec: Option<&TerminalSpec>) {
        let spec = spec
            .filter(|spec| !matches!(self.standing(spec), Standing::Done(_)))
            .map(essence);
        if self.wanted.as_ref().map(|wanted| &wanted.spec) != spec.as_ref() {
            self.wanted = spec.map(|spec| Wanted {
                spec,
                since: Instant::now(),
                job: None,
                so_far: Verdict::default(),
            });
        }
        let Some(wanted) = self
            .wanted
            .as_mut()
            .filter(|wanted| wanted.since.elapsed() >= SETTLING)
        else {
            return;
        };
        let job = wanted.job.get_or_insert_with(|| start(wanted.spec.clone()));
        let Some((verdict, is_last)) = job.news() else {
            return;
        };
        wanted.so_far = verdict;
        if let Some(Wanted { spec, so_far, .. }) = self.wanted.take_if(|_| is_last) {
            self.done.push_front((spec, so_far));
            self.done.truncate(REMEMBERED);
        }
    }

    pub fn standing(&self, spec: &TerminalSpec) -> Standing<'_> {
        let spec = essence(spec);
        if let Some((_, verdict)) = self.done.iter().find(|(done, _)| *done == spec) {
            return Standing::Done(verdict);
        }
        match &self.wanted {
            Some(Wanted {
                spec: wanted,
                job: Some(job),
                so_far,
                ..
            }) if *wanted == spec => Standing::Running(job.status(), so_far),
            _ => Standing::Waiting,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.wanted
            .as_ref()
            .is_some_and(|wanted| wanted.job.is_some())
    }
}

/// Each report says whether it is the last, so that a check that dies is never taken for a pass.
fn start(spec: TerminalSpec) -> Job<(Verdict, bool)> {
    Job::apart(Priority::Search, spec, |spec, progress, report| {
        let so_far = |verdict: &Verdict| _ = report((verdict.clone(), false));
        if let Ok(verdict) = check_terminal(&spec, progress, so_far) {
            report((verdict, true));
        }
    })
}
