//! The ways a section can be played. A mode holds only what makes it different.

mod chase;
pub mod maze_chase;
mod nine_keys;
mod pursuer;
mod quest;

pub use chase::Chase;
pub(crate) use nine_keys::{CAVE_SIDES, WRAITH_SQUARES_PER_S, stock_maze, wakes, winnable_cave};
pub use nine_keys::{Cave, CaveKey};
pub(crate) use pursuer::Pursuer;
pub use quest::{GuideAnswer, Item, Quest};
pub(crate) use quest::{lay_quest, preferring};

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Square;
use crate::section::{
    BallKeyIs, Barrier, BarrierKind, Fault, PursuerKind, Section, SectionEvent, SectionState,
    Setting, Tally, Visit,
};

/// A section's mode, with its options and the things that it lays on the grid.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    Plain,
    Chase(Chase),
    Quest(Quest),
    NineKeys(Cave),
    MazeChase(maze_chase::Definition),
}

/// A mode by name alone.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum ModeKind {
    #[default]
    Plain,
    Chase,
    Quest,
    NineKeys,
    MazeChase,
}

impl ModeKind {
    pub const ALL: [Self; 5] = [
        Self::Plain,
        Self::Chase,
        Self::Quest,
        Self::NineKeys,
        Self::MazeChase,
    ];

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Chase => "chase",
            Self::Quest => "quest",
            Self::NineKeys => "nine-keys",
            Self::MazeChase => "maze-chase",
        }
    }
}

impl fmt::Display for ModeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for ModeKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|kind| kind.name() == name);
        known.ok_or_else(|| format!("the modes are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl Mode {
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Plain => ModeKind::Plain,
            Self::Chase(_) => ModeKind::Chase,
            Self::Quest(_) => ModeKind::Quest,
            Self::NineKeys(_) => ModeKind::NineKeys,
            Self::MazeChase(_) => ModeKind::MazeChase,
        }
    }

    pub(crate) fn sort(&mut self) {
        if let Self::NineKeys(cave) = self {
            cave.keys.sort_by_key(|key| key.square);
        }
    }

    pub(crate) fn things(&self) -> Vec<(Square, &'static str)> {
        match self {
            Self::Plain | Self::Chase(_) | Self::MazeChase(_) => Vec::new(),
            Self::Quest(quest) => {
                let doors = quest.doors.keys().map(|&square| (square, "a door"));
                let boxes = quest.boxes.keys().map(|&square| (square, "a box"));
                doors
                    .chain(boxes)
                    .chain(quest.guide.map(|square| (square, "the guide")))
                    .collect()
            }
            Self::NineKeys(cave) => cave
                .keys
                .iter()
                .map(|key| (key.square, "a key"))
                .chain([(cave.door, "the cave door")])
                .collect(),
        }
    }

    pub(crate) fn barriers(&self, entrance: Square, exit: Square) -> Vec<Barrier> {
        match self {
            Self::MazeChase(_) if entrance != exit => vec![Barrier {
                kind: BarrierKind::HallDoor,
                square: exit,
            }],
            Self::Plain | Self::Chase(_) | Self::MazeChase(_) => Vec::new(),
            Self::Quest(quest) => quest
                .doors
                .iter()
                .map(|(&square, &item)| Barrier {
                    kind: BarrierKind::QuestDoor(item),
                    square,
                })
                .collect(),
            Self::NineKeys(cave) => vec![
                Barrier {
                    kind: BarrierKind::CaveDoor,
                    square: cave.door,
                },
                Barrier {
                    kind: BarrierKind::CaveSeal,
                    square: entrance,
                },
            ],
        }
    }

    pub(crate) fn faults(&self, faults: &mut Vec<Fault>) {
        match self {
            Self::Plain | Self::MazeChase(_) => {}
            Self::Quest(quest) => quest.faults(faults),
            Self::Chase(chase) => chase.faults(faults),
            Self::NineKeys(cave) => cave.faults(faults),
        }
    }

    pub(crate) fn first_pursuers(&self) -> Vec<Pursuer> {
        match self {
            Self::Plain | Self::Chase(_) | Self::Quest(_) | Self::MazeChase(_) => Vec::new(),
            Self::NineKeys(cave) => cave
                .keys
                .iter()
                .filter(|key| key.guarded)
                .map(|key| Pursuer::asleep(PursuerKind::Wraith, key.square))
                .collect(),
        }
    }
}

