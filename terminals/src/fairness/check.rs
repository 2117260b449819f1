//! Joins the survey, the solver, the modelled player and the shortcut search into one verdict.

use super::habits::MASH_RUNS;
use super::slack::WINS_NEEDED;
use super::{
    Cancelled, Cheese, Family, Progress, Slack, Solution, Stuck, advice, cheese, play, sample,
    slack, solve,
};
use crate::physics::Met;
use crate::{Cell, Maze, NeedSpec, Outcome, Survey, TerminalSpec};
use labyrinth_text::path;
use labyrinth_text::{Path, Problem};

/// The time limit must be at least this many times the modelled player's median.
pub const MIN_TIME_FACTOR: f32 = 1.3;

const MAX_MASH_PERCENT: f32 = 1.0;

/// Enough to catch a maze that falls to almost anything, as most first drafts do.
const GLIMPSE_RUNS: usize = 30;

/// What a maze has to show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub slack_wins: u32,
    pub time_factor: f32,
    mash_percent: f32,
}

impl Needs {
    pub const USUAL: Self = Self {
        slack_wins: WINS_NEEDED,
        time_factor: MIN_TIME_FACTOR,
        mash_percent: MAX_MASH_PERCENT,
    };

    fn of(spec: &TerminalSpec) -> Self {
        spec.needs
            .iter()
            .fold(Self::USUAL, |needs, need| match *need {
                NeedSpec::SlackWins { at_least, .. } => Self {
                    slack_wins: at_least as u32,
                    ..needs
                },
                NeedSpec::TimeFactor { at_least, .. } => Self {
                    time_factor: at_least,
                    ..needs
                },
                NeedSpec::MashPercent { at_most, .. } => Self {
                    mash_percent: at_most,
                    ..needs
                },
            })
    }

    pub fn mash_wins(self) -> u32 {
        (self.mash_percent * MASH_RUNS as f32 / 100.0) as u32
    }
}

/// Any error fails the maze. A search that had no need to run is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub solution: Option<Result<Solution, Stuck>>,
    pub slack: Option<Slack>,
    pub cheese: Option<Cheese>,
}

/// Everything that can be proved about a terminal. `maze` is what `spec` builds.
pub fn check(spec: &TerminalSpec, maze: &Maze, progress: &Progress) -> Result<Verdict, Cancelled> {
    judge(spec, maze, Errors::All, progress, &mut |_| {})
}

/// [`check`], which also shows `so_far` the verdict after the solver, after the modelled player, and
/// as soon as the first few runs of the search have found a shortcut.
pub fn check_in_stages(
    spec: &TerminalSpec,
    maze: &Maze,
    progress: &Progress,
    mut so_far: impl FnMut(&Verdict),
) -> Result<Verdict, Cancelled> {
    judge(spec, maze, Errors::AllInStages, progress, &mut so_far)
}

/// Whether [`check`] would have neither error nor warning. It stops at the first.
pub(crate) fn passes(
    spec: &TerminalSpec,
    maze: &Maze,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    let verdict = judge(spec, maze, Errors::First, progress, &mut |_| {})?;
    Ok(verdict.errors.is_empty() && verdict.warnings.is_empty())
}

#[derive(Clone, Copy, PartialEq)]
enum Errors {
    All,
    AllInStages,
    First,
}

fn judge(
    spec: &TerminalSpec,
    maze: &Maze,
    wanted: Errors,
    progress: &Progress,
    so_far: &mut dyn FnMut(&Verdict),
) -> Result<Verdict, Cancelled> {
    let settled = |verdict: &Verdict| wanted == Errors::First && !verdict.errors.is_empty();
    let needs = Needs::of(spec);
    let survey = maze.survey();
    let mut verdict = Verdict {
        warnings: route_warnings(spec, &survey),
        ..Verdict::default()
    };

    let solution = solve(maze, progress)?;
    verdict.errors.extend(match &solution {
        Ok(_) => None,
        Err(_) if survey.route.is_empty() => Some(advice::no_route(maze)),
        Err(stuck) => Some(Problem::new(
            ring_path(stuck.cell),
            format!("no lever script wins; {stuck}"),
        )),
    });
    let mut met = solution
        .as_ref()
        .map_or(Met::default(), |solution| solution.met);
    verdict.solution = Some(solution);
    if survey.route.is_empty() || settled(&verdict) {
        return Ok(verdict);
    }

    so_far(&verdict);

    let slack = slack(maze, progress)?;
    verdict.errors.extend(slack_errors(maze, &slack, needs));
    verdict.errors.extend(naive_errors(spec, maze));
    verdict.slack = Some(slack);
    met = met.and(slack.met);
    if settled(&verdict) {
        return Ok(verdict);
    }

    so_far(&verdict);

    if wanted == Errors::AllInStages && spec.teaching.is_none() {
        let glimpse = sample(maze, GLIMPSE_RUNS, None, progress)?;
        if let Some(shortcut) = advice::shortcut(maze, &survey, &slack, &glimpse, needs) {
            let mut early = verdict.clone();
            early.errors.push(shortcut);
            early.cheese = Some(glimpse);
            so_far(&early);
        }
    }

    // A teaching maze is searched only to see whether play meets its hazards.
    if spec.teaching.is_none() || unmet_hazards(maze, met).next().is_some() {
        let found = match wanted {
            Errors::All | Errors::AllInStages => cheese(maze, progress)?,
            Errors::First => sample(maze, usize::MAX, Some(needs.mash_wins()), progress)?,
        };
        met = met.and(found.met);
        if spec.teaching.is_none() {
            let shortcut = advice::shortcut(maze, &survey, &slack, &found, needs);
            verdict.errors.extend(shortcut);
            verdict.cheese = Some(found);
        }
    }
    verdict.warnings.extend(unmet_hazards(maze, met));
    Ok(verdict)
}

