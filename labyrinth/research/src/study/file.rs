//! The study file, and the campaign that it gives each player.

use std::sync::Arc;

use labyrinth_terminals::Allowance;
use labyrinth_text::path;
use labyrinth_text::{Diagnostic, Problem, Source};
use serde::{Deserialize, Serialize};

use super::enrolment::Plan;
use super::own::OwnQuestion;
use super::{AREAS, BLOCK_AREAS, Compare, Enrolment, Group, Handover, Primary, block_of};
use crate::measures::is_scored;
use labyrinth_rules::campaign::{Campaign, CampaignSpec, ClueRule};
use labyrinth_rules::run::{Assists, Start};
use labyrinth_rules::save::Labels;

/// The newest version of the study format.
pub(crate) const FORMAT_VERSION: u32 = 1;

pub const MAX_PLAYERS: usize = 1000;
const MAX_CODE_CHARACTERS: usize = 16;

/// A study as it is typed: the stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Study", deny_unknown_fields)]
pub struct StudySpec {
    pub(crate) version: u32,
    #[serde(default)]
    pub compare: Compare,
    pub primary: Primary,
    /// The smallest difference in the primary measure that is worth having.
    pub(crate) margin: f64,
    #[serde(default)]
    pub(crate) assists: Assists,
    /// Shown before the study begins, in place of the game's own notice.
    #[serde(default)]
    pub(crate) consent: Option<String>,
    #[serde(default)]
    pub(crate) questions: Vec<OwnQuestion>,
    /// Shown to a player who has finished.
    #[serde(default)]
    pub(crate) completion_code: Option<String>,
    /// Where a player who has finished is sent, such as back to their recruiter.
    #[serde(default)]
    pub(crate) completion_url: Option<String>,
    /// A code's place in this list decides its group.
    pub codes: Vec<String>,
    /// The practice area, then set A, then set B. Its Hold switches and clue rules are not used.
    pub(crate) campaign: CampaignSpec,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a code of this study; check it against your instructions")]
pub struct UnknownCode(String);

/// A study that is known to be sound.
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) spec: StudySpec,
    /// The areas in the file's own order.
    pub(super) campaign: Campaign,
}

/// One player's place in a study: all that it takes to begin their run.
#[derive(Clone, Debug)]
pub struct Seat {
    pub campaign: Arc<Campaign>,
    /// Its assists are the study's, and must not be changed during the run.
    pub start: Start,
    /// These go into the run's saves and recordings.
    pub labels: Labels,
}

impl Study {
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let spec = source.parse_versioned(FORMAT_VERSION)?;
        Self::build(spec).map_err(|problems| source.locate(problems))
    }

    /// Whether a text is meant as a study file, however broken it is further in.
    pub fn is_in(source: &Source) -> bool {
        let outline = source.outline();
        outline.name.as_deref() == Some("Study")
            || outline.fields.iter().any(|field| field == "codes")
    }

    pub(crate) fn build(spec: StudySpec) -> Result<Self, Vec<Problem>> {
        let mut problems = spec.problems();
        match Campaign::build(spec.campaign.clone()) {
            Ok(campaign) => {
                problems.extend(unmeasurable(&campaign, spec.primary));
                if problems.is_empty() {
                    return Ok(Self { spec, campaign });
                }
            }
            Err(found) => problems.extend(found.into_iter().map(|p| p.within(&path!["campaign"]))),
        }
        Err(problems)
    }

    pub fn spec(&self) -> &StudySpec {
        &self.spec
    }

    /// What a player agrees to by beginning.
    pub fn notice(&self, handover: Handover) -> String {
        handover.notice(self.spec.consent.as_deref())
    }

    /// The seat of a code, however it is spaced or capitalised.
    pub fn seat(&self, typed: &str) -> Result<Seat, UnknownCode> {
        let spec = &self.spec;
        // No likely code is offered for a wrong one: it could be another player's.
        let seat = (spec
            .codes
            .iter()
            .position(|code| plain_code(code) == plain_code(typed)))
        .ok_or_else(|| UnknownCode(typed.to_owned()))?;
        let group = Group::of_seat(seat);
        let mut dealt = spec.campaign.clone();
        dealt.clue_rule = ClueRule::Timed;
        if !group.set_a_first {
            dealt.areas[1..].rotate_left(BLOCK_AREAS);
        }
        for (index, area) in dealt.areas.iter_mut().enumerate() {
            spec.compare
                .deal(area, [0, group.aided_block()].contains(&block_of(index)));
        }
        Ok(Seat {
            campaign: Arc::new(
                Campaign::build(dealt).expect("order and conditions break no campaign"),
            ),
            start: Start {
                assists: spec.assists,
                ..Start::default()
            },
            labels: Enrolment::labels(&spec.plan(), &spec.codes[seat]),
        })
    }
}

impl StudySpec {
    pub(super) fn plan(&self) -> Plan {
        Plan {
            version: FORMAT_VERSION,
            compare: self.compare,
            primary: self.primary,
            margin: self.margin,
            codes: self.codes.clone(),
            consent: self.consent.clone(),
            questions: self.questions.clone(),
            completion_code: self.completion_code.clone(),
            completion_url: self.completion_url.clone(),
        }
    }

