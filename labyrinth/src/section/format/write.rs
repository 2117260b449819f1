//! Writes a section as tidy RON.

use std::collections::{BTreeMap, BTreeSet};

use super::{Legend, SectionSpec};
use crate::floor::{Mark, Parts};
use crate::modes::Mode;
use crate::section::Section;

impl SectionSpec {
    /// The drawing of a section. Building it gives the section back.
    pub fn of(section: &Section) -> Self {
        Self::of_parts(section, &section.mode)
    }

    /// The same for parts that have not been checked.
    pub fn of_parts(parts: &Parts, mode: &Mode) -> Self {
        if let Some(spec) = Self::of_board(parts, mode) {
            return spec;
        }
        let mut marks: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (square, mark) in parts.marks(&mode.marks()) {
            marks.entry(square).or_default().insert(mark);
        }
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
        let chase = if let Mode::Chase(chase) = mode {
            Some(chase)
        } else {
            None
        };
        Self {
            version: Self::VERSION,
            seed: parts.seed.clone(),
            mode: mode.kind(),
            chase_point: chase.map(|chase| chase.point),
            chase_speed: chase.map(|chase| chase.speed),
            rows,
            legend,
            plate_order: parts
                .plates
                .iter()
                .flat_map(|plates| plates.order.iter().copied())
                .collect(),
            ..Self::default()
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
        fields.extend(self.board_fields());
        if !self.is_board() {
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
