//! What each generated area is made of. Twelve blueprints repeat, larger each time round.

use labyrinth_terminals::HazardKind::{self, AntiBall, Hole, Rotor, Switch};
use labyrinth_terminals::{Recipe, Route};

use crate::carve::Algorithm;
use crate::layout::Theme;
use crate::modes::maze_chase::{Generator, Preset};
use crate::modes::{Chase, ModeKind};
use crate::section::PlateDoor::{self, AfterChute, BeforeChute};
use crate::section::{Furnishing, PlateOptions, SectionOptions};
use Tell::{Directions, Fragment, Lore, Map, Plates, Riddle};

/// Areas stop growing after this many times round, or their clues would outgrow the panel.
const LAST_GROWING_ROUND: usize = 2;
const MOST_RINGS: u8 = 10;

/// A catch brings a hall's dots back, so clearing the classic board at a walk would be cruel.
const CLASSIC_TARGET_SCORE: u32 = 1500;

/// A clue, before its words are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tell {
    Map,
    Fragment,
    Directions,
    Plates,
    Riddle,
    Lore,
}

#[derive(Clone, Copy, Debug)]
enum Floor {
    Plain,
    Quest { stages: u8 },
    Chase { speed: u8 },
    Cave,
    Garden,
    Classic,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blueprint {
    pub theme: Theme,
    pub clues: &'static [Tell],
    rings: u8,
    hazards: &'static [HazardKind],
    floor: Floor,
    /// Width and height in cells.
    cells: (u32, u32),
    plates: Option<(usize, PlateDoor)>,
    /// How many times the twelve have gone round before this one, as far as that matters.
    round: usize,
}

const fn blueprint(
    theme: Theme,
    (rings, hazards): (u8, &'static [HazardKind]),
    (floor, cells): (Floor, (u32, u32)),
    plates: Option<(usize, PlateDoor)>,
    clues: &'static [Tell],
) -> Blueprint {
    Blueprint {
        theme,
        clues,
        rings,
        hazards,
        floor,
        cells,
        plates,
        round: 0,
    }
}

/// Four acts of three: the first area teaches an idea, the second tests it and the third twists it.
#[rustfmt::skip]
const BLUEPRINTS: [Blueprint; 12] = {
    use Floor::{Cave, Chase, Classic, Garden, Plain, Quest};
    use Theme::{Caves, Clockwork, Cloisters, Courts};
    [
        blueprint(Courts, (4, &[]), (Plain, (6, 5)), None, &[Map, Lore]),
        blueprint(Courts, (5, &[]), (Plain, (7, 6)), Some((3, BeforeChute)), &[Map, Plates]),
        blueprint(Courts, (5, &[]), (Plain, (9, 7)), Some((4, AfterChute)), &[Map, Plates]),
        blueprint(Cloisters, (5, &[Hole]), (Quest { stages: 2 }, (8, 8)), None, &[Directions, Lore]),
        blueprint(Cloisters, (6, &[Switch]), (Chase { speed: 2 }, (10, 9)), None, &[Fragment, Lore]),
        blueprint(Cloisters, (7, &[Hole, Switch]), (Quest { stages: 3 }, (10, 10)), Some((4, AfterChute)), &[Fragment, Plates]),
        blueprint(Caves, (6, &[Rotor]), (Plain, (9, 8)), Some((3, BeforeChute)), &[Map, Riddle]),
        blueprint(Caves, (7, &[AntiBall]), (Cave, (15, 12)), None, &[Map, Lore]),
        blueprint(Caves, (8, &[Rotor, AntiBall]), (Chase { speed: 1 }, (10, 10)), Some((4, AfterChute)), &[Fragment, Riddle]),
        blueprint(Clockwork, (8, &[Hole, Rotor]), (Garden, (8, 7)), None, &[Map, Lore]),
        blueprint(Clockwork, (9, &[Switch, AntiBall]), (Classic, (14, 15)), None, &[Fragment, Lore]),
        blueprint(Clockwork, (10, &[Hole, Rotor, Switch]), (Quest { stages: 3 }, (12, 11)), Some((5, AfterChute)), &[Directions, Plates, Lore]),
    ]
};

impl Blueprint {
    /// The blueprint of an area, counted from 0.
    pub fn of(area: usize) -> Self {
        let round = (area / BLUEPRINTS.len()).min(LAST_GROWING_ROUND);
        Self {
            round,
            ..BLUEPRINTS[area % BLUEPRINTS.len()]
        }
    }

    pub fn recipe(&self, area: usize, seed: u64) -> Recipe {
        // From twice the modelled player's time down to one and a half times, over the first round.
        let time_factor = 2.0 - 0.5 * (area as f32 / (BLUEPRINTS.len() - 1) as f32).min(1.0);
        Recipe {
            hazards: self.hazards.to_vec(),
            route: if area % 3 == 2 {
                Route::Long
            } else {
                Route::Short
            },
            time_factor,
            ..Recipe::new((self.rings + 2 * self.round as u8).min(MOST_RINGS), seed)
        }
    }

    pub fn section_options(&self) -> SectionOptions {
        let harder = self.round as u8;
        let mut options = SectionOptions::new(ModeKind::Plain);
        (options.width, options.height) = (
            self.cells.0 + u32::from(harder),
            self.cells.1 + u32::from(harder),
        );
        // Prim's carving forks often. Long winding passages would leave nothing to remember.
        options.algorithm = Algorithm::Prim;
        options.mode = match self.floor {
            Floor::Plain => ModeKind::Plain,
            Floor::Cave => ModeKind::NineKeys,
            Floor::Quest { stages } => {
                options.mode_options.quest_stages = stages + harder;
                ModeKind::Quest
            }
            Floor::Chase { speed } => {
                options.braid = 0.7;
                options.mode_options.chase = Chase {
                    point: 35,
                    speed: speed + harder.min(1),
                };
                ModeKind::Chase
            }
            Floor::Garden => {
                options.maze_chase.preset = Preset::Garden(Generator {
                    ghost_count: 2 + u16::from(harder),
                    ..Generator::default()
                });
                ModeKind::MazeChase
            }
            Floor::Classic => {
                options.maze_chase.target_score =
                    Some(CLASSIC_TARGET_SCORE + 500 * u32::from(harder));
                ModeKind::MazeChase
            }
        };
        options
    }

    pub fn furnishing(&self) -> Furnishing {
        // A riddle has no room for another line.
        let more = usize::from(self.round > 0 && !self.clues.contains(&Riddle));
        Furnishing {
            plates: self.plates.map(|(count, door)| PlateOptions {
                count: count + more,
                door,
            }),
            landmarks: if self.clues.contains(&Map) { 3 } else { 6 },
        }
    }
}
