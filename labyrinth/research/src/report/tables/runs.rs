//! `runs.csv` and `attempts.csv`.

use labyrinth_terminals::Allowance;

use super::{Cell, Keys, Row, Table};
use crate::measures::{Attempt, AttemptEnd};
use crate::report::codes::Standing;
use crate::report::cohort::Cohort;
use crate::report::run::ReportedRun;
use crate::report::source_of;
use crate::study::Topic;
use labyrinth_rules::run::{Assists, Outcome};

pub(super) struct RunRow<'a> {
    run: &'a ReportedRun,
    standing: Option<Standing>,
}

pub(super) fn rows<'a>(
    runs: &'a [ReportedRun],
    cohorts: &'a [Cohort],
) -> impl Iterator<Item = RunRow<'a>> {
    runs.iter().map(|run| {
        let cohort = cohorts
            .iter()
            .find(|cohort| cohort.runs.iter().any(|own| std::ptr::eq(*own, run)));
        let codes = cohort.and_then(|cohort| cohort.codes.as_ref());
        RunRow {
            run,
            standing: codes.and_then(|codes| codes.standing_of(&run.participant())),
        }
    })
}

impl Table for RunRow<'_> {
    const FILE: &'static str = "runs.csv";

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let run = of.map(|of| of.run);
        let source = run.map(|run| source_of(&run.identity.player));
        let group = run.and_then(|run| run.enrolment.as_ref()).map(|enrolment| enrolment.group);
        let on_hold = run.filter(|run| run.compare().is_hold());
        let answer = |topic: Topic| run.and_then(|run| run.answers.get(&topic.key())).map(String::as_str);
        let rating = |topic: fn(usize) -> Topic, hold| on_hold.and_then(|run| run.rating(topic, hold));
        let outcome = run.map(|run| match run.outcome {
            Some(Outcome::Finished) => "finished",
            Some(Outcome::Caught) => "caught",
            None => "unfinished",
        });
        let practice = on_hold.filter(|_| group.is_some()).and_then(|run| run.trials.first()?.clue.as_ref());
        row.add_run(run);
        row.add("source", "human or bot.", source.map(|(source, _)| source));
        row.add("bot", "The bot's name.", source.and_then(|(_, name)| name).map(Cell::name));
        row.add("build", "The version of the game that recorded it.", run.map(|run| &*run.game_version));
        row.add("title", "The title of what was played.", run.map(|run| Cell::name(&run.campaign.title)));
        row.add("level_hash", "A hash of the content, without its Hold switches. After an edit, a run goes on in a row of its own.", run.map(|run| run.content.to_string()));
        row.add("assists", "none, a list of those that were on, or changed.", run.map(|run| assists_text(run.assists)));
        row.add("outcome", "finished, caught or unfinished. A maze chase that is left after a cleared level is finished.", outcome);
        row.add("played_s", "Unpaused time in its recordings.", run.map(|run| run.length));
        row.add("sittings", "The recordings that were joined into it.", run.map(|run| run.sittings));
        row.add("complete", "1 if no sitting is missing or cut off.", run.map(|run| run.complete));
        row.add("reloaded", "1 if it ends with an edit of its content.", run.map(|run| run.reloaded.is_some()));
        row.add("code_status", "In a study: finished, unfinished, restarted (begun more than once) or repeated (finished more than once).", of.and_then(|of| of.standing).map(Standing::name));
        row.add("first_set", "In a study: the set of areas in block 1, A or B.", group.map(|group| if group.set_a_first { "A" } else { "B" }));
        row.add("hold_block", "In a study: the block in which Hold works.", on_hold.and(group).map(|group| group.aided_block()));
        row.add("practised_hold", "In a study: 1 if the practice had a Hold and a return.", practice.map(|clue| !clue.resumes.is_empty()));
        row.add("enjoyment_hold_on", "Enjoyment of the block with Hold, from 1 to 5.", rating(Topic::Enjoyment, true));
        row.add("enjoyment_hold_off", "Enjoyment of the block without Hold, from 1 to 5.", rating(Topic::Enjoyment, false));
        row.add("frustration_hold_on", "Frustration in the block with Hold, from 1 to 5.", rating(Topic::Frustration, true));
        row.add("frustration_hold_off", "Frustration in the block without Hold, from 1 to 5.", rating(Topic::Frustration, false));
        row.add("preference", "hold, no-hold or none; in other studies, a condition of trials.csv or none.", answer(Topic::Preference));
        row.add("took_notes", "yes or no: notes, photos or screenshots of a clue.", answer(Topic::Notes));
        row.add("gaming_experience", "Plays first-person games: hardly-ever, now-and-then or every-week.", answer(Topic::Experience));
        row.add("compare", "In a study: hold, memory or clue.", group.and(run).map(|run| run.compare().name()));
        row.add("aided_block", "In a study: the block under the condition that gives memory more help.", group.map(|group| group.aided_block()));
        for (name, topic, aided) in [
            ("enjoyment_aided", Topic::Enjoyment as fn(usize) -> Topic, true), ("enjoyment_unaided", Topic::Enjoyment, false),
            ("frustration_aided", Topic::Frustration, true), ("frustration_unaided", Topic::Frustration, false),
        ] {
            row.add(name, "From 1 to 5, for that block or the other, in a study of any kind.", run.and_then(|run| run.rating(topic, aided)));
        }
        row.add("excluded", "The reason given to report --exclude for leaving out the whole run.", run.and_then(|run| run.why_left_out(None)).map(Cell::name));
        row.add("recordings", "Its files, as they were given to report. Of a full path, only the file's name.", run.map(|run| Cell::name(run.file_names())));
    }
}

