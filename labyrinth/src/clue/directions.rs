//! Turn-by-turn directions from the gate to the Ball Key.

use crate::floor::LandmarkKind;
use crate::grid::{Heading, Square};
use crate::section::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Ahead,
    Right,
}

impl Turn {
    const ALL: [Self; 3] = [Self::Left, Self::Ahead, Self::Right];

    fn from(self, heading: Heading) -> Heading {
        match self {
            Self::Left => heading.turned_left(),
            Self::Ahead => heading,
            Self::Right => heading.turned_right(),
        }
    }
}

/// A place where the way divides, and what to do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork {
    pub(crate) square: Square,
    pub turn: Turn,
    pub landmark: Option<LandmarkKind>,
}

/// The forks on the shortest way from the entrance to the chute, doors ignored.
pub(crate) fn forks_to_chute(section: &Section) -> Vec<Fork> {
    let route = section
        .chute
        .and_then(|chute| section.grid.route(section.entrance, chute.square));
    let mut heading = Heading::Down;
    let mut forks = Vec::new();
    for pair in route.unwrap_or_default().windows(2) {
        let square = pair[0];
        let turns = open_turns(section, square, heading);
        let Some(&turn) = turns
            .iter()
            .find(|turn| square.step(turn.from(heading)) == pair[1])
        else {
            break;
        };
        if turns.len() > 1 {
            let landmark = section
                .landmarks
                .iter()
                .find(|landmark| landmark.seen_from() == square);
            forks.push(Fork {
                square,
                turn,
                landmark: landmark.map(|landmark| landmark.kind),
            });
        }
        heading = turn.from(heading);
    }
    forks
}

/// The squares walked by someone who knows only the turns, up to the first fork past the last.
pub(crate) fn follow(section: &Section, turns: impl IntoIterator<Item = Turn>) -> Vec<Square> {
    let mut turns = turns.into_iter();
    let next = |&(square, heading): &(Square, Heading)| {
        let turn = match open_turns(section, square, heading)[..] {
            [] => None,
            [only] => Some(only),
            ref choice => turns.next().filter(|turn| choice.contains(turn)),
        }?;
        Some((square.step(turn.from(heading)), turn.from(heading)))
    };
    let walk = std::iter::successors(Some((section.entrance, Heading::Down)), next);
    walk.map(|(square, _)| square)
        .take(section.grid.squares().count())
        .collect()
}

fn open_turns(section: &Section, square: Square, heading: Heading) -> Vec<Turn> {
    let open = |turn: &Turn| section.grid.is_open(square.step(turn.from(heading)));
    Turn::ALL.into_iter().filter(open).collect()
}
