//! What each generated area is made of. Twelve blueprints repeat, larger each time round.

use labyrinth_terminals::HazardKind::{self, AntiBall, Hole, Rotor, Shutter, Switch};
use labyrinth_terminals::{Recipe, Route, Ticks};

use crate::campaign::ROUND_AREAS;
use crate::carve::Algorithm;
use crate::modes::chase::Chase;
use crate::modes::maze_chase::{Generator, Preset};
use crate::modes::{ModeKind, SectionOptions};
use crate::section::PlateDoor::{self, AfterChute, BeforeChute};
use crate::section::{Furnishing, PlateOptions};
use Tell::{Directions, Fragment, Lore, Map, Plates, Riddle};

/// Areas stop growing after this many times round, or their clues would outgrow the panel.
const LAST_GROWING_ROUND: usize = 2;
const MOST_RINGS: u8 = 10;

/// Time limits, as multiples of the modelled player's median: in the first two areas, which teach,
/// in the third, at the end of the first round, and what they tend to ever after.
const TEACHING_TIME_FACTORS: [f32; 2] = [3.0, 2.0];
const FIRST_TIME_FACTOR: f32 = 1.7;
const ROUND_TIME_FACTOR: f32 = 1.5;
const LEAST_TIME_FACTOR: f32 = 1.4;

/// The share of the usual clue time that later rounds tend to. The review warns below a half.
const LEAST_CLUE_SHARE: f32 = 0.55;

/// After the first round, the times get half way to their least in this many areas.
const TIGHTENING_AREAS: f32 = 24.0;

/// A catch brings a board's dots back, so clearing the classic board at a walk would be cruel.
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
    Chase,
    Cave,
    Garden,
    Classic,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blueprint {
    pub clues: &'static [Tell],
    rings: u8,
    hazards: &'static [HazardKind],
    floor: Floor,
    /// Width and height in cells.
    cells: (u32, u32),
    plates: Option<(usize, PlateDoor)>,
    /// Counted from 0, through all rounds.
    area: usize,
}

