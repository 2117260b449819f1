//! Finds what is most worth changing in a playtest. docs/playtests.md states each rule.

use labyrinth_rules::clue;
use labyrinth_rules::grid::Square;
use labyrinth_terminals::{Failure, Ticks};
use serde::Serialize;

use super::choices::Choice;
use super::cohort::{Entry, grouped};
use super::playtest::ModelTimes;
use super::run::ReportedRun;
use super::versions::Version;
use crate::measures::{Attempt, AttemptEnd, Stay, Turn, mean, share};
use crate::stats::chance_of_at_least;

const MOST_FINDINGS: usize = 3;

/// Nothing is made of what befell fewer players.
const FEWEST_PLAYERS: usize = 3;

/// A mishap is the area's doing once it befalls this share of the players.
const MANY: f64 = 1.0 / 3.0;
const MOST: f64 = 0.5;

/// So many choices after reading it, a clue that was taken in is still fresh.
const FRESH_CHOICES: usize = 3;

/// Losses or catches in one area, from which a player counts as stuck.
const STUCK_AFTER: usize = 4;

/// The level of the tests. It is strict, since every area and junction is tested.
const LEVEL: f64 = 0.005;

/// A fork is costly if the mean walk that it wastes is this share of the whole way, and this long.
const COSTLY_SHARE: f64 = 0.75;
const COSTLY_MOVES: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    TimeLimit,
    ClueTime,
    Fork,
    Hazard,
    Pursuers,
    GiveUps,
    DropOff,
}

impl Kind {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::TimeLimit => "The time limit is too tight",
            Self::ClueTime => "The clue is too short",
            Self::Fork => "A fork misleads",
            Self::Hazard => "Players are stuck at the terminal",
            Self::Pursuers => "The pursuers are too hard",
            Self::GiveUps => "Players give up",
            Self::DropOff => "Players stop playing",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub area: usize,
    pub area_name: String,
    pub area_hash: String,
    pub kind: Kind,
    /// What is wrong, the evidence, and what to try.
    pub text: String,
    /// The recording that shows it, and the run's time at which to open that.
    pub recording: String,
    pub at_s: f64,
    /// For a fork, its column and row in the section's file.
    pub square: Option<[i32; 2]>,
}

impl Finding {
    /// Opens the viewer at the moment that shows it.
    pub fn command(&self) -> String {
        let mut file = self.recording.clone();
        if file.starts_with('-') {
            file.insert_str(0, "./");
        }
        // A player chose the name, so a shell must take it as nothing but a name.
        if !file
            .chars()
            .all(|c| c.is_alphanumeric() || "._-/".contains(c))
        {
            file = format!("'{}'", file.replace('\'', r"'\''"));
        }
        format!("labyrinth replay {file} --at {}", self.at_s)
    }
}

/// What one rule found.
struct Case<'a> {
    kind: Kind,
    evidence: String,
    /// A moment for each player whom it befell.
    moments: Vec<(&'a ReportedRun, Ticks)>,
    square: Option<Square>,
}

