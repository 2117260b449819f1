//! The rule for each kind of finding. docs/playtests.md states them too.

use labyrinth_rules::clue;
use labyrinth_rules::grid::Square;
use labyrinth_terminals::{Failure, Ticks};

use super::Kind;
use crate::measures::{Attempt, AttemptEnd, Stay, Turn, mean, share};
use crate::report::choices::Choice;
use crate::report::cohort::{Entry, grouped};
use crate::report::playtest::ModelTimes;
use crate::report::run::ReportedRun;
use crate::report::versions::Version;
use crate::stats::chance_of_at_least;

/// Nothing is made of what befell fewer players.
pub(super) const FEWEST_PLAYERS: usize = 3;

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

/// What one rule found.
pub(super) struct Case<'a> {
    pub kind: Kind,
    pub evidence: String,
    /// What to try.
    pub remedy: &'static str,
    /// A moment for each player whom it befell.
    pub moments: Vec<(&'a ReportedRun, Ticks)>,
    pub square: Option<Square>,
}

impl<'a> Case<'a> {
    /// There is none unless it befell `least` of `all` the players.
    fn of(
        kind: Kind,
        moments: Vec<(&'a ReportedRun, Ticks)>,
        all: usize,
        least: f64,
        remedy: &'static str,
        evidence: impl FnOnce(String) -> String,
    ) -> Option<Self> {
        (moments.len() >= FEWEST_PLAYERS && share(moments.len(), all)? >= least).then(|| Self {
            kind,
            evidence: evidence(format!("{} of {all} players", moments.len())),
            remedy,
            moments,
            square: None,
        })
    }
}

/// How many got far enough into an area to meet with a kind of trouble.
pub(super) fn players_exposed(version: &Version, kind: Kind) -> usize {
    match kind {
        Kind::TimeLimit | Kind::Hazard => losers(version, 1, |_| true).1,
        Kind::ClueTime | Kind::Fork | Kind::Pursuers | Kind::GiveUps => version.entries.len(),
        Kind::DropOff => version.stays.len(),
    }
}

/// All that is wrong with one version. A symptom is named only where no cause is found.
pub(super) fn cases<'a>(version: &Version<'a>, model: &ModelTimes) -> Vec<Case<'a>> {
    // Without the clue every fork misleads, so that comes first.
    let way = short_clue(version).or_else(|| misleading_fork(version));
    let terminal = tight_limit(version, model.get(&version.id)).or_else(|| hard_terminal(version));
    let causes: Vec<_> = [terminal, way, hard_pursuers(version)]
        .into_iter()
        .flatten()
        .collect();
    match causes.is_empty() {
        true => leaving(version).into_iter().collect(),
        false => causes,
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
    let remedy = "Raise time_limit_s, or shorten the way.";
    Case::of(Kind::TimeLimit, moments, players, MOST, remedy, |who| {
        let wins = version
            .median_win_s()
            .map_or("Nobody won.".to_owned(), |median| {
                format!("The median win took {median:.1} s.")
            });
        let model =
            model.map(|time| format!(" The modelled player needs {:.1} s.", time.seconds()));
        format!(
            "{who} ran out of its {limit:.1} s, in {timeouts} of {all} attempts. {wins}{}",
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
    let remedy = "Ease the place that its drawing marks, or teach the idea earlier.";
    Case::of(Kind::Hazard, moments, players, MOST, remedy, |who| {
        format!(
            "{who} lost {STUCK_AFTER} balls or more. The chief cause is “{}”, with {} of {} losses.",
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
    let remedy = "Raise clue_time_s, or make the clue simpler.";
    Case::of(Kind::ClueTime, moments, trials.len(), MOST, remedy, |who| {
        format!(
            "{who} went wrong within {FRESH_CHOICES} choices of reading it. They erred in {:.0}% of those choices, where guessing gives {:.0}%. It shows for {given:.0} s, and such a clue usually gets {usual:.0} s.",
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
    let landmarks = &version.area().section.as_ref()?.landmarks;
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
        let remedy = match landmarks
            .iter()
            .any(|landmark| landmark.seen_from() == square)
        {
            true => {
                "It has a landmark already: make the clue use that, or shorten the wrong branch."
            }
            false => "Set a landmark there, or shorten the wrong branch.",
        };
        let case = Case::of(Kind::Fork, moments, met.len(), MANY, remedy, |who| {
            let lure = if lures {
                ", more than guessing explains"
            } else {
                ""
            };
            let (steps, column, row) = (wasted / wrong.len(), square.column, square.row);
            format!(
                "At column {column}, row {row}, {who} took a wrong way{lure}. That cost each {steps} steps, and the whole way is {way}."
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
    let remedy = "Slow the pursuers, or add a loop to escape by.";
    Case::of(
        Kind::Pursuers,
        caught,
        version.stays.len(),
        MOST,
        remedy,
        |who| format!("{who} were caught {STUCK_AFTER} times or more."),
    )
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
    Case::of(Kind::GiveUps, gave_up, all, MANY, remedy, |who| {
        format!("{who} chose Give up.")
    })
    .or_else(|| {
        let remedy = "Watch their last minutes for the reason.";
        Case::of(Kind::DropOff, stopped, all, MOST, remedy, |who| {
            format!("The recordings of {who} end here.")
        })
    })
}