pub(in crate::report) fn assists_text(assists: Option<Assists>) -> String {
    let Some(Assists {
        puzzle_time,
        clue_time,
        pursuer_pace_percent,
        hint,
    }) = assists
    else {
        return "changed".to_owned();
    };
    let timer = |name: &str, allowance| match allowance {
        Allowance::Percent(100) => None,
        Allowance::Percent(percent) => Some(format!("{name} time {percent}%")),
        Allowance::Unlimited => Some(format!("unlimited {name} time")),
    };
    let on = [
        timer("puzzle", puzzle_time),
        timer("clue", clue_time),
        (pursuer_pace_percent != 100).then(|| format!("pursuers at {pursuer_pace_percent}%")),
        hint.then(|| "hint".to_owned()),
    ];
    let on: Vec<_> = on.into_iter().flatten().collect();
    if on.is_empty() {
        "none".to_owned()
    } else {
        on.join(" and ")
    }
}

pub(super) struct AttemptRow<'a> {
    cohort: usize,
    run: &'a ReportedRun,
    attempt: &'a Attempt,
}

pub(super) fn attempt_rows<'a>(cohorts: &'a [Cohort]) -> impl Iterator<Item = AttemptRow<'a>> {
    cohorts.iter().zip(1..).flat_map(|(of, cohort)| {
        of.attempts.iter().map(move |&(run, attempt)| AttemptRow {
            cohort,
            run,
            attempt,
        })
    })
}

impl Table for AttemptRow<'_> {
    const FILE: &'static str = "attempts.csv";

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let attempt = of.map(|of| of.attempt);
        let lost_at = |axis: usize| match attempt?.end {
            AttemptEnd::Lost(_, at) => Some(f64::from(at[axis])),
            AttemptEnd::Solved | AttemptEnd::CutShort => None,
        };
        row.add_keys(of.map(|of| Keys { run: of.run, area: Some(of.attempt.area), in_trial: true }));
        row.add("cohort", super::trials::COHORT_MEANING, of.map(|of| of.cohort));
        row.add("attempt", "Its number at this terminal, from 1.", attempt.map(|attempt| attempt.number));
        row.add("dropped_s", "When the ball dropped, in the run's time.", attempt.map(|attempt| attempt.dropped));
        row.add("outcome", "solved, cut-short, or what lost the ball: timeout, reset or a hazard's name.", attempt.map(|attempt| attempt.end.name()));
        row.add("took_s", "From the drop to the end.", attempt.map(|attempt| attempt.took));
        row.add("limit_s", "The time limit, with any assist. Blank if unlimited.", attempt.and_then(|attempt| attempt.limit));
        row.add("lost_x_rings", "Where the ball was lost: rightwards from the axle, on the unturned panel.", lost_at(0));
        row.add("lost_y_rings", "The same, upwards.", lost_at(1));
        row.add("area_hash", "As in trials.csv.", of.map(|of| of.run.areas[of.attempt.area].to_string()));
        row.add("excluded", "The reason given to report --exclude.", of.and_then(|of| of.run.why_left_out(Some(of.attempt.area))).map(Cell::name));
    }
}
