//! The choices that a clue was to guide, whether at junctions or on plates.

use labyrinth_rules::clue::Clue;
use labyrinth_terminals::Ticks;

use super::cohort::Entry;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub aided: bool,
    /// Since the clue was last seen.
    pub delay: Ticks,
    pub wrong: bool,
    /// How often a guess would be wrong.
    pub chance: f64,
    pub on_route: bool,
}

impl Choice {
    /// Each junction met for the first time, and then each step of the first attempt at the plates,
    /// under the name of the kind of clue that told it. A clue that was never seen guided nothing.
    pub fn by_clue(entry: &Entry) -> Vec<(String, Vec<Self>)> {
        let (trial, aided) = (entry.trial, entry.is_aided());
        let turns = trial
            .turns
            .iter()
            .filter(|turn| turn.first_met)
            .filter_map(|turn| {
                Some(Self {
                    aided,
                    delay: turn.delay?,
                    wrong: turn.is_wrong(),
                    chance: turn.chance_of_error(),
                    on_route: turn.on_route,
                })
            });
        let laid = entry
            .area()
            .section
            .iter()
            .flat_map(|section| &section.plates);
        let chance =
            1.0 - 1.0 / laid.map(|plates| plates.plates.len()).sum::<usize>().max(1) as f64;
        let steps = trial.recall.iter().flat_map(|recall| &recall.steps);
        let steps = steps.filter(|step| step.attempt == 1).filter_map(|step| {
            Some(Self {
                aided,
                delay: step.delay?,
                wrong: step.chosen != step.right,
                chance,
                on_route: true,
            })
        });
        let kind = |tells: fn(&Clue) -> bool| {
            let names = entry
                .area()
                .clues
                .iter()
                .filter(|clue| tells(clue))
                .map(Clue::name);
            names.collect::<Vec<_>>().join(" and ")
        };
        let mut kinds: Vec<(_, Vec<_>)> = vec![
            (kind(Clue::tells_the_way), turns.collect()),
            (kind(Clue::tells_the_plates), steps.collect()),
        ];
        kinds.retain(|(name, choices)| !name.is_empty() && !choices.is_empty());
        kinds
    }
}
