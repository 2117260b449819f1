//! A section as it is typed in RON, and how it is built and checked.

use labyrinth_text::path;
use labyrinth_text::{Path, Problem, Step};
use serde::{Deserialize, Serialize};

use super::census::Census;
use super::{HallSpec, Legend, MAX_ERRORS, ragged, too_large};
use crate::floor::{Chute, Fault, Landmark, Mark, Parts, Plate, Plates};
use crate::grid::{Grid, Square};
use crate::modes::chase::Chase;
use crate::modes::nine_keys::{Cave, CaveKey};
use crate::modes::quest::Quest;
use crate::modes::{Mode, ModeKind, maze_chase};
use crate::section::Section;
use crate::seed::Seed;
use crate::symbol::Symbol;

/// A section in its own file, or inline in a campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Section", deny_unknown_fields)]
pub struct SectionSpec {
    #[serde(default = "first_version")]
    pub version: u32,
    #[serde(default)]
    pub seed: Option<Seed>,
    #[serde(default)]
    pub mode: ModeKind,
    #[serde(default)]
    pub chase_point: Option<u8>,
    #[serde(default)]
    pub chase_speed: Option<u8>,
    /// The drawing, one character a square.
    #[serde(default)]
    pub rows: Vec<String>,
    /// What characters stand for, in place of any built-in meaning. One listed twice stands for
    /// both things.
    #[serde(default)]
    pub legend: Vec<(char, Mark)>,
    #[serde(default)]
    pub plate_order: Vec<Symbol>,
    /// In maze chase, the game and its board, in place of `rows`.
    #[serde(default)]
    pub maze_chase: Option<maze_chase::Config>,
    #[serde(default)]
    pub hall: Option<HallSpec>,
}

const fn first_version() -> u32 {
    1
}

/// The most things in a drawing, collectibles aside. A legend can put hundreds on every square.
const MAX_THINGS: usize = 50_000;

/// Everything drawn but plain wall and floor, in reading order.
type Marks = Vec<(Square, Mark)>;

impl SectionSpec {
    /// The newest format that this release reads, and the one that it writes.
    pub const VERSION: u32 = 1;

    /// The checked section, or everything that is wrong with it.
    pub fn build(&self) -> Result<Section, Vec<Problem>> {
        self.build_with(&Legend::new(&self.legend))
    }

    pub(super) fn build_with(&self, legend: &Legend) -> Result<Section, Vec<Problem>> {
        let mut problems = Vec::new();
        if !(1..=Self::VERSION).contains(&self.version) {
            let message = format!(
                "there is no section format {}; this release reads up to {}",
                self.version,
                Self::VERSION
            );
            return Err(vec![Problem::new(path!["version"], message)]);
        }
        if self.is_board() {
            return self.build_board();
        }
        let chase = self.chase(&mut problems);
        let parts = self
            .drawing(legend, &mut problems)
            .and_then(|(grid, marks)| self.parts(grid, &marks, chase, &mut problems));
        let section = parts.and_then(|(parts, mode)| {
            Section::new(parts, mode)
                .map_err(|faults| problems.extend(faults.into_iter().map(Self::place)))
                .ok()
        });
        problems.truncate(MAX_ERRORS);
        section.filter(|_| problems.is_empty()).ok_or(problems)
    }

    /// A fault, as a problem that points at its square in the drawing.
    pub(crate) fn place(fault: Fault) -> Problem {
        Problem::new(fault.square.map_or(path!["rows"], path_of), fault.message)
    }

    /// Things that are typed and have no effect.
    pub fn warnings(&self) -> Vec<Problem> {
        if self.is_board() {
            return self.board_warnings();
        }
        Census::of(&self.rows, &Legend::new(&self.legend), self.mode).warnings()
    }

    fn chase(&self, problems: &mut Vec<Problem>) -> Chase {
        let mut chase = Chase::UNSTATED;
        let options = [
            (
                "chase_point",
                self.chase_point,
                Chase::POINTS,
                &mut chase.point,
            ),
            (
                "chase_speed",
                self.chase_speed,
                Chase::SPEEDS,
                &mut chase.speed,
            ),
        ];
        for (field, typed, range, value) in options {
            match typed.filter(|_| self.mode == ModeKind::Chase) {
                Some(typed) if range.contains(&typed) => *value = typed,
                Some(typed) => {
                    let message = format!(
                        "`{field}` is {typed}; it must be from {} to {}",
                        range.start(),
                        range.end()
                    );
                    problems.push(Problem::new(path![field], message));
                }
                None => {}
            }
        }
        chase
    }

