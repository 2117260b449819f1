//! `trials.csv`.

use super::{Cell, Keys, Row, Table};
use crate::measures::{Recall, Trial};
use crate::report::cohort::{Cohort, Entry, Exclusion};
use crate::report::source_of;

pub(super) const COHORT_MEANING: &str = "The part of the page that it is in. Pool rows only within one, and within one area_hash: parts differ in players, content or assists.";

pub(super) struct TrialRow<'a> {
    cohort: usize,
    pub entry: Entry<'a>,
}

pub(super) fn rows<'a>(cohorts: &'a [Cohort]) -> impl Iterator<Item = TrialRow<'a>> {
    let numbered = cohorts.iter().zip(1..);
    numbered.flat_map(|(of, cohort)| {
        of.trials
            .iter()
            .map(move |&entry| TrialRow { cohort, entry })
    })
}

impl Table for TrialRow<'_> {
    const FILE: &'static str = "trials.csv";

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let entry = of.map(|of| of.entry);
        let (trial, area) = (entry.map(|entry| entry.trial), entry.map(|entry| entry.area()));
        let group = entry.and_then(|entry| entry.run.enrolment.as_ref()).map(|enrolment| enrolment.group);
        let aid = if entry.is_some_and(|entry| entry.run.compare().is_hold()) { "hold" } else { "aided" };
        let with_clue = entry.filter(|entry| !entry.area().clues.is_empty());
        row.add_keys(entry.map(|entry| Keys { run: entry.run, area: Some(entry.trial.area), in_trial: true }));
        row.add("cohort", COHORT_MEANING, of.map(|of| of.cohort));
        row.add("source", "human or bot.", entry.map(|entry| source_of(&entry.run.identity.player).0));
        row.add("area_name", "The area's name.", area.map(|area| Cell::name(&area.name)));
        row.add("area_hash", "A hash of the area without its Hold switch: the same in whatever order it was played.", entry.map(|entry| entry.area_id().to_string()));
        row.add("mode", "The section's mode.", area.and_then(|area| area.section.as_ref()).map(|section| section.mode.kind().name()));
        row.add("condition", "As assigned, whether or not Hold was pressed: hold-on or hold-off; in a study of memory, anywhere or timed; in one of the clue, timed or no-clue. Blank where there is no clue.", with_clue.map(|entry| entry.run.compare().wording().conditions[usize::from(!entry.is_aided())]));
        row.add("order", "In a study: hold-first or hold-second; where Hold is not compared, aided-first or aided-second.", group.map(|group| format!("{aid}-{}", if group.aided_first { "first" } else { "second" })));
        row.add("outcome", "found (the key; or alone, the exit or a cleared first level), gave-up, caught (a section played alone), cut-short (the run stops here) or unknown (a sitting is missing).", trial.map(|trial| trial.end.name()));
        row.add("began_s", "In the run's time: the clue's first showing, or the first step into the section if that is sooner.", trial.map(|trial| trial.began));
        add_route(row, trial);
        add_memory(row, trial);
        add_hold(row, trial);
        row.add("catches", "Catches by pursuers.", trial.map(|trial| trial.catches));
        row.add("reloaded", "1 if the content was edited during it.", entry.map(|entry| entry.was_reloaded()));
        row.add("resumed_save", "1 if it goes on over more than one sitting.", trial.map(|trial| trial.resumed));
        row.add("repeat_visit", "1 if another run under the same code played this area too.", entry.map(|entry| entry.repeat_visit));
        row.add("incomplete", "1 if part of it is in no recording. Its measures are then blank.", trial.map(|trial| trial.incomplete));
        row.add("excluded", "In words, why it is left out of the comparison of the two conditions. Its measures still stand. Blank if it is compared.", entry.and_then(excluded));
        row.add("gave_up", "1 if the player gave up in this area, before finding the key or after.", trial.map(|trial| trial.gave_up));
        row.add("right_turns", "The share of the junctions on the shortest walk at which the first choice was right. 0 after a give-up, and blank if the trial was cut short.", trial.and_then(Trial::right_turns));
        row.add("aided", "1 under the condition that gives memory more help: hold-on, anywhere, or timed against no-clue.", with_clue.map(|entry| entry.is_aided()));
        row.add("call_ups", "How often the clue was called up in the section. Blank where it cannot be.", entry.and_then(|entry| entry.call_ups()));
    }
}

fn excluded(entry: Entry) -> Option<String> {
    let kind = entry.excluded.map(Exclusion::name)?;
    let why = entry.run.why_left_out(Some(entry.trial.area));
    Some(why.map_or(kind.to_owned(), |why| format!("{kind}: {why}")))
}

