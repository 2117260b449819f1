//! Joins the survey, the solver, the two players and the shortcut search into one verdict.

use labyrinth_text::{Path, Problem, path};
use serde::{Deserialize, Serialize};

use super::habits::MASH_RUNS;
use super::roles::roles;
use super::slack::has_time;
use super::{
    Cancelled, Cheese, Family, MIN_TIME_FACTOR, Progress, Role, Slack, Solution, Stuck, Tally,
    WINS_NEEDED, advice, play, sample, slack, solve,
};
use crate::{Cell, Fate, Maze, NeedSpec, Outcome, Survey, TerminalSpec};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    #[serde(with = "messages")]
    pub errors: Vec<Problem>,
    #[serde(with = "messages")]
    pub warnings: Vec<Problem>,
    pub solution: Option<Result<Solution, Stuck>>,
    pub slack: Option<Slack>,
    /// In the order of the hazards. Empty until the careful player has been seen to win.
    pub roles: Vec<Role>,
    pub cheese: Option<Cheese>,
}

/// A verdict is encoded only on its way to the editor, which shows messages and not their paths.
mod messages {
    use labyrinth_text::{Path, Problem};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(problems: &[Problem], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(problems.iter().map(|problem| &problem.message))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Problem>, D::Error> {
        let problem = |message: String| Problem::new(Path::default(), message);
        Ok(Vec::deserialize(from)?.into_iter().map(problem).collect())
    }
}

/// Everything that can be proved about a terminal. `maze` is what `spec` builds.
pub fn check(spec: &TerminalSpec, maze: &Maze, progress: &Progress) -> Result<Verdict, Cancelled> {
    judge(spec, maze, Errors::All, progress, &mut |_| {})
}

/// [`check`], which also shows `so_far` the verdict after the solver, after the players, and
/// as soon as the first few runs of the search have found a shortcut.
pub fn check_in_stages(
    spec: &TerminalSpec,
    maze: &Maze,
    progress: &Progress,
    mut so_far: impl FnMut(&Verdict),
) -> Result<Verdict, Cancelled> {
    judge(spec, maze, Errors::AllInStages, progress, &mut so_far)
}

/// Whether [`check`] would find no error. It stops at the first.
pub(crate) fn passes(
    spec: &TerminalSpec,
    maze: &Maze,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    let verdict = judge(spec, maze, Errors::First, progress, &mut |_| {})?;
    Ok(verdict.errors.is_empty())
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
    let mut verdict = Verdict::default();
    if maze.solution().is_some() && Solution::stored(maze).is_none() {
        let message = "this script does not win; `labyrinth slack` gives one that does";
        verdict
            .warnings
            .push(Problem::new(path!["solution"], message));
    }

    let solution = solve(maze, progress)?;
    verdict.errors.extend(match &solution {
        Ok(_) => None,
        Err(_) if survey.route.is_empty() => Some(advice::no_route(maze)),
        Err(stuck) => Some(advice::no_script(maze, &survey, stuck)),
    });
    verdict.solution = Some(solution.clone());
    if survey.route.is_empty() || settled(&verdict) {
        return Ok(verdict);
    }

    so_far(&verdict);

    let slack = slack(maze, solution.as_ref().ok(), progress)?;
    let median = slack.careful.median();
    verdict
        .errors
        .extend(slack_errors(maze, &slack.careful, needs));
    verdict.errors.extend(naive_errors(spec, maze));
    // A plan that copes with them makes these the maze's idea, and no fault.
    if slack.careful.wins() < WINS_NEEDED {
        verdict.warnings.extend(route_warnings(spec, &survey));
    }
    if settled(&verdict) {
        return Ok(verdict);
    }
    if 2 * slack.careful.wins() > slack.careful.tries() && wanted != Errors::First {
        verdict.roles = roles(maze, &slack, progress)?;
    }
    if !verdict.roles.is_empty() && !verdict.roles.iter().any(|role| role.matters()) {
        let message = "no hazard matters: both players do as well with any one taken away";
        verdict
            .warnings
            .push(Problem::new(path!["hazards"], message));
    }
    verdict.slack = Some(slack);
    if spec.teaching.is_some() {
        return Ok(verdict);
    }

    so_far(&verdict);

    if wanted == Errors::AllInStages {
        let glimpse = sample(maze, GLIMPSE_RUNS, None, progress)?;
        if let Some(shortcut) = advice::shortcut(maze, &survey, median, &glimpse, needs) {
            let mut early = verdict.clone();
            early.errors.push(shortcut);
            early.cheese = Some(glimpse);
            so_far(&early);
        }
    }

    let stops_after = (wanted == Errors::First).then(|| needs.mash_wins());
    let found = sample(maze, usize::MAX, stops_after, progress)?;
    verdict
        .errors
        .extend(advice::shortcut(maze, &survey, median, &found, needs));
    verdict.cheese = Some(found);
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

fn slack_errors(maze: &Maze, careful: &Tally, needs: Needs) -> Vec<Problem> {
    let mut errors = Vec::new();
    let wins = format!(
        "the careful player wins {} of {} tries",
        careful.wins(),
        careful.tries()
    );
    let losses = careful.losses_in_words().unwrap_or_default();
    let (place, remedy) = match careful.losses().first() {
        Some((loss, _)) if loss.fate != Fate::Late => (
            ring_path(loss.cell),
            "Leave more room for error there, or write a `solution`",
        ),
        _ => (path!["time_limit_s"], "Give it more time"),
    };
    let losses = format!("{losses}. {remedy}");
    match careful.median() {
        _ if careful.wins() < needs.slack_wins => {
            let message = format!("{wins} and needs {}: {losses}", needs.slack_wins);
            errors.push(Problem::new(place, message));
        }
        // No need can waive this: what was not measured is not fair.
        None => {
            let message =
                format!("{wins}, too few to tell whether the time limit is fair: {losses}");
            errors.push(Problem::new(place, message));
        }
        Some(_) => {}
    }
    if let Some(median) = careful
        .median()
        .filter(|&m| !has_time(maze, m, needs.time_factor))
    {
        let message = format!(
            "the time limit is under {} times the careful player's median of {:.1} s; give at least {} s",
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

impl Verdict {
    /// What was measured, in one line.
    pub fn summary(&self) -> String {
        let solved = self.solution.as_ref().map(|solution| match solution {
            Ok(solution) => format!("solved in {:.1} s", solution.time.seconds()),
            Err(_) => "no script found".to_owned(),
        });
        let slack = self.slack.as_ref().map(
            |Slack {
                 careful, heedless, ..
             }| {
                let median =
                    (careful.median()).map(|median| format!(", median {:.1} s", median.seconds()));
                format!(
                    "the careful player wins {} of {}{}; the heedless one wins {}",
                    careful.wins(),
                    careful.tries(),
                    median.unwrap_or_default(),
                    heedless.wins()
                )
            },
        );
        let cheese = self.slack.as_ref().map(|_| match &self.cheese {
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
