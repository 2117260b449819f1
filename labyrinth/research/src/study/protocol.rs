//! Leads a player through a study: the practice, what each block allows, and the questions.

use labyrinth_terminals::Phase;

use super::enrolment::Plan;
use super::links::is_web_address;
use super::{Compare, Enrolment, Question, Reply, block_of};
use labyrinth_rules::layout::PlaceKind;
use labyrinth_rules::recording::Note;
use labyrinth_rules::run::{KeyPlace, Press, Run};
use labyrinth_rules::save::Labels;

/// Shown before a study's run begins. Blank lines part its paragraphs.
const NOTICE: &str = "\
You are helping to test this game's design. It is not a test of you.

There is a practice area, then two parts of three areas each, and a few questions. In each area, \
solve the terminal, study the clue on its back, and fetch the Ball Key by the shortest way that \
you can. Please take no notes, photos or screenshots.";

/// How a player's recordings reach the researcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    ByHand,
    /// By the page that they play in, to the study's server.
    Sent,
}

impl Handover {
    /// The researcher's own consent text, or else the game's. That play is sent is always said.
    pub(super) fn notice(self, consent: Option<&str>) -> String {
        match (self, consent) {
            (Self::ByHand, Some(consent)) => consent.to_owned(),
            (Self::ByHand, None) => format!(
                "{NOTICE}\n\nYour play and your answers are recorded in a file on this computer, under your code \
                 and not your name. Nothing is sent anywhere: you hand the file over yourself. You can stop at any time."
            ),
            (Self::Sent, _) => format!(
                "{}\n\nOnce you begin, your play and your answers are sent to this study's server as you go, \
                 under your code and not your name. You can stop at any time.",
                consent.unwrap_or(NOTICE)
            ),
        }
    }
}

/// The practice, as far as it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    Solve,
    PressHold,
    WalkIn,
    ComeBack,
    CallUp,
    Done,
}

pub struct Protocol {
    questions: Vec<Question>,
    plan: Plan,
    lesson: Lesson,
    blocks_done: usize,
    /// Answered or skipped.
    questions_done: usize,
}

impl Protocol {
    /// For a run that is new or was continued from a save, if its labels are a study's.
    pub fn of(labels: &Labels, run: &Run) -> Option<Self> {
        let plan = Enrolment::of_labels(labels)?.plan;
        let practised = run.key() == KeyPlace::Hand && run.next_gate() != Some(0);
        let lesson = if practised || run.place().area > 0 {
            Lesson::Done
        } else {
            Lesson::Solve
        };
        // Until the next block's first terminal is solved, the questions may still be open.
        let last_solved = run.solved_areas().last().unwrap_or(0);
        let blocks_done = block_of(last_solved).saturating_sub(1);
        let questions = Question::all_of(&plan);
        let questions_done =
            questions.partition_point(|question| question.after_block <= blocks_done);
        let mut protocol = Self {
            questions,
            plan,
            lesson,
            blocks_done,
            questions_done,
        };
        protocol.follow(run);
        Some(protocol)
    }

    /// What the player agrees to by beginning.
    pub fn notice(&self, handover: Handover) -> String {
        handover.notice(self.plan.consent.as_deref())
    }

    /// The researcher's, once the last question has been put.
    pub fn completion_code(&self) -> Option<&str> {
        (self.plan.completion_code.as_deref()).filter(|_| self.is_over())
    }

    /// The same for the address at which the study ends.
    pub fn completion_url(&self) -> Option<&str> {
        // A save may have been written by anybody.
        (self.plan.completion_url.as_deref()).filter(|url| self.is_over() && is_web_address(url))
    }

    pub fn is_over(&self) -> bool {
        self.questions_done >= self.questions.len()
    }

    /// For the save, so that no question is put twice.
    pub fn questions_done(&self) -> usize {
        self.questions_done
    }

    /// Passes over the first questions, which an earlier sitting dealt with.
    pub fn pass_over(&mut self, questions: usize) {
        self.questions_done = self.questions_done.max(questions);
    }

