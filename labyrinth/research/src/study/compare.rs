//! The two conditions that a study compares. In the *aided* one, the player's memory has more help.

use labyrinth_rules::campaign::{Area, AreaSpec, ClueRule};
use serde::{Deserialize, Serialize};

use super::Primary;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compare {
    /// Hold on, against Hold off.
    #[default]
    Hold,
    /// A clue that can be called up anywhere, against the timed one.
    Memory,
    /// The timed clue, against none.
    Clue,
}

/// How a comparison is put into words. Each pair has the aided condition first.
pub(crate) struct Wording {
    pub question: &'static str,
    /// What helps or hurts, at the start of a sentence.
    pub aid: &'static str,
    pub labels: [&'static str; 2],
    /// To follow a figure.
    pub under: [&'static str; 2],
    /// In the CSV files.
    pub conditions: [&'static str; 2],
    /// The buttons of the question of preference, each with the answer that is recorded.
    pub preferences: [(&'static str, &'static str); 2],
    /// What the advice is to keep or drop.
    pub at_stake: &'static str,
    /// Shown to the player in each block.
    pub reminders: [&'static str; 2],
}

impl Compare {
    pub(crate) fn is_hold(&self) -> bool {
        *self == Self::Hold
    }

    /// As `--compare` takes it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Memory => "memory",
            Self::Clue => "clue",
        }
    }

    /// The measure that fits it, unless a study names another.
    pub fn usual_primary(self) -> Primary {
        match self {
            Self::Hold | Self::Clue => Primary::PathEfficiency,
            // What has to be remembered is the turns, however long a wrong one happens to be.
            Self::Memory => Primary::RightTurns,
        }
    }

    pub(super) fn deal(self, area: &mut AreaSpec, aided: bool) {
        area.hold = Some(aided && self.is_hold());
        area.clue_rule = match (self, aided) {
            (Self::Memory, true) => Some(ClueRule::Anywhere),
            (Self::Clue, false) => Some(ClueRule::Never),
            _ => None,
        };
    }

    pub(crate) fn is_aided(self, area: &Area) -> bool {
        match self {
            Self::Hold => area.hold,
            Self::Memory => area.clue_rule == ClueRule::Anywhere,
            Self::Clue => area.clue_rule != ClueRule::Never,
        }
    }

    pub(crate) fn wording(self) -> Wording {
        const ONE_LOOK: &str = "In this part you get one look at each clue.";
        match self {
            Self::Hold => Wording {
                question: "Is Hold worth having?",
                aid: "Hold",
                labels: ["Hold on", "Hold off"],
                under: ["with Hold", "without"],
                conditions: ["hold-on", "hold-off"],
                preferences: [("With Hold", "hold"), ("Without Hold", "no-hold")],
                at_stake: "Hold",
                reminders: [
                    "In this part Hold works. Use it or not, as you like.",
                    "In this part Hold does nothing: you get one look at each clue.",
                ],
            },
            Self::Memory => Wording {
                question: "Does having to remember add anything?",
                aid: "Calling up the clue",
                labels: ["Clue at hand", "Timed clue"],
                under: ["with the clue at hand", "from memory"],
                conditions: ["anywhere", "timed"],
                preferences: [
                    ("With the clue at hand", "anywhere"),
                    ("From memory", "timed"),
                ],
                at_stake: "the timed clue",
                reminders: [
                    "In this part you can call up the clue beyond the gate, as often as you like.",
                    ONE_LOOK,
                ],
            },
            Self::Clue => Wording {
                question: "Do the clues help?",
                aid: "The clue",
                labels: ["Clue", "No clue"],
                under: ["with the clue", "without"],
                conditions: ["timed", "no-clue"],
                preferences: [("With clues", "timed"), ("Without clues", "no-clue")],
                at_stake: "these clues",
                reminders: [
                    ONE_LOOK,
                    "In this part there are no clues: find the Ball Key as best you can.",
                ],
            },
        }
    }
}