impl<'a> Case<'a> {
    /// There is none unless it befell `least` of `all` the players.
    fn of(
        kind: Kind,
        moments: Vec<(&'a ReportedRun, Ticks)>,
        all: usize,
        least: f64,
        evidence: impl FnOnce(String) -> String,
    ) -> Option<Self> {
        (moments.len() >= FEWEST_PLAYERS && share(moments.len(), all)? >= least).then(|| Self {
            kind,
            evidence: evidence(format!("{} of {all} players", moments.len())),
            moments,
            square: None,
        })
    }
}

/// An area's last version comes before those that were edited since, and a cause before a mere
/// symptom. After that, the more players it befell the weightier it is.
pub(super) fn weightiest(areas: &[Vec<Version>], model: &ModelTimes) -> Vec<Finding> {
    let mut found = Vec::new();
    for versions in areas {
        for (at, version) in versions.iter().enumerate() {
            // Without the clue every fork misleads, so that comes first.
            let way = short_clue(version).or_else(|| misleading_fork(version));
            let terminal =
                tight_limit(version, model.get(&version.id)).or_else(|| hard_terminal(version));
            let mut cases: Vec<_> = [terminal, way, hard_pursuers(version)]
                .into_iter()
                .flatten()
                .collect();
            let is_symptom = cases.is_empty();
            cases.extend(is_symptom.then(|| leaving(version)).flatten());
            for case in cases {
                let rank = (
                    at + 1 < versions.len(),
                    is_symptom,
                    std::cmp::Reverse(case.moments.len()),
                );
                found.push((rank, finding(version, case)));
            }
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found
        .into_iter()
        .take(MOST_FINDINGS)
        .map(|(_, finding)| finding)
        .collect()
}

fn finding(version: &Version, case: Case) -> Finding {
    let (run, tick) = case.moments[0];
    let (recording, at_s) = run.moment_before(tick).unwrap_or_default();
    Finding {
        area: version.area_number(),
        area_name: version.area().name.clone(),
        area_hash: version.id.to_string(),
        kind: case.kind,
        text: format!(
            "{} in {}. {}",
            case.kind.heading(),
            version.name(),
            case.evidence
        ),
        recording: recording.to_owned(),
        at_s,
        square: case.square.map(|square| [square.column, square.row]),
    }
}

/// The end of the `nth` attempt that `counts` of each player who had so many, and the number of players.
fn losers<'a>(
    version: &Version<'a>,
    nth: usize,
    counts: impl Fn(&Attempt) -> bool,
) -> (Vec<(&'a ReportedRun, Ticks)>, usize) {
    let players: Vec<_> = version
        .attempts
        .chunk_by(|a, b| std::ptr::eq(a.0, b.0))
        .collect();
    let moments = players.iter().filter_map(|own| {
        own.iter()
            .filter(|(_, attempt)| counts(attempt))
            .nth(nth - 1)
    });
    (
        moments
            .map(|&(run, attempt)| (run, attempt.dropped + attempt.took))
            .collect(),
        players.len(),
    )
}

fn tight_limit<'a>(version: &Version<'a>, model: Option<&Ticks>) -> Option<Case<'a>> {
    let timed_out =
        |attempt: &Attempt| matches!(attempt.end, AttemptEnd::Lost(Failure::Timeout, _));
    let ended = version
        .attempts
        .iter()
        .map(|&(_, attempt)| attempt)
        .filter(|attempt| attempt.end != AttemptEnd::CutShort);
    let (timeouts, all) = (
        ended.clone().filter(|attempt| timed_out(attempt)).count(),
        ended.clone().count(),
    );
    let limit = ended
        .filter(|_| share(timeouts, all) >= Some(MANY))
        .find_map(|attempt| attempt.limit)?
        .seconds();
    let (moments, players) = losers(version, 1, timed_out);
    Case::of(Kind::TimeLimit, moments, players, MOST, |who| {
        let wins = version
            .median_win_s()
            .map_or("Nobody won.".to_owned(), |median| {
                format!("The median win took {median:.1} s.")
            });
        let model =
            model.map(|time| format!(" The modelled player needs {:.1} s.", time.seconds()));
        format!(
            "{who} ran out of its {limit:.1} s, in {timeouts} of {all} attempts. {wins}{} Raise time_limit_s, or shorten the way.",
            model.unwrap_or_default()
        )
    })
}

fn hard_terminal<'a>(version: &Version<'a>) -> Option<Case<'a>> {
    let is_lost = |attempt: &Attempt| matches!(attempt.end, AttemptEnd::Lost(..));
    let lost = version
        .attempts
        .iter()
        .filter(|(_, attempt)| is_lost(attempt));
    let causes = grouped(lost.map(|(_, attempt)| attempt.end.name()), PartialEq::eq);
    let chief = causes.iter().max_by_key(|same| same.len())?;
    let (moments, players) = losers(version, STUCK_AFTER, is_lost);
    Case::of(Kind::Hazard, moments, players, MOST, |who| {
        format!(
            "{who} lost {STUCK_AFTER} balls or more. The chief cause is “{}”, with {} of {} losses. Ease the place that its drawing marks, or teach the idea earlier.",
            chief[0],
            chief.len(),
            causes.concat().len()
        )
    })
}

/// The first few choices that a trial's first clue was to guide.
fn fresh_choices(entry: &Entry) -> Vec<Choice> {
    let choices = Choice::by_clue(entry)
        .into_iter()
        .take(1)
        .flat_map(|(_, choices)| choices);
    choices
        .filter(|choice| choice.on_route && choice.chance < 1.0)
        .take(FRESH_CHOICES)
        .collect()
}

fn short_clue<'a>(version: &Version<'a>) -> Option<Case<'a>> {
    let area = version.area();
    let usual = clue::time_for(&area.clues, area.section.as_deref()?).seconds();
    let given = area.clue_time.seconds();
    let trials = version
        .entries
        .iter()
        .map(|entry| (entry, fresh_choices(entry)));
    let trials: Vec<_> = trials.filter(|(_, choices)| !choices.is_empty()).collect();
    let choices = || trials.iter().flat_map(|(_, choices)| choices);
    let (wrong, all) = (
        choices().filter(|choice| choice.wrong).count(),
        choices().count(),
    );
    let (rate, chance) = (
        share(wrong, all)?,
        mean(choices().map(|choice| choice.chance))?,
    );
    let read_to_the_end = |entry: &Entry| {
        (entry.trial.clue.as_ref()).is_some_and(|clue| {
            clue.budget_left == Some(Ticks::ZERO) && clue.studied.seconds() >= 0.8 * given
        })
    };
    let readers = trials
        .iter()
        .filter(|(entry, _)| read_to_the_end(entry))
        .count();
    let under_usual = given < 0.6 * usual && rate >= 0.5 * chance;
    let no_help = share(readers, trials.len())? >= MOST
        && chance_of_at_least(wrong, all, 0.7 * chance) < LEVEL
        && rate <= 1.2 * chance;
    let erred = trials
        .iter()
        .filter(|(_, choices)| choices.iter().any(|choice| choice.wrong));
    let moments = erred
        .map(|(entry, _)| (entry.run, entry.trial.began))
        .collect();
    Case::of(Kind::ClueTime, moments, trials.len(), MOST, |who| {
        format!(
            "{who} went wrong within {FRESH_CHOICES} choices of reading it. They erred in {:.0}% of those choices, where guessing gives {:.0}%. It shows for {given:.0} s, and such a clue usually gets {usual:.0} s. Raise clue_time_s, or make the clue simpler.",
            100.0 * rate, 100.0 * chance
        )
    })
    .filter(|_| under_usual || no_help)
}