#[rustfmt::skip]
fn add_route(row: &mut Row, trial: Option<&Trial>) {
    let distance = trial.and_then(|trial| trial.distance);
    let found = distance.filter(|_| trial.is_some_and(|trial| trial.time_to_key().is_some()));
    row.add("path_efficiency", "optimal_steps over actual_steps, 0 after a give-up, and blank if the trial was cut short. Plain and quest sections only.", trial.and_then(Trial::efficiency));
    row.add("optimal_steps", "The shortest legal walk from the entrance to the chute, through any plates and boxes. Played alone, a section's goal is its exit.", distance.map(|distance| distance.shortest));
    row.add("actual_steps", "Moves from square to square after first entering the section, with trips back to the terminal.", distance.map(|distance| distance.walked));
    row.add("excess_steps", "actual_steps less optimal_steps, if the key was found.", found.map(|found| found.walked.saturating_sub(found.shortest)));
    row.add("return_steps", "Moves in the court, and those walked both on the way back to it and on the way out again.", distance.map(|distance| distance.returning));
    row.add("path_efficiency_no_returns", "path_efficiency without return_steps.", trial.and_then(Trial::efficiency_without_returns));
    row.add("actual_steps_no_returns", "actual_steps less return_steps.", distance.map(|distance| distance.walked.saturating_sub(distance.returning)));
    row.add("excess_steps_no_returns", "excess_steps less return_steps.", found.map(|found| found.walked.saturating_sub(found.shortest + found.returning)));
    row.add("duration_s", "Unpaused time to its end, whatever that was.", trial.and_then(Trial::length));
    row.add("time_to_key_s", "duration_s, if the key was found.", trial.and_then(Trial::time_to_key));
}

#[rustfmt::skip]
fn add_memory(row: &mut Row, trial: Option<&Trial>) {
    let outing = trial.filter(|trial| trial.distance.is_some()).map(Trial::first_outing);
    let recall = trial.and_then(|trial| trial.recall.as_ref());
    let clue = trial.and_then(|trial| trial.clue.as_ref());
    let first_error = trial.and_then(|trial| trial.turns.iter().find(|turn| turn.is_wrong()));
    row.add("junctions", "Junctions decided on the first outing, before any return for another look.", outing.clone().map(Iterator::count));
    row.add("wrong_turns", "Those at which the first choice led away from the goal.", outing.map(|turns| turns.filter(|turn| turn.is_wrong()).count()));
    row.add("wrong_turn_rate", "wrong_turns over junctions.", trial.and_then(Trial::wrong_turn_rate));
    row.add("wrong_turn_chance", "The rate of someone who picks any way on at the same junctions.", trial.and_then(Trial::wrong_turn_chance));
    row.add("plates_first_right", "1 if the first whole attempt at the plates was right. Plates beyond the chute count too.", recall.and_then(Recall::right_first_time));
    row.add("plates_share_right", "The share of positions that were right in it.", recall.and_then(Recall::first_share_right));
    row.add("plate_attempts", "Attempts to open the plate door. Blank if it was not opened before any Give up.", recall.and_then(|recall| recall.attempts_to_open));
    row.add("plate_chance", "How often a guess opens it.", recall.map(|recall| recall.chance));
    row.add("first_look_s", "study_s up to the first Hold or call-up.", clue.map(|clue| clue.first_look));
    row.add("study_s", "Time that the clue faced the player, near and in view.", clue.map(|clue| clue.studied));
    row.add("budget_left_s", "Time left on the clue timer at the end. Blank if unlimited.", clue.and_then(|clue| clue.budget_left));
    row.add("mean_delay_s", "Mean time from the last look to a junction's choice or a plate attempt.", trial.and_then(Trial::mean_delay_s));
    row.add("first_error_delay_s", "Time from the last look to the first wrong turn.", first_error.and_then(|turn| turn.delay));
}

#[rustfmt::skip]
fn add_hold(row: &mut Row, trial: Option<&Trial>) {
    let clue = trial.and_then(|trial| trial.clue.as_ref());
    let errors = trial.and_then(Trial::errors_around_resume);
    row.add("holds", "Presses of Hold that stopped the clue timer.", clue.map(|clue| clue.holds));
    row.add("resumes", "Releases of Hold after going into the section and coming back.", clue.map(|clue| clue.resumes.len()));
    row.add("errors_before_resume", "Wrong turns before the first of those.", errors.map(|(before, _)| before));
    row.add("errors_after_resume", "Wrong turns after it.", errors.map(|(_, after)| after));
    row.add("re_solves", "Wins at the area's terminal after the first, in the whole run.", trial.filter(|trial| trial.clue.is_some()).map(|trial| trial.re_solves));
}
