//! All that is kept of a run once its recordings are closed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::Serialize;

use super::attempt::attempts;
use super::stay::stays;
use super::trace::Trace;
use super::{Attempt, Sitting, Stay, Trial};

use labyrinth_rules::campaign::{AreaSpec, Campaign};
use labyrinth_rules::recording::{Identity, Note};
use labyrinth_rules::run::{Assists, Outcome};
use labyrinth_rules::seed::fnv1a;

/// A hash that tells one version of some content from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn of(value: &impl Serialize) -> Self {
        let json = serde_json::to_string(value).expect("plain data always encodes");
        Self(fnv1a(json.as_bytes()))
    }

    /// Hold and the clue rule are the things compared, so an area is the same whatever they are.
    fn of_areas(campaign: &Campaign) -> Vec<Self> {
        let without_hold = |area: &AreaSpec| {
            Self::of(&AreaSpec {
                hold: None,
                clue_rule: None,
                ..area.clone()
            })
        };
        match campaign.spec() {
            Some(spec) => spec.areas.iter().map(without_hold).collect(),
            None => vec![Self::of(campaign.content())],
        }
    }
}

/// It begins with a letter, so that no spreadsheet takes it for a number.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "h{:010x}", self.0 >> 24)
    }
}

pub(crate) struct Playthrough {
    pub identity: Identity,

    pub game_version: String,
    pub campaign: Arc<Campaign>,

    pub areas: Vec<Fingerprint>,
    /// Absent if they changed on the way.
    pub assists: Option<Assists>,
    pub sittings: usize,
    /// Every sitting is there, and was closed in good order.
    pub complete: bool,
    /// When the content was edited, which ends the run on this version of it.
    pub reloaded: Option<Ticks>,
    pub outcome: Option<Outcome>,
    pub length: Ticks,
    pub stays: Vec<Stay>,
    pub trials: Vec<Trial>,
    pub attempts: Vec<Attempt>,
    pub answers: BTreeMap<String, String>,
}

impl Playthrough {
    /// The sittings are of one run and one content, and there is at least one.
    pub fn of(sittings: &[Sitting]) -> Self {
        let (trace, header) = (Trace::of(sittings), sittings[0].recording.header());
        let outcome = (sittings.iter().rev()).find_map(|sitting| sitting.recording.outcome());
        let mut run = Self::of_trace(&trace, header.identity.clone(), outcome);
        run.game_version.clone_from(&header.game_version);
        run.sittings = sittings.len();
        run.complete &= sittings
            .iter()
            .all(|sitting| sitting.recording.is_complete());

        for (tick, note) in sittings
            .iter()
            .flat_map(|sitting| sitting.idle.iter().chain([&sitting.recording]))
            .flat_map(|recording| recording.notes())
        {
            match note {
                Note::Answer { question, answer } => {
                    run.answers.insert(question.clone(), answer.clone());
                }
                Note::Reloaded => run.reloaded = Some(*tick),
                _ => {}
            }
        }
        run
    }

    pub(super) fn of_trace(trace: &Trace, identity: Identity, outcome: Option<Outcome>) -> Self {
        let campaign = Arc::clone(&trace.campaign);

        let areas = Fingerprint::of_areas(&campaign);
        Self {
            identity,
            game_version: String::new(),

            assists: trace.assists_over(trace.start + Ticks::ONE, trace.end),
            sittings: 1,
            complete: trace.seams.iter().all(|seam| seam.gap.is_none()),
            reloaded: None,
            outcome,
            stays: stays(trace, outcome),
            length: trace.end - trace.start,
            trials: (0..areas.len())
                .filter_map(|area| Trial::of(trace, area))
                .collect(),
            attempts: attempts(trace),
            answers: BTreeMap::new(),
            areas,
            campaign,
        }
    }
}
