//! The questions that a study asks. Their keys and values are stored in recordings.

use labyrinth_rules::recording::Note;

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

/// A question with a fixed list of answers, so that nobody can type a name into a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question(pub(super) Topic);

impl Question {
    pub fn text(self) -> &'static str {
        match self.0 {
            Topic::Enjoyment(_) => "How much did you enjoy the last three areas?",
            Topic::Frustration(_) => "How frustrating were the last three areas?",
            Topic::Preference => "Which way would you rather play?",
            Topic::Notes => "Did you take notes, photos or screenshots of any clue?",
            Topic::Experience => "How often do you play first-person games?",
        }
    }

    /// The words to put on each button.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        self.answers().iter().map(|&(words, _)| words)
    }

    pub(super) fn note(self, choice: usize) -> Option<Note> {
        let &(_, value) = self.answers().get(choice)?;
        Some(Note::Answer {
            question: self.0.key(),
            answer: value.to_owned(),
        })
    }

    fn answers(self) -> &'static [(&'static str, &'static str)] {
        match self.0 {
            Topic::Enjoyment(_) | Topic::Frustration(_) => &[
                ("Not at all", "1"),
                ("A little", "2"),
                ("Somewhat", "3"),
                ("Quite a lot", "4"),
                ("Very much", "5"),
            ],
            Topic::Preference => &[
                ("With Hold", "hold"),
                ("Without Hold", "no-hold"),
                ("No preference", "none"),
            ],
            Topic::Notes => &[("No", "no"), ("Yes", "yes")],
            Topic::Experience => &[
                ("Hardly ever", "hardly-ever"),
                ("Now and then", "now-and-then"),
                ("Every week", "every-week"),
            ],
        }
    }
}
