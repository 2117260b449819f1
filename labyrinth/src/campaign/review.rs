//! What can be proved about a campaign's floors and clues. Its terminals have a check of their own.

use labyrinth_text::Problem;
use labyrinth_text::path;

use super::{Area, Campaign, Explorers};
use crate::clue::{self, Clue, Fork};
use crate::floor::{Fault, Review, Setting};
use crate::section::Section;
use crate::symbol::Symbol;

/// More turns than this are more than anyone carries away from one look.
const MOST_FORKS: usize = 10;

/// The findings about one area.
#[derive(Clone, Debug, Default)]
pub struct AreaReview {
    /// About its section.
    pub section: Review,
    /// About the rest. The paths start at the campaign.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub explorers: Option<Explorers>,
}

impl AreaReview {
    pub fn is_clean(&self) -> bool {
        [
            self.errors.len(),
            self.warnings.len(),
            self.section.errors.len(),
            self.section.warnings.len(),
        ] == [0; 4]
    }
}

impl Campaign {
    /// Reviews one area. Sections with pursuers are played by a bot, so this is not instant.
    pub fn review_area(&self, index: usize) -> AreaReview {
        let mut review = self.areas[index].review();
        for problem in review.errors.iter_mut().chain(&mut review.warnings) {
            *problem = problem.clone().within(&path!["areas", index]);
        }
        review.errors.extend(self.overlooked_chute(index));
        review.warnings.extend(self.misdrawn_scenery(index));
        review
    }
}

impl Area {
    /// The paths of its problems start at the area.
    pub(super) fn review(&self) -> AreaReview {
        let Some(section) = &self.section else {
            return AreaReview::default();
        };
        let mut review = AreaReview {
            section: section.review(Setting::Campaign),
            ..AreaReview::default()
        };
        if !review.section.errors.is_empty() {
            return review;
        }
        for (index, clue) in self.clues.iter().enumerate() {
            review.errors.extend(
                clue_fault(clue, section).map(|fault| Problem::new(path!["clues", index], fault)),
            );
        }
        self.review_panel(section, &mut review);
        if let Some(keepsake) = &self.keepsake {
            keepsake.review(section, self.scenery.as_deref(), &mut review);
        }
        review.explorers = Explorers::sent_into(section);
        if self.teaching {
            // Here the chute is meant to be easy to find.
            let chute = section.chute.map(|chute| chute.square);
            review
                .section
                .warnings
                .retain(|fault| fault.square != chute);
        } else if let Some(explorers) = review.explorers.filter(|found| !found.clue_is_needed()) {
            review.section.errors.extend(shortcut(section, explorers));
        }
        review
    }

    fn review_panel(&self, section: &Section, review: &mut AreaReview) {
        let about_clues = |message: &str| Problem::new(path!["clues"], message);
        if !self.engraving().fits {
            let message = "these clues overflow the panel; shorten the words, drop a clue, or use `Fragment` for a large map";
            review.errors.push(about_clues(message));
        }
        if section.plates.is_some() && !self.clues.iter().any(Clue::tells_the_plates) {
            review.errors.push(about_clues(
                "the section has plates, and no clue tells their order; add `Plates` or a `Riddle`",
            ));
        }
        // These modes take the player all over the section in any case.
        let toured = section.mode.profile().toured;
        if !toured && !self.teaching && !self.clues.iter().any(Clue::tells_the_way) {
            review.warnings.push(about_clues(
                "no clue tells where the Ball Key is; add `Map`, `Fragment`, `Directions` or `Words`",
            ));
        }
        let (given, usual) = (
            self.clue_time.seconds(),
            clue::time_for(&self.clues, section).seconds(),
        );
        if given < usual / 2.0 {
            let message = format!(
                "{given} s is under half of the {usual} s that these clues would usually get"
            );
            review
                .warnings
                .push(Problem::new(path!["clue_time_s"], message));
        }
        review
            .warnings
            .extend(unengraved(&self.name).map(|fault| Problem::new(path!["name"], fault)));
    }
}

fn clue_fault(clue: &Clue, section: &Section) -> Option<String> {
    match clue {
        Clue::Map | Clue::Plates(_) => None,
        Clue::Fragment(window) => (window.landmarks(section).count() == 0).then(|| {
            "no landmark stands near the chute, so nobody could place this fragment".to_owned()
        }),
        Clue::Directions(forks) => directions_fault(forks, section),
        Clue::Riddle { lines, answer } => {
            let order = section
                .plates
                .as_ref()
                .map_or(&[][..], |plates| &plates.order);
            let names = |symbols: &[Symbol]| match symbols {
                [] => "empty".to_owned(),
                _ => Vec::from_iter(symbols.iter().map(|symbol| symbol.name())).join(", "),
            };
            let wrong = || {
                format!(
                    "the riddle's answer is {}, but the plates open to {}",
                    names(answer),
                    names(order)
                )
            };
            (answer != order)
                .then(wrong)
                .or_else(|| lines.iter().find_map(|line| unengraved(line)))
        }
        Clue::Words(text) if text.trim().is_empty() => {
            Some("these words are blank, and tell no way".to_owned())
        }
        Clue::Words(text) | Clue::Lore(text) => unengraved(text),
    }
}

fn directions_fault(forks: &[Fork], section: &Section) -> Option<String> {
    let in_room = |fork: &&Fork| section.grid.is_in_room(fork.square);
    let walked = clue::follow(section, forks.iter().map(|fork| fork.turn));
    if let Some(fork) = forks.iter().find(in_room) {
        Some(format!(
            "the way crosses an open room at {}, where forks cannot be counted; use `Map`",
            fork.square
        ))
    } else if forks.len() > MOST_FORKS {
        Some(format!(
            "the way has {} forks, and directions can give {MOST_FORKS}; use `Map`",
            forks.len()
        ))
    } else if section
        .chute
        .is_none_or(|chute| !walked.contains(&chute.square))
    {
        Some("following these directions does not lead to the chute".to_owned())
    } else {
        None
    }
}

fn unengraved(text: &str) -> Option<String> {
    clue::missing_letter(text).map(|letter| format!("the panel's lettering has no {letter:?}"))
}

fn shortcut(section: &Section, explorers: Explorers) -> Option<Fault> {
    let ((explorer, steps), informed) = (explorers.luckiest()?, explorers.informed);
    let message = format!(
        "a {explorer} explorer reaches the Ball Key in {steps} steps, and an informed one in {informed}, so the clue \
         hardly helps; move the chute, or give the area a `teaching` reason"
    );
    Some(Fault::at(section.chute?.square, message))
}