const fn blueprint(
    (rings, hazards): (u8, &'static [HazardKind]),
    (floor, cells): (Floor, (u32, u32)),
    plates: Option<(usize, PlateDoor)>,
    clues: &'static [Tell],
) -> Blueprint {
    Blueprint {
        clues,
        rings,
        hazards,
        floor,
        cells,
        plates,
        area: 0,
    }
}

/// Four acts of three: the first area teaches an idea, the second tests it and the third twists it.
#[rustfmt::skip]
const BLUEPRINTS: [Blueprint; ROUND_AREAS] = {
    use Floor::{Cave, Chase, Classic, Garden, Plain, Quest};
    [
        blueprint((4, &[]), (Plain, (6, 5)), None, &[Map, Lore]),
        blueprint((5, &[]), (Plain, (7, 6)), Some((3, BeforeChute)), &[Map, Plates]),
        blueprint((5, &[]), (Plain, (9, 7)), Some((4, AfterChute)), &[Map, Plates]),
        blueprint((5, &[Hole]), (Quest { stages: 2 }, (8, 8)), None, &[Directions, Lore]),
        blueprint((6, &[Switch]), (Chase, (10, 9)), None, &[Fragment, Lore]),
        blueprint((6, &[Hole, Shutter]), (Quest { stages: 3 }, (10, 10)), Some((4, AfterChute)), &[Fragment, Plates]),
        blueprint((6, &[Rotor]), (Plain, (9, 8)), Some((3, BeforeChute)), &[Map, Riddle]),
        blueprint((7, &[AntiBall]), (Cave, (15, 12)), None, &[Map, Lore]),
        blueprint((7, &[Shutter, AntiBall]), (Chase, (10, 10)), Some((4, AfterChute)), &[Fragment, Riddle]),
        blueprint((8, &[Hole, Rotor]), (Garden, (8, 7)), None, &[Map, Lore]),
        blueprint((8, &[Switch, Shutter]), (Classic, (14, 15)), None, &[Fragment, Lore]),
        blueprint((8, &[Hole, Shutter, Rotor]), (Quest { stages: 3 }, (12, 11)), Some((5, AfterChute)), &[Directions, Plates, Lore]),
    ]
};

impl Blueprint {
    /// The blueprint of an area, counted from 0.
    pub fn of(area: usize) -> Self {
        Self {
            area,
            ..BLUEPRINTS[area % ROUND_AREAS]
        }
    }

    /// How many sizes larger it is than in the first round.
    fn growth(&self) -> u8 {
        (self.area / ROUND_AREAS).min(LAST_GROWING_ROUND) as u8
    }

    /// 1 through the first round, and ever nearer to 0 after it.
    fn leniency(&self) -> f32 {
        let later = (self.area + 1).saturating_sub(ROUND_AREAS);
        TIGHTENING_AREAS / (TIGHTENING_AREAS + later as f32)
    }

    /// Why its terminal may have a shortcut, if it may.
    pub fn teaching(&self) -> Option<&'static str> {
        (self.area < TEACHING_TIME_FACTORS.len()).then_some("It shows how the lever works.")
    }

    /// The clue time, once that is less than the usual one.
    pub fn clue_time_s(&self, usual: Ticks) -> Option<f32> {
        let share = LEAST_CLUE_SHARE + (1.0 - LEAST_CLUE_SHARE) * self.leniency();
        (self.area >= ROUND_AREAS).then(|| (usual.seconds() * share * 10.0).round() / 10.0)
    }

    fn time_factor(&self) -> f32 {
        let still_to_come = (ROUND_AREAS - 1).saturating_sub(self.area) as f32
            / (ROUND_AREAS - 1 - TEACHING_TIME_FACTORS.len()) as f32;
        let proved = LEAST_TIME_FACTOR
            + (ROUND_TIME_FACTOR - LEAST_TIME_FACTOR) * self.leniency()
            + (FIRST_TIME_FACTOR - ROUND_TIME_FACTOR) * still_to_come;
        let taught = TEACHING_TIME_FACTORS.get(self.area);
        taught.copied().unwrap_or(proved)
    }

    pub fn recipe(&self, seed: u64) -> Recipe {
        Recipe {
            hazards: self.hazards.to_vec(),
            route: if self.area % 3 == 2 {
                Route::Long
            } else {
                Route::Short
            },
            time_factor: self.time_factor(),
            ..Recipe::new((self.rings + 2 * self.growth()).min(MOST_RINGS), seed)
        }
    }

    pub fn section_options(&self) -> SectionOptions {
        let harder = self.growth();
        let mut options = SectionOptions::default();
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
                options.mode_options.quest.stages = stages + harder;
                ModeKind::Quest
            }
            Floor::Chase => {
                options.braid = 0.7;
                options.mode_options.chase = Chase {
                    point: 35,
                    ..Chase::default()
                };
                ModeKind::Chase
            }
            Floor::Garden => {
                options.mode_options.maze_chase.preset = Preset::Garden(Generator {
                    ghost_count: 2 + u16::from(harder),
                    ..Generator::default()
                });
                ModeKind::MazeChase
            }
            Floor::Classic => {
                options.mode_options.maze_chase.target_score =
                    Some(CLASSIC_TARGET_SCORE + 500 * u32::from(harder));
                ModeKind::MazeChase
            }
        };
        options
    }

    pub fn furnishing(&self) -> Furnishing {
        // A riddle has no room for another line.
        let more = usize::from(self.growth() > 0 && !self.clues.contains(&Riddle));
        Furnishing {
            plates: self.plates.map(|(count, door)| PlateOptions {
                count: count + more,
                door,
            }),
            landmarks: if self.clues.contains(&Map) { 3 } else { 6 },
        }
    }
}
