//! The answers to a researcher's own questions.

use maud::{Markup, html};

use super::text::count;
use super::verdict::bars;
use crate::measures::mean;
use crate::report::cohort::Cohort;
use crate::report::run::ReportedRun;
use crate::study::Question;

pub(super) fn section(cohort: &Cohort) -> Markup {
    let runs: Vec<_> = cohort.answering().collect();
    let questions = cohort.runs[0].questions();
    let own: Vec<_> = questions
        .iter()
        .filter(|question| question.is_own)
        .collect();
    let labels = cohort.compare().wording().labels;
    html! { @if !own.is_empty() {
        h3 { "Your own questions" }
        .three.cards { @for question in &own {
            // A question that follows each block is shown once, by condition.
            @match own.iter().find(|other| other.repeats(question)) {
                Some(second) => div {
                    p.lead { (question.text) }
                    @for (label, aided) in labels.into_iter().zip([true, false]) {
                        @let is_first = |run: &ReportedRun| run.enrolment.as_ref().is_some_and(|e| e.group.aided_first == aided);
                        h4 { (label) }
                        (tally(question, &runs, |run| if is_first(run) { &question.key } else { &second.key }))
                    }
                },
                None if own.iter().any(|first| question.repeats(first)) => {},
                None => div { p.lead { (question.text) } (tally(question, &runs, |_| &question.key)) },
            }
        } }
    } }
}

fn tally<'a>(
    question: &Question,
    runs: &[&ReportedRun],
    key: impl Fn(&ReportedRun) -> &'a String,
) -> Markup {
    let given: Vec<_> = runs
        .iter()
        .filter_map(|run| Some((run.participant(), run.answers.get(key(run))?)))
        .collect();
    let chose = |value: &String| given.iter().filter(|(_, answer)| *answer == value).count();
    let rows: Vec<_> = question
        .answers
        .iter()
        .map(|(words, value)| (&**words, chose(value)))
        .collect();
    html! {
        @if question.is_typed() {
            @for (who, answer) in &given { blockquote { (answer) " " small { (who) } } }
        } @else if !given.is_empty() {
            (bars(&rows, given.len()))
        }
        @let steps = given.iter().filter_map(|(_, answer)| answer.parse::<u8>().ok().map(f64::from));
        p.caption {
            (count(given.len(), "answer"))
            @if let Some(mean) = question.scale_ends().and(mean(steps)) { (format!(", with a mean of {mean:.1}")) }
            "."
        }
    }
}