    /// How many questions had been dealt with when this note was recorded, if it is an answer.
    pub fn questions_done_at(&self, note: &Note) -> Option<usize> {
        let Note::Answer { question, .. } = note else {
            return None;
        };
        Some(
            1 + self
                .questions
                .iter()
                .position(|asked| asked.key == *question)?,
        )
    }

    /// Call after every step of the run.
    pub fn follow(&mut self, run: &Run) {
        self.follow_lesson(run);
        let blocks_done = match run.outcome() {
            Some(_) => 2,
            None if run.key() == KeyPlace::Hand => block_of(run.place().area).saturating_sub(1),
            None => 0,
        };
        self.blocks_done = self.blocks_done.max(blocks_done);
    }

    fn follow_lesson(&mut self, run: &Run) {
        let phase = || run.terminal(0).map(|terminal| terminal.phase);
        if self.lesson == Lesson::Done {
            return;
        }
        let is_sent = run.key() == KeyPlace::Chute(0);
        self.lesson = match (self.lesson, phase()) {
            _ if run.called_up_clue().is_some() => Lesson::Done,
            (_, Some(Phase::Revealing | Phase::Showing)) if self.plan.compare == Compare::Clue => {
                Lesson::Done
            }
            (_, Some(Phase::Revealing | Phase::Showing)) | (Lesson::CallUp, _)
                if self.plan.compare == Compare::Memory =>
            {
                Lesson::CallUp
            }
            (Lesson::ComeBack, Some(Phase::Revealing | Phase::Showing)) => Lesson::Done,
            (_, Some(Phase::Revealing | Phase::Showing)) => Lesson::PressHold,
            (Lesson::ComeBack, Some(Phase::Held)) => Lesson::ComeBack,
            (_, Some(Phase::Held)) if run.place().is_section() => Lesson::ComeBack,
            (_, Some(Phase::Held)) => Lesson::WalkIn,
            // The clue has run out, and nothing can bring it back.
            (_, Some(Phase::Idle | Phase::Closing)) if is_sent => Lesson::Done,
            (lesson, _) => lesson,
        };
    }

    /// Whether a press may go to the rules. The practice's Ball Key waits until its lesson is done.
    pub fn allows(&self, press: Press) -> bool {
        self.lesson == Lesson::Done || !matches!(press, Press::Chute(0) | Press::GiveUp)
    }

    /// A line to keep on the screen, if there is anything to say.
    pub fn instruction(&self, run: &Run) -> Option<&'static str> {
        let (place, key) = (run.place(), run.key());
        Some(match self.lesson {
            Lesson::Solve if matches!(key, KeyPlace::Chute(_)) => "Practice: look at the terminal.",
            Lesson::Solve => "Practice: put the Ball Key in the terminal and solve its maze.",
            Lesson::PressHold => {
                "Practice: study the clue, then press Hold at the terminal to keep it for later."
            }
            Lesson::WalkIn => "Practice: the clue's timer has stopped. Walk through the gate.",
            Lesson::ComeBack => {
                "Practice: go back to the terminal and press Hold again for another look."
            }
            Lesson::CallUp => {
                "Practice: study the clue. Then walk through the gate, and call up the clue there."
            }
            // A researcher's own consent text may not set the task that is measured.
            Lesson::Done if key == KeyPlace::Chute(0) => {
                "Practice: now fetch the Ball Key. In every area, take the shortest way that you can."
            }
            Lesson::Done if key != KeyPlace::Hand => return None,
            Lesson::Done if place.kind != PlaceKind::Court || place.area == 0 => return None,
            Lesson::Done => {
                let compare = self.plan.compare;
                compare.wording().reminders
                    [usize::from(!compare.is_aided(&run.campaign().areas[place.area]))]
            }
        })
    }

    /// The question to put now. The run should not be stepped while there is one.
    pub fn question(&self) -> Option<&Question> {
        let next = self.questions.get(self.questions_done);
        next.filter(|question| question.after_block <= self.blocks_done)
    }

    /// Gives the note for the recording, unless the question is skipped.
    pub fn answer(&mut self, reply: Reply) -> Option<Note> {
        let note = self.question()?.note(reply);
        self.questions_done += 1;
        note
    }
}