    fn problems(&self) -> Vec<Problem> {
        let mut problems = self.own_problems();
        let mut require = |holds: bool, at, message: String| {
            problems.extend((!holds).then(|| Problem::new(at, message)));
        };
        let (version, margin) = (self.version, self.margin);
        require(
            (1..=FORMAT_VERSION).contains(&version),
            path!["version"],
            format!(
                "there is no study format {version}; this release reads up to {FORMAT_VERSION}"
            ),
        );
        require(
            self.primary != Primary::KeyWithin(0),
            path!["primary"],
            "the time to find the key must be at least 1 second".to_owned(),
        );
        require(
            margin > 0.0 && margin < 1.0,
            path!["margin"],
            format!("the margin is {margin}; it must be above 0 and below 1"),
        );
        let Assists {
            puzzle_time,
            clue_time,
            pursuer_pace_percent,
            ..
        } = self.assists;
        require(
            ![puzzle_time, clue_time].contains(&Allowance::Percent(0)) && pursuer_pace_percent > 0,
            path!["assists"],
            "an assist's percentage must be above 0".to_owned(),
        );
        require(
            (1..=MAX_PLAYERS).contains(&self.codes.len()),
            path!["codes"],
            format!(
                "a study has 1 to {MAX_PLAYERS} codes, and this one has {}",
                self.codes.len()
            ),
        );
        let codes: Vec<_> = self
            .codes
            .iter()
            .take(MAX_PLAYERS)
            .map(|code| plain_code(code))
            .collect();
        for (index, (code, typed)) in codes.iter().zip(&self.codes).enumerate() {
            require(
                !code.is_empty()
                    && typed.len() <= MAX_CODE_CHARACTERS
                    && typed.starts_with(|c: char| c.is_ascii_alphanumeric())
                    && typed.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
                path!["codes", index],
                format!(
                    "a code is 1 to {MAX_CODE_CHARACTERS} letters and digits, with dashes between"
                ),
            );
            let twice = format!("the code `{typed}` is listed twice");
            require(!codes[..index].contains(code), path!["codes", index], twice);
        }
        require(
            self.campaign.areas.len() == AREAS,
            path!["campaign", "areas"],
            format!(
                "a study has {AREAS} areas, one for practice and two sets of {BLOCK_AREAS}, and this one has {}",
                self.campaign.areas.len()
            ),
        );
        problems
    }

    /// The file that `labyrinth study` writes, to which the researcher may add their own parts.
    pub fn to_ron(&self) -> String {
        let Self {
            version,
            primary,
            margin,
            ..
        } = self;
        let Assists {
            puzzle_time,
            clue_time,
            pursuer_pace_percent,
            hint,
        } = self.assists;
        let compare =
            (!self.compare.is_hold()).then(|| format!("\n    compare: {:?},", self.compare));
        let compare = compare.unwrap_or_default();
        let quoted: Vec<_> = self.codes.iter().map(|code| format!("{code:?},")).collect();
        let rows: Vec<_> = quoted
            .chunks(Group::COUNT)
            .map(|row| row.join(" "))
            .collect();
        let codes = rows.join("\n        ");
        let campaign = self.campaign.to_ron().trim_end().replace('\n', "\n    ");
        format!(
            "\
// Change nothing once the first player has it: reports keep different versions apart.
Study(
    version: {version},{compare}
    primary: {primary:?},
    // The smallest difference worth having.
    margin: {margin:?},
    assists: (puzzle_time: {puzzle_time:?}, clue_time: {clue_time:?}, \
pursuer_pace_percent: {pursuer_pace_percent}, hint: {hint}),
    // Your own consent text, questions and completion code go here, such as:
    // consent: \"What you will do, what is kept, and whom to ask.\",
    // questions: [Question(key: \"tactic\", text: \"How did you remember the way?\", answer: Text)],
    // completion_code: \"THANKS42\",
    // Each column is one of the four groups.
    codes: [
        {codes}
    ],
    // The practice area, then set A, then set B.
    campaign: {campaign},
)
"
        )
    }
}

/// Every area needs a clue to hold, and path efficiency needs floors without pursuers.
fn unmeasurable(campaign: &Campaign, primary: Primary) -> impl Iterator<Item = Problem> {
    campaign
        .areas
        .iter()
        .enumerate()
        .filter_map(move |(index, area)| {
            let scored = area.section.as_deref().is_some_and(is_scored);
            let message = match primary {
                _ if area.clues.is_empty() => "an area of a study needs a clue",
                _ if primary.judges_the_way() && !scored && index > 0 => {
                    "the way taken is measured in plain and quest sections only"
                }
                _ => return None,
            };
            Some(Problem::new(path!["campaign", "areas", index], message))
        })
}

/// A code as it is compared, however it was spaced or capitalised.
pub(crate) fn plain_code(code: &str) -> String {
    code.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_uppercase)
        .collect()
}
