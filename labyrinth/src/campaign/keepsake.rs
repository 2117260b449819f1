//! A keepsake: one small thing that an area hides off the way, with a line of story.

use labyrinth_text::{Problem, path};
use serde::{Deserialize, Serialize};

use super::AreaReview;
use crate::court::{LibraryName, Scenery};
use crate::grid::Square;
use crate::section::Section;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keepsake {
    pub name: String,
    /// Shown when it is taken, and kept in the journal.
    pub line: String,
    pub prop: LibraryName,
    /// A floor square of the area's section. The player takes it by stepping there.
    pub at: Square,
}

impl Keepsake {
    /// Proves that it can be reached, and only by leaving the way.
    pub(super) fn review(
        &self,
        section: &Section,
        scenery: Option<&Scenery>,
        review: &mut AreaReview,
    ) {
        let at = self.at;
        let about = |fault: &str| {
            Problem::new(
                path!["keepsake", "at"],
                format!("the keepsake at {at} {fault}"),
            )
        };
        let sharer = section.marks().into_iter().find(|&(own, _)| own == at);
        if !section.grid.is_open(at) {
            review.errors.push(about("is not on the section's floor"));
        } else if scenery.is_some_and(|scenery| scenery.level(at).stair.is_some()) {
            review
                .errors
                .push(about("is on a stair, where its table cannot stand"));
        } else if let Some((_, mark)) = sharer {
            let fault = format!("shares its square with {}", mark.noun());
            review.errors.push(about(&fault));
        } else if let Some(walk) = section.walk_to(at) {
            if is_on_the_way(section, at) {
                review.warnings.push(about(
                    "lies on the way to the Ball Key or the exit, so nobody has to look for it",
                ));
            }
            let note = format!("the keepsake is {} steps away", walk.steps());
            review.section.notes.push(note);
        } else {
            review.errors.push(about("cannot be reached"));
        }
    }
}

fn is_on_the_way(section: &Section, square: Square) -> bool {
    let chute = section.chute.map(|chute| chute.square);
    let walks = [chute, Some(section.exit)].map(|goal| Some(section.walk_to(goal?)?.squares));
    let onwards = chute.and_then(|chute| section.grid.route(chute, section.exit));
    let mut ways = walks.into_iter().chain([onwards]).flatten();
    ways.any(|way| way.contains(&square))
}
