//! What a researcher adds to a study file: a consent text, questions, and a completion code or address.

use labyrinth_rules::campaign::illegible;
use labyrinth_text::{Path, Problem, path};
use serde::{Deserialize, Serialize};

use super::links::is_web_address;
use super::{Question, StudySpec};

const MAX_CONSENT_CHARACTERS: usize = 8000;
const MAX_QUESTION_CHARACTERS: usize = 300;

/// For a button, a key or a completion code.
const MAX_LABEL_CHARACTERS: usize = 50;
const MAX_QUESTIONS: usize = 40;
const CHOICES: std::ops::RangeInclusive<usize> = 2..=11;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Question", deny_unknown_fields)]
pub(crate) struct OwnQuestion {
    /// Its name in `answers.csv`.
    pub key: String,
    pub text: String,
    pub answer: Answer,
    #[serde(default)]
    pub after: When,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Answer {
    /// From 1 to `steps`, with words for the two ends.
    Scale {
        steps: u8,
        low: String,
        high: String,
    },
    Choice(Vec<String>),
    Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum When {
    EachBlock,
    #[default]
    End,
}

impl StudySpec {
    pub(super) fn own_problems(&self) -> Vec<Problem> {
        if self.questions.len() > MAX_QUESTIONS {
            let message = format!("a study has at most {MAX_QUESTIONS} questions of its own");
            return vec![Problem::new(path!["questions"], message)];
        }
        let mut problems = Vec::new();
        if (self.completion_url.as_deref()).is_some_and(|address| !is_web_address(address)) {
            let message =
                "write a whole address that begins with https:// or http://, with no spaces";
            problems.push(Problem::new(path!["completion_url"], message));
        }
        let asked = Question::all_of(&self.plan());
        for (index, question) in self.questions.iter().enumerate() {
            let (at, key) = (|field| path!["questions", index, field], &question.key);
            let count = match &question.answer {
                Answer::Scale { steps, .. } => Some(usize::from(*steps)),
                Answer::Choice(choices) => Some(choices.len()),
                Answer::Text => None,
            };
            if count.is_some_and(|count| !CHOICES.contains(&count)) {
                let (least, most) = CHOICES.into_inner();
                problems.push(Problem::new(
                    at("answer"),
                    format!("a question has {least} to {most} steps or choices"),
                ));
            }
            let recorded_as = match question.after {
                When::EachBlock => vec![format!("{key}_1"), format!("{key}_2")],
                When::End => vec![key.clone()],
            };
            if asked
                .iter()
                .filter(|other| recorded_as.contains(&other.key))
                .count()
                > recorded_as.len()
            {
                problems.push(Problem::new(
                    at("key"),
                    format!("the key `{key}` is taken by another question"),
                ));
            }
            if let Answer::Choice(choices) = &question.answer
                && CHOICES.contains(&choices.len())
                && let Some(again) =
                    (1..choices.len()).find(|&at| choices[..at].contains(&choices[at]))
            {
                let message = format!("the choice `{}` is listed twice", choices[again]);
                problems.push(Problem::new(at("answer"), message));
            }
            problems.extend(text_problem(at("key"), key, MAX_LABEL_CHARACTERS));
        }
        let shown = self.shown_texts().into_iter();
        problems.extend(shown.filter_map(|(at, text, limit)| text_problem(at, text, limit)));
        problems
    }

    /// A warning for each of the researcher's texts that the window cannot show as it was typed.
    pub fn illegible_texts(&self) -> Vec<Problem> {
        let shown = self.shown_texts().into_iter();
        shown
            .filter_map(|(at, text, _)| illegible(at, text))
            .collect()
    }

    /// The researcher's texts that a player sees, each with its place and its limit in characters.
    fn shown_texts(&self) -> Vec<(Path, &str, usize)> {
        let mut texts = Vec::new();
        for (field, text, limit) in [
            ("consent", &self.consent, MAX_CONSENT_CHARACTERS),
            (
                "completion_code",
                &self.completion_code,
                MAX_LABEL_CHARACTERS,
            ),
        ] {
            texts.extend(text.as_deref().map(|text| (path![field], text, limit)));
        }
        for (index, question) in self.questions.iter().enumerate() {
            let at = |field| path!["questions", index, field];
            let labels = match &question.answer {
                Answer::Scale { low, high, .. } => vec![low, high],
                Answer::Choice(choices) => choices.iter().take(*CHOICES.end()).collect(),
                Answer::Text => Vec::new(),
            };
            texts.push((at("text"), &question.text, MAX_QUESTION_CHARACTERS));
            texts.extend(
                labels
                    .into_iter()
                    .map(|label| (at("answer"), &**label, MAX_LABEL_CHARACTERS)),
            );
        }
        texts
    }
}

fn text_problem(at: Path, text: &str, limit: usize) -> Option<Problem> {
    let message = match text.chars().count() {
        _ if text.trim().is_empty() => "this text is blank".to_owned(),
        length if length > limit => {
            format!("this text has {length} characters; the limit is {limit}")
        }
        _ => return None,
    };
    Some(Problem::new(at, message))
}