fn misleading_fork<'a>(version: &Version<'a>) -> Option<Case<'a>> {
    let way = version
        .entries
        .iter()
        .find_map(|entry| entry.trial.distance)?
        .shortest as f64;
    let turns = version
        .entries
        .iter()
        .flat_map(|entry| entry.trial.turns.iter().map(|turn| (entry.run, turn)));
    let forks = grouped(
        turns.filter(|(_, turn)| turn.first_met && turn.on_route),
        |a, b| a.1.square == b.1.square,
    );
    let judge = |met: &Vec<(&'a ReportedRun, &Turn)>| {
        let mut wrong = met.clone();
        wrong.retain(|(_, turn)| turn.is_wrong());
        wrong.sort_by_key(|(_, turn)| std::cmp::Reverse(turn.moves_until_back));
        let wasted: usize = wrong.iter().map(|(_, turn)| turn.moves_until_back).sum();
        let chance = mean(met.iter().map(|(_, turn)| turn.chance_of_error()))?;
        let lures = chance_of_at_least(wrong.len(), met.len(), chance) < LEVEL / forks.len() as f64;
        let is_costly = share(wasted, met.len())? >= COSTLY_MOVES.max(COSTLY_SHARE * way);
        let (square, moments) = (
            met[0].1.square,
            wrong.iter().map(|&(run, turn)| (run, turn.tick)).collect(),
        );
        let case = Case::of(Kind::Fork, moments, met.len(), MANY, |who| {
            let lure = if lures {
                ", more than guessing explains"
            } else {
                ""
            };
            let (steps, column, row) = (wasted / wrong.len(), square.column, square.row);
            format!(
                "At column {column}, row {row}, {who} took a wrong way{lure}. That cost each {steps} steps, and the whole way is {way}. Set a landmark there, or shorten the wrong branch."
            )
        })?;
        (lures || is_costly).then_some((
            wasted,
            Case {
                square: Some(square),
                ..case
            },
        ))
    };
    Some(
        forks
            .iter()
            .filter_map(judge)
            .max_by_key(|(wasted, _)| *wasted)?
            .1,
    )
}

fn moments<'a>(
    version: &Version<'a>,
    when: impl Fn(&ReportedRun, &Stay) -> Option<Ticks>,
) -> Vec<(&'a ReportedRun, Ticks)> {
    version
        .stays
        .iter()
        .filter_map(|&(run, stay)| Some((run, when(run, stay)?)))
        .collect()
}

fn hard_pursuers<'a>(version: &Version<'a>) -> Option<Case<'a>> {
    let caught = moments(version, |_, stay| {
        stay.catches.get(STUCK_AFTER - 1).copied()
    });
    Case::of(Kind::Pursuers, caught, version.stays.len(), MOST, |who| {
        format!(
            "{who} were caught {STUCK_AFTER} times or more. Slow the pursuers, or add a loop to escape by."
        )
    })
}

fn leaving<'a>(version: &Version<'a>) -> Option<Case<'a>> {
    let (all, gave_up) = (
        version.stays.len(),
        moments(version, |_, stay| stay.gave_up),
    );
    // A run that ends with an edit of its content goes on as another.
    let stopped = moments(version, |run, stay| {
        (stay.left.is_none() && run.reloaded.is_none()).then_some(run.end())
    });
    let has_clue = version
        .area()
        .clues
        .iter()
        .any(|clue| clue.tells_the_way() || clue.tells_the_plates());
    let remedy = if has_clue {
        "Make the clue simpler, or the way shorter."
    } else {
        "Give it a clue, or a shorter way."
    };
    Case::of(Kind::GiveUps, gave_up, all, MANY, |who| {
        format!("{who} chose Give Up. {remedy}")
    })
    .or_else(|| {
        Case::of(Kind::DropOff, stopped, all, MOST, |who| {
            format!("The recordings of {who} end here. Watch their last minutes for the reason.")
        })
    })
}
