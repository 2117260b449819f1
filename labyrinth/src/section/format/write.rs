//! Writes a section as tidy RON.

use std::collections::{BTreeMap, BTreeSet};

use super::{Legend, Mark, SectionSpec};
use crate::grid::Square;
use crate::modes::Mode;
use crate::section::SectionParts;

impl SectionSpec {
    /// The drawing of these parts. Building it gives them back.
    pub fn of(parts: &SectionParts) -> Self {
        if let Some(spec) = Self::of_maze_chase(parts) {
            return spec;
        }
        let marks = marks_of(parts);
        let (mut known, mut legend) = (Legend::new(&[]), Vec::new());
        let mut named: BTreeMap<&BTreeSet<Mark>, char> = BTreeMap::new();
        let mut rows = vec![String::new(); parts.grid.rows() as usize];
        for square in parts.grid.squares() {
            let character = match marks.get(&square) {
                None if parts.grid.is_wall(square) => '#',
                None => '.',
                Some(marks) => *named.entry(marks).or_insert_with(|| {
                    let built_in = known.characters(marks).next();
                    built_in.unwrap_or_else(|| {
                        let letter = known.add(marks);
                        legend.extend(marks.iter().map(|&mark| (letter, mark)));
                        letter
                    })
                }),
            };
            rows[square.row as usize].push(character);
        }
        legend.sort_by_key(|&(character, mark)| (!matches!(mark, Mark::Plate(_)), character));
        let chase = if let Mode::Chase(chase) = parts.mode {
            Some(chase)
        } else {
            None
        };
        Self {
            version: Self::VERSION,
            seed: parts.seed.clone(),
            mode: parts.mode.kind(),
            chase_point: chase.map(|chase| chase.point),
            chase_speed: chase.map(|chase| chase.speed),
            rows,
            legend,
            plate_order: parts
                .plates
                .iter()
                .flat_map(|plates| plates.order.iter().copied())
                .collect(),
            maze_chase: None,
            hall: None,
        }
    }

    /// The text of a file, ending in a newline. Indented, it also serves inline.
    pub fn to_ron(&self) -> String {
        let mut fields = vec![format!("version: {}", self.version)];
        fields.extend(
            self.seed
                .as_ref()
                .map(|seed| format!("seed: {:?}", seed.as_str())),
        );
        fields.push(format!("mode: {:?}", self.mode));
        fields.extend(
            self.chase_point
                .map(|point| format!("chase_point: {point}")),
        );
        fields.extend(
            self.chase_speed
                .map(|speed| format!("chase_speed: {speed}")),
        );
        fields.extend(self.maze_chase_fields());
        if self.maze_chase.is_none() {
            fields.push(list("rows", self.rows.iter().map(|row| format!("{row:?}"))));
        }
        if !self.legend.is_empty() {
            fields.push(list(
                "legend",
                self.legend
                    .iter()
                    .map(|(character, mark)| format!("({character:?}, {mark})")),
            ));
        }
        if !self.plate_order.is_empty() {
            fields.push(format!("plate_order: {:?}", self.plate_order));
        }
        format!("Section(\n    {},\n)\n", fields.join(",\n    "))
    }
}

fn list(field: &str, items: impl Iterator<Item = String>) -> String {
    let lines: String = items.map(|item| format!("        {item},\n")).collect();
    format!("{field}: [\n{lines}    ]")
}

fn marks_of(parts: &SectionParts) -> BTreeMap<Square, BTreeSet<Mark>> {
    let mut marks = vec![(parts.entrance, Mark::Entrance), (parts.exit, Mark::Exit)];
    marks.extend(
        parts
            .collectibles
            .iter()
            .map(|&square| (square, Mark::Collectible)),
    );
    marks.extend(
        parts
            .chute
            .map(|chute| (chute.square, Mark::Chute(chute.wall))),
    );
    marks.extend(parts.landmarks.iter().map(|landmark| {
        (
            landmark.square,
            Mark::Landmark(landmark.kind, landmark.facing),
        )
    }));
    if let Some(plates) = &parts.plates {
        marks.push((plates.door, Mark::PlateDoor));
        marks.extend(
            plates
                .plates
                .iter()
                .map(|plate| (plate.square, Mark::Plate(plate.symbol))),
        );
    }
    match &parts.mode {
        Mode::Plain | Mode::Chase(_) | Mode::MazeChase(_) => {}
        Mode::Quest(quest) => {
            marks.extend(
                quest
                    .doors
                    .iter()
                    .map(|(&square, &item)| (square, Mark::Door(item))),
            );
            marks.extend(
                quest
                    .boxes
                    .iter()
                    .map(|(&square, &item)| (square, Mark::Box(item))),
            );
            marks.extend(quest.guide.map(|square| (square, Mark::Guide)));
        }
        Mode::NineKeys(cave) => {
            marks.push((cave.door, Mark::CaveDoor));
            marks.extend(cave.keys.iter().map(|key| {
                (
                    key.square,
                    if key.guarded {
                        Mark::GuardedKey
                    } else {
                        Mark::Key
                    },
                )
            }));
        }
    }
    let mut by_square: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (square, mark) in marks {
        by_square.entry(square).or_default().insert(mark);
    }
    by_square
}
