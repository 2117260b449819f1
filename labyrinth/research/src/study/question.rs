//! The questions that a study asks. Their keys and values are stored in recordings.

use labyrinth_rules::recording::Note;

use super::enrolment::Plan;
use super::own::{Answer, OwnQuestion, When};

/// Blocks are 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Enjoyment(usize),
    Frustration(usize),
    Preference,
    Notes,
    Experience,
}

impl Topic {
    pub fn key(self) -> String {
        match self {
            Self::Enjoyment(block) => format!("enjoyment_{block}"),
            Self::Frustration(block) => format!("frustration_{block}"),
            Self::Preference => "preference".to_owned(),
            Self::Notes => "took_notes".to_owned(),
            Self::Experience => "experience".to_owned(),
        }
    }
}

/// The longest answer that can be typed.
pub const MAX_ANSWER_CHARACTERS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub(crate) key: String,
    pub text: String,
    /// The words on each button, with the answer that is recorded. There are none if it is typed.
    pub(crate) answers: Vec<(String, String)>,
    /// The words at the two ends, if it is a researcher's scale.
    ends: Option<[String; 2]>,
    /// It is put once this many blocks are done.
    pub(super) after_block: usize,
    pub(crate) is_own: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Skipped,
    /// By its place among the choices.
    Chosen(usize),
    Typed(&'a str),
}

impl Question {
    /// The game's questions and the researcher's, in the order in which they are put.
    pub(crate) fn all_of(plan: &Plan) -> Vec<Self> {
        const RATINGS: [(&str, &str); 5] = [
            ("Not at all", "1"),
            ("A little", "2"),
            ("Somewhat", "3"),
            ("Quite a lot", "4"),
            ("Very much", "5"),
        ];
        const HABITS: [(&str, &str); 3] = [
            ("Hardly ever", "hardly-ever"),
            ("Now and then", "now-and-then"),
            ("Every week", "every-week"),
        ];
        let own = |when| {
            plan.questions
                .iter()
                .filter(move |question| question.after == when)
        };
        let mut all = Vec::new();
        for block in [1, 2] {
            all.extend([
                Self::of(
                    Topic::Enjoyment(block),
                    block,
                    "How much did you enjoy the last three areas?",
                    &RATINGS,
                ),
                Self::of(
                    Topic::Frustration(block),
                    block,
                    "How frustrating were the last three areas?",
                    &RATINGS,
                ),
            ]);
            all.extend(
                own(When::EachBlock)
                    .map(|own| Self::of_own(own, format!("{}_{block}", own.key), block)),
            );
        }
        let [aided, unaided] = plan.compare.wording().preferences;
        all.extend([
            Self::of(
                Topic::Preference,
                2,
                "Which way would you rather play?",
                &[aided, unaided, ("No preference", "none")],
            ),
            Self::of(
                Topic::Notes,
                2,
                "Did you take notes, photos or screenshots of any clue?",
                &[("No", "no"), ("Yes", "yes")],
            ),
            Self::of(
                Topic::Experience,
                2,
                "How often do you play first-person games?",
                &HABITS,
            ),
        ]);
        all.extend(own(When::End).map(|own| Self::of_own(own, own.key.clone(), 2)));
        all
    }

    fn of(topic: Topic, after_block: usize, text: &str, answers: &[(&str, &str)]) -> Self {
        let answers = answers
            .iter()
            .map(|&(words, value)| (words.into(), value.into()))
            .collect();
        Self {
            key: topic.key(),
            text: text.into(),
            answers,
            ends: None,
            after_block,
            is_own: false,
        }
    }

    fn of_own(own: &OwnQuestion, key: String, after_block: usize) -> Self {
        let answers = match &own.answer {
            Answer::Scale { steps, low, high } => {
                let words = |step| match step {
                    1 => format!("1: {low}"),
                    _ if step == *steps => format!("{step}: {high}"),
                    _ => step.to_string(),
                };
                (1..=*steps)
                    .map(|step| (words(step), step.to_string()))
                    .collect()
            }
            Answer::Choice(choices) => choices
                .iter()
                .map(|words| (words.clone(), words.clone()))
                .collect(),
            Answer::Text => Vec::new(),
        };
        Self {
            key,
            text: own.text.clone(),
            answers,
            ends: match &own.answer {
                Answer::Scale { low, high, .. } => Some([low.clone(), high.clone()]),
                Answer::Choice(_) | Answer::Text => None,
            },
            after_block,
            is_own: true,
        }
    }

    /// The words to put on each button.
    pub fn choices(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().map(|(words, _)| &**words)
    }

    /// The words at the low and the high end, if its choices are the numbered steps of a scale.
    pub fn scale_ends(&self) -> Option<[&str; 2]> {
        Some(self.ends.as_ref()?.each_ref().map(String::as_str))
    }

    /// Whether it is `first` again, after the second block.
    pub(crate) fn repeats(&self, first: &Self) -> bool {
        (first.after_block, self.after_block) == (1, 2)
            && self.key.strip_suffix("_2") == first.key.strip_suffix("_1")
    }

    pub fn is_typed(&self) -> bool {
        self.answers.is_empty()
    }

    pub(super) fn note(&self, reply: Reply) -> Option<Note> {
        let answer = match reply {
            Reply::Chosen(choice) => self.answers.get(choice)?.1.clone(),
            Reply::Typed(text) if self.is_typed() && !text.trim().is_empty() => {
                text.trim().chars().take(MAX_ANSWER_CHARACTERS).collect()
            }
            Reply::Typed(_) | Reply::Skipped => return None,
        };
        Some(Note::Answer {
            question: self.key.clone(),
            answer,
        })
    }
}