pub(super) fn ring_path(cell: Cell) -> Path {
    path!["rings", usize::from(cell.ring.saturating_sub(1))]
}

fn route_warnings(spec: &TerminalSpec, survey: &Survey) -> Vec<Problem> {
    let at_gap = |cell: Cell, message: String| {
        let gaps = spec
            .rings
            .get(usize::from(cell.ring) - 1)
            .map_or(&[][..], |ring| &ring.gaps);
        let entry = gaps
            .iter()
            .position(|&gap| gap == i64::from(cell.index))
            .unwrap_or(0);
        Problem::new(ring_path(cell).then("gaps").then(entry), message)
    };
    let drop_outs = survey.drop_outs.iter().map(|&cell| {
        let above = cell.inward();
        at_gap(cell, format!("drop-out: the route crosses {above}, where the ball can fall through this gap into {cell}"))
    });
    let unbacked = survey.unbacked_gaps.iter().map(|&cell| {
        at_gap(cell, format!("unbacked inward gap: the route turns inward at {cell}, with no wall just past it to lift the ball"))
    });
    drop_outs.chain(unbacked).collect()
}

fn slack_errors(maze: &Maze, slack: &Slack, needs: Needs) -> Vec<Problem> {
    let mut errors = Vec::new();
    if slack.wins < needs.slack_wins {
        let late = slack.finishes - slack.wins;
        let lost = slack.tries - slack.finishes;
        let message = format!(
            "the modelled player wins {} of {} tries and needs {}: {late} were too slow, and \
             {lost} never got out",
            slack.wins, slack.tries, needs.slack_wins
        );
        errors.push(Problem::new(
            path![if late > lost { "time_limit_s" } else { "rings" }],
            message,
        ));
    }
    if let Some(median) = slack.median
        && maze.time_limit().seconds() < median.seconds() * needs.time_factor
    {
        let message = format!(
            "the time limit is under {} times the modelled player's median of {:.1} s; give at least {} s",
            needs.time_factor,
            median.seconds(),
            super::propose_time_limit_s(median, needs.time_factor)
        );
        errors.push(Problem::new(path!["time_limit_s"], message));
    }
    errors
}

fn naive_errors(spec: &TerminalSpec, maze: &Maze) -> Vec<Problem> {
    let wins = |(at, naive): (usize, &crate::NaiveSpec)| {
        let played = play(maze, &naive.lever.parse().ok()?);
        let message = format!(
            "this naive script must fail, and it wins in {:.1} s",
            played.time.seconds()
        );
        (played.outcome == Outcome::Solved)
            .then(|| Problem::new(path!["naive", at, "lever"], message))
    };
    spec.naive.iter().enumerate().filter_map(wins).collect()
}

fn unmet_hazards(maze: &Maze, met: Met) -> impl Iterator<Item = Problem> {
    let unmet = maze
        .hazards()
        .iter()
        .enumerate()
        .filter(move |&(at, _)| !met.has(at));
    unmet.map(|(at, hazard)| {
        let message = format!(
            "no run ever meets the {} at {}",
            hazard.kind(),
            hazard.cell()
        );
        Problem::new(path!["hazards", at], message)
    })
}

impl Verdict {
    /// What was measured, in one line.
    pub fn summary(&self) -> String {
        let solved = self.solution.as_ref().map(|solution| match solution {
            Ok(solution) => format!("solved in {:.1} s", solution.time.seconds()),
            Err(_) => "no script found".to_owned(),
        });
        let slack = self.slack.map(|slack| {
            let median = slack
                .median
                .map(|median| format!(", median {:.1} s", median.seconds()));
            format!(
                "the modelled player wins {} of {}{}",
                slack.wins,
                slack.tries,
                median.unwrap_or_default()
            )
        });
        let cheese = self.slack.map(|_| match &self.cheese {
            Some(found) => {
                let wins: usize = Family::ALL
                    .iter()
                    .map(|&family| found.hits_of(family).count())
                    .sum();
                format!("{wins} of {} shallow runs win", found.runs())
            }
            None => "teaching, so shortcuts are allowed".to_owned(),
        });
        [solved, slack, cheese]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("; ")
    }
}