/// What a mode works out once from its section, so that no tick has to search the whole grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ModeMemo {
    /// A chase's route from entrance to exit.
    route: Arc<[Square]>,
    /// The squares of that route on which the chase begins, each with its place on it.
    triggers: Arc<BTreeMap<Square, usize>>,
}

impl ModeMemo {
    pub(crate) fn of(section: &Section) -> Self {
        let Mode::Chase(chase) = section.mode else {
            return Self::default();
        };
        let route = section.route().unwrap_or_default();
        let triggers = route
            .iter()
            .copied()
            .zip(0..)
            .skip(chase.trigger_index(route.len().saturating_sub(1)))
            .collect();
        Self {
            route: route.into(),
            triggers: Arc::new(triggers),
        }
    }
}

impl SectionState {
    /// What the mode has left on a square that the player has not yet been on.
    pub(crate) fn find_at(&self, square: Square) -> Option<SectionEvent> {
        match &self.section.mode {
            Mode::Plain | Mode::Chase(_) | Mode::MazeChase(_) => None,
            Mode::Quest(quest) => quest
                .boxes
                .get(&square)
                .map(|&item| SectionEvent::BoxOpened { square, item }),
            Mode::NineKeys(cave) => cave.key_at(square).map(|_| SectionEvent::KeyTaken {
                square,
                held: self.keys_held(cave).count() as u8 + 1,
            }),
        }
    }

    /// Whether walking into a barrier of this kind would open it.
    pub(crate) fn can_open(&self, kind: BarrierKind) -> bool {
        match (kind, &self.section.mode) {
            (BarrierKind::QuestDoor(item), _) => self.items().contains(&item),
            (BarrierKind::CaveDoor, Mode::NineKeys(cave)) => {
                self.keys_held(cave).count() == Cave::KEYS
            }
            _ => false,
        }
    }

    pub(crate) fn play_mode(&mut self, visit: &mut Visit) {
        match &visit.section.mode {
            Mode::Plain | Mode::MazeChase(_) => {}
            Mode::Chase(chase) => self.play_chase(*chase, visit),
            Mode::Quest(quest) => self.play_quest(quest, visit),
            Mode::NineKeys(cave) => self.play_cave(cave, visit),
        }
    }

    pub(crate) fn goal_met(&self, visit: &Visit) -> bool {
        let at_exit = visit.square == visit.section.exit;
        match &visit.section.mode {
            Mode::Plain | Mode::Quest(_) => at_exit,
            Mode::Chase(_) => {
                at_exit
                    && (self.setting == Setting::Alone
                        || visit.input.ball_key == BallKeyIs::Carried)
            }
            Mode::NineKeys(cave) => self.is_unlocked(cave.door),
            Mode::MazeChase(_) => self.is_won(),
        }
    }

    pub(crate) fn tally_mode(&self, tally: &mut Tally) {
        match &self.section.mode {
            Mode::Plain | Mode::Chase(_) => {}
            Mode::MazeChase(_) => tally.score = self.hall().map(|hall| hall.game().score()),
            Mode::Quest(quest) => {
                tally.items = Some((self.items().len() as u32, quest.items().len() as u32))
                    .filter(|&(_, all)| all > 0);
            }
            Mode::NineKeys(cave) => {
                tally.keys = Some((self.keys_held(cave).count() as u32, Cave::KEYS as u32));
                tally.score = Some(self.cave_score(cave, tally));
            }
        }
    }
}
