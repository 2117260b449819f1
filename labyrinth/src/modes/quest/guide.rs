//! The guide's answer in words, with the way told by landmarks.

use super::Quest;
use crate::floor::{Floor, GuideAnswer};
use crate::grid::{Heading, Square};

/// More than this many cannot be kept in mind, and the player is told to ask again.
const MOST_LANDMARKS: usize = 3;

/// In steps: a place is by a landmark, or a little way from it.
const BY: usize = 2;
const NEAR: usize = 8;

impl Quest {
    /// What the guide says to a player on `from`. `barriers_open` is as in the section's view.
    /// Where no landmark is of any help, it says only what is to be done.
    pub fn told(
        &self,
        floor: &Floor,
        answer: GuideAnswer,
        from: Square,
        barriers_open: &[f32],
    ) -> String {
        let is_shut = |square| {
            (floor.barrier_at(square)).is_some_and(|index| barriers_open.get(index) == Some(&0.0))
        };
        let (errand, goal) = match answer {
            GuideAnswer::StillBoxed(item) => (
                format!("The {} lies in its box.", item.symbol()),
                self.box_of(item),
            ),
            GuideAnswer::Carried(item) => {
                let door =
                    (self.doors.iter()).find(|&(&door, &wanted)| wanted == item && is_shut(door));
                (
                    format!("Take the {} to its door.", item.symbol()),
                    door.map(|(&door, _)| door),
                )
            }
            GuideAnswer::AllOpen => ("Only the way out is left.".to_owned(), Some(floor.exit)),
        };
        let way = goal.and_then(|goal| {
            let route =
                (floor.grid).route_through(from, goal, |square| square == goal || !is_shut(square));
            route
                .and_then(|route| along(floor, &route))
                .or_else(|| near(floor, goal))
        });
        way.map_or_else(|| answer.to_string(), |way| format!("{errand} {way}"))
    }
}

/// What to do at each landmark that a route passes.
fn along(floor: &Floor, route: &[Square]) -> Option<String> {
    let heading = |from: Square, to| Heading::ALL.into_iter().find(|&way| from.step(way) == to);
    let passed = route
        .iter()
        .enumerate()
        .skip(1)
        .filter_map(|(index, &square)| {
            let landmark = floor.landmarks.iter().find(|it| it.seen_from() == square)?;
            let arriving = heading(route[index - 1], square)?;
            let deed = match route.get(index + 1).and_then(|&next| heading(square, next)) {
                Some(way) if way == arriving.turned_left() => "turn left at",
                Some(way) if way == arriving.turned_right() => "turn right at",
                Some(_) => "pass",
                None => "go to",
            };
            Some((index, format!("{deed} the {}", landmark.kind.name())))
        });
    let (places, steps): (Vec<usize>, Vec<String>) = passed.unzip();
    let rest = match route.len() - 1 - places.last()? {
        _ if steps.len() > MOST_LANDMARKS => "and ask me again",
        0..=BY => "and you are there",
        left if left <= NEAR => "and go a little further",
        _ => "and go a good way on",
    };
    let steps = steps[..steps.len().min(MOST_LANDMARKS)].join(", ");
    Some(format!(
        "{}{}, {rest}.",
        steps[..1].to_uppercase(),
        &steps[1..]
    ))
}

/// The landmark nearest to a place, if one is near.
fn near(floor: &Floor, goal: Square) -> Option<String> {
    let landmark_at = |square| floor.landmarks.iter().find(|it| it.seen_from() == square);
    let flood = (floor.grid).search(goal, |_| true, |square| landmark_at(square).is_some());
    let found = flood.found()?;
    let name = landmark_at(found)?.kind.name();
    (flood.steps_to(found)? as usize <= NEAR).then(|| format!("Look near the {name}."))
}