    fn drawing(&self, legend: &Legend, problems: &mut Vec<Problem>) -> Option<(Grid, Marks)> {
        let widths: Vec<_> = self.rows.iter().map(|row| row.chars().count()).collect();
        let columns = widths.iter().copied().max().unwrap_or(0);
        let unfit = if columns == 0 {
            Some("`rows` is empty; draw the section in it".into())
        } else {
            too_large(columns, widths.len())
        };
        if let Some(message) = unfit {
            problems.push(Problem::new(path!["rows"], message));
            return None;
        }
        let earlier = problems.len();
        problems.extend(
            ragged(&widths).map(|(row, _, message)| Problem::new(path!["rows", row], message)),
        );
        problems.extend(Census::of(&self.rows, legend, self.mode).errors());
        if problems.len() > earlier {
            return None;
        }
        let mut grid = Grid::solid(columns as i32, widths.len() as i32);
        let mut marks = Vec::new();
        let mut things = 0;
        for (text, row) in self.rows.iter().zip(0..) {
            for (character, column) in text.chars().zip(0..) {
                let square = Square::new(column, row);
                let meaning = legend.meaning(character)?;
                let is_thing =
                    |mark: &&Mark| !matches!(mark, Mark::Wall | Mark::Floor | Mark::Collectible);
                things += meaning.iter().filter(is_thing).count();
                if things > MAX_THINGS {
                    let message = format!(
                        "here the drawing passes the limit of {MAX_THINGS} things, collectibles aside"
                    );
                    problems.push(Problem::new(path_of(square), message));
                    return None;
                }
                grid.set_wall(
                    square,
                    meaning
                        .iter()
                        .any(|mark| matches!(mark, Mark::Wall | Mark::Landmark(..))),
                );
                marks.extend(
                    meaning
                        .iter()
                        .filter(|mark| !matches!(mark, Mark::Wall | Mark::Floor))
                        .map(|&mark| (square, mark)),
                );
            }
        }
        Some((grid, marks))
    }

    fn parts(
        &self,
        grid: Grid,
        marks: &Marks,
        chase: Chase,
        problems: &mut Vec<Problem>,
    ) -> Option<(Parts, Mode)> {
        let mut single = |name: &str, needed: bool, is_it: fn(Mark) -> bool| {
            let mut found = marks.iter().filter(|(_, mark)| {
                is_it(*mark) && ModeKind::of_mark(*mark).is_none_or(|mode| mode == self.mode)
            });
            let first = found.next().copied();
            problems.extend(found.map(|&(square, _)| {
                Problem::new(path_of(square), format!("a section has only one {name}"))
            }));
            if needed && first.is_none() {
                let message = format!("the drawing has no {name}");
                problems.push(Problem::new(path!["rows"], message));
            }
            first
        };
        let plates = every(marks, |square, mark| match mark {
            Mark::Plate(symbol) => Some(Plate { square, symbol }),
            _ => None,
        });
        let has_plates = !Vec::is_empty(&plates) || !self.plate_order.is_empty();
        let entrance = single("entrance (`S`)", true, |mark| mark == Mark::Entrance);
        let exit = single("exit (`X`)", true, |mark| mark == Mark::Exit);
        let chute = single("chute", false, |mark| matches!(mark, Mark::Chute(_)));
        let plate_door = single("plate door (`=`)", has_plates, |mark| {
            mark == Mark::PlateDoor
        });
        let guide = single("guide (`@`)", false, |mark| mark == Mark::Guide);
        let cave_door = single("cave door (`+`)", self.mode == ModeKind::NineKeys, |mark| {
            mark == Mark::CaveDoor
        });

        let mode = match self.mode {
            ModeKind::Plain => Mode::Plain,
            ModeKind::Chase => Mode::Chase(chase),
            ModeKind::Quest => Mode::Quest(Quest {
                doors: every(marks, |square, mark| match mark {
                    Mark::Door(item) => Some((square, item)),
                    _ => None,
                }),
                boxes: every(marks, |square, mark| match mark {
                    Mark::Box(item) => Some((square, item)),
                    _ => None,
                }),
                guide: guide.map(|(square, _)| square),
            }),
            ModeKind::NineKeys => Mode::NineKeys(Cave {
                keys: every(marks, |square, mark| {
                    matches!(mark, Mark::Key | Mark::GuardedKey).then_some(CaveKey {
                        square,
                        guarded: mark == Mark::GuardedKey,
                    })
                }),
                door: cave_door?.0,
            }),
            // It has no drawing of this kind, and is built elsewhere.
            ModeKind::MazeChase => return None,
        };
        let parts = Parts {
            grid,
            entrance: entrance?.0,
            exit: exit?.0,
            seed: self.seed.clone(),
            collectibles: every(marks, |square, mark| {
                (mark == Mark::Collectible).then_some(square)
            }),
            chute: if let Some((square, Mark::Chute(wall))) = chute {
                Some(Chute { square, wall })
            } else {
                None
            },
            plates: plate_door.map(|(door, _)| Plates {
                plates,
                order: self.plate_order.clone(),
                door,
            }),
            landmarks: every(marks, |square, mark| match mark {
                Mark::Landmark(kind, facing) => Some(Landmark {
                    kind,
                    square,
                    facing,
                }),
                _ => None,
            }),
        };
        Some((parts, mode))
    }
}

fn every<T, All: FromIterator<T>>(marks: &Marks, pick: impl Fn(Square, Mark) -> Option<T>) -> All {
    marks
        .iter()
        .filter_map(|&(square, mark)| pick(square, mark))
        .collect()
}

pub(super) fn path_of(square: Square) -> Path {
    path!["rows", square.row.max(0) as usize].then(Step::Character(square.column.max(0) as usize))
}
