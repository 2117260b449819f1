//! `answers.csv`: every answer to a study's questions, the researcher's own among them.

use super::{Cell, Row, Table};
use crate::report::run::ReportedRun;
use crate::study::Question;

pub(super) struct AnswerRow<'a> {
    run: &'a ReportedRun,
    key: &'a str,
    question: Option<Question>,
    answer: &'a str,
}

pub(super) fn rows(run: &ReportedRun) -> impl Iterator<Item = AnswerRow<'_>> {
    let questions = run.questions();
    run.answers.iter().map(move |(key, answer)| {
        let question = questions
            .iter()
            .find(|question| question.key == *key)
            .cloned();
        AnswerRow {
            run,
            key,
            question,
            answer,
        }
    })
}

impl Table for AnswerRow<'_> {
    const FILE: &'static str = "answers.csv";

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let question = of.and_then(|of| of.question.as_ref());
        let is_number = question.is_some_and(|question| !question.is_typed()) && of.is_some_and(|of| of.answer.parse::<u8>().is_ok());
        row.add_run(of.map(|of| of.run));
        row.add("key", "The question's key. One that is put after each block ends in the block's number.", of.map(|of| Cell::name(of.key)));
        row.add("question", "Its words.", question.map(|question| Cell::name(&question.text)));
        row.add("answer", "The step of a scale, the choice, or what was typed. A question that was skipped has no row.", of.map(|of| if is_number { of.answer.into() } else { Cell::name(of.answer) }));
    }
}
