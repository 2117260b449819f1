//! How a maze chase is typed in a section's file.

use labyrinth_text::path;
use labyrinth_text::{Path, Problem, Step};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::SectionSpec;
use crate::floor::{Chute, Fault, Landmark, Parts};
use crate::grid::Square;
use crate::modes::maze_chase::Doorways;
use crate::modes::{Mode, ModeKind};
use crate::section::Section;

/// The field `hall`: what a maze chase needs in order to stand in a campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallSpec {
    /// A tile of the map's top wall.
    pub entrance: Square,
    /// A tile of its bottom wall.
    pub exit: Square,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chute: Option<Chute>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub landmarks: Vec<Landmark>,
}

impl SectionSpec {
    pub(super) fn is_board(&self) -> bool {
        self.mode == ModeKind::MazeChase || self.maze_chase.is_some() || self.hall.is_some()
    }

    /// The rows that draw its walls.
    pub(crate) fn typed_rows(&self) -> &[String] {
        (self.maze_chase.as_ref()).map_or(&self.rows, |game| &game.map)
    }

    pub(super) fn build_board(&self) -> Result<Section, Vec<Problem>> {
        let refuse = |field, message| Err(vec![Problem::new(path![field], message)]);
        let config = match &self.maze_chase {
            _ if self.mode != ModeKind::MazeChase => {
                let field = if self.maze_chase.is_some() {
                    "maze_chase"
                } else {
                    "hall"
                };
                return refuse(field, "this needs `mode: MazeChase`");
            }
            _ if !self.rows.is_empty() => {
                return refuse(
                    "rows",
                    "a maze chase has no `rows`: draw it in `maze_chase: (map: [...])`",
                );
            }
            None => {
                return refuse(
                    "mode",
                    "a maze chase needs its game, in `maze_chase: (...)`",
                );
            }
            Some(config) => config.clone(),
        };
        let definition = config
            .build()
            .map_err(|problems| within("maze_chase", problems))?;
        let doorways = (self.hall.as_ref())
            .map(|&HallSpec { entrance, exit, .. }| Doorways { entrance, exit });
        let problems = doorways.map_or(Vec::new(), |it| definition.doorway_problems(it));
        if !problems.is_empty() {
            return Err(within("hall", problems));
        }
        let mut parts = definition.parts(doorways);
        parts.seed.clone_from(&self.seed);
        if let Some(hall) = &self.hall {
            (parts.chute, parts.landmarks) = (hall.chute, hall.landmarks.clone());
        }
        let place = |fault: Fault| Problem::new(self.path_in_hall(fault.square), fault.message);
        Section::new(parts, Mode::MazeChase(definition))
            .map_err(|faults| faults.into_iter().map(place).collect())
    }

    /// The field that put something on a square.
    fn path_in_hall(&self, square: Option<Square>) -> Path {
        let (Some(hall), Some(square)) = (&self.hall, square) else {
            return path!["maze_chase", "map"];
        };
        match hall
            .landmarks
            .iter()
            .position(|landmark| landmark.square == square)
        {
            Some(index) => path!["hall", "landmarks", index],
            None => path!["hall", "chute"],
        }
    }

    /// A fault of a maze chase, as a problem that points at its tile in the map.
    pub(crate) fn place_on_map(fault: Fault) -> Problem {
        let path = fault.square.map_or(path!["maze_chase"], |square| {
            let tile = Step::Character(square.column.max(0) as usize);
            path!["maze_chase", "map", square.row.max(0) as usize].then(tile)
        });
        Problem::new(path, fault.message)
    }

    pub(super) fn board_warnings(&self) -> Vec<Problem> {
        let definition = self
            .maze_chase
            .clone()
            .and_then(|config| config.build().ok());
        within(
            "maze_chase",
            definition
                .map(|definition| definition.warnings())
                .unwrap_or_default(),
        )
    }

    /// The spec of a maze chase, if that is the mode.
    pub(super) fn of_board(parts: &Parts, mode: &Mode) -> Option<Self> {
        let Mode::MazeChase(definition) = mode else {
            return None;
        };
        Some(Self {
            version: Self::VERSION,
            seed: parts.seed.clone(),
            mode: ModeKind::MazeChase,
            maze_chase: Some(definition.config().clone()),
            hall: Doorways::of(parts).map(|Doorways { entrance, exit }| HallSpec {
                entrance,
                exit,
                chute: parts.chute,
                landmarks: parts.landmarks.clone(),
            }),
            ..Self::default()
        })
    }

    /// `hall` and `maze_chase` as they are written, indented as fields of a section.
    pub(super) fn board_fields(&self) -> impl Iterator<Item = String> {
        let hall = self.hall.as_ref().map(|hall| field("hall", hall));
        hall.into_iter().chain(
            self.maze_chase
                .as_ref()
                .map(|config| field("maze_chase", config)),
        )
    }
}

fn within(field: &'static str, problems: Vec<Problem>) -> Vec<Problem> {
    problems
        .into_iter()
        .map(|problem| problem.within(&path![field]))
        .collect()
}

/// One line for each row of the map, each ghost and each level.
fn field(name: &str, value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new()
        .depth_limit(2)
        .new_line("\n    ");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options
        .to_string_pretty(value, style)
        .expect("plain data always encodes");
    format!("{name}: {text}")
}
